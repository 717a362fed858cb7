//! Counts the solutions of a problem whose first items are cells in a good order, as on a board.
//!
//! It always covers the first open cell. The covered ones then form a narrow front, so a position
//! fits in a few words, and many ways of starting lead to the same one.

use rustc_hash::FxHashMap;

use crate::engine::build::Count;
use crate::engine::build::run_in_order;
use crate::engine::cover::bits;

/// The memo starts again at this many words (64 MiB).
const MEMO_WORDS: usize = 8 << 20;
/// A position that takes fewer visits than this is quicker to count again than to store.
const WORTH_REMEMBERING: u64 = 24;
const STEPS_PER_VISIT: usize = 50;

pub struct Problem<'a> {
    /// The first `cells` items are needed once, and each option covers at least one of them.
    pub cells: usize,
    pub needs: &'a [u32],
    pub options: Vec<Weighted>,
}

pub struct Weighted {
    /// An item that is needed several times may be here up to eight times.
    pub items: Vec<usize>,
    /// How many solutions each one that uses this option stands for.
    pub weight: u32,
}

impl Problem<'_> {
    /// The weighted count, and the first `most` solutions.
    pub fn sweep(&self, most: usize, steps: u64) -> (Count, Vec<Vec<usize>>) {
        let fields = Field::lay_out(self.needs);
        match fields.last().map_or(0, |field| field.word) {
            0 => Tables::<1>::new(self, &fields).run(most, steps),
            1 => Tables::<2>::new(self, &fields).run(most, steps),
            2..4 => Tables::<4>::new(self, &fields).run(most, steps),
            4..8 => Tables::<8>::new(self, &fields).run(most, steps),
            8..20 => Tables::<20>::new(self, &fields).run(most, steps),
            _ => (Count::AtLeast(0), Vec::new()),
        }
    }
}

/// An item's bits in a position. They count up, and are all set once the item is covered.
struct Field {
    word: usize,
    shift: u32,
    width: u32,
}

impl Field {
    /// A counter is followed by a guard bit, which one use too many carries into.
    fn lay_out(needs: &[u32]) -> Vec<Self> {
        let mut next = 0;
        let place = |need: &u32| {
            let width = if *need == 1 { 1 } else { (need + 8).ilog2() + 1 };
            let taken = width + u32::from(width > 1);
            if next % 64 + taken > 64 {
                next = u32::next_multiple_of(next, 64);
            }
            next += taken;
            Self { word: (next - taken) as usize / 64, shift: (next - taken) % 64, width }
        };
        needs.iter().map(place).collect()
    }

    fn mask(&self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }
}

/// Up to 64 options that start at one cell.
struct Group<const W: usize> {
    /// What each adds to a position, its weight, and its index in the problem.
    options: Vec<([u64; W], u32, usize)>,
    /// For four bits of a position, by word and shift: the options that each value leaves free.
    filters: Vec<(usize, u32, [u64; 16])>,
}

struct Tables<const W: usize> {
    groups: Vec<Vec<Group<W>>>,
    /// By cell: the items that no option from there on covers.
    due: Vec<[u64; W]>,
    start: [u64; W],
    end: [u64; W],
    guards: [u64; W],
    /// Without an item that is used again and again, few positions recur.
    splits_well: bool,
}

impl<const W: usize> Tables<W> {
    fn new(problem: &Problem, fields: &[Field]) -> Self {
        let [mut start, mut end, mut guards, mut singles] = [[0; W]; 4];
        for (field, need) in fields.iter().zip(problem.needs) {
            end[field.word] |= field.mask();
            start[field.word] |= field.mask() - (u64::from(*need) << field.shift);
            match field.width {
                1 => singles[field.word] |= field.mask(),
                width => guards[field.word] |= 1 << (field.shift + width),
            }
        }
        let mut by_cell = vec![Vec::new(); problem.cells];
        let mut last_chance = vec![0; fields.len()];
        for (index, option) in problem.options.iter().enumerate() {
            let (mut sum, first) = ([0; W], option.items.iter().copied().min().unwrap_or(0));
            for &item in &option.items {
                sum[fields[item].word] += 1 << fields[item].shift;
                last_chance[item] = last_chance[item].max(first + 1);
            }
            by_cell[first].push((sum, option.weight, index));
        }
        let mut due = vec![[0; W]; problem.cells];
        for (field, from) in fields.iter().zip(last_chance) {
            due[from..].iter_mut().for_each(|words| words[field.word] |= field.mask());
        }
        let is_tracked = |option: &Weighted| {
            option.items.iter().any(|&item| item >= problem.cells && problem.needs[item] <= 2)
        };
        let groups = |options: &Vec<_>| {
            options.chunks(64).map(|options| Group::new(options, &singles)).collect()
        };
        let splits_well = problem.options.iter().all(is_tracked);
        Self { groups: by_cell.iter().map(groups).collect(), due, start, end, guards, splits_well }
    }

    fn run(&self, most: usize, steps: u64) -> (Count, Vec<Vec<usize>>) {
        let openings: Vec<_> =
            self.groups.iter().take(1).flatten().flat_map(|g| &g.options).collect();
        if !self.splits_well || self.groups.is_empty() {
            let mut budget = crate::engine::Budget::new(steps);
            let mut search = Search::new(self, most, |steps| budget.spend(steps));
            let total = search.count(self.start);
            return search.finish(total);
        }
        let task = |index: usize, meter: &mut crate::engine::build::Meter| {
            let mut search = Search::new(self, most, |steps| meter.spend(steps));
            let total = search.count_after(self.start, openings[index]);
            search.finish(total)
        };
        let (results, _) = run_in_order(openings.len(), steps, &|_| {}, |_| false, task);
        let is_whole = results.len() == openings.len();
        let count =
            results.iter().fold(Count::new(0, is_whole), |sum, (count, _)| sum.plus(*count));
        (count, results.into_iter().flat_map(|(_, found)| found).take(most).collect())
    }
}

impl<const W: usize> Group<W> {
    fn new(options: &[([u64; W], u32, usize)], singles: &[u64; W]) -> Self {
        let mut filters = Vec::new();
        for (word, shift) in (0..W).flat_map(|word| (0..64).step_by(4).map(move |at| (word, at))) {
            let used = || options.iter().map(|(sum, ..)| (sum[word] & singles[word]) >> shift & 15);
            let free = |value: usize| {
                let fits = used().enumerate().filter(|(_, used)| used & value as u64 == 0);
                fits.fold(0, |set, (option, _)| set | 1 << option)
            };
            if used().any(|used| used != 0) {
                filters.push((word, shift, std::array::from_fn(free)));
            }
        }
        Self { options: options.to_vec(), filters }
    }

    fn free_in(&self, position: &[u64; W]) -> u64 {
        let filter = |free, (word, shift, table): &(usize, u32, [u64; 16])| {
            free & table[(position[*word % W] >> shift & 15) as usize]
        };
        self.filters.iter().fold(u64::MAX, filter)
    }
}

struct Search<'a, const W: usize, Spend> {
    tables: &'a Tables<W>,
    spend: Spend,
    visits: u64,
    memo: FxHashMap<[u64; W], u128>,
    taken: Vec<usize>,
    found: Vec<Vec<usize>>,
    most: usize,
    /// Cleared when anything is left uncounted. Every total is then still a lower bound.
    exact: bool,
}

impl<'a, const W: usize, Spend: FnMut(usize) -> bool> Search<'a, W, Spend> {
    fn new(tables: &'a Tables<W>, most: usize, spend: Spend) -> Self {
        let (memo, taken, found) = Default::default();
        Self { tables, spend, visits: 0, memo, taken, found, most, exact: true }
    }

    fn finish(self, total: u128) -> (Count, Vec<Vec<usize>>) {
        // Sums saturate, so the largest number means that one overflowed.
        (Count::new(total, self.exact && total < u128::MAX), self.found)
    }

    fn count_after(&mut self, position: [u64; W], option: &([u64; W], u32, usize)) -> u128 {
        let next: [u64; W] = std::array::from_fn(|word| position[word] + option.0[word]);
        if (0..W).any(|word| next[word] & self.tables.guards[word] != 0) {
            return 0;
        }
        self.taken.push(option.2);
        let count = self.count(next);
        self.taken.pop();
        if option.1 == 1 { count } else { count.saturating_mul(option.1.into()) }
    }

    fn count(&mut self, position: [u64; W]) -> u128 {
        let tables = self.tables;
        let word = position.iter().position(|word| *word != u64::MAX).unwrap_or(W - 1);
        let cell = 64 * word + position[word].trailing_ones() as usize;
        let Some(groups) = tables.groups.get(cell) else {
            let is_solution = position == tables.end;
            if is_solution && self.found.len() < self.most {
                self.found.push(self.taken.clone());
            }
            return is_solution.into();
        };
        self.visits += 1;
        if !(self.spend)(STEPS_PER_VISIT * W.div_ceil(2) * groups.len().max(1)) {
            self.exact = false;
            return 0;
        }
        if (0..W).any(|word| !position[word] & tables.due[cell][word] != 0) {
            return 0;
        }
        let (before, mut total, mut has_looked) = (self.visits, 0u128, false);
        for group in groups {
            for option in bits::members(group.free_in(&position)) {
                // While solutions are still wanted, a count above zero cannot stand in for them.
                if !std::mem::replace(&mut has_looked, true)
                    && let Some(&known) = self.memo.get(&position)
                    && (known == 0 || self.found.len() >= self.most)
                {
                    return known;
                }
                total = total.saturating_add(self.count_after(position, &group.options[option]));
            }
        }
        if self.visits - before >= WORTH_REMEMBERING {
            if self.memo.len() * 2 * (W + 2) >= MEMO_WORDS {
                self.memo.clear();
            }
            self.memo.insert(position, total);
        }
        total
    }
}
