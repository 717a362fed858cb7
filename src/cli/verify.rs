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
    #[command(flatten)]
    puzzle: files::NamedFixture,
    #[arg(value_name = "ANSWER.json")]
    answer: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<(), Failure> {
        let words = theme::english();
        let puzzle = self.puzzle.read(&words)?;
        let answer = files::read_text(&self.answer)?;
        let verdict = puzzle.judge(&answer, &words).map_err(Failure::usage)?;
        if self.json {
            report::result(&as_json(&verdict))?;
        } else {
            report::result(&as_text(&verdict))?;
        }
        if verdict.is_solved() { Ok(()) } else { Err(Failure::Wrong(Vec::new())) }
    }
}

fn as_json(verdict: &Verdict) -> String {
    let text = verdict.to_data().compact();
    let mut json: Value = serde_json::from_str(&text).expect("a verdict writes JSON");
    json["messages"] = verdict.problems().into();
    format!("{json:#}\n")
}

fn as_text(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Solved => "valid\n".to_owned(),
        Verdict::Incomplete { message, .. } => format!("invalid\n  incomplete: {message}\n"),
        Verdict::Broken { violations } => {
            let mut text = "invalid\n".to_owned();
            for violation in violations {
                text.push_str(&format!("  {}: {}\n", violation.rule, violation.message));
            }
            text
        }
    }
}
