use fastrand::Rng;

use super::sat::Meter;
use super::session::Session;
use super::{clash, optimise, settle};
use crate::engine::logic::build::Objective;
use crate::engine::logic::build::samples::{
    brute_force, random_model, random_model_with_objective,
};
use crate::engine::logic::build::{Clash, Search};
use crate::engine::logic::{Filling, Model, Term, TermId};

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

/// Groups of places that differ, with cages, and equations whose factors are large.
fn model_of_sums(seed: u64) -> Model {
    let dice = &mut Rng::with_seed(seed);
    let size = dice.usize(4..=5);
    let mut model = Model { sizes: vec![size; 5], ..Model::default() };
    let least = dice.i64(-2..=1);
    let places: Vec<_> = (0..5).map(|place| of(&mut model, place, (least..).take(size))).collect();
    model.require(Term::Distinct(places[..dice.usize(3..=size)].to_vec()));
    let mut hidden: Filling = (0..5).map(|place| place % size).collect();
    dice.shuffle(&mut hidden[..size]);
    for _ in 0..dice.usize(1..3) {
        let base = [1, 1, 1, 7, 10_i64][dice.usize(..5)];
        let mut chosen = places.repeat(if base == 1 { 1 } else { 3 });
        dice.shuffle(&mut chosen);
        chosen.truncate(if base == 1 { dice.usize(2..5) } else { 12 });
        let mut factor = || base.pow(dice.u32(0..6)) * if base > 1 && dice.bool() { -1 } else { 1 };
        let parts = chosen.into_iter().map(|place| (factor(), place)).collect();
        let term = add(&mut model, Term::Sum { constant: dice.i64(-3..3), parts });
        let total = model.evaluate(&hidden)[term] + i64::from(dice.u8(0..8) == 0);
        let mut test = add(&mut model, Term::Within { term, least: total, most: total });
        if dice.u8(0..3) == 0 {
            let other = near(&mut model, term, dice);
            test = add(&mut model, Term::Distinct(vec![test, other]));
        }
        model.constraints.push(test);
        model.objective = Some(Objective { term, is_maximum: dice.bool() });
    }
    model
}

/// Each place is a step from one of some others, or passes a test of its own.
fn model_of_steps(seed: u64) -> Model {
    let dice = &mut Rng::with_seed(seed);
    let mut model = Model { sizes: vec![4, 3, 4, 4], ..Model::default() };
    let places = [0, 1, 2, 3].map(|place| {
        let size = model.sizes[place];
        of(&mut model, place, (-1..).take(size))
    });
    for place in places {
        let mut options = Vec::new();
        for other in places.into_iter().filter(|other| *other != place) {
            let mut term =
                add(&mut model, Term::Sum { constant: 0, parts: vec![(1, place), (-1, other)] });
            if dice.bool() {
                term = add(&mut model, Term::Abs(term));
            }
            let step = dice.i64(-1..3);
            options.push(match dice.u8(0..8) {
                0 => near(&mut model, place, dice),
                1 => near(&mut model, term, dice),
                _ => add(&mut model, Term::Within { term, least: step, most: step }),
            });
        }
        model.require(Term::Any(options));
    }
    model
}

/// Each of `holes + 1` pigeons is in a hole, and no two share one.
fn pigeons(holes: usize) -> Model {
    let mut model = Model { sizes: vec![2; (holes + 1) * holes], ..Model::default() };
    let is_in: Vec<_> = (0..model.sizes.len()).map(|place| of(&mut model, place, [0, 1])).collect();
    for pigeon in is_in.chunks(holes) {
        model.require(Term::Any(pigeon.to_vec()));
    }
    for hole in 0..holes {
        let parts = is_in[hole..].iter().step_by(holes).map(|test| (1, *test)).collect();
        let term = add(&mut model, Term::Sum { constant: 0, parts });
        model.require(Term::Within { term, least: 0, most: 1 });
    }
    model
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

const SEEDS: u64 = 300;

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

#[test]
fn cages_and_long_sums_agree_with_brute_force() {
    for seed in 0..SEEDS / 5 {
        let model = model_of_sums(seed);
        assert_settles(&model, seed);
        assert_optimises(&model, seed);
    }
}

#[test]
fn choices_of_equations_agree_with_brute_force() {
    (0..SEEDS / 2).for_each(|seed| assert_settles(&model_of_steps(seed), seed));
}

#[test]
fn a_search_stops_near_its_budget_and_always_at_the_same_step() {
    let model = pigeons(14);
    let [spent, again] = [(); 2].map(|()| {
        let meter = Meter::default();
        assert!(matches!(Session::new(&model, &meter).search(&[], 200_000), Search::OutOfBudget));
        meter.spent()
    });
    assert!((200_000..240_000).contains(&spent), "{spent}");
    assert_eq!(spent, again);
}

#[test]
fn without_a_budget_nothing_is_claimed_and_everything_clashes() {
    let mut model = pigeons(14);
    model.objective = Some(Objective { term: 0, is_maximum: true });
    assert!(!settle(&model, 0, 2).is_exhaustive);
    assert!(!optimise(&model, 0).is_settled);
    assert_eq!(clash(&model, 0).unwrap().constraints.len(), model.constraints.len());
}

#[test]
fn a_model_that_is_too_large_is_left_unsettled() {
    let model = Model { sizes: vec![1024; 2000], ..Model::default() };
    let settled = settle(&model, 1, 2);
    assert!(settled.found.is_empty() && !settled.is_exhaustive);
}

#[test]
fn deep_terms_do_not_overflow_the_stack() {
    let mut model = Model { sizes: vec![3, 3], ..Model::default() };
    let [mut number, other] = [0, 1].map(|place| of(&mut model, place, [-1, 0, 1]));
    for _ in 0..5000 {
        let test = add(&mut model, Term::Within { term: number, least: 0, most: 1 });
        number = add(&mut model, Term::If { test, then: other, otherwise: number });
    }
    model.require(Term::Within { term: number, least: 1, most: 1 });
    assert_settles(&model, 0);
}
