//! Reads and validates a tiling fixture.

use schemars::JsonSchema;
use serde::Deserialize;

use super::givens;
use super::sketch::{self, Subject};
use crate::base::fault::Fault;
use crate::kinds::tiling::play::board::{Board, MAX_CELLS, Piece};
use crate::source::{At, Scalar, TextOr};

const MAX_PIECES: usize = 40;
const MAX_PLACEMENTS: usize = 40_000;

const PENTOMINOES: &[(&str, &str)] = &[
    ("F", ".##\n##.\n.#."),
    ("I", "#####"),
    ("L", "...#\n####"),
    ("N", "##..\n.###"),
    ("P", "##\n##\n#."),
    ("T", "###\n.#.\n.#."),
    ("U", "#.#\n###"),
    ("V", "#..\n#..\n###"),
    ("W", "#..\n##.\n.##"),
    ("X", ".#.\n###\n.#."),
    ("Y", "..#.\n####"),
    ("Z", "##.\n.#.\n.##"),
];
const TETROMINOES: &[(&str, &str)] =
    &[("I", "####"), ("L", "..#\n###"), ("O", "##\n##"), ("S", ".##\n##."), ("T", "###\n.#.")];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// A drawing: # for a cell to cover, . for a gap, and letters for pieces that are given.
    /// Or [width, height], for a whole rectangle.
    board: At<TextOr<Vec<At<i64>>>>,
    /// "pentominoes", "tetrominoes", or a list of pieces.
    pieces: At<TextOr<Vec<PieceKeys>>>,
    /// Whether pieces may turn. They may, unless this is false.
    turn: Option<bool>,
    /// Whether pieces may flip over. They may, unless this is false.
    flip: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PieceKeys {
    /// The first free letter, if left out.
    name: Option<At<String>>,
    /// A drawing: # for a cell, and . for a gap.
    shape: At<String>,
    /// The exact number of copies, givens included, or "any". It is 1 if left out.
    count: Option<Scalar>,
    /// Whether this piece may turn.
    turn: Option<bool>,
    /// Whether this piece may flip over.
    flip: Option<bool>,
}

impl Keys {
    pub fn validate(self) -> Result<Board, Fault> {
        let drawing = match &self.board.value {
            TextOr::Text(drawing) => drawing.clone(),
            TextOr::Other(sides) => sketch::rectangle(&self.board.with(sides))?,
        };
        let signs = sketch::read(&self.board.with(drawing), Subject::Board)?;
        let pieces = match &self.pieces.value {
            TextOr::Text(name) => self.read_pieces(&named_set(&self.pieces.with(name.clone()))?)?,
            TextOr::Other(list) => self.read_pieces(list)?,
        };
        let mut board = Board { shape: sketch::shape_of(&signs), pieces, givens: Vec::new() };
        givens::add(&mut board, &signs)?;
        if board.open_cells(&[]).size() == 0 {
            return Err(self.board.fault("the board has no `#` left to cover"));
        }
        if board.placements().len() > MAX_PLACEMENTS {
            let message =
                format!("these pieces have more than the limit of {MAX_PLACEMENTS} placements");
            return Err(self.pieces.fault(message).help("use fewer pieces, or a smaller board"));
        }
        Ok(board)
    }

    fn read_pieces(&self, list: &[PieceKeys]) -> Result<Vec<Piece>, Fault> {
        if !(1..=MAX_PIECES).contains(&list.len()) {
            let message = format!("a tiling needs 1 to {MAX_PIECES} different pieces");
            return Err(self.pieces.fault(message));
        }
        let mut letters = free_letters(list);
        let mut pieces: Vec<Piece> = Vec::new();
        for keys in list {
            let given = match &keys.name {
                Some(name) => name.clone(),
                None => {
                    self.pieces.with(letters.next().expect("there are more letters than pieces"))
                }
            };
            let name = given.fact_name("a piece's name")?;
            if pieces.iter().any(|piece| piece.name == name) {
                let fault = given.fault(format!("there is already a piece called `{name}`"));
                return Err(fault.help("for copies of one piece, give its `count`"));
            }
            pieces.push(Piece {
                name,
                shape: sketch::shape_of(&sketch::read(&keys.shape, Subject::Piece)?),
                count: read_count(keys.count.as_ref())?,
                turns: keys.turn.or(self.turn).unwrap_or(true),
                flips: keys.flip.or(self.flip).unwrap_or(true),
            });
        }
        Ok(pieces)
    }
}

/// The pieces of a set, as if the author had listed them in place of its name.
fn named_set(name: &At<String>) -> Result<Vec<PieceKeys>, Fault> {
    const SETS: [(&str, &[(&str, &str)]); 2] =
        [("pentominoes", PENTOMINOES), ("tetrominoes", TETROMINOES)];
    if name.value.eq_ignore_ascii_case("dominoes") {
        let fault = name.fault("a tiling has no set called `dominoes`");
        return Err(fault.help(r###"write [{ name = "domino", shape = "##", count = "any" }]"###));
    }
    let (_, set) = SETS[name.keyword("set of pieces", &SETS.map(|(name, _)| name))?];
    let mut pieces = Vec::new();
    for &(letter, shape) in set {
        pieces.push(PieceKeys {
            name: Some(name.with(letter.to_owned())),
            shape: name.with(shape.to_owned()),
            count: None,
            turn: None,
            flip: None,
        });
    }
    Ok(pieces)
}

/// Names for the pieces that have none.
fn free_letters(list: &[PieceKeys]) -> impl Iterator<Item = String> {
    let taken: Vec<_> =
        list.iter().flat_map(|keys| &keys.name).map(|own| own.value.trim()).collect();
    let letters = ('A'..='Z').chain('a'..='z').map(String::from);
    letters.filter(move |letter| !taken.contains(&letter.as_str()))
}

/// `None` for any number.
fn read_count(given: Option<&Scalar>) -> Result<Option<u32>, Fault> {
    let Some(Scalar(count)) = given else { return Ok(Some(1)) };
    if count.value.trim().eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    let Ok(number) = count.value.trim().parse::<i64>() else {
        let message = format!("`count` is a whole number or \"any\", and not `{}`", count.value);
        return Err(count.fault(message));
    };
    count.with(number).within("`count`", 0..=MAX_CELLS as u32).map(Some)
}
