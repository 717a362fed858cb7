//! The frozen site of each release still builds, as it is.

use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use crate::harness::{Site, assert_has, between, read_repository, repository, tree};

/// Each released commit, with the checksum of its folder in `tests/released/`.
const RELEASES: [(&str, u64); 1] = [("41bd7c7", 0x0a68_1bf7_2dfd_9260)];

fn frozen_site(release: &str) -> Site {
    Site::empty().with_copy(&format!("tests/released/{release}/site"), ".")
}

#[test]
fn no_frozen_release_is_ever_edited() {
    for (release, checksum) in RELEASES {
        let mut hasher = Xxh3::new();
        for (path, bytes) in tree(&repository(&format!("tests/released/{release}"))) {
            hasher.update(path.as_bytes());
            hasher.update(&bytes);
        }
        assert_eq!(hasher.digest(), checksum, "add a folder for a new release, and leave this one");
    }
    let entries = repository("tests/released").read_dir().unwrap().flatten();
    assert_eq!(entries.filter(|entry| entry.path().is_dir()).count(), RELEASES.len());
}

#[test]
fn its_audits_are_current_and_it_has_no_error() {
    for (release, _) in RELEASES {
        frozen_site(release).run("check --drafts").exits(0, &["all is well"]);
    }
}

#[test]
fn it_gets_every_file_and_progress_key_that_it_had() {
    for (release, _) in RELEASES {
        let site = frozen_site(release);
        site.run("build --answer-keys").succeeds();
        let built = site.tree("public");
        for path in read_repository(&format!("tests/released/{release}/files.txt")).lines() {
            assert!(built.contains_key(path), "{release} had {path}");
        }
        let progress = read_repository(&format!("tests/released/{release}/progress.json"));
        let progress: Value = serde_json::from_str(&progress).unwrap();
        for (address, shown) in progress["pages"].as_object().unwrap() {
            let page = site.read(&format!("public/{address}index.html"));
            let keys: Vec<_> = shown["widgets"].as_object().unwrap().keys().collect();
            assert_eq!(between(&page, "data-key=\"", "\""), keys, "{release}: {address}");
            assert_has(&page, &["The first release: free to copy. Made by the circle"]);
        }
    }
}
