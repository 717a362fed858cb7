//! A question: choices or a number, with hints, feedback and an explanation.

use serde::{Deserialize, Serialize};

use super::widget::{Action, Spec, Tools, Widget, index_below};
use crate::base::number::{self, Number};
use crate::base::words::Words;
use crate::scene::{Block, Button, Form, Html, Inputs, Scene, Tone};

/// A longer entry is no number, and is not worth saving.
const ENTRY_CHARS: usize = 80;

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub key: Key,
    pub hints: Vec<Html>,
    pub explanation: Html,
}

#[derive(Serialize, Deserialize)]
pub enum Key {
    Choices {
        several: bool,
        options: Vec<Choice>,
    },
    Number {
        right: Number,
        /// What to say to particular wrong numbers.
        feedback: Vec<(Number, Html)>,
        /// The learner's decimal separator.
        point: char,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub text: Html,
    pub right: bool,
    /// Shown when it is wrongly chosen.
    pub feedback: Option<Html>,
}

impl Spec for Question {
    const MODULE: &'static str = "question";

    fn launch(self) -> Box<dyn Widget> {
        Box::new(Asking { question: self, hints_shown: 0, given: None, latest: Latest::Answer })
    }
}

struct Asking {
    question: Question,
    hints_shown: usize,
    /// The last entry that was submitted.
    given: Option<Given>,
    latest: Latest,
}

enum Given {
    Chosen(Vec<usize>),
    Typed(String),
}

/// Which of the learner's requests the status line answers.
#[derive(PartialEq)]
enum Latest {
    Answer,
    Hint,
}

enum Outcome<'a> {
    Right,
    Wrong(Option<&'a Html>),
    /// Every option chosen is right, but there are more.
    Partial,
    /// Not judged. The key of the message says why.
    AskAgain(&'static str),
}

impl Asking {
    fn outcome(&self) -> Option<Outcome<'_>> {
        Some(match (&self.question.key, self.given.as_ref()?) {
            (Key::Choices { several, options }, Given::Chosen(chosen)) => {
                judge_choices(options, chosen, *several)
            }
            (Key::Number { right, feedback, point }, Given::Typed(entry)) => {
                match number::read(entry, *point) {
                    None => Outcome::AskAgain("question.unreadable"),
                    Some(reading) if reading.usual == *right => Outcome::Right,
                    Some(reading) if reading.other == Some(*right) => {
                        Outcome::AskAgain("question.ambiguous")
                    }
                    Some(reading) => {
                        let known = feedback.iter().find(|(wrong, _)| *wrong == reading.usual);
                        Outcome::Wrong(known.map(|(_, html)| html))
                    }
                }
            }
            _ => return None,
        })
    }

    /// Option indexes or characters, as the position holds them.
    fn given_from(&self, numbers: &[i64]) -> Option<Given> {
        match &self.question.key {
            Key::Choices { several, options } => {
                let most = if *several { options.len() } else { 1 };
                let chosen = numbers.iter().map(|number| index_below(*number, options.len()));
                chosen.collect::<Option<_>>().filter(|_| numbers.len() <= most).map(Given::Chosen)
            }
            Key::Number { .. } => {
                let characters = numbers.iter().take(ENTRY_CHARS);
                let text = characters.map(|code| char::from_u32((*code).try_into().ok()?));
                text.collect::<Option<_>>().map(Given::Typed)
            }
        }
    }

    fn status(&self, words: &Words) -> Block {
        let said = |key| Html::paragraph(&say!(words, key));
        if self.latest == Latest::Hint {
            return Block::Status(Tone::Hint, self.question.hints[self.hints_shown - 1].clone());
        }
        let (tone, html) = match self.outcome() {
            None => (Tone::Plain, Html::default()),
            Some(Outcome::Right) => {
                (Tone::Good, said("question.right").then(&self.question.explanation))
            }
            Some(Outcome::Wrong(None)) => (Tone::Bad, said("question.wrong")),
            Some(Outcome::Wrong(Some(why))) => {
                (Tone::Bad, said("question.wrong-because").then(why))
            }
            Some(Outcome::Partial) => (Tone::Hint, said("question.partial")),
            Some(Outcome::AskAgain(key)) => (Tone::Hint, said(key)),
        };
        Block::Status(tone, html)
    }

    fn form(&self, words: &Words) -> Form {
        let (label, inputs) = match &self.question.key {
            Key::Choices { several, options } => {
                let is_chosen = |i| matches!(&self.given, Some(Given::Chosen(c)) if c.contains(&i));
                let options = options.iter().enumerate();
                let options =
                    options.map(|(i, option)| (option.text.clone(), is_chosen(i))).collect();
                let label = if *several { "question.choose-all" } else { "question.choose-one" };
                (label, Inputs::Choices { several: *several, options })
            }
            Key::Number { .. } => {
                let typed = if let Some(Given::Typed(text)) = &self.given { text } else { "" };
                let field = (say!(words, "question.your-answer"), typed.to_owned());
                ("question.type-number", Inputs::Fields(vec![field]))
            }
        };
        let mut buttons = Vec::new();
        if !self.is_done() {
            buttons.push(Button::new(say!(words, "question.check"), "").style("primary"));
            if !self.question.hints.is_empty() {
                let more = (1..self.question.hints.len()).contains(&self.hints_shown);
                let key = if more { "question.another-hint" } else { "tools.hint" };
                buttons.push(Button::new(say!(words, key), "hint"));
            }
        }
        let action = "answer".to_owned();
        Form { action, label: say!(words, label), inputs, locked: self.is_done(), buttons }
    }
}

/// A single choice can have several right options, such as two marks that tie. Any one will do.
fn judge_choices<'a>(options: &'a [Choice], chosen: &[usize], needs_all: bool) -> Outcome<'a> {
    let mut wrong = chosen.iter().map(|&i| &options[i]).filter(|option| !option.right).peekable();
    if chosen.is_empty() {
        Outcome::AskAgain("question.nothing-chosen")
    } else if wrong.peek().is_some() {
        Outcome::Wrong(wrong.find_map(|option| option.feedback.as_ref()))
    } else if needs_all && options.iter().enumerate().any(|(i, o)| o.right && !chosen.contains(&i))
    {
        Outcome::Partial
    } else {
        Outcome::Right
    }
}

impl Widget for Asking {
    /// Hints shown, then 1 if an entry was submitted, then its option indexes or characters.
    fn position(&self) -> Vec<i64> {
        let mut position = vec![self.hints_shown as i64, i64::from(self.given.is_some())];
        match &self.given {
            Some(Given::Chosen(chosen)) => position.extend(chosen.iter().map(|i| *i as i64)),
            Some(Given::Typed(text)) => position.extend(text.chars().map(|c| c as i64)),
            None => {}
        }
        position
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (hints, given) = match position {
            [hints, 0] => (hints, None),
            [hints, 1, entry @ ..] => (hints, Some(self.given_from(entry)?)),
            _ => return None,
        };
        // The author may have removed a hint since: that is a prose edit, and keeps the work.
        self.hints_shown = usize::try_from((*hints).min(self.question.hints.len() as i64)).ok()?;
        (self.given, self.latest) = (given, Latest::Answer);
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
                let values = action.values.iter();
                let numbers: Vec<i64> = match self.question.key {
                    Key::Choices { .. } => values.filter_map(|value| value.parse().ok()).collect(),
                    Key::Number { .. } => {
                        values.flat_map(|v| v.chars()).map(|c| c as i64).collect()
                    }
                };
                (self.given, self.latest) = (self.given_from(&numbers), Latest::Answer);
            }
            _ => {}
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        let mut blocks = vec![Block::Form(self.form(words)), self.status(words)];
        if !self.is_done() {
            let earlier = self.hints_shown - usize::from(self.latest == Latest::Hint);
            let hints = self.question.hints[..earlier].iter().rev();
            blocks.extend(hints.map(|hint| Block::Callout(Tone::Hint, hint.clone())));
        }
        blocks.into()
    }

    fn is_done(&self) -> bool {
        matches!(self.outcome(), Some(Outcome::Right))
    }

    fn tools(&self) -> Tools {
        Tools::Reset
    }
}
