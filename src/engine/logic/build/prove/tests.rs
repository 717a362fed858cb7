use fastrand::Rng;

use super::{clash, optimise, settle};
use crate::engine::logic::build::Clash;
use crate::engine::logic::build::samples::{
    brute_force, random_model, random_model_with_objective,
};
use crate::engine::logic::{Filling, Model, Objective, Term, TermId};

fn add(model: &mut Model, term: Term) -> TermId {
    model.terms.push(term);
    model.terms.len() - 1
}

fn of(model: &mut Model, place: usize, entries: impl IntoIterator<Item = i64>) -> TermId {
    model.tables.push(entries.into_iter().collect());
    add(model, Term::Of { place, table: model.tables.len() - 1 })
}

/// Its numbers have too many values to list, so they are worked out in bits.
fn wide_model(seed: u64) -> Model {
    let dice = &mut Rng::with_seed(seed);
    let mut model = Model { sizes: vec![3, 4, 2, 3], ..Model::default() };
    let mut numbers = Vec::new();
    for reach in [9, 300, 30_000] {
        let mut parts = Vec::new();
        for place in (0..4).cycle().take(if reach == 9 { 2 } else { 16 }) {
            let entries: Vec<_> =
                (0..model.sizes[place]).map(|_| dice.i64(-reach..=reach)).collect();
            parts.push((dice.i64(-3..=3), of(&mut model, place, entries)));
        }
        numbers.push(add(&mut model, Term::Sum { constant: dice.i64(-50..50), parts }));
    }
    numbers.push(add(&mut model, Term::Constant(dice.i64(-40..40))));
    let mut tests = Vec::new();
    for _ in 0..4 {
        let [one, other, third] = [(); 3].map(|()| numbers[dice.usize(..numbers.len())]);
        let divisor = [1, 2, 7, 10, 1000, 99_991, 1 << 40][dice.usize(..7)];
        let term = match dice.u8(0..11) {
            0 => Term::Product(one, other),
            1 => Term::Quotient(one, divisor),
            2 => Term::Remainder(one, divisor),
            3 => Term::Abs(one),
            4 => Term::Gcd(one, other),
            5 => Term::Least(vec![one, other, third]),
            6 => Term::Greatest(vec![one, other]),
            7 => Term::If { test: near(&mut model, third, dice), then: one, otherwise: other },
            8 => Term::Distinct(vec![one, other, third]),
            9 => {
                model.tables.push((0..100).map(|_| dice.i64(-5..5)).collect());
                let term = add(&mut model, Term::Remainder(one, 100));
                Term::Mapped { term, first: 0, table: model.tables.len() - 1 }
            }
            _ => Term::Sum { constant: 1, parts: vec![(-2, one), (3, other)] },
        };
        if model.range_of(&term, &model.ranges()).size() < 1 << 58 {
            let number = add(&mut model, term);
            numbers.push(number);
            tests.push(near(&mut model, number, dice));
        }
    }
    model.constraints.extend(tests.pop());
    model.require(Term::Any(tests));
    model.objective = Some(Objective { term: numbers[numbers.len() - 1], is_maximum: dice.bool() });
    model
}

/// Compares the term with a value that it can have.
fn near(model: &mut Model, term: TermId, dice: &mut Rng) -> TermId {
    let filling: Filling = model.sizes.iter().map(|size| dice.usize(..size)).collect();
    let value = model.evaluate(&filling)[term];
    let (least, most) = [(value, value), (i64::MIN, value), (value, i64::MAX)][dice.usize(..3)];
    let test = add(model, Term::Within { term, least, most });
    if dice.u8(0..4) == 0 { add(model, Term::Not(test)) } else { test }
}

fn assert_settles(model: &Model, seed: u64) {
    let mut settled = settle(model, 1, usize::MAX);
    settled.found.sort();
    assert!(settled.is_exhaustive, "seed {seed}");
    assert_eq!(settled.found, brute_force(model), "seed {seed}");
}

fn assert_optimises(model: &Model, seed: u64) {
    let Objective { term, is_maximum } = model.objective.unwrap();
    let values = brute_force(model).into_iter().map(|filling| model.evaluate(&filling)[term]);
    let best = if is_maximum { values.max() } else { values.min() };
    let optimum = optimise(model, 1);
    assert!(optimum.is_settled, "seed {seed}");
    assert_eq!(optimum.best.as_ref().map(|best| best.0), best, "seed {seed}");
    if let Some((value, filling)) = optimum.best {
        assert!(model.allows(&filling) && model.evaluate(&filling)[term] == value, "seed {seed}");
    }
}

fn only(model: &Model, clash: &Clash) -> Model {
    let mut model = model.clone();
    model.constraints = clash.constraints.iter().map(|index| model.constraints[*index]).collect();
    model.givens.retain(|given| clash.givens.contains(&given.0));
    model
}

const SEEDS: u64 = 500;

#[test]
fn settle_finds_exactly_the_solutions() {
    (0..SEEDS).for_each(|seed| assert_settles(&random_model(seed), seed));
}

#[test]
fn optimise_finds_the_best() {
    (0..SEEDS).for_each(|seed| assert_optimises(&random_model_with_objective(seed), seed));
}

#[test]
fn wide_numbers_agree_with_brute_force() {
    for seed in 0..SEEDS / 5 {
        let model = wide_model(seed);
        assert_settles(&model, seed);
        assert_optimises(&model, seed);
    }
}

#[test]
fn a_clash_has_no_solution_and_needs_each_part() {
    let mut clashes = 0;
    for seed in 0..SEEDS {
        let mut model = random_model(seed);
        let dice = &mut Rng::with_seed(seed);
        let places = model.sizes.iter().enumerate();
        model.givens = places.map(|(place, size)| (place, dice.usize(..size))).collect();
        model.givens.retain(|_| dice.bool());
        let found = clash(&model, 1);
        assert_eq!(found.is_some(), brute_force(&model).is_empty(), "seed {seed}");
        let Some(found) = found else { continue };
        clashes += 1;
        let clashing = only(&model, &found);
        assert!(brute_force(&clashing).is_empty(), "seed {seed}");
        for index in 0..found.constraints.len() + found.givens.len() {
            let mut rest = clashing.clone();
            match index.checked_sub(found.givens.len()) {
                Some(index) => drop(rest.constraints.remove(index)),
                None => drop(rest.givens.remove(index)),
            }
            assert!(!brute_force(&rest).is_empty(), "seed {seed}");
        }
    }
    assert!(clashes > SEEDS / 10);
}
