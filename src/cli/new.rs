//! `puzzlepress new`.

use std::path::Path;

use super::files::{self, SiteRoot};
use super::{Failure, report};
use crate::base::fault::Fault;
use crate::fixture::genre::{self, Home, Shelf};
use crate::kinds;
use crate::site::{Caching, Config, Pipeline};
use crate::source::{self, At, Diagnostic, Hidden, paths};

/// Add a lesson, a puzzle or a genre to the site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress new lesson week-1/squares                 Makes content/week-1/squares.md
  puzzlepress new puzzle marked-squares week-1/board    Makes content/week-1/board.toml
  puzzlepress new puzzle sudoku week-1/first            Makes content/week-1/first.toml
  puzzlepress new genre sudoku                          Makes genres/sudoku.toml")]
pub struct New {
    #[command(subcommand)]
    thing: Thing,
    #[command(flatten)]
    site: SiteRoot,
}

#[derive(clap::Subcommand)]
enum Thing {
    /// Add a lesson
    #[command(after_help = "Example:\n  puzzlepress new lesson week-1/squares")]
    Lesson {
        /// Its path within content/
        path: String,
    },
    /// Add a puzzle, with its audit
    #[command(after_help = puzzle_help())]
    Puzzle {
        /// A kind, a genre, or the path of a genre's file
        kind: String,
        /// Its path within content/
        path: String,
    },
    /// Copy a genre into genres/, where you can change it
    #[command(after_help = "Example:\n  puzzlepress new genre sudoku knight-sudoku")]
    Genre {
        /// A genre, or the path of a genre's file
        genre: String,
        /// A name for the copy [default: the same, so that the site's puzzles use the copy]
        name: Option<String>,
    },
}

fn puzzle_help() -> String {
    let kinds: Vec<_> = kinds::ALL.iter().map(|kind| kind.name).collect();
    let genres: Vec<_> = Shelf::built_in(kinds::ALL).map(|genre| genre.name).collect();
    format!(
        "Kinds: {}\n\nGenres: {}\n\nExample:\n  puzzlepress new puzzle marked-squares week-1/board",
        kinds.join(", "),
        genres.join(", ")
    )
}

impl New {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        match &self.thing {
            Thing::Lesson { path } => new_lesson(&root, path),
            Thing::Puzzle { kind, path } => new_puzzle(&root, kind, path),
            Thing::Genre { genre, name } => new_genre(&root, genre, name.as_deref()),
        }
    }
}

fn new_lesson(root: &Path, given: &str) -> Result<(), Failure> {
    let name = choose_name(root, given, "md")?;
    let page = name.strip_suffix("/index").unwrap_or(&name);
    for same_page in [format!("{page}.md"), format!("{page}/index.md")] {
        if root.join(&same_page).exists() {
            return Err(files::already_there(Path::new(&same_page)));
        }
    }
    let title = paths::as_title(page.strip_prefix("content/").unwrap_or("home"));
    let lesson = include_str!("starters/lesson.md").replace("TITLE", &title);
    let file = format!("{name}.md");
    files::create(&root.join(&file), &lesson)?;
    if Config::has_lesson_audits(root) {
        files::create_lesson_audits(&Pipeline::for_writing(root, Caching::On), root, &[&file])?;
    }
    report::progress(&format!("Made {name}.md."));
    Ok(())
}

fn new_puzzle(root: &Path, kind: &str, given: &str) -> Result<(), Failure> {
    let name = choose_name(root, given, "toml")?;
    let starter = match kinds::ALL.iter().find(|known| known.name.eq_ignore_ascii_case(kind)) {
        Some(kind) => kind.starter.to_owned(),
        None => genre_starter(root, kind, &name)?,
    };
    files::create(&root.join(format!("{name}.toml")), &starter)?;
    files::create_audit(root, &name)?;
    let (_folder, stem) = paths::split(&name);
    report::progress(&format!(
        "Made {name}.toml. To show it in a lesson of that folder:\n\n```puzzle\nuse = \"{stem}\"\n```"
    ));
    Ok(())
}

fn argument(text: &str) -> At<String> {
    At { value: text.to_owned(), span: 0..0 }
}

fn usage(fault: Fault) -> Failure {
    Failure::usage(Diagnostic::of_argument(fault))
}

/// `fixture` is the new puzzle's path from the site's root.
fn genre_starter(root: &Path, given: &str, fixture: &str) -> Result<String, Failure> {
    let shelf = Shelf { kinds: kinds::ALL, site: root };
    let genre = shelf.find(&argument(given), Path::new(".")).map_err(|fault| {
        if given.contains(['/', '.']) {
            return usage(fault.help("give its path from the current folder"));
        }
        let mut names: Vec<_> = kinds::ALL.iter().map(|kind| kind.name.to_owned()).collect();
        names.extend(shelf.names());
        usage(Fault::unknown(0..0, "kind or genre", given, &names))
    })?;
    let reference = match genre.home {
        Home::Elsewhere => paths::relative(fixture, &genre.text.name),
        Home::BuiltIn | Home::Folder => genre.name.clone(),
    };
    genre.starter(&reference).map_err(Failure::Usage)
}

fn new_genre(root: &Path, original: &str, name: Option<&str>) -> Result<(), Failure> {
    let shelf = Shelf { kinds: kinds::ALL, site: root };
    let original = shelf.find(&argument(original), Path::new(".")).map_err(usage)?;
    let name = name.unwrap_or(&original.name);
    let name = paths::without_extension(name, "toml").unwrap_or(name);
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let is_a_kind = kinds::ALL.iter().any(|kind| kind.name.eq_ignore_ascii_case(name));
    if name.is_empty() || !name.chars().all(is_plain) || is_a_kind {
        let fault = Fault::new(0..0, format!("`{name}` cannot be the name of a genre"));
        return Err(usage(fault.help("use letters, digits and `-`, and not the name of a kind")));
    }
    let file = format!("{}/{name}.toml", genre::FOLDER);
    if files::leaves_site(root, &root.join(&file)) {
        return Err(usage(Fault::new(0..0, format!("`{}` leads out of the site", genre::FOLDER))));
    }
    refuse_namesake(root, &file)?;
    files::create(&root.join(&file), &original.text.content)?;
    report::progress(&format!("Made {file}. A fixture with `genre = \"{name}\"` now uses it."));
    Ok(())
}

/// Where a new file goes, from the site's root and without its extension.
fn choose_name(root: &Path, given: &str, extension: &str) -> Result<String, Failure> {
    let Some(path) = from_root(root, given).filter(|path| is_in_content(root, path)) else {
        return Err(refusal(given, "that is not inside `content/`"));
    };
    let name = paths::without_extension(&path, extension).unwrap_or(&path);
    let file = format!("{name}.{extension}");
    if file.split('/').any(|part| Hidden::Skip.ignores(part) || part.contains(char::is_control)) {
        return Err(refusal(given, "the build would ignore a file of that name"));
    }
    refuse_namesake(root, &file)?;
    Ok(name.to_owned())
}

/// The path that `given` means. It starts at the current folder if that is within `content/`, and
/// may otherwise leave `content/` out. `None` if it leads out of the site.
fn from_root(root: &Path, given: &str) -> Option<String> {
    if Path::new(given).has_root() {
        return paths::join("", &within(root, Path::new(given))?);
    }
    if let Ok(here) = Path::new(".").canonicalize()
        && here.starts_with(root.join("content"))
    {
        return paths::join(&within(root, &here)?, given);
    }
    match paths::join("", given) {
        Some(path) if path.starts_with("content/") => Some(path),
        _ => paths::join("content", given),
    }
}

/// The part of an absolute path that follows the site's root.
fn within(root: &Path, path: &Path) -> Option<String> {
    let rest = path.strip_prefix(root).ok()?;
    Some(rest.to_string_lossy().replace('\\', "/"))
}

fn is_in_content(root: &Path, path: &str) -> bool {
    path.starts_with("content/") && !files::leaves_site(root, &root.join(path))
}

/// Fails if the folder of `file` has its name already, in any letter case.
fn refuse_namesake(root: &Path, file: &str) -> Result<(), Failure> {
    let (folder, name) = paths::split(file);
    for neighbour in source::names_in(&root.join(folder)) {
        if neighbour.to_lowercase() == name.to_lowercase() {
            return Err(files::already_there(&Path::new(folder).join(neighbour)));
        }
    }
    Ok(())
}

fn refusal(given: &str, why: &str) -> Failure {
    let problem = Diagnostic::general(format!("cannot make `{given}`: {why}"));
    Failure::usage(problem.help("give a path within `content/`, such as `week-1/squares`"))
}
