//! Turns a way through positions into moves.

use crate::engine::states::{Datum, Outcome, Position, Program};

/// The rules could not be worked out at the end of this way from the opening.
pub struct Stumble {
    pub way: Vec<Position>,
}

/// For each step, the index of its cheapest move among those that are allowed.
pub fn moves_along(program: &Program, way: &[Position]) -> Outcome<Vec<usize>> {
    let mut moves = Vec::new();
    for step in way.windows(2) {
        let offers = program.offers(&step[0])?;
        let allowed = offers.iter().filter(|offer| offer.is_allowed()).enumerate();
        let fitting = allowed
            .filter(|(_, offer)| Datum::are_alike(&program.after(&step[0], offer), &step[1]));
        let (index, _) =
            fitting.min_by_key(|(_, offer)| offer.cost).expect("a search took this step");
        moves.push(index);
    }
    Ok(moves)
}
