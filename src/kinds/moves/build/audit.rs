//! The audit's sections: the opening, a best line, and the positions at each distance.

use super::read::Moves;
use super::solve::Solution;
use crate::engine::states::{Datum, Standing};
use crate::fixture::Audit;
use crate::play::board::{Board, Spot};

const MAX_MOVES_LISTED: usize = 100;

impl Moves {
    /// A grid's rows, and then each other place that is not blank.
    fn position_lines(&self, position: &[Datum]) -> Vec<String> {
        let parts = &self.parts;
        let mut lines = Vec::new();
        if let Some(Board::Grid(grid)) = parts.layout.as_ref().map(|layout| &layout.board) {
            let token =
                |point| match parts.number(Spot::Cell(point)).and_then(|place| position.get(place))
                {
                    None => "#".to_owned(),
                    Some(Datum::None) => ".".to_owned(),
                    Some(held) => parts.value(held).to_string(),
                };
            let tokens: Vec<_> =
                crate::base::grid::Point::all_within(grid.width, grid.height).map(token).collect();
            lines.extend(tokens.chunks(grid.width as usize).map(|row| row.join(" ")));
        }
        for (place, spot) in parts.places(|spot| !matches!(spot, Spot::Cell(_))) {
            let is_blank = matches!(position[place], Datum::None | Datum::Flag(false));
            if matches!(spot, Spot::Named(_)) || !is_blank {
                lines.push(format!(
                    "{} = {}",
                    parts.describe(place),
                    parts.quoted(&position[place])
                ));
            }
        }
        lines
    }

    pub(super) fn position_in_short(&self, position: &[Datum]) -> String {
        self.position_lines(position).join(" / ")
    }

    pub(super) fn write_audit(&self, solution: &Solution, audit: &mut Audit) {
        audit.section("opening");
        for line in self.position_lines(&self.program().opening) {
            audit.line(line);
        }
        if let Some(game) = solution.game.as_ref().filter(|game| !game.winning.is_empty()) {
            audit.section("opening moves that win");
            for choice in game.winning.iter().take(MAX_MOVES_LISTED) {
                audit.line(&self.play_out(&[*choice]).labels[0]);
            }
        }
        if let Some(line) = &solution.line {
            audit.section(line_heading(solution));
            self.write_line(line, audit);
        }
        let last = solution.layers.last().map(|(distance, _)| *distance);
        audit.section(match last {
            Some(last) if solution.is_whole && last == solution.farthest => {
                "positions at each distance"
            }
            _ => "positions at the first distances",
        });
        for (distance, count) in &solution.layers {
            audit.line(format_args!("{distance}: {count}"));
        }
    }

    fn write_line(&self, line: &[usize], audit: &mut Audit) {
        let played = self.play_out(&line[..line.len().min(MAX_MOVES_LISTED)]);
        for (index, (label, cost)) in played.labels.iter().zip(&played.costs).enumerate() {
            let cost =
                if self.program().has_costs() { format!(" (cost {cost})") } else { String::new() };
            audit.line(format_args!("{}. {label}{cost}", index + 1));
        }
        if line.len() > MAX_MOVES_LISTED {
            audit.line(format_args!("and {} more", line.len() - MAX_MOVES_LISTED));
        }
    }
}

fn line_heading(solution: &Solution) -> &'static str {
    match (&solution.puzzle, &solution.game) {
        (Some(puzzle), _) if puzzle.shortest.is_some() => "a shortest solution",
        (Some(_), _) => "a solution, which may not be the shortest",
        _ if !solution.is_whole => "a line that wins, which may not be the best",
        (_, Some(game)) if game.standing == Standing::Drawn => {
            "best play, to its end or to a repeat"
        }
        _ => "best play",
    }
}
