//! Lists the files in one of a site's folders, without ever leaving the site.

use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Diagnostic, Text, journal, limits, paths, text};

/// In lower case. Vim makes a file called `4913` to see whether it can write in a folder.
const LITTER_NAMES: [&str; 7] =
    [".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".git", "4913", "icon\r"];
const LITTER_STARTS: [&str; 6] = ["._", ".#", "~$", ".~", ".goutputstream", ".puzzlepress"];
const LITTER_ENDS: [&str; 10] =
    ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", "-swp", ".crswap", "___"];

#[derive(Clone, Debug)]
pub struct File {
    /// From the site's root, such as `content/a/b.md`.
    pub name: String,
    pub path: PathBuf,
}

impl File {
    pub fn text(&self) -> Result<Text, Diagnostic> {
        Text::read(&self.path, &self.name)
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        text::read_bytes(&self.path, &self.name, limits::MAX_COPIED_FILE_BYTES)
    }
}

/// What becomes of names that start with a dot. Litter is skipped either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hidden {
    Keep,
    Skip,
}

impl Hidden {
    /// Whether a scan passes over the file or folder with this name.
    pub fn ignores(self, name: &str) -> bool {
        is_litter(name) || (self == Self::Skip && name.starts_with('.'))
    }
}

/// What editors and operating systems leave lying around. Other hidden files, such as
/// `.nojekyll`, may be meant for publishing.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    LITTER_NAMES.contains(&name.as_str())
        || LITTER_STARTS.iter().any(|start| name.starts_with(start))
        || LITTER_ENDS.iter().any(|end| name.ends_with(end))
        || (name.starts_with('#') && name.ends_with('#'))
}

/// The names of all that is directly in `folder`, in no order. None if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}

/// The files at or under `root/start`, sorted by name. `root` is canonical.
pub fn scan(root: &Path, start: &str, hidden: Hidden, problems: &mut Vec<Diagnostic>) -> Vec<File> {
    let top = root.join(start);
    if top.symlink_metadata().is_err() {
        return Vec::new();
    }
    let mut files = Vec::new();
    let mut walk = WalkDir::new(&top).follow_links(true).into_iter();
    while let Some(step) = walk.next() {
        match step {
            Ok(entry) if entry.file_type().is_dir() => {
                if !admit(root, &entry, hidden, problems) {
                    walk.skip_current_dir();
                }
            }
            Ok(entry) => {
                if admit(root, &entry, hidden, problems) {
                    let name = name_in_site(root, entry.path());
                    files.push(File { name, path: entry.into_path() });
                }
            }
            Err(error) => {
                let path = error.path().unwrap_or(&top);
                if !is_ignored(path, hidden) {
                    problems.push(unreadable(&name_in_site(root, path), path, &error));
                }
            }
        }
    }
    files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    files
}

/// Whether a file or folder is part of the site. One that is refused is reported.
fn admit(root: &Path, entry: &DirEntry, hidden: Hidden, problems: &mut Vec<Diagnostic>) -> bool {
    if is_ignored(entry.path(), hidden) {
        return false;
    }
    if entry.path_is_symlink() {
        journal::note(entry.path());
    }
    let Err(Refusal { message, help }) = check(root, entry) else {
        return true;
    };
    problems.push(Diagnostic::new(&name_in_site(root, entry.path()), message).help(help));
    false
}

fn is_ignored(path: &Path, hidden: Hidden) -> bool {
    path.file_name().is_some_and(|name| hidden.ignores(&name.to_string_lossy()))
}

fn name_in_site(root: &Path, path: &Path) -> String {
    let name = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
    paths::composed(&name.replace(MAIN_SEPARATOR, "/"))
}

fn unreadable(name: &str, path: &Path, error: &walkdir::Error) -> Diagnostic {
    match error.io_error() {
        Some(cause) if !path.is_symlink() => Diagnostic::io(name, "read", cause),
        Some(cause) if cause.kind() == ErrorKind::NotFound => {
            Diagnostic::new(name, "this symbolic link leads to nothing")
                .help("remove the link, or restore its target")
        }
        _ => Diagnostic::new(name, "this symbolic link makes a loop")
            .help("remove the link, or point it at something that does not lead back to it"),
    }
}

/// Why something cannot be part of a site.
struct Refusal {
    message: String,
    help: &'static str,
}

fn check(root: &Path, entry: &DirEntry) -> Result<(), Refusal> {
    if leads_outside(root, entry) {
        let message = "this symbolic link leads outside the site".to_owned();
        return Err(Refusal { message, help: "copy its target into the site instead" });
    }
    if !entry.file_name().to_str().is_some_and(is_portable) {
        let message =
            "this name has a backslash, a control character or invalid Unicode".to_owned();
        return Err(Refusal { message, help: "rename it" });
    }
    if entry.file_type().is_dir() && entry.depth() > limits::MAX_NESTING {
        let message =
            format!("folders are nested deeper than the limit of {}", limits::MAX_NESTING);
        return Err(Refusal { message, help: "move it nearer the top" });
    }
    if !entry.file_type().is_dir() && !entry.file_type().is_file() {
        let message = "this is neither a file nor a folder".to_owned();
        return Err(Refusal { message, help: "move it out of the site" });
    }
    Ok(())
}

/// The top of a walk is always checked, since a folder above it may be a link.
fn leads_outside(root: &Path, entry: &DirEntry) -> bool {
    let may_be_link = entry.path_is_symlink() || entry.depth() == 0;
    may_be_link && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(root))
}

fn is_portable(name: &str) -> bool {
    !name.contains(|c: char| c.is_control() || c == '\\')
}
