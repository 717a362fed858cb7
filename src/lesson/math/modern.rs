//! Rewrites what LaTeX or MathJax takes, and neither converter does, into what does the same.

use super::Macros;
use super::tokens::{Rest, TEXT_COMMANDS, tokens};
use crate::base::fault::Fault;

const STAND_INS: [(&str, &str); 9] = [
    ("\\*", "*"),
    ("\\mbox", "\\text{#1}"),
    ("\\ensuremath", "{#1}"),
    ("\\ref", "\\eqref{#1}"),
    ("\\mathbbm", "\\mathbb{#1}"),
    ("\\mathds", "\\mathbb{#1}"),
    ("\\textsl", "\\textit{#1}"),
    ("\\lcm", "\\operatorname{lcm}"),
    ("\\displaylines", "\\begin{gathered}#1\\end{gathered}"),
];
const OLD_ENVIRONMENTS: [(&str, &str); 8] = [
    ("\\begin{eqnarray}", "\\begin{darray}{rcl}"),
    ("\\begin{eqnarray*}", "\\begin{darray}{rcl}"),
    ("\\end{eqnarray}", "\\end{darray}"),
    ("\\end{eqnarray*}", "\\end{darray}"),
    ("{displaymath}", "{equation*}"),
    ("{multline*}", "{gather*}"),
    ("{flalign}", "{align}"),
    ("{flalign*}", "{align*}"),
];
/// These take one argument, and show nothing.
const SILENT_COMMANDS: [&str; 2] = ["\\require", "\\label"];

pub fn rewritten(latex: &str) -> Result<String, Fault> {
    let renamed =
        OLD_ENVIRONMENTS.iter().fold(latex.to_owned(), |it, (old, new)| it.replace(old, new));
    Ok(with_plain_text(&Macros::of(&STAND_INS).expand(&renamed, 0)?))
}

/// MathJax needs no backslash before the signs in `\text{# of a_b}`.
fn with_plain_text(latex: &str) -> String {
    let mut escaped = String::new();
    let mut rest = Rest(latex);
    while let Some(token) = rest.token() {
        escaped.push_str(token);
        let mut after = rest;
        if TEXT_COMMANDS.contains(&token)
            && let Some(text) = after.argument().filter(|text| !text.contains('$'))
        {
            let signs = tokens(text).map(|(_, it)| {
                if ["#", "_", "&"].contains(&it) { format!("\\{it}") } else { it.to_owned() }
            });
            escaped.push_str(&format!("{{{}}}", signs.collect::<String>()));
            rest = after;
        }
    }
    escaped
}

/// For KaTeX, which knows nothing of them.
pub fn without_silent_commands(latex: &str) -> String {
    let mut kept = String::new();
    let mut rest = Rest(latex);
    while let Some(token) = rest.token() {
        if SILENT_COMMANDS.contains(&token) {
            rest.argument();
        } else {
            kept.push_str(token);
        }
    }
    kept
}
