//! `generate`, and the grades that it promises.

use std::collections::BTreeSet;

use crate::harness::{PRACTICE, Site, WORKED, assert_has};

const GRADES: [&str; 3] = ["easy", "medium", "hard"];

fn generated(line: &str) -> String {
    Site::empty().run(&format!("generate {line}")).succeeds().out
}

#[test]
fn every_kind_and_grade_gives_a_fixture_that_its_solver_confirms() {
    for (kind, fact) in
        [("marked-squares", "unique"), ("tiling", "unique"), ("cube-pile", "settled")]
    {
        for grade in GRADES {
            let line = format!("{kind} --seed 3 --difficulty {grade}");
            let text = generated(&format!("{line} --threads 1"));
            assert_has(&text, &["[expect]", &format!("grade = \"{grade}\"")]);
            assert_eq!(Site::empty().solve(&text)["facts"][fact], true, "{text}");
            assert_eq!(text, generated(&format!("{line} --threads 3")));
        }
    }
    let text = generated("cube-pile --seed 1 --needs-scanner");
    assert_eq!(Site::empty().solve(&text)["facts"]["settled"], false);
}

#[test]
fn a_fixture_says_how_to_make_it_again() {
    for kind in ["marked-squares", "tiling", "cube-pile"] {
        let text = generated(kind);
        let command = text.lines().next().unwrap().split_once("puzzlepress generate ").unwrap().1;
        assert_eq!(text, generated(command));
    }
}

#[test]
fn a_set_has_no_two_alike_and_overwrites_nothing() {
    let site = Site::empty();
    let line =
        "generate cube-pile --seed 1 --size 2 --tallest 3 --difficulty easy --output set --count";
    site.run(&format!("{line} 500"))
        .exits(1, &["of 500 different puzzles", "wrote nothing", "--size"]);
    assert!(site.tree("").is_empty());
    site.run(&format!("{line} 8")).exits(0, &["Wrote 8 puzzles"]);
    let least_form = |bytes: &Vec<u8>| {
        let table: toml::Table = str::from_utf8(bytes).unwrap().parse().unwrap();
        let [[a, b], [c, d]]: [[i64; 2]; 2] = table["heights"].clone().try_into().unwrap();
        let ring = [a, b, d, c];
        (0..8)
            .map(|pose| {
                [0, 1, 2, 3].map(|at| ring[(pose + if pose < 4 { at } else { 4 - at }) % 4])
            })
            .min()
    };
    assert_eq!(site.tree("set").values().map(least_form).collect::<BTreeSet<_>>().len(), 8);
    site.run(&format!("{line} 2")).exits(2, &["already exists"]);
}

#[test]
fn an_impossible_request_says_what_to_relax() {
    let site = Site::empty();
    site.run("generate cube-pile --size 1 --difficulty hard")
        .exits(1, &["no hard puzzle", "larger --size"]);
    site.run("generate marked-squares --size 3 --difficulty hard").exits(1, &["larger --size"]);
    site.run("generate tiling --size 3 --difficulty easy --seed 1")
        .exits(1, &["smaller --piece-size"]);
    site.run("generate marked-squares --size 99").exits(2, &["each from 3 to 16"]);
    site.run("generate packing").exits(2, &["no generator for `packing`"]);
    site.run("generate tiling --count 2").exits(2, &["--output"]);
}

/// A square's unit segments, by their doubled midpoints.
type Segments = BTreeSet<(i64, i64)>;

fn candidates(fixture: &str) -> Vec<Vec<Segments>> {
    let table: toml::Table = fixture.parse().unwrap();
    let [width, height] = ["width", "height"].map(|key| table[key].as_integer().unwrap());
    let marks = table["marks"].as_array().unwrap();
    let at = |mark: &toml::Value| mark["at"].clone().try_into::<(i64, i64)>().unwrap();
    let mut all = vec![Vec::new(); marks.len()];
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        for side in 2..=(width - x).min(height - y) {
            let corners = [(x, y), (x + side, y), (x, y + side), (x + side, y + side)];
            let on: Vec<_> =
                (0..marks.len()).filter(|mark| corners.contains(&at(&marks[*mark]))).collect();
            if on.len() == 1 && (side > 2 || marks[on[0]]["color"].as_str() == Some("white")) {
                let sides = |k| {
                    [(k, 0), (k, 2 * side), (0, k), (2 * side, k)]
                        .map(|(u, v)| (2 * x + u, 2 * y + v))
                };
                all[on[0]].push((1..2 * side).step_by(2).flat_map(sides).collect());
            }
        }
    }
    all
}

fn after(marks: &[Vec<Segments>], mark: usize, square: &Segments) -> Vec<Vec<Segments>> {
    let others = marks.iter().enumerate().filter(|(other, _)| *other != mark);
    others
        .map(|(_, own)| own.iter().filter(|each| each.is_disjoint(square)).cloned().collect())
        .collect()
}

/// Whether taking only sure steps finishes the board.
fn yields(marks: &[Vec<Segments>], looks_ahead: bool) -> bool {
    let sure = |mark: usize| {
        let mut left: Vec<_> =
            marks[mark].iter().map(|square| after(marks, mark, square)).collect();
        left.retain(|rest| !looks_ahead || rest.iter().all(|own| !own.is_empty()));
        left.pop().filter(|_| left.is_empty())
    };
    marks.is_empty()
        || (0..marks.len()).find_map(sure).is_some_and(|rest| yields(&rest, looks_ahead))
}

#[test]
fn grades_match_a_naive_reasoner() {
    for (grade, expected) in GRADES.into_iter().zip([[true, true], [false, true], [false, false]]) {
        for seed in 0..4 {
            let text =
                generated(&format!("marked-squares --size 7 --seed {seed} --difficulty {grade}"));
            assert_eq!(
                [false, true].map(|looks| yields(&candidates(&text), looks)),
                expected,
                "{text}"
            );
        }
    }
    assert_eq!([false, true].map(|looks| yields(&candidates(WORKED), looks)), [false, true]);
    assert_eq!(Site::empty().solve(WORKED)["facts"]["grade"], "medium");
    assert_eq!(Site::empty().solve(PRACTICE)["facts"]["grade"], "ungraded");
}
