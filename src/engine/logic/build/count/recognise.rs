//! Recognises the shape of each constraint.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apart::Apart;
use super::bits::{Span, below, ones, those};
use super::circuit::Circuit;
use super::different::Item;
use super::implications::{Options, Partitions};
use super::plain::{Plain, Weights};
use super::shapes::{Choice, FAR, Shape, Shapes};
use super::table::Table;
use crate::engine::logic::{Term, TermId};

/// These three bound the memory that goes into a model before its search.
const MAX_CIRCUIT_COST: usize = 3_000_000;
const MAX_CONFLICTS: usize = 2_000_000;
const MAX_SIZE: usize = 2_000_000;
/// A count that can only be outside its span is a table up to this many tuples.
const MAX_COUNT_TUPLES: usize = 64;

impl Shapes {
    /// `None` if they would take too much memory or too many steps. It makes tables until their own
    /// steps run out.
    pub fn new(plain: &mut Plain, tabulating_steps: usize) -> Option<Self> {
        let mut tests = with_patches_together(plain);
        // An all-different rule says more once the others have struck out values.
        tests.sort_by_key(|(test, _)| matches!(plain.term(*test), Term::Distinct(_)));
        let cost = add_cost(plain).map(|cost| cost_shape(plain, cost));
        let domain = |place: usize| match plain.given[place] {
            Some(_) => 0,
            None => below(plain.sizes[place]),
        };
        let domains = (0..plain.sizes.len()).map(domain).collect();
        let cost_size = match &cost {
            Some((Shape::Circuit { circuit, .. }, _)) => circuit.cost,
            _ => 0,
        };
        let mut finder = Finder {
            plain,
            shapes: Self { domains, list: Vec::new(), is_impossible: false, cost },
            apart: Apart::new(plain, &tests),
            with_options: Vec::new(),
            forms: FxHashMap::default(),
            circuit_cost: cost_size,
            conflicts: 0,
            tabulating_steps,
            size: 0,
        };
        for (test, truth) in tests {
            if finder.is_over_a_limit() {
                break;
            }
            finder.take(test, truth);
        }
        if finder.is_over_a_limit() {
            return None;
        }
        finder.take_options();
        Some(finder.shapes)
    }
}

/// Makes one test of those that use patches, so that they find the patches once.
fn with_patches_together(plain: &mut Plain) -> Vec<(TermId, bool)> {
    let model = plain.model;
    let mut tests = std::mem::take(&mut plain.tests);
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

/// The objective as a sum that is to be least.
fn add_cost(plain: &mut Plain) -> Option<TermId> {
    let objective = plain.model.objective?;
    let sign = if objective.is_maximum { -1 } else { 1 };
    let (constant, parts) = match plain.term(objective.term) {
        Term::Sum { constant, parts } => (*constant, parts.clone()),
        _ => (0, vec![(1, objective.term)]),
    };
    let parts = parts.into_iter().map(|(factor, part)| (sign * factor, part)).collect();
    Some(plain.add(Term::Sum { constant: sign * constant, parts }))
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
    /// Circuits that may become conflicts, once the all-different rules are known.
    with_options: Vec<(Shape, Options)>,
    /// The circuits so far, each with its table if it has one.
    forms: FxHashMap<(Arc<Circuit>, bool), Option<Arc<Table>>>,
    circuit_cost: usize,
    conflicts: usize,
    tabulating_steps: usize,
    size: usize,
}

/// What can be some number, among the parts of an all-different rule.
#[derive(Default)]
struct Takers {
    constants: i64,
    /// For each place, its values that give the number.
    choices: BTreeMap<usize, u64>,
}

impl Finder<'_> {
    fn is_over_a_limit(&self) -> bool {
        self.circuit_cost > MAX_CIRCUIT_COST || self.size > MAX_SIZE || self.plain.is_spent()
    }

    fn take(&mut self, test: TermId, truth: bool) {
        let plain = self.plain;
        let sum_of = |terms: &[TermId]| plain.weights(terms.iter().map(|term| (1, *term)));
        let (weights, span) = match plain.term(test) {
            Term::Distinct(parts) if truth => return self.take_distinct(test, parts),
            Term::Within { term, least, most } => (sum_of(&[*term]), Span::new(*least, *most)),
            Term::Any(tests) => (sum_of(tests), Span::from(1)),
            Term::All(tests) => (sum_of(tests), Span::from(tests.len() as i64)),
            _ => (sum_of(&[test]), Span::TRUE),
        };
        match weights {
            Some(weights) => self.take_sum(test, weights, span, truth),
            None => self.take_general(test, truth),
        }
    }

    fn take_distinct(&mut self, test: TermId, parts: &[TermId]) {
        if let Some(takers) = self.takers(parts) {
            self.shapes.is_impossible |= takers.len() < parts.len();
            // With as many numbers as parts, each number is used.
            let least = if takers.len() == parts.len() { 1 } else { 0 };
            for Takers { constants, choices } in takers.into_values() {
                let span = Span::new(least - constants, 1 - constants);
                self.take_count(choices.into_iter().collect(), span);
            }
        } else if let Some(items) = Item::each_of(self.plain, parts) {
            self.push(Shape::Different(items));
        } else {
            self.take_general(test, true);
        }
    }

    /// For each number. `None` unless each part reads at most one place.
    fn takers(&mut self, parts: &[TermId]) -> Option<BTreeMap<i64, Takers>> {
        let mut takers: BTreeMap<i64, Takers> = BTreeMap::new();
        for part in parts {
            let sum = self.plain.weights([(1, *part)]).filter(|sum| sum.places.len() < 2)?;
            let Some((&place, table)) = sum.places.first_key_value() else {
                takers.entry(sum.constant).or_default().constants += 1;
                continue;
            };
            self.plain.spend(40 * table.len());
            for value in ones(self.shapes.domains[place]) {
                let choices = &mut takers.entry(sum.constant + table[value]).or_default().choices;
                let values = choices.entry(place).or_default();
                // A value cannot give the same number in two parts.
                self.shapes.domains[place] &= !(*values & 1 << value);
                *values |= 1 << value;
            }
        }
        Some(takers)
    }

    /// `truth` says whether the sum is in the span.
    fn take_sum(&mut self, test: TermId, weights: Weights, span: Span, truth: bool) {
        let (floor, parts) = weights.above_floor();
        let whole = Span::new(0, parts.iter().map(|(_, table)| greatest(table)).sum());
        let span = span.plus(Span::at(-floor)).meet(whole);
        if span.is_empty() || span == whole {
            self.shapes.is_impossible |= span.is_empty() == truth;
            return;
        }
        let (span, is_inside) = match truth {
            false if span.least == 0 => (Span::new(span.most + 1, whole.most), true),
            false if span.most == whole.most => (Span::new(0, span.least - 1), true),
            _ => (span, truth),
        };
        let step = greatest(&parts[0].1);
        let mut weights = parts.iter().flat_map(|(_, table)| table);
        let is_count = weights.all(|weight| *weight == 0 || *weight == step);
        let tuples = parts.iter().map(|(_, table)| table.len()).fold(1, usize::saturating_mul);
        if let [(place, table)] = &parts[..] {
            let fits = |value: usize| span.has(table[value]) == is_inside;
            self.shapes.domains[*place] = those(self.shapes.domains[*place], fits);
        } else if is_count && is_inside {
            let chosen = |table: &[i64]| those(below(table.len()), |value| table[value] != 0);
            let choices = parts.iter().map(|(place, table)| (*place, chosen(table)));
            self.take_count(choices.collect(), span.over(step));
        } else if is_inside && let Some(sets) = self.apart.cage(self.plain, &parts, span) {
            self.push(Shape::Cage { parts, sets });
        } else if parts.len() == 2 || (is_count && tuples <= MAX_COUNT_TUPLES) {
            self.take_general(test, truth);
        } else {
            self.push(Shape::Linear { parts, span, is_inside });
        }
    }

    fn take_count(&mut self, mut choices: Vec<Choice>, span: Span) {
        let all = choices.len() as i64;
        let mut span = span.meet(Span::new(0, all));
        if span.is_empty() || span == Span::new(0, all) {
            self.shapes.is_impossible |= span.is_empty();
            return;
        }
        // Where all or all but one are taken, it is quicker to count those that are not.
        if span.least == all || (span.least == all - 1 && span.most > 1) {
            for (place, values) in &mut choices {
                *values ^= below(self.plain.sizes[*place]);
            }
            span = Span::new(all - span.most, all - span.least);
        }
        let literals: usize = choices.iter().map(|(_, values)| values.count_ones() as usize).sum();
        let conflicts = literals * choices.len();
        if span.most == 0 {
            for (place, values) in choices {
                self.shapes.domains[place] &= !values;
            }
        } else if span.most == 1 && self.conflicts + conflicts <= MAX_CONFLICTS {
            self.conflicts += conflicts;
            self.push(Shape::Exclusive { choices, span });
        } else {
            self.push(Shape::Count { choices, span });
        }
    }

    fn take_general(&mut self, test: TermId, truth: bool) {
        let (circuit, places) = Circuit::new(self.plain, test);
        let (circuit, table) = self.shared_form(circuit, truth);
        let Some(table) = table else { return self.take_circuit(places, circuit, truth) };
        if let Some(slot) = places.iter().position(|place| *place >= self.plain.first_derived) {
            self.plain.spend(10 * table.tuples());
            self.shapes.domains[places[slot]] &= self.apart.values_in(&table, &places, slot);
        }
        match places[..] {
            _ if table.allowed_tuples == table.tuples() => {}
            _ if table.allowed_tuples == 0 => self.shapes.is_impossible = true,
            [place] => {
                let domain = &mut self.shapes.domains[place];
                *domain = those(*domain, |value| table.allows(&[value]));
            }
            [_, _] if table.is_loose() && self.conflicts < MAX_CONFLICTS => {
                self.plain.spend(4 * table.tuples());
                self.conflicts += circuit.sizes.iter().sum::<usize>();
                self.push(Shape::Pair { places, table });
            }
            _ if table.has_supports() => self.push(Shape::Table { places, table }),
            _ => self.take_circuit(places, circuit, truth),
        }
    }

    /// The one copy of a circuit, and its table if it has one.
    fn shared_form(&mut self, circuit: Circuit, truth: bool) -> (Arc<Circuit>, Option<Arc<Table>>) {
        let circuit = Arc::new(circuit);
        if let Some(((known, _), table)) = self.forms.get_key_value(&(circuit.clone(), truth)) {
            return (known.clone(), table.clone());
        }
        self.circuit_cost += circuit.cost;
        let mut table = None;
        if self.tabulating_steps > 0 || circuit.sizes.len() < 2 {
            table = Table::new(&circuit, truth, self.forms.len()).map(Arc::new);
        }
        if let Some(table) = &table {
            let steps = table.tuples() * circuit.cost;
            self.tabulating_steps = self.tabulating_steps.saturating_sub(steps);
            self.plain.spend(steps);
            self.size += table.size();
        }
        self.forms.insert((circuit.clone(), truth), table.clone());
        (circuit, table)
    }

    fn take_circuit(&mut self, places: Vec<usize>, circuit: Arc<Circuit>, truth: bool) {
        // Each search has its own workings for each use.
        self.circuit_cost += circuit.cost;
        let has_room = self.size < MAX_SIZE / 8;
        let options = if truth && has_room { Options::of(&circuit, &places) } else { None };
        let shape = Shape::Circuit { places, circuit, truth };
        match options {
            Some(options) => {
                self.size += options.size();
                self.with_options.push((shape, options));
            }
            None => self.push(shape),
        }
    }

    /// Turns what it can of them into conflicts. A circuit stays unless all that it says is turned.
    fn take_options(&mut self) {
        if self.with_options.is_empty() {
            return;
        }
        let partitions = Partitions::new(&self.shapes.list, &self.shapes.domains);
        let room = (MAX_SIZE - self.size) / 8;
        let mut conflicts = Vec::new();
        let mut staying = Vec::new();
        for (shape, options) in std::mem::take(&mut self.with_options) {
            let implications = partitions.implications(options);
            let mut stays = implications.is_none();
            for implication in implications.iter().flatten() {
                match partitions.conflicts(implication) {
                    Some(own) if conflicts.len() < room => conflicts.extend(own),
                    _ => stays = true,
                }
            }
            if stays {
                staying.push(shape);
            }
        }
        staying.into_iter().for_each(|shape| self.push(shape));
        conflicts.into_iter().for_each(|pair| self.take_conflict(pair));
    }

    fn take_conflict(&mut self, [one, other]: [Choice; 2]) {
        if one.0 == other.0 {
            self.shapes.domains[one.0] &= !(one.1 & other.1);
        } else {
            self.take_count(vec![one.min(other), one.max(other)], Span::up_to(1));
        }
    }

    fn push(&mut self, shape: Shape) {
        self.size += shape.size();
        self.shapes.list.push(shape);
    }
}

fn greatest(weights: &[i64]) -> i64 {
    weights.iter().copied().max().unwrap_or(0)
}
