//! The steps that `build`, `serve` and `check` share.
//!
//! In order: lock the site, open the cache, compile, compare the audits, and if all is well commit
//! the audits and prune the cache. `check` only compiles and compares.

use std::path::Path;
use std::{env, fs};

use super::compile::{Options, PreviousBuild, compile};
use super::{Cache, Catalogue, Output, audits};
use crate::fixture::Entry;
use crate::lesson::Fixtures;
use crate::lesson::audit::Tally;
use crate::source::{self, Diagnostic, has_errors};

#[derive(Clone, Copy)]
pub enum Caching {
    On,
    Off,
}

/// One pass over a site. `root` is canonical.
pub struct Pipeline<'a> {
    root: &'a Path,
    cache: Option<Cache>,
    /// Held until the pipeline is dropped.
    _lock: Option<fs::File>,
}

/// What compiling found. Nothing is committed yet.
pub struct Outcome {
    pub problems: Vec<Diagnostic>,
    pub audit_changes: Vec<audits::Change>,
    pub fixtures: Fixtures,
    pub catalogue: Catalogue,
    pub answers: Tally,
    pub page_count: usize,
    pub solver_runs: usize,
}

impl Outcome {
    pub fn is_sound(&self) -> bool {
        !has_errors(&self.problems)
    }
}

impl<'a> Pipeline<'a> {
    /// Trusts no cache, and waits for nobody.
    pub fn for_checking(root: &'a Path) -> Self {
        Self { root, cache: None, _lock: None }
    }

    /// Waits until no other puzzlepress is writing to this site.
    pub fn for_writing(root: &'a Path, caching: Caching) -> Self {
        let lock = lock(root);
        let cache = match caching {
            Caching::On => Cache::open(root),
            Caching::Off => None,
        };
        Self { root, cache, _lock: lock }
    }

    /// Compiles the site into `output`, and compares its audits with those on disk.
    pub fn compile(
        &self,
        options: &Options,
        previous: Option<&mut PreviousBuild>,
        output: &dyn Output,
    ) -> Outcome {
        let compiled = compile(self.root, options, self.cache.as_ref(), previous, output);
        let mut outcome = Outcome {
            problems: compiled.problems,
            audit_changes: Vec::new(),
            fixtures: Fixtures::new(),
            catalogue: compiled.catalogue,
            answers: compiled.answers,
            page_count: compiled.page_count,
            solver_runs: compiled.solver_runs,
        };
        // Without the fixtures, every audit would look orphaned.
        if let Some(fixtures) = compiled.fixtures {
            let lessons = compiled.lesson_audits.as_deref();
            outcome.audit_changes =
                audits::compare(self.root, &fixtures, lessons, &mut outcome.problems);
            outcome.fixtures = fixtures;
        }
        outcome
    }

    /// Puts a sound outcome on disk. `commit_output` runs once the new audits are written, and
    /// before they move into place, so a failure to write either changes neither.
    pub fn commit<T>(
        &self,
        outcome: &Outcome,
        commit_output: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let staged_audits = audits::stage(self.root, &outcome.audit_changes)?;
        let committed = commit_output()?;
        staged_audits.commit()?;
        // Only a sound build can prune: a broken fixture does not say which result is its own.
        if let Some(cache) = &self.cache {
            let fixtures = outcome.fixtures.values().flatten().flat_map(Entry::members);
            cache.prune(&fixtures.map(|fixture| fixture.cache_key).collect());
        }
        Ok(committed)
    }
}

/// `None` where the system cannot lock. Windows cannot open a folder, and a lock on a file there
/// keeps others from reading it, so it gets a file of its own outside the site.
fn lock(root: &Path) -> Option<fs::File> {
    let opened = if cfg!(windows) {
        let name = source::short_digest([root.as_os_str().as_encoded_bytes()]);
        let file = env::temp_dir().join(format!("puzzlepress-{name}.lock"));
        fs::File::options().create(true).write(true).truncate(false).open(file)
    } else {
        fs::File::open(root)
    };
    opened.ok().filter(|file| file.lock().is_ok())
}
