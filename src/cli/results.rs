//! `puzzlepress report`.

use std::path::PathBuf;

use rayon::prelude::*;

use super::Failure;
use super::files::SiteRoot;
use super::report::{self, counted};
use crate::site::results::{self, Handed, Results};
use crate::site::{Caching, Nowhere, Options, Pipeline, class_set};
use crate::source::{self, Diagnostic, Text};

/// Judge learners' progress files or codes against the site, and print them as one table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress report handed-in/
  puzzlepress report progress-*.json messages.txt --format csv > results.csv")]
pub struct Report {
    /// Progress files, text files with codes in them, or folders of those
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    site: SiteRoot,
    /// How to print the table
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Judge work on drafts too
    #[arg(long)]
    drafts: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A table for each lesson, with the open answers and the hard exercises
    #[default]
    Human,
    /// For a spreadsheet, with a row for each learner
    Csv,
}

impl Report {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        let handed = self.read_files()?;
        let options = Options { drafts: self.drafts, judges_work: true, ..Options::default() };
        let outcome = Pipeline::for_writing(&root, Caching::On).compile(&options, None, &Nowhere);
        if !outcome.is_sound() {
            return Err(Failure::Wrong(outcome.problems));
        }
        let results = Results::of(handed, &outcome.catalogue);
        report::result(&match self.format {
            Format::Human => results::text::write(&results),
            Format::Csv => {
                let theme = class_set::theme(Some(&root)).map_err(Failure::Wrong)?;
                results::csv::write(&results, &theme.words)
            }
        })?;
        if results.strays > 0 {
            let strays = counted(results.strays, "exercise");
            report::progress(&format!("Left out: work on {strays} that this site does not have."));
        }
        Ok(())
    }

    /// A file that cannot be read is named, and the rest are still read.
    fn read_files(&self) -> Result<Vec<Handed>, Failure> {
        let read = |path: PathBuf| match Text::read(&path, &path.to_string_lossy()) {
            Ok(text) => results::read(&text),
            Err(problem) => vec![Err(problem)],
        };
        let paths: Vec<_> = self.files.iter().flat_map(files_at).collect();
        let mut handed = Vec::new();
        let mut problems = Vec::new();
        for outcome in paths.into_par_iter().flat_map(read).collect::<Vec<_>>() {
            match outcome {
                Ok(work) => handed.push(work),
                Err(problem) => problems.push(problem),
            }
        }
        if handed.is_empty() {
            problems.push(Diagnostic::general("no learner's work could be read"));
            return Err(Failure::Usage(problems));
        }
        let warnings: Vec<_> = problems.into_iter().map(Diagnostic::into_warning).collect();
        report::problems(&warnings);
        Ok(handed)
    }
}

/// A platform's download has a folder for each learner.
fn files_at(path: &PathBuf) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.clone()];
    }
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let is_wanted = |name: &str| !name.starts_with('.') && !source::is_litter(name);
    let entries =
        walk.filter_entry(|it| it.depth() == 0 || is_wanted(&it.file_name().to_string_lossy()));
    entries.flatten().filter(|it| it.path().is_file()).map(walkdir::DirEntry::into_path).collect()
}
