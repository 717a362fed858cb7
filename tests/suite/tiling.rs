//! Tilings against known values, and against a naive tiler that shares no code with the product.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::{Site, assert_has};
use crate::wasm::Widget;

type Cells = BTreeSet<(i32, i32)>;
type Tiling = BTreeSet<(usize, Cells)>;

/// The matrices of the square's symmetries: four turns, then four mirrors, left-right first.
const MOVES: [[i32; 4]; 8] = [
    [1, 0, 0, 1],
    [0, -1, 1, 0],
    [-1, 0, 0, -1],
    [0, 1, -1, 0],
    [-1, 0, 0, 1],
    [1, 0, 0, -1],
    [0, 1, 1, 0],
    [0, -1, -1, 0],
];

fn cells(drawing: &str) -> Cells {
    let row = |(row, y): (&str, i32)| {
        row.chars()
            .zip(0..)
            .filter(|(c, _)| *c == '#')
            .map(move |(_, x)| (x, y))
            .collect::<Vec<_>>()
    };
    drawing.lines().zip(0..).flat_map(row).collect()
}

/// `shape` under a matrix, shifted so that the image of `frame` starts at the origin.
fn moved(shape: &Cells, [a, b, c, d]: [i32; 4], frame: &Cells) -> Cells {
    let image = |&(x, y): &(i32, i32)| (a * x + b * y, c * x + d * y);
    let left = frame.iter().map(|cell| image(cell).0).min().unwrap();
    let top = frame.iter().map(|cell| image(cell).1).min().unwrap();
    shape.iter().map(image).map(|(x, y)| (x - left, y - top)).collect()
}

struct Piece {
    forms: BTreeSet<Cells>,
    count: Option<usize>,
}

fn tile(open: &Cells, pieces: &[Piece], so_far: &Tiling, found: &mut Vec<Tiling>) {
    let used = |piece| so_far.iter().filter(|(own, _)| *own == piece).count();
    let Some(&(x, y)) = open.first() else {
        if (0..pieces.len())
            .all(|piece| pieces[piece].count.is_none_or(|count| count == used(piece)))
        {
            found.push(so_far.clone());
        }
        return;
    };
    for (index, piece) in
        pieces.iter().enumerate().filter(|(index, piece)| piece.count != Some(used(*index)))
    {
        for form in &piece.forms {
            let (left, top) = form.first().unwrap();
            let placed: Cells = form.iter().map(|(u, v)| (u + x - left, v + y - top)).collect();
            if placed.is_subset(open) {
                tile(&(open - &placed), pieces, &(so_far | &[(index, placed)].into()), found);
            }
        }
    }
}

fn fixture(board: &str, pieces: &str) -> String {
    format!("kind = \"tiling\"\nboard = {board:?}\npieces = {pieces}\n")
}

pub fn rectangle(width: usize, height: usize) -> String {
    ("#".repeat(width) + "\n").repeat(height)
}

pub const DOMINOES: &str = r###"[{ name = "D", shape = "##", count = "any" }]"###;

fn facts(board: &str, pieces: &str) -> Value {
    Site::empty().solve(&fixture(board, pieces))["facts"].take()
}

#[test]
fn counts_match_a_naive_tiler() {
    const SHAPES: [&str; 8] = ["#", "##", "##", "#.\n##", "###", "##\n##", ".##\n##.", "#..\n###"];
    let (mut random, site) = (Rng::with_seed(11), Site::empty());
    let (mut many, mut self_symmetric, mut ruled_out) = (0, 0, 0);
    for _ in 0..600 {
        let (width, height) = (random.usize(2..=5).min(4), random.usize(3..=5).min(4));
        let mut drawing = rectangle(width, height);
        for _ in 0..random.usize(..6).saturating_sub(3) {
            let at = random.usize(..height) * (width + 1) + random.usize(..width);
            drawing.replace_range(at..=at, ".");
        }
        let board = moved(&cells(&drawing), MOVES[0], &cells(&drawing));
        let (mut pieces, mut written) = (Vec::new(), Vec::new());
        for index in 0..random.usize(1..=3) {
            let count = [None, None, None, Some(1), Some(2), Some(4)][random.usize(..6)];
            let shape = SHAPES[random.usize(usize::from(count.is_none())..SHAPES.len())];
            let (turn, flip) = (random.usize(..5) > 0, random.usize(..4) > 0);
            let allowed = (0..8).filter(|m| (turn || m % 4 == 0) && (flip || *m < 4));
            let forms = allowed.map(|m| moved(&cells(shape), MOVES[m], &cells(shape))).collect();
            pieces.push(Piece { forms, count });
            let count = count.map_or("\"any\"".to_owned(), |count| count.to_string());
            written.push(format!("{{ name = \"p{index}\", shape = {shape:?}, count = {count}, turn = {turn}, flip = {flip} }}"));
        }
        let mut all = Vec::new();
        tile(&board, &pieces, &Tiling::new(), &mut all);
        let respects = |m: &[i32; 4]| {
            let follows = |piece: &Piece| {
                piece.forms.iter().all(|form| piece.forms.contains(&moved(form, *m, form)))
            };
            moved(&board, *m, &board) == board && pieces.iter().all(follows)
        };
        let group: Vec<_> = MOVES.into_iter().filter(respects).collect();
        let least = |tiling: &Tiling| {
            let image = |m: &[i32; 4]| {
                tiling.iter().map(|(piece, at)| (*piece, moved(at, *m, &board))).collect::<Tiling>()
            };
            group.iter().map(image).min()
        };
        let distinct = all.iter().map(least).collect::<BTreeSet<_>>().len();
        let text = fixture(&drawing, &format!("[{}]", written.join(", ")));
        let facts = &site.solve(&text)["facts"];
        assert_eq!([&facts["solutions"], &facts["distinct"]], [all.len(), distinct], "{text}");
        many += usize::from(all.len() > 24);
        self_symmetric += usize::from(all.len() > 24 && distinct * group.len() != all.len());
        ruled_out += usize::from(facts["ruled_out"] == "colouring");
    }
    assert!(
        many > 40 && self_symmetric > 10 && ruled_out > 2,
        "{many} {self_symmetric} {ruled_out}"
    );
}

#[test]
fn the_published_counts_hold() {
    for (width, height, solutions, distinct) in
        [(10, 6, 9356, 2339), (5, 12, 4040, 1010), (20, 3, 8, 2)]
    {
        let facts = facts(&rectangle(width, height), "\"Pentominoes\"");
        assert_eq!([&facts["solutions"], &facts["distinct"]], [solutions, distinct]);
    }
    // OEIS A004003 and A099390.
    assert_eq!(facts(&rectangle(8, 8), DOMINOES)["solutions"], 12_988_816);
    assert_eq!(
        facts(&rectangle(8, 8), &DOMINOES.replace("\"any\"", "32"))["solutions"],
        12_988_816
    );
    assert_eq!(facts(&rectangle(12, 12), DOMINOES)["solutions"], "53060477521960000");
    assert_eq!(facts(&rectangle(4, 4), DOMINOES)["distinct"], 9);
}

#[test]
fn a_count_goes_on_past_the_largest_word() {
    let pieces = r###"[{ shape = "#", count = "any" }, { shape = "#", count = "any" }]"###;
    assert_eq!(facts(&rectangle(42, 3), pieces)["solutions"], (1u128 << 126).to_string());
    assert_eq!(
        facts(&rectangle(43, 3), pieces)["solutions"],
        "680564733841876926926749214863536422912"
    );
}

#[test]
fn the_audit_says_why_there_is_no_tiling() {
    let cut = format!(".#######\n{}#######.", rectangle(8, 6));
    for (text, reason) in [
        (fixture(&cut, DOMINOES), "it has 30 dark cells and 32 light ones"),
        (
            fixture(&rectangle(5, 4), "\"tetrominoes\""),
            "T covers 3 of one colour and 1 of the other",
        ),
        (fixture(&rectangle(3, 3), DOMINOES), "no choice of the pieces has exactly 9 cells"),
        (
            fixture(&rectangle(8, 8), "\"pentominoes\""),
            "the pieces have 60 cells, and the board has 64",
        ),
    ] {
        Site::empty().with("a.toml", text).run("solve a.toml").exits(0, &["solutions: 0", reason]);
    }
}

#[test]
fn givens_count_as_copies_and_break_symmetry() {
    let corner = facts("DD##\n####", &DOMINOES.replace("\"any\"", "4"));
    assert_eq!([&corner["solutions"], &corner["distinct"], &corner["symmetries"]], [2, 2, 1]);
    let middle = facts("##D##\n##D##", DOMINOES);
    assert_eq!([&middle["solutions"], &middle["distinct"], &middle["symmetries"]], [4, 3, 4]);
    assert_eq!(facts("aabb\n####", DOMINOES)["givens"], 2);
}

#[test]
fn mistakes_are_named_at_their_place() {
    for (board, pieces, message) in [
        ("#*#", DOMINOES, "a.toml:2:11"),
        ("...", DOMINOES, "the board has no cell"),
        ("DDD#", DOMINOES, "the patch of `D` at (0, 0) is not the shape"),
        ("DD", DOMINOES, "no `#` left"),
        ("aabb##", r###"[{ shape = "##" }]"###, "given more often than its `count`"),
        ("##", r###"[{ shape = '#\n#' }]"###, "only in \"double quotes\""),
        ("##", r###"[{ shape = "##", count = "many" }]"###, "a whole number or \"any\""),
        (
            "##",
            r###"[{ name = "A", shape = "#" }, { name = "A", shape = "#" }]"###,
            "already a piece",
        ),
        ("##", "\"pentominos\"", "did you mean `pentominoes`?"),
        (&rectangle(21, 20), DOMINOES, "limit of 400 cells"),
    ] {
        Site::empty()
            .with("a.toml", fixture(board, pieces))
            .run("solve a.toml")
            .exits(2, &[message]);
    }
    let answer = json!({ "pieces": [{ "piece": "Q", "cells": [[0, 0]] }] }).to_string();
    Site::empty()
        .verify(&fixture("##", DOMINOES), &answer)
        .exits(2, &["entry 1, `piece` must be one of D"]);
}

pub fn builder(board: &str, pieces: &str) -> Widget {
    let site = Site::with_lesson("```puzzle\nuse = \"t\"\nshow = \"builder\"\n```\n");
    Widget::all_on(&site.with("content/t.toml", fixture(board, pieces)).page()).remove(0)
}

#[test]
fn a_tap_lays_the_held_piece_or_turns_a_placed_one() {
    let mut builder = builder("###\n###", DOMINOES);
    assert_eq!(builder.act(&["cell 0 0", "move 1 0", "move 1 0", "place"]).position(), "0.0.0.0");
    assert_has(&builder.status(), &["The D does not fit on (2, 0) this way round"]);
    assert_eq!(builder.act(&["turn", "place"]).position(), "0.0.0.0.0.1.2.0");
    assert_eq!(builder.act(&["cell 1 0"]).position(), "0.1.1.0.0.1.2.0");
    assert_eq!(builder.act(&["lift"]).position(), "0.1.2.0");
    assert!(builder.act(&["place", "move -1 1", "place"]).is_done());
    assert!(!builder.restore("0.0.0.0.0.0.1.0"), "overlapping tiles were accepted");
}

#[test]
fn a_tap_turns_a_bar_to_fit_but_no_other_piece() {
    let mut dominoes = builder("###\n###", DOMINOES);
    assert_eq!(dominoes.act(&["cell 0 0", "cell 2 0"]).position(), "0.0.0.0.0.1.2.0");
    let corners = r###"[{ name = "L", shape = "##\n#.", count = "any" }]"###;
    let mut corners = builder("###\n###", corners);
    assert_eq!(corners.act(&["cell 0 0", "cell 2 1"]).position(), "0.0.0.0");
}

#[test]
fn turn_turns_the_domino_just_laid() {
    let mut builder = builder("###\n###", DOMINOES);
    assert_eq!(builder.act(&["cell 0 0"]).position(), "0.0.0.0");
    assert_eq!(builder.act(&["turn"]).position(), "0.1.0.0");
    assert_eq!(builder.act(&["turn"]).position(), "0.0.0.0");
}

#[test]
fn a_drag_changes_nothing_until_its_drop_and_is_one_move() {
    let mut builder = builder("####\n####", DOMINOES);
    assert_has(builder.act(&["take 0", "drag 0 0 20 60"]).html(), &["ghost held"]);
    assert_eq!(builder.position(), "");
    assert_eq!(builder.act(&["drop"]).position(), "0.0.0.1");
    assert_eq!(builder.act(&["carry 1 1", "drag 0 0 140 20", "drop"]).position(), "0.0.2.0");
    assert_eq!(builder.act(&["carry 2 0", "drag 0 0 -50 20", "drop"]).position(), "");
    assert_eq!(builder.act(&["undo", "undo"]).position(), "0.0.0.1");
}

#[test]
fn hints_say_what_is_forced_or_what_to_take_back() {
    assert_has(
        &builder("#..\n###\n##.", DOMINOES).act(&["hint", "hint"]).status(),
        &["There is just one choice left for cell (0, 0)."],
    );
    let mut stuck = builder("####\n####", DOMINOES);
    assert_has(
        &stuck.act(&["cell 0 0", "cell 1 1", "hint", "hint"]).status(),
        &["You are stuck: there is no choice left for cell (0, 1)."],
    );
    assert_has(&stuck.act(&["hint"]).status(), &["Tap the D at (1, 1) to take it back."]);
    assert_has(
        &builder("###", DOMINOES).act(&["hint"; 3]).status(),
        &["No choice of the pieces has exactly 3 cells."],
    );
}

#[test]
fn a_hint_sees_a_region_that_cannot_be_filled_on_a_large_board() {
    let mut builder = builder(&rectangle(10, 10), DOMINOES);
    assert!(builder.restore("0.0.0.5.0.0.2.5.0.0.4.5.0.0.6.5.0.1.8.5.0.1.9.4"));
    assert_has(&builder.act(&["hint"; 2]).status(), &["the rest cannot fit"]);
}

#[test]
fn a_hint_about_copies_counts_them() {
    let pieces = r###"[{ name = "A", shape = "##", count = 3 }, { name = "B", shape = "#", count = "any" }]"###;
    assert_has(
        &builder("##.##.##", pieces).act(&["hint"; 2]).status(),
        &["just 3 places left for piece A, and 3 copies"],
    );
}

#[test]
fn an_answer_may_repeat_a_given_only_once() {
    let [given, other] = [0, 2].map(|x| json!({ "piece": "D", "cells": [[x, 0], [x + 1, 0]] }));
    let verify = |pieces: Value| {
        Site::empty().verify(&fixture("DD##", DOMINOES), &json!({ "pieces": pieces }).to_string())
    };
    verify(json!([given, other])).succeeds();
    verify(json!([given, given, other])).exits(1, &["invalid\n  overlap: "]);
}

#[test]
fn a_piece_in_parts_can_be_given_and_every_piece_has_its_own_sign() {
    let pieces =
        r###"[{ name = "A", shape = "#.#", count = 2 }, { name = "Also", shape = "#" }]"###;
    let site = Site::empty().with("a.toml", fixture("A#A##", pieces));
    site.run("solve a.toml").exits(0, &["givens: 1", "solutions: 1", "drawn as a", "|A|A|A|A|a|"]);
}

#[test]
fn a_builder_with_no_solution_gets_a_warning_unless_it_is_optional() {
    let site = Site::with_lesson("```puzzle\nuse = \"t\"\nshow = \"builder\"\n```\n");
    site.write("content/t.toml", fixture("###", DOMINOES));
    site.run("build").exits(0, &["warning: this puzzle has no solution", "a.md:2:1"]);
    site.edit("content/a.md", "show", "optional = true\nshow");
    assert!(!site.run("build").succeeds().err.contains("warning"));
}
