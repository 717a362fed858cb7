//! Reads and validates a packing fixture.

use schemars::JsonSchema;
use serde::Deserialize;

use super::records::{Entry, EntryKeys, Record, RecordKeys, web_address};
use super::solver::MAX_PIECES;
use crate::base::fault::Fault;
use crate::fixture::Cited;
use crate::kinds::packing::play::answer;
use crate::kinds::packing::play::decimal::{Decimal, MAX_UNITS};
use crate::kinds::packing::play::layout::{Layout, Piece, Pieces};
use crate::source::{At, TextOr};

const MAX_HISTORY: usize = 200;
const MAX_SIDE: i32 = MAX_UNITS as i32;

pub struct Puzzle {
    pub(super) pieces: Pieces,
    pub(super) family: Family,
    pub(super) shelf: Layout,
    pub(super) cited: Option<Layout>,
    pub(super) searches: bool,
    pub(super) refuted: Option<Refuted>,
    pub(super) record: Option<Record>,
    pub(super) history: Vec<Entry>,
    pub(super) note: Option<String>,
    pub(super) discussion: Option<String>,
}

impl Puzzle {
    pub(super) fn cites(&self, layout: &Layout) -> bool {
        self.cited.iter().chain(self.best_of_history()).any(|cited| cited == layout)
    }

    pub(super) fn best_of_history(&self) -> Option<&Layout> {
        self.history.iter().flat_map(|entry| &entry.layout).min_by_key(|layout| layout.side)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Dominoes,
    Squares,
    /// The author's own list.
    Listed,
}

impl Family {
    /// As fixtures and the names of downloads have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dominoes => "dominoes",
            Self::Squares => "squares",
            Self::Listed => "pieces",
        }
    }
}

type Sides = At<Vec<At<i64>>>;

pub struct Refuted {
    pub side: At<i32>,
    pub command: String,
}

impl Refuted {
    pub fn disproof(&self, layout: &Layout) -> Option<Fault> {
        let (side, fits) = (Decimal::whole(self.side.value), layout.side);
        let message = format!("side {side} is not refuted: the pieces fit in side {fits}");
        (layout.is_axis_aligned() && fits <= side).then(|| self.side.fault(message))
    }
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
    pub fn validate(self, files: &mut Cited) -> Result<Puzzle, Fault> {
        let (family, list) = match &self.pieces.value {
            TextOr::Text(name) => self.read_family(name)?,
            TextOr::Other(sizes) => (Family::Listed, self.read_list(sizes)?),
        };
        let pieces = Pieces { list, are_dominoes: family == Family::Dominoes };
        let shelf = pieces.shelf_packing();
        if shelf.side > Decimal::whole(MAX_SIDE) {
            let message =
                format!("these pieces' shelf packing is larger than the limit of side {MAX_SIDE}");
            return Err(self.pieces.fault(message));
        }
        let cited =
            self.layout.map(|name| files.answer(&name, &pieces, answer::read)).transpose()?;
        let history = match self.history {
            Some(entries) => read_history(entries, &pieces, files)?,
            None => Vec::new(),
        };
        let mut refuted = self.refuted.map(RefutedKeys::validate).transpose()?;
        let mut earlier = history.iter().flat_map(|entry| &entry.layout);
        if let Some(disproof) =
            refuted.as_ref().and_then(|it| earlier.find_map(|layout| it.disproof(layout)))
        {
            files.warnings.push(disproof.help("the claim is left out: remove `[refuted]`"));
            refuted = None;
        }
        Ok(Puzzle {
            record: self.record.map(|record| record.validate(&pieces)).transpose()?,
            searches: self.search == Some(true) || cited.is_none(),
            refuted,
            note: self.note,
            discussion: self.discussion.as_ref().map(web_address).transpose()?,
            history,
            pieces,
            family,
            shelf,
            cited,
        })
    }

    fn read_family(&self, name: &str) -> Result<(Family, Vec<Piece>), Fault> {
        const NAMED: [Family; 2] = [Family::Dominoes, Family::Squares];
        let name = self.pieces.with(name.to_owned());
        let family = NAMED[name.keyword("set of pieces", &NAMED.map(Family::name))?];
        let Some(n) = &self.n else {
            return Err(self.pieces.fault("the key `n` is missing: how many are there?"));
        };
        let stretch = if family == Family::Dominoes { 2 } else { 1 };
        let sides = 1..=n.within("`n`", 1..=MAX_PIECES as i32)?;
        Ok((family, sides.map(|short| Piece { short, long: stretch * short }).collect()))
    }

    fn read_list(&self, sizes: &[Sides]) -> Result<Vec<Piece>, Fault> {
        if let Some(n) = &self.n {
            return Err(n.fault("a list of pieces needs no `n`"));
        }
        if !(1..=MAX_PIECES).contains(&sizes.len()) {
            return Err(self.pieces.fault(format!("a packing needs 1 to {MAX_PIECES} pieces")));
        }
        sizes.iter().map(read_piece).collect()
    }
}

fn read_piece(size: &Sides) -> Result<Piece, Fault> {
    let [first, second] = &size.value[..] else {
        return Err(size.fault("a piece is two numbers, such as [3, 5]"));
    };
    let first = first.within("a piece's side", 1..=MAX_SIDE)?;
    let second = second.within("a piece's side", 1..=MAX_SIDE)?;
    Ok(Piece { short: first.min(second), long: first.max(second) })
}

fn read_history(
    entries: At<Vec<EntryKeys>>,
    pieces: &Pieces,
    files: &mut Cited,
) -> Result<Vec<Entry>, Fault> {
    if entries.value.len() > MAX_HISTORY {
        return Err(entries.fault(format!("a history has at most {MAX_HISTORY} entries")));
    }
    files.warnings.extend(entries.value.windows(2).find_map(|it| it[1].out_of_order(&it[0])));
    entries.value.into_iter().map(|entry| entry.validate(pieces, files)).collect()
}

impl RefutedKeys {
    fn validate(self) -> Result<Refuted, Fault> {
        let side = self.side.with(self.side.within("`side`", 1..=MAX_SIDE)?);
        Ok(Refuted { side, command: self.command })
    }
}
