//! Changes a folder without ever leaving a file half written.
//!
//! New files are written to a hidden folder inside it, and only renamed into place once all of
//! them are whole. Dropping the staging removes whatever was not committed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::source::Diagnostic;

pub const STAGING: &str = ".puzzlepress-staging";

/// Waits until no other puzzlepress is writing to this site, where the system can lock a folder.
pub fn lock(root: &Path) -> Option<fs::File> {
    fs::File::open(root).ok().filter(|folder| folder.lock().is_ok())
}

pub struct Staging {
    pub folder: PathBuf,
    /// The folder as messages show it.
    name: String,
    staged: PathBuf,
    /// The folders that did not exist at the start, innermost first.
    missing: Vec<PathBuf>,
}

impl Staging {
    pub fn new(folder: PathBuf, name: &str) -> Self {
        let staged = folder.join(STAGING);
        // A build that was killed may have left one.
        _ = fs::remove_dir_all(&staged);
        let missing =
            folder.ancestors().take_while(|path| !path.exists()).map(Path::to_owned).collect();
        Self { folder, name: name.trim_end_matches('/').to_owned(), staged, missing }
    }

    pub fn name_of(&self, path: &str) -> String {
        format!("{}/{path}", self.name).trim_end_matches('/').to_owned()
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let file = self.staged.join(path);
        let parent = file.parent().unwrap_or(&self.staged);
        fs::create_dir_all(parent)
            .and_then(|()| fs::write(&file, bytes))
            .map_err(|error| Diagnostic::io(&self.name_of(path), "write", &error))
    }

    /// The first part of `path` that is a link, through which a write could leave the folder.
    pub fn link_on_the_way<'p>(&self, path: &'p str) -> Option<&'p str> {
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        ends.map(|end| &path[..end]).find(|part| self.folder.join(part).is_symlink())
    }

    /// Moves one staged file, or with an empty path all of them, into place.
    pub fn commit(&self, path: &str) -> Result<(), Diagnostic> {
        let from = self.staged.join(path);
        let moved = if from.exists() { merge(&from, &self.folder.join(path)) } else { Ok(()) };
        moved.map_err(|error| Diagnostic::io(&self.name_of(path), "write", &error))
    }

    /// Removes a file, and the folders that this leaves empty.
    pub fn remove(&self, path: &str) -> Result<(), Diagnostic> {
        let file = self.folder.join(path);
        if self.link_on_the_way(path).is_none() && file.is_file() {
            fs::remove_file(&file)
                .map_err(|error| Diagnostic::io(&self.name_of(path), "remove", &error))?;
            let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != self.folder);
            folders.all(|folder| fs::remove_dir(folder).is_ok());
        }
        Ok(())
    }
}

/// A folder that is new moves whole, which makes a first build's commit a few renames.
fn merge(from: &Path, to: &Path) -> io::Result<()> {
    if !(from.is_dir() && to.is_dir()) {
        return fs::rename(from, to);
    }
    let names: Vec<_> =
        fs::read_dir(from)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.iter().try_for_each(|name| merge(&from.join(name), &to.join(name)))
}

impl Drop for Staging {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.staged);
        // This fails, rightly, for a folder that now holds something.
        self.missing.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
