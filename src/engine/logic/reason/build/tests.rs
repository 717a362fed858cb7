//! Random models that use every term, against brute force.

use fastrand::Rng;

use crate::engine::build::Grade;
use crate::engine::logic::build::Search;
use crate::engine::logic::build::samples::{
    brute_force, random_model, random_model_with_objective,
};
use crate::engine::logic::reason::{Advice, Doubt, Goal, Outlook, Position, Reason, Step};
use crate::engine::logic::{Filling, Lines, Model, Network, Term};

const SEEDS: u64 = 200;

fn agrees(position: &Position, filling: &[usize]) -> bool {
    position.iter().zip(filling).all(|(entry, value)| entry.is_none_or(|entry| entry == *value))
}

/// The givens, and each other place by chance.
fn random_position(model: &Model, chance: f64, dice: &mut Rng) -> Vec<Option<usize>> {
    let places = model.opening().into_iter().zip(&model.sizes);
    places
        .map(|(given, size)| given.or((dice.f64() < chance).then(|| dice.usize(..*size))))
        .collect()
}

/// The ways to finish the position that keep these constraints.
fn ways(model: &Model, position: &Position, constraints: &[usize]) -> Vec<Filling> {
    let constraints = constraints.iter().map(|index| model.constraints[*index]).collect();
    let givens = position.iter().enumerate().filter_map(|(place, value)| Some((place, (*value)?)));
    brute_force(&Model { constraints, givens: givens.collect(), ..model.clone() })
}

/// One constraint on a row or a network of places with two values, larger than random models have.
fn random_shape(seed: u64) -> Model {
    let mut dice = Rng::with_seed(seed);
    let (places, kind) = (dice.usize(5..11), seed % 6);
    let vertices = if kind < 3 { dice.usize(4..8) } else { places };
    let edges = (0..places).map(|_| {
        let one = dice.usize(..vertices);
        [one, (one + dice.usize(1..vertices)) % vertices]
    });
    let network = Network { vertices, edges: edges.collect() };
    let mut terms: Vec<_> = (0..places).map(|place| Term::Of { place, table: 0 }).collect();
    terms.push(Term::Constant(1));
    terms.push(Term::Patch { network: 0, joined: 0, from: 0, weights: 1 });
    let size = dice.i64(1..5);
    let mut model = Model {
        sizes: vec![2; places],
        terms,
        tables: vec![vec![0, 1]],
        lists: vec![(0..places).collect(), vec![places; vertices]],
        networks: vec![network],
        ..Model::default()
    };
    let lines = |shape| Term::Lines { shape, network: 0, drawn: 0 };
    model.require(match kind {
        0 => lines(Lines::Loop),
        1 => lines(Lines::Path),
        2 => lines(Lines::Connected),
        3 => Term::Connected { network: 0, chosen: 0 },
        4 => Term::Within { term: places + 1, least: size, most: size },
        _ => {
            let lengths = (0..dice.usize(..4)).map(|_| dice.usize(1..4)).collect();
            Term::Runs { tests: (0..places).collect(), lengths }
        }
    });
    model
}

fn models() -> impl Iterator<Item = (u64, Model, Rng)> {
    let both = |seed| {
        [random_model(seed), random_shape(seed)].map(|model| (seed, model, Rng::with_seed(seed)))
    };
    (0..SEEDS).flat_map(both)
}

#[test]
fn a_breach_is_told_just_when_it_is_certain_and_its_places_are_enough() {
    let mut told = 0;
    for (seed, model, mut dice) in models() {
        for chance in [0.4, 0.7, 1.0] {
            let position = random_position(&model, chance, &mut dice);
            let breaches = model.breaches(&position);
            let is_broken = |index: &usize| ways(&model, &position, &[*index]).is_empty();
            let broken: Vec<_> = (0..model.constraints.len()).filter(is_broken).collect();
            let found: Vec<_> = breaches.iter().map(|breach| breach.constraint).collect();
            assert_eq!(found, broken, "seed {seed}, {position:?}");
            for breach in breaches {
                let mut blamed = vec![None; position.len()];
                for &place in &breach.places {
                    blamed[place] = Some(position[place].expect("only an entry is blamed"));
                }
                assert!(ways(&model, &blamed, &[breach.constraint]).is_empty(), "seed {seed}");
                told += 1;
            }
        }
    }
    assert!(told > SEEDS);
}

#[test]
fn a_repeat_is_blamed_on_the_equal_numbers_alone() {
    let terms = (0..6).map(|place| Term::Of { place, table: 0 }).collect();
    let mut row =
        Model { sizes: vec![6; 6], terms, tables: vec![(1..7).collect()], ..Model::default() };
    row.require(Term::Distinct((0..6).collect()));
    let blamed = |position: &Position| {
        let mut places = row.breaches(position).remove(0).places;
        places.sort_unstable();
        places
    };
    assert_eq!(blamed(&[Some(0), Some(3), None, Some(1), Some(3), None]), [1, 4]);
    assert_eq!(blamed(&[0, 3, 2, 0, 3, 5].map(Some)), [0, 1, 3, 4]);
}

#[test]
fn a_value_is_a_candidate_unless_one_constraint_rules_it_out() {
    let (mut ruled_out, mut missed) = (0, 0);
    for (seed, model, mut dice) in models() {
        let position = random_position(&model, 0.3, &mut dice);
        let each: Vec<_> =
            (0..model.constraints.len()).map(|index| ways(&model, &position, &[index])).collect();
        if each.iter().any(Vec::is_empty) {
            continue;
        }
        for (place, candidates) in model.candidates(&position).iter().enumerate() {
            for value in (0..model.sizes[place]).filter(|_| position[place].is_none()) {
                let fits = each.iter().all(|ways| ways.iter().any(|way| way[place] == value));
                assert!(candidates.contains(&value) || !fits, "seed {seed}, {position:?}");
                ruled_out += usize::from(!fits);
                missed += usize::from(!fits && candidates.contains(&value));
            }
        }
    }
    // What only a long search of one constraint would show may be missed.
    assert!(ruled_out > 300 && missed * 50 < ruled_out, "{missed} of {ruled_out}");
}

fn check_step(model: &Model, position: &Position, step: &Step, seed: u64) {
    let ways = ways(model, position, &step.constraints);
    for (place, value) in step.entries() {
        assert!(position[place].is_none());
        assert!(ways.iter().all(|way| way[place] == value), "seed {seed}, {position:?}, {step:?}");
    }
    if let Reason::Supposing { refuted, .. } = &step.reason {
        assert!(
            refuted.iter().all(|&(place, value)| ways.iter().all(|way| way[place] != value)),
            "seed {seed}"
        );
    }
}

/// Follows advice to its end, and checks each thing that it says on the way.
fn follow_advice(model: &Model, wanted: &[Filling], known: Option<&[usize]>, seed: u64) {
    let mut position = random_position(model, 0.5, &mut Rng::with_seed(seed));
    let goal = Goal { is_wanted: &|filling| wanted.iter().any(|one| one == filling), known };
    let ahead =
        |position: &Position| wanted.iter().filter(|one| agrees(position, one)).collect::<Vec<_>>();
    for _ in 0..=2 * position.len() {
        let ways_on = ahead(&position);
        match model.advise(&position, &goal) {
            None => {
                return assert!(!ways_on.is_empty() && !position.contains(&None), "seed {seed}");
            }
            Some(Advice::Impossible) => return assert!(wanted.is_empty(), "seed {seed}"),
            Some(Advice::Forced(step)) => {
                assert!(!ways_on.is_empty(), "seed {seed}");
                check_step(model, &position, &step, seed);
                position[step.place] = Some(step.value);
            }
            Some(Advice::Choose { place, value, outlook }) => {
                let is_only = ways_on.iter().all(|way| way[place] == value);
                let says_only = matches!(outlook, Outlook::OnlyOne | Outlook::OnlyWanted);
                assert!(
                    if is_only { says_only } else { outlook == Outlook::OneOfSeveral },
                    "seed {seed}"
                );
                position[place] = Some(value);
                assert!(!ahead(&position).is_empty(), "seed {seed}");
            }
            Some(Advice::TakeBack { place, doubt, is_enough }) => {
                assert!(ways_on.is_empty() && doubt != Doubt::NoWayFound, "seed {seed}");
                assert!(position[place].take().is_some() && model.opening()[place].is_none());
                assert!(!is_enough || !ahead(&position).is_empty(), "seed {seed}");
            }
        }
    }
    panic!("the advice for seed {seed} goes round in circles");
}

#[test]
fn advice_is_sound_and_ends_at_a_solution() {
    for (seed, model, mut dice) in models() {
        let mut wanted = brute_force(&model);
        // As when some have been found already.
        if seed % 3 == 0 {
            wanted.retain(|_| dice.bool());
        }
        let known = dice.choice(&wanted).filter(|_| seed % 4 != 0);
        follow_advice(&model, &wanted, known.map(Vec::as_slice), seed);
    }
}

#[test]
fn advice_ends_at_the_best_value_of_an_objective() {
    for seed in 0..SEEDS {
        let model = random_model_with_objective(seed);
        let objective = model.objective.unwrap();
        let sign = if objective.is_maximum { 1 } else { -1 };
        let score = |filling: &Filling| sign * model.evaluate(filling)[objective.term];
        let mut wanted = brute_force(&model);
        let best = wanted.iter().map(score).max();
        wanted.retain(|filling| Some(score(filling)) == best);
        follow_advice(&model, &wanted, wanted.first().map(Vec::as_slice), seed);
    }
}

fn sudoku(digits: &str) -> Model {
    let givens = digits.bytes().enumerate().filter(|(_, digit)| *digit != b'.');
    let mut model = Model {
        sizes: vec![9; 81],
        givens: givens.map(|(place, digit)| (place, usize::from(digit - b'1'))).collect(),
        terms: (0..81).map(|place| Term::Of { place, table: 0 }).collect(),
        tables: vec![(1..10).collect()],
        ..Model::default()
    };
    let houses: [fn(usize) -> usize; 3] =
        [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    for house_of in houses {
        for house in 0..9 {
            model
                .require(Term::Distinct((0..81).filter(|cell| house_of(*cell) == house).collect()));
        }
    }
    model
}

const SINGLES: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const X_WING: &str =
    "1.....569492.561.8.561.924...964.8.1.64.1....218.356.4.4.5...169.5.614.2621.....5";
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn a_sudoku_is_graded_by_the_reasoning_that_it_needs() {
    let grades = [SINGLES, X_WING, INKALA].map(sudoku).map(|model| {
        let Search::Found(solution) = model.find_one(1) else { panic!("it has a solution") };
        model.grade(&solution, 1)
    });
    assert_eq!(grades, [Grade::Easy, Grade::Medium, Grade::Hard].map(Some));
}

#[test]
fn each_step_of_a_sudoku_is_short_and_follows_from_its_own_rules() {
    for (digits, needs_supposing) in [(SINGLES, false), (X_WING, true)] {
        let model = sudoku(digits);
        let (mut position, mut has_supposed) = (model.opening(), false);
        while let Some(advice) =
            model.advise(&position, &Goal { is_wanted: &|_| true, known: None })
        {
            let Advice::Forced(step) = advice else { panic!("{advice:?}") };
            has_supposed |= matches!(step.reason, Reason::Supposing { .. });
            assert!(has_supposed || needs_supposing || step.constraints.len() <= 3, "{step:?}");
            position[step.place] = Some(step.value);
        }
        assert_eq!(has_supposed, needs_supposing);
        assert!(model.allows(&position.into_iter().flatten().collect::<Filling>()));
    }
}

/// Many places with many values, under a deep chain of terms and a test that they all differ.
#[test]
fn a_vast_model_gets_advice_from_its_known_solution() {
    const PLACES: usize = 1000;
    let mut model = Model {
        sizes: vec![PLACES; PLACES],
        terms: (0..PLACES).map(|place| Term::Of { place, table: 0 }).collect(),
        tables: vec![(0..PLACES as i64).collect()],
        ..Model::default()
    };
    for link in 0..50 * PLACES {
        model.terms.push(Term::Greatest(vec![model.terms.len() - 1, link % PLACES]));
    }
    model.require(Term::Within { term: model.terms.len() - 1, least: 999, most: 999 });
    model.require(Term::Distinct((0..PLACES).collect()));
    let known: Filling = (0..PLACES).collect();
    let goal = Goal { is_wanted: &|_| true, known: Some(&known) };
    let mut position = model.opening();
    assert!(matches!(
        model.advise(&position, &goal),
        Some(Advice::Choose { place: 0, value: 0, .. })
    ));
    (position[3], position[7]) = (Some(7), Some(7));
    assert!(matches!(model.advise(&position, &goal), Some(Advice::TakeBack { place: 3, .. })));
}
