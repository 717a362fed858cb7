//! Tells cargo about the folders that `include_dir!` embeds, and names the solvers' version.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/build.rs");
    if env::var_os("CARGO_FEATURE_SITE").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=themes/default");
    println!("cargo::rerun-if-changed=src/checker/wasm");
    // A hash of their source, so that nobody can forget to raise it and leave caches stale.
    let mut hasher = DefaultHasher::new();
    for folder in ["src/kinds", "src/engine"] {
        println!("cargo::rerun-if-changed={folder}");
        hash_tree(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=PUZZLEPRESS_SOLVERS={:016x}", hasher.finish());
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
    } else if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        paths.iter().try_for_each(|path| hash_tree(path, hasher))?;
    }
    Ok(())
}
