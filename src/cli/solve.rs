//! `puzzlepress solve`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::{Failure, effort_parser, files, report};
use crate::base::words::Words;
use crate::fixture::{Fixture, Unsolved};
use crate::source::Diagnostic;
use crate::theme;

const BAR_TEMPLATE: &str = "{bar:30} {percent:>3}% {elapsed} {msg}";
/// The positions that the progress bar can have.
const BAR_STEPS: u32 = 1000;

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
    #[arg(long, value_name = "N", value_parser = effort_parser())]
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
        let (fixture, problems) = self.solve_with_progress_bar(unsolved);
        // A fixture that fails its `[expect]` has both a result and problems.
        if let Some(fixture) = fixture {
            self.print(&fixture)?;
            self.write_files(&fixture, &words)?;
        }
        if problems.is_empty() { Ok(()) } else { Err(Failure::Wrong(problems)) }
    }

    fn solve_with_progress_bar(&self, unsolved: Unsolved) -> (Option<Fixture>, Vec<Diagnostic>) {
        let style = ProgressStyle::with_template(BAR_TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(BAR_STEPS.into()).with_style(style);
        let solved = unsolved.solve(None, self.effort, &|doing, share| {
            bar.set_message(doing.to_owned());
            bar.set_position((share * f64::from(BAR_STEPS)) as u64);
        });
        bar.finish_and_clear();
        solved
    }

    fn print(&self, fixture: &Fixture) -> Result<(), Failure> {
        if self.json { report::result(&as_json(fixture)) } else { report::result(&fixture.audit) }
    }

    /// Writes the answer and the figure, if they were asked for.
    fn write_files(&self, fixture: &Fixture, words: &Words) -> Result<(), Failure> {
        if let Some(path) = &self.save {
            let Some(answer) = fixture.answer() else {
                let message = "no answer was found, so none was saved";
                return Err(Failure::wrong(Diagnostic::new(
                    &self.fixture.to_string_lossy(),
                    message,
                )));
            };
            files::create(path, &answer)?;
        }
        if let Some(path) = &self.svg {
            let document = fixture.figure(words).to_document(&theme::default_figure_styles());
            files::create(path, &document)?;
        }
        Ok(())
    }
}

fn as_json(fixture: &Fixture) -> String {
    let answer: Option<Value> =
        fixture.answer().map(|text| serde_json::from_str(&text).expect("an answer file is JSON"));
    let json = json!({ "kind": fixture.kind, "facts": fixture.facts.to_json(), "answer": answer });
    format!("{json:#}\n")
}
