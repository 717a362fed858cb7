//! Proved or typed: the counts that `check` gives, and a lesson's own audit.

use serde_json::json;

use crate::harness::{Site, assert_has, assert_lacks};

const BOARD: &str =
    "kind = \"tiling\"\nboard = [4, 2]\npieces = [{ shape = \"##\", count = \"any\" }]\n";

const LESSON: &str = r#"+++
title = "Week 2"
[let]
guess = 7
+++
It has {{ board.solutions }} tilings, which is 3 more than B2 has. I guess {{ guess }}.

## No numbers here

## Questions

So $2^{{ board.width }}$ <span title="9">is</span> large.

<p>About 1,000.5 <!-- 8 --></p>

```question
id = "half"
ask = "What is half of it?"
answer = "{{ board.solutions / 2 }}"
hint = "Divide by 2."
```

```question
id = "dozen"
ask = "A dozen?"
answer = "{{ 3 * 4 }}"
```
"#;

const AUDIT: &str = r#"puzzlepress audit: a lesson

answers: 1 proved, 1 typed
numbers: 2 proved, 6 typed

At the top
  typed   2, in "Week 2"
  proved  {{ board.solutions }} = 5
  typed   3, in "which is 3 more than"
  typed   {{ guess }} = 7

Questions
  typed   2, in "$2^{{ board.width }}$"
  proved  {{ board.width }} = 4
  typed   1,000.5, in "<p>About 1,000.5 <!-- 8"
  proved  the answer to half = 5/2
  typed   2, in "Divide by 2."
  typed   the answer to dozen = 12
"#;

fn site() -> Site {
    Site::empty()
        .with("site.toml", "title = \"Test\"\nlesson_audits = true\n")
        .with("content/board.toml", BOARD)
        .with("content/a.md", LESSON)
}

#[test]
fn it_lists_every_number_and_answer() {
    let site = site();
    site.run("build").succeeds();
    assert_eq!(site.read("audits/a.md.txt"), AUDIT);
}

#[test]
fn a_changed_puzzle_shows_what_it_does_to_the_page() {
    let site = site();
    site.run("build").succeeds();
    site.edit("content/board.toml", "[4, 2]", "[5, 2]");
    site.run("check").exits(
        1,
        &[
            "audits/a.md.txt",
            "-  proved  the answer to half = 5/2\n+  proved  the answer to half = 4",
        ],
    );
    site.run("build")
        .exits(0, &["a.md.txt: the answer to half 5/2 -> 4, {{ board.solutions }} 5 -> 8"]);
    site.run("check").succeeds();
}

#[test]
fn check_counts_the_answers_with_or_without_audits() {
    let site = site().with("site.toml", "title = \"Test\"\n");
    site.run("build").succeeds();
    assert_eq!(site.tree("audits").into_keys().collect::<Vec<_>>(), ["board.txt"]);
    site.run("check").exits(0, &["Answers: 1 proved, 1 typed."]);
    let answers = site.run("check --format json").json()["answers"].clone();
    assert_eq!(answers, json!({ "proved": 1, "typed": 1 }));
}

#[test]
fn an_audit_goes_with_its_lesson_but_outlives_an_error() {
    let site = site();
    site.run("build").succeeds();
    site.edit("content/a.md", "board.width", "board.wdth");
    assert_lacks(&site.run("check").exits(1, &["unknown fact"]).err, &["audit"]);

    site.write("content/a.md", "+++\ndraft = true\n+++\n1");
    site.run("check").exits(1, &["audits/a.md.txt", "orphaned"]);
    site.run("build --drafts").exits(0, &["audits/a.md.txt: removed"]);
    site.run("check").succeeds();
}

#[test]
fn a_new_site_has_them_and_passes_check_at_once() {
    let site = Site::empty();
    site.run("init .").succeeds();
    site.run("new lesson second").succeeds();
    assert_has(&site.read("audits/first-puzzle/index.md.txt"), &["proved  the answer to"]);
    assert_has(&site.read("audits/second.md.txt"), &["typed   the answer to cells = 12"]);
    site.run("check --strict").succeeds();
}
