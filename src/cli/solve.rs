//! `puzzlepress solve`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::{Failure, effort_parser, files, report};
use crate::base::words::Words;
use crate::fixture::{Entry, Fixture, Solving, Unsolved};
use crate::source::{Diagnostic, has_errors};
use crate::theme;

const BAR_TEMPLATE: &str = "{bar:30} {percent:>3}% {elapsed} {msg}";
/// The positions that the progress bar can have.
const BAR_STEPS: u32 = 1000;

/// Print one fixture's audit. Needs no site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress solve content/squares/practice.toml
  puzzlepress solve dominoes.toml --with n=29 --effort 100 --save 29.json")]
pub struct Solve {
    #[command(flatten)]
    puzzle: files::NamedFixture,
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
        let unsolved = self.puzzle.read(&words)?;
        if self.save.is_some() || self.svg.is_some() {
            unsolved.require_one("a file of its answer").map_err(Failure::usage)?;
        }
        // Better to hear of this before a long search than after it.
        if let Some(taken) = self.save.iter().chain(&self.svg).find(|path| path.exists()) {
            return Err(files::already_there(taken));
        }
        let (entry, problems) = self.solve_with_progress_bar(unsolved);
        // A fixture that fails its `[expect]` has both a result and problems.
        if let Some(entry) = entry {
            self.print(&entry)?;
            self.write_files(&entry.members()[0], &words)?;
        }
        if has_errors(&problems) {
            return Err(Failure::Wrong(problems));
        }
        report::problems(&problems);
        Ok(())
    }

    fn solve_with_progress_bar(&self, unsolved: Unsolved) -> (Option<Entry>, Vec<Diagnostic>) {
        let style = ProgressStyle::with_template(BAR_TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(BAR_STEPS.into()).with_style(style);
        let run = Run { effort: self.effort, bar };
        let solved = unsolved.solve(&run);
        run.bar.finish_and_clear();
        solved
    }

    fn print(&self, entry: &Entry) -> Result<(), Failure> {
        if !self.json {
            return report::result(entry.audit());
        }
        let json = match entry {
            Entry::One(fixture) => fixture_as_json(fixture),
            Entry::Family(family) => {
                let members: Vec<_> =
                    family.members.iter().map(|one| member_as_json(one)).collect();
                json!({ "kind": family.members[0].kind, "members": members })
            }
        };
        report::result(&format!("{json:#}\n"))
    }

    /// Writes the answer and the figure, if they were asked for.
    fn write_files(&self, fixture: &Fixture, words: &Words) -> Result<(), Failure> {
        if let Some(path) = &self.save {
            let Some(answer) = fixture.answer() else {
                let message = "no answer was found, so none was saved";
                return Err(Failure::wrong(Diagnostic::new(
                    &self.puzzle.fixture.to_string_lossy(),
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

/// Solving that shows its progress.
struct Run {
    effort: Option<u32>,
    bar: ProgressBar,
}

impl Solving for Run {
    fn effort(&self) -> Option<u32> {
        self.effort
    }

    fn progress(&self, doing: &str, share: f64) {
        self.bar.set_message(doing.to_owned());
        self.bar.set_position((share * f64::from(BAR_STEPS)) as u64);
    }
}

fn member_as_json(member: &Fixture) -> Value {
    let with = member.parameters.iter().map(|(name, value)| (name.clone(), value.to_json()));
    json!({ "with": with.collect::<Map<_, _>>(), "facts": member.facts.to_json() })
}

fn fixture_as_json(fixture: &Fixture) -> Value {
    let answer: Option<Value> =
        fixture.answer().map(|text| serde_json::from_str(&text).expect("an answer file is JSON"));
    json!({ "kind": fixture.kind, "facts": fixture.facts.to_json(), "answer": answer })
}
