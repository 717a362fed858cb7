//! Turns the burst of events that one save makes into one change.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{Flag, ModifyKind};
use notify::{
    Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _,
};

use crate::fixture::genre;
use crate::site::{Config, SOURCE_FOLDERS, best_effort, resolve};
use crate::source::{self, Diagnostic, Hidden, limits, paths};

/// The quiet that ends a save.
const QUIET: Duration = Duration::from_millis(8);
/// The quiet that ends one that looks half done: an editor may be waiting for the disk.
const LONG_QUIET: Duration = Duration::from_millis(250);
/// A file that never stops changing must not hold up the preview.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(500);
const SOURCE_EXTENSIONS: [&str; 7] = ["md", "toml", "json", "html", "css", "js", "svg"];

/// How changes are noticed.
#[derive(Clone, Copy)]
pub enum Detection {
    /// The system reports them.
    Notified,
    /// The folders are looked through again and again.
    Polled,
}

/// Enough of a file's state to tell a late echo of a save from a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FileState {
    Gone,
    Present {
        length: u64,
        modified: Option<SystemTime>,
        /// Of a small file that can be read. Some disks keep times only to the second.
        digest: Option<u128>,
    },
}

pub struct Watcher {
    root: PathBuf,
    watcher: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<Event>>,
    /// The files that have changed before, as the last build found them.
    states: HashMap<PathBuf, FileState>,
    /// The other files and folders that builds have wanted, where they really are.
    others: Vec<PathBuf>,
}

impl Watcher {
    pub fn start(root: &Path, detection: Detection) -> Result<Self, Diagnostic> {
        let (sender, events) = mpsc::channel();
        let mut watcher = system_watcher(detection, sender).map_err(cannot_watch)?;
        watcher.watch(root, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        let mut started = Self {
            root: root.to_owned(),
            watcher,
            events,
            states: HashMap::new(),
            others: Vec::new(),
        };
        for folder in watched_folders() {
            started.watch(&root.join(folder))?;
        }
        Ok(started)
    }

    /// Only running out of watches is an error here. The build reports an unreadable folder.
    fn watch(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        best_effort(self.watcher.unwatch(folder));
        if folder.is_dir()
            && let Err(error) = self.watcher.watch(folder, RecursiveMode::Recursive)
            && matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
        {
            return Err(cannot_watch(error));
        }
        Ok(())
    }

    /// Follows what the last build read outside the usual folders.
    pub fn watch_others(&mut self) {
        self.others.clear();
        let real = source::journal::wanted().into_iter().filter_map(|path| resolve(&path).ok());
        self.others =
            real.filter(|path| path.starts_with(&self.root) && !self.is_source(path)).collect();
        // An editor may replace a file, so its folder is watched. One that is missing may yet be made.
        let folders: BTreeSet<_> =
            self.others.iter().filter_map(|path| path.ancestors().find(|it| it.is_dir())).collect();
        for folder in folders {
            let is_watched = folder == self.root
                || watched_folders().any(|it| folder.starts_with(self.root.join(it)));
            let is_whole = self.others.iter().any(|other| other == folder);
            let mode =
                if is_whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            if !is_watched {
                best_effort(self.watcher.watch(folder, mode));
            }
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
                if path.is_dir() || self.note_state(path) {
                    has_changed = true;
                }
            }
            if has_changed {
                return Ok(());
            }
        }
    }

    /// Remembers the file's present state, and says whether that is news.
    fn note_state(&mut self, file: PathBuf) -> bool {
        let state = FileState::of(&file);
        let earlier = self.states.insert(file, state);
        earlier != Some(state)
    }

    /// Waits for a source to be touched, and then for the others that are touched with it.
    fn next_burst(&self) -> Result<BTreeSet<PathBuf>, Diagnostic> {
        let mut touched = BTreeSet::new();
        while touched.is_empty() {
            let Ok(event) = self.events.recv() else {
                return Err(cannot_watch(notify::Error::generic("the watcher stopped")));
            };
            touched.extend(self.sources_in(event));
        }
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT
            && let Some(event) = self.next_event_of_burst(&touched)
        {
            touched.extend(self.sources_in(event));
        }
        Ok(touched)
    }

    /// `None` once it has been quiet for long enough.
    fn next_event_of_burst(&self, touched: &BTreeSet<PathBuf>) -> Option<notify::Result<Event>> {
        if let Ok(event) = self.events.recv_timeout(QUIET) {
            return Some(event);
        }
        if touched.iter().any(|path| looks_half_saved(path)) {
            return self.events.recv_timeout(LONG_QUIET).ok();
        }
        None
    }

    fn sources_in(&self, event: notify::Result<Event>) -> Vec<PathBuf> {
        // An error is about a path that vanished while it was being looked at.
        let Ok(Event { kind, mut paths, attrs }) = event else {
            return Vec::new();
        };
        if attrs.flag() == Some(Flag::Rescan) {
            return watched_folders().map(|folder| self.root.join(folder)).collect();
        }
        paths.retain(|path| self.is_source(path));
        // A folder's own time changes with any litter in it.
        let is_touch =
            matches!(kind, EventKind::Modify(how) if !matches!(how, ModifyKind::Name(_)));
        if is_touch {
            paths.retain(|path| !path.is_dir());
        }
        paths
    }

    /// Whether a build would read this file or folder.
    fn is_source(&self, path: &Path) -> bool {
        let is_related = |other: &PathBuf| other.starts_with(path) || path.starts_with(other);
        if path != self.root && self.others.iter().any(is_related) {
            return true;
        }
        let in_site = path.strip_prefix(&self.root).unwrap_or(path);
        let parts: Vec<_> = in_site.iter().map(|part| part.to_string_lossy()).collect();
        if !parts.first().is_some_and(|top| is_read_by_build(top)) {
            return false;
        }
        let is_published_whole = parts.iter().any(|part| part == "static");
        let hidden = if is_published_whole { Hidden::Keep } else { Hidden::Skip };
        !parts.iter().any(|part| hidden.ignores(part))
    }
}

fn system_watcher(
    detection: Detection,
    sender: Sender<notify::Result<Event>>,
) -> notify::Result<Box<dyn notify::Watcher>> {
    // Without the mask, the build's own reads would count as changes.
    let config = notify::Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_poll_interval(POLL_INTERVAL);
    match detection {
        Detection::Notified => Ok(Box::new(RecommendedWatcher::new(sender, config)?)),
        Detection::Polled => Ok(Box::new(PollWatcher::new(sender, config)?)),
    }
}

fn cannot_watch(error: notify::Error) -> Diagnostic {
    Diagnostic::general(format!("cannot watch the site: {error}"))
        .help("try `puzzlepress serve --poll`")
}

/// `name` is at the top of the site.
fn watched_folders() -> impl Iterator<Item = &'static str> {
    SOURCE_FOLDERS.into_iter().chain([genre::FOLDER])
}

fn is_read_by_build(name: &str) -> bool {
    watched_folders().any(|folder| folder == name)
        || name == Config::FILE
        || (name.starts_with("strings.") && paths::has_extension(name, "toml"))
}

fn is_text_source(path: &Path) -> bool {
    let name = path.to_string_lossy();
    SOURCE_EXTENSIONS.iter().any(|extension| paths::has_extension(&name, extension))
}

/// A source that is empty or gone, or a stranger that may be about to take its name.
fn looks_half_saved(path: &Path) -> bool {
    match path.metadata() {
        Ok(file) => file.is_file() && (file.len() == 0 || !is_text_source(path)),
        Err(_) => is_text_source(path),
    }
}

impl FileState {
    fn of(path: &Path) -> Self {
        let Ok(file) = path.metadata() else {
            return Self::Gone;
        };
        let mut digest = None;
        if file.is_file()
            && file.len() <= limits::MAX_TEXT_FILE_BYTES
            && let Ok(bytes) = fs::read(path)
        {
            digest = Some(source::digest([bytes]));
        }
        Self::Present { length: file.len(), modified: file.modified().ok(), digest }
    }
}
