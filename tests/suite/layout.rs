//! The layout of `src/`: which folder may import which, and what ships to the browser.

use crate::harness::read_repository;
use crate::imports::{Import, imports};
use crate::tokens::{
    File, Token, declared_module, files_in, flatten, item_under_cfg, starts_with, tails,
    without_cfg, without_tests,
};

/// A folder may import only from those before it.
const FOLDERS: [&str; 13] = [
    "base", "expr", "engine", "scene", "play", "source", "fixture", "kinds", "checker", "theme",
    "lesson", "site", "cli",
];
/// The files that are in no folder. Each is the root of a crate.
const ROOTS: [&str; 3] = ["lib.rs", "main.rs", "build.rs"];

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

fn describe(file: &File, import: &Import) -> String {
    let path = [vec!["crate".to_owned()], import.path.clone()].concat();
    format!("{}:{} imports {}", file.path, import.line, path.join("::"))
}

fn made_up(files: &[(&str, &str)]) -> Vec<File> {
    files.iter().map(|(path, code)| File::parse(path, code)).collect()
}

fn rank(path: &[String]) -> Option<usize> {
    let folder = path.first()?;
    FOLDERS.iter().position(|known| known == folder)
}

/// The crate's root has no rank, since every folder can be reached through it.
fn imports_out_of_order(files: &[File]) -> Vec<String> {
    let mut faults = Vec::new();
    for file in files.iter().filter(|file| !ROOTS.contains(&file.path.as_str())) {
        let Some(own) = rank(&file.module()) else {
            faults.push(format!("{} is in no known folder", file.path));
            continue;
        };
        for import in imports(file, files) {
            if rank(&import.path).is_none_or(|imported| imported > own) {
                faults.push(describe(file, &import));
            }
        }
    }
    faults
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let files = files_in("src");
    assert!(files.iter().any(|file| !imports(file, &files).is_empty()));
    assert_none(&imports_out_of_order(&files));
}

#[test]
fn an_import_from_below_is_found_in_every_spelling() {
    for (code, path) in [
        ("use crate::site;", "crate::site"),
        ("pub(crate) use crate::site::Page as Other;", "crate::site::Page"),
        ("use crate::{base::Fault, site::{self}};", "crate::site"),
        ("use {std::fs, crate::{base, site::page::*}};", "crate::site::page"),
        ("use super::super::site::Page;", "crate::site::Page"),
        ("use self::super::{super::site};", "crate::site"),
        ("mod inner { use super::super::super::site; }", "crate::site"),
        ("fn f(page:&crate::site::Page) {}", "crate::site::Page"),
        ("struct S(pub (crate::site::Page, u8));", "crate::site::Page"),
        ("fn f() { Vec::<crate::site::Page>::new(); }", "crate::site::Page"),
        ("fn f() { println!(\"{}\", super::super::site::NAME); }", "crate::site::NAME"),
        ("macro_rules! m { () => { $crate::site::f() } }", "crate::site::f"),
        ("use crate::Checker;", "crate::Checker"),
        ("use crate::*;", "crate"),
        ("use crate as root;", "crate"),
    ] {
        let faults = imports_out_of_order(&made_up(&[("play/a.rs", code)]));
        assert_eq!(faults, [format!("play/a.rs:1 imports {path}")], "{code}");
    }
    let faults = imports_out_of_order(&made_up(&[("play/mod.rs", "\nuse super::site;")]));
    assert_eq!(faults, ["play/mod.rs:2 imports crate::site"]);
}

#[test]
fn what_only_looks_like_an_import_from_below_passes() {
    let code = r#"
        //! See [`crate::site`].
        use crate::{base::site, play::b};
        use super::site::Page; // Not crate::site.
        pub(crate) const NAME: &str = "crate::site";
        mod inner { use super::super::cli; }
    "#;
    assert_none(&imports_out_of_order(&made_up(&[("play/a.rs", code)])));
}

#[test]
fn an_unknown_folder_is_found() {
    assert_eq!(
        imports_out_of_order(&made_up(&[("util/mod.rs", ""), ("util.rs", ""), ("lib.rs", "")])),
        ["util/mod.rs is in no known folder", "util.rs is in no known folder"]
    );
}

/// The kind that a path leads into.
fn kind_of<'a>(path: &'a [String], files: &[File]) -> Option<&'a str> {
    let [folder, kind, ..] = path else { return None };
    let is_kind =
        folder == "kinds" && files.iter().any(|file| file.module().starts_with(&path[..2]));
    is_kind.then_some(kind)
}

fn imports_of_a_kind(files: &[File]) -> Vec<String> {
    let mut faults = Vec::new();
    for file in files.iter().filter(|file| file.path != "kinds/mod.rs") {
        let module = file.module();
        let own = kind_of(&module, files);
        for import in imports(file, files) {
            if kind_of(&import.path, files).is_some_and(|kind| Some(kind) != own) {
                faults.push(describe(file, &import));
            }
        }
    }
    faults
}

#[test]
fn only_the_registry_names_a_kind() {
    assert_none(&imports_of_a_kind(&files_in("src")));
}

#[test]
fn a_kind_that_is_named_elsewhere_is_found() {
    let files = made_up(&[
        ("kinds/mod.rs", "use maze::play::Maze;"),
        ("kinds/maze/play/mod.rs", "use crate::kinds::maze::build;"),
        ("kinds/nim/play/mod.rs", "use super::super::maze::play::Maze;"),
        ("cli/a.rs", "use crate::kinds::{self as all, ALL}; fn f() { all::nim::f() }"),
        ("cli/b.rs", "use crate::kinds::*; fn f() { nim::f() }"),
    ]);
    assert_eq!(
        imports_of_a_kind(&files),
        [
            "kinds/nim/play/mod.rs:1 imports crate::kinds::maze::play::Maze",
            "cli/a.rs:1 imports crate::kinds::nim::f",
            "cli/b.rs:1 imports crate::kinds::nim::f",
        ]
    );
}

/// These never ship to the browser, and nor does any folder named `build`.
const BUILD_ONLY: [&str; 6] = ["source", "fixture", "theme", "lesson", "site", "cli"];
const SITE_SWITCH: &str = "feature=\"site\"";

/// The outermost build-only folder that a path leads into.
fn build_only_folder<'a>(path: &'a [String], files: &[File]) -> Option<&'a [String]> {
    if BUILD_ONLY.contains(&path.first()?.as_str()) {
        return Some(&path[..1]);
    }
    let folder = &path[..=path.iter().position(|name| name == "build")?];
    let prefix = format!("{}/", folder.join("/"));
    files.iter().any(|file| file.path.starts_with(&prefix)).then_some(folder)
}

fn build_only_imports_that_ship(files: &[File]) -> Vec<String> {
    let mut faults = Vec::new();
    for mut file in without_tests(files) {
        let is_program = ["main.rs", "build.rs"].contains(&file.path.as_str());
        if is_program || build_only_folder(&file.module(), files).is_some() {
            continue;
        }
        // These two may each switch one item, which is tested below.
        if ["lib.rs", "kinds/mod.rs"].contains(&file.path.as_str()) {
            file.tokens = without_cfg(&file.tokens, SITE_SWITCH);
        }
        for import in imports(&file, files) {
            if build_only_folder(&import.path, files).is_some() {
                faults.push(describe(&file, &import));
            }
        }
    }
    faults
}

#[test]
fn what_ships_to_the_browser_imports_nothing_that_does_not() {
    assert_none(&build_only_imports_that_ship(&files_in("src")));
}

#[test]
fn a_build_only_import_that_ships_is_found() {
    let files = made_up(&[
        ("lib.rs", "#[cfg(feature = \"site\")] pub use cli::run_command_line; pub use cli::Flag;"),
        ("cli/mod.rs", "use crate::engine::build::Count;"),
        ("engine/mod.rs", "pub use build::Count;"),
        ("engine/build/mod.rs", "use super::build::Count;"),
        ("play/a.rs", "use crate::engine; fn f() { engine::build::count(); super::build(); }"),
        ("play/b.rs", "#[cfg(test)] mod tests { use crate::engine::build; }"),
        ("kinds/nim/play/a.rs", "#[cfg(feature = \"site\")] use crate::source::Table;"),
    ]);
    assert_eq!(
        build_only_imports_that_ship(&files),
        [
            "lib.rs:1 imports crate::cli::Flag",
            "engine/mod.rs:1 imports crate::engine::build::Count",
            "play/a.rs:1 imports crate::engine::build::count",
            "kinds/nim/play/a.rs:1 imports crate::source::Table",
        ]
    );
}

/// What should each have one switch: the build-only folders, the registry and the export.
fn wanted_switches(files: &[File]) -> Vec<String> {
    let mut wanted = vec!["the registry".to_owned(), "run_command_line".to_owned()];
    for file in files {
        wanted.extend(build_only_folder(&file.module(), files).map(|folder| folder.join("/")));
    }
    wanted.sort();
    wanted.dedup();
    wanted
}

/// What a switched item is, as `wanted_switches` would name it.
fn switch_name(file: &File, item: &[Token]) -> Option<String> {
    if let Some(name) = declared_module(item) {
        return Some([file.module(), vec![name.to_owned()]].concat().join("/"));
    }
    match (file.path.as_str(), item) {
        ("kinds/mod.rs", _) => Some("the registry".to_owned()),
        ("lib.rs", [.., name, _]) if name.text == "run_command_line" => Some(name.text.clone()),
        _ => None,
    }
}

/// Whether the tokens start with an attribute or a `cfg` macro that tests a feature.
fn starts_with_switch(tokens: &[Token]) -> bool {
    let arguments = match tokens {
        [hash, group, ..] if hash.text == "#" && group.text == "[" => group,
        [first, bang, group, ..] if bang.text == "!" => {
            if first.text != "#" && !first.text.starts_with("cfg") {
                return false;
            }
            group
        }
        _ => return false,
    };
    tails(&arguments.inner).iter().any(|tail| starts_with(tail, &["feature", "="]))
}

fn misplaced_switches(files: &[File]) -> Vec<String> {
    let mut wanted = wanted_switches(files);
    let mut faults = Vec::new();
    for file in files {
        for tail in tails(&file.tokens).into_iter().filter(|tail| starts_with_switch(tail)) {
            let name = item_under_cfg(tail, SITE_SWITCH).and_then(|item| switch_name(file, item));
            match wanted.iter().position(|each| Some(each) == name.as_ref()) {
                Some(index) => _ = wanted.remove(index),
                None => faults.push(format!("{}:{} has a feature switch", file.path, tail[0].line)),
            }
        }
    }
    faults.extend(wanted.iter().map(|name| format!("{name} lacks its feature switch")));
    faults
}

#[test]
fn each_build_only_folder_has_one_feature_switch_and_there_are_no_others() {
    assert_none(&misplaced_switches(&files_in("src")));
}

#[test]
fn a_switch_that_is_extra_or_missing_is_found() {
    let root = r#"
        #[cfg(feature = "site")] mod cli;
        #[cfg(feature = "site")] pub use cli::run_command_line;
    "#;
    let registry = "#[cfg(feature = \"site\")] pub const ALL: &[Kind] = &[];";
    let sound = [("lib.rs", root), ("cli/mod.rs", ""), ("kinds/mod.rs", registry)];
    assert_none(&misplaced_switches(&made_up(&sound)));
    let faults_with = |file| misplaced_switches(&made_up(&[&sound[..], &[file]].concat()));
    for file in [
        ("play/a.rs", "impl A { #[cfg(feature = \"site\")] fn f() {} }"),
        ("play/a.rs", "#[cfg_attr(feature = \"site\", derive(Debug))] struct A;"),
        ("play/a.rs", "#![cfg(not(feature = \"site\"))]"),
        ("play/a.rs", "const A: bool = cfg!(feature = \"other\");"),
        ("play/mod.rs", "#[cfg(feature = \"site\")] mod a;"),
        ("lib.rs", "#[cfg(feature = \"site\")] pub use cli::Flag;"),
        ("kinds/mod.rs", registry),
    ] {
        assert_eq!(faults_with(file), [format!("{}:1 has a feature switch", file.0)], "{}", file.1);
    }
    assert_eq!(faults_with(("site/mod.rs", "")), ["site lacks its feature switch"]);
    assert_eq!(faults_with(("play/build/a.rs", "")), ["play/build lacks its feature switch"]);
}

fn is_about_unused_code(lint: &str) -> bool {
    lint == "dead_code" || lint.starts_with("unused")
}

fn allowances_for_unused_code(files: &[File]) -> Vec<String> {
    let mut faults = Vec::new();
    for file in files {
        for tail in tails(&file.tokens) {
            if (starts_with(tail, &["allow", "("]) || starts_with(tail, &["expect", "("]))
                && flatten(&tail[1].inner).iter().any(|lint| is_about_unused_code(&lint.text))
            {
                faults.push(format!("{}:{} allows unused code", file.path, tail[0].line));
            }
        }
    }
    faults
}

#[test]
fn unused_code_is_never_allowed() {
    assert_none(&allowances_for_unused_code(&[files_in("src"), files_in("tests/suite")].concat()));
    let manifest: toml::Table = read_repository("Cargo.toml").parse().unwrap();
    for lint in manifest["lints"]["rust"].as_table().unwrap().keys() {
        assert!(!is_about_unused_code(lint), "Cargo.toml changes the level of `{lint}`");
    }
}

#[test]
fn an_allowance_for_unused_code_is_found() {
    for code in [
        "#[allow(dead_code)] fn f() {}",
        "fn f() { #[expect(unused_variables)] let a = 1; }",
        "#![cfg_attr(test, allow(unsafe_code, unused))]",
    ] {
        let faults = allowances_for_unused_code(&made_up(&[("a.rs", code)]));
        assert_eq!(faults, ["a.rs:1 allows unused code"], "{code}");
    }
    assert_none(&allowances_for_unused_code(&made_up(&[("a.rs", "#![allow(unsafe_code)]")])));
}
