//! A pile as something to count: how it is put to the learner, and how its total is explained.

use serde::{Deserialize, Serialize};

use super::pile::Pile;
use super::{figure, plan};
use crate::base::words::Words;
use crate::play::rounds::Round;
use crate::play::rules::{Rules, Verdict};
use crate::scene::{Block, Scene};

/// One round of the game. It holds no answer: that comes from the cubes.
#[derive(Serialize, Deserialize)]
pub struct Count {
    pub pile: Pile,
    pub options: Vec<i32>,
    pub has_scanner: bool,
}

/// Without the scanner, it gives the footprint and the greatest height, which the audit assumes.
pub fn to_count(pile: &Pile, has_scanner: bool, words: &Words) -> Scene {
    if !has_scanner {
        let note = Block::Note(say!(words, "cube-pile.tallest", height = pile.tallest()));
        return Scene {
            figures: vec![figure::described(pile, words), plan::footprint(pile, words)],
            blocks: vec![note],
        };
    }
    let mut figures =
        vec![figure::draw(pile, pile.tallest(), false, say!(words, "cube-pile.figure.scanned"))];
    figures.extend(plan::scanner(pile, false, words));
    Scene { figures, blocks: Vec::new() }
}

/// "4 + 3 = 7".
pub fn sum(terms: impl Iterator<Item = usize> + Clone) -> String {
    let written: Vec<_> = terms.clone().map(|term| term.to_string()).collect();
    if written.len() < 2 {
        terms.sum::<usize>().to_string()
    } else {
        format!("{} = {}", written.join(" + "), terms.sum::<usize>())
    }
}

pub fn explanation(pile: &Pile, words: &Words) -> Scene {
    let mut figures = vec![figure::x_ray(pile, words)];
    figures.extend(plan::scanner(pile, true, words));
    let blocks = vec![
        Block::Counters(vec![(
            say!(words, "cube-pile.by-layers"),
            sum((0..pile.tallest()).map(|z| pile.in_layer(z))),
        )]),
        Block::Note(say!(
            words,
            if pile.hidden() == 0 { "cube-pile.none-hidden" } else { "cube-pile.revealed" },
            count = pile.hidden()
        )),
    ];
    Scene { figures, blocks }
}

impl Round for Count {
    fn question(&self, words: &Words) -> (String, Scene) {
        (say!(words, "cube-pile.how-many"), to_count(&self.pile, self.has_scanner, words))
    }

    fn options(&self) -> &[i32] {
        &self.options
    }

    fn is_right(&self, option: i32) -> bool {
        self.pile.check(&option) == Verdict::Solved
    }

    fn explanation(&self, words: &Words) -> Scene {
        explanation(&self.pile, words)
    }
}
