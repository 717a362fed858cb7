//! The marked-squares solver and rules, against a naive enumerator and the reference figures.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::json;

use crate::harness::{PRACTICE, Site, WORKED, assert_has, assert_lacks, read_repository};

type Square = (i32, i32, i32);

/// Shares no code with the product: it tries every square, then every combination.
pub struct Naive {
    width: i32,
    height: i32,
    /// x, y and least side.
    marks: Vec<(i32, i32, i32)>,
}

fn segments((x, y, side): Square) -> Vec<(i32, i32, char)> {
    (0..side)
        .flat_map(|k| {
            [(x + k, y, '-'), (x + k, y + side, '-'), (x, y + k, '|'), (x + side, y + k, '|')]
        })
        .collect()
}

impl Naive {
    fn random(random: &mut Rng) -> Self {
        let (width, height) = (random.i32(3..=11), random.i32(4..=11));
        let mut points: Vec<_> =
            (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y))).collect();
        random.shuffle(&mut points);
        let marks =
            points[..random.usize(1..=5)].iter().map(|&(x, y)| (x, y, random.i32(2..=3))).collect();
        Self { width, height, marks }
    }

    fn fixture(&self) -> String {
        let mark = |(x, y, least): &(i32, i32, i32)| {
            format!(
                "{{ at = [{x}, {y}], color = \"{}\" }},",
                if *least == 3 { "black" } else { "white" }
            )
        };
        let marks: String = self.marks.iter().map(mark).collect();
        format!(
            "kind = \"marked-squares\"\nwidth = {}\nheight = {}\nmarks = [{marks}]\n",
            self.width, self.height
        )
    }

    fn candidates(&self, (mark_x, mark_y, least): (i32, i32, i32)) -> Vec<Square> {
        let mut found = Vec::new();
        for side in least..=self.width {
            for (x, y) in
                (0..=self.width - side).flat_map(|x| (0..=self.height - side).map(move |y| (x, y)))
            {
                let is_corner = |px, py| (px == x || px == x + side) && (py == y || py == y + side);
                if is_corner(mark_x, mark_y)
                    && self.marks.iter().filter(|m| is_corner(m.0, m.1)).count() == 1
                {
                    found.push((x, y, side));
                }
            }
        }
        found
    }

    fn arrangements(&self) -> Vec<Vec<Square>> {
        let mut partial = vec![Vec::new()];
        for mark in &self.marks {
            let own = self.candidates(*mark);
            partial = partial
                .iter()
                .flat_map(|so_far: &Vec<Square>| {
                    own.iter().map(|square| [&so_far[..], &[*square]].concat())
                })
                .collect();
            partial.retain(|squares| {
                let mut used = HashSet::new();
                squares
                    .iter()
                    .flat_map(|square| segments(*square))
                    .all(|segment| used.insert(segment))
            });
        }
        partial
    }
}

fn answer(squares: &[Square]) -> String {
    let squares: Vec<_> =
        squares.iter().map(|(x, y, side)| json!({ "x": x, "y": y, "side": side })).collect();
    json!({ "squares": squares }).to_string()
}

#[test]
fn the_solver_and_the_verifier_agree_with_a_naive_enumerator() {
    let (site, mut random) = (Site::empty(), Rng::with_seed(2));
    let (mut solvable, mut capped, mut valid) = (0, 0, 0);
    for _ in 0..250 {
        let board = Naive::random(&mut random);
        let (fixture, arrangements) = (board.fixture(), board.arrangements());
        let candidates: Vec<_> = board.marks.iter().map(|mark| board.candidates(*mark)).collect();
        let facts = &site.solve(&fixture)["facts"];
        assert_eq!(facts["solutions"], arrangements.len(), "{fixture}");
        assert_eq!(facts["unique"], arrangements.len() == 1, "{fixture}");
        assert_eq!(
            facts["candidates"],
            candidates.iter().map(Vec::len).sum::<usize>(),
            "{fixture}"
        );
        assert_eq!(
            facts["combinations"],
            candidates.iter().map(Vec::len).product::<usize>(),
            "{fixture}"
        );
        let rarest = &facts["mark"][facts["rarest"].as_str().unwrap()]["candidates"];
        assert_eq!(*rarest, candidates.iter().map(Vec::len).min().unwrap(), "{fixture}");
        let mut guess: Vec<_> =
            candidates.iter().map(|own| random.choice(own).copied().unwrap_or((0, 0, 2))).collect();
        guess[0].2 += i32::from(random.usize(..8) == 0);
        let is_valid =
            arrangements.iter().any(|right| right.iter().all(|square| guess.contains(square)));
        random.shuffle(&mut guess);
        site.verify(&fixture, &answer(&guess)).exits(i32::from(!is_valid), &[]);
        solvable += usize::from(!arrangements.is_empty());
        capped += usize::from(arrangements.len() > 24);
        valid += usize::from(is_valid);
    }
    assert!(
        (60..220).contains(&solvable) && capped > 10 && valid > 20,
        "{solvable} {capped} {valid}"
    );
}

#[test]
fn the_lesson_boards_have_their_reference_facts() {
    let site = Site::empty();
    let worked = site.solve(WORKED);
    assert_eq!(worked["kind"], "marked-squares");
    assert_eq!(worked["answer"].to_string(), answer(&[(0, 0, 4), (2, 1, 4), (1, 2, 4)]));
    let facts = &site.solve(PRACTICE)["facts"];
    for (id, count) in [
        ("W1", 7),
        ("W2", 7),
        ("B1", 6),
        ("W3", 6),
        ("B2", 5),
        ("W4", 6),
        ("W5", 7),
        ("W6", 6),
        ("B3", 6),
    ] {
        assert_eq!(facts["mark"][id]["candidates"], count);
    }
    assert_eq!(facts["position"]["reference"]["segments"], 108);
    let audit = site.run("solve fixture.toml").succeeds().out;
    assert_has(
        &audit,
        &[
            "\nsolutions: 4\n",
            "  W1 down-right side 2: W2 is on a corner\n",
            "    W5 top left (8, 7), side 2\n",
        ],
    );
    assert_eq!(audit.matches("  Arrangement ").count(), 4);
}

#[test]
fn a_loose_board_is_counted_and_its_gallery_is_capped() {
    let site = Site::new().with("content/open.toml", read_repository("tests/data/open-16.toml"));
    let page = site.with("content/a.md", "```puzzle\nuse = \"open\"\nshow = \"gallery\"\n```\n");
    assert_has(&page.page(), &["There are 3,781,149 in all. The gallery stops after 24."]);
    assert_has(
        &page.read("audits/open.txt"),
        &["solutions: 3781149\nexhaustive: true", "the list stops at its cap of 24"],
    );
}

#[test]
fn a_count_past_the_budget_never_prints_as_a_plain_number() {
    let mut random = Rng::with_seed(3);
    let marks = (0..40).map(|k| (k + k / 2, random.i32(0..=64), 2)).collect();
    let site = Site::with_lesson("It has {{ huge.solutions }}.")
        .with("content/huge.toml", Naive { width: 64, height: 64, marks }.fixture());
    assert_has(&site.page(), &["\">at least "]);
    let audit = site.read("audits/huge.txt");
    assert_has(&audit, &["solutions: at least ", "exhaustive: false", "unique: false"]);
    site.write(
        "content/a.md",
        "```question\nask = \"?\"\nanswer = \"{{ huge.solutions }}\"\n```\n",
    );
    site.run("build").exits(1, &["an answer must be known exactly", "raise `effort`"]);
}

#[test]
fn a_board_with_no_arrangement_is_a_result() {
    let none = "kind = \"marked-squares\"\nwidth = 2\nheight = 2\nmarks = [{ at = [0, 0], color = \"black\" }]";
    let lesson = "```puzzle\nuse = \"none\"\nshow = \"gallery\"\n```\n```puzzle\nuse = \"none\"\nshow = \"builder\"\n```\n";
    let page = Site::with_lesson(lesson).with("content/none.toml", none).page();
    assert_has(&page, &["There are none."]);
    assert_lacks(&page, &["data-exercise"]);
}

#[test]
fn marks_get_ids_in_reading_order_and_least_sides_can_change() {
    let fixture = "kind = \"marked-squares\"\nwidth = 3\nheight = 3\nmin_side = { white = 1 }\nmarks = [
        { at = [0, 3], color = \"white\" }, { at = [2, 1], color = \"white\" }, { id = \"W1\", at = [3, 3], color = \"black\" }]";
    let marks = &Site::empty().solve(fixture)["facts"]["mark"];
    assert_eq!([&marks["W2"]["at"], &marks["W3"]["at"]], ["(2, 1)", "(0, 3)"]);
    assert_eq!([&marks["W1"]["min_side"], &marks["W2"]["candidates"]], [3, 4]);
}

#[test]
fn moving_a_mark_changes_only_the_lines_that_it_affects() {
    let site = Site::empty();
    let board = PRACTICE.split("[positions]").next().unwrap();
    let audit = |fixture: &str| {
        site.write("a.toml", fixture);
        site.run("solve a.toml").succeeds().out
    };
    // This takes W6 past B3 in reading order.
    let (before, after) = (audit(board), audit(&board.replace("[0, 8]", "[0, 9]")));
    let others = |audit: &str| -> Vec<String> {
        let lines = audit.lines().filter(|line| line.starts_with("  B") || line.starts_with("  W"));
        lines.filter(|line| !line.contains("W6")).map(str::to_owned).collect()
    };
    let changed: Vec<_> =
        similar::capture_diff_slices(similar::Algorithm::Myers, &others(&before), &others(&after));
    let changed: usize = changed
        .iter()
        .filter(|op| op.tag() != similar::DiffTag::Equal)
        .map(|op| op.old_range().len() + op.new_range().len())
        .sum();
    assert_ne!(before, after);
    assert!(changed <= 6, "{changed} lines of other marks changed");
}

#[test]
fn verify_names_the_rule_and_the_squares() {
    let site = Site::empty();
    site.verify(WORKED, &answer(&[(1, 0, 3), (1, 3, 3)])).exits(1, &[
        "shared-segment: The squares at (1, 0) with side 3 and at (1, 3) with side 3 share the line from (1, 3) to (4, 3).",
    ]);
    site.verify(WORKED, &answer(&[(0, 0, 4)])).exits(1, &["W1 and B2 still need a square."]);
    site.verify(WORKED, "{\"squares\": [{\"x\": 0, \"y\": 0.5, \"side\": 4}]}")
        .exits(2, &["answer.json:1:28", "in entry 1, `y` must be a whole number"]);
    site.run("verify fixture.toml missing.json").exits(2, &["cannot read `missing.json`"]);
}

/// The count comes from a separate program, which gave it for each of several orders of the marks.
#[test]
fn billions_are_counted_exactly_within_the_default_budget() {
    let facts = &Site::empty().solve(include_str!("../data/open-20.toml"))["facts"];
    assert_eq!(facts["solutions"], 3_604_241_276u64);
    assert_eq!(facts["exhaustive"], true);
}
