//! Where each place is on the figure, and how what it holds is drawn. The build works it out.

use serde::{Deserialize, Serialize};

use crate::engine::states::Datum;
use crate::play::board::{Area, Face, Plan};
use crate::scene::figure::Xy;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Look {
    /// Only its bounds and its prints.
    pub plan: Plan,
    pub title: String,
    /// For each place.
    pub sites: Vec<Site>,
    /// Of the values that the build has seen, or that the author names.
    pub tokens: Vec<Token>,
    /// What a learner reads for a word, or for the name of a place.
    pub names: Vec<(String, String)>,
    /// The places that take the focus, in rows.
    pub stops: Vec<Vec<usize>>,
    /// The columns and rows of buttons, if taps cannot single out every move.
    pub pad: Option<(usize, usize)>,
    /// The author's moves whose places may be tapped in any order.
    pub unordered: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Site {
    pub name: String,
    pub area: Area,
    pub display: Display,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Display {
    Hidden,
    Token,
    Light,
    Line,
    Label,
    /// Counters in rows of `columns`, with room for `slots`. Their number is written after them.
    Heap {
        columns: i32,
        slots: i32,
    },
    /// Items from the bottom up.
    Stack {
        slots: i32,
    },
    /// Discs, as wide as their numbers are large.
    Peg {
        slots: i32,
        largest: i32,
    },
    /// A unit of water is `step` hundredths high.
    Jug {
        capacity: i32,
        step: i32,
    },
    Bank {
        columns: i32,
        slots: i32,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Token {
    pub value: Datum,
    pub base: Base,
    pub face: Face,
    /// The address of a picture, which takes the place of the face.
    pub image: Option<String>,
}

/// What a token's face is drawn on.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Base {
    Nothing,
    Tile,
    Disc(usize),
}

/// What is written after a heap takes this much of its width.
pub const COUNT_WIDTH: i32 = 36;

impl Look {
    pub fn token(&self, value: &Datum) -> Option<&Token> {
        self.tokens.iter().find(|token| token.value == *value)
    }

    pub fn name_of<'a>(&'a self, word: &'a str) -> &'a str {
        self.names.iter().find(|(known, _)| known == word).map_or(word, |(_, name)| name)
    }

    pub fn is_shown(&self, place: usize) -> bool {
        self.sites.get(place).is_some_and(|site| site.display != Display::Hidden)
    }

    /// The stop whose middle is nearest to a point, if the point is on it or close by.
    pub fn place_at(&self, (x, y): Xy) -> Option<usize> {
        const REACH: i32 = 12;
        let is_near = |place: &usize| {
            let area = &self.sites[*place].area;
            let ((middle_x, middle_y), (width, height)) = (area.centre(), area.room());
            (x - middle_x).abs() <= width / 2 + REACH && (y - middle_y).abs() <= height / 2 + REACH
        };
        let near = self.stops.iter().flatten().copied().filter(is_near);
        near.min_by_key(|place| {
            let (middle_x, middle_y) = self.sites[*place].area.centre();
            (x - middle_x).pow(2) + (y - middle_y).pow(2)
        })
    }

    /// Left and right go through all the stops in turn, so that each can be reached.
    pub fn stop_after(&self, from: usize, (across, down): Xy) -> Option<usize> {
        if down == 0 {
            let all = self.stops.concat();
            let at = all.iter().position(|place| *place == from)?;
            return all.get(at.checked_add_signed(across as isize)?).copied();
        }
        let at = self.stops.iter().position(|row| row.contains(&from))?;
        let row = self.stops.get(at.checked_add_signed(down as isize)?)?;
        let x_of = |place: usize| self.sites[place].area.centre().0;
        row.iter().copied().min_by_key(|place| (x_of(*place) - x_of(from)).abs())
    }
}

impl Site {
    /// The things in it that can move, each as its value. A heap's counters are all alike.
    pub fn pieces(&self, held: &Datum) -> Vec<Datum> {
        match (self.display, held) {
            (Display::Heap { slots, .. }, &Datum::Whole(count)) if count <= slots.into() => {
                vec![Datum::None; count.max(0) as usize]
            }
            (Display::Stack { .. } | Display::Peg { .. } | Display::Bank { .. }, _) => {
                held.items().map_or_else(|| vec![held.clone()], <[_]>::to_vec)
            }
            (Display::Token, Datum::None) => Vec::new(),
            (Display::Token | Display::Label, _) => vec![held.clone()],
            _ => Vec::new(),
        }
    }

    /// Where one of its `count` pieces is. More than were foreseen are squeezed in.
    pub fn slot(&self, index: usize, count: usize) -> Area {
        let (index, count) = (index as i32, count as i32);
        let ((x, y), (width, height)) = (self.area.centre(), self.area.room());
        let (columns, slots, room) = match self.display {
            Display::Heap { columns, slots } => (columns, slots, width - COUNT_WIDTH),
            Display::Bank { columns, slots } => (columns, slots, width),
            Display::Stack { slots } | Display::Peg { slots, .. } => {
                let step = (height / slots.max(count)).max(1);
                let centre = (x, y + height / 2 - index * step - step / 2);
                return Area::Box { centre, width, height: step };
            }
            _ => return self.area.clone(),
        };
        let across = room / columns;
        let down = (height / ((slots.max(count) + columns - 1) / columns)).max(1);
        let left = x - width / 2 + index % columns * across;
        let top = y - height / 2 + index / columns * down;
        Area::Box { centre: (left + across / 2, top + down / 2), width: across, height: down }
    }
}
