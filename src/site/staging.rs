//! Changes a folder without ever leaving a file half written.
//!
//! New files are written to a hidden folder inside it, and only renamed into place once all of
//! them are whole. Dropping the staging removes whatever was not committed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::best_effort;
use crate::source::{self, Diagnostic, paths};

const HIDDEN_FOLDER: &str = ".puzzlepress-staging";
const PROBE: &str = ".puzzlepress-probe";

pub struct Staging {
    pub folder: PathBuf,
    /// The folder as messages show it.
    name: String,
    /// Where files wait.
    hidden_folder: PathBuf,
    /// The folders that did not exist at the start, innermost first.
    new_folders: Vec<PathBuf>,
}

impl Staging {
    pub fn new(folder: PathBuf, name: &str) -> Self {
        let hidden_folder = folder.join(HIDDEN_FOLDER);
        // A build that was killed may have left one.
        best_effort(fs::remove_dir_all(&hidden_folder));
        let new_folders =
            folder.ancestors().take_while(|path| !path.exists()).map(Path::to_owned).collect();
        Self { folder, name: name.trim_end_matches('/').to_owned(), hidden_folder, new_folders }
    }

    /// A path within the folder, as messages show it.
    pub fn name_of(&self, path: &str) -> String {
        format!("{}/{path}", self.name)
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        write_with_folders(&self.hidden_folder.join(path), bytes)
            .map_err(|error| Diagnostic::io(&self.name_of(path), "write", &error))
    }

    /// The first part of `path` that is a link, through which a write could leave the folder.
    pub fn link_on_the_way<'p>(&self, path: &'p str) -> Option<&'p str> {
        paths::folders_above(path).chain([path]).find(|part| self.folder.join(part).is_symlink())
    }

    /// Fails if a folder refuses the changes: the staged files, and the removal of `removed`.
    /// Found halfway through, that would leave a mixture of two builds.
    pub fn check_writable<'p>(
        &self,
        removed: impl Iterator<Item = &'p str>,
    ) -> Result<(), Diagnostic> {
        let mut folders: BTreeSet<_> =
            removed.map(|path| PathBuf::from(paths::split(path).0)).collect();
        self.add_receiving_folders(Path::new(""), &mut folders);
        for folder in folders.iter().filter(|folder| self.folder.join(folder).is_dir()) {
            let name = folder.to_string_lossy();
            if self.link_on_the_way(&name).is_none() {
                let probe = self.folder.join(folder).join(PROBE);
                best_effort(fs::remove_file(&probe));
                let tried =
                    fs::File::create_new(&probe).map(drop).and_then(|()| fs::remove_file(&probe));
                tried.map_err(|error| {
                    Diagnostic::io(self.name_of(&name).trim_end_matches('/'), "write", &error)
                })?;
            }
        }
        Ok(())
    }

    /// Those at or under `folder` that `merge` will move something into.
    fn add_receiving_folders(&self, folder: &Path, found: &mut BTreeSet<PathBuf>) {
        for name in source::names_in(&self.hidden_folder.join(folder)) {
            let inner = folder.join(name);
            if self.hidden_folder.join(&inner).is_dir() && self.folder.join(&inner).is_dir() {
                self.add_receiving_folders(&inner, found);
            } else {
                found.insert(folder.to_owned());
            }
        }
    }

    /// Moves one staged file into place, ahead of the others.
    pub fn commit_file(&self, path: &str) -> Result<(), Diagnostic> {
        fs::rename(self.hidden_folder.join(path), self.folder.join(path))
            .map_err(|error| Diagnostic::io(&self.name_of(path), "write", &error))
    }

    /// Moves all the staged files into place.
    pub fn commit_all(&self) -> Result<(), Diagnostic> {
        if !self.hidden_folder.exists() {
            return Ok(());
        }
        merge(&self.hidden_folder, &self.folder)
            .map_err(|error| Diagnostic::io(&self.name, "write", &error))
    }

    /// Removes a file, and the folders that this leaves empty.
    pub fn remove(&self, path: &str) -> Result<(), Diagnostic> {
        let file = self.folder.join(path);
        if self.link_on_the_way(path).is_some() || !file.is_file() {
            return Ok(());
        }
        fs::remove_file(&file)
            .map_err(|error| Diagnostic::io(&self.name_of(path), "remove", &error))?;
        for folder in file.ancestors().skip(1) {
            if folder == self.folder || fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

fn write_with_folders(file: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(file.parent().expect("a staged file is in the hidden folder"))?;
    fs::write(file, bytes)
}

/// A folder that is new moves whole, which makes a first build's commit a few renames.
fn merge(from: &Path, to: &Path) -> io::Result<()> {
    if !(from.is_dir() && to.is_dir()) {
        return fs::rename(from, to);
    }
    // The whole list is read first, since moving files changes it.
    let entries: Vec<_> = fs::read_dir(from)?.collect::<io::Result<_>>()?;
    for entry in entries {
        merge(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

impl Drop for Staging {
    fn drop(&mut self) {
        best_effort(fs::remove_dir_all(&self.hidden_folder));
        for folder in &self.new_folders {
            // This fails, rightly, for a folder that now holds something.
            best_effort(fs::remove_dir(folder));
        }
    }
}
