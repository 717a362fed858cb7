//! Facts as LaTeX.

use crate::base::fault::Span;
use crate::base::words::Words;
use crate::expr::build::Value;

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
