//! A builder that collects solutions.

use serde_json::json;

use crate::harness::{Site, assert_has, assert_lacks, between};
use crate::wasm::Widget;

/// Positions on the strip that is three wide. `|` is an upright domino, and `=` is two that lie.
const UPRIGHT: [&str; 4] = ["turn", "cell 0 0", "cell 1 0", "cell 2 0"];
const LYING_LEFT: &str = "0.0.0.0.0.0.0.1.0.1.2.0";
const LYING_RIGHT: &str = "0.1.0.0.0.0.1.0.0.0.1.1";
/// One mark in the middle: its square goes to any of the four corners.
const MIDDLE: &str = "kind = \"marked-squares\"\nwidth = 4\nheight = 4\nmarks = [{ at = [2, 2], color = \"white\" }]";

fn dominoes(width: usize, height: usize) -> String {
    let board = vec!["#".repeat(width); height].join("\\n");
    let piece = "{ name = \"domino\", shape = \"##\", count = \"any\" }";
    format!("kind = \"tiling\"\nboard = \"{board}\"\npieces = [{piece}]")
}

fn site(fixture: &str, keys: &str) -> Site {
    let lesson = format!(
        "+++\nworksheet = true\n+++\n```puzzle\nuse = \"it\"\nshow = \"builder\"\n{keys}\n```\n"
    );
    Site::new().with("content/it.toml", fixture).with("content/a.md", lesson)
}

fn builder(fixture: &str, keys: &str) -> Widget {
    Widget::all_on(&site(fixture, keys).page()).remove(0)
}

fn record(widget: &Widget) -> String {
    widget.reply["record"].as_str().unwrap().to_owned()
}

fn restore(widget: &mut Widget, position: &str, record: &str) {
    let request = json!({ "op": "restore", "session": 0, "position": position, "record": record });
    widget.reply = widget.ask(&request.to_string());
}

/// Takes the last tile off a tiling, and lays it again as the learner's own move.
fn lay(widget: &mut Widget, tiling: &str) {
    let numbers: Vec<_> = tiling.split('.').collect();
    let (others, last) = numbers.split_at(numbers.len() - 4);
    restore(widget, &others.join("."), &record(widget));
    widget.act(&[&format!("cell {} {}", last[2], last[3])]);
}

/// How many solutions it takes to finish, by following hints alone.
fn follow_hints(widget: &mut Widget) -> usize {
    let mut found = 1;
    for _ in 0..1000 {
        if widget.is_done() {
            return found;
        }
        if widget.offers("another") {
            assert_has(&widget.status(), &["A new one"]);
            widget.act(&["another"]);
            found += 1;
        }
        widget.act(&["hint", "hint", "hint", "accept"]);
    }
    panic!("the hints go round in circles");
}

#[test]
fn a_new_solution_is_kept_and_a_repeat_is_named() {
    let mut widget = builder(&dominoes(3, 2), "find = \"all\"");
    assert_has(widget.html(), &["Find every way!", "0 of 3 found"]);
    assert!(!widget.act(&["cell 0 0", "another"]).position().is_empty());
    assert_eq!(widget.act(&["reset"]).act(&UPRIGHT).status(), "A new one! 1 of 3 found.");
    assert!(!widget.is_done() && widget.act(&["another"]).position().is_empty());
    widget.act(&["cell 2 0", "cell 1 0", "cell 0 0"]);
    assert_has(&widget.status(), &["already: it is number 1. 1 of 3"]);
    lay(&mut widget, LYING_LEFT);
    lay(&mut widget, LYING_RIGHT);
    assert_has(&widget.status(), &["You did it! 3 of 3 found. There are no more."]);
    assert!(widget.is_done() && widget.reply["effort"] == "attempt" && !widget.offers("another"));
    assert!(widget.act(&["reset"]).is_done());
}

#[test]
fn a_copy_is_said_to_be_flipped_or_turned() {
    let mut strip = builder(&dominoes(3, 2), "find = \"all\"\ndistinct = true");
    lay(&mut strip, LYING_LEFT);
    lay(&mut strip, LYING_RIGHT);
    assert_has(&strip.status(), &["number 1 flipped over", "1 of 2 found"]);
    assert_has(strip.html(), &["copies count as the same"]);
    let lopsided = "kind = \"tiling\"\nboard = \"###\\n###\"\nflip = false\npieces = [{ shape = \"#.\\n#.\\n##\" }, { shape = \"##\" }]";
    let mut widget = builder(lopsided, "find = 1\ndistinct = true");
    assert_eq!(follow_hints(&mut widget), 1);
    let mut said = Vec::new();
    for position in ["0.1.0.0.1.0.1.1", "0.3.0.0.1.0.0.0"] {
        assert!(widget.visit(position));
        said.push(widget.act(&["move 0 0"]).status());
    }
    assert_has(&said.concat(), &["number 1 turned round", "number 1 in your collection"]);
}

#[test]
fn hints_alone_finish_a_collection_of_the_size_that_is_known() {
    // Strips are counted by the Fibonacci numbers. The 36 tilings of a square of side 4 fall into 9 classes.
    for (fixture, keys, count) in [
        (dominoes(4, 2), "find = \"all\"", 5),
        (dominoes(5, 2), "find = \"all\"\ndistinct = true", 5),
        (dominoes(4, 4), "find = \"all\"\ndistinct = true", 9),
        (dominoes(4, 4), "find = 3", 3),
        (MIDDLE.to_owned(), "find = \"all\"", 4),
        (MIDDLE.to_owned(), "find = \"all\"\ndistinct = true", 1),
        (crate::harness::PRACTICE.to_owned(), "find = \"all\"", 4),
    ] {
        assert_eq!(follow_hints(&mut builder(&fixture, keys)), count, "{fixture}\n{keys}");
    }
}

#[test]
fn a_hint_leads_away_from_a_start_that_has_only_repeats() {
    let mut widget = builder(&dominoes(3, 2), "find = \"all\"");
    lay(&mut widget, LYING_LEFT);
    let saved = record(&widget);
    restore(&mut widget, "0.0.0.0", &saved);
    assert_has(&widget.act(&["hint", "hint"]).status(), &["one that you have already"]);
    assert_eq!(widget.act(&["hint", "accept"]).position(), "");
}

#[test]
fn undo_reset_and_visits_neither_lose_nor_earn_a_solution() {
    let mut widget = builder(&dominoes(3, 2), "find = 2");
    let saved = record(widget.act(&UPRIGHT));
    assert_eq!(saved, "-1.12.0.1.0.0.0.1.1.0.0.1.2.0");
    for action in ["another", "undo", "undo", "redo", "reset"] {
        assert_eq!(record(widget.act(&[action])), saved, "{action}");
    }
    assert!(widget.visit(LYING_LEFT));
    for action in ["cell 2 0", "cell 2 0", "another", "undo", "leave"] {
        assert_eq!(record(widget.act(&[action])), saved, "{action}");
        assert!(!widget.is_done() && widget.reply["effort"].is_null());
        assert_lacks(widget.html(), &["A new one", "You did it", "2 of 2"]);
    }
}

#[test]
fn a_saved_collection_is_judged_again() {
    let mut widget = builder(&dominoes(3, 2), "find = \"all\"\ndistinct = true");
    let sound = format!("-1.12.{LYING_LEFT}");
    for saved in [
        format!("-9.12.{LYING_LEFT}"),
        format!("-2.12.{LYING_LEFT}.12.{LYING_RIGHT}"),
        format!("-3.4.0.0.0.0.0.12.{LYING_LEFT}.8.0.0.0.0.0.0.0.0"),
        format!("-2.12.{LYING_LEFT}.99.0"),
        format!("-2.12.{LYING_LEFT}.-1"),
    ] {
        restore(&mut widget, "", "");
        restore(&mut widget, "", &saved);
        assert_eq!(record(&widget), sound, "{saved}");
        assert!(!widget.is_done());
    }
}

#[test]
fn a_secret_total_is_on_neither_the_page_nor_the_worksheet() {
    let site = site(&dominoes(4, 2), "find = \"all\"\nsecret = true");
    let page = site.page();
    let mut widget = Widget::all_on(&page).remove(0);
    widget.act(&UPRIGHT).act(&["cell 3 0"]);
    assert_has(widget.html(), &["1 found so far"]);
    assert_eq!(widget.html().matches("<li").count(), 2);
    let sheet = site.read("public/a/worksheet.html");
    assert_eq!(sheet.matches("A board 4 cells wide").count(), 6);
    for text in [&page, &sheet] {
        assert_lacks(text, &["of 5", "5 different"]);
    }
}

#[test]
fn a_worksheet_has_a_board_for_each_and_its_key_has_them_all() {
    for (fixture, keys, boards, shown, note) in [
        (dominoes(4, 2), "find = \"all\"", 5, 5, "There are 5 solutions."),
        (dominoes(4, 2), "find = 2", 2, 5, "There are 5 solutions."),
        (dominoes(4, 4), "find = \"all\"\ndistinct = true", 9, 9, "There are 9 solutions."),
        (dominoes(4, 4), "find = 3", 3, 24, "There are 36 solutions. Here are 24"),
        (MIDDLE.to_owned(), "find = \"all\"", 4, 4, "There are 4 solutions."),
    ] {
        let site = site(&fixture, keys);
        site.run("build --answer-keys").succeeds();
        let key = site.read("public/a/answer-key.html");
        assert_eq!(site.read("public/a/worksheet.html").matches("A board 4").count(), boards);
        assert_eq!(key.matches("A board 4").count(), shown, "{keys}");
        assert_has(&key, &[note]);
    }
}

#[test]
fn progress_is_kept_apart_by_what_is_to_be_found() {
    let key =
        |keys| between(&site(&dominoes(3, 2), keys).page(), "data-key=\"", "\"")[0].to_owned();
    let keys = ["", "find = 2", "find = 3", "find = 2\ndistinct = true"].map(key);
    assert!((1..keys.len()).all(|index| !keys[..index].contains(&keys[index])), "{keys:?}");
    assert_eq!(key("find = \"all\"\nsecret = true"), keys[2]);
}

#[test]
fn what_cannot_be_found_is_an_error() {
    for (fixture, keys, message) in [
        (dominoes(3, 3), "find = \"all\"", "no solution to find"),
        (dominoes(3, 2), "find = 4", "there are not 4 solutions to find: there are 3"),
        (dominoes(3, 2), "find = 3\ndistinct = true", "3 distinct solutions to find: there are 2"),
        (dominoes(4, 4), "find = \"all\"", "at most 24 solutions, and there are 36"),
        (dominoes(4, 4), "find = 25", "from 1 to 24, but is 25"),
        (dominoes(3, 2), "find = 0", "from 1 to 24, but is 0"),
        (dominoes(3, 2), "find = \"some\"", "\"all\" or a whole number"),
        (dominoes(3, 2), "distinct = true", "add `find = \"all\"`"),
        (dominoes(3, 2), "secret = true\nfind = 2", "`secret` goes with"),
    ] {
        site(&fixture, keys).run("check").exits(1, &["a.md:7:", message]);
    }
}

#[test]
fn only_a_builder_collects() {
    for (kind, view, help) in [
        ("tiling", "board", "goes with `show = \"builder\"`"),
        ("packing", "editor", "no set of solutions to build"),
        ("cube-pile", "explorer", "no set of solutions to build"),
    ] {
        let lesson = format!("```puzzle\nuse = \"puzzle\"\nshow = \"{view}\"\nfind = 2\n```\n");
        let site = Site::new().with_copy(&format!("tests/kinds/{kind}"), "content");
        site.write("content/a.md", lesson);
        site.run("check").exits(1, &["a.md:4:", "does not collect solutions", help]);
    }
}

#[test]
fn hints_reach_the_solutions_that_are_past_their_own_search() {
    // The pentominoes fill this rectangle in two ways, each with four copies.
    let board = vec!["#".repeat(20); 3].join("\\n");
    let fixture = format!("kind = \"tiling\"\nboard = \"{board}\"\npieces = \"pentominoes\"");
    assert_eq!(follow_hints(&mut builder(&fixture, "find = \"all\"")), 8);
}
