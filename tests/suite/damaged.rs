//! Input past the limits, and input damaged at random. Every run goes through the harness, which
//! fails on a panic or a signal.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::conformance::{kinds, site_of};
use crate::errors::{fixture_fails, lesson_fails};
use crate::harness::{Run, Site, WORKED, assert_has, read_repository};

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    lesson_fails(&"x".repeat(3 << 20), &["limit of 2 MiB"]);
    lesson_fails(&">".repeat(50_000), &["nested deeper than the limit"]);
    lesson_fails(&format!("${}x{}$", "{".repeat(900), "}".repeat(900)), &["limit of 32"]);
    lesson_fails(&format!("${}1$", "x+".repeat(3000)), &["limit of 4000 bytes"]);
    lesson_fails(&"```puzzle\nuse = \"worked\"\n```\n".repeat(501), &["at most 500"]);
    fixture_fails(&WORKED.replace("width = 6", "width = 1000000000"), &["from 1 to 64"]);
    fixture_fails("kind = \"packing\"\npieces = \"squares\"\nn = 100000", &["128"]);
    fixture_fails("kind = \"cube-pile\"\nheights = [[1000]]", &["from 0 to 12"]);
    fixture_fails(&format!("kind = {}", "[".repeat(50_000)), &["a.toml:1:"]);
    Site::empty().verify(WORKED, &"[".repeat(50_000)).exits(2, &["limit of 32"]);
    Site::new()
        .with(&format!("content/{}a.md", "d/".repeat(40)), "")
        .run("build")
        .exits(1, &["limit of 32"]);
}

fn damage(text: &str, random: &mut Rng) -> Vec<u8> {
    const PIECES: [&str; 32] = [
        "",
        "\"",
        "'",
        "[",
        "]",
        "{",
        "}",
        "{{",
        "}}",
        "\n",
        "\n\n",
        "```",
        "+++",
        "$",
        "$$",
        "\\",
        "=",
        ",",
        ".",
        "#",
        "> ",
        "- ",
        "[^1]",
        "é",
        "\u{1}",
        "𝒳",
        "0",
        "1",
        "-1",
        "9999999999999999999999",
        "1e308",
        "\t",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let from = random.usize(..=bytes.len());
        let to = bytes.len().min(from + [0, 0, 1, 1, 5, 40][random.usize(..6)]);
        let start = random.usize(..=bytes.len());
        let piece = match random.u8(..12) {
            0 => bytes[start..bytes.len().min(start + 60)].to_vec(),
            1 => vec![random.u8(..)],
            _ => PIECES[random.usize(..PIECES.len())].into(),
        };
        bytes.splice(from..to, piece);
    }
    bytes
}

#[test]
fn damaged_lessons_and_fixtures_get_messages() {
    let mut random = Rng::with_seed(11);
    let course = read_repository("content/marked-squares/index.md");
    for kind in kinds() {
        let site = site_of(&kind)
            .with("content/worked.toml", WORKED)
            .with("content/practice.toml", crate::harness::PRACTICE);
        let (lesson, fixture) = (site.read("content/a.md"), site.read("content/puzzle.toml"));
        for copy in 0..200 {
            site.write(
                &format!("content/lesson-{copy}.md"),
                damage(if copy % 4 == 0 { &course } else { &lesson }, &mut random),
            );
            site.write(&format!("content/fixture-{copy}.toml"), damage(&fixture, &mut random));
        }
        let report = site.run("check --format json").exits(1, &[]).json();
        let files: Vec<_> = report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["file"].as_str().unwrap())
            .collect();
        // A damaged fixture that is still valid shows up as a missing audit.
        for start in ["content/lesson-", "content/fixture-", "audits/fixture-"] {
            assert!(files.iter().any(|file| file.starts_with(start)), "{kind}: {start}");
        }
        site.run("check").exits(1, &["error: ", "--> content/lesson-"]);
    }
}

/// Damage that leaves an answer readable, and most often wrong.
fn change_a_digit(text: &str, random: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let digits: Vec<_> = (0..bytes.len()).filter(|at| bytes[*at].is_ascii_digit()).collect();
    let at = random.choice(digits).expect("every kind's answer has a number");
    bytes[at] = random.u8(b'0'..=b'9');
    bytes
}

#[track_caller]
fn assert_verdict_fits_status(run: &Run) {
    let verdict = run.out.lines().next();
    match run.status {
        0 => assert_eq!(run.out, "valid\n"),
        1 => {
            assert_eq!(verdict, Some("invalid"), "{}", run.err);
            assert!(run.out.lines().count() > 1, "no reason is given");
        }
        _ => {
            assert_eq!(verdict, None);
            assert_has(&run.err, &["error: ", "answer.json"]);
        }
    }
}

#[test]
fn damaged_answers_get_a_verdict_or_a_message() {
    let mut random = Rng::with_seed(12);
    for kind in kinds() {
        let site = site_of(&kind);
        let answer = site.read("content/valid.json");
        let mut damaged: Vec<_> = (0..80).map(|_| damage(&answer, &mut random)).collect();
        damaged.extend((0..40).map(|_| change_a_digit(&answer, &mut random)));
        let mut statuses = BTreeSet::new();
        for bytes in damaged {
            site.write("answer.json", bytes);
            let run = site.run("verify content/puzzle.toml answer.json");
            assert_verdict_fits_status(&run);
            statuses.insert(run.status);
        }
        assert_eq!(statuses, BTreeSet::from([0, 1, 2]), "{kind}");
    }
}
