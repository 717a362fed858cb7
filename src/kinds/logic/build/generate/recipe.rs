//! Reads a genre's `[generate]` table.

use serde::Deserialize;

use super::typing::Input;
use crate::base::fault::{Fault, Span};
use crate::expr::build::{Signature, Value};
use crate::fixture::authored::{Definition, Written};
use crate::fixture::board::Fill;
use crate::fixture::board::drawing::{BLANK, value_of};
use crate::source::{At, Constant, Named, Table, TextOr};

const MAX_STEPS: usize = 40;
const MAX_ODDS: usize = 1000;
/// As `solve`, it stands for the rules of the genre itself.
const GENRE: &str = "genre";

type Solve = TextOr<Vec<At<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    /// The width and height if --size is left out: a number, or an expression.
    size: At<Constant>,
    /// The widths and heights that --size may have: a list, or an expression for one.
    sizes: Option<At<Constant>>,
    /// Whether the width and the height must be the same.
    #[serde(default)]
    square: bool,
    /// The names that --with may set, each with its default.
    #[serde(default)]
    options: Named<At<Constant>>,
    /// Named expressions for the steps. They may use the genre's own.
    #[serde(default, rename = "let")]
    definitions: Named<At<Constant>>,
    /// What is done, in order. One that is named as an input of the genre gives that input.
    step: At<Vec<At<StepKeys>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepKeys {
    /// What later steps call its result.
    name: Option<At<String>>,
    /// A test of the options, the size and the difficulty. The step is left out unless it is true.
    #[serde(rename = "if")]
    condition: Option<At<String>>,
    /// Fills the board at random: "genre" for its own rules, or a list of tests.
    solve: Option<At<Solve>>,
    /// An expression for each square c. It makes a drawing, which is also a layer.
    draw: Option<At<String>>,
    /// An expression.
    set: Option<At<String>>,
    /// Cuts the cells into pieces whose sizes are drawn from this list.
    cut: Option<At<Constant>>,
    /// An expression for a list of pieces, which then trade cells at random.
    reshape: Option<At<String>>,
    /// A test. A draft that fails it is thrown away.
    require: Option<At<String>>,
    /// With cut or reshape: a test of each `piece`.
    must: Option<At<String>>,
    /// With draw or set: its entries are clues that may be taken away, and this is what that leaves.
    blank: Option<At<String>>,
    /// With solve: for each value, the odds that it is tried first.
    odds: Option<At<Vec<At<i64>>>>,
    /// With a list of tests to solve: what a place may hold.
    values: Option<At<Constant>>,
    /// With a list of tests to solve: "cells", "links", "borders" or "dividers".
    fill: Option<At<String>>,
    /// With a list of tests to solve: a test of each square c, which makes it a wall.
    walls: Option<At<String>>,
}

pub struct Recipe {
    pub size: Written,
    pub sizes: Option<Written>,
    pub is_square: bool,
    pub options: Vec<(String, Value)>,
    pub steps: Vec<Step>,
    /// The genre's `[input]` and `[let]`.
    pub inputs: Vec<(String, Input)>,
    pub definitions: Vec<Definition>,
}

pub struct Step {
    /// It is empty for one that makes nothing to name.
    pub name: String,
    pub span: Span,
    pub condition: Option<Written>,
    pub action: Action,
    /// What stands in place of a clue that is taken away.
    pub blank: Option<Value>,
}

pub enum Action {
    /// With no rules of its own, it has the genre's.
    Solve {
        rules: Option<Rules>,
        odds: Vec<usize>,
    },
    Draw(Written),
    Set(Written),
    Cut {
        sizes: Written,
        must: Option<Written>,
    },
    Reshape {
        start: Written,
        must: Option<Written>,
    },
    Require(Written),
}

pub struct Rules {
    pub tests: Vec<Written>,
    pub values: Option<At<Constant>>,
    pub fill: Fill,
    pub walls: Option<Written>,
}

impl Recipe {
    /// `None` if the genre has no `[generate]`.
    pub fn read(genre: &str) -> Result<Option<Self>, Vec<Fault>> {
        let mut table = Table::parse(genre)?;
        let Some(keys) = table.take::<Keys>("generate")? else {
            return table.misspelt(&["generate"]).map_or(Ok(None), |slip| Err(slip.into()));
        };
        if !(1..=MAX_STEPS).contains(&keys.step.value.len()) {
            return Err(keys.step.fault(format!("there must be 1 to {MAX_STEPS} steps")).into());
        }
        let mut options = Vec::new();
        for (name, default) in keys.options.0 {
            options.push((plain_name(&name)?, default.value.0));
        }
        let mut definitions = read_definitions(table.take("let")?.unwrap_or_default())?;
        definitions.extend(read_definitions(keys.definitions)?);
        for name in keys.step.value.iter().filter_map(|step| step.value.name.as_ref()) {
            if definitions.iter().any(|known| known.signature.name == name.value) {
                return Err(name.fault(format!("`{}` is already under `let`", name.value)).into());
            }
        }
        let inputs = read_inputs(&mut table)?;
        // No later step can use what the last one makes, so it is meant as an input.
        if let Some(name) = keys.step.value.last().and_then(|step| step.value.name.as_ref()) {
            let names: Vec<_> = inputs.iter().map(|(name, _)| name).collect();
            if !names.contains(&&name.value) {
                return Err(Fault::unknown(name.span.clone(), "input", &name.value, &names).into());
            }
        }
        Ok(Some(Self {
            size: Written::of_constant(&keys.size)?,
            sizes: keys.sizes.as_ref().map(Written::of_constant).transpose()?,
            is_square: keys.square,
            options,
            steps: read_steps(&keys.step.value)?,
            inputs,
            definitions,
        }))
    }

    /// The first step whose entries are clues to take away.
    pub fn first_blanked(&self) -> Option<usize> {
        self.steps.iter().position(|step| step.blank.is_some())
    }
}

/// A fixture can also type the `grid` and the `givens` that its genre says nothing of.
fn read_inputs(genre: &mut Table) -> Result<Vec<(String, Input)>, Vec<Fault>> {
    let declared = genre.take::<Named<Constant>>("input")?.unwrap_or_default().0.into_iter();
    let mut inputs: Vec<_> =
        declared.map(|(name, keys)| (name.value, Input::of(&keys.0))).collect();
    let has_board = ["grid", "nodes", "unknowns"].iter().any(|key| genre.has(key));
    let (name, input) = if has_board { ("givens", Input::GIVENS) } else { ("grid", Input::GRID) };
    if inputs.iter().all(|(known, _)| known != name) {
        inputs.push((name.to_owned(), input));
    }
    Ok(inputs)
}

fn plain_name(name: &At<String>) -> Result<String, Fault> {
    let signature = Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
    if signature.parameters.is_some() {
        return Err(name.fault("this is a plain name, with no brackets"));
    }
    Ok(signature.name)
}

/// Those with `{{ }}` are only worked out for a fixture.
fn read_definitions(entries: Named<At<Constant>>) -> Result<Vec<Definition>, Fault> {
    let mut definitions = Vec::new();
    for (name, given) in entries.0 {
        if !given.value.0.text().is_some_and(|text| text.contains("{{")) {
            let signature = Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
            definitions.push(Definition { signature, body: Written::of_constant(&given)? });
        }
    }
    Ok(definitions)
}

fn read_steps(given: &[At<StepKeys>]) -> Result<Vec<Step>, Fault> {
    let mut steps: Vec<Step> = Vec::new();
    for keys in given {
        let step = read_step(keys)?;
        let is_plain = matches!(step.action, Action::Draw(_) | Action::Set(_));
        if !is_plain && steps.iter().any(|earlier| earlier.blank.is_some()) {
            let fault = keys.fault("only `draw` and `set` can follow a step with `blank`");
            return Err(fault.help("clues are taken away last, so move this step up"));
        }
        steps.push(step);
    }
    Ok(steps)
}

fn read_step(given: &At<StepKeys>) -> Result<Step, Fault> {
    let keys = &given.value;
    let action = read_action(given)?;
    let has_result = !matches!(action, Action::Solve { .. } | Action::Require(_));
    let has_rules = matches!(action, Action::Solve { rules: Some(_), .. });
    let is_plain = matches!(action, Action::Draw(_) | Action::Set(_));
    let has_pieces = matches!(action, Action::Cut { .. } | Action::Reshape { .. });
    only_with(&keys.name, has_result, "`draw`, `set`, `cut` or `reshape`")?;
    only_with(&keys.must, has_pieces, "`cut` or `reshape`")?;
    only_with(&keys.blank, is_plain, "`draw` or `set`")?;
    only_with(&keys.odds, keys.solve.is_some(), "`solve`")?;
    only_with(&keys.values, has_rules, "a list of tests to `solve`")?;
    only_with(&keys.fill, has_rules, "a list of tests to `solve`")?;
    only_with(&keys.walls, has_rules, "a list of tests to `solve`")?;
    if has_result && keys.name.is_none() {
        return Err(given.fault("this step needs a `name` for what it makes"));
    }
    let token = |blank: &At<String>| match blank.value.as_str() {
        BLANK => Value::None,
        token => value_of(token),
    };
    Ok(Step {
        name: keys.name.as_ref().map(plain_name).transpose()?.unwrap_or_default(),
        span: given.span.clone(),
        condition: parse_any(&keys.condition)?,
        action,
        blank: keys.blank.as_ref().map(token),
    })
}

fn only_with<T>(key: &Option<At<T>>, is_allowed: bool, owners: &str) -> Result<(), Fault> {
    match key {
        Some(key) if !is_allowed => Err(key.fault(format!("this key goes only with {owners}"))),
        _ => Ok(()),
    }
}

fn parse_any(text: &Option<At<String>>) -> Result<Option<Written>, Fault> {
    text.as_ref().map(Written::parse).transpose()
}

fn read_action(given: &At<StepKeys>) -> Result<Action, Fault> {
    let keys = &given.value;
    let mut actions = Vec::new();
    if let Some(solve) = &keys.solve {
        actions.push(Action::Solve { rules: read_rules(solve, keys)?, odds: read_odds(keys)? });
    }
    if let Some(sizes) = &keys.cut {
        let sizes = Written::of_constant(sizes)?;
        actions.push(Action::Cut { sizes, must: parse_any(&keys.must)? });
    }
    if let Some(start) = parse_any(&keys.reshape)? {
        actions.push(Action::Reshape { start, must: parse_any(&keys.must)? });
    }
    actions.extend(parse_any(&keys.draw)?.map(Action::Draw));
    actions.extend(parse_any(&keys.set)?.map(Action::Set));
    actions.extend(parse_any(&keys.require)?.map(Action::Require));
    match actions.pop() {
        Some(action) if actions.is_empty() => Ok(action),
        _ => Err(given.fault(
            "a step has just one of `solve`, `draw`, `set`, `cut`, `reshape` and `require`",
        )),
    }
}

fn read_odds(keys: &StepKeys) -> Result<Vec<usize>, Fault> {
    let odds = keys.odds.iter().flat_map(|odds| &odds.value);
    odds.map(|odds| odds.within("each of the odds", 0..=MAX_ODDS)).collect()
}

fn read_rules(solve: &At<Solve>, keys: &StepKeys) -> Result<Option<Rules>, Fault> {
    let tests = match &solve.value {
        TextOr::Text(text) if text == GENRE => return Ok(None),
        TextOr::Text(_) => {
            return Err(solve.fault(format!("write \"{GENRE}\", or a list of tests in [brackets]")));
        }
        TextOr::Other(tests) => tests,
    };
    let fill = keys.fill.as_ref().map_or(Ok(Fill::Sites), Fill::read_for_grid)?;
    Ok(Some(Rules {
        tests: tests.iter().map(Written::parse).collect::<Result<_, _>>()?,
        values: keys.values.as_ref().map(|values| values.with(Constant(values.value.0.clone()))),
        fill,
        walls: parse_any(&keys.walls)?,
    }))
}
