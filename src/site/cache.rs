//! Solvers' results, kept between builds in one file each.
//!
//! A file is named by its key, which is a hash of the puzzle, its budget and the solvers' version.
//! It holds a checksum and then the result. One that is missing, damaged or cannot be written only
//! costs time, so every failure here passes in silence. No symbolic link is ever followed.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use super::best_effort;
use crate::source;

/// Results that no fixture uses are kept up to this many, so that undoing an edit runs no solver.
const MAX_UNUSED_RESULTS: usize = 200;
/// The first release kept all its results in this one file.
const OLD_FILE: &str = "solutions";

pub struct Cache {
    folder: PathBuf,
    /// The keys that had a plain file when the cache was opened. Only these are read, so what one
    /// thread writes never changes what another does.
    stored: HashSet<u128>,
    folder_creation: Once,
}

impl Cache {
    pub const FOLDER: &str = ".puzzlepress-cache";

    /// `None` if a link would lead it outside the site.
    pub fn open(root: &Path) -> Option<Self> {
        let folder = root.join(Self::FOLDER);
        if folder.is_symlink() {
            return None;
        }
        best_effort(fs::remove_file(folder.join(OLD_FILE)));
        Some(Self { stored: stored_keys(&folder), folder, folder_creation: Once::new() })
    }

    pub fn get(&self, key: u128) -> Option<Vec<u8>> {
        if !self.stored.contains(&key) {
            return None;
        }
        let bytes = fs::read(self.file(key)).ok()?;
        let (found_checksum, result) = bytes.split_first_chunk()?;
        if *found_checksum != checksum(key, result) {
            return None;
        }
        Some(result.to_vec())
    }

    /// Each solving thread writes its own results, as it finds them.
    pub fn put(&self, key: u128, result: &[u8]) {
        self.folder_creation.call_once(|| best_effort(self.create_folder()));
        let file = self.file(key);
        if self.stored.contains(&key) {
            best_effort(fs::remove_file(&file));
        }
        best_effort(write_new(&file, &[&checksum(key, result), result].concat()));
    }

    /// Removes the results that are not in `used`, once there are too many of them.
    pub fn prune(&self, used: &HashSet<u128>) {
        let unused: Vec<_> = self.stored.difference(used).collect();
        if unused.len() > MAX_UNUSED_RESULTS {
            for key in unused {
                best_effort(fs::remove_file(self.file(*key)));
            }
        }
    }

    fn file(&self, key: u128) -> PathBuf {
        self.folder.join(file_name(key))
    }

    fn create_folder(&self) -> io::Result<()> {
        fs::create_dir(&self.folder)?;
        write_new(&self.folder.join(".gitignore"), b"*\n")
    }
}

fn file_name(key: u128) -> String {
    format!("{key:032x}")
}

/// One listing tells which results there are, and that their files are not links.
fn stored_keys(folder: &Path) -> HashSet<u128> {
    let Ok(entries) = fs::read_dir(folder) else {
        return HashSet::new();
    };
    entries.flatten().filter_map(|entry| key_of(&entry)).collect()
}

/// `None` for anything but the plain file of a result.
fn key_of(entry: &fs::DirEntry) -> Option<u128> {
    let name = entry.file_name().into_string().ok()?;
    let key = u128::from_str_radix(&name, 16).ok()?;
    let is_result = name == file_name(key) && entry.file_type().ok()?.is_file();
    is_result.then_some(key)
}

/// Catches a file that was cut short or changed, or that holds the result of another key.
fn checksum(key: u128, result: &[u8]) -> [u8; size_of::<u128>()] {
    source::digest([&key.to_le_bytes(), result]).to_le_bytes()
}

/// Fails if the name is taken, even by a link.
fn write_new(file: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::File::create_new(file)?.write_all(bytes)
}
