//! Other people's results, as a fixture cites them: a published record, and a history.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::fixture::Cited;
use crate::kinds::packing::play::answer::{self, Quantity};
use crate::kinds::packing::play::decimal::{Decimal, MAX_UNITS};
use crate::kinds::packing::play::layout::{Layout, Pieces};
use crate::source::{At, Scalar};

pub struct Record {
    pub side: Option<Decimal>,
    /// Its holder and its date, as far as they are given.
    pub credit: Vec<String>,
    pub source: String,
    pub url: Option<String>,
}

pub struct Entry {
    pub date: String,
    pub side: Decimal,
    pub by: String,
    pub method: Option<String>,
    /// It has passed the checker.
    pub layout: Option<Layout>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordKeys {
    /// Left out if it is not known.
    side: Option<Scalar>,
    holder: Option<String>,
    date: Option<Scalar>,
    /// Where it was published.
    source: String,
    url: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EntryKeys {
    date: Scalar,
    side: Scalar,
    by: String,
    method: Option<String>,
    /// An answer file with this side. An entry without one is shown as cited.
    layout: Option<At<String>>,
}

pub fn read_side(Scalar(text): &Scalar) -> Result<Decimal, Fault> {
    Quantity::Side.within_limits(Decimal::parse(text.value.trim())).map_err(|_| {
        text.fault(format!(
            "a side is above 0 and at most {MAX_UNITS}, with at most nine decimal places"
        ))
    })
}

/// A claim below the bound that holds at any angle is a slip of the pen.
fn read_claim(text: &Scalar, pieces: &Pieces) -> Result<Decimal, Fault> {
    let side = read_side(text)?;
    let least = pieces.free_bound();
    if side < least {
        return Err(text
            .0
            .fault(format!("side {side} is impossible: these pieces need at least {least}")));
    }
    Ok(side)
}

/// Other schemes, such as `javascript:`, would make a fixture's text run on the page.
pub fn web_address(url: &At<String>) -> Result<String, Fault> {
    if !url.value.starts_with("https://") && !url.value.starts_with("http://") {
        return Err(url.fault("a web address starts with https://"));
    }
    Ok(url.value.clone())
}

impl RecordKeys {
    pub fn validate(self, pieces: &Pieces) -> Result<Record, Fault> {
        let credit = [self.holder, self.date.map(|date| date.0.value)];
        Ok(Record {
            side: self.side.map(|side| read_claim(&side, pieces)).transpose()?,
            credit: credit.into_iter().flatten().filter(|part| !part.is_empty()).collect(),
            source: self.source,
            url: self.url.as_ref().map(web_address).transpose()?,
        })
    }
}

impl EntryKeys {
    /// Only dates that are written year first can be compared.
    pub fn out_of_order(&self, previous: &Self) -> Option<Fault> {
        let numbers = |entry: &Self| -> Option<Vec<u32>> {
            let parts = entry.date.0.value.split('-').map(|part| part.parse().ok());
            parts.collect::<Option<Vec<_>>>().filter(|numbers| numbers[0] > 31)
        };
        let (own, before) = (numbers(self)?, numbers(previous)?);
        let fault = self.date.0.fault("this entry is older than the one before it");
        (own < before && !before.starts_with(&own))
            .then(|| fault.help("a history is shown in its own order, so put the oldest first"))
    }

    pub fn validate(self, pieces: &Pieces, files: &mut Cited) -> Result<Entry, Fault> {
        let side = read_claim(&self.side, pieces)?;
        let layout =
            self.layout.map(|name| files.answer(&name, pieces, answer::read)).transpose()?;
        if let Some(layout) = layout.as_ref().filter(|layout| layout.side != side) {
            return Err(self.side.0.fault(format!(
                "this entry says side {side}, but its layout has side {}",
                layout.side
            )));
        }
        Ok(Entry {
            date: self.date.0.value,
            side,
            by: self.by,
            method: self.method.filter(|method| !method.is_empty()),
            layout,
        })
    }
}

/// How this site's best side compares with a published one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Behind,
    Matches,
    Better,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Behind => "behind",
            Self::Matches => "matches",
            Self::Better => "better",
        }
    }
}

impl Record {
    /// `None` if the published side is not known.
    pub fn standing(&self, own: Decimal) -> Option<Standing> {
        Some(match own.cmp(&self.side?) {
            Ordering::Greater => Standing::Behind,
            Ordering::Equal => Standing::Matches,
            Ordering::Less => Standing::Better,
        })
    }
}
