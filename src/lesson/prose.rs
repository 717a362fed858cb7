//! Parses Markdown into events, with facts filled in and links rewritten.

use std::collections::BTreeMap;

use pulldown_cmark::{CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::facts::{Lookup, Reference};
use super::links::{self, Link};
use super::{Resources, Sheet, math, slips};
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::scene::markup::escape;
use crate::source::At;
use crate::source::limits;

pub type Events<'s> = Vec<(Event<'s>, Span)>;

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_MATH);

/// Wraps a fact's text, which tells it from typed text.
pub const FACT_START: &str = "<data value=\"";

/// One lesson's reader, which gathers the faults and links of all the Markdown in it.
pub struct Prose<'a> {
    pub site: &'a Resources<'a>,
    pub lookup: Lookup<'a>,
    pub words: &'a Words,
    pub output: &'a str,
    /// `None` on screen.
    pub sheet: Option<Sheet>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
    pub links: Vec<Link<Span>>,
    pub downloads: BTreeMap<String, String>,
}

impl<'a> Prose<'a> {
    pub fn new(site: &'a Resources<'a>, source: &'a str, output: &'a str) -> Self {
        let lookup = Lookup { fixtures: site.fixtures, lesson: source };
        Self {
            site,
            lookup,
            words: &site.theme.words,
            output,
            sheet: None,
            faults: Vec::new(),
            warnings: Vec::new(),
            links: Vec::new(),
            downloads: BTreeMap::new(),
        }
    }

    /// Runs `read` on some part of the lesson, and moves the places that it notes with `to_outer`.
    pub fn within<T>(
        &mut self,
        to_outer: impl Fn(&Span) -> Span,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (faults, warnings, links) = (self.faults.len(), self.warnings.len(), self.links.len());
        let result = read(self);
        for fault in self.faults[faults..].iter_mut().chain(&mut self.warnings[warnings..]) {
            fault.span = to_outer(&fault.span);
        }
        for anchor in self.links[links..].iter_mut().filter_map(|link| link.anchor.as_mut()) {
            anchor.place = to_outer(&anchor.place);
        }
        result
    }

    /// Notes the faults of a failure, and carries on.
    pub fn note<T>(&mut self, result: Result<T, impl Into<Vec<Fault>>>) -> Option<T> {
        result.map_err(|faults| self.faults.extend(faults.into())).ok()
    }

    /// A title or description, with its facts filled in.
    pub fn plain_setting(&mut self, text: &At<String>) -> String {
        let filled = self.lookup.fill(&text.value, |_, fact| fact.in_words(self.words));
        self.within(|span| text.locate(span), |prose| prose.note(filled)).unwrap_or_default()
    }

    /// `source` has been through [`math::mask_prices`].
    pub fn events<'s>(&mut self, source: &'s str, options: Options) -> Events<'s> {
        let mut events = Events::with_capacity(source.len() / 32);
        let is_plain = !source.contains("{{") && !source.contains(math::PRICE_SIGN);
        let (mut depth, mut images, mut is_code) = (0, 0, false);
        // The parser may cut a reference into several events. They are skipped up to here.
        let mut done = 0;
        for (mut event, span) in Parser::new_ext(source, options).into_offset_iter() {
            if matches!(event, Event::Text(_)) && !is_code {
                self.faults.extend(slips::broken_formula(source, &span));
                self.warnings.extend(slips::broken_reference(source, &span));
            }
            match &mut event {
                Event::Start(tag) => {
                    depth += 1;
                    if depth > 2 * limits::MAX_NESTING {
                        let message = format!(
                            "this is nested deeper than the limit of {} lists or {} quotes",
                            limits::MAX_NESTING,
                            2 * limits::MAX_NESTING
                        );
                        self.faults.push(Fault::new(span, message));
                        return Events::new();
                    }
                    is_code = matches!(tag, Tag::CodeBlock(_));
                    images += usize::from(matches!(tag, Tag::Image { .. }));
                    self.rewrite_link(tag, &span);
                }
                Event::End(tag) => {
                    (depth, is_code) = (depth - 1, false);
                    images -= usize::from(*tag == TagEnd::Image);
                }
                _ if is_plain || is_code => {}
                _ if span.end <= done => continue,
                Event::Text(text) if **text == source[span.clone()] => {
                    done = self.fill_text(
                        source,
                        done.max(span.start)..span.end,
                        images > 0,
                        &mut events,
                    );
                    continue;
                }
                Event::InlineMath(latex) | Event::DisplayMath(latex) => {
                    self.fill_code(latex, &span, source, |fact, words| {
                        math::fact_as_latex(fact, words)
                    });
                }
                Event::Html(html) | Event::InlineHtml(html) if !html.starts_with("<!--") => {
                    self.fill_code(html, &span, source, |fact, words| {
                        escape(&fact.in_words(words))
                    });
                }
                _ => {}
            }
            events.push((event, span));
        }
        events
    }

    fn rewrite_link(&mut self, tag: &mut Tag, span: &Span) {
        let (Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) = tag
        else {
            return;
        };
        if *link_type != LinkType::Email {
            let rewritten = links::rewrite(
                dest_url,
                span,
                (self.lookup.lesson, self.output),
                self.site.targets,
            );
            if let Some((url, link)) = self.note(rewritten).flatten() {
                *dest_url = url.into();
                self.links.push(link);
            }
        }
    }

    /// Fills in the facts of a formula or of raw HTML, where other braces are left alone.
    fn fill_code(
        &mut self,
        code: &mut CowStr,
        span: &Span,
        source: &str,
        write: fn(&crate::fixture::Fact, &Words) -> String,
    ) {
        let filled = self.lookup.fill(code, |_, fact| write(fact, self.words));
        let start = span.start + source[span.clone()].find(&**code).unwrap_or(0);
        let filled =
            self.within(|inner| start + inner.start..start + inner.end, |prose| prose.note(filled));
        *code = filled.unwrap_or_default().into();
    }

    /// Adds the text at `span` with its facts, and returns where it stopped, which may be later.
    fn fill_text<'s>(
        &mut self,
        source: &'s str,
        span: Span,
        is_alt: bool,
        events: &mut Events<'s>,
    ) -> usize {
        let add_text = |span: Span, events: &mut Events<'s>| {
            let text = &source[span.clone()];
            let text = if text.contains(math::PRICE_SIGN) {
                text.replace(math::PRICE_SIGN, "$").into()
            } else {
                text.into()
            };
            events.extend((!span.is_empty()).then_some((Event::Text(text), span)));
        };
        let mut done = span.start;
        for (at, _) in source[span.clone()].match_indices('{') {
            let at = span.start + at;
            let is_escaped =
                || source[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1;
            let opens = source[at..].starts_with("{{") && !source[at..].starts_with("{{{");
            if at < done || !opens || is_escaped() {
                continue;
            }
            let Some(reference) = self.note(Reference::at(source, at)) else { continue };
            add_text(done..at, events);
            done = reference.span.end;
            let Some((_, fact)) = self.note(self.lookup.fact(&reference)) else { continue };
            let text = Event::Text(fact.in_words(self.words).into());
            let start =
                Event::InlineHtml(format!("{FACT_START}{}\">", escape(&fact.to_string())).into());
            let wrapped = if is_alt {
                vec![text]
            } else {
                vec![start, text, Event::InlineHtml("</data>".into())]
            };
            events.extend(wrapped.into_iter().map(|event| (event, reference.span.clone())));
        }
        add_text(done.min(span.end)..span.end, events);
        done.max(span.end)
    }
}

/// The words of some events, without their markup.
pub fn plain_text(events: &[(Event, Span)]) -> String {
    let words = events.iter().filter_map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_string()),
        Event::InlineMath(latex) => {
            Some(latex.replace("\\times", "×").replace("\\text", "").replace(['{', '}', '\\'], ""))
        }
        Event::SoftBreak | Event::HardBreak => Some(" ".to_owned()),
        _ => None,
    });
    words.collect()
}
