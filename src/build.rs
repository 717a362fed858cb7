//! Tells cargo about the folders that `include_dir!` embeds, and names the version of the cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

const EMBEDDED_FOLDERS: [&str; 2] = ["themes/default", "src/checker/wasm"];

/// All that a solver's result can depend on, apart from its puzzle. The cache's version is a hash
/// of these, so that nobody can forget to raise it. A path that is missing fails the build, so that
/// a move cannot leave it out unnoticed.
const SOLVER_SOURCES: [&str; 7] = [
    "src/base",
    "src/expr",
    "src/engine",
    "src/fixture",
    "src/kinds",
    "src/play",
    "src/source/limits.rs",
];

/// A checkout and a package both have it. A copy inside another workspace may not.
const LOCK_FILE: &str = "Cargo.lock";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/build.rs");
    if env::var_os("CARGO_FEATURE_SITE").is_none() {
        return Ok(());
    }
    for folder in EMBEDDED_FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-env=PUZZLEPRESS_SOLVERS={:016x}", solvers_version()?);
    Ok(())
}

fn solvers_version() -> io::Result<u64> {
    let mut paths = SOLVER_SOURCES.to_vec();
    if Path::new(LOCK_FILE).is_file() {
        paths.push(LOCK_FILE);
    }
    let mut hasher = DefaultHasher::new();
    for path in paths {
        println!("cargo::rerun-if-changed={path}");
        hash_tree(Path::new(path), &mut hasher)
            .map_err(|error| io::Error::other(format!("cannot hash `{path}`: {error}")))?;
    }
    Ok(hasher.finish())
}

/// Hashes a file, or all the files under a folder in the order of their names.
fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !fs::metadata(path)?.is_dir() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut children = Vec::new();
    for entry in fs::read_dir(path)? {
        children.push(entry?.path());
    }
    children.sort();
    // An editor's lock file is a link that leads to nothing.
    for child in children.iter().filter(|child| child.exists()) {
        hash_tree(child, hasher)?;
    }
    Ok(())
}
