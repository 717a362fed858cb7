//! Reads and validates a packing fixture.

use schemars::JsonSchema;
use serde::Deserialize;

use super::records::{Entry, EntryKeys, Record, RecordKeys, web_address};
use super::solver::MAX_PIECES;
use crate::base::fault::Fault;
use crate::fixture::Cited;
use crate::kinds::packing::play::decimal::{Decimal, LIMIT};
use crate::kinds::packing::play::layout::{Layout, Piece, Pieces};
use crate::source::{At, TextOr};

pub struct Puzzle {
    pub(super) pieces: Pieces,
    /// `dominoes`, `squares` or `pieces`.
    pub(super) family: &'static str,
    pub(super) shelf: Layout,
    pub(super) cited: Option<Layout>,
    pub(super) searches: bool,
    pub(super) refuted: Option<Refuted>,
    pub(super) record: Option<Record>,
    pub(super) history: Vec<Entry>,
    pub(super) note: Option<String>,
    pub(super) discussion: Option<String>,
}

type Sides = At<Vec<At<i64>>>;

pub struct Refuted {
    pub side: At<i32>,
    pub command: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// "dominoes" (k by 2k), "squares" (k by k), or a list such as [[3, 5], [2, 2]].
    pieces: At<TextOr<Vec<Sides>>>,
    /// The number of dominoes or squares.
    n: Option<At<i64>>,
    /// An answer file. The build verifies it, and searches no further.
    layout: Option<At<String>>,
    /// Whether to search even though there is a `layout`.
    search: Option<bool>,
    /// A side that a long search has ruled out.
    refuted: Option<RefutedKeys>,
    /// The best published side, to compare with.
    record: Option<RecordKeys>,
    /// Earlier results, oldest first.
    history: Option<At<Vec<EntryKeys>>>,
    /// A word on how the layout was found.
    note: Option<String>,
    /// The web address of a place to discuss the puzzle.
    discussion: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RefutedKeys {
    /// No axis-aligned packing has this side.
    side: At<i64>,
    /// The command that repeats the proof.
    command: String,
}

impl Keys {
    pub fn validate(self, files: &mut Cited) -> Result<Puzzle, Vec<Fault>> {
        const MAX_HISTORY: usize = 200;
        let (family, list) = self.read_pieces()?;
        let pieces = Pieces { list, are_dominoes: family == "dominoes" };
        let shelf = pieces.shelf_packing();
        if shelf.side > Decimal::whole(LIMIT) {
            return Err(self
                .pieces
                .fault(format!(
                    "these pieces' shelf packing is larger than the limit of side {LIMIT}"
                ))
                .into());
        }
        let cited = self.layout.map(|name| files.answer(&name, &pieces)).transpose()?;
        let refuted = self.refuted.map(|RefutedKeys { side, command }| {
            side.within("`side`", 1..=LIMIT as i32)
                .map(|value| Refuted { side: side.with(value), command })
        });
        if let Some(history) =
            self.history.as_ref().filter(|history| history.value.len() > MAX_HISTORY)
        {
            return Err(history
                .fault(format!("a history has at most {MAX_HISTORY} entries"))
                .into());
        }
        let history = self
            .history
            .into_iter()
            .flat_map(|history| history.value)
            .map(|entry| entry.validate(&pieces, files));
        Ok(Puzzle {
            history: history.collect::<Result<_, _>>()?,
            record: self.record.map(|record| record.validate(&pieces)).transpose()?,
            searches: self.search.unwrap_or(false) || cited.is_none(),
            refuted: refuted.transpose()?,
            note: self.note,
            discussion: self.discussion.as_ref().map(web_address).transpose()?,
            pieces,
            family,
            shelf,
            cited,
        })
    }

    fn read_pieces(&self) -> Result<(&'static str, Vec<Piece>), Fault> {
        match (&self.pieces.value, &self.n) {
            (TextOr::Text(name), n) => {
                let families = ["dominoes", "squares"];
                let family = self.pieces.with(name.clone()).keyword("set of pieces", &families)?;
                let n = n.as_ref().ok_or_else(|| {
                    self.pieces.fault("the key `n` is missing: how many are there?")
                })?;
                let stretch = if family == 0 { 2 } else { 1 };
                let list = (1..=n.within("`n`", 1..=MAX_PIECES as i32)?)
                    .map(|k| Piece { short: k, long: stretch * k });
                Ok((families[family], list.collect()))
            }
            (TextOr::Other(_), Some(n)) => Err(n.fault("a list of pieces needs no `n`")),
            (TextOr::Other(sizes), None) if !(1..=MAX_PIECES).contains(&sizes.len()) => {
                Err(self.pieces.fault(format!("a packing needs 1 to {MAX_PIECES} pieces")))
            }
            (TextOr::Other(sizes), None) => {
                let piece = |size: &Sides| {
                    let [a, b] = &size.value[..] else {
                        return Err(size.fault("a piece is two numbers, such as [3, 5]"));
                    };
                    let length = |side: &At<i64>| side.within("a piece's side", 1..=LIMIT as i32);
                    let (a, b) = (length(a)?, length(b)?);
                    Ok(Piece { short: a.min(b), long: a.max(b) })
                };
                Ok(("pieces", sizes.iter().map(piece).collect::<Result<_, _>>()?))
            }
        }
    }
}
