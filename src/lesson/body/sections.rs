//! A lesson's `##` sections: missions on screen, and groups of tasks on paper.

use std::ops::Range;

use pulldown_cmark::Event;

use super::Body;
use crate::lesson::Heading;
use crate::scene::markup::escape;

/// The part of a lesson under one `##` heading, or before the first.
pub struct Section {
    /// The index of the event that will open it.
    opening: usize,
    heading: Option<Heading>,
    pub exercises: Vec<String>,
    /// The indexes of the events of its heading, and of those that hold its embeds.
    pub heading_events: Range<usize>,
    pub embeds: Vec<usize>,
}

impl Body<'_, '_> {
    pub(super) fn open_section(&mut self, heading: Option<Heading>) {
        self.sections.push(Section {
            opening: self.out.len(),
            heading,
            exercises: Vec::new(),
            heading_events: 0..0,
            embeds: Vec::new(),
        });
        self.add_markup("<section>\n");
    }

    /// Drops the prose, and the headings that have nothing left under them.
    pub(super) fn keep_only_embeds(&mut self) {
        let filled = self.sections.iter().filter(|section| !section.embeds.is_empty());
        let kept = filled.flat_map(|section| {
            section.heading_events.clone().chain(section.embeds.iter().copied())
        });
        self.out = kept.map(|index| self.out[index].clone()).collect();
    }

    /// Makes each section with exercises a mission, now that their number is known.
    pub(super) fn number_missions(&mut self) -> (Vec<Heading>, Vec<Vec<String>>) {
        let count = self.sections.iter().filter(|section| !section.exercises.is_empty()).count();
        let (mut contents, mut missions) = (Vec::new(), Vec::new());
        for Section { opening, mut heading, exercises, .. } in self.sections.drain(..) {
            if !exercises.is_empty() {
                missions.push(exercises);
                let mut markup = "<section class=\"mission\">\n".to_owned();
                if let Some(heading) = heading.as_mut().filter(|_| count > 1) {
                    heading.mission = Some(missions.len());
                    let label = say!(
                        self.prose.words,
                        "mission.label",
                        number = missions.len(),
                        count = count
                    );
                    markup += &format!("<p class=\"mission-label\">{}</p>\n", escape(&label));
                }
                self.out[opening].0 = Event::Html(markup.into());
            }
            contents.extend(heading);
        }
        (contents, missions)
    }
}
