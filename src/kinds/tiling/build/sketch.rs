//! Boards and pieces as an author draws them in text.

use crate::base::fault::{Fault, Span};
use crate::base::grid::Point;
use crate::kinds::tiling::play::board::MAX_CELLS;
use crate::kinds::tiling::play::shape::Shape;
use crate::source::At;

const MAX_ACROSS: i32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// Its letters and digits are cells too, with givens on them.
    Board,
    Piece,
}

/// A character that stands for a cell, and where it is in the fixture.
pub struct Sign {
    pub cell: Point,
    pub character: char,
    pub span: Span,
}

/// The cells of a drawing, moved to the origin.
pub fn read(text: &At<String>, subject: Subject) -> Result<Vec<Sign>, Fault> {
    let what = match subject {
        Subject::Board => "the board",
        Subject::Piece => "a piece",
    };
    let mut signs = Vec::new();
    let mut cell = Point::ORIGIN;
    for (at, character) in text.value.char_indices() {
        let span = text.locate(&(at..at + character.len_utf8()));
        if character == '#' || (subject == Subject::Board && character.is_alphanumeric()) {
            signs.push(Sign { cell, character, span });
        } else if character != '.' && !character.is_whitespace() {
            return Err(stray(character, span, what));
        }
        if signs.len() > MAX_CELLS {
            return Err(text.fault(format!("{what} has more than the limit of {MAX_CELLS} cells")));
        }
        cell = if character == '\n' { Point::new(0, cell.y + 1) } else { cell.plus(1, 0) };
    }
    if signs.is_empty() {
        return Err(text.fault(format!("{what} has no cell")).help("draw `#` for each cell"));
    }
    let shape = shape_of(&signs);
    let (width, height) = shape.extent();
    if width.max(height) > MAX_ACROSS {
        let message = format!("{what} is wider or taller than the limit of {MAX_ACROSS} cells");
        return Err(text.fault(message));
    }
    let corner = shape.corner();
    for sign in &mut signs {
        sign.cell = sign.cell.plus(-corner.x, -corner.y);
    }
    Ok(signs)
}

/// The drawing of `[width, height]`.
pub fn rectangle(sides: &At<&Vec<At<i64>>>) -> Result<String, Fault> {
    let [width, height] = &sides.value[..] else {
        return Err(sides.fault("a rectangle is two numbers: [width, height]"));
    };
    let width = width.within("the width", 1..=MAX_ACROSS as usize)?;
    let height = height.within("the height", 1..=MAX_ACROSS as usize)?;
    Ok(vec!["#".repeat(width); height].join("\n"))
}

fn stray(character: char, span: Span, what: &str) -> Fault {
    match character {
        '\\' => Fault::new(span, format!("{what} cannot hold a backslash"))
            .help("`\\n` starts a new row only in \"double quotes\""),
        _ => Fault::new(span, format!("{what} cannot hold `{character}`"))
            .help("draw `#` for a cell, and `.` for a gap"),
    }
}

pub fn shape_of(signs: &[Sign]) -> Shape {
    signs.iter().map(|sign| sign.cell).collect()
}

/// A shape at the origin, as an author would draw it, with `sign` for each cell.
pub fn rows(shape: &Shape, sign: impl Fn(Point) -> char) -> Vec<String> {
    let (width, height) = shape.extent();
    let mut rows = vec![String::new(); height as usize];
    for cell in Point::all_within(width, height) {
        rows[cell.y as usize].push(if shape.has(cell) { sign(cell) } else { '.' });
    }
    rows
}

/// Such as `#./##`.
pub fn one_line(shape: &Shape) -> String {
    rows(shape, |_| '#').join("/")
}
