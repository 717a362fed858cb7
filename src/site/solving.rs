//! Reads and solves all of a site's fixtures, in parallel.
//!
//! A fixture comes from the first of these that has it: the previous build, the cache, its solver.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Cache;
use crate::base::words::Words;
use crate::fixture::genre::{Genre, Shelf};
use crate::fixture::{Entry, Solving, Unsolved};
use crate::kinds;
use crate::lesson::Fixtures;
use crate::source::{self, Diagnostic, File, paths};

/// The sound fixtures of the previous build, by the name of their file.
pub type KeptFixtures = HashMap<String, KeptFixture>;

pub struct KeptFixture {
    source_digest: u128,
    fixture: Entry,
}

#[derive(Default)]
pub struct AllSolved {
    pub fixtures: Fixtures,
    /// Changes whenever any fixture does.
    pub digest: u128,
    pub solver_runs: usize,
}

/// What became of one fixture. It may have both a result and problems.
#[derive(Default)]
struct Outcome {
    fixture: Option<Entry>,
    problems: Vec<Diagnostic>,
    source_digest: u128,
    solver_runs: usize,
    /// A genre's file is no fixture. It is read by those that name it.
    is_genre: bool,
}

/// Afterwards `kept` holds the fixtures of this build.
pub fn solve_all(
    root: &Path,
    files: &[File],
    words: &Words,
    cache: Option<&Cache>,
    in_first_language: Option<&Fixtures>,
    kept: Option<&mut KeptFixtures>,
    problems: &mut Vec<Diagnostic>,
) -> AllSolved {
    let shared_digest = shared_digest(root, words);
    let loader =
        Loader { root, words, cache, in_first_language, kept: kept.as_deref(), shared_digest };
    // One fixture may take a thousand times as long as the next, so each is a job of its own.
    let outcomes: Vec<_> = files.par_iter().with_max_len(1).map(|file| loader.load(file)).collect();
    if let Some(kept) = kept {
        *kept = worth_keeping(files, &outcomes);
    }

    let mut all = AllSolved::default();
    for (file, outcome) in files.iter().zip(outcomes).filter(|(_, outcome)| !outcome.is_genre) {
        let name = paths::without_extension(&file.name, "toml").expect("a fixture is a TOML file");
        if all.fixtures.insert(name.to_owned(), outcome.fixture).is_some() {
            let problem = Diagnostic::new(&file.name, "two fixtures have this name");
            problems.push(problem.help("rename one of them"));
        }
        all.digest = source::digest([all.digest, outcome.source_digest].map(u128::to_le_bytes));
        all.solver_runs += outcome.solver_runs;
        problems.extend(outcome.problems);
    }
    all
}

/// Of what any fixture may depend on: the site's genres, and the strings that its rules are put into.
fn shared_digest(root: &Path, words: &Words) -> u128 {
    let genres = Shelf { kinds: kinds::ALL, site: root }.digest();
    let strings = source::digest(words.iter().flat_map(|(key, text)| [key, text]));
    source::digest([genres, strings].map(u128::to_le_bytes))
}

/// A fixture with problems is read again, so that they are reported again.
fn worth_keeping(files: &[File], outcomes: &[Outcome]) -> KeptFixtures {
    let mut kept = KeptFixtures::new();
    for (file, outcome) in files.iter().zip(outcomes) {
        if let Some(fixture) = &outcome.fixture
            && outcome.problems.is_empty()
        {
            let fixture = fixture.clone();
            kept.insert(
                file.name.clone(),
                KeptFixture { source_digest: outcome.source_digest, fixture },
            );
        }
    }
    kept
}

/// What the solving threads share.
struct Loader<'a> {
    root: &'a Path,
    words: &'a Words,
    cache: Option<&'a Cache>,
    /// They have all the results that another language needs.
    in_first_language: Option<&'a Fixtures>,
    kept: Option<&'a KeptFixtures>,
    shared_digest: u128,
}

impl Loader<'_> {
    fn whole_digest(&self, own: u128) -> u128 {
        source::digest([own, self.shared_digest].map(u128::to_le_bytes))
    }

    fn load(&self, file: &File) -> Outcome {
        match self.read_and_solve(file) {
            Ok(outcome) => outcome,
            Err(problems) => Outcome { problems, ..Outcome::default() },
        }
    }

    fn read_and_solve(&self, file: &File) -> Result<Outcome, Vec<Diagnostic>> {
        let text = file.text()?;
        // This finds only a fixture that cites nothing: the others' digests cover their files too.
        if let Some(outcome) = self.unchanged(file, source::digest([&text.content])) {
            return Ok(outcome);
        }
        if Genre::is_in(&text.content) {
            return Ok(Outcome { is_genre: true, ..Outcome::default() });
        }
        let unsolved = Unsolved::read(kinds::ALL, text, &file.path, self.root, self.words)?;
        if let Some(outcome) = self.unchanged(file, unsolved.source_digest) {
            return Ok(outcome);
        }
        Ok(self.solve(file, unsolved))
    }

    /// The previous build's fixture, if it came from the same source.
    fn unchanged(&self, file: &File, own_digest: u128) -> Option<Outcome> {
        let source_digest = self.whole_digest(own_digest);
        let kept = self.kept?.get(&file.name)?;
        if kept.source_digest != source_digest {
            return None;
        }
        let fixture = Some(kept.fixture.clone());
        Some(Outcome { fixture, source_digest, ..Outcome::default() })
    }

    fn solve(&self, file: &File, unsolved: Unsolved) -> Outcome {
        let source_digest = self.whole_digest(unsolved.source_digest);
        let kept = self.kept.and_then(|kept| kept.get(&file.name)).map(|kept| &kept.fixture);
        let name = paths::without_extension(&file.name, "toml").expect("a fixture is a TOML file");
        let kept = self.in_first_language.and_then(|first| first.get(name)?.as_ref()).or(kept);
        let results = Results { kept, cache: self.cache, solver_runs: AtomicUsize::new(0) };
        let (fixture, problems) = unsolved.solve(&results);
        let solver_runs = results.solver_runs.into_inner();
        Outcome { fixture, problems, source_digest, solver_runs, is_genre: false }
    }
}

/// Where the puzzles of one file look for their results, and leave them.
struct Results<'a> {
    /// The previous build knows them too, when only prose has changed, even if there is no cache.
    kept: Option<&'a Entry>,
    cache: Option<&'a Cache>,
    solver_runs: AtomicUsize,
}

impl Solving for Results<'_> {
    fn known(&self, cache_key: u128) -> Option<Vec<u8>> {
        let mut kept = self.kept.into_iter().flat_map(Entry::members);
        let known = match kept.find(|fixture| fixture.cache_key == cache_key) {
            Some(fixture) => Some(fixture.solution.clone()),
            None => self.cache.and_then(|cache| cache.get(cache_key)),
        };
        if known.is_none() {
            self.solver_runs.fetch_add(1, Ordering::Relaxed);
        }
        known
    }

    fn found(&self, cache_key: u128, solution: &[u8]) {
        if let Some(cache) = self.cache {
            cache.put(cache_key, solution);
        }
    }
}
