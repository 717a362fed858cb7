//! The options of a question, and which of them are right.

use serde::Deserialize;

use super::answer::{Resolver, Value};
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::lesson::prose::Prose;
use crate::play::question::{Choice, Key};
use crate::scene::Html;
use crate::source::limits;
use crate::source::quoted_list;
use crate::source::{At, Scalar, TextOr};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionKeys {
    text: Scalar,
    right: Option<Scalar>,
    feedback: Option<At<String>>,
}

pub struct Choices(At<Vec<(Value, Choice)>>);

fn plain(value: &str, text: &str) -> (Value, Choice) {
    (Value::of(value), Choice { text: Html::text(text), right: false, feedback: None })
}

pub fn feedback_on_right_answer(span: &Span) -> Fault {
    Fault::new(span.clone(), "this feedback is for a wrong answer, but that answer is right")
        .help("what to say after the right answer goes in `explain`")
}

impl Choices {
    pub fn named(names: &At<Vec<String>>) -> Self {
        Self(names.with(names.value.iter().map(|name| plain(name, name)).collect()))
    }

    pub fn true_or_false<T>(place: &At<T>, words: &Words) -> Self {
        Self(place.with(vec![
            plain("true", words.get("question.true")),
            plain("false", words.get("question.false")),
        ]))
    }

    pub fn written(
        given: At<Vec<At<TextOr<OptionKeys>>>>,
        prose: &mut Prose,
        resolver: &mut Resolver,
    ) -> Result<Self, Vec<Fault>> {
        if !(2..=limits::MAX_OPTIONS).contains(&given.value.len()) {
            return Err(given
                .fault(format!("a question has 2 to {} options", limits::MAX_OPTIONS))
                .into());
        }
        let mut options: Vec<(Value, Choice)> = Vec::new();
        for At { value, span } in given.value {
            let (text, right, feedback) = match value {
                TextOr::Text(value) => (At { value, span }, None, None),
                TextOr::Other(keys) => (keys.text.0, keys.right, keys.feedback),
            };
            let value = resolver.resolve(&text)?.value;
            if text.value.trim().is_empty() {
                return Err(text.fault("this option is empty").into());
            }
            if let Some(twin) = options.iter().position(|(earlier, _)| earlier.equals(&value)) {
                return Err(text
                    .fault(format!("duplicate option: option {} is also `{value}`", twin + 1))
                    .into());
            }
            let right = match right {
                None => false,
                Some(Scalar(flag)) => resolver.resolve(&flag)?.value.truth().ok_or_else(|| {
                    flag.fault("`right` is true, false, or a fact that is one of them")
                })?,
            };
            let feedback = feedback.map(|text| Html::trusted(prose.blocks(&text)));
            options
                .push((value, Choice { text: Html::trusted(prose.line(&text)), right, feedback }));
        }
        Ok(Self(At { value: options, span: given.span }))
    }

    /// The options that `wanted` names: one, or those of a tie.
    fn matching(&mut self, wanted: &At<Value>, what: &str) -> Result<Vec<&mut Choice>, Fault> {
        let names: Vec<_> = self.0.value.iter().map(|(value, _)| value.to_string()).collect();
        let is_exact = !wanted.value.is_tie()
            && self.0.value.iter().any(|(value, _)| wanted.value.equals(value));
        let is_meant = |value: &Value| {
            if is_exact { wanted.value.equals(value) } else { wanted.value.resembles(value) }
        };
        let found: Vec<_> = self
            .0
            .value
            .iter_mut()
            .filter(|(value, _)| is_meant(value))
            .map(|(_, choice)| choice)
            .collect();
        if found.is_empty() {
            let fault = wanted.fault(format!("{what} `{}` is not among the options", wanted.value));
            return Err(fault.help(format!("the options are {}", quoted_list(&names))));
        }
        Ok(found)
    }

    pub fn into_key(
        mut self,
        answers: &[At<Value>],
        feedback: Vec<(At<Value>, Html)>,
        several: Option<bool>,
    ) -> Result<Key, Fault> {
        let flagged = self.0.value.iter().filter(|(_, choice)| choice.right).count();
        if let Some(answer) = answers.first().filter(|_| flagged > 0) {
            return Err(answer
                .fault("this question has both `answer` and an option marked `right`")
                .help("keep one of them"));
        }
        for answer in answers {
            self.matching(answer, "no option is right: the answer")?
                .into_iter()
                .for_each(|choice| choice.right = true);
        }
        for (wrong, html) in feedback {
            for choice in self.matching(&wrong, "the wrong answer")? {
                if choice.right {
                    return Err(feedback_on_right_answer(&wrong.span));
                }
                choice.feedback = Some(html.clone());
            }
        }
        if self.0.value.iter().all(|(_, choice)| !choice.right) {
            return Err(self
                .0
                .fault("no option is right")
                .help("add an `answer`, or mark an option with `right = true`"));
        }
        let options = self.0.value.into_iter().map(|(_, choice)| choice).collect();
        Ok(Key::Choices { several: several.unwrap_or(flagged > 1), options })
    }
}
