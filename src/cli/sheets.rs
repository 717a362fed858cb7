//! `puzzlepress sheets`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::Failure;
use super::files::{self, SiteRoot};
use super::generate::{self, SharedFlags};
use super::report::{self, counted};
use crate::base::words::Words;
use crate::engine::build::Grade;
use crate::fixture::genre::Genre;
use crate::fixture::{Fixture, Plainly, Size, Unsolved};
use crate::kinds;
use crate::lesson::Sheet;
use crate::site::class_set;
use crate::source::{Diagnostic, Text, has_errors, paths};

const MAX_SHEETS: i64 = 500;
const USUAL_CLASS: u32 = 30;

/// Make a different numbered worksheet for each child, and one key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress sheets sudoku --size 6 --count 28 --output friday
  puzzlepress sheets content/strips.toml --output friday")]
pub struct Sheets {
    /// A genre to generate, or the file of a family
    #[arg(value_name = "GENRE|FAMILY")]
    subject: String,
    /// The folder for sheets.html and key.html
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// How many sheets [default: 30, or one for each member of a family]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_SHEETS))]
    count: Option<u32>,
    /// The heading of each sheet [default: the name of the genre or family]
    #[arg(long)]
    title: Option<String>,
    /// A genre's board: N, or WIDTHxHEIGHT
    #[arg(long, value_parser = Size::parser(1..=Size::MAX_SIDE))]
    size: Option<Size>,
    /// Set one of a genre's options, or keep a family's members that have a value
    #[arg(long, value_name = "NAME[=VALUE]", value_delimiter = ',')]
    with: Vec<String>,
    /// Of a genre's puzzles [default: medium]
    #[arg(long, value_enum, ignore_case = true)]
    difficulty: Option<Grade>,
    /// The same seed and flags give the same sheets
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    site: SiteRoot,
}

impl Sheets {
    pub(super) fn run(self) -> Result<(), Failure> {
        let wanted = [("sheets.html", Sheet::TASKS), ("key.html", Sheet::KEY)];
        let wanted = wanted.map(|(name, sheet)| (self.output.join(name), sheet));
        if let Some((taken, _)) = wanted.iter().find(|(path, _)| files::is_taken(path)) {
            return Err(files::already_there(taken));
        }
        let file = Some(Path::new(&self.subject)).filter(|path| path.is_file());
        let folder = file.map(files::canonical).transpose()?.map(|file| file.with_file_name(""));
        let root = self.site.find_or(folder.as_deref().unwrap_or(Path::new(".")))?;
        let theme =
            class_set::theme(files::is_site(&root).then_some(&root)).map_err(Failure::Usage)?;
        let puzzles = match file {
            Some(file) if !Genre::is_in(&files::read_text(file)?.content) => {
                self.members(file, &theme.words)?
            }
            _ => self.generated(&root, &theme.words)?,
        };
        let name = paths::without_extension(&self.subject, "toml").unwrap_or(&self.subject);
        let title = self.title.clone().unwrap_or_else(|| paths::as_title(name));
        let render = |(_, sheet): &(_, Sheet)| class_set::render(&puzzles, &title, *sheet, &theme);
        let pages: Vec<_> =
            wanted.iter().map(render).collect::<Result<_, _>>().map_err(Failure::Wrong)?;
        for ((path, _), page) in wanted.iter().zip(pages) {
            files::create(path, &page)?;
        }
        let sheets = counted(puzzles.len(), "sheet");
        report::progress(&format!("Wrote {sheets} and their key to {}.", self.output.display()));
        Ok(())
    }

    fn members(&self, file: &Path, words: &Words) -> Result<Vec<Arc<Fixture>>, Failure> {
        if self.size.is_some() || self.difficulty.is_some() || self.seed.is_some() {
            let message = "--size, --difficulty and --seed are for a genre, and this is a fixture";
            return Err(Failure::usage(Diagnostic::general(message)));
        }
        let mut unsolved = files::read_fixture(file, words)?;
        if !self.with.is_empty() {
            let wanted = self.with.iter().map(|text| files::name_and_value(text));
            let wanted = wanted.collect::<Result<Vec<_>, _>>().map_err(Diagnostic::general);
            unsolved = wanted.and_then(|wanted| unsolved.only(&wanted)).map_err(Failure::usage)?;
        }
        let mut members = solved(unsolved).map_err(Failure::Wrong)?;
        let count = self.count.map_or(members.len(), |count| count as usize);
        if count > members.len() {
            let has = counted(members.len(), "puzzle");
            let problem = Diagnostic::new(
                &self.subject,
                format!("this has {has}, too few for {count} different sheets"),
            );
            return Err(Failure::usage(problem.help("give its `family` more values")));
        }
        members.truncate(count);
        Ok(members)
    }

    fn generated(&self, root: &Path, words: &Words) -> Result<Vec<Arc<Fixture>>, Failure> {
        let flags = SharedFlags {
            count: self.count.unwrap_or(USUAL_CLASS),
            size: self.size,
            with: self.with.clone(),
            seed: self.seed,
            difficulty: self.difficulty.unwrap_or(Grade::Medium),
        };
        // A genre's path is found from the folder in which it was typed.
        let path = files::canonical(Path::new("."))?.join("puzzle.toml");
        let read = |text: String| {
            solved(Unsolved::read(kinds::ALL, Text::new(&self.subject, text), &path, root, words)?)
        };
        let texts = generate::of_genre(&self.subject, flags, self.site.clone())?;
        let all: Result<Vec<_>, _> = texts.into_par_iter().map(read).collect();
        Ok(all.map_err(Failure::Wrong)?.concat())
    }
}

fn solved(unsolved: Unsolved) -> Result<Vec<Arc<Fixture>>, Vec<Diagnostic>> {
    match unsolved.solve(&Plainly) {
        (Some(entry), problems) if !has_errors(&problems) => Ok(entry.members().to_vec()),
        (_, problems) => Err(problems),
    }
}
