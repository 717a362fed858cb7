//! What `check` finds, and how it reports it.

use std::fs;

use crate::errors::lesson_fails;
use crate::harness::{Site, assert_has};

const PILE: &str = "kind = \"cube-pile\"\nheights = [[2, 1]]\n";

#[test]
fn audits_that_are_missing_stale_or_orphaned_fail_and_nothing_is_written() {
    let site = Site::new().with("content/a/x.toml", PILE);
    site.run("check").exits(1, &["audits/a/x.txt", "missing", "puzzlepress build"]);
    assert_eq!(site.tree("").len(), 2);
    site.run("build").exits(0, &["audits/a/x.txt: new"]);

    site.write("audits/a/x.txt", site.read("audits/a/x.txt").replace('\n', "\r\n"));
    site.run("check").succeeds();

    site.edit("content/a/x.toml", "[[2, 1]]", "[[2, 2]]");
    let before = site.tree("");
    site.run("check").exits(1, &["stale: total 3 -> 4", "\n-total: 3\n+total: 4\n"]);
    assert!(before == site.tree(""));
    site.run("build").exits(0, &["audits/a/x.txt: total 3 -> 4"]);

    fs::remove_file(site.path("content/a/x.toml")).unwrap();
    site.run("check").exits(1, &["audits/a/x.txt", "orphaned"]);
}

#[test]
fn broken_links_anchors_images_and_duplicate_ids_are_found() {
    lesson_fails("[x](b.md)", &["a.md:1:1", "`b.md` is broken"]);
    lesson_fails("## Rules\n\n[x](#rule)", &["a.md:3:1", "did you mean `#rules`?"]);
    lesson_fails("![x](cat.png)", &["`cat.png` is broken"]);
    lesson_fails("[x](worked.toml)", &["never published"]);
    lesson_fails("```question\nask = \"[x](no.md)\"\nanswer = 1\n```", &["a.md:2:", "is broken"]);
    lesson_fails(
        &"```question\nid = \"q\"\nask = \"?\"\nanswer = 1\n```\n".repeat(2),
        &["a.md:7:6", "duplicate id `q`"],
    );
    let site = Site::with_lesson("[x](b.md#there) ![y](Cat.png)")
        .with("content/b.md", "## Here")
        .with("content/cat.png", "");
    site.run("check").exits(1, &["did you mean `#here`?", "did you mean `cat.png`?"]);
}

#[test]
fn editors_get_json_and_pull_requests_get_annotations() {
    let site = Site::new().with("content/a, b.md", "One\né [x](no.md)").with("../.git/HEAD", "");
    let report = site.run("check --format json").exits(1, &[]).json();
    let found = &report["diagnostics"][0];
    assert_eq!((&report["ok"], &found["severity"]), (&false.into(), &"error".into()));
    assert_eq!(
        (&found["file"], &found["line"], &found["column"]),
        (&"content/a, b.md".into(), &2.into(), &3.into())
    );
    let annotation = site.run("check --format github").exits(1, &[]).out;
    assert_has(
        &annotation,
        &["::error file=site/content/a%2C b.md,line=2,col=3,", "::the link to `no.md`", "%0A"],
    );
    assert_eq!(annotation.lines().count(), 1);
    assert_eq!(Site::new().run("check --format json").succeeds().json()["ok"], true);
}
