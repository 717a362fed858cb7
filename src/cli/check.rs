//! `puzzlepress check`.

use std::path::Path;

use super::Failure;
use super::files::SiteRoot;
use super::report::{self, counted};
use crate::site::{Nowhere, Options, Outcome, Pipeline, audits};
use crate::source::Diagnostic;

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
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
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

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        let options = Options { drafts: self.drafts, ..Options::default() };
        let mut outcome = Pipeline::for_checking(&root).compile(&options, None, &Nowhere);
        outcome.problems.extend(outcome.audit_changes.iter().map(audits::Change::as_problem));
        let passes = if self.strict { outcome.problems.is_empty() } else { outcome.is_sound() };

        match self.format {
            Format::Human => report::problems(&outcome.problems),
            Format::Json => report::result(&as_json(&outcome, passes))?,
            Format::Github => report::result(&for_github(&root, &outcome.problems))?,
        }
        if !passes {
            if outcome.is_sound() {
                let warnings = counted(outcome.problems.len(), "warning");
                report::progress(&format!("Found {warnings}, which --strict does not allow."));
            }
            return Err(Failure::Wrong(Vec::new()));
        }
        report::progress(&format!("Answers: {}.", outcome.answers));
        report::progress(&format!(
            "Checked {} and {}: all is well.",
            counted(outcome.page_count, "page"),
            counted(outcome.fixtures.len(), "fixture"),
        ));
        Ok(())
    }
}

fn as_json(outcome: &Outcome, passes: bool) -> String {
    let json = serde_json::json!({ "ok": passes, "diagnostics": outcome.problems, "answers": outcome.answers });
    format!("{json:#}\n")
}

fn for_github(root: &Path, problems: &[Diagnostic]) -> String {
    let prefix = path_in_repository(root);
    problems.iter().map(|problem| problem.for_github(&prefix) + "\n").collect()
}

/// GitHub wants paths from the top of the repository, where the site need not be. This is what
/// goes before a path in the site, such as `courses/maths/`.
fn path_in_repository(root: &Path) -> String {
    let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
        return String::new();
    };
    let folders = root.strip_prefix(top).expect("a path starts with its ancestor");
    folders.iter().map(|folder| format!("{}/", folder.display())).collect()
}
