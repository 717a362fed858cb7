//! Tests of what the prover checks late: constraints with no room, connections, and long sums.

use fastrand::Rng;

use super::circuit::Circuit;
use super::lister::Lister;
use super::sat::{MAX_ROOM, Meter};
use super::session::Session;
use super::{Settled, budget, settle};
use crate::engine::logic::build::Search;
use crate::engine::logic::build::boards::{grid, lines, patches, places, shadings};
use crate::engine::logic::build::samples::{brute_force, random_model};
use crate::engine::logic::{Filling, Lines, Model, Term};

fn list_all(session: Session) -> Settled {
    let mut lister = Lister::new(session);
    lister.run(usize::MAX, budget(1));
    lister.settled.found.sort();
    lister.settled
}

#[test]
fn constraints_that_wait_until_they_are_broken_give_the_solutions_of_brute_force() {
    let mut waited = 0;
    for seed in 0..400 {
        let model = random_model(seed);
        let mut dice = Rng::with_seed(seed);
        let circuit = Circuit::new(&Meter::default(), MAX_ROOM);
        let session = Session::encoding_while(&model, circuit, |_| seed % 2 == 0 && dice.bool());
        waited += session.waiting.len();
        let settled = list_all(session);
        assert!(settled.is_exhaustive, "seed {seed}");
        assert_eq!(settled.found, brute_force(&model), "seed {seed}");
    }
    assert!(waited > 400, "{waited}");
}

#[test]
fn with_too_little_room_nothing_false_is_claimed() {
    let mut unsettled = 0;
    let mut settled_after_waiting = 0;
    for seed in 0..400 {
        let model = random_model(seed);
        let room = Rng::with_seed(seed).usize(2000..40_000);
        let session = Session::with_room(&model, &Meter::default(), room);
        let has_waited = !session.waiting.is_empty();
        let Settled { found, is_exhaustive } = list_all(session);
        let solutions = brute_force(&model);
        if is_exhaustive {
            assert_eq!(found, solutions, "seed {seed}");
        } else {
            assert!(found.iter().all(|filling| solutions.contains(filling)), "seed {seed}");
            unsettled += 1;
        }
        if is_exhaustive && has_waited {
            settled_after_waiting += 1;
        }
    }
    assert!(unsettled > 20 && settled_after_waiting > 20, "{unsettled} {settled_after_waiting}");
}

/// Compares the solutions that differ from this one in only a few places, and says how many there
/// are. The other places are assumed and not given, so that the search has many levels.
fn assert_agrees_near(model: &Model, solution: &Filling, dice: &mut Rng) -> usize {
    let free = dice.choose_multiple(0..solution.len(), 9);
    let mut solutions = Vec::new();
    for choice in 0..1 << free.len() {
        let mut filling = solution.clone();
        for (bit, place) in free.iter().enumerate() {
            filling[*place] = choice >> bit & 1;
        }
        if model.allows(&filling) {
            solutions.push(filling);
        }
    }
    solutions.sort();

    let session = &mut Session::new(model, &Meter::default());
    let fixed = (0..solution.len()).filter(|place| !free.contains(place));
    let assumed: Vec<_> =
        fixed.map(|place| session.encoder.places[place][solution[place]]).collect();
    let mut found = Vec::new();
    loop {
        match session.search(&assumed, budget(1)) {
            Search::Found(filling) => {
                session.rule_out(&filling);
                found.push(filling);
            }
            Search::NoneExists => break,
            Search::OutOfBudget => panic!("it ran out"),
        }
    }
    found.sort();
    assert_eq!(found, solutions);
    solutions.len()
}

#[test]
fn connections_that_are_walked_late_agree_with_brute_force() {
    let mut solutions = 0;
    for seed in 0..40 {
        let mut dice = Rng::with_seed(seed);
        let network = grid(dice.usize(5..9), dice.usize(5..9));
        let mut model = match seed % 2 {
            0 => shadings(network),
            _ => lines(Lines::Connected, network),
        };
        let places = model.sizes.len() as i64;
        model.require_total(0..model.sizes.len(), places / 3, places / 2);
        let solution = settle(&model, 1, dice.usize(1..5)).found.pop().unwrap();
        solutions += assert_agrees_near(&model, &solution, &mut dice);
    }
    assert!(solutions > 400, "{solutions}");
}

#[test]
fn loops_paths_and_patches_agree_with_brute_force() {
    let shapes = [Lines::Connected, Lines::Loop, Lines::Path];
    let mut models = Vec::from(shapes.map(|shape| lines(shape, grid(3, 3))));
    models.extend([shadings(grid(4, 3)), patches(grid(4, 3), 2, 2, 4)]);
    for model in models {
        let settled = list_all(Session::new(&model, &Meter::default()));
        assert!(settled.is_exhaustive);
        assert_eq!(settled.found, brute_force(&model));
    }
}

#[test]
fn it_finds_every_loop_of_a_grid() {
    let settled = settle(&lines(Lines::Loop, grid(4, 4)), 1, usize::MAX);
    assert_eq!((settled.found.len(), settled.is_exhaustive), (213, true));
}

/// The factors are too unlike for a tree of partial sums, so each sum is a pair of limits.
#[test]
fn sums_that_are_limited_during_the_search_agree_with_brute_force() {
    for seed in 0..30 {
        let mut dice = Rng::with_seed(seed);
        let mut model = places(70, 2);
        let hidden: Filling = (0..70).map(|_| dice.usize(..2)).collect();
        for _ in 0..2 {
            let parts = (0..70).map(|place| (dice.i64(-9000..9000), place)).collect();
            let term = model.with(Term::Sum { constant: 0, parts });
            let total = model.evaluate(&hidden)[term];
            let margin = dice.i64(0..9000);
            match dice.bool() {
                true => model.require(Term::Within { term, least: total - margin, most: total }),
                false => {
                    let gap = Term::Within { term, least: total + 1, most: total + 1 + margin };
                    let is_in_gap = model.with(gap);
                    model.require(Term::Not(is_in_gap));
                }
            }
        }
        assert!(assert_agrees_near(&model, &hidden, &mut dice) > 0, "seed {seed}");
    }
}

#[test]
fn making_clauses_has_a_budget() {
    let mut model = places(4000, 2);
    let total = model.total(0..4000);
    for least in -100_000..0 {
        // Each is always true, so it takes steps and no memory.
        model.require(Term::Within { term: total, least, most: i64::MAX });
    }
    let meter = Meter::default();
    assert!(!Session::new(&model, &meter).has_all_constraints());
    assert!((budget(1) / 4..budget(1)).contains(&meter.spent()), "{}", meter.spent());
}
