//! A partly filled square, and the moves that lead from one to the next.

use super::Beam;
use super::valley::Valley;
use crate::kinds::packing::build::solver::instance::{Instance, Spot};
use crate::kinds::packing::build::solver::piece_set::PieceSet;
use crate::kinds::packing::build::solver::profile::Segment;

/// A more ragged skyline is never worth keeping.
pub const MAX_SEGMENTS: usize = 28;
pub const MAX_SEGMENTS_OF_FEW: usize = 14;

/// A partly filled square. It does not know where its pieces lie.
#[derive(Clone, Copy)]
pub struct State {
    pub unused: PieceSet,
    /// The area that was given up.
    pub waste: i64,
    /// The sum of the placed pieces' rewards.
    pub reward: i32,
    /// How many of `segments` make the skyline.
    length: usize,
    segments: [Segment; MAX_SEGMENTS],
}

impl State {
    pub fn empty(instance: &Instance) -> Self {
        let floor = Segment { width: instance.side, room: instance.side };
        Self {
            unused: PieceSet::all(instance.pieces.len()),
            waste: 0,
            reward: 0,
            length: 1,
            segments: [floor; MAX_SEGMENTS],
        }
    }

    /// Copies the skyline to where it can be changed.
    #[inline]
    pub fn copy_skyline(&self, into: &mut Vec<Segment>) {
        into.clear();
        into.extend_from_slice(&self.segments[..self.length]);
    }

    fn set_skyline(&mut self, skyline: &[Segment]) {
        self.segments[..skyline.len()].copy_from_slice(skyline);
        self.length = skyline.len();
    }
}

/// A way to go on from a state: give up some valleys, and put a piece in the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    /// The state's index in its level.
    pub parent: u32,
    pub valleys_given_up: u8,
    pub piece: u8,
    pub is_upright: bool,
}

/// What a move leads to.
pub struct Played {
    pub state: State,
    /// Where it put its piece.
    pub spot: Spot,
}

/// Plays moves, with the same two buffers for all of them.
pub struct Player<'a> {
    beam: &'a Beam<'a>,
    skyline: Vec<Segment>,
    next_skyline: Vec<Segment>,
}

impl<'a> Player<'a> {
    pub fn new(beam: &'a Beam<'a>) -> Self {
        Self { beam, skyline: Vec::new(), next_skyline: Vec::new() }
    }

    /// Plays a move that was found for `from`.
    pub fn play(&mut self, from: &State, play: Move) -> Played {
        let instance = self.beam.instance;
        let mut state = *from;
        from.copy_skyline(&mut self.skyline);
        for _ in 0..play.valleys_given_up {
            state.waste += next_valley(&self.skyline).give_up(&mut self.next_skyline);
            std::mem::swap(&mut self.skyline, &mut self.next_skyline);
        }

        let piece = usize::from(play.piece);
        let (width, height) = instance.pieces[piece].size(play.is_upright);
        let valley = next_valley(&self.skyline);
        valley.place(width, height, &mut self.next_skyline);
        state.set_skyline(&self.next_skyline);
        state.unused = from.unused.without(piece);
        state.reward += self.beam.scoring.reward(piece);

        let x = valley.x_for(width);
        let y = instance.side - valley.room;
        Played { state, spot: Spot { x, y, is_upright: play.is_upright } }
    }
}

/// The valley that a move uses next.
#[inline]
fn next_valley(skyline: &[Segment]) -> Valley<'_> {
    Valley::narrowest(skyline).expect("the move was found in these same valleys")
}
