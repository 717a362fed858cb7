//! The files that a command is pointed at: a site, or a single fixture.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::base::words::Words;
use crate::fixture::Unsolved;
use crate::site::{Config, audits};
use crate::source::{Diagnostic, Text};
use crate::theme;

#[derive(clap::Args)]
pub struct SiteRoot {
    /// The site's folder [default: the nearest with a site.toml, from here upward]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
}

fn enclosing_site(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(Config::FILE).is_file())
}

impl SiteRoot {
    /// The site's canonical path.
    pub fn find(&self) -> Result<PathBuf, Failure> {
        let given = self.root.as_deref().unwrap_or(Path::new("."));
        let start = given.canonicalize().map_err(|error| {
            Failure::usage(Diagnostic::io(&given.to_string_lossy(), "open", &error))
        })?;
        let found = enclosing_site(&start).filter(|found| self.root.is_none() || *found == start);
        found.map(Path::to_owned).ok_or_else(|| {
            let place =
                self.root.as_ref().map_or("this folder or any above it".to_owned(), |root| {
                    format!("`{}`", root.display())
                });
            let problem = Diagnostic::new("", format!("there is no `site.toml` in {place}"));
            Failure::usage(
                problem.help("make a site with `puzzlepress init DIR`, or name one with --root"),
            )
        })
    }
}

pub fn read_text(path: &Path) -> Result<Text, Failure> {
    Text::read(path, &path.to_string_lossy()).map_err(Failure::usage)
}

/// It may cite files in its site, or if it has none, in its own folder and below.
pub fn read_fixture(path: &Path, words: &Words) -> Result<Unsolved, Failure> {
    let text = read_text(path)?;
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    Unsolved::read(crate::kinds::ALL, text, &path, enclosing_site(folder).unwrap_or(folder), words)
        .map_err(Failure::Usage)
}

pub fn already_there(path: &Path) -> Failure {
    let problem = Diagnostic::new("", format!("`{}` already exists", path.display()));
    Failure::usage(
        problem.help("puzzlepress never overwrites your files: choose another name, or remove it"),
    )
}

/// Writes a file that is not there yet, and the folders above it.
pub fn create(path: &Path, content: &str) -> Result<(), Failure> {
    let failed = |error| Failure::usage(Diagnostic::io(&path.to_string_lossy(), "write", &error));
    if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
        let message =
            format!("cannot write `{}`: `{}` is not a folder", path.display(), file.display());
        return Err(Failure::usage(Diagnostic::new("", message)));
    }
    fs::create_dir_all(path.with_file_name("")).map_err(failed)?;
    let mut file = fs::File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => already_there(path),
        _ => failed(error),
    })?;
    file.write_all(content.as_bytes()).map_err(|error| {
        _ = fs::remove_file(path);
        failed(error)
    })
}

/// Whether writing to `path` could reach outside the site, through a symbolic link.
pub fn leaves_site(root: &Path, path: &Path) -> bool {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    !existing.and_then(|part| part.canonicalize().ok()).is_some_and(|part| part.starts_with(root))
}

/// Gives a new fixture its audit, so that `check` passes before the first build. `name` is its
/// path from the site's root, without `.toml`.
pub fn create_audit(root: &Path, name: &str) -> Result<(), Failure> {
    let unsolved = read_fixture(&root.join(format!("{name}.toml")), &theme::english())?;
    let path = root.join(audits::FOLDER).join(audits::path_of(name));
    match unsolved.solve(None, None, &|_, _| {}) {
        (Some(fixture), _) if !path.exists() && !leaves_site(root, &path) => {
            create(&path, &fixture.audit)
        }
        _ => Ok(()),
    }
}
