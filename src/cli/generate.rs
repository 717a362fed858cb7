//! `puzzlepress generate`.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{ArgMatches, Command};

use super::report::{self, counted};
use super::{Failure, effort_parser, files};
use crate::engine::build::Grade;
use crate::fixture::{Generator, Order, Registration};
use crate::source::Diagnostic;
use crate::{kinds, theme};

/// Puzzles from one command.
const MAX_COUNT: i64 = 10_000;
/// A fresh seed is below this, so that it is easy to copy.
const FRESH_SEED_LIMIT: u64 = 1_000_000_000;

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
    chosen: ChosenKind,
    /// The same seed and flags give the same puzzles [default: a fresh one, noted in the fixture]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// The weakest reasoning that solves the puzzle
    #[arg(long, global = true, value_enum, default_value = "medium", ignore_case = true)]
    difficulty: Grade,
    /// How many to write, no two the same when turned or flipped. Needs --output
    #[arg(long, global = true, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// Write numbered files in this folder, in place of printing
    #[arg(long, short, global = true, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Try this many times as long before giving up
    #[arg(long, global = true, default_value_t = 1, value_name = "N", value_parser = effort_parser())]
    effort: u32,
}

/// The subcommand. There is one for each kind that has a generator, with that kind's own flags.
struct ChosenKind {
    kind: &'static Registration,
    generator: Generator,
    flags: ArgMatches,
}

/// A kind with no generator has a hidden one, so that asking for it gets a clear error.
fn subcommand_for(kind: &Registration) -> Command {
    let command = Command::new(kind.name);
    match kind.generator {
        Some(generator) => (generator.add_flags)(command),
        None => command.hide(true),
    }
}

fn no_generator_for(wanted: &str) -> clap::Error {
    let with_generators = kinds::ALL.iter().filter(|kind| kind.generator.is_some());
    let names: Vec<_> = with_generators.map(|kind| kind.name).collect();
    let message = format!("there is no generator for `{wanted}`: choose from {}", names.join(", "));
    clap::Error::raw(ErrorKind::InvalidSubcommand, message)
}

impl clap::Subcommand for ChosenKind {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(kinds::ALL.iter().map(subcommand_for))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        kinds::ALL.iter().any(|kind| kind.name == name)
    }
}

impl clap::FromArgMatches for ChosenKind {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Some((wanted, flags)) = matches.subcommand() else {
            return Err(no_generator_for(""));
        };
        if let Some(kind) = kinds::ALL.iter().find(|kind| kind.name == wanted)
            && let Some(generator) = kind.generator
        {
            return Ok(Self { kind, generator, flags: flags.clone() });
        }
        Err(no_generator_for(wanted))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<(), Failure> {
        match &self.output {
            Some(folder) => self.write_set(folder),
            None => self.print_one(),
        }
    }

    fn print_one(&self) -> Result<(), Failure> {
        if self.count > 1 {
            let problem = Diagnostic::general("a set of puzzles needs a folder");
            return Err(Failure::usage(problem.help("add --output DIR")));
        }
        let fixtures = self.generate()?;
        report::result(&fixtures[0])
    }

    fn write_set(&self, folder: &Path) -> Result<(), Failure> {
        let stem = format!("{}-{}", self.chosen.kind.name, self.difficulty.name());
        let paths: Vec<_> =
            (1..=self.count).map(|number| folder.join(format!("{stem}-{number}.toml"))).collect();
        // Better to hear of this before a long search than after it.
        if let Some(taken) = paths.iter().find(|path| files::is_taken(path)) {
            return Err(files::already_there(taken));
        }
        for (path, fixture) in paths.iter().zip(self.generate()?) {
            files::create(path, &fixture)?;
        }
        let puzzles = counted(paths.len(), "puzzle");
        report::progress(&format!("Wrote {puzzles} to {}.", folder.display()));
        Ok(())
    }

    /// The text of each new fixture.
    fn generate(&self) -> Result<Vec<String>, Failure> {
        let order = Order {
            kind: self.chosen.kind,
            grade: self.difficulty,
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..FRESH_SEED_LIMIT)),
            count: self.count as usize,
            effort: self.effort,
            words: &theme::english(),
        };
        (self.chosen.generator.run)(&self.chosen.flags, &order).map_err(Failure::wrong)
    }
}
