//! The packing solver, its claims, and the editor.

use fastrand::Rng;
use serde_json::json;

use crate::errors::fixture_fails;
use crate::harness::{Site, assert_has, assert_lacks, between, read_repository, repository, tree};
use crate::wasm::Widget;

fn family(name: &str, n: usize) -> String {
    format!("kind = \"packing\"\npieces = \"{name}\"\nn = {n}\n")
}

/// Tries every piece, or a hole, at the first empty cell.
fn fits(cells: &mut [bool], side: usize, pieces: &mut Vec<[usize; 2]>, holes: usize) -> bool {
    let Some(at) = cells.iter().position(|full| !full).filter(|_| !pieces.is_empty()) else {
        return pieces.is_empty();
    };
    let (x, y) = (at % side, at / side);
    for index in 0..pieces.len() {
        let [a, b] = pieces.remove(index);
        for (width, height) in [(a, b), (b, a)]
            .into_iter()
            .filter(|(width, height)| x + width <= side && y + height <= side)
        {
            let own: Vec<_> =
                (0..width * height).map(|k| at + k % width + k / width * side).collect();
            if own.iter().all(|cell| !cells[*cell]) {
                own.iter().for_each(|cell| cells[*cell] = true);
                if fits(cells, side, pieces, holes) {
                    return true;
                }
                own.iter().for_each(|cell| cells[*cell] = false);
            }
        }
        pieces.insert(index, [a, b]);
    }
    cells[at] = true;
    let found = holes > 0 && fits(cells, side, pieces, holes - 1);
    cells[at] = false;
    found
}

#[test]
fn small_lists_are_solved_and_proved_as_brute_force_does() {
    let (site, mut random, mut searched) = (Site::empty(), Rng::with_seed(9), 0);
    for _ in 0..150 {
        let pieces: Vec<_> =
            (0..random.usize(1..=6)).map(|_| [random.usize(1..=5), random.usize(1..=6)]).collect();
        let area: usize = pieces.iter().map(|[a, b]| a * b).sum();
        let least = (1..).find(|side| {
            side * side >= area
                && fits(
                    &mut vec![false; side * side],
                    *side,
                    &mut pieces.clone(),
                    side * side - area,
                )
        });
        let facts = &site.solve(&format!("kind = \"packing\"\npieces = {pieces:?}"))["facts"];
        assert_eq!(
            [&facts["best_side"], &facts["optimal"]],
            [&json!(least), &json!(true)],
            "{pieces:?}"
        );
        searched += usize::from(facts["proof"] == "search");
    }
    assert!(searched > 20, "{searched}");
}

#[test]
fn consecutive_squares_reach_their_known_optima() {
    // OEIS A005842.
    let sides = [1, 3, 5, 7, 9, 11, 13, 15, 18, 21, 24, 27, 30, 33, 36, 39, 43, 47, 50, 54, 58];
    for (index, side) in sides.into_iter().enumerate() {
        assert_eq!(
            Site::empty().solve(&family("squares", index + 1))["facts"]["best_side"],
            side,
            "n = {}",
            index + 1
        );
    }
}

#[test]
fn the_course_matches_or_beats_each_published_side() {
    let whole = read_repository("audits/packing/dominoes.txt");
    let table = whole.split("\n\n").nth(1).unwrap().lines();
    let table: Vec<Vec<_>> = table.map(|row| row.split('|').map(str::trim).collect()).collect();
    let fact = |n: usize, name| table[n][table[0].iter().rposition(|head| *head == name).unwrap()];
    for row in read_repository("tests/data/domino-records.csv").lines().skip(1) {
        let [n, side] =
            [0, 1].map(|column| row.split(',').nth(column).unwrap().parse::<usize>().unwrap());
        assert_eq!(fact(n, "n"), n.to_string());
        assert_eq!(fact(n, "best_side"), (side - usize::from(n > 26)).to_string());
        assert_eq!(fact(n, "record_side"), side.to_string());
        let audit = whole.split("\n== n = ").nth(n).unwrap();
        assert_eq!(
            audit.contains("found by the solver"),
            ![18, 23, 24, 29].contains(&n),
            "n = {n}"
        );
    }
}

#[test]
fn each_recorded_refutation_can_be_repeated() {
    let site = Site::new().with_copy("content", "content");
    let fixtures =
        tree(&repository("content")).into_iter().filter(|(name, _)| name.ends_with(".toml"));
    let records: Vec<_> = fixtures
        .filter_map(|(_, bytes)| toml::from_slice::<toml::Table>(&bytes).unwrap().remove("member"))
        .flat_map(|members| members.as_table().unwrap().clone())
        .filter_map(|(_, member)| member.get("refuted").cloned())
        .collect();
    assert!(!records.is_empty());
    for record in records {
        let command = record["command"].as_str().unwrap().strip_prefix("puzzlepress ").unwrap();
        let best = format!("\nbest_side: {}\n", record["side"].as_integer().unwrap() + 1);
        site.run(command).exits(0, &[&best, "\nproof: search\n"]);
    }
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let site =
        Site::empty().with("a.toml", family("dominoes", 33)).with("b.toml", family("squares", 12));
    for name in ["a", "b"] {
        let audits = [1, 2, 5].map(|threads| {
            site.run(&format!("solve {name}.toml --threads {threads}")).succeeds().out
        });
        assert!(audits[0] == audits[1] && audits[0] == audits[2]);
    }
}

#[test]
fn bounds_are_stated_truthfully() {
    let site = Site::empty();
    let facts = &site.solve(&family("dominoes", 26))["facts"];
    assert_eq!([&facts["area"], &facts["lower_bound"], &facts["best_side"]], [12402, 112, 112]);
    assert_eq!([&facts["free_bound"], &facts["proof"]], ["111.36", "area"]);
    assert_eq!(site.solve(&family("dominoes", 4))["facts"]["proof"], "longest-piece");
    let ruler = &site.solve("kind = \"packing\"\npieces = [[1, 10]]")["facts"];
    assert_eq!((&ruler["lower_bound"], &ruler["free_bound"]), (&json!(10), &json!("7.77")));
    let huge = &site.solve(
        "kind = \"packing\"\npieces = [[400000, 200000], [200000, 200000], [200000, 200000]]",
    )["facts"];
    assert_eq!((&huge["best_side"], &huge["optimal"]), (&json!(400_000), &json!(true)));
}

#[test]
fn a_cited_layout_is_verified_and_searched_past_only_on_request() {
    let loose = r#"{"side": 9, "pieces": [{"x": 0, "y": 0, "rotated": false}, {"x": 1, "y": 0, "rotated": false}]}"#;
    let (site, fixture) = (
        Site::empty().with("loose.json", loose),
        family("squares", 2) + "layout = \"loose.json\"\n",
    );
    let facts = &site.solve(&fixture)["facts"];
    assert_eq!((&facts["best_side"], &facts["optimal"]), (&json!(3), &json!(true)));
    // The shelves of seven squares can be beaten, so only a search does better than them.
    let row: Vec<_> =
        (0..7).map(|k| json!({"x": k * (k + 1) / 2, "y": 0, "rotated": false})).collect();
    site.write("row.json", json!({"side": 28, "pieces": row}).to_string());
    let seven = family("squares", 7) + "layout = \"row.json\"\n";
    assert_eq!(site.solve(&seven)["facts"]["best_side"], 14);
    site.run("solve fixture.toml --effort 1").exits(0, &["best_side: 13"]);
    assert_eq!(site.solve(&format!("{seven}search = true"))["facts"]["best_side"], 13);
    site.write("fixture.toml", format!("{fixture}refuted = {{ side = 8, command = \"x\" }}"));
    site.run("solve fixture.toml").exits(1, &["side 8 is not refuted: the pieces fit in side 3"]);
    site.write(
        "fixture.toml",
        format!(
            "{fixture}history = [{{ date = 1, side = 8, by = \"x\", layout = \"loose.json\" }}]"
        ),
    );
    site.run("solve fixture.toml").exits(2, &["says side 8, but its layout has side 9"]);
    site.edit("loose.json", "\"x\": 1", "\"x\": 0.5");
    site.run("solve fixture.toml")
        .exits(2, &["`loose.json` is not a valid answer", "Pieces 1 and 2 overlap."]);
}

#[test]
fn bad_packing_fixtures_are_explained() {
    fixture_fails(&family("dominos", 3), &["did you mean `dominoes`?"]);
    fixture_fails(&family("squares", 129), &["must be from 1 to 128"]);
    fixture_fails(
        "kind = \"packing\"\npieces = [[1, 2], [3]]",
        &["a.toml:2:19", "a piece is two numbers"],
    );
    fixture_fails(
        "kind = \"packing\"\npieces = [[1000000, 1000000], [1, 1]]",
        &["the limit of side 1000000"],
    );
    fixture_fails(
        &(family("squares", 3) + "discussion = \"javascript:alert(1)\""),
        &["starts with https://"],
    );
    fixture_fails(
        &(family("squares", 3) + "record = { side = 3, source = \"x\" }"),
        &["side 3 is impossible"],
    );
}

#[test]
fn the_record_verdict_is_computed() {
    for (side, sentence) in [
        ("side = \"4.9\",", "is behind"),
        ("side = 5,", "matches"),
        ("side = 6,", "is better"),
        ("", "no verdict"),
    ] {
        let site = Site::with_lesson("```puzzle\nuse = \"p\"\nshow = \"record\"\n```\n");
        assert_has(
            &site
                .with(
                    "content/p.toml",
                    format!("{}record = {{ {side} source = \"x\" }}", family("squares", 3)),
                )
                .page(),
            &[sentence],
        );
    }
}

/// Two dominoes in a square of side 6, with the 2 by 4 chosen.
pub fn editor() -> Widget {
    editor_with("goal = 4")
}

pub fn editor_with(keys: &str) -> Widget {
    let site = Site::with_lesson(&format!(
        "```puzzle\nuse = \"p\"\nshow = \"editor\"\nstart = \"loose\"\n{keys}\n```\n"
    ));
    Widget::all_on(&site.with("content/p.toml", family("dominoes", 2)).page()).remove(0)
}

fn field(editor: &Widget, index: usize) -> &str {
    between(editor.html(), "name=\"value\" value=\"", "\"")[index]
}

#[test]
fn a_drag_is_highlighted_live_and_is_one_move() {
    let mut editor = editor();
    let opening = editor.position();
    assert_has(editor.act(&["grab 1", "drag -500 0", "drag -1300 0"]).html(), &["offending"]);
    assert_eq!(editor.position(), opening);
    assert_has(&editor.act(&["drop"]).status(), &["Pieces 1 and 2 overlap."]);
    assert_eq!(editor.act(&["undo"]).position(), opening);
    assert_eq!(field(editor.act(&["snap", "drag 1000 0", "drop"]), 0), "3.5");
    assert_lacks(editor.html(), &["offending"]);
}

#[test]
fn typed_values_are_exact_and_bad_ones_change_nothing() {
    let mut editor = editor();
    editor.submit("set", &["3,123456789", ".5", "-0.01", "６"]);
    assert_eq!(
        [0, 1, 2, 3].map(|index| field(&editor, index)),
        ["3.123456789", "0.5", "-0.01", "6"]
    );
    let position = editor.position();
    assert_has(
        &editor.submit("set", &["1", "1", "2", "6"]).status(),
        &["Turn must be from −1 to 1. Nothing was changed."],
    );
    assert_has(
        &editor.submit("import", &["{\"side\": 1, \"pieces\": []}"]).status(),
        &["That layout has 0 pieces, and this puzzle has 2."],
    );
    assert_eq!(editor.position(), position);
}

#[test]
fn a_fraction_is_taken_only_if_it_is_an_exact_decimal() {
    let mut editor = editor();
    editor.submit("set", &["1/2", "1 3/4", "-1/8", "13/2"]);
    assert_eq!([0, 1, 2, 3].map(|index| field(&editor, index)), ["0.5", "1.75", "-0.125", "6.5"]);
    let position = editor.position();
    for (entry, message) in [
        ("1/3", "x can have at most nine decimal places"),
        ("0.1234567891", "x can have at most nine decimal places"),
        ("1/0", "x needs a number, such as 2.5 or 1/2."),
        ("4000001/2", "x cannot go past 1,000,000."),
        ("99999999999999999999999999999999999", "x cannot go past 1,000,000."),
    ] {
        editor.submit("set", &[entry, "0", "0", "6"]);
        assert_has(&editor.status(), &[message, "Nothing was changed."]);
        assert_eq!(editor.position(), position);
    }
}

#[test]
fn a_piece_moved_left_or_down_stays_in_view() {
    let is_in_view = |editor: &Widget| {
        let paths = between(editor.html(), "<path d=\"", ">");
        let chosen = paths.iter().find(|path| path.contains("class=\"chosen")).unwrap();
        let corners = chosen.split('Z').next().unwrap().split(['M', 'L', ' ']).skip(1);
        corners.map(|number| number.parse().unwrap()).all(|at: i32| (0..=4000).contains(&at))
    };
    for moves in
        [&["move -1 0", "move 0 -1"].repeat(5)[..], &["drag -9000 9000", "drop"], &["put 0 4000"]]
    {
        let mut editor = editor();
        assert!(is_in_view(editor.act(&["move 0 1"]).act(moves)), "{moves:?}");
        assert_eq!([field(&editor, 0), field(&editor, 1)], ["0", "0"], "{moves:?}");
    }
    assert!(is_in_view(editor().submit("set", &["-3", "-2", "0", "6"])));
}

#[test]
fn a_personal_best_outlives_undo_and_reset() {
    let mut editor = editor();
    assert_eq!(editor.counter("Your best"), "none yet");
    assert!(editor.act(&["side -1", "side -1"]).is_done());
    assert_eq!(editor.act(&["side -1", "undo", "undo", "reset"]).counter("Your best"), "4");
    assert!(!editor.is_done() && editor.act(&["mine"]).is_done());
}
