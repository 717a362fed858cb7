//! `puzzlepress generate`.

use std::path::{self, Component, Path, PathBuf};

use clap::error::ErrorKind;
use clap::{ArgMatches, Command};

use super::files::{self, SiteRoot};
use super::report::{self, counted};
use super::{Failure, effort_parser};
use crate::base::fault::Fault;
use crate::engine::build::Grade;
use crate::fixture::genre::{Genre, Home, Shelf};
use crate::fixture::{Generated, Generator, GenreRequest, Order, Refusal, Registration, Size};
use crate::source::{At, Diagnostic};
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
    arg_required_else_help = true,
    after_help = help()
)]
pub struct Generate {
    #[command(subcommand)]
    chosen: Option<ChosenKind>,
    #[command(flatten)]
    genre: GenreFlags,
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

#[derive(clap::Args)]
struct GenreFlags {
    /// In place of a kind: a genre's name, or the path of its file
    genre: Option<String>,
    /// A genre's board: N, or WIDTHxHEIGHT [default: the genre's own]
    #[arg(long, requires = "genre", value_parser = Size::parser(1..=Size::MAX_SIDE))]
    size: Option<Size>,
    /// Set one of a genre's options, as in --with killer or --with stars=2
    #[arg(long, requires = "genre", value_name = "NAME[=VALUE]", value_delimiter = ',')]
    with: Vec<String>,
    /// Leave this many more clues than a genre's puzzle needs
    #[arg(long, requires = "genre", value_name = "N")]
    extra_clues: Option<u16>,
    #[command(flatten)]
    site: SiteRoot,
}

fn help() -> String {
    let genres = Shelf::built_in(kinds::ALL).filter(|it| it.text.content.contains("\n[generate]"));
    let names: Vec<_> = genres.map(|genre| genre.name).collect();
    format!(
        "\
Genres: {}

Examples:
  puzzlepress generate sudoku --size 6 --with jigsaw > content/jigsaw.toml
  puzzlepress generate marked-squares --size 10 --difficulty hard > content/hard.toml
  puzzlepress generate tiling --seed 7 --count 5 --output content/week-7
  puzzlepress generate cube-pile --help",
        names.join(", ")
    )
}

/// The subcommand. There is one for each kind that has a generator, with that kind's own flags.
struct ChosenKind {
    kind: &'static Registration,
    run: fn(&ArgMatches, &Order) -> Generated,
    flags: ArgMatches,
}

/// A kind with no generator has a hidden one, so that asking for it gets a clear error.
fn subcommand_for(kind: &Registration) -> Command {
    let command = Command::new(kind.name);
    match kind.generator {
        Some(Generator::Own { add_flags, .. }) => add_flags(command),
        _ => command.hide(true),
    }
}

fn kinds_with_generators() -> Vec<String> {
    let kinds =
        kinds::ALL.iter().filter(|kind| matches!(kind.generator, Some(Generator::Own { .. })));
    kinds.map(|kind| kind.name.to_owned()).collect()
}

fn no_generator_for(wanted: &str) -> clap::Error {
    let names = kinds_with_generators().join(", ");
    let message = format!("there is no generator for `{wanted}`: choose a genre, or from {names}");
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
            && let Some(Generator::Own { run, .. }) = kind.generator
        {
            return Ok(Self { kind, run, flags: flags.clone() });
        }
        Err(no_generator_for(wanted))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// What is to be generated.
enum Subject<'a> {
    Kind(&'a ChosenKind),
    /// With its name or path, as it was typed.
    Genre(&'a str, GenreRequest),
}

impl Generate {
    pub(super) fn run(self) -> Result<(), Failure> {
        let subject = match (&self.chosen, &self.genre.genre) {
            (Some(chosen), None) => Subject::Kind(chosen),
            (None, Some(typed)) => Subject::Genre(typed, self.request(typed)?),
            _ => {
                let problem = Diagnostic::general("name one kind or one genre");
                return Err(Failure::usage(
                    problem.help("`puzzlepress generate --help` lists them"),
                ));
            }
        };
        match &self.output {
            Some(folder) => self.write_set(&subject, folder),
            None => self.print_one(&subject),
        }
    }

    fn request(&self, typed: &str) -> Result<GenreRequest, Failure> {
        let GenreFlags { size, with, extra_clues, site, .. } = &self.genre;
        let file = Path::new(typed).canonicalize().ok().filter(|path| path.is_file());
        let site =
            site.find_or(file.as_deref().and_then(Path::parent).unwrap_or(Path::new(".")))?;
        let genre = find_genre(typed, &site)?;
        let reference = match (genre.home, &self.output) {
            (Home::Elsewhere, Some(folder)) => path_from(folder, &site.join(&genre.text.name))?,
            (Home::Elsewhere, None) => typed.to_owned(),
            _ => genre.name.clone(),
        };
        let option = |typed: &String| match typed.split_once('=') {
            Some((name, value)) => (name.trim().to_owned(), Some(value.trim().to_owned())),
            None => (typed.clone(), None),
        };
        Ok(GenreRequest {
            genre,
            site,
            reference,
            size: *size,
            options: with.iter().map(option).collect(),
            extra_clues: extra_clues.unwrap_or(0).into(),
        })
    }

    fn print_one(&self, subject: &Subject) -> Result<(), Failure> {
        if self.count > 1 {
            let problem = Diagnostic::general("a set of puzzles needs a folder");
            return Err(Failure::usage(problem.help("add --output DIR")));
        }
        let fixtures = self.generate(subject)?;
        report::result(&fixtures[0])
    }

    fn write_set(&self, subject: &Subject, folder: &Path) -> Result<(), Failure> {
        let name = match subject {
            Subject::Kind(chosen) => chosen.kind.name,
            Subject::Genre(_, request) => &request.genre.name,
        };
        let mut stem = name.to_owned();
        for option in &self.genre.with {
            let words = option.split(|mark: char| !mark.is_alphanumeric());
            stem.extend(words.filter(|word| !word.is_empty()).map(|word| format!("-{word}")));
        }
        stem += &format!("-{}", self.difficulty.name());
        let paths: Vec<_> =
            (1..=self.count).map(|number| folder.join(format!("{stem}-{number}.toml"))).collect();
        // Better to hear of this before a long search than after it.
        if let Some(taken) = paths.iter().find(|path| files::is_taken(path)) {
            return Err(files::already_there(taken));
        }
        for (path, fixture) in paths.iter().zip(self.generate(subject)?) {
            files::create(path, &fixture)?;
        }
        let puzzles = counted(paths.len(), "puzzle");
        report::progress(&format!("Wrote {puzzles} to {}.", folder.display()));
        report::progress(&format!("In a lesson there, write `use = \"{stem}-1\"`."));
        Ok(())
    }

    /// The text of each new fixture.
    fn generate(&self, subject: &Subject) -> Result<Vec<String>, Failure> {
        let words = theme::english();
        let order = |kind, genre, name| Order {
            kind,
            genre,
            name,
            grade: self.difficulty,
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..FRESH_SEED_LIMIT)),
            count: self.count as usize,
            effort: self.effort,
            words: &words,
        };
        let generated = match subject {
            Subject::Kind(ChosenKind { kind, run, flags }) => {
                run(flags, &order(kind, None, kind.name))
            }
            Subject::Genre(typed, request) => {
                let kind = kinds::ALL.iter().find(|kind| kind.name == request.genre.kind);
                let kind = kind.expect("a genre is of one of the kinds");
                let Some(Generator::OfGenres(run)) = kind.generator else {
                    let message = format!("there is no generator for `{typed}`");
                    return Err(Failure::usage(Diagnostic::general(message)));
                };
                run(request, &order(kind, Some(request), typed))
            }
        };
        generated.map_err(|refusal| match refusal {
            Refusal::Usage(problem) => Failure::usage(problem),
            Refusal::Failed(problems) => Failure::wrong(problems),
        })
    }
}

/// For a class set: the text of each new fixture of a genre, which is named as from its site.
pub fn of_genre(typed: &str, flags: SharedFlags, site: SiteRoot) -> Result<Vec<String>, Failure> {
    let SharedFlags { count, size, with, seed, difficulty } = flags;
    let genre = GenreFlags { genre: None, size, with, extra_clues: None, site };
    let command =
        Generate { chosen: None, genre, seed, difficulty, count, output: None, effort: 1 };
    command.generate(&Subject::Genre(typed, command.request(typed)?))
}

/// Those that `sheets` passes on.
pub struct SharedFlags {
    pub count: u32,
    pub size: Option<Size>,
    pub with: Vec<String>,
    pub seed: Option<u64>,
    pub difficulty: Grade,
}

fn find_genre(typed: &str, site: &Path) -> Result<Genre, Failure> {
    let shelf = Shelf { kinds: kinds::ALL, site };
    let given = At { value: typed.to_owned(), span: 0..0 };
    shelf.find(&given, Path::new(".")).map_err(|mut fault| {
        if typed.contains(['/', '.']) {
            fault = fault.help("give its path from the current folder");
        } else {
            let names = [kinds_with_generators(), shelf.names()].concat();
            fault = Fault::unknown(0..0, "kind or genre", typed, &names);
        }
        Failure::usage(Diagnostic::of_argument(fault))
    })
}

/// The way to a file, whose path is canonical, from a folder that may not be there yet.
fn path_from(folder: &Path, file: &Path) -> Result<String, Failure> {
    let mut from = files::canonical(Path::new("."))?;
    for part in folder.components() {
        if part == Component::ParentDir {
            from.pop();
        } else {
            from.push(part);
        }
        from = from.canonicalize().unwrap_or(from);
    }
    let shared = from.components().zip(file.components()).take_while(|(one, other)| one == other);
    let shared = shared.count();
    let ups = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = ups.chain(file.components().skip(shared)).collect();
    Ok(way.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"))
}
