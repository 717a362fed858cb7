//! Warns of names that work here, and would fail when the site is copied to another system.

use std::collections::{BTreeSet, HashMap};

use crate::source::{Diagnostic, paths};

const NOT_ON_WINDOWS: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// `files` are paths from the site's root.
pub fn warnings<'n>(files: impl Iterator<Item = &'n str>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |path: &str, message: String| {
        warnings.push(Diagnostic::new(path, message).help("rename it").into_warning());
    };
    let mut folders = BTreeSet::new();
    for file in files {
        folders.extend(paths::folders_above(file));
        if let Some(why) = refusal_by_windows(paths::split(file).1) {
            warn(file, why);
        }
    }
    let mut by_lower_case = HashMap::new();
    for folder in folders {
        let (parent, name) = paths::split(folder);
        if let Some(why) = refusal_by_windows(name) {
            warn(folder, why);
        }
        if let Some(other) = by_lower_case.insert((parent, name.to_lowercase()), folder) {
            warn(
                folder,
                format!(
                    "this folder and `{other}` differ only in letter case, so Windows and macOS would merge them"
                ),
            );
        }
    }
    warnings
}

fn refusal_by_windows(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let is_numbered_device = stem
        .strip_suffix(|c: char| c.is_ascii_digit())
        .is_some_and(|device| NUMBERED_DEVICES.contains(&device));
    let what = if let Some(sign) = name.chars().find(|c| NOT_ON_WINDOWS.contains(c)) {
        format!("with `{sign}` in it")
    } else if DEVICES.contains(&&*stem) || is_numbered_device {
        format!("`{stem}`, which it keeps for a device")
    } else if name.strip_suffix(".md").unwrap_or(name).ends_with(['.', ' ']) {
        "that ends in a dot or a space".to_owned()
    } else {
        return None;
    };
    Some(format!("Windows cannot have a name {what}"))
}
