//! `puzzlepress init`.

use std::path::PathBuf;

use super::schema::Subject;
use super::{Failure, files, report};
use crate::site::Pipeline;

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

const HOME: &str = "content/index.md";
const FIRST_LESSON: &str = "content/first-puzzle/index.md";

/// A file that a new site starts with.
struct Starter {
    /// From the site's root.
    name: &'static str,
    content: String,
}

impl Starter {
    fn new(name: &'static str, content: impl Into<String>) -> Self {
        Self { name, content: content.into() }
    }
}

/// The site itself. None of these may be there already.
fn site_files() -> Vec<Starter> {
    vec![
        Starter::new("site.toml", include_str!("starters/site.toml")),
        Starter::new(HOME, include_str!("starters/home.md")),
        Starter::new(FIRST_LESSON, include_str!("starters/first-lesson.md")),
        Starter::new("content/first-puzzle/board.toml", include_str!("starters/board.toml")),
    ]
}

/// A repository may have these already, and the site works with its own.
fn tool_files() -> Vec<Starter> {
    let workflow =
        include_str!("starters/pages.yml").replace("THIS_VERSION", env!("CARGO_PKG_VERSION"));
    vec![
        Starter::new(".gitignore", include_str!("starters/gitignore")),
        Starter::new(".github/workflows/pages.yml", workflow),
        Starter::new(".taplo.toml", include_str!("starters/taplo.toml")),
        Starter::new("schemas/fixture.json", Subject::Fixture.schema()),
        Starter::new("schemas/site.json", Subject::Site.schema()),
    ]
}

impl Init {
    pub(super) fn run(self) -> Result<(), Failure> {
        let site_files = site_files();
        for starter in &site_files {
            let path = self.folder.join(starter.name);
            if files::is_taken(&path) {
                return Err(files::already_there(&path));
            }
        }
        for starter in site_files.into_iter().chain(tool_files()) {
            let path = self.folder.join(starter.name);
            if files::is_taken(&path) {
                report::progress(&format!("Kept your own {}.", starter.name));
            } else {
                files::create(&path, &starter.content)?;
            }
        }
        let root = files::canonical(&self.folder)?;
        files::create_audit(&root, "content/first-puzzle/board")?;
        files::create_lesson_audits(&Pipeline::for_checking(&root), &root, &[HOME, FIRST_LESSON])?;

        let shown = self.folder.to_string_lossy();
        let quote = if shown.contains(' ') { "\"" } else { "" };
        report::progress(&format!(
            "Made a site in {shown}. To see it:\n\n  cd {quote}{shown}{quote}\n  puzzlepress serve --open\n"
        ));
        Ok(())
    }
}
