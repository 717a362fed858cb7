//! Turns the burst of events that one save makes into one change.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode};

use crate::site::{Config, SOURCE_FOLDERS};
use crate::source::{self, Diagnostic, paths};

/// The quiet that ends a save.
const QUIET: Duration = Duration::from_millis(8);
/// The quiet that ends one that looks half done: an editor may be waiting for the disk.
const LONG_QUIET: Duration = Duration::from_millis(250);
/// A file that never stops changing must not hold up the preview.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(500);
const SOURCE_EXTENSIONS: [&str; 7] = ["md", "toml", "json", "html", "css", "js", "svg"];

/// Enough of a file's state to tell a late echo of a save from a new one.
type Stamp = Option<(u64, SystemTime, bool, u128)>;

pub struct Watcher {
    root: PathBuf,
    watcher: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<Event>>,
    /// The files that have changed before, as the last build found them.
    stamps: HashMap<PathBuf, Stamp>,
}

fn cannot_watch(error: notify::Error) -> Diagnostic {
    Diagnostic::new("", format!("cannot watch the site: {error}"))
        .help("try `puzzlepress serve --poll`")
}

impl Watcher {
    pub fn start(root: &Path, polls: bool) -> Result<Self, Diagnostic> {
        let (sender, events) = mpsc::channel();
        // Without the mask, the build's own reads would count as changes.
        let config = notify::Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL_INTERVAL);
        let mut watcher: Box<dyn notify::Watcher> = match polls {
            true => Box::new(
                <PollWatcher as notify::Watcher>::new(sender, config).map_err(cannot_watch)?,
            ),
            false => Box::new(
                <RecommendedWatcher as notify::Watcher>::new(sender, config)
                    .map_err(cannot_watch)?,
            ),
        };
        watcher.watch(root, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        let mut started = Self { root: root.to_owned(), watcher, events, stamps: HashMap::new() };
        SOURCE_FOLDERS.iter().try_for_each(|folder| started.watch(&root.join(folder)))?;
        Ok(started)
    }

    /// Only running out of watches is an error here. The build reports a folder that it cannot read.
    fn watch(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        _ = self.watcher.unwatch(folder);
        match folder.is_dir().then(|| self.watcher.watch(folder, RecursiveMode::Recursive)) {
            Some(Err(error)) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                Err(cannot_watch(error))
            }
            _ => Ok(()),
        }
    }

    pub fn wait_for_change(&mut self) -> Result<(), Diagnostic> {
        loop {
            let mut has_changed = false;
            for path in self.next_burst()? {
                // A source folder may be new, or have been replaced.
                if path.parent() == Some(&self.root) {
                    self.watch(&path)?;
                }
                let stamp = stamp(&path);
                has_changed |= path.is_dir() || self.stamps.insert(path, stamp) != Some(stamp);
            }
            if has_changed {
                return Ok(());
            }
        }
    }

    fn next_burst(&self) -> Result<BTreeSet<PathBuf>, Diagnostic> {
        let mut touched = BTreeSet::new();
        while touched.is_empty() {
            let event = self
                .events
                .recv()
                .map_err(|_| cannot_watch(notify::Error::generic("the watcher stopped")))?;
            touched.extend(self.sources_in(event));
        }
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            let is_half_done = || touched.iter().any(|path| looks_half_saved(path));
            let event = self.events.recv_timeout(QUIET).ok();
            match event
                .or_else(|| is_half_done().then(|| self.events.recv_timeout(LONG_QUIET).ok())?)
            {
                Some(event) => touched.extend(self.sources_in(event)),
                None => break,
            }
        }
        Ok(touched)
    }

    fn sources_in(&self, event: notify::Result<Event>) -> Vec<PathBuf> {
        // An error is about a path that vanished while it was being looked at.
        let Ok(Event { kind, mut paths, attrs }) = event else { return Vec::new() };
        if attrs.flag() == Some(notify::event::Flag::Rescan) {
            return SOURCE_FOLDERS.map(|folder| self.root.join(folder)).into();
        }
        // A folder's own time changes with any litter in it.
        let is_touch =
            matches!(kind, EventKind::Modify(how) if !matches!(how, ModifyKind::Name(_)));
        paths.retain(|path| self.is_source(path) && !(is_touch && path.is_dir()));
        paths
    }

    fn is_source(&self, path: &Path) -> bool {
        let inner = path.strip_prefix(&self.root).unwrap_or(path);
        let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
        let is_published_whole = parts.iter().any(|part| part == "static");
        let is_ignored =
            |part: &str| source::is_litter(part) || (part.starts_with('.') && !is_published_whole);
        let is_read = |top: &str| {
            SOURCE_FOLDERS.contains(&top) || top == Config::FILE || top == "strings.toml"
        };
        parts.first().is_some_and(|top| is_read(top)) && !parts.iter().any(|part| is_ignored(part))
    }
}

fn is_text_source(path: &Path) -> bool {
    let name = path.to_string_lossy();
    SOURCE_EXTENSIONS.iter().any(|extension| paths::without_extension(&name, extension).is_some())
}

/// A source that is empty or gone, or a stranger that may be about to take its name.
fn looks_half_saved(path: &Path) -> bool {
    match path.metadata() {
        Ok(file) => file.is_file() && (file.len() == 0 || !is_text_source(path)),
        Err(_) => is_text_source(path),
    }
}

/// The text counts too, since some disks keep times only to the second.
fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    let is_small = file.is_file() && file.len() <= crate::source::limits::MAX_TEXT_FILE_BYTES;
    let text = if is_small { fs::read(path).ok() } else { None };
    Some((file.len(), file.modified().ok()?, text.is_some(), source::digest(text)))
}
