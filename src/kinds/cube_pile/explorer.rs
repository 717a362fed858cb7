//! The explorer: peel a pile's layers off from the top, and count them as they go.

use super::pile::Pile;
use super::{figure, round};
use crate::checker::scene::{Block, Scene, Tone};
use crate::checker::stepper::Stepper;
use crate::checker::widget::{Action, Tools, Widget};
use crate::words::Words;

pub struct Explorer {
    pile: Pile,
    /// The number of layers peeled off.
    stepper: Stepper,
}

impl Explorer {
    pub fn new(pile: Pile) -> Self {
        Self { stepper: Stepper::up_to(pile.tallest() as usize), pile }
    }
}

impl Widget for Explorer {
    fn position(&self) -> Vec<i64> {
        self.stepper.position()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.stepper.restore(position)
    }

    fn act(&mut self, action: &Action, _: &Words) {
        self.stepper.act(action);
    }

    fn scene(&self, words: &Words) -> Scene {
        let (pile, left) = (&self.pile, self.pile.tallest() - self.stepper.at as i32);
        let bared = pile
            .cubes()
            .into_iter()
            .filter(|cube| cube[2] + 1 == left && pile.is_hidden(*cube))
            .count();
        let (tone, key) = match () {
            () if self.stepper.at == 0 => (Tone::Plain, "cube-pile.explorer.start"),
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
            self.stepper.buttons(None, words),
            Block::status(tone, &status),
            Block::Counters(vec![(say!(words, "cube-pile.explorer.so-far"), peeled)]),
        ];
        Scene::new(
            figure::draw(pile, left, true, say!(words, "cube-pile.figure.peeled", count = left)),
            blocks,
        )
    }

    fn is_done(&self) -> bool {
        self.stepper.is_at_end()
    }

    fn tools(&self) -> Tools {
        Tools::Tour
    }
}
