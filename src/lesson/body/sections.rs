//! A lesson's `##` sections: missions on screen, and groups of tasks on paper.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::Event;

use super::lost::LeftOff;
use super::{Body, Nesting};
use crate::base::words::Words;
use crate::lesson::Heading;
use crate::lesson::embed::Embed;
use crate::lesson::prose::Events;
use crate::scene::build::escape;

const MISSION_START: &str = "<section class=\"mission\">\n";

/// The part of a lesson under one `##` heading, or before the first. It knows its events by their
/// indexes in [`Body::out`].
pub struct Section {
    heading: Option<Heading>,
    /// The progress keys of its exercises.
    exercises: Vec<String>,
    opening_event: usize,
    pub heading_events: Range<usize>,
    /// Those that a plain worksheet keeps.
    printed_events: BTreeSet<usize>,
    /// Where it is in the Markdown.
    start: usize,
}

impl Section {
    pub fn title(&self) -> Option<&str> {
        self.heading.as_ref().map(|heading| heading.title.as_str())
    }
}

/// What a page lists of its sections.
#[derive(Default)]
pub struct Contents {
    pub headings: Vec<Heading>,
    /// The progress keys of each mission's exercises.
    pub missions: Vec<Vec<String>>,
    /// The id and the title of each mission's heading.
    pub mission_headings: Vec<(String, String)>,
}

impl<'s> Body<'_, 's> {
    pub(super) fn open_section(&mut self, heading: Option<Heading>, start: usize) {
        self.sections.push(Section {
            heading,
            exercises: Vec::new(),
            opening_event: self.out.len(),
            heading_events: 0..0,
            printed_events: BTreeSet::new(),
            start,
        });
        self.add_markup("<section>\n");
    }

    pub(super) fn close_section(&mut self) {
        self.add_markup("</section>\n");
    }

    pub(super) fn current_section(&mut self) -> &mut Section {
        self.sections.last_mut().expect("a section is opened before the walk starts")
    }

    /// Whether nothing has been added since the first section was opened.
    pub(super) fn is_at_start(&self) -> bool {
        self.out.len() == 1
    }

    pub(super) fn add_embed(&mut self, embed: Embed) {
        let event = self.out.len();
        let section = self.current_section();
        if !embed.html.is_empty() {
            section.printed_events.insert(event);
        }
        if let Some(block) = embed.named {
            if block.is_required {
                section.exercises.push(block.key.clone());
            }
            self.place_block(block);
        }
        self.add_markup(embed.html);
    }

    /// Adds a part that is on every sheet.
    pub(super) fn add_printed(&mut self, inside: Events<'s>) {
        let first_event = self.out.len();
        let was_printing = std::mem::replace(&mut self.embeds.prints_everything, true);
        self.walk(inside, Nesting::Inner);
        self.embeds.prints_everything = was_printing;
        self.left_off = LeftOff::default();
        let events = first_event..self.out.len();
        self.current_section().printed_events.extend(events);
    }

    /// Where the sections after the first mission start.
    pub(super) fn first_gate(&self) -> Option<usize> {
        let first_mission = self.sections.iter().position(|it| !it.exercises.is_empty())?;
        Some(self.sections.get(first_mission + 1)?.start)
    }

    /// Drops the prose, and the headings that have nothing left under them.
    pub(super) fn keep_only_printed(&mut self) {
        let mut kept = Events::new();
        for section in &self.sections {
            if section.printed_events.is_empty() {
                continue;
            }
            kept.extend_from_slice(&self.out[section.heading_events.clone()]);
            for &event in &section.printed_events {
                kept.push(self.out[event].clone());
            }
        }
        self.out = kept;
    }

    /// Makes each section with exercises a mission, now that their number is known.
    pub(super) fn number_missions(&mut self) -> Contents {
        let count = self.sections.iter().filter(|section| !section.exercises.is_empty()).count();
        let mut contents = Contents::default();
        for mut section in self.sections.drain(..) {
            if !section.exercises.is_empty() {
                contents.missions.push(section.exercises);
                contents.mission_headings.push(match &section.heading {
                    Some(heading) => (heading.id.clone(), heading.title.clone()),
                    None => (String::new(), String::new()),
                });
                let number = contents.missions.len();
                let mut markup = MISSION_START.to_owned();
                if count > 1
                    && let Some(heading) = &mut section.heading
                {
                    heading.mission = Some(number);
                    markup += &mission_label(number, count, self.prose.words);
                }
                let (opening, _) = &mut self.out[section.opening_event];
                *opening = Event::Html(markup.into());
            }
            contents.headings.extend(section.heading);
        }
        contents
    }
}

/// "Mission 2 of 5", as HTML.
fn mission_label(number: usize, count: usize, words: &Words) -> String {
    let label = say!(words, "mission.label", number = number, count = count);
    format!("<p class=\"mission-label\">{}</p>\n", escape(&label))
}
