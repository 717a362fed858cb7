//! Reads, solves and writes a packing.

use serde::{Deserialize, Serialize};

use super::fixture::{Keys, Puzzle};
use super::{audit, facts, solver, views};
use crate::base::fault::Fault;
use crate::base::json::Json;
use crate::base::words::Words;
use crate::fixture::{Audit, Cited, Effort, Facts, Kind, Pick, View};
use crate::kinds::packing::play::decimal::Decimal;
use crate::kinds::packing::play::figure::Drawing;
use crate::kinds::packing::play::layout::{Layout, Pieces};
use crate::kinds::packing::play::{Setup, answer};
use crate::play::widget::Spec;
use crate::scene::figure::Figure;

#[derive(Serialize, Deserialize)]
pub struct Solution {
    pub best: Layout,
    /// Whether this run's exhaustive search ruled out every smaller whole side.
    pub is_searched_out: bool,
}

impl Kind for Puzzle {
    type Rules = Pieces;
    type Keys = Keys;
    type Solution = Solution;

    const NAME: &'static str = Setup::MODULE;
    const STARTER: &'static str = include_str!("starter.toml");

    fn read(keys: Keys, files: &mut Cited) -> Result<Self, Vec<Fault>> {
        Ok(keys.validate(files)?)
    }

    fn rules(&self) -> &Pieces {
        &self.pieces
    }

    fn meaning(&self) -> String {
        self.pieces.list.iter().map(|piece| format!("{}x{};", piece.short, piece.long)).collect()
    }

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Layout, Fault> {
        answer::read(json, words)
    }

    fn write_answer(&self, layout: &Layout) -> String {
        answer::write(&self.pieces, layout)
    }

    fn solver_input(&self) -> String {
        format!("{} {} {:?}", self.meaning(), self.searches, self.cited)
    }

    fn solve(&self, effort: &Effort) -> Solution {
        let start = match &self.cited {
            Some(cited) if !self.searches && !effort.is_insistent => {
                return Solution { best: cited.clone(), is_searched_out: false };
            }
            Some(cited) if cited.side < self.shelf.side => cited,
            _ => &self.shelf,
        };
        solver::improve(&self.pieces, start.clone(), effort)
    }

    fn answers(&self, solution: &Solution) -> Vec<Layout> {
        vec![solution.best.clone()]
    }

    fn disproved(&self, solution: &Solution) -> Vec<Fault> {
        let Some(refuted) = &self.refuted else { return Vec::new() };
        let side = Decimal::whole(refuted.side.value);
        for layout in [&solution.best, &self.shelf] {
            if layout.is_axis_aligned() && layout.side <= side {
                let fits = layout.side;
                let message = format!("side {side} is not refuted: the pieces fit in side {fits}");
                return vec![refuted.side.fault(message)];
            }
        }
        Vec::new()
    }

    fn facts(&self, solution: &Solution) -> Facts {
        facts::of(self, solution)
    }

    fn audit(&self, solution: &Solution, audit: &mut Audit) {
        audit::write(self, solution, audit);
    }

    fn figure(&self, answer: Option<&Layout>, words: &Words) -> Figure {
        match answer {
            Some(layout) => Drawing::of(&self.pieces, layout).figure(words),
            None => views::loose_pieces(&self.pieces, words),
        }
    }

    fn views(&self) -> Vec<View<Self>> {
        views::of(self)
    }

    fn picks(&self, words: &Words) -> Vec<Pick> {
        vec![views::piece_to_pick(&self.pieces, words)]
    }
}
