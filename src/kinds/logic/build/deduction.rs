//! The views that show reasoning: `candidates` and `walkthrough`.

use super::kind::filling;
use super::read::Logic;
use crate::engine::logic::Model;
use crate::fixture::{Interactive, Part, Request, Shown};
use crate::kinds::logic::play::Widgets;
use crate::kinds::logic::play::figure::Drawing;
use crate::kinds::logic::play::puzzle::{Entry, Puzzle};
use crate::kinds::logic::play::walkthrough::{Ending, Walkthrough};
use crate::play::board::Spot;
use crate::scene::{Block, Row, Scene, Table};

type Solved = crate::fixture::Solved<Logic>;

/// A longer table is folded away, under a board that has the same as pencil marks.
const MAX_ROWS_SHOWN: usize = 16;

pub fn candidates(solved: &Solved, request: &mut Request) -> Shown {
    let (puzzle, words) = (&solved.puzzle.puzzle, request.words);
    let opening = puzzle.model.opening();
    let (mut rows, mut drawing) = (Vec::new(), Drawing::default());
    let places = puzzle.model.candidates(&opening).into_iter().enumerate();
    for (place, values) in places.filter(|(place, _)| opening[*place].is_none()) {
        let names: Vec<_> =
            values.iter().map(|value| puzzle.value_name(place, *value, words)).collect();
        let choices = match names.is_empty() {
            true => say!(words, "logic.candidates.none"),
            false => names.join(words.get("list.comma")),
        };
        let name = puzzle.spot_name(puzzle.places[place].spot, words);
        rows.push(Row::plain([name, choices, names.len().to_string()]));
        // With two values, to mark both says nothing.
        if values.len() < 2 || puzzle.model.sizes[place] > 2 {
            drawing.marks.extend(values.into_iter().map(|value| Entry { place, value }));
        }
    }
    if rows.is_empty() {
        return Err(request.fixtures.fault("this board has nothing left to fill in").into());
    }
    let is_long = rows.len() > MAX_ROWS_SHOWN;
    let caption = say!(words, "logic.candidates.caption");
    let head = ["logic.candidates.place", "logic.candidates.values", "logic.candidates.count"];
    let table =
        Block::Table(Table { caption, head: head.map(|key| say!(words, key)).into(), rows });
    let figure = puzzle.draw(&drawing, words);
    Ok(match puzzle.places[0].spot {
        Spot::Named(_) => vec![table.into()],
        _ if is_long => vec![
            figure.into(),
            Part::Fold(say!(words, "logic.candidates.table"), vec![table.into()]),
        ],
        _ => vec![Part::Scene(Scene::new(figure, vec![table]))],
    })
}

pub fn walkthrough(solved: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let walkthrough = walk_through(solved);
    let mut lines: Vec<_> =
        walkthrough.steps.iter().map(|step| walkthrough.tell(step, words)).collect();
    lines.push(walkthrough.last_word(words));
    let figure = walkthrough.figure(walkthrough.steps.len(), None, words);
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        fallback: Some(Scene::new(figure, vec![Block::list(&lines)])),
        ..Interactive::new(Widgets::Walkthrough(walkthrough), words)
    })])
}

fn walk_through(Solved { puzzle: Logic { puzzle, .. }, solution }: &Solved) -> Walkthrough {
    let (model, solutions) = (&puzzle.model, &solution.solutions);
    let is_unique = solutions.count.is_one();
    let only =
        solutions.listed.first().filter(|_| is_unique == Some(true)).map(|only| filling(only));
    let steps = model.deduce(only.as_deref());
    let mut position = model.opening();
    for (place, value) in steps.iter().flat_map(|step| step.entries()) {
        position[place] = Some(value);
    }
    let ending = match position.into_iter().collect::<Option<Vec<_>>>() {
        Some(filling) if model.allows(&filling) => Ending::Solved,
        Some(_) => Ending::Impossible,
        None if solutions.listed.len() > 1 => Ending::Open,
        None if is_unique == Some(false) && solutions.listed.is_empty() => Ending::Impossible,
        None => Ending::Stuck,
    };
    // The reasoning is done, so the page needs no terms.
    let model =
        Model { sizes: model.sizes.clone(), givens: model.givens.clone(), ..Model::default() };
    Walkthrough { puzzle: Puzzle { model, ..puzzle.clone() }, steps, ending }
}
