//! Reads, solves and writes a packing.

use serde::{Deserialize, Serialize};

use super::fixture::{Keys, Puzzle};
use super::{audit, facts, solver, views};
use crate::base::fault::Fault;
use crate::base::json::Json;
use crate::base::words::Words;
use crate::fixture::{Audit, Cited, Effort, Facts, Kind, Pick, View};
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

impl Solution {
    fn unsearched(best: Layout) -> Self {
        Self { best, is_searched_out: false }
    }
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
        format!(
            "{} {} {:?} {:?}",
            self.meaning(),
            self.searches,
            self.cited,
            self.best_of_history()
        )
    }

    fn solve(&self, effort: &Effort) -> Solution {
        let searches = self.searches || effort.is_insistent;
        // Of two as good, a search starts from the shelves, and a page shows the author's.
        let is_better = |cited: &&Layout| {
            cited.side < self.shelf.side || (!searches && cited.side == self.shelf.side)
        };
        let start = self.cited.as_ref().filter(is_better).unwrap_or(&self.shelf).clone();
        let found = if searches {
            solver::improve(&self.pieces, start, effort)
        } else {
            Solution::unsearched(start)
        };
        match self.best_of_history().filter(|earlier| earlier.side < found.best.side) {
            Some(earlier) => Solution::unsearched(earlier.clone()),
            None => found,
        }
    }

    fn answers(&self, solution: &Solution) -> Vec<Layout> {
        vec![solution.best.clone()]
    }

    fn disproved(&self, solution: &Solution) -> Vec<Fault> {
        let mut layouts = [&solution.best, &self.shelf].into_iter().chain(&self.cited);
        Vec::from_iter(
            self.refuted.as_ref().and_then(|it| layouts.find_map(|layout| it.disproof(layout))),
        )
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
