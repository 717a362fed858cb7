//! Small boards that show what the rules allow. Their verdicts come from the checker.

use super::fixture::{LeastSides, name_marks};
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::kinds::marked_squares::play::board::{Board, Mark};
use crate::kinds::marked_squares::play::figure::Drawing;
use crate::kinds::marked_squares::play::square::Square;
use crate::play::rules::Rules;
use crate::scene::Tone;
use crate::scene::build::Card;
use crate::scene::figure::Figure;

/// The smallest board around some squares.
struct Example {
    sides: LeastSides,
    board: Board,
    squares: Vec<Square>,
}

impl Example {
    fn empty(sides: LeastSides) -> Self {
        Self { sides, board: Board { width: 1, height: 1, marks: Vec::new() }, squares: Vec::new() }
    }

    fn white(self, x: i32, y: i32) -> Self {
        let mark = self.sides.mark(Point::new(x, y), false);
        self.with_mark(mark)
    }

    fn black(self, x: i32, y: i32) -> Self {
        let mark = self.sides.mark(Point::new(x, y), true);
        self.with_mark(mark)
    }

    fn with_mark(mut self, mark: Mark) -> Self {
        self.board.marks.push(mark);
        name_marks(&mut self.board.marks);
        self
    }

    fn square(mut self, x: i32, y: i32, side: i32) -> Self {
        self.board.width = self.board.width.max(x + side);
        self.board.height = self.board.height.max(y + side);
        self.squares.push(Square { x, y, side });
        self
    }

    fn figure(&self, words: &Words) -> Figure {
        Drawing { shows_axes: false, ..Drawing::of(&self.board, &self.squares) }.figure(words)
    }

    fn rule_card(self, heading: &str, text: &str, words: &Words) -> Card {
        let text = say!(words, text, white = self.sides.white, black = self.sides.black);
        Card { text, ..Card::plain(self.figure(words), say!(words, heading)) }
    }

    /// Without axes, the coordinates in the checker's own message would mean nothing.
    fn case_card(self, case: &str, words: &Words) -> Card {
        let is_allowed = self.board.check_silently(&self.squares).violations().is_empty();
        judged(self.figure(words), is_allowed, say!(words, case), words)
    }
}

/// One card for each rule, with this board's least sides.
pub fn rule_cards(sides: LeastSides, words: &Words) -> Vec<Card> {
    let LeastSides { white, black } = sides;
    let side = white.max(2);
    let one_square = Example::empty(sides).white(0, 0).square(0, 0, side + 1);
    let one_mark = Example::empty(sides).white(0, side + 1).black(side, 1).square(0, 0, side + 1);
    let two_colours = Example::empty(sides).white(0, 0).black(white + 1, 0);
    let least_side = two_colours.square(0, 0, white).square(white + 1, 0, black);
    let own_lines = two_white(sides, side + 1, side + 1).square(0, 0, side).square(1, 1, side);
    let cards = [
        (one_square, "marked-squares.card.one-square", "marked-squares.card.one-square-text"),
        (one_mark, "marked-squares.card.one-mark", "marked-squares.card.one-mark-text"),
        (least_side, "marked-squares.card.least-side", "marked-squares.card.least-side-text"),
        (own_lines, "marked-squares.card.own-lines", "marked-squares.card.own-lines-text"),
    ];
    cards.map(|(example, heading, text)| example.rule_card(heading, text, words)).into()
}

/// The cases that learners ask about.
pub fn case_cards(sides: LeastSides, words: &Words) -> Vec<Card> {
    let side = sides.white.max(2);
    let inside = two_white(sides, side + 1, side + 1).square(0, 0, side + 2).square(1, 1, side);
    let crossing = two_white(sides, side + 2, side + 2).square(0, 0, side + 1).square(2, 2, side);
    let along_side = two_white(sides, side + 1, side).square(0, 0, side + 1);
    let shared = two_white(sides, 2 * side, side + 1).square(0, 0, side).square(side, 1, side);
    let second_corner = two_white(sides, side + 1, side + 1).square(0, 0, side + 1);
    vec![
        inside.case_card("marked-squares.case.inside", words),
        crossing.case_card("marked-squares.case.crossing", words),
        along_side.case_card("marked-squares.case.along-side", words),
        shared.case_card("marked-squares.case.shared", words),
        second_corner.case_card("marked-squares.case.second-corner", words),
    ]
}

/// White marks at the origin and at (x, y).
fn two_white(sides: LeastSides, x: i32, y: i32) -> Example {
    Example::empty(sides).white(0, 0).white(x, y)
}

/// One of the author's positions. A mark that has no square yet breaks no rule.
pub fn position_card(board: &Board, squares: &Vec<Square>, words: &Words) -> Card {
    let figure = Drawing::of(board, squares).figure(words);
    match board.check(squares, words).violations().first() {
        Some(violation) => judged(figure, false, violation.message.clone(), words),
        None => judged(figure, true, String::new(), words),
    }
}

fn judged(figure: Figure, is_allowed: bool, text: String, words: &Words) -> Card {
    let (tone, key) =
        if is_allowed { (Tone::Good, "verdict.allowed") } else { (Tone::Bad, "verdict.forbidden") };
    Card { figures: vec![figure], tone, heading: say!(words, key), text }
}
