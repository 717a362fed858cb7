//! `puzzlepress new`.

use std::path::Path;

use clap::builder::PossibleValuesParser;

use super::files::{self, SiteRoot};
use super::{Failure, report};
use crate::kinds;
use crate::source::{self, Diagnostic, paths};

/// Add a lesson or a puzzle to the site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress new lesson week-1/squares                 Makes content/week-1/squares.md
  puzzlepress new puzzle marked-squares week-1/board    Makes content/week-1/board.toml")]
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
    #[command(after_help = "Example:\n  puzzlepress new puzzle marked-squares week-1/board")]
    Puzzle {
        #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(kinds::ALL.iter().map(|kind| kind.name)))]
        kind: String,
        /// Its path within content/
        path: String,
    },
}

impl New {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        match &self.thing {
            Thing::Lesson { path } => {
                let name = place(&root, path, "md")?;
                let page = name.strip_suffix("/index").unwrap_or(&name);
                // These would be the same page.
                let twins = [format!("{page}.md"), format!("{page}/index.md")];
                if let Some(twin) = twins.iter().find(|twin| root.join(twin).exists()) {
                    return Err(files::already_there(Path::new(twin)));
                }
                let title = paths::as_title(page.strip_prefix("content/").unwrap_or("home"));
                let lesson = include_str!("starters/lesson.md").replace("TITLE", &title);
                files::create(&root.join(format!("{name}.md")), &lesson)?;
                report::progress(&format!("Made {name}.md."));
            }
            Thing::Puzzle { kind, path } => {
                let name = place(&root, path, "toml")?;
                let kind = kinds::ALL.iter().find(|known| known.name.eq_ignore_ascii_case(kind));
                files::create(
                    &root.join(format!("{name}.toml")),
                    kind.map_or("", |kind| kind.starter),
                )?;
                files::create_audit(&root, &name)?;
                report::progress(&format!(
                    "Made {name}.toml. To show it in a lesson of that folder:\n\n```puzzle\nuse = \"{}\"\n```",
                    paths::split(&name).1
                ));
            }
        }
        Ok(())
    }
}

/// Where a new file goes, from the site's root and without its extension. The path starts at the
/// current folder if that is within `content/`, and may otherwise leave `content/` out.
fn place(root: &Path, given: &str, extension: &str) -> Result<String, Failure> {
    let refuse = |why: &str| {
        let problem = Diagnostic::new("", format!("cannot make `{given}`: {why}"));
        Failure::usage(problem.help("give a path within `content/`, such as `week-1/squares`"))
    };
    let within =
        |path: &Path| Some(path.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/"));
    let here =
        Path::new(".").canonicalize().ok().filter(|here| here.starts_with(root.join("content")));
    let name = match here.as_deref().and_then(within) {
        _ if Path::new(given).has_root() => {
            within(Path::new(given)).and_then(|path| paths::join("", &path))
        }
        Some(here) => paths::join(&here, given),
        None => paths::join("", given)
            .filter(|path| path.starts_with("content/"))
            .or_else(|| paths::join("content", given)),
    };
    let name = name
        .filter(|name| name.starts_with("content/") && !files::leaves_site(root, &root.join(name)));
    let name = name.ok_or_else(|| refuse("that is not inside `content/`"))?;
    let name = paths::without_extension(&name, extension).unwrap_or(&name);
    let file = format!("{name}.{extension}");
    let is_ignored = |part: &str| {
        part.starts_with('.') || source::is_litter(part) || part.contains(char::is_control)
    };
    if file.split('/').any(is_ignored) {
        return Err(refuse("the build would ignore a file of that name"));
    }
    let (folder, own) = paths::split(&file);
    let mut neighbours = root.join(folder).read_dir().into_iter().flatten().flatten();
    match neighbours
        .find(|other| other.file_name().to_string_lossy().to_lowercase() == own.to_lowercase())
    {
        Some(twin) => Err(files::already_there(&Path::new(folder).join(twin.file_name()))),
        None => Ok(name.to_owned()),
    }
}
