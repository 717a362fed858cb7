//! Reads and solves all of a site's fixtures, in parallel.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::Reusable;
use crate::base::words::Words;
use crate::fixture::{Fixture, Unsolved};
use crate::lesson::Fixtures;
use crate::source::{self, Diagnostic, File, paths};

pub struct AllSolved {
    pub fixtures: Fixtures,
    /// Changes whenever any fixture does.
    pub digest: u128,
    pub solver_runs: usize,
}

#[derive(Default)]
struct Outcome {
    fixture: Option<Arc<Fixture>>,
    problems: Vec<Diagnostic>,
    source_digest: u128,
    ran_solver: bool,
}

pub fn solve_all(
    root: &Path,
    files: &[File],
    words: &Words,
    reusable: &mut Reusable,
    problems: &mut Vec<Diagnostic>,
) -> AllSolved {
    // One fixture may take a thousand times as long as the next, so each is a job of its own.
    let outcomes: Vec<_> = files
        .par_iter()
        .with_max_len(1)
        .map(|file| {
            solve_one(root, file, words, reusable)
                .unwrap_or_else(|problems| Outcome { problems, ..Outcome::default() })
        })
        .collect();
    reusable.fixtures.clear();
    let mut all = AllSolved { fixtures: Fixtures::new(), digest: 0, solver_runs: 0 };
    for (file, outcome) in files.iter().zip(outcomes) {
        if let Some(fixture) = outcome.fixture.clone().filter(|_| outcome.problems.is_empty()) {
            reusable.fixtures.insert(file.name.clone(), (outcome.source_digest, fixture));
        }
        let name = paths::without_extension(&file.name, "toml").unwrap_or_default();
        if all.fixtures.insert(name.to_owned(), outcome.fixture).is_some() {
            problems.push(
                Diagnostic::new(&file.name, "two fixtures have this name")
                    .help("rename one of them"),
            );
        }
        all.digest = source::digest([all.digest, outcome.source_digest].map(u128::to_le_bytes));
        all.solver_runs += usize::from(outcome.ran_solver);
        problems.extend(outcome.problems);
    }
    all
}

fn solve_one(
    root: &Path,
    file: &File,
    words: &Words,
    reusable: &Reusable,
) -> Result<Outcome, Vec<Diagnostic>> {
    let remembered = |source_digest: u128| {
        let (_, fixture) =
            reusable.fixtures.get(&file.name).filter(|(known, _)| *known == source_digest)?;
        Some(Outcome { fixture: Some(Arc::clone(fixture)), source_digest, ..Outcome::default() })
    };
    let text = file.text()?;
    // This finds only a fixture that cites nothing: the others' digests cover their files too.
    if let Some(outcome) = remembered(source::digest([&text.content])) {
        return Ok(outcome);
    }
    let unsolved = Unsolved::read(crate::kinds::ALL, text, &file.path, root, words)?;
    let source_digest = unsolved.source_digest;
    if let Some(outcome) = remembered(source_digest) {
        return Ok(outcome);
    }
    let cache = reusable.cache.as_ref();
    let cached = cache.and_then(|cache| cache.get(unsolved.cache_key()));
    let (fixture, problems) = unsolved.solve(cached.as_deref(), None, &|_, _| {});
    if let (Some(cache), Some(fixture)) = (cache, &fixture)
        && cached.as_ref() != Some(&fixture.solution)
    {
        cache.put(fixture.cache_key, &fixture.solution);
    }
    Ok(Outcome {
        fixture: fixture.map(Arc::new),
        problems,
        source_digest,
        ran_solver: cached.is_none(),
    })
}
