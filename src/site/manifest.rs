//! The list, in an output folder, of the files that puzzlepress wrote there.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::source::paths;

#[derive(Default, PartialEq, Eq)]
pub struct Manifest {
    paths: BTreeSet<String>,
}

impl Manifest {
    pub const FILE: &str = ".puzzlepress-manifest";

    /// `None` if the folder has none. A line that could lead out of the folder is dropped.
    pub fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join(Self::FILE)).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let paths =
            text.lines().filter(|path| is_safe_to_remove(path)).map(str::to_owned).collect();
        Some(Self { paths })
    }

    pub fn to_text(&self) -> String {
        self.paths.iter().flat_map(|path| [path, "\n"]).collect()
    }

    pub fn add(&mut self, path: &str) {
        self.paths.insert(path.to_owned());
    }

    pub fn has(&self, path: &str) -> bool {
        self.paths.contains(path)
    }

    /// On a disk that ignores case, a file may be found under another spelling.
    pub fn has_in_any_case(&self, path: &str) -> bool {
        if self.has(path) {
            return true;
        }
        let path = path.to_lowercase();
        self.paths.iter().any(|known| known.to_lowercase() == path)
    }

    pub fn has_files_in(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        self.paths.iter().any(|known| known.starts_with(&prefix))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { paths: &self.paths | &other.paths }
    }

    /// The paths that this has and `other` has not.
    pub fn without<'a>(&'a self, other: &'a Self) -> Vec<&'a String> {
        self.paths.difference(&other.paths).collect()
    }
}

/// Whether it is a plain path within the folder, that names neither git's files nor a drive.
fn is_safe_to_remove(path: &str) -> bool {
    let is_plain = !path.is_empty() && paths::join("", path).as_deref() == Some(path);
    is_plain && !path.split('/').any(|part| part == ".git" || part.ends_with(':'))
}
