//! A lesson's date, tags and ages, which listings show and filter by.

use serde::Serialize;

use super::FrontMatter;
use crate::base::fault::Fault;
use crate::expr::build::Value;
use crate::source::{At, Constant};

const MAX_AGE: u8 = 120;

#[derive(Clone, Default, Serialize)]
pub struct Labels {
    /// As 2026-09-14.
    pub date: Option<String>,
    pub tags: Vec<String>,
    pub ages: Option<Ages>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Ages {
    pub from: u8,
    pub to: Option<u8>,
}

impl Labels {
    pub(super) fn read(settings: &FrontMatter) -> Result<Self, Fault> {
        let mut tags = Vec::new();
        for given in settings.tags.iter().flat_map(|tags| tags.clone().into_list().value) {
            let tag = given.name("a tag")?;
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        Ok(Self {
            date: settings.date.as_ref().map(|date| read_date(&date.0)).transpose()?,
            tags,
            ages: settings.ages.as_ref().map(read_ages).transpose()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.date.is_none() && self.tags.is_empty() && self.ages.is_none()
    }
}

/// A time of day may follow, and is dropped.
fn read_date(given: &At<String>) -> Result<String, Fault> {
    let day = given.value.trim().split(['T', ' ']).next().unwrap_or_default();
    match day.parse::<toml::value::Datetime>().ok().and_then(|moment| moment.date) {
        Some(date) => Ok(date.to_string()),
        None => Err(given.fault("this is no date").help("write year, month and day: 2026-09-14")),
    }
}

/// 9, [8, 11], "8-11" or "8+".
fn read_ages(given: &At<Constant>) -> Result<Ages, Fault> {
    let text = match &given.value.0 {
        Value::List(ends) => ends.iter().map(Value::to_string).collect::<Vec<_>>().join("-"),
        other => other.to_string().replace(['–', '—'], "-").replace("..", "-").replace("to", "-"),
    };
    parse_ages(text.trim()).ok_or_else(|| {
        given.fault("this is no range of ages").help("write \"8-11\", or \"8+\" for 8 and over")
    })
}

fn parse_ages(text: &str) -> Option<Ages> {
    let age = |text: &str| text.trim().parse().ok().filter(|age| *age <= MAX_AGE);
    if let Some(from) = text.strip_suffix('+') {
        return Some(Ages { from: age(from)?, to: None });
    }
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let (from, to) = (age(from)?, age(to)?);
    (from <= to).then_some(Ages { from, to: Some(to) })
}
