//! `puzzlepress verify`.

use std::path::PathBuf;

use serde_json::Value;

use super::{Failure, files, report};
use crate::play::rules::Verdict;
use crate::theme;

/// Judge an answer by the rules. Needs no site
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  puzzlepress verify content/squares/worked.toml answer.json")]
pub struct Verify {
    fixture: PathBuf,
    #[arg(value_name = "ANSWER.json")]
    answer: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<(), Failure> {
        let words = theme::english();
        let puzzle = files::read_fixture(&self.fixture, &words)?;
        let answer = files::read_text(&self.answer)?;
        let (verdict, messages) = puzzle.judge(&answer, &words).map_err(Failure::usage)?;
        if self.json {
            report::result(&as_json(&verdict, messages))?;
        } else {
            report::result(&as_text(&verdict, &messages))?;
        }
        if verdict == Verdict::Solved { Ok(()) } else { Err(Failure::Wrong(Vec::new())) }
    }
}

fn as_json(verdict: &Verdict, messages: Vec<String>) -> String {
    let mut json: Value = serde_json::from_str(&verdict.to_json()).expect("a verdict writes JSON");
    json["messages"] = messages.into();
    format!("{json:#}\n")
}

/// `messages` has a sentence for each violation, or one for what is missing.
fn as_text(verdict: &Verdict, messages: &[String]) -> String {
    match verdict {
        Verdict::Solved => "valid\n".to_owned(),
        Verdict::Incomplete { .. } => format!("invalid\n  incomplete: {}\n", messages.concat()),
        Verdict::Broken { violations } => {
            let mut text = "invalid\n".to_owned();
            for (violation, message) in violations.iter().zip(messages) {
                text.push_str(&format!("  {}: {message}\n", violation.rule));
            }
            text
        }
    }
}
