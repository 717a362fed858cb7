//! Mistakes in lessons and fixtures, each beside what its message must say.

use crate::harness::{Site, WORKED, assert_lacks};

#[track_caller]
pub fn lesson_fails(markdown: &str, message: &[&str]) {
    Site::with_lesson(markdown).run("build").exits(1, message);
}

#[track_caller]
pub fn fixture_fails(fixture: &str, message: &[&str]) {
    Site::empty().with("a.toml", fixture).run("solve a.toml").exits(2, message);
}

#[test]
fn an_error_reads_like_rustc() {
    let run =
        Site::with_lesson("+++\norder = 1\n+++\nThere are {{ worked.solutons }}.\n").run("build");
    let expected = "\
error: unknown fact `solutons`
 --> content/a.md:4:21
  |
4 | There are {{ worked.solutons }}.
  |                     ^^^^^^^^
  |
  = help: did you mean `solutions`?
";
    assert_eq!(run.err.trim_end(), expected.trim_end());
    assert_eq!((run.status, &run.out[..]), (1, ""));
}

#[test]
fn unknown_names_get_the_nearest_valid_one() {
    lesson_fails(
        "é {{ practise.rarest }}",
        &["a.md:1:6", "unknown fixture `practise`", "did you mean `practice`?"],
    );
    lesson_fails(
        "> - x\n>   ```puzzle\n>   use = \"worked\"\n>   show = \"bilder\"\n>   ```",
        &["a.md:4:12", "did you mean `builder`?"],
    );
    lesson_fails(
        "```puzzle\nuse = \"worked\"\nshwo = \"builder\"\n```",
        &["a.md:3:1", "unknown key `shwo`", "did you mean `show`?"],
    );
    lesson_fails(
        "```puzzle\nuse = \"worked\"\nshow = \"trials\"\nmark = \"B7\"\n```",
        &["unknown mark `B7`"],
    );
    lesson_fails(
        "```puzzle\nuse = \"worked\"\nshow = \"trials\"\n```",
        &["the key `mark` is missing"],
    );
    lesson_fails("+++\ntitel = \"x\"\n+++\n", &["a.md:2:1", "did you mean `title`?"]);
    lesson_fails("$ {{ worked.solutions + }} $", &["expected a value"]);
    lesson_fails("{{ worked.solutions }", &["is never closed"]);
    Site::with_lesson("{{ deep.solutions }}")
        .with("content/unit/deep.toml", WORKED)
        .run("build")
        .exits(1, &["did you mean \"unit/deep\"?"]);
    Site::with_lesson("```puzle\nuse = \"worked\"\n```")
        .run("build")
        .exits(0, &["warning", "did you mean `puzzle`?"]);
}

#[test]
fn bad_fixtures_name_the_place_and_the_cause() {
    let cases: [(&str, &str, &[&str]); 12] = [
        ("marked-squares", "marked-square", &["a.toml:1:8", "did you mean `marked-squares`?"]),
        ("width", "widht", &["a.toml:3:1", "did you mean `width`?"]),
        ("title", "titel", &["did you mean `title`?"]),
        ("width = 6", "", &["the key `width` is missing"]),
        ("width = 6", "width = \"6\"", &["expected a whole number, but found the text \"6\""]),
        ("width = 6", "width = 65", &["must be from 1 to 64, but is 65"]),
        ("[4, 0]", "[7, 0]", &["a.toml:6:22", "x on this board must be from 0 to 6"]),
        ("[4, 0]", "[4]", &["`at` must be two numbers"]),
        ("[4, 0]", "[6, 5]", &["there is already a mark at (6, 5)"]),
        ("\"B2\"", "\"B1\"", &["there is already a mark called `B1`"]),
        ("color = \"white\"", "colour = \"white\"", &["a.toml:7:29", "did you mean `color`?"]),
        ("\"white\"", "\"grey\"", &["unknown color `grey`", "`white`, `black`"]),
    ];
    for (old, new, message) in cases {
        fixture_fails(&WORKED.replacen(old, new, 1), message);
    }
    fixture_fails("", &["this fixture is empty"]);
    fixture_fails("width = 3", &["the key `kind` is missing"]);
}

#[test]
fn every_unknown_key_is_shown_or_counted() {
    let keys: String = (0..20_000).map(|number| format!("key{number} = 1\n")).collect();
    fixture_fails(&format!("{keys}{WORKED}"), &["unknown key `key49`", "19950 more errors"]);
}

#[test]
fn a_contradicted_expectation_shows_both_values() {
    let site = Site::with_lesson("{{ worked.solutions }}");
    site.edit("content/worked.toml", "solutions = 1", "solutions = 2");
    site.run("build")
        .exits(1, &["content/worked.toml:", "expected `solutions` to be 2, but it is 1"]);
    site.run("solve content/worked.toml").exits(1, &["solutions: 1", "to be 2"]);
}

#[test]
fn a_worked_example_is_verified() {
    lesson_fails(
        "```puzzle\nuse = \"worked\"\nshow = \"worked\"\nposition = \"clash\"\n```",
        &["`clash` is not a complete arrangement", "share the line"],
    );
}

#[test]
fn a_run_reports_every_mistake_once() {
    let site = Site::with_lesson("{{ worked.a }} {{ worked.b }} {{ bad.solutions }}")
        .with("content/b.md", "[x](nowhere.md)");
    let run = site.with("content/bad.toml", "kind = 3").run("build").exits(1, &["Found 4 errors."]);
    assert_lacks(&run.err, &["unknown fixture"]);
}

#[test]
fn bad_usage_exits_with_two() {
    let site = Site::empty();
    site.run("build").exits(2, &["there is no `site.toml`", "puzzlepress init"]);
    site.run("frobnicate").exits(2, &["unrecognized subcommand 'frobnicate'"]);
    site.run("solve nothing.toml").exits(2, &["cannot read `nothing.toml`"]);
    Site::new().run("build --base-url example.org").exits(2, &["a whole address"]);
}

#[test]
fn site_commands_look_upward_or_take_a_root() {
    let site = Site::with_lesson("Hello");
    crate::harness::Run::of(site.command("build").current_dir(site.path("content"))).succeeds();
    crate::harness::Run::of(site.command("check --root site").current_dir(site.path("..")))
        .succeeds();
    assert!(site.path("public/a/index.html").is_file());
}
