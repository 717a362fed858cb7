//! A table with blanks. An entry is their texts in reading order, with a line end between each two.

use serde::{Deserialize, Serialize};

use super::format::{Editing, Entry, Format, Grade, Outcome, Work};
use super::number::NumberKey;
use super::typed::{self, Typed};
use super::word::WordKey;
use crate::base::limits::MAX_ENTRY_CHARS;
use crate::base::words::Words;
use crate::scene::Html;
use crate::scene::markup::{Markup, attribute, class};

const BETWEEN_BLANKS: i64 = '\n' as i64;

#[derive(Serialize, Deserialize)]
pub struct TableKey {
    pub heads: Vec<Html>,
    pub rows: Vec<Vec<Cell>>,
    pub blanks: Vec<Blank>,
}

#[derive(Serialize, Deserialize)]
pub enum Cell {
    Given(Html),
    /// An index among the blanks.
    Blank(usize),
}

#[derive(Serialize, Deserialize)]
pub struct Blank {
    /// Names its column and its row, for a screen reader.
    pub label: String,
    /// As an answer key prints it.
    pub answer: String,
    pub key: BlankKey,
}

#[derive(Serialize, Deserialize)]
pub enum BlankKey {
    Number(NumberKey),
    Word(WordKey),
}

impl Blank {
    fn typed(&self) -> &dyn Typed {
        match &self.key {
            BlankKey::Number(key) => key,
            BlankKey::Word(key) => key,
        }
    }

    /// `None` while it is empty.
    fn judge(&self, entry: &[i64]) -> Option<Outcome> {
        let is_empty = typed::text_of(entry).chars().all(char::is_whitespace);
        (!is_empty).then(|| typed::judge(self.typed(), entry))
    }

    /// `grade` is of the text that it holds now, if that has been checked.
    fn write(&self, out: &mut Markup, entry: &[i64], grade: Option<Grade>, words: &Words) {
        let (mark, key) = match grade {
            None => ("", "question.table.blank"),
            Some(Grade::Right) => ("blank-right", "question.table.blank-right"),
            Some(Grade::AskAgain) => ("blank-unread", "question.table.blank-wrong"),
            Some(Grade::Wrong | Grade::Partial) => ("blank-wrong", "question.table.blank-wrong"),
        };
        let label = say!(words, key, cell = self.label);
        let is_invalid = grade.is_some_and(|grade| grade != Grade::Right);
        let more =
            [attribute("aria-label", &label), ("aria-invalid", is_invalid.then_some("true"))];
        out.open("span", &[class(mark)]);
        out.text_input(&typed::text_of(entry), self.typed().keyboard(), &more);
        out.close("span");
    }
}

fn parts(entry: &[i64]) -> Vec<&[i64]> {
    entry.split(|code| *code == BETWEEN_BLANKS).collect()
}

impl TableKey {
    /// `write_blank` is given the index of each blank.
    pub fn write(&self, out: &mut Markup, write_blank: &dyn Fn(&mut Markup, usize)) {
        out.raw(r#"<div class="blanks"><table><thead><tr>"#);
        for head in &self.heads {
            out.wrap("th", &[attribute("scope", "col")], head);
        }
        out.raw("</tr></thead><tbody>");
        for row in &self.rows {
            out.open("tr", &[]);
            for cell in row {
                match cell {
                    Cell::Given(text) => out.wrap("td", &[], text),
                    Cell::Blank(index) => {
                        out.nest("td", &[class("blank")], |out| write_blank(out, *index));
                    }
                }
            }
            out.close("tr");
        }
        out.raw("</tbody></table></div>");
    }
}

impl Format for TableKey {
    fn instruction(&self, words: &Words) -> String {
        say!(words, "question.table.fill")
    }

    fn write_inputs(&self, out: &mut Markup, work: &Work, words: &Words) {
        let shown = parts(&work.entry);
        let checked = work.submitted.as_deref().map(parts);
        self.write(out, &|out, index| {
            let blank = &self.blanks[index];
            let is_checked = checked.as_ref().is_some_and(|checked| checked[index] == shown[index]);
            let outcome = if is_checked { blank.judge(shown[index]) } else { None };
            blank.write(out, shown[index], outcome.map(|outcome| outcome.grade), words);
        });
    }

    fn read_form(&self, values: &[&str], _: &Work) -> Entry {
        let mut entry = Entry::new();
        for index in 0..self.blanks.len() {
            if index > 0 {
                entry.push(BETWEEN_BLANKS);
            }
            entry.extend(typed::entry_of(values.get(index).unwrap_or(&""), MAX_ENTRY_CHARS));
        }
        entry
    }

    fn is_entry(&self, numbers: &[i64]) -> bool {
        let parts = parts(numbers);
        parts.len() == self.blanks.len()
            && parts.iter().all(|part| typed::is_text(part, MAX_ENTRY_CHARS))
    }

    /// Only a wrong cell is a miss, so a learner may check each row before going on.
    fn judge(&self, entry: &[i64]) -> Outcome {
        let mut empty = 0;
        let mut wrong = 0;
        let mut unread = None;
        for (blank, part) in self.blanks.iter().zip(parts(entry)) {
            let Some(outcome) = blank.judge(part) else {
                empty += 1;
                continue;
            };
            match outcome.grade {
                Grade::Right => {}
                Grade::Wrong | Grade::Partial => wrong += 1,
                Grade::AskAgain => unread = unread.or(Some(outcome)),
            }
        }
        if wrong > 0 {
            return Outcome::new(Grade::Wrong, "question.table.wrong").with("count", &wrong);
        }
        match unread {
            Some(outcome) => outcome,
            None if empty == 0 => Outcome::right(),
            None if empty == self.blanks.len() => Outcome::ask_again("question.nothing-typed"),
            None => Outcome::ask_again("question.table.so-far").with("count", &empty),
        }
    }

    fn editing(&self) -> Editing {
        Editing::Drafts
    }

    fn opening(&self) -> Entry {
        vec![BETWEEN_BLANKS; self.blanks.len().saturating_sub(1)]
    }
}
