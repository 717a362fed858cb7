//! `puzzlepress serve`.

use std::path::PathBuf;
use std::time::Instant;

use super::build::report_audits;
use super::files::SiteRoot;
use super::{Failure, report};
use crate::cli::preview::{Collected, Server, Watcher};
use crate::site::{self, BaseUrl, Cache, Options, PreviousBuild, audits};
use crate::source::has_errors;

/// Preview the site on this computer, and reload it whenever you save
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress serve --open
  puzzlepress serve --drafts --port 8080")]
pub struct Serve {
    #[command(flatten)]
    site: SiteRoot,
    /// The port to try first. 0 takes any that is free
    #[arg(long, short, default_value_t = 4747, value_name = "N")]
    port: u16,
    /// Open the site in your browser
    #[arg(long)]
    open: bool,
    /// Look for changes twice a second, for network drives and containers that do not report them
    #[arg(long)]
    poll: bool,
    /// Include lessons that are marked as drafts
    #[arg(long)]
    drafts: bool,
    /// Put answer-key.html beside each worksheet
    #[arg(long)]
    answer_keys: bool,
}

impl Serve {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        // Watching starts first, so that a save during the first build is not missed.
        let mut watcher = Watcher::start(&root, self.poll).map_err(Failure::usage)?;
        let server = Server::bind(self.port).map_err(Failure::usage)?;
        if self.port != 0 && server.port != self.port {
            report::progress(&format!(
                "Port {} is busy, so this is on {}.",
                self.port, server.port
            ));
        }
        let address = BaseUrl::loopback(server.port).as_str().to_owned();
        let previous = PreviousBuild::default();
        let options = Options {
            base_url: Some(BaseUrl::loopback(server.port)),
            drafts: self.drafts,
            answer_keys: self.answer_keys,
        };
        let mut preview = Preview { root, options, previous, server };
        preview.rebuild("Built");
        preview.server.start();
        report::result(&format!("{address}\n"))?;
        report::progress("Watching for changes. Press Ctrl+C to stop.");
        if self.open && open::that_detached(&address).is_err() {
            report::progress("No browser would start. Open the address yourself.");
        }
        loop {
            watcher.wait_for_change().map_err(Failure::usage)?;
            preview.rebuild("Rebuilt");
        }
    }
}

struct Preview {
    root: PathBuf,
    options: Options,
    previous: PreviousBuild,
    server: Server,
}

impl Preview {
    /// After an error, the last good site stays up behind the message.
    fn rebuild(&mut self, verb: &str) {
        let (started, output) = (Instant::now(), Collected::default());
        let cache = Cache::open(&self.root);
        let compiled = site::compile(
            &self.root,
            &self.options,
            cache.as_ref(),
            Some(&mut self.previous),
            &output,
        );
        let (fixtures, mut problems) = (compiled.fixtures.unwrap_or_default(), compiled.problems);
        let lock = site::lock(&self.root);
        let changes = audits::compare(&self.root, &fixtures, &mut problems);
        if !has_errors(&problems) {
            problems
                .extend(audits::stage(&self.root, &changes).and_then(audits::Staged::commit).err());
        }
        let is_sound = !has_errors(&problems);
        let errors = problems
            .iter()
            .filter(|_| !is_sound)
            .map(|problem| problem.for_people(crate::source::Coloring::Plain));
        self.server.publish(is_sound.then_some(output), errors.collect());
        let elapsed = started.elapsed().as_millis();
        if is_sound {
            if let Some(cache) = &cache {
                cache
                    .prune(&fixtures.values().flatten().map(|fixture| fixture.cache_key).collect());
            }
        }
        drop(lock);
        report::problems(&problems);
        if is_sound {
            report_audits(&changes);
            report::progress(&format!(
                "{verb} {} in {elapsed} ms.",
                report::counted(compiled.page_count, "page")
            ));
        } else {
            report::progress("Not built. Mend that and save again.");
        }
    }
}
