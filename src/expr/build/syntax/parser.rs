//! The parser's state, its words and symbols, and its part in the grammar of arithmetic.

use super::{Assignment, Binary, Clause, Expression, Name, Node};
use crate::base::fault::{Fault, Span};
use crate::base::limits::MAX_EXPRESSION_DEPTH;
use crate::expr::Operator;
use crate::expr::arithmetic::{Arithmetic, times_or_divide};
use crate::expr::cursor::Cursor;

const MAX_EXPRESSION_BYTES: usize = 10_000;
const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "in", "is", "if", "else", "for", "true", "false", "none"];

/// What people type from other languages, and how this one says it.
const FOREIGN_SIGNS: [(&str, &str); 8] = [
    ("=", "write `==` to compare"),
    ("&", "write `and`"),
    ("||", "write `or`"),
    ("|", "there are no filters: write a function, as in `abs(x)`"),
    ("!", "write `not`, `!=` or `factorial(n)`"),
    ("?", "write `a if test else b`"),
    ("\\", "LaTeX goes outside the braces"),
    (",", "a list goes in [brackets], and a number has no commas"),
];

pub type Parsed = Result<Expression, Fault>;

/// Lets a scope have names that are no plain words, such as the path `../unit/open-16`.
pub trait Names {
    /// The name that `text` starts with, if it is one of those.
    fn known(&self, text: &str) -> Option<KnownName>;
}

/// Lengths in bytes.
pub struct KnownName {
    pub length: usize,
    /// Of the member's name after its dot, if that is known too.
    pub member_length: Option<usize>,
}

/// For a scope whose names are all plain words.
pub struct NoNames;

impl Names for NoNames {
    fn known(&self, _: &str) -> Option<KnownName> {
        None
    }
}

pub struct Parser<'t> {
    pub cursor: Cursor<'t>,
    pub names: &'t dyn Names,
}

impl Expression {
    pub fn parse(text: &str, names: &dyn Names) -> Parsed {
        parse_whole(text, names, Parser::expression)
    }
}

impl Clause {
    /// Reads the tail of a comprehension, such as `c in cells if c.x > 0`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Fault> {
        parse_whole(text, &NoNames, Parser::tail)
    }
}

impl Assignment {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        parse_whole(text, &NoNames, Parser::assignment)
    }
}

fn parse_whole<'t, T>(
    text: &'t str,
    names: &'t dyn Names,
    read: fn(&mut Parser<'t>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if text.len() > MAX_EXPRESSION_BYTES {
        let message =
            format!("this expression is longer than the limit of {MAX_EXPRESSION_BYTES} bytes");
        return Err(Fault::new(0..text.len(), message));
    }
    if text.trim().is_empty() {
        return Err(Fault::new(0..text.len(), "this expression is empty"));
    }
    let mut parser = Parser { cursor: Cursor::new(text), names };
    let parsed = read(&mut parser)?;
    if !parser.cursor.rest().is_empty() {
        return Err(parser.expected("an operator such as `+`"));
    }
    Ok(parsed)
}

/// Whether an author may give something this name.
pub fn is_name(text: &str) -> bool {
    !text.is_empty() && leading_word(text) == text && !KEYWORDS.contains(&text)
}

/// The letters, digits and underscores that `text` starts with.
pub fn leading_word_or_digits(text: &str) -> &str {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    &text[..text.len() - text.trim_start_matches(is_in_word).len()]
}

fn leading_word(text: &str) -> &str {
    if text.starts_with(char::is_numeric) { "" } else { leading_word_or_digits(text) }
}

impl<'t> Parser<'t> {
    pub fn next_word(&self) -> &'t str {
        leading_word(self.cursor.rest())
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.next_word() == word && self.cursor.eat(word)
    }

    /// Reads a name that is no keyword, if one comes next.
    pub fn name(&mut self) -> Option<Name> {
        let word = self.next_word();
        is_name(word).then(|| self.take_name(word.len()))
    }

    pub fn take_name(&mut self, length: usize) -> Name {
        let start = self.cursor.next_start();
        Name { text: self.cursor.take(length).to_owned(), span: start..self.cursor.at }
    }

    /// A part that began at `start`, and has just been read.
    pub fn since(&self, start: usize, node: Node) -> Expression {
        Expression { span: start..self.cursor.at, node }
    }

    /// Reads the closing bracket of the one at `opening`.
    pub fn close(&mut self, bracket: &str, opening: usize) -> Result<(), Fault> {
        if self.cursor.eat(bracket) {
            return Ok(());
        }
        if self.cursor.rest().is_empty() {
            let fault = Fault::new(opening..opening + 1, "this bracket is never closed");
            return Err(fault.help(format!("end it with `{bracket}`")));
        }
        Err(self.expected(&format!("`{bracket}`")))
    }

    /// The fault of whatever comes next.
    pub fn expected(&self, wanted: &str) -> Fault {
        let rest = self.cursor.rest();
        if rest.is_empty() {
            let message = format!("expected {wanted}, but the expression ends here");
            return Fault::new(self.last_character(), message);
        }
        let span = self.next_token();
        let found = &self.cursor.text[span.clone()];
        let fault = Fault::new(span, format!("expected {wanted}, but found `{found}`"));
        if let Some((_, help)) = FOREIGN_SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            return fault.help(*help);
        }
        if wanted.starts_with("an operator")
            && rest.starts_with(|c: char| c.is_alphabetic() || c == '(')
        {
            return fault.help("a product needs its sign, as in `2 * n`");
        }
        fault
    }

    fn next_token(&self) -> Span {
        let rest = self.cursor.rest();
        let start = self.cursor.next_start();
        start..start + leading_word_or_digits(rest).len().max(rest.ceil_char_boundary(1))
    }

    fn last_character(&self) -> Span {
        self.cursor.text.floor_char_boundary(self.cursor.at.saturating_sub(1))..self.cursor.at
    }
}

impl<'t> Arithmetic<'t> for Parser<'t> {
    type Tree = Expression;
    type Error = Fault;
    type Operator = Binary;

    fn cursor(&mut self) -> &mut Cursor<'t> {
        &mut self.cursor
    }

    fn operand(&mut self) -> Parsed {
        self.atom_with_suffixes()
    }

    fn product_operator(&mut self) -> Option<Binary> {
        if self.cursor.eat("//") {
            Some(Binary::FloorDivide)
        } else if self.cursor.eat("%") {
            Some(Binary::Modulo)
        } else {
            times_or_divide(&mut self.cursor).map(Binary::Plain)
        }
    }

    fn too_deep(&self) -> Fault {
        let message = format!("this is nested deeper than the limit of {MAX_EXPRESSION_DEPTH}");
        Fault::new(self.last_character(), message)
    }

    fn chain(first: Expression, rest: Vec<(Binary, Expression)>) -> Expression {
        let (_, last) = rest.last().expect("a chain has two operands or more");
        Expression { span: first.span.start..last.span.end, node: Node::Chain(first.into(), rest) }
    }

    fn signed(start: usize, sign: Operator, operand: Expression) -> Expression {
        Expression { span: start..operand.span.end, node: Node::Signed(sign, operand.into()) }
    }

    fn raised(base: Expression, exponent: Expression) -> Expression {
        Self::chain(base, vec![(Binary::Power, exponent)])
    }
}
