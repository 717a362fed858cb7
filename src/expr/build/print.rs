//! Values as a learner reads them, and as audits and messages show them.

use std::fmt;

use super::Value;
use crate::base::words::Words;
use crate::expr::number::MINUS;

const MAX_DESCRIBED_CHARS: usize = 40;
/// A heavier value is not even written out to be measured.
const MAX_DESCRIBED_WEIGHT: u64 = 40;

impl Value {
    pub fn in_words(&self, words: &Words) -> String {
        match self {
            Self::None => say!(words, "fact.none"),
            Self::NotProved => say!(words, "fact.not-proved"),
            Self::Bool(value) => say!(words, if *value { "fact.yes" } else { "fact.no" }),
            Self::Number(number) => number.in_words(words),
            Self::Decimal(_) => {
                self.to_string().replace('.', words.get("number.point")).replace('-', MINUS)
            }
            Self::Text(text) => text.to_string(),
            Self::Word(word) => say!(words, word.key),
            Self::Tie(names) => names[0].clone(),
            Self::List(list) if list.is_empty() => say!(words, "fact.none"),
            Self::List(list) => words.list(&items_in_words(list, words)),
            Self::Table(_) | Self::Object(_) => self.to_string(),
            Self::AtLeast(least) => say!(words, "fact.at-least", number = least.in_words(words)),
            Self::AtMost(most) => say!(words, "fact.at-most", number = most.in_words(words)),
            Self::Unknown => say!(words, "fact.unknown"),
        }
    }

    /// The first part of it that has no words, such as a whole fixture.
    pub fn unprintable_part(&self) -> Option<&Self> {
        match self {
            Self::Table(_) | Self::Object(_) => Some(self),
            Self::List(list) => list.iter().find_map(Self::unprintable_part),
            _ => None,
        }
    }

    /// For a message: "the number `3`", or only its sort if it is long.
    pub fn described(&self) -> String {
        let noun = match self {
            _ if self.weight() > MAX_DESCRIBED_WEIGHT => return self.sort().to_owned(),
            Self::None | Self::Bool(_) | Self::NotProved => return format!("`{self}`"),
            Self::Number(_) | Self::Decimal(_) => "the number",
            Self::Text(_) | Self::Word(_) | Self::Tie(_) => "the text",
            Self::List(_) => "the list",
            _ => return self.sort().to_owned(),
        };
        let written = self.to_string();
        if written.chars().count() > MAX_DESCRIBED_CHARS {
            return self.sort().to_owned();
        }
        format!("{noun} `{written}`")
    }

    /// As an expression would have it, with text in quotes.
    pub fn quoted(&self) -> String {
        match self.text() {
            Some(text) if text.contains('\'') => format!("\"{text}\""),
            Some(text) => format!("'{text}'"),
            None => self.to_string(),
        }
    }
}

/// A list inside a list is in brackets, as a pair of coordinates is.
fn items_in_words(items: &[Value], words: &Words) -> Vec<String> {
    let mut written = Vec::new();
    for item in items {
        written.push(match item {
            Value::List(inner) => {
                format!("({})", items_in_words(inner, words).join(words.get("list.comma")))
            }
            _ => item.in_words(words),
        });
    }
    written
}

/// In no particular language, as an audit or a message shows it.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("none"),
            Self::NotProved => formatter.write_str("false"),
            Self::Bool(value) => write!(formatter, "{value}"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Decimal(number) => {
                formatter.write_str(&number.to_decimal().expect("a decimal's digits end"))
            }
            Self::Text(text) => formatter.write_str(text),
            Self::Word(word) => formatter.write_str(word.name),
            Self::Tie(names) if names.len() == 1 => formatter.write_str(&names[0]),
            Self::Tie(names) => {
                write!(formatter, "{} (tied with {})", names[0], names[1..].join(", "))
            }
            Self::List(list) => {
                let items: Vec<_> = list.iter().map(Self::quoted).collect();
                write!(formatter, "[{}]", items.join(", "))
            }
            Self::Table(_) | Self::Object(_) => formatter.write_str(self.sort()),
            Self::AtLeast(least) => write!(formatter, "at least {least}"),
            Self::AtMost(most) => write!(formatter, "at most {most}"),
            Self::Unknown => formatter.write_str("not known"),
        }
    }
}
