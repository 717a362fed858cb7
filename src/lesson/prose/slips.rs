//! Finds text that was meant as markup. CommonMark would publish it as typed, without a word.

use pulldown_cmark::Event;

use super::marker::Marker;
use super::masked::COMMENT_START;
use crate::base::fault::{Fault, Span};
use crate::lesson::math::{self, find};
use crate::lesson::raw_html::{Piece, Place};
use crate::source::{has_any, nearest};

/// How far the end of a formula or a link is looked for.
const MAX_REACH_BYTES: usize = 600;

/// Most text has no sign that a slip or another dialect starts with, and needs no closer look.
pub fn is_plain(text: &str) -> bool {
    !text.starts_with(['!', '?', ':', '-', '/']) && !has_any(text, *b"$[<{=%^\\")
}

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
    if !math::has_paired_braces(inner) {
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

/// The marker of a quote that means nothing here. A link may start in the same way.
pub fn unknown_marker(marker: &Marker, source: &str) -> Option<Fault> {
    if nearest(&marker.name, &["TEACHER"]).is_some()
        || source[marker.span.end..].starts_with(['(', '['])
    {
        return None;
    }
    let fault =
        Fault::new(marker.span.clone(), "this marker is not known, so it is shown as it is typed");
    Some(fault.help("write `[!NOTE] Title`, or `[!NOTE]- Title` to fold it away. There are TIP, IMPORTANT, WARNING and CAUTION too"))
}

/// A line of `$$` with no partner, or a comment that a blank line has cut.
pub fn stray_sign(source: &str, text: &Span) -> Option<Fault> {
    let (before, rest) = source.split_at(text.start);
    let starts_line = before.is_empty() || before.ends_with('\n');
    if starts_line
        && rest.strip_prefix("$$").is_some_and(|it| it.is_empty() || it.starts_with(['\n', '\\']))
    {
        let fault =
            Fault::new(text.start..text.start + "$$".len(), "this `$$` is shown as it is typed");
        return Some(fault.help("close the formula with `$$`, and each `{` in it with a `}`"));
    }
    let start = text.start + source[text.clone()].find('<')?;
    if !rest_of_paragraph(source, start)?.starts_with(COMMENT_START) {
        return None;
    }
    let fault = Fault::new(
        start..start + COMMENT_START.len(),
        "this is no comment, so learners can read it",
    );
    Some(
        fault
            .help("start a comment that has blank lines on a line of its own, and end it with -->"),
    )
}

/// `block` is an indented block of code.
pub fn indented_markup(source: &str, block: &Span, is_after_html: bool) -> Option<Fault> {
    let code = source[block.clone()].trim_start();
    let is_tag = code
        .strip_prefix('<')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic() || "/!".contains(c)));
    let is_markup = is_tag
        || ["![", "$$", "```", "\\begin{", "\\["].iter().any(|start| code.starts_with(start));
    let fault =
        Fault::new(block.clone(), "this is indented by four spaces, so it is shown as code");
    (is_markup || is_after_html)
        .then(|| fault.help("remove the indentation, or put it between ``` lines if it is code"))
}

/// `cells_end` is where the last cell that a table shows of `row` ends.
pub fn dropped_cells(source: &str, cells_end: usize, row: &Span) -> Option<Fault> {
    let fault = || {
        Fault::new(
            cells_end..row.end,
            "this row has more cells than the table's heading, so these are left out",
        )
    };
    find::has_dropped_cells(source, cells_end, row)
        .then(|| fault().help("write \\| for a bar inside a cell"))
}

/// Markdown on a line of a block of HTML. `element` is the last that was opened.
pub fn markdown_in_html(event: &Event, span: &Span, piece: Piece, element: &str) -> Option<Fault> {
    let Event::Html(line) = event else {
        return None;
    };
    let in_text = |sign| line.find(sign).filter(|at| matches!(piece.place_at(*at), Place::Text));
    let paired = ["**", "`"].into_iter().find(|sign| line.matches(sign).count() > 1);
    let (first_word, _) = line.trim_start().split_once(' ').unwrap_or_default();
    let opens_block = ["#", "##", "###", "####", "-", "*", "1.", "|"]
        .into_iter()
        .find(|sign| *sign == first_word);
    let mut signs = [opens_block, Some("]("), paired].into_iter().flatten();
    let at = signs.find_map(in_text).filter(|_| !["pre", "code"].contains(&element))?;
    let fault = Fault::new(
        span.start + at..span.end,
        "this Markdown is in a block of HTML, so it is shown as it is typed",
    );
    Some(fault.help("leave a blank line between the tags and the Markdown"))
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
