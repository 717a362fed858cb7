//! Reads a sum such as `SEND + MORE = MONEY`.

use crate::base::fault::Fault;
use crate::play::board::Named;
use crate::play::board::build::table::{Digit, SumLine};
use crate::source::At;

const MAX_CHARS: usize = 400;

pub fn read(text: &At<String>, places: &[Named]) -> Result<Vec<SumLine>, Fault> {
    let malformed = || {
        let fault = text.fault("this is not a sum that can be set out in columns");
        fault.help("write words with `+`, `-` or `*` between them, then `=` and the result")
    };
    if text.value.chars().count() > MAX_CHARS {
        return Err(text.fault(format!("a sum has at most {MAX_CHARS} characters")));
    }
    let (terms, result) = text.value.split_once('=').ok_or_else(malformed)?;
    let mut lines = vec![SumLine { sign: String::new(), digits: Vec::new() }];
    for letter in terms.chars().filter(|letter| !letter.is_whitespace()) {
        let sign = match letter {
            '+' => "+",
            '-' | '−' => "−",
            '*' | '×' => "×",
            _ => {
                let line = lines.last_mut().expect("there is a first line");
                line.digits.push(digit(letter, text, places)?);
                continue;
            }
        };
        lines.push(SumLine { sign: sign.to_owned(), digits: Vec::new() });
    }
    let digits = result.trim().chars().map(|letter| digit(letter, text, places));
    lines.push(SumLine { sign: String::new(), digits: digits.collect::<Result<_, _>>()? });
    if lines.iter().any(|line| line.digits.is_empty()) { Err(malformed()) } else { Ok(lines) }
}

fn digit(letter: char, text: &At<String>, places: &[Named]) -> Result<Digit, Fault> {
    let names: Vec<_> = places.iter().map(|place| place.name.as_str()).collect();
    let name = letter.to_string();
    match names.iter().position(|known| *known == name) {
        Some(place) => Ok(Digit::Place(place)),
        None if letter.is_ascii_digit() => Ok(Digit::Known(letter)),
        None => Err(Fault::unknown(text.span.clone(), "letter", &name, &names)),
    }
}
