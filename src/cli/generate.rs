//! `puzzlepress generate`.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgMatches, Command};

use super::report::{self, counted};
use super::{Failure, files};
use crate::engine::build::Grade;
use crate::fixture::{Generator, Order, Registration};
use crate::source::Diagnostic;
use crate::source::limits;
use crate::{kinds, theme};

/// Print a new puzzle as an ordinary fixture, or write a set of them
#[derive(clap::Args)]
#[command(
    subcommand_value_name = "KIND",
    subcommand_help_heading = "Kinds",
    after_help = "\
Examples:
  puzzlepress generate marked-squares --size 10 --difficulty hard > content/hard.toml
  puzzlepress generate tiling --seed 7 --count 5 --output content/week-7
  puzzlepress generate cube-pile --help"
)]
pub struct Generate {
    #[command(subcommand)]
    kind: Chosen,
    /// The same seed and flags give the same puzzles [default: a fresh one, noted in the fixture]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// The weakest reasoning that solves the puzzle
    #[arg(long, global = true, value_enum, default_value = "medium", ignore_case = true)]
    difficulty: Grade,
    /// How many to write, no two the same when turned or flipped. Needs --output
    #[arg(long, global = true, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    count: u32,
    /// Write numbered files in this folder, in place of printing
    #[arg(long, short, global = true, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Try this many times as long before giving up
    #[arg(long, global = true, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::MAX_EFFORT)))]
    effort: u32,
}

/// One subcommand for each kind that has a generator, with that kind's own flags.
struct Chosen {
    kind: &'static Registration,
    generator: Generator,
    flags: ArgMatches,
}

fn generators() -> impl Iterator<Item = (&'static Registration, Generator)> {
    kinds::ALL.iter().filter_map(|kind| Some((kind, kind.generator?)))
}

impl clap::Subcommand for Chosen {
    fn augment_subcommands(command: Command) -> Command {
        let each = kinds::ALL.iter().map(|kind| match kind.generator {
            Some(generator) => (generator.add_flags)(Command::new(kind.name)),
            None => Command::new(kind.name).hide(true),
        });
        command.subcommands(each)
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        kinds::ALL.iter().any(|kind| kind.name == name)
    }
}

impl clap::FromArgMatches for Chosen {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (wanted, flags) = matches.subcommand().unwrap_or(("", matches));
        let (kind, generator) =
            generators().find(|(kind, _)| kind.name == wanted).ok_or_else(|| {
                let names: Vec<_> = generators().map(|(kind, _)| kind.name).collect();
                let message = format!(
                    "there is no generator for `{wanted}`: choose from {}",
                    names.join(", ")
                );
                clap::Error::raw(ErrorKind::InvalidSubcommand, message)
            })?;
        Ok(Self { kind, generator, flags: flags.clone() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|chosen| *self = chosen)
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (Chosen { kind, generator, flags }, count) = (self.kind, self.count as usize);
        if count > 1 && self.output.is_none() {
            return Err(Failure::usage(
                Diagnostic::new("", "a set of puzzles needs a folder").help("add --output DIR"),
            ));
        }
        let grade = self.difficulty;
        let name = |number| format!("{}-{}-{number}.toml", kind.name, grade.name());
        let paths: Vec<_> = self
            .output
            .iter()
            .flat_map(|folder| (1..=count).map(|n| folder.join(name(n))))
            .collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(files::already_there(taken));
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
        let order =
            Order { kind, grade, seed, count, effort: self.effort, words: &theme::english() };
        let fixtures = (generator.run)(&flags, &order).map_err(Failure::wrong)?;
        let Some(folder) = self.output else { return report::result(&fixtures[0]) };
        paths.iter().zip(&fixtures).try_for_each(|(path, text)| files::create(path, text))?;
        report::progress(&format!("Wrote {} to {}.", counted(count, "puzzle"), folder.display()));
        Ok(())
    }
}
