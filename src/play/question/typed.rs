//! Answers that are typed. An entry is its characters' code points.

use super::format::{Editing, Entry, Format, Outcome, Work};
use crate::base::limits::MAX_ENTRY_CHARS;
use crate::base::words::Words;
use crate::scene::markup::Markup;
use crate::scene::{Field, Keyboard};

/// An answer that is typed into one field.
pub trait Typed {
    /// Says what to type.
    fn prompt(&self, words: &Words) -> String;
    fn keyboard(&self) -> Keyboard;
    fn judge_text(&self, text: &str) -> Outcome;
    /// Writes whatever goes under the field.
    fn write_aids(&self, _out: &mut Markup, _text: &str, _words: &Words) {}
    /// Whether those follow the text as it is typed.
    fn has_aids(&self) -> bool {
        false
    }
}

impl<T: Typed> Format for T {
    fn instruction(&self, words: &Words) -> String {
        self.prompt(words)
    }

    fn write_inputs(&self, out: &mut Markup, work: &Work, words: &Words) {
        let label = say!(words, "question.your-answer");
        let fields = [Field { label, value: text_of(&work.entry), keyboard: self.keyboard() }];
        out.fields(&fields);
        self.write_aids(out, &fields[0].value, words);
    }

    fn read_form(&self, values: &[&str], _: &Work) -> Entry {
        entry_of(values.first().unwrap_or(&""), MAX_ENTRY_CHARS)
    }

    fn is_entry(&self, numbers: &[i64]) -> bool {
        is_text(numbers, MAX_ENTRY_CHARS)
    }

    fn judge(&self, entry: &[i64]) -> Outcome {
        judge(self, entry)
    }

    fn editing(&self) -> Editing {
        if self.has_aids() { Editing::Drafts } else { Editing::Unsaved }
    }
}

pub fn judge(key: &dyn Typed, entry: &[i64]) -> Outcome {
    too_long(entry, MAX_ENTRY_CHARS).unwrap_or_else(|| key.judge_text(&text_of(entry)))
}

/// It keeps one character past the `limit`, which shows that the text was too long.
pub fn entry_of(text: &str, limit: usize) -> Entry {
    text.chars().take(limit + 1).map(|character| character as i64).collect()
}

pub fn is_text(numbers: &[i64], limit: usize) -> bool {
    numbers.len() <= limit + 1 && numbers.iter().all(|code| character(*code).is_some())
}

pub fn text_of(entry: &[i64]) -> String {
    entry.iter().filter_map(|code| character(*code)).collect()
}

pub fn too_long(entry: &[i64], limit: usize) -> Option<Outcome> {
    (entry.len() > limit).then(|| Outcome::ask_again("question.too-long").with("limit", &limit))
}

fn character(code: i64) -> Option<char> {
    char::from_u32(code.try_into().ok()?)
}
