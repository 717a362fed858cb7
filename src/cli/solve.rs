//! `puzzlepress solve`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::{Failure, files, report};
use crate::fixture::Fixture;
use crate::source::Diagnostic;
use crate::source::limits;
use crate::theme;

/// Print one fixture's audit. Needs no site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress solve content/squares/practice.toml
  puzzlepress solve dominoes-29.toml --effort 100 --save dominoes-29.json")]
pub struct Solve {
    fixture: PathBuf,
    /// Print the facts as JSON, in place of the audit
    #[arg(long)]
    json: bool,
    /// Search this many times as long, in place of the fixture's `effort`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::MAX_EFFORT)))]
    effort: Option<u32>,
    /// Write the best or first answer to this new file
    #[arg(long, value_name = "ANSWER.json")]
    save: Option<PathBuf>,
    /// Draw the puzzle with that answer in this new file
    #[arg(long, value_name = "FIGURE.svg")]
    svg: Option<PathBuf>,
}

impl Solve {
    pub(super) fn run(self) -> Result<(), Failure> {
        let words = theme::english();
        let unsolved = files::read_fixture(&self.fixture, &words)?;
        // Better to hear of this before a long search than after it.
        if let Some(taken) = self.save.iter().chain(&self.svg).find(|path| path.exists()) {
            return Err(files::already_there(taken));
        }
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {msg}");
        let bar = ProgressBar::new(1000)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let (fixture, problems) = unsolved.solve(None, self.effort, &|doing, share| {
            bar.set_message(doing.to_owned());
            bar.set_position((share * 1000.0) as u64);
        });
        bar.finish_and_clear();
        if let Some(fixture) = fixture {
            report::result(&if self.json {
                format!("{:#}\n", as_json(&fixture))
            } else {
                fixture.audit.clone()
            })?;
            if let Some(path) = &self.save {
                let none = || {
                    Failure::wrong(Diagnostic::new(
                        &self.fixture.to_string_lossy(),
                        "no answer was found, so none was saved",
                    ))
                };
                files::create(path, &fixture.answer().ok_or_else(none)?)?;
            }
            if let Some(path) = &self.svg {
                files::create(
                    path,
                    &fixture.figure(&words).to_document(&theme::default_figure_styles()),
                )?;
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(Failure::Wrong(problems)) }
    }
}

fn as_json(fixture: &Fixture) -> Value {
    let answer = fixture.answer().and_then(|text| serde_json::from_str::<Value>(&text).ok());
    json!({ "kind": fixture.kind, "facts": fixture.facts.to_json(), "answer": answer })
}
