//! Boards and pieces as text: reading what an author drew, and drawing tilings for audits.

use crate::base::fault::{Fault, Span};
use crate::kinds::tiling::play::board::{Board, MAX_CELLS, Tile};
use crate::kinds::tiling::play::shape::{Cell, Shape};
use crate::source::At;

pub const MAX_ACROSS: i32 = 64;

/// A character that stands for a cell, and where it is in the fixture.
pub struct Drawn {
    pub cell: Cell,
    pub sign: char,
    pub span: Span,
}

/// The cells of a drawing, moved to the origin. With `has_givens`, letters and digits are cells too.
pub fn read(text: &At<String>, what: &str, has_givens: bool) -> Result<Vec<Drawn>, Fault> {
    let (mut drawn, mut next) = (Vec::new(), Cell { x: 0, y: 0 });
    for (at, sign) in text.value.char_indices() {
        let (cell, span) = (next, text.locate(&(at..at + sign.len_utf8())));
        next = if sign == '\n' { Cell { x: 0, y: cell.y + 1 } } else { cell.plus(1, 0) };
        if sign == '#' || (has_givens && sign.is_alphanumeric()) {
            drawn.push(Drawn { cell, sign, span });
        } else if sign == '\\' {
            let fault = Fault::new(span, format!("{what} cannot hold a backslash"));
            return Err(fault.help("`\\n` starts a new row only in \"double quotes\""));
        } else if sign != '.' && !sign.is_whitespace() {
            let fault = Fault::new(span, format!("{what} cannot hold `{sign}`"));
            return Err(fault.help("draw `#` for a cell, and `.` for a gap"));
        }
        if drawn.len() > MAX_CELLS {
            return Err(text.fault(format!("{what} has more than the limit of {MAX_CELLS} cells")));
        }
    }
    let shape = shape_of(&drawn);
    let (corner, (width, height)) = (shape.corner(), shape.extent());
    if drawn.is_empty() {
        return Err(text.fault(format!("{what} has no cell")).help("draw `#` for each cell"));
    } else if width.max(height) > MAX_ACROSS {
        return Err(
            text.fault(format!("{what} is wider or taller than the limit of {MAX_ACROSS} cells"))
        );
    }
    drawn.iter_mut().for_each(|each| each.cell = each.cell.plus(-corner.x, -corner.y));
    Ok(drawn)
}

pub fn shape_of(drawn: &[Drawn]) -> Shape {
    drawn.iter().map(|each| each.cell).collect()
}

/// A shape at the origin, as an author would draw it, with `sign` for each cell.
pub fn rows(shape: &Shape, sign: impl Fn(Cell) -> char) -> Vec<String> {
    let (width, height) = shape.extent();
    let sign = |cell| if shape.has(cell) { sign(cell) } else { '.' };
    (0..height).map(|y| (0..width).map(|x| sign(Cell { x, y })).collect()).collect()
}

/// A character for each piece: its initial, or if an earlier piece has that, a free letter.
pub fn signs(board: &Board) -> Vec<char> {
    let mut signs = Vec::new();
    for piece in &board.pieces {
        let mut choices = piece.name.chars().take(1).chain('a'..='z').chain('A'..='Z');
        signs.push(choices.find(|sign| !signs.contains(sign)).unwrap_or('?'));
    }
    signs
}

/// Each cell shows its piece's sign. Copies that touch are told apart by the lines between them.
pub fn tiling(board: &Board, tiles: &[Tile]) -> String {
    let (width, height) = board.shape.extent();
    let all: Vec<_> = board.givens.iter().chain(tiles).collect();
    let owner = |x, y| all.iter().position(|tile| tile.shape.has(Cell { x, y }));
    let (signs, mut text) = (signs(board), String::new());
    for y in 0..=height {
        let (mut above, mut beside) = (String::from("    "), String::from("    "));
        for x in 0..=width {
            let [here, left, up, diagonal] =
                [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)].map(|(x, y)| owner(x, y));
            above.push(match (here != up || left != diagonal, here != left || up != diagonal) {
                (true, true) => '+',
                (true, false) => '-',
                (false, true) => '|',
                (false, false) => ' ',
            });
            above.push(if here == up { ' ' } else { '-' });
            beside.push(if here == left { ' ' } else { '|' });
            beside.push(here.map_or(' ', |tile| signs[all[tile].piece]));
        }
        text.extend([above.trim_end(), "\n"]);
        text.extend((y < height).then_some([beside.trim_end(), "\n"]).into_iter().flatten());
    }
    text
}
