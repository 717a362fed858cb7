//! The prose in TOML strings: titles, captions, questions, hints and options.

use pulldown_cmark::Options;

use super::{OPTIONS, Prose};
use crate::base::fault::Fault;
use crate::lesson::prices;
use crate::source::At;

/// A string has no foot of the page to put a note at.
const STRING_OPTIONS: Options = OPTIONS.difference(Options::ENABLE_FOOTNOTES);

/// A space that Markdown does not trim. Whatever follows it starts no list or heading.
const PARAGRAPH_GUARD: &str = "&#32;";

/// What TOML makes of `\b`, `\f`, `\t`, `\r` and `\e`.
const ESCAPED_CONTROLS: [char; 5] = ['\u{8}', '\u{c}', '\t', '\r', '\u{1b}'];

/// What it makes of `\neq`, `\ne` and `\not`. Any other line end may be meant as one.
const COMMANDS_WITH_LINE_END: [&str; 3] = ["\neq ", "\ne ", "\not"];

impl Prose<'_> {
    /// A title or description, with its facts filled in.
    pub fn plain_setting(&mut self, text: &At<String>) -> String {
        let filled = self.lookup.fill(&text.value, |found| found.fact.in_words(self.words));
        self.text_or_note(filled, |inner| text.locate(inner))
    }

    /// The Markdown in a TOML string, as HTML blocks.
    pub fn blocks(&mut self, text: &At<String>) -> String {
        self.within(|inner| text.locate(inner), |prose| prose.string_html(&text.value))
    }

    /// The same for one line, which is never a list or a heading, however it starts.
    pub fn line(&mut self, text: &At<String>) -> String {
        let guarded = text.with(format!("{PARAGRAPH_GUARD}{}", text.value.trim()));
        let html = self.blocks(&guarded);
        match html.strip_prefix("<p> ").and_then(|rest| rest.strip_suffix("</p>")) {
            Some(inner) if !inner.contains("<p>") => inner.to_owned(),
            _ => html,
        }
    }

    /// The spans of faults are within `markdown`.
    fn string_html(&mut self, markdown: &str) -> String {
        if self.note(check_backslashes(markdown)).is_none() {
            return String::new();
        }
        let source = prices::mask(markdown.trim_end(), STRING_OPTIONS);
        let events = self.parse(&source, STRING_OPTIONS);
        let mut html = self.html(events);
        html.truncate(html.trim_end().len());
        html
    }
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
