//! `puzzlepress check`.

use std::path::Path;
use std::sync::Arc;

use super::Failure;
use super::files::SiteRoot;
use super::report::{self, counted};
use crate::site::{self, Options, Output, audits};
use crate::source::{Diagnostic, has_errors};

/// Recompute everything and write nothing. Fail on any error or stale audit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress check
  puzzlepress check --format github    Annotate a pull request")]
pub struct Check {
    #[command(flatten)]
    site: SiteRoot,
    /// Check drafts too
    #[arg(long)]
    drafts: bool,
    /// How to print problems
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// With source lines, on standard error
    #[default]
    Human,
    /// One JSON object, on standard output
    Json,
    /// GitHub workflow commands, on standard output
    Github,
}

struct Nowhere;

impl Output for Nowhere {
    fn put(&self, _: &str, _: &Arc<Vec<u8>>) {}
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        let options = Options { drafts: self.drafts, ..Options::default() };
        let compiled = site::compile(&root, &options, None, None, &Nowhere);
        let mut problems = compiled.problems;
        if let Some(fixtures) = &compiled.fixtures {
            let changes = audits::compare(&root, fixtures, &mut problems);
            problems.extend(changes.iter().map(audits::Change::as_problem));
        }
        let is_sound = !has_errors(&problems);
        match self.format {
            Format::Human => report::problems(&problems),
            Format::Json => report::result(&format!(
                "{:#}\n",
                serde_json::json!({ "ok": is_sound, "diagnostics": problems })
            ))?,
            Format::Github => report::result(&for_github(&root, &problems))?,
        }
        if !is_sound {
            return Err(Failure::Wrong(Vec::new()));
        }
        let fixtures = counted(compiled.fixtures.map_or(0, |fixtures| fixtures.len()), "fixture");
        report::progress(&format!(
            "Checked {} and {fixtures}: all is well.",
            counted(compiled.page_count, "page")
        ));
        Ok(())
    }
}

/// GitHub wants paths from the top of the repository, where the site need not be.
fn for_github(root: &Path, problems: &[Diagnostic]) -> String {
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let folders = root.strip_prefix(top).unwrap_or(root).iter();
    let prefix: String = folders.map(|folder| format!("{}/", folder.to_string_lossy())).collect();
    problems.iter().map(|problem| problem.for_github(&prefix) + "\n").collect()
}
