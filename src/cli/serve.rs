//! `puzzlepress serve`.

use std::path::PathBuf;
use std::time::Instant;

use super::Failure;
use super::files::SiteRoot;
use super::preview::{Detection, MemoryOutput, Server, Watcher};
use super::report::{self, counted};
use crate::site::{BaseUrl, Caching, Options, Pipeline, PreviousBuild};

const DEFAULT_PORT: u16 = 4747;
/// Asks the system for a port that is free.
const ANY_PORT: u16 = 0;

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
    #[arg(long, short, default_value_t = DEFAULT_PORT, value_name = "N")]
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
    /// Add the teacher's edition and the answer keys, from teacher.html
    #[arg(long)]
    answer_keys: bool,
}

impl Serve {
    pub(super) fn run(self) -> Result<(), Failure> {
        let root = self.site.find()?;
        let detection = if self.poll { Detection::Polled } else { Detection::Notified };
        // Watching starts first, so that a save during the first build is not missed.
        let mut watcher = Watcher::start(&root, detection).map_err(Failure::usage)?;
        let server = Server::bind(self.port).map_err(Failure::usage)?;
        if self.port != ANY_PORT && server.port != self.port {
            report::progress(&format!(
                "Port {} is busy, so this is on {}.",
                self.port, server.port
            ));
        }

        let address = BaseUrl::loopback(server.port);
        let options = Options {
            base_url: Some(address.clone()),
            drafts: self.drafts,
            answer_keys: self.answer_keys,
            ..Options::default()
        };
        let mut preview = Preview { root, options, previous: PreviousBuild::default(), server };
        preview.build("Built");
        watcher.watch_others();
        preview.server.start();

        report::result(&format!("{}\n", address.as_str()))?;
        report::progress("Watching for changes. Press Ctrl+C to stop.");
        if self.open && open::that_detached(address.as_str()).is_err() {
            report::progress("No browser would start. Open the address yourself.");
        }
        loop {
            watcher.wait_for_change().map_err(Failure::usage)?;
            preview.build("Rebuilt");
            watcher.watch_others();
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
    /// Builds the site and shows it. After an error, the last good site stays up behind the
    /// message. `verb` opens the line that reports success.
    fn build(&mut self, verb: &str) {
        let started = Instant::now();
        let output = MemoryOutput::default();
        let pipeline = Pipeline::for_writing(&self.root, Caching::On);
        let mut outcome = pipeline.compile(&self.options, Some(&mut self.previous), &output);
        // The output stays in memory, so only the audits are committed.
        if outcome.is_sound()
            && let Err(problem) = pipeline.commit(&outcome, || Ok(()))
        {
            outcome.problems.push(problem);
        }
        drop(pipeline);

        if !outcome.is_sound() {
            self.server.show_problems(&outcome.problems);
            report::problems(&outcome.problems);
            report::progress("Not built. Mend that and save again.");
            return;
        }
        self.server.show_site(output, &outcome.problems);
        let milliseconds = started.elapsed().as_millis();
        report::problems(&outcome.problems);
        report::audit_changes(&outcome.audit_changes);
        let pages = counted(outcome.page_count, "page");
        report::progress(&format!("{verb} {pages} in {milliseconds} ms."));
    }
}
