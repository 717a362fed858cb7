//! Compiles a site: a function from its sources to output files, audits and diagnostics.
//!
//! In order: read the configuration and the theme, list the sources, solve the fixtures, outline
//! the lessons, render the pages, add the site-wide files, and check links and output paths.

pub mod audits;
mod cache;
mod claims;
mod config;
mod destination;
mod extras;
mod outline;
mod page;
mod pages;
mod sheets;
mod solving;
mod sources;
mod staging;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

pub use cache::Cache;
pub use config::{BaseUrl, Config};
pub use destination::Destination;
pub use staging::lock;

use crate::fixture::Fixture;
use crate::lesson::{Fixtures, Lesson, Resources};
use crate::source::{self, Diagnostic, File};
use crate::theme::Theme;
use claims::Claims;
use outline::Outline;
use sources::Sources;

/// The folders that a site is made from, apart from the files at its top.
pub const SOURCE_FOLDERS: [&str; 5] = ["content", "static", "templates", "styles", "themes"];

#[derive(Clone, Default)]
pub struct Options {
    pub base_url: Option<BaseUrl>,
    pub drafts: bool,
    pub answer_keys: bool,
}

/// Takes the output files as they are made, from any thread.
pub trait Output: Sync {
    fn put(&self, path: &str, bytes: &Arc<Vec<u8>>);
}

/// What one compilation leaves for the next. It only ever saves work, and never changes a result.
#[derive(Default)]
pub struct Reusable {
    pub cache: Option<Cache>,
    /// Whether to keep whole pages, which is only worth it in a process that compiles again.
    pub keeps_pages: bool,
    /// By name, with the digest of their source.
    fixtures: HashMap<String, (u128, Arc<Fixture>)>,
    pages: HashMap<u128, Arc<page::Built>>,
}

#[derive(Default)]
pub struct Compiled {
    pub problems: Vec<Diagnostic>,
    /// `None` if compiling stopped before they were known.
    pub fixtures: Option<Fixtures>,
    pub pages: usize,
    pub solver_runs: usize,
}

impl Reusable {
    /// Call it only after a sound build: a broken fixture does not say which result is its own.
    pub fn prune_cache(&self, fixtures: &Fixtures) {
        if let Some(cache) = &self.cache {
            cache.prune(&fixtures.values().flatten().map(|fixture| fixture.cache_key).collect());
        }
    }
}

/// `root` is canonical.
pub fn compile(
    root: &Path,
    options: &Options,
    reusable: &mut Reusable,
    output: &dyn Output,
) -> Compiled {
    let mut compiled = Compiled::default();
    match Config::load(root, options).and_then(|config| Ok((config.load_theme(root)?, config))) {
        Ok((theme, config)) => {
            compile_with(root, &config, &theme, options, reusable, output, &mut compiled)
        }
        Err(problems) => compiled.problems = problems,
    }
    // One broken template would otherwise be reported for every page.
    let mut seen = std::collections::HashSet::new();
    compiled.problems.retain(|problem| seen.insert(problem.one_line()));
    compiled.problems.sort_by(|a, b| a.file.cmp(&b.file));
    compiled
}

fn compile_with(
    root: &Path,
    config: &Config,
    theme: &Theme,
    options: &Options,
    reusable: &mut Reusable,
    output: &dyn Output,
    compiled: &mut Compiled,
) {
    let problems = &mut compiled.problems;
    let sources = Sources::list(root, &config.theme, problems);
    let solved = solving::solve_all(root, &sources.fixtures, &theme.words, reusable, problems);
    let lessons = read_lessons(&sources.lessons, problems);
    let (drafts, lessons): (Vec<_>, Vec<_>) =
        lessons.into_iter().partition(|lesson| lesson.settings.draft && !options.drafts);
    let titling = Resources { theme, fixtures: &solved.fixtures, targets: &HashMap::new() };
    let (outline, lessons) = Outline::of(lessons, &config.title, &titling, problems);
    let targets = sources.targets(&outline, &drafts);
    let resources = Resources { targets: &targets, ..titling };
    let site = page::Site {
        config,
        outline: &outline,
        resources: &resources,
        has_answer_keys: options.answer_keys,
    };
    let shared = reusable.keeps_pages.then(|| {
        let numbers = [config.digest, theme.digest, solved.digest, sources::digest(&targets)];
        source::digest(numbers.map(u128::to_le_bytes))
    });
    let built = pages::build_all(&site, lessons, shared, &mut reusable.pages, output);
    problems.extend(built.iter().flat_map(|page| page.problems.iter().cloned()));
    problems.extend(pages::broken_anchors(&outline, &built));
    let mut claims = Claims::new(output);
    for (node, page) in outline.nodes.iter().zip(&built) {
        page.files.iter().for_each(|(path, _)| claims.note(path, &node.source));
    }
    sources.copy_files(&built, &mut claims, problems);
    extras::add(&site, &built, &mut claims, problems);
    problems.extend(claims.conflicts());
    (compiled.pages, compiled.solver_runs) = (built.len(), solved.solver_runs);
    compiled.fixtures = Some(solved.fixtures);
}

fn read_lessons(files: &[File], problems: &mut Vec<Diagnostic>) -> Vec<Lesson> {
    let read = |file: &File| match file.text() {
        Ok(text) => Lesson::parse(text),
        // An empty stand-in keeps the links to it from being errors too.
        Err(problem) => (Lesson::parse(source::Text::new(&file.name, "")).0, vec![problem]),
    };
    let (lessons, found): (Vec<_>, Vec<_>) = files.par_iter().map(read).unzip();
    problems.extend(found.into_iter().flatten());
    lessons
}

/// Marks a change to the disk that is only tidying or saving work, and so may fail unreported.
fn best_effort(_outcome: std::io::Result<()>) {}
