//! Writes events as HTML, adding what pulldown-cmark leaves out: MathML, alert titles, and tables
//! that need no inline styles.

use math_core::MathDisplay;
use pulldown_cmark::{Alignment, BlockQuoteKind, Event, Tag, TagEnd};

use super::quotes::{GROUP, PRINTED};
use super::{Events, Prose, shift};
use crate::base::fault::Span;
use crate::base::words::Words;
use crate::lesson::math;
use crate::scene::build::escape;

/// A guess, to reserve room: HTML is this long, for each 100 bytes of Markdown.
const HTML_LENGTH_PERCENT: usize = 125;

impl Prose<'_> {
    pub fn html(&mut self, events: Events) -> String {
        let source_length = events.last().map_or(0, |(_, span)| span.end);
        let mut html = String::with_capacity(source_length * HTML_LENGTH_PERCENT / 100);
        let mut additions = Additions { prose: self, table: TableState::default(), open_images: 0 };
        let events = events.into_iter().map(|(event, span)| additions.apply(event, &span));
        pulldown_cmark::html::push_html(&mut html, events);
        html
    }

    /// The MathML of the formula at `span`.
    fn formula(&mut self, latex: &str, display: MathDisplay, span: &Span) -> String {
        let delimiter = match display {
            MathDisplay::Inline => "$",
            MathDisplay::Block => "$$",
        };
        // Offsets are off once facts have been filled in.
        let is_verbatim = span.len() == latex.len() + 2 * delimiter.len();
        self.text_or_note(math::to_mathml(latex, display), |inner| {
            if is_verbatim { shift(inner, span.start + delimiter.len()) } else { span.clone() }
        })
    }
}

/// Puts our own markup in place of some events, on their way to pulldown-cmark's writer.
struct Additions<'p, 'a> {
    prose: &'p mut Prose<'a>,
    table: TableState,
    /// An image's description is plain text, so its formulas stay LaTeX.
    open_images: usize,
}

impl Additions<'_, '_> {
    fn apply<'s>(&mut self, event: Event<'s>, span: &Span) -> Event<'s> {
        match event {
            Event::Start(Tag::Image { .. }) => self.open_images += 1,
            Event::End(TagEnd::Image) => self.open_images -= 1,
            Event::Start(Tag::TableHead) => self.table.start_row(Row::Head),
            Event::Start(Tag::TableRow) => self.table.start_row(Row::Body),
            _ => {}
        }
        match self.own_markup(&event, span) {
            Some(markup) => Event::InlineHtml(markup.into()),
            None => event,
        }
    }

    /// `None` for an event that pulldown-cmark writes as we want it.
    fn own_markup(&mut self, event: &Event, span: &Span) -> Option<String> {
        let markup = match event {
            Event::InlineMath(latex) if self.open_images == 0 => {
                self.prose.formula(latex, MathDisplay::Inline, span)
            }
            Event::DisplayMath(latex) if self.open_images == 0 => {
                self.prose.formula(latex, MathDisplay::Block, span)
            }
            Event::Start(Tag::BlockQuote(Some(kind))) => start_alert(*kind, self.prose.words),
            Event::End(TagEnd::BlockQuote(Some(_))) => "</div>\n".to_owned(),
            Event::Start(tag) if [GROUP, PRINTED].contains(tag) => String::new(),
            Event::End(tag) if [GROUP.to_end(), PRINTED.to_end()].contains(tag) => String::new(),
            Event::Start(Tag::Table(alignments)) => self.table.start(alignments),
            Event::End(TagEnd::Table) => "</tbody></table></div>\n".to_owned(),
            Event::Start(Tag::TableCell) => self.table.start_cell(),
            Event::End(TagEnd::TableCell) => format!("</{}>", self.table.row.cell_tag()),
            _ => return None,
        };
        Some(markup)
    }
}

fn start_alert(kind: BlockQuoteKind, words: &Words) -> String {
    let (class, title) = match kind {
        BlockQuoteKind::Note => ("note", words.get("alert.note")),
        BlockQuoteKind::Tip => ("tip", words.get("alert.tip")),
        BlockQuoteKind::Important => ("important", words.get("alert.important")),
        BlockQuoteKind::Warning => ("warning", words.get("alert.warning")),
        BlockQuoteKind::Caution => ("caution", words.get("alert.caution")),
    };
    let title = escape(title);
    format!("<div class=\"alert {class}\" role=\"note\"><p class=\"alert-title\">{title}</p>")
}

/// How far the writing of a table has come.
#[derive(Default)]
struct TableState {
    alignments: Vec<Alignment>,
    row: Row,
    next_column: usize,
}

#[derive(Clone, Copy, Default)]
enum Row {
    #[default]
    Head,
    Body,
}

impl Row {
    fn cell_tag(self) -> &'static str {
        match self {
            Self::Head => "th",
            Self::Body => "td",
        }
    }
}

impl TableState {
    fn start(&mut self, alignments: &[Alignment]) -> String {
        alignments.clone_into(&mut self.alignments);
        "<div class=\"wide\" tabindex=\"0\"><table>".to_owned()
    }

    fn start_row(&mut self, row: Row) {
        self.row = row;
        self.next_column = 0;
    }

    fn start_cell(&mut self) -> String {
        let tag = self.row.cell_tag();
        let alignment = self.alignments.get(self.next_column);
        self.next_column += 1;
        match alignment {
            Some(Alignment::Center) => format!("<{tag} class=\"center\">"),
            Some(Alignment::Right) => format!("<{tag} class=\"right\">"),
            _ => format!("<{tag}>"),
        }
    }
}
