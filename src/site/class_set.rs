//! A different numbered sheet for each child, and one key for them all.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::{Config, Options};
use crate::fixture::{Entry, Fixture};
use crate::lesson::{Fixtures, Lesson, Macros, Resources, Sheet, Targets};
use crate::source::{Diagnostic, Text, has_errors};
use crate::theme::Theme;

/// A kind's task is the first of these that it has.
const TASK_VIEWS: [&str; 3] = ["builder", "editor", "board"];

#[derive(Serialize)]
struct Page {
    number: usize,
    /// HTML.
    content: String,
    cut_outs: String,
}

/// The theme of the site at `root`, or outside a site the default one.
pub fn theme(root: Option<&Path>) -> Result<Theme, Vec<Diagnostic>> {
    match root {
        Some(root) => Config::load(root, &Options::default())?.load_theme(root),
        None => Ok(Theme::plain()),
    }
}

/// One page of HTML that needs no other file. Each child has one of `puzzles`.
pub fn render(
    puzzles: &[Arc<Fixture>],
    title: &str,
    sheet: Sheet,
    theme: &Theme,
) -> Result<String, Vec<Diagnostic>> {
    let mut pages = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let views = puzzle.view_names();
        let view = TASK_VIEWS.iter().find(|view| views.contains(view)).expect("each has a board");
        let markdown =
            format!("```puzzle\nuse = \"puzzle\"\nshow = \"{view}\"\nprint = true\n```\n");
        let (lesson, _) = Lesson::parse(Text::new("content/sheet.md", markdown));
        let fixtures =
            Fixtures::from([("content/puzzle".into(), Some(Entry::One(Arc::clone(puzzle))))]);
        let resources = Resources {
            theme,
            fixtures: &fixtures,
            targets: &Targets::default(),
            macros: &Macros::default(),
            has_lesson_audits: false,
            keeps_specs: false,
        };
        let rendered = lesson.render("", Some(sheet), &resources);
        if has_errors(&rendered.problems) {
            return Err(rendered.problems);
        }
        pages.push(Page { number: index + 1, content: rendered.html, cut_outs: rendered.cut_outs });
    }
    let styles = String::from_utf8_lossy(&theme.places_styles.bytes).replace("</", "<\\/");
    let mut context = tera::Context::new();
    context.insert("title", title);
    context.insert("is_key", &sheet.is_key);
    context.insert("sheets", &pages);
    context.insert_value("inline_styles", tera::Value::safe_string(&styles));
    Ok(theme.render("class-set.html", &context)?)
}
