//! The view `candidates`: what each place could still hold.

use super::read::Logic;
use crate::fixture::{Part, Request, Shown};
use crate::kinds::logic::play::figure::Drawing;
use crate::kinds::logic::play::puzzle::Entry;
use crate::play::board::Spot;
use crate::scene::{Block, Row, Scene, Table};

type Solved = crate::fixture::Solved<Logic>;

/// A longer table is folded away, under a board that has the same as pencil marks.
const MAX_ROWS_SHOWN: usize = 16;

pub fn candidates(solved: &Solved, request: &mut Request) -> Shown {
    let puzzle = &solved.puzzle.puzzle;
    let words = request.words;
    let opening = puzzle.model.opening();
    let mut rows = Vec::new();
    let mut drawing = Drawing::default();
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
