//! What every kind must do. Each has a folder in `tests/kinds/` with `puzzle.toml`, a `valid.json`,
//! an answer named after each rule that breaks it, and an `a.md` that shows every view.

use fastrand::Rng;

use crate::harness::{Site, assert_has, between, read_repository, repository};
use crate::strings;
use crate::wasm::Widget;

pub fn kinds() -> Vec<String> {
    let folders =
        repository("src/kinds").read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir());
    let mut kinds: Vec<_> =
        folders.map(|folder| folder.file_name().to_string_lossy().replace('_', "-")).collect();
    kinds.sort();
    assert!(!kinds.is_empty());
    kinds
}

pub fn rules(kind: &str) -> Vec<String> {
    let keys = strings::of_language("en").into_keys();
    let prefix = format!("{kind}.rule.");
    let rules: Vec<_> =
        keys.filter_map(|key| Some(key.strip_prefix(&prefix)?.to_owned())).collect();
    assert!(!rules.is_empty(), "{kind}");
    rules
}

/// Those of its sample lesson. A test in `src/kinds/` checks that they are all that it has.
pub fn views(kind: &str) -> Vec<String> {
    let lesson = read_repository(&format!("tests/kinds/{kind}/a.md"));
    between(&lesson, "show = \"", "\"").into_iter().map(str::to_owned).collect()
}

/// A missing string shows as its key.
#[track_caller]
pub fn assert_no_bare_key(html: &str, kind: &str) {
    let is_key = |rest: &&str| rest.starts_with(char::is_alphabetic);
    let key = html.split(&format!("{kind}.")).skip(1).find(is_key);
    assert_eq!(key.map(|rest| rest.split(['<', ' ']).next()), None, "{kind}");
}

pub fn site_of(kind: &str) -> Site {
    Site::new().with_copy(&format!("tests/kinds/{kind}"), "content")
}

#[test]
fn every_rule_has_an_answer_that_breaks_it() {
    for kind in kinds() {
        let site = site_of(&kind);
        let run = site.run("verify content/puzzle.toml content/valid.json").succeeds();
        assert_eq!(run.out, "valid\n", "{kind}");
        for rule in rules(&kind) {
            let verdict = site
                .run(&format!("verify content/puzzle.toml content/{rule}.json --json"))
                .exits(1, &[])
                .json();
            assert_eq!(verdict["violations"][0]["rule"], rule, "{kind}");
            let message = verdict["messages"][0].as_str().unwrap();
            assert!(
                message.ends_with('.') && !message.contains("  ") && !message.contains(" ."),
                "{message}"
            );
        }
    }
}

#[test]
fn the_solvers_answer_is_saved_drawn_and_accepted() {
    for kind in kinds() {
        let site = site_of(&kind);
        site.run("solve content/puzzle.toml --save best.json --svg best.svg")
            .exits(0, &[&format!("puzzlepress audit: {kind}")]);
        site.run("verify content/puzzle.toml best.json").succeeds();
        assert_has(
            &site.read("best.svg"),
            &["xmlns=\"http://www.w3.org/2000/svg\"", "<title>", "--paper"],
        );
        site.run("solve content/puzzle.toml --save best.json").exits(2, &["already exists"]);
    }
}

#[test]
fn every_view_is_shown_and_no_string_is_missing() {
    for kind in kinds() {
        let site = site_of(&kind);
        let page = site.page();
        assert_no_bare_key(&page, &kind);
        for view in views(&kind) {
            assert_has(&page, &[&format!("view-{view}\"")]);
        }
    }
}

/// One move: a control that the widget shows, with any entries that its form wants.
fn random_move(widget: &mut Widget, random: &mut Rng) {
    const ENTRIES: [&str; 12] =
        ["0", "1", "2", "3", "7", "1,5", "-4", "0.25", "", "x", "１２", "99999999999999999999999"];
    let html = widget.html().to_owned();
    let mut actions = between(&html, "data-do=\"", "\"");
    actions.extend(between(&html, "data-submit=\"", "\""));
    // Resets are rare, so that play gets far from the opening position.
    actions.retain(|action| *action != "reset" || random.usize(..6) == 0);
    let fields = html.matches("type=\"text\"").count().max(1);
    let values: Vec<_> = (0..fields).map(|_| ENTRIES[random.usize(..ENTRIES.len())]).collect();
    widget.submit(random.choice(actions).unwrap_or("reset"), &values);
}

#[test]
fn the_wasm_plays_as_the_native_checker_does() {
    let mut random = Rng::with_seed(4);
    for kind in kinds() {
        let page = site_of(&kind).page();
        let widgets = Widget::all_on(&page);
        assert!(!widgets.is_empty(), "{kind}");
        for mut widget in widgets {
            assert_has(&page, &[widget.html()]);
            let mut positions = vec![widget.position()];
            for _ in 0..120 {
                random_move(&mut widget, &mut random);
                assert_no_bare_key(widget.html(), &kind);
                positions.push(widget.position());
            }
            assert!(
                positions.iter().any(|position| *position != positions[0]),
                "{kind}: nothing moved in {}",
                widget.html()
            );
            for position in positions.iter().step_by(10) {
                assert!(widget.restore(position));
                assert_eq!(widget.position(), *position);
            }
        }
    }
}

/// Ordinary numbers, and those at the edges of the integer types.
const NUMBERS: [&str; 10] = [
    "0",
    "1",
    "2",
    "-1",
    "5",
    "64",
    "1000",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
];

fn random_number(random: &mut Rng) -> &'static str {
    NUMBERS[random.usize(..NUMBERS.len())]
}

/// The position with one of its numbers added, replaced or dropped.
fn damaged_position(position: &str, random: &mut Rng) -> String {
    let mut numbers: Vec<_> = position.split('.').collect();
    let at = random.usize(..numbers.len());
    if random.bool() {
        numbers.remove(at);
    }
    if random.usize(..8) > 0 {
        numbers.insert(at, random_number(random));
    }
    numbers.join(".")
}

/// The verb of a control that the widget shows, with up to four numbers of any size.
fn damaged_action(html: &str, random: &mut Rng) -> String {
    let action = random.choice(between(html, "data-do=\"", "\"")).unwrap_or("next");
    let mut words: Vec<_> = action.split(' ').take(1).collect();
    for _ in 0..random.usize(..5) {
        words.push(random_number(random));
    }
    words.join(" ")
}

#[test]
fn damaged_positions_and_requests_never_trap_the_wasm() {
    const BAD_REQUESTS: [&str; 4] = [
        "",
        "[",
        r#"{"op":"act","session":9}"#,
        r#"{"op":"open","module":"question","spec":"AAAAAAAAAAAAAAAA"}"#,
    ];
    let mut random = Rng::with_seed(5);
    for kind in kinds() {
        let mut accepted = 0;
        let mut refused = 0;
        for mut widget in Widget::all_on(&site_of(&kind).page()) {
            for _ in 0..60 {
                random_move(&mut widget, &mut random);
                let position = damaged_position(&widget.position(), &mut random);
                if widget.restore(&position) {
                    accepted += 1;
                } else {
                    refused += 1;
                }
                let action = damaged_action(widget.html(), &mut random);
                widget.act(&[&action]);
            }
            for request in BAD_REQUESTS {
                assert!(widget.ask(request).get("error").is_some(), "{request}");
            }
        }
        assert!(accepted > 10 && refused > 10, "{kind}: {accepted} accepted, {refused} refused");
    }
}
