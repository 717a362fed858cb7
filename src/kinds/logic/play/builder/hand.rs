//! What taps, drags and keys do.

use super::LogicKit;
use super::piece::{self, Pen, Piece};
use crate::base::words::Words;
use crate::kinds::logic::play::puzzle::{Entry, Token};
use crate::play::board::{Glyph, Spot};
use crate::play::builder::Remark;
use crate::play::widget::Action;
use crate::scene::figure::Xy;

/// A drag is followed in steps this long, so that a quick one misses nothing.
const STRIDE: i32 = 8;
/// No figure reaches this far.
const FAR: i64 = 20_000;
/// The characters of a pad of digits. `key N` types one.
pub const KEYS: [&str; 13] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", ".", "/"];

pub struct Hand {
    pub cursor: Spot,
    /// A board that is painted by touch has no use for it.
    pub shows_cursor: bool,
    pub pen: Pen,
    /// The value that is painted.
    pub brush: usize,
    /// Whether the learner has asked what is wrong with the board as it is.
    pub has_asked: bool,
    /// Whether the board is enlarged. The page's styles do that.
    pub is_zoomed: bool,
    /// The keys so far, and the board before the first of them.
    typing: Option<(String, Vec<Piece>)>,
    pub stroke: Option<Stroke>,
}

/// A drag. It changes the board when it ends, so that one undo takes it back.
#[derive(Default)]
pub struct Stroke {
    last: Option<Xy>,
    places: Vec<usize>,
}

impl Hand {
    pub fn at(cursor: Spot) -> Self {
        Self {
            cursor,
            shows_cursor: false,
            pen: Pen::Ink,
            brush: 1,
            has_asked: false,
            is_zoomed: false,
            typing: None,
            stroke: None,
        }
    }

    pub fn settle(&mut self) {
        self.has_asked = false;
        self.typing = None;
        self.stroke = None;
    }

    fn switch_to(&mut self, pen: Pen) {
        self.pen = if self.pen == pen { Pen::Ink } else { pen };
    }

    fn piece(&self, place: usize, value: usize) -> Piece {
        Piece { entry: Entry { place, value }, pen: self.pen }
    }

    /// A stroke that starts on what it would paint rubs that out instead.
    pub fn apply_stroke(&self, pieces: &mut Vec<Piece>) {
        let places = self.stroke.as_ref().map_or(&[][..], |stroke| &stroke.places);
        let rubs = places.first().is_some_and(|at| self.piece(*at, self.brush).is_on_show(pieces));
        for &place in places {
            let piece = self.piece(place, self.brush);
            if rubs { piece.take_from(pieces) } else { piece.put_among(pieces) }
        }
    }
}

fn within(number: i64, limit: i64) -> i32 {
    number.clamp(-limit, limit) as i32
}

impl LogicKit {
    pub(super) fn use_hand(
        &mut self,
        action: &Action,
        pieces: &mut Vec<Piece>,
        words: &Words,
    ) -> Option<Remark<Piece>> {
        let before = pieces.clone();
        let typing = self.hand.typing.take();
        let refusal = match (action.name, &action.numbers[..]) {
            ("value", _) => self.write(action, pieces, words)?,
            ("key", _) => self.type_key(KEYS[action.index(KEYS.len())?], typing, pieces, words),
            ("type", _) => self.type_key(action.values.first()?, typing, pieces, words),
            _ => {
                self.handle(action, pieces)?;
                None
            }
        };
        if let Some(refusal) = refusal {
            return Some(Remark::refusal(refusal));
        }
        self.hand.has_asked &= *pieces == before;
        Some(Remark::plain(self.standing(pieces, words)))
    }

    fn handle(&mut self, action: &Action, pieces: &mut Vec<Piece>) -> Option<()> {
        match (action.name, &action.numbers[..]) {
            ("tap" | "go", _) => {
                self.hand.cursor = self.puzzle().places[action.index(self.is_given.len())?].spot;
                self.hand.shows_cursor = action.name == "go";
                if action.name == "tap" {
                    self.paint(pieces);
                }
            }
            ("paint", []) => {
                self.hand.shows_cursor = true;
                self.paint(pieces);
            }
            ("move", &[across, down]) => self.step((within(across, 1), within(down, 1)))?,
            ("trail", &[across, down]) if self.is_painted => {
                self.lay(pieces);
                self.step((within(across, 1), within(down, 1)));
                self.lay(pieces);
            }
            ("brush", _) => self.hand.brush = action.index(self.puzzle().faces(0).len())?,
            ("erase", []) => piece::erase(pieces, self.open_place_at(self.hand.cursor)?),
            ("pencil", []) => self.hand.switch_to(Pen::Pencil),
            ("strike", []) if !self.is_painted => self.hand.switch_to(Pen::Strike),
            ("zoom", []) => self.hand.is_zoomed = !self.hand.is_zoomed,
            ("check", []) => self.hand.has_asked = true,
            ("stroke", []) if self.is_painted => self.hand.stroke = Some(Stroke::default()),
            ("drag", &[across, down, x, y]) => {
                let to = (within(x, FAR), within(y, FAR));
                self.follow((to.0 - within(across, FAR), to.1 - within(down, FAR)), to)?;
            }
            ("drop", []) => {
                self.hand.apply_stroke(pieces);
                self.hand.stroke.take()?;
            }
            ("cancel", []) => self.hand.stroke = None,
            _ => return None,
        }
        Some(())
    }

    fn step(&mut self, way: Xy) -> Option<()> {
        self.hand.shows_cursor = true;
        self.hand.cursor = self.puzzle().look.plan.step(&self.stops, self.hand.cursor, way)?;
        Some(())
    }

    fn lay(&self, pieces: &mut Vec<Piece>) {
        if let Some(place) = self.open_place_at(self.hand.cursor) {
            self.hand.piece(place, self.hand.brush).put_among(pieces);
        }
    }

    /// Puts the brush's value at the cursor, or takes it away. More taps give more lines.
    fn paint(&self, pieces: &mut Vec<Piece>) {
        let place = self.open_place_at(self.hand.cursor).filter(|_| self.is_painted);
        let Some(place) = place else { return };
        let Hand { brush, pen, .. } = self.hand;
        let count = self.puzzle().faces(place).len();
        let last = if brush > 0 && pen == Pen::Ink { count - 1 } else { brush };
        match (brush..=last).find(|value| self.hand.piece(place, *value).is_on_show(pieces)) {
            Some(value) if value == last => self.hand.piece(place, value).take_from(pieces),
            found => {
                self.hand.piece(place, found.map_or(brush, |value| value + 1)).put_among(pieces)
            }
        }
    }

    fn follow(&mut self, start: Xy, to: Xy) -> Option<()> {
        let mut stroke = self.hand.stroke.take()?;
        let from = stroke.last.replace(to).unwrap_or(start);
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let strides = (across.abs().max(down.abs()) / STRIDE).clamp(1, 200);
        for stride in 0..=strides {
            let point = (from.0 + across * stride / strides, from.1 + down * stride / strides);
            let puzzle = &self.task.puzzle;
            let touched =
                puzzle.places.iter().position(|at| puzzle.look.plan.is_touched(at.spot, point));
            if let Some(place) =
                touched.filter(|at| !self.is_given[*at] && !stroke.places.contains(at))
            {
                stroke.places.push(place);
                self.hand.cursor = puzzle.places[place].spot;
            }
        }
        self.hand.shows_cursor = false;
        self.hand.stroke = Some(stroke);
        Some(())
    }

    /// The cursor's place, or why nothing can be written there.
    fn writable(&self, words: &Words) -> Result<usize, String> {
        let is_given = self.place_at(self.hand.cursor).is_some();
        let key = if is_given { "logic.play.given" } else { "logic.play.no-place" };
        self.open_place_at(self.hand.cursor).ok_or_else(|| say!(words, key))
    }

    /// A mark that is there already goes away.
    fn enter(&self, place: usize, value: usize, pieces: &mut Vec<Piece>) {
        let piece = self.hand.piece(place, value);
        if piece.pen != Pen::Ink && piece.is_on_show(pieces) {
            piece.take_from(pieces);
        } else {
            piece.put_among(pieces);
        }
    }

    /// Gives any refusal, or `None` for an action that makes no sense.
    fn write(
        &self,
        action: &Action,
        pieces: &mut Vec<Piece>,
        words: &Words,
    ) -> Option<Option<String>> {
        Some(match self.writable(words) {
            Ok(place) => {
                self.enter(place, action.index(self.puzzle().faces(place).len())?, pieces);
                None
            }
            Err(refusal) => Some(refusal),
        })
    }

    /// A key adds to those before it if some value starts so. Gives any refusal.
    fn type_key(
        &mut self,
        key: &str,
        typing: Option<(String, Vec<Piece>)>,
        pieces: &mut Vec<Piece>,
        words: &Words,
    ) -> Option<String> {
        let place = match self.writable(words) {
            Ok(place) => place,
            Err(refusal) => return Some(refusal),
        };
        let longer = typing.map(|(keys, before)| (keys + key, before));
        for (keys, before) in longer.into_iter().chain([(key.to_owned(), pieces.clone())]) {
            let Some(value) = self.typed_value(place, &keys, words) else { continue };
            if let Some(value) = value {
                pieces.clone_from(&before);
                self.enter(place, value, pieces);
            }
            self.hand.typing = Some((keys, before));
            return None;
        }
        Some(say!(words, "logic.play.no-such-value", key = key))
    }

    /// `None` if no value starts with these keys. The start of a word is enough, but that of a
    /// number is not.
    fn typed_value(&self, place: usize, keys: &str, words: &Words) -> Option<Option<usize>> {
        let puzzle = self.puzzle();
        let mut found = None;
        for (value, token) in puzzle.tokens(place).iter().enumerate() {
            let spelling = match token {
                Token::Number(text) | Token::Word(text) => text.clone(),
                _ => puzzle.value_name(place, value, words),
            };
            let is_cross = puzzle.faces(place)[value].glyph == Glyph::Cross;
            if spelling.eq_ignore_ascii_case(keys) || is_cross && keys.eq_ignore_ascii_case("x") {
                return Some(Some(value));
            }
            if spelling.get(..keys.len()).is_some_and(|start| start.eq_ignore_ascii_case(keys)) {
                found = found.or(Some((!matches!(token, Token::Number(_))).then_some(value)));
            }
        }
        found
    }
}
