//! Reads the settings of a `game` embed, and gives each round its four options.

use super::views::{self, Solved};
use crate::base::fault::Fault;
use crate::fixture::{Interactive, Kind, Part, Request, Shown};
use crate::kinds::cube_pile::play::pile::Pile;
use crate::kinds::cube_pile::play::round::PileRound;
use crate::kinds::cube_pile::play::{Widgets, picture};
use crate::play::rounds::Settings;
use crate::source::{self, At};

const OPTIONS: usize = 4;
const MAX_OPTION: i32 = 9999;
const MAX_ROUNDS: usize = 50;
const MAX_POINTS: u32 = 1_000_000;
const USUAL: Settings = Settings { points: 200, misses: 1 };
/// How far from the total a near miss may be.
const NEAR: i32 = 4;

/// One round's options, as the author wrote them.
type OwnOptions = At<Vec<At<i64>>>;

pub fn show(_: &Solved, request: &mut Request) -> Shown {
    let mut piles = request.all::<Pile>()?;
    let count = request.number("rounds", 1..=piles.len())?.unwrap_or(piles.len());
    piles.truncate(count);
    let settings = Settings {
        points: request.number("points", 1..=MAX_POINTS)?.unwrap_or(USUAL.points),
        misses: request.number("misses", 0..=OPTIONS - 1)?.unwrap_or(USUAL.misses),
    };
    let seed = request.number("seed", 0..=u32::MAX)?.unwrap_or(0);
    if count > MAX_ROUNDS {
        let message = format!("a game has at most {MAX_ROUNDS} rounds");
        return Err(request.fixtures.fault(message).into());
    }
    let own = read_own_options(count, request)?;
    let has_scanner = views::has_scanner(&piles, request)?;
    let mut rounds = Vec::new();
    for (index, Solved { puzzle: pile, .. }) in piles.into_iter().enumerate() {
        let options = match own.get(index) {
            Some(own) if !own.value.is_empty() => checked_options(own, pile)?,
            _ => derived_options(pile, &format!("{seed} {index} {}", pile.meaning())),
        };
        rounds.push(PileRound { pile: pile.clone(), options, has_scanner });
    }
    let mut meaning = settings.misses.to_string();
    for option in rounds.iter().flat_map(|round| &round.options) {
        meaning.push_str(&format!(" {option}"));
    }
    let game = Interactive::new(Widgets::Game(rounds, settings), request.words);
    Ok(vec![Part::Interactive(Interactive { is_exercise: true, meaning, ..game })])
}

/// A list for each round, or none at all.
fn read_own_options(rounds: usize, request: &mut Request) -> Result<Vec<OwnOptions>, Vec<Fault>> {
    match request.keys.take::<At<Vec<OwnOptions>>>("options")? {
        None => Ok(Vec::new()),
        Some(lists) if lists.value.len() == rounds => Ok(lists.value),
        Some(lists) => {
            let message = format!("`options` needs a list for each of the {rounds} rounds");
            let help = "an empty list lets the build choose that round's options";
            Err(lists.fault(message).help(help).into())
        }
    }
}

fn checked_options(given: &OwnOptions, pile: &Pile) -> Result<Vec<i32>, Fault> {
    let mut options = Vec::new();
    for option in &given.value {
        let total = option.within("an option", 1..=MAX_OPTION)?;
        if options.contains(&total) {
            return Err(option.fault(format!("duplicate option: {total} is already there")));
        }
        options.push(total);
    }
    let length = options.len();
    if length != OPTIONS {
        return Err(given.fault(format!("a round has {OPTIONS} options, and this has {length}")));
    }
    let total = pile.total();
    if !options.contains(&total) {
        return Err(given.fault(format!("no option is right: this round's pile has {total} cubes")));
    }
    Ok(options)
}

/// What learners count when they do not count the cubes.
fn typical_mistakes(pile: &Pile) -> [i32; 5] {
    let visible = picture::visible_cubes(pile).len();
    let columns = pile.in_layer(0);
    let not_hidden = pile.total() as usize - pile.hidden();
    let as_block = columns * pile.tallest() as usize;
    [visible, pile.faces(), columns, not_hidden, as_block].map(|count| count as i32)
}

/// Typical mistakes first, then near misses. The seed sets both the right option's place and how
/// many options are smaller, since "always the largest" would give it away too.
fn derived_options(pile: &Pile, seed: &str) -> Vec<i32> {
    let total = pile.total();
    let mut near: Vec<i32> = (total - NEAR..=total + NEAR).collect();
    near.sort_by_key(|option| source::digest([seed, &format!("near {option}")]));
    let ranks = OPTIONS.min(total as usize) as u128;
    let mut smaller_wanted = (source::digest([seed, "rank"]) % ranks) as usize;
    let mut larger_wanted = OPTIONS - 1 - smaller_wanted;
    let mut options = vec![total];
    for option in typical_mistakes(pile).into_iter().chain(near) {
        let wanted = if option < total { &mut smaller_wanted } else { &mut larger_wanted };
        if option > 0 && *wanted > 0 && !options.contains(&option) {
            options.push(option);
            *wanted -= 1;
        }
    }
    options.sort_by_key(|option| source::digest([seed, &format!("place {option}")]));
    options
}
