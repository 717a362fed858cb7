//! Lists the files in one of a site's folders, without ever leaving the site.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Diagnostic, Text, paths, text};
use crate::source::limits;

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

/// What editors and operating systems leave lying around. Other hidden files, such as
/// `.nojekyll`, may be meant for publishing.
pub fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 7] =
        [".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".git", "4913", "icon\r"];
    const STARTS: [&str; 6] = ["._", ".#", "~$", ".~", ".goutputstream", ".puzzlepress"];
    const ENDS: [&str; 10] =
        ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", "-swp", ".crswap", "___"];
    let name = name.to_ascii_lowercase();
    NAMES.contains(&name.as_str())
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.iter().any(|end| name.ends_with(end))
        || (name.starts_with('#') && name.ends_with('#'))
}

/// The files at or under `root/start`, sorted by name. `root` is canonical.
pub fn scan(
    root: &Path,
    start: &str,
    keeps_hidden: bool,
    problems: &mut Vec<Diagnostic>,
) -> Vec<File> {
    let top = root.join(start);
    let mut files = Vec::new();
    if top.symlink_metadata().is_err() {
        return files;
    }
    let name_of = |path: &Path| {
        let name = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
        paths::composed(&name.replace(std::path::MAIN_SEPARATOR, "/"))
    };
    let is_ignored = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_litter(&name) || (!keeps_hidden && name.starts_with('.'))
    };
    let mut walk = WalkDir::new(&top).follow_links(true).into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(&top);
                if !is_ignored(path) {
                    problems.push(unreadable(&name_of(path), path, &error));
                }
                continue;
            }
        };
        let (name, is_folder) = (name_of(entry.path()), entry.file_type().is_dir());
        let is_wanted = !is_ignored(entry.path())
            && refusal(root, &entry, &name).map(|problem| problems.push(problem)).is_none();
        if is_folder && !is_wanted {
            walk.skip_current_dir();
        } else if !is_folder && is_wanted {
            files.push(File { name, path: entry.into_path() });
        }
    }
    files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    files
}

fn unreadable(name: &str, path: &Path, error: &walkdir::Error) -> Diagnostic {
    match error.io_error() {
        Some(cause) if !path.is_symlink() => Diagnostic::io(name, "read", cause),
        Some(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            Diagnostic::new(name, "this symbolic link leads to nothing")
                .help("remove the link, or restore its target")
        }
        _ => Diagnostic::new(name, "this symbolic link makes a loop")
            .help("remove the link, or point it at something that does not lead back to it"),
    }
}

fn refusal(root: &Path, entry: &DirEntry, name: &str) -> Option<Diagnostic> {
    let refuse = |message: &str, help: &str| Some(Diagnostic::new(name, message).help(help));
    let is_link = entry.path_is_symlink() || entry.depth() == 0;
    let file_name = entry.file_name().to_str();
    if is_link && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(root)) {
        refuse("this symbolic link leads outside the site", "copy its target into the site instead")
    } else if file_name.is_none_or(|name| name.contains(|c: char| c.is_control() || c == '\\')) {
        refuse("this name has a backslash, a control character or invalid Unicode", "rename it")
    } else if entry.depth() > limits::MAX_NESTING {
        let message =
            format!("folders are nested deeper than the limit of {}", limits::MAX_NESTING);
        refuse(&message, "move it nearer the top")
    } else if !entry.file_type().is_dir() && !entry.file_type().is_file() {
        refuse("this is neither a file nor a folder", "move it out of the site")
    } else {
        None
    }
}
