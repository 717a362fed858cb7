//! Solves a packing, and states what is known of it.

use serde::{Deserialize, Serialize};

use super::audit;
use super::fixture::{Keys, Puzzle};
use super::solver;
use super::views;
use crate::base::fault::Fault;
use crate::fixture::{Cited, Effort, Fact, Facts, Kind, View};
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::layout::{Layout, Pieces};

#[derive(Serialize, Deserialize)]
pub struct Solution {
    pub best: Layout,
    /// Whether this run's exhaustive search ruled out every smaller whole side.
    pub is_searched_out: bool,
}

/// Why no axis-aligned packing has a smaller side.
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
    pub fn name(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Longest => "longest-piece",
            Self::Search => "search",
            Self::SeparateSearch => "separate-search",
            Self::Open => "none",
        }
    }
}

impl Layout {
    pub fn is_axis_aligned(&self) -> bool {
        self.placements.iter().all(|placement| placement.turn.0 % ONE == 0)
    }
}

impl From<Decimal> for Fact {
    fn from(value: Decimal) -> Self {
        match u64::try_from(value.0 / ONE) {
            Ok(whole) if value.0 % ONE == 0 => Self::Number(whole.into()),
            _ => Self::Text(value.to_string()),
        }
    }
}

impl Puzzle {
    pub(super) fn proof(&self, Solution { best, is_searched_out }: &Solution) -> Proof {
        let is_side = |side: i32| best.side == Decimal::whole(side);
        match &self.refuted {
            _ if !best.is_axis_aligned() => Proof::Open,
            _ if is_side(self.pieces.longest()) => Proof::Longest,
            _ if is_side(self.pieces.area_bound()) => Proof::Area,
            _ if *is_searched_out => Proof::Search,
            Some(refuted) if is_side(refuted.side.value + 1) => Proof::SeparateSearch,
            _ => Proof::Open,
        }
    }

    /// The empty area in a layout's square, to nine places.
    pub(super) fn waste(&self, layout: &Layout) -> String {
        let billionths = i128::from(layout.side.0).pow(2) / i128::from(ONE)
            - i128::from(self.pieces.area()) * i128::from(ONE);
        let fraction = Decimal((billionths % i128::from(ONE)) as i64).to_string();
        format!("{}{}", billionths / i128::from(ONE), &fraction[1..])
    }
}

impl Kind for Puzzle {
    type Rules = Pieces;
    type Keys = Keys;
    type Solution = Solution;

    const STARTER: &'static str = include_str!("starter.toml");
    const VIEWS: &'static [View<Self>] = views::ALL;

    fn read(keys: Keys, files: &mut Cited) -> Result<Self, Vec<Fault>> {
        keys.validate(files)
    }

    fn rules(&self) -> &Pieces {
        &self.pieces
    }

    fn meaning(&self) -> String {
        self.pieces.list.iter().map(|piece| format!("{}x{};", piece.short, piece.long)).collect()
    }

    fn solver_input(&self) -> String {
        let cited = self.cited.as_ref().map(|layout| self.pieces.write(layout));
        format!("{} {} {}", self.meaning(), self.searches, cited.unwrap_or_default())
    }

    fn solve(&self, effort: &Effort) -> Solution {
        match self.cited.clone() {
            Some(best) if !self.searches && !effort.is_insistent => {
                Solution { best, is_searched_out: false }
            }
            cited => {
                let start = cited
                    .filter(|cited| cited.side < self.shelf.side)
                    .unwrap_or_else(|| self.shelf.clone());
                solver::improve(&self.pieces, start, effort)
            }
        }
    }

    fn answers(&self, solution: &Solution) -> Vec<Layout> {
        vec![solution.best.clone()]
    }

    fn write_answer(&self, layout: &Layout) -> String {
        self.pieces.write(layout)
    }

    fn disproved(&self, solution: &Solution) -> Vec<Fault> {
        let Some(refuted) = &self.refuted else { return Vec::new() };
        let fits = |layout: &&Layout| {
            layout.is_axis_aligned() && layout.side <= Decimal::whole(refuted.side.value)
        };
        let fault = |layout: &Layout| {
            refuted.side.fault(format!(
                "side {} is not refuted: the pieces fit in side {}",
                refuted.side.value, layout.side
            ))
        };
        [&solution.best, &self.shelf].into_iter().find(fits).map(fault).into_iter().collect()
    }

    fn facts(&self, solution: &Solution) -> Facts {
        let (pieces, proof, waste) =
            (&self.pieces, self.proof(solution), self.waste(&solution.best));
        let mut facts = Facts::default();
        facts.count("n", pieces.list.len());
        facts.count("area", pieces.area());
        facts.count("area_bound", pieces.area_bound());
        facts.count("longest", pieces.longest());
        facts.count("lower_bound", pieces.lower_bound());
        facts.add("free_bound", pieces.free_bound());
        facts.add("shelf_side", self.shelf.side);
        facts.add("best_side", solution.best.side);
        facts.add("waste", waste.parse().map_or(Fact::Text(waste.clone()), Fact::Number));
        facts.add("optimal", proof != Proof::Open);
        facts.add("proof", proof.name().to_owned());
        if let Some(record) = &self.record {
            facts.add("record_side", record.side);
            facts.add("verdict", record.verdict(solution.best.side).map(str::to_owned));
        }
        for (name, side) in
            [("bound", pieces.area_bound()), ("below_bound", pieces.area_bound() - 1)]
        {
            facts.count(format!("square.{name}.side"), side);
            facts.count(format!("square.{name}.area"), i64::from(side).pow(2));
        }
        facts
    }

    fn audit(&self, solution: &Solution) -> String {
        audit::write(self, solution)
    }
}
