//! The files that builds have looked for outside the usual places, so that a preview can watch them:
//! what a fixture cites, and what a symbolic link leads to. A process builds one site.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static WANTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The file or folder need not exist.
pub fn note(path: &Path) {
    WANTED.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
}

pub fn wanted() -> BTreeSet<PathBuf> {
    WANTED.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
