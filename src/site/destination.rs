//! The output folder of `build`. A manifest there lists the files that puzzlepress wrote, and no
//! other file is ever replaced or removed.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::staging::Staging;
use super::{Cache, Output, SOURCE_FOLDERS, audits};
use crate::source::{self, Diagnostic, paths};

const MANIFEST: &str = ".puzzlepress-manifest";
/// What a fresh checkout of a publishing branch may hold.
const HOSTING_FILES: [&str; 4] = ["CNAME", ".nojekyll", ".gitkeep", ".gitignore"];

pub struct Destination {
    staging: Staging,
    /// The manifest as it was found.
    earlier: BTreeSet<String>,
    was_empty: bool,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    paths: BTreeSet<String>,
    changed: usize,
    problems: Vec<Diagnostic>,
}

impl Destination {
    /// `root` is canonical, and `name` is the folder as messages show it.
    pub fn open(root: &Path, folder: &Path, name: &str) -> Result<Self, Diagnostic> {
        let folder = resolve(folder).map_err(|error| Diagnostic::io(name, "use", &error))?;
        let refuse = |why: &str| {
            Diagnostic::new("", format!("cannot build into `{name}`: {why}"))
                .help("choose a new or empty folder with --output")
        };
        let mut own_folders =
            SOURCE_FOLDERS.into_iter().chain([audits::FOLDER, Cache::FOLDER, ".git"]);
        if root.starts_with(&folder) {
            return Err(refuse("it is the site's own folder, or holds it"));
        } else if let Some(own) = own_folders
            .find(|own| resolve(&root.join(own)).is_ok_and(|own| folder.starts_with(own)))
        {
            return Err(refuse(&format!("it is within the site's `{own}` folder")));
        } else if folder.exists() && !folder.is_dir() {
            return Err(refuse("it is a file"));
        }
        let names = folder.read_dir().into_iter().flatten().flatten();
        let names: Vec<_> =
            names.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        let manifest = fs::read(folder.join(MANIFEST)).ok();
        let is_foreign =
            |name: &&String| !source::is_litter(name) && !HOSTING_FILES.contains(&name.as_str());
        if let Some(foreign) = names.iter().filter(is_foreign).min().filter(|_| manifest.is_none())
        {
            return Err(refuse(&format!(
                "puzzlepress did not make it, and it is not empty (it holds `{foreign}`)"
            )));
        }
        let manifest = String::from_utf8_lossy(&manifest.unwrap_or_default()).into_owned();
        let is_inside = |path: &&str| {
            !path.is_empty()
                && paths::join("", path).as_deref() == Some(*path)
                && !path.split('/').any(|part| part == ".git" || part.ends_with(':'))
        };
        let earlier = manifest.lines().filter(is_inside).map(str::to_owned).collect();
        Ok(Self {
            staging: Staging::new(folder, name),
            earlier,
            was_empty: names.is_empty(),
            progress: Mutex::default(),
        })
    }

    /// Whether the file was staged, since the folder does not have these bytes already.
    fn stage(&self, path: &str, bytes: &[u8]) -> Result<bool, Diagnostic> {
        if !self.was_empty {
            let file = self.staging.folder.join(path);
            let is_same = file.is_file() && fs::read(&file).is_ok_and(|old| old == bytes);
            if is_same && self.earlier.contains(path) {
                return Ok(false);
            }
            let is_ours = || {
                self.earlier.contains(path)
                    || self.earlier.iter().any(|old| old.to_lowercase() == path.to_lowercase())
            };
            let refuse = |part: &str, why: &str| {
                let name = self.staging.name_of(part);
                Diagnostic::new(&name, format!("`{name}` is in the way of the build, and {why}"))
                    .help("move it, or remove it")
            };
            if let Some(link) = self.staging.link_on_the_way(path) {
                return Err(refuse(link, "is a symbolic link"));
            } else if file.is_file() && !is_same && !is_ours() {
                return Err(refuse(path, "puzzlepress did not write it"));
            }
            let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
            let mut files = folders.filter(|part| self.staging.folder.join(part).is_file());
            let holds_ours = || {
                self.earlier
                    .iter()
                    .any(|old| old.strip_prefix(path).is_some_and(|rest| rest.starts_with('/')))
            };
            let blocker = files
                .find(|part| !self.earlier.contains(*part))
                .or((file.is_dir() && !holds_ours()).then_some(path));
            if let Some(blocker) = blocker {
                return Err(refuse(blocker, "puzzlepress did not write it"));
            }
        }
        self.staging.write(path, bytes).map(|()| true)
    }

    /// What went wrong while files were staged. Nothing has changed in the folder yet.
    pub fn problems(&mut self) -> Vec<Diagnostic> {
        let progress = self.progress.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut problems = std::mem::take(&mut progress.problems);
        problems.sort_by(|a, b| a.file.cmp(&b.file));
        // A full disk fails every file in the same way.
        let mut causes = HashSet::new();
        problems.retain(|problem| {
            causes.insert(problem.message.rsplit(": ").next().map(str::to_owned))
        });
        problems
    }

    /// Returns how many files were written or removed.
    pub fn commit(self) -> Result<usize, Diagnostic> {
        let Self { staging, earlier, progress, .. } = self;
        let Progress { paths, changed, .. } =
            progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        let stale: Vec<_> = earlier.difference(&paths).collect();
        if paths != earlier {
            // While files move, the manifest lists both builds', so the next one can tidy up.
            let both: String = paths.union(&earlier).flat_map(|path| [path, "\n"]).collect();
            staging.write(MANIFEST, both.as_bytes())?;
            staging.commit(MANIFEST)?;
        }
        stale.iter().try_for_each(|path| staging.remove(path))?;
        if !stale.is_empty() {
            staging.write(
                MANIFEST,
                paths.iter().flat_map(|path| [path, "\n"]).collect::<String>().as_bytes(),
            )?;
        }
        staging.commit("")?;
        Ok(changed + stale.len())
    }
}

impl Output for Destination {
    fn put(&self, path: &str, bytes: &Arc<Vec<u8>>) {
        let staged = self.stage(path, bytes);
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        progress.paths.insert(path.to_owned());
        match staged {
            Ok(has_changed) => progress.changed += usize::from(has_changed),
            Err(problem) => progress.problems.push(problem),
        }
    }
}

/// The canonical form of a path whose last parts need not exist yet.
fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(component),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    Ok(resolved)
}
