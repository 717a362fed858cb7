//! Compares the engine with trying every subset of the options.

use fastrand::Rng;

use super::layers::Layers;
use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::cover::{Advice, Cover, Ending, Opening, Step};

/// How often an item of a random problem may be needed. Once is the most likely.
const NEEDS: [u32; 7] = [1, 1, 1, 1, 2, 3, 0];

/// A problem that is small enough to try every subset of its options.
struct Problem {
    needs: Vec<u32>,
    optional: usize,
    options: Vec<Vec<usize>>,
}

impl Problem {
    fn random(random: &mut Rng) -> Self {
        let required = random.usize(1..5);
        let needs = (0..required).map(|_| NEEDS[random.usize(..NEEDS.len())]).collect();
        let optional = random.usize(0..4);
        let mut options = Vec::new();
        for _ in 0..random.usize(0..12) {
            let main_item = random.usize(..required);
            let items = 0..required + optional;
            options.push(items.filter(|&item| item == main_item || one_in(6, random)).collect());
        }
        Self { needs, optional, options }
    }

    fn cover(&self) -> Cover {
        Cover::new(self.needs.clone(), self.optional, self.options.clone())
    }

    /// In rising order, and each with its options in rising order.
    fn every_solution(&self) -> Vec<Vec<usize>> {
        let mut solutions = Vec::new();
        for mask in 0u32..1 << self.options.len() {
            let subset: Vec<_> =
                (0..self.options.len()).filter(|option| mask & (1 << option) != 0).collect();
            if self.is_solution(&subset) {
                solutions.push(subset);
            }
        }
        solutions.sort();
        solutions
    }

    fn is_solution(&self, subset: &[usize]) -> bool {
        (0..self.needs.len() + self.optional).all(|item| {
            let uses = subset.iter().filter(|&&option| self.options[option].contains(&item));
            match self.needs.get(item) {
                Some(&need) => uses.count() == need as usize,
                None => uses.count() <= 1,
            }
        })
    }

    /// Some options that do not clash.
    fn random_start(&self, cover: &Cover, random: &mut Rng) -> Vec<usize> {
        let mut taken = Vec::new();
        for option in 0..self.options.len() {
            if one_in(3, random) {
                taken.push(option);
                if cover.after(&taken).is_none() {
                    taken.pop();
                }
            }
        }
        taken
    }
}

/// The size of a random problem that can be counted by layers.
struct Shape {
    required: usize,
    optional: usize,
    /// Each required item has fewer options than this.
    option_limit: usize,
}

/// In one of these, some items have more options than a word has bits.
const SHAPES: [Shape; 3] = [
    Shape { required: 5, optional: 12, option_limit: 7 },
    Shape { required: 3, optional: 9, option_limit: 90 },
    Shape { required: 4, optional: 5, option_limit: 30 },
];

/// A problem in which each item is needed once, and each option covers just one.
fn random_layered_cover(random: &mut Rng) -> Cover {
    let Shape { required, optional, option_limit } = SHAPES[random.usize(..SHAPES.len())];
    let mut options = Vec::new();
    for item in 0..required {
        for _ in 0..random.usize(..option_limit) {
            let mut items = Vec::new();
            for optional_item in required..required + optional {
                if one_in(4, random) {
                    items.push(optional_item);
                }
            }
            items.push(item);
            options.push(items);
        }
    }
    Cover::new(vec![1; required], optional, options)
}

fn one_in(chances: u8, random: &mut Rng) -> bool {
    random.u8(..chances) == 0
}

/// The solutions that have all of `taken`.
fn completions<'a>(solutions: &'a [Vec<usize>], taken: &[usize]) -> Vec<&'a Vec<usize>> {
    solutions.iter().filter(|each| taken.iter().all(|option| each.contains(option))).collect()
}

fn can_complete(solutions: &[Vec<usize>], taken: &[usize]) -> bool {
    !completions(solutions, taken).is_empty()
}

/// Counts by layers where each of so many items has two options, and nothing clashes.
fn count_free_choices(items: usize) -> Count {
    let options = (0..2 * items).map(|option| vec![option / 2]).collect();
    let cover = Cover::new(vec![1; items], 0, options);
    Layers::of(&cover).unwrap().count(&mut plenty()).0
}

fn plenty() -> Budget {
    Budget::new(u64::MAX)
}

#[test]
fn listing_and_counting_match_every_subset() {
    let mut random = Rng::with_seed(7);
    let mut with_several_solutions = 0;
    for _ in 0..1500 {
        let problem = Problem::random(&mut random);
        let cover = problem.cover();
        let expected = problem.every_solution();
        let (mut found, ending) = cover.solutions(&cover.start(), usize::MAX, &mut plenty());
        for solution in &mut found {
            solution.sort();
        }
        found.sort();
        assert_eq!(found, expected);
        assert_eq!(ending, Ending::Finished);
        let count = expected.len() as u128;
        assert_eq!(cover.count_and_list(2, 1).0, Count::Exactly(count));
        if count > 1 {
            with_several_solutions += 1;
        }
    }
    assert!(with_several_solutions > 300);
}

#[test]
fn counting_by_layers_matches_listing() {
    let mut random = Rng::with_seed(9);
    let mut cut_short = 0;
    for _ in 0..300 {
        let cover = random_layered_cover(&mut random);
        let (listed, _) = cover.solutions(&cover.start(), usize::MAX, &mut plenty());
        let count = listed.len() as u128;
        let layers = Layers::of(&cover).unwrap();
        let (counted, opening) = layers.count(&mut plenty());
        assert_eq!(counted, Count::Exactly(count));
        assert_eq!(opening.is_some_and(|taken| can_complete(&listed, &taken)), count > 0);
        for repaired in cover.find_by_repair(2, &mut Budget::new(100_000)) {
            assert!(can_complete(&listed, &repaired) && repaired.len() == listed[0].len());
        }
        match layers.count(&mut Budget::new(random.u64(..3000))).0 {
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
    assert_eq!(count_free_choices(127), Count::Exactly(1 << 127));
    assert_eq!(count_free_choices(128), Count::AtLeast(u128::MAX));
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
    let mut random = Rng::with_seed(8);
    let mut taken_back = 0;
    let mut looked_ahead = 0;
    for _ in 0..20_000 {
        let problem = Problem::random(&mut random);
        let cover = problem.cover();
        let solutions = problem.every_solution();
        let mut taken = problem.random_start(&cover, &mut random);
        match cover.advise(&taken, &|_| false, &|_| true, &[]) {
            None => assert!(solutions.contains(&taken)),
            Some(Advice::Impossible { .. }) => assert!(solutions.is_empty()),
            Some(Advice::TakeBack { options, is_enough }) => {
                assert!(is_enough && !can_complete(&solutions, &taken));
                taken.retain(|option| !options.contains(option));
                assert!(can_complete(&solutions, &taken));
                taken_back += 1;
            }
            Some(Advice::GoOn(Opening { choices, sure_step, option, .. })) => {
                assert!(can_complete(&solutions, &[&taken[..], &[option]].concat()));
                if let Some(step) = sure_step {
                    for solution in completions(&solutions, &taken) {
                        assert!(solution.contains(&step.option));
                    }
                    looked_ahead += 1;
                }
                let mut next_positions =
                    choices.iter().map(|&choice| [&taken[..], &[choice]].concat());
                assert!(next_positions.any(|next| can_complete(&solutions, &next)));
            }
        }
    }
    assert!(taken_back > 50 && looked_ahead > 10);
}
