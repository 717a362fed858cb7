//! Random models that use every term, against brute force.

use fastrand::Rng;

use crate::engine::build::Grade;
use crate::engine::logic::build::Search;
use crate::engine::logic::build::samples::{brute_force, random_model};
use crate::engine::logic::reason::{Advice, Goal, Known, Notation, Position, Reason, Sheet};
use crate::engine::logic::{Filling, Lines, Model, Network, Term};

pub const SEEDS: u64 = 200;

/// The givens, and each other place by chance.
pub fn random_position(model: &Model, chance: f64, dice: &mut Rng) -> Vec<Option<usize>> {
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
    let places = dice.usize(5..11);
    let kind = seed % 6;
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

pub fn models() -> impl Iterator<Item = (u64, Model, Rng)> {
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
    let mut ruled_out = 0;
    let mut missed = 0;
    for (seed, model, mut dice) in models() {
        let position = random_position(&model, 0.3, &mut dice);
        let each: Vec<_> =
            (0..model.constraints.len()).map(|index| ways(&model, &position, &[index])).collect();
        if each.iter().any(Vec::is_empty) {
            continue;
        }
        for (place, candidates) in model.candidates(&position).iter().enumerate() {
            if position[place].is_some() {
                continue;
            }
            for value in 0..model.sizes[place] {
                let fits = each.iter().all(|ways| ways.iter().any(|way| way[place] == value));
                assert!(candidates.contains(&value) || !fits, "seed {seed}, {position:?}");
                if !fits {
                    ruled_out += 1;
                }
                if !fits && candidates.contains(&value) {
                    missed += 1;
                }
            }
        }
    }
    // What only a long search of one constraint would show may be missed.
    assert!(ruled_out > 300 && missed * 50 < ruled_out, "{missed} of {ruled_out}");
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
/// From Simon Tatham's Solo, at its intermediate level.
const INTERSECTIONS: &str =
    "57..4.9....6....5.42.65...8.5........48.6.37........4.2...81.96.9....8....4.9..35";
const X_WING: &str =
    "1.....569492.561.8.561.924...964.8.1.64.1....218.356.4.4.5...169.5.614.2621.....5";
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn a_sudoku_is_graded_by_the_reasoning_that_it_needs() {
    let grades = [SINGLES, INTERSECTIONS, X_WING, INKALA].map(sudoku).map(|model| {
        let Search::Found(solution) = model.find_one(1) else { panic!("it has a solution") };
        model.grade(&solution, 1)
    });
    assert_eq!(grades, [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Hard].map(Some));
}

#[test]
fn each_step_of_a_sudoku_is_short_and_follows_from_its_own_rules() {
    let cases = [
        (SINGLES, Notation::Notes, false),
        (X_WING, Notation::Notes, true),
        (X_WING, Notation::Nothing, true),
    ];
    for (digits, notation, needs_supposing) in cases {
        let model = sudoku(digits);
        let mut sheet = Sheet { notation, ..Sheet::of(&model.opening()) };
        let mut has_supposed = false;
        let goal = Goal { is_wanted: &|_| true, known: Known::Nothing };
        while let Some(advice) = model.advise(&sheet, &goal) {
            let Advice::Forced(step) = advice else { panic!("{advice:?}") };
            has_supposed |= matches!(step.reason, Reason::Supposing { .. });
            assert!(has_supposed || needs_supposing || step.constraints.len() <= 3, "{step:?}");
            sheet.take(&step);
        }
        assert_eq!(has_supposed, needs_supposing);
        assert!(model.allows(&sheet.position.into_iter().flatten().collect::<Filling>()));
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
    let goal = Goal { is_wanted: &|_| true, known: Known::OneSolution(&known) };
    let mut sheet = Sheet::of(&model.opening());
    assert!(matches!(model.advise(&sheet, &goal), Some(Advice::Choose { place: 0, value: 0, .. })));
    sheet.position[3] = Some(7);
    sheet.position[7] = Some(7);
    assert!(matches!(model.advise(&sheet, &goal), Some(Advice::TakeBack { place: 3, .. })));
}
