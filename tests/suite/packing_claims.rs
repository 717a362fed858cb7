//! A packing's page says nothing that a verified layout contradicts.

use crate::harness::{Site, assert_has, assert_lacks};

/// The squares of sides 1, 2 and 3, which need a side of 5.
fn layout(side: u32) -> String {
    let pieces = [(0, 3), (3, 0), (0, 0)]
        .map(|(x, y)| format!(r#"{{"x": {x}, "y": {y}, "rotated": false}}"#));
    format!(r#"{{"side": {side}, "pieces": [{}]}}"#, pieces.join(", "))
}

fn site(keys: &str, lesson: &str) -> Site {
    Site::with_lesson(lesson)
        .with("content/p.toml", format!("kind = 'packing'\npieces = 'squares'\nn = 3\n{keys}"))
        .with("content/five.json", layout(5))
        .with("content/nine.json", layout(9))
}

const HISTORY: &str =
    "[[history]]\ndate = '2026-10-01'\nside = 5\nby = 'Us'\nlayout = 'five.json'\n";

#[test]
fn not_proved_never_reads_as_no() {
    let site = site(
        "layout = 'five.json'\n[expect]\noptimal = false",
        "Best? {{ p.optimal }}.\n\n```question\nask = 'Is it?'\nanswer = '{{ p.optimal }}'\n```",
    );
    site.run("build").exits(0, &["warning", "`optimal` is not proved"]);
    assert_has(&site.page(), &[">not proved</data>."]);
    assert_eq!(site.run("solve content/p.toml --json").json()["facts"]["optimal"], false);
}

#[test]
fn the_best_side_is_the_least_that_is_verified() {
    let lesson = "It is {{ p.best_side }}.\n\n```puzzle\nuse = 'p'\nshow = 'note'\n```";
    let keys = "layout = 'nine.json'\nnote = 'Found in class.'\n";
    for keys in [keys.to_owned(), format!("{keys}{HISTORY}")] {
        let page = site(&keys, lesson).page();
        assert_has(&page, &["It is <data value=\"5\">"]);
        assert_lacks(&page, &["Found in class"]);
    }
}

#[test]
fn a_history_that_is_out_of_order_gets_a_warning() {
    let keys = format!("{HISTORY}{}", HISTORY.replace("2026-10", "2026-9"));
    site(&keys, "").run("build").exits(0, &["p.toml:10:8", "older than the one before"]);
}

#[test]
fn a_refutation_that_the_history_contradicts_is_dropped() {
    let keys =
        format!("layout = 'nine.json'\n[refuted]\nside = 5\ncommand = 'my-search'\n{HISTORY}");
    let site = site(&keys, "```puzzle\nuse = 'p'\nshow = 'bounds'\n```");
    site.run("build").exits(0, &["warning", "p.toml:6:8", "side 5 is not refuted"]);
    assert_lacks(&site.page(), &["my-search", "separate search"]);
}
