//! Cube-pile fixtures, and every rule of the game.

use std::collections::BTreeSet;

use serde_json::json;

use crate::errors::fixture_fails;
use crate::harness::{Site, assert_has, assert_lacks, between};
use crate::wasm::Widget;

fn pile(keys: &str) -> String {
    format!("kind = \"cube-pile\"\n{keys}\n")
}

/// `seven` has 7 cubes, and `twin` has 10 and a look-alike.
fn site(block: &str, keys: &str) -> Site {
    Site::with_lesson(&format!("```{block}\n{keys}\n```\n"))
        .with("content/seven.toml", pile("heights = [[2, 2], [2, 1]]"))
        .with("content/twin.toml", pile("heights = [[1, 3], [3, 3]]"))
}

/// The right options are 0 and then 3.
pub fn game(settings: &str) -> Widget {
    let keys = format!(
        "use = [\"seven\", \"twin\"]\nshow = \"game\"\noptions = [[7, 6, 8, 9], [13, 12, 11, 10]]\n{settings}"
    );
    Widget::all_on(&site("puzzle", &keys).page()).remove(0)
}

fn state(game: &Widget) -> [&str; 3] {
    ["Round", "Score", "Misses"].map(|label| game.counter(label))
}

#[test]
fn the_audits_example_and_a_large_pile_have_the_right_figures() {
    let site = Site::empty();
    let facts = &site.solve(&pile("heights = [[1, 3], [3, 3]]"))["facts"];
    assert_eq!(
        ["height_choices", "picture_matches", "picture_least", "picture_most"]
            .map(|name| &facts[name]),
        [81, 2, 10, 11]
    );
    let facts = &site.solve(&pile(&format!("heights = {:?}", [[6; 8]; 8])))["facts"];
    assert_eq!(facts["height_choices"], num_bigint::BigUint::from(6u8).pow(64).to_string());
    assert_eq!(
        (&facts["hidden"], &facts["exhaustive"], &facts["picture_most"]),
        (&json!(245), &json!(true), &json!(384))
    );
}

#[test]
fn cubes_give_the_same_pile_as_heights_and_must_stand_on_something() {
    let site = Site::empty();
    let listed = site.solve(&pile("cubes = [[-1, 5, 1], [-1, 5, 0], [0, 5, 0], [-1, 6, 0]]"));
    assert_eq!(listed, site.solve(&pile("heights = [[2, 1], [1, 0]]")));
    fixture_fails(
        &pile("cubes = [[0, 0, 0], [1, 0, 1]]"),
        &["a.toml:2:21", "the cube at (1, 0, 1) is floating"],
    );
    fixture_fails(&pile("cubes = [[0, 0, 0],\n[0, 0, 0]]"), &["a.toml:3:1", "is repeated"]);
    fixture_fails(&pile("cubes = [[0, 0, 0], [12, 0, 0]]"), &["the limit of 12 by 12"]);
    fixture_fails(&pile("heights = [[1, 2], [1]]"), &["this row has length 1"]);
    for empty in ["heights = [[0]]", "heights = []", "heights = [[]]", "cubes = []"] {
        fixture_fails(&pile(empty), &["has no cube"]);
    }
}

#[test]
fn hiding_the_scanner_needs_a_settled_total() {
    let page = site(
        "question",
        "ask = \"?\"\nanswer = \"{{ seven.total }}\"\nuse = \"seven\"\nscanner = false",
    )
    .page();
    assert_has(&page, &["Footprint", "The tallest column is 2 cubes high."]);
    assert_lacks(&page, &["Layer 1"]);
    let message = ["the total is not settled", "looks just like [[2, 3], [3, 3]], with 11 cubes"];
    site("question", "ask = \"?\"\nanswer = 10\nuse = \"twin\"\nscanner = false")
        .run("build")
        .exits(1, &message);
    site("puzzle", "use = [\"seven\", \"twin\"]\nshow = \"game\"\nscanner = false")
        .run("build")
        .exits(1, &message);
    site("question", "ask = \"?\"\nanswer = 10\nuse = \"twin\"\nshow = \"picture\"")
        .run("build")
        .exits(1, &["a picture alone"]);
}

#[test]
fn a_right_choice_scores_and_moves_on_until_the_run_is_won() {
    let mut game = game("");
    assert_eq!(state(game.act(&["choose 0"])), ["2 of 2", "200 of 400", "0"]);
    assert!(!game.is_done() && game.act(&["choose 3"]).is_done());
    assert_eq!(game.counter("Score"), "400 of 400");
}

#[test]
fn one_miss_can_be_repaired_repeating_it_is_free_and_it_still_counts_after_the_round() {
    let mut game = game("");
    assert_eq!(state(game.act(&["choose 1", "choose 1", "choose 1"])), ["1 of 2", "0 of 400", "1"]);
    assert_eq!(state(game.act(&["choose 0"])), ["2 of 2", "200 of 400", "1"]);
    assert_eq!(game.act(&["choose 2"]).reply["effort"], "attempt");
    assert!(game.act(&["choose 2"]).reply["effort"].is_null());
    assert!(game.act(&["choose 3"]).is_done());
    let position = game.position();
    assert_eq!(game.act(&["restart"]).counter("Misses"), "0");
    assert!(game.restore(&position));
    assert_eq!(state(&game), ["2 of 2", "400 of 400", "2"]);
}

#[test]
fn once_locked_or_won_nothing_changes_but_restart_restores_the_opening() {
    for (moves, ending) in [
        (["choose 0", "choose 1", "choose 2"], "The run ends with 200"),
        (["choose 1", "choose 0", "choose 3"], "You won"),
    ] {
        let mut game = game("");
        let opening = (game.position(), game.status());
        let over = game.act(&moves).html().to_owned();
        assert_has(&game.status(), &[ending]);
        for action in ["choose 0", "choose 1", "choose 2", "choose 3", "undo"] {
            assert!(!game.offers(action), "{action}");
            assert_eq!(game.act(&[action]).html(), over);
            assert!(game.reply["effort"].is_null(), "{action}");
        }
        game.act(&["restart"]);
        assert_eq!((game.position(), game.status()), opening);
        assert_eq!(game.act(&["undo"]).html(), over);
        // An answer cannot be taken back, and nor can the restart before it.
        assert_eq!(game.act(&["restart", "choose 1", "undo"]).position(), "0.1");
    }
}

#[test]
fn the_explanation_comes_only_when_a_round_is_over() {
    let mut game = game("");
    assert_lacks(game.act(&["choose 1"]).html(), &["Explain", "revealed", " = "]);
    assert_has(
        game.act(&["choose 2"]).html(),
        &["Explain round 1", "4 + 3 = 7", "1 cube is hidden", "face top revealed"],
    );
    assert_has(game.act(&["restart", "choose 0", "choose 0"]).html(), &["Explain round 1"]);
    assert_lacks(game.html(), &["Explain round 2", "= 10"]);
}

#[test]
fn the_rounds_points_and_misses_are_the_authors() {
    assert_has(&game("misses = 0").act(&["choose 1"]).status(), &["The run ends"]);
    assert_eq!(
        game("misses = 2\npoints = 5").act(&["choose 1", "choose 2", "choose 0"]).counter("Score"),
        "5 of 10"
    );
    assert_has(
        &site("puzzle", "use = [\"seven\", \"twin\"]\nshow = \"game\"\nrounds = 1").page(),
        &["1 of 1"],
    );
    for (options, message) in [
        ("[1, 2, 3, 4]", "no option is right"),
        ("[7, 7, 3, 4]", "duplicate option"),
        ("[7, 8]", "a round has 4 options"),
    ] {
        site("puzzle", &format!("use = \"seven\"\nshow = \"game\"\noptions = [{options}]"))
            .run("build")
            .exits(1, &[message]);
    }
    site("puzzle", "use = [\"seven\", \"worked\"]\nshow = \"game\"")
        .run("build")
        .exits(1, &["not all of one kind"]);
}

#[test]
fn derived_options_give_the_answer_away_by_neither_place_nor_size() {
    let games = (0..200)
        .map(|seed| format!("```puzzle\nuse = \"p\"\nshow = \"game\"\nseed = {seed}\n```\n"));
    let page = Site::with_lesson(&games.collect::<String>())
        .with("content/p.toml", pile("heights = [[3, 3, 3], [3, 3, 3], [3, 3, 2]]"))
        .page();
    let (mut places, mut ranks, mut seen) = ([0; 4], [0; 4], BTreeSet::<i32>::new());
    let options: Vec<i32> = between(&page, "data-do=\"choose ", "</span>")
        .iter()
        .map(|button| button.rsplit('>').next().unwrap().parse().unwrap())
        .collect();
    for round in options.chunks(4) {
        assert_eq!(round.iter().collect::<BTreeSet<_>>().len(), 4);
        places[round.iter().position(|option| *option == 26).unwrap()] += 1;
        ranks[round.iter().filter(|option| **option < 26).count()] += 1;
        seen.extend(round);
    }
    assert!(
        places.iter().chain(&ranks).all(|count| (30..=70).contains(count)),
        "{places:?} {ranks:?}"
    );
    // Its tops, its visible cubes and its faces.
    assert!([9, 18, 27].iter().all(|mistake: &i32| seen.contains(mistake)), "{seen:?}");
}
