//! A puzzle as a model: a draft of the genre, or the tests of a `solve` step.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::recipe::{Recipe, Rules};
use super::sheet::{Sheet, Solved, location_of};
use crate::base::fault::Fault;
use crate::engine::logic::reason::build::Location;
use crate::engine::logic::{Filling, Model, Term, TermId};
use crate::expr::build::{Bindings, Value};
use crate::fixture::authored::{Definition, Written};
use crate::fixture::board::{Fill, Layout};
use crate::kinds::logic::build::expand::{Algebra, Expander, Pending};
use crate::kinds::logic::build::keys::Keys;
use crate::kinds::logic::build::{places, read, rules};
use crate::play::board::{Board, Grid, Spot};

/// The binding of a rule that a constraint comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Source {
    pub rule: usize,
    /// Of the first place that its `for` names, and a hash of them all.
    pub location: Option<Location>,
    places: u64,
}

pub struct Posed {
    pub model: Model,
    pub locations: Vec<Location>,
    /// Of each constraint of a genre's rules.
    pub sources: Vec<Source>,
    /// What expanding it took.
    pub steps: u64,
    spots: Vec<Spot>,
    layout: Layout,
    fill: Fill,
    domains: Vec<Arc<[Value]>>,
    /// Those of the places are still to be filled in.
    contents: FxHashMap<Spot, Value>,
}

impl Posed {
    fn new(constraints: Vec<TermId>, spots: Vec<Spot>, expander: Expander) -> Self {
        let steps = expander.steps();
        let Expander { layout, fill, algebra, .. } = expander;
        let Algebra { mut terms, domains, contents, .. } = algebra;
        terms.model.constraints = constraints;
        Self {
            model: terms.model.pruned(),
            locations: spots.iter().map(|spot| location_of(*spot, &layout)).collect(),
            sources: Vec::new(),
            steps,
            spots,
            layout,
            fill,
            domains,
            contents,
        }
    }

    /// As the ordinary reader has it, without its words, looks and facts. It may have `only` some rules.
    pub fn of_genre(
        mut keys: Keys,
        inputs: Bindings,
        only: Option<&[usize]>,
    ) -> Result<Self, Fault> {
        let layout = read::read_layout(&keys)?;
        let fill = read::read_fill(&keys, &layout.board)?;
        let names = [read::read_data(&keys, &layout.board)?, inputs].concat();
        let definitions = Definition::read_all(&keys.definitions)?;
        let mut expander = Expander::new(layout, fill, names, &definitions);
        let (places, _) = places::read(&keys, &mut expander)?;
        let mut constraints = Vec::new();
        let mut sources = Vec::new();
        for (index, rule) in std::mem::take(&mut keys.rule).into_iter().enumerate() {
            if only.is_some_and(|only| !only.contains(&index)) {
                continue;
            }
            let Some(rule) = rules::applying(vec![rule], &mut expander)?.pop() else { continue };
            let must = Written::parse(&rule.must)?;
            let mut add_binding = |expander: &mut Expander| {
                let value = expander.expand(&must)?;
                let test = expander.algebra.truth(&value)?;
                if expander.algebra.terms.known(test) != Some(1) {
                    constraints.push(test);
                    sources.push(source(index, expander));
                }
                Ok(())
            };
            match &rule.bindings {
                Some(text) => expander.each_binding(text, add_binding)?,
                None => add_binding(&mut expander)?,
            }
        }
        read::read_objective(&keys, &mut expander)?;
        let spots = places.iter().map(|place| place.spot).collect();
        Ok(Self { sources, ..Self::new(constraints, spots, expander) })
    }

    pub fn of_rules(
        rules: &Rules,
        grid: Grid,
        sheet: &Sheet,
        recipe: &Recipe,
    ) -> Result<Self, Fault> {
        let layout = Layout::of(Board::Grid(grid));
        let mut expander = sheet.expander_on(layout.clone(), rules.fill, recipe);
        let domain = match &rules.values {
            Some(values) => places::read_domain(values, &mut expander)?,
            None => [false.into(), true.into()].into(),
        };
        expander.words = words_among(&domain);
        let spots = layout.spots(rules.fill);
        let algebra = &mut expander.algebra;
        algebra.terms.model.sizes = vec![domain.len(); spots.len()];
        algebra.domains = vec![domain; spots.len()];
        if rules.fill == Fill::Dividers {
            let borders = layout.spots(Fill::Borders).into_iter();
            algebra.contents.extend(borders.map(|border| (border, true.into())));
        }
        algebra
            .contents
            .extend(layout.spots(Fill::Links).into_iter().map(|link| (link, true.into())));
        for (place, spot) in spots.iter().enumerate() {
            algebra.contents.insert(*spot, Pending::Held(place).into());
        }
        let mut constraints = Vec::new();
        for written in &rules.tests {
            let value = expander.expand(written).map_err(|fault| expander.with_binding(fault))?;
            if value.items().is_some() {
                let fault = value.mismatch("a test that is true or false").at(&written.text.span);
                return Err(fault.help("for a list write `all(…)`"));
            }
            let algebra = &mut expander.algebra;
            let test = algebra.truth(&value).map_err(|fault| fault.at(&written.text.span))?;
            match &algebra.terms.model.terms[test] {
                Term::All(parts) => constraints.extend(parts),
                _ => constraints.push(test),
            }
        }
        Ok(Self::new(constraints, spots, expander))
    }

    /// Its best value is then one more constraint, which comes from no rule.
    pub fn had_objective(&self) -> bool {
        self.sources.len() != self.model.constraints.len()
    }

    pub fn has_board_of(&self, other: &Self) -> bool {
        self.spots == other.spots && self.model.sizes == other.model.sizes
    }

    /// The values that a filling of another board has at this one's places.
    pub fn carry_over(&self, other: &Self, filling: &[usize]) -> Filling {
        let values: FxHashMap<_, _> = other.locations.iter().zip(filling).collect();
        let value = |(location, size): (&Location, &usize)| {
            values.get(location).map_or(0, |value| (**value).min(size - 1))
        };
        self.locations.iter().zip(&self.model.sizes).map(value).collect()
    }

    pub fn filled(&self, filling: &[usize]) -> Solved {
        let mut contents = self.contents.clone();
        for (place, spot) in self.spots.iter().enumerate() {
            contents.insert(*spot, self.domains[place][filling[place]].clone());
        }
        let words = self.domains.first().map_or(Vec::new(), |domain| words_among(domain));
        Solved::new(self.layout.clone(), self.fill, contents, words)
    }
}

fn source(rule: usize, expander: &Expander) -> Source {
    let mut spots = Vec::new();
    for (_, value) in &expander.bound {
        rules::gather_spots(value, &mut spots);
    }
    let location = spots.first().map(|spot| location_of(*spot, &expander.layout));
    Source { rule, location, places: FxBuildHasher.hash_one(spots) }
}

fn words_among(domain: &[Value]) -> Vec<Value> {
    domain.iter().filter(|value| value.text().is_some()).cloned().collect()
}
