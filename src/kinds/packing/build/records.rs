//! Other people's results, as a fixture cites them: a published record, and a history.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::fixture::Cited;
use crate::kinds::packing::play::decimal::{Decimal, LIMIT};
use crate::kinds::packing::play::layout::{Pieces, within_limits};
use crate::source::{At, Scalar};

pub struct Record {
    pub side: Option<Decimal>,
    pub holder: String,
    pub date: String,
    pub source: String,
    pub url: Option<String>,
}

pub struct Entry {
    pub date: String,
    pub side: Decimal,
    pub by: String,
    pub method: String,
    /// Whether it has a layout, which has passed the checker.
    pub is_verified: bool,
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
    within_limits("side", Decimal::parse(text.value.trim())).map_err(|_| {
        text.fault(format!(
            "a side is above 0 and at most {LIMIT}, with at most nine decimal places"
        ))
    })
}

/// A claim below the bound that holds at any angle is a slip of the pen.
fn read_claim(text: &Scalar, pieces: &Pieces) -> Result<Decimal, Fault> {
    let (side, least) = (read_side(text)?, pieces.free_bound());
    if side < least {
        return Err(text
            .0
            .fault(format!("side {side} is impossible: these pieces need at least {least}")));
    }
    Ok(side)
}

/// Other schemes, such as `javascript:`, would make a fixture's text run on the page.
pub fn web_address(url: &At<String>) -> Result<String, Fault> {
    match ["https://", "http://"].iter().any(|scheme| url.value.starts_with(scheme)) {
        true => Ok(url.value.clone()),
        false => Err(url.fault("a web address starts with https://")),
    }
}

impl RecordKeys {
    pub fn validate(self, pieces: &Pieces) -> Result<Record, Fault> {
        Ok(Record {
            side: self.side.map(|side| read_claim(&side, pieces)).transpose()?,
            holder: self.holder.unwrap_or_default(),
            date: self.date.map(|date| date.0.value).unwrap_or_default(),
            source: self.source,
            url: self.url.as_ref().map(web_address).transpose()?,
        })
    }
}

impl EntryKeys {
    pub fn validate(self, pieces: &Pieces, files: &mut Cited) -> Result<Entry, Fault> {
        let side = read_claim(&self.side, pieces)?;
        let layout = self.layout.map(|name| files.answer(&name, pieces)).transpose()?;
        if let Some(layout) = layout.as_ref().filter(|layout| layout.side != side) {
            return Err(self.side.0.fault(format!(
                "this entry says side {side}, but its layout has side {}",
                layout.side
            )));
        }
        let (date, method) = (self.date.0.value, self.method.unwrap_or_default());
        Ok(Entry { date, side, by: self.by, method, is_verified: layout.is_some() })
    }
}

impl Record {
    /// How `own` compares: `behind`, `matches` or `better`.
    pub fn verdict(&self, own: Decimal) -> Option<&'static str> {
        self.side.map(|side| match own.cmp(&side) {
            std::cmp::Ordering::Greater => "behind",
            std::cmp::Ordering::Equal => "matches",
            std::cmp::Ordering::Less => "better",
        })
    }
}
