//! Beam search over skylines. Each level places one more piece.
//!
//! 1. `candidates` tries each unused piece in the narrowest `valley` of each `state`, and gives
//!    the move a `score`.
//! 2. The best moves, as many as the beam is wide, make the next level's states.
//! 3. Only the moves are kept of earlier levels. Once every piece is placed, those that led to the
//!    best state are played again, to learn where the pieces lie.

mod candidates;
mod hash;
mod score;
mod state;
mod valley;

use rayon::prelude::*;

use super::instance::{Instance, Spot, has_many};
use candidates::Shortlist;
use score::Scoring;
use state::{MAX_SEGMENTS, MAX_SEGMENTS_OF_FEW, Move, Player, State};

/// Fewer states than this are not worth a thread.
const MIN_STATES_PER_THREAD: usize = 128;

/// What came of one beam.
pub struct Attempt {
    /// Each piece's place, if the beam found a packing.
    pub spots: Option<Vec<Spot>>,
    pub steps: u64,
}

/// Looks for a packing, keeping `width` states at each level. Each `seed` scores a little
/// differently.
pub fn search(instance: &Instance, width: usize, seed: u64) -> Attempt {
    let max_segments = if has_many(&instance.pieces) { MAX_SEGMENTS } else { MAX_SEGMENTS_OF_FEW };
    Beam { instance, width, max_segments, scoring: Scoring::new(instance, seed) }.run()
}

struct Beam<'a> {
    instance: &'a Instance,
    width: usize,
    max_segments: usize,
    scoring: Scoring,
}

impl Beam<'_> {
    fn run(&self) -> Attempt {
        let mut player = Player::new(self);
        let mut states = vec![State::empty(self.instance)];
        // For each level, the move that made each of its states.
        let mut history = Vec::new();
        let mut steps = 0;
        for _ in 0..self.instance.pieces.len() {
            let shortlist = self.shortlist(&states);
            steps += shortlist.steps;
            let moves: Vec<_> = shortlist.candidates.iter().map(|each| each.play).collect();
            if moves.is_empty() {
                return Attempt { spots: None, steps };
            }
            states = moves
                .iter()
                .map(|&play| player.play(&states[play.parent as usize], play).state)
                .collect();
            history.push(moves);
        }
        Attempt { spots: Some(self.replay(&history)), steps }
    }

    /// The best moves from a level's states, in order.
    ///
    /// They are among each thread's best however the states are shared, so the number of threads
    /// changes nothing.
    fn shortlist(&self, states: &[State]) -> Shortlist {
        let share = states.len().div_ceil(rayon::current_num_threads()).max(MIN_STATES_PER_THREAD);
        let parts: Vec<_> = states
            .par_chunks(share)
            .enumerate()
            .map(|(index, states)| candidates::find(self, states, index * share))
            .collect();
        let mut whole = Shortlist::default();
        for part in parts {
            whole.candidates.extend(part.candidates);
            whole.steps += part.steps;
        }
        whole.keep_best(self.width);
        whole
    }

    /// Where the pieces lie in the best state of the last level.
    fn replay(&self, history: &[Vec<Move>]) -> Vec<Spot> {
        let mut player = Player::new(self);
        let mut state = State::empty(self.instance);
        let mut spots = vec![Spot::default(); self.instance.pieces.len()];
        for play in moves_to_best(history) {
            let played = player.play(&state, play);
            state = played.state;
            spots[usize::from(play.piece)] = played.spot;
        }
        spots
    }
}

/// The moves that lead from the empty square to the first state of the last level.
fn moves_to_best(history: &[Vec<Move>]) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut index = 0;
    for level in history.iter().rev() {
        let play = level[index];
        moves.push(play);
        index = play.parent as usize;
    }
    moves.reverse();
    moves
}
