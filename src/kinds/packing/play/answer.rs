//! Reads and writes a layout as an answer file. The editor does both too.

use super::decimal::{Decimal, MAX_UNITS, ONE, Unreadable};
use super::layout::{Layout, Pieces, Placement};
use crate::base::fault::Fault;
use crate::base::json::{Data, Fields, Json, Value};
use crate::base::words::Words;

/// An answer may have too many entries, and be told so. One with far too many is not read.
const MAX_ENTRIES: usize = 1000;

/// One of a layout's numbers. Each has limits of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    X,
    Y,
    Turn,
    Side,
}

impl Quantity {
    /// Its key in an answer file.
    pub fn key(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Y => "y",
            Self::Turn => "turn",
            Self::Side => "side",
        }
    }

    /// Applies its limits. An error is the key of its message.
    pub fn within_limits(
        self,
        value: Result<Decimal, Unreadable>,
    ) -> Result<Decimal, &'static str> {
        match (self, value) {
            (_, Err(Unreadable::NotDecimal)) => Err("packing.answer.not-decimal"),
            (_, Err(Unreadable::TooPrecise)) => Err("packing.answer.too-precise"),
            (Self::Turn, Ok(turn)) if turn.0.abs() <= ONE => Ok(turn),
            (Self::Turn, _) => Err("packing.answer.turn"),
            (_, Err(Unreadable::TooLarge)) => Err("packing.answer.too-large"),
            (Self::Side, Ok(side)) if side.0 <= 0 => Err("packing.answer.side"),
            (_, Ok(value)) => Ok(value),
        }
    }

    fn read(self, fields: &Fields) -> Result<Decimal, Fault> {
        let value = match &fields.required(self.key())?.value {
            Value::Text(text) => Decimal::parse(text),
            Value::Number(text) => Decimal::parse_json(text),
            _ => Err(Unreadable::NotDecimal),
        };
        self.within_limits(value).map_err(|message| fields.fault(self.key(), message, MAX_UNITS))
    }
}

pub fn read(json: &Json, words: &Words) -> Result<Layout, Fault> {
    let key = if json.get("dominoes").is_some() { "dominoes" } else { "pieces" };
    let answer = Fields::of_answer(json, &["side", key], words)?;
    let side = Quantity::Side.read(&answer)?;
    let entry_keys = ["x", "y", "rotated", "turn"];
    Ok(Layout { side, placements: answer.entries(key, MAX_ENTRIES, &entry_keys, read_entry)? })
}

fn read_entry(entry: &Fields) -> Result<Placement, Fault> {
    let x = Quantity::X.read(entry)?;
    let y = Quantity::Y.read(entry)?;
    let Value::Bool(rotated) = entry.required("rotated")?.value else {
        return Err(entry.fault("rotated", "answer.not-bool", ""));
    };
    let turn = match entry.optional("turn") {
        Some(_) => Quantity::Turn.read(entry)?,
        None => Decimal(0),
    };
    Ok(Placement { x, y, rotated, turn })
}

/// Numbers are written as text, since other programs would round them.
pub fn write(pieces: &Pieces, layout: &Layout) -> String {
    let key = if pieces.are_dominoes { "dominoes" } else { "pieces" };
    let entries: Vec<_> = layout.placements.iter().map(write_entry).collect();
    let entries = entries.join(",\n    ");
    format!("{{\n  \"side\": \"{}\",\n  \"{key}\": [\n    {entries}\n  ]\n}}\n", layout.side)
}

fn write_entry(placement: &Placement) -> String {
    Data::Object(vec![
        ("x", Data::Text(&placement.x.to_string())),
        ("y", Data::Text(&placement.y.to_string())),
        ("rotated", Data::Bool(placement.rotated)),
        ("turn", Data::Text(&placement.turn.to_string())),
    ])
    .spaced()
}
