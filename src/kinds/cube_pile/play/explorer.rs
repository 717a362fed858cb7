//! The explorer: peel a pile's layers off from the top, and count them as they go.

use super::pile::Pile;
use super::{figure, round};
use crate::base::words::Words;
use crate::play::stepper::{Stepper, Steps};
use crate::scene::{Block, Counter, Frame, Message, Tone};

pub struct Explorer {
    pub pile: Pile,
}

impl Explorer {
    /// With `left` layers still standing.
    fn message(&self, left: i32, words: &Words) -> Message {
        let bared = self.pile.hidden_in_layer(left - 1);
        let (tone, key) = if left == self.pile.tallest() {
            (Tone::Plain, "cube-pile.explorer.start")
        } else if left == 0 {
            (Tone::Good, "cube-pile.explorer.end")
        } else if bared == 0 {
            (Tone::Plain, "cube-pile.explorer.peeled")
        } else {
            (Tone::Plain, "cube-pile.explorer.bared")
        };
        let count = self.pile.in_layer(left);
        let total = self.pile.total();
        let text = say!(words, key, number = left + 1, count = count, bared = bared, total = total);
        Message::new(tone, &text)
    }
}

impl Steps for Explorer {
    /// A step peels off one layer.
    fn last(&self) -> usize {
        self.pile.tallest() as usize
    }

    fn frame(&self, stepper: Stepper, words: &Words) -> Frame {
        let pile = &self.pile;
        let left = pile.tallest() - stepper.at as i32;
        let peeled = round::sum((left..pile.tallest()).rev().map(|z| pile.in_layer(z)));
        let figures = vec![figure::peeled(pile, left, words)];
        let so_far = Counter::new(say!(words, "cube-pile.explorer.so-far"), peeled);
        let frame = Frame::new(figures, self.message(left, words), stepper.buttons(words));
        Frame { below: vec![Block::Counters(vec![so_far])], ..frame }
    }
}
