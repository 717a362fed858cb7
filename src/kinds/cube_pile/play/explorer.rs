//! The explorer: peel a pile's layers off from the top, and count them as they go.

use super::pile::Pile;
use super::{figure, round};
use crate::base::words::Words;
use crate::play::stepper::{Stepper, Steps};
use crate::scene::{Block, Scene, Tone};

pub struct Explorer {
    pub pile: Pile,
}

impl Steps for Explorer {
    /// A step peels off one layer.
    fn last(&self) -> usize {
        self.pile.tallest() as usize
    }

    fn scene(&self, stepper: Stepper, words: &Words) -> Scene {
        let (pile, left) = (&self.pile, self.pile.tallest() - stepper.at as i32);
        let bared = pile
            .cubes()
            .into_iter()
            .filter(|cube| cube[2] + 1 == left && pile.is_hidden(*cube))
            .count();
        let (tone, key) = match () {
            () if stepper.at == 0 => (Tone::Plain, "cube-pile.explorer.start"),
            () if left == 0 => (Tone::Good, "cube-pile.explorer.end"),
            () if bared == 0 => (Tone::Plain, "cube-pile.explorer.peeled"),
            () => (Tone::Plain, "cube-pile.explorer.bared"),
        };
        let status = say!(
            words,
            key,
            number = left + 1,
            count = pile.in_layer(left),
            bared = bared,
            total = pile.total()
        );
        let peeled = round::sum((left..pile.tallest()).rev().map(|z| pile.in_layer(z)));
        let blocks = vec![
            stepper.buttons(None, words),
            Block::status(tone, &status),
            Block::Counters(vec![(say!(words, "cube-pile.explorer.so-far"), peeled)]),
        ];
        Scene::new(
            figure::draw(pile, left, true, say!(words, "cube-pile.figure.peeled", count = left)),
            blocks,
        )
    }
}
