//! Finds the LaTeX commands whose backslash TOML has taken for an escape.

use crate::base::fault::{Fault, Span};
use crate::source::At;

/// What TOML makes of `\b`, `\f`, `\t`, `\r` and `\e`.
const ESCAPED_CONTROLS: [char; 5] = ['\u{8}', '\u{c}', '\t', '\r', '\u{1b}'];

/// What it makes of `\neq`, `\ne` and `\not`. Any other line end may be meant as one.
const COMMANDS_WITH_LINE_END: [&str; 3] = ["\neq ", "\ne ", "\not"];
/// The commands that start with `\n` or `\t`, without that.
const AFTER_LINE_END: &str = "e eq eg i u abla atural cong earrow warrow ewcommand ewline exists geq geqslant gtr \
    leq leqslant less mid olimits onumber otin parallel rightarrow Rightarrow leftarrow sim subseteq supseteq";
const AFTER_TAB: &str = "imes ext extbf extit heta frac binom riangle herefore ilde";

/// Fails where a command in a formula has surely been swallowed.
pub fn check(text: &str) -> Result<(), Fault> {
    for (at, _) in text.match_indices(char::is_control) {
        let (before, rest) = text.split_at(at);
        if starts_with_swallowed_command(rest) && before.contains('$') && rest.contains('$') {
            return Err(swallowed(at..at + 1));
        }
    }
    Ok(())
}

/// The same for the cases that are not sure, or that the first release let pass.
pub fn likely_slip(text: &At<String>) -> Option<Fault> {
    let has_escapes = text.locate(&(0..0)) == text.span;
    let value = &text.value;
    let has_math = value.matches('$').count() > 1 || value.contains("\\(") || value.contains("\\[");
    let mut is_in_formula = false;
    for (at, character) in value.char_indices().filter(|_| has_escapes) {
        let rest = &value[at + character.len_utf8()..];
        let word = || rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_swallowed = match character {
            '\n' => is_in_formula && has_math && AFTER_LINE_END.split(' ').any(|it| it == word()),
            '\t' if !is_in_formula => AFTER_TAB.split(' ').any(|it| it == word()),
            _ => ESCAPED_CONTROLS.contains(&character) && !word().is_empty(),
        };
        if is_swallowed {
            return Some(swallowed(text.span.clone()));
        }
        let is_bracket = character == '\\' && rest.starts_with(['(', ')', '[', ']']);
        is_in_formula ^= is_bracket || (character == '$' && !rest.starts_with('$'));
    }
    None
}

fn swallowed(span: Span) -> Fault {
    Fault::new(span, "in \"double quotes\", TOML reads this LaTeX backslash as an escape")
        .help("put the text in 'single quotes'")
}

fn starts_with_swallowed_command(text: &str) -> bool {
    match text.strip_prefix(ESCAPED_CONTROLS) {
        Some(rest) => rest.starts_with(char::is_alphabetic),
        None => COMMANDS_WITH_LINE_END.iter().any(|command| text.starts_with(command)),
    }
}
