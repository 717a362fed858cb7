//! The facts of a packing.

use super::fixture::Puzzle;
use super::kind::Solution;
use super::proof::Proof;
use crate::expr::Number;
use crate::expr::build::Value;
use crate::fixture::Facts;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::layout::Layout;

impl From<Decimal> for Value {
    fn from(value: Decimal) -> Self {
        decimal_fact(&value.to_string())
    }
}

fn decimal_fact(digits: &str) -> Value {
    Value::decimal(Number::from_decimal(digits).expect("a side or an area is written in digits"))
}

impl Puzzle {
    /// The empty area in a layout's square, to nine places. It may be too large for a `Decimal`.
    pub(super) fn waste(&self, layout: &Layout) -> String {
        let one = i128::from(ONE);
        let square = i128::from(layout.side.0).pow(2) / one;
        let billionths = square - i128::from(self.pieces.area()) * one;
        let fraction = Decimal((billionths % one) as i64).to_string();
        format!("{}{}", billionths / one, &fraction["0".len()..])
    }
}

pub fn of(puzzle: &Puzzle, solution: &Solution) -> Facts {
    let pieces = &puzzle.pieces;
    let proof = puzzle.proof(solution);
    let mut facts = Facts::default();
    facts.count("n", pieces.list.len());
    facts.count("area", pieces.area());
    facts.count("area_bound", pieces.area_bound());
    facts.count("longest", pieces.longest());
    facts.count("lower_bound", pieces.lower_bound());
    facts.add("free_bound", pieces.free_bound());
    facts.add("shelf_side", puzzle.shelf.side);
    facts.add("best_side", solution.best.side);
    facts.add("waste", decimal_fact(&puzzle.waste(&solution.best)));
    facts.add("optimal", if proof == Proof::Open { Value::NotProved } else { true.into() });
    facts.add("proof", proof.word().name.to_owned());
    if let Some(record) = &puzzle.record {
        let standing = record.standing(solution.best.side);
        facts.add("record_side", record.side);
        facts.add("verdict", standing.map(|standing| standing.name().to_owned()));
    }
    add_square("bound", pieces.area_bound(), &mut facts);
    add_square("below_bound", pieces.area_bound() - 1, &mut facts);
    facts
}

fn add_square(name: &str, side: i32, facts: &mut Facts) {
    facts.count(format!("square.{name}.side"), side);
    facts.count(format!("square.{name}.area"), i64::from(side).pow(2));
}
