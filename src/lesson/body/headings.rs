//! Gives headings their ids and links, and finds the one that is the lesson's title.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::lost::LeftOff;
use super::{Body, Nesting};
use crate::base::fault::{Fault, Span};
use crate::lesson::Heading;
use crate::lesson::anchors::Claim;
use crate::lesson::audit::Topic;
use crate::lesson::prose::{Events, OPTIONS, Prose, masked, plain_text, take_until};
use crate::scene::build::escape;

/// The `#` heading that opens a lesson. The theme writes it, so it is no part of the body's HTML.
pub struct Title {
    pub html: String,
    pub id: String,
}

/// The text of the `#` heading that opens `source`, found without parsing all of it.
pub fn opening_title(prose: &mut Prose, source: &str) -> Option<String> {
    let first_block = source.trim_start_matches('\n').split("\n\n").next()?;
    let first_block = masked(first_block, OPTIONS);
    let mut events = prose.parse(&first_block, OPTIONS).events.into_iter();
    let (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), _) = events.next()? else {
        return None;
    };
    let mut inside = take_until(&mut events, TagEnd::Heading(HeadingLevel::H1));
    take_own_id(&mut inside);
    let title = plain_text(&inside).trim().to_owned();
    if title.is_empty() { None } else { Some(title) }
}

impl<'s> Body<'_, 's> {
    /// `inside` are the events between the heading's start and end.
    pub(super) fn add_heading(
        &mut self,
        level: HeadingLevel,
        mut inside: Events<'s>,
        span: Span,
        nesting: Nesting,
    ) {
        let own_id = take_own_id(&mut inside);
        let text = plain_text(&inside).trim().to_owned();
        let id = match own_id {
            Some(id) => {
                self.claim_own_id(&id, span.clone());
                id
            }
            None => self.anchors.derive(&text),
        };
        let can_be_title = level == HeadingLevel::H1 && !text.is_empty();
        if can_be_title && self.is_at_start() && self.title.is_none() {
            self.add_title_targets(&inside);
            self.title = Some(Title { html: self.prose.html(inside), id });
            return;
        }
        let tags = HeadingTags::new(level, &id, &text, &inside);
        if level != HeadingLevel::H2 || nesting == Nesting::Inner {
            self.write_heading(tags, inside);
            return;
        }
        self.prose.audit(&span, Topic::Heading, || text.clone());
        self.close_section();
        self.searchable.start_section(&id, &text);
        self.open_section(Some(Heading { id, title: text, mission: None }), span.start);
        self.left_off = LeftOff::default();
        let first_event = self.out.len();
        self.write_heading(tags, inside);
        self.current_section().heading_events = first_event..self.out.len();
    }

    /// Takes the id that the author gave to the heading at `span`.
    fn claim_own_id(&mut self, id: &str, span: Span) {
        match self.anchors.claim(id) {
            Claim::Granted => {}
            Claim::Duplicate => self.prose.faults.push(duplicate_id(id, span)),
            Claim::DuplicateOnceAllowed => self.prose.warnings.push(duplicate_id(id, span)),
        }
    }

    fn write_heading(&mut self, tags: HeadingTags, inside: Events<'s>) {
        self.add_markup(tags.start);
        self.walk(inside, Nesting::Inner);
        self.searchable.add(&Event::SoftBreak);
        self.add_markup(tags.end);
    }
}

/// The markup around a heading's words.
struct HeadingTags {
    start: String,
    end: String,
}

impl HeadingTags {
    /// A heading links to itself, unless it has no words or holds a link, since links cannot nest.
    fn new(level: HeadingLevel, id: &str, text: &str, inside: &Events) -> Self {
        let id = escape(id);
        if text.is_empty() || inside.iter().any(|(event, _)| is_link(event)) {
            return Self { start: format!("<{level} id=\"{id}\">"), end: format!("</{level}>\n") };
        }
        Self {
            start: format!("<{level} id=\"{id}\"><a href=\"#{id}\">"),
            end: format!("</a></{level}>\n"),
        }
    }
}

fn duplicate_id(id: &str, span: Span) -> Fault {
    Fault::new(span, format!("the id `{id}` is already used on this page"))
}

fn is_link(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Link { .. }) | Event::FootnoteReference(_))
}

/// Removes a closing `{#id}` from a heading. The parser's own option would take a fact for one.
fn take_own_id(heading: &mut Events) -> Option<String> {
    let (Event::Text(text), _) = heading.last_mut()? else {
        return None;
    };
    let (before, id) = text.strip_suffix('}')?.rsplit_once("{#")?;
    if id.is_empty() || id.contains(char::is_whitespace) {
        return None;
    }
    let id = id.to_owned();
    *text = before.trim_end().to_owned().into();
    Some(id)
}
