//! A word or a short text, compared in a plain form that forgives how it was typed.

use serde::{Deserialize, Serialize};

use super::format::{Grade, Outcome};
use super::typed::Typed;
use crate::base::words::Words;
use crate::scene::{Html, Keyboard};

/// From a full-width form down to its ASCII character.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

#[derive(Serialize, Deserialize)]
pub struct WordKey {
    /// In plain form. Any one will do.
    pub right: Vec<String>,
    /// For a yes or a no: the ways to say the other one. Anything else is then asked again.
    pub opposites: Vec<String>,
    /// What to say to particular wrong words, which are in plain form too.
    pub feedback: Vec<(String, Html)>,
    pub spelling: Spelling,
}

/// Turns a text into its plain form: lower case, with no spaces, and each accent after its letter.
#[derive(Serialize, Deserialize)]
pub struct Spelling {
    pub keeps_accents: bool,
    /// Plain forms, each with the characters that stand for it. The build lists those that could
    /// be part of an answer, since Unicode's whole tables would double the checker.
    pub variants: Vec<(String, String)>,
}

impl Spelling {
    pub fn plain(&self, text: &str) -> String {
        let mut plain = Vec::new();
        for typed in text.chars() {
            match self.variants.iter().find(|(_, all)| all.chars().any(|each| each == typed)) {
                Some((form, _)) => form.chars().for_each(|part| self.add(part, &mut plain)),
                None => self.add(typed, &mut plain),
            }
        }
        plain.into_iter().collect()
    }

    fn add(&self, character: char, plain: &mut Vec<char>) {
        let Some(character) = plain_character(character) else { return };
        if !is_accent(character) {
            plain.push(character);
        } else if self.keeps_accents {
            // A letter's accents can be typed in any order.
            let later = plain.iter().rev().take_while(|&&last| is_accent(last) && last > character);
            plain.insert(plain.len() - later.count(), character);
        }
    }
}

/// `None` for a space, or for something that cannot be seen.
fn plain_character(character: char) -> Option<char> {
    let plain = match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => return None,
        _ if character.is_whitespace() => return None,
        '‘' | '’' | 'ʼ' | '´' | '`' | '′' => '\'',
        '“' | '”' | '„' => '"',
        '‐'..='—' | '−' => '-',
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)?,
        _ => character,
    };
    Some(plain.to_ascii_lowercase())
}

/// The combining accents of Latin, Greek and Cyrillic, and the vowel marks of Hebrew and Arabic.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bc}' | '\u{64b}'..='\u{652}')
}

fn letters(plain: &str) -> impl Iterator<Item = char> {
    plain.chars().filter(|character| !is_accent(*character))
}

impl Typed for WordKey {
    fn prompt(&self, words: &Words) -> String {
        say!(words, "question.type-word")
    }

    fn keyboard(&self) -> Keyboard {
        Keyboard::Letters
    }

    fn judge_text(&self, text: &str) -> Outcome {
        let plain = self.spelling.plain(text);
        if plain.is_empty() {
            return Outcome::ask_again("question.nothing-typed");
        }
        // A phone's keyboard adds a full stop after two spaces.
        let is_typed = |word: &String| *word == plain || plain.strip_suffix('.') == Some(word);
        if self.right.iter().any(is_typed) {
            return Outcome::right();
        }
        if !self.opposites.is_empty() && !self.opposites.iter().any(is_typed) {
            return Outcome::ask_again("question.type-yes-or-no");
        }
        let known = self.feedback.iter().find(|(wrong, _)| *wrong == plain);
        if known.is_none() && self.right.iter().any(|right| letters(right).eq(letters(&plain))) {
            return Outcome::new(Grade::Partial, "question.accents");
        }
        Outcome::wrong(known.map(|(_, html)| html))
    }
}
