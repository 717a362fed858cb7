//! What a puzzle gets by being an exact cover: hints, and a replay of the search.

mod hint;
mod replay;

pub use hint::hint;
pub use replay::Replay;

use super::drawn::Drawn;
use crate::base::words::Words;
use crate::engine::cover::Cover;
use crate::scene::figure::Figure;
use crate::scene::grid::Place;

/// How a puzzle names and draws the items and options of its exact-cover problem.
pub trait CoverModel {
    type Piece: Clone + PartialEq;

    fn cover(&self) -> &Cover;
    /// The piece that each option puts on the board.
    fn options(&self) -> &[Self::Piece];
    fn item_place(&self, item: usize) -> Place;
    /// Where a learner selects the piece of this option, once it is on the board.
    fn option_place(&self, option: usize) -> Place;
    fn item_name(&self, item: usize, words: &Words) -> String;
    fn option_name(&self, option: usize, words: &Words) -> String;
    fn picture(&self, drawn: Vec<Drawn<Self::Piece>>, at: Option<Place>, words: &Words) -> Figure;

    /// Whether it knows, with no search, that these options have no completion.
    fn is_hopeless(&self, _taken: &[usize]) -> bool {
        false
    }
    /// A short name for the piece of this option, once it is on the board.
    fn placed_name(&self, option: usize, words: &Words) -> String;

    fn pieces(&self, options: &[usize]) -> Vec<Self::Piece> {
        options.iter().map(|option| self.options()[*option].clone()).collect()
    }
}
