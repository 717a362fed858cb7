//! Reads and validates a tiling fixture.

use schemars::JsonSchema;
use serde::Deserialize;

use super::sketch::{self, Drawn};
use crate::base::fault::Fault;
use crate::kinds::tiling::play::board::{Board, MAX_CELLS, Piece, Tile};
use crate::kinds::tiling::play::shape::Shape;
use crate::source::{At, Scalar, TextOr};

const MAX_PIECES: usize = 40;
const MAX_PLACEMENTS: usize = 20_000;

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
    board: At<String>,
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
    pub fn validate(self) -> Result<Board, Vec<Fault>> {
        let drawn = sketch::read(&self.board, "the board", true)?;
        let mut board = Board {
            shape: sketch::shape_of(&drawn),
            pieces: self.read_pieces()?,
            givens: Vec::new(),
        };
        add_givens(&mut board, &drawn)?;
        if board.open_cells(&[]).size() == 0 {
            return Err(self.board.fault("the board has no `#` left to cover").into());
        } else if board.placements().len() > MAX_PLACEMENTS {
            let message =
                format!("these pieces have more than the limit of {MAX_PLACEMENTS} placements");
            return Err(self
                .pieces
                .fault(message)
                .help("use fewer pieces, or a smaller board")
                .into());
        }
        Ok(board)
    }

    fn read_pieces(&self) -> Result<Vec<Piece>, Fault> {
        let text = |text: &str| self.pieces.with(text.to_owned());
        let set: Vec<_>;
        let list = match &self.pieces.value {
            TextOr::Other(list) => list,
            TextOr::Text(name) if name.eq_ignore_ascii_case("dominoes") => {
                let fault = self.pieces.fault("a tiling has no set called `dominoes`");
                return Err(
                    fault.help(r###"write [{ name = "domino", shape = "##", count = "any" }]"###)
                );
            }
            TextOr::Text(name) => {
                let which = text(name).keyword("set of pieces", &["pentominoes", "tetrominoes"])?;
                let keys = |(name, shape): &(&str, &str)| PieceKeys {
                    name: Some(text(name)),
                    shape: text(shape),
                    count: None,
                    turn: None,
                    flip: None,
                };
                set = [PENTOMINOES, TETROMINOES][which].iter().map(keys).collect();
                &set
            }
        };
        if !(1..=MAX_PIECES).contains(&list.len()) {
            return Err(self
                .pieces
                .fault(format!("a tiling needs 1 to {MAX_PIECES} different pieces")));
        }
        let is_free = |name: &String| {
            list.iter().flat_map(|keys| &keys.name).all(|own| own.value.trim() != name)
        };
        let mut letters = ('A'..='Z').chain('a'..='z').map(String::from).filter(is_free);
        let mut pieces: Vec<Piece> = Vec::new();
        for keys in list {
            let given =
                keys.name.clone().unwrap_or_else(|| text(&letters.next().unwrap_or_default()));
            let name = given.fact_name("a piece's name")?;
            if pieces.iter().any(|piece| piece.name == name) {
                let fault = given.fault(format!("there is already a piece called `{name}`"));
                return Err(fault.help("for copies of one piece, give its `count`"));
            }
            pieces.push(Piece {
                name,
                shape: sketch::shape_of(&sketch::read(&keys.shape, "a piece", false)?),
                count: keys.count.as_ref().map_or(Ok(Some(1)), |count| read_count(&count.0))?,
                turns: keys.turn.or(self.turn).unwrap_or(true),
                flips: keys.flip.or(self.flip).unwrap_or(true),
            });
        }
        Ok(pieces)
    }
}

fn read_count(count: &At<String>) -> Result<Option<u32>, Fault> {
    match count.value.trim().parse() {
        Ok(number) => count.with::<i64>(number).within("`count`", 0..=MAX_CELLS as u32).map(Some),
        Err(_) if count.value.trim().eq_ignore_ascii_case("any") => Ok(None),
        Err(_) => {
            Err(count
                .fault(format!("`count` is a whole number or \"any\", and not `{}`", count.value)))
        }
    }
}

/// Each patch of one letter is a given: the piece of that name, or else one of that shape.
fn add_givens(board: &mut Board, drawn: &[Drawn]) -> Result<(), Fault> {
    let named = |sign: char| board.pieces.iter().position(|piece| piece.name == sign.to_string());
    let mut letters: Vec<_> =
        drawn.iter().filter(|each| each.sign != '#').map(|each| (each, named(each.sign))).collect();
    // Named ones go first, so that no other patch can use up their piece.
    letters.sort_by_key(|(_, named)| named.is_none());
    for (Drawn { cell, sign, span }, named) in letters {
        if board.givens.iter().any(|given| given.shape.has(*cell)) {
            continue;
        }
        let alike: Shape =
            drawn.iter().filter(|each| each.sign == *sign).map(|each| each.cell).collect();
        // A piece that is in several parts is given by all the cells with its letter.
        let is_whole = named.is_some_and(|piece| board.pieces[piece].pose_of(&alike).is_some());
        let shape = alike
            .regions()
            .into_iter()
            .find(|region| region.has(*cell) && !is_whole)
            .unwrap_or(alike);
        let matching = (0..board.pieces.len()).filter(|piece| {
            named.is_none_or(|named| named == *piece)
                && board.pieces[*piece].pose_of(&shape).is_some()
        });
        let fault = |message: String| Fault::new(span.clone(), message);
        match (
            matching.clone().find(|piece| board.left_of(*piece, &[]) != Some(0)),
            matching.clone().next(),
        ) {
            (Some(piece), _) => board.givens.push(Tile { piece, shape }),
            (None, Some(piece)) => {
                let name = &board.pieces[piece].name;
                return Err(fault(format!(
                    "the piece `{name}` is given more often than its `count`"
                )));
            }
            (None, None) => {
                let whose = if named.is_some() { "the piece of that name" } else { "any piece" };
                let fault =
                    fault(format!("the patch of `{sign}` at {cell} is not the shape of {whose}"));
                return Err(fault.help(
                    "draw `#` for a cell to cover, and use different letters for givens that touch",
                ));
            }
        }
    }
    board.givens.sort();
    Ok(())
}
