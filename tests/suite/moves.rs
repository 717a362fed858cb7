//! Moves: published values, budgets, answers, errors and views.

use serde_json::{Value, json};

use crate::harness::{Site, assert_has, assert_lacks, read_repository, repository, tree};

fn worked(name: &str) -> String {
    read_repository(&format!("tests/data/moves/{name}.toml"))
}

fn facts(fixture: &str) -> Value {
    Site::new().solve(fixture)["facts"].clone()
}

/// A number that can only go up, with `more` keys at the top and `last` ones in its move.
fn counter(more: &str, last: &str) -> String {
    format!("kind = 'moves'\n{more}\n[places]\nn = 0\n[[move]]\nsay = 'Up'\n{last}")
}

fn site_showing(fixture: &str, keys: &str) -> Site {
    let lesson = format!("```puzzle\nuse = 'it'\n{keys}\n```");
    Site::new().with("content/it.toml", fixture).with("content/a.md", lesson)
}

/// Their `[expect]` tables hold 3^n positions of Hanoi, 181,440 of the eight puzzle, and 5,478 of
/// noughts and crosses.
#[test]
fn the_worked_fixtures_have_their_published_values() {
    let site = Site::new().with_copy("tests/data/moves", "content");
    site.run("build").succeeds();
    site.run("check --strict").succeeds();
    assert_eq!(tree(&repository("tests/data/moves")).len(), site.tree("audits").len());
    assert_has(&site.read("audits/noughts.txt"), &["positions: 5478\n", "  6: 1520\n"]);
    assert_has(&site.read("audits/eight.txt"), &["  23: 25132\n", "  31. Slide the "]);
    assert_has(&site.read("audits/nim.txt"), &["opening moves that win\n  Take 2 from A\n"]);
}

#[test]
fn nim_follows_boutons_rule() {
    let all = facts(
        "genre = 'nim'\nheaps = [5, 6, 7]\n[facts]\n\
         all = '[p.places + [p.grundy, p.lost] for p in reached]'",
    );
    let positions = all["all"].as_array().unwrap();
    assert!(positions.len() >= 6 * 7 * 8);
    for position in positions {
        let sum = (0..3).fold(0, |sum, heap| sum ^ position[heap].as_u64().unwrap());
        assert_eq!((&position[3], &position[4]), (&json!(sum), &json!(sum == 0)), "{position}");
    }
}

#[test]
fn positions_that_never_end_give_only_what_is_known() {
    let site = Site::new();
    let wide = "for = 'k in 1..2'\ndo = 'n = 2 * n + k'";
    site.write("near.toml", counter("goal = 'n == 6'", wide));
    let known =
        ["positions: at least ", "exhaustive: false", "shortest: 2\n", "farthest: at least"];
    site.run("solve near.toml").exits(0, &known);
    site.write("never.toml", counter("goal = 'n < 0'", wide));
    site.run("solve never.toml").exits(0, &["solvable: not known", "shortest: not known"]);
}

#[test]
fn a_list_can_be_expected() {
    let site = Site::new().with(
        "it.toml",
        "genre = 'take-away'\ncounters = 9\n[facts]\n\
         losses = 'sorted(unique(p.heap for p in reached if p.lost))'\n[expect]\nlosses = [0, 4, 8]",
    );
    site.run("solve it.toml").succeeds();
    site.edit("it.toml", "4, 8", "4");
    site.run("solve it.toml").exits(1, &["expected `losses` to be"]);
}

#[test]
fn a_count_of_ways_may_have_any_size() {
    let fixture = "kind = 'moves'\ngoal = 'x + y == 140'\n[places]\nx = 0\ny = 0\n\
                   [[move]]\nsay = 'Step'\nfor = 'p in places if p < 70'\ndo = 'p = p + 1'\n\
                   [expect]\nshortest_ways = '{{ choose(140, 70) }}'";
    assert_eq!(facts(fixture)["shortest_ways"], "93820969697840041204785894580506297666600");
}

#[test]
fn verify_names_the_first_move_that_is_not_allowed() {
    let site = Site::new();
    let answer = |moves: &[&str]| json!({ "moves": moves }).to_string();
    let goat = "Cross with farmer and goat";
    site.verify(&worked("river"), &answer(&[goat, goat, "Cross with farmer and wolf", "Swim"]))
        .exits(1, &["Move 3, “Cross with farmer and wolf”", "The goat would eat the cabbage."]);
    site.verify(&worked("river"), &answer(&[goat])).exits(1, &["the goal has not been reached"]);
    site.verify(&worked("jugs"), &answer(&["Fill bog"])).exits(1, &["“Fill big”, “Fill small”"]);
    site.verify(&worked("jugs"), "{\"moves\": [3]}").exits(2, &["answer.json:1:12", "its words"]);
}

#[test]
fn a_mistake_names_its_place_and_the_moves_that_show_it() {
    for (more, last, parts) in [
        ("", "do = 'n = m + 1'", &["it.toml:7:11", "unknown name `m`"][..]),
        ("", "do = ['n = 1', 'n = 2']", &["gives n two values, 1 and 2"]),
        ("", "do = 'n = [1, 2][n]'", &["no item 2", "after these moves: Up; Up", "n = 2"]),
        ("", "do = 'n = 1'\ncost = 0", &["a positive whole number"]),
        ("", "do = 'n = 1'\ncost = 'n'", &["a cost that is a whole number"]),
        ("", "do = 'n == 1'", &["an assignment has one `=`"]),
        ("wins = 'n'", "do = 'n = 1'", &["add `players = 2`"]),
        ("players = 2\ngoal = 'n'", "do = 'n = 1'", &["a game has no `goal`"]),
        ("players = 3", "do = 'n = 1'", &["`players`"]),
        ("players = 2\nstuck = 'lose'", "do = 'n = 1'", &["`loses`"]),
    ] {
        let site = Site::new().with("content/it.toml", counter(more, last));
        site.run("build").exits(1, parts);
    }
}

#[test]
fn a_likely_slip_gets_a_warning() {
    for (keys, warning) in [
        ("for = 'c in cells'\ndo = \"c = '.'\"", "a blank holds `none`"),
        ("for = 'c in cells if c == 0'\ndo = 'c = 1'", "no move can be made from the opening"),
        ("when = 'width > 2'\nwhy = 'No.'\ndo = 'cells[0] = 1'", "this move can never be made"),
    ] {
        let fixture = format!("kind = 'moves'\ngrid = [2, 1]\n[[move]]\nsay = 'Go'\n{keys}");
        Site::new().with("it.toml", fixture).run("solve it.toml").exits(0, &[warning]);
    }
}

#[test]
fn an_exercise_that_cannot_be_finished_gets_a_warning() {
    let lost = "genre = 'take-away'\ncounters = 8";
    for (fixture, keys, is_possible) in [
        (lost, "starts = 'learner'", false),
        (lost, "starts = 'choose'", true),
        (lost, "starts = 'learner'\naim = 'play'", true),
        ("genre = 'take-away'\ncounters = 4", "starts = 'learner'\nlevel = 'easy'", false),
        ("genre = 'noughts-and-crosses'\ngrid = [3, 3]", "", false),
        ("genre = 'noughts-and-crosses'\ngrid = [3, 3]", "aim = 'draw'", true),
        ("genre = 'noughts-and-crosses'\ngrid = [3, 3]", "level = 'easy'", true),
        ("genre = 'jugs'\nsizes = [4, 2]\ntarget = 1", "", false),
    ] {
        let run = site_showing(fixture, &format!("show = 'builder'\n{keys}")).run("build");
        assert_eq!(run.succeeds().err.contains("never finish"), !is_possible, "{fixture}\n{keys}");
    }
}

#[test]
fn the_table_of_outcomes_has_each_heap_once() {
    let site =
        site_showing("genre = 'take-away'\ncounters = 9", "show = 'outcomes'\ngrundy = true");
    let page = site.page();
    assert_eq!((page.matches("Loss").count(), page.matches("Win<").count()), (3, 7));
    assert_has(&page, &["Grundy value", "Take 3"]);
}

#[test]
fn a_map_has_a_dot_for_each_position_or_is_refused() {
    let page = site_showing("genre = 'hanoi'\ndiscs = 3", "show = 'map'\nplay = false").page();
    assert_eq!(page.matches("<circle").count(), 27 + 1);
    assert_has(&page, &["The path visits 8 of them."]);
    let large = site_showing("genre = 'hanoi'\ndiscs = 6", "show = 'map'");
    large.run("build").exits(1, &["at most 250 positions, and this has 729"]);
}

#[test]
fn a_token_can_be_an_image_and_words_stay_text() {
    let fixture = "kind = 'moves'\ngrid = 'ab'\n[look]\nimages = { a = 'a.svg' }\n\
                   names = { b = '<b>' }\n[[move]]\nsay = '<i>Swap'\ndo = 'cells = reversed(cells)'";
    let site = site_showing(fixture, "show = 'builder'").with("content/a.svg", "<svg/>");
    let page = site.page();
    assert_has(&page, &["data:image/svg+xml;base64,PHN2Zy8+", "&lt;i&gt;Swap"]);
    assert_lacks(&page, &["<b>", "<i>Swap"]);
    site.write("content/a.svg", " ".repeat(20_000));
    site.run("build").exits(1, &["larger than the limit of 16 KiB"]);
}

#[test]
fn progress_survives_new_words_and_looks_but_not_new_rules() {
    let key = |fixture: &str| {
        let page = site_showing(fixture, "show = 'builder'").page();
        crate::harness::between(&page, "data-key=\"", "\"")[0].to_owned()
    };
    let jugs = worked("jugs");
    assert_eq!(key(&jugs), key(&(jugs.replace("Fill", "Top up") + "\n[look]\nstyle = 'jugs'")));
    assert_ne!(key(&jugs), key(&jugs.replace("a > 0 and", "a > 1 and")));
}
