//! Walks a lesson's events once, for its headings, sections, embeds and footnotes.

mod footnotes;
mod sections;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use super::anchors::Anchors;
use super::embed::Embeds;
use super::fence::Fence;
use super::links::Anchor;
use super::prose::{Events, OPTIONS, Prose, plain_text};
use super::searchable::Searchable;
use super::{Heading, Lesson, Link, Rendered, math};
use crate::base::fault::{Fault, Span};
use crate::scene::markup::escape;
use sections::Section;

struct Body<'a, 's> {
    prose: Prose<'a>,
    source: &'s str,
    out: Events<'s>,
    anchors: Anchors,
    embeds: Embeds,
    searchable: Searchable,
    sections: Vec<Section>,
    title: Option<(String, String)>,
    /// Labels and ids, in the order first cited.
    cited_notes: Vec<(String, String)>,
    notes: Vec<(String, Events<'s>)>,
}

pub fn render(lesson: &Lesson, mut prose: Prose) -> Rendered {
    let source = math::mask_prices(&lesson.text.content[lesson.body..], OPTIONS);
    let to_file = |span: &Span| lesson.body + span.start..lesson.body + span.end;
    let settings_faults = std::mem::take(&mut prose.faults);
    let events = prose.events(&source, OPTIONS);
    let mut body = Body {
        prose,
        source: &source,
        out: Events::with_capacity(events.len() + 16),
        anchors: Anchors::new(),
        embeds: Embeds::default(),
        searchable: Searchable::new(lesson.settings.gated),
        sections: Vec::new(),
        title: None,
        cited_notes: Vec::new(),
        notes: Vec::new(),
    };
    body.open_section(None);
    body.walk(events, 0);
    body.add_markup("</section>\n");
    match body.prose.sheet {
        Some(sheet) if !sheet.has_prose => body.keep_only_embeds(),
        _ => body.add_footnotes(),
    }
    let (contents, missions) = body.number_missions();
    let Body { mut prose, out, anchors, embeds, searchable, title, .. } = body;
    let (html, sheet) = (prose.html(out), prose.sheet);
    let mut faults: Vec<_> = prose
        .faults
        .into_iter()
        .map(|fault| Fault { span: to_file(&fault.span), ..fault })
        .collect();
    faults.extend(settings_faults);
    let certificate = lesson.settings.certificate.as_ref().filter(|wanted| wanted.value);
    if let Some(certificate) =
        certificate.filter(|_| missions.is_empty() && !embeds.has_failures && sheet.is_none())
    {
        faults.push(certificate.fault("a certificate needs at least one exercise to finish"));
    }
    if let Some(wanted) = &lesson.settings.worksheet
        && sheet.is_some_and(|sheet| !sheet.has_prose)
        && html.is_empty()
    {
        let fault =
            wanted.0.fault("this worksheet would be empty: the lesson has no puzzle or question");
        faults.push(fault.help("write `worksheet = \"full\"` to print the prose too"));
    }
    let missing = |anchor: &str, span| {
        lesson.text.error(Fault::new(
            to_file(&span),
            format!("the link to `#{anchor}` is broken: there is no such heading"),
        ))
    };
    let locate = |Link { output, anchor }: Link<Span>| Link {
        output,
        anchor: anchor.map(|Anchor { id, place }| Anchor { place: missing(&id, place), id }),
    };
    let mut problems = lesson.text.errors(faults);
    problems.extend(prose.warnings.into_iter().filter(|_| sheet.is_none()).map(|fault| {
        lesson.text.error(Fault { span: to_file(&fault.span), ..fault }).into_warning()
    }));
    problems.extend(embeds.template_problems);
    Rendered {
        heading: title,
        html,
        contents,
        missions,
        modules: embeds.modules,
        anchors: anchors.into_targets(),
        links: prose.links.into_iter().map(locate).collect(),
        downloads: prose.downloads,
        passages: searchable.finish(),
        cut_outs: embeds.printer.cut_outs,
        problems,
    }
}

/// The text of the `#` heading that opens `source`, found without parsing all of it.
pub fn opening_title(prose: &mut Prose, source: &str) -> Option<String> {
    let source = source.trim_start_matches('\n');
    let source =
        math::mask_prices(source.split_once("\n\n").map_or(source, |(first, _)| first), OPTIONS);
    let mut events = prose.events(&source, OPTIONS).into_iter();
    let (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), _) = events.next()? else {
        return None;
    };
    let mut inside = take_until(&mut events, TagEnd::Heading(HeadingLevel::H1));
    take_own_id(&mut inside);
    Some(plain_text(&inside).trim().to_owned()).filter(|title| !title.is_empty())
}

/// The events up to `end`, which is dropped.
fn take_until<'s>(events: &mut impl Iterator<Item = (Event<'s>, Span)>, end: TagEnd) -> Events<'s> {
    let mut depth = 0;
    let is_inside = |(event, _): &(Event, Span)| {
        depth += i32::from(matches!(event, Event::Start(tag) if tag.to_end() == end));
        depth -= i32::from(*event == Event::End(end));
        depth >= 0
    };
    events.take_while(is_inside).collect()
}

/// Removes a closing `{#id}` from a heading. The parser's own option would take a fact for one.
fn take_own_id(heading: &mut Events) -> Option<String> {
    let (Event::Text(text), _) = heading.last_mut()? else { return None };
    let (before, id) = text.strip_suffix('}')?.rsplit_once("{#")?;
    let id =
        Some(id.to_owned()).filter(|id| !id.is_empty() && !id.contains(char::is_whitespace))?;
    *text = before.trim_end().to_owned().into();
    Some(id)
}

impl<'s> Body<'_, 's> {
    fn add_markup(&mut self, markup: impl Into<pulldown_cmark::CowStr<'s>>) {
        self.out.push((Event::Html(markup.into()), 0..self.source.len()));
    }

    /// `depth` is how many elements are open around `events`.
    fn walk(&mut self, events: Events<'s>, mut depth: usize) {
        let mut events = events.into_iter();
        while let Some((event, span)) = events.next() {
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    self.heading(
                        level,
                        take_until(&mut events, TagEnd::Heading(level)),
                        span,
                        depth == 0,
                    );
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    self.fenced(info, take_until(&mut events, TagEnd::CodeBlock), span);
                }
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    self.notes.push((
                        label.to_lowercase(),
                        take_until(&mut events, TagEnd::FootnoteDefinition),
                    ));
                }
                Event::FootnoteReference(label) => self.cite_note(&label.to_lowercase()),
                _ => {
                    match &event {
                        Event::Start(_) => depth += 1,
                        Event::End(_) => depth -= 1,
                        Event::Html(html) | Event::InlineHtml(html) => {
                            self.anchors.claim_in_html(html)
                        }
                        _ => {}
                    }
                    self.searchable.add(&event);
                    self.out.push((event, span));
                }
            }
        }
    }

    fn heading(
        &mut self,
        level: HeadingLevel,
        mut inside: Events<'s>,
        span: Span,
        is_outermost: bool,
    ) {
        let own_id = take_own_id(&mut inside);
        let title = plain_text(&inside).trim().to_owned();
        if let Some(id) = own_id.as_ref().filter(|id| !self.anchors.claim(id)) {
            self.prose
                .faults
                .push(Fault::new(span, format!("the id `{id}` is already used on this page")));
        }
        let id = own_id.unwrap_or_else(|| self.anchors.derive(&title));
        if level == HeadingLevel::H1
            && self.out.len() == 1
            && self.title.is_none()
            && !title.is_empty()
        {
            self.title = Some((self.prose.html(inside), id));
            return;
        }
        let is_section = level == HeadingLevel::H2 && is_outermost;
        // A link cannot hold another.
        let has_link = inside.iter().any(|(event, _)| {
            matches!(event, Event::Start(Tag::Link { .. }) | Event::FootnoteReference(_))
        });
        let (start, end) = match has_link || title.is_empty() {
            true => (String::new(), ""),
            false => (format!("<a href=\"#{}\">", escape(&id)), "</a>"),
        };
        let opening = format!("<{level} id=\"{}\">{start}", escape(&id));
        if is_section {
            self.add_markup("</section>\n");
            self.searchable.start_section(&id, &title);
            self.open_section(Some(Heading { id, title, mission: None }));
        }
        let first_event = self.out.len();
        self.add_markup(opening);
        self.walk(inside, 1);
        self.searchable.add(&Event::SoftBreak);
        self.add_markup(format!("{end}</{level}>\n"));
        if let Some(section) = self.sections.last_mut().filter(|_| is_section) {
            section.heading_events = first_event..self.out.len();
        }
    }

    fn fenced(&mut self, info: pulldown_cmark::CowStr<'s>, inside: Events<'s>, span: Span) {
        let fence = Fence::new(&inside, &span);
        if self.prose.note(fence.check_closed(self.source)).is_none() {
            return;
        }
        match self.embeds.render(&info, &fence, &span, &mut self.prose, &mut self.anchors) {
            Some(embed) => {
                if let Some(section) = self.sections.last_mut() {
                    section.exercises.extend(embed.exercise);
                    section.embeds.extend((!embed.html.is_empty()).then_some(self.out.len()));
                }
                self.add_markup(embed.html);
            }
            None => {
                self.out.push((
                    Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))),
                    span.clone(),
                ));
                self.out.extend(inside);
                self.out.push((Event::End(TagEnd::CodeBlock), span));
            }
        }
    }
}
