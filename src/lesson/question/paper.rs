//! A question as a task on paper.

use super::marking::Marking;
use crate::base::words::Words;
use crate::fixture::{Pick, Task};
use crate::play::question::key::{Choice, Key};
use crate::scene::markup::{Markup, class};
use crate::scene::{Block, Html, Scene, Tone};

/// Which of the options' boxes are ticked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ticks {
    None,
    RightOptions,
}

pub fn task(marking: &Marking, pick: Option<&Pick>, explanation: &Html, words: &Words) -> Task {
    match &marking.key {
        Key::Number { .. } => {
            let written = marking.written_number.as_ref().expect("a number question has one");
            Task {
                ask: String::new(),
                blank: Scene::default(),
                needs_lines: true,
                cut_outs: Vec::new(),
                answer: plain_scene(Task::answer_line(written, words).then(explanation)),
            }
        }
        Key::Choices { several, options } if let Some(pick) = pick => {
            super::pick::task(pick, options, *several, explanation, words)
        }
        Key::Choices { several, options } => Task {
            ask: if *several { say!(words, "question.choose-all") } else { String::new() },
            blank: plain_scene(boxes(options, Ticks::None, words)),
            needs_lines: false,
            cut_outs: Vec::new(),
            answer: plain_scene(boxes(options, Ticks::RightOptions, words).then(explanation)),
        },
    }
}

fn plain_scene(html: Html) -> Scene {
    Scene::from(vec![Block::Callout(Tone::Plain, html)])
}

/// The options as a list, each with a box to tick.
fn boxes(options: &[Choice], ticks: Ticks, words: &Words) -> Html {
    let mut out = Markup::default();
    out.nest("ul", &[class("boxes")], |out| {
        for option in options {
            let is_ticked = ticks == Ticks::RightOptions && option.right;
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
