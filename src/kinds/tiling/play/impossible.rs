//! Hints for a board that has no tiling. The first two lead towards the proof, and the third gives it.

use serde::{Deserialize, Serialize};

use super::board::{Board, Tile};
use crate::base::words::Words;
use crate::play::hint::Hint;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    Area {
        /// If each has a count.
        of_pieces: Option<usize>,
    },
    Colouring,
    /// Every choice was tried.
    Search,
}

impl Proof {
    /// `None` if there is nothing to it but trying every choice.
    pub fn hint(self, board: &Board, words: &Words) -> Option<Hint<Tile>> {
        let open = board.open_cells(&[]);
        let cells = open.size();
        let dark = open.dark_cells();
        let light = cells - dark;
        let [look, why, answer] = match self {
            Self::Area { of_pieces } => [
                say!(words, "tiling.hint.count"),
                say!(words, "tiling.hint.add-up", cells = cells),
                match of_pieces {
                    Some(area) => say!(words, "tiling.reason.area", area = area, cells = cells),
                    None => say!(words, "tiling.reason.no-sum", cells = cells),
                },
            ],
            Self::Colouring => [
                say!(words, "tiling.hint.colour"),
                say!(words, "tiling.hint.compare", dark = dark, light = light),
                say!(words, "tiling.reason.colouring", dark = dark, light = light),
            ],
            Self::Search => return None,
        };
        Some(Hint {
            place: None,
            look,
            why,
            stuck_at: None,
            choices: Vec::new(),
            answer,
            next: None,
        })
    }
}
