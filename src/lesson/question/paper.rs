//! A question as a task on paper.

use crate::base::words::Words;
use crate::fixture::Task;
use crate::play::question::{Choice, Key};
use crate::scene::markup::{Markup, class};
use crate::scene::{Block, Html, Scene, Tone};

/// `written` is a number question's answer, as its author or the solver gave it.
pub fn task(key: &Key, written: &str, explanation: &Html, words: &Words) -> Task {
    let scene = |html: Html| Scene::from(vec![Block::Callout(Tone::Plain, html)]);
    let (ask, blank, answer) = match key {
        Key::Number { .. } => (String::new(), Scene::default(), Task::answer_line(written, words)),
        Key::Choices { several, options } => (
            if *several { say!(words, "question.choose-all") } else { String::new() },
            scene(boxes(options, false, words)),
            boxes(options, true, words),
        ),
    };
    let needs_lines = matches!(key, Key::Number { .. });
    Task { ask, blank, needs_lines, cut_outs: Vec::new(), answer: scene(answer.then(explanation)) }
}

fn boxes(options: &[Choice], ticks: bool, words: &Words) -> Html {
    let mut out = Markup::default();
    out.nest("ul", &[class("boxes")], |out| {
        for option in options {
            let is_ticked = ticks && option.right;
            out.nest("li", &[class(if is_ticked { "ticked" } else { "" })], |out| {
                if is_ticked {
                    out.leaf("span", &[class("unseen")], words.get("paper.answer"));
                }
                out.nest("span", &[], |out| out.raw(option.text.markup()));
            });
        }
    });
    Html::trusted(out.finish())
}
