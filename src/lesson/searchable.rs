//! Gathers a lesson's words for the site's search, leaving out whatever could give an answer away:
//! facts, embeds, questions, folded HTML, shut prose, and the sections of a gated lesson.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::FrontMatter;
use super::facts::FactTag;
use super::raw_html::{Piece, TokenKind};

/// Stands for a fact or a formula.
const OMISSION: &str = "…";

/// The element whose content is folded away.
const FOLD: &str = "details";

/// The text under one heading.
#[derive(Default)]
pub struct Passage {
    pub anchor: String,
    pub heading: String,
    pub text: String,
}

#[derive(Default)]
pub struct Searchable {
    finished: Vec<Passage>,
    current: Passage,
    is_gated: bool,
    is_in_fact: bool,
    /// Whether the words wait for an exercise to be done.
    is_shut: bool,
    /// Whether raw HTML has left a comment, a script or the like open.
    is_swallowed: bool,
    open_folds: usize,
}

impl Searchable {
    pub fn new(settings: &FrontMatter) -> Self {
        Self { is_gated: settings.gated, ..Self::default() }
    }

    pub fn start_section(&mut self, anchor: &str, heading: &str) {
        let next =
            Passage { anchor: anchor.to_owned(), heading: heading.to_owned(), text: String::new() };
        self.finished.push(std::mem::replace(&mut self.current, next));
    }

    /// Adds the words of an event that is not HTML.
    pub fn add(&mut self, event: &Event) {
        match event {
            Event::Text(text) | Event::Code(text) if !self.is_in_fact => self.add_text(text),
            Event::InlineMath(_) | Event::DisplayMath(_) => self.add_text(OMISSION),
            // These can end in the middle of a word.
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::SoftBreak | Event::HardBreak | Event::End(_) | Event::Start(Tag::List(_)) => {
                self.add_text(" ");
            }
            _ => {}
        }
    }

    pub fn set_shut(&mut self, is_shut: bool) {
        self.is_shut = is_shut;
    }

    pub fn follow_fact(&mut self, tag: FactTag) {
        self.is_in_fact = tag == FactTag::Start;
        if self.is_in_fact {
            self.add_text(OMISSION);
        }
    }

    /// Notes whether a piece of raw HTML hides the Markdown after it. Its own text is not searched.
    pub fn follow_html(&mut self, piece: Piece) {
        for token in piece.tokens() {
            match &token.kind {
                TokenKind::StartTag(tag) if tag.name == FOLD => self.open_folds += 1,
                TokenKind::EndTag { name } if name == FOLD => {
                    self.open_folds = self.open_folds.saturating_sub(1);
                }
                _ => {}
            }
        }
        self.is_swallowed = piece.swallows_what_follows();
    }

    fn add_text(&mut self, text: &str) {
        let is_behind_gate = self.is_gated && !self.finished.is_empty();
        let is_hidden = is_behind_gate || self.is_shut || self.is_swallowed || self.open_folds > 0;
        if !is_hidden {
            self.current.text.push_str(text);
        }
    }

    pub fn finish(mut self) -> Vec<Passage> {
        self.finished.push(self.current);
        self.finished
    }
}
