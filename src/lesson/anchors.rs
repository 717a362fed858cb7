//! Hands out the ids of a page's elements, each only once.

use std::collections::HashMap;

use super::LinkTargets;
use crate::source::paths;

/// The default theme's own.
const RESERVED: [&str; 3] = ["main", "top", "your-certificate"];

/// Each id, with the last number that was tried after it.
pub struct Anchors(HashMap<String, usize>);

impl Anchors {
    pub fn new() -> Self {
        Self(RESERVED.into_iter().map(|id| (id.to_owned(), 0)).collect())
    }

    /// Whether the id was still free.
    pub fn claim(&mut self, id: &str) -> bool {
        self.0.insert(id.to_owned(), 0).is_none()
    }

    /// An id made from `text` as GitHub does it, so that a link works in both places.
    pub fn derive(&mut self, text: &str) -> String {
        let is_kept = |c: &char| {
            c.is_alphanumeric()
                || "-_".contains(*c)
                || unicode_normalization::char::is_combining_mark(*c)
        };
        let text = paths::composed(text.trim()).to_lowercase().replace(char::is_whitespace, "-");
        let base: String = text.chars().filter(is_kept).collect();
        let base = if base.is_empty() { "section".to_owned() } else { base };
        let mut id = base.clone();
        while self.0.contains_key(&id) {
            let tried = self.0.entry(base.clone()).or_default();
            *tried += 1;
            id = format!("{base}-{tried}");
        }
        self.claim(&id);
        id
    }

    /// Notes the ids in the author's own HTML, so that links to them count as sound.
    pub fn claim_in_html(&mut self, html: &str) {
        for attribute in [" id=", " name="] {
            for (at, _) in html.match_indices(attribute) {
                let value = html[at + attribute.len()..].trim_start_matches(['"', '\'']);
                self.claim(value.split(['"', '\'', ' ', '>']).next().unwrap_or_default());
            }
        }
    }

    pub fn into_targets(self) -> LinkTargets {
        LinkTargets { ids: self.0.into_keys().collect() }
    }
}
