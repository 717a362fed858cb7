//! Walks a lesson's events once, for its `headings`, `sections`, embeds, `footnotes` and what
//! opens only `after` an exercise. Then `finish` gathers the results.

mod after;
mod finish;
mod footnotes;
mod headings;
mod html_events;
mod lost;
mod prerequisites;
mod sections;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Tag, TagEnd};

pub use headings::opening_title;

use super::anchors::Anchors;
use super::embed::{BlockType, Embeds, OnPaper};
use super::facts::FactTag;
use super::fence::Fence;
use super::prose::{Events, Masked, OPTIONS, PRINTED, Parsed, Prose, take_until};
use super::raw_html::RawHtml;
use super::searchable::Searchable;
use super::{Lesson, Rendered};
use crate::base::fault::{Fault, Span};
use after::ShutParts;
use finish::FromSettings;
use footnotes::Footnotes;
use headings::{HeadingAliases, Title};
use lost::LeftOff;
use sections::Section;

/// A guess, to reserve room: how many events the walk adds to those of the parser.
const ADDED_EVENTS: usize = 16;

struct Body<'a, 's> {
    prose: Prose<'a>,
    source: &'s str,
    /// The same, with nothing masked.
    typed: &'s str,
    aliases: HeadingAliases,
    raw_html: RawHtml,
    /// The events of the page so far.
    out: Events<'s>,
    anchors: Anchors,
    embeds: Embeds,
    searchable: Searchable,
    sections: Vec<Section>,
    footnotes: Footnotes<'s>,
    shut: ShutParts,
    title: Option<Title>,
    left_off: LeftOff,
    /// Those that only a worksheet has.
    paper_warnings: Vec<Fault>,
}

/// Whether something is inside another element, such as a quote, a list or a footnote.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Outermost,
    Inner,
}

/// `prose` holds what was found in the lesson's front matter, and nothing else yet.
pub fn render(lesson: &Lesson, mut prose: Prose) -> Rendered {
    let from_settings = FromSettings::take(&mut prose);
    let masked = Masked::new(lesson.markdown(), OPTIONS);
    let source = &*masked.text;
    let Parsed { mut events, has_raw_html } = prose.parse(&masked);
    if let Some(gate) = prose.sheet.and_then(|sheet| sheet.gate) {
        events.retain(|(_, span)| span.start < gate);
    }
    let raw_html = if has_raw_html { RawHtml::read(&events, source) } else { RawHtml::default() };
    let mut body = Body {
        prose,
        source,
        typed: masked.typed,
        aliases: HeadingAliases::default(),
        raw_html,
        out: Events::with_capacity(events.len() + ADDED_EVENTS),
        anchors: Anchors::new(),
        embeds: Embeds::default(),
        searchable: Searchable::new(&lesson.settings),
        sections: Vec::new(),
        footnotes: Footnotes::default(),
        shut: ShutParts::default(),
        title: None,
        left_off: LeftOff::default(),
        paper_warnings: Vec::new(),
    };
    body.open_section(None, 0);
    body.walk(events, Nesting::Outermost);
    body.close_section();
    if body.is_plain_sheet() {
        body.keep_only_printed();
    } else {
        body.add_footnotes();
    }
    body.finish(lesson, from_settings)
}

impl<'s> Body<'_, 's> {
    /// Adds HTML of our own, which comes from no one place in the source.
    fn add_markup(&mut self, markup: impl Into<CowStr<'s>>) {
        self.out.push((Event::Html(markup.into()), 0..self.source.len()));
    }

    fn is_plain_sheet(&self) -> bool {
        self.prose.sheet.is_some_and(|sheet| !sheet.has_prose)
    }

    fn walk(&mut self, events: Events<'s>, nesting: Nesting) {
        let mut events = events.into_iter();
        let mut open_elements = 0;
        while let Some((event, span)) = events.next() {
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let inside = take_until(&mut events, TagEnd::Heading(level));
                    let nesting = if open_elements > 0 { Nesting::Inner } else { nesting };
                    self.add_heading(level, inside, span, nesting);
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    let inside = take_until(&mut events, TagEnd::CodeBlock);
                    self.add_fenced_block(info, inside, span);
                }
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    let inside = take_until(&mut events, TagEnd::FootnoteDefinition);
                    self.footnotes.define(&label, inside);
                }
                Event::Start(Tag::BlockQuote(None)) => {
                    if let Some(marker) = after::find_marker(events.as_slice().first(), self.source)
                    {
                        let inside = take_until(&mut events, TagEnd::BlockQuote(None));
                        self.add_shut_quote(marker, inside);
                    } else {
                        open_elements += 1;
                        self.add_event(event, span);
                    }
                }
                Event::Start(tag) if tag == PRINTED => {
                    self.add_printed(take_until(&mut events, PRINTED.to_end()));
                }
                Event::FootnoteReference(label) => self.cite_note(&label),
                Event::Start(_) => {
                    open_elements += 1;
                    self.add_event(event, span);
                }
                Event::End(_) => {
                    open_elements -= 1;
                    self.add_event(event, span);
                }
                _ => self.add_event(event, span),
            }
        }
    }

    /// Adds an event that goes to the page as it is.
    fn add_event(&mut self, event: Event<'s>, span: Span) {
        if self.is_plain_sheet() {
            self.left_off.follow(&event, &span);
        }
        if let Some(tag) = FactTag::of(&event, &span, self.source) {
            self.searchable.follow_fact(tag);
        }
        match &event {
            Event::Html(html) | Event::InlineHtml(html) => self.follow_html(html, &span),
            _ => self.searchable.add(&event),
        }
        let mut added = [(event, span)];
        self.raw_html.drop_comments(&mut added, self.source);
        self.out.extend(added);
    }

    /// Adds a puzzle, a question, or an ordinary block of code.
    fn add_fenced_block(&mut self, info: CowStr<'s>, inside: Events<'s>, span: Span) {
        let fence = Fence::new(&inside, &span);
        if let Err(fault) = fence.check_closed(self.source) {
            self.prose.faults.push(fault);
            return;
        }
        if let Some(block_type) = BlockType::of_fence(&info, &span, &mut self.prose) {
            self.prose.embed_start = Some(span.start);
            let mut embed =
                self.embeds.render(block_type, &fence, &mut self.prose, &mut self.anchors);
            match embed.on_paper {
                OnPaper::BareTask => self.paper_warnings.extend(self.left_off.take_warning()),
                OnPaper::LeftOffFigure => self.left_off.note("figure", &span),
                OnPaper::Other => self.left_off = LeftOff::default(),
            }
            let after = Vec::from_iter(embed.after.take());
            self.shut_until(after, |body| body.add_embed(embed));
            return;
        }
        let start = Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)));
        self.out.push((start, span.clone()));
        self.out.extend(inside);
        self.out.push((Event::End(TagEnd::CodeBlock), span));
    }
}
