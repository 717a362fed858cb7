//! Keeps coordinates and dates from breaking across lines.

use super::markup::{Markup, class};

/// A date, with `0` for each digit.
const DATE: &[u8] = b"0000-00-00";

impl Markup {
    /// Writes text that a learner reads.
    pub(super) fn prose(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let mut written = 0;
        let mut at = 0;
        while at < bytes.len() {
            let Some(length) = coordinates(&bytes[at..]).or_else(|| date(&bytes[at..])) else {
                at += 1;
                continue;
            };
            self.text(&text[written..at]);
            written = at + length;
            self.leaf("span", &[class("unbroken")], &text[at..written]);
            at = written;
        }
        self.text(&text[written..]);
    }
}

/// The length of the "(3, -4.5)" that `text` starts with, if it does.
fn coordinates(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"(")?;
    let length = inside.iter().position(|byte| !b"0123456789.,- ".contains(byte))?;
    (inside[length] == b')' && inside[..length].contains(&b',')).then_some(length + "()".len())
}

fn date(text: &[u8]) -> Option<usize> {
    let mut pairs = text.get(..DATE.len())?.iter().zip(DATE);
    let is_date = pairs.all(|(byte, wanted)| match wanted {
        b'0' => byte.is_ascii_digit(),
        _ => byte == wanted,
    });
    is_date.then_some(DATE.len())
}

#[cfg(test)]
mod tests {
    use crate::scene::Html;

    #[test]
    fn only_coordinates_and_dates_are_kept_whole() {
        let html = Html::text("é (3, -4.5) <on> 2020-01-31 (or 7, 8) (1, 2");
        let whole = |text: &str| format!("<span class=\"unbroken\">{text}</span>");
        let expected =
            format!("é {} &lt;on&gt; {} (or 7, 8) (1, 2", whole("(3, -4.5)"), whole("2020-01-31"));
        assert_eq!(html.markup(), expected);
    }
}
