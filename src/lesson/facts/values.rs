//! A lesson's own values, under `[let]`, and the claims that it states with `expect`.

use super::evaluate::without_braces;
use super::{Lookup, Rows};
use crate::base::fault::Fault;
use crate::expr::build::{Bindings, Definitions, Expression, Signature, Value};
use crate::fixture::Fixture;
use crate::lesson::front_matter;
use crate::lesson::prose::relocate;
use crate::source::limits::MAX_LESSON_VALUES;
use crate::source::{At, Constant, Named};

/// A string is an expression, and anything else is a constant.
pub type Lets = Named<At<Constant>>;

/// One that has faults is still defined, so that its uses are not errors too.
pub fn define(lets: Option<&Lets>, lookup: Lookup, faults: &mut Vec<Fault>) -> Definitions {
    let mut values = Definitions::default();
    for (index, (name, given)) in lets.iter().flat_map(|Named(entries)| entries).enumerate() {
        if index == MAX_LESSON_VALUES {
            faults.push(name.fault(format!("a lesson has at most {MAX_LESSON_VALUES} values")));
            break;
        }
        let signature = match read_signature(name, &values) {
            Ok(signature) => signature,
            Err(fault) => {
                faults.push(fault);
                continue;
            }
        };
        let body = read_body(&signature, given, Lookup { values: &values, ..lookup });
        values.add(signature, body.map_err(|own| faults.extend(own)).ok());
    }
    values
}

fn read_signature(name: &At<String>, earlier: &Definitions) -> Result<Signature, Fault> {
    let signature = Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
    if earlier.has(&signature.name) {
        return Err(name.fault(format!("there is already a value called `{}`", signature.name)));
    }
    // In TOML, a key that is added at the end lands inside `[let]`.
    if front_matter::KEYS.contains(&name.value.as_str()) {
        let fault = name.fault(format!("`{}` is a setting, and is inside `[let]`", name.value));
        return Err(fault.help("move this line above `[let]`, or give the value another name"));
    }
    Ok(signature)
}

/// A plain value is worked out once here, so that its faults are found even if it is never used.
fn read_body(
    signature: &Signature,
    given: &At<Constant>,
    lookup: Lookup,
) -> Result<Expression, Vec<Fault>> {
    let Value::Text(text) = &given.value.0 else {
        return Ok(Expression::constant(given.value.0.clone()));
    };
    let text = given.with(text.to_string());
    if signature.parameters.is_none() {
        lookup.evaluate(&text, Bindings::new())?;
    }
    parse(&text, lookup)
}

fn parse(text: &At<String>, lookup: Lookup) -> Result<Expression, Vec<Fault>> {
    Expression::parse(&without_braces(&text.value), &lookup)
        .map_err(|fault| relocate(fault.into(), |inner| text.locate(inner)))
}

/// Fails unless the claim is known to be true.
pub fn confirm(claim: &At<String>, lookup: Lookup) -> Result<(), Vec<Fault>> {
    let value = lookup.evaluate(claim, Bindings::new())?.value;
    let verdict = match value {
        Value::Bool(true) => return Ok(()),
        Value::NotProved => "this claim is not proved",
        Value::Bool(false) => "this claim is false",
        Value::Unknown => "this claim is not settled",
        _ => {
            let fault = value.mismatch("a claim that is true or false").at(&claim.span);
            return Err(fault.help("compare it with something, as in `a.solutions == 2`").into());
        }
    };
    let whole = parse(claim, lookup)?;
    let (failed, bound) = failing_part(&whole, lookup);
    let value_of = |part| lookup.value_of(part, bound.clone(), None).ok().map(|found| found.value);
    let cases: Vec<_> = bound.iter().map(|(name, value)| describe_case(name, value)).collect();
    let verdict = match cases.is_empty() {
        true => verdict.to_owned(),
        false => format!("{verdict} for {}", cases.join(", ")),
    };

    let text = without_braces(&claim.value);
    let mut sides = Vec::new();
    for side in failed.sides().into_iter().filter(|side| !side.is_literal()) {
        if let Some(value) = value_of(side) {
            sides.push(format!("`{}` is {}", &text[side.span.clone()], value.quoted()));
        }
    }
    let message =
        if sides.is_empty() { verdict } else { format!("{verdict}: {}", sides.join(", and ")) };
    let help = value
        .unsettled()
        .unwrap_or("mend the puzzle, or the claim and the prose that relies on it");
    Err(Fault::new(claim.locate(&failed.span), message).help(help).into())
}

/// The first test of a claim that is not true, inside any `and` and `all`, with its bound names.
fn failing_part<'e>(claim: &'e Expression, lookup: Lookup) -> (&'e Expression, Bindings) {
    let first_failing = |whole: &'e Expression, bound: &Bindings| {
        let passes = |test| {
            lookup
                .value_of(test, bound.clone(), None)
                .is_ok_and(|found| found.value.truth() == Some(true))
        };
        whole.conjuncts().into_iter().find(|test| !passes(test)).unwrap_or(whole)
    };
    let failed = first_failing(claim, &Bindings::new());
    match lookup.counterexample(failed) {
        Some((test, bound)) => (first_failing(test, &bound), bound),
        None => (failed, Bindings::new()),
    }
}

fn describe_case(name: &str, value: &Value) -> String {
    value
        .object::<Fixture>()
        .map_or_else(|| format!("{name} = {}", value.quoted()), |one| Rows::label(&one))
}
