//! LaTeX to MathML, and facts as LaTeX.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::expr::build::Value;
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

/// A value as one group, so that it can be an exponent or a numerator. It replaces `span` in
/// `latex`. A negative number or a fraction gets brackets where its neighbours would change it.
pub fn value_as_latex(value: &Value, latex: &str, span: &Span, words: &Words) -> String {
    let (Value::Number(number) | Value::Decimal(number)) = value else {
        return text_as_latex(&value.in_words(words));
    };
    let is_fraction = matches!(value, Value::Number(_)) && !number.is_whole();
    let size = if is_fraction {
        let (top, bottom) = number.abs().parts();
        format!(
            "\\frac{}{}",
            text_as_latex(&words.number(top)),
            text_as_latex(&words.number(bottom))
        )
    } else {
        let positive =
            if number.is_whole() { number.abs().into() } else { Value::Decimal(number.abs()) };
        text_as_latex(&positive.in_words(words))
    };
    let before = latex[..span.start].trim_end();
    let is_base = latex[span.end..].trim_start().starts_with(['^', '!']);
    match (number.is_negative(), is_fraction) {
        (true, _) if is_base || ends_in_term_or_operator(before) => {
            format!("{{\\left(-{size}\\right)}}")
        }
        (true, _) => format!("{{-{size}}}"),
        (_, true) if is_base || ends_in_number(before) => format!("{{\\left({size}\\right)}}"),
        (_, true) => format!("{{{size}}}"),
        _ => size,
    }
}

/// A fraction after it would read as a mixed number.
fn ends_in_number(latex: &str) -> bool {
    latex.ends_with(|c: char| c.is_ascii_digit()) || latex.ends_with("}}")
}

/// A minus after it would read as a subtraction, or stand beside another sign.
fn ends_in_term_or_operator(latex: &str) -> bool {
    const OPERATORS: [&str; 5] = ["times", "cdot", "div", "pm", "mp"];
    let before_letters = latex.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    if before_letters.ends_with('\\') {
        return OPERATORS.contains(&&latex[before_letters.len()..]);
    }
    latex.ends_with(|c: char| c.is_alphanumeric() || "+-−*/×·÷)".contains(c))
}

fn text_as_latex(text: &str) -> String {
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
