//! Reads and solves all of a site's fixtures, in parallel.
//!
//! A fixture comes from the first of these that has it: the previous build, the cache, its solver.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::Cache;
use crate::base::words::Words;
use crate::fixture::{Fixture, Unsolved};
use crate::kinds;
use crate::lesson::Fixtures;
use crate::source::{self, Diagnostic, File, paths};

/// The sound fixtures of the previous build, by the name of their file.
pub type KeptFixtures = HashMap<String, KeptFixture>;

pub struct KeptFixture {
    source_digest: u128,
    fixture: Arc<Fixture>,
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
    fixture: Option<Arc<Fixture>>,
    problems: Vec<Diagnostic>,
    source_digest: u128,
    ran_solver: bool,
}

/// Afterwards `kept` holds the fixtures of this build.
pub fn solve_all(
    root: &Path,
    files: &[File],
    words: &Words,
    cache: Option<&Cache>,
    kept: Option<&mut KeptFixtures>,
    problems: &mut Vec<Diagnostic>,
) -> AllSolved {
    let loader = Loader { root, words, cache, kept: kept.as_deref() };
    // One fixture may take a thousand times as long as the next, so each is a job of its own.
    let outcomes: Vec<_> = files.par_iter().with_max_len(1).map(|file| loader.load(file)).collect();
    if let Some(kept) = kept {
        *kept = worth_keeping(files, &outcomes);
    }

    let mut all = AllSolved::default();
    for (file, outcome) in files.iter().zip(outcomes) {
        let name = paths::without_extension(&file.name, "toml").expect("a fixture is a TOML file");
        if all.fixtures.insert(name.to_owned(), outcome.fixture).is_some() {
            let problem = Diagnostic::new(&file.name, "two fixtures have this name");
            problems.push(problem.help("rename one of them"));
        }
        all.digest = source::digest([all.digest, outcome.source_digest].map(u128::to_le_bytes));
        if outcome.ran_solver {
            all.solver_runs += 1;
        }
        problems.extend(outcome.problems);
    }
    all
}

/// A fixture with problems is read again, so that they are reported again.
fn worth_keeping(files: &[File], outcomes: &[Outcome]) -> KeptFixtures {
    let mut kept = KeptFixtures::new();
    for (file, outcome) in files.iter().zip(outcomes) {
        if let Some(fixture) = &outcome.fixture
            && outcome.problems.is_empty()
        {
            let fixture = Arc::clone(fixture);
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
    kept: Option<&'a KeptFixtures>,
}

impl Loader<'_> {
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
        let unsolved = Unsolved::read(kinds::ALL, text, &file.path, self.root, self.words)?;
        if let Some(outcome) = self.unchanged(file, unsolved.source_digest) {
            return Ok(outcome);
        }
        Ok(self.solve(file, unsolved))
    }

    /// The previous build's fixture, if it came from the same source.
    fn unchanged(&self, file: &File, source_digest: u128) -> Option<Outcome> {
        let kept = self.kept?.get(&file.name)?;
        if kept.source_digest != source_digest {
            return None;
        }
        let fixture = Some(Arc::clone(&kept.fixture));
        Some(Outcome { fixture, source_digest, ..Outcome::default() })
    }

    fn solve(&self, file: &File, unsolved: Unsolved) -> Outcome {
        let source_digest = unsolved.source_digest;
        let known = self.known_solution(file, unsolved.cache_key());
        let (fixture, problems) = unsolved.solve(known.as_deref(), None, &|_, _| {});
        if let Some(cache) = self.cache
            && let Some(fixture) = &fixture
            && known.as_ref() != Some(&fixture.solution)
        {
            cache.put(fixture.cache_key, &fixture.solution);
        }
        Outcome {
            fixture: fixture.map(Arc::new),
            problems,
            source_digest,
            ran_solver: known.is_none(),
        }
    }

    /// The previous build knows it too, when only prose has changed, even if there is no cache.
    fn known_solution(&self, file: &File, cache_key: u128) -> Option<Vec<u8>> {
        if let Some(kept) = self.kept.and_then(|kept| kept.get(&file.name))
            && kept.fixture.cache_key == cache_key
        {
            return Some(kept.fixture.solution.clone());
        }
        self.cache?.get(cache_key)
    }
}
