//! The same sources give the same bytes.

use crate::harness::{Site, read_repository, repository, tree};

#[test]
fn the_course_builds_to_the_same_bytes_on_any_number_of_threads() {
    let build = |threads: usize| {
        let site = Site::empty()
            .with("site.toml", read_repository("site.toml"))
            .with_copy("content", "content");
        site.run(&format!("build --threads {threads} --base-url https://example.org/x")).succeeds();
        assert!(
            site.tree("audits") == tree(&repository("audits")),
            "the committed audits are stale"
        );
        site
    };
    let (one, many) = (build(1), build(7));
    assert!(one.tree("public") == many.tree("public"));
    many.run("build --output again --base-url https://example.org/x").exits(0, &["0 solver runs"]);
    assert!(one.tree("public") == many.tree("again"));
}
