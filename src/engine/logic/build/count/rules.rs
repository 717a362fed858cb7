//! The rules that are looked at when one of their places changes.

use std::sync::Arc;

use super::bits::{Span, has_several, those};
use super::board::Board;
use super::circuit::{Circuit, Sheet};
use super::different::Different;
use super::layout::{Field, Layout};
use super::shapes::Shape;
use super::sums::{Linear, Tally};
use super::support::Support;
use super::table::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Broken,
    Open,
    /// It holds whatever else is chosen.
    Kept,
}

pub enum Rule {
    Tally(Tally),
    Support(Support),
    Linear { sum: Linear, span: Span, is_inside: bool },
    Cage { sum: Linear, sets: Vec<u64> },
    Table { fields: Vec<Field>, table: Arc<Table> },
    Different(Different),
    General { general: General, truth: bool },
}

impl Rule {
    /// `None` for a shape that conflicts and groups take care of.
    pub fn new(shape: &Shape, layout: &Layout) -> Option<Self> {
        Some(match shape {
            Shape::Exclusive { .. } | Shape::Pair { .. } => return None,
            Shape::Count { choices, span } => Self::Tally(Tally::new(choices, *span, layout)),
            &Shape::Linear { ref parts, span, is_inside } => {
                Self::Linear { sum: Linear::new(parts, layout), span, is_inside }
            }
            Shape::Cage { parts, sets } => {
                Self::Cage { sum: Linear::new(parts, layout), sets: sets.clone() }
            }
            Shape::Table { places, table } => {
                Self::Table { fields: layout.fields_of(places), table: table.clone() }
            }
            Shape::Different(items) => Self::Different(Different::new(items, layout)),
            Shape::Circuit { places, circuit, truth } => {
                Self::General { general: General::new(places, circuit, layout), truth: *truth }
            }
        })
    }

    /// Rules of a lower rank are cheaper, and are looked at first.
    pub fn rank(&self) -> usize {
        match self {
            Self::Tally(_) => 0,
            Self::Support(_) | Self::Table { .. } | Self::Linear { .. } | Self::Cage { .. } => 1,
            Self::Different(_) => 2,
            Self::General { general, .. } => 3 + general.circuit.cost,
        }
    }
}

/// A circuit, with a field in each slot.
pub struct General {
    fields: Vec<Field>,
    pub circuit: Arc<Circuit>,
}

impl General {
    pub fn new(places: &[usize], circuit: &Arc<Circuit>, layout: &Layout) -> Self {
        Self { fields: layout.fields_of(places), circuit: circuit.clone() }
    }

    /// Brings a sheet up to date with the board. It is made when it is first needed.
    pub fn load<'a>(&self, sheet: &'a mut Option<Box<Sheet>>, board: &mut Board) -> &'a mut Sheet {
        let sheet = sheet.get_or_insert_with(|| Box::new(self.circuit.sheet()));
        for (slot, field) in self.fields.iter().enumerate() {
            sheet.set(slot, board.values(*field));
        }
        board.steps += 10 + self.circuit.cost;
        sheet
    }

    pub fn narrow(&self, sheet: &mut Sheet, need: Span, board: &mut Board) -> Verdict {
        if need.covers(self.circuit.bounds(sheet)) {
            return Verdict::Kept;
        }
        let mut open = (0..self.fields.len()).filter(|slot| has_several(sheet.domains[*slot]));
        if let (Some(last), None) = (open.next(), open.next()) {
            // With one place left, to try each value is exact.
            let kept = those(sheet.domains[last], |value| {
                board.steps += self.circuit.cost;
                sheet.set(last, 1 << value);
                need.covers(self.circuit.bounds(sheet))
            });
            board.keep(self.fields[last], kept);
            return Verdict::Kept;
        }
        board.steps += self.circuit.cost;
        if !self.circuit.narrow(sheet, need) {
            return Verdict::Broken;
        }
        for (field, values) in self.fields.iter().zip(&sheet.domains) {
            board.keep(*field, *values);
        }
        Verdict::Open
    }
}
