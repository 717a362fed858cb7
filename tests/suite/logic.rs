//! The kind `logic`: an author's own rules, against brute force and the worked fixtures.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Run, Site, assert_has, assert_lacks, read_repository, repository, tree};

fn rule(bindings: &str, must: &str) -> String {
    let bindings =
        if bindings.is_empty() { String::new() } else { format!("for = \"{bindings}\"\n") };
    format!("[[rule]]\nsay = \"A rule.\"\n{bindings}must = \"{must}\"\n")
}

fn fixture(keys: &str, bindings: &str, must: &str) -> String {
    format!("kind = \"logic\"\n{keys}\n{}", rule(bindings, must))
}

fn solve(text: &str) -> Run {
    Site::empty().with("a.toml", text).run("solve a.toml")
}

const SMALL: &str = "grid = [2, 2]\nvalues = \"1..3\"";

#[test]
fn random_rules_have_the_counts_and_best_values_that_brute_force_gives() {
    let mut python = Command::new("python3");
    python.arg("-B").arg(repository("tests/reference/logic.py")).args(["1", "500"]);
    let cases = Run::of(&mut python).succeeds().json();
    let cases = cases.as_array().unwrap();
    let site = Site::new();
    for (index, case) in cases.iter().enumerate() {
        site.write(&format!("content/{index}.toml"), case["fixture"].as_str().unwrap());
    }
    site.run("build --no-cache").succeeds();
    let mut solvable = 0;
    for (index, case) in cases.iter().enumerate() {
        let audit = site.read(&format!("audits/{index}.txt"));
        for (fact, value) in case["facts"].as_object().unwrap() {
            let line = format!("\n{fact}: {}\n", value.as_str().unwrap());
            assert!(
                audit.contains(&line),
                "{}\nhas{line}but got\n{audit}",
                case["fixture"].as_str().unwrap()
            );
        }
        solvable += usize::from(case["facts"]["solutions"] != "0");
    }
    assert!((250..480).contains(&solvable), "{solvable}");
}

#[test]
fn each_worked_fixture_meets_its_expectations_and_its_answer_verifies() {
    for (name, bytes) in tree(&repository("tests/data/logic")) {
        let text = String::from_utf8(bytes).unwrap();
        let site = Site::empty().with(&name, &text);
        site.run(&format!("solve {name}")).succeeds();
        let member = match &name[..] {
            "queens.toml" => "--with n=6",
            "colouring.toml" => "--with colours=4",
            _ => "",
        };
        site.run(&format!("solve {name} {member} --save a.json")).succeeds();
        site.run(&format!("verify {name} a.json {member}")).exits(0, &["valid"]);
    }
}

#[test]
fn the_boards_names_list_their_parts_in_order() {
    let facts = [
        ("cells", "[[c.x, c.y] for c in cells[2:4]]", json!([[2, 0], [0, 1]])),
        (
            "wall",
            "[[w.x, w.y, w.clue, len(w.beside), len(w.up)] for w in walls]",
            json!([[1, 1, 4, 4, 1]]),
        ),
        ("rays", "[len(at(0, 1).right), [c.y for c in at(2, 2).up]]", json!([0, [1, 0]])),
        (
            "missing",
            "[at(1, 1) is none, at(3, 0) is none, link(at(0, 0), none)]",
            json!([true, true, false]),
        ),
        (
            "groups",
            "[[c.x + 3 * c.y for c in g] for g in groups('area')]",
            json!([[0, 3], [1, 2], [7, 8]]),
        ),
        ("boxes", "[len(b) for b in boxes(3, 1) + boxes(1, 3)]", json!([3, 2, 3, 3, 2, 3])),
        ("windows", "[len(windows(2, 2)), len(windows(2, 1))]", json!([0, 4])),
        (
            "sizes",
            "[len(x) for x in [diagonals, neighbours, links, borders, points]]",
            json!([10, 8, 8, 24, 16]),
        ),
        (
            "sides",
            "[[p.x, p.y] for b in at(0, 0).borders[1:3] for p in b.ends]",
            json!([[1, 0], [1, 1], [0, 1], [1, 1]]),
        ),
        ("shared", "border(at(0, 0), at(1, 0)) is at(0, 0).borders[1]", json!(true)),
        ("own", "[width, size.big, twice(height)]", json!([7, 5, 6])),
    ];
    let mut text = fixture(
        "grid = '''\n...\n.#.\n...'''\n[layers]\nclue = '''\n...\n.4.\n...'''\narea = '''\nabb\na#.\n.cc'''\n\
         [data]\nwidth = 7\nsize = { big = 5 }\n[let]\n\"twice(x)\" = \"2 * x\"",
        "",
        "not any(cells)",
    );
    text.push_str("[facts]\n");
    text.extend(facts.iter().map(|(name, expression, _)| format!("{name} = \"{expression}\"\n")));
    let solved = Site::empty().solve(&text);
    for (name, _, expected) in facts {
        assert_eq!(solved["facts"][name], expected, "{name}");
    }
}

#[test]
fn a_slip_points_into_its_expression_and_says_which_binding_failed() {
    for (bindings, must, parts) in [
        ("c in cells", "c < wdth", &["7:13", "unknown name `wdth`", "did you mean `width`"][..]),
        ("c in cells", "at(c.x + 1, c.y).x > 0", &["`none` has no `x`, with c = (1, 0)"]),
        (
            "c in cells",
            "c + 'a' > 0",
            &["expected a number, but found the text `a`", "with c = (0, 0)"],
        ),
        ("c in cells", "[1, 2, 3, 4][c] > 1", &["7:22", "an index must be known before solving"]),
        (
            "a, b in neighbours",
            "a % b == 0",
            &["a divisor must be known", "a = (0, 0), b = (1, 0)"],
        ),
        ("c in cells", "2^c > 2", &["an exponent must be known"]),
        ("c in cells", "len(1..c) > 1", &["a range must be known"]),
        ("c in cells if c > 1", "c < 3", &["6:22", "a rule's `for` must be known"]),
        ("line in rows", "sum(line)", &["expected a test", "line = [(0, 0), (1, 0)]"]),
        ("c in cells", "c is 1", &["write `==`"]),
        ("", "loop(cells)", &["made of links or borders"]),
        ("", "distnct(cells)", &["did you mean `distinct`"]),
        ("", "product(cells * 20) > 1", &["limit of 2^61"]),
        ("c of cells", "c", &["expected `in`"]),
    ] {
        solve(&fixture(SMALL, bindings, must)).exits(2, parts);
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place() {
    for (keys, parts) in [
        ("grid = \"..\\n...\"", &["row 2 has 3 cells"][..]),
        (
            "grid = '''\n1.\n.7'''\nvalues = \"1..4\"",
            &["a.toml:4:2", "`7` is not among the values"],
        ),
        ("grid = [2, 2]\nlayers.a = \"...\"", &["this layer is 3 by 1"]),
        ("grid = [2, 2]\ndata.top = [1]", &["`top` has 1 clues, but the grid has 2 columns"]),
        ("grid = [65, 2]", &["from 1 to 64"]),
        ("grid = [2, 2]\nvalues = \"1..2000\"", &["1 to 1024 values"]),
        ("grid = [2, 2]\nvalues = [1, 1]", &["twice"]),
        ("nodes = [\"A\", \"B\"]\nlinks = [[\"A\", \"C\"]]", &["unknown node `C`"]),
        ("nodes = [\"A\"]\nfill = \"borders\"", &["unknown thing to fill"]),
        ("nodes = [\"A\"]\ngrid = [1, 1]", &["only one of"]),
        ("", &["no places to fill"]),
    ] {
        solve(&fixture(keys, "", "true")).exits(2, parts);
    }
    let endless = fixture("grid = [64, 64]", "a, b in pairs(cells)", "a or b");
    solve(&endless).exits(2, &["limit"]);
}

#[test]
fn likely_slips_get_warnings() {
    solve(&fixture(SMALL, "c in cells", "c == 1 or 2")).exits(0, &["true whatever is filled in"]);
    let blank_clue = format!("{SMALL}\ndata.left = [3, \"\"]");
    solve(&fixture(&blank_clue, "row, clue in zip(rows, left)", "sum(row) == clue"))
        .exits(0, &["false whatever is filled in", "clue = ''", "left = [3,\"\"]"]);
    solve(&fixture("grid = [2, 2]\n[data]\nvalues = \"1..3\"", "", "any(cells)"))
        .exits(0, &["`values` is inside `[data]`"]);
    solve(&fixture(SMALL, "c in cells if c.x > 5", "c > 1"))
        .exits(0, &["warning", "matches nothing"]);
    solve(&fixture(SMALL, "c in cells", "c in rows[0]")).exits(0, &["warning", "among(a, places)"]);
    assert_lacks(&solve(&fixture(SMALL, "c in cells", "c in [1, 2]")).succeeds().err, &["warning"]);
}

#[test]
fn an_unmet_expectation_shows_two_solutions_or_the_clash() {
    let latin =
        fixture("grid = [2, 2]\nvalues = \"1..2\"", "line in rows + columns", "distinct(line)");
    solve(&format!("{latin}[expect]\nunique = true"))
        .exits(1, &["differ at (0, 0), (1, 0)", "1 2     2 1"]);

    let impossible = read_repository("tests/kinds/logic/impossible.toml");
    let run =
        solve(&format!("{impossible}\n{}[expect]\nunique = true", rule("", "sum(cells) > 4")))
            .exits(1, &["these cannot all hold", "(0, 0) is given as 1.", "(1, 1) is given as 2."]);
    assert_eq!(run.err.matches("No number repeats").count(), 2, "{}", run.err);
    assert_lacks(&run.err, &["A rule."]);
}

#[test]
fn an_authors_fact_must_be_the_same_in_every_solution() {
    // Far more solutions than are listed, and only the last of them differs.
    let many = fixture("grid = [4, 3]", "", "count(cells) >= 0");
    let solved = Site::empty().solve(&format!("{many}[facts]\nsafe = \"count(cells) <= 12\"\nboth = \"count(cells) + count(not c for c in cells)\""));
    assert_eq!([&solved["facts"]["safe"], &solved["facts"]["both"]], [&json!(true), &json!(12)]);
    solve(&format!("{many}[facts]\nstriped = \"runs(cells) == [2, 1, 3, 1]\" ")).exits(
        1,
        &["the fact `striped` is false in one solution, and true in another", "differ at"],
    );
}

#[test]
fn verify_judges_by_the_rules_and_the_objective() {
    let site = Site::empty();
    let cages = read_repository("tests/data/logic/cages.toml");
    let blank = |first: Value| {
        json!({ "cells": [first, [null, null, null, null], [null, null, null, null], [null, null, null, null]] }).to_string()
    };
    site.verify(&cages, &blank(json!([1, 4, null, null]))).exits(1, &["incomplete: 14 places"]);
    site.verify(&cages, &blank(json!([1, 2, null, null])))
        .exits(1, &["rule-2: This cage adds up to 5."]);
    site.verify(&cages, &blank(json!([1, 4]))).exits(2, &["answer.json:1:", "a list of 4 values"]);

    let knaves = read_repository("tests/data/logic/knaves.toml");
    let values = json!({ "who.Ada": "knave", "who.Bo": "knight", "who.Cy": "knave" });
    assert_eq!(site.solve(&knaves)["answer"], json!({ "values": values }));
    site.verify(&knaves, r#"{"values": {"who.Al": "knave"}}"#)
        .exits(2, &["unknown place `who.Al`"]);

    let most = fixture(
        "grid = [3, 1]\nmaximise = \"count(cells)\"",
        "a, b in neighbours",
        "not (a and b)",
    );
    site.verify(&most, r#"{"cells": [[true, false, true]]}"#).succeeds();
    site.verify(&most, r#"{"cells": [[false, true, false]]}"#).exits(1, &["scores 1", "best is 2"]);
}

#[test]
fn the_words_and_the_layout_of_a_rule_do_not_touch_saved_progress() {
    let key = |text: &str| {
        let lesson = "```puzzle\nuse = \"p\"\nshow = \"builder\"\n```";
        let page = Site::new().with("content/p.toml", text).with("content/a.md", lesson).page();
        crate::harness::between(&page, "data-key=\"", "\"")[0].to_owned()
    };
    let text = fixture(SMALL, "line in rows", "sum(line) == 4");
    assert_eq!(key(&text), key(&text.replace("A rule.", "Other words.").replace(") == 4", ")==4")));
    assert_ne!(key(&text), key(&text.replace("== 4", "== 5")));
}

#[test]
fn a_board_with_no_rules_is_a_diagram() {
    let site = Site::new()
        .with("content/p.toml", "kind = \"logic\"\ngrid = \"7 <b> .\"")
        .with("content/a.md", "```puzzle\nuse = \"p\"\n```");
    assert_has(&site.page(), &[">7<", "&lt;b&gt;"]);
    site.write("content/a.md", "```puzzle\nuse = \"p\"\nshow = \"builder\"\n```");
    site.run("build").exits(1, &["this board is a diagram"]);
}

#[test]
fn a_worksheet_states_the_values_the_aim_and_every_clue_that_is_not_drawn() {
    let sheet = |text: &str| {
        let lesson = "+++\nworksheet = true\n+++\n```puzzle\nuse = \"p\"\nshow = \"builder\"\n```";
        let site = Site::new().with("content/p.toml", text).with("content/a.md", lesson);
        site.run("build").succeeds();
        site.read("public/a/worksheet.html")
    };
    let cages = sheet(&read_repository("tests/data/logic/cages.toml"));
    assert_has(&cages, &["Fill in with: 1 to 4.", "adds up to 5. (And so on"]);
    assert_lacks(&cages, &["adds up to 6"]);
    assert_has(&sheet(&read_repository("tests/data/logic/roads.toml")), &["lowest score"]);
    let summarised = fixture(SMALL, "", "sum(cells) > 4") + "summary = \"Mind the sum.\"";
    assert_has(&sheet(&summarised), &["Mind the sum."]);
    let hidden = fixture(
        &format!("{SMALL}\ndata.sums = [3, 5]"),
        "row, n in zip(rows, sums)",
        "sum(row) == n",
    );
    assert_has(
        &sheet(&hidden.replace("A rule.", "A row makes {{ n }}.")),
        &["makes 3.", "makes 5."],
    );
}
