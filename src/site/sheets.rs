//! Renders a lesson's worksheet, its answer key and its teacher's edition.

use tera::Value;

use super::outline::Node;
use super::page::{PageFile, Renderer};
use super::variables::PageVariables;
use crate::lesson::{Lesson, Link, Rendered, Sheet};
use crate::source::{Diagnostic, has_errors};

pub const WORKSHEET: &str = "worksheet.html";
/// Of a gated lesson, whose own sheet stops early.
pub const WHOLE_WORKSHEET: &str = "whole-worksheet.html";
pub const ANSWER_KEY: &str = "answer-key.html";
pub const TEACHERS_EDITION: &str = "teacher-edition.html";

#[derive(Default)]
pub struct Sheets {
    pub files: Vec<PageFile>,
    /// Those of the public worksheet.
    pub links: Vec<Link>,
    /// The files of the output that only a teacher's pages need be able to reach.
    pub teachers_links: Vec<String>,
}

impl Renderer<'_> {
    /// Those that are wanted, as files beside the lesson's page. `on_screen` is that page.
    pub fn sheets(
        &self,
        node: &Node,
        lesson: &Lesson,
        heading: &str,
        on_screen: &Rendered,
        problems: &mut Vec<Diagnostic>,
    ) -> Sheets {
        let worksheet = lesson.settings.worksheet();
        let is_for_teacher = self.has_answer_keys && !node.is_fallback;
        let mut wanted = Vec::new();
        if let Some(whole) = worksheet {
            wanted.push((WORKSHEET, Sheet { gate: on_screen.gate, ..whole }));
            wanted.extend(on_screen.gate.map(|_| (WHOLE_WORKSHEET, whole)));
            wanted.extend(is_for_teacher.then_some((ANSWER_KEY, Sheet::KEY)));
        }
        // Notes are checked even where they are not built.
        if is_for_teacher || on_screen.has_notes {
            wanted.push((TEACHERS_EDITION, Sheet::TEACHERS_EDITION));
        }
        let mut sheets = Sheets::default();
        for (name, sheet) in wanted {
            let mut rendered = lesson.render(&node.output, Some(sheet), self.resources);
            if reports(name, &rendered, on_screen) {
                problems.append(&mut rendered.problems);
            }
            if name == WORKSHEET || is_for_teacher {
                match self.sheet_file(node, name, sheet, heading, &rendered) {
                    Ok(file) => sheets.files.push(file),
                    Err(problem) => problems.push(problem),
                }
            }
            let links = rendered.links.into_iter();
            match name {
                WORKSHEET => sheets.links.extend(links.map(Link::unchecked)),
                _ => sheets.teachers_links.extend(links.map(|link| link.output)),
            }
        }
        sheets
    }

    fn sheet_file(
        &self,
        node: &Node,
        name: &str,
        sheet: Sheet,
        heading: &str,
        rendered: &Rendered,
    ) -> Result<PageFile, Diagnostic> {
        let theme = self.resources.theme;
        let label = theme.words.get(match name {
            TEACHERS_EDITION => "classroom.edition",
            ANSWER_KEY => "paper.key",
            _ => "paper.worksheet",
        });
        let title = format!("{label}: {}", node.title);
        let mut variables = PageVariables::titled(&title);
        variables.unlisted = name != WORKSHEET;
        let mut context = self.context_with_script(&node.way_up(), &variables);
        let mut content = rendered.html.clone();
        if sheet.gate.is_some() {
            let note = crate::scene::build::escape(theme.words.get("paper.gated"));
            content.push_str(&format!("<p class=\"note\">{note}</p>\n"));
        }
        context.insert("is_key", &sheet.is_key);
        context.insert_value("heading", Value::safe_string(heading));
        context.insert_value("content", Value::safe_string(&content));
        context.insert_value("cut_outs", Value::safe_string(&rendered.cut_outs));
        let template = if name == TEACHERS_EDITION { TEACHERS_EDITION } else { WORKSHEET };
        Ok(PageFile::beside(node, name, theme.render(template, &context)?))
    }
}

/// Whether a sheet has anything new to report. A key is the worksheet again.
fn reports(name: &str, sheet: &Rendered, on_screen: &Rendered) -> bool {
    match name {
        ANSWER_KEY => false,
        TEACHERS_EDITION => on_screen.has_notes || has_errors(&sheet.problems),
        _ => true,
    }
}
