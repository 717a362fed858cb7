//! The texts that a question lays out: options to choose from, items to order, and sides to match.

use serde::Deserialize;

use super::answer::{Resolver, Value};
use crate::base::fault::Fault;
use crate::lesson::prose::Prose;
use crate::scene::Html;
use crate::source::{self, At, Scalar, TextOr, limits, quoted_list};

/// With fewer there is no choice.
const MIN_OPTIONS: usize = 2;

/// The key `options`.
pub type Given = At<Vec<At<TextOr<OptionKeys>>>>;

/// An option that is written as a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionKeys {
    text: Scalar,
    value: Option<Scalar>,
    right: Option<Scalar>,
    feedback: Option<At<String>>,
}

impl OptionKeys {
    /// An option that is written as a text is a table with only that key.
    fn of(option: At<TextOr<Self>>) -> Self {
        match option.value {
            TextOr::Text(value) => {
                let text = Scalar(At { value, span: option.span });
                Self { text, value: None, right: None, feedback: None }
            }
            TextOr::Other(keys) => keys,
        }
    }
}

/// A text as the learner sees it, and as other keys name it.
pub struct Label {
    pub name: At<Value>,
    pub html: Html,
}

impl Label {
    /// `what` is the word for it in an error.
    pub fn read(
        text: &At<String>,
        what: &str,
        prose: &mut Prose,
        resolver: &mut Resolver,
    ) -> Result<Self, Vec<Fault>> {
        let name = resolver.resolve(text)?;
        if text.value.trim().is_empty() {
            return Err(text.fault(format!("this {what} is empty")).into());
        }
        Ok(Self { name, html: Html::trusted(prose.line(text)) })
    }

    pub fn is(&self, name: &At<Value>) -> bool {
        self.name.value.equals(&name.value)
    }
}

pub struct WrittenOption {
    pub label: Label,
    pub value: Option<At<Value>>,
    pub right: Option<At<Value>>,
    pub feedback: Option<Html>,
}

pub fn read(
    given: Given,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Vec<WrittenOption>, Vec<Fault>> {
    check_count(&given, "options")?;
    let mut options: Vec<WrittenOption> = Vec::new();
    for keys in given.value.into_iter().map(OptionKeys::of) {
        let label = Label::read(&keys.text.0, "option", prose, resolver)?;
        if let Some(twin) = options.iter().position(|earlier| earlier.label.is(&label.name)) {
            let name = &label.name;
            let message = format!("duplicate option: option {} is also `{}`", twin + 1, name.value);
            return Err(name.fault(message).into());
        }
        let value = keys.value.map(|Scalar(text)| resolver.resolve(&text)).transpose()?;
        let right = keys.right.map(|Scalar(text)| resolver.resolve(&text)).transpose()?;
        let feedback = keys.feedback.map(|feedback| Html::trusted(prose.blocks(&feedback)));
        options.push(WrittenOption { label, value, right, feedback });
    }
    Ok(options)
}

pub fn check_count<T>(list: &At<Vec<T>>, what: &str) -> Result<(), Fault> {
    if (MIN_OPTIONS..=limits::MAX_OPTIONS).contains(&list.value.len()) {
        return Ok(());
    }
    Err(list.fault(format!("a question has {MIN_OPTIONS} to {} {what}", limits::MAX_OPTIONS)))
}

/// `what` opens the message.
pub fn not_among(names: &[String], wanted: &At<Value>, what: &str) -> Fault {
    let fault = wanted.fault(format!("{what} `{}` is not among the options", wanted.value));
    fault.help(format!("the options are {}", quoted_list(names)))
}

/// The indexes of `names` in an order that depends only on them, and that gives nothing away.
/// Some order must fail `gives_away`.
pub fn shuffle(names: &[String], gives_away: impl Fn(&[i64]) -> bool) -> Vec<i64> {
    let mut seed = source::digest(names);
    let mut order: Vec<i64> = (0..).take(names.len()).collect();
    loop {
        order.sort_by_key(|index| source::digest([&seed.to_le_bytes()[..], &index.to_le_bytes()]));
        if !gives_away(&order) {
            return order;
        }
        seed = source::digest([seed.to_le_bytes()]);
    }
}
