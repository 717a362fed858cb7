//! Reads, solves and writes a tiling.

use serde::{Deserialize, Serialize};

use super::colouring::Colouring;
use super::fixture::Keys;
use super::obstacle::Obstacle;
use super::{audit, facts, generator, sketch, solver, views};
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::base::json::{Data, Fields, Json};
use crate::base::words::Words;
use crate::engine::build::Total;
use crate::fixture::{
    Audit, Cited, Effort, Facts, Generator, Kind, Pick, Solutions, View, list_answer, whole_number,
};
use crate::kinds::tiling::play::Widgets;
use crate::kinds::tiling::play::board::{Board, MAX_CELLS, Tile};
use crate::kinds::tiling::play::figure::Drawing;
use crate::kinds::tiling::play::shape::Shape;
use crate::play::drawn::Drawn;
use crate::play::widget::Spec;
use crate::scene::figure::Figure;

/// An answer may have too many tiles, and be told which. One with far too many is not read.
const MAX_TILES: usize = 2 * MAX_CELLS;

#[derive(Serialize, Deserialize)]
pub struct Solution {
    /// Without the givens.
    pub tilings: Solutions<Vec<Tile>>,
    pub distinct: Total,
    pub obstacle: Option<Obstacle>,
    /// One that rules it out, where the chessboard does not.
    pub colouring: Option<Colouring>,
}

impl Kind for Board {
    type Rules = Self;
    type Keys = Keys;
    type Solution = Solution;

    const NAME: &'static str = Widgets::MODULE;
    const STARTER: &'static str = include_str!("starter.toml");
    const GENERATOR: Option<Generator> = Some(Generator::of::<generator::Options>());

    fn read(keys: Keys, _: &mut Cited) -> Result<Self, Vec<Fault>> {
        Ok(keys.validate()?)
    }

    fn rules(&self) -> &Self {
        self
    }

    fn meaning(&self) -> String {
        let mut meaning = sketch::one_line(&self.shape);
        for piece in &self.pieces {
            let shape = sketch::one_line(&piece.shape);
            let count = piece.count_as_written();
            meaning.push_str(&format!(" {shape}*{count},{},{}", piece.turns, piece.flips));
        }
        for Tile { piece, shape } in &self.givens {
            let drawn = sketch::one_line(&shape.at_origin());
            meaning.push_str(&format!(" {piece}={drawn}@{}", shape.corner()));
        }
        meaning
    }

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Vec<Tile>, Fault> {
        let answer = Fields::of_answer(json, &["pieces"], words)?;
        answer.entries("pieces", MAX_TILES, &["piece", "cells"], |entry| self.read_entry(entry))
    }

    fn write_answer(&self, tiles: &Vec<Tile>) -> String {
        list_answer("pieces", tiles.iter().map(|tile| self.entry(tile)))
    }

    fn solve(&self, effort: &Effort) -> Solution {
        solver::solve(self, effort.factor)
    }

    fn answers(&self, solution: &Solution) -> Vec<Vec<Tile>> {
        solution.tilings.listed.clone()
    }

    fn facts(&self, solution: &Solution) -> Facts {
        facts::of(self, solution)
    }

    fn audit(&self, solution: &Solution, audit: &mut Audit) {
        audit::write(self, solution, audit);
    }

    fn figure(&self, answer: Option<&Vec<Tile>>, words: &Words) -> Figure {
        Drawing::new(self, Drawn::plain(answer.map_or(&[], Vec::as_slice))).figure(words)
    }

    fn views(&self) -> Vec<View<Self>> {
        views::all()
    }

    fn picks(&self, words: &Words) -> Vec<Pick> {
        views::picks(self, words)
    }
}

impl Board {
    fn read_entry(&self, entry: &Fields) -> Result<Tile, Fault> {
        let name = entry.required("piece")?.text();
        let names: Vec<_> = self.pieces.iter().map(|piece| piece.name.as_str()).collect();
        let Some(piece) = names.iter().position(|known| Some(*known) == name) else {
            return Err(entry.fault("piece", "tiling.answer.piece", names.join(", ")));
        };
        let cells: Option<Shape> = entry.list("cells", MAX_CELLS)?.iter().map(read_cell).collect();
        match cells {
            Some(shape) if shape.size() > 0 => Ok(Tile { piece, shape }),
            _ => Err(entry.fault("cells", "tiling.answer.cells", "")),
        }
    }

    fn entry(&self, tile: &Tile) -> Data<'_> {
        let name = Data::Text(&self.pieces[tile.piece].name);
        let cells = Data::List(tile.shape.cells().iter().map(cell_entry).collect());
        Data::Object(vec![("piece", name), ("cells", cells)])
    }
}

fn read_cell(json: &Json) -> Option<Point> {
    let [x, y] = json.list()? else { return None };
    Some(Point::new(whole_number(x)?, whole_number(y)?))
}

fn cell_entry(cell: &Point) -> Data<'static> {
    Data::List(vec![Data::Number(cell.x.into()), Data::Number(cell.y.into())])
}
