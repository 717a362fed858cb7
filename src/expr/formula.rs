//! A formula as a child types it: `2n`, `n(n+1)/2`, `3 × 4`, `n²` or `n!`.

use super::arithmetic::{Arithmetic, Operator, times_or_divide};
use super::cursor::{Cursor, leading_digits};
use super::number::{Number, Undefined};
use crate::base::number::to_ascii;

/// Far beyond any answer, and small enough that no entry can stall a tablet.
pub const MAX_BITS: u64 = 4096;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ⁺⁻";
/// What each of those stands for.
const LOWERED: &[u8] = b"0123456789n+-";
const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];
/// A separator before just this many digits may be a decimal point, or may group thousands.
const GROUP_DIGITS: usize = 3;

/// It keeps enough of how it was typed to be shown back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    /// With its digits as typed.
    Number(Number, String),
    /// An index among the letters that were allowed.
    Letter(usize),
    Negative(Box<Self>),
    /// Worked out from the left. Its operators are all of a sum, or all of a product.
    Chain(Box<Self>, Vec<(Operator, Self)>),
    Power(Box<Self>, Box<Self>),
    Factorial(Box<Self>),
    Brackets(Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    UnknownLetter(char),
    /// It ends where a number or a letter should come.
    Unfinished,
    /// It ends inside a bracket.
    OpenBracket,
    StrayBracket,
    /// As in `n2` or `2 3`.
    MissingSign,
    /// More than a name stands before an `=`.
    Equation,
    /// As in `1,000n`.
    Thousands,
    Other,
}

impl Formula {
    /// A name and `=` in front, as in `T(n) = 2n`, is passed over. `point` is the reader's decimal
    /// separator. The other one serves too, unless it may group thousands.
    pub fn read(entry: &str, letters: &[String], point: char) -> Result<Self, Unreadable> {
        let text = plain(entry, point)?;
        if text.bytes().all(|byte| byte == b' ') {
            return Err(Unreadable::Empty);
        }
        let text = match text.split_once('=') {
            Some((name, formula)) if is_name(name) => formula,
            Some(_) => return Err(Unreadable::Equation),
            None => &text,
        };
        let mut parser = Parser { cursor: Cursor::new(text), letters };
        let formula = parser.sum()?;
        if parser.cursor.rest().is_empty() { Ok(formula) } else { Err(parser.unreadable()) }
    }

    /// `letters` has a value for each letter that was allowed.
    pub fn value(&self, letters: &[Number]) -> Result<Number, Undefined> {
        let value = match self {
            Self::Number(number, _) => number.clone(),
            Self::Letter(index) => letters[*index].clone(),
            Self::Negative(operand) => operand.value(letters)?.negated(),
            Self::Brackets(inside) => inside.value(letters)?,
            Self::Power(base, exponent) => base.value(letters)?.power(&exponent.value(letters)?)?,
            Self::Factorial(operand) => factorial(&operand.value(letters)?)?,
            Self::Chain(first, rest) => {
                let mut value = first.value(letters)?;
                for (operator, operand) in rest {
                    value = within_limit(operator.apply(&value, &operand.value(letters)?)?)?;
                }
                value
            }
        };
        within_limit(value)
    }
}

/// One that is plainly past the limit is refused before any of it is worked out.
fn factorial(number: &Number) -> Result<Number, Undefined> {
    const MAX_OPERAND: i64 = 1000;
    if *number > MAX_OPERAND.into() { Err(Undefined::TooLarge) } else { number.factorial() }
}

fn within_limit(value: Number) -> Result<Number, Undefined> {
    if value.bits() > MAX_BITS { Err(Undefined::TooLarge) } else { Ok(value) }
}

impl Operator {
    pub fn apply(self, left: &Number, right: &Number) -> Result<Number, Undefined> {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
        }
    }
}

/// Such as `T`, `a_n` or `f(n)`, or nothing at all.
fn is_name(text: &str) -> bool {
    let is_sign = |character| "+-*/^×÷·!".chars().any(|sign| sign == character);
    leading_digits(text.trim_start_matches(' ')).is_empty() && !text.contains(is_sign)
}

/// The entry with plain digits and signs, a point in each decimal, and `^( )` round superscripts.
fn plain(entry: &str, point: char) -> Result<String, Unreadable> {
    let entry = to_ascii(&with_fractions_in_brackets(entry)?);
    let mut text = String::new();
    let mut was_raised = false;
    for (at, character) in entry.char_indices() {
        let raised = SUPERSCRIPTS.chars().position(|known| known == character);
        if was_raised {
            // Nobody can tell what `n²3` or `n²!` means.
            if matches!(character, '0'..='9' | '^' | '!') {
                return Err(Unreadable::MissingSign);
            }
            if raised.is_none() {
                text.push(')');
            }
        } else if raised.is_some() {
            text.push_str("^(");
        }
        was_raised = raised.is_some();
        text.push(match character {
            ',' | '.' if character != point && may_group_thousands(&entry, at) => {
                return Err(Unreadable::Thousands);
            }
            ',' => '.',
            ':' => '/',
            '（' => '(',
            '）' => ')',
            _ => raised.map_or(character, |index| char::from(LOWERED[index])),
        });
    }
    if was_raised {
        text.push(')');
    }
    Ok(text)
}

/// So `n/½` is not `n/1/2`. After a digit, `½` could be added or multiplied.
fn with_fractions_in_brackets(entry: &str) -> Result<String, Unreadable> {
    let mut text = String::new();
    for character in entry.chars() {
        if !matches!(character, '½' | '¼' | '¾') {
            text.push(character);
        } else if to_ascii(&text).trim_end_matches(' ').ends_with(|it: char| it.is_ascii_digit()) {
            return Err(Unreadable::MissingSign);
        } else {
            text.extend(['(', character, ')']);
        }
    }
    Ok(text)
}

/// Of the separator at this place.
fn may_group_thousands(text: &str, at: usize) -> bool {
    let mut before = text[..at].bytes().rev().take_while(u8::is_ascii_digit);
    before.any(|digit| digit != b'0') && leading_digits(&text[at + 1..]).len() == GROUP_DIGITS
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    letters: &'t [String],
}

impl Parser<'_> {
    /// The longest of the allowed letters that comes next. A phone may have made it a capital.
    fn next_letter(&self) -> Option<usize> {
        let rest = self.cursor.rest();
        let mut best = None;
        let mut best_rank = (0, false);
        for (index, letter) in self.letters.iter().enumerate() {
            let Some(typed) = rest.get(..letter.len()) else { continue };
            let rank = (letter.len(), typed == letter);
            if typed.eq_ignore_ascii_case(letter) && rank > best_rank {
                best = Some(index);
                best_rank = rank;
            }
        }
        best
    }

    fn atom(&mut self) -> Result<Formula, Unreadable> {
        let start = self.cursor.next_start();
        if let Some(number) = self.cursor.number() {
            let typed = self.cursor.text[start..self.cursor.at].to_owned();
            return Ok(Formula::Number(number.or(Err(Unreadable::Other))?, typed));
        }
        if let Some(index) = self.next_letter() {
            self.cursor.take(self.letters[index].len());
            return Ok(Formula::Letter(index));
        }
        for (opening, closing) in BRACKETS {
            if self.cursor.eat(opening) {
                let inside = self.nested(Self::sum)?;
                if self.cursor.eat(closing) {
                    return Ok(Formula::Brackets(Box::new(inside)));
                }
                let is_open = self.cursor.rest().is_empty();
                return Err(if is_open { Unreadable::OpenBracket } else { self.unreadable() });
            }
        }
        match self.unreadable() {
            Unreadable::StrayBracket if start > 0 => Err(Unreadable::Unfinished),
            why => Err(why),
        }
    }

    /// Why what comes next cannot be read.
    fn unreadable(&self) -> Unreadable {
        match self.cursor.rest().chars().next() {
            Some(letter) if letter.is_ascii_alphabetic() => Unreadable::UnknownLetter(letter),
            Some(')' | ']' | '}') => Unreadable::StrayBracket,
            Some('0'..='9') => Unreadable::MissingSign,
            Some('=') => Unreadable::Equation,
            None => Unreadable::Unfinished,
            _ => Unreadable::Other,
        }
    }

    /// Whether a factor follows with no sign before it. `n2` may mean a power, so it is none.
    fn has_unmarked_factor(&self) -> bool {
        let rest = self.cursor.rest();
        let is_after_bracket = self.cursor.text[..self.cursor.at].ends_with([')', ']', '}']);
        self.next_letter().is_some()
            || rest.starts_with(['(', '[', '{'])
            || (is_after_bracket && !leading_digits(rest).is_empty())
    }

    /// In `2x - 1` the x is a letter that is not allowed, since no factor follows it.
    fn eat_x_for_times(&mut self) -> bool {
        let mut after = Parser { cursor: self.cursor, letters: self.letters };
        let is_times = (after.cursor.eat("x") || after.cursor.eat("X"))
            && (after.has_unmarked_factor() || !leading_digits(after.cursor.rest()).is_empty());
        if is_times {
            self.cursor = after.cursor;
        }
        is_times
    }
}

impl<'t> Arithmetic<'t> for Parser<'t> {
    type Tree = Formula;
    type Error = Unreadable;
    type Operator = Operator;

    fn cursor(&mut self) -> &mut Cursor<'t> {
        &mut self.cursor
    }

    fn operand(&mut self) -> Result<Formula, Unreadable> {
        let atom = self.atom()?;
        Ok(if self.cursor.eat("!") { Formula::Factorial(Box::new(atom)) } else { atom })
    }

    fn product_operator(&mut self) -> Option<Operator> {
        if let Some(operator) = times_or_divide(&mut self.cursor) {
            return Some(operator);
        }
        // Where x is not one of the letters, it is how a keyboard says times.
        let is_product = self.has_unmarked_factor() || self.eat_x_for_times();
        is_product.then_some(Operator::Multiply)
    }

    fn too_deep(&self) -> Unreadable {
        Unreadable::Other
    }

    fn chain(first: Formula, rest: Vec<(Operator, Formula)>) -> Formula {
        Formula::Chain(Box::new(first), rest)
    }

    fn signed(_: usize, sign: Operator, operand: Formula) -> Formula {
        if sign == Operator::Subtract { Formula::Negative(Box::new(operand)) } else { operand }
    }

    fn raised(base: Formula, exponent: Formula) -> Formula {
        Formula::Power(Box::new(base), Box::new(exponent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_five(entry: &str) -> Result<Result<String, Undefined>, Unreadable> {
        let formula = Formula::read(entry, &["n".to_owned()], '.')?;
        Ok(formula.value(&[5.into()]).map(|value| value.to_string()))
    }

    #[test]
    fn reads_what_children_type() {
        for (entry, value) in [
            ("2n", "10"),
            ("2^n - 1", "31"),
            ("2**N−1", "31"),
            ("n(n+1)/2", "15"),
            ("n × (n + 1) ÷ 2", "15"),
            ("n x n", "25"),
            ("3x4", "12"),
            ("(n-1)(n+1)", "24"),
            ("(n+1)2", "12"),
            ("2n²", "50"),
            ("2ⁿ", "32"),
            ("2¹⁰", "1024"),
            ("2ⁿ⁻¹ + 1", "17"),
            ("n²(n+1)", "150"),
            ("n/½", "10"),
            ("0,125n", "5/8"),
            ("1.500n", "15/2"),
            ("f(n) = n", "5"),
            ("-n^2", "-25"),
            ("2^-1", "1/2"),
            ("n!", "120"),
            ("½n", "5/2"),
            ("0,5n", "5/2"),
            ("n : 2", "5/2"),
            ("T = [n + 1]{2}", "12"),
            ("２n", "10"),
            ("2^64 - 1", "18446744073709551615"),
        ] {
            assert_eq!(at_five(entry), Ok(Ok(value.to_owned())), "{entry}");
        }
    }

    #[test]
    fn says_why_it_cannot_read_an_entry() {
        let deep = "(".repeat(500);
        for (entry, why) in [
            ("2x - 1", Unreadable::UnknownLetter('x')),
            ("2k", Unreadable::UnknownLetter('k')),
            ("(n + 1", Unreadable::OpenBracket),
            ("n + 1)", Unreadable::StrayBracket),
            ("(n + 1]", Unreadable::StrayBracket),
            (" ", Unreadable::Empty),
            ("n +", Unreadable::Unfinished),
            ("2(n +)", Unreadable::Unfinished),
            ("n2", Unreadable::MissingSign),
            ("n²3", Unreadable::MissingSign),
            ("2 3", Unreadable::MissingSign),
            ("1½n", Unreadable::MissingSign),
            ("n + 1 = 6", Unreadable::Equation),
            ("2n = n", Unreadable::Equation),
            ("1,000n", Unreadable::Thousands),
            ("n % 2", Unreadable::Other),
            (&deep, Unreadable::Other),
        ] {
            assert_eq!(at_five(entry), Err(why), "{entry}");
        }
    }

    #[test]
    fn refuses_a_runaway_and_what_has_no_value() {
        assert_eq!(at_five("9^9^9"), Ok(Err(Undefined::TooLarge)));
        assert_eq!(at_five("(9^9)!"), Ok(Err(Undefined::TooLarge)));
        assert_eq!(at_five("1/(n-5)"), Ok(Err(Undefined::DivisionByZero)));
        assert_eq!(at_five("n^(1/2)"), Ok(Err(Undefined::ExponentNotWhole)));
    }
}
