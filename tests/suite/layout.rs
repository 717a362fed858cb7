//! The layout of `src/`: which folder may import which, and what ships to the browser.

use crate::imports::{Import, imports};
use crate::tokens::{File, files_in};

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
