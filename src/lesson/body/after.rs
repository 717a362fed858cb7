//! What stays shut until an exercise is done: a block with `after`, or a quote that opens with
//! `[!AFTER id]`.
//!
//! An exercise may come later than what waits for it. So the walk leaves a gap before each shut
//! part, and `link_shut_parts` fills the gaps once every block is known.

use pulldown_cmark::Event;

use super::prerequisites::{self, PlacedBlock};
use super::{Body, Nesting};
use crate::base::fault::Span;
use crate::base::words::Words;
use crate::lesson::embed::{BlockType, NamedBlock};
use crate::lesson::prose::Events;
use crate::lesson::prose::marker::Marker;
use crate::scene::build::escape;
use crate::source::{At, paths};

const MARKER_START: &str = "[!AFTER";

#[derive(Default)]
pub struct ShutParts {
    /// The ids that the walk is now inside of, outermost first.
    pub around: Vec<At<String>>,
    gaps: Vec<Gap>,
    blocks: Vec<PlacedBlock>,
    /// The places of the ids in quotes' markers.
    quoted_ids: Vec<Span>,
}

/// The place of a shut part's opening markup.
struct Gap {
    /// An index in [`Body::out`].
    event: usize,
    after: At<String>,
}

/// The marker `[!AFTER id]`, if it is the first line of a quote. `first` is the quote's first event.
pub fn find_marker(first: Option<&(Event, Span)>, source: &str) -> Option<Marker> {
    let marker = Marker::find(first, source)?;
    let has_id = source[marker.span.clone()].contains(' ');
    (marker.name == "AFTER" && has_id && marker.rest.is_empty()).then_some(marker)
}

impl<'s> Body<'_, 's> {
    /// `inside` are the events between the quote's start and end.
    pub(super) fn add_shut_quote(&mut self, marker: Marker, mut inside: Events<'s>) {
        inside.retain(|(_, span)| !marker.covers(span));
        self.shut.quoted_ids.push(marker.argument.span.clone());
        self.shut_until(vec![marker.argument], |body| body.walk(inside, Nesting::Inner));
    }

    /// Keeps all that `add` adds shut until these exercises are done. Paper has nothing shut.
    pub(super) fn shut_until(&mut self, ids: Vec<At<String>>, add: impl FnOnce(&mut Self)) {
        if self.prose.sheet.is_some() {
            add(self);
            return;
        }
        let count = ids.len();
        for id in ids {
            let after = id.with(paths::composed(id.value.trim()));
            self.shut.gaps.push(Gap { event: self.out.len(), after: after.clone() });
            self.shut.around.push(after);
            self.add_markup("");
        }
        self.searchable.set_shut(!self.shut.around.is_empty());
        add(self);
        for _ in 0..count {
            self.shut.around.pop();
            self.add_markup("</section>\n");
        }
        self.searchable.set_shut(!self.shut.around.is_empty());
    }

    /// Notes a block of the current section, which something may wait for.
    pub(super) fn place_block(&mut self, block: NamedBlock) {
        let section = self.sections.len() - 1;
        self.shut.blocks.push(PlacedBlock { block, section, after: self.shut.around.clone() });
    }

    pub(super) fn link_shut_parts(&mut self, is_gated: bool) {
        // A block with errors may be the one that is meant.
        if self.shut.gaps.is_empty() || self.embeds.has_failures {
            return;
        }
        let blocks = &self.shut.blocks;
        let reachable = prerequisites::reachable(blocks, is_gated);
        for gap in &self.shut.gaps {
            let markup = match prerequisites::find_exercise(&gap.after, blocks, &reachable) {
                Ok(exercise) => {
                    let heading = self.sections[exercise.section].title();
                    opening_markup(&exercise.block, heading, self.prose.words)
                }
                // A quote that merely looks like a marker has always built, so it still does.
                Err(fault) if self.shut.quoted_ids.contains(&gap.after.span) => {
                    self.prose.warnings.push(fault);
                    format!("<section>\n<p>{MARKER_START} {}]</p>\n", escape(&gap.after.value))
                }
                Err(fault) => {
                    self.prose.faults.push(fault);
                    continue;
                }
            };
            let (opening, _) = &mut self.out[gap.event];
            *opening = Event::Html(markup.into());
        }
    }
}

/// The note is hidden and the part is open, until a script finds the exercise unfinished.
fn opening_markup(exercise: &NamedBlock, heading: Option<&str>, words: &Words) -> String {
    let note = match (heading, exercise.block_type) {
        (Some(heading), BlockType::Puzzle) => say!(words, "after.puzzle", heading = heading),
        (Some(heading), BlockType::Question) => say!(words, "after.question", heading = heading),
        (None, _) => say!(words, "after.opening"),
    };
    format!(
        "<div class=\"shut-note\" hidden><a href=\"#{}\">{}</a></div>\n\
         <section class=\"after\" data-after=\"{}\">\n",
        escape(&exercise.anchor),
        escape(&note),
        escape(&exercise.key),
    )
}
