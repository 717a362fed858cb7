//! Knows which source each output path came from, to find two that would be one file.

use std::collections::HashMap;
use std::sync::Arc;

use super::Output;
use crate::source::Diagnostic;

pub struct Claims<'a> {
    output: &'a dyn Output,
    /// Each path and its source, by the path in lower case: many disks ignore case.
    claimed: HashMap<String, (String, String)>,
    conflicts: Vec<Diagnostic>,
}

/// Each is an output path and its source.
pub fn conflict(first: (&str, &str), second: (&str, &str)) -> Diagnostic {
    let message = match first.0 == second.0 {
        true => format!("`{}` and `{}` would both be written to `{}`", first.1, second.1, first.0),
        false => format!(
            "`{}` and `{}` would be written to `{}` and `{}`, which differ only in letter case",
            first.1, second.1, first.0, second.0
        ),
    };
    Diagnostic::new(second.1, message).help("rename or remove one of them")
}

impl<'a> Claims<'a> {
    pub fn new(output: &'a dyn Output) -> Self {
        Self { output, claimed: HashMap::new(), conflicts: Vec::new() }
    }

    pub fn is_claimed(&self, path: &str) -> bool {
        self.claimed.contains_key(&path.to_lowercase())
    }

    /// For a file that is already in the output.
    pub fn note(&mut self, path: &str, source: &str) {
        if let Some(first) =
            self.claimed.insert(path.to_lowercase(), (path.to_owned(), source.to_owned()))
        {
            self.conflicts.push(conflict((&first.0, &first.1), (path, source)));
        }
    }

    pub fn put(&mut self, path: &str, source: &str, bytes: &Arc<Vec<u8>>) {
        self.note(path, source);
        self.output.put(path, bytes);
    }

    pub fn conflicts(mut self) -> Vec<Diagnostic> {
        let mut blocked: Vec<_> = self
            .claimed
            .iter()
            .flat_map(|(lower, inner)| {
                lower
                    .match_indices('/')
                    .filter_map(|(at, _)| Some((self.claimed.get(&lower[..at])?, &*inner)))
            })
            .collect();
        blocked.sort();
        blocked.dedup_by_key(|(file, _)| *file);
        for ((path, source), (_, other)) in blocked {
            let message = format!(
                "`{source}` would be written to `{path}`, which `{other}` needs as a folder"
            );
            self.conflicts
                .push(Diagnostic::new(source, message).help("rename or remove one of them"));
        }
        self.conflicts
    }
}
