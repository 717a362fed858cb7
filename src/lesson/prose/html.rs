//! Writes events as HTML, adding what pulldown-cmark leaves out: MathML, alert titles, coloured
//! code, an image's attributes, and tables that need no inline styles.

use std::{iter, vec};

use pulldown_cmark::{BlockQuoteKind, CodeBlockKind, Event, Tag, TagEnd};

use super::alerts::Alert;
use super::quotes::{GROUP, PRINTED};
use super::tables::{Row, TableState, least_width};
use super::{Events, Prose, code, formulas, shift, take_until};
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::lesson::math;
use crate::scene::build::escape;

/// A guess, to reserve room: HTML is this long, for each 100 bytes of Markdown.
const HTML_LENGTH_PERCENT: usize = 125;

impl Prose<'_> {
    pub fn html(&mut self, mut events: Events) -> String {
        let source_length = events.last().map_or(0, |(_, span)| span.end);
        let mut html = String::with_capacity(source_length * HTML_LENGTH_PERCENT / 100);
        self.convert_formulas(&mut events);
        let mut additions = Additions {
            words: self.words,
            table: TableState::default(),
            events: events.into_iter(),
        };
        pulldown_cmark::html::push_html(&mut html, iter::from_fn(|| additions.next()));
        html
    }

    /// All at once, since one may name the number of another. An image's description is plain
    /// text, so its formulas stay LaTeX.
    fn convert_formulas(&mut self, events: &mut Events) {
        let mut open_images = 0;
        let mut indices = Vec::new();
        let mut all = Vec::new();
        for (index, (event, _)) in events.iter().enumerate() {
            open_images += i32::from(matches!(event, Event::Start(Tag::Image { .. })));
            open_images -= i32::from(*event == Event::End(TagEnd::Image));
            if let Some(formula) = formulas::of_event(event).filter(|_| open_images == 0) {
                indices.push((index, formula.0.len()));
                all.push(formula);
            }
        }
        if all.is_empty() {
            return;
        }
        for ((index, length), result) in indices.into_iter().zip(math::show_all(&all)) {
            let (event, span) = &mut events[index];
            if result.as_ref().is_ok_and(|shown| shown.lacks_label) {
                let fault =
                    Fault::new(span.clone(), "no numbered formula on this page has that label");
                self.warnings.push(fault.help("give one a \\label, or write its number"));
            }
            let delimiter = if matches!(event, Event::InlineMath(_)) { "$" } else { "$$" };
            // Offsets are off once facts have been filled in.
            let is_verbatim = span.len() == length + 2 * delimiter.len();
            let html = self.text_or_note(result.map(|shown| shown.html), |inner| {
                if is_verbatim { shift(inner, span.start + delimiter.len()) } else { span.clone() }
            });
            *event = Event::InlineHtml(html.into());
        }
    }
}

/// Puts our own markup in place of some events, on their way to pulldown-cmark's writer.
struct Additions<'w, 's> {
    words: &'w Words,
    table: TableState,
    events: vec::IntoIter<(Event<'s>, Span)>,
}

impl<'s> Additions<'_, 's> {
    fn next(&mut self) -> Option<Event<'s>> {
        let (event, _) = self.events.next()?;
        match event {
            Event::Start(Tag::TableHead) => self.table.start_row(Row::Head),
            Event::Start(Tag::TableRow) => self.table.start_row(Row::Body),
            _ => {}
        }
        Some(self.own_markup(&event).map_or(event, |markup| Event::InlineHtml(markup.into())))
    }

    /// `None` for an event that pulldown-cmark writes as we want it.
    fn own_markup(&mut self, event: &Event<'s>) -> Option<String> {
        let markup = match event {
            Event::Start(Tag::BlockQuote(Some(kind))) => start_alert(*kind, self.words)?,
            Event::End(TagEnd::BlockQuote(Some(_))) => "</div>\n".to_owned(),
            Event::Start(tag) if [GROUP, PRINTED].contains(tag) => String::new(),
            Event::End(tag) if [GROUP.to_end(), PRINTED.to_end()].contains(tag) => String::new(),
            Event::Start(Tag::Table(alignments)) => {
                self.table.start(alignments, least_width(self.events.as_slice(), alignments.len()))
            }
            Event::End(TagEnd::Table) => "</tbody></table></div>\n".to_owned(),
            Event::Start(Tag::TableCell) => self.table.start_cell(),
            Event::End(TagEnd::TableCell) => format!("</{}>", self.table.row.cell_tag()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if !code::language(info).is_empty() =>
            {
                self.code_block(code::language(info))
            }
            Event::Start(Tag::Image { id, .. }) if id.starts_with(' ') => self.image(event, id),
            Event::TaskListMarker(is_done) => task_box(*is_done, self.words),
            _ => return None,
        };
        Some(markup)
    }

    fn code_block(&mut self, language: &str) -> String {
        let text = super::plain_text(&take_until(&mut self.events, TagEnd::CodeBlock));
        let html = code::coloured(&text, language).unwrap_or_else(|| escape(&text));
        format!("<pre><code class=\"language-{}\">{html}</code></pre>\n", escape(language))
    }

    fn image(&mut self, start: &Event<'s>, attributes: &str) -> String {
        let inside =
            take_until(&mut self.events, TagEnd::Image).into_iter().map(|(event, _)| event);
        let whole = iter::once(start.clone()).chain(inside).chain([Event::End(TagEnd::Image)]);
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, whole);
        format!("{}{attributes} />", html.trim_end_matches(" />"))
    }
}

fn task_box(is_done: bool, words: &Words) -> String {
    let (state, name) = if is_done {
        (" checked", words.get("page.task-done"))
    } else {
        ("", words.get("page.task-open"))
    };
    format!(
        "<input type=\"checkbox\" class=\"task-box\" disabled{state} aria-label=\"{}\">",
        escape(name)
    )
}

fn start_alert(kind: BlockQuoteKind, words: &Words) -> Option<String> {
    let name = match kind {
        BlockQuoteKind::Note => "note",
        BlockQuoteKind::Tip => "tip",
        BlockQuoteKind::Important => "important",
        BlockQuoteKind::Warning => "warning",
        BlockQuoteKind::Caution => "caution",
    };
    let alert = Alert::named(name, words)?;
    Some(format!("{}{}</p>", alert.opening(), alert.title_html()))
}
