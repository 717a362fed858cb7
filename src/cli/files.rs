//! The files that a command is pointed at: a site, or a single fixture.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::base::words::Words;
use crate::fixture::{Plainly, Unsolved};
use crate::site::{Config, Nowhere, Options, Pipeline, audits, best_effort};
use crate::source::{Diagnostic, Text};
use crate::{kinds, theme};

#[derive(Clone, clap::Args)]
pub struct SiteRoot {
    /// The site's folder [default: the nearest with a site.toml, from here upward]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
}

impl SiteRoot {
    /// For a command that needs no site: that of this folder, or else the folder itself.
    pub fn find_or(&self, folder: &Path) -> Result<PathBuf, Failure> {
        if self.root.is_some() {
            return self.find();
        }
        let folder = canonical(folder)?;
        Ok(enclosing_site(&folder).unwrap_or(&folder).to_owned())
    }

    /// The site's canonical path.
    pub fn find(&self) -> Result<PathBuf, Failure> {
        let Some(given) = &self.root else {
            let here = canonical(Path::new("."))?;
            return match enclosing_site(&here) {
                Some(root) => Ok(root.to_owned()),
                None => Err(no_site_in("this folder or any above it")),
            };
        };
        let root = canonical(given)?;
        if !is_site(&root) {
            return Err(no_site_in(&format!("`{}`", given.display())));
        }
        Ok(root)
    }
}

pub fn is_site(folder: &Path) -> bool {
    folder.join(Config::FILE).is_file()
}

fn enclosing_site(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| is_site(folder))
}

fn no_site_in(place: &str) -> Failure {
    let problem = Diagnostic::general(format!("there is no `site.toml` in {place}"));
    Failure::usage(problem.help("make a site with `puzzlepress init DIR`, or name one with --root"))
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> Failure {
    Failure::usage(Diagnostic::io(&path.to_string_lossy(), verb, error))
}

pub fn canonical(path: &Path) -> Result<PathBuf, Failure> {
    path.canonicalize().map_err(|error| cannot("open", path, &error))
}

/// Whether anything has this name, even a link that leads to nothing.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn read_text(path: &Path) -> Result<Text, Failure> {
    Text::read(path, &path.to_string_lossy()).map_err(Failure::usage)
}

/// It may cite files in its site, or if it has none, in its own folder and below.
pub fn read_fixture(path: &Path, words: &Words) -> Result<Unsolved, Failure> {
    let text = read_text(path)?;
    // A pipe can be read, but has no canonical path.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    let boundary = enclosing_site(folder).unwrap_or(folder);
    Unsolved::read(kinds::ALL, text, &path, boundary, words).map_err(Failure::Usage)
}

/// A fixture on the command line, which may be one member of a family.
#[derive(clap::Args)]
pub struct NamedFixture {
    #[arg(value_name = "FIXTURE")]
    pub fixture: PathBuf,
    /// Pick one member of a family, as in --with n=4. Give it once for each parameter
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    with: Vec<(String, String)>,
}

pub fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name and a value, as in n=4")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl NamedFixture {
    pub fn read(&self, words: &Words) -> Result<Unsolved, Failure> {
        let unsolved = read_fixture(&self.fixture, words)?;
        if self.with.is_empty() {
            return Ok(unsolved);
        }
        unsolved.only(&self.with).map_err(Failure::usage)
    }
}

pub fn already_there(path: &Path) -> Failure {
    let problem = Diagnostic::general(format!("`{}` already exists", path.display()));
    Failure::usage(
        problem.help("puzzlepress never overwrites your files: choose another name, or remove it"),
    )
}

/// Writes a file that is not there yet, and the folders above it.
pub fn create(path: &Path, content: &str) -> Result<(), Failure> {
    create_folders_above(path)?;
    let mut file = fs::File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => already_there(path),
        _ => cannot("write", path, &error),
    })?;
    if let Err(error) = file.write_all(content.as_bytes()) {
        best_effort(fs::remove_file(path));
        return Err(cannot("write", path, &error));
    }
    Ok(())
}

fn create_folders_above(path: &Path) -> Result<(), Failure> {
    if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
        let message =
            format!("cannot write `{}`: `{}` is not a folder", path.display(), file.display());
        return Err(Failure::usage(Diagnostic::general(message)));
    }
    fs::create_dir_all(path.with_file_name("")).map_err(|error| cannot("write", path, &error))
}

/// Whether writing to `path` could reach outside the site, through a symbolic link.
pub fn leaves_site(root: &Path, path: &Path) -> bool {
    let Some(existing) = path.ancestors().find(|part| is_taken(part)) else {
        return true;
    };
    !existing.canonicalize().is_ok_and(|target| target.starts_with(root))
}

/// Gives a new fixture its audit, so that `check` passes before the first build. `name` is its
/// path from the site's root, without `.toml`.
pub fn create_audit(root: &Path, name: &str) -> Result<(), Failure> {
    let unsolved = read_fixture(&root.join(format!("{name}.toml")), &theme::english())?;
    let (fixture, _problems) = unsolved.solve(&Plainly);
    match fixture {
        Some(fixture) => write_audit(root, name, fixture.audit()),
        None => Ok(()),
    }
}

/// The same for new lessons, by their whole paths.
pub fn create_lesson_audits(
    pipeline: &Pipeline,
    root: &Path,
    names: &[&str],
) -> Result<(), Failure> {
    let outcome = pipeline.compile(&Options::default(), None, &Nowhere);
    for name in names {
        let mut changes = outcome.audit_changes.iter();
        if let Some(audit) = changes.find_map(|change| change.missing_audit_of(name)) {
            write_audit(root, name, audit)?;
        }
    }
    Ok(())
}

fn write_audit(root: &Path, source: &str, audit: &str) -> Result<(), Failure> {
    let path = root.join(audits::FOLDER).join(audits::path_of(source));
    if path.exists() || leaves_site(root, &path) {
        return Ok(());
    }
    create(&path, audit)
}
