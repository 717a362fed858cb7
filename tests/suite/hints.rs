//! What a hint selects, and how long it stays on show.

use crate::builder::widget;
use crate::harness::{assert_has, assert_lacks, between};
use crate::packing::editor;
use crate::tiling::{DOMINOES, builder, rectangle};
use crate::wasm::Widget;

/// The middle of the ring, in the figure's units. A cell is 40 across.
fn ring(board: &Widget) -> [i32; 2] {
    let circles = between(board.html(), "<circle", ">");
    let ring = circles.iter().find(|circle| circle.contains("class=\"focus\"")).unwrap();
    ["cx=\"", "cy=\""].map(|name| between(ring, name, "\"")[0].parse().unwrap())
}

#[test]
fn a_hint_selects_the_mark_that_it_names() {
    let mut builder = widget("practice", "builder");
    assert_has(builder.act(&["hint"]).html(), &["Look at B2.", "Choose a square for B2"]);
    // W5 has the fewest choices now, but looking ahead settles B1.
    assert_eq!(builder.act(&["place 7 2 3", "hint"]).status(), "Look at B1.");
    assert_has(builder.html(), &["Choose a square for B1"]);
    let hinted = ring(&builder);
    assert_has(&builder.act(&["mark 2"]).status(), &["Look at B1.", "B1 is black"]);
    assert_eq!(ring(&builder), hinted);
}

#[test]
fn a_hint_selects_the_square_to_take_back() {
    let mut builder = widget("worked", "builder");
    builder.act(&["place 1 0 3", "mark 2", "hint"]);
    assert_eq!(builder.status(), "Look again at the square of B1.");
    assert_eq!(builder.act(&["remove"]).position(), "");
}

#[test]
fn a_hint_puts_the_ring_on_the_tile_to_take_back() {
    let mut builder = builder(&rectangle(20, 3), "\"pentominoes\"");
    builder.act(&["piece 0", "cell 1 0", "cell 1 0", "move 1 1", "move 1 1", "move 1 1"]);
    assert!(!builder.position().is_empty() && !builder.offers("lift"));
    let said = builder.act(&["hint"]).status();
    let [x, y] = ring(&builder).map(|middle| middle / 40);
    assert_eq!(said, format!("Look again at the F at ({x}, {y})."));
    assert_eq!(builder.act(&["lift"]).position(), "");
}

#[test]
fn a_hint_puts_the_ring_on_the_cell_that_it_names() {
    let mut builder = builder("###\n###\n#..\n#..", DOMINOES);
    let said = builder.act(&["move 1 1", "hint"]).status();
    let [x, y] = ring(&builder).map(|middle| middle / 40);
    assert_eq!(said, format!("Look at cell ({x}, {y})."));
    assert_ne!([x, y], [1, 1]);
}

#[test]
fn a_hint_stays_until_the_pieces_change() {
    let mut tiling = builder(&rectangle(4, 2), DOMINOES);
    let why = tiling.act(&["hint", "hint"]).status();
    for action in ["turn", "piece 0", "move 1 0", "take 0", "drag 0 0 60 60", "cancel"] {
        assert_has(&tiling.act(&[action]).status(), &[&why]);
        assert_has(tiling.html(), &["hint-place", "hint-choice"]);
    }
    assert_lacks(tiling.act(&["cell 0 0"]).html(), &[&why, "hint-place", "hint-choice"]);

    let mut squares = widget("practice", "builder");
    assert_has(&squares.act(&["hint", "mark 0", "mark 1"]).status(), &["Look at B2."]);
}

#[test]
fn a_packing_hint_chooses_its_piece_and_stays_while_that_is_moved() {
    let mut editor = editor();
    editor.act(&["move 0 1", "grab 0", "hint"]);
    assert_has(editor.html(), &["Look at piece 2.", "Move piece 2"]);
    for action in ["rotate", "move 0 1", "grab 0"] {
        assert_has(&editor.act(&[action]).status(), &["Look at piece 2."]);
    }
    assert_lacks(&editor.act(&["move 0 1"]).status(), &["Look at"]);
}

#[test]
fn a_search_that_finds_no_tiling_is_told_only_at_the_third_press() {
    let mut builder = builder("#..#\n####\n#..#", DOMINOES);
    assert_has(&builder.act(&["hint"]).status(), &["Look at cell"]);
    assert_lacks(&builder.act(&["hint"]).status(), &["no solution", "no tiling"]);
    assert_has(&builder.act(&["hint"]).status(), &["no solution at all"]);
    assert_eq!(builder.act(&["accept"]).position(), "");
}

#[test]
fn each_press_counts_as_a_hint_and_the_finishing_move_as_an_attempt() {
    let mut builder = builder("##", DOMINOES);
    let efforts = ["hint", "hint", "hint", "accept"]
        .map(|action| builder.act(&[action]).reply["effort"].clone());
    assert_eq!(efforts, ["hint", "hint", "hint", "attempt"]);
    assert!(builder.act(&["hint"]).reply["effort"].is_null());
}
