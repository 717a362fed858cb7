//! The prose in TOML strings: titles, captions, questions, hints and options.

use pulldown_cmark::{Event, Options, TagEnd};

use super::{Events, OPTIONS, Prose, masked};
use crate::base::fault::Fault;
use crate::lesson::facts::Setting;
use crate::source::At;

/// A string has no foot of the page to put a note at.
const STRING_OPTIONS: Options = OPTIONS.difference(Options::ENABLE_FOOTNOTES);

/// A space that Markdown does not trim. Whatever follows it starts no list or heading.
const PARAGRAPH_GUARD: &str = "&#32;";

/// What TOML makes of `\b`, `\f`, `\t`, `\r` and `\e`.
const ESCAPED_CONTROLS: [char; 5] = ['\u{8}', '\u{c}', '\t', '\r', '\u{1b}'];

/// What it makes of `\neq`, `\ne` and `\not`. Any other line end may be meant as one.
const COMMANDS_WITH_LINE_END: [&str; 3] = ["\neq ", "\ne ", "\not"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Blocks,
    /// With no `<p>` around it, unless it has more than one block after all.
    Line,
}

impl Prose<'_> {
    /// A title or description, with its facts filled in.
    pub fn plain_setting(&mut self, text: &At<String>) -> String {
        let words = self.words;
        let filled =
            self.lookup.fill(&text.value, Setting::Plain, |_, found| found.value.in_words(words));
        self.within(
            |inner| text.locate(inner),
            |prose| {
                prose.audit_typed(&text.value, 0, |_| true);
                prose.accept(filled)
            },
        )
    }

    /// The Markdown in a TOML string, as HTML blocks.
    pub fn blocks(&mut self, text: &At<String>) -> String {
        self.within(
            |inner| text.locate(inner),
            |prose| prose.string_html(&text.value, Shape::Blocks),
        )
    }

    /// The same for one line, which is never a list or a heading, however it starts.
    pub fn line(&mut self, text: &At<String>) -> String {
        let guarded = text.with(format!("{PARAGRAPH_GUARD}{}", text.value.trim()));
        self.within(
            |inner| guarded.locate(inner),
            |prose| prose.string_html(&guarded.value, Shape::Line),
        )
    }

    /// The spans of faults are within `markdown`.
    fn string_html(&mut self, markdown: &str, shape: Shape) -> String {
        if let Err(fault) = check_backslashes(markdown) {
            self.faults.push(fault);
            return String::new();
        }
        let source = masked(markdown.trim_end(), STRING_OPTIONS);
        let events = self.parse(&source, STRING_OPTIONS).events;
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

/// Fails where `\times` or `\frac` has become a control character inside a formula.
fn check_backslashes(text: &str) -> Result<(), Fault> {
    for (at, _) in text.match_indices(char::is_control) {
        let (before, rest) = text.split_at(at);
        if starts_with_swallowed_command(rest) && before.contains('$') && rest.contains('$') {
            let message = "in \"double quotes\", TOML reads this LaTeX backslash as an escape";
            return Err(Fault::new(at..at + 1, message).help("put the text in 'single quotes'"));
        }
    }
    Ok(())
}

/// Whether `text` starts with a LaTeX command whose backslash TOML has taken for an escape.
fn starts_with_swallowed_command(text: &str) -> bool {
    match text.strip_prefix(ESCAPED_CONTROLS) {
        Some(rest) => rest.starts_with(char::is_alphabetic),
        None => COMMANDS_WITH_LINE_END.iter().any(|command| text.starts_with(command)),
    }
}
