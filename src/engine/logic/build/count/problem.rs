//! A model in the form that is searched.

use super::bits::{ones, those};
use super::cost::Cost;
use super::groups::{self, Group};
use super::layout::{Bits, Field, Layout, Sets};
use super::plain::Plain;
use super::rules::Rule;
use super::shapes::{Choice, Shape, Shapes};
use super::support;
use super::symmetry::Interchangeable;
use super::table::Table;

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
        let conflicts = conflicts(shapes, &layout);
        let groups = groups::ranked(partitions(shapes, &layout), &conflicts);
        let mut rules = rules(shapes, &layout);
        for support in support::find(&layout, &conflicts, &groups) {
            let fields = support.fields().collect();
            rules.push((Rule::Support(support), fields));
        }
        rules.sort_by_key(|(rule, _)| rule.rank());
        let watchers = watchers(&rules, &layout);
        let cost = shapes.cost.as_ref();
        Self {
            siblings: (0..layout.literals()).map(|literal| siblings(literal, &layout)).collect(),
            striking: with_members(&conflicts, &layout),
            watched: with_members(&watchers, &layout),
            groups,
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

    /// The words in a set of literals.
    #[inline]
    pub fn literal_words(&self) -> usize {
        self.layout.words.len()
    }

    #[inline]
    pub fn group_words(&self) -> usize {
        self.groups.len().div_ceil(64)
    }

    #[inline]
    pub fn rule_words(&self) -> usize {
        self.rules.len().div_ceil(64)
    }
}

/// The sets of literals of which exactly one is taken.
fn partitions(shapes: &Shapes, layout: &Layout) -> Vec<Vec<Bits>> {
    let mut partitions = Vec::new();
    for shape in &shapes.list {
        if let Shape::Exclusive { choices, span } = shape
            && span.least == 1
        {
            partitions.push(layout.literals_of(choices));
        }
    }
    partitions
}

/// Each with the fields that it reads.
fn rules(shapes: &Shapes, layout: &Layout) -> Vec<(Rule, Vec<Field>)> {
    let with_fields =
        |shape: &Shape| Some((Rule::new(shape, layout)?, layout.fields_of(&shape.places())));
    shapes.list.iter().filter_map(with_fields).collect()
}

fn watchers(rules: &[(Rule, Vec<Field>)], layout: &Layout) -> Sets {
    let mut watchers = vec![Vec::new(); layout.literals()];
    for (index, (_, fields)) in rules.iter().enumerate() {
        for field in fields {
            watchers[field.highest_literal()].push(Bits::single(index));
        }
    }
    Sets::new(watchers)
}

/// The literals whose sets are not empty.
fn with_members(sets: &Sets, layout: &Layout) -> Vec<u64> {
    let of_word = |word| those(u64::MAX, |bit| !sets.get(word * 64 + bit).is_empty());
    (0..layout.words.len()).map(of_word).collect()
}

fn conflicts(shapes: &Shapes, layout: &Layout) -> Sets {
    let mut conflicts = vec![Vec::new(); layout.literals()];
    for shape in &shapes.list {
        match shape {
            Shape::Exclusive { choices, .. } => add_exclusions(choices, layout, &mut conflicts),
            Shape::Pair { places, table } => {
                let fields = [layout.fields[places[0]], layout.fields[places[1]]];
                add_forbidden_pairs(fields, table, &mut conflicts);
            }
            _ => {}
        }
    }
    Sets::new(conflicts)
}

fn add_exclusions(choices: &[Choice], layout: &Layout, conflicts: &mut [Vec<Bits>]) {
    let all = layout.literals_of(choices);
    for (place, values) in choices {
        let own = layout.fields[*place].bits(*values);
        let others = all.iter().map(|&Bits { word, mask }| Bits {
            word,
            mask: if word == own.word { mask & !own.mask } else { mask },
        });
        for literal in own.members() {
            conflicts[literal].extend(others.clone());
        }
    }
}

fn add_forbidden_pairs([one, other]: [Field; 2], table: &Table, conflicts: &mut [Vec<Bits>]) {
    for value in ones(one.full) {
        let struck = those(other.full, |partner| !table.allows(&[value, partner]));
        conflicts[one.literal(value)].push(other.bits(struck));
    }
    for value in ones(other.full) {
        let struck = those(one.full, |partner| !table.allows(&[partner, value]));
        conflicts[other.literal(value)].push(one.bits(struck));
    }
}

fn siblings(literal: usize, layout: &Layout) -> u64 {
    let field = layout.field_at(literal);
    field.bits(field.full).mask & !Bits::single(literal).mask
}
