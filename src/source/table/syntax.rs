//! Explains the slips in TOML that authors really make. The parser's own words are jargon.

use crate::base::fault::{Fault, Span};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const NO_BREAK_SPACE: char = '\u{a0}';

/// The line on which the parser gave up.
struct Line<'a> {
    text: &'a str,
    /// Its offset in the whole TOML.
    start: usize,
}

pub fn explain(toml: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let line = Line::around(toml, span.start);

    // The parser has no type for a syntax error, and only it knows where a string starts and ends.
    if error.message().contains("escape") {
        let message = "a backslash in \"double quotes\" starts an escape, and this is not one";
        return Fault::new(span, message)
            .help("put text with backslashes, such as LaTeX, in 'single quotes'");
    }
    if let Some(quote) = line.stray_curly_quote() {
        return Fault::new(quote, "TOML needs straight quotes, and this is a curly one")
            .help("type \" in its place, and turn off smart quotes in your editor");
    }
    if let Some(offset) = line.text.find(NO_BREAK_SPACE) {
        let message = "this is a no-break space, which TOML does not allow here";
        return Fault::new(line.character_at(offset), message)
            .help("delete it and type an ordinary space");
    }
    if let Some((key, value)) = line.text.split_once('=')
        && let Some(help) = quoting_help(key.trim(), value.trim())
    {
        return Fault::new(span, "this value is not valid TOML").help(help);
    }
    if line.text.trim_start().starts_with("```") {
        return Fault::new(span, "this line is a Markdown fence, which is no part of TOML")
            .help("delete it");
    }
    let fault = Fault::new(span, format!("this is not valid TOML: {}", error.message()));
    if line.text.contains(':') && !line.text.contains('=') {
        return fault.help("write `key = \"value\"`, with an equals sign");
    }
    fault
}

impl<'a> Line<'a> {
    fn around(toml: &'a str, offset: usize) -> Self {
        let offset = toml.floor_char_boundary(offset);
        let start = toml[..offset].rfind('\n').map_or(0, |line_end| line_end + 1);
        // After the last line end there is only an empty line.
        let text = toml[start..].lines().next().unwrap_or("");
        Self { text, start }
    }

    /// The span, in the whole TOML, of the character at `offset` in this line.
    fn character_at(&self, offset: usize) -> Span {
        self.start + offset..self.start + self.text.ceil_char_boundary(offset + 1)
    }

    /// The first curly quote, unless it is safely between straight ones.
    fn stray_curly_quote(&self) -> Option<Span> {
        let offset = self.text.find(CURLY_QUOTES)?;
        let is_in_a_string = !has_paired_quotes(&self.text[..offset]);
        if is_in_a_string && has_paired_quotes(self.text) {
            return None;
        }
        Some(self.character_at(offset))
    }
}

fn has_paired_quotes(text: &str) -> bool {
    text.matches('"').count().is_multiple_of(2)
}

/// How to write `value`, if it is what is wrong with its line.
fn quoting_help(key: &str, value: &str) -> Option<String> {
    let is_plain_pair = !value.is_empty() && !key.contains(['{', '[']);
    if !is_plain_pair || format!("a = {value}").parse::<toml::Table>().is_ok() {
        return None;
    }
    if value.chars().all(|c| c.is_ascii_digit() || "-, ".contains(c)) {
        return Some(
            "write a number like 0.5 or 1000, with no comma, space or leading zero".into(),
        );
    }
    let is_bare = value.starts_with("{{") || !value.starts_with(['"', '\'', '[', '{']);
    if is_bare {
        return Some(format!("put it in quotes: {key} = \"{value}\""));
    }
    let is_single_quoted = value.starts_with('\'') && !value.starts_with("'''");
    if is_single_quoted && value.matches('\'').count() > 2 {
        return Some(
            "an apostrophe ends 'single quotes': put the text in '''three of them'''".into(),
        );
    }
    None
}
