//! `puzzlepress build`.

use std::path::PathBuf;
use std::time::Instant;

use super::Failure;
use super::files::SiteRoot;
use super::report::{self, counted};
use crate::site::{self, BaseUrl, Cache, Destination, Options, audits};
use crate::source::has_errors;

/// Write the site, and refresh audits/
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress build
  puzzlepress build --base-url https://example.org/puzzles/ --output ../pages")]
pub struct Build {
    #[command(flatten)]
    site: SiteRoot,
    /// Where to write the site [default: public/ in the site]
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Where the site will be published, for the sitemap and link previews
    #[arg(long, value_name = "URL")]
    base_url: Option<BaseUrl>,
    /// Include lessons that are marked as drafts
    #[arg(long)]
    drafts: bool,
    /// Put answer-key.html beside each worksheet
    #[arg(long)]
    answer_keys: bool,
    /// Run every solver, and neither read nor write their cache
    #[arg(long)]
    no_cache: bool,
}

impl Build {
    pub(super) fn run(self) -> Result<(), Failure> {
        let started = Instant::now();
        let root = self.site.find()?;
        let _lock = site::lock(&root);
        let name = self.output.as_ref().map_or("public".into(), |folder| folder.to_string_lossy());
        let folder = self.output.clone().unwrap_or_else(|| root.join("public"));
        let mut destination = Destination::open(&root, &folder, &name).map_err(Failure::usage)?;
        let cache = if self.no_cache { None } else { Cache::open(&root) };
        let options =
            Options { base_url: self.base_url, drafts: self.drafts, answer_keys: self.answer_keys };
        let mut compiled = site::compile(&root, &options, cache.as_ref(), None, &destination);
        let fixtures = compiled.fixtures.unwrap_or_default();
        let changes = audits::compare(&root, &fixtures, &mut compiled.problems);
        if !has_errors(&compiled.problems) {
            compiled.problems.extend(destination.take_problems());
        }
        if has_errors(&compiled.problems) {
            return Err(Failure::Wrong(compiled.problems));
        }
        report::problems(&compiled.problems);
        let staged = audits::stage(&root, &changes).map_err(Failure::wrong)?;
        let changed = destination.commit().map_err(Failure::wrong)?;
        staged.commit().map_err(Failure::wrong)?;
        if let Some(cache) = &cache {
            cache.prune(&fixtures.values().flatten().map(|fixture| fixture.cache_key).collect());
        }
        report_audits(&changes);
        if self.answer_keys {
            report::progress(
                "This build has the answer keys. Build again without --answer-keys before you publish.",
            );
        }
        report::progress(&format!(
            "Built {} and {} into {name} in {} ms ({}, {} changed).",
            counted(compiled.page_count, "page"),
            counted(fixtures.len(), "fixture"),
            started.elapsed().as_millis(),
            counted(compiled.solver_runs, "solver run"),
            counted(changed, "file"),
        ));
        Ok(())
    }
}

/// Many new audits at once are a first build, and not worth a line each.
pub(super) fn report_audits(changes: &[audits::Change]) {
    let new = changes.iter().filter(|change| change.is_new()).count();
    let worth_a_line = changes.iter().filter(|change| !change.is_new() || new <= 10);
    worth_a_line.for_each(|change| report::progress(&change.gist()));
    if new > 10 {
        report::progress(&format!("audits: {new} new"));
    }
}
