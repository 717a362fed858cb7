//! A place in the text of an expression, which moves on as parts of it are read.

use super::number::{Number, Undefined};
use crate::base::limits::MAX_EXPRESSION_DEPTH;

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t str,
    /// The end of what has been read.
    pub at: usize,
    depth: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0, depth: 0 }
    }

    /// What is still to be read, from its first character that is no space.
    pub fn rest(&self) -> &'t str {
        self.text[self.at..].trim_start_matches(char::is_whitespace)
    }

    /// Where `rest` starts.
    pub fn next_start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// Reads the first `length` bytes of `rest`.
    pub fn take(&mut self, length: usize) -> &'t str {
        let start = self.next_start();
        self.at = start + length;
        &self.text[start..self.at]
    }

    /// Reads `symbol`, if it comes next.
    pub fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        if is_next {
            self.take(symbol.len());
        }
        is_next
    }

    /// Reads `12`, `0.5` or `.5`, if such a number comes next.
    pub fn number(&mut self) -> Option<Result<Number, Undefined>> {
        let rest = self.rest();
        let whole = leading_digits(rest);
        let places = rest[whole.len()..].strip_prefix('.').map_or("", leading_digits);
        match (whole, places) {
            ("", "") => return None,
            (_, "") => self.take(whole.len()),
            _ => self.take(whole.len() + ".".len() + places.len()),
        };
        Some(Number::from_digits(whole, places))
    }

    /// Goes one level deeper, unless that passes the limit.
    pub fn enter(&mut self) -> bool {
        self.depth += 1;
        self.depth <= MAX_EXPRESSION_DEPTH
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }
}

pub fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}
