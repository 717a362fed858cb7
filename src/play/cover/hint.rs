//! Turns the exact-cover engine's advice into a hint.

use super::CoverModel;
use crate::base::words::Words;
use crate::engine::cover::{Advice, LookAhead, Opening};
use crate::play::hint::{Hint, Move};

/// A longer list of items is no help.
const MAX_NAMED: usize = 3;

/// There is none for a solution, or for pieces that break a rule.
pub fn hint<M: CoverModel>(
    model: &M,
    pieces: &[M::Piece],
    words: &Words,
) -> Option<Hint<M::Piece>> {
    let mut taken = Vec::new();
    for piece in pieces {
        taken.push(model.options().iter().position(|option| option == piece)?);
    }
    Some(match model.cover().advise(&taken, &|taken| model.is_hopeless(taken))? {
        Advice::Impossible => Hint { place: None, why: say!(words, "hint.impossible"), next: None },
        Advice::TakeBack { options, is_enough } => {
            let key = if is_enough { "hint.stuck" } else { "hint.stuck-deep" };
            Hint {
                place: options.last().map(|last| model.option_place(*last)),
                why: say!(words, key, advice = model.say_take_back(&options, words)),
                next: Some(Move::TakeBack(model.pieces(&options))),
            }
        }
        Advice::GoOn(opening) => go_on(model, &opening, &taken, words),
    })
}

fn go_on<M: CoverModel>(
    model: &M,
    opening: &Opening,
    taken: &[usize],
    words: &Words,
) -> Hint<M::Piece> {
    let mut sentences = vec![model.say_fewest(opening.item, opening.choices.len(), taken, words)];
    if let Some(step) = &opening.sure_step {
        sentences.push(say_look_ahead(model, step, words));
    }
    if !opening.is_alive {
        sentences.push(say!(words, "hint.unsure"));
    }
    let item = opening.sure_step.as_ref().map_or(opening.item, |step| step.item);
    Hint {
        place: Some(model.item_place(item)),
        why: sentences.join(" "),
        next: opening.option.map(|option| Move::Put(model.options()[option].clone())),
    }
}

fn say_look_ahead(model: &impl CoverModel, step: &LookAhead, words: &Words) -> String {
    let item = model.item_name(step.item, words);
    let names = step.starved.iter().map(|starved| model.item_name(*starved, words));
    match names.reduce(|first, last| say!(words, "hint.or", first = first, last = last)) {
        Some(others) if step.starved.len() <= MAX_NAMED => {
            say!(words, "hint.look-ahead", item = item, others = others)
        }
        _ => say!(words, "hint.look-around", item = item),
    }
}
