//! The teacher's page, and the page that a learning platform launches.

use std::collections::BTreeSet;

use serde::Serialize;
use tera::Context;

use super::catalogue::Listing;
use super::compile::Compiled;
use super::extras::{add_asset, add_unless_replaced};
use super::output::TrackedOutput;
use super::page::Renderer;
use super::scorm::{LAUNCHER, Scope};
use super::sheets::{ANSWER_KEY, TEACHERS_EDITION, WHOLE_WORKSHEET, WORKSHEET};
use super::variables::PageVariables;
use super::{Catalogue, Options};
use crate::source::{Diagnostic, has_errors, paths};
use crate::theme::Asset;

const TEACHERS_PAGE: &str = "teacher.html";

/// A lesson on the teacher's page, with the addresses of what it has.
#[derive(Serialize)]
struct Taught<'a> {
    title: &'a str,
    edition: String,
    worksheet: Option<String>,
    key: Option<String>,
}

/// All that a launcher needs to know of its package.
#[derive(Serialize)]
struct Launched<'a> {
    start: &'a str,
    lessons: Vec<&'a Listing>,
    is_whole: bool,
}

pub fn add(
    renderer: &Renderer,
    options: &Options,
    output: &mut TrackedOutput,
    built: &mut Compiled,
) {
    let Compiled { catalogue, problems, .. } = built;
    if options.answer_keys {
        let page = teachers_page(renderer, catalogue, output);
        add_unless_replaced(TEACHERS_PAGE, page, output, problems);
    }
    if let Some(scope) = options.scorm.as_ref().filter(|_| !has_errors(problems)) {
        let page = launcher(renderer, catalogue, scope, output);
        add_unless_replaced(LAUNCHER, page, output, problems);
    }
}

/// For a page at the top that loads `data` from a script of its own.
fn context(
    renderer: &Renderer,
    title: &str,
    data: &impl Serialize,
    output: &mut TrackedOutput,
) -> Context {
    let json = serde_json::to_string(data).expect("a catalogue is plain data");
    let data = Asset::new(
        "classroom-data",
        "js",
        format!("document.currentScript.payload = {json};\n").into(),
    );
    let [styles, script] = renderer.resources.theme.classroom_assets();
    let mut variables = PageVariables::titled(title);
    variables.unlisted = true;
    let mut context = renderer.context("", &variables);
    for (name, asset) in [("styles", styles), ("script", script), ("data", data)] {
        context.insert(name, &asset.path);
        add_asset(&asset, output);
    }
    context
}

fn teachers_page(
    renderer: &Renderer,
    catalogue: &Catalogue,
    output: &mut TrackedOutput,
) -> Result<String, Diagnostic> {
    let theme = renderer.resources.theme;
    let mut context = context(renderer, theme.words.get("classroom.title"), catalogue, output);
    let taught: Vec<_> = catalogue.lessons.iter().filter_map(Taught::of).collect();
    context.insert("lessons", &taught);
    // A translation may have an exercise of a kind that its original lacks.
    let exercises = catalogue.lessons.iter().flat_map(|lesson| &lesson.exercises);
    for module in exercises.map(|exercise| exercise.module).collect::<BTreeSet<_>>() {
        for asset in crate::theme::checker_assets(module, &theme.words) {
            add_asset(&asset, output);
        }
    }
    theme.render(TEACHERS_PAGE, &context)
}

impl<'a> Taught<'a> {
    fn of(lesson: &'a Listing) -> Option<Self> {
        let url = |name: &str| {
            let path = format!("{}{name}", lesson.page.address);
            lesson.page.files.contains(&path).then(|| paths::url_encoded(&path).into_owned())
        };
        Some(Self {
            title: &lesson.title,
            edition: url(TEACHERS_EDITION)?,
            worksheet: url(WHOLE_WORKSHEET).or_else(|| url(WORKSHEET)),
            key: url(ANSWER_KEY),
        })
    }
}

fn launcher(
    renderer: &Renderer,
    catalogue: &Catalogue,
    scope: &Scope,
    output: &mut TrackedOutput,
) -> Result<String, Diagnostic> {
    let (start, lessons) = scope.select(catalogue)?;
    let launched = Launched { start: &start.url, lessons, is_whole: scope.lesson.is_none() };
    let context = context(renderer, &start.title, &launched, output);
    renderer.resources.theme.render("scorm.html", &context)
}
