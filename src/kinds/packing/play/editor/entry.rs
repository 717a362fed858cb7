//! Exact values that the learner types, and layouts that they load. An error is the message.

use super::Editor;
use crate::base::json::Json;
use crate::base::number::{self, Number};
use crate::base::words::Words;
use crate::kinds::packing::play::answer::{self, Quantity};
use crate::kinds::packing::play::decimal::{Decimal, MAX_UNITS, ONE};

/// The form's fields, in order, each with the key of its label.
pub const FIELDS: [(Quantity, &str); 4] = [
    (Quantity::X, "packing.editor.x"),
    (Quantity::Y, "packing.editor.y"),
    (Quantity::Turn, "packing.editor.turn"),
    (Quantity::Side, "packing.column.side"),
];

/// Its denominator divides a billion. `None` if it is past the limit.
fn to_decimal(Number { numerator, denominator }: Number) -> Option<Decimal> {
    let billionths = i64::try_from(numerator).ok()?.checked_mul(ONE / denominator as i64)?;
    Some(Decimal::bounded(billionths)).filter(|value| value.0 == billionths)
}

fn read_field(index: usize, values: &[&str], words: &Words) -> Result<Decimal, String> {
    let (quantity, label) = FIELDS[index];
    let field = words.get(label);
    // Nobody groups the thousands of a coordinate, so a comma is a decimal point here.
    let entry = number::to_ascii(values.get(index).unwrap_or(&"")).replace(',', ".");
    let Some(reading) = number::read::<Number>(&entry, '.') else {
        return Err(say!(words, "packing.editor.not-number", field = field));
    };
    // Rounded thirds would overlap by a billionth, with nothing to show why.
    if i128::from(ONE) % reading.usual.denominator != 0 {
        return Err(say!(words, "packing.editor.too-precise", field = field));
    }
    let value = to_decimal(reading.usual).and_then(|value| quantity.within_limits(Ok(value)).ok());
    let key = match quantity {
        Quantity::X | Quantity::Y => "packing.editor.too-far",
        Quantity::Turn => "packing.editor.bad-turn",
        Quantity::Side => "packing.editor.bad-side",
    };
    value.ok_or_else(|| say!(words, key, field = field, limit = words.number(MAX_UNITS)))
}

impl Editor {
    pub(super) fn type_in(&mut self, values: &[&str], words: &Words) -> Result<(), String> {
        let [x, y, turn, side] = [0, 1, 2, 3].map(|index| read_field(index, values, words));
        let mut placement = *self.placement();
        placement.x = x?;
        placement.y = y?;
        placement.turn = turn?;
        self.layout.side = side?;
        *self.placement() = placement;
        Ok(())
    }

    pub(super) fn import(&mut self, text: &str, words: &Words) -> Result<(), String> {
        let Ok(layout) = Json::parse(text, words).and_then(|json| answer::read(&json, words))
        else {
            return Err(say!(words, "packing.editor.not-layout"));
        };
        let count = layout.placements.len();
        let wanted = self.layout.placements.len();
        if count != wanted {
            return Err(say!(words, "packing.editor.other-pieces", count = count, wanted = wanted));
        }
        self.layout = layout;
        Ok(())
    }
}
