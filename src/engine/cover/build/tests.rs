//! Compares the engine with trying every subset of the options.

use super::layers::Layers;
use crate::engine::Budget;
use crate::engine::build::*;
use crate::engine::cover::*;

struct Problem {
    needs: Vec<u32>,
    optional: usize,
    options: Vec<Vec<usize>>,
}

impl Problem {
    fn random(random: &mut fastrand::Rng) -> Self {
        let needs: Vec<u32> =
            (0..random.usize(1..5)).map(|_| [1, 1, 1, 1, 2, 3, 0][random.usize(..7)]).collect();
        let optional = random.usize(0..4);
        let option = |random: &mut fastrand::Rng| {
            let main = random.usize(..needs.len());
            (0..needs.len() + optional)
                .filter(|&item| item == main || random.u8(..6) == 0)
                .collect()
        };
        let options = (0..random.usize(0..12)).map(|_| option(random)).collect();
        Self { needs, optional, options }
    }

    fn cover(&self) -> Cover {
        Cover::new(self.needs.clone(), self.optional, self.options.clone())
    }

    fn every_solution(&self) -> Vec<Vec<usize>> {
        let subsets = (0u32..1 << self.options.len())
            .map(|mask| (0..self.options.len()).filter(|bit| mask >> bit & 1 == 1).collect());
        let mut solutions: Vec<Vec<usize>> = subsets
            .filter(|subset: &Vec<usize>| {
                (0..self.needs.len() + self.optional).all(|item| {
                    let uses = subset.iter().filter(|&&o| self.options[o].contains(&item)).count();
                    self.needs.get(item).map_or(uses <= 1, |need| uses == *need as usize)
                })
            })
            .collect();
        solutions.sort();
        solutions
    }
}

fn plenty() -> Budget {
    Budget::new(u64::MAX)
}

#[test]
fn listing_and_counting_match_every_subset() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut solvable = 0;
    for _ in 0..1500 {
        let problem = Problem::random(&mut random);
        let (cover, expected) = (problem.cover(), problem.every_solution());
        let (mut found, ending) = cover.solutions(&cover.start(), usize::MAX, &mut plenty());
        found.iter_mut().for_each(|solution| solution.sort());
        found.sort();
        assert_eq!((&found, ending), (&expected, Ending::Finished));
        let count = expected.len() as u128;
        assert_eq!(cover.count_and_list(2, 1).0, Count::Exactly(count));
        solvable += usize::from(count > 1);
    }
    assert!(solvable > 300);
}

#[test]
fn counting_by_layers_matches_listing() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut cut_short = 0;
    for _ in 0..300 {
        // Some items have more options than a word has bits.
        let (items, optional, most) = [(5, 12, 7), (3, 9, 90), (4, 5, 30)][random.usize(..3)];
        let mut options = Vec::new();
        for item in 0..items {
            for _ in 0..random.usize(..most) {
                options.push(
                    (items..items + optional)
                        .filter(|_| random.u8(..4) == 0)
                        .chain([item])
                        .collect(),
                );
            }
        }
        let cover = Cover::new(vec![1; items], optional, options);
        let count = cover.solutions(&cover.start(), usize::MAX, &mut plenty()).0.len() as u128;
        let layers = Layers::of(&cover).unwrap();
        assert_eq!(layers.count(&mut plenty()), Count::Exactly(count));
        match layers.count(&mut Budget::new(random.u64(..3000))) {
            Count::Exactly(exact) => assert_eq!(exact, count),
            Count::AtLeast(bound) => {
                assert!(bound <= count);
                cut_short += 1;
            }
        }
    }
    assert!(cut_short > 50);
}

#[test]
fn a_count_too_large_to_hold_is_a_lower_bound() {
    let count = |items: usize| {
        let cover = Cover::new(vec![1; items], 0, (0..2 * items).map(|o| vec![o / 2]).collect());
        Layers::of(&cover).unwrap().count(&mut plenty())
    };
    assert_eq!(count(127), Count::Exactly(1 << 127));
    assert_eq!(count(128), Count::AtLeast(u128::MAX));
}

#[test]
fn steps_are_recorded_from_the_item_with_the_fewest_choices() {
    let cover = Cover::new(vec![1, 1], 1, vec![vec![0, 2], vec![0], vec![1, 2]]);
    let mut steps = Vec::new();
    cover.walk(&cover.start(), &mut plenty(), &mut |step, _| {
        steps.push(step);
        true
    });
    let expected = [
        Step::Pick { item: 1, ways: 1 },
        Step::Take { item: 1, option: 2 },
        Step::Pick { item: 0, ways: 1 },
        Step::Take { item: 0, option: 1 },
        Step::Solution,
        Step::TakeBack { item: 0, option: 1 },
        Step::TakeBack { item: 1, option: 2 },
    ];
    assert_eq!(steps, expected);
}

#[test]
fn hints_are_true() {
    let mut random = fastrand::Rng::with_seed(8);
    let (mut taken_back, mut looked_ahead) = (0, 0);
    for _ in 0..20_000 {
        let problem = Problem::random(&mut random);
        let (cover, solutions) = (problem.cover(), problem.every_solution());
        let mut taken = Vec::new();
        for option in (0..problem.options.len()).filter(|_| random.u8(..3) == 0) {
            taken.push(option);
            taken.truncate(taken.len() - usize::from(cover.after(&taken).is_none()));
        }
        let extends = |part: &[usize]| solutions.iter().any(|s| part.iter().all(|o| s.contains(o)));
        match cover.hint(&taken, &|_| false) {
            None => assert!(solutions.contains(&taken)),
            Some(Advice::Impossible) => assert!(solutions.is_empty()),
            Some(Advice::TakeBack { options, certain }) => {
                assert!(certain && !extends(&taken));
                taken.retain(|option| !options.contains(option));
                assert!(extends(&taken));
                taken_back += 1;
            }
            Some(Advice::Fewest { choices, sure_step, .. }) => {
                if let Some(step) = sure_step {
                    let mut completions =
                        solutions.iter().filter(|s| taken.iter().all(|o| s.contains(o)));
                    assert!(completions.all(|solution| solution.contains(&step.option)));
                    looked_ahead += 1;
                }
                assert!(choices.iter().any(|choice| extends(&[&taken[..], &[*choice]].concat())));
            }
        }
    }
    assert!(taken_back > 50 && looked_ahead > 10);
}
