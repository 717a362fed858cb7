//! How hard a puzzle is.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// The weakest reasoning that solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
