//! Finds one tiling of a board that is too hard to search through, as with the 35 hexominoes.
//!
//! A beam of partial tilings closes in on one cell. It favours those whose open part has a short
//! edge, and that have used the awkward pieces. A piece counts as awkward if earlier beams left it over.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::base::grid::Point;
use crate::engine::Budget;
use crate::engine::build::Dice;

/// For each unit of effort.
const STEPS: u64 = 600_000_000;
const STEPS_PER_CANDIDATE: usize = 30;
const FIRST_WIDTH: usize = 100;
const MAX_WIDTH: usize = 12_000;
/// What each unit of the open part's edge costs.
const EDGE_COST: i32 = 8;
/// What a piece gains in awkwardness, if every one of a beam's last states has left it over.
const LESSON: i32 = 8;
const WORDS: usize = 7;

type Cells = [u64; WORDS];

pub struct Problem<'a> {
    pub cells: &'a [Point],
    /// Each one's piece, and its cells.
    pub placements: Vec<(usize, &'a [Point])>,
    /// By piece. `None` is any number.
    pub copies: Vec<Option<u32>>,
}

#[derive(Clone)]
struct Move {
    placement: usize,
    piece: usize,
    cells: Cells,
    /// The cell beyond each edge of its outline that is not the board's.
    beyond: Vec<usize>,
    outline: i32,
    /// Its dark cells less its light ones.
    imbalance: i32,
    hash: u64,
}

#[derive(Clone)]
struct State {
    covered: Cells,
    laid: Vec<u32>,
    used: Vec<u16>,
    cost: i32,
    /// Of the open cells, and the most that the pieces that are left can make up for.
    imbalance: i32,
    leeway: i32,
    hash: u64,
}

/// The numbers of the placements of a tiling.
pub fn find(problem: &Problem, effort: u64) -> Option<Vec<usize>> {
    let mut budget = Budget::new(STEPS * effort);
    let mut dice = Dice::new(0);
    let mut awkwardness = vec![0; problem.copies.len()];
    let mut width = FIRST_WIDTH;
    while budget.spend(STEPS_PER_CANDIDATE * problem.placements.len()) {
        let beam = Beam::new(problem, &mut dice);
        let last = beam.run(width, &awkwardness, &mut budget);
        if let Some(whole) = last.iter().find(|state| beam.is_whole(state)) {
            return Some(whole.laid.iter().map(|placement| *placement as usize).collect());
        }
        for (piece, awkward) in awkwardness.iter_mut().enumerate() {
            let left_over = last.iter().filter(|state| beam.needs_more(state, piece)).count();
            *awkward += LESSON * left_over as i32 / last.len() as i32;
        }
        width = MAX_WIDTH.min(width + width / 8);
    }
    None
}

struct Beam<'a> {
    problem: &'a Problem<'a>,
    /// By the first of its cells. They are numbered from the farthest to the last one to be covered.
    moves: Vec<Vec<Move>>,
    start: State,
}

fn shade(cell: &Point) -> i32 {
    if (cell.x + cell.y) % 2 == 0 { 1 } else { -1 }
}

fn has(cells: &Cells, cell: usize) -> bool {
    cells[cell / 64] >> (cell % 64) & 1 == 1
}

impl<'a> Beam<'a> {
    fn new(problem: &'a Problem, dice: &mut Dice) -> Self {
        let goal = dice.pick(problem.cells);
        let mut order = problem.cells.to_vec();
        order.sort_by_key(|cell| Reverse((cell.x - goal.x).pow(2) + (cell.y - goal.y).pow(2)));
        let numbers: BTreeMap<_, _> = order.into_iter().zip(0..).collect();
        let cell_hashes: Vec<_> = problem.cells.iter().map(|_| dice.roll()).collect();
        let piece_hashes: Vec<_> =
            problem.copies.iter().map(|it| it.map_or(0, |_| dice.roll())).collect();
        let mut moves = vec![Vec::new(); problem.cells.len()];
        let mut imbalances = vec![0; problem.copies.len()];
        for (placement, &(piece, points)) in problem.placements.iter().enumerate() {
            let own: Vec<usize> = points.iter().map(|point| numbers[point]).collect();
            let around = points
                .iter()
                .flat_map(|it| [it.plus(1, 0), it.plus(-1, 0), it.plus(0, 1), it.plus(0, -1)]);
            let outside: Vec<_> = around.filter(|point| !points.contains(point)).collect();
            let mut cells = Cells::default();
            own.iter().for_each(|cell| cells[cell / 64] |= 1 << (cell % 64));
            let imbalance: i32 = points.iter().map(shade).sum();
            imbalances[piece] = imbalance.abs();
            moves[own.iter().copied().min().unwrap_or(0)].push(Move {
                placement,
                piece,
                cells,
                beyond: outside.iter().filter_map(|point| numbers.get(point).copied()).collect(),
                outline: outside.len() as i32,
                imbalance,
                hash: own
                    .iter()
                    .fold(piece_hashes[piece], |hash, cell| hash.wrapping_add(cell_hashes[*cell])),
            });
        }
        let most_copies = problem
            .copies
            .iter()
            .map(|it| it.map_or(problem.cells.len() as i32, |copies| copies as i32));
        let start = State {
            covered: Cells::default(),
            laid: Vec::new(),
            used: vec![0; problem.copies.len()],
            cost: 0,
            imbalance: problem.cells.iter().map(shade).sum(),
            leeway: most_copies.zip(imbalances).map(|(copies, imbalance)| copies * imbalance).sum(),
            hash: 0,
        };
        Self { problem, moves, start }
    }

    fn needs_more(&self, state: &State, piece: usize) -> bool {
        self.problem.copies[piece] > Some(state.used[piece].into())
    }

    fn first_open(state: &State) -> usize {
        let word = state.covered.iter().position(|word| *word != u64::MAX).unwrap_or(WORDS - 1);
        64 * word + state.covered[word].trailing_ones() as usize
    }

    fn is_whole(&self, state: &State) -> bool {
        let mut pieces = 0..self.problem.copies.len();
        Self::first_open(state) >= self.moves.len() && !pieces.any(|it| self.needs_more(state, it))
    }

    /// The last states that it reaches.
    fn run(&self, width: usize, awkwardness: &[i32], budget: &mut Budget) -> Vec<State> {
        let mut states = vec![self.start.clone()];
        loop {
            let mut candidates = Vec::new();
            for state in &states {
                let moves = self.moves.get(Self::first_open(state)).map_or(&[][..], Vec::as_slice);
                budget.spend(moves.len());
                for next in moves.iter().filter(|next| self.allows(state, next)) {
                    let open_edges =
                        next.beyond.iter().filter(|cell| !has(&state.covered, **cell)).count();
                    let cost = EDGE_COST * (2 * open_edges as i32 - next.outline)
                        - awkwardness[next.piece];
                    candidates.push((
                        state.cost + cost,
                        state.hash.wrapping_add(next.hash),
                        state,
                        next,
                    ));
                }
            }
            let may_go_on = budget.spend(STEPS_PER_CANDIDATE * candidates.len());
            if candidates.is_empty()
                || !may_go_on
                || states.iter().any(|state| self.is_whole(state))
            {
                return states;
            }
            candidates.sort_by_key(|(cost, hash, ..)| (*cost, *hash));
            let mut seen = FxHashSet::default();
            let different = candidates.into_iter().filter(|(_, hash, ..)| seen.insert(*hash));
            states = different
                .take(width)
                .map(|(cost, hash, state, next)| State { cost, hash, ..state.after(next) })
                .collect();
        }
    }

    #[inline]
    fn allows(&self, state: &State, next: &Move) -> bool {
        self.problem.copies[next.piece] != Some(state.used[next.piece].into())
            && (0..WORDS).all(|word| state.covered[word] & next.cells[word] == 0)
            && (state.imbalance - next.imbalance).abs() <= state.leeway - next.imbalance.abs()
    }
}

impl State {
    fn after(&self, next: &Move) -> Self {
        let mut state = self.clone();
        (0..WORDS).for_each(|word| state.covered[word] |= next.cells[word]);
        state.laid.push(next.placement as u32);
        state.used[next.piece] += 1;
        state.imbalance -= next.imbalance;
        state.leeway -= next.imbalance.abs();
        state
    }
}
