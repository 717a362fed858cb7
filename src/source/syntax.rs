//! Explains the slips in TOML that authors really make. The parser's own words are jargon.

use crate::base::fault::Fault;

pub fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let at = text.floor_char_boundary(span.start);
    let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let mark = |found: usize| start + found..text.ceil_char_boundary(start + found + 1);
    let message = error.message();
    if message.contains("escape") {
        Fault::new(span, "a backslash in \"double quotes\" starts an escape, and this is not one")
            .help("put text with backslashes, such as LaTeX, in 'single quotes'")
    } else if let Some(found) = line.find(['“', '”', '„', '‘', '’', '«', '»']).filter(|found| {
        line[..*found].matches('"').count().is_multiple_of(2) || line.matches('"').count() % 2 == 1
    }) {
        Fault::new(mark(found), "TOML needs straight quotes, and this is a curly one")
            .help("type \" in its place, and turn off smart quotes in your editor")
    } else if let Some(found) = line.find('\u{a0}') {
        Fault::new(mark(found), "this is a no-break space, which TOML does not allow here")
            .help("delete it and type an ordinary space")
    } else if let Some(help) =
        line.split_once('=').and_then(|(key, value)| quoting_help(key.trim(), value.trim()))
    {
        Fault::new(span, "this value is not valid TOML").help(help)
    } else if line.trim_start().starts_with("```") {
        Fault::new(span, "this line is a Markdown fence, which is no part of TOML")
            .help("delete it")
    } else if line.contains(':') && !line.contains('=') {
        Fault::new(span, format!("this is not valid TOML: {message}"))
            .help("write `key = \"value\"`, with an equals sign")
    } else {
        Fault::new(span, format!("this is not valid TOML: {message}"))
    }
}

fn quoting_help(key: &str, value: &str) -> Option<String> {
    let is_bare = value.starts_with("{{") || !value.starts_with(['"', '\'', '[', '{']);
    if value.is_empty()
        || key.contains(['{', '['])
        || format!("a = {value}").parse::<toml::Table>().is_ok()
    {
        None
    } else if value.chars().all(|c| c.is_ascii_digit() || "-, ".contains(c)) {
        Some("write a number like 0.5 or 1000, with no comma, space or leading zero".to_owned())
    } else if is_bare {
        Some(format!("put it in quotes: {key} = \"{value}\""))
    } else {
        let has_apostrophe =
            value.starts_with('\'') && !value.starts_with("'''") && value.matches('\'').count() > 2;
        has_apostrophe.then(|| {
            "an apostrophe ends 'single quotes': put the text in '''three of them'''".to_owned()
        })
    }
}
