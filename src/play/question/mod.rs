//! A question: choices or a number, with hints, feedback and an explanation.

pub mod key;

use serde::{Deserialize, Serialize};

use super::widget::{Action, Face, Spec, Tools, Widget};
use crate::base::words::Words;
use crate::scene::{Block, Button, Field, Form, Html, Inputs, Selectable, Style, Tone};
use key::{Entry, Key, Outcome};

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub key: Key,
    pub hints: Vec<Html>,
    pub explanation: Html,
}

impl Spec for Question {
    const MODULE: &'static str = "question";

    fn launch(self) -> Box<dyn Widget> {
        Box::new(Asking { question: self, hints_shown: 0, entry: None, latest: Latest::Answer })
    }
}

struct Asking {
    question: Question,
    hints_shown: usize,
    /// The last one that was submitted.
    entry: Option<Entry>,
    latest: Latest,
}

/// Which of the learner's requests the status line answers.
#[derive(PartialEq)]
enum Latest {
    Answer,
    Hint,
}

impl Asking {
    fn outcome(&self) -> Option<Outcome<'_>> {
        self.question.key.judge(self.entry.as_ref()?)
    }

    fn status(&self, words: &Words) -> Block {
        if self.latest == Latest::Hint {
            return Block::Status(Tone::Hint, self.question.hints[self.hints_shown - 1].clone());
        }
        let Some(outcome) = self.outcome() else {
            return Block::Status(Tone::Plain, Html::default());
        };
        let (tone, key, more) = match outcome {
            Outcome::Right => (Tone::Good, "question.right", Some(&self.question.explanation)),
            Outcome::Wrong(None) => (Tone::Bad, "question.wrong", None),
            Outcome::Wrong(why) => (Tone::Bad, "question.wrong-because", why),
            Outcome::Partial => (Tone::Hint, "question.partial", None),
            Outcome::AskAgain(key) => (Tone::Hint, key, None),
        };
        let verdict = Html::paragraph(words.get(key));
        match more {
            Some(more) => Block::Status(tone, verdict.then(more)),
            None => Block::Status(tone, verdict),
        }
    }

    fn form(&self, words: &Words) -> Form {
        let label = match self.question.key {
            Key::Choices { several: true, .. } => "question.choose-all",
            Key::Choices { several: false, .. } => "question.choose-one",
            Key::Number { .. } => "question.type-number",
        };
        Form {
            action: "answer",
            key: 0,
            label: say!(words, label),
            inputs: self.inputs(words),
            is_locked: self.is_done(),
            buttons: self.buttons(words),
        }
    }

    fn inputs(&self, words: &Words) -> Inputs {
        let Key::Choices { several, options } = &self.question.key else {
            let value = match &self.entry {
                Some(Entry::Typed(text)) => text.clone(),
                _ => String::new(),
            };
            let label = say!(words, "question.your-answer");
            let wants_number_pad = self.question.key.is_plain_decimal();
            return Inputs::Fields(vec![Field { label, value, wants_number_pad }]);
        };
        let mut selectable = Vec::new();
        for (index, option) in options.iter().enumerate() {
            let is_chosen = matches!(&self.entry, Some(Entry::Chosen(all)) if all.contains(&index));
            selectable.push(Selectable { text: option.text.clone(), is_chosen });
        }
        Inputs::Choices { several: *several, options: selectable }
    }

    fn buttons(&self, words: &Words) -> Vec<Button> {
        if self.is_done() {
            return Vec::new();
        }
        let mut buttons =
            vec![Button::new(say!(words, "question.check"), "").style(Style::Primary)];
        if !self.question.hints.is_empty() {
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
}

impl Widget for Asking {
    /// Hints shown, then 1 if an entry was submitted, then its option indexes or characters.
    fn position(&self) -> Vec<i64> {
        let mut position = vec![self.hints_shown as i64, i64::from(self.entry.is_some())];
        if let Some(entry) = &self.entry {
            position.extend(entry.numbers());
        }
        position
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (hints, entry) = match position {
            [hints, 0] => (hints, None),
            [hints, 1, numbers @ ..] => (hints, Some(self.question.key.saved_entry(numbers)?)),
            _ => return None,
        };
        // The author may have removed a hint since: that is a prose edit, and keeps the work.
        let hints = (*hints).min(self.question.hints.len() as i64);
        self.hints_shown = usize::try_from(hints).ok()?;
        self.entry = entry;
        self.latest = Latest::Answer;
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        match action.name {
            _ if self.is_done() => {}
            "hint" if !self.question.hints.is_empty() => {
                self.hints_shown = self.question.hints.len().min(self.hints_shown + 1);
                self.latest = Latest::Hint;
            }
            "answer" => {
                self.entry = self.question.key.submitted_entry(action.values);
                self.latest = Latest::Answer;
            }
            _ => {}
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
        matches!(self.outcome(), Some(Outcome::Right))
    }

    fn was_miss(&self, action: &Action) -> bool {
        action.name == "answer"
            && matches!(self.outcome(), Some(Outcome::Wrong(_) | Outcome::Partial))
    }

    fn tools(&self) -> Tools {
        Tools::Quiz
    }
}
