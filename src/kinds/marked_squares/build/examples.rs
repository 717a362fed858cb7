//! Small boards that show what the rules allow. Their verdicts come from the checker.

use super::fixture::name_marks;
use crate::base::words::Words;
use crate::kinds::marked_squares::play::board::{Board, Mark, Point, Square};
use crate::kinds::marked_squares::play::figure::Drawing;
use crate::play::rules::Rules;
use crate::scene::{Card, Tone};

pub struct Example {
    board: Board,
    squares: Vec<Square>,
}

impl Example {
    /// The smallest board around `squares`, which are (x, y, side). Marks are (x, y, is black).
    fn new(least_sides: [i32; 2], marks: &[(i32, i32, bool)], squares: &[(i32, i32, i32)]) -> Self {
        let mark = |&(x, y, is_black): &(i32, i32, bool)| Mark {
            id: String::new(),
            at: Point(x, y),
            is_black,
            least_side: least_sides[usize::from(is_black)],
        };
        let mut marks: Vec<_> = marks.iter().map(mark).collect();
        name_marks(&mut marks);
        let width = squares.iter().map(|(x, _, side)| x + side).max().unwrap_or(1);
        let height = squares.iter().map(|(_, y, side)| y + side).max().unwrap_or(1);
        let squares = squares.iter().map(|&(x, y, side)| Square { x, y, side }).collect();
        Self { board: Board { width, height, marks }, squares }
    }

    fn drawing(&self) -> Drawing<'_> {
        Drawing { shows_axes: false, ..Drawing::of(&self.board, &self.squares) }
    }
}

/// One card for each rule, with this board's least sides.
pub fn rule_cards(sides: [i32; 2], words: &Words) -> Vec<Card> {
    let [white, black] = sides;
    let s = white.max(2);
    let examples = [
        ("one-square", Example::new(sides, &[(0, 0, false)], &[(0, 0, s + 1)])),
        ("one-mark", Example::new(sides, &[(0, s + 1, false), (s, 1, true)], &[(0, 0, s + 1)])),
        (
            "least-side",
            Example::new(
                sides,
                &[(0, 0, false), (white + 1, 0, true)],
                &[(0, 0, white), (white + 1, 0, black)],
            ),
        ),
        (
            "own-lines",
            Example::new(sides, &[(0, 0, false), (s + 1, s + 1, false)], &[(0, 0, s), (1, 1, s)]),
        ),
    ];
    let card = |(name, example): (&str, Example)| Card {
        figures: vec![example.drawing().figure(words)],
        tone: Tone::Plain,
        heading: say!(words, &format!("marked-squares.card.{name}")),
        text: say!(
            words,
            &format!("marked-squares.card.{name}-text"),
            white = white,
            black = black
        ),
    };
    examples.into_iter().map(card).collect()
}

/// The cases that learners ask about.
pub fn verdict_cards(sides: [i32; 2], words: &Words) -> Vec<Card> {
    let s = sides[0].max(2);
    let two = |x, y, squares: &[_]| Example::new(sides, &[(0, 0, false), (x, y, false)], squares);
    let examples = [
        ("inside", two(s + 1, s + 1, &[(0, 0, s + 2), (1, 1, s)])),
        ("crossing", two(s + 2, s + 2, &[(0, 0, s + 1), (2, 2, s)])),
        ("along-side", two(s + 1, s, &[(0, 0, s + 1)])),
        ("shared", two(2 * s, s + 1, &[(0, 0, s), (s, 1, s)])),
        ("second-corner", two(s + 1, s + 1, &[(0, 0, s + 1)])),
    ];
    let card = |(name, example): (&str, Example)| {
        verdict_card(example.drawing(), &say!(words, &format!("marked-squares.case.{name}")), words)
    };
    examples.into_iter().map(card).collect()
}

/// A picture with the checker's word on it. A mark that has no square yet breaks no rule.
pub fn verdict_card(drawing: Drawing, case: &str, words: &Words) -> Card {
    let verdict = drawing.board.check(&drawing.squares.to_vec());
    let (tone, key, text) = match verdict.violations().first() {
        None => (Tone::Good, "verdict.allowed", String::new()),
        // Without axes, the checker's coordinates would mean nothing.
        Some(_) if !drawing.shows_axes => (Tone::Bad, "verdict.forbidden", String::new()),
        Some(broken) => (Tone::Bad, "verdict.forbidden", broken.message(Board::KIND, words)),
    };
    let text = [case, &text].join(" ").trim().to_owned();
    Card { figures: vec![drawing.figure(words)], tone, heading: say!(words, key), text }
}
