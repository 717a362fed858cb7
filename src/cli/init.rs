//! `puzzlepress init`.

use std::path::PathBuf;

use super::schema::Subject;
use super::{Failure, files, report};
use crate::source::Diagnostic;

/// Make a small working site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress init my-course
  puzzlepress init .              In this folder, beside what is already here")]
pub struct Init {
    /// The folder for the site. No file in it is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub(super) fn run(self) -> Result<(), Failure> {
        let workflow =
            include_str!("starters/pages.yml").replace("THIS_VERSION", env!("CARGO_PKG_VERSION"));
        let site = [
            ("site.toml", include_str!("starters/site.toml")),
            ("content/index.md", include_str!("starters/home.md")),
            ("content/first-puzzle/index.md", include_str!("starters/first-lesson.md")),
            ("content/first-puzzle/board.toml", include_str!("starters/board.toml")),
        ];
        // A repository may have these already, and the site works with its own.
        let extras = [
            (".gitignore", include_str!("starters/gitignore")),
            (".github/workflows/pages.yml", &workflow),
            (".taplo.toml", include_str!("starters/taplo.toml")),
            ("schemas/fixture.json", &Subject::Fixture.schema()),
            ("schemas/site.json", &Subject::Site.schema()),
        ];
        let is_taken = |name: &str| self.folder.join(name).symlink_metadata().is_ok();
        if let Some((name, _)) = site.iter().find(|(name, _)| is_taken(name)) {
            return Err(files::already_there(&self.folder.join(name)));
        }
        for (name, content) in site.into_iter().chain(extras) {
            match is_taken(name) {
                true => report::progress(&format!("Kept your own {name}.")),
                false => files::create(&self.folder.join(name), content)?,
            }
        }
        let shown = self.folder.to_string_lossy();
        let root = self
            .folder
            .canonicalize()
            .map_err(|error| Failure::usage(Diagnostic::io(&shown, "open", &error)))?;
        files::create_audit(&root, "content/first-puzzle/board")?;
        let quote = if shown.contains(' ') { "\"" } else { "" };
        report::progress(&format!(
            "Made a site in {shown}. To see it:\n\n  cd {quote}{shown}{quote}\n  puzzlepress serve --open\n"
        ));
        Ok(())
    }
}
