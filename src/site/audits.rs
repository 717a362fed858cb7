//! Compares the `audits/` folder with the fixtures and lessons, for `check` to report and `build` to mend.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use similar::TextDiff;

use super::staging::Staging;
use crate::fixture::{self, AUDIT_HEADER};
use crate::lesson::{self, Fixtures};
use crate::source::{self, Diagnostic, File, Hidden, Text, paths};

pub const FOLDER: &str = "audits";
const MAX_DIFF_LINES: usize = 80;
const DIFF_CONTEXT_LINES: usize = 1;

/// One audit that is not as it should be.
pub struct Change {
    /// Within the folder.
    path: String,
    state: State,
}

enum State {
    Missing {
        computed: String,
    },
    Stale {
        committed: String,
        computed: String,
    },
    /// Its fixture or lesson is gone.
    Orphaned,
}

/// The two sides of one path in the folder. At least one is there.
#[derive(Default)]
struct Comparison<'a> {
    file: Option<File>,
    computed: Option<&'a str>,
}

/// Where in the folder the fixture `content/a/x`, or the lesson `content/a/x.md`, has its audit.
pub fn path_of(fixture: &str) -> String {
    format!("{}.txt", fixture.strip_prefix("content/").unwrap_or(fixture))
}

/// The changes that would bring the folder up to date, in the order of their paths. `lessons` has
/// each lesson's path and audit, unless they cannot be judged yet.
pub fn compare(
    root: &Path,
    fixtures: &Fixtures,
    lessons: Option<&[(String, String)]>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Change> {
    let mut comparisons: BTreeMap<String, Comparison> = BTreeMap::new();
    for file in source::scan(root, FOLDER, Hidden::Skip, problems) {
        let Some(path) = file.name.strip_prefix("audits/") else {
            problems.push(Diagnostic::new(FOLDER, "`audits` must be a folder"));
            continue;
        };
        if path.ends_with(".txt") {
            comparisons.insert(path.to_owned(), Comparison { file: Some(file), computed: None });
        }
    }
    match lessons {
        Some(lessons) => {
            for (name, audit) in lessons {
                if fixtures.contains_key(name) {
                    let problem =
                        Diagnostic::new(name, "this lesson and a fixture would share an audit");
                    problems.push(problem.help(format!("rename `{name}.toml`")));
                }
                comparisons.entry(path_of(name)).or_default().computed = Some(audit);
            }
        }
        None => comparisons.retain(|path, _| !is_of_lesson(path)),
    }
    for (name, fixture) in fixtures {
        let path = path_of(name);
        if let Some(fixture) = fixture {
            comparisons.entry(path).or_default().computed = Some(fixture.audit());
        } else {
            // A broken fixture's audit cannot be judged until it is mended.
            comparisons.remove(&path);
        }
    }
    comparisons
        .into_par_iter()
        .filter_map(|(path, comparison)| Some(Change { path, state: comparison.state()? }))
        .collect()
}

fn is_of_lesson(path: &str) -> bool {
    path.strip_suffix(".txt").is_some_and(|source| paths::has_extension(source, "md"))
}

/// What differs, in a few words.
fn gist(committed: &str, computed: &str) -> String {
    if !computed.starts_with(&lesson::audit::header()) {
        return fixture::gist(committed, computed);
    }
    lesson::audit::gist(committed, computed)
}

impl Comparison<'_> {
    /// `None` if the file is current, or is someone else's.
    fn state(&self) -> Option<State> {
        let committed = self.file.as_ref().map(read_committed);
        match (committed, self.computed) {
            (None, Some(computed)) => Some(State::Missing { computed: computed.to_owned() }),
            (Some(committed), Some(computed)) if committed != computed => {
                Some(State::Stale { committed, computed: computed.to_owned() })
            }
            (Some(committed), None) if committed.starts_with(AUDIT_HEADER) => Some(State::Orphaned),
            _ => None,
        }
    }
}

/// Decoding evens out line ends, which git may have changed. A file that cannot be read counts as
/// empty, so it is replaced if it has a fixture, and left alone if it has none.
fn read_committed(file: &File) -> String {
    match file.bytes().and_then(|bytes| Text::decode(&file.name, bytes)) {
        Ok(text) => text.content,
        Err(_) => String::new(),
    }
}

impl Change {
    /// One line for `build` to print.
    pub fn gist(&self) -> String {
        let gist = match &self.state {
            State::Missing { .. } => "new".to_owned(),
            State::Stale { committed, computed } => gist(committed, computed),
            State::Orphaned => "removed".to_owned(),
        };
        format!("{FOLDER}/{}: {gist}", self.path)
    }

    /// The audit of `source`, a lesson or a fixture, if this is that it is missing.
    pub fn missing_audit_of(&self, source: &str) -> Option<&str> {
        match &self.state {
            State::Missing { computed } if self.path == path_of(source) => Some(computed),
            _ => None,
        }
    }

    pub fn is_new(&self) -> bool {
        matches!(self.state, State::Missing { .. })
    }

    /// The error for `check` to report.
    pub fn as_problem(&self) -> Diagnostic {
        let name = format!("{FOLDER}/{}", self.path);
        let problem = match &self.state {
            State::Missing { .. } => Diagnostic::new(&name, "this audit is missing"),
            State::Stale { committed, computed } => {
                let message = format!("this audit is stale: {}", gist(committed, computed));
                Diagnostic::new(&name, message).detail(difference(committed, computed))
            }
            State::Orphaned if is_of_lesson(&self.path) => {
                Diagnostic::new(&name, "this audit is orphaned: no lesson has it")
            }
            State::Orphaned => {
                Diagnostic::new(&name, "this audit is orphaned: its fixture is gone")
            }
        };
        problem.help("run `puzzlepress build`, review the change in `audits/`, and commit it")
    }
}

fn difference(committed: &str, computed: &str) -> String {
    let diff = TextDiff::from_lines(committed, computed)
        .unified_diff()
        .context_radius(DIFF_CONTEXT_LINES)
        .header("committed", "computed")
        .to_string();
    let mut shown: String = diff.split_inclusive('\n').take(MAX_DIFF_LINES).collect();
    let left_out = diff.lines().count().saturating_sub(MAX_DIFF_LINES);
    if left_out > 0 {
        shown.push_str(&format!("... and {left_out} more lines\n"));
    }
    shown
}

/// New audits, written but not yet in place.
pub struct Staged<'a> {
    staging: Staging,
    changes: &'a [Change],
}

pub fn stage<'a>(root: &Path, changes: &'a [Change]) -> Result<Staged<'a>, Diagnostic> {
    let staging = Staging::new(root.join(FOLDER), FOLDER);
    if staging.folder.exists() {
        changes.par_iter().try_for_each(|change| refuse_link(&staging, &change.path))?;
    }
    changes.par_iter().try_for_each(|change| match &change.state {
        State::Missing { computed } | State::Stale { computed, .. } => {
            staging.write(&change.path, computed.as_bytes())
        }
        State::Orphaned => Ok(()),
    })?;
    let orphans = changes.iter().filter(|change| matches!(change.state, State::Orphaned));
    staging.check_writable(orphans.map(|change| change.path.as_str()))?;
    Ok(Staged { staging, changes })
}

fn refuse_link(staging: &Staging, path: &str) -> Result<(), Diagnostic> {
    let Some(link) = staging.link_on_the_way(path) else {
        return Ok(());
    };
    Err(Diagnostic::new(
        &staging.name_of(link),
        "an audit cannot be written through a symbolic link",
    ))
}

impl Staged<'_> {
    pub fn commit(self) -> Result<(), Diagnostic> {
        for change in self.changes {
            if matches!(change.state, State::Orphaned) {
                self.staging.remove(&change.path)?;
            }
        }
        self.staging.commit_all()
    }
}
