//! Sums: a tree of partial sums in the order code where that is small enough, and else adders.

use batsat::Lit;

use super::binary::Binary;
use super::circuit::Circuit;
use super::listed::{Code, Listed, gcd};
use super::number::Number;
use crate::engine::logic::build::Range;

/// The most pairs of values that the tree of one sum may have, in all and for each value of a part.
const MAX_TREE: usize = 250_000;
const MAX_TREE_EACH: usize = 200;

#[derive(Clone, Default)]
pub struct Sum {
    pub constant: i128,
    /// Each has several values, of which the least is 0.
    pub listed: Vec<Listed>,
    /// Each with its factor.
    pub wide: Vec<(i128, Binary)>,
}

impl Sum {
    pub fn add(&mut self, factor: i128, number: &Number) {
        match number {
            Number::Listed(number) => self.add_listed(factor, number),
            Number::Binary(number) => self.wide.push((factor, number.clone())),
        }
    }

    pub fn add_listed(&mut self, factor: i128, number: &Listed) {
        let least = (factor * number.least()).min(factor * number.most());
        self.constant += least;
        if factor != 0 && number.len() > 1 {
            self.listed.push(number.scaled(factor, -least));
        }
    }

    pub fn range(&self) -> Range {
        let mut range = Range { least: self.constant, most: self.constant + span(&self.listed) };
        for (factor, Binary { range: part, .. }) in &self.wide {
            range.least += (factor * part.least).min(factor * part.most);
            range.most += (factor * part.least).max(factor * part.most);
        }
        range
    }

    /// The values that must be told apart to know whether the sum is in `wanted`.
    pub fn window(&self, wanted: Range) -> Range {
        let own = self.range();
        let steps = [wanted.least, wanted.most + 1].into_iter();
        let steps = steps.filter(|step| (own.least + 1..=own.most).contains(step));
        let window = Range::spanning(steps.flat_map(|step| [step - 1, step]));
        if window.least > window.most { Range { most: own.least, ..own } } else { window }
    }

    /// Parts of like size are added first, which keeps partial sums few.
    fn sorted(&self) -> Vec<Listed> {
        let mut parts = self.listed.clone();
        parts.sort_by_cached_key(Listed::stride);
        parts
    }

    fn shifted(&self, range: Range) -> Range {
        Range { least: range.least - self.constant, most: range.most - self.constant }
    }
}

fn span(parts: &[Listed]) -> i128 {
    parts.iter().map(Listed::most).sum()
}

/// The two halves of the parts, each with the window that matters of it.
fn halves(parts: &[Listed], window: Range) -> [(&[Listed], Range); 2] {
    let (left, right) = parts.split_at(parts.len() / 2);
    [(left, right), (right, left)].map(|(own, rest)| {
        (own, Range { least: (window.least - span(rest)).max(0), most: window.most.min(span(own)) })
    })
}

/// About what a tree of partial sums would take.
struct Plan {
    /// How many values its root has, and what divides their differences.
    values: usize,
    stride: i128,
    /// The pairs of values that all its nodes join.
    pairs: usize,
}

fn plan(parts: &[Listed], window: Range) -> Plan {
    match parts {
        [] => Plan { values: 1, stride: 1, pairs: 0 },
        [part] => Plan { values: part.len(), stride: part.stride(), pairs: 0 },
        _ => {
            let [left, right] = halves(parts, window).map(|(half, window)| plan(half, window));
            let stride = gcd(left.stride, right.stride);
            let pairs = left.values.saturating_mul(right.values);
            Plan {
                values: ((window.most - window.least) / stride + 2).min(pairs as i128) as usize,
                stride,
                pairs: pairs.saturating_add(left.pairs).saturating_add(right.pairs),
            }
        }
    }
}

impl Circuit {
    fn suits_tree(&self, sum: &Sum, window: Range) -> bool {
        let values: usize = sum.listed.iter().map(Listed::len).sum();
        let most = MAX_TREE.min(MAX_TREE_EACH * values).min(self.sat.room() / 16);
        sum.wide.is_empty() && plan(&sum.sorted(), sum.shifted(window)).pairs <= most
    }

    /// Whether it is better kept within bounds by limits than worked out.
    pub fn suits_limits(&self, sum: &Sum, window: Range) -> bool {
        sum.wide.is_empty() && !self.suits_tree(sum, window)
    }

    /// As `total`, if a tree suits it.
    pub fn tree_total(&mut self, sum: &Sum, window: Range) -> Option<Listed> {
        if !self.suits_tree(sum, window) {
            return None;
        }
        let total = self.tree(&sum.sorted(), sum.shifted(window));
        Some(total.scaled(1, sum.constant))
    }

    /// The sum, where it is inside `window`. Beyond an end it is some number at or beyond that end.
    pub fn total(&mut self, sum: &Sum, window: Range) -> Number {
        if let Some(total) = self.tree_total(sum, window) {
            return Number::Listed(total);
        }
        let mut weights = vec![(sum.constant, self.sat.yes)];
        for part in &sum.listed {
            let bits = self.bits_of(part);
            weights.extend(self.weights(&bits, 1));
        }
        for (factor, part) in &sum.wide {
            weights.extend(self.weights(part, *factor));
        }
        Number::Binary(self.add_up(weights, sum.range()))
    }

    /// How many are true, or some number from `most` up if there are that many.
    pub fn count(&mut self, lits: &[Lit], most: i128) -> Number {
        let mut sum = Sum::default();
        for &lit in lits {
            sum.add(1, &Number::Listed(self.indicator(lit)));
        }
        let Range { least, most: all } = sum.range();
        self.total(&sum, Range { least, most: most.clamp(least, all) })
    }

    pub fn whole_total(&mut self, sum: &Sum) -> Number {
        // A difference of two places keeps its gaps this way.
        if let ([one, other], []) = (&sum.listed[..], &sum.wide[..])
            && (one.code, other.code) == (Code::Direct, Code::Direct)
            && self.has_few_pairs(one, other)
        {
            return Number::Listed(
                self.combine(one, other, |one, other| one + other).scaled(1, sum.constant),
            );
        }
        self.total(sum, sum.range())
    }

    fn tree(&mut self, parts: &[Listed], window: Range) -> Listed {
        match parts {
            [] => self.listed_constant(0),
            [part] => part.clone(),
            _ => {
                let [left, right] =
                    halves(parts, window).map(|(half, window)| self.tree(half, window));
                self.merge(&left, &right, window)
            }
        }
    }

    /// The sum of the two, moved to the nearer end of the window if it is outside.
    fn merge(&mut self, left: &Listed, right: &Listed, window: Range) -> Listed {
        let sum = |i: usize, j: usize| {
            (left.values[i] + right.values[j]).clamp(window.least, window.most)
        };
        let pairs = || (0..left.len()).flat_map(|i| (0..right.len()).map(move |j| (i, j)));
        let mut values: Vec<_> = pairs().map(|(i, j)| sum(i, j)).collect();
        self.sat.spend(values.len() / 4);
        values.sort_unstable();
        values.dedup();
        let total = self.fresh_ladder(values);
        let no = self.constant(false);
        let [lefts, rights, totals] =
            [left, right, &total].map(|part| [&self.order(part)[..], &[no]].concat());
        for (i, j) in pairs() {
            let value = sum(i, j);
            let index = total.values.partition_point(|other| *other < value);
            // A neighbouring pair with the same sum says more.
            let is_same_below =
                (i > 0 && sum(i - 1, j) == value) || (j > 0 && sum(i, j - 1) == value);
            let is_same_above = (i + 1 < left.len() && sum(i + 1, j) == value)
                || (j + 1 < right.len() && sum(i, j + 1) == value);
            if !is_same_below {
                self.sat.clause([!lefts[i], !rights[j], totals[index]]);
            }
            if !is_same_above {
                self.sat.clause([lefts[i + 1], rights[j + 1], !totals[index + 1]]);
            }
        }
        total
    }

    /// While `guard` holds, `truth` says whether the sum is in the range. It uses plain clauses for
    /// the commonest small shapes, and says whether this was one.
    pub fn require_small(&mut self, guard: Lit, sum: &Sum, range: Range, truth: bool) -> bool {
        let Range { least, most } = sum.shifted(range);
        if !sum.wide.is_empty() {
            return false;
        }
        if let [one, other] = &sum.listed[..]
            && least == most
        {
            self.require_pair(guard, [one, other], least, truth);
            return true;
        }
        if !truth || !sum.listed.iter().all(|part| part.values[..] == [0, 1]) {
            return false;
        }
        // A count of the true ones, or of the false ones, that may not pass 1.
        let count = sum.listed.len() as i128;
        for (value, least, most) in [(1, least, most), (0, count - most, count - least)] {
            if least <= 1 && (most == 1 || most >= count) {
                let lits: Vec<_> =
                    sum.listed.iter().map(|part| self.listed_equals(part, value)).collect();
                if least == 1 {
                    self.require_any(guard, lits.iter().copied());
                }
                if most < count {
                    self.at_most_one(guard, lits);
                }
                return true;
            }
        }
        false
    }

    /// While `guard` holds, `truth` says whether all of these do.
    pub fn require_all(&mut self, guard: Lit, lits: &[Lit], truth: bool) {
        if truth {
            lits.iter().for_each(|lit| self.sat.clause([!guard, *lit]));
        } else {
            self.require_any(guard, lits.iter().map(|lit| !*lit));
        }
    }
}
