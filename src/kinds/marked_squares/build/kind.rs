//! Reads, solves and writes a board.

use super::fixture::{Keys, Puzzle};
use super::{audit, facts, generator, views};
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::base::json::{Data, Fields, Json};
use crate::base::words::Words;
use crate::fixture::{
    Audit, Cited, Effort, Facts, Generator, Kind, Pick, Solutions, Spot, View, list_answer,
};
use crate::kinds::marked_squares::play::Widgets;
use crate::kinds::marked_squares::play::board::{Board, MAX_SQUARES};
use crate::kinds::marked_squares::play::figure::Drawing;
use crate::kinds::marked_squares::play::model::Model;
use crate::kinds::marked_squares::play::square::Square;
use crate::play::cover::CoverModel;
use crate::play::widget::Spec;
use crate::scene::figure::Figure;
use crate::scene::grid::CELL;
use crate::source::limits;

/// Each has one square for each mark, in the marks' order.
pub type Arrangements = Solutions<Vec<Square>>;

impl Kind for Puzzle {
    type Rules = Board;
    type Keys = Keys;
    type Solution = Arrangements;

    const NAME: &'static str = Widgets::MODULE;
    const STARTER: &'static str = include_str!("starter.toml");
    const GENERATOR: Option<Generator> = Some(Generator::of::<generator::Options>());

    fn read(keys: Keys, _: &mut Cited) -> Result<Self, Vec<Fault>> {
        keys.validate()
    }

    fn rules(&self) -> &Board {
        &self.board
    }

    fn meaning(&self) -> String {
        let mut meaning = format!("{}x{}", self.board.width, self.board.height);
        for mark in &self.board.marks {
            meaning.push_str(&format!(" {},{}>={}", mark.at.x, mark.at.y, mark.least_side));
        }
        meaning
    }

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Vec<Square>, Fault> {
        let answer = Fields::of_answer(json, &["squares"], words)?;
        answer.entries("squares", MAX_SQUARES, &["x", "y", "side"], read_square)
    }

    fn write_answer(&self, squares: &Vec<Square>) -> String {
        list_answer("squares", squares.iter().map(square_entry))
    }

    fn solve(&self, effort: &Effort) -> Arrangements {
        let model = Model::new(self.board.clone());
        let (count, found) = model.cover().count_and_list(limits::MAX_GALLERY, effort.factor);
        Solutions::of_cover(&model, count.into(), found, effort.factor)
    }

    fn answers(&self, arrangements: &Arrangements) -> Vec<Vec<Square>> {
        arrangements.listed.clone()
    }

    fn facts(&self, arrangements: &Arrangements) -> Facts {
        facts::of(self, arrangements)
    }

    fn audit(&self, arrangements: &Arrangements, audit: &mut Audit) {
        audit::write(self, arrangements, audit);
    }

    fn figure(&self, answer: Option<&Vec<Square>>, words: &Words) -> Figure {
        Drawing::of(&self.board, answer.map_or(&[], Vec::as_slice)).figure(words)
    }

    fn views(&self) -> Vec<View<Self>> {
        views::all()
    }

    fn picks(&self, words: &Words) -> Vec<Pick> {
        let figures = vec![self.figure(None, words)];
        let marks = self.board.marks.iter();
        let spots = marks.map(|mark| Spot::new(&mark.id, 0, mark.target())).collect();
        let cells = Point::all_within(self.board.width, self.board.height);
        vec![
            Pick { thing: "mark", figures: figures.clone(), spots },
            Pick::cells(figures, cells, CELL),
        ]
    }
}

fn read_square(entry: &Fields) -> Result<Square, Fault> {
    Ok(Square { x: entry.integer("x")?, y: entry.integer("y")?, side: entry.integer("side")? })
}

fn square_entry(square: &Square) -> Data<'static> {
    Data::Object(vec![
        ("x", Data::Number(square.x.into())),
        ("y", Data::Number(square.y.into())),
        ("side", Data::Number(square.side.into())),
    ])
}
