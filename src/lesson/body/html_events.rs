//! Tells the page's anchors and its search what the HTML among a lesson's events means for them.

use pulldown_cmark::Event;

use super::Body;
use crate::base::fault::Span;
use crate::lesson::facts::{Reference, Setting};
use crate::lesson::prose::{Events, was_skipped_by_first_release};
use crate::scene::build::escape;

impl Body<'_, '_> {
    /// `html` is the text of the event at `span`.
    pub(super) fn follow_html(&mut self, html: &str, span: &Span) {
        let Some(piece) = self.raw_html.piece(span) else {
            self.anchors.add_lookalikes(html, None);
            return;
        };
        self.searchable.follow_html(piece);
        self.anchors.add_targets(piece);
        self.anchors.add_lookalikes(html, Some(piece));
        if let Some(filled) = self.with_commented_facts(html) {
            self.anchors.add_commented_lookalikes(&filled);
        }
    }

    /// Notes the link targets in the lesson's title, whose events are not walked.
    pub(super) fn add_title_targets(&mut self, title: &Events) {
        for (event, span) in title {
            if matches!(event, Event::InlineHtml(_))
                && let Some(piece) = self.raw_html.piece(span)
            {
                self.anchors.add_targets(piece);
            }
        }
    }

    /// `html` as the first release had it, if that filled in facts that are in a comment.
    fn with_commented_facts(&self, html: &str) -> Option<String> {
        if !html.contains(Reference::OPEN) || was_skipped_by_first_release(html) {
            return None;
        }
        let words = self.prose.words;
        let filled = self
            .prose
            .lookup
            .fill(html, Setting::Markup, |_, found| escape(&found.value.in_words(words)));
        filled.errors.is_none().then_some(filled.text)
    }
}
