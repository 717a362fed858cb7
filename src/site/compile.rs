//! Compiles a site: a function from its sources to output files, fixtures and diagnostics.
//!
//! In order: read the configuration and the theme, list the sources, solve the fixtures, outline
//! the lessons, render the pages, add the site-wide files, and check links and output paths.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::languages::{self, Assigned};
use super::outline::{Node, Outline};
use super::output::TrackedOutput;
use super::page::{FinishedPage, Renderer};
use super::pages::{self, KeptPages, Reuse};
use super::scorm::Scope;
use super::solving::{self, AllSolved, KeptFixtures};
use super::sources::{self, Sources};
use super::{BaseUrl, Cache, Catalogue, Config, Output, classroom, extras, link_check, travel};
use crate::lesson::audit::Tally;
use crate::lesson::{Fixtures, Lesson, Resources, Sheet, Targets};
use crate::source::{self, Diagnostic, File, Text, has_errors, paths};
use crate::theme::Theme;

#[derive(Clone, Default)]
pub struct Options {
    pub base_url: Option<BaseUrl>,
    pub drafts: bool,
    pub answer_keys: bool,
    /// Whether learners' work will be judged, by the catalogue.
    pub judges_work: bool,
    /// What a learning platform is to launch.
    pub scorm: Option<Scope>,
}

/// What a process that compiles again keeps in memory. It saves work, and never changes a result.
#[derive(Default)]
pub struct PreviousBuild {
    by_language: Vec<Kept>,
}

#[derive(Default)]
struct Kept {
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
    pub catalogue: Catalogue,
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

/// What the site has in one language, before its pages are outlined.
struct Setting {
    config: Config,
    theme: Theme,
    solved: AllSolved,
}

/// The finished pages of one language.
pub struct Pages<'a> {
    pub renderer: Renderer<'a>,
    pub pages: Vec<Arc<FinishedPage>>,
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
    if let Some(previous) = &mut previous {
        previous.by_language.resize_with(config.languages.len(), Kept::default);
    }
    let mut problems = Vec::new();
    let sources = Sources::list(root, &config.theme, &mut problems);
    problems.extend(travel::warnings(sources.names()));
    problems.extend(sources.would_be_indexes());
    let mut settings: Vec<Setting> = Vec::new();
    for (index, language) in config.languages.iter().enumerate() {
        let config = config.in_language(language);
        let theme = config.load_theme(root)?;
        problems.extend(language.lack_of_strings(&theme));
        let first = settings.first().map(|first| &first.solved.fixtures);
        let kept = previous.as_mut().map(|previous| &mut previous.by_language[index].fixtures);
        let files = &sources.fixtures;
        let solved =
            solving::solve_all(root, files, &theme.words, cache, first, kept, &mut problems);
        settings.push(Setting { config, theme, solved });
    }

    let lessons = read_lessons(&sources.lessons, &mut problems);
    let mut drafts = Vec::new();
    // A title may hold facts. Where links lead is only known once there is an outline.
    let no_targets = Targets::default();
    let mut outlines = Vec::new();
    let mut outlined = Vec::new();
    let assigned = languages::assign(lessons, &config, &mut problems);
    for ((setting, language), lessons) in settings.iter().zip(&config.languages).zip(assigned) {
        let lessons = without_drafts(lessons, options, &mut drafts, &mut problems);
        let resources = setting.resources(&no_targets, options);
        let (title, folder) = (&setting.config.title, &language.folder);
        let (outline, lessons) = Outline::of(lessons, title, folder, &resources, &mut problems);
        outlines.push(outline);
        outlined.push(lessons);
    }

    let targets: Vec<_> =
        outlines.iter().map(|outline| sources.link_targets(outline, &outlines, &drafts)).collect();
    let resources: Vec<_> =
        settings.iter().zip(&targets).map(|(it, targets)| it.resources(targets, options)).collect();
    let mut all = Vec::new();
    for (index, lessons) in outlined.into_iter().enumerate() {
        let renderer = Renderer {
            config: &settings[index].config,
            outline: &outlines[index],
            resources: &resources[index],
            has_answer_keys: options.answer_keys,
            all_outlines: &outlines,
        };
        let reuse = previous.as_mut().map(|previous| Reuse {
            shared_digest: settings[index].digest(sources::digest_targets(&targets[index])),
            pages: &mut previous.by_language[index].pages,
        });
        let pages = pages::render_all(&renderer, lessons, reuse, output);
        problems.extend(pages.iter().flat_map(|page| page.problems.iter().cloned()));
        all.push(Pages { renderer, pages });
    }
    problems.extend(languages::differing_exercises(&all));

    let mut compiled = Compiled { problems, ..Compiled::default() };
    if options.needs_catalogue() {
        compiled.catalogue = Catalogue::of(&all);
    }
    let mut output = TrackedOutput::new(output);
    add_copied_files(&all, &sources, &drafts, &mut output, &mut compiled.problems);
    for pages in &all {
        extras::add_for_language(pages, &mut output, &mut compiled.problems);
    }
    extras::add_shared(&all, &mut output, &mut compiled.problems);
    classroom::add(&all[0].renderer, options, &mut output, &mut compiled);
    compiled.problems.extend(link_check::broken_links(&all, &output));
    compiled.problems.extend(output.into_conflicts());
    compiled.tally(&all);

    compiled.solver_runs = settings.iter().map(|setting| setting.solved.solver_runs).sum();
    compiled.fixtures = Some(settings.swap_remove(0).solved.fixtures);
    Ok(compiled)
}

impl Options {
    fn needs_catalogue(&self) -> bool {
        self.answer_keys || self.judges_work || self.scorm.is_some()
    }
}

impl Setting {
    fn resources<'a>(&'a self, targets: &'a Targets, options: &Options) -> Resources<'a> {
        Resources {
            theme: &self.theme,
            fixtures: &self.solved.fixtures,
            targets,
            macros: &self.config.macros,
            has_lesson_audits: self.config.lesson_audits,
            keeps_specs: options.answer_keys || options.judges_work,
        }
    }

    /// Of all that its pages have in common.
    fn digest(&self, of_targets: u128) -> u128 {
        let parts = [self.config.digest, self.theme.digest, self.solved.digest, of_targets];
        source::digest(parts.map(u128::to_le_bytes))
    }
}

impl Pages<'_> {
    pub fn iter(&self) -> impl Iterator<Item = (&Node, &FinishedPage)> {
        self.renderer.outline.nodes.iter().zip(self.pages.iter().map(Arc::as_ref))
    }
}

impl Compiled {
    /// A page that only stands in for a translation is not counted.
    fn tally(&mut self, all: &[Pages]) {
        let mut audits = Vec::new();
        for (node, page) in all.iter().flat_map(Pages::iter).filter(|(it, _)| !it.is_fallback) {
            self.page_count += 1;
            self.answers += page.answers;
            audits.extend(page.audit.clone().map(|audit| (node.source.clone(), audit)));
        }
        // Any error can leave numbers out of a lesson, so its audit is judged once they are mended.
        self.lesson_audits = (!has_errors(&self.problems)).then_some(audits);
    }
}

/// Moves those that this build leaves out to `drafts`, and warns of the pages under them.
fn without_drafts(
    lessons: Vec<Assigned>,
    options: &Options,
    drafts: &mut Vec<Lesson>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Assigned> {
    let (left_out, kept): (Vec<_>, Vec<_>) =
        lessons.into_iter().partition(|it| it.lesson.settings.draft && !options.drafts);
    for draft in left_out.into_iter().filter(|draft| !draft.is_fallback) {
        let (folder, file) = paths::split(&draft.name);
        if file.eq_ignore_ascii_case("index.md") && folder != "content/" {
            for below in kept.iter().filter(|it| !it.is_fallback && it.name.starts_with(folder)) {
                let message = format!("this is published, though `{}` is a draft", draft.name);
                let warning = Diagnostic::new(&below.lesson.text.name, message);
                problems.push(warning.help("give it `draft = true` too").into_warning());
            }
        }
        drafts.push(draft.lesson);
    }
    kept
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

/// Notes the pages' own files, and copies the others that are not only for teachers or drafts.
fn add_copied_files(
    all: &[Pages],
    sources: &Sources,
    drafts: &[Lesson],
    output: &mut TrackedOutput,
    problems: &mut Vec<Diagnostic>,
) {
    let Renderer { config, resources, has_answer_keys, .. } = all[0].renderer;
    let mut linked = HashSet::new();
    let mut private = HashSet::new();
    for (node, page) in all.iter().flat_map(Pages::iter) {
        for file in &page.files {
            output.record(&file.path, &node.source);
        }
        linked.extend(page.links.iter().map(|link| link.output.as_str()));
        let of_teachers = if has_answer_keys { &mut linked } else { &mut private };
        of_teachers.extend(page.teachers_links.iter().map(String::as_str));
    }
    let of_draft =
        |draft: &Lesson| draft.render("", Some(Sheet::TEACHERS_EDITION), resources).links;
    let drafts_links: Vec<_> = drafts.par_iter().flat_map(of_draft).collect();
    private.extend(drafts_links.iter().map(|link| link.output.as_str()));
    let is_named_elsewhere = |name: &str| {
        let is_preview = config.image.as_ref().is_some_and(|image| image.ends_with(name));
        is_preview || resources.theme.names_file(name)
    };
    sources.copy_files(&linked, &private, &is_named_elsewhere, output, problems);
}
