//! Where output files go, and which source each came from, to find two that would be one file.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::source::{Diagnostic, paths};

const CONFLICT_HELP: &str = "rename or remove one of them";

/// Takes the output files as they are made, from any thread.
pub trait Output: Sync {
    fn put(&self, path: &str, bytes: &Arc<Vec<u8>>);
}

/// An output path, and the source that is written to it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub path: String,
    pub source: String,
}

impl Origin {
    /// The error for a `later` file whose path is the same, apart from letter case.
    pub fn conflict_with(&self, later: &Self) -> Diagnostic {
        let both = format!("`{}` and `{}`", self.source, later.source);
        let message = if self.path == later.path {
            format!("{both} would both be written to `{}`", self.path)
        } else {
            format!(
                "{both} would be written to `{}` and `{}`, which differ only in letter case",
                self.path, later.path
            )
        };
        Diagnostic::new(&later.source, message).help(CONFLICT_HELP)
    }

    /// The error for an `inner` file whose path leads through this file's.
    fn conflict_with_folder_of(&self, inner: &Self) -> Diagnostic {
        let message = format!(
            "`{}` would be written to `{}`, which `{}` needs as a folder",
            self.source, self.path, inner.source
        );
        Diagnostic::new(&self.source, message).help(CONFLICT_HELP)
    }
}

/// An output that remembers the origin of each file.
pub struct TrackedOutput<'a> {
    output: &'a dyn Output,
    /// By the path in lower case, since many disks ignore case.
    origins: HashMap<String, Origin>,
    conflicts: Vec<Diagnostic>,
}

impl<'a> TrackedOutput<'a> {
    pub fn new(output: &'a dyn Output) -> Self {
        Self { output, origins: HashMap::new(), conflicts: Vec::new() }
    }

    pub fn has(&self, path: &str) -> bool {
        self.origins.contains_key(&path.to_lowercase())
    }

    /// Whether a host that minds letter case finds this file, or this folder's page.
    pub fn has_exactly(&self, path: &str) -> bool {
        let is_there =
            |path: &str| self.origins.get(&path.to_lowercase()).is_some_and(|it| it.path == path);
        is_there(path) || paths::join(path, "index.html").is_some_and(|page| is_there(&page))
    }

    /// For a file that is already in the output.
    pub fn record(&mut self, path: &str, source: &str) {
        let key = path.to_lowercase();
        let origin = Origin { path: path.to_owned(), source: source.to_owned() };
        if let Some(earlier) = self.origins.get(&key) {
            self.conflicts.push(earlier.conflict_with(&origin));
        }
        self.origins.insert(key, origin);
    }

    pub fn put(&mut self, path: &str, source: &str, bytes: &Arc<Vec<u8>>) {
        self.record(path, source);
        self.output.put(path, bytes);
    }

    pub fn into_conflicts(mut self) -> Vec<Diagnostic> {
        // Each file that is also needed as a folder, with the first of the files that need it.
        let mut needed_as_folder: BTreeMap<&Origin, &Origin> = BTreeMap::new();
        for (path, inner) in &self.origins {
            for file in paths::folders_above(path).filter_map(|folder| self.origins.get(folder)) {
                let first = needed_as_folder.entry(file).or_insert(inner);
                *first = inner.min(first);
            }
        }
        for (file, inner) in needed_as_folder {
            self.conflicts.push(file.conflict_with_folder_of(inner));
        }
        self.conflicts
    }
}

/// An output that drops every file.
pub struct Nowhere;

impl Output for Nowhere {
    fn put(&self, _: &str, _: &Arc<Vec<u8>>) {}
}
