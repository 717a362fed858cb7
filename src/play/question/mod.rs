//! A question, with hints, feedback and an explanation.
//!
//! Each way of answering is a [`Format`], which has a file of its own, and a variant of [`Key`].
//! This file has what they share: the form around their inputs, the status line and the position.

pub mod choices;
mod format;
pub mod formula;
pub mod key;
pub mod matching;
pub mod mathml;
pub mod notation;
pub mod number;
pub mod open;
pub mod order;
pub mod table;
mod typed;
pub mod word;

use serde::{Deserialize, Serialize};

use super::widget::{Action, Face, Spec, Tools, Widget};
use crate::base::words::Words;
use crate::scene::{Block, Button, Form, Html, Style, Tone};
use format::{Editing, Entry, Format, Grade, Outcome, Work};
use key::Key;

/// In a position, it comes before an entry that has not been submitted. No entry holds it.
const DRAFT_MARK: i64 = -1;

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub key: Key,
    pub hints: Vec<Html>,
    pub explanation: Html,
}

impl Spec for Question {
    const MODULE: &'static str = "question";

    fn launch(self) -> Box<dyn Widget> {
        let work = Work::new(self.key.format().opening());
        Box::new(Asking {
            question: self,
            hints_shown: 0,
            work,
            outcome: None,
            latest: Latest::Answer,
        })
    }
}

struct Asking {
    question: Question,
    hints_shown: usize,
    work: Work,
    /// Of the submitted entry.
    outcome: Option<Outcome>,
    latest: Latest,
}

/// Which of the learner's requests the status line answers.
#[derive(PartialEq)]
enum Latest {
    Answer,
    Hint,
}

impl Asking {
    fn format(&self) -> &dyn Format {
        self.question.key.format()
    }

    fn is_locked(&self) -> bool {
        self.is_done() && self.format().editing() != Editing::Endless
    }

    fn submit(&mut self, entry: Option<Entry>) {
        self.outcome = entry.as_ref().map(|entry| self.format().judge(entry));
        self.work = Work::new(entry.clone().unwrap_or_else(|| self.format().opening()));
        self.work.submitted = entry;
        self.latest = Latest::Answer;
    }

    /// What the form holds, if that makes sense.
    fn entry_in_form(&self, values: &[&str]) -> Option<Entry> {
        let entry = self.format().read_form(values, &self.work);
        self.format().is_entry(&entry).then_some(entry)
    }

    fn status(&self, words: &Words) -> Block {
        if self.latest == Latest::Hint {
            return Block::Status(Tone::Hint, self.question.hints[self.hints_shown - 1].clone());
        }
        let Some(outcome) = &self.outcome else {
            return Block::Status(Tone::Plain, Html::default());
        };
        let message = outcome.message(words);
        match outcome.grade {
            Grade::Right => Block::Status(Tone::Good, message.then(&self.question.explanation)),
            Grade::Wrong => Block::Status(Tone::Bad, message),
            Grade::Partial | Grade::AskAgain => Block::Status(Tone::Hint, message),
        }
    }

    fn form(&self, words: &Words) -> Form {
        let format = self.format();
        Form {
            action: "answer",
            key: 0,
            label: format.instruction(words),
            inputs: Html::written(|out| format.write_inputs(out, &self.work, words)),
            sends_drafts: matches!(format.editing(), Editing::Drafts | Editing::Endless),
            is_locked: self.is_locked(),
            buttons: self.buttons(words),
        }
    }

    fn buttons(&self, words: &Words) -> Vec<Button> {
        if self.is_locked() {
            return Vec::new();
        }
        let is_judged = self.format().editing() != Editing::Endless;
        let submit = if is_judged { "question.check" } else { "question.save" };
        let mut buttons = vec![Button::new(say!(words, submit), "").style(Style::Primary)];
        if !self.question.hints.is_empty() && !self.is_done() {
            let has_another = (1..self.question.hints.len()).contains(&self.hints_shown);
            let key = if has_another { "question.another-hint" } else { "tools.hint" };
            buttons.push(Button::new(say!(words, key), "hint"));
        }
        buttons
    }

    /// The hints that have been shown and are not in the status line.
    fn earlier_hints(&self) -> &[Html] {
        match self.latest {
            _ if self.is_done() => &[],
            Latest::Hint => &self.question.hints[..self.hints_shown - 1],
            Latest::Answer => &self.question.hints[..self.hints_shown],
        }
    }

    fn grade(&self) -> Option<Grade> {
        self.outcome.as_ref().map(|outcome| outcome.grade)
    }
}

impl Widget for Asking {
    /// Hints shown, then 1 and the submitted entry or else 0, then any draft after its mark.
    fn position(&self) -> Vec<i64> {
        let Work { entry, submitted, .. } = &self.work;
        let mut position = vec![self.hints_shown as i64, i64::from(submitted.is_some())];
        let opening = self.format().opening();
        if let Some(submitted) = submitted {
            position.extend_from_slice(submitted);
        }
        if entry != submitted.as_ref().unwrap_or(&opening) {
            position.push(DRAFT_MARK);
            position.extend_from_slice(entry);
        }
        position
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (settled, draft) = match position.iter().position(|number| *number == DRAFT_MARK) {
            Some(_) if self.format().editing() == Editing::Unsaved => return None,
            Some(mark) => (&position[..mark], Some(&position[mark + 1..])),
            None => (position, None),
        };
        let (hints, submitted) = match settled {
            [hints, 0] => (hints, None),
            [hints, 1, entry @ ..] => (hints, Some(entry)),
            _ => return None,
        };
        if [submitted, draft].into_iter().flatten().any(|entry| !self.format().is_entry(entry)) {
            return None;
        }
        // The author may have removed a hint since: that is a prose edit, and keeps the work.
        let hints = (*hints).min(self.question.hints.len() as i64);
        self.hints_shown = usize::try_from(hints).ok()?;
        self.submit(submitted.map(<[i64]>::to_vec));
        if let Some(draft) = draft
            && !self.is_locked()
        {
            self.work.entry = draft.to_vec();
        }
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        match action.name {
            _ if self.is_locked() => {}
            "hint" if !self.question.hints.is_empty() && !self.is_done() => {
                self.hints_shown = self.question.hints.len().min(self.hints_shown + 1);
                self.latest = Latest::Hint;
            }
            "answer" => self.submit(self.entry_in_form(action.values)),
            "draft" if self.format().editing() != Editing::Unsaved => {
                if let Some(entry) = self.entry_in_form(action.values) {
                    self.work.entry = entry;
                }
            }
            _ => self.question.key.format().press(action, &mut self.work),
        }
    }

    fn face(&self, words: &Words) -> Face {
        let mut blocks = vec![Block::Form(self.form(words)), self.status(words)];
        for hint in self.earlier_hints().iter().rev() {
            blocks.push(Block::Callout(Tone::Hint, hint.clone()));
        }
        Face::Plain(blocks)
    }

    fn is_done(&self) -> bool {
        self.grade() == Some(Grade::Right)
    }

    fn was_miss(&self, action: &Action) -> bool {
        action.name == "answer" && matches!(self.grade(), Some(Grade::Wrong | Grade::Partial))
    }

    fn tools(&self) -> Tools {
        Tools::Quiz
    }
}
