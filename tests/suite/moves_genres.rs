//! The built-in genres of moves: their starters, well-known values and messages.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::genres;
use crate::harness::{Site, assert_has, assert_lacks};

pub fn all() -> BTreeMap<String, toml::Table> {
    genres::in_folder("src/kinds/moves/build/genres")
}

#[test]
fn every_starter_builds_with_no_warning_in_both_languages() {
    let site = Site::new();
    let mut lesson = String::from("+++\nworksheet = true\n+++\n# All\n");
    for name in all().keys() {
        site.run(&format!("new puzzle {name} {name}")).succeeds();
        let aim = if name == "noughts-and-crosses" { "aim = 'draw'" } else { "" };
        lesson += &format!("\n```puzzle\nuse = '{name}'\nshow = 'builder'\n{aim}\n```\n");
    }
    assert_eq!(all().len(), 13);
    site.write("content/a.md", lesson);
    assert_has(&site.page(), &["to peg C", "Take 1, 2 or 3.", "The goat would eat the cabbage."]);
    site.run("check --strict").succeeds();

    site.write("site.toml", "title = \"T\"\nlanguage = \"es\"");
    let spanish = site.page();
    site.run("check --strict").succeeds();
    assert_has(&spanish, &["al poste C", "Quita 1, 2 o 3.", "cabra"]);
    assert_lacks(&spanish, &["{{", "goat", "Take "]);
}

/// The Frame-Stewart number, the bridge and torch, and Gale's table of Chomp are among these.
#[test]
fn the_genres_have_their_well_known_values() {
    let slow = "travellers = ['a', 'b', 'c', 'd']\nminutes = { a = 1, b = 2, c = 5, d = 10 }";
    let konigsberg = "nodes = ['A', 'B', 'C', 'D']\nlinks = [['A', 'B'], ['A', 'B'], ['A', 'C'], \
                      ['A', 'C'], ['A', 'D'], ['B', 'D'], ['C', 'D']]";
    for (genre, keys, fact, value) in [
        ("hanoi", "discs = 6\npegs = 4", "shortest", json!(17)),
        ("jugs", "sizes = [9, 6]\ntarget = 4", "solvable", json!(false)),
        ("river-crossing", slow, "shortest", json!(17)),
        ("frogs", "frogs = 4\ntoads = 3", "shortest", json!(4 * 3 + 4 + 3)),
        ("sliding-tiles", "grid = '''\n123\n45.'''", "farthest", json!(21)),
        ("lights-out", "grid = [4, 4]", "positions", json!(1 << 12)),
        ("peg-solitaire", "triangle = 5", "shortest_ways", json!(29760)),
        ("bridge-walk", konigsberg, "solvable", json!(false)),
        ("nim", "heaps = [1, 1, 1]\nlast_loses = true", "winner", json!("second")),
        ("take-away", "counters = 21\nlast_loses = true", "winner", json!("second")),
        ("chomp", "across = 7\ndown = 4", "winning_moves", json!(1)),
        ("noughts-and-crosses", "grid = [4, 3]", "winner", json!("first")),
        ("hex", "size = 3", "winning_moves", json!(5)),
    ] {
        let solved = Site::new().solve(&format!("genre = '{genre}'\n{keys}"));
        assert_eq!(solved["facts"][fact], value, "{genre}");
    }
}

/// Whether these cells of a board of Hex join its top to its bottom, by a flood.
fn joins(cells: &BTreeSet<(i32, i32)>, size: i32) -> bool {
    let mut reached: Vec<_> = cells.iter().copied().filter(|(_, y)| *y == 0).collect();
    let mut next = 0;
    while let Some(&(x, y)) = reached.get(next) {
        next += 1;
        for (across, down) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)] {
            let cell = (x + across, y + down);
            if cells.contains(&cell) && !reached.contains(&cell) {
                reached.push(cell);
            }
        }
    }
    reached.iter().any(|(_, y)| *y == size - 1)
}

#[test]
fn a_random_game_of_hex_ends_just_when_a_flood_gets_across() {
    let mut random = fastrand::Rng::with_seed(22);
    let site = Site::new();
    for size in [2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5] {
        let mut cells: Vec<_> = (0..size * size).map(|at| (at % size, at / size)).collect();
        random.shuffle(&mut cells);
        let mut stones = [BTreeSet::new(), BTreeSet::new()];
        let mut moves = Vec::new();
        for (turn, (x, y)) in cells.into_iter().enumerate() {
            moves.push(format!("Place {} [c = ({x}, {y})]", ["red", "blue"][turn % 2]));
            stones[turn % 2].insert(if turn % 2 == 0 { (x, y) } else { (y, x) });
            if joins(&stones[turn % 2], size) {
                break;
            }
        }
        let answer = json!({ "moves": moves }).to_string();
        site.verify(&format!("genre = 'hex'\nsize = {size}"), &answer).succeeds();
    }
}

#[test]
fn a_slip_in_the_keys_is_named() {
    for (genre, keys, message) in [
        ("hanoi", "discs = 0", "`discs` cannot be 0"),
        ("hanoi", "discs = 2.5", "write 1 to 16"),
        ("jugs", "sizes = [3, 5]\ntarget = 4\nstart = [4, 0]", "an amount that fits"),
        ("river-crossing", "travellers = ['a']\nrowers = ['b']", "'b' is not one of"),
        ("river-crossing", "travellers = ['a', 'b']\neats = [['a', 'c']]", "two of the travellers"),
        ("sliding-tiles", "grid = '123'", "exactly one gap"),
        ("peg-solitaire", "triangle = 4\nempty = 11", "only 10 holes"),
        ("take-away", "counters = 5\ntakes = [0]", "`takes` cannot have `0`"),
    ] {
        let site = Site::new().with("it.toml", format!("genre = '{genre}'\n{keys}"));
        site.run("solve it.toml").exits(2, &[message]);
    }
    Site::new().run("generate nim").exits(2, &["no generator for `nim`"]);
}
