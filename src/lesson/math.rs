//! LaTeX to MathML, and telling prices from formulas.

use std::borrow::Cow;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};

use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::Fact;
use crate::source::limits;

/// Stands in for a dollar sign that is no math. It is as long, so offsets stay true.
pub const PRICE_SIGN: char = '\u{1}';

static CONVERTER: LazyLock<Option<LatexToMathML>> =
    LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).ok());

/// A fault's span is within `latex`.
pub fn to_mathml(latex: &str, is_block: bool) -> Result<String, Fault> {
    let refuse = |message: String| Fault::new(0..latex.len(), message);
    if latex.len() > limits::MAX_MATH_BYTES {
        return Err(refuse(format!(
            "this formula is longer than the limit of {} bytes",
            limits::MAX_MATH_BYTES
        )));
    }
    if depth(latex) > limits::MAX_NESTING {
        return Err(refuse(format!(
            "this formula is nested deeper than the limit of {}",
            limits::MAX_NESTING
        )));
    }
    if let Some((at, _)) = latex.match_indices('%').find(|(at, _)| !latex[..*at].ends_with('\\')) {
        let fault =
            Fault::new(at..at + 1, "bad LaTeX: `%` starts a comment, which would drop the rest");
        return Err(fault.help("write \\% for a percent sign"));
    }
    let converter = CONVERTER.as_ref().ok_or_else(|| refuse("math is not available".to_owned()))?;
    let display = if is_block { MathDisplay::Block } else { MathDisplay::Inline };
    match converter.convert_with_local_state(latex, display) {
        // Browsers do not break a formula into lines, unless the theme makes them.
        Ok(converted)
            if is_block
                && converted.mathml.matches("<mo").count() > 8
                && !latex.contains("\\begin") =>
        {
            Ok(converted.mathml.replacen("<math", "<math class=\"long\"", 1))
        }
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            Err(Fault::new(error.0.clone(), format!("bad LaTeX: {}", error.error_message()))
                .help("mend the formula, or write \\$ for a plain dollar sign"))
        }
    }
}

/// The deepest that the converter may have to recurse. A run of commands can nest without braces.
fn depth(latex: &str) -> usize {
    let (mut open, mut run, mut deepest) = (0usize, 0, 0);
    for (at, character) in latex.char_indices() {
        let starts =
            |commands: [&str; 2]| commands.iter().any(|command| latex[at..].starts_with(command));
        match character {
            _ if character == '{' || starts(["\\left", "\\begin"]) => open += 1,
            _ if character == '}' || starts(["\\right", "\\end"]) => open = open.saturating_sub(1),
            '\\' | '[' => run += 1,
            _ => {}
        }
        deepest = deepest.max(open + run / 16);
    }
    deepest
}

pub fn fact_as_latex(fact: &Fact, words: &Words) -> String {
    let text = fact.in_words(words);
    if text.chars().all(|c| c.is_ascii_digit() || c == '.') {
        return format!("{{{text}}}");
    }
    let text: String = text.chars().filter(|c| !"\\{}^~".contains(*c)).collect();
    let escape = |c: char| ["#$%&_".contains(c).then_some('\\'), Some(c)];
    format!("{{\\text{{{}}}}}", text.chars().flat_map(escape).flatten().collect::<String>())
}

/// Hides the dollar signs of `$5-$10` and `5$/6$` from the Markdown parser. As in Pandoc, a
/// formula cannot end just before a digit. Nor can it start just after one.
pub fn mask_prices(source: &str, options: Options) -> Cow<'_, str> {
    let is_digit = |at: usize| source.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let mut masked = Cow::Borrowed(source);
    if !source.match_indices('$').any(|(at, _)| is_digit(at + 1) || is_digit(at.wrapping_sub(1))) {
        return masked;
    }
    // Masking one sign can pair the next ones differently.
    for _ in 0..8 {
        let events = Parser::new_ext(&masked, options).into_offset_iter();
        let formulas = events.filter(|(event, _)| matches!(event, Event::InlineMath(_)));
        let prices =
            formulas.filter(|(_, span)| is_digit(span.end) || is_digit(span.start.wrapping_sub(1)));
        let signs: Vec<usize> = prices.map(|(_, span)| span.start).collect();
        if signs.is_empty() {
            break;
        }
        for at in signs {
            masked.to_mut().replace_range(at..=at, PRICE_SIGN.encode_utf8(&mut [0]));
        }
    }
    masked
}
