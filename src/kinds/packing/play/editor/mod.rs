//! The editor: its state, its saved positions, and what each action does.

mod entry;
mod hint;
mod moves;
mod panel;

use super::Setup;
use super::answer::{self, Quantity};
use super::decimal::Decimal;
use super::layout::{Layout, Placement};
use crate::base::words::Words;
use crate::play::hint::{Hinting, Move};
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::{Action, Face, Tools, Widget};
use hint::Change;

/// A piece's x, y, rotated and turn.
const NUMBERS_PER_PIECE: usize = 4;

pub struct Editor {
    setup: Setup,
    layout: Layout,
    chosen: usize,
    snaps: bool,
    /// Where the chosen piece is while it is being dragged. Only a drop makes that a move.
    dragged: Option<Placement>,
    /// The smallest valid layout that the learner has made.
    personal_best: Option<Layout>,
    /// Why the last entry or file was refused.
    refusal: Option<String>,
    hinting: Hinting<Change>,
    /// Whether the last action moved a piece as a hint said. It may well have landed on others.
    has_just_taken_hint: bool,
}

fn to_numbers(layout: &Layout) -> Vec<i64> {
    let mut numbers = vec![layout.side.0];
    for at in &layout.placements {
        numbers.extend([at.x.0, at.y.0, i64::from(at.rotated), at.turn.0]);
    }
    numbers
}

fn read_quantity(quantity: Quantity, billionths: i64) -> Option<Decimal> {
    let value = quantity.within_limits(Ok(Decimal::bounded(billionths))).ok()?;
    (value.0 == billionths).then_some(value)
}

fn read_placement(numbers: &[i64]) -> Option<Placement> {
    let &[x, y, rotated @ (0 | 1), turn] = numbers else { return None };
    Some(Placement {
        x: read_quantity(Quantity::X, x)?,
        y: read_quantity(Quantity::Y, y)?,
        rotated: rotated == 1,
        turn: read_quantity(Quantity::Turn, turn)?,
    })
}

impl Editor {
    pub fn new(setup: Setup) -> Self {
        Self {
            layout: setup.opening.clone(),
            chosen: setup.opening.placements.len() - 1,
            setup,
            snaps: true,
            dragged: None,
            personal_best: None,
            refusal: None,
            hinting: Hinting::default(),
            has_just_taken_hint: false,
        }
    }

    fn read_layout(&self, numbers: &[i64]) -> Option<Layout> {
        let (side, entries) = numbers.split_first()?;
        if entries.len() != NUMBERS_PER_PIECE * self.layout.placements.len() {
            return None;
        }
        let placements = entries.chunks(NUMBERS_PER_PIECE).map(read_placement);
        let placements = placements.collect::<Option<_>>()?;
        Some(Layout { side: read_quantity(Quantity::Side, *side)?, placements })
    }

    fn placement(&mut self) -> &mut Placement {
        &mut self.layout.placements[self.chosen]
    }

    /// Whether the learner has got as far as the goal, or else as this site has.
    fn is_finished(&self) -> bool {
        let target = self.setup.goal.unwrap_or(self.setup.best.side);
        self.layout.side <= target && self.setup.pieces.accepts(&self.layout)
    }

    fn press_hint(&mut self, words: &Words) {
        let mut hinting = std::mem::take(&mut self.hinting);
        hinting.press(|| self.hint(words));
        self.hinting = hinting;
        if let Some(piece) = self.hinted_piece() {
            self.chosen = piece;
        }
    }

    fn accept_hint(&mut self) {
        let Some(&Move::Put(change)) = self.hinting.offer() else { return };
        change.apply(&mut self.layout);
        if let Change::Piece(index, _) = change {
            self.chosen = index;
            self.has_just_taken_hint = true;
        }
    }

    fn apply(&mut self, action: &Action, words: &Words) -> Result<(), String> {
        let count = self.layout.placements.len();
        let dragged = self.dragged.take();
        self.has_just_taken_hint = false;
        match (action.name, &action.numbers[..]) {
            ("grab", _) => self.chosen = action.index(count).unwrap_or(self.chosen),
            ("choose", [1]) => self.chosen = (self.chosen + 1) % count,
            ("choose", [-1]) => self.chosen = (self.chosen + count - 1) % count,
            ("drag", &[right, down, ..]) => self.dragged = Some(self.dragged_by(right, down)),
            ("drop", []) => *self.placement() = dragged.unwrap_or(*self.placement()),
            ("put", &[x, y]) => *self.placement() = self.centred_on(x, y),
            ("move", &[right @ -1..=1, up @ -1..=1]) => *self.placement() = self.nudged(right, up),
            ("rotate", []) => self.placement().rotated ^= true,
            ("turn", &[by @ (-1 | 1)]) => self.turn(by),
            ("side", &[by @ (-1 | 1)]) => self.resize(by),
            ("snap", []) => self.snaps = !self.snaps,
            ("mine", []) => {
                self.layout = self.personal_best.as_ref().unwrap_or(&self.layout).clone()
            }
            ("hint", []) => self.press_hint(words),
            ("accept", []) => self.accept_hint(),
            ("set", []) => self.type_in(action.values, words)?,
            ("import", []) => self.import(action.values.first().unwrap_or(&""), words)?,
            _ => {}
        }
        Ok(())
    }

    /// The layout that the page opens with is not the learner's own. If that is the site's best,
    /// nothing is until it has been beaten.
    fn note_personal_best(&mut self) {
        let is_smaller =
            self.personal_best.as_ref().is_none_or(|best| self.layout.side < best.side);
        let is_own = if self.setup.opening == self.setup.best {
            self.layout.side < self.setup.best.side
        } else {
            self.layout != self.setup.opening
        };
        if is_smaller && is_own && self.setup.pieces.accepts(&self.layout) {
            self.personal_best = Some(self.layout.clone());
        }
    }
}

impl Widget for Editor {
    /// The side, then each piece's x, y, rotated and turn. Lengths and turns are in billionths.
    fn position(&self) -> Vec<i64> {
        to_numbers(&self.layout)
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.layout = self.read_layout(position)?;
        self.dragged = None;
        self.refusal = None;
        self.has_just_taken_hint = false;
        self.hinting.clear();
        Some(())
    }

    fn act(&mut self, action: &Action, words: &Words) {
        let before = self.layout.clone();
        self.refusal = self.apply(action, words).err();
        if self.layout == before {
            return;
        }
        if !self.is_following_hint(&before) {
            self.hinting.clear();
        }
        self.note_personal_best();
    }

    fn to_visit(&self, action: &Action) -> Option<Vec<i64>> {
        match action.name {
            "shelf" if self.setup.offers_shelf() => Some(to_numbers(&self.setup.shelf)),
            "best" if self.setup.goal.is_none() => Some(to_numbers(&self.setup.best)),
            _ => None,
        }
    }

    fn face(&self, words: &Words) -> Face {
        Face::Framed(Box::new(self.frame(words)))
    }

    fn is_done(&self) -> bool {
        self.setup.goal.is_some() && self.is_finished()
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.setup.pieces.check_silently(&self.layout))
    }

    /// In the form of a position.
    fn record(&self) -> Vec<i64> {
        self.personal_best.as_ref().map_or(Vec::new(), to_numbers)
    }

    fn restore_record(&mut self, record: &[i64]) {
        let layout = self.read_layout(record);
        self.personal_best = layout.filter(|layout| self.setup.pieces.accepts(layout));
    }

    fn file(&self) -> Option<String> {
        Some(answer::write(&self.setup.pieces, &self.layout))
    }
}
