//! The cases in which a formula is tried: the keys `over` and `letters`.

use std::collections::HashSet;

use super::answer::Resolver;
use crate::base::fault::Fault;
use crate::expr::Number;
use crate::expr::build::Bindings;
use crate::fixture::Parameters;
use crate::source::{At, Named, Scalar, Table, limits};

/// One case alone would take a plain number for the formula.
const MIN_CASES: usize = 2;

pub struct Cases {
    /// Those that the formula is written in.
    pub letters: Vec<String>,
    /// How many of those, at their end, stand for the same as an earlier one.
    pub synonyms: usize,
    pub all: Vec<Case>,
}

pub struct Case {
    /// The names of `over`.
    names: Bindings,
    /// A value for each letter.
    pub letters: Vec<Number>,
}

struct Letter {
    name: At<String>,
    /// Of the names in `over`.
    expression: At<String>,
}

impl Cases {
    pub fn read(keys: &mut Table, resolver: &mut Resolver) -> Result<Self, Vec<Fault>> {
        let Some(over) = keys.take::<At<Parameters>>("over")? else {
            let fault = keys.fault("a formula needs `over`, to say in which cases it is tried");
            let fault = fault.help("add over = { n = \"1..10\" }");
            return Err(keys.misspelt(&["over"]).unwrap_or(fault).into());
        };
        let combinations = over.value.combinations()?;
        let count = combinations.len();
        if !(MIN_CASES..=limits::MAX_CASES).contains(&count) {
            let limit = limits::MAX_CASES;
            let message = format!("`over` gives {MIN_CASES} to {limit} cases, and this is {count}");
            return Err(over.fault(message).into());
        }
        let mut letters = read_letters(keys, &over.with(&combinations[0]))?;
        let synonyms = move_synonyms_last(&mut letters);
        let mut all = Vec::new();
        for names in combinations {
            let mut case = Case { names, letters: Vec::new() };
            for Letter { expression, .. } in &letters {
                case.letters.push(case.number(expression, resolver)?);
            }
            all.push(case);
        }
        let letters = letters.into_iter().map(|letter| letter.name.value).collect();
        Ok(Self { letters, synonyms, all })
    }

    /// "n = 3", or "n = 3, where a = 1 and b = 2".
    pub fn describe(&self, case: &Case) -> String {
        let mut others = Vec::new();
        for (letter, value) in self.letters.iter().zip(&case.letters) {
            if case.names.iter().all(|(name, _)| name != letter) {
                others.push(format!("{letter} = {value}"));
            }
        }
        if others.is_empty() {
            return case.describe();
        }
        format!("{}, where {}", case.describe(), others.join(" and "))
    }
}

impl Case {
    /// The value of an expression of its names.
    pub fn number(
        &self,
        expression: &At<String>,
        resolver: &mut Resolver,
    ) -> Result<Number, Vec<Fault>> {
        let number = resolver.evaluate(expression, self.names.clone()).and_then(|value| {
            Ok(value.require_number().map_err(|fault| expression.fault(fault.message))?)
        });
        number.map_err(|mut faults| {
            for fault in &mut faults {
                fault.message = format!("for {}, {}", self.describe(), fault.message);
            }
            faults
        })
    }

    fn describe(&self) -> String {
        let each = self.names.iter().map(|(name, value)| format!("{name} = {}", value.quoted()));
        each.collect::<Vec<_>>().join(" and ")
    }
}

/// Says how many there are.
fn move_synonyms_last(letters: &mut Vec<Letter>) -> usize {
    let mut seen = HashSet::new();
    let is_synonym = |letter: &mut Letter| !seen.insert(letter.expression.value.trim().to_owned());
    let synonyms: Vec<_> = letters.extract_if(.., is_synonym).collect();
    let count = synonyms.len();
    letters.extend(synonyms);
    count
}

/// By default each of `names` is a letter that stands for itself.
fn read_letters(keys: &mut Table, names: &At<&Bindings>) -> Result<Vec<Letter>, Vec<Fault>> {
    let mut letters = Vec::new();
    match keys.take::<At<Named<Scalar>>>("letters")? {
        Some(At { value: Named(given), span }) => {
            if !(1..=limits::MAX_OPTIONS).contains(&given.len()) {
                let message = format!("a formula has 1 to {} `letters`", limits::MAX_OPTIONS);
                return Err(Fault::new(span, message).into());
            }
            letters.extend(
                given.into_iter().map(|(name, Scalar(expression))| Letter { name, expression }),
            );
        }
        None => {
            let own = names.value.iter().map(|(name, _)| names.with(name.clone()));
            letters.extend(own.map(|name| Letter { expression: name.clone(), name }));
        }
    }
    for letter in &letters {
        let name = &letter.name.value;
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let message = format!("a learner could not type `{name}`: a letter has only a to z");
            return Err(letter.name.fault(message).into());
        }
    }
    Ok(letters)
}
