//! Puts advice into words.

use crate::base::words::Words;
use crate::engine::cover::Advice;

impl Advice {
    /// The kind gives an item's name, the words on its number of choices, and on what to take back.
    pub fn in_words(
        &self,
        name: &dyn Fn(usize) -> String,
        fewest: &dyn Fn(usize, usize) -> String,
        take_back: &dyn Fn(&[usize]) -> String,
        words: &Words,
    ) -> String {
        const MAX_NAMED: usize = 3;
        match self {
            Self::Impossible => say!(words, "hint.impossible"),
            Self::TakeBack { options, certain } => {
                let key = if *certain { "hint.stuck" } else { "hint.stuck-deep" };
                say!(words, key, advice = take_back(options))
            }
            Self::Fewest { item, choices, sure_step, is_alive } => {
                let mut text = fewest(*item, choices.len());
                if let Some(step) = sure_step {
                    let either = |first, last| say!(words, "hint.or", first = first, last = last);
                    let others = step.starved.iter().map(|item| name(*item)).reduce(either);
                    let others = others.filter(|_| step.starved.len() <= MAX_NAMED);
                    let key = if others.is_some() { "hint.look-ahead" } else { "hint.look-around" };
                    text = text
                        + " "
                        + &say!(
                            words,
                            key,
                            item = name(step.item),
                            others = others.unwrap_or_default()
                        );
                }
                if *is_alive { text } else { text + " " + words.get("hint.unsure") }
            }
        }
    }
}
