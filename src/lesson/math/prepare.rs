//! What happens to LaTeX before a converter sees it: limits, comments and bare line breaks.

use std::borrow::Cow;

use super::tokens::{Rest, TEXT_COMMANDS, has_paired_braces, tokens};
use crate::base::fault::Fault;
use crate::source::limits;

/// A run of commands can nest without braces. This many count as one level of nesting.
const COMMANDS_PER_LEVEL: usize = 16;

pub fn check_limits(latex: &str) -> Result<(), Fault> {
    let message = if latex.len() > limits::MAX_MATH_BYTES {
        format!("this formula is longer than the limit of {} bytes", limits::MAX_MATH_BYTES)
    } else if depth(latex) > limits::MAX_NESTING {
        format!("this formula is nested deeper than the limit of {}", limits::MAX_NESTING)
    } else {
        return Ok(());
    };
    Err(Fault::new(0..latex.len(), message))
}

/// A comment has a line end after it. An author who writes `50%` means a percent sign.
pub fn without_comments(latex: &str) -> Result<Cow<'_, str>, Fault> {
    if !latex.contains('%') {
        return Ok(latex.into());
    }
    let mut kept = String::new();
    let mut line_start = 0;
    for line in latex.split_inclusive('\n') {
        let sign = tokens(line).find(|(_, token)| *token == "%").map(|(at, _)| at);
        let code = &line[..sign.unwrap_or(line.len())];
        let is_percent = code.trim_end().ends_with(|c: char| c.is_ascii_digit())
            && !line[code.len()..].starts_with("% ")
            || code.ends_with(|c: char| c.is_ascii_digit());
        if sign.is_some() && (is_percent || !line.ends_with('\n')) {
            let at = line_start + code.len();
            let message = "bad LaTeX: `%` starts a comment, which would drop the rest";
            return Err(Fault::new(at..at + 1, message).help("write \\% for a percent sign"));
        }
        kept.push_str(code);
        kept.push_str(if sign.is_some() { "\n" } else { "" });
        line_start += line.len();
    }
    Ok(kept.into())
}

/// Outside an environment, a converter would drop a line break. This gives it one.
pub fn with_lines(latex: &str) -> Cow<'_, str> {
    let mut open_groups: usize = 0;
    let mut has_break = false;
    let mut has_columns = false;
    for (at, token) in tokens(latex) {
        match token {
            "{" | "\\left" | "\\begin" => open_groups += 1,
            "}" | "\\right" | "\\end" => open_groups = open_groups.saturating_sub(1),
            "\\\\" | "\\newline" if open_groups == 0 => {
                has_break |= !latex[at + token.len()..].trim().is_empty();
            }
            "&" if open_groups == 0 => has_columns = true,
            _ => {}
        }
    }
    if !has_break {
        return latex.into();
    }
    let starred = if has_columns { "align*" } else { "gather*" };
    let inner = if has_columns { "aligned" } else { "gathered" };
    let name = if latex.contains("\\tag") { starred } else { inner };
    let lines: String =
        tokens(latex).map(|(_, token)| if token == "\\newline" { "\\\\" } else { token }).collect();
    format!("\\begin{{{name}}}{lines}\\end{{{name}}}").into()
}

/// math-core would print the dollar signs of `\text{if $n$ is odd}`. This ends the text at each.
pub fn with_math_outside_text(latex: &str) -> String {
    let mut rewritten = String::new();
    let mut rest = Rest(latex);
    while let Some(token) = rest.token() {
        let mut after = rest;
        let text = TEXT_COMMANDS.contains(&token).then(|| after.argument()).flatten();
        let parts = text.map_or(Vec::new(), between_math_signs);
        if parts.len() < 3 || parts.len() % 2 == 0 || !parts.iter().all(|it| has_paired_braces(it))
        {
            rewritten.push_str(token);
            continue;
        }
        let commands = [token, ""].into_iter().cycle();
        let groups = commands.zip(parts).map(|(command, part)| format!("{command}{{{part}}}"));
        rewritten.push_str(&format!("{{{}}}", groups.collect::<String>()));
        rest = after;
    }
    rewritten
}

/// Text and math by turns.
fn between_math_signs(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, sign) in tokens(text).filter(|(_, token)| ["$", "\\(", "\\)"].contains(token)) {
        parts.push(&text[start..at]);
        start = at + sign.len();
    }
    parts.push(&text[start..]);
    parts
}

/// The deepest that the converter may have to recurse.
fn depth(latex: &str) -> usize {
    let mut open_groups: usize = 0;
    let mut commands = 0;
    let mut deepest = 0;
    for (at, _) in latex.char_indices() {
        let rest = &latex[at..];
        if starts_with_any(rest, ["{", "\\left", "\\begin"]) {
            open_groups += 1;
        } else if starts_with_any(rest, ["}", "\\right", "\\end"]) {
            open_groups = open_groups.saturating_sub(1);
        } else if rest.starts_with(['\\', '[']) {
            commands += 1;
        }
        deepest = deepest.max(open_groups + commands / COMMANDS_PER_LEVEL);
    }
    deepest
}

fn starts_with_any(text: &str, starts: [&str; 3]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}
