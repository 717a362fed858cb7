//! The colours and pictures that an author can name.

use crate::play::board::{Face, Glyph, Wash};
use crate::scene::figure::Xy;

/// In the order of the theme's paints, with their other spellings and their Spanish names.
const COLOURS: [&[&str]; 12] = [
    &["blue", "azul"],
    &["orange", "naranja"],
    &["green", "verde"],
    &["purple", "violet", "morado", "violeta"],
    &["pink", "rosa"],
    &["grey", "gray", "gris"],
    &["white", "blanco"],
    &["black", "negro"],
    &["brown", "marrón"],
    &["red", "rojo"],
    &["yellow", "amarillo"],
    &["teal", "cyan", "turquesa"],
];
const GREEN: usize = 2;
const WHITE: usize = 6;
const BLACK: usize = 7;
const RED: usize = 9;
const YELLOW: usize = 10;

pub struct Picture {
    pub name: &'static str,
    /// Of what a learner calls it.
    pub key: &'static str,
    paint: Option<usize>,
    /// Polygons, each as its x's and y's in turn.
    polygons: &'static [&'static [i32]],
}

const BASE: &[i32] = &[-11, 11, 11, 11, 11, 15, -11, 15];

#[rustfmt::skip]
const PICTURES: &[Picture] = &[
    Picture { name: "queen", key: "logic.picture.queen", paint: None, polygons: &[
        &[-10, 8, -15, -9, -8, -1, -7, -13, -3, -2, 0, -15, 3, -2, 7, -13, 8, -1, 15, -9, 10, 8], BASE,
    ] },
    Picture { name: "king", key: "logic.picture.king", paint: None, polygons: &[
        &[-8, 8, -13, -2, -10, -6, -2, -4, -1, -10, -5, -10, -5, -12, -1, -12, -1, -16, 1, -16, 1, -12,
          5, -12, 5, -10, 1, -10, 2, -4, 10, -6, 13, -2, 8, 8], BASE,
    ] },
    Picture { name: "rook", key: "logic.picture.rook", paint: None, polygons: &[
        &[-8, 8, -6, -4, -10, -7, -10, -14, -6, -14, -6, -10, -2, -10, -2, -14, 2, -14, 2, -10, 6, -10,
          6, -14, 10, -14, 10, -7, 6, -4, 8, 8], BASE,
    ] },
    Picture { name: "bishop", key: "logic.picture.bishop", paint: None, polygons: &[
        &[-5, 8, -8, 1, -7, -5, -1, -12, -2, -15, 2, -15, 1, -12, 3, -10, -1, -3, 1, -2, 5, -8, 8, -3,
          8, 1, 5, 8], BASE,
    ] },
    Picture { name: "knight", key: "logic.picture.knight", paint: None, polygons: &[
        &[-8, 8, -6, 3, -1, -3, -6, -2, -10, 1, -13, -3, -6, -11, -4, -16, -1, -13, 5, -11, 9, -4, 10, 8],
        BASE,
    ] },
    Picture { name: "star", key: "logic.picture.star", paint: Some(YELLOW), polygons: &[
        &[0, -15, 4, -5, 15, -4, 7, 3, 9, 14, 0, 8, -9, 14, -7, 3, -15, -4, -4, -5],
    ] },
    Picture { name: "lamp", key: "logic.picture.lamp", paint: Some(YELLOW), polygons: &[
        &[-4, 8, -5, 4, -9, -1, -10, -6, -8, -11, -4, -14, 0, -15, 4, -14, 8, -11, 10, -6, 9, -1, 5, 4, 4, 8],
        &[-4, 10, 4, 10, 3, 15, -3, 15],
    ] },
    Picture { name: "tree", key: "logic.picture.tree", paint: Some(GREEN), polygons: &[
        &[0, -16, 9, -3, 5, -3, 13, 9, 2, 9, 2, 15, -2, 15, -2, 9, -13, 9, -5, -3, -9, -3],
    ] },
    Picture { name: "tent", key: "logic.picture.tent", paint: Some(RED), polygons: &[
        &[0, -13, 15, 13, 5, 13, 0, 1, -5, 13, -15, 13],
    ] },
    Picture { name: "flag", key: "logic.picture.flag", paint: Some(RED), polygons: &[
        &[-9, -14, 13, -6, -7, 2, -7, 15, -9, 15],
    ] },
    Picture { name: "heart", key: "logic.picture.heart", paint: Some(RED), polygons: &[
        &[0, -6, 3, -11, 8, -12, 12, -10, 14, -5, 12, 1, 0, 14, -12, 1, -14, -5, -12, -10, -8, -12, -3, -11],
    ] },
    Picture { name: "square", key: "logic.picture.square", paint: None, polygons: &[
        &[-11, -11, 11, -11, 11, 11, -11, 11],
    ] },
    Picture { name: "triangle", key: "logic.picture.triangle", paint: None, polygons: &[
        &[0, -13, 13, 11, -13, 11],
    ] },
    Picture { name: "diamond", key: "logic.picture.diamond", paint: None, polygons: &[
        &[0, -15, 12, 0, 0, 15, -12, 0],
    ] },
];

/// All that a symbol can name, in English.
pub fn symbol_names() -> Vec<&'static str> {
    let mut names = vec!["shade", "cross", "dot", "disc", "circle"];
    names.extend(PICTURES.iter().map(|picture| picture.name));
    names.extend(colour_names());
    names
}

pub fn colour_names() -> [&'static str; 12] {
    COLOURS.map(|spellings| spellings[0])
}

pub fn picture(name: &str) -> Option<&'static Picture> {
    PICTURES.iter().find(|picture| picture.name == name)
}

pub fn colour(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    COLOURS.iter().position(|names| names.contains(&word.as_str()))
}

impl Face {
    pub fn of(glyph: Glyph) -> Self {
        Self { glyph, ..Self::default() }
    }

    pub fn text(text: &str) -> Self {
        Self { short: text.to_owned(), ..Self::of(Glyph::Text(text.to_owned())) }
    }

    /// `letters` tell it from other colours for those who cannot. Black and white need none.
    pub fn painted(paint: usize, letters: &str) -> Self {
        let face = match paint {
            BLACK => Self::default(),
            WHITE => Self::of(Glyph::Disc(WHITE)),
            _ => Self::text(letters),
        };
        Self { wash: Wash::Paint(paint), ..face }
    }

    /// A coloured counter, which leaves the rest of its cell free.
    pub fn token(paint: usize, letters: &str) -> Self {
        match paint {
            BLACK | WHITE => Self::of(Glyph::Disc(paint)),
            _ => Self::painted(paint, letters),
        }
    }

    /// A picture or a mark by its name, or else the text itself.
    pub fn symbol(name: &str) -> Self {
        if let Some(Picture { paint, polygons, .. }) = picture(name) {
            let points = |run: &&[i32]| run.chunks(2).map(|xy| (xy[0], xy[1])).collect::<Vec<Xy>>();
            return Self::of(Glyph::Picture(polygons.iter().map(points).collect(), *paint));
        }
        match name {
            "shade" => Self { wash: Wash::Shade, ..Self::default() },
            "cross" => Self::of(Glyph::Cross),
            "dot" => Self::of(Glyph::Dot),
            "disc" => Self::of(Glyph::Disc(BLACK)),
            "circle" => Self::of(Glyph::Disc(WHITE)),
            _ => Self::text(name),
        }
    }
}

/// The fewest first letters that tell `word` from the others.
pub fn initials(word: &str, all: &[&str]) -> String {
    let start = |word: &str, length| word.to_lowercase().chars().take(length).collect::<String>();
    let is_enough = |length: &usize| {
        all.iter().all(|other| *other == word || start(other, *length) != start(word, *length))
    };
    let whole = word.chars().count();
    let mut letters = word.chars().take((1..whole).find(is_enough).unwrap_or(whole));
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
