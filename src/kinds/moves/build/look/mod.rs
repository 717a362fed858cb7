//! The table `[look]`, and how a puzzle looks without it.

mod board;
mod hexagons;
mod named;
mod tokens;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use super::parts::Parts;
use super::read::Moves;
use super::sample::Sample;
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::engine::states::{Offer, Refusal};
use crate::fixture::Cited;
use crate::kinds::moves::play::gesture::Gesture;
use crate::kinds::moves::play::look::{Display, Look, Site};
use crate::kinds::moves::play::puzzle::Puzzle;
use crate::play::board::{Area, Spot};
use crate::source::{At, Named};

type Texts = Named<At<String>>;

/// Places whose middles are nearer than this in height are in one row for the keyboard.
const ROW_TOLERANCE: i32 = 12;
/// With more buttons than fit these, a learner first chooses a place.
const USUAL_PAD_ROWS: usize = 2;
/// Half of the last is shown, so that a learner sees that they scroll.
const MAX_PAD_ROWS: usize = 4;
const LABELS_TRIED: usize = 4;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LookKeys {
    /// For a board: "tokens", "tiles" or "lights". For named places: "heaps", "stacks", "pegs",
    /// "jugs", "banks", "labels" or "hidden".
    style: Option<At<String>>,
    /// A style for single named places.
    #[serde(default)]
    places: Texts,
    /// How much each jug holds. By default, the most that it is seen to.
    #[serde(default)]
    capacity: Named<At<i64>>,
    /// What to draw for a value: a picture such as "knight", a colour, any text, or a colour and text.
    #[serde(default)]
    symbols: Texts,
    /// The path of a small image to draw for a value.
    #[serde(default)]
    images: Texts,
    /// What a learner reads for a value, or for the name of a place.
    #[serde(default)]
    names: Texts,
    /// How to draw a layer: "corner", "middle", "shade", "tint" or "hidden".
    #[serde(default)]
    layers: Texts,
    /// The colours of a grid's "top", "bottom", "left" and "right" edges.
    #[serde(default)]
    edges: Texts,
    /// Whether cells are hexagons. Each row is then half a cell to the right of the one above.
    hexagons: Option<At<bool>>,
    /// If false, walls are gaps.
    walls: Option<At<bool>>,
    /// Whether every other cell is grey.
    chequered: Option<At<bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Tokens,
    Tiles,
    Lights,
    Heaps,
    Stacks,
    Pegs,
    Jugs,
    Banks,
    Labels,
    Hidden,
}

/// The first three are for a board.
const STYLES: [(&str, Style); 10] = [
    ("tokens", Style::Tokens),
    ("tiles", Style::Tiles),
    ("lights", Style::Lights),
    ("heaps", Style::Heaps),
    ("stacks", Style::Stacks),
    ("pegs", Style::Pegs),
    ("jugs", Style::Jugs),
    ("banks", Style::Banks),
    ("labels", Style::Labels),
    ("hidden", Style::Hidden),
];

impl Style {
    /// One place may be a "peg".
    fn read(given: &At<String>, styles: &[(&str, Self)]) -> Result<Self, Fault> {
        let names: Vec<_> = styles.iter().map(|(name, _)| *name).collect();
        let plural = given.with(format!("{}s", given.value.trim()));
        let index = plural.keyword("style", &names).or_else(|_| given.keyword("style", &names))?;
        Ok(styles[index].1)
    }

    fn is_for_a_board(self) -> bool {
        matches!(self, Self::Tokens | Self::Tiles | Self::Lights)
    }
}

pub fn read(
    keys: &LookKeys,
    moves: &Moves,
    sample: &Sample,
    cited: &mut Cited,
) -> Result<Look, Fault> {
    let parts = &moves.parts;
    let style = read_style(keys, parts)?;
    let hidden = Site {
        name: String::new(),
        area: Area::Disc { centre: (0, 0), radius: 0 },
        display: Display::Hidden,
    };
    let mut look = Look { sites: vec![hidden; parts.place_count()], ..Look::default() };
    for (word, name) in &keys.names.0 {
        look.names.push((word.value.clone(), name.name("a name")?));
    }
    look.title = say!(cited.words, "moves.read.places");
    board::lay_out(keys, style.filter(|it| it.is_for_a_board()), parts, cited.words, &mut look)?;
    named::lay_out(keys, style.filter(|it| !it.is_for_a_board()), parts, sample, &mut look)?;
    look.plan.frame();
    look.tokens = tokens::read(keys, style == Some(Style::Tiles), &look, parts, sample, cited)?;
    if moves.program().is_game() && style != Some(Style::Tiles) {
        look.tokens.extend(tokens::of_players(&look, sample));
    }
    look.stops = stops(&look, parts, sample);
    Ok(look)
}

fn read_style(keys: &LookKeys, parts: &Parts) -> Result<Option<Style>, Fault> {
    let Some(given) = &keys.style else { return Ok(None) };
    match Style::read(given, &STYLES)? {
        style if style.is_for_a_board() && parts.layout.is_none() => {
            Err(given.fault("this style is for a grid or a graph, and there is none"))
        }
        style if !style.is_for_a_board() && parts.names.is_empty() => {
            Err(given.fault("this style is for `[places]`, and there are none"))
        }
        style => Ok(Some(style)),
    }
}

/// Lines take the focus only if some move is seen to involve one.
fn stops(look: &Look, parts: &Parts, sample: &Sample) -> Vec<Vec<usize>> {
    let is_line = |place: &usize| parts.spots[*place].is_some_and(Spot::is_line);
    let uses_lines = sample.positions.iter().any(|(position, offers)| {
        offers.iter().any(|offer| Gesture::of(offer, position, look).places.iter().any(is_line))
    });
    let places = (0..look.sites.len()).filter(|place| look.is_shown(*place));
    let mut places: Vec<_> = places.filter(|place| uses_lines || !is_line(place)).collect();
    let centre = |place: &usize| look.sites[*place].area.centre();
    places.sort_by_key(|place| centre(place).1);
    let rows = places.chunk_by(|one, other| centre(other).1 - centre(one).1 < ROW_TOLERANCE);
    let in_order = |row: &[usize]| {
        let mut row = row.to_vec();
        row.sort_by_key(|place| centre(place).0);
        row
    };
    rows.map(in_order).collect()
}

/// The columns and rows of the buttons, if taps on places cannot single out every move.
pub fn pad_for(puzzle: &Puzzle, sample: &Sample, words: &Words) -> Option<(usize, usize)> {
    let mut is_needed = false;
    let mut most = 0;
    let mut most_in_a_group = 0;
    let mut longest = 0;
    for (position, offers) in &sample.positions {
        let tried = offers.iter().filter(|offer| !matches!(offer.refusal, Some(Refusal::Unmet)));
        let tried: Vec<_> =
            tried.map(|offer| (offer, Gesture::of(offer, position, &puzzle.look))).collect();
        is_needed |= tried
            .iter()
            .any(|one| one.1.places.is_empty() || tried.iter().any(|other| hides(other, one)));
        let results: FxHashSet<_> =
            tried.iter().map(|(offer, gesture)| (gesture.places.first(), &offer.changes)).collect();
        most = most.max(results.len());
        let mut starts: Vec<_> = results.iter().map(|(start, _)| start).collect();
        starts.sort();
        let sizes: Vec<_> = starts.chunk_by(|one, other| one == other).map(<[_]>::len).collect();
        most_in_a_group = sizes.iter().copied().fold(most_in_a_group.max(sizes.len()), usize::max);
        // A label is compared with every other move's, so only some are tried.
        let label = |(offer, _): &(&Offer, Gesture)| puzzle.label(offer, offers, position, words);
        let lengths = tried.iter().rev().take(LABELS_TRIED).map(|it| label(it).chars().count());
        longest = longest.max(lengths.max().unwrap_or(0));
    }
    let columns = match longest {
        0..=14 => 4,
        15..=24 => 3,
        _ => 2,
    };
    if most > columns * USUAL_PAD_ROWS {
        most = most_in_a_group;
    }
    let rows = most.div_ceil(columns).clamp(1, MAX_PAD_ROWS);
    is_needed.then_some((columns.min(most.div_ceil(rows)).max(1), rows))
}

/// Whether all the taps of `one` fit `other` too.
fn hides(other: &(&Offer, Gesture), one: &(&Offer, Gesture)) -> bool {
    other.0.changes != one.0.changes
        && one.1.places.first().is_some_and(|first| other.1.starts_at(*first))
        && other.1.includes(&one.1.places, &[])
}
