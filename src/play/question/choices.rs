//! Choosing one option, or all that are right. An entry is the indexes of those chosen.

use serde::{Deserialize, Serialize};

use super::format::{Editing, Entry, Format, Grade, Outcome, Work};
use crate::base::words::Words;
use crate::play::widget::index_below;
use crate::scene::Html;
use crate::scene::markup::{Markup, attribute, class, flag};

#[derive(Serialize, Deserialize)]
pub struct ChoicesKey {
    pub several: bool,
    pub options: Vec<Choice>,
}

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub text: Html,
    pub right: bool,
    /// Shown when it is wrongly chosen.
    pub feedback: Option<Html>,
}

impl Format for ChoicesKey {
    fn instruction(&self, words: &Words) -> String {
        say!(words, if self.several { "question.choose-all" } else { "question.choose-one" })
    }

    fn write_inputs(&self, out: &mut Markup, work: &Work, _: &Words) {
        out.open("div", &[class("options")]);
        for (index, option) in (0..).zip(&self.options) {
            let value = i64::to_string(&index);
            let input = [
                attribute("type", if self.several { "checkbox" } else { "radio" }),
                attribute("name", "value"),
                attribute("value", &value),
                flag("checked", work.entry.contains(&index)),
            ];
            out.open("label", &[]);
            out.open("input", &input);
            out.wrap("span", &[], &option.text);
            out.close("label");
        }
        out.close("div");
    }

    fn read_form(&self, values: &[&str], _: &Work) -> Entry {
        values.iter().filter_map(|value| value.parse().ok()).collect()
    }

    fn is_entry(&self, numbers: &[i64]) -> bool {
        let count = self.options.len();
        numbers.len() <= if self.several { count } else { 1 }
            && numbers.iter().all(|number| index_below(*number, count).is_some())
    }

    /// A single choice can have several right options, such as two marks that tie. Any one will do.
    fn judge(&self, chosen: &[i64]) -> Outcome {
        if chosen.is_empty() {
            return Outcome::ask_again("question.nothing-chosen");
        }
        let picked = chosen.iter().map(|index| &self.options[*index as usize]);
        let mut wrong = picked.filter(|option| !option.right).peekable();
        if wrong.peek().is_some() {
            return Outcome::wrong(wrong.find_map(|option| option.feedback.as_ref()));
        }
        let mut all = (0..).zip(&self.options);
        if self.several && all.any(|(index, option)| option.right && !chosen.contains(&index)) {
            return Outcome::new(Grade::Partial, "question.partial");
        }
        Outcome::right()
    }

    fn editing(&self) -> Editing {
        Editing::Unsaved
    }
}
