//! Reads a question whose options are to be put in order.

use super::answer::Resolver;
use super::feedback;
use super::marking::{self, Marking, QuestionType};
use super::options::{self, WrittenOption};
use crate::base::fault::Fault;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::order::{Item, OrderKey};
use crate::source::{At, Table};

pub fn read(
    keys: &mut Table,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    if let Some(answer) = keys.take::<At<serde::de::IgnoredAny>>("answer")? {
        let fault = answer.fault("an order question has no `answer`");
        return Err(fault.help("write `options` in the right order: they are shuffled").into());
    }
    let feedback = feedback::read(keys, prose, resolver)?;
    let given: options::Given = keys.require("options")?;
    let span = given.span.clone();
    let mut written = options::read(given, prose, resolver)?;
    let ranks = ranks(&written, keys.take("descending")?)?;
    if ranks.iter().all(|rank| *rank == 0) {
        return Err(Fault::new(span, "all the values are equal, so any order is right").into());
    }
    let names: Vec<_> = written.iter().map(|option| option.label.name.value.to_string()).collect();
    for line in feedback {
        let Some(option) = written.iter_mut().find(|option| option.label.is(&line.wrong_answer))
        else {
            return Err(options::not_among(&names, &line.wrong_answer, "the item").into());
        };
        option.feedback = Some(line.html);
    }
    let is_proved = marking::all_proved(written.iter().filter_map(|option| option.value.as_ref()));
    let mut items = Vec::new();
    for (option, &rank) in written.into_iter().zip(&ranks) {
        items.push(Item { text: option.label.html, rank, feedback: option.feedback });
    }
    let mut key = OrderKey { items, shuffled: Vec::new() };
    key.shuffled = options::shuffle(&names, |order| key.misplaced(order).is_empty());
    Ok(Marking {
        question_type: QuestionType::Order,
        key: Key::Order(key),
        meaning: ranks.iter().map(|rank| format!("{rank} ")).collect(),
        answer: in_order(&names, &ranks),
        is_proved,
    })
}

/// How many options must come before each: by their values, or else as they are written.
fn ranks(options: &[WrittenOption], descending: Option<At<bool>>) -> Result<Vec<usize>, Fault> {
    if let Some(right) = options.iter().find_map(|option| option.right.as_ref()) {
        return Err(right.fault("an option to put in order has no `right`"));
    }
    if options.iter().all(|option| option.value.is_none()) {
        return match descending {
            Some(key) => Err(key.fault("`descending` needs options that have a `value`")),
            None => Ok((0..options.len()).collect()),
        };
    }
    let mut values = Vec::new();
    for option in options {
        let Some(value) = &option.value else {
            return Err(option.label.name.fault("this option needs a `value`, as others have one"));
        };
        let number = value.value.exact();
        let message = || format!("a `value` to sort by is a number, and this is `{}`", value.value);
        values.push(number.ok_or_else(|| value.fault(message()))?);
    }
    let is_descending = descending.is_some_and(|key| key.value);
    let comes_first = |first, second| if is_descending { first > second } else { first < second };
    let rank = |value| values.iter().filter(|other| comes_first(*other, value)).count();
    Ok(values.iter().map(rank).collect())
}

/// "a, b = c, d".
fn in_order(names: &[String], ranks: &[usize]) -> String {
    let mut groups = vec![Vec::new(); names.len()];
    for (name, rank) in names.iter().zip(ranks) {
        groups[*rank].push(name.as_str());
    }
    let groups = groups.iter().filter(|group| !group.is_empty()).map(|group| group.join(" = "));
    groups.collect::<Vec<_>>().join(", ")
}
