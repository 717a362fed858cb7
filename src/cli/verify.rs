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
        let (verdict, problems) =
            puzzle.judge(&files::read_text(&self.answer)?, &words).map_err(Failure::usage)?;
        let text = match &verdict {
            _ if self.json => {
                let mut json: Value = serde_json::from_str(&verdict.to_json()).unwrap_or_default();
                json["messages"] = problems.into();
                format!("{json:#}\n")
            }
            Verdict::Solved => "valid\n".to_owned(),
            Verdict::Incomplete { .. } => format!("invalid\n  incomplete: {}\n", problems.concat()),
            Verdict::Broken { violations } => {
                let lines = violations
                    .iter()
                    .zip(problems)
                    .map(|(broken, text)| format!("  {}: {text}\n", broken.rule));
                format!("invalid\n{}", lines.collect::<String>())
            }
        };
        report::result(&text)?;
        if verdict == Verdict::Solved { Ok(()) } else { Err(Failure::Wrong(Vec::new())) }
    }
}
