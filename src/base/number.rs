//! Reads a number as people type it: `1 000`, `1,000`, `.5`, `0,5`, `1/2`, `1 1/2`, `１２`.

/// The zeros of full-width, Arabic, Persian, Devanagari and Bengali digits.
const OTHER_ZEROS: [u32; 5] = [0xFF10, 0x660, 0x6F0, 0x966, 0x9E6];
const GROUP_SEPARATORS: [char; 4] = [' ', ',', '.', '\''];
const GROUP_DIGITS: usize = 3;

/// A type that an entry can be read into.
pub trait Exact: PartialEq + Sized {
    /// `whole + part / denominator`, each in ASCII digits. `None` if that has no value, or no room.
    fn mixed(whole: &str, part: &str, denominator: &str) -> Option<Self>;
    fn negative(self) -> Self;
}

/// A fraction in lowest terms, with a positive denominator. It spares a checker big numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub numerator: i128,
    pub denominator: i128,
}

/// What an entry means where the reader is from, and what else it could mean.
#[derive(Debug, PartialEq, Eq)]
pub struct Reading<N> {
    pub usual: N,
    /// `1,500` is one and a half in much of the world.
    pub other: Option<N>,
    /// The digits after the decimal point of `usual`.
    pub places: usize,
}

impl Exact for Number {
    fn mixed(whole: &str, part: &str, denominator: &str) -> Option<Self> {
        let read = |digits: &str| digits.parse::<i128>().ok();
        let denominator = read(denominator).filter(|denominator| *denominator != 0)?;
        let numerator = read(whole)?.checked_mul(denominator)?.checked_add(read(part)?)?;
        let divisor = greatest_common_divisor(denominator, numerator);
        Some(Self { numerator: numerator / divisor, denominator: denominator / divisor })
    }

    fn negative(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

fn greatest_common_divisor(first: i128, second: i128) -> i128 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

/// `point` is the reader's decimal separator. It only decides entries that can be read both ways.
pub fn read<N: Exact>(entry: &str, point: char) -> Option<Reading<N>> {
    let text = to_ascii(entry);
    let (is_negative, size) = split_sign(trim(&text));
    let other_point = if point == ',' { '.' } else { ',' };
    let readings: [Option<(N, usize)>; 2] = match size.split_once('/') {
        Some((top, bottom)) => [fraction(trim(top), trim(bottom)).map(|it| (it, 0)), None],
        None => [decimal(size, point), decimal(size, other_point)],
    };
    let signed = |size: N| if is_negative { size.negative() } else { size };
    let mut readings = readings.into_iter().flatten();
    let (usual, places) = readings.next()?;
    let other = readings.map(|(other, _)| other).find(|other| *other != usual);
    Some(Reading { usual: signed(usual), other: other.map(signed), places })
}

/// `str::trim` would bring Unicode's tables into the wasm, and `to_ascii` leaves only this space.
fn trim(text: &str) -> &str {
    text.trim_matches(' ')
}

/// Whether it is negative, and the rest.
fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, trim(rest)),
        None => (false, trim(text.strip_prefix('+').unwrap_or(text))),
    }
}

/// Turns other scripts' digits, and the signs that phone keyboards offer, into plain ones.
pub fn to_ascii(entry: &str) -> String {
    let mut text = String::new();
    for character in entry.chars() {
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
            _ => text.push(plain_digit(character).unwrap_or(character)),
        }
    }
    text
}

fn plain_digit(character: char) -> Option<char> {
    let code = u32::from(character);
    OTHER_ZEROS.iter().find_map(|zero| char::from_digit(code.checked_sub(*zero)?, 10))
}

fn fraction<N: Exact>(top: &str, bottom: &str) -> Option<N> {
    let denominator = grouped(bottom)?;
    let Some((whole, part)) = top.rsplit_once(' ') else {
        return N::mixed("0", &grouped(top)?, &denominator);
    };
    let denominator = denominator.trim_start_matches('0');
    // "1 000/3" is not a mixed number, and guessing which was meant could mark it wrong.
    if (part.len(), part) >= (denominator.len(), denominator) || part.starts_with('0') {
        return None;
    }
    N::mixed(digits(trim(whole))?, digits(part)?, denominator)
}

/// The number, and how many places it has.
fn decimal<N: Exact>(text: &str, point: char) -> Option<(N, usize)> {
    let (whole, places) = text.split_once(point).unwrap_or((text, ""));
    let whole = grouped(if whole.is_empty() && !places.is_empty() { "0" } else { whole })?;
    let part = if places.is_empty() { "0" } else { digits(places)? };
    let denominator = "1".to_owned() + &"0".repeat(places.len());
    Some((N::mixed(&whole, part, &denominator)?, places.len()))
}

/// The digits of a whole number that has at most one kind of separator, between groups of three.
fn grouped(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|sign| GROUP_SEPARATORS.contains(sign)) else {
        return digits(text).map(str::to_owned);
    };
    let mut groups = text.split(separator);
    let first = groups.next()?;
    if first.len() > GROUP_DIGITS || first.starts_with('0') {
        return None;
    }
    let mut all = digits(first)?.to_owned();
    for group in groups {
        if group.len() != GROUP_DIGITS {
            return None;
        }
        all += digits(group)?;
    }
    Some(all)
}

fn digits(text: &str) -> Option<&str> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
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
            assert_eq!(read::<Number>(entry, '.'), None, "{entry}");
        }
    }
}
