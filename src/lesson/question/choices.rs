//! The options of a question, and which of them are right.

use serde::Deserialize;

use super::answer::{Resolver, Value};
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::fixture::Pick;
use crate::lesson::prose::Prose;
use crate::play::question::key::{Choice, Key};
use crate::scene::Html;
use crate::scene::build::escape;
use crate::source::{At, Scalar, TextOr, limits, quoted_list};

/// With fewer there is no choice.
const MIN_OPTIONS: usize = 2;

/// An option that is written as a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionKeys {
    text: Scalar,
    right: Option<Scalar>,
    feedback: Option<At<String>>,
}

impl OptionKeys {
    /// An option that is written as a text is a table with only that key.
    fn of(option: At<TextOr<Self>>) -> Self {
        match option.value {
            TextOr::Text(value) => {
                Self { text: Scalar(At { value, span: option.span }), right: None, feedback: None }
            }
            TextOr::Other(keys) => keys,
        }
    }
}

/// A line of `[feedback]`: what to say to one wrong answer.
pub struct Feedback {
    pub wrong_answer: At<Value>,
    pub html: Html,
}

/// An option as the learner sees it, with the value that an `answer` names it by.
struct NamedChoice {
    value: Value,
    choice: Choice,
}

impl NamedChoice {
    /// An option with no markup, which is not yet right.
    fn plain(value: &str, text: &str) -> Self {
        let choice = Choice { text: Html::trusted(escape(text)), right: false, feedback: None };
        Self { value: Value::of(value), choice }
    }
}

pub struct Choices {
    options: Vec<NamedChoice>,
    /// The key that they come from.
    span: Span,
}

impl Choices {
    /// The things to pick on a figure.
    pub fn named(pick: &At<Pick>) -> Self {
        let spots = pick.value.spots.iter();
        let options = spots.map(|spot| NamedChoice::plain(&spot.name, &spot.text)).collect();
        Self { options, span: pick.span.clone() }
    }

    pub fn true_or_false(span: &Span, words: &Words) -> Self {
        let options = vec![
            NamedChoice::plain("true", words.get("question.true")),
            NamedChoice::plain("false", words.get("question.false")),
        ];
        Self { options, span: span.clone() }
    }

    /// The author's own `options`.
    pub fn written(
        given: At<Vec<At<TextOr<OptionKeys>>>>,
        prose: &mut Prose,
        resolver: &mut Resolver,
    ) -> Result<Self, Vec<Fault>> {
        if !(MIN_OPTIONS..=limits::MAX_OPTIONS).contains(&given.value.len()) {
            let message =
                format!("a question has {MIN_OPTIONS} to {} options", limits::MAX_OPTIONS);
            return Err(given.fault(message).into());
        }
        let mut choices = Self { options: Vec::new(), span: given.span };
        for option in given.value {
            choices.add_written(OptionKeys::of(option), prose, resolver)?;
        }
        Ok(choices)
    }

    fn add_written(
        &mut self,
        keys: OptionKeys,
        prose: &mut Prose,
        resolver: &mut Resolver,
    ) -> Result<(), Vec<Fault>> {
        let Scalar(text) = keys.text;
        let value = resolver.resolve(&text)?.value;
        if text.value.trim().is_empty() {
            return Err(text.fault("this option is empty").into());
        }
        if let Some(twin) = self.options.iter().position(|earlier| earlier.value.equals(&value)) {
            let message = format!("duplicate option: option {} is also `{value}`", twin + 1);
            return Err(text.fault(message).into());
        }
        let right = match keys.right {
            Some(Scalar(flag)) => read_right(&flag, resolver)?,
            None => false,
        };
        let feedback = keys.feedback.map(|feedback| Html::trusted(prose.blocks(&feedback)));
        let choice = Choice { text: Html::trusted(prose.line(&text)), right, feedback };
        self.options.push(NamedChoice { value, choice });
        Ok(())
    }

    /// `several` is the author's word on whether the learner must choose all that are right.
    pub fn into_key(
        mut self,
        answers: &[At<Value>],
        feedback: &[Feedback],
        several: Option<bool>,
    ) -> Result<Key, Fault> {
        let marked_right = self.count_right();
        if marked_right > 0
            && let Some(answer) = answers.first()
        {
            let fault =
                answer.fault("this question has both `answer` and an option marked `right`");
            return Err(fault.help("keep one of them"));
        }
        for answer in answers {
            for choice in self.matching(answer, "no option is right: the answer")? {
                choice.right = true;
            }
        }
        for line in feedback {
            self.add_feedback(line)?;
        }
        if self.count_right() == 0 {
            let fault = Fault::new(self.span, "no option is right");
            return Err(fault.help("add an `answer`, or mark an option with `right = true`"));
        }
        let options = self.options.into_iter().map(|option| option.choice).collect();
        Ok(Key::Choices { several: several.unwrap_or(marked_right > 1), options })
    }

    fn count_right(&self) -> usize {
        self.options.iter().filter(|option| option.choice.right).count()
    }

    fn add_feedback(&mut self, feedback: &Feedback) -> Result<(), Fault> {
        for choice in self.matching(&feedback.wrong_answer, "the wrong answer")? {
            if choice.right {
                return Err(feedback_on_right_answer(&feedback.wrong_answer.span));
            }
            choice.feedback = Some(feedback.html.clone());
        }
        Ok(())
    }

    /// The options that `wanted` names: one, or those of a tie. If there is none, `what` opens
    /// the message.
    fn matching(&mut self, wanted: &At<Value>, what: &str) -> Result<Vec<&mut Choice>, Fault> {
        let has_exact = !wanted.value.is_tie()
            && self.options.iter().any(|option| wanted.value.equals(&option.value));
        let is_meant = if has_exact { Value::equals } else { Value::resembles };
        if !self.options.iter().any(|option| is_meant(&wanted.value, &option.value)) {
            return Err(self.not_among_options(wanted, what));
        }
        let meant = self.options.iter_mut().filter(|option| is_meant(&wanted.value, &option.value));
        Ok(meant.map(|option| &mut option.choice).collect())
    }

    fn not_among_options(&self, wanted: &At<Value>, what: &str) -> Fault {
        let names: Vec<_> = self.options.iter().map(|option| option.value.to_string()).collect();
        let fault = wanted.fault(format!("{what} `{}` is not among the options", wanted.value));
        fault.help(format!("the options are {}", quoted_list(&names)))
    }
}

/// The value of an option's key `right`.
fn read_right(flag: &At<String>, resolver: &mut Resolver) -> Result<bool, Vec<Fault>> {
    match resolver.resolve(flag)?.value.truth() {
        Some(is_right) => Ok(is_right),
        None => Err(flag.fault("`right` is true, false, or a fact that is one of them").into()),
    }
}

pub fn feedback_on_right_answer(span: &Span) -> Fault {
    Fault::new(span.clone(), "this feedback is for a wrong answer, but that answer is right")
        .help("what to say after the right answer goes in `explain`")
}
