//! What an objective makes least.

use super::bits::{Span, below, ones, those};
use super::board::Board;
use super::circuit::Sheet;
use super::layout::Layout;
use super::memo::Key;
use super::rules::{General, Rule, Verdict};
use super::shapes::Shape;
use super::sums::{Linear, Tally};

pub struct Cost {
    form: Form,
    constant: i64,
    /// What each literal adds to a cost that is linear. It is empty for any other.
    pub prices: Vec<i64>,
}

enum Form {
    /// Each place that counts adds the same.
    Count(Tally, i64),
    Linear(Linear),
    General(General),
}

impl Cost {
    pub fn new(shape: &Shape, mut constant: i64, layout: &Layout) -> Self {
        let mut parts = match shape {
            Shape::Linear { parts, .. } => parts.clone(),
            Shape::Circuit { places, circuit, .. } => {
                let form = Form::General(General::new(places, circuit, layout));
                return Self { form, constant, prices: Vec::new() };
            }
            _ => unreachable!("a cost has one of those two shapes"),
        };
        let mut prices = vec![0; layout.words.len() * 64];
        for (place, weights) in &mut parts {
            let least = weights.iter().min().copied().unwrap_or(0);
            constant += least;
            weights.iter_mut().for_each(|weight| *weight -= least);
            prices[layout.fields[*place].literal(0)..][..weights.len()].copy_from_slice(weights);
        }
        parts.retain(|(_, weights)| weights.iter().any(|weight| *weight > 0));
        let step = prices.iter().copied().fold(1, i64::max);
        let form = if prices.iter().all(|price| *price == 0 || *price == step) {
            let priced = |weights: &[i64]| those(below(weights.len()), |value| weights[value] > 0);
            let choices: Vec<_> = parts.iter().map(|(place, all)| (*place, priced(all))).collect();
            Form::Count(Tally::new(&choices, Span::from(0), layout), step)
        } else {
            Form::Linear(Linear::new(&parts, layout))
        };
        Self { form, constant, prices }
    }

    /// The least that a solution from here can cost.
    pub fn floor(&self, sheet: &mut Option<Box<Sheet>>, board: &mut Board) -> i64 {
        let varying = match &self.form {
            Form::Count(tally, step) => tally.bounds(board).least * step,
            Form::Linear(sum) => sum.read(board).span.least,
            Form::General(general) => general.circuit.bounds(general.load(sheet, board)).least,
        };
        self.constant + varying
    }

    /// Strikes out values that cost too much. Returns false if all solutions do.
    pub fn limit(&self, limit: i64, sheet: &mut Option<Box<Sheet>>, board: &mut Board) -> bool {
        let need = Span::up_to(limit - self.constant);
        let verdict = match &self.form {
            Form::Count(tally, step) => tally.keep_inside(need.over(*step), board),
            Form::Linear(sum) => sum.keep_inside(need, board),
            Form::General(general) => general.narrow(general.load(sheet, board), need, board),
        };
        verdict != Verdict::Broken
    }

    /// Writes what the cost of the open places depends on, and returns the rest of the cost.
    pub fn residue(&self, sheet: &mut Option<Box<Sheet>>, board: &mut Board, key: &mut Key) -> i64 {
        match &self.form {
            Form::General(general) => general.circuit.residue(general.load(sheet, board), key),
            _ => self.floor(sheet, board),
        }
    }

    /// What must be paid above the floor, for counts that are short and share no open place.
    pub fn debt(&self, rules: &[Rule], taken: &mut Vec<u64>, board: &mut Board) -> i64 {
        if self.prices.is_empty() {
            return 0;
        }
        let mut debt = 0;
        taken.clear();
        taken.resize(board.alive.len(), 0);
        for word in 0..board.rules.len() {
            for bit in ones(board.rules[word]) {
                let Rule::Tally(tally) = &rules[word * 64 + bit] else { return debt };
                debt += tally.claim(taken, &self.prices, board);
            }
        }
        debt
    }
}
