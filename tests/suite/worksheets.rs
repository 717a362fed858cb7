//! Worksheets and answer keys.

use crate::conformance::{assert_no_bare_key, kinds, site_of};
use crate::harness::{Site, assert_has, assert_lacks, between};

const LESSON: &str = r#"# Squares

## Only prose

Some prose.

## Tasks

```puzzle
use = "worked"
show = "builder"
caption = "Use a pencil."
```

```puzzle
use = "practice"
print = false
```

```puzzle
use = "worked"
show = "gallery"
```

```question
ask = "How many combinations?"
answer = "{{ practice.combinations }}"
explain = "Multiply."
```

```question
ask = "Which?"
options = ["Left", "Right"]
answer = "Right"
```
"#;

fn site(setting: &str) -> Site {
    Site::with_lesson(&format!("+++\nworksheet = {setting}\n+++\n{LESSON}"))
}

#[test]
fn a_worksheet_has_blank_tasks_and_no_answers() {
    let site = site("true");
    assert_has(&site.page(), &["href=\"worksheet.html\""]);
    let sheet = site.read("public/a/worksheet.html");
    assert_eq!(between(&sheet, "task-number\">", "<"), ["1", "2", "3"]);
    assert_has(
        &sheet,
        &["Tasks", "Use a pencil.", "6 cells wide", "class=\"lines\"", "class=\"boxes\""],
    );
    assert_lacks(
        &sheet,
        &["prose", "10 cells wide", "class=\"piece", "13335840", "Multiply", "ticked", "data-spec"],
    );
}

#[test]
fn a_full_worksheet_keeps_the_prose_but_not_what_is_folded() {
    let site = site("\"Full\"");
    site.run("build").succeeds();
    assert_has(&site.read("public/a/worksheet.html"), &["Some prose."]);
    assert_lacks(&site.read("public/a/worksheet.html"), &["Arrangement 1"]);
}

#[test]
fn a_key_is_built_only_when_asked_for_and_no_learners_page_leads_to_it() {
    let site = site("true");
    site.run("build --answer-keys --base-url https://example.org/")
        .exits(0, &["before you publish"]);
    let key = site.read("public/a/answer-key.html");
    assert_has(
        &key,
        &["noindex", "class=\"piece", "the only solution", "Answer: 13335840", "Multiply."],
    );
    assert_has(between(&key, "class=\"ticked\"", "</li>")[0], &["Right"]);
    assert_has(&site.read("public/teacher.html"), &["a/answer-key.html"]);
    let for_learners = |name: &str| !name.starts_with('.') && !name.contains("teacher");
    for (name, bytes) in site.tree("public").iter().filter(|(name, _)| for_learners(name)) {
        let text = String::from_utf8_lossy(bytes);
        assert!(!text.contains("answer-key") && !text.contains("teacher.html"), "{name}");
    }
    site.run("build").succeeds();
    assert!(!site.path("public/a/answer-key.html").exists());
}

#[test]
fn every_kind_sets_a_task() {
    for kind in kinds() {
        let site = site_of(&kind);
        site.write(
            "content/a.md",
            format!("+++\nworksheet = \"full\"\n+++\n{}", site.read("content/a.md")),
        );
        site.run("build --answer-keys").succeeds();
        for name in ["worksheet", "answer-key"] {
            let sheet = site.read(&format!("public/a/{name}.html"));
            assert_has(&sheet, &["class=\"task\""]);
            assert_lacks(&sheet, &["data-spec", "data-submit"]);
            assert_no_bare_key(&sheet, &kind);
        }
    }
}

#[test]
fn a_bad_or_empty_worksheet_is_an_error() {
    site("\"ful\"").run("build").exits(1, &["a.md:2:13", "did you mean `full`?"]);
    Site::with_lesson("+++\nworksheet = true\n+++\nProse.")
        .run("build")
        .exits(1, &["would be empty"]);
}
