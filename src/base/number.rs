//! Reads a number as people type it: `1 000`, `1,000`, `.5`, `0,5`, `1/2`, `1 1/2`, `１２`.

use serde::{Deserialize, Serialize};

/// A fraction in lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Number {
    pub numerator: i128,
    pub denominator: i128,
}

/// What an entry means where the reader is from, and what else it could mean.
#[derive(Debug, PartialEq, Eq)]
pub struct Reading {
    pub usual: Number,
    /// `1,500` is one and a half in much of the world.
    pub other: Option<Number>,
}

impl Number {
    fn new(numerator: i128, denominator: i128) -> Option<Self> {
        let (mut divisor, mut rest) = (denominator, numerator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (denominator > 0)
            .then(|| Self { numerator: numerator / divisor, denominator: denominator / divisor })
    }
}

/// `point` is the reader's decimal separator. It only decides entries that can be read both ways.
pub fn read(entry: &str, point: char) -> Option<Reading> {
    let text = to_ascii(entry);
    let text = text.trim_matches(' ');
    let (sign, text) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let text = text.trim_matches(' ');
    let readings = match text.split_once('/') {
        Some((top, bottom)) => [fraction(top.trim_matches(' '), bottom.trim_matches(' ')), None],
        None => [decimal(text, point), decimal(text, if point == ',' { '.' } else { ',' })],
    };
    let mut readings = readings
        .into_iter()
        .flatten()
        .map(|number| Number { numerator: sign * number.numerator, ..number });
    let usual = readings.next()?;
    Some(Reading { usual, other: readings.find(|other| *other != usual) })
}

/// Turns other scripts' digits, and the signs that phone keyboards offer, into plain ones.
pub fn to_ascii(entry: &str) -> String {
    const ZEROS: [u32; 5] = [0xFF10, 0x660, 0x6F0, 0x966, 0x9E6];
    let mut text = String::new();
    for character in entry.chars() {
        let digit =
            ZEROS.iter().map(|zero| (character as u32).wrapping_sub(*zero)).find(|d| *d < 10);
        match character {
            '½' => text.push_str(" 1/2"),
            '¼' => text.push_str(" 1/4"),
            '¾' => text.push_str(" 3/4"),
            '−' | '–' | '－' => text.push('-'),
            '＋' => text.push('+'),
            '．' | '。' | '٫' => text.push('.'),
            '，' | '٬' => text.push(','),
            '／' | '⁄' => text.push('/'),
            '’' => text.push('\''),
            _ if character.is_whitespace() => text.push(' '),
            _ => text.push(digit.map_or(character, |digit| char::from(b'0' + digit as u8))),
        }
    }
    text
}

fn fraction(top: &str, bottom: &str) -> Option<Number> {
    let denominator = grouped(bottom)?;
    let Some((whole, top)) = top.rsplit_once(' ') else {
        return Number::new(grouped(top)?, denominator);
    };
    // "1 000/3" is not a mixed number, and guessing which was meant could mark it wrong.
    let part = digits(top).filter(|part| *part < denominator && !top.starts_with('0'))?;
    let whole = digits(whole.trim_matches(' '))?;
    Number::new(whole.checked_mul(denominator)?.checked_add(part)?, denominator)
}

fn decimal(text: &str, point: char) -> Option<Number> {
    let (whole, places) = text.split_once(point).unwrap_or((text, ""));
    let whole = if whole.is_empty() && !places.is_empty() { 0 } else { grouped(whole)? };
    let part = if places.is_empty() { 0 } else { digits(places)? };
    let denominator = 10i128.checked_pow(places.len().try_into().ok()?)?;
    Number::new(whole.checked_mul(denominator)?.checked_add(part)?, denominator)
}

/// A whole number, with at most one kind of separator, between groups of three.
fn grouped(text: &str) -> Option<i128> {
    let Some(separator) = text.chars().find(|c| matches!(c, ' ' | ',' | '.' | '\'')) else {
        return digits(text);
    };
    let mut groups = text.split(separator);
    let first = groups.next().filter(|first| first.len() <= 3 && !first.starts_with('0'))?;
    groups.try_fold(digits(first)?, |value, group| {
        value.checked_mul(1000)?.checked_add(digits(group).filter(|_| group.len() == 3)?)
    })
}

fn digits(text: &str) -> Option<i128> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(number: Number) -> (i128, i128) {
        (number.numerator, number.denominator)
    }

    #[test]
    fn reads_what_people_type() {
        let cases = [
            ("1 000", 1000, 1),
            ("1\u{202f}000", 1000, 1),
            ("1'000", 1000, 1),
            ("13,335,840", 13_335_840, 1),
            ("13.335.840", 13_335_840, 1),
            ("1,234.5", 2469, 2),
            ("1.234,5", 2469, 2),
            (".5", 1, 2),
            ("0,5", 1, 2),
            ("0,500", 1, 2),
            ("2 / 4", 1, 2),
            ("1½", 3, 2),
            ("-1 1/2", -3, 2),
            ("５６", 56, 1),
            ("０．５", 1, 2),
            ("٤٢", 42, 1),
            (" − 7 ", -7, 1),
            ("+007", 7, 1),
            ("4.", 4, 1),
            ("-0", 0, 1),
        ];
        for (entry, numerator, denominator) in cases {
            let reading = read(entry, '.').unwrap_or_else(|| panic!("{entry} was not read"));
            assert_eq!((pair(reading.usual), reading.other), ((numerator, denominator), None));
        }
    }

    #[test]
    fn keeps_both_meanings_of_one_separator_before_three_digits() {
        let both = |entry, point| read(entry, point).map(|r| (pair(r.usual), r.other.map(pair)));
        assert_eq!(both("1,000", '.'), Some(((1000, 1), Some((1, 1)))));
        assert_eq!(both("1.500", '.'), Some(((3, 2), Some((1500, 1)))));
        assert_eq!(both("1.500", ','), Some(((1500, 1), Some((3, 2)))));
    }

    #[test]
    fn refuses_what_is_not_one_number() {
        let long = "9".repeat(60);
        let cases =
            ["", ".", "-", "four", "1 2", "1,2,3", "1/0", "0/0", "--1", "1 000/3", "1e3", "1.-5"];
        for entry in cases.into_iter().chain([long.as_str()]) {
            assert_eq!(read(entry, '.'), None, "{entry}");
        }
    }
}
