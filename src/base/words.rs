//! The strings that a learner sees, and the filling in of their placeholders.
//!
//! `{name}` is replaced by an argument, and `{name|one|many}` picks a form by whether it is 1. With
//! six forms, it picks by the language's own rules.

use std::fmt::Display;

/// Looks up a string and fills it in: `say!(words, "key", count = 3)`. Keys are always written
/// whole, so that a test can match them with the strings file.
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.fill($key, &[$((stringify!($name), &$value as &dyn ::std::fmt::Display)),*])
    };
}

/// A number with fewer digits is easier to read with no separator.
const MIN_GROUPED_DIGITS: usize = 5;

/// The key of a digit for each number below 200, and one for the millions: the index of its form
/// among zero, one, two, few, many and other. Larger numbers go as their last two digits do.
pub const PLURAL_TABLE: &str = "#plurals";
pub const PLURAL_FORMS: usize = 6;

/// One language's strings.
#[derive(Debug, Default)]
pub struct Words {
    /// Sorted by dotted key. A map would add 3 KiB to each checker.
    pub(super) strings: Vec<(String, String)>,
}

impl FromIterator<(String, String)> for Words {
    /// A later string replaces an earlier one with the same key.
    fn from_iter<I: IntoIterator<Item = (String, String)>>(strings: I) -> Self {
        let mut words = Self::default();
        for (key, text) in strings {
            match words.find(&key) {
                Ok(index) => words.strings[index].1 = text,
                Err(index) => words.strings.insert(index, (key, text)),
            }
        }
        words
    }
}

impl Words {
    fn find(&self, key: &str) -> Result<usize, usize> {
        self.strings.binary_search_by(|(known, _)| known.as_str().cmp(key))
    }

    /// The string with its placeholders unfilled. A missing one shows as its key.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.find(key).map_or(key, |index| &self.strings[index].1)
    }

    pub fn fill(&self, key: &str, arguments: &[(&str, &dyn Display)]) -> String {
        const ROOM_FOR_ARGUMENTS: usize = 16;
        let mut rest = self.get(key);
        let mut text = String::with_capacity(rest.len() + ROOM_FOR_ARGUMENTS);
        while let Some((before, placeholder, after)) = next_placeholder(rest) {
            text.push_str(before);
            self.fill_placeholder(placeholder, arguments, &mut text);
            rest = after;
        }
        text + rest
    }

    /// "a", "a and b", or "a, b and c".
    pub fn list(&self, items: &[String]) -> String {
        match items {
            [] => String::new(),
            [only] => only.clone(),
            [most @ .., last] => {
                let first = most.join(self.get("list.comma"));
                say!(self, "list.and", first = first, last = last)
            }
        }
    }

    /// "3 of 5".
    pub fn part_of(&self, part: &dyn Display, whole: &dyn Display) -> String {
        say!(self, "list.of", part = part, whole = whole)
    }

    /// A whole number, with its digits in threes if it is long.
    pub fn number(&self, value: impl Display) -> String {
        let digits = value.to_string();
        if digits.len() < MIN_GROUPED_DIGITS {
            return digits;
        }
        let mut grouped = String::new();
        for (index, digit) in digits.chars().enumerate() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                grouped.push_str(self.get("number.thousands"));
            }
            grouped.push(digit);
        }
        grouped
    }

    fn fill_placeholder(
        &self,
        placeholder: &str,
        arguments: &[(&str, &dyn Display)],
        text: &mut String,
    ) {
        let mut parts = placeholder.split('|');
        let name = parts.next();
        let Some((_, value)) = arguments.iter().find(|(known, _)| Some(*known) == name) else {
            return;
        };
        let value = value.to_string();
        let form = match parts.clone().count() {
            0 | 1 => Some(value.as_str()),
            PLURAL_FORMS => parts.nth(self.plural_form(&value)),
            _ => parts.nth(usize::from(value != "1")),
        };
        text.push_str(form.unwrap_or(""));
    }

    fn plural_form(&self, value: &str) -> usize {
        const OTHER: usize = PLURAL_FORMS - 1;
        let digits: Vec<_> = value.bytes().filter(u8::is_ascii_digit).collect();
        let is_grouped = digits.len() >= MIN_GROUPED_DIGITS;
        if digits.is_empty() || (digits.len() < value.len() && !is_grouped) {
            return OTHER;
        }
        let last_digits = digits[digits.len().saturating_sub(3)..].iter();
        let last = last_digits.fold(0, |number, digit| 10 * number + usize::from(digit - b'0'));
        let index = match digits.len() {
            _ if digits.ends_with(b"000000") => 200,
            ..3 => last,
            _ => 100 + last % 100,
        };
        let form = self.get(PLURAL_TABLE).as_bytes().get(index).filter(|it| it.is_ascii_digit());
        form.map_or(OTHER, |digit| usize::from(digit - b'0'))
    }
}

/// Splits at the first `{placeholder}`: the text before it, in it and after it.
pub fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let (placeholder, after) = rest.split_once('}')?;
    Some((before, placeholder, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(strings: &[(&str, &str)]) -> Words {
        strings.iter().map(|(key, text)| (key.to_string(), text.to_string())).collect()
    }

    #[test]
    fn fills_placeholders_and_plurals_once() {
        let words = words(&[("left", "{mark} has {n} {n|choice|choices}")]);
        assert_eq!(say!(words, "left", mark = "B2", n = 1), "B2 has 1 choice");
        assert_eq!(say!(words, "left", mark = "{n}", n = 0), "{n} has 0 choices");
    }

    #[test]
    fn groups_long_numbers() {
        let words = words(&[("number.thousands", ",")]);
        assert_eq!(words.number(9356), "9356");
        assert_eq!(words.number(13_335_840), "13,335,840");
        assert_eq!(words.number(100_000), "100,000");
    }
}
