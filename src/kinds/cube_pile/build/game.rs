//! Reads the settings of a `game` embed, and gives each round its four options.

use super::views::{self, Solved};
use crate::base::fault::Fault;
use crate::fixture::{Interactive, Kind, Part, Request, Shown};
use crate::kinds::cube_pile::play::Widgets;
use crate::kinds::cube_pile::play::picture;
use crate::kinds::cube_pile::play::pile::Pile;
use crate::kinds::cube_pile::play::round::Count;
use crate::play::rounds::Settings;
use crate::source::{self, At};

const OPTIONS: usize = 4;
const MAX_ROUNDS: usize = 50;

pub fn show(_: &Solved, request: &mut Request) -> Shown {
    let (piles, keys) = (request.all::<Pile>()?, &mut *request.keys);
    let mut setting = |key, usual: u32, range| -> Result<u32, Vec<Fault>> {
        Ok(keys
            .take::<At<i64>>(key)?
            .map_or(Ok(usual), |value| value.within(&format!("`{key}`"), range))?)
    };
    let count = setting("rounds", piles.len() as u32, 1..=piles.len() as u32)? as usize;
    let settings = Settings {
        points: setting("points", 200, 1..=1_000_000)?,
        misses: setting("misses", 1, 0..=OPTIONS as u32 - 1)? as usize,
    };
    let seed = setting("seed", 0, 0..=u32::MAX)?;
    if count > MAX_ROUNDS {
        return Err(request
            .fixtures
            .fault(format!("a game has at most {MAX_ROUNDS} rounds"))
            .into());
    }
    let given = request.keys.take::<At<Vec<At<Vec<At<i64>>>>>>("options")?;
    if let Some(given) = given.as_ref().filter(|given| given.value.len() != count) {
        let fault = given.fault(format!("`options` needs a list for each of the {count} rounds"));
        return Err(fault.help("an empty list lets the build choose that round's options").into());
    }
    let has_scanner = views::has_scanner(&piles[..count], request)?;
    let mut rounds = Vec::new();
    for (index, Solved { puzzle: pile, .. }) in piles[..count].iter().enumerate() {
        let options = match given
            .as_ref()
            .map(|given| &given.value[index])
            .filter(|own| !own.value.is_empty())
        {
            Some(own) => checked_options(own, pile)?,
            None => derived_options(pile, &format!("{seed} {index} {}", pile.meaning())),
        };
        rounds.push(Count { pile: pile.clone(), options, has_scanner });
    }
    let options: String =
        rounds.iter().flat_map(|round| &round.options).map(|option| format!(" {option}")).collect();
    let meaning = format!("{}{options}", settings.misses);
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        meaning,
        ..Interactive::new(Widgets::Game(rounds, settings), request.words)
    })])
}

fn checked_options(given: &At<Vec<At<i64>>>, pile: &Pile) -> Result<Vec<i32>, Fault> {
    let mut options = Vec::new();
    for option in &given.value {
        let total = option.within("an option", 1..=9999)?;
        if options.contains(&total) {
            return Err(option.fault(format!("duplicate option: {total} is already there")));
        }
        options.push(total);
    }
    match options.len() {
        OPTIONS if options.contains(&pile.total()) => Ok(options),
        OPTIONS => Err(given
            .fault(format!("no option is right: this round's pile has {} cubes", pile.total()))),
        length => Err(given.fault(format!("a round has {OPTIONS} options, and this has {length}"))),
    }
}

/// Typical mistakes first, then near misses. The seed sets both the right option's place and how
/// many options are smaller, since "always the largest" would give it away too.
fn derived_options(pile: &Pile, seed: &str) -> Vec<i32> {
    let draw = |what: &str| source::digest([seed, what]);
    let total = pile.total();
    let visible = picture::visible_cubes(pile).len();
    let as_block = pile.in_layer(0) * pile.tallest() as usize;
    let mistakes =
        [visible, pile.faces(), pile.in_layer(0), total as usize - pile.hidden(), as_block]
            .map(|count| count as i32);
    let mut near: Vec<i32> = (total - 4..=total + 4).collect();
    near.sort_by_key(|option| draw(&format!("near {option}")));
    let smaller = (draw("rank") % OPTIONS.min(total as usize) as u128) as usize;
    let mut options = vec![total];
    for option in mistakes.into_iter().chain(near) {
        let wanted = if option < total { smaller } else { OPTIONS - 1 - smaller };
        let found = options.iter().filter(|other| other.cmp(&&total) == option.cmp(&total)).count();
        if option > 0 && found < wanted && !options.contains(&option) {
            options.push(option);
        }
    }
    options.sort_by_key(|option| draw(&format!("place {option}")));
    options
}
