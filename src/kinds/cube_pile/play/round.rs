//! A pile as something to count: how it is put to the learner, and how its total is explained.

use serde::{Deserialize, Serialize};

use super::pile::Pile;
use super::{Hidden, figure, plan};
use crate::base::words::Words;
use crate::play::rounds::Round;
use crate::play::rules::Rules;
use crate::scene::{Block, Counter, Scene};

/// One round of the game. It holds no answer: that comes from the cubes.
#[derive(Serialize, Deserialize)]
pub struct PileRound {
    pub pile: Pile,
    pub options: Vec<i32>,
    pub has_scanner: bool,
}

/// Without the scanner, it gives the footprint and the greatest height, which the audit assumes.
pub fn to_count(pile: &Pile, has_scanner: bool, words: &Words) -> Scene {
    if has_scanner {
        let mut figures = vec![figure::scanned(pile, words)];
        figures.extend(plan::scanner(pile, Hidden::Unmarked, words));
        return Scene { figures, blocks: Vec::new() };
    }
    Scene {
        figures: vec![figure::described(pile, words), plan::footprint(pile, words)],
        blocks: vec![Block::note(&say!(words, "cube-pile.tallest", height = pile.tallest()))],
    }
}

/// "4 + 3 = 7".
pub fn sum(terms: impl Iterator<Item = usize> + Clone) -> String {
    let total: usize = terms.clone().sum();
    let written: Vec<_> = terms.map(|term| term.to_string()).collect();
    if written.len() < 2 { total.to_string() } else { format!("{} = {total}", written.join(" + ")) }
}

pub fn explanation(pile: &Pile, words: &Words) -> Scene {
    let mut figures = vec![figure::x_ray(pile, words)];
    figures.extend(plan::scanner(pile, Hidden::Marked, words));
    let layers = sum((0..pile.tallest()).map(|z| pile.in_layer(z)));
    let note = match pile.hidden() {
        0 => say!(words, "cube-pile.none-hidden"),
        count => say!(words, "cube-pile.revealed", count = count),
    };
    let counter = Counter::new(say!(words, "cube-pile.by-layers"), layers);
    Scene { figures, blocks: vec![Block::Counters(vec![counter]), Block::note(&note)] }
}

impl Round for PileRound {
    fn question(&self, words: &Words) -> String {
        say!(words, "cube-pile.how-many")
    }

    fn picture(&self, words: &Words) -> Scene {
        to_count(&self.pile, self.has_scanner, words)
    }

    fn options(&self) -> &[i32] {
        &self.options
    }

    fn is_right(&self, option: i32) -> bool {
        self.pile.accepts(&option)
    }

    fn explanation(&self, words: &Words) -> Scene {
        explanation(&self.pile, words)
    }
}
