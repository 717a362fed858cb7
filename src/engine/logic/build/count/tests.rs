//! Compares counts with brute force, and with counts that are known.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::race::Limits;
use super::rules::Rule;
use super::search::{Search, Style};
use super::split::Start;
use super::{Counted, Counter};
use crate::engine::build::Count;
use crate::engine::logic::build::Objective;
use crate::engine::logic::build::boards::{
    Wording, apart, colourings, grid, knights_moves, latin_squares, lines, patches, places, queens,
    shadings, tours,
};
use crate::engine::logic::build::samples::{
    brute_force, random_model, random_model_with_objective,
};
use crate::engine::logic::build::{self, Outcome, Task};
use crate::engine::logic::{Filling, Lines, Model, Network, Term};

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
    let Start::Open { board: start, parts } = &counter.start else { return Vec::new() };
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
        list.multiply(&lists.collect::<Vec<_>>(), &open, EVERYTHING);
    }
    let counted = Counted {
        count: Count::AtLeast(0),
        value: None,
        is_finished: true,
        was_stopped: false,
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
            let limits = Limits { steps, enough: u128::MAX, wanted: 24 };
            let counted = counter.count(limits, 24, &mut |_| ControlFlow::Continue(()));
            (counted.count, counter.fillings(&counted, 24))
        })
    };
    let (cut_short, whole) = (count(1, 2_000_000), count(1, 1 << 40));
    assert!(matches!(cut_short.0, Count::AtLeast(2..2680)));
    assert_eq!(whole.0, Count::Exactly(2680));
    assert_eq!((count(2, 2_000_000), count(2, 1 << 40)), (cut_short, whole));
}

/// Each order of the vertices in which each is joined to the next, as the number of each vertex.
fn tours_by_walking(network: &Network) -> Vec<Filling> {
    let mut walks: Vec<_> = (0..network.vertices).map(|start| vec![start]).collect();
    for _ in 1..network.vertices {
        let mut longer = Vec::new();
        for walk in &walks {
            for [from, to] in network.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                if walk.last() == Some(&from) && !walk.contains(&to) {
                    longer.push([&walk[..], &[to]].concat());
                }
            }
        }
        walks = longer;
    }
    let numbers = |walk: &Vec<usize>| {
        let number = |vertex| walk.iter().position(|own| *own == vertex).unwrap();
        (0..network.vertices).map(number).collect()
    };
    walks.iter().map(numbers).collect::<BTreeSet<_>>().into_iter().collect()
}

const WORDINGS: [Wording; 3] =
    [Wording::SomeNeighbourIsNext, Wording::NoStrangerIsNext, Wording::SomePairHoldsBoth];

#[test]
fn tours_in_any_wording_are_those_found_by_walking() {
    let mut supported = 0;
    for seed in 0..60 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let vertices = dice.usize(6..=10);
        let pairs = (0..vertices).flat_map(|one| (0..one).map(move |other| [one, other]));
        let edges = dice.choose_multiple(pairs, 2 * vertices - 3);
        let network = Network { vertices, edges };
        let mut solutions = tours_by_walking(&network);
        let mut model = tours(&network, WORDINGS[seed as usize % 3]);
        if seed % 4 == 0 {
            let (place, value) = (dice.usize(..vertices), dice.usize(..vertices));
            model.givens.push((place, value));
            solutions.retain(|filling| filling[place] == value);
        }
        let counter = Counter::new(&model).unwrap();
        if counter.problem.rules.iter().any(|rule| matches!(rule, Rule::Support(_))) {
            supported += 1;
        }
        for style in [Style::Sweep, Style::Tightest { lane: 0, lanes: 1 }] {
            assert_eq!(solutions_in_style(&counter, &[style]), solutions, "seed {seed}");
        }
    }
    assert!(supported > 30, "{supported}");
}

/// The benchmark has clingo's count too. A search with no supports takes hundreds of times as many steps.
#[test]
fn knights_tours_take_few_steps_in_any_wording() {
    for wording in WORDINGS {
        let model = tours(&knights_moves(5), wording);
        assert_eq!(count_within(&model, 30_000_000).count, Count::Exactly(1728));
    }
}

fn count_within(model: &Model, steps: u64) -> Counted {
    let limits = Limits { steps, enough: u128::MAX, wanted: 2 };
    Counter::new(model).unwrap().count(limits, 2, &mut |_| ControlFlow::Continue(()))
}

#[test]
fn sums_with_many_values_that_differ_agree_with_brute_force() {
    for seed in 0..60 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut model = Model::default();
        for (place, size) in
            [[70, 66, 1], [3, 70, 4], [9, 8, 9]][seed as usize % 3].into_iter().enumerate()
        {
            let step = if size > 9 { 1 } else { dice.i64(5..8) };
            model.sizes.push(size);
            model.tables.push((0..size as i64).map(|value| step * value - 20).collect());
            model.with(Term::Of { place, table: place });
        }
        let mut items = vec![0, 1];
        for _ in 0..dice.usize(1..4) {
            let parts = (0..3).map(|place| (dice.i64(-2..=2), place)).collect();
            let sum = model.with(Term::Sum { constant: dice.i64(-3..3), parts });
            items.push(if dice.bool() { sum } else { model.with(Term::Abs(sum)) });
        }
        model.require(Term::Distinct(items));
        let rules = Counter::new(&model).unwrap().problem.rules;
        assert!(rules.iter().any(|rule| matches!(rule, Rule::Different(_))), "seed {seed}");
        check(&model, seed);
    }
}

#[test]
fn a_board_too_large_to_copy_at_each_choice_still_gets_solutions() {
    let mut model = places(40 * 40, 900);
    for index in 0..40 {
        model.require(Term::Distinct((index * 40..).take(40).collect()));
        model.require(Term::Distinct((index..40 * 40).step_by(40).collect()));
    }
    let build::Search::Found(filling) = model.find_one(1) else { panic!("it has solutions") };
    assert!(model.allows(&filling));
}

#[test]
fn a_model_that_takes_too_long_to_read_is_not_counted() {
    let mut model = places(4000, 60);
    let total = model.total(0..4000);
    for excluded in -100_000..0 {
        // Each is always true, so it takes steps and no memory.
        let is_equal = model.with(Term::Within { term: total, least: excluded, most: excluded });
        model.require(Term::Not(is_equal));
    }
    assert!(Counter::new(&model).is_none());
}
