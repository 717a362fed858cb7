//! Finds the markup of other tools, which would be published as it is typed, and shows ours.

use super::attributes::Attributes;
use super::code;
use crate::base::fault::{Fault, Span};

/// How far the end of some markup is looked for.
const MAX_REACH_BYTES: usize = 200;

const FOLDED: &str = "write a quote that opens with `> [!NOTE]- Title`, which is folded away";
const ALERT: &str =
    "write a quote that opens with `> [!NOTE] Title`, or with `> [!NOTE]- Title` to fold it away";
const DRAWN: [&str; 6] = ["mermaid", "tikz", "plantuml", "asy", "asymptote", "geogebra"];
const DIRECTIVES: &str = "admonition note tip hint important warning caution attention danger seealso \
    exercise solution dropdown toggle figure image include prf";

/// `text` is the span of some plain text.
pub fn in_text(source: &str, text: &Span) -> Option<Fault> {
    let before = source[..text.start].trim_end_matches([' ', '\t', '>']);
    if (before.is_empty() || before.ends_with('\n'))
        && let Some(fault) = opening_line(source, text.start)
    {
        return Some(fault);
    }
    let bytes = source.as_bytes()[text.clone()].iter().enumerate();
    let mut signs =
        bytes.filter(|(_, byte)| matches!(byte, b'[' | b'{' | b'=' | b'%' | b'^' | b'\\'));
    signs.find_map(|(offset, _)| within_line(source, text.start + offset))
}

pub fn in_fence(info: &str, span: &Span) -> Option<Fault> {
    let name = code::language(info).split(':').next().unwrap_or_default();
    let help = if DRAWN.contains(&name) {
        "save the drawing as a file, and show it with ![words](picture.svg)"
    } else if info.starts_with('{') && DIRECTIVES.split(' ').any(|it| it == name)
        || name.starts_with("ad-")
    {
        ALERT
    } else {
        return None;
    };
    Some(Fault::new(span.clone(), format!("a `{name}` block is shown as plain code")).help(help))
}

fn line_from(source: &str, start: usize) -> &str {
    let reach = &source[start..source.floor_char_boundary(start + MAX_REACH_BYTES)];
    reach.split('\n').next().unwrap_or_default()
}

fn shown_as_typed(start: usize, typed: &str, what: &str, help: &str) -> Option<Fault> {
    let message =
        format!("this is another tool's way to write {what}, so it is shown as it is typed");
    Some(Fault::new(start..start + typed.len(), message).help(help))
}

fn opening_line(source: &str, start: usize) -> Option<Fault> {
    if !source[start..].starts_with(['!', '?', ':', '=', '-', '[', '/', '{']) {
        return None;
    }
    let line = line_from(source, start);
    let (marks, rest) = line.split_once(' ').unwrap_or((line, ""));
    let name = rest.split('"').next().unwrap_or_default().trim();
    let names_block = !name.is_empty()
        && name.split(' ').count() <= 3
        && name.chars().all(|c| c.is_ascii_alphabetic() || " -".contains(c));
    match marks {
        "???" | "???+" if names_block => shown_as_typed(start, line, "a folded block", FOLDED),
        "!!!" | "///" if names_block => shown_as_typed(start, line, "an alert", ALERT),
        "===" if rest.starts_with('"') => shown_as_typed(
            start,
            line,
            "a tab",
            "give each part a heading, or fold it with `> [!NOTE]- Title`",
        ),
        "--8<--" => {
            shown_as_typed(start, line, "an included file", "copy the text into the lesson")
        }
        "[TOC]" | "[[_TOC_]]" | "{:toc}" => shown_as_typed(
            start,
            line,
            "a list of contents",
            "leave it out: the theme lists the `##` headings",
        ),
        _ if line.starts_with(":::") && line.contains(char::is_alphabetic) => {
            shown_as_typed(start, line, "a block", ALERT)
        }
        _ => None,
    }
}

fn within_line(source: &str, start: usize) -> Option<Fault> {
    let before = &source[..start];
    if before.ends_with('\\') {
        return None;
    }
    let line = line_from(source, start);
    let between = |opening: &str, closing: &str| {
        let (inner, after) = line.strip_prefix(opening)?.split_once(closing)?;
        inner.contains(char::is_alphabetic).then_some((inner, &line[..line.len() - after.len()]))
    };
    if let Some((inner, typed)) =
        between("[[", "]]").filter(|(inner, _)| !inner.contains([',', '[', ']']))
    {
        return shown_as_typed(start, typed, "a link", &our_link(inner, before.ends_with('!')));
    }
    if let Some((_, typed)) = between("{%", "%}") {
        return shown_as_typed(
            start,
            typed,
            "a template tag",
            "write what it stands for in Markdown: a lesson is no template",
        );
    }
    if let Some((inner, typed)) = between("==", "==").filter(|(it, _)| {
        it.trim() == *it && !it.starts_with('=') && !before.ends_with(char::is_alphanumeric)
    }) {
        return shown_as_typed(start, typed, "a highlight", &format!("write <mark>{inner}</mark>"));
    }
    if let Some((_, typed)) = between("%%", "%%") {
        return shown_as_typed(
            start,
            typed,
            "a comment",
            "write <!-- … -->, which is never published",
        );
    }
    if let Some((_, typed)) = between("^[", "]") {
        return shown_as_typed(
            start,
            typed,
            "a footnote",
            "write [^1] here, and `[^1]: …` on a line of its own",
        );
    }
    if let Some((_, length)) = Attributes::read(line).filter(|_| are_stray_attributes(before, line))
    {
        return shown_as_typed(
            start,
            &line[..length],
            "attributes",
            "they work after an image or [some words], and at the end of a heading. Elsewhere, write HTML",
        );
    }
    let (command, typed) =
        between("\\", "{").filter(|(name, _)| name.chars().all(|c| c.is_ascii_alphabetic()))?;
    let fault = Fault::new(
        start..start + typed.len(),
        format!("`\\{command}` is outside any formula, so it is shown as it is typed"),
    );
    Some(fault.help("put a formula between dollar signs, and write the rest in Markdown"))
}

/// Those that end a heading are still in its text here.
fn are_stray_attributes(before: &str, rest: &str) -> bool {
    let is_in_heading = before
        .rsplit('\n')
        .next()
        .is_some_and(|line| line.trim_start_matches(['>', ' ']).starts_with('#'));
    let labels_formula = rest.starts_with("{#") && before.trim_end().ends_with("$$");
    !is_in_heading && (rest.starts_with("{:") || before.ends_with([')', ']']) || labels_formula)
}

fn our_link(inner: &str, is_picture: bool) -> String {
    let (target, label) = inner.split_once('|').unwrap_or((inner, inner));
    let (name, heading) = target.split_at(target.find('#').unwrap_or(target.len()));
    let extension = if name.contains('.') || name.is_empty() { "" } else { ".md" };
    let address = format!("{name}{extension}{}", heading.to_lowercase().replace(' ', "-"))
        .replace(' ', "%20");
    if is_picture {
        format!("write ![words]({address})")
    } else {
        format!("write [{label}]({address})")
    }
}
