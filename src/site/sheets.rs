//! Renders a lesson's worksheet and answer key.

use tera::Value;

use super::outline::Node;
use super::page::{Page, Site};
use crate::lesson::{Lesson, Sheet};
use crate::source::Diagnostic;

impl Site<'_> {
    /// Those that are wanted, each with the name of its file beside the lesson's page.
    pub(super) fn sheets(
        &self,
        node: &Node,
        lesson: &Lesson,
        heading: &str,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<(String, String)> {
        let (theme, worksheet) = (self.resources.theme, lesson.settings.worksheet());
        let key = worksheet
            .filter(|_| self.has_answer_keys)
            .map(|_| Sheet { is_key: true, has_prose: false });
        let render = |sheet: Sheet| {
            let rendered = lesson.render(&node.output, Some(sheet), self.resources);
            let (name, label) = if sheet.is_key {
                ("answer-key.html", "paper.key")
            } else {
                ("worksheet.html", "paper.worksheet")
            };
            let title = format!("{}: {}", theme.words.get(label), node.title);
            let mut page = Page::titled(&title);
            page.unlisted = sheet.is_key;
            let mut context = self.context(&node.way_up(), &page, true);
            context.insert("is_key", &sheet.is_key);
            for (name, html) in [
                ("heading", heading),
                ("content", &rendered.html),
                ("cut_outs", &rendered.cut_outs),
            ] {
                context.insert_value(name, Value::safe_string(html));
            }
            // The key is the worksheet again, and has nothing new to report.
            problems.extend(rendered.problems.into_iter().filter(|_| !sheet.is_key));
            let html =
                theme.render("worksheet.html", &context).map_err(|problem| problems.push(problem));
            (name.to_owned(), html.unwrap_or_default())
        };
        worksheet.into_iter().chain(key).map(render).collect()
    }
}
