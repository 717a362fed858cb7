//! The editor's state and moves. `panel` shows it.

use super::answer::{self, Quantity};
use super::decimal::{Decimal, MAX_UNITS, ONE};
use super::figure::UNITS;
use super::geometry::Outline;
use super::layout::{Layout, Placement};
use super::{Setup, panel};
use crate::base::json::Json;
use crate::base::number;
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::{Action, Tools, Widget};
use crate::scene::Scene;

pub struct Editor {
    pub setup: Setup,
    pub layout: Layout,
    pub chosen: usize,
    pub snaps: bool,
    /// Where the chosen piece is while it is being dragged. Only a drop makes that a move.
    pub dragged: Option<Placement>,
    /// The smallest valid layout that the learner has made.
    pub personal_best: Option<Layout>,
    /// Why the last entry or file was refused.
    pub refusal: Option<String>,
}

fn rounded(value: i64, step: i64) -> i64 {
    (value + step / 2).div_euclid(step) * step
}

fn to_numbers(layout: &Layout) -> Vec<i64> {
    let mut numbers = vec![layout.side.0];
    for at in &layout.placements {
        numbers.extend([at.x.0, at.y.0, i64::from(at.rotated), at.turn.0]);
    }
    numbers
}

impl Editor {
    pub fn new(setup: Setup) -> Self {
        let layout = setup.opening.clone();
        let chosen = layout.placements.len() - 1;
        Self {
            setup,
            layout,
            chosen,
            snaps: true,
            dragged: None,
            personal_best: None,
            refusal: None,
        }
    }

    fn layout_from(&self, numbers: &[i64]) -> Option<Layout> {
        let value = |key, number: i64| {
            Quantity::within_limits(key, Ok(Decimal::bounded(number)))
                .ok()
                .filter(|value| value.0 == number)
        };
        let placement = |entry: &[i64]| {
            let &[x, y, rotated @ (0 | 1), turn] = entry else { return None };
            Some(Placement {
                x: value(Quantity::X, x)?,
                y: value(Quantity::Y, y)?,
                rotated: rotated == 1,
                turn: value(Quantity::Turn, turn)?,
            })
        };
        let (side, entries) = numbers
            .split_first()
            .filter(|(_, entries)| entries.len() == 4 * self.layout.placements.len())?;
        Some(Layout {
            side: value(Quantity::Side, *side)?,
            placements: entries.chunks(4).map(placement).collect::<Option<_>>()?,
        })
    }

    /// How much of the plane to show: the square, and anything that sticks out a little.
    pub fn extent(&self) -> i64 {
        let outlines = self.setup.pieces.outlines(&self.layout);
        let reach =
            outlines.iter().map(|outline| outline.bounds[0][1].max(outline.bounds[1][1])).max();
        reach
            .unwrap_or(0)
            .clamp(self.layout.side.0, self.setup.shelf.side.0.max(self.layout.side.0) * 2)
    }

    fn step(&self) -> i64 {
        if self.snaps { ONE } else { ONE / 10 }
    }

    fn drag(&mut self, right: i64, down: i64) {
        let (extent, from) = (self.extent(), self.layout.placements[self.chosen]);
        let outlines = self.setup.pieces.outlines(&self.layout);
        let moved = |axis: usize, start: Decimal, units: i64| {
            let [least, most] = outlines[self.chosen].bounds[axis];
            let distance = extent / i64::from(UNITS) * units.clamp(-100_000, 100_000);
            let distance = distance.min(extent - most).max(-least);
            let pull = self
                .pull(&outlines, axis, [least + distance, most + distance], extent / 70)
                .filter(|_| self.snaps);
            Decimal::bounded(match pull {
                Some(pull) => start.0 + distance + pull,
                None => rounded(start.0 + distance, if self.snaps { ONE } else { ONE / 100 }),
            })
        };
        self.dragged = Some(Placement {
            x: moved(0, from.x, right),
            y: moved(1, from.y, down.saturating_neg()),
            ..from
        });
    }

    /// The shortest way within `reach` for a piece with these edges to touch a wall or a piece.
    fn pull(
        &self,
        outlines: &[Outline],
        axis: usize,
        [least, most]: [i64; 2],
        reach: i64,
    ) -> Option<i64> {
        let others = outlines.iter().enumerate().filter(|(index, _)| *index != self.chosen);
        let stops =
            others.map(|(_, outline)| outline.bounds[axis]).chain([[self.layout.side.0, 0]]);
        let pulls = stops.flat_map(|[start, end]| [start - most, end - least]);
        pulls.min_by_key(|pull| pull.abs()).filter(|pull| pull.abs() <= reach)
    }

    /// The form's fields are x, y, turn and side.
    fn type_in(&mut self, values: &[&str], words: &Words) -> Result<(), String> {
        let read = |index: usize, key: Quantity| {
            let text = number::to_ascii(values.get(index).unwrap_or(&""))
                .trim_matches(' ')
                .replace(',', ".")
                .replace("-.", "-0.");
            let text = if text.starts_with('.') { format!("0{text}") } else { text };
            let place = say!(words, "packing.piece", piece = self.chosen + 1);
            key.within_limits(Decimal::parse(&text))
                .map_err(|why| say!(words, why, place = place, key = key.key(), limit = MAX_UNITS))
        };
        let (x, y, turn, side) = (
            read(0, Quantity::X)?,
            read(1, Quantity::Y)?,
            read(2, Quantity::Turn)?,
            read(3, Quantity::Side)?,
        );
        let placement = &mut self.layout.placements[self.chosen];
        (placement.x, placement.y, placement.turn, self.layout.side) = (x, y, turn, side);
        Ok(())
    }

    fn import(&mut self, text: &str, words: &Words) -> Result<(), String> {
        let pieces = &self.setup.pieces;
        let layout = Json::parse(text, words)
            .and_then(|json| answer::read(&json, words))
            .map_err(|fault| fault.message)?;
        if layout.placements.len() != pieces.list.len() {
            return Err(pieces.check(&layout, words).violations()[0].message.clone());
        }
        self.layout = layout;
        Ok(())
    }

    fn is_valid(&self, layout: &Layout) -> bool {
        self.setup.pieces.accepts(layout)
    }

    /// Layouts that the page hands out are not the learner's own.
    fn note_personal_best(&mut self) {
        let is_given = self.layout == self.setup.shelf
            || self.layout == self.setup.opening
            || self.setup.best.as_ref() == Some(&self.layout);
        let is_smaller =
            self.personal_best.as_ref().is_none_or(|best| self.layout.side < best.side);
        if is_smaller && !is_given && self.is_valid(&self.layout) {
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
        self.layout = self.layout_from(position)?;
        (self.dragged, self.refusal) = (None, None);
        Some(())
    }

    fn act(&mut self, action: &Action, words: &Words) {
        let (count, step, dragged) =
            (self.layout.placements.len(), self.step(), self.dragged.take());
        let placement = &mut self.layout.placements[self.chosen];
        let mut outcome = Ok(());
        match (action.name, &action.numbers[..]) {
            ("grab", _) => self.chosen = action.index(count).unwrap_or(self.chosen),
            ("drag", &[right, down]) => return self.drag(right, down),
            ("drop", []) => *placement = dragged.unwrap_or(*placement),
            ("choose", &[by @ (-1 | 1)]) => {
                self.chosen = (self.chosen + count).wrapping_add_signed(by as isize) % count
            }
            ("move", &[right @ -1..=1, up @ -1..=1]) => {
                let moved = |from: Decimal, by: i64| {
                    if by == 0 { from } else { Decimal::bounded(rounded(from.0 + by * step, step)) }
                };
                (placement.x, placement.y) = (moved(placement.x, right), moved(placement.y, up));
            }
            ("rotate", []) => placement.rotated = !placement.rotated,
            ("turn", &[by @ (-1 | 1)]) => {
                placement.turn = Decimal((placement.turn.0 + by * step / 20).clamp(-ONE, ONE))
            }
            ("side", &[by @ (-1 | 1)]) => {
                self.layout.side =
                    Decimal::bounded(rounded(self.layout.side.0 + by * step, step).max(step))
            }
            ("snap", []) => self.snaps = !self.snaps,
            ("shelf", []) => self.layout = self.setup.shelf.clone(),
            ("best", []) => self.layout = self.setup.best.as_ref().unwrap_or(&self.layout).clone(),
            ("mine", []) => {
                self.layout = self.personal_best.as_ref().unwrap_or(&self.layout).clone()
            }
            ("set", []) => outcome = self.type_in(action.values, words),
            ("import", []) => outcome = self.import(action.values.first().unwrap_or(&""), words),
            _ => {}
        }
        self.refusal = outcome.err();
        if !matches!(action.name, "grab" | "choose" | "snap") {
            self.note_personal_best();
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        panel::scene(self, words)
    }

    fn is_done(&self) -> bool {
        self.setup.goal.is_some_and(|goal| self.layout.side <= goal) && self.is_valid(&self.layout)
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.setup.pieces.check_silently(&self.layout))
    }

    /// In the form of a position.
    fn record(&self) -> Vec<i64> {
        self.personal_best.as_ref().map(to_numbers).unwrap_or_default()
    }

    fn restore_record(&mut self, record: &[i64]) {
        self.personal_best = self.layout_from(record).filter(|layout| self.is_valid(layout));
    }

    fn file(&self) -> Option<String> {
        Some(answer::write(&self.setup.pieces, &self.layout))
    }
}
