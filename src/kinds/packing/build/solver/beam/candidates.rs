//! Finds the most promising moves from some of a level's states.
//!
//! For each state it tries every unused piece in the narrowest valley. Then it gives that valley
//! up and tries the next, for as long as the slack allows.

use super::Beam;
use super::hash;
use super::state::{Move, State};
use super::valley::Valley;
use crate::kinds::packing::build::solver::instance::ways_up;
use crate::kinds::packing::build::solver::piece_set::PieceSet;
use crate::kinds::packing::build::solver::profile::{self, Segment};
use crate::kinds::packing::build::solver::waste::WasteBound;

/// A scored move. The order of the fields puts the best first, and makes equal states neighbours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    score: i32,
    /// Of the state that it leads to, or of that one's mirror image.
    hash: u64,
    pub play: Move,
}

/// Moves that may be among a level's best.
#[derive(Default)]
pub struct Shortlist {
    pub candidates: Vec<Candidate>,
    /// How many moves were tried to find them.
    pub steps: u64,
}

impl Shortlist {
    /// Keeps the best `width` moves that lead to different states, in order.
    pub fn keep_best(&mut self, width: usize) {
        // A stable sort merges the runs that are already in order.
        self.candidates.sort();
        self.candidates.dedup_by_key(|candidate| candidate.hash);
        self.candidates.truncate(width);
    }
}

/// The promising moves from `states`, the first of which has `first_index` in its level.
pub fn find(beam: &Beam, states: &[State], first_index: usize) -> Shortlist {
    let mut finder = Finder {
        beam,
        bound: WasteBound::new(beam.instance),
        next_skyline: Vec::new(),
        shortlist: Shortlist::default(),
        worst_kept: i32::MAX,
    };
    let mut skyline = Vec::new();
    for (offset, state) in states.iter().enumerate() {
        state.copy_skyline(&mut skyline);
        finder.try_valleys(state, first_index + offset, &mut skyline);
        finder.trim();
    }
    finder.shortlist
}

/// A state once some of its valleys are given up: what all moves into the next valley share.
struct Origin {
    parent: u32,
    valleys_given_up: u8,
    unused: PieceSet,
    waste: i64,
    /// The part of the score that comes from the waste and the pieces placed so far.
    score: i32,
}

struct Finder<'a> {
    beam: &'a Beam<'a>,
    bound: WasteBound<'a>,
    /// The skyline after the move that is being tried.
    next_skyline: Vec<Segment>,
    shortlist: Shortlist,
    /// A move that scores more than this cannot be among the best.
    worst_kept: i32,
}

impl Finder<'_> {
    /// Tries every move from one state. `skyline` starts as a copy of the state's.
    fn try_valleys(&mut self, state: &State, index: usize, skyline: &mut Vec<Segment>) {
        self.bound.take_stock(state.unused);
        let mut waste = state.waste;
        let mut valleys_given_up = 0;
        while waste <= self.beam.instance.slack
            && let Some(valley) = Valley::narrowest(skyline)
        {
            let origin = Origin {
                parent: index as u32,
                valleys_given_up,
                unused: state.unused,
                waste,
                score: self.beam.scoring.waste_charge(waste) - state.reward,
            };
            self.try_pieces(&origin, &valley);
            waste += valley.give_up(&mut self.next_skyline);
            std::mem::swap(skyline, &mut self.next_skyline);
            valleys_given_up += 1;
        }
    }

    /// Tries each unused piece in a valley, largest first and each way up.
    fn try_pieces(&mut self, origin: &Origin, valley: &Valley) {
        let instance = self.beam.instance;
        for piece in (0..instance.class(valley.width, valley.room)).rev() {
            if !origin.unused.contains(piece) {
                continue;
            }
            // Of equal pieces, only the first that is unused is tried.
            let shape = instance.pieces[piece];
            if piece > 0 && instance.pieces[piece - 1] == shape && origin.unused.contains(piece - 1)
            {
                continue;
            }
            for &is_upright in ways_up(shape) {
                let (width, height) = shape.size(is_upright);
                if width <= valley.width && height <= valley.room {
                    self.try_move(origin, valley, piece, is_upright);
                }
            }
        }
    }

    /// Scores putting a piece in a valley that it fits, and lists the move if it is promising.
    fn try_move(&mut self, origin: &Origin, valley: &Valley, piece: usize, is_upright: bool) {
        let Beam { instance, scoring, .. } = self.beam;
        let (width, height) = instance.pieces[piece].size(is_upright);
        self.shortlist.steps += 1;

        // The outlook is costly and can only add to the score, so the rest comes first.
        let skyline_charge = scoring.skyline_charge(valley.segments_after(width, height));
        let least_score = origin.score - scoring.reward(piece) + skyline_charge;
        if least_score > self.worst_kept {
            return;
        }

        valley.place(width, height, &mut self.next_skyline);
        let unused = origin.unused.without(piece);
        // On a skyline, a piece that is wider than a run must clear the lower of its walls.
        let outlook = self.bound.outlook(&self.next_skyline, piece, unused.end(), i32::max);
        let score = least_score.saturating_add(scoring.outlook_charge(&outlook));
        if score > self.worst_kept
            || origin.waste + outlook.lost > instance.slack
            || self.next_skyline.len() > self.beam.max_segments
            || !self.has_room_for_largest(unused)
        {
            return;
        }

        let play = Move {
            parent: origin.parent,
            valleys_given_up: origin.valleys_given_up,
            piece: piece as u8,
            is_upright,
        };
        let hash = hash::of_state(&self.next_skyline, unused);
        self.shortlist.candidates.push(Candidate { score, hash, play });
    }

    /// Whether the largest piece that is left, if any, fits somewhere on the next skyline.
    fn has_room_for_largest(&self, unused: PieceSet) -> bool {
        if unused.is_empty() {
            return true;
        }
        let largest = self.beam.instance.pieces[unused.end() - 1];
        profile::has_room(&self.next_skyline, largest.long, largest.short)
            || profile::has_room(&self.next_skyline, largest.short, largest.long)
    }

    /// Cuts the shortlist back to the beam's width, once it is half as long again.
    fn trim(&mut self) {
        let width = self.beam.width;
        if self.shortlist.candidates.len() < width + width / 2 {
            return;
        }
        self.shortlist.keep_best(width);
        if let Some(last) = self.shortlist.candidates.get(width - 1) {
            self.worst_kept = last.score;
        }
    }
}
