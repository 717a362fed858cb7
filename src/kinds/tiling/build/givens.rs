//! Finds the givens on a board. Each patch of one letter is one: the piece of that name, or else a
//! piece of that shape.

use super::sketch::Sign;
use crate::base::fault::Fault;
use crate::kinds::tiling::play::board::{Board, Tile};
use crate::kinds::tiling::play::shape::Shape;

pub fn add(board: &mut Board, signs: &[Sign]) -> Result<(), Fault> {
    let mut letters: Vec<_> = signs.iter().filter(|sign| sign.character != '#').collect();
    // Named ones go first, so that no other patch can use up their piece.
    letters.sort_by_key(|letter| piece_named(board, letter).is_none());
    for letter in letters {
        if !board.givens.iter().any(|given| given.shape.has(letter.cell)) {
            let shape = patch(board, letter, signs);
            let piece = piece_for(board, letter, &shape)?;
            board.givens.push(Tile { piece, shape });
        }
    }
    board.givens.sort();
    Ok(())
}

fn piece_named(board: &Board, letter: &Sign) -> Option<usize> {
    board.pieces.iter().position(|piece| piece.name.chars().eq([letter.character]))
}

fn patch(board: &Board, letter: &Sign, signs: &[Sign]) -> Shape {
    let alike = signs.iter().filter(|sign| sign.character == letter.character);
    let alike: Shape = alike.map(|sign| sign.cell).collect();
    // A piece that is in several parts is given by all the cells with its letter.
    if let Some(piece) = piece_named(board, letter)
        && board.pieces[piece].pose_of(&alike).is_some()
    {
        return alike;
    }
    let region = alike.regions().into_iter().find(|region| region.has(letter.cell));
    region.expect("a letter is in one of its own regions")
}

fn piece_for(board: &Board, letter: &Sign, shape: &Shape) -> Result<usize, Fault> {
    let named = piece_named(board, letter);
    let mut matching = match named {
        Some(piece) => vec![piece],
        None => (0..board.pieces.len()).collect(),
    };
    matching.retain(|piece| board.pieces[*piece].pose_of(shape).is_some());
    if let Some(piece) = matching.iter().find(|piece| board.has_more(**piece, &[])) {
        return Ok(*piece);
    }
    let Sign { cell, character, span } = letter;
    if let Some(piece) = matching.first() {
        let name = &board.pieces[*piece].name;
        let message = format!("the piece `{name}` is given more often than its `count`");
        return Err(Fault::new(span.clone(), message));
    }
    let whose = if named.is_some() { "the piece of that name" } else { "any piece" };
    let message = format!("the patch of `{character}` at {cell} is not the shape of {whose}");
    let help = "draw `#` for a cell to cover, and use different letters for givens that touch";
    Err(Fault::new(span.clone(), message).help(help))
}
