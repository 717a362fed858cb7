//! Numbers footnotes as they are cited, and writes them at the foot of the page.

use std::collections::HashMap;

use super::{Body, Nesting};
use crate::lesson::prose::Events;
use crate::scene::build::escape;
use crate::source::At;

/// Labels are in lower case here, since their case makes no difference.
#[derive(Default)]
pub struct Footnotes<'s> {
    /// In the order first cited, which gives their numbers.
    cited: Vec<Citation>,
    /// Where each label is among those.
    indices: HashMap<String, usize>,
    /// Those that are not yet written out.
    definitions: HashMap<String, Events<'s>>,
}

#[derive(Clone)]
struct Citation {
    label: String,
    /// The id of the note. Its first citation has this with `.cited` after it.
    id: String,
    /// The exercises that its first citation waits for. The note waits for them too.
    after: Vec<At<String>>,
}

impl<'s> Footnotes<'s> {
    pub fn define(&mut self, label: &str, events: Events<'s>) {
        self.definitions.entry(label.to_lowercase()).or_insert(events);
    }
}

impl Body<'_, '_> {
    /// Adds the raised number that links to a note.
    pub(super) fn cite_note(&mut self, label: &str) {
        if self.is_plain_sheet() {
            return;
        }
        let label = label.to_lowercase();
        if let Some(index) = self.footnotes.indices.get(&label).copied() {
            self.add_citation(index, "");
            return;
        }
        let index = self.footnotes.cited.len();
        let id = self.anchors.derive(&format!("note-{}", index + 1));
        let citation_id = format!("{id}.cited");
        self.anchors.claim(&citation_id);
        self.footnotes.indices.insert(label.clone(), index);
        self.footnotes.cited.push(Citation { label, id, after: self.shut.around.clone() });
        self.add_citation(index, &format!(" id=\"{citation_id}\""));
    }

    /// Only a note's first citation has an `id_attribute`, for the note to link back to.
    fn add_citation(&mut self, index: usize, id_attribute: &str) {
        let id = &self.footnotes.cited[index].id;
        let number = index + 1;
        let name = escape(&say!(self.prose.words, "page.footnote", number = number));
        self.add_markup(format!(
            "<sup><a href=\"#{id}\"{id_attribute} role=\"doc-noteref\" aria-label=\"{name}\">{number}</a></sup>"
        ));
    }

    /// Notes go to the foot of the page, wherever they were written.
    pub(super) fn add_footnotes(&mut self) {
        if self.footnotes.cited.is_empty() {
            return;
        }
        let title = escape(self.prose.words.get("page.footnotes"));
        self.add_markup(format!("<aside class=\"footnotes\" aria-label=\"{title}\"><ol>\n"));
        // One note may cite another, so the list can grow while it is written.
        let mut written = 0;
        while let Some(citation) = self.footnotes.cited.get(written).cloned() {
            self.add_note(&citation);
            written += 1;
        }
        self.add_markup("</ol></aside>\n");
    }

    fn add_note(&mut self, Citation { label, id, after }: &Citation) {
        self.add_markup(format!("<li id=\"{id}\">"));
        if let Some(events) = self.footnotes.definitions.remove(label) {
            self.shut_until(after.clone(), |body| body.walk(events, Nesting::Inner));
        }
        let back = escape(self.prose.words.get("page.footnote-back"));
        self.add_markup(format!(
            " <a href=\"#{id}.cited\" role=\"doc-backlink\">{back}</a></li>\n"
        ));
    }
}
