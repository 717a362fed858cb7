//! Turns the exact-cover engine's advice into a hint.

use std::cell::Cell;

use super::CoverModel;
use crate::base::words::Words;
use crate::engine::cover::{Advice, LookAhead, Opening};
use crate::play::hint::{Aim, Hint, MAX_CHOICES_DRAWN, Move};

/// A longer list of items is no help.
const MAX_NAMED: usize = 2;

/// There is none for a solution, or for pieces that break a rule.
pub fn hint<M: CoverModel>(
    model: &M,
    pieces: &[M::Piece],
    aim: &Aim<M::Piece>,
    words: &Words,
) -> Option<Hint<M::Piece>> {
    let taken = options_of(model, pieces)?;
    let known = options_of(model, aim.known)?;
    let leads_to_repeat = Cell::new(false);
    let wants = |solution: &[usize]| {
        let is_wanted = (aim.is_wanted)(&model.pieces(solution));
        if !is_wanted && solution.starts_with(&taken) {
            leads_to_repeat.set(true);
        }
        is_wanted
    };
    let is_hopeless = |taken: &[usize]| model.is_hopeless(taken);
    Some(match model.cover().advise(&taken, &is_hopeless, &wants, &known)? {
        Advice::Impossible { item, choices } => no_way(model, item, &choices, words),
        Advice::TakeBack { options, is_enough } => {
            let is_all = is_enough && options.len() == 1;
            let mut hint = take_back(model, *options.last()?, is_all, &taken, words);
            if leads_to_repeat.get() {
                hint.why = say!(words, "find.only-repeats");
            }
            hint
        }
        Advice::GoOn(opening) => go_on(model, &opening, &taken, words),
    })
}

fn options_of<M: CoverModel>(model: &M, pieces: &[M::Piece]) -> Option<Vec<usize>> {
    let mut options = Vec::new();
    for piece in pieces {
        options.push(model.options().iter().position(|option| option == piece)?);
    }
    Some(options)
}

/// Leads the learner to try the tightest item's choices, and only then tells them.
fn no_way<M: CoverModel>(
    model: &M,
    item: usize,
    choices: &[usize],
    words: &Words,
) -> Hint<M::Piece> {
    let name = model.item_name(item, words);
    let why = if choices.is_empty() { "hint.nothing-fits" } else { "hint.try-each" };
    Hint {
        place: Some(model.item_place(item)),
        look: say!(words, "hint.look", item = name),
        why: say!(words, why, item = name, count = choices.len()),
        stuck_at: None,
        choices: model.pieces(choices),
        answer: say!(words, "hint.no-way"),
        next: None,
    }
}

/// One piece at a time, so that the hint can name and select just that one.
fn take_back<M: CoverModel>(
    model: &M,
    option: usize,
    is_all: bool,
    taken: &[usize],
    words: &Words,
) -> Hint<M::Piece> {
    let piece = model.options()[option].clone();
    let name = model.placed_name(option, words);
    let starved = tightest(model, taken).filter(|(_, ways)| *ways == 0).map(|(item, _)| item);
    let why = match starved {
        Some(item) => say!(words, "hint.starved", item = model.item_name(item, words)),
        None => say!(words, "hint.dead-end"),
    };
    let answer = if is_all { "hint.take-back" } else { "hint.take-back-first" };
    Hint {
        place: Some(model.option_place(option)),
        look: say!(words, "hint.look-again", piece = name),
        why,
        stuck_at: starved.map(|item| model.item_place(item)),
        choices: vec![piece.clone()],
        answer: say!(words, answer, piece = name),
        next: Some(Move::TakeBack(piece)),
    }
}

/// The tightest item, and the number of ways to choose the first option that it still needs.
fn tightest(model: &impl CoverModel, taken: &[usize]) -> Option<(usize, usize)> {
    model.cover().tightest(&model.cover().after(taken)?)
}

fn go_on<M: CoverModel>(
    model: &M,
    opening: &Opening,
    taken: &[usize],
    words: &Words,
) -> Hint<M::Piece> {
    let item = model.item_name(opening.item, words);
    let count = opening.choices.len();
    let mut why = match &opening.sure_step {
        Some(step) => say_look_ahead(model, step, count, words),
        None if count == 1 => say!(words, "hint.only", item = item),
        None => match tightest(model, taken) {
            Some((_, ways)) if ways < count => {
                say!(words, "hint.copies", item = item, count = count, left = count + 1 - ways)
            }
            _ => say!(words, "hint.fewest", item = item, count = count),
        },
    };
    if count > MAX_CHOICES_DRAWN {
        why = format!("{why} {}", say!(words, "hint.some-drawn", count = MAX_CHOICES_DRAWN));
    }
    let key = if opening.is_alive { "hint.put" } else { "hint.put-unsure" };
    Hint {
        place: Some(model.item_place(opening.item)),
        look: say!(words, "hint.look", item = item),
        why,
        stuck_at: None,
        choices: model.pieces(&opening.choices),
        answer: say!(words, key, option = model.option_name(opening.option, words)),
        next: Some(Move::Put(model.options()[opening.option].clone())),
    }
}

fn say_look_ahead(
    model: &impl CoverModel,
    step: &LookAhead,
    count: usize,
    words: &Words,
) -> String {
    let item = model.item_name(step.item, words);
    let names = step.starved.iter().map(|starved| model.item_name(*starved, words));
    match names.reduce(|first, last| say!(words, "hint.or", first = first, last = last)) {
        Some(others) if step.starved.len() <= MAX_NAMED => {
            say!(words, "hint.ahead", item = item, count = count, others = others)
        }
        _ => say!(words, "hint.ahead-anywhere", item = item, count = count),
    }
}
