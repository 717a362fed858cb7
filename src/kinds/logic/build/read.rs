//! Turns a fixture's keys into a puzzle.

use super::expand::{Algebra, Expander};
use super::keys::Keys;
use super::rules::{self, Stated};
use super::{look, meaning, places};
use crate::base::fault::Fault;
use crate::engine::logic::build::Objective;
use crate::engine::logic::{Model, Term};
use crate::expr::build::{Bindings, Signature, Value};
use crate::fixture::Cited;
use crate::fixture::authored::{Definition, Written, misplaced_key};
use crate::fixture::board::{BoardKeys, Fill, Layout};
use crate::kinds::logic::play::look::Look;
use crate::kinds::logic::play::puzzle::Puzzle;
use crate::play::board::Board;
use crate::source::At;

/// The lists in `[data]` that are drawn outside a grid, and whether each goes across it.
pub const OUTSIDE_CLUES: [(&str, bool); 4] =
    [("top", true), ("bottom", true), ("left", false), ("right", false)];

pub struct Logic {
    pub(super) puzzle: Puzzle,
    pub(super) layout: Layout,
    pub(super) fill: Fill,
    pub(super) data: Bindings,
    /// Whether a blank may count as the first value, unless a lesson says.
    pub(super) allows_blanks: bool,
    pub(super) about: Option<String>,
    pub(super) rules: Vec<Stated>,
    pub(super) own_facts: Vec<(At<String>, Value)>,
    /// It knows the values of the places. It keeps its terms only for `own_facts`.
    pub(super) algebra: Algebra,
    pub(super) meaning: String,
    /// The expressions of `own_facts`.
    pub(super) facts_meaning: String,
}

impl Logic {
    pub(super) fn from_keys(mut keys: Keys, cited: &mut Cited) -> Result<Self, Vec<Fault>> {
        let layout = read_layout(&keys)?;
        let fill = read_fill(&keys, &layout.board)?;
        let data = read_data(&keys, &layout.board)?;
        cited.warnings.extend(misplaced_keys(&keys));
        let definitions = Definition::read_all(&keys.definitions)?;
        let own_names = [&data[..], &cited.parameters, &cited.inputs].concat();
        let mut expander = Expander::new(layout, fill, own_names, &definitions);
        expander.sealed_from = cited.genre.as_ref().and_then(|genre| genre.sealed_from());
        let (places, palettes) = places::read(&keys, &mut expander)?;

        keys.rule = rules::applying(keys.rule, &mut expander)?;
        let mut expanded = rules::expand(&keys.rule, &mut expander, cited)?;
        let objective_divisor = read_objective(&keys, &mut expander)?;
        let own_facts = read_facts(&keys, &mut expander)?;
        cited.warnings.append(&mut expander.warnings);

        let Expander { layout, mut algebra, .. } = expander;
        algebra.terms.model.constraints = std::mem::take(&mut expanded.constraints);
        cited.warnings.extend(forgotten_values(&keys, &algebra.terms.model));
        let meaning = meaning::of(&keys, &layout, fill, &algebra, cited);
        let model = algebra.terms.model.pruned();
        if own_facts.is_empty() {
            algebra.terms = Default::default();
            algebra.held_numbers.clear();
        }
        let mut puzzle = Puzzle {
            board: layout.board.clone(),
            places,
            palettes,
            model,
            captions: expanded.captions,
            sayings: expanded.sayings,
            objective_divisor,
            look: Look::default(),
        };
        let facts_meaning =
            keys.facts.0.iter().map(|(_, text)| format!("{};", text.value)).collect();
        let allows_blanks = keys.look.blanks.unwrap_or(true);
        look::read(keys.look, &mut puzzle, &layout.layers, &data, cited)?;
        Ok(Self {
            puzzle,
            layout,
            fill,
            data,
            allows_blanks,
            about: keys.about,
            rules: expanded.rules,
            own_facts,
            algebra,
            meaning,
            facts_meaning,
        })
    }
}

pub(super) fn read_layout(keys: &Keys) -> Result<Layout, Fault> {
    let Keys { grid, layers, nodes, links, givens, .. } = keys;
    let board = BoardKeys { grid, layers, nodes, links, givens }.read()?;
    match (board, &keys.unknowns) {
        (Some(layout), None) => Ok(layout),
        (None, Some(unknowns)) => Ok(Layout::of(Board::Named(places::unknowns(unknowns)?))),
        (None, None) => {
            let fault = Fault::new(0..0, "this puzzle has no places to fill");
            Err(fault.help("add `grid = [4, 4]`, `nodes` or `[unknowns]`"))
        }
        (Some(_), Some(unknowns)) => {
            Err(unknowns.fault("a puzzle has only one of `grid`, `nodes` and `[unknowns]`"))
        }
    }
}

pub(super) fn read_fill(keys: &Keys, board: &Board) -> Result<Fill, Fault> {
    let Some(fill) = &keys.fill else {
        return Ok(Fill::Sites);
    };
    match board {
        Board::Grid(_) => Fill::read_for_grid(fill),
        Board::Graph(_) => Fill::read_for_graph(fill),
        Board::Named(_) => Err(fill.fault("`fill` is for a grid or a graph")),
    }
}

pub(super) fn read_data(keys: &Keys, board: &Board) -> Result<Bindings, Fault> {
    let mut data = Bindings::new();
    for (name, given) in &keys.data.0 {
        Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
        let value = &given.value.0;
        let side = OUTSIDE_CLUES.iter().find(|(side, _)| *side == name.value);
        if let (Some((side, is_across)), Board::Grid(grid), Some(clues)) =
            (side, board, value.items())
        {
            let (wanted, lines) =
                if *is_across { (grid.width, "columns") } else { (grid.height, "rows") };
            if clues.len() != wanted as usize {
                let fault = given.fault(format!(
                    "`{side}` has {} clues, but the grid has {wanted} {lines}",
                    clues.len()
                ));
                return Err(fault.help("write \"\" where there is no clue"));
            }
        }
        data.push((name.value.clone(), value.clone()));
    }
    Ok(data)
}

/// In TOML, a key that is added at the end of the file lands inside the last table.
fn misplaced_keys(keys: &Keys) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for (table, entries) in [("data", &keys.data), ("let", &keys.definitions)] {
        for (name, given) in &entries.0 {
            let is_key = match name.value.as_str() {
                "values" => keys.values.is_none() && given.value.0.text().is_some(),
                key => ["fill", "minimise", "maximise"].contains(&key),
            };
            if is_key {
                warnings.push(misplaced_key(name, table));
            }
        }
    }
    warnings
}

/// Three places that hold only true or false can never all differ.
fn forgotten_values(keys: &Keys, model: &Model) -> Option<Fault> {
    if keys.values.is_some() || keys.unknowns.is_some() {
        return None;
    }
    let is_place = |term: &usize| matches!(model.terms[*term], Term::Of { .. });
    let is_hopeless = |constraint: &usize| match &model.terms[*constraint] {
        Term::Distinct(parts) => parts.len() > 2 && parts.iter().all(is_place),
        _ => false,
    };
    if !model.constraints.iter().any(is_hopeless) {
        return None;
    }
    let rule = keys.rule.iter().find(|rule| rule.must.value.contains("distinct"))?;
    let warning = rule.must.fault("with no `values`, each place holds only true or false");
    Some(warning.help("add a line such as `values = \"1..4\"`, above every [table]"))
}

/// Sets the model's objective, and gives its divisor.
pub(super) fn read_objective(keys: &Keys, expander: &mut Expander) -> Result<i64, Fault> {
    let (text, is_maximum) = match (&keys.minimise, &keys.maximise) {
        (None, None) => return Ok(1),
        (Some(text), None) => (text, false),
        (None, Some(text)) => (text, true),
        (Some(_), Some(text)) => {
            return Err(text.fault("a puzzle has only one of `minimise` and `maximise`"));
        }
    };
    let value =
        expander.expand(&Written::parse(text)?).map_err(|fault| expander.with_binding(fault))?;
    let ratio = expander.algebra.ratio(&value).map_err(|fault| fault.at(&text.span))?;
    expander.algebra.terms.model.objective = Some(Objective { term: ratio.term, is_maximum });
    Ok(ratio.divisor)
}

fn read_facts(keys: &Keys, expander: &mut Expander) -> Result<Vec<(At<String>, Value)>, Fault> {
    let mut facts = Vec::new();
    for (name, text) in &keys.facts.0 {
        Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
        let value = expander
            .expand(&Written::parse(text)?)
            .map_err(|fault| expander.with_binding(fault))?;
        let value =
            expander.algebra.with_plain_guards(&value).map_err(|fault| fault.at(&text.span))?;
        facts.push((name.clone(), value));
    }
    Ok(facts)
}
