//! The builder's pad of values, its buttons, and its list of rules.

use super::LogicKit;
use super::hand::KEYS;
use super::piece::Pen;
use crate::base::words::Words;
use crate::kinds::logic::play::puzzle::{Entry, Token};
use crate::play::board::{Area, Board, Face, Glyph, Hand, Wash};
use crate::scene::figure::{Bounds, Figure};
use crate::scene::markup::class;
use crate::scene::{Block, Button, Html, Layout, Pad};

/// With more numbers than this to choose from, the pad has digits to type them with.
const MAX_NUMBER_BUTTONS: usize = 17;
/// The most buttons that fit across a phone, and the most letters that fit on each of those.
const MAX_COLUMNS: usize = 6;
const MAX_NARROW_LABEL: usize = 4;
const MAX_WIDE_COLUMNS: usize = 3;
/// On a phone, the places of a larger figure are too small for a thumb.
const MAX_SIZE_UNZOOMED: i32 = 400;
const SWATCH: i32 = 30;

fn is_numbers(tokens: &[Token]) -> bool {
    tokens.len() > MAX_NUMBER_BUTTONS
        && tokens.iter().all(|token| matches!(token, Token::Number(_)))
}

/// The digits, and whichever signs these numbers have.
fn keys_for(tokens: &[Token]) -> Vec<usize> {
    let has =
        |key: &str| tokens.iter().any(|it| matches!(it, Token::Number(text) if text.contains(key)));
    (0..KEYS.len()).filter(|key| *key < 10 || has(KEYS[*key])).collect()
}

impl LogicKit {
    /// Its size is that of the place with most to choose from, so that it never changes.
    pub(super) fn pad(&self, words: &Words) -> Block {
        let puzzle = self.puzzle();
        let label = say!(words, "logic.play.values");
        if self.is_painted {
            let count = puzzle.faces(0).len();
            let buttons = (1..=count).map(|value| value % count).map(|value| {
                let button = self.value_button(Entry { place: 0, value }, "brush", words);
                button.pressed(value == self.hand.brush)
            });
            return Pad { label, buttons: buttons.collect(), columns: count, rows: 1 }.to_block();
        }
        let count = |tokens: &Vec<Token>| {
            if is_numbers(tokens) { keys_for(tokens).len() } else { tokens.len() }
        };
        let most = 1 + puzzle.palettes.iter().map(count).max().unwrap_or(0);
        let is_long = |token: &Token| match token {
            Token::Number(text) => text.len() > MAX_NARROW_LABEL,
            _ => true,
        };
        let is_letter = |token: &Token| matches!(token, Token::Word(word) if word.len() == 1);
        let is_wide =
            puzzle.palettes.iter().flatten().any(|token| is_long(token) && !is_letter(token));
        let rows = most.div_ceil(if is_wide { MAX_WIDE_COLUMNS } else { MAX_COLUMNS });
        Pad { label, buttons: self.value_buttons(words), columns: most.div_ceil(rows), rows }
            .to_block()
    }

    fn value_buttons(&self, words: &Words) -> Vec<Button> {
        let place = self.place_at(self.hand.cursor).unwrap_or(0);
        let tokens = self.puzzle().tokens(place);
        let mut buttons = Vec::new();
        if is_numbers(tokens) {
            for key in keys_for(tokens) {
                buttons.push(Button::new(KEYS[key].to_owned(), format!("key {key}")));
            }
        } else {
            // A digit keeps its button, even where the digit before it is not allowed.
            let all = self.puzzle().palettes.iter().fold(tokens, |most, other| {
                let has_more = !is_numbers(other) && most.iter().all(|token| other.contains(token));
                if has_more && other.len() > most.len() { other } else { most }
            });
            for token in all {
                match (tokens.iter().position(|own| own == token), token) {
                    (Some(value), _) => {
                        buttons.push(self.value_button(Entry { place, value }, "value", words))
                    }
                    (None, Token::Number(text) | Token::Word(text)) => {
                        buttons.push(Button::new(text.clone(), "value").enabled(false));
                    }
                    _ => {}
                }
            }
        }
        buttons.push(erase(words));
        buttons
    }

    fn value_button(&self, entry: Entry, verb: &str, words: &Words) -> Button {
        let name = self.puzzle().value_name(entry.place, entry.value, words);
        let face = self.puzzle().face(entry);
        let is_plain =
            face.wash == Wash::None && matches!(&face.glyph, Glyph::Text(text) if *text == name);
        let button = Button::new(name, format!("{verb} {}", entry.value));
        if is_plain { button } else { button.picture(self.swatch(face)) }
    }

    fn swatch(&self, face: &Face) -> Figure {
        const MIDDLE: i32 = SWATCH / 2;
        let area = match self.puzzle().places[0].spot.is_line() {
            true => Area::Line(vec![(4, MIDDLE), (SWATCH - 4, MIDDLE)]),
            false => Area::Box { centre: (MIDDLE, MIDDLE), width: SWATCH, height: SWATCH },
        };
        let mut shapes = Vec::from_iter(face.wash(&area, Hand::Learner));
        let glyph = match face.glyph {
            // The whole word is beside it.
            Glyph::Text(ref text) if *text != face.short => Glyph::None,
            _ => face.glyph.clone(),
        };
        Face { glyph, ..face.clone() }.draw(&area, Hand::Learner, &mut shapes);
        let mut figure =
            Figure::new(Bounds::around(SWATCH, SWATCH, 0), SWATCH, String::new()).role("places");
        for shape in shapes {
            figure.add(shape);
        }
        figure
    }

    pub(super) fn main_buttons(&self, words: &Words) -> Vec<Button> {
        let pen =
            |key, action, pen| Button::new(say!(words, key), action).pressed(self.hand.pen == pen);
        let mut buttons = vec![pen("logic.play.pencil", "pencil", Pen::Pencil).shortcut("?")];
        if !self.is_painted {
            buttons.push(pen("logic.play.strike", "strike", Pen::Strike).shortcut("!"));
        }
        if self.task.checks_on_request || self.is_painted && self.task.blank_counts_at(0) {
            buttons.push(Button::new(say!(words, "logic.play.check"), "check").shortcut("="));
        }
        let Bounds { width, height, .. } = self.puzzle().look.plan.bounds();
        if width.max(height) > MAX_SIZE_UNZOOMED {
            let zoom = Button::new(say!(words, "logic.play.zoom"), "zoom");
            buttons.push(zoom.pressed(self.hand.is_zoomed).shortcut("Plus"));
        }
        buttons
    }

    pub(super) fn arrows(&self, words: &Words) -> Block {
        let mut buttons = Button::arrows(1, words);
        if self.is_painted {
            buttons.extend([Button::new(say!(words, "logic.play.paint"), "paint"), erase(words)]);
        }
        Block::Buttons { label: String::new(), layout: Layout::Even, buttons }
    }

    /// A table of unknowns is nothing without its rules, so there they are not folded away.
    pub(super) fn rules_in_reach(&self, words: &Words) -> Block {
        let list = Block::Written(Html::written(|out| {
            out.nest("ul", &[class("play-rules")], |out| {
                for line in &self.task.rules {
                    out.leaf("li", &[], line);
                }
            });
        }));
        if matches!(self.puzzle().board, Board::Named(_)) {
            return list;
        }
        let label = say!(words, "logic.play.rules");
        Block::Fold { key: "rules".to_owned(), label, inside: vec![list].into() }
    }
}

fn erase(words: &Words) -> Button {
    Button::new(say!(words, "logic.play.erase"), "erase").shortcut("Delete")
}
