//! A model in the form that is searched.

use super::bits::{below, ones, those};
use super::cost::Cost;
use super::groups::{self, Group};
use super::layout::{Bits, Field, Layout, Sets};
use super::plain::Plain;
use super::rules::Rule;
use super::shapes::{Shape, Shapes};
use super::symmetry::Interchangeable;

pub struct Problem {
    pub layout: Layout,
    /// For each literal, the other literals of its place.
    pub siblings: Vec<u64>,
    /// For each literal, those that it strikes out.
    pub conflicts: Sets,
    pub groups: Vec<Group>,
    /// The cheap ones come first.
    pub rules: Vec<Rule>,
    pub first_general: usize,
    /// At the highest literal of each place, the rules that it is in.
    pub watchers: Sets,
    /// The literals that have conflicts, and those that have watchers.
    pub striking: Vec<u64>,
    pub watched: Vec<u64>,
    pub cost: Option<Cost>,
    pub interchangeable: Option<Interchangeable>,
}

impl Problem {
    pub fn new(plain: &Plain, shapes: &Shapes, order: &[usize]) -> Self {
        let layout = Layout::new(&plain.sizes, order);
        let (words, fields) = (layout.words.len(), &layout.fields);
        let mut conflicts = vec![Vec::new(); words * 64];
        let (mut groups, mut rules) = (Vec::new(), Vec::new());
        for shape in &shapes.list {
            add_conflicts(shape, fields, &mut conflicts);
            if let Shape::Exclusive { choices, span } = shape
                && span.least == 1
            {
                groups.push(choices.iter().map(|(place, set)| fields[*place].bits(*set)).collect());
            }
            rules.extend(Rule::new(shape, &layout).map(|rule| (rule, shape.places())));
        }
        rules.sort_by_key(|(rule, _)| match rule {
            Rule::Tally(_) => 0,
            Rule::Table { .. } | Rule::Linear { .. } | Rule::Cage { .. } => 1,
            Rule::General { general, .. } => 2 + general.circuit.cost,
        });
        let mut watchers = vec![Vec::new(); words * 64];
        for (index, (_, places)) in rules.iter().enumerate() {
            for place in places {
                watchers[fields[*place].literal(plain.sizes[*place] - 1)].push(Bits::single(index));
            }
        }
        let (conflicts, watchers) = (Sets::new(conflicts), Sets::new(watchers));
        let with_any = |sets: &Sets| {
            let has_any = |word| those(u64::MAX, |bit| !sets.get(word * 64 + bit).is_empty());
            (0..words).map(has_any).collect()
        };
        let cost = shapes.cost.as_ref();
        Self {
            siblings: (0..words * 64).map(|literal| siblings(literal, &layout)).collect(),
            striking: with_any(&conflicts),
            watched: with_any(&watchers),
            groups: groups::ranked(groups, &conflicts),
            conflicts,
            watchers,
            first_general: rules.partition_point(|(rule, _)| !matches!(rule, Rule::General { .. })),
            rules: rules.into_iter().map(|(rule, _)| rule).collect(),
            cost: cost.map(|(shape, constant)| Cost::new(shape, *constant, &layout)),
            interchangeable: Interchangeable::find(plain, shapes),
            layout,
        }
    }

    /// What a literal adds to a cost that is linear.
    pub fn price(&self, literal: usize) -> Option<i64> {
        self.cost.as_ref()?.prices.get(literal).copied()
    }

    /// The words in a set of literals, of groups and of rules.
    #[inline]
    pub fn set_lengths(&self) -> (usize, usize, usize) {
        (self.layout.words.len(), self.groups.len().div_ceil(64), self.rules.len().div_ceil(64))
    }
}

fn add_conflicts(shape: &Shape, fields: &[Field], conflicts: &mut [Vec<Bits>]) {
    match shape {
        Shape::Exclusive { choices, .. } => {
            let mut all = choices.iter().map(|(place, set)| fields[*place].bits(*set)).collect();
            Bits::merge(&mut all);
            for (place, values) in choices {
                let own = fields[*place].bits(*values);
                let others = all.iter().map(|&Bits { word, mask }| Bits {
                    word,
                    mask: if word == own.word { mask & !own.mask } else { mask },
                });
                for value in ones(*values) {
                    conflicts[fields[*place].literal(value)].extend(others.clone());
                }
            }
        }
        Shape::Pair { places, table } => {
            let [one, other] = [fields[places[0]], fields[places[1]]];
            for value in ones(one.full) {
                let struck = those(other.full, |partner| !table.allows(&[value, partner]));
                conflicts[one.literal(value)].push(other.bits(struck));
            }
            for value in ones(other.full) {
                let struck = those(one.full, |partner| !table.allows(&[partner, value]));
                conflicts[other.literal(value)].push(one.bits(struck));
            }
        }
        _ => {}
    }
}

fn siblings(literal: usize, layout: &Layout) -> u64 {
    let field = layout.field_at(literal);
    below(layout.words[literal / 64].width as usize) << field.shift & !(1 << (literal % 64))
}
