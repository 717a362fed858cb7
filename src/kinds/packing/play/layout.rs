//! The pieces, a layout of them, and the rules that it must keep.

use serde::{Deserialize, Serialize};

use super::decimal::{self, Decimal, ONE, Unreadable};
use super::figure::Drawing;
use super::geometry::Outline;
use crate::base::fault::Fault;
use crate::base::json::{Fields, Json, Value};
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::figure::Figure;

/// An answer may have too many entries, and be told so. One with far too many is not read.
const MAX_ENTRIES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Piece {
    pub short: i32,
    pub long: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pieces {
    pub list: Vec<Piece>,
    /// Their answer files call the entries `dominoes`.
    pub are_dominoes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub side: Decimal,
    pub placements: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub x: Decimal,
    pub y: Decimal,
    /// Whether the long side lies along y, before the turn.
    pub rotated: bool,
    /// The tangent of half the angle, counter-clockwise about (x, y).
    pub turn: Decimal,
}

impl Piece {
    pub fn area(self) -> i64 {
        i64::from(self.short) * i64::from(self.long)
    }

    /// Width and height.
    pub fn size(self, rotated: bool) -> (i32, i32) {
        if rotated { (self.short, self.long) } else { (self.long, self.short) }
    }
}

impl Pieces {
    pub fn area(&self) -> i64 {
        self.list.iter().map(|piece| piece.area()).sum()
    }

    pub fn outlines(&self, layout: &Layout) -> Vec<Outline> {
        self.list
            .iter()
            .zip(&layout.placements)
            .map(|(piece, at)| Outline::of(*piece, at))
            .collect()
    }

    pub fn write(&self, layout: &Layout) -> String {
        let entry = |Placement { x, y, rotated, turn }: &Placement| {
            format!(r#"    {{"x": "{x}", "y": "{y}", "rotated": {rotated}, "turn": "{turn}"}}"#)
        };
        let entries: Vec<_> = layout.placements.iter().map(entry).collect();
        let key = if self.are_dominoes { "dominoes" } else { "pieces" };
        format!(
            "{{\n  \"side\": \"{}\",\n  \"{key}\": [\n{}\n  ]\n}}\n",
            layout.side,
            entries.join(",\n")
        )
    }
}

/// Applies the limits of the key `key`. An error is the key of its message.
pub fn within_limits(
    key: &str,
    value: Result<Decimal, Unreadable>,
) -> Result<Decimal, &'static str> {
    match value {
        Err(Unreadable::NotDecimal) => Err("packing.answer.not-decimal"),
        Err(Unreadable::TooPrecise) => Err("packing.answer.too-precise"),
        _ if key == "turn" && !value.is_ok_and(|turn| turn.0.abs() <= ONE) => {
            Err("packing.answer.turn")
        }
        Err(Unreadable::TooLarge) => Err("packing.answer.too-large"),
        Ok(side) if key == "side" && side.0 <= 0 => Err("packing.answer.side"),
        Ok(value) => Ok(value),
    }
}

fn read_decimal(fields: &Fields, key: &str) -> Result<Decimal, Fault> {
    let value = match &fields.required(key)?.value {
        Value::Text(text) => Decimal::parse(text),
        Value::Number(text) => Decimal::parse_json(text),
        _ => Err(Unreadable::NotDecimal),
    };
    within_limits(key, value).map_err(|message| fields.fault(key, message, decimal::LIMIT))
}

fn read_placement(index: usize, json: &Json, words: &Words) -> Result<Placement, Fault> {
    let place = say!(words, "answer.entry", number = index + 1);
    let entry = Fields::of(json, place, &["x", "y", "rotated", "turn"], words)?;
    let (x, y) = (read_decimal(&entry, "x")?, read_decimal(&entry, "y")?);
    let Value::Bool(rotated) = entry.required("rotated")?.value else {
        return Err(entry.fault("rotated", "answer.not-bool", ""));
    };
    let turn = entry.optional("turn").map(|_| read_decimal(&entry, "turn")).transpose()?;
    Ok(Placement { x, y, rotated, turn: turn.unwrap_or_default() })
}

impl Rules for Pieces {
    const KIND: &'static str = "packing";
    type Answer = Layout;

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Layout, Fault> {
        let key = if json.get("dominoes").is_some() { "dominoes" } else { "pieces" };
        let answer = Fields::of(json, say!(words, "answer.whole"), &["side", key], words)?;
        let side = read_decimal(&answer, "side")?;
        let entries = answer.list(key, MAX_ENTRIES)?.iter().enumerate();
        let placements = entries.map(|(index, json)| read_placement(index, json, words));
        Ok(Layout { side, placements: placements.collect::<Result<_, _>>()? })
    }

    fn check(&self, layout: &Layout) -> Verdict {
        let (count, wanted) = (layout.placements.len(), self.list.len());
        let mut violations = Vec::new();
        if count != wanted {
            let rule = if count < wanted { "too-few" } else { "too-many" };
            let first = count.min(wanted);
            violations.push(
                Violation::new(rule, &[first])
                    .with("entry", first + 1)
                    .with("count", count)
                    .with("wanted", wanted),
            );
        }
        let outlines = self.outlines(layout);
        for (index, outline) in outlines.iter().enumerate() {
            if !outline.lies_within(layout.side) {
                violations.push(Violation::new("outside", &[index]).with("piece", index + 1));
            }
            for earlier in (0..index).filter(|earlier| outlines[*earlier].overlaps(outline)) {
                violations.push(
                    Violation::new("overlap", &[earlier, index])
                        .with("piece", earlier + 1)
                        .with("other", index + 1),
                );
            }
        }
        Verdict::new(violations, Vec::new())
    }

    fn figure(&self, answer: Option<&Layout>, words: &Words) -> Figure {
        match answer {
            Some(layout) => Drawing::of(self, layout).figure(words),
            None => super::figure::loose_pieces(self, words),
        }
    }
}
