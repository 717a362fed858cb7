//! LaTeX to MathML, and facts as LaTeX.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::Fact;
use crate::source::limits;

/// A displayed formula with more operators than this may be broken into lines.
const MAX_OPERATORS_ON_A_LINE: usize = 8;

/// A run of commands can nest without braces. This many count as one level of nesting.
const COMMANDS_PER_LEVEL: usize = 16;

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    LatexToMathML::new(MathCoreConfig::default()).expect("the defaults have no macro to refuse")
});

/// A fault's span is within `latex`.
pub fn to_mathml(latex: &str, display: MathDisplay) -> Result<String, Fault> {
    check_limits(latex)?;
    check_no_comment(latex)?;
    let mathml = match CONVERTER.convert_with_local_state(latex, display) {
        Ok(converted) => converted.mathml,
        Err(error) => {
            let message = format!("bad LaTeX: {}", error.error_message());
            let fault = Fault::new(error.0.clone(), message);
            return Err(fault.help("mend the formula, or write \\$ for a plain dollar sign"));
        }
    };
    // Browsers do not break a formula into lines, unless the theme makes them.
    if matches!(display, MathDisplay::Block) && is_one_long_line(latex, &mathml) {
        return Ok(mathml.replacen("<math", "<math class=\"long\"", 1));
    }
    Ok(mathml)
}

fn check_limits(latex: &str) -> Result<(), Fault> {
    let message = if latex.len() > limits::MAX_MATH_BYTES {
        format!("this formula is longer than the limit of {} bytes", limits::MAX_MATH_BYTES)
    } else if depth(latex) > limits::MAX_NESTING {
        format!("this formula is nested deeper than the limit of {}", limits::MAX_NESTING)
    } else {
        return Ok(());
    };
    Err(Fault::new(0..latex.len(), message))
}

/// An author who writes `50%` means a percent sign.
fn check_no_comment(latex: &str) -> Result<(), Fault> {
    for (at, _) in latex.match_indices('%') {
        if !latex[..at].ends_with('\\') {
            let message = "bad LaTeX: `%` starts a comment, which would drop the rest";
            return Err(Fault::new(at..at + 1, message).help("write \\% for a percent sign"));
        }
    }
    Ok(())
}

/// An environment such as `aligned` has lines of its own.
fn is_one_long_line(latex: &str, mathml: &str) -> bool {
    mathml.matches("<mo").count() > MAX_OPERATORS_ON_A_LINE && !latex.contains("\\begin")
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

/// A fact as one group, so that it can be an exponent or a numerator.
pub fn fact_as_latex(fact: &Fact, words: &Words) -> String {
    let text = fact.in_words(words);
    if text.chars().all(|c| c.is_ascii_digit() || c == '.') {
        return format!("{{{text}}}");
    }
    let mut latex = String::from("{\\text{");
    for character in text.chars() {
        match character {
            // These have no simple escape, and are left out.
            '\\' | '{' | '}' | '^' | '~' => {}
            '#' | '$' | '%' | '&' | '_' => latex.extend(['\\', character]),
            _ => latex.push(character),
        }
    }
    latex + "}}"
}
