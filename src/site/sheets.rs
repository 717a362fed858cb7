//! Renders a lesson's worksheet and answer key.

use tera::Value;

use super::outline::Node;
use super::page::{PageFile, Renderer};
use super::variables::PageVariables;
use crate::lesson::{Lesson, Rendered, Sheet};
use crate::source::Diagnostic;

const ANSWER_KEY: Sheet = Sheet { is_key: true, has_prose: false };

impl Renderer<'_> {
    /// Those that are wanted, as files beside the lesson's page.
    pub fn sheets(
        &self,
        node: &Node,
        lesson: &Lesson,
        heading: &str,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<PageFile> {
        let Some(worksheet) = lesson.settings.worksheet() else {
            return Vec::new();
        };
        let mut sheets = vec![worksheet];
        if self.has_answer_keys {
            sheets.push(ANSWER_KEY);
        }

        let mut files = Vec::new();
        for sheet in sheets {
            let mut rendered = lesson.render(&node.output, Some(sheet), self.resources);
            // The key is the worksheet again, and has nothing new to report.
            if !sheet.is_key {
                problems.append(&mut rendered.problems);
            }
            match self.sheet_file(node, sheet, heading, &rendered) {
                Ok(file) => files.push(file),
                Err(problem) => problems.push(problem),
            }
        }
        files
    }

    fn sheet_file(
        &self,
        node: &Node,
        sheet: Sheet,
        heading: &str,
        rendered: &Rendered,
    ) -> Result<PageFile, Diagnostic> {
        let theme = self.resources.theme;
        let label = if sheet.is_key {
            theme.words.get("paper.key")
        } else {
            theme.words.get("paper.worksheet")
        };
        let title = format!("{label}: {}", node.title);
        let mut variables = PageVariables::titled(&title);
        variables.unlisted = sheet.is_key;

        let mut context = self.context_with_script(&node.way_up(), &variables);
        context.insert("is_key", &sheet.is_key);
        context.insert_value("heading", Value::safe_string(heading));
        context.insert_value("content", Value::safe_string(&rendered.html));
        context.insert_value("cut_outs", Value::safe_string(&rendered.cut_outs));
        let html = theme.render("worksheet.html", &context)?;

        let name = if sheet.is_key { "answer-key.html" } else { "worksheet.html" };
        Ok(PageFile::beside(node, name, html))
    }
}
