//! The expression language itself: against Python, against its manual, and when it is damaged.

use std::process::Command;

use num_rational::BigRational;

use crate::harness::{Run, Site, between, read_repository, repository};

/// Fewer than the errors that one file may show.
const LINES_PER_LESSON: usize = 40;

/// Random expressions, each with Python's value for it, unless Python fails on it.
fn cases(seed: u32, count: usize) -> Vec<(String, Option<String>)> {
    let mut python = Command::new("python3");
    python.arg(repository("tests/reference/expressions.py"));
    let run = Run::of(python.args([seed.to_string(), count.to_string()])).succeeds();
    serde_json::from_str(&run.out).unwrap()
}

fn as_lesson(expressions: &[String]) -> String {
    expressions.iter().map(|text| format!("Is {{{{ {text} }}}}\n\n")).collect()
}

/// Each one's plain value, from the page.
fn values(expressions: &[String]) -> Vec<String> {
    let page = Site::new().with("content/a.md", as_lesson(expressions)).page();
    let values = between(&page, "<data value=\"", "\">").into_iter();
    values.map(|value| value.replace("&#39;", "'").replace("&#x27;", "'")).collect()
}

/// Whether each one gets an error on its own line.
fn failures(expressions: &[String]) -> Vec<bool> {
    let site = Site::new();
    for (index, some) in expressions.chunks(LINES_PER_LESSON).enumerate() {
        site.write(&format!("content/{index}.md"), as_lesson(some));
    }
    let mut has_failed = vec![false; expressions.len()];
    for problem in site.run("check --format json").json()["diagnostics"].as_array().unwrap() {
        let lesson: usize =
            between(problem["file"].as_str().unwrap(), "/", ".")[0].parse().unwrap();
        let line = problem["line"].as_u64().unwrap() as usize;
        has_failed[lesson * LINES_PER_LESSON + line / 2] |= problem["severity"] == "error";
    }
    has_failed
}

/// A result of decimals prints as one, and Python gives a fraction.
fn as_fractions(value: &str) -> String {
    let as_fraction = |number: &str| {
        let (whole, places) = number.split_once('.')?;
        let fraction = format!("{whole}{places}/1{}", "0".repeat(places.len()));
        Some(fraction.parse::<BigRational>().unwrap().to_string())
    };
    let mut rewritten = String::new();
    for part in value.split_inclusive([',', '[', ']', ' ']) {
        let number = part.trim_end_matches([',', '[', ']', ' ']);
        rewritten +=
            &as_fraction(number).map_or(part.to_owned(), |exact| exact + &part[number.len()..]);
    }
    rewritten
}

#[test]
fn generated_expressions_have_the_values_that_python_gives() {
    let (sound, failing): (Vec<_>, Vec<_>) =
        cases(1, 4000).into_iter().partition(|(_, value)| value.is_some());
    assert!(sound.len() > 3000 && failing.len() > 100, "{} and {}", sound.len(), failing.len());

    let texts: Vec<_> = sound.iter().map(|(text, _)| text.clone()).collect();
    let found = values(&texts);
    assert_eq!(found.len(), sound.len());
    for ((text, expected), found) in sound.into_iter().zip(found) {
        assert_eq!(Some(as_fractions(&found)), expected, "{text}");
    }

    let texts: Vec<_> = failing.into_iter().map(|(text, _)| text).collect();
    for (text, has_failed) in texts.iter().zip(failures(&texts)) {
        assert!(has_failed, "Python refuses {text}");
    }
}

#[test]
fn damaged_expressions_end_with_a_value_or_an_error() {
    const JUNK: [&str; 24] = [
        "(",
        ")",
        "[",
        "]",
        ",",
        ".",
        "..",
        ":",
        "'",
        "“",
        "^",
        "^9",
        "**",
        "-",
        "/",
        "=",
        " for ",
        " if ",
        " in ",
        "é",
        "²",
        "e\u{301}",
        "999999999999",
        "none",
    ];
    let mut dice = fastrand::Rng::with_seed(2);
    let mut texts = Vec::new();
    for (mut text, _) in cases(2, 2000) {
        for _ in 0..dice.usize(1..4) {
            let start = text.floor_char_boundary(dice.usize(..=text.len()));
            let end = text.floor_char_boundary(start + dice.usize(..3));
            text.replace_range(
                start..end,
                if dice.bool() { JUNK[dice.usize(..JUNK.len())] } else { "" },
            );
        }
        texts.push(text);
    }
    let failed = failures(&texts).into_iter().filter(|has_failed| *has_failed).count();
    assert!((500..1950).contains(&failed), "{failed}");
}

#[test]
fn a_runaway_is_refused_with_the_limit_that_it_passes() {
    let deep = format!("{}1{}", "(".repeat(200), ")".repeat(200));
    for (text, cause) in [
        ("9^9^9", "too large"),
        ("factorial(10^9)", "too large"),
        ("choose(10^9, 10^8)", "limit"),
        ("1..10^12", "limit of 1000000 items"),
        ("subsets(1..60, 30)", "limit"),
        ("sum(a * b for a in 1..10^5 for b in 1..10^5 if a < 0)", "steps"),
        (&deep, "nested deeper"),
    ] {
        let site = Site::new().with("content/a.md", format!("{{{{ {text} }}}}"));
        site.run("build").exits(1, &["content/a.md:1:", cause]);
    }
}

#[test]
fn each_example_in_the_manual_gives_what_it_says() {
    let manual = read_repository("docs/language.md");
    let mut texts = Vec::new();
    let mut expected = Vec::new();
    for example in
        manual.split('|').filter(|cell| cell.contains('→')).flat_map(|cell| cell.split("<br>"))
    {
        let (text, value) = example.split_once('→').unwrap();
        texts.push(text.trim().trim_matches('`').to_owned());
        expected.push(value.trim().trim_matches('`'));
    }
    assert!(texts.len() > 50, "{}", texts.len());
    for ((text, found), expected) in texts.iter().zip(values(&texts)).zip(expected) {
        assert_eq!(found, expected, "{text}");
    }
}
