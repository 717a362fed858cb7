//! Compares the `audits/` folder with the fixtures, for `check` to report and `build` to mend.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use similar::TextDiff;

use super::staging::Staging;
use crate::fixture::{self, AUDIT_HEADER};
use crate::lesson::Fixtures;
use crate::source::{self, Diagnostic, Text};

pub const FOLDER: &str = "audits";
const DIFF_LINES: usize = 80;

/// One audit that is missing, stale or orphaned.
pub struct Change<'a> {
    /// Within the folder.
    path: String,
    old: Option<String>,
    new: Option<&'a str>,
}

/// Where in the folder the fixture `content/a/x` has its audit.
pub fn path_of(fixture: &str) -> String {
    format!("{}.txt", fixture.strip_prefix("content/").unwrap_or(fixture))
}

pub fn compare<'a>(
    root: &Path,
    fixtures: &'a Fixtures,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Change<'a>> {
    let mut pairs = BTreeMap::new();
    for file in source::scan(root, FOLDER, source::Hidden::Skip, problems) {
        match file.name.strip_prefix("audits/") {
            Some(path) if path.ends_with(".txt") => {
                _ = pairs.insert(path.to_owned(), (Some(file), None))
            }
            Some(_) => {}
            None => problems.push(Diagnostic::new(FOLDER, "`audits` must be a folder")),
        }
    }
    for (name, fixture) in fixtures {
        let path = path_of(name);
        match fixture {
            Some(fixture) => pairs.entry(path).or_default().1 = Some(fixture.audit.as_str()),
            // Its audit cannot be judged until it is mended.
            None => _ = pairs.remove(&path),
        }
    }
    let change = |(path, (file, new)): (String, (Option<source::File>, Option<&'a str>))| {
        // Decoding evens out line ends, which git may have changed.
        let old = file.map(|file| {
            file.bytes().and_then(|bytes| Text::decode(&path, bytes)).unwrap_or_default().content
        });
        let is_someone_elses =
            new.is_none() && old.as_ref().is_some_and(|old| !old.starts_with(AUDIT_HEADER));
        (old.as_deref() != new && !is_someone_elses).then_some(Change { path, old, new })
    };
    pairs.into_par_iter().filter_map(change).collect()
}

impl Change<'_> {
    /// One line for `build` to print.
    pub fn gist(&self) -> String {
        let gist = match (&self.old, self.new) {
            (Some(old), Some(new)) => fixture::gist(old, new),
            (None, _) => "new".to_owned(),
            (_, None) => "removed".to_owned(),
        };
        format!("{FOLDER}/{}: {gist}", self.path)
    }

    pub fn is_new(&self) -> bool {
        self.old.is_none()
    }

    pub fn as_problem(&self) -> Diagnostic {
        let name = format!("{FOLDER}/{}", self.path);
        let problem = match (&self.old, self.new) {
            (Some(old), Some(new)) => {
                Diagnostic::new(&name, format!("this audit is stale: {}", fixture::gist(old, new)))
                    .detail(difference(old, new))
            }
            (None, _) => Diagnostic::new(&name, "this audit is missing"),
            (_, None) => Diagnostic::new(&name, "this audit is orphaned: its fixture is gone"),
        };
        problem.help("run `puzzlepress build`, review the change in `audits/`, and commit it")
    }
}

fn difference(old: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(old, new)
        .unified_diff()
        .context_radius(1)
        .header("committed", "computed")
        .to_string();
    let more = diff.lines().count().saturating_sub(DIFF_LINES);
    let shown: String = diff.split_inclusive('\n').take(DIFF_LINES).collect();
    if more == 0 { shown } else { format!("{shown}... and {more} more lines\n") }
}

/// New audits, written but not yet in place.
pub struct Staged<'a> {
    staging: Staging,
    changes: &'a [Change<'a>],
}

pub fn stage<'a>(root: &Path, changes: &'a [Change]) -> Result<Staged<'a>, Diagnostic> {
    let staging = Staging::new(root.join(FOLDER), FOLDER);
    let has_folder = staging.folder.exists();
    changes.par_iter().try_for_each(|Change { path, new, .. }| {
        if let Some(link) = has_folder.then(|| staging.link_on_the_way(path)).flatten() {
            return Err(Diagnostic::new(
                &staging.name_of(link),
                "an audit cannot be written through a symbolic link",
            ));
        }
        new.map_or(Ok(()), |new| staging.write(path, new.as_bytes()))
    })?;
    Ok(Staged { staging, changes })
}

impl Staged<'_> {
    pub fn commit(self) -> Result<(), Diagnostic> {
        let mut orphans = self.changes.iter().filter(|change| change.new.is_none());
        orphans.try_for_each(|orphan| self.staging.remove(&orphan.path))?;
        self.staging.commit("")
    }
}
