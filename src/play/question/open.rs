//! An open answer. Nothing judges it: it is saved, and the learner compares it with a model.

use serde::{Deserialize, Serialize};

use super::format::{Editing, Entry, Format, Grade, Outcome, Work};
use super::typed;
use crate::base::limits::MAX_OPEN_ANSWER_CHARS as LIMIT;
use crate::base::words::Words;
use crate::scene::Html;
use crate::scene::markup::{Markup, attribute, class};

#[derive(Serialize, Deserialize)]
pub struct OpenKey {
    pub model: Option<Html>,
    /// How many to write on.
    pub lines: usize,
}

impl Format for OpenKey {
    fn instruction(&self, words: &Words) -> String {
        say!(words, "question.write")
    }

    fn write_inputs(&self, out: &mut Markup, work: &Work, words: &Words) {
        let rows = self.lines.to_string();
        let limit = LIMIT.to_string();
        let area = [
            attribute("name", "value"),
            attribute("rows", &rows),
            attribute("maxlength", &limit),
            attribute("autocomplete", "off"),
            attribute("aria-label", words.get("question.your-answer")),
        ];
        out.open("textarea", &area);
        // A browser drops one line end here, and it must not be the learner's.
        out.raw("\n");
        out.text(&typed::text_of(&work.entry));
        out.close("textarea");
        let length = say!(words, "question.length", count = work.entry.len(), limit = limit);
        out.leaf("p", &[class("label answer-length")], &length);
    }

    fn read_form(&self, values: &[&str], _: &Work) -> Entry {
        typed::entry_of(values.first().unwrap_or(&""), LIMIT)
    }

    fn is_entry(&self, numbers: &[i64]) -> bool {
        typed::is_text(numbers, LIMIT)
    }

    fn judge(&self, entry: &[i64]) -> Outcome {
        if let Some(refusal) = typed::too_long(entry, LIMIT) {
            return refusal;
        }
        if typed::text_of(entry).chars().all(char::is_whitespace) {
            return Outcome::ask_again("question.nothing-typed");
        }
        let key = if self.model.is_some() { "question.compare" } else { "question.saved" };
        Outcome::new(Grade::Right, key).then(self.model.as_ref())
    }

    fn editing(&self) -> Editing {
        Editing::Endless
    }
}
