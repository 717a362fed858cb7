//! Advice for random models, against brute force.

use fastrand::Rng;

use super::tests::{SEEDS, models, random_position};
use crate::engine::logic::build::samples::{brute_force, random_model_with_objective};
use crate::engine::logic::reason::{
    Advice, Doubt, Goal, Known, Notation, Outlook, Reason, Reasoner, Sheet, Step, Strength, Tactic,
};
use crate::engine::logic::{Filling, Lines, Model, Network, Term, TermId};

/// Places that each hold a number from `first` up, with no rules yet. Term n is place n's number.
fn numbers(places: usize, first: i64, size: usize) -> Model {
    Model {
        sizes: vec![size; places],
        terms: (0..places).map(|place| Term::Of { place, table: 0 }).collect(),
        tables: vec![(first..).take(size).collect()],
        ..Model::default()
    }
}

fn add(model: &mut Model, term: Term) -> TermId {
    model.terms.push(term);
    model.terms.len() - 1
}

fn sum_is(model: &mut Model, parts: &[TermId], total: i64) -> Term {
    let parts = parts.iter().map(|part| (1, *part)).collect();
    Term::Within { term: add(model, Term::Sum { constant: 0, parts }), least: total, most: total }
}

/// Two rows of three different numbers, and cages whose totals fit one filling.
fn random_cages(seed: u64) -> Model {
    let mut dice = Rng::with_seed(seed);
    let first = dice.i64(0..3);
    let mut model = numbers(6, first, 4);
    let mut hidden = Vec::new();
    for row in [0..3, 3..6] {
        let mut values: Vec<_> = (first..first + 4).collect();
        dice.shuffle(&mut values);
        hidden.extend_from_slice(&values[..3]);
        model.require(Term::Distinct(row.collect()));
    }
    for _ in 0..dice.usize(3..7) {
        let size = dice.usize(2..4);
        let cage = dice.choose_multiple(0..6, size);
        let test = if dice.u8(0..4) == 0 {
            let product = hidden[cage[0]] * hidden[cage[1]];
            let term = add(&mut model, Term::Product(cage[0], cage[1]));
            Term::Within { term, least: product, most: product }
        } else {
            sum_is(&mut model, &cage, cage.iter().map(|place| hidden[*place]).sum())
        };
        if hidden[cage[0]] != hidden[cage[1]] && dice.bool() {
            let tests =
                [test, Term::Distinct(cage[..2].to_vec())].map(|test| add(&mut model, test));
            model.require(Term::All(tests.into()));
        } else {
            model.require(test);
        }
    }
    model
}

/// Up to two lines on each of six links, with a count at each node, all in one piece.
fn random_links(seed: u64) -> Model {
    let mut dice = Rng::with_seed(seed);
    let mut model = numbers(6, 0, 3);
    let edges: Vec<_> = (0..6).map(|link| [link % 5, (link % 5 + dice.usize(1..5)) % 5]).collect();
    let hidden: Vec<_> = (0..6).map(|_| dice.i64(0..3)).collect();
    for node in 0..dice.usize(3..6) {
        let links: Vec<_> = (0..6).filter(|link| edges[*link].contains(&node)).collect();
        let test = sum_is(&mut model, &links, links.iter().map(|link| hidden[*link]).sum());
        model.require(test);
    }
    model.tables.push(vec![0, 1, 1]);
    let drawn = (0..6).map(|place| add(&mut model, Term::Of { place, table: 1 })).collect();
    model.lists.push(drawn);
    model.networks.push(Network { vertices: 5, edges });
    model.require(Term::Lines { shape: Lines::Connected, network: 0, drawn: 0 });
    model
}

fn agrees(sheet: &Sheet, filling: &[usize]) -> bool {
    sheet.position.iter().zip(filling).all(|(entry, value)| match *entry {
        None => true,
        Some(least) if least > 0 && sheet.notation == Notation::Counts => *value >= least,
        Some(entry) => entry == *value,
    })
}

/// The ways to finish the sheet's entries that keep these constraints.
fn ways(model: &Model, sheet: &Sheet, constraints: &[usize]) -> Vec<Filling> {
    let constraints = constraints.iter().map(|index| model.constraints[*index]).collect();
    let mut ways = brute_force(&Model { constraints, ..model.clone() });
    ways.retain(|way| agrees(sheet, way));
    ways
}

/// `solutions` are all that agree with the sheet's entries, whatever its notes say.
fn check_step(model: &Model, sheet: &Sheet, step: &Step, solutions: &[Filling], seed: u64) {
    let mut ways_on = ways(model, sheet, &step.constraints);
    if step.uses_notes {
        for &(place, value) in &sheet.ruled_out {
            if solutions.iter().all(|solution| solution[place] != value) {
                ways_on.retain(|way| way[place] != value);
            }
        }
    }
    let mut after = sheet.clone();
    after.take(step);
    for way in &ways_on {
        assert!(step.left.contains(&way[step.place]), "seed {seed}, {step:?}");
        assert!(!step.lost.contains(&way[step.place]) && agrees(&after, way), "seed {seed}");
    }
    for (place, value) in step.entries() {
        assert!(sheet.position[place] < Some(value), "seed {seed}, {step:?}");
    }
    let is_new = |value: &usize| !sheet.ruled_out.contains(&(step.place, *value));
    assert!(!step.is_note() || step.lost.iter().any(is_new), "seed {seed}, {step:?}");
    assert!(!step.is_note() || sheet.notation == Notation::Notes, "seed {seed}");
    if let Reason::Supposing { refuted, .. } = &step.reason {
        for &(place, value) in refuted {
            assert!(ways_on.iter().all(|way| way[place] != value), "seed {seed}");
        }
    }
    for &(constraint, place) in &step.other_crosses {
        let true_notes = sheet.notation == Notation::Notes && !sheet.ruled_out.is_empty();
        let ways = if true_notes { solutions.to_vec() } else { ways(model, sheet, &[constraint]) };
        assert!(ways.iter().all(|way| way[place] == 0), "seed {seed}, {step:?}");
    }
}

/// Follows advice to its end, checks each thing that it says on the way, and gives its steps.
fn follow_advice(
    model: &Model,
    mut sheet: Sheet,
    wanted: &[Filling],
    known: Known,
    seed: u64,
) -> Vec<Step> {
    let goal = Goal { is_wanted: &|filling| wanted.iter().any(|one| one == filling), known };
    let ahead = |sheet: &Sheet| wanted.iter().filter(|one| agrees(sheet, one)).collect::<Vec<_>>();
    let all = brute_force(model);
    let mut steps = Vec::new();
    for _ in 0..=model.sizes.len() + model.sizes.iter().sum::<usize>() {
        let ways_on = ahead(&sheet);
        match model.advise(&sheet, &goal) {
            None => {
                let filling: Filling = sheet.position.iter().flatten().copied().collect();
                assert!(wanted.contains(&filling), "seed {seed}");
                return steps;
            }
            Some(Advice::Impossible) => {
                assert!(wanted.is_empty(), "seed {seed}");
                return steps;
            }
            Some(Advice::Forced(step)) => {
                assert!(!ways_on.is_empty(), "seed {seed}");
                let solutions: Vec<_> =
                    all.iter().filter(|one| agrees(&sheet, one)).cloned().collect();
                check_step(model, &sheet, &step, &solutions, seed);
                sheet.take(&step);
                steps.push(step);
            }
            Some(Advice::Choose { place, value, outlook }) => {
                let is_only = ways_on.iter().all(|way| way[place] == value);
                let says_only = matches!(outlook, Outlook::OnlyOne | Outlook::OnlyWanted);
                assert!(
                    if is_only { says_only } else { outlook == Outlook::OneOfSeveral },
                    "seed {seed}"
                );
                sheet.position[place] = Some(value);
                assert!(!ahead(&sheet).is_empty(), "seed {seed}");
            }
            Some(Advice::TakeBack { place, doubt, is_enough }) => {
                assert!(ways_on.is_empty() && doubt != Doubt::NoWayFound, "seed {seed}");
                assert!(sheet.position[place].take().is_some() && model.opening()[place].is_none());
                assert!(!is_enough || !ahead(&sheet).is_empty(), "seed {seed}");
            }
        }
    }
    panic!("the advice for seed {seed} goes round in circles");
}

/// As much as a build could know, or for some seeds nothing.
fn known_of<'a>(solutions: &'a [Filling], dice: &mut Rng) -> Known<'a> {
    match solutions {
        _ if dice.u8(0..4) == 0 => Known::Nothing,
        [] => Known::NoSolution,
        [only] => Known::OnlySolution(only),
        several => Known::OneSolution(&several[dice.usize(..several.len())]),
    }
}

/// Some entries and some notes, right or wrong.
fn random_sheet(model: &Model, notation: Notation, dice: &mut Rng) -> Sheet {
    let chance = [0.0, 0.2, 0.5][dice.usize(..3)];
    let mut sheet = Sheet { notation, ..Sheet::of(&random_position(model, chance, dice)) };
    if notation == Notation::Notes {
        for _ in 0..dice.usize(..8) {
            let place = dice.usize(..model.sizes.len());
            sheet.ruled_out.push((place, dice.usize(..model.sizes[place])));
        }
    }
    sheet
}

#[test]
fn advice_is_sound_and_ends_at_a_solution() {
    for (seed, model, mut dice) in models() {
        let mut wanted = brute_force(&model);
        let notation = if dice.bool() { Notation::Notes } else { Notation::Nothing };
        let sheet = random_sheet(&model, notation, &mut dice);
        if seed % 3 == 0 {
            // As when some have been found already.
            wanted.retain(|_| dice.bool());
            let known = wanted.first().map_or(Known::Nothing, |one| Known::OneSolution(one));
            follow_advice(&model, sheet, &wanted, known, seed);
        } else {
            follow_advice(&model, sheet, &wanted, known_of(&wanted, &mut dice), seed);
        }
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
        let known = match &wanted[..] {
            [] => Known::Nothing,
            [only] => Known::OnlySolution(only),
            [first, ..] => Known::OneSolution(first),
        };
        let sheet = random_sheet(&model, Notation::Nothing, &mut Rng::with_seed(seed));
        follow_advice(&model, sheet, &wanted, known, seed);
    }
}

#[test]
fn advice_on_cages_makes_notes_and_builds_on_just_the_true_ones() {
    let mut steps = Vec::new();
    for seed in 0..SEEDS {
        let model = random_cages(seed);
        let mut dice = Rng::with_seed(seed);
        let wanted = brute_force(&model);
        let sheet = random_sheet(&model, Notation::Notes, &mut dice);
        steps.extend(follow_advice(&model, sheet, &wanted, known_of(&wanted, &mut dice), seed));
    }
    assert!(steps.iter().filter(|step| step.is_note()).count() > 10);
    assert!(steps.iter().filter(|step| step.uses_notes).count() > 50);
}

#[test]
fn advice_on_links_takes_one_line_to_mean_at_least_one() {
    let mut steps = Vec::new();
    for seed in 0..SEEDS {
        let model = random_links(seed);
        let mut dice = Rng::with_seed(seed);
        let wanted = brute_force(&model);
        let sheet = random_sheet(&model, Notation::Counts, &mut dice);
        for breach in model.breaches_on(&sheet) {
            assert!(ways(&model, &sheet, &[breach.constraint]).is_empty(), "seed {seed}");
        }
        steps.extend(follow_advice(&model, sheet, &wanted, known_of(&wanted, &mut dice), seed));
    }
    assert!(steps.iter().filter(|step| step.left == [1, 2]).count() > 20);
}

#[test]
fn a_total_of_different_numbers_leaves_just_those_of_its_combinations() {
    for (places, total) in (2..5).flat_map(|places| (0..32).map(move |total| (places, total))) {
        let mut model = numbers(places, 1, 9);
        let cage: Vec<_> = (0..places).collect();
        let test = sum_is(&mut model, &cage, total);
        model.require(test);
        model.require(Term::Distinct(cage));
        let mut possible: Vec<_> = brute_force(&model).iter().map(|way| way[0]).collect();
        possible.dedup();
        let mut reasoner = Reasoner::new(&model, &model.opening(), 100_000);
        let left = reasoner.settle(Strength::Study).map(|()| reasoner.bounds.options.values(0));
        assert_eq!(left.unwrap_or_default(), possible, "{total} in {places}");
    }
}

fn first_step(model: &Model, sheet: &Sheet) -> Step {
    match model.advise(sheet, &Goal { is_wanted: &|_| true, known: Known::Nothing }) {
        Some(Advice::Forced(step)) => step,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_clue_and_no_repeats_force_a_value_directly() {
    let mut row = numbers(6, 1, 6);
    let tallest_behind = add(&mut row, Term::Greatest((1..6).collect()));
    let lead = add(&mut row, Term::Sum { constant: 0, parts: vec![(1, 0), (-1, tallest_behind)] });
    row.require(Term::Within { term: lead, least: 0, most: i64::MAX });
    row.require(Term::Distinct((0..6).collect()));
    let step = first_step(&row, &Sheet::of(&row.opening()));
    assert_eq!((step.entries(), step.reason), (vec![(0, 5)], Reason::OnlyValue));
    assert_eq!(step.constraints, [0, 1]);
}

#[test]
fn a_step_on_a_loop_names_its_tactic() {
    // Two squares side by side, and then a tail. Edge 6 is the side that they share.
    let edges = vec![[0, 1], [1, 2], [2, 5], [5, 4], [4, 3], [3, 0], [1, 4], [2, 6]];
    let mut model = numbers(8, 0, 2);
    model.lists.push((0..8).collect());
    model.networks.push(Network { vertices: 7, edges });
    model.require(Term::Lines { shape: Lines::Loop, network: 0, drawn: 0 });
    let step_after = |drawn: &[usize], crossed: &[usize]| {
        let mut position = model.opening();
        drawn.iter().for_each(|edge| position[*edge] = Some(1));
        crossed.iter().for_each(|edge| position[*edge] = Some(0));
        let step = first_step(&model, &Sheet::of(&position));
        (step.entries(), step.reason)
    };
    assert_eq!(step_after(&[], &[]), (vec![(7, 0)], Reason::Shape(Tactic::DeadEnd)));
    assert_eq!(step_after(&[0], &[7]), (vec![(5, 1)], Reason::Shape(Tactic::GoesOn)));
    let (crosses, reason) = step_after(&[0, 1, 2, 3, 4, 5], &[7]);
    assert_eq!((crosses, reason), (vec![(6, 0)], Reason::Shape(Tactic::Branches)));
}

#[test]
fn a_puzzle_that_the_build_refuted_gets_no_guess() {
    // Twelve pigeons in eleven holes, stated a pair at a time, is far beyond a hint's own search.
    let mut model = numbers(12, 1, 11);
    for one in 0..12 {
        (0..one).for_each(|other| model.require(Term::Distinct(vec![one, other])));
    }
    let advice =
        |known| model.advise(&Sheet::of(&model.opening()), &Goal { is_wanted: &|_| true, known });
    assert!(matches!(
        advice(Known::Nothing),
        Some(Advice::Choose { outlook: Outlook::Untested, .. })
    ));
    assert_eq!(advice(Known::NoSolution), Some(Advice::Impossible));
}
