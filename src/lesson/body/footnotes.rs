//! Numbers footnotes as they are cited, and writes them at the foot of the page.

use super::Body;
use crate::scene::markup::escape;

impl Body<'_, '_> {
    pub(super) fn cite_note(&mut self, label: &str) {
        let known = self.cited_notes.iter().position(|(known, _)| known == label);
        let number = known.unwrap_or(self.cited_notes.len()) + 1;
        let mut back = String::new();
        if known.is_none() {
            let id = self.anchors.derive(&format!("note-{number}"));
            self.anchors.claim(&format!("{id}.cited"));
            back = format!(" id=\"{id}.cited\"");
            self.cited_notes.push((label.to_owned(), id));
        }
        let (id, name) = (
            &self.cited_notes[number - 1].1,
            escape(&say!(self.prose.words, "page.footnote", number = number)),
        );
        self.add_markup(format!("<sup><a href=\"#{id}\"{back} role=\"doc-noteref\" aria-label=\"{name}\">{number}</a></sup>"));
    }

    /// Notes go to the foot of the page, wherever they were written. One may cite another.
    pub(super) fn add_footnotes(&mut self) {
        if self.cited_notes.is_empty() {
            return;
        }
        let (title, back) =
            (self.prose.words.get("page.footnotes"), self.prose.words.get("page.footnote-back"));
        self.add_markup(format!(
            "<aside class=\"footnotes\" aria-label=\"{}\"><ol>\n",
            escape(title)
        ));
        let mut written = 0;
        while let Some((label, id)) = self.cited_notes.get(written).cloned() {
            self.add_markup(format!("<li id=\"{id}\">"));
            if let Some(index) = self.notes.iter().position(|(known, _)| *known == label) {
                let (_, events) = self.notes.swap_remove(index);
                self.walk(events, 1);
            }
            self.add_markup(format!(
                " <a href=\"#{id}.cited\" role=\"doc-backlink\">{}</a></li>\n",
                escape(back)
            ));
            written += 1;
        }
        self.add_markup("</ol></aside>\n");
    }
}
