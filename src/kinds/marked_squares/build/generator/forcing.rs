//! Makes a large board whose every move is forced.
//!
//! Random changes seldom take a wrong choice away on so much room. So this also aims at them: it puts
//! a new mark on a corner of a rival square, which is then no candidate.

use super::doubt::Doubt;
use super::planted::{self, Planted};
use crate::fixture::{Dice, Size};
use crate::kinds::marked_squares::play::square::Square;

const MOVES_PER_CELL: i32 = 800;
const START_TEMPERATURE: i32 = 7;
const COOLING: i32 = 4;
/// Those at the first guess count twice, since they are the hardest to be rid of.
const RIVAL_COST: i32 = 8;
/// Only the earliest are aimed at.
const RIVALS_IN_SIGHT: usize = 20;

pub fn arrangement(size: Size, fewest_marks: usize, dice: &mut Dice) -> Option<Vec<Planted>> {
    let moves = MOVES_PER_CELL * size.width * size.height;
    let mut doubt = Doubt::on(size);
    let (mut planted, mut next) = (Vec::new(), Vec::new());
    let (mut rivals, mut next_rivals) = (Vec::new(), Vec::new());
    let mut cost = i32::MAX;
    for step in 0..moves {
        next.clone_from(&planted);
        if !change(&mut next, &rivals, size, dice) {
            continue;
        }
        let at_first = doubt.find_rivals(&next, &mut next_rivals);
        let shortfall = fewest_marks.saturating_sub(next.len()) as i32;
        let next_cost =
            RIVAL_COST * (at_first + next_rivals.len()) as i32 + super::SHORTFALL_COST * shortfall;
        if next_cost == 0 {
            return Some(next);
        }
        if next_cost - dice.tails() * (START_TEMPERATURE - COOLING * step / moves) <= cost {
            std::mem::swap(&mut planted, &mut next);
            std::mem::swap(&mut rivals, &mut next_rivals);
            cost = next_cost;
        }
    }
    None
}

fn change(planted: &mut Vec<Planted>, rivals: &[Square], size: Size, dice: &mut Dice) -> bool {
    match dice.below(10) {
        0..3 if !rivals.is_empty() => {
            let rival = dice.pick(&rivals[..rivals.len().min(RIVALS_IN_SIGHT)]);
            if dice.below(3) == 0 {
                planted.swap_remove(dice.below(planted.len()));
            }
            planted::add_at(planted, dice.pick(&rival.corners()), size, dice)
        }
        // A mark stays, and gets another square.
        0..6 if !planted.is_empty() => {
            let anchor = planted.swap_remove(dice.below(planted.len())).anchor;
            planted::add_at(planted, anchor, size, dice)
        }
        _ => planted::change(planted, size, dice),
    }
}
