//! Compares counts with brute force, and with counts that are known.

use std::collections::BTreeSet;

use super::race::Limits;
use super::search::{Search, Style};
use super::{Counted, Counter};
use crate::engine::build::Count;
use crate::engine::logic::build::Objective;
use crate::engine::logic::build::samples::{
    brute_force, random_model, random_model_with_objective,
};
use crate::engine::logic::build::{self, Outcome, Task};
use crate::engine::logic::{Filling, Lines, Model, Network, Term, TermId};

const SEEDS: u64 = 600;
const EVERYTHING: usize = 5000;

fn solve(model: &Model, symmetries: &[Vec<usize>]) -> Outcome {
    model.solve(&Task { effort: 1, max_listed: EVERYTHING, symmetries })
}

/// The best value, and the solutions that have it.
fn best_by_brute_force(model: &Model) -> (Option<i64>, Vec<Filling>) {
    let mut fillings = brute_force(model);
    let Some(Objective { term, is_maximum }) = model.objective else { return (None, fillings) };
    let values = fillings.iter().map(|filling| model.evaluate(filling)[term]);
    let best = if is_maximum { values.max() } else { values.min() };
    fillings.retain(|filling| Some(model.evaluate(filling)[term]) == best);
    (best, fillings)
}

/// Small models never come to a race, so this counts them in one style alone.
fn solutions_in_style(counter: &Counter, styles: &[Style]) -> Vec<Filling> {
    let Some((start, parts)) = &counter.start else { return Vec::new() };
    let problem = &counter.problem;
    let mut list = super::List::new(&problem.layout, EVERYTHING);
    list.push(&start[..problem.layout.words.len()]);
    for part in parts {
        let mut state = start.clone();
        let open = part.isolate(problem, &mut state);
        let lists = styles.iter().map(|style| {
            let mut search = Search::new(problem, part, &state, *style, EVERYTHING);
            search.run(u64::MAX / 2);
            assert_eq!(search.result, Some(search.list.len() as u128));
            search.list
        });
        list = list.times(&lists.collect::<Vec<_>>(), &open, EVERYTHING);
    }
    let counted = Counted {
        count: Count::AtLeast(0),
        value: None,
        is_finished: true,
        lost_patience: false,
        list,
    };
    let mut fillings = counter.fillings(&counted, EVERYTHING);
    fillings.sort();
    fillings
}

fn check(model: &Model, seed: u64) {
    let (best, solutions) = best_by_brute_force(model);
    let outcome = solve(model, &[]);
    assert_eq!(outcome.count, Count::Exactly(solutions.len() as u128), "seed {seed}");
    assert_eq!(outcome.listed, solutions, "seed {seed}");
    assert_eq!(outcome.best, best.map(|best| (best, true)), "seed {seed}");
    assert_eq!(outcome.clash.is_some(), solutions.is_empty(), "seed {seed}");
    // Without tables, small rules take the general route too.
    for counter in [Counter::new(model).unwrap(), Counter::tabulating(model, 0).unwrap()] {
        let lanes = if model.objective.is_some() { 1 } else { 3 };
        let lanes: Vec<_> = (0..lanes).map(|lane| Style::Tightest { lane, lanes }).collect();
        assert_eq!(solutions_in_style(&counter, &[Style::Sweep]), solutions, "seed {seed}");
        assert_eq!(solutions_in_style(&counter, &lanes), solutions, "seed {seed}");
    }
    match model.find_one(1) {
        build::Search::Found(filling) => assert!(model.allows(&filling), "seed {seed}"),
        build::Search::NoneExists => assert!(solutions.is_empty(), "seed {seed}"),
        build::Search::OutOfBudget => panic!("seed {seed} ran out"),
    }
}

#[test]
fn random_models_have_the_solutions_of_brute_force() {
    (0..SEEDS).for_each(|seed| check(&random_model(seed), seed));
}

#[test]
fn random_objectives_have_the_best_solutions_of_brute_force() {
    (0..SEEDS).for_each(|seed| check(&random_model_with_objective(seed), seed));
}

#[test]
fn classes_are_counted_though_the_rules_lack_the_symmetry() {
    for seed in 0..SEEDS / 5 {
        let model = random_model(seed);
        let places = model.sizes.len();
        let symmetries = [(0..places).collect(), (0..places).rev().collect()];
        let class = |one: Filling| one.iter().rev().copied().collect::<Filling>().min(one);
        let classes: BTreeSet<_> = brute_force(&model).into_iter().map(class).collect();
        assert_eq!(solve(&model, &symmetries).distinct, Some(classes.len() as u128), "seed {seed}");
    }
}

/// A model with a term for each place's value. The term has the place's index.
fn places(count: usize, size: usize) -> Model {
    Model {
        sizes: vec![size; count],
        terms: (0..count).map(|place| Term::Of { place, table: 0 }).collect(),
        tables: vec![(0..size as i64).collect()],
        ..Model::default()
    }
}

impl Model {
    fn with(&mut self, term: Term) -> TermId {
        self.terms.push(term);
        self.terms.len() - 1
    }

    fn total(&mut self, terms: impl IntoIterator<Item = TermId>) -> TermId {
        self.with(Term::Sum { constant: 0, parts: terms.into_iter().map(|it| (1, it)).collect() })
    }

    fn require_total(&mut self, terms: impl IntoIterator<Item = TermId>, least: i64, most: i64) {
        let term = self.total(terms);
        self.require(Term::Within { term, least, most });
    }

    fn equality(&mut self, [one, other]: [TermId; 2]) -> TermId {
        let term = self.with(Term::Sum { constant: 0, parts: vec![(1, one), (-1, other)] });
        self.with(Term::Within { term, least: 0, most: 0 })
    }
}

fn grid(width: usize, height: usize) -> Network {
    let cells = 0..width * height;
    let across = cells.clone().filter(|cell| cell % width > 0).map(|cell| [cell - 1, cell]);
    let down = cells.skip(width).map(|cell| [cell - width, cell]);
    Network { vertices: width * height, edges: across.chain(down).collect() }
}

fn queens(side: usize) -> Model {
    let mut model = places(side * side, 2);
    let line = |is_on: &dyn Fn(usize, usize) -> bool| {
        (0..side * side).filter(|cell| is_on(cell % side, cell / side)).collect::<Vec<_>>()
    };
    for index in 0..2 * side - 1 {
        model.require_total(line(&|x, y| x + y == index), 0, 1);
        model.require_total(line(&|x, y| x + side - 1 - y == index), 0, 1);
    }
    for index in 0..side {
        model.require_total(line(&|x, _| x == index), 1, 1);
        model.require_total(line(&|_, y| y == index), 1, 1);
    }
    model
}

fn apart(side: usize) -> Model {
    let mut model = places(side * side, 2);
    grid(side, side).edges.into_iter().for_each(|ends| model.require_total(ends, 0, 1));
    model
}

fn latin_squares(side: usize) -> Model {
    let mut model = places(side * side, side);
    for index in 0..side {
        model.require(Term::Distinct((index * side..).take(side).collect()));
        model.require(Term::Distinct((index..side * side).step_by(side).collect()));
    }
    model
}

fn colourings(network: Network, colours: usize) -> Model {
    let mut model = places(network.vertices, colours);
    for ends in network.edges {
        let is_same = model.equality(ends);
        model.require(Term::Not(is_same));
    }
    model
}

fn lines(shape: Lines, network: Network) -> Model {
    let mut model = places(network.edges.len(), 2);
    model.lists.push((0..network.edges.len()).collect());
    model.networks.push(network);
    model.require(Term::Lines { shape, network: 0, drawn: 0 });
    model
}

fn shadings(network: Network) -> Model {
    let mut model = places(network.vertices, 2);
    model.lists.push((0..network.vertices).collect());
    model.networks.push(network);
    model.require(Term::Connected { network: 0, chosen: 0 });
    model
}

/// Each patch of one colour has from `least` to `most` cells.
fn patches(network: Network, colours: usize, least: i64, most: i64) -> Model {
    let mut model = places(network.vertices, colours);
    let one = model.with(Term::Constant(1));
    let joined = network.edges.iter().map(|ends| model.equality(*ends)).collect();
    model.lists = vec![joined, vec![one; network.vertices]];
    for from in 0..network.vertices {
        let term = model.with(Term::Patch { network: 0, joined: 0, from, weights: 1 });
        model.require(Term::Within { term, least, most });
    }
    model.networks.push(network);
    model
}

#[test]
fn networks_too_large_for_tables_agree_with_brute_force() {
    let mut models = vec![shadings(grid(4, 3)), shadings(grid(7, 2)), colourings(grid(3, 2), 4)];
    models.extend([Lines::Connected, Lines::Loop, Lines::Path].map(|it| lines(it, grid(5, 2))));
    models.extend([patches(grid(7, 2), 2, 2, 3), patches(grid(3, 3), 3, 3, 4)]);
    for (index, mut model) in models.into_iter().enumerate() {
        check(&model, index as u64);
        let term = model.total((0..model.sizes.len()).step_by(2));
        model.objective = Some(Objective { term, is_maximum: index % 2 == 0 });
        check(&model, index as u64);
    }
}

/// The counts are OEIS A000170, A006506, A002860, A068253, A140517, A288032 and A059525.
#[test]
fn known_counts_come_out() {
    let known = [
        (queens(10), 724),
        (apart(10), 2_030_049_051_145_980_050),
        (latin_squares(5), 161_280),
        (colourings(grid(6, 6), 3), 101_596_896),
        (lines(Lines::Loop, grid(7, 7)), 487_150_371),
        (lines(Lines::Path, grid(4, 4)), 14_248),
        (shadings(grid(5, 5)), 2_301_877 + 1),
    ];
    for (model, count) in known {
        let outcome = solve(&model, &[]);
        assert_eq!(outcome.count, Count::Exactly(count));
        assert_eq!(outcome.listed.len() as u128, count.min(EVERYTHING as u128));
        assert!(outcome.listed.windows(2).all(|pair| pair[0] < pair[1]));
        assert!(outcome.listed.iter().step_by(50).all(|filling| model.allows(filling)));
    }
}

#[test]
fn sums_and_gaps_of_places_that_differ_agree_with_brute_force() {
    for seed in 0..120 {
        let (mut dice, mut model) = (fastrand::Rng::with_seed(seed), places(5, 5));
        model.require(Term::Distinct((0..dice.usize(3..=5)).collect()));
        let (first, least) = (dice.usize(..2), dice.i64(2..9));
        model.require_total(first..first + dice.usize(2..5), least, least + dice.i64(0..3));
        let gap = |place: usize| {
            let gap =
                model.with(Term::Sum { constant: 0, parts: vec![(1, place), (-1, place + 1)] });
            model.with(Term::Abs(gap))
        };
        let gaps = (0..dice.usize(1..5)).map(gap).collect();
        model.require(Term::Distinct(gaps));
        check(&model, seed);
    }
}

#[test]
fn the_best_value_is_settled_in_a_race() {
    let mut model = apart(9);
    let term = model.total(0..81);
    model.objective = Some(Objective { term, is_maximum: true });
    let outcome = solve(&model, &[]);
    assert_eq!((outcome.best, outcome.count), (Some((41, true)), Count::Exactly(1)));
}

#[test]
fn tests_on_two_places_agree_with_brute_force() {
    for seed in 0..120 {
        let (mut dice, mut model) = (fastrand::Rng::with_seed(seed), places(5, 5));
        if seed % 2 == 0 {
            model.require(Term::Distinct((0..5).collect()));
        }
        model.givens.extend(dice.bool().then(|| (dice.usize(..5), dice.usize(..5))));
        for hub in 0..dice.usize(1..=5) {
            let mut tests = vec![model.with(Term::Within { term: hub, least: 3, most: 3 })];
            for other in dice.choose_multiple((0..5).filter(|other| *other != hub), 3) {
                let gap = model.with(Term::Sum { constant: 0, parts: vec![(1, other), (-1, hub)] });
                let term =
                    if seed % 4 == 0 || dice.bool() { gap } else { model.with(Term::Abs(gap)) };
                let least = if seed % 4 == 0 { 1 } else { dice.i64(0..3) };
                tests.push(model.with(Term::Within { term, least, most: least }));
            }
            match dice.u8(..4) > 0 {
                true => model.require(Term::Any(tests.split_off(dice.usize(..2)))),
                false => model.require_total(tests, 1, 1),
            }
        }
        check(&model, seed);
    }
}

#[test]
fn cheapest_covers_agree_with_brute_force() {
    for seed in 0..120 {
        let (mut dice, mut model) = (fastrand::Rng::with_seed(seed), places(10, 2));
        for _ in 0..6 {
            model.require_total(dice.choose_multiple(0..10, 4), dice.i64(1..3), 4);
        }
        let prices = if seed % 2 == 0 { 2..3 } else { -1..5 };
        let parts = (0..10).map(|place| (dice.i64(prices.clone()), place)).collect();
        let term = model.with(Term::Sum { constant: 1, parts });
        model.objective = Some(Objective { term, is_maximum: false });
        check(&model, seed);
    }
}

#[test]
fn a_count_that_overflows_is_a_lower_bound() {
    assert_eq!(solve(&places(127, 2), &[]).count, Count::Exactly(1 << 127));
    assert_eq!(solve(&places(128, 2), &[]).count, Count::AtLeast(u128::MAX));
    assert_eq!(solve(&colourings(grid(200, 1), 3), &[]).count, Count::AtLeast(u128::MAX));
}

#[test]
fn threads_change_nothing_even_when_the_budget_runs_out() {
    let count = |threads, steps| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let model = queens(11);
            let counter = Counter::new(&model).unwrap();
            let limits = Limits { steps, patience: steps, enough: u128::MAX, wanted: 24 };
            let counted = counter.count(limits, 24);
            (counted.count, counter.fillings(&counted, 24))
        })
    };
    let (cut_short, whole) = (count(1, 2_000_000), count(1, 1 << 40));
    assert!(matches!(cut_short.0, Count::AtLeast(2..2680)));
    assert_eq!(whole.0, Count::Exactly(2680));
    assert_eq!((count(2, 2_000_000), count(2, 1 << 40)), (cut_short, whole));
}
