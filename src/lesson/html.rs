//! Writes events as HTML, adding what pulldown-cmark leaves out: MathML, alert titles, and tables
//! that need no inline styles.

use pulldown_cmark::{Alignment, BlockQuoteKind, Event, Options, Tag, TagEnd};

use super::math;
use super::prose::{Events, OPTIONS, Prose};
use crate::base::fault::Fault;
use crate::scene::markup::escape;
use crate::source::At;

#[derive(Default)]
struct Table {
    alignments: Vec<Alignment>,
    column: usize,
    is_head: bool,
}

impl Prose<'_> {
    pub fn html(&mut self, events: Events) -> String {
        let mut html = String::with_capacity(events.last().map_or(0, |(_, span)| span.end * 5 / 4));
        let (mut table, mut images) = (Table::default(), 0);
        let events = events.into_iter().map(|(event, span)| {
            images += usize::from(matches!(event, Event::Start(Tag::Image { .. })));
            images -= usize::from(event == Event::End(TagEnd::Image));
            let markup = match &event {
                Event::InlineMath(latex) | Event::DisplayMath(latex) if images == 0 => {
                    let is_block = matches!(event, Event::DisplayMath(_));
                    let start = span.start + if is_block { 2 } else { 1 };
                    // Offsets are off once facts have been filled in.
                    let is_verbatim = span.len() == latex.len() + 2 * (start - span.start);
                    let place = |inner: &std::ops::Range<usize>| {
                        if is_verbatim {
                            start + inner.start..start + inner.end
                        } else {
                            span.clone()
                        }
                    };
                    Some(
                        self.within(place, |prose| prose.note(math::to_mathml(latex, is_block)))
                            .unwrap_or_default(),
                    )
                }
                Event::Start(Tag::BlockQuote(Some(kind))) => Some(self.alert_start(*kind)),
                Event::End(TagEnd::BlockQuote(Some(_))) => Some("</div>\n".to_owned()),
                _ => table.markup(&event),
            };
            markup.map_or(event, |markup| Event::InlineHtml(markup.into()))
        });
        pulldown_cmark::html::push_html(&mut html, events);
        html
    }

    fn alert_start(&self, kind: BlockQuoteKind) -> String {
        let name = match kind {
            BlockQuoteKind::Note => "note",
            BlockQuoteKind::Tip => "tip",
            BlockQuoteKind::Important => "important",
            BlockQuoteKind::Warning => "warning",
            BlockQuoteKind::Caution => "caution",
        };
        let title = escape(self.words.get(&format!("alert.{name}")));
        format!("<div class=\"alert {name}\" role=\"note\"><p class=\"alert-title\">{title}</p>")
    }

    /// The Markdown in a TOML string, as HTML blocks.
    pub fn blocks(&mut self, text: &At<String>) -> String {
        self.within(
            |span| text.locate(span),
            |prose| {
                if let Some(at) = swallowed_command(&text.value) {
                    let fault = Fault::new(
                        at..at + 1,
                        "in \"double quotes\", TOML reads this LaTeX backslash as an escape",
                    );
                    prose.faults.push(fault.help("put the text in 'single quotes'"));
                    return String::new();
                }
                let options = OPTIONS.difference(Options::ENABLE_FOOTNOTES);
                let source = math::mask_prices(text.value.trim_end(), options);
                let events = prose.events(&source, options);
                prose.html(events).trim_end().to_owned()
            },
        )
    }

    /// The same for one line, which is never a list or a heading, however it starts.
    pub fn line(&mut self, text: &At<String>) -> String {
        let guarded = At { value: format!("&#32;{}", text.value.trim()), span: text.span.clone() };
        let html = self.blocks(&guarded);
        let inner = html.strip_prefix("<p> ").and_then(|rest| rest.strip_suffix("</p>"));
        inner.filter(|inner| !inner.contains("<p>")).map_or_else(|| html.clone(), str::to_owned)
    }
}

/// Where `\times` or `\frac` has become a control character inside a formula.
fn swallowed_command(text: &str) -> Option<usize> {
    let is_escape = |at: usize| {
        let rest = &text[at..];
        let is_command = rest.starts_with(['\u{8}', '\u{c}', '\t', '\r', '\u{1b}'])
            && rest[1..].starts_with(char::is_alphabetic);
        is_command || ["\neq ", "\ne ", "\not"].iter().any(|command| rest.starts_with(command))
    };
    let mut controls = text.match_indices(char::is_control).map(|(at, _)| at);
    controls.find(|&at| is_escape(at) && text[..at].contains('$') && text[at..].contains('$'))
}

impl Table {
    fn markup(&mut self, event: &Event) -> Option<String> {
        let tag = if self.is_head { "th" } else { "td" };
        Some(match event {
            Event::Start(Tag::Table(alignments)) => {
                self.alignments.clone_from(alignments);
                "<div class=\"wide\" tabindex=\"0\"><table>".to_owned()
            }
            Event::End(TagEnd::Table) => "</tbody></table></div>\n".to_owned(),
            Event::Start(row @ (Tag::TableHead | Tag::TableRow)) => {
                (self.column, self.is_head) = (0, *row == Tag::TableHead);
                return None;
            }
            Event::Start(Tag::TableCell) => {
                self.column += 1;
                match self.alignments.get(self.column - 1) {
                    Some(Alignment::Center) => format!("<{tag} class=\"center\">"),
                    Some(Alignment::Right) => format!("<{tag} class=\"right\">"),
                    _ => format!("<{tag}>"),
                }
            }
            Event::End(TagEnd::TableCell) => format!("</{tag}>"),
            _ => return None,
        })
    }
}
