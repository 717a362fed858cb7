//! `puzzlepress build`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::Failure;
use super::files::SiteRoot;
use super::report::{self, counted};
use crate::site::scorm::{self, Package, Scope};
use crate::site::{BaseUrl, Caching, Destination, Options, Pipeline};

const DEFAULT_OUTPUT: &str = "public";

/// Write the site, and refresh audits/
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress build
  puzzlepress build --scorm course.zip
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
    /// Add the teacher's edition and the answer keys, from teacher.html
    #[arg(long)]
    answer_keys: bool,
    /// Also write the site as a SCORM 1.2 package, for a learning platform
    #[arg(long, value_name = "FILE.zip", conflicts_with = "answer_keys")]
    scorm: Option<PathBuf>,
    /// Put only this lesson or folder in the package, as in --lesson unit-1/towers
    #[arg(long, value_name = "PATH", requires = "scorm")]
    lesson: Option<String>,
    /// Run every solver, and neither read nor write their cache
    #[arg(long)]
    no_cache: bool,
}

impl Build {
    pub(super) fn run(self) -> Result<(), Failure> {
        let started = Instant::now();
        let root = self.site.find()?;
        let caching = if self.no_cache { Caching::Off } else { Caching::On };
        let pipeline = Pipeline::for_writing(&root, caching);
        let mut destination =
            Destination::open(&root, &self.output_folder(&root), &self.output_name())
                .map_err(Failure::usage)?;

        if let Some(file) = &self.scorm {
            scorm::check_destination(&root, file).map_err(Failure::usage)?;
        }
        let package = Package::around(&destination, self.scorm.is_some());
        let mut outcome = pipeline.compile(&self.options(), None, &package);
        let contents = package.into_contents();
        if outcome.is_sound() {
            outcome.problems.extend(destination.take_problems());
        }
        if !outcome.is_sound() {
            return Err(Failure::Wrong(outcome.problems));
        }
        report::problems(&outcome.problems);
        if let Some(file) = &self.scorm {
            scorm::write(file, contents, &outcome.catalogue, &self.scope())
                .map_err(Failure::wrong)?;
            report::progress(&format!("Wrote the SCORM package {}.", file.display()));
        }
        let changed_files =
            pipeline.commit(&outcome, || destination.commit()).map_err(Failure::wrong)?;

        report::audit_changes(&outcome.audit_changes);
        if self.answer_keys {
            report::progress(
                "This build has the answer keys. Keep it apart, or build again without --answer-keys before you publish.",
            );
        }
        report::progress(&format!(
            "Built {} and {} into {} in {} ms ({}, {} changed).",
            counted(outcome.page_count, "page"),
            counted(outcome.fixtures.len(), "fixture"),
            self.output_name(),
            started.elapsed().as_millis(),
            counted(outcome.solver_runs, "solver run"),
            counted(changed_files, "file"),
        ));
        Ok(())
    }

    fn options(&self) -> Options {
        Options {
            base_url: self.base_url.clone(),
            drafts: self.drafts,
            answer_keys: self.answer_keys,
            scorm: self.scorm.as_ref().map(|_| self.scope()),
            ..Options::default()
        }
    }

    fn scope(&self) -> Scope {
        Scope { lesson: self.lesson.clone() }
    }

    fn output_folder(&self, root: &Path) -> PathBuf {
        self.output.clone().unwrap_or_else(|| root.join(DEFAULT_OUTPUT))
    }

    /// The output folder as messages show it.
    fn output_name(&self) -> String {
        match &self.output {
            Some(folder) => folder.display().to_string(),
            None => DEFAULT_OUTPUT.to_owned(),
        }
    }
}
