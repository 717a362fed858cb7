//! Compiles a site: a function from its sources to output files, fixtures and diagnostics.
//!
//! In order: read the configuration and the theme, list the sources, solve the fixtures, outline
//! the lessons, render the pages, add the site-wide files, and check links and output paths.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::outline::Outline;
use super::output::TrackedOutput;
use super::page::{FinishedPage, Renderer};
use super::pages::{self, KeptPages, Reuse};
use super::solving::{self, KeptFixtures};
use super::sources::{self, Sources};
use super::{BaseUrl, Cache, Config, Output, extras};
use crate::lesson::audit::Tally;
use crate::lesson::{Fixtures, Lesson, Resources};
use crate::source::{self, Diagnostic, File, Text, has_errors};

#[derive(Clone, Default)]
pub struct Options {
    pub base_url: Option<BaseUrl>,
    pub drafts: bool,
    pub answer_keys: bool,
}

/// What a process that compiles again keeps in memory. It saves work, and never changes a result.
#[derive(Default)]
pub struct PreviousBuild {
    fixtures: KeptFixtures,
    pages: KeptPages,
}

#[derive(Default)]
pub struct Compiled {
    pub problems: Vec<Diagnostic>,
    /// `None` if compiling stopped before they were known.
    pub fixtures: Option<Fixtures>,
    /// Each after its lesson's path. `None` if the site has errors.
    pub lesson_audits: Option<Vec<(String, String)>>,
    pub answers: Tally,
    pub page_count: usize,
    pub solver_runs: usize,
}

/// `root` is canonical. Afterwards `previous` holds this build.
pub fn compile(
    root: &Path,
    options: &Options,
    cache: Option<&Cache>,
    previous: Option<&mut PreviousBuild>,
    output: &dyn Output,
) -> Compiled {
    let mut compiled = match run_steps(root, options, cache, previous, output) {
        Ok(compiled) => compiled,
        Err(problems) => Compiled { problems, ..Compiled::default() },
    };
    // One broken template would otherwise be reported for every page.
    let mut seen = HashSet::new();
    compiled.problems.retain(|problem| seen.insert(problem.one_line()));
    compiled.problems.sort_by(|a, b| a.file.cmp(&b.file));
    compiled
}

/// Only a broken configuration or theme stops it. After those, each step reports and goes on.
fn run_steps(
    root: &Path,
    options: &Options,
    cache: Option<&Cache>,
    mut previous: Option<&mut PreviousBuild>,
    output: &dyn Output,
) -> Result<Compiled, Vec<Diagnostic>> {
    let config = Config::load(root, options)?;
    let theme = config.load_theme(root)?;
    let mut problems = Vec::new();
    let sources = Sources::list(root, &config.theme, &mut problems);

    let kept_fixtures = previous.as_mut().map(|previous| &mut previous.fixtures);
    let solved = solving::solve_all(
        root,
        &sources.fixtures,
        &theme.words,
        cache,
        kept_fixtures,
        &mut problems,
    );

    let (drafts, lessons): (Vec<_>, Vec<_>) = read_lessons(&sources.lessons, &mut problems)
        .into_iter()
        .partition(|lesson| lesson.settings.draft && !options.drafts);
    // A title may hold facts. Where links lead is only known once there is an outline.
    let for_titles = Resources {
        theme: &theme,
        fixtures: &solved.fixtures,
        targets: &HashMap::new(),
        has_lesson_audits: config.lesson_audits,
    };
    let (outline, lessons) = Outline::of(lessons, &config.title, &for_titles, &mut problems);
    let targets = sources.link_targets(&outline, &drafts);

    let renderer = Renderer {
        config: &config,
        outline: &outline,
        resources: &Resources { targets: &targets, ..for_titles },
        has_answer_keys: options.answer_keys,
    };
    let reuse = previous.map(|previous| {
        let shared =
            [config.digest, theme.digest, solved.digest, sources::digest_targets(&targets)];
        Reuse {
            shared_digest: source::digest(shared.map(u128::to_le_bytes)),
            pages: &mut previous.pages,
        }
    });
    let pages = pages::render_all(&renderer, lessons, reuse, output);
    problems.extend(pages.iter().flat_map(|page| page.problems.iter().cloned()));
    problems.extend(pages::broken_anchors(&outline, &pages));
    add_other_files(&renderer, &sources, &pages, output, &mut problems);

    let mut answers = Tally::default();
    let mut lesson_audits = Vec::new();
    for (node, page) in outline.nodes.iter().zip(&pages) {
        answers += page.answers;
        if let Some(audit) = &page.audit {
            lesson_audits.push((node.source.clone(), audit.clone()));
        }
    }
    // Any error can leave numbers out of a lesson, so its audit is judged once they are mended.
    let lesson_audits = if has_errors(&problems) { None } else { Some(lesson_audits) };

    Ok(Compiled {
        problems,
        lesson_audits,
        answers,
        fixtures: Some(solved.fixtures),
        page_count: pages.len(),
        solver_runs: solved.solver_runs,
    })
}

fn read_lessons(files: &[File], problems: &mut Vec<Diagnostic>) -> Vec<Lesson> {
    let (lessons, found): (Vec<_>, Vec<_>) = files.par_iter().map(read_lesson).unzip();
    problems.extend(found.into_iter().flatten());
    lessons
}

fn read_lesson(file: &File) -> (Lesson, Vec<Diagnostic>) {
    match file.text() {
        Ok(text) => Lesson::parse(text),
        Err(problem) => {
            // An empty stand-in keeps the links to it from being errors too.
            let (stand_in, _) = Lesson::parse(Text::new(&file.name, ""));
            (stand_in, vec![problem])
        }
    }
}

/// Adds the copied and the site-wide files, and reports any two sources that want one path.
fn add_other_files(
    renderer: &Renderer,
    sources: &Sources,
    pages: &[Arc<FinishedPage>],
    output: &dyn Output,
    problems: &mut Vec<Diagnostic>,
) {
    let mut output = TrackedOutput::new(output);
    for (node, page) in renderer.outline.nodes.iter().zip(pages) {
        for file in &page.files {
            output.record(&file.path, &node.source);
        }
    }
    sources.copy_files(pages, &mut output, problems);
    extras::add(renderer, pages, &mut output, problems);
    problems.extend(output.into_conflicts());
}
