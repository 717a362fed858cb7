//! Someone else's position earns nothing, and whatever replaces a learner's work can be undone.

use crate::builder::widget;
use crate::cube_pile::game;
use crate::harness::assert_has;
use crate::packing::{editor, editor_with};
use crate::tiling::{DOMINOES, builder};
use crate::wasm::Widget;

/// Plays on a visit, and checks each reply.
#[track_caller]
fn earns_nothing(board: &mut Widget, record: &str, actions: &[&str]) {
    for action in actions {
        let reply = &board.act(&[action]).reply;
        assert!(reply["visiting"] == true && reply["done"] == false, "{action}");
        assert!(reply["effort"].is_null(), "{action}");
        assert_eq!(reply["record"], record, "{action}");
    }
}

fn record(board: &Widget) -> String {
    board.reply["record"].as_str().unwrap().to_owned()
}

#[test]
fn a_linked_solution_is_not_done_and_leaving_brings_back_the_work_and_its_history() {
    let mut builder = builder("##\n##", DOMINOES);
    let own = builder.act(&["turn", "cell 0 0"]).position();
    assert!(builder.visit("0.0.0.0.0.0.0.1") && !builder.is_done());
    assert_has(&builder.status(), &["someone else’s position"]);
    let solves_it_again = ["reset", "hint", "hint", "hint", "accept", "cell 1 1", "undo", "redo"];
    earns_nothing(&mut builder, "", &solves_it_again);
    assert_eq!(builder.counter("Cells covered"), "4 of 4");
    assert_eq!(builder.act(&["leave"]).position(), own);
    assert!(builder.reply["visiting"] == false && !builder.offers("leave"));
    assert_eq!(builder.act(&["undo"]).position(), "");
}

#[test]
fn a_second_link_and_a_broken_one_leave_the_way_back_alone() {
    let mut builder = widget("worked", "builder");
    builder.act(&["place 1 0 3"]);
    assert!(!builder.visit("1.2"));
    assert_eq!(builder.act(&["mark 0"]).reply["visiting"], false);
    assert!(builder.visit("0.0.4") && builder.visit("2.1.4") && !builder.visit("x"));
    assert_eq!(builder.act(&["undo"]).position(), "1.0.3");
    assert_eq!(builder.reply["visiting"], false);
}

#[test]
fn the_sites_best_and_the_shelves_never_become_your_best() {
    for button in ["best", "shelf"] {
        let mut editor = editor_with("");
        let own = editor.act(&["side 1"]).position();
        let best = record(&editor);
        let actions = [button, "side 1", "grab 0", "side -1", "mine", "undo", "reset"];
        earns_nothing(&mut editor, &best, &actions);
        assert_eq!(editor.counter("Your best"), "7");
        assert_eq!(editor.act(&["leave"]).position(), own);
        assert_eq!((record(&editor), editor.counter("Your best")), (best, "7"));
    }
}

#[test]
fn a_linked_layout_that_meets_the_goal_earns_nothing() {
    let solved = editor().act(&["side -1", "side -1"]).position();
    let mut editor = editor();
    let own = editor.position();
    assert!(editor.visit(&solved) && !editor.is_done());
    earns_nothing(&mut editor, "", &["grab 0", "drop", "put 200 3000", "side 1", "side -1"]);
    assert_eq!(editor.act(&["leave"]).position(), own);
    assert_eq!(editor.counter("Your best"), "none yet");
}

#[test]
fn undoing_an_import_brings_back_the_layout_and_your_best() {
    let file = editor().act(&["side -1"]).ask(r#"{"op":"file","session":0}"#)["file"].take();
    let mut editor = editor();
    let own = editor.position();
    assert_ne!(editor.submit("import", &[file.as_str().unwrap()]).position(), own);
    let imported = editor.counter("Your best").to_owned();
    assert_ne!(imported, "none yet");
    assert_eq!(editor.act(&["side 1", "undo", "undo"]).position(), own);
    assert_eq!(editor.counter("Your best"), "none yet");
    assert_eq!(editor.act(&["redo"]).counter("Your best"), imported);
}

#[test]
fn reset_and_restart_can_be_undone() {
    for (mut board, moves, reset) in [
        (builder("##", DOMINOES), &["cell 0 0"][..], "reset"),
        (editor(), &["side -1", "side -1"], "reset"),
        (widget("worked", "worked"), &["next", "next", "next"], "reset"),
        (game(""), &["choose 1", "choose 0", "choose 3"], "restart"),
    ] {
        let opening = board.position();
        let finished = board.act(moves).position();
        assert!(board.is_done(), "{moves:?}");
        assert_eq!(board.act(&[reset, reset]).position(), opening);
        assert!(board.offers("undo"), "{moves:?}");
        assert_eq!(board.act(&["undo"]).position(), finished);
        assert!(board.is_done(), "{moves:?}");
    }
}
