//! Turns the formulas that the parser did not see into events, and readies each for its converter.

use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, CowStr, Event, Tag, TagEnd};

use super::{Events, Masked, Prose, code, take_until};
use crate::base::fault::{Fault, Span};
use crate::lesson::fence::Fence;
use crate::lesson::math::{self, find::FILLER};

/// The language of a fenced block that is a formula.
pub const FENCE: &str = "math";

pub fn event_of(latex: CowStr<'_>, display: MathDisplay) -> Event<'_> {
    match display {
        MathDisplay::Inline => Event::InlineMath(latex),
        MathDisplay::Block => Event::DisplayMath(latex),
    }
}

pub fn of_event<'e>(event: &'e Event) -> Option<(&'e str, MathDisplay)> {
    match event {
        Event::InlineMath(latex) => Some((latex, MathDisplay::Inline)),
        Event::DisplayMath(latex) => Some((latex, MathDisplay::Block)),
        _ => None,
    }
}

pub fn uncover<'s>(events: Events<'s>, masked: &'s Masked) -> Events<'s> {
    let mut uncovered = Events::with_capacity(events.len());
    let mut events = events.into_iter();
    let mut is_in_code = false;
    while let Some((mut event, span)) = events.next() {
        // Covering one formula can change what the parser makes of the text around another.
        match &mut event {
            Event::Start(Tag::CodeBlock(info)) => {
                is_in_code = true;
                if let CodeBlockKind::Fenced(info) = info {
                    restore(info, &span, masked);
                }
            }
            Event::Text(text) if is_in_code => restore(text, &span, masked),
            Event::Code(text)
            | Event::InlineHtml(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text) => {
                restore(text, &span, masked);
            }
            Event::Text(_) => {}
            _ => is_in_code = false,
        }
        match &event {
            Event::Text(text) if text.contains(FILLER) => {
                split(Event::Text, span, masked, &mut uncovered)
            }
            Event::Html(html) if html.contains(FILLER) => {
                split(Event::Html, span, masked, &mut uncovered)
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if code::language(info) == FENCE =>
            {
                is_in_code = false;
                let inside = take_until(&mut events, TagEnd::CodeBlock);
                let fence = Fence::new(&inside, &span);
                if fence.check_closed(&masked.text).is_ok() {
                    let latex = fence.text.trim().trim_matches('$').to_owned();
                    let parts = [
                        Event::Start(Tag::Paragraph),
                        Event::DisplayMath(latex.into()),
                        Event::End(TagEnd::Paragraph),
                    ];
                    uncovered.extend(parts.map(|part| (part, span.clone())));
                } else {
                    uncovered.push((event, span.clone()));
                    uncovered.extend(inside);
                    uncovered.push((Event::End(TagEnd::CodeBlock), span));
                }
            }
            _ => uncovered.push((event, span)),
        }
    }
    uncovered
}

/// Puts back what was typed, in place of the filler in the text of the event at `span`.
fn restore(text: &mut CowStr, span: &Span, masked: &Masked) {
    if !text.contains(FILLER) {
        return;
    }
    let is_filler = |byte: u8| FILLER.as_bytes() == [byte];
    let covered = span.clone().filter(|at| is_filler(masked.text.as_bytes()[*at]));
    let mut typed = covered.map(|at| masked.typed.as_bytes()[at]);
    let bytes: Vec<_> = text
        .bytes()
        .filter_map(|byte| if is_filler(byte) { typed.next() } else { Some(byte) })
        .collect();
    *text = String::from_utf8_lossy(&bytes).into_owned().into();
}

/// Adds the formulas within `span`, and what is around them as `plain` events.
fn split<'s>(
    plain: fn(CowStr<'s>) -> Event<'s>,
    span: Span,
    masked: &'s Masked,
    events: &mut Events<'s>,
) {
    let formulas = &masked.math.formulas;
    let first = formulas.partition_point(|formula| formula.span.start < span.start);
    let piece =
        |span: Span| (!span.is_empty()).then(|| (plain(masked.text[span.clone()].into()), span));
    let mut start = span.start;
    for formula in formulas[first..].iter().take_while(|formula| formula.span.end <= span.end) {
        events.extend(piece(start..formula.span.start));
        events
            .push((event_of(formula.latex.as_str().into(), formula.display), formula.span.clone()));
        start = formula.span.end;
    }
    events.extend(piece(start..span.end));
}

impl Prose<'_> {
    /// `latex` without comments and macros. It starts at `start` in the Markdown.
    pub(super) fn expand_formula(&mut self, latex: &str, start: usize) -> Result<String, Fault> {
        let place = self.embed_start.unwrap_or(start);
        Ok(self.macros.expand(&math::without_comments(latex)?, place)?.into_owned())
    }
}
