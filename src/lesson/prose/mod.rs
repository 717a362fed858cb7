//! Reads Markdown, wherever in a lesson it is.
//!
//! `masked` hides from the parser what it would misread. `parse` turns that into events, with
//! `formulas`, `attributes`, marked `quotes` and `alerts` resolved, facts filled in and links
//! rewritten, and has `slips` and `dialects` look for markup that would be shown as it is typed.
//! `html_facts` and `html_tags` see to raw HTML, once all of that is known. `html` writes events
//! out. `toml_strings` takes a caption or a hint through all these steps. `numerals` notes each
//! number for the lesson's audit.

mod alerts;
mod attributes;
mod code;
mod dialects;
mod escapes;
mod formulas;
mod html;
mod html_facts;
mod html_paths;
mod html_tags;
pub mod marker;
mod masked;
mod numerals;
mod parse;
mod quotes;
mod slips;
mod tables;
mod toml_strings;

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Options, TagEnd};

pub use attributes::Attributes;
pub use html_facts::was_skipped_by_first_release;
pub use masked::Masked;
pub use parse::Parsed;
pub use quotes::PRINTED;

use super::audit::Note;
use super::facts::{Filled, Lookup};
use super::links::{Link, Rewriter};
use super::math::{self, Macros};
use super::{Resources, Sheet};
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;

/// Each event, with its place in the Markdown.
pub type Events<'s> = Vec<(Event<'s>, Span)>;

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH);

/// One lesson's reader, which gathers the faults and links of all the Markdown in it.
pub struct Prose<'a> {
    pub site: &'a Resources<'a>,
    pub lookup: Lookup<'a>,
    pub words: &'a Words,
    /// `None` on screen.
    pub sheet: Option<Sheet>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
    pub links: Vec<Link>,
    /// Files to publish beside the page, by name.
    pub downloads: BTreeMap<String, String>,
    /// For the lesson's audit, if it has one.
    pub notes: Option<Vec<Note>>,
    /// Whether any Markdown so far has a note for teachers.
    pub has_notes: bool,
    /// Where in the lesson the block starts whose strings are being read.
    pub embed_start: Option<usize>,
    macros: Macros,
    rewriter: Rewriter<'a>,
}

impl<'a> Prose<'a> {
    /// `page` is the path of the output.
    pub fn new(
        site: &'a Resources<'a>,
        lookup: Lookup<'a>,
        page: &'a str,
        sheet: Option<Sheet>,
    ) -> Self {
        Self {
            site,
            lookup,
            words: &site.theme.words,
            sheet,
            faults: Vec::new(),
            warnings: Vec::new(),
            links: Vec::new(),
            downloads: BTreeMap::new(),
            notes: None,
            has_notes: false,
            embed_start: None,
            macros: site.macros.clone(),
            rewriter: Rewriter { lesson: lookup.lesson, page, targets: site.targets },
        }
    }

    /// Runs `read` on some part of the lesson, and moves the places that it notes with `to_outer`.
    pub fn within<T>(
        &mut self,
        to_outer: impl Fn(&Span) -> Span,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first_fault = self.faults.len();
        let first_warning = self.warnings.len();
        let first_link = self.links.len();
        let first_note = self.notes.as_ref().map_or(0, Vec::len);
        let result = read(self);
        for note in self.notes.iter_mut().flat_map(|notes| &mut notes[first_note..]) {
            note.span = to_outer(&note.span);
        }
        for fault in &mut self.faults[first_fault..] {
            fault.span = to_outer(&fault.span);
        }
        for warning in &mut self.warnings[first_warning..] {
            warning.span = to_outer(&warning.span);
        }
        for link in &mut self.links[first_link..] {
            link.relocate(&to_outer);
        }
        result
    }

    /// Notes the faults of a failure, and carries on.
    pub fn note<T>(&mut self, result: Result<T, impl Into<Vec<Fault>>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(faults) => {
                self.faults.extend(faults.into());
                None
            }
        }
    }

    /// The text, with its faults and its numbers noted.
    fn accept(&mut self, filled: Filled) -> String {
        for (reference, found) in &filled.found {
            self.audit_found(reference, found);
        }
        self.warnings.extend(filled.warnings);
        match filled.errors {
            Some(faults) => {
                self.faults.extend(faults);
                String::new()
            }
            None => filled.text,
        }
    }

    /// The text that was made from some part of the lesson. If that failed, its faults are moved
    /// with `to_outer` and noted, and the part is left empty so that the rest can still be checked.
    fn text_or_note(
        &mut self,
        result: Result<String, impl Into<Vec<Fault>>>,
        to_outer: impl Fn(&Span) -> Span,
    ) -> String {
        match result {
            Ok(text) => text,
            Err(faults) => {
                self.faults.extend(relocate(faults.into(), to_outer));
                String::new()
            }
        }
    }
}

/// Moves the faults of some part of a text to their places in the whole.
pub fn relocate(mut faults: Vec<Fault>, to_outer: impl Fn(&Span) -> Span) -> Vec<Fault> {
    for fault in &mut faults {
        fault.span = to_outer(&fault.span);
    }
    faults
}

/// `span`, counted from `by` bytes earlier.
pub fn shift(span: &Span, by: usize) -> Span {
    span.start + by..span.end + by
}

/// The words of some events, without their markup. A heading's id is made of these, so they must stay.
pub fn plain_text(events: &[(Event, Span)]) -> String {
    text_with(events, |latex, _| {
        latex.replace("\\times", "×").replace("\\text", "").replace(['{', '}', '\\'], "")
    })
}

/// The same for people to read.
pub fn readable_text(events: &[(Event, Span)]) -> String {
    text_with(events, |latex, _| math::readable(latex))
}

/// `formula` writes out each of those, from its LaTeX and its place.
pub fn text_with(events: &[(Event, Span)], formula: impl Fn(&str, &Span) -> String) -> String {
    let mut words = String::new();
    for (event, span) in events {
        match event {
            Event::Text(text) | Event::Code(text) => words.push_str(text),
            Event::InlineMath(latex) => words.push_str(&formula(latex, span)),
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            _ => {}
        }
    }
    words
}

/// The events up to the `end` of the element that has just started. That end is dropped.
pub fn take_until<'s>(
    events: &mut impl Iterator<Item = (Event<'s>, Span)>,
    end: TagEnd,
) -> Events<'s> {
    let mut inside = Events::new();
    let mut nested = 0;
    for (event, span) in events {
        match &event {
            Event::Start(tag) if tag.to_end() == end => nested += 1,
            Event::End(tag) if *tag == end && nested == 0 => break,
            Event::End(tag) if *tag == end => nested -= 1,
            _ => {}
        }
        inside.push((event, span));
    }
    inside
}
