//! Solvers' results, kept between builds in one file. A damaged or missing file is an empty cache.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::source;

#[derive(Default)]
pub struct Cache {
    /// By the hash of a fixture's meaning, its budget and the solvers' version.
    solutions: BTreeMap<u128, Vec<u8>>,
    has_changed: bool,
}

impl Cache {
    pub const FOLDER: &str = ".puzzlepress-cache";

    /// `None` if a link would lead it outside the site.
    fn file(root: &Path) -> Option<PathBuf> {
        let folder = root.join(Self::FOLDER);
        let file = folder.join("solutions");
        (!folder.is_symlink() && !file.is_symlink()).then_some(file)
    }

    pub fn load(root: &Path) -> Self {
        let read = || {
            let bytes = fs::read(Self::file(root).filter(|file| file.is_file())?).ok()?;
            let (checksum, data) = bytes.split_first_chunk()?;
            (u128::from_le_bytes(*checksum) == source::digest([data]))
                .then(|| postcard::from_bytes(data).ok())?
        };
        Self { solutions: read().unwrap_or_default(), has_changed: false }
    }

    pub(super) fn get(&self, key: u128) -> Option<&[u8]> {
        self.solutions.get(&key).map(Vec::as_slice)
    }

    /// Keeps just these, so that the cache never outgrows the site.
    pub(super) fn replace<'a>(&mut self, solutions: impl Iterator<Item = (u128, &'a [u8])>) {
        let solutions = solutions.map(|(key, bytes)| (key, bytes.to_vec())).collect();
        self.has_changed |= solutions != self.solutions;
        self.solutions = solutions;
    }

    /// A cache that cannot be written only costs time, so failures pass in silence. The checksum
    /// catches a file that was cut short.
    pub fn save(&mut self, root: &Path) {
        let Some(file) = Self::file(root).filter(|_| std::mem::take(&mut self.has_changed)) else {
            return;
        };
        let data = postcard::to_allocvec(&self.solutions).unwrap_or_default();
        if fs::create_dir(root.join(Self::FOLDER)).is_ok() {
            _ = fs::write(file.with_file_name(".gitignore"), "*\n");
        }
        _ = fs::write(file, [&source::digest([&data]).to_le_bytes()[..], &data].concat());
    }
}
