//! Why no axis-aligned packing has a smaller side.

use super::fixture::Puzzle;
use super::kind::Solution;
use crate::expr::build::Word;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::layout::Layout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    Area,
    Longest,
    Search,
    SeparateSearch,
    /// There is no proof.
    Open,
}

impl Proof {
    pub fn word(self) -> Word {
        let (name, key) = match self {
            Self::Area => ("area", "packing.proof.area"),
            Self::Longest => ("longest-piece", "packing.proof.longest-piece"),
            Self::Search => ("search", "packing.proof.search"),
            Self::SeparateSearch => ("separate-search", "packing.proof.separate-search"),
            Self::Open => ("none", "packing.proof.none"),
        };
        Word { name, key }
    }
}

impl Layout {
    pub fn is_axis_aligned(&self) -> bool {
        self.placements.iter().all(|placement| placement.turn.0 % ONE == 0)
    }
}

impl Puzzle {
    pub(super) fn proof(&self, Solution { best, is_searched_out }: &Solution) -> Proof {
        let past_refuted = self.refuted.as_ref().map(|refuted| refuted.side.value + 1);
        if !best.is_axis_aligned() {
            Proof::Open
        } else if best.side == Decimal::whole(self.pieces.longest()) {
            Proof::Longest
        } else if best.side == Decimal::whole(self.pieces.area_bound()) {
            Proof::Area
        } else if *is_searched_out {
            Proof::Search
        } else if Some(best.side) == past_refuted.map(Decimal::whole) {
            Proof::SeparateSearch
        } else {
            Proof::Open
        }
    }
}
