//! Reads a question whose answer is a formula, and checks the author's own against `equals`.

use super::answer::Resolver;
use super::cases::Cases;
use super::feedback;
use super::marking::{Marking, QuestionType};
use super::number::decimal_point;
use crate::base::fault::Fault;
use crate::expr::formula::{Formula, Unreadable};
use crate::expr::{Number, Undefined};
use crate::lesson::facts::Reference;
use crate::lesson::prose::Prose;
use crate::play::question::formula::FormulaKey;
use crate::play::question::key::Key;
use crate::play::question::notation::Notation;
use crate::scene::Html;
use crate::source::{At, Scalar, Table, limits, quoted_list};

/// An author's formula, with its facts filled in.
struct Written {
    text: At<String>,
    /// One for each case.
    values: Vec<Number>,
}

pub fn read(
    keys: &mut Table,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let lines = feedback::take(keys)?;
    let Scalar(answer) = keys.require("answer")?;
    let cases = Cases::read(keys, resolver)?;
    let right = read_formula(&answer, &cases, resolver)?;
    let mut is_proved = false;
    if let Some(equals) = keys.take::<At<String>>("equals")? {
        // Facts in `letters` alone prove nothing about the formula.
        let mut own = Resolver::new(prose.lookup);
        check(&right, &equals, &cases, &mut own)?;
        is_proved = own.is_proved();
    }
    let mut by_values = Vec::new();
    for (wrong_answer, text) in &lines {
        let wrong = read_formula(wrong_answer, &cases, &mut Resolver::new(prose.lookup))?;
        if wrong.values == right.values {
            return Err(feedback::for_right_answer(&wrong_answer.span).into());
        }
        by_values.push((wrong.values, Html::trusted(prose.blocks(text))));
    }
    let notation = Notation {
        letters: cases.letters,
        synonyms: cases.synonyms,
        point: decimal_point(prose.words),
        offers_factorial: right.text.value.contains('!'),
    };
    Ok(Marking {
        question_type: QuestionType::Formula,
        meaning: right.values.iter().map(|value| format!("{value} ")).collect(),
        answer: right.text.value,
        is_proved,
        key: Key::Formula(FormulaKey {
            notation,
            cases: cases.all.into_iter().map(|case| case.letters).collect(),
            right: right.values,
            feedback: by_values,
        }),
    })
}

fn read_formula(
    given: &At<String>,
    cases: &Cases,
    resolver: &mut Resolver,
) -> Result<Written, Vec<Fault>> {
    let text = given.with(filled(given, resolver)?);
    if text.value.chars().count() > limits::MAX_ENTRY_CHARS {
        let message = format!("a formula has at most {} characters", limits::MAX_ENTRY_CHARS);
        return Err(text.fault(message).into());
    }
    let formula = Formula::read(&text.value, &cases.letters, '.')
        .map_err(|why| unreadable(&text, why, &cases.letters))?;
    let mut values = Vec::new();
    for case in &cases.all {
        let value = formula.value(&case.letters).map_err(|why| {
            let problem = match why {
                Undefined::TooLarge => "this has a value of over 1,200 digits".to_owned(),
                _ => Fault::from(why).message,
            };
            text.fault(format!("for {}, {problem}", cases.describe(case)))
        })?;
        values.push(value);
    }
    Ok(Written { text, values })
}

/// Each fact goes in brackets, so that `{{ x }}^2` squares all of a fraction.
fn filled(given: &At<String>, resolver: &mut Resolver) -> Result<String, Vec<Fault>> {
    // The text as it is written gives a fault its exact place.
    resolver.resolve(given)?;
    let bracketed = given.with(given.value.replace("{{", "({{").replace("}}", "}})"));
    let text = if given.value.contains(Reference::OPEN) { &bracketed } else { given };
    Ok(resolver.resolve(text)?.value.to_string())
}

fn unreadable(text: &At<String>, why: Unreadable, letters: &[String]) -> Fault {
    let cause = match why {
        Unreadable::Empty => "it is empty".to_owned(),
        Unreadable::UnknownLetter(letter) => format!("`{letter}` is not one of its letters"),
        Unreadable::Unfinished => "something is missing after a sign or a bracket".to_owned(),
        Unreadable::OpenBracket | Unreadable::StrayBracket => "its brackets do not pair".to_owned(),
        Unreadable::MissingSign => "a sign is missing before a number".to_owned(),
        Unreadable::Equation => "it is an equation".to_owned(),
        Unreadable::Thousands => "it has a thousands separator".to_owned(),
        Unreadable::Other => "it has a sign that is unknown or out of place".to_owned(),
    };
    text.fault(format!("this formula cannot be read: {cause}")).help(format!(
        "write it as a learner would, with {}, numbers, brackets and `+ - * / ^ !`",
        quoted_list(letters)
    ))
}

/// Fails unless the formula is `equals` in every case.
fn check(
    formula: &Written,
    equals: &At<String>,
    cases: &Cases,
    resolver: &mut Resolver,
) -> Result<(), Vec<Fault>> {
    for (case, value) in cases.all.iter().zip(&formula.values) {
        let wanted = case.number(equals, resolver)?;
        if *value != wanted {
            let message = format!(
                "for {}, the formula gives {value}, but `{}` is {wanted}",
                cases.describe(case),
                equals.value.trim()
            );
            let help = "mend the formula, or leave that case out of `over`";
            return Err(formula.text.fault(message).help(help).into());
        }
    }
    Ok(())
}
