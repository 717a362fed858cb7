//! Finds text that was meant as markup. CommonMark would publish it as typed, without a word.

use super::marker::Marker;
use crate::base::fault::{Fault, Span};
use crate::source::nearest;

/// How far the end of a formula or a link is looked for.
const MAX_REACH_BYTES: usize = 600;

/// A formula that the parser did not take for one. `text` is the span of some plain text.
pub fn broken_formula(source: &str, text: &Span) -> Option<Fault> {
    let start = text.start + source[text.clone()].find('$')?;
    if source[..start].ends_with('$') {
        return None;
    }
    let rest = rest_of_paragraph(source, start)?;
    let (inner, after) = rest.trim_start_matches('$').split_once('$')?;
    // A price is no formula, so this needs a sign of LaTeX.
    if inner.contains('`') || !looks_like_latex(inner) {
        return None;
    }
    let span = start..start + rest.len() - after.len();
    if inner.matches('{').count() != inner.matches('}').count() {
        let fault = Fault::new(span, "bad LaTeX: this formula's braces do not pair up");
        return Some(fault.help("close each `{` with a `}`"));
    }
    let fault = Fault::new(span, "bad LaTeX: this is not read as a formula");
    Some(fault.help("leave no space just inside its dollar signs, or write \\$ for a plain one"))
}

/// A footnote or a link that the parser did not take for one.
pub fn broken_reference(source: &str, text: &Span) -> Option<Fault> {
    let start = text.start + source[text.clone()].find('[')?;
    let rest = rest_of_paragraph(source, start)?;
    let (label, after) = rest.strip_prefix('[')?.split_once(']')?;
    let span = start..start + rest.len() - after.len();
    if is_footnote_label(label) {
        let fault = Fault::new(span, "this is shown as plain text, and not as a footnote");
        return Some(fault.help(format!(
            "a footnote needs a line `[{label}]: …`, and cannot be in a question or a caption"
        )));
    }
    let (address, _) = after.strip_prefix('(')?.split_once(')')?;
    if has_file_extension(address) && address.contains(' ') && !label.contains('[') {
        let fault = Fault::new(span, "this is shown as plain text, since its address has a space");
        return Some(fault.help(format!("write `(<{address}>)`")));
    }
    None
}

/// The marker of a teacher's note that opens no quote, or is misspelt.
pub fn stray_note(source: &str, text: &Span) -> Option<Fault> {
    let marker = Marker::at(text.start, source)?;
    nearest(&marker.name, &["TEACHER"])?;
    let fault = Fault::new(marker.span, "this is no teacher's note, so learners can read it");
    Some(fault.help("a note is a quote of its own, whose first line is `> [!TEACHER]`"))
}

/// The source from `start` to the end of its paragraph, unless the character there is escaped.
fn rest_of_paragraph(source: &str, start: usize) -> Option<&str> {
    if source[..start].ends_with('\\') {
        return None;
    }
    let in_reach = &source[start..source.floor_char_boundary(start + MAX_REACH_BYTES)];
    in_reach.split("\n\n").next()
}

/// Whether `text` has a command, or a superscript or subscript in braces.
fn looks_like_latex(text: &str) -> bool {
    let mut after_backslashes = text.split('\\').skip(1);
    let has_command = after_backslashes.any(|rest| rest.starts_with(char::is_alphabetic));
    has_command || text.contains("^{") || text.contains("_{")
}

fn is_footnote_label(label: &str) -> bool {
    label.strip_prefix('^').is_some_and(|name| name.starts_with(char::is_alphanumeric))
}

fn has_file_extension(address: &str) -> bool {
    let Some((_, extension)) = address.rsplit_once('.') else {
        return false;
    };
    extension.len() > 1 && extension.chars().all(char::is_alphabetic)
}
