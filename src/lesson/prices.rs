//! Tells prices from formulas, by hiding their dollar signs from the Markdown parser.

use std::borrow::Cow;

use math_core::MathDisplay;
use pulldown_cmark::{CowStr, Event, Options, Parser};

use super::math;

/// Stands in for a dollar sign that is no math. It is as long, so offsets stay true.
const MASK: char = '\u{1}';

/// Masking one sign can pair the next ones differently, so it is done up to this many times.
const MAX_ROUNDS: usize = 8;

/// Hides the dollar signs of `$5-$10` and `5$/6$`. As in Pandoc, a formula cannot end just before
/// a digit. Nor can it start just after one, unless it is as plain as `90$^\circ$` or `8$\times$8`.
pub fn mask(source: &str, options: Options) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(source);
    if !source.match_indices('$').any(|(at, _)| touches_digit(source, at, at + 1)) {
        return masked;
    }
    for _ in 0..MAX_ROUNDS {
        let signs = find_price_signs(&masked, options);
        if signs.is_empty() {
            break;
        }
        for at in signs {
            masked.to_mut().replace_range(at..=at, MASK.encode_utf8(&mut [0]));
        }
    }
    masked
}

pub fn is_masked(text: &str) -> bool {
    text.contains(MASK)
}

/// `text` with its dollar signs back.
pub fn unmask(text: &str) -> CowStr<'_> {
    if is_masked(text) { text.replace(MASK, "$").into() } else { text.into() }
}

/// The opening sign of each price that the parser takes for a formula.
fn find_price_signs(source: &str, options: Options) -> Vec<usize> {
    let mut signs = Vec::new();
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        if let Event::InlineMath(latex) = event
            && touches_digit(source, span.start, span.end)
            && !is_plainly_latex(&latex)
        {
            signs.push(span.start);
        }
    }
    signs
}

fn is_plainly_latex(text: &str) -> bool {
    text.starts_with(['\\', '^', '_']) && math::check(text, MathDisplay::Inline).is_ok()
}

/// Whether there is a digit just before `start`, or just after the text that stops at `end`.
fn touches_digit(source: &str, start: usize, end: usize) -> bool {
    let before = source.as_bytes()[..start].last();
    let after = source.as_bytes().get(end);
    before.is_some_and(u8::is_ascii_digit) || after.is_some_and(u8::is_ascii_digit)
}
