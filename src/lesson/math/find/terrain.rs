//! What the Markdown parser makes of a text as it is, which tells where a formula may start.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::base::fault::Span;
use crate::lesson::raw_html::{TokenKind, tokenize};

/// What is in these elements is shown as it is typed, or is no HTML.
const LITERAL_ELEMENTS: [&str; 7] = ["code", "pre", "kbd", "samp", "svg", "math", "option"];

#[derive(Default)]
pub struct Terrain {
    /// The end of each stretch of code, markup or address, by its start.
    pub closed: BTreeMap<usize, usize>,
    /// The end of each formula that the parser has found, by its start.
    pub formulas: BTreeMap<usize, usize>,
    html_blocks: Vec<Span>,
    rows: Vec<Span>,
    /// The table rows that have more cells than their heading.
    overfull_rows: Vec<Span>,
}

impl Terrain {
    pub fn of(source: &str, options: Options) -> Self {
        let mut terrain = Self::default();
        let mut events = Parser::new_ext(source, options).into_offset_iter();
        let mut last_end = 0;
        let mut literal = LiteralElements::default();
        for (event, span) in events.by_ref() {
            match event {
                Event::Start(
                    Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink, .. },
                )
                | Event::Code(_) => terrain.close(span.clone()),
                Event::InlineHtml(_) => terrain.close_markup(source, &span, &mut literal),
                Event::Start(Tag::HtmlBlock) => {
                    terrain.close_markup(source, &span, &mut literal);
                    terrain.html_blocks.push(span.clone());
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    terrain.close(last_end.max(span.start)..span.end)
                }
                Event::Start(Tag::TableRow | Tag::TableHead) => terrain.rows.push(span.clone()),
                Event::End(TagEnd::TableRow) if has_dropped_cells(source, last_end, &span) => {
                    terrain.overfull_rows.push(span.clone());
                }
                Event::InlineMath(_) | Event::DisplayMath(_) => {
                    terrain.formulas.insert(span.start, span.end);
                }
                _ => {}
            }
            if !matches!(event, Event::Start(_)) {
                last_end = span.end;
            }
        }
        for (_, definition) in events.reference_definitions().iter() {
            terrain.close(definition.span.clone());
        }
        terrain
    }

    fn close(&mut self, span: Span) {
        if !span.is_empty() {
            let end = self.closed.entry(span.start).or_default();
            *end = span.end.max(*end);
        }
    }

    /// Closes the tags and comments of some HTML, and leaves its text open.
    fn close_markup(&mut self, source: &str, html: &Span, literal: &mut LiteralElements) {
        for token in tokenize(&source[html.clone()]) {
            let span = html.start + token.span.start..html.start + token.span.end;
            self.close(literal.follow(&token.kind, &span).unwrap_or(span));
        }
    }

    pub fn is_in_html(&self, at: usize) -> bool {
        holds(&self.html_blocks, at)
    }

    pub fn is_in_row(&self, at: usize) -> bool {
        holds(&self.rows, at)
    }

    pub fn is_in_overfull_row(&self, at: usize) -> bool {
        holds(&self.overfull_rows, at)
    }
}

/// Whether a row goes on after its last cell, which ends at `cells_end`.
pub fn has_dropped_cells(source: &str, cells_end: usize, row: &Span) -> bool {
    let rest = source.get(cells_end..row.end).unwrap_or_default();
    rest.contains(|c: char| c != '|' && !c.is_whitespace())
}

/// `spans` are in order.
fn holds(spans: &[Span], at: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(&at))
}

/// Where the outermost open one starts, and its name.
#[derive(Default)]
struct LiteralElements(Option<(usize, String)>);

impl LiteralElements {
    /// The whole element, once this token ends one.
    fn follow(&mut self, token: &TokenKind, span: &Span) -> Option<Span> {
        match token {
            TokenKind::StartTag(tag)
                if self.0.is_none() && LITERAL_ELEMENTS.contains(&&*tag.name) =>
            {
                self.0 = Some((span.start, tag.name.clone()));
                None
            }
            TokenKind::EndTag { name } => {
                self.0.take_if(|(_, open)| open == name).map(|(start, _)| start..span.end)
            }
            _ => None,
        }
    }
}
