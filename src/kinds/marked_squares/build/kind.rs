//! Solves a board, and states its facts.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::audit;
use super::fixture::{Keys, Puzzle};
use super::generator;
use super::views;
use crate::base::fault::Fault;
use crate::engine::build::Count;
use crate::engine::build::Grade;
use crate::fixture::{Cited, Effort, Fact, Facts, Generator, Kind, Picker, View, grade};
use crate::kinds::marked_squares::play::board::{Board, Square};
use crate::kinds::marked_squares::play::model::{Model, Outcome};
use crate::kinds::marked_squares::play::tally::Tally;
use crate::play::rules::{Rules, Verdict};
use crate::source::limits;

#[derive(Serialize, Deserialize)]
pub struct Solution {
    pub count: Count,

    /// The first few, sorted. Each has one square for each mark, in the marks' order.
    pub listed: Vec<Vec<Square>>,
    pub grade: Option<Grade>,
}

impl Kind for Puzzle {
    type Rules = Board;
    type Keys = Keys;
    type Solution = Solution;

    const STARTER: &'static str = include_str!("starter.toml");
    const VIEWS: &'static [View<Self>] = views::ALL;
    const PICKS: &'static [(&'static str, Picker<Self>)] = &[("mark", views::pick_mark)];
    const GENERATOR: Option<Generator> = Some(Generator::of::<generator::Options>());

    fn read(keys: Keys, _: &mut Cited) -> Result<Self, Vec<Fault>> {
        keys.validate()
    }

    fn rules(&self) -> &Board {
        &self.board
    }

    fn meaning(&self) -> String {
        let Board { width, height, marks } = &self.board;
        let marks =
            marks.iter().map(|mark| format!(" {},{}>={}", mark.at.0, mark.at.1, mark.least_side));
        format!("{width}x{height}{}", marks.collect::<String>())
    }

    fn solve(&self, effort: &Effort) -> Solution {
        let model = Model::new(self.board.clone());
        let (count, found) = model.cover.count_and_list(limits::MAX_GALLERY, effort.factor);
        let arrangement = |mut options: Vec<usize>| {
            options.sort_unstable();
            model.squares(&options)
        };
        let mut listed: Vec<_> = found.into_iter().map(arrangement).collect();
        listed.sort();
        Solution { count, grade: model.cover.grade_if_unique(count, effort.factor), listed }
    }

    fn answers(&self, solution: &Solution) -> Vec<Vec<Square>> {
        solution.listed.clone()
    }

    fn write_answer(&self, squares: &Vec<Square>) -> String {
        let entry =
            |Square { x, y, side }: &Square| format!(r#"  {{"x": {x}, "y": {y}, "side": {side}}}"#);
        let entries: Vec<_> = squares.iter().map(entry).collect();
        format!("{{\"squares\": [\n{}\n]}}\n", entries.join(",\n"))
    }

    fn facts(&self, solution: &Solution) -> Facts {
        let board = &self.board;
        let trials: Vec<_> = (0..board.marks.len()).map(|mark| board.trials(mark)).collect();
        let counts: Vec<usize> = trials
            .iter()
            .map(|own| own.iter().filter(|t| t.outcome == Outcome::Kept).count())
            .collect();
        let fewest = counts.iter().copied().min().unwrap_or(0);
        let rarest = board.marks.iter().zip(&counts).filter(|(_, count)| **count == fewest);
        let mut facts = Facts::default();
        facts.count("width", board.width);
        facts.count("height", board.height);
        facts.count("marks", board.marks.len());
        facts.count("candidates", counts.iter().sum::<usize>());
        facts.add("combinations", counts.iter().product::<BigUint>());
        facts.add("solutions", solution.count);
        facts.add("exhaustive", solution.count.is_exact());
        facts.add("unique", solution.count.is_one());
        facts.add("rarest", Fact::Tie(rarest.map(|(mark, _)| mark.id.clone()).collect()));
        facts.count("fewest", fewest);
        facts.add("grade", grade(solution.grade, solution.count));
        facts.count("min_side.white", self.least_sides[0]);
        facts.count("min_side.black", self.least_sides[1]);
        for (index, mark) in board.marks.iter().enumerate() {
            let name = |fact| format!("mark.{}.{fact}", mark.id);
            facts.count(name("candidates"), counts[index]);
            facts.count(name("trials"), trials[index].len());
            facts.count(name("min_side"), mark.least_side);
            facts.add(name("at"), mark.at.to_string());
            let blocks =
                |other: &usize| trials[index].iter().any(|t| t.outcome == Outcome::Corner(*other));
            let blockers: Vec<_> = (0..board.marks.len())
                .filter(blocks)
                .map(|other| board.marks[other].id.clone())
                .collect();
            if !blockers.is_empty() {
                facts.add(name("blocked_by"), Fact::Tie(blockers));
            }
        }
        for (name, squares) in &self.positions {
            self.add_position_facts(&format!("position.{name}"), squares, &mut facts);
        }
        facts
    }

    fn audit(&self, solution: &Solution) -> String {
        audit::write(self, solution)
    }
}

impl Puzzle {
    fn add_position_facts(&self, prefix: &str, squares: &Vec<Square>, facts: &mut Facts) {
        let (verdict, tally) = (self.board.check(squares), Tally::of(&self.board, squares));
        let name = |fact| format!("{prefix}.{fact}");
        facts.add(name("allowed"), verdict.violations().is_empty());
        facts.add(name("solved"), verdict == Verdict::Solved);
        facts.count(name("squares"), squares.len());
        facts.count(name("segments"), tally.segments);
        facts.count(name("shared"), tally.shared);
        facts.count(name("largest"), tally.largest);
        facts.count(name("side_sum"), tally.side_sum);
    }
}
