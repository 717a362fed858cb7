//! Reads a `question` block. Its type follows from its answer and options.

mod answer;
mod choices;
mod paper;

use super::embed::{self, Content};
use super::parts;
use super::prose::Prose;
use crate::base::fault::Fault;
use crate::fixture::{Interactive, Part};
use crate::play::question::{Key, Question};
use crate::scene::Html;
use crate::source::{At, Scalar, Table, TextOr};
use answer::{Resolver, Value};
use choices::Choices;

pub fn read<'a>(keys: &mut Table, prose: &mut Prose<'a>) -> Result<Content<'a>, Vec<Fault>> {
    let ask = keys.require::<At<String>>("ask")?;
    if ask.value.trim().is_empty() {
        return Err(ask.fault("`ask` is empty").into());
    }
    let text = prose.blocks(&ask);
    let mut hints = Vec::new();
    for key in ["hint", "hints"] {
        let given = keys.take::<At<TextOr<_>>>(key)?.map(|given| given.into_list().value);
        hints.extend(given.iter().flatten().map(|hint| Html::trusted(prose.blocks(hint))));
    }
    let explanation =
        Html::trusted(keys.take("explain")?.map(|text| prose.blocks(&text)).unwrap_or_default());
    let mut resolver = Resolver::new(prose.lookup);
    let (figure, picks) = read_figure(keys, prose, &mut resolver)?;
    let mut written = String::new();
    let (view, key) = read_key(keys, picks, &mut written, prose, &mut resolver)?;
    let meaning = match &key {
        Key::Number { right, .. } => format!("{}/{}", right.numerator, right.denominator),
        Key::Choices { options, .. } => {
            options.iter().map(|option| if option.right { '1' } else { '0' }).collect()
        }
    };
    let part = match prose.sheet {
        Some(_) => Part::Task(paper::task(&key, &written, &explanation, prose.words)),
        None => Part::Interactive(Interactive {
            is_exercise: true,
            meaning,
            ..Interactive::new(Question { key, hints, explanation }, prose.words)
        }),
    };
    Ok(Content {
        template: "question.html",
        default_id: "question".to_owned(),
        view: view.to_owned(),
        fixtures: resolver.used,
        text,
        figure,
        parts: vec![part],
    })
}

type Picks = Option<At<Vec<String>>>;

/// The picture that the question is about, and the names of the things to pick on it.
fn read_figure<'a>(
    keys: &mut Table,
    prose: &mut Prose<'a>,
    resolver: &mut Resolver<'a>,
) -> Result<(Vec<Part>, Picks), Vec<Fault>> {
    let name = keys.take::<At<String>>("use")?;
    match (name, keys.take::<At<String>>("pick")?) {
        (None, None) => Ok((Vec::new(), None)),
        (None, Some(thing)) => {
            Err(thing.fault("`pick` needs `use`, to say which puzzle to pick on").into())
        }
        (Some(name), Some(thing)) => {
            let fixture = prose.lookup.fixture(&name)?;
            resolver.note_use(fixture);
            let pick = fixture.pick(&thing, prose.words)?;
            Ok((vec![pick.figure.into()], Some(thing.with(pick.names))))
        }
        (Some(name), None) => {
            let (view, fixtures, parts) =
                embed::show(&name.with(vec![name.clone()]), true, keys, prose)?;
            if parts::find_play(&parts).is_some() {
                let fault = name
                    .fault(format!("a question cannot hold the view `{view}`, which is played"));
                return Err(fault.help("put it in a `puzzle` block of its own").into());
            }
            fixtures.into_iter().for_each(|fixture| resolver.note_use(fixture));
            Ok((parts, None))
        }
    }
}

/// The question's type, and how to judge it. `written` gets a number question's answer.
fn read_key(
    keys: &mut Table,
    picks: Picks,
    written: &mut String,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<(&'static str, Key), Vec<Fault>> {
    let given = keys.take::<At<TextOr<Vec<Scalar>>>>("answer")?;
    let is_list = matches!(given, Some(At { value: TextOr::Other(_), .. }));
    let texts = match given {
        Some(At { value: TextOr::Text(value), span }) => vec![At { value, span }],
        Some(At { value: TextOr::Other(items), .. }) => {
            items.into_iter().map(|item| item.0).collect()
        }
        None => Vec::new(),
    };
    let answers = texts.iter().map(|text| resolver.resolve(text)).collect::<Result<Vec<_>, _>>()?;
    let several = keys.take::<bool>("several")?.or(is_list.then_some(true));
    let feedback = keys.take_flat("feedback")?;
    let is_stray =
        |key: &&At<String>| ["hint", "explain", "answer", "id"].contains(&&key.value[..]);
    if let Some(key) = feedback.iter().map(|(key, _)| key).find(is_stray) {
        let fault =
            key.fault(format!("`{}` is inside `[feedback]`, which must come last", key.value));
        return Err(fault.help("move this line above `[feedback]`").into());
    }
    let (view, choices) = match (keys.take("options")?, picks, &answers[..]) {
        (Some(_), Some(picks), _) => {
            return Err(picks.fault("a question has `pick` or `options`, not both").into());
        }
        (Some(options), None, _) => ("choice", Choices::written(options, prose, resolver)?),
        (None, Some(names), _) => ("pick", Choices::named(&names)),
        (None, None, [answer]) if answer.value.truth().is_some() => {
            ("true-false", Choices::true_or_false(answer, prose.words))
        }
        (None, None, [answer]) => {
            *written = answer.value.to_string().replace('.', prose.words.get("number.point"));
            return Ok(("number", number_key(answer, &feedback, prose, resolver)?));
        }
        (None, None, [_, second, ..]) => {
            return Err(second.fault("a list of answers needs `options` to choose from").into());
        }
        (None, None, []) => {
            let fault = keys
                .misspelt(&["answer", "options"])
                .unwrap_or_else(|| keys.fault("this question needs one `answer`, or `options`"));
            return Err(fault.into());
        }
    };
    if let Some(fault) = keys.misspelt(&["answer"]) {
        return Err(fault.into());
    }
    let mut notes = Vec::new();
    for (wrong, text) in &feedback {
        notes.push((resolver.without_noting().resolve(wrong)?, Html::trusted(prose.blocks(text))));
    }
    let key = choices.into_key(&answers, notes, several)?;
    Ok((if matches!(key, Key::Choices { several: true, .. }) { "several" } else { view }, key))
}

fn number_key(
    answer: &At<Value>,
    feedback: &[(At<String>, At<String>)],
    prose: &mut Prose,
    resolver: &Resolver,
) -> Result<Key, Vec<Fault>> {
    let right = answer.value.number().ok_or_else(|| {
        answer
            .fault(format!(
                "the answer `{}` is not a number that can be typed, nor true or false",
                answer.value
            ))
            .help("give `options` to choose from")
    })?;
    let mut notes = Vec::new();
    for (wrong, text) in feedback {
        let number = resolver.without_noting().resolve(wrong)?.value.number();
        let number = number
            .ok_or_else(|| wrong.fault("feedback on a number question goes by a wrong number"))?;
        if number == right {
            return Err(choices::feedback_on_right_answer(&wrong.span).into());
        }
        notes.push((number, Html::trusted(prose.blocks(text))));
    }
    let point = prose.words.get("number.point").chars().next().unwrap_or('.');
    Ok(Key::Number { right, feedback: notes, point })
}
