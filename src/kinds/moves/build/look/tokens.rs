//! What is drawn for each value.

use super::LookKeys;
use crate::base::fault::Fault;
use crate::engine::states::Datum;
use crate::fixture::Cited;
use crate::fixture::board::value_of;
use crate::kinds::moves::build::parts::Parts;
use crate::kinds::moves::build::sample::Sample;
use crate::kinds::moves::play::look::{Base, Display, Look, Token};
use crate::play::board::Face;
use crate::play::board::build::faces::{colour, initials};

/// Words take the theme's paints in this order. Dark letters can be read on each.
const PAINTS: [usize; 9] = [0, 1, 2, 3, 10, 4, 11, 9, 8];
const WHITE: usize = 6;
const BLACK: usize = 7;
const MAX_WORDS: usize = 60;

pub fn read(
    keys: &LookKeys,
    are_tiles: bool,
    look: &Look,
    parts: &Parts,
    sample: &Sample,
    cited: &mut Cited,
) -> Result<Vec<Token>, Fault> {
    let words = words_seen(look, sample);
    let names: Vec<_> = words.iter().map(|word| look.name_of(word)).collect();
    let value = |key: &str| match key {
        "true" | "false" => Datum::Flag(key == "true"),
        _ => parts.datum(&value_of(key)),
    };
    let mut tokens = Vec::new();
    for (key, path) in &keys.images.0 {
        let image = Some(cited.image(path)?);
        tokens.push(Token { image, ..token(value(&key.value), Base::Nothing, Face::default()) });
    }
    for (key, symbol) in &keys.symbols.0 {
        let (base, face) =
            of_symbol(&symbol.name("a symbol")?, &initials(look.name_of(&key.value), &names));
        tokens.push(token(value(&key.value), base, face));
    }
    tokens.push(token(Datum::Flag(true), Base::Disc(BLACK), Face::default()));
    if !are_tiles {
        for (index, (word, name)) in words.iter().zip(&names).enumerate() {
            let short =
                if name.chars().count() <= 2 { (*name).to_owned() } else { initials(name, &names) };
            let (base, face) =
                painted(colour(word).unwrap_or(PAINTS[index % PAINTS.len()]), &short);
            tokens.push(token(Datum::text(word.clone()), base, face));
        }
    }
    Ok(tokens)
}

/// Where a board holds only the players' numbers, each gets a colour.
pub fn of_players(look: &Look, sample: &Sample) -> Vec<Token> {
    let held = sample.positions.iter().flat_map(|(position, _)| look.sites.iter().zip(position));
    let mut on_board =
        held.filter(|(site, _)| matches!(site.display, Display::Token | Display::Line));
    if !on_board.all(|(_, it)| matches!(it, Datum::None | Datum::Flag(false) | Datum::Whole(1 | 2)))
    {
        return Vec::new();
    }
    let of_player = |player: usize| {
        let (base, face) = painted(PAINTS[player - 1], &player.to_string());
        token(Datum::count(player), base, face)
    };
    vec![of_player(1), of_player(2)]
}

fn token(value: Datum, base: Base, face: Face) -> Token {
    Token { value, base, face, image: None }
}

/// Those that are drawn as counters, in the order in which they are met.
fn words_seen(look: &Look, sample: &Sample) -> Vec<String> {
    let mut words = Vec::new();
    for (position, _) in &sample.positions {
        for (site, held) in look.sites.iter().zip(position) {
            let pieces = match site.display {
                Display::Token | Display::Bank { .. } => site.pieces(held),
                Display::Line => vec![held.clone()],
                _ => continue,
            };
            for piece in pieces {
                if let Datum::Text(word) = piece
                    && words.len() < MAX_WORDS
                    && !words.contains(&*word)
                {
                    words.push(String::clone(&word));
                }
            }
        }
    }
    words
}

/// A colour, a colour and what to draw on it, or anything else alone.
fn of_symbol(symbol: &str, letters: &str) -> (Base, Face) {
    let (first, rest) = symbol.split_once(' ').unwrap_or((symbol, ""));
    match (colour(first), first) {
        (Some(paint), _) if rest.is_empty() => painted(paint, letters),
        (Some(paint), _) => (Base::Disc(paint), Face::symbol(rest.trim())),
        (None, "disc") => painted(BLACK, letters),
        (None, "circle") => painted(WHITE, letters),
        (None, "shade") => (Base::Tile, Face::default()),
        (None, _) => (Base::Nothing, Face::symbol(symbol)),
    }
}

/// `letters` tell it from other colours for those who cannot. Black and white need none.
fn painted(paint: usize, letters: &str) -> (Base, Face) {
    let face = if matches!(paint, WHITE | BLACK) { Face::default() } else { Face::text(letters) };
    (Base::Disc(paint), face)
}
