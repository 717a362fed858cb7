//! Gives headings their ids and links, and finds the one that is the lesson's title.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::lost::LeftOff;
use super::{Body, Nesting};
use crate::base::fault::{Fault, Span};
use crate::lesson::Heading;
use crate::lesson::anchors::{Aliases, Claim};
use crate::lesson::audit::Topic;
use crate::lesson::prose::{
    Attributes, Events, Masked, OPTIONS, Prose, plain_text, readable_text, take_until, text_with,
};
use crate::scene::build::escape;

/// The `#` heading that opens a lesson. The theme writes it, so it is no part of the body's HTML.
pub struct Title {
    pub html: String,
    pub id: String,
}

/// Each heading's other ids. They are given out last, so that none is taken from a later heading.
#[derive(Default)]
pub struct HeadingAliases {
    maker: Aliases,
    /// After the index in [`Body::out`] of the markup that they are added to.
    wanted: Vec<(usize, Vec<String>)>,
}

/// The text of the `#` heading that opens `source`, found without parsing all of it.
pub fn opening_title(prose: &mut Prose, source: &str) -> Option<String> {
    let first_block = source.trim_start_matches('\n').split("\n\n").next()?;
    let first_block = Masked::new(first_block, OPTIONS);
    let mut events = prose.parse(&first_block).events.into_iter();
    let (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), _) = events.next()? else {
        return None;
    };
    let mut inside = take_until(&mut events, TagEnd::Heading(HeadingLevel::H1));
    take_attributes(&mut inside, first_block.typed);
    let title = readable_text(&inside).trim().to_owned();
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
        let as_typed =
            |events: &Events| text_with(events, |_, span| self.typed[span.clone()].to_owned());
        let whole = as_typed(&inside);
        let mut attributes = take_attributes(&mut inside, self.typed);
        let mut aliases = self.aliases.maker.of(as_typed(&inside).trim(), &whole);
        let text = readable_text(&inside).trim().to_owned();
        let id = match attributes.take("id") {
            Some(id) => {
                self.claim_own_id(&id, span.clone());
                aliases.retain(|_| !whole.ends_with(&format!("{{#{id}}}")));
                id
            }
            None => self.anchors.derive(&plain_text(&inside)),
        };
        aliases.retain(|alias| *alias != id);
        let can_be_title = level == HeadingLevel::H1 && !text.is_empty();
        if can_be_title && self.is_at_start() && self.title.is_none() {
            self.add_title_targets(&inside);
            self.raw_html.drop_comments(&mut inside, self.source);
            self.aliases.wanted.push((0, aliases));
            self.title = Some(Title { html: self.prose.html(inside), id });
            return;
        }
        let tags = HeadingTags::new(level, &id, &attributes, &text, &inside);
        if level != HeadingLevel::H2 || nesting == Nesting::Inner {
            self.write_heading(tags, inside, aliases);
            return;
        }
        self.prose.audit(&span, Topic::Heading, || text.clone());
        self.close_section();
        self.searchable.start_section(&id, &text);
        self.open_section(Some(Heading { id, title: text, mission: None }), span.start);
        self.left_off = LeftOff::default();
        let first_event = self.out.len();
        self.write_heading(tags, inside, aliases);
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

    fn write_heading(&mut self, tags: HeadingTags, inside: Events<'s>, aliases: Vec<String>) {
        self.add_markup(tags.start);
        self.walk(inside, Nesting::Inner);
        self.searchable.add(&Event::SoftBreak);
        self.aliases.wanted.push((self.out.len(), aliases));
        self.add_markup(tags.end);
    }

    /// Paper needs none.
    pub(super) fn add_aliases(&mut self) {
        for (index, mut ids) in self.aliases.wanted.drain(..).filter(|_| self.prose.sheet.is_none())
        {
            ids.retain(|id| self.anchors.claim_alias(id));
            if let Some((Event::Html(markup), _)) =
                self.out.get_mut(index).filter(|_| !ids.is_empty())
            {
                let targets: String =
                    ids.iter().map(|id| format!("<span id=\"{}\"></span>", escape(id))).collect();
                *markup = format!("{targets}{markup}").into();
            }
        }
    }
}

/// The markup around a heading's words.
struct HeadingTags {
    start: String,
    end: String,
}

impl HeadingTags {
    /// A heading links to itself, unless it has no words or holds a link, since links cannot nest.
    fn new(
        level: HeadingLevel,
        id: &str,
        attributes: &Attributes,
        text: &str,
        inside: &Events,
    ) -> Self {
        let id = escape(id);
        let tag = format!("<{level} id=\"{id}\"{}>", attributes.to_html());
        if text.is_empty() || inside.iter().any(|(event, _)| is_link(event)) {
            return Self { start: tag, end: format!("</{level}>\n") };
        }
        Self { start: format!("{tag}<a href=\"#{id}\">"), end: format!("</a></{level}>\n") }
    }
}

fn duplicate_id(id: &str, span: Span) -> Fault {
    Fault::new(span, format!("the id `{id}` is already used on this page"))
}

fn is_link(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Link { .. }) | Event::FootnoteReference(_))
}

/// The parser's own option would take a fact for attributes.
fn take_attributes(heading: &mut Events, typed: &str) -> Attributes {
    Attributes::take_from_heading(heading, typed).unwrap_or_default()
}
