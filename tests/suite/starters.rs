//! `init`, `new`, and the commands that help a shell or an editor.

use crate::conformance::kinds;
use crate::harness::{Site, assert_has, assert_lacks, read_repository};

fn started() -> Site {
    let site = Site::empty();
    site.run("init .").exits(0, &["puzzlepress serve"]);
    site
}

#[test]
fn init_makes_a_site_that_passes_check_before_any_build() {
    let site = started();
    site.run("check").exits(0, &["Checked 2 pages and 1 fixture"]);
    site.run("build").succeeds();
    assert_has(&site.read("public/first-puzzle/index.html"), &["data-checker=\"marked-squares\""]);
    assert_has(&site.read(".gitignore"), &["/public/"]);
    let workflow = site.read(".github/workflows/pages.yml");
    let version = format!("PUZZLEPRESS_VERSION: \"{}\"", env!("CARGO_PKG_VERSION"));
    assert_has(
        &workflow,
        &[&version, "PUZZLEPRESS_GIT: \"\"", "puzzlepress check", "deploy-pages"],
    );
    assert_lacks(&workflow, &["://"]);
}

#[test]
fn init_overwrites_nothing() {
    let site = Site::empty().with("content/index.md", "mine");
    site.run("init .").exits(2, &["content/index.md` already exists"]);
    assert_eq!(site.tree("").len(), 1);

    let site = Site::empty().with(".gitignore", "mine");
    site.run("init .").exits(0, &["Kept your own .gitignore"]);
    assert_eq!(site.read(".gitignore"), "mine");
    site.run("init site.toml").exits(2, &["cannot write"]);
}

#[test]
fn every_starter_builds_and_comes_with_its_audit() {
    let site = started();
    for kind in kinds() {
        site.run(&format!("new puzzle {} unit/{kind}", kind.to_uppercase())).succeeds();
        assert_has(&site.read(&format!("content/unit/{kind}.toml")), &["\n# "]);
    }
    site.run("new lesson unit/odd-squares").exits(0, &["content/unit/odd-squares.md"]);
    site.run("new lesson content/unit/second.md").exits(0, &["content/unit/second.md"]);
    let mut inside = site.command("new lesson third");
    assert!(inside.current_dir(site.path("content/unit")).output().unwrap().status.success());
    site.run("check").exits(0, &["Checked 6 pages"]);
    assert_has(&site.read("content/unit/odd-squares.md"), &["# Odd squares"]);
    assert_has(&site.read("content/unit/third.md"), &["# Third"]);
}

#[test]
fn new_overwrites_nothing_and_stays_in_the_content() {
    let site = started();
    let before = site.tree("..");
    for (line, message) in [
        ("new lesson index", "already exists"),
        ("new lesson Index.md", "already exists"),
        ("new lesson first-puzzle", "`content/first-puzzle/index.md` already exists"),
        ("new puzzle packing first-puzzle/board", "already exists"),
        ("new lesson ../../out", "not inside `content/`"),
        ("new lesson /out", "not inside `content/`"),
        ("new lesson .hidden", "would ignore"),
        ("new puzzle paking x", "packing"),
    ] {
        site.run(line).exits(2, &[message]);
    }
    assert!(before == site.tree(".."));
}

#[test]
fn every_command_has_examples_and_completions() {
    let site = Site::empty();
    let help = site.run("--help").succeeds().out;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 8);
    let script = site.run("completions bash").succeeds().out;
    for command in commands.into_iter().filter(|command| *command != "help") {
        site.run(&format!("{command} --help"))
            .exits(0, &["Example", &format!("  puzzlepress {command}")]);
        assert_has(&script, &[&format!("puzzlepress,{command})")]);
    }
    site.run("completions zsh").exits(0, &["#compdef puzzlepress", "--base-url"]);
}

#[test]
fn the_shipped_schemas_are_current() {
    for name in ["fixture", "site"] {
        let printed = Site::empty().run(&format!("schema {name}")).succeeds().out;
        let shipped = read_repository(&format!("docs/schemas/{name}.json"));
        assert!(printed == shipped, "run `puzzlepress schema {name} > docs/schemas/{name}.json`");
    }
}
