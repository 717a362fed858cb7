//! Recognises the shape of each constraint.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apart::Apart;
use super::bits::{Span, below, ones, those};
use super::circuit::{Case, Circuit};
use super::implications::{Implication, Partitions};
use super::plain::{Plain, Weights};
use super::table::Table;
use crate::engine::logic::{Term, TermId};

/// These three bound the memory that goes into a model before its search.
const MAX_CIRCUIT_COST: usize = 6_000_000;
const MAX_CONFLICTS: usize = 3_000_000;
const MAX_SHAPES_AND_PARTS: usize = 2_000_000;
/// No term is beyond half of this in size.
pub const FAR: i64 = 1 << 62;

/// A place and some of its values.
pub type Choice = (usize, u64);

pub enum Shape {
    /// How many of the choices are taken. They are sorted, and each is of another place.
    Count {
        choices: Vec<Choice>,
        span: Span,
    },
    /// The same, with a span of 0 to 1 or of just 1. A choice that is taken strikes out the others.
    Exclusive {
        choices: Vec<Choice>,
        span: Span,
    },
    /// The sum of a weight for each place's value is in the span, or else is outside it.
    Linear {
        parts: Vec<(usize, Vec<i64>)>,
        span: Span,
        is_inside: bool,
    },
    /// A `Linear` on places that all differ, with the sets of values that make the sum.
    Cage {
        parts: Vec<(usize, Vec<i64>)>,
        sets: Vec<u64>,
    },
    /// A value that is taken strikes out those of the other place that the table forbids.
    Pair {
        places: Vec<usize>,
        table: Arc<Table>,
    },
    Table {
        places: Vec<usize>,
        table: Arc<Table>,
    },
    Circuit {
        places: Vec<usize>,
        circuit: Arc<Circuit>,
        truth: bool,
    },
}

impl Shape {
    pub fn places(&self) -> Vec<usize> {
        match self {
            Self::Count { choices, .. } | Self::Exclusive { choices, .. } => {
                choices.iter().map(|choice| choice.0).collect()
            }
            Self::Linear { parts, .. } | Self::Cage { parts, .. } => {
                parts.iter().map(|part| part.0).collect()
            }
            Self::Pair { places, .. }
            | Self::Table { places, .. }
            | Self::Circuit { places, .. } => places.clone(),
        }
    }
}

/// All the constraints on the places that are not given.
pub struct Shapes {
    /// The values that each place may have. A given place has none.
    pub domains: Vec<u64>,
    pub list: Vec<Shape>,
    pub is_impossible: bool,
    /// What is to be least, as a `Linear` or a `Circuit`, and a constant to add to it.
    pub cost: Option<(Shape, i64)>,
}

impl Shapes {
    /// `None` if they would take too much memory. It makes tables until their steps run out.
    pub fn new(plain: &mut Plain, tabulating_steps: usize) -> Option<Self> {
        let mut tests = with_patches_together(plain);
        // An all-different rule says more once the others have struck out values.
        tests.sort_by_key(|(test, _)| matches!(plain.term(*test), Term::Distinct(_)));
        let cost = plain.model.objective.map(|objective| {
            let sign = if objective.is_maximum { -1 } else { 1 };
            let parts = match plain.term(objective.term) {
                Term::Sum { constant, parts } => (*constant, parts.clone()),
                _ => (0, vec![(1, objective.term)]),
            };
            let signed = parts.1.into_iter().map(|(factor, part)| (sign * factor, part));
            plain.add(Term::Sum { constant: sign * parts.0, parts: signed.collect() })
        });
        let places = plain.sizes.iter().zip(&plain.given);
        let domains =
            places.map(|(size, given)| given.map_or_else(|| below(*size), |_| 0)).collect();
        let cost = cost.map(|cost| cost_shape(plain, cost));
        let mut finder = Finder {
            plain,
            shapes: Self { domains, list: Vec::new(), is_impossible: false, cost },
            apart: Apart::new(plain, &tests),
            implications: Vec::new(),
            forms: FxHashMap::default(),
            circuit_cost: 0,
            conflicts: 0,
            tabulating_steps,
            parts: 0,
        };
        for (test, truth) in tests {
            finder.take(test, truth);
            if finder.circuit_cost > MAX_CIRCUIT_COST || finder.parts > MAX_SHAPES_AND_PARTS {
                return None;
            }
        }
        finder.take_implications();
        Some(finder.shapes)
    }
}

/// Makes one test of those that use patches, so that they find the patches once.
fn with_patches_together(plain: &mut Plain) -> Vec<(TermId, bool)> {
    let (model, mut tests) = (plain.model, std::mem::take(&mut plain.tests));
    let is_patch = |term: &Term| matches!(term, Term::Patch { .. });
    if !model.terms.iter().any(is_patch) {
        return tests;
    }
    let mut has_patch: Vec<bool> = Vec::new();
    for term in &model.terms {
        has_patch.push(is_patch(term) || model.parts_of(term).iter().any(|part| has_patch[*part]));
    }
    let with_patch = tests.extract_if(.., |(test, _)| has_patch.get(*test) == Some(&true));
    let all = with_patch.map(|(test, truth)| if truth { test } else { plain.add(Term::Not(test)) });
    let all = Term::All(all.collect());
    tests.push((plain.add(all), true));
    tests
}

fn cost_shape(plain: &Plain, cost: TermId) -> (Shape, i64) {
    if let Some(Weights { constant, places }) = plain.weights([(1, cost)]) {
        let parts = places.into_iter().collect();
        return (Shape::Linear { parts, span: Span::up_to(FAR), is_inside: true }, constant);
    }
    let (circuit, places) = Circuit::new(plain, cost);
    (Shape::Circuit { places, circuit: Arc::new(circuit), truth: true }, 0)
}

struct Finder<'a> {
    plain: &'a Plain<'a>,
    shapes: Shapes,
    apart: Apart,
    /// They wait until the all-different rules are known.
    implications: Vec<Implication>,
    /// The circuits so far, each with its table if it has one.
    forms: FxHashMap<(Arc<Circuit>, bool), Option<Arc<Table>>>,
    circuit_cost: usize,
    conflicts: usize,
    tabulating_steps: usize,
    parts: usize,
}

impl Finder<'_> {
    fn take(&mut self, test: TermId, truth: bool) {
        let plain = self.plain;
        let each = |tests: &[TermId]| plain.weights(tests.iter().map(|test| (1, *test)));
        let (weights, span) = match plain.term(test) {
            Term::Distinct(parts) if truth && self.take_distinct(parts).is_some() => return,
            Term::Within { term, least, most } => (each(&[*term]), Span::new(*least, *most)),
            Term::Any(tests) => (each(tests), Span::from(1)),
            Term::All(tests) => (each(tests), Span::from(tests.len() as i64)),
            _ => (each(&[test]), Span::TRUE),
        };
        match weights {
            Some(weights) => self.take_sum(test, weights, span, truth),
            None => self.take_general(test, truth),
        }
    }

    /// `None` unless each part reads at most one place.
    fn take_distinct(&mut self, parts: &[TermId]) -> Option<()> {
        // For each number, how many constants have it, and the values of places that give it.
        let mut takers: BTreeMap<i64, (i64, BTreeMap<usize, u64>)> = BTreeMap::new();
        for part in parts {
            let weights = self.plain.weights([(1, *part)]).filter(|sum| sum.places.len() < 2)?;
            let Some((&place, table)) = weights.places.first_key_value() else {
                takers.entry(weights.constant).or_default().0 += 1;
                continue;
            };
            for value in ones(self.shapes.domains[place]) {
                let choices = &mut takers.entry(weights.constant + table[value]).or_default().1;
                let values = choices.entry(place).or_default();
                // A value cannot give the same number in two parts.
                self.shapes.domains[place] &= !(*values & 1 << value);
                *values |= 1 << value;
            }
        }
        self.shapes.is_impossible |= takers.len() < parts.len();
        let least = i64::from(takers.len() == parts.len());
        for (taken, choices) in takers.into_values() {
            self.take_count(choices.into_iter().collect(), Span::new(least - taken, 1 - taken));
        }
        Some(())
    }

    fn take_sum(&mut self, test: TermId, weights: Weights, span: Span, truth: bool) {
        let (mut floor, mut parts) = (weights.constant, Vec::new());
        for (place, mut table) in weights.places {
            let own = Span::spanning(table.iter().copied());
            floor += own.least;
            table.iter_mut().for_each(|weight| *weight -= own.least);
            parts.extend((!own.is_known()).then_some((place, table)));
        }
        let greatest = |table: &Vec<i64>| table.iter().copied().max().unwrap_or(0);
        let whole = Span::new(0, parts.iter().map(|(_, table)| greatest(table)).sum());
        let span = span.plus(Span::at(-floor)).meet(whole);
        if span.is_empty() || span == whole {
            return self.shapes.is_impossible |= span.is_empty() == truth;
        }
        let (span, is_inside) = match truth {
            false if span.least == 0 => (Span::new(span.most + 1, whole.most), true),
            false if span.most == whole.most => (Span::new(0, span.least - 1), true),
            _ => (span, truth),
        };
        let step = greatest(&parts[0].1);
        let is_count = parts.iter().flat_map(|part| &part.1).all(|&w| w == 0 || w == step);
        let tuples = parts.iter().fold(1_usize, |all, part| all.saturating_mul(part.1.len()));
        if let [(place, table)] = &parts[..] {
            let fits = |value: usize| span.has(table[value]) == is_inside;
            self.shapes.domains[*place] = those(self.shapes.domains[*place], fits);
        } else if is_count && is_inside {
            let chosen = |table: &[i64]| those(below(table.len()), |value| table[value] != 0);
            let choices = parts.iter().map(|(place, table)| (*place, chosen(table)));
            self.take_count(choices.collect(), span.over(step));
        } else if let Some(sets) = self.apart.cage(&parts, span).filter(|_| is_inside) {
            self.push(Shape::Cage { parts, sets }, 0);
        } else if parts.len() == 2 || (is_count && tuples <= 64) {
            self.take_general(test, truth);
        } else {
            self.push(Shape::Linear { parts, span, is_inside }, 0);
        }
    }

    fn take_count(&mut self, mut choices: Vec<Choice>, span: Span) {
        let all = choices.len() as i64;
        let mut span = span.meet(Span::new(0, all));
        if span.is_empty() || span == Span::new(0, all) {
            return self.shapes.is_impossible |= span.is_empty();
        }
        if span.least == all || (span.least == all - 1 && span.most > 1) {
            choices.iter_mut().for_each(|choice| choice.1 ^= below(self.plain.sizes[choice.0]));
            span = Span::new(all - span.most, all - span.least);
        }
        if span.most == 0 {
            return choices
                .iter()
                .for_each(|(place, values)| self.shapes.domains[*place] &= !values);
        }
        let literals: usize = choices.iter().map(|choice| choice.1.count_ones() as usize).sum();
        let conflicts = literals * choices.len();
        if span.most == 1 && self.conflicts + conflicts <= MAX_CONFLICTS {
            self.push(Shape::Exclusive { choices, span }, conflicts);
        } else {
            self.push(Shape::Count { choices, span }, 0);
        }
    }

    fn take_general(&mut self, test: TermId, truth: bool) {
        let (circuit, places) = Circuit::new(self.plain, test);
        let form = (Arc::new(circuit), truth);
        let (circuit, table) = match self.forms.get_key_value(&form) {
            Some((form, table)) => (form.0.clone(), table.clone()),
            None => {
                self.circuit_cost += form.0.cost;
                let is_affordable = self.tabulating_steps > 0 || places.len() < 2;
                let table = is_affordable.then(|| Table::new(&form.0, truth, self.forms.len()));
                let table = table.flatten().map(Arc::new);
                let steps = table.as_ref().map_or(0, |table| table.tuples() * form.0.cost);
                self.tabulating_steps = self.tabulating_steps.saturating_sub(steps);
                self.forms.insert(form.clone(), table.clone());
                (form.0, table)
            }
        };
        if let Some(table) = &table
            && let Some(slot) = places.iter().position(|place| *place >= self.plain.first_derived)
        {
            self.shapes.domains[places[slot]] &= self.apart.values_in(table, &places, slot);
        }
        let conflicts: usize = circuit.sizes.iter().sum();
        match (table, &places[..]) {
            (Some(table), _) if table.allowed_tuples == table.tuples() => {}
            (Some(table), _) if table.allowed_tuples == 0 => self.shapes.is_impossible = true,
            (Some(table), &[place]) => {
                let domain = &mut self.shapes.domains[place];
                *domain = those(*domain, |value| table.allows(&[value]));
            }
            (Some(table), [_, _]) if table.is_loose() && self.conflicts < MAX_CONFLICTS => {
                self.push(Shape::Pair { places, table }, conflicts);
            }
            (Some(table), _) if table.has_supports() => {
                self.push(Shape::Table { places, table }, 0)
            }
            _ => {
                self.circuit_cost += circuit.cost;
                if truth
                    && self.parts < MAX_SHAPES_AND_PARTS / 8
                    && let Some((hub, cases)) = circuit.cases()
                {
                    self.take_cases(&places, hub, cases);
                }
                self.push(Shape::Circuit { places, circuit, truth }, 0);
            }
        }
    }

    fn take_cases(&mut self, places: &[usize], hub: usize, cases: Vec<Case>) {
        for (value, slots) in cases {
            self.parts += 4 + slots.len();
            let mut choices = BTreeMap::new();
            for (slot, values) in slots {
                *choices.entry(places[slot]).or_default() |= values;
            }
            self.implications.push(Implication { place: places[hub], value, choices });
        }
    }

    /// Adds the conflicts that follow from them. Their own rules stay.
    fn take_implications(&mut self) {
        let mut implications = std::mem::take(&mut self.implications);
        if implications.is_empty() {
            return;
        }
        for Implication { choices, .. } in &mut implications {
            choices.iter_mut().for_each(|(place, values)| *values &= self.shapes.domains[*place]);
            choices.retain(|_, values| *values != 0);
        }
        let (partitions, mut parts) = (Partitions::new(&self.shapes.list), self.parts);
        let rest_of = |implication: &Implication| {
            let rest =
                partitions.rest(&implication.choices).filter(|_| parts < MAX_SHAPES_AND_PARTS)?;
            parts += 6 * rest.len();
            Some(rest)
        };
        let rests: Vec<_> = implications.iter().map(rest_of).collect();
        for (Implication { place, value, .. }, rest) in implications.into_iter().zip(rests) {
            let own = (place, 1 << value);
            for other in rest.into_iter().flatten() {
                if other.0 == place {
                    self.shapes.domains[place] &= !(own.1 & other.1);
                } else {
                    self.take_count(vec![own.min(other), own.max(other)], Span::up_to(1));
                }
            }
        }
    }

    fn push(&mut self, shape: Shape, conflicts: usize) {
        self.conflicts += conflicts;
        self.parts += match &shape {
            Shape::Cage { parts, sets } => 8 * parts.len() + sets.len() / 4,
            Shape::Linear { parts, .. } => parts.iter().map(|part| 2 + part.1.len() / 4).sum(),
            _ => 4 + shape.places().len(),
        };
        self.shapes.list.push(shape);
    }
}
