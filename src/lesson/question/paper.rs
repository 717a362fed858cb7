//! A question as a task on paper.

use super::marking::Marking;
use crate::base::words::Words;
use crate::expr::formula::Formula;
use crate::fixture::{Pick, Task};
use crate::play::question::choices::Choice;
use crate::play::question::formula::FormulaKey;
use crate::play::question::key::Key;
use crate::play::question::matching::MatchKey;
use crate::play::question::mathml;
use crate::play::question::open::OpenKey;
use crate::play::question::order::OrderKey;
use crate::play::question::table::TableKey;
use crate::scene::markup::{Markup, class};
use crate::scene::{Block, Html, Scene, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Blank,
    /// As the answer key has it.
    Filled,
}

pub fn task(marking: &Marking, pick: Option<&Pick>, explanation: &Html, words: &Words) -> Task {
    if let (Key::Choices(key), Some(pick)) = (&marking.key, pick) {
        return super::pick::task(pick, &key.options, key.several, explanation, words);
    }
    let written = |version| Html::written(|out| write(out, marking, version, words));
    let blank = written(Version::Blank);
    let needs_lines = blank.markup().is_empty();
    Task {
        ask: instruction(&marking.key, words),
        blank: if needs_lines { Scene::default() } else { plain_scene(blank) },
        needs_lines,
        cut_outs: Vec::new(),
        answer: plain_scene(written(Version::Filled).then(explanation)),
    }
}

fn instruction(key: &Key, words: &Words) -> String {
    match key {
        Key::Choices(key) if key.several => say!(words, "question.choose-all"),
        Key::Order(key) => say!(words, "question.paper.order", count = key.items.len()),
        Key::Match(_) => say!(words, "question.paper.match"),
        Key::Formula(key) => {
            say!(words, "question.paper.formula", letters = words.list(key.notation.offered()))
        }
        Key::Table(_) => say!(words, "question.paper.table"),
        Key::Choices(_) | Key::Number(_) | Key::Word(_) | Key::Open(_) => String::new(),
    }
}

/// Writes nothing where a line to write on is all that is needed.
fn write(out: &mut Markup, marking: &Marking, version: Version, words: &Words) {
    match &marking.key {
        Key::Choices(key) => write_choices(out, &key.options, version, words),
        Key::Order(key) => write_order(out, key, version),
        Key::Match(key) => write_match(out, key, version),
        Key::Open(key) => write_open(out, key, version, words),
        Key::Table(key) => write_table(out, key, version),
        Key::Number(_) | Key::Word(_) | Key::Formula(_) if version == Version::Blank => {}
        Key::Number(_) | Key::Word(_) => {
            out.raw(Task::answer_line(&marking.answer, words).markup());
        }
        Key::Formula(key) => write_formula(out, key, &marking.answer, words),
    }
}

fn write_formula(out: &mut Markup, key: &FormulaKey, answer: &str, words: &Words) {
    let letters = &key.notation.letters;
    let formula = Formula::read(answer, letters, '.').expect("the build has read it before");
    out.open("p", &[]);
    out.leaf("strong", &[], words.get("paper.answer"));
    out.raw(" ");
    mathml::write(out, &formula, letters, key.notation.point);
    out.close("p");
}

fn write_table(out: &mut Markup, key: &TableKey, version: Version) {
    key.write(out, &|out, index| {
        if version == Version::Filled {
            out.leaf("b", &[], &key.blanks[index].answer);
        }
    });
}

fn plain_scene(html: Html) -> Scene {
    Scene::from(vec![Block::Callout(Tone::Plain, html)])
}

/// The options as a list, each with a box to tick.
fn write_choices(out: &mut Markup, options: &[Choice], version: Version, words: &Words) {
    out.open("ul", &[class("boxes")]);
    for option in options {
        let is_ticked = version == Version::Filled && option.right;
        out.open("li", &[class(if is_ticked { "ticked" } else { "" })]);
        if is_ticked {
            out.leaf("span", &[class("unseen")], words.get("paper.answer"));
        }
        out.wrap("span", &[], &option.text);
        out.close("li");
    }
    out.close("ul");
}

/// An item of a list, after a box for its number or its letter.
fn write_boxed(out: &mut Markup, answer: &str, text: &Html, version: Version) {
    out.open("li", &[]);
    out.leaf("b", &[class("paper-box")], if version == Version::Filled { answer } else { "" });
    out.wrap("span", &[], text);
    out.close("li");
}

/// Items that tie show all the places that they may take.
fn write_order(out: &mut Markup, key: &OrderKey, version: Version) {
    out.open("ul", &[class("paper-list")]);
    for index in &key.shuffled {
        let item = key.item(*index);
        let places = key.places_for(item);
        let mut answer = (places.start + 1).to_string();
        if places.len() > 1 {
            answer += &format!("–{}", places.end);
        }
        write_boxed(out, &answer, &item.text, version);
    }
    out.close("ul");
}

fn write_match(out: &mut Markup, key: &MatchKey, version: Version) {
    let lettered: Vec<_> = ('A'..='Z').zip(&key.shuffled).collect();
    out.open("div", &[class("paper-match")]);
    out.open("ul", &[class("paper-list")]);
    for (row, right) in key.rows.iter().zip(&key.right) {
        let (letter, _) = lettered.iter().find(|(_, it)| *it == right).expect("all are shown");
        write_boxed(out, &letter.to_string(), &row.text, version);
    }
    out.close("ul");
    out.open("ul", &[class("paper-list")]);
    for (letter, number) in lettered {
        out.open("li", &[]);
        out.leaf("b", &[], &letter.to_string());
        out.wrap("span", &[], &key.partner(*number).text);
        out.close("li");
    }
    out.close("ul");
    out.close("div");
}

fn write_open(out: &mut Markup, key: &OpenKey, version: Version, words: &Words) {
    match (version, &key.model) {
        (Version::Blank, _) => out.raw(&r#"<div class="paper-line"></div>"#.repeat(key.lines)),
        (Version::Filled, Some(model)) => {
            out.nest("p", &[], |out| out.leaf("strong", &[], words.get("question.paper.model")));
            out.raw(model.markup());
        }
        (Version::Filled, None) => out.leaf("p", &[], words.get("question.paper.own-words")),
    }
}
