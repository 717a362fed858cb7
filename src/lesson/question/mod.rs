//! Reads a `question` block: what it asks, its hints, its figure, and then its `marking`.

mod answer;
mod cases;
mod choices;
mod feedback;
mod formula;
mod marking;
mod matching;
mod number;
mod open;
mod options;
mod order;
mod paper;
mod pick;
mod table;
mod word;

use std::sync::Arc;

use super::embed::{self, Answer, BlockType, Content};
use super::prose::Prose;
use crate::base::fault::Fault;
use crate::fixture::{Fixture, Interactive, Part, Pick};
use crate::play::question::Question;
use crate::scene::Html;
use crate::source::{At, Table, TextOr};
use answer::Resolver;
use marking::QuestionType;

/// The picture that a question is about. Most have none, and then all this is empty.
#[derive(Default)]
struct Figure {
    parts: Vec<Part>,
    fixtures: Vec<Arc<Fixture>>,
    /// The things to pick on it.
    picks: Option<At<Pick>>,
}

pub fn read(keys: &mut Table, prose: &mut Prose) -> Result<Content, Vec<Fault>> {
    let text = read_ask(keys, prose)?;
    let hints = read_hints(keys, prose)?;
    let explanation = match keys.take("explain")? {
        Some(explanation) => Html::trusted(prose.blocks(&explanation)),
        None => Html::trusted(String::new()),
    };
    let stated_type = QuestionType::take(keys)?;
    // A table's `use` gives its rows.
    let is_table = stated_type.as_ref().is_some_and(|stated| stated.value == QuestionType::Table);
    let figure = if is_table { Figure::default() } else { read_figure(keys, prose)? };
    let mut resolver = Resolver::new(prose.lookup);
    for fixture in figure.fixtures {
        resolver.note_use(fixture);
    }
    let marking = marking::read(stated_type, keys, figure.picks.as_ref(), prose, &mut resolver)?;
    prose.warnings.append(&mut resolver.warnings);
    let view = marking.question_type.name().to_owned();
    let answer = (marking.question_type != QuestionType::Open)
        .then(|| Answer { text: marking.answer.clone(), is_proved: marking.is_proved });
    let part = if prose.sheet.is_some() {
        let pick = figure.picks.as_ref().map(|pick| &pick.value);
        Part::Task(paper::task(&marking, pick, &explanation, prose.words))
    } else {
        let meaning = marking.meaning;
        let question = Question { key: marking.key, hints, explanation };
        let widget = Interactive::new(question, prose.words);
        Part::Interactive(Interactive { is_exercise: true, meaning, ..widget })
    };
    Ok(Content {
        block_type: BlockType::Question,
        default_id: "question".to_owned(),
        view,
        fixtures: resolver.used,
        text,
        figure: figure.parts,
        parts: vec![part],
        answer,
    })
}

/// What is asked, as HTML.
fn read_ask(keys: &mut Table, prose: &mut Prose) -> Result<String, Vec<Fault>> {
    let ask = keys.require::<At<String>>("ask")?;
    if ask.value.trim().is_empty() {
        return Err(ask.fault("`ask` is empty").into());
    }
    Ok(prose.blocks(&ask))
}

/// Both `hint` and `hints` take one text or a list.
fn read_hints(keys: &mut Table, prose: &mut Prose) -> Result<Vec<Html>, Vec<Fault>> {
    let mut hints = Vec::new();
    for key in ["hint", "hints"] {
        if let Some(given) = keys.take::<At<TextOr<_>>>(key)? {
            for hint in given.into_list().value {
                hints.push(Html::trusted(prose.blocks(&hint)));
            }
        }
    }
    Ok(hints)
}

fn read_figure(keys: &mut Table, prose: &mut Prose) -> Result<Figure, Vec<Fault>> {
    let fixture_name = keys.take::<At<String>>("use")?;
    let thing_to_pick = keys.take::<At<String>>("pick")?;
    match (fixture_name, thing_to_pick) {
        (None, None) => Ok(Figure::default()),
        (None, Some(thing)) => {
            Err(thing.fault("`pick` needs `use`, to say which puzzle to pick on").into())
        }
        (Some(name), Some(thing)) => figure_to_pick_on(&name, &thing, prose),
        (Some(name), None) => figure_of_view(&name, keys, prose),
    }
}

/// The fixture `name`, with a label on each `thing`.
fn figure_to_pick_on(
    name: &At<String>,
    thing: &At<String>,
    prose: &Prose,
) -> Result<Figure, Vec<Fault>> {
    let fixture = prose.lookup.fixture(name)?;
    let pick = fixture.pick(thing, prose.words)?;
    // On paper the task brings the figure, since the key marks it.
    let parts = if prose.sheet.is_some() { Vec::new() } else { vec![Part::Scene(pick.to_tap())] };
    Ok(Figure { parts, fixtures: vec![fixture], picks: Some(thing.with(pick)) })
}

/// The view of the fixture `name` that the key `show` asks for.
fn figure_of_view(
    name: &At<String>,
    keys: &mut Table,
    prose: &mut Prose,
) -> Result<Figure, Vec<Fault>> {
    let names = name.with(vec![name.clone()]);
    let view = embed::show_view(&names, BlockType::Question, keys, prose)?;
    if embed::find_widget(&view.parts).is_some() {
        let message = format!("a question cannot hold the view `{}`, which is played", view.name);
        return Err(name.fault(message).help("put it in a `puzzle` block of its own").into());
    }
    Ok(Figure { parts: view.parts, fixtures: view.fixtures, picks: None })
}
