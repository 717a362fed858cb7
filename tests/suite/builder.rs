//! The widgets of marked squares, move by move.

use crate::harness::{Site, assert_has};
use crate::wasm::Widget;

pub fn widget(fixture: &str, view: &str) -> Widget {
    Widget::all_on(
        &Site::with_lesson(&format!("```puzzle\nuse = \"{fixture}\"\nshow = \"{view}\"\n```\n"))
            .page(),
    )
    .remove(0)
}

#[test]
fn a_new_square_replaces_the_marks_earlier_one_and_can_be_undone() {
    let mut builder = widget("worked", "builder");
    assert_eq!(builder.act(&["place 1 0 3", "place 0 0 4"]).position(), "0.0.4");
    assert_eq!(
        [builder.counter("Anchors covered"), builder.counter("Segments used")],
        ["1 of 3", "16"]
    );
    assert_eq!(builder.act(&["undo"]).position(), "1.0.3");
    assert_eq!(builder.act(&["redo", "reset", "undo"]).position(), "0.0.4");
}

#[test]
fn a_blocked_candidate_shows_its_segment_and_is_not_placed() {
    let mut builder = widget("worked", "builder");
    assert_eq!(builder.act(&["place 1 0 3", "mark 2", "place 1 3 3"]).position(), "1.0.3");
    assert_has(&builder.status(), &["from (1, 3) to (4, 3) with the square of B1"]);
    assert_has(builder.html(), &["<path d=\"M40 120L160 120\" class=\"clash\"/>"]);
}

#[test]
fn hints_come_from_the_learners_position() {
    let mut builder = widget("practice", "builder");
    assert_eq!(builder.act(&["hint"]).status(), "Look at B2.");
    assert_has(&builder.act(&["hint"]).status(), &["There are 5 choices for B2"]);
    assert_eq!(builder.act(&["place 7 2 3", "hint"]).status(), "Look at B1.");
    assert_eq!(
        builder.act(&["hint"]).status(),
        "There are 4 choices for B1. All but one would get you stuck straight away."
    );
    // The other two of its six candidates.
    assert_eq!(builder.html().matches("class=\"offer blocked").count(), 2);
    assert_eq!(
        widget("worked", "builder").act(&["place 1 0 3", "hint", "hint", "hint"]).status(),
        "Tap the square of B1 to take it back. Then the puzzle can be finished."
    );
}

#[test]
fn every_arrangement_is_accepted_and_a_broken_one_is_explained() {
    let mut builder = widget("practice", "builder");
    for ends in ["1.0.3.7.7.3", "2.0.2.7.7.3", "1.0.3.8.7.2", "2.0.2.8.7.2"] {
        assert!(
            builder.restore(&format!("0.2.2.5.4.4.6.0.3.3.1.5.7.2.3.0.5.2.0.8.2.{ends}"))
                && builder.is_done()
        );
    }
    assert!(builder.restore("0.2.2.4.0.2") && !builder.is_done());
    assert_eq!(
        builder.reply["check"]["violations"],
        serde_json::json!([{ "rule": "two-marks", "elements": [1] }])
    );
    assert_has(&builder.status(), &["has both W1 and W2 on its corners"]);
}

#[test]
fn a_worked_example_counts_only_the_squares_shown() {
    let mut worked = widget("worked", "worked");
    worked.act(&["next", "next", "next", "back"]);
    let counters =
        ["Squares", "Anchors covered", "Shared segments", "Largest side", "Sum of sides"];
    assert_eq!(counters.map(|label| worked.counter(label)), ["2", "2 of 3", "0", "4", "8"]);
    assert!(!worked.is_done() && worked.act(&["next"]).is_done());
}

#[test]
fn the_replay_backtracks_and_finds_every_arrangement() {
    assert_has(
        &widget("worked", "replay").act(&["next", "next", "next"]).status(),
        &["A dead end: nothing is left for B2."],
    );
    assert_has(
        &widget("practice", "replay").act(&["skip"; 5]).status(),
        &["The search found 4 solutions."],
    );
}
