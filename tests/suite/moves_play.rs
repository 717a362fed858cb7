//! Playing puzzles of moves and games, in the native checker and in the wasm at once.

use std::collections::BTreeSet;

use crate::harness::{Site, assert_has, between};
use crate::wasm::Widget;

fn open(fixture: &str, keys: &str) -> Widget {
    let lesson = format!("```puzzle\nuse = 'it'\nshow = 'builder'\n{keys}\n```");
    let site = Site::new().with("content/it.toml", fixture).with("content/a.md", lesson);
    Widget::all_on(&site.page()).remove(0)
}

/// As the page does, it goes on until the checker has finished thinking.
fn play<'w>(widget: &'w mut Widget, actions: &[&str]) -> &'w mut Widget {
    for action in actions {
        widget.act(&[action]);
        while widget.html().contains("data-do=\"think\"") {
            widget.act(&["think"]);
        }
    }
    widget
}

const HINT: [&str; 4] = ["hint", "hint", "hint", "accept"];
const TOWER: &str = "genre = 'hanoi'\ndiscs = 2";

#[test]
fn a_refused_move_gives_its_rule_and_changes_nothing() {
    let mut tower = open(TOWER, "");
    assert_has(&play(&mut tower, &["tap 1", "tap 2"]).status(), &["Move 1: Disc 1 from A to B."]);
    assert_has(&play(&mut tower, &["tap 1", "tap 2"]).status(), &["may not lie on a smaller"]);
    assert_eq!(tower.counter("Moves"), "1");
    let mut frogs = open("genre = 'frogs'\nfrogs = 2\ntoads = 2", "");
    assert_has(&play(&mut frogs, &["tap 1"]).status(), &["over one of the other team"]);
}

#[test]
fn a_shortest_way_can_be_asked_for_and_the_best_is_kept() {
    let mut tower = open(TOWER, "aim = 'shortest'");
    play(&mut tower, &["tap 1", "tap 3", "tap 3", "tap 2", "tap 1", "tap 3", "tap 2", "tap 3"]);
    assert_has(&tower.status(), &["with 4 moves. But there is a shorter way"]);
    assert!(!tower.is_done());
    assert_eq!(play(&mut tower, &["restart"]).counter("Your best"), "4");
    for _ in 0..3 {
        play(&mut tower, &HINT);
    }
    assert!(tower.is_done());
    assert_eq!(tower.counter("Your best"), "3");
}

#[test]
fn a_hint_names_a_dead_end_and_goes_back_to_before_it() {
    let mut frogs = open("genre = 'frogs'\nfrogs = 2\ntoads = 2", "");
    assert_has(&play(&mut frogs, &["tap 2", "tap 1", "hint"]).status(), &["dead end"]);
    assert_has(&play(&mut frogs, &["hint"]).status(), &["until move 2"]);
    assert_eq!(play(&mut frogs, &["hint", "accept"]).counter("Moves"), "1");
}

#[test]
fn a_hint_off_the_builds_own_way_is_still_a_shortest_one() {
    let mut tower = open("genre = 'hanoi'\ndiscs = 3", "");
    assert_has(&play(&mut tower, &["tap 1", "tap 2", "hint", "hint"]).status(), &["with 7 moves"]);
}

#[test]
fn those_who_cross_are_chosen_by_taps() {
    let mut river = open(&crate::harness::read_repository("tests/data/moves/river.toml"), "");
    assert_has(&play(&mut river, &["choose 1"]).status(), &["would eat"]);
    let fixture = "genre = 'river-crossing'\ntravellers = ['a', 'c', 'd']";
    let status = play(&mut open(fixture, ""), &["piece 1 0", "piece 1 3", "tap 2"]).status();
    assert_has(&status, &["Cross with a and d."]);
}

/// Plays every line that the learner could choose, and gives each different result.
fn results_of_every_line(game: &mut Widget, results: &mut BTreeSet<String>) {
    let position = game.position();
    let choices: Vec<_> =
        between(game.html(), "data-do=\"choose ", "\"").into_iter().map(str::to_owned).collect();
    if choices.is_empty() {
        results.insert(game.status().split(['.', '!']).next().unwrap().to_owned());
    }
    for choice in choices {
        assert!(game.restore(&position));
        results_of_every_line(play(game, &[&format!("choose {choice}")]), results);
    }
}

#[test]
fn the_perfect_opponent_never_gives_up_a_win_or_a_draw() {
    let noughts = "genre = 'noughts-and-crosses'\ngrid = [3, 3]";
    for (fixture, seat, wanted) in [
        (noughts, "seat 0", &["It is a draw", "The computer wins"][..]),
        (noughts, "seat 1", &["It is a draw", "The computer wins"]),
        ("genre = 'nim'\nheaps = [1, 2, 3]", "seat 0", &["The computer wins"]),
        ("genre = 'chomp'\nacross = 3\ndown = 3", "seat 1", &["The computer wins"]),
    ] {
        let mut results = BTreeSet::new();
        results_of_every_line(play(&mut open(fixture, "aim = 'play'"), &[seat]), &mut results);
        assert_eq!(Vec::from_iter(results), wanted, "{fixture}");
    }
}

#[test]
fn an_easy_opponent_slips_and_can_be_beaten() {
    let mut game = open("genre = 'nim'\nheaps = [1, 2, 3]", "level = 'easy'\nstarts = 'learner'");
    let mut results = BTreeSet::new();
    results_of_every_line(&mut game, &mut results);
    assert!(results.contains("You win"), "{results:?}");
}

#[test]
fn a_lost_opponent_holds_out_as_long_as_it_can() {
    let mut game = open("genre = 'nim'\nheaps = [3, 3]", "");
    play(&mut game, &["seat 1"]);
    while !game.is_done() {
        play(&mut game, &HINT);
    }
    assert_eq!(game.position().split('.').count(), 1 + 6);
}

#[test]
fn the_move_that_threw_the_game_away_is_shown_and_can_be_tried_again() {
    let mut game = open("genre = 'take-away'\ncounters = 9", "");
    play(&mut game, &["choose 0"]);
    let safe = game.position();
    let status = play(&mut game, &["hint", "hint", "hint"]).status();
    let wrong = if status.contains("Take 1") { "choose 1" } else { "choose 0" };
    play(&mut game, &[wrong, "choose 0"]);
    assert_has(&game.status(), &["The computer wins. A win slipped away at move 3"]);
    assert!(!game.is_done());
    assert_eq!(play(&mut game, &["review"]).position(), safe);
}

#[test]
fn undo_takes_back_the_reply_too_and_a_friend_earns_nothing() {
    let mut game = open("genre = 'take-away'\ncounters = 5", "");
    let opening = game.position();
    assert_eq!(play(&mut game, &["choose 0", "undo"]).position(), opening);
    assert_has(&play(&mut game, &["seat 2", "choose 2"]).status(), &["Player 2 to move"]);
    assert_has(&play(&mut game, &["choose 1"]).status(), &["Player 2 wins"]);
    assert!(!game.is_done());
}

#[test]
fn the_places_of_a_pair_can_be_tapped_in_either_order() {
    let fixture = "kind = 'moves'\ngrid = [4, 1]\ngoal = 'all(cells)'\n[[move]]\nsay = 'Cover'\n\
                   for = 'a, b in neighbours'\ndo = ['a = 1', 'b = 1']";
    for taps in [["tap 1", "tap 2"], ["tap 2", "tap 1"]] {
        assert_has(&play(&mut open(fixture, ""), &taps).status(), &["Cover (cell 1; cell 2)"]);
    }
}

#[test]
fn a_move_off_the_board_gives_its_why() {
    let fixture = "kind = 'moves'\ngrid = 'a.b'\ngoal = 'not cells[0]'\n[[move]]\nsay = 'Push'\n\
                   for = 'c in cells if c for d in [at(c.x + 1, 0)]'\nwhen = 'd is not none'\n\
                   why = 'It would fall off.'\ndo = ['d = c', 'c = none']";
    assert_has(&play(&mut open(fixture, ""), &["tap 3"]).status(), &["It would fall off."]);
}
