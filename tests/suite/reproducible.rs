//! The same sources give the same bytes.

use crate::conformance::{kinds, site_of};
use crate::harness::{Site, between, read_repository, repository, tree};

#[test]
fn the_course_builds_to_the_same_bytes_on_any_number_of_threads() {
    let build = |threads: usize| {
        let site = Site::empty()
            .with("site.toml", read_repository("site.toml"))
            .with_copy("content", "content")
            .with_copy("static", "static");
        site.run(&format!("build --threads {threads} --base-url https://example.org/x")).succeeds();
        assert!(
            site.tree("audits") == tree(&repository("audits")),
            "the committed audits are stale"
        );
        site
    };
    let (one, many) = (build(1), build(7));
    assert!(one.tree("public") == many.tree("public"));
    many.run("build --output again --base-url https://example.org/x").exits(0, &["(0 solver runs"]);
    assert!(one.tree("public") == many.tree("again"));
}

/// Learners' saved work goes by these keys, so a released one must never change.
#[test]
fn progress_keys_are_as_released() {
    let keys = |kind: String| {
        let page = site_of(&kind).page();
        between(&page, "data-key=\"", "\"")
            .iter()
            .map(|key| format!("{kind} {key}"))
            .collect::<Vec<_>>()
    };
    let keys: Vec<_> = kinds().into_iter().flat_map(keys).collect();
    let released = read_repository("tests/data/progress-keys-1.txt");
    assert!(released.lines().count() > 10);
    for key in released.lines() {
        assert!(keys.iter().any(|own| own == key), "{key} is gone");
    }
}
