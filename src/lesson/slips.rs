//! Finds text that was meant as markup. CommonMark would publish it as typed, without a word.

use crate::base::fault::{Fault, Span};

/// How far a formula or a link is looked for.
const REACH: usize = 600;

/// The source from `at` to the end of its paragraph, unless the character there is escaped.
fn rest_of_paragraph(source: &str, at: usize) -> Option<&str> {
    let rest = &source[at..source.floor_char_boundary(at + REACH)];
    rest.split("\n\n").next().filter(|_| !source[..at].ends_with('\\'))
}

/// `text` is the span of some plain text. A price is no formula, so this needs a sign of LaTeX.
pub fn broken_formula(source: &str, text: &Span) -> Option<Fault> {
    let at = text.start + source[text.clone()].find('$')?;
    let rest = rest_of_paragraph(source, at).filter(|_| !source[..at].ends_with('$'))?;
    let (inner, after) = rest.trim_start_matches('$').split_once('$')?;
    let has_command = inner.split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    let fault =
        |why: &str| Fault::new(at..at + rest.len() - after.len(), format!("bad LaTeX: {why}"));
    if inner.contains('`') || !(has_command || inner.contains("^{") || inner.contains("_{")) {
        None
    } else if inner.matches('{').count() != inner.matches('}').count() {
        Some(fault("this formula's braces do not pair up").help("close each `{` with a `}`"))
    } else {
        let fault = fault("this is not read as a formula");
        Some(
            fault.help("leave no space just inside its dollar signs, or write \\$ for a plain one"),
        )
    }
}

/// A footnote or a link that the parser did not take for one.
pub fn broken_reference(source: &str, text: &Span) -> Option<Fault> {
    let at = text.start + source[text.clone()].find('[')?;
    let (label, after) = rest_of_paragraph(source, at)?[1..].split_once(']')?;
    let fault = |message: &str| Fault::new(at..at + label.len() + 2, message);
    if label.starts_with('^') && label[1..].starts_with(char::is_alphanumeric) {
        let fault = fault("this is shown as plain text, and not as a footnote");
        return Some(fault.help(format!(
            "a footnote needs a line `[{label}]: …`, and cannot be in a question or a caption"
        )));
    }
    let (target, _) = after.strip_prefix('(')?.split_once(')')?;
    let is_file = target
        .rsplit_once('.')
        .is_some_and(|(_, end)| end.len() > 1 && end.chars().all(char::is_alphabetic));
    (is_file && target.contains(' ') && !label.contains('[')).then(|| {
        fault("this is shown as plain text, since its address has a space")
            .help(format!("write `(<{target}>)`"))
    })
}
