//! Judges whether the text between two delimiters was meant as a formula.

use super::tokens::tokens;
use crate::base::fault::{Fault, Span};

/// A longer run of letters is a word, unless it names a function.
const LONGEST_PRODUCT: usize = 2;
const FUNCTIONS: [&str; 9] = ["sin", "cos", "tan", "log", "exp", "max", "min", "gcd", "mod"];
const SMALL_WORDS: [&str; 11] =
    ["and", "or", "in", "to", "the", "for", "is", "of", "each", "per", "then"];

/// From least to most like a formula.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// `see`
    Words,
    /// `1, 2`
    Numbers,
    /// `x`, `f(n)`
    Letters,
    /// `2 + 3`
    Arithmetic,
    /// `n + 1`
    Algebra,
    /// `x^2`, `\pi`
    Latex,
}

impl Likeness {
    pub fn of(text: &str) -> Self {
        let is_command =
            |token: &str| token.starts_with('\\') && token.ends_with(char::is_alphabetic);
        if tokens(text).any(|(_, token)| is_command(token))
            || text.contains("^{")
            || text.contains("_{")
        {
            return Self::Latex;
        }
        let runs: Vec<_> =
            text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
        let is_word = |run: &&str| {
            run.chars().count() > LONGEST_PRODUCT
                && !FUNCTIONS.contains(run)
                && !is_name_of_points(run)
        };
        if runs.iter().any(is_word) || !text.contains(char::is_alphanumeric) {
            return Self::Words;
        }
        let has_operator = text.trim().contains(['=', '+', '<', '>', '_', '*', '/', '|', '!'])
            || text.contains(" - ");
        let has_letter = runs.iter().any(|run| run.chars().count() == 1 || is_name_of_points(run));
        match (has_operator, runs.is_empty()) {
            _ if text.contains('^') => Self::Latex,
            (true, true) => Self::Arithmetic,
            (true, false) => Self::Algebra,
            (false, true) => Self::Numbers,
            (false, false) if has_letter => Self::Letters,
            (false, false) => Self::Words,
        }
    }
}

/// For a formula that converts, but hardly to what its author meant.
pub fn likely_slip(latex: &str, span: &Span) -> Option<Fault> {
    let has_doubled_braces = latex.contains("\\\\{") && latex.contains("\\\\}");
    // A price starts with a digit, and the sign in `($)` is followed by a bracket.
    let may_be_prose = latex.starts_with(|c: char| c.is_ascii_digit() || c == ')');
    let mut words = latex.split([' ', '\n', '(', ')']).filter(|_| may_be_prose);
    let (message, help) = if has_doubled_braces && !latex.contains("\\begin") {
        ("`\\\\` starts a new line here, and the braces are not shown", "write \\{ and \\}")
    } else if !latex.contains(['\\', '{']) && words.any(|word| SMALL_WORDS.contains(&word)) {
        (
            "these words are between dollar signs, so they are shown as a formula",
            "write \\$ for a dollar sign, or \\text{…} for words in a formula",
        )
    } else {
        return None;
    };
    Some(Fault::new(span.clone(), message).help(help))
}

/// Such as `ABC`.
fn is_name_of_points(run: &str) -> bool {
    let letters = run.as_bytes();
    letters[0].is_ascii_uppercase()
        && letters.windows(2).all(|pair| pair[1] == pair[0].wrapping_add(1))
}
