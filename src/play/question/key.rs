//! What counts as right for a question.

use serde::{Deserialize, Serialize};

use super::choices::ChoicesKey;
use super::format::Format;
use super::formula::FormulaKey;
use super::matching::MatchKey;
use super::number::NumberKey;
use super::open::OpenKey;
use super::order::OrderKey;
use super::table::TableKey;
use super::word::WordKey;

#[derive(Serialize, Deserialize)]
pub enum Key {
    Choices(ChoicesKey),
    Number(NumberKey),
    Word(WordKey),
    Order(OrderKey),
    Match(MatchKey),
    Open(OpenKey),
    Formula(FormulaKey),
    Table(TableKey),
}

impl Key {
    pub(super) fn format(&self) -> &dyn Format {
        match self {
            Self::Choices(key) => key,
            Self::Number(key) => key,
            Self::Word(key) => key,
            Self::Order(key) => key,
            Self::Match(key) => key,
            Self::Open(key) => key,
            Self::Formula(key) => key,
            Self::Table(key) => key,
        }
    }
}
