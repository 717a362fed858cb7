//! The output folder of `build`. A manifest there lists the files that puzzlepress wrote, and no
//! other file is ever replaced or removed.
//!
//! In order: `open` checks the folder, `put` stages each file that differs, and `commit` moves
//! those into place and removes what the last build left over.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io, mem};

use super::manifest::Manifest;
use super::staging::Staging;
use super::{Cache, Output, SOURCE_FOLDERS, audits};
use crate::source::{self, Diagnostic, paths};

/// What a fresh checkout of a publishing branch may hold.
const HOSTING_FILES: [&str; 4] = ["CNAME", ".nojekyll", ".gitkeep", ".gitignore"];

pub struct Destination {
    staging: Staging,
    /// The manifest as it was found.
    earlier: Manifest,
    was_empty: bool,
    received: Mutex<Received>,
}

/// What this build has put so far.
#[derive(Default)]
struct Received {
    manifest: Manifest,
    staged_files: usize,
    problems: Vec<Diagnostic>,
}

/// What became of one file.
enum Put {
    Staged,
    /// The folder has these bytes already.
    Unchanged,
}

impl Destination {
    /// `root` is canonical, and `name` is the folder as messages show it.
    pub fn open(root: &Path, folder: &Path, name: &str) -> Result<Self, Diagnostic> {
        let folder = resolve(folder).map_err(|error| Diagnostic::io(name, "use", &error))?;
        check_location(root, &folder).map_err(|why| refusal(name, &why))?;
        let contents = source::names_in(&folder);
        let earlier = match Manifest::read(&folder) {
            Some(manifest) => manifest,
            None => {
                check_unused(&contents).map_err(|why| refusal(name, &why))?;
                Manifest::default()
            }
        };
        Ok(Self {
            staging: Staging::new(folder, name),
            earlier,
            was_empty: contents.is_empty(),
            received: Mutex::default(),
        })
    }

    fn stage(&self, path: &str, bytes: &[u8]) -> Result<Put, Diagnostic> {
        if !self.was_empty {
            let file = self.staging.folder.join(path);
            let is_same = file.is_file() && fs::read(&file).is_ok_and(|old| old == bytes);
            if is_same && self.earlier.has(path) {
                return Ok(Put::Unchanged);
            }
            if let Some(link) = self.staging.link_on_the_way(path) {
                return Err(self.in_the_way(link, "is a symbolic link"));
            }
            // Nothing is lost when a file is replaced by the same bytes.
            if !is_same && let Some(obstacle) = self.foreign_obstacle(path) {
                return Err(self.in_the_way(obstacle, "puzzlepress did not write it"));
            }
        }
        self.staging.write(path, bytes)?;
        Ok(Put::Staged)
    }

    /// Someone else's file or folder, that would have to go for `path` to be written.
    fn foreign_obstacle<'p>(&self, path: &'p str) -> Option<&'p str> {
        let folder = &self.staging.folder;
        let target = folder.join(path);
        if target.is_file() && !self.earlier.has_in_any_case(path) {
            return Some(path);
        }
        if target.is_dir() && !self.earlier.has_files_in(path) {
            return Some(path);
        }
        paths::folders_above(path)
            .find(|above| folder.join(above).is_file() && !self.earlier.has(above))
    }

    fn in_the_way(&self, path: &str, why: &str) -> Diagnostic {
        let name = self.staging.name_of(path);
        Diagnostic::new(&name, format!("`{name}` is in the way of the build, and {why}"))
            .help("move it, or remove it")
    }

    /// What went wrong while files were staged. Nothing has changed in the folder yet.
    pub fn take_problems(&mut self) -> Vec<Diagnostic> {
        let received = self.received.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut problems = mem::take(&mut received.problems);
        problems.sort_by(|a, b| a.file.cmp(&b.file));
        // A full disk fails every file in the same way.
        let mut causes = HashSet::new();
        problems.retain(|problem| causes.insert(cause_of(problem).to_owned()));
        problems
    }

    /// Returns how many files were written or removed.
    pub fn commit(self) -> Result<usize, Diagnostic> {
        let Self { staging, earlier, received, .. } = self;
        let Received { manifest, staged_files, .. } =
            received.into_inner().unwrap_or_else(PoisonError::into_inner);
        let left_over = earlier.without(&manifest);
        staging.check_writable(left_over.iter().map(AsRef::as_ref))?;
        if manifest != earlier {
            // While files move, the manifest lists both builds', so the next one can tidy up.
            staging.write(Manifest::FILE, manifest.union(&earlier).to_text().as_bytes())?;
            staging.commit_file(Manifest::FILE)?;
        }
        for path in &left_over {
            staging.remove(path)?;
        }
        if !left_over.is_empty() {
            staging.write(Manifest::FILE, manifest.to_text().as_bytes())?;
        }
        staging.commit_all()?;
        Ok(staged_files + left_over.len())
    }
}

impl Output for Destination {
    fn put(&self, path: &str, bytes: &Arc<Vec<u8>>) {
        let outcome = self.stage(path, bytes);
        let mut received = self.received.lock().unwrap_or_else(PoisonError::into_inner);
        received.manifest.add(path);
        match outcome {
            Ok(Put::Staged) => received.staged_files += 1,
            Ok(Put::Unchanged) => {}
            Err(problem) => received.problems.push(problem),
        }
    }
}

/// The end of a message such as "cannot write `a`: no space left on device".
fn cause_of(problem: &Diagnostic) -> &str {
    problem.message.rsplit_once(": ").map_or(&problem.message, |(_, cause)| cause)
}

fn refusal(name: &str, why: &str) -> Diagnostic {
    Diagnostic::general(format!("cannot build into `{name}`: {why}"))
        .help("choose a new or empty folder with --output")
}

/// Says why not, if building into `folder` would harm the site.
fn check_location(root: &Path, folder: &Path) -> Result<(), String> {
    if root.starts_with(folder) {
        return Err("it is the site's own folder, or holds it".to_owned());
    }
    for name in SOURCE_FOLDERS.into_iter().chain([audits::FOLDER, Cache::FOLDER, ".git"]) {
        if resolve(&root.join(name)).is_ok_and(|own| folder.starts_with(own)) {
            return Err(format!("it is within the site's `{name}` folder"));
        }
    }
    if folder.exists() && !folder.is_dir() {
        return Err("it is a file".to_owned());
    }
    Ok(())
}

/// Says why not, if a folder with these contents and no manifest is someone else's.
fn check_unused(contents: &[String]) -> Result<(), String> {
    let foreign = contents
        .iter()
        .filter(|name| !source::is_litter(name) && !HOSTING_FILES.contains(&name.as_str()));
    match foreign.min() {
        Some(name) => {
            Err(format!("puzzlepress did not make it, and it is not empty (it holds `{name}`)"))
        }
        None => Ok(()),
    }
}

/// The canonical form of a path whose last parts need not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
        if let Ok(canonical) = resolved.canonicalize() {
            resolved = canonical;
        }
    }
    Ok(resolved)
}
