//! Parses Markdown into events, with facts filled in and links rewritten.

use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd};

use super::{Events, Masked, Prose, attributes, dialects, formulas, marker, shift, slips};
use crate::base::fault::{Fault, Span};
use crate::expr::build::Value;
use crate::lesson::facts::{FactTag, Reference, Setting};
use crate::lesson::{math, prices};
use crate::source::limits;

/// Each level of a list is two elements: the list, and its item.
const MAX_OPEN_BLOCKS: usize = 2 * limits::MAX_NESTING;
/// The innermost block may hold as much again.
const MAX_OPEN_ELEMENTS: usize = 2 * MAX_OPEN_BLOCKS;

/// A guess, to reserve room for the events.
const BYTES_PER_EVENT: usize = 32;

#[derive(Default)]
pub struct Parsed<'s> {
    pub events: Events<'s>,
    /// Whether the author wrote any HTML. The tags around facts do not count.
    pub has_raw_html: bool,
}

impl Prose<'_> {
    /// Markdown that is nested too deeply gives no events.
    pub fn parse<'s>(&mut self, masked: &'s Masked) -> Parsed<'s> {
        let source = &*masked.text;
        let mut events: Events = Events::with_capacity(source.len() / BYTES_PER_EVENT);
        events.extend(Parser::new_ext(source, masked.options).into_offset_iter());
        self.warnings.extend(masked.math.warnings.iter().cloned());
        if !masked.math.formulas.is_empty() || source.contains(formulas::FENCE) {
            events = formulas::uncover(events, masked);
        }
        if source.contains("]{") || source.contains("){") {
            events = attributes::attach_all(events, source, masked.typed);
        }
        if source.contains(marker::OPENING) {
            if let Err(fault) = check_nesting(&events) {
                self.faults.push(fault);
                return Parsed::default();
            }
            events = self.resolve_quotes(events, source);
        }
        let mut reader = Reader {
            prose: self,
            source,
            events: Events::with_capacity(events.len()),
            needs_filling: masked.typed.contains(Reference::OPEN) || prices::is_masked(source),
            has_raw_html: false,
            open_elements: 0,
            open_blocks: 0,
            open_images: 0,
            is_in_code: false,
            filled_up_to: 0,
        };
        for (event, span) in events {
            if let Err(fault) = reader.read(event, span) {
                self.faults.push(fault);
                return Parsed::default();
            }
        }
        let Reader { mut events, has_raw_html, needs_filling, .. } = reader;
        self.audit_numerals(&events, masked);
        if has_raw_html && needs_filling {
            self.fill_raw_html(&mut events, source);
        }
        if has_raw_html {
            self.review_raw_html(&mut events, source);
        }
        Parsed { events, has_raw_html }
    }

    /// Rewrites the URL of a link or an image, and notes where it leads.
    fn rewrite_link(&mut self, tag: &mut Tag, span: &Span) {
        let (Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) = tag
        else {
            return;
        };
        if *link_type == LinkType::Email {
            return;
        }
        match self.rewriter.rewrite(dest_url, span) {
            Ok(Some(rewritten)) => {
                *dest_url = rewritten.url.into();
                self.links.push(rewritten.link);
            }
            Ok(None) => {}
            Err(fault) => self.faults.push(fault),
        }
    }
}

fn too_deep(span: &Span) -> Fault {
    let lists = limits::MAX_NESTING;
    let message = format!(
        "this is nested deeper than the limit of {lists} lists or {MAX_OPEN_BLOCKS} quotes"
    );
    Fault::new(span.clone(), message)
}

/// Whether an element counts towards [`MAX_OPEN_BLOCKS`].
fn holds_blocks(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item | TagEnd::FootnoteDefinition
    )
}

/// For work that recurses into quotes before they are read.
fn check_nesting(events: &Events) -> Result<(), Fault> {
    let mut open_blocks = 0;
    for (event, span) in events {
        match event {
            Event::Start(tag) if holds_blocks(tag.to_end()) => open_blocks += 1,
            Event::End(tag) if holds_blocks(*tag) => open_blocks -= 1,
            _ => {}
        }
        if open_blocks > MAX_OPEN_BLOCKS {
            return Err(too_deep(span));
        }
    }
    Ok(())
}

/// One pass over the parser's events.
struct Reader<'p, 'a, 's> {
    prose: &'p mut Prose<'a>,
    source: &'s str,
    events: Events<'s>,
    /// Whether the source may have a fact to fill in, or a price to unmask.
    needs_filling: bool,
    has_raw_html: bool,
    open_elements: usize,
    open_blocks: usize,
    open_images: usize,
    is_in_code: bool,
    /// The parser may cut a reference into several events. They are skipped up to here.
    filled_up_to: usize,
}

impl<'s> Reader<'_, '_, 's> {
    /// Fails only if the reading must stop. Other faults are noted.
    fn read(&mut self, mut event: Event<'s>, span: Span) -> Result<(), Fault> {
        self.look_for_slips(&event, &span);
        if let Some((latex, display)) = formulas::of_event(&event) {
            self.add_formula(latex, display, span);
            return Ok(());
        }
        match &mut event {
            Event::Start(tag) => self.open(tag, &span)?,
            Event::End(tag) => self.close(*tag),
            // HTML inside the braces of a fact is a part of its name.
            Event::InlineHtml(_) if span.end > self.filled_up_to => self.has_raw_html = true,
            Event::Html(_) => self.has_raw_html = true,
            _ if self.needs_filling && !self.is_in_code => {
                self.add_filled(event, span);
                return Ok(());
            }
            _ => {}
        }
        self.events.push((event, span));
        Ok(())
    }

    fn look_for_slips(&mut self, event: &Event, span: &Span) {
        let source = self.source;
        let warnings = &mut self.prose.warnings;
        match event {
            Event::Text(_) if !self.is_in_code && span.start >= self.filled_up_to => {
                if slips::is_plain(&source[span.clone()]) {
                    return;
                }
                self.prose.faults.extend(slips::broken_formula(source, span));
                let finders = [
                    slips::broken_reference,
                    slips::stray_note,
                    slips::stray_sign,
                    dialects::in_text,
                ];
                warnings.extend(finders.iter().filter_map(|find| find(source, span)));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                warnings.extend(dialects::in_fence(info, span))
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                let is_after_html =
                    matches!(self.events.last(), Some((Event::End(TagEnd::HtmlBlock), _)));
                warnings.extend(slips::indented_markup(source, span, is_after_html));
            }
            Event::End(TagEnd::TableRow) => {
                let cells_end = self.events.last().map_or(span.end, |(_, cell)| cell.end);
                warnings.extend(slips::dropped_cells(source, cells_end, span));
            }
            _ => {}
        }
    }

    /// The first release took any but the parser's own formulas for text, and built. So a bad one of
    /// those gets a warning, and is shown as code.
    fn add_formula(&mut self, typed: &str, display: MathDisplay, span: Span) {
        if span.end <= self.filled_up_to {
            return;
        }
        let mut latex =
            if self.needs_filling { self.fill_formula(typed, &span) } else { typed.to_owned() };
        let is_parsers_own = self.source[span.clone()].starts_with('$');
        let start = content_start(typed, &span, self.source);
        if self.open_images == 0 {
            self.prose.warnings.extend(math::likely_slip(&latex, &span));
            let checked = self.prose.expand_formula(&latex, start).and_then(|expanded| {
                if is_parsers_own {
                    Ok(expanded)
                } else {
                    math::check(&expanded, display).map(|()| expanded)
                }
            });
            match checked {
                Ok(expanded) => latex = expanded,
                Err(fault) if is_parsers_own => {
                    let place = if latex == typed { shift(&fault.span, start) } else { span };
                    return self.prose.faults.push(Fault { span: place, ..fault });
                }
                Err(fault) => {
                    self.prose.warnings.push(Fault { span: span.clone(), ..fault });
                    return self.events.push((Event::Code(latex.into()), span));
                }
            }
        }
        self.events.push((formulas::event_of(latex.into(), display), span));
    }

    fn open(&mut self, tag: &mut Tag, span: &Span) -> Result<(), Fault> {
        self.open_elements += 1;
        self.open_blocks += usize::from(holds_blocks(tag.to_end()));
        if self.open_blocks > MAX_OPEN_BLOCKS || self.open_elements > MAX_OPEN_ELEMENTS {
            return Err(too_deep(span));
        }
        self.is_in_code = matches!(tag, Tag::CodeBlock(_));
        if matches!(tag, Tag::Image { .. }) {
            self.open_images += 1;
        }
        self.prose.rewrite_link(tag, span);
        Ok(())
    }

    fn close(&mut self, tag: TagEnd) {
        self.open_elements -= 1;
        self.open_blocks -= usize::from(holds_blocks(tag));
        self.is_in_code = false;
        if tag == TagEnd::Image {
            self.open_images -= 1;
        }
    }

    /// Adds an event that is no start, end or HTML, with its facts filled in.
    fn add_filled(&mut self, event: Event<'s>, span: Span) {
        if span.end <= self.filled_up_to && !span.is_empty() {
            return;
        }
        match &event {
            // Other text stands for an escape or a character reference.
            Event::Text(text) if **text == self.source[span.clone()] => {
                self.add_text_with_facts(span)
            }
            _ => self.events.push((event, span)),
        }
    }

    /// `latex` with its facts filled in. Its other braces are left alone.
    fn fill_formula(&mut self, latex: &str, span: &Span) -> String {
        let words = self.prose.words;
        let filled = self.prose.lookup.fill(latex, Setting::Markup, |reference, found| {
            math::value_as_latex(&found.value, latex, &reference.span, words)
        });
        let start = content_start(latex, span, self.source);
        self.prose.within(|inner| shift(inner, start), |prose| prose.accept(filled))
    }

    /// Adds the text at `span`, and each fact that starts in it. The last may end after it.
    fn add_text_with_facts(&mut self, span: Span) {
        let source = self.source;
        let start = span.start.max(self.filled_up_to);
        let mut added_up_to = start;
        for (offset, _) in source[start..span.end].match_indices('{') {
            let brace = start + offset;
            if brace < added_up_to || !Reference::opens_in_prose(source, brace) {
                continue;
            }
            let Some(reference) = self.prose.note(Reference::at(source, brace)) else {
                continue;
            };
            self.add_text(added_up_to..brace);
            added_up_to = reference.span.end;
            let found = self
                .prose
                .lookup
                .reference(&reference)
                .map_err(|faults| with_word_on_plain_braces(faults, &reference));
            if let Some(found) = self.prose.note(found) {
                self.prose.audit_found(&reference, &found);
                self.add_fact(&found.value, reference.span);
            }
        }
        self.add_text(added_up_to..span.end);
        self.filled_up_to = added_up_to.max(span.end);
    }

    fn add_text(&mut self, span: Span) {
        if !span.is_empty() {
            let text = prices::unmask(&self.source[span.clone()]);
            self.events.push((Event::Text(text), span));
        }
    }

    /// Adds a fact's words. Except in an image's description, a `<data>` element wraps them.
    fn add_fact(&mut self, fact: &Value, span: Span) {
        let text = Event::Text(fact.in_words(self.prose.words).into());
        if self.open_images > 0 {
            self.events.push((text, span));
            return;
        }
        self.events.push(FactTag::start_event(fact, &span));
        self.events.push((text, span.clone()));
        self.events.push(FactTag::end_event(&span));
    }
}

/// Braces that name no fact may not have been meant as an expression.
fn with_word_on_plain_braces(mut faults: Vec<Fault>, reference: &Reference) -> Vec<Fault> {
    if reference.content.contains('.') {
        return faults;
    }
    for fault in faults.iter_mut().filter(|fault| fault.help.is_none()) {
        fault.help =
            Some("between {{ and }} is an expression: write \\{{ for plain braces".to_owned());
    }
    faults
}

/// Where the `content` of the event at `span` starts. If its lines have lost a prefix, as in a
/// quote, the start of the event must do.
pub fn content_start(content: &str, span: &Span, source: &str) -> usize {
    match source[span.clone()].find(content) {
        Some(offset) => span.start + offset,
        None => span.start,
    }
}
