//! What the builder shows and says of a position.

use super::LogicKit;
use super::piece::{self, Pen, Piece};
use crate::base::words::Words;
use crate::kinds::logic::play::figure::{Drawing, Reading};
use crate::kinds::logic::play::hint::Deed;
use crate::kinds::logic::play::puzzle::{Caption, Entry};
use crate::play::board::{Board, Hand, Spot};
use crate::play::builder::Sight;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::figure::{Figure, Shape};
use crate::scene::stops::{Stop, StopRole};

/// A broken rule that is on show.
struct Fault<'a> {
    caption: &'a Caption,
    spots: Vec<Spot>,
    /// Whether it is broken only if the blanks stay blank.
    is_assumed: bool,
}

fn drawing_of(pieces: &[Piece]) -> Drawing {
    Drawing {
        entries: piece::entries(pieces, Pen::Ink),
        marks: piece::entries(pieces, Pen::Pencil),
        struck: piece::entries(pieces, Pen::Strike),
        ..Drawing::default()
    }
}

impl LogicKit {
    /// One that the latest move has a part in, if there is any.
    fn fault(&self, pieces: &[Piece]) -> Option<Fault<'_>> {
        let puzzle = self.puzzle();
        if self.task.checks_on_request && !self.hand.has_asked {
            return None;
        }
        let entries = piece::entries(pieces, Pen::Ink);
        let mut breaches = puzzle.model.breaches_on(&self.sheet(&entries));
        let is_assumed = breaches.is_empty() && self.hand.has_asked;
        if is_assumed {
            breaches = puzzle.model.breaches(&self.task.assumed(&entries));
        }
        let latest = if is_assumed { None } else { entries.last().map(|entry| entry.place) };
        let own =
            breaches.iter().find(|breach| latest.is_some_and(|at| breach.places.contains(&at)));
        let breach = own.or(breaches.first())?;
        let spots = breach.places.iter().map(|place| puzzle.places[*place].spot).collect();
        Some(Fault { caption: &puzzle.captions[breach.constraint], spots, is_assumed })
    }

    pub(super) fn verdict_to_show(&self, pieces: &Vec<Piece>, words: &Words) -> Verdict {
        if self.task.accepts(pieces) {
            return Verdict::Solved;
        }
        let Some(fault) = self.fault(pieces) else {
            return Verdict::Incomplete { missing: Vec::new(), message: String::new() };
        };
        let key = if fault.is_assumed { "logic.play.not-yet" } else { "logic.play.broken" };
        let message = say!(words, key, rule = self.puzzle().sayings[fault.caption.saying]);
        Verdict::of(vec![Violation::new("", message)])
    }

    /// What to say of a board on which no fault is on show.
    pub(super) fn standing(&self, pieces: &[Piece], words: &Words) -> String {
        let position = self.puzzle().position(&piece::entries(pieces, Pen::Ink));
        let blanks = position.iter().filter(|value| value.is_none()).count();
        let is_hidden = self.task.checks_on_request && !self.hand.has_asked;
        if !is_hidden && let Some(score) = self.task.on_score(pieces, words) {
            return score;
        }
        let key = match self.hand.pen {
            _ if self.hand.has_asked => "logic.play.so-far",
            _ if blanks == 0 => "logic.play.full",
            Pen::Pencil => "logic.play.pencil-advice",
            Pen::Strike => "logic.play.strike-advice",
            Pen::Ink if self.hand.is_zoomed && self.is_painted => "logic.play.zoom-advice",
            Pen::Ink if self.hand.cursor.is_line() && self.is_painted => "logic.play.draw-advice",
            Pen::Ink if self.is_painted => "logic.play.paint-advice",
            Pen::Ink if pieces.is_empty() || self.task.blank_counts_at(0) => "logic.play.advice",
            Pen::Ink => "logic.play.left",
        };
        let advice = say!(words, key, count = blanks);
        match self.puzzle().model.objective {
            Some(objective) if pieces.is_empty() => {
                let aim =
                    if objective.is_maximum { "logic.play.aim-high" } else { "logic.play.aim-low" };
                format!("{advice} {}", words.get(aim))
            }
            _ => advice,
        }
    }

    pub(super) fn small_figure(&self, pieces: &[Piece], words: &Words) -> Figure {
        self.puzzle().draw(&Drawing { is_small: true, ..drawing_of(pieces) }, words)
    }

    pub(super) fn live_figure(&self, sight: &Sight<Piece>, words: &Words) -> Figure {
        let puzzle = self.puzzle();
        let mut drawing = self.live_drawing(sight);
        if self.hand.shows_cursor || sight.is_hinting || !self.is_painted && !sight.is_solved {
            drawing.selected.push(self.hand.cursor);
        }
        let mut figure = puzzle.draw_undescribed(&drawing, words);
        let ghosts = match self.hint.deed {
            _ if sight.is_explaining => &self.hint.supposed[..],
            Deed::Enter if sight.is_hinting && self.shows_move => &self.hint.entries,
            _ => &[],
        };
        for ghost in ghosts {
            self.add_ghost(*ghost, &mut figure);
        }
        let backdrop = self.is_painted.then(|| figure.whole("stop").drag("stroke".to_owned()));
        figure.set_stops(backdrop, &self.stop_rows(&Reading::new(puzzle, &drawing, words), words));
        figure
    }

    fn live_drawing(&self, sight: &Sight<Piece>) -> Drawing {
        let mut pieces: Vec<_> = sight.drawn.iter().map(|drawn| drawn.piece).collect();
        if sight.is_solved && self.hand.stroke.is_none() {
            return drawing_of(&self.task.solution_of(&piece::entries(&pieces, Pen::Ink)));
        }
        let fault = if sight.is_broken && !sight.is_hinting { self.fault(&pieces) } else { None };
        self.hand.apply_stroke(&mut pieces);
        // A note is faint enough to be its own ghost.
        if sight.is_hinting && self.shows_move && self.hint.deed != Deed::Enter {
            self.hint.put_among(&mut pieces);
        }
        let mut drawing = Drawing { keeps_crosses: true, ..drawing_of(&pieces) };
        if sight.is_hinting {
            drawing.lit.clone_from(&self.hint.lit);
        }
        match fault {
            Some(Fault { caption, spots, .. }) if caption.about.is_empty() => {
                drawing.at_fault = spots
            }
            Some(Fault { caption, spots, .. }) => {
                drawing.at_fault.clone_from(&caption.about);
                // To ring every one of them would single out none.
                if spots.len() != caption.about.len()
                    || !spots.iter().all(|at| caption.about.contains(at))
                {
                    drawing.blamed = spots;
                }
            }
            None => {}
        }
        drawing
    }

    fn add_ghost(&self, entry: Entry, figure: &mut Figure) {
        let mut shapes = Vec::new();
        for area in self.puzzle().look.plan.areas(self.spot_of(entry)) {
            self.puzzle().face(entry).draw(&area, Hand::Pencil, &mut shapes);
        }
        for shape in shapes {
            figure.add_in_front(shape);
        }
    }

    /// The clues outside a grid head its rows and columns.
    fn stop_rows(&self, reading: &Reading, words: &Words) -> Vec<Vec<Stop>> {
        let stop = |spot: &Spot| self.stop(*spot, reading);
        let mut rows: Vec<Vec<_>> =
            self.stops.iter().map(|row| row.iter().map(stop).collect()).collect();
        let Board::Grid(grid) = &self.puzzle().board else { return rows };
        let clues = &self.puzzle().look.plan.clues;
        let heading = |is_column, index: usize, count: usize, cells: i32| {
            // Where lines are filled, only every other row or column is one of cells.
            let label = match count {
                _ if count == cells as usize => reading.of_line(is_column, index),
                // Borders come before the first cell, and links after it.
                _ if (count > 2 * cells as usize) == index.is_multiple_of(2) => None,
                _ => reading.of_line(is_column, index / 2),
            };
            let role = if is_column { StopRole::ColumnHeading } else { StopRole::RowHeading };
            Stop::heading(role, label.unwrap_or_else(|| say!(words, "logic.read.no-clue")))
        };
        let width = rows[0].len();
        let height = rows.len();
        let has_row_clues = !clues[2].is_empty() || !clues[3].is_empty();
        if has_row_clues {
            for (y, row) in rows.iter_mut().enumerate() {
                row.insert(0, heading(false, y, height, grid.height));
            }
        }
        if !clues[0].is_empty() || !clues[1].is_empty() {
            let corner = Stop::heading(StopRole::ColumnHeading, say!(words, "logic.read.clues"));
            let mut headings = Vec::from_iter(has_row_clues.then_some(corner));
            headings.extend((0..width).map(|x| heading(true, x, width, grid.width)));
            rows.insert(0, headings);
        }
        rows
    }

    fn stop(&self, spot: Spot, reading: &Reading) -> Stop {
        let plan = &self.puzzle().look.plan;
        let shape = match self.place_at(spot) {
            Some(place) if self.is_painted => {
                plan.target(spot).action(format!("tap {place}")).drag("stroke".to_owned())
            }
            Some(place) => plan.target(spot).action(format!("tap {place}")),
            None => Shape::circle("", plan.centre(spot), 1),
        };
        let is_open = self.open_place_at(spot).is_some();
        let role = if is_open { StopRole::Open } else { StopRole::Fixed };
        Stop { shape, role, label: reading.of_spot(spot), is_current: spot == self.hand.cursor }
    }
}
