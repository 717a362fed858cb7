//! Runs the binary on a site in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const WORKED: &str = include_str!("../../content/marked-squares/worked.toml");
pub const PRACTICE: &str = include_str!("../../content/marked-squares/practice.toml");

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read_repository(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// Every file under `folder`, by its path within it.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().into_owned();
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

/// The texts between each `start` and the next `end`.
pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected to find\n{part}\nin\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "did not expect to find\n{part}\nin\n{text}");
    }
}

pub struct Site {
    /// Holds the site's folder, so that tests have a place outside the site.
    outer: TempDir,
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Site {
    pub fn empty() -> Self {
        let site = Self { outer: TempDir::new().unwrap() };
        fs::create_dir(site.path("")).unwrap();
        site
    }

    pub fn new() -> Self {
        Self::empty().with("site.toml", "title = \"Test\"\n")
    }

    /// `content/a.md`, beside the two boards of the first lesson.
    pub fn with_lesson(markdown: &str) -> Self {
        Self::new()
            .with("content/worked.toml", WORKED)
            .with("content/practice.toml", PRACTICE)
            .with("content/a.md", markdown)
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    /// Copies a folder of the repository into the site.
    pub fn with_copy(self, from: &str, to: &str) -> Self {
        tree(&repository(from))
            .iter()
            .for_each(|(name, bytes)| self.write(&format!("{to}/{name}"), bytes));
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.outer.path().join("site").join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert_has(&self.read(path), &[old]);
        self.write(path, self.read(path).replacen(old, new, 1));
    }

    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        tree(&self.path(folder))
    }

    /// `line` is split at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlepress"));
        command.args(line.split_whitespace()).current_dir(self.path("")).env("NO_COLOR", "1");
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    /// Builds, and returns what is in the `<main>` of `content/a.md`.
    #[track_caller]
    pub fn page(&self) -> String {
        self.run("build").succeeds();
        between(&self.read("public/a/index.html"), "<main", "</main>")[0].to_owned()
    }

    /// The whole of `solve --json`.
    #[track_caller]
    pub fn solve(&self, fixture: &str) -> Value {
        self.write("fixture.toml", fixture);
        self.run("solve fixture.toml --json").succeeds().json()
    }

    #[track_caller]
    pub fn verify(&self, fixture: &str, answer: &str) -> Run {
        self.write("fixture.toml", fixture);
        self.write("answer.json", answer);
        self.run("verify fixture.toml answer.json")
    }
}

impl Run {
    /// A panic or a signal fails the test, whatever it expects.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        assert!(
            (0..=2).contains(&run.status) && !run.err.contains("panicked"),
            "status {}\n{}",
            run.status,
            run.err
        );
        run
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0, &[])
    }

    /// `parts` are looked for in both outputs.
    #[track_caller]
    pub fn exits(self, status: i32, parts: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert_has(&format!("{}{}", self.out, self.err), parts);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
