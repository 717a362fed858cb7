//! The prose in TOML strings: titles, captions, questions, hints and options.

use math_core::MathDisplay;
use pulldown_cmark::{Event, Options, Parser, TagEnd};

use super::{Events, Masked, OPTIONS, Prose, escapes};
use crate::lesson::facts::Setting;
use crate::lesson::raw_html::RawHtml;
use crate::lesson::{math, prices};
use crate::source::At;

/// A string has no foot of the page to put a note at.
const STRING_OPTIONS: Options = OPTIONS.difference(Options::ENABLE_FOOTNOTES);

/// A space that Markdown does not trim. Whatever follows it starts no list or heading.
const PARAGRAPH_GUARD: &str = "&#32;";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Blocks,
    /// With no `<p>` around it, unless it has more than one block after all.
    Line,
}

/// A setting is no Markdown, so all but its formulas stays as it is typed.
fn with_readable_formulas(mut text: String) -> String {
    if !text.contains('$') {
        return text;
    }
    let masked = prices::mask(&text, Options::ENABLE_MATH).into_owned();
    let events: Vec<_> =
        Parser::new_ext(&masked, Options::ENABLE_MATH).into_offset_iter().collect();
    for (event, span) in events.into_iter().rev() {
        if let Event::InlineMath(latex) = event
            && math::check(&latex, MathDisplay::Inline).is_ok()
            && math::likely_slip(&latex, &span).is_none()
        {
            text.replace_range(span, &math::readable(&latex));
        }
    }
    text
}

impl Prose<'_> {
    /// A title or description, with its facts filled in.
    pub fn plain_setting(&mut self, text: &At<String>) -> String {
        self.warnings.extend(escapes::likely_slip(text));
        let words = self.words;
        let filled =
            self.lookup.fill(&text.value, Setting::Plain, |_, found| found.value.in_words(words));
        self.within(
            |inner| text.locate(inner),
            |prose| {
                prose.audit_typed(&text.value, 0, |_| true);
                with_readable_formulas(prose.accept(filled))
            },
        )
    }

    /// The Markdown in a TOML string, as HTML blocks.
    pub fn blocks(&mut self, text: &At<String>) -> String {
        self.warnings
            .extend(escapes::likely_slip(text).filter(|_| escapes::check(&text.value).is_ok()));
        self.within(
            |inner| text.locate(inner),
            |prose| prose.string_html(&text.value, Shape::Blocks),
        )
    }

    /// The same for one line, which is never a list or a heading, however it starts.
    pub fn line(&mut self, text: &At<String>) -> String {
        self.warnings
            .extend(escapes::likely_slip(text).filter(|_| escapes::check(&text.value).is_ok()));
        let guarded = text.with(format!("{PARAGRAPH_GUARD}{}", text.value.trim()));
        self.within(
            |inner| guarded.locate(inner),
            |prose| prose.string_html(&guarded.value, Shape::Line),
        )
    }

    /// The spans of faults are within `markdown`.
    fn string_html(&mut self, markdown: &str, shape: Shape) -> String {
        if let Err(fault) = escapes::check(markdown) {
            self.faults.push(fault);
            return String::new();
        }
        let masked = Masked::new(markdown.trim_end(), STRING_OPTIONS);
        let super::Parsed { mut events, has_raw_html } = self.parse(&masked);
        if has_raw_html {
            RawHtml::read(&events, &masked.text).drop_comments(&mut events, &masked.text);
        }
        let is_bare_line = shape == Shape::Line && is_one_paragraph(&events);
        let html = self.html(events);
        let html = html.trim_end();
        if is_bare_line && let Some(inside) = inside_guarded_paragraph(html) {
            return inside.to_owned();
        }
        html.to_owned()
    }
}

/// Whether the first paragraph of a guarded line is all that there is.
fn is_one_paragraph(events: &Events) -> bool {
    let end = events.iter().position(|(event, _)| *event == Event::End(TagEnd::Paragraph));
    end.is_some_and(|end| end + 1 == events.len())
}

/// `html` without the paragraph's tags, and without the space of [`PARAGRAPH_GUARD`].
fn inside_guarded_paragraph(html: &str) -> Option<&str> {
    html.strip_prefix("<p> ")?.strip_suffix("</p>")
}
