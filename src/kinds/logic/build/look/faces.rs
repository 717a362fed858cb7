//! What is drawn for each value, and what it is called.

use super::{LookKeys, entries};
use crate::base::fault::Fault;
use crate::expr::build::Value;
use crate::fixture::Cited;
use crate::fixture::board::Layer;
use crate::kinds::logic::play::look::Name;
use crate::kinds::logic::play::puzzle::{Puzzle, Token};
use crate::play::board::build::faces::{colour, initials, picture, symbol_names};
use crate::play::board::{Face, Glyph, Spot, Wash};
use crate::source::{At, nearest};

/// More words than this could not be told apart by their tints.
const MAX_TINTED: usize = 9;
/// A longer word is too small to read in a cell, so its first letters stand for it.
const MAX_WORD_IN_CELL: usize = 5;
/// The numbers that a link or a border shows as so many lines.
const LINE_COUNTS: [&str; 4] = ["0", "1", "2", "3"];

type Faces = (Vec<Vec<Face>>, Vec<Vec<Name>>);

/// As a key of `symbols` or `names` has it.
fn written(token: &Token) -> &str {
    match token {
        Token::Nothing => "none",
        Token::Truth(true) => "true",
        Token::Truth(false) => "false",
        Token::Number(text) | Token::Word(text) => text,
    }
}

pub fn with_minus(number: &str) -> String {
    number.strip_prefix('-').map_or_else(|| number.to_owned(), |size| format!("−{size}"))
}

impl LookKeys {
    fn symbol(&self, token: &str) -> Option<&str> {
        let found = entries(&self.symbols).iter().find(|(key, _)| key.value == token);
        found.map(|(_, symbol)| symbol.value.trim())
    }

    fn name(&self, token: &str) -> Option<&str> {
        let found = entries(&self.names).iter().find(|(key, _)| key.value == token);
        found.map(|(_, name)| name.value.trim())
    }

    /// A symbol that is meant for a number among the values leaves a clue of that number alone.
    pub(super) fn clue_face(&self, token: &str, puzzle: &Puzzle) -> Face {
        let number = Token::Number(token.to_owned());
        let is_value = puzzle.palettes.iter().any(|tokens| tokens.contains(&number));
        let symbol = self.symbol(token).filter(|_| !is_value);
        match (colour(symbol.unwrap_or(token)), symbol) {
            (Some(paint), _) => Face::token(paint, &initials(token, &[])),
            (None, Some(symbol)) => Face::symbol(symbol),
            (None, None) if token.len() > 1 => Face::text(&with_minus(token)),
            (None, None) => Face::text(token),
        }
    }
}

pub fn read(keys: &LookKeys, puzzle: &Puzzle) -> Faces {
    let spot = puzzle.places.first().map_or(Spot::Named(0), |place| place.spot);
    let palettes = puzzle.palettes.iter().map(|tokens| Palette { keys, tokens, spot });
    palettes.map(|palette| (palette.faces(), palette.names())).unzip()
}

/// A genre may name a value that this puzzle has no use for.
pub fn check(
    keys: &LookKeys,
    puzzle: &Puzzle,
    layers: &[Layer],
    cited: &mut Cited,
) -> Result<(), Vec<Fault>> {
    let mut values: Vec<_> = puzzle.palettes.iter().flatten().map(written).collect();
    values.sort_unstable();
    values.dedup();
    let in_layers = layers.iter().flat_map(|layer| &layer.values).map(Value::to_string);
    let mut faults = Vec::new();
    for (table, others) in [(&keys.symbols, in_layers.collect()), (&keys.names, Vec::new())] {
        for (key, text) in entries(table) {
            let is_known = values.contains(&key.value.as_str()) || others.contains(&key.value);
            if !is_known && !cited.is_in_genre(&key.span) {
                faults.push(Fault::unknown(key.span.clone(), "value", &key.value, &values));
            }
            faults.extend(text.name("this").err());
        }
    }
    let symbols = entries(&keys.symbols).iter();
    cited.warnings.extend(symbols.filter_map(|(_, symbol)| misspelt_symbol(symbol)));
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

/// Any text is a symbol, but one that is nearly the name of a picture is likely a slip.
fn misspelt_symbol(symbol: &At<String>) -> Option<Fault> {
    /// A shorter word is near to some name by chance.
    const MIN_LETTERS: usize = 4;
    let text = symbol.value.trim();
    let names = symbol_names();
    if text.chars().count() < MIN_LETTERS || names.contains(&text) || colour(text).is_some() {
        return None;
    }
    let near = nearest(text, &names)?;
    let warning = symbol.fault(format!("`{text}` is no picture, so it is drawn as text"));
    Some(warning.help(format!("did you mean `{near}`?")))
}

struct Palette<'a> {
    keys: &'a LookKeys,
    tokens: &'a [Token],
    /// One of the board's places.
    spot: Spot,
}

impl Palette<'_> {
    fn faces(&self) -> Vec<Face> {
        let words = self.tokens.iter().filter_map(|token| match token {
            Token::Word(word) => Some(self.keys.name(word).unwrap_or(word)),
            _ => None,
        });
        let words: Vec<_> = words.collect();
        self.tokens.iter().map(|token| self.face(token, &words)).collect()
    }

    fn face(&self, token: &Token, words: &[&str]) -> Face {
        if let Some(symbol) = self.keys.symbol(written(token)) {
            return match (colour(symbol), token) {
                (Some(paint), Token::Word(word)) => {
                    Face::painted(paint, &initials(self.keys.name(word).unwrap_or(word), words))
                }
                (Some(paint), Token::Number(number)) => Face::painted(paint, &with_minus(number)),
                (Some(paint), _) => Face { wash: Wash::Paint(paint), ..Face::default() },
                (None, _) => Face::symbol(symbol),
            };
        }
        match token {
            Token::Nothing | Token::Truth(false) => Face::of(Glyph::Cross),
            Token::Truth(true) if self.spot.is_line() => Face::of(Glyph::Lines(1)),
            Token::Truth(true) if matches!(self.spot, Spot::Named(_)) => Face::text("✓"),
            Token::Truth(true) => Face::symbol("shade"),
            Token::Number(number) if self.counts_lines() => match number.parse() {
                Ok(count @ 1..) => Face::of(Glyph::Lines(count)),
                _ => Face::of(Glyph::Cross),
            },
            Token::Number(number) => Face::text(&with_minus(number)),
            Token::Word(word) => self.word_face(word, words),
        }
    }

    fn counts_lines(&self) -> bool {
        let counts = || self.tokens.iter().map(written);
        self.spot.is_line()
            && counts().all(|count| LINE_COUNTS.contains(&count))
            && counts().any(|count| count == "0")
    }

    /// `words` are what the palette's words are called.
    fn word_face(&self, value: &str, words: &[&str]) -> Face {
        let word = self.keys.name(value).unwrap_or(value);
        let mut short = initials(word, words);
        if matches!(self.spot, Spot::Node(_)) {
            // A capital could be taken for the node's name.
            short = word.chars().take(short.chars().count()).collect();
        }
        let is_in_table = matches!(self.spot, Spot::Named(_));
        let longest = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
        if let Some(paint) = colour(value) {
            let face = Face::painted(paint, &short);
            let has_room =
                (is_in_table || self.keys.map.is_some()) && matches!(face.glyph, Glyph::Text(_));
            return if has_room {
                Face { glyph: Glyph::Text(word.to_owned()), ..face }
            } else {
                face
            };
        }
        let fits = is_in_table || longest <= MAX_WORD_IN_CELL && !self.spot.is_line();
        let glyph = Glyph::Text(if fits { word.to_owned() } else { short.clone() });
        let index = words.iter().position(|other| *other == word).unwrap_or(0);
        let wash = match words.len() {
            // Single letters are read as easily as digits.
            _ if longest == 1 => Wash::None,
            2 => Wash::Tint([6, 0][index]),
            3..=MAX_TINTED if !is_in_table => Wash::Tint(index),
            _ => Wash::None,
        };
        Face { wash, glyph, short }
    }

    fn names(&self) -> Vec<Name> {
        self.tokens.iter().map(|token| self.name(token)).collect()
    }

    fn name(&self, token: &Token) -> Name {
        if let Some(name) = self.keys.name(written(token)) {
            return Name::Text(name.to_owned());
        }
        let is_true = match token {
            Token::Word(word) => return Name::Text(word.clone()),
            Token::Number(number) => return Name::Text(with_minus(number)),
            Token::Nothing => return Name::Key("logic.value.empty".to_owned()),
            Token::Truth(is_true) => *is_true,
        };
        let usual = match self.spot {
            Spot::Named(_) => ["logic.value.false", "logic.value.true"],
            spot if spot.is_line() => ["logic.value.undrawn", "logic.value.drawn"],
            _ => ["logic.value.empty", "logic.value.shaded"],
        };
        let key = match self.keys.symbol(written(token)) {
            None | Some("shade" | "cross" | "dot") => usual[usize::from(is_true)],
            Some("disc") => "logic.picture.disc",
            Some("circle") => "logic.picture.circle",
            Some(symbol) => match picture(symbol) {
                Some(picture) => picture.key,
                None => return Name::Text(symbol.to_owned()),
            },
        };
        Name::Key(key.to_owned())
    }
}
