//! The manual against the product: its examples build, its links lead somewhere, and it is whole.

use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::conformance::{kinds, rules, site_of, views};
use crate::harness::{Run, Site, assert_has, read_repository, repository, tree};

fn pages() -> Vec<String> {
    let names = tree(&repository("docs")).into_keys().filter(|name| name.ends_with(".md"));
    names.map(|name| format!("docs/{name}")).collect()
}

/// Each fenced block's info string and text.
fn fences(page: &str) -> Vec<(String, String)> {
    let (mut found, mut is_inside) = (Vec::new(), false);
    for event in Parser::new(&read_repository(page)) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                found.push((info.to_string(), String::new()));
                is_inside = true;
            }
            Event::Text(text) if is_inside => found.last_mut().unwrap().1.push_str(&text),
            Event::End(TagEnd::CodeBlock) => is_inside = false,
            _ => {}
        }
    }
    found
}

fn shell(line: &str, folder: &Path) -> Run {
    let line = line.replacen("puzzlepress", env!("CARGO_BIN_EXE_puzzlepress"), 1);
    Run::of(Command::new("sh").args(["-c", &line]).current_dir(folder).env("NO_COLOR", "1"))
}

/// Does what a page says, in order, and returns the site and the folder that it ends in.
fn follow(page: &str) -> (Site, PathBuf) {
    let site = Site::new().with("content/index.md", "# Home").with("schemas/site.json", "");
    let mut folder = site.path("");
    for (info, text) in fences(page) {
        match info.split_once(' ').and_then(|(_, target)| target.split_once('=')) {
            Some(("file", path)) => site.write(folder.join(path).to_str().unwrap(), text),
            Some(("append", path)) => {
                let path = folder.join(path).to_string_lossy().into_owned();
                site.write(&path, site.read(&path) + &text);
            }
            _ => {
                assert!(
                    ["sh", "text", "diff"].contains(&&info[..]),
                    "{page}: `{info}` is not built"
                );
                for line in text.lines().filter(|_| info == "sh") {
                    folder.extend(line.strip_prefix("cd "));
                    if line.starts_with("puzzlepress") && !line.contains(" serve") {
                        shell(line, &folder).succeeds();
                    }
                }
            }
        }
    }
    (site, folder)
}

#[test]
fn every_example_builds() {
    for page in pages() {
        let (_site, folder) = follow(&page);
        let run = shell("puzzlepress build", &folder);
        assert!(run.status == 0 && !run.err.contains("warning"), "{page}: {}", run.err);
    }
}

#[test]
fn the_audit_diff_is_a_real_one() {
    let (site, _) = follow("docs/audits.md");
    let shown =
        |kind: &str| fences("docs/audits.md").into_iter().find(|(info, _)| info == kind).unwrap().1;
    site.run("check").exits(1, &[&shown("diff")]);
    site.run("build").exits(0, &[&shown("text")]);
}

#[test]
fn the_readme_shows_a_sound_puzzle() {
    let (_, fixture) = fences("README.md").remove(0);
    assert_eq!(Site::empty().solve(&fixture)["facts"]["solutions"], 1);
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages().into_iter().chain(["README.md".to_owned()]) {
        for event in Parser::new(&read_repository(&page)) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = repository(&page).with_file_name(dest_url.split('#').next().unwrap());
                assert!(dest_url.starts_with("https:") || file.exists(), "{page}: {dest_url}");
            }
        }
    }
}

#[test]
fn each_kinds_page_names_its_facts_views_and_rules() {
    for kind in kinds() {
        let page = read_repository(&format!("docs/kinds/{kind}.md"));
        let solved = site_of(&kind).run("solve content/puzzle.toml --json").succeeds().json();
        for (fact, value) in solved["facts"].as_object().unwrap() {
            assert_has(&page, &[&format!("`{fact}{}", if value.is_object() { '.' } else { '`' })]);
        }
        for name in views(&kind).into_iter().chain(rules(&kind)) {
            assert_has(&page, &[&format!("`{name}`")]);
        }
    }
}
