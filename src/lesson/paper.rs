//! A lesson on paper: its worksheet, and the answer key that goes with it.

use crate::base::words::Words;
use crate::fixture::{Part, Task};
use crate::scene::Scene;
use crate::scene::markup::{Markup, class};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sheet {
    pub is_key: bool,
    /// Otherwise it has only the tasks, under their headings.
    pub has_prose: bool,
}

/// Numbers the tasks of one sheet, and gathers their pieces for its last pages.
#[derive(Default)]
pub struct Printer {
    tasks: usize,
    pub cut_outs: String,
}

impl Printer {
    /// One embed. `text` is its caption or question as HTML, `figure` is what a question is about,
    /// and `print` is the author's word on whether it belongs on paper.
    pub fn print(
        &mut self,
        sheet: Sheet,
        print: Option<bool>,
        text: &str,
        figure: &[Part],
        parts: &[Part],
        words: &Words,
    ) -> String {
        let mut out = Markup::default();
        let tasks: Vec<_> = parts
            .iter()
            .filter_map(|part| if let Part::Task(task) = part { Some(task) } else { None })
            .collect();
        let is_open = !matches!(parts, [Part::Fold(..)]);
        if !print.unwrap_or(!tasks.is_empty() || (sheet.has_prose && is_open)) {
            return String::new();
        }
        for task in &tasks {
            self.task(&mut out, task, text, figure, sheet, words);
        }
        let pictures = still(parts);
        if !pictures.is_empty() {
            out.raw(&pictures);
            if !text.is_empty() {
                out.nest("p", &[class("note")], |out| out.raw(text));
            }
        }
        out.finish()
    }

    fn task(
        &mut self,
        out: &mut Markup,
        task: &Task,
        text: &str,
        figure: &[Part],
        sheet: Sheet,
        words: &Words,
    ) {
        self.tasks += 1;
        out.nest("div", &[class("task")], |out| {
            out.leaf("strong", &[class("task-number")], &self.tasks.to_string());
            out.nest("div", &[class("ask")], |out| {
                out.raw(text);
                if !task.ask.is_empty() {
                    out.leaf("p", &[], &task.ask);
                }
            });
            out.raw(&still(figure));
            out.raw(&if sheet.is_key { &task.answer } else { &task.blank }.to_html());
            if task.needs_lines && !sheet.is_key {
                out.leaf("p", &[class("lines")], words.get("paper.answer"));
            }
        });
        if !task.cut_outs.is_empty() && !sheet.is_key {
            let mut pieces = Markup::default();
            pieces.nest("div", &[class("cut-outs")], |out| {
                out.leaf("h3", &[], &say!(words, "paper.pieces-for", number = self.tasks));
                task.cut_outs.iter().for_each(|piece| out.figure(piece));
            });
            self.cut_outs += &pieces.finish();
        }
    }
}

/// The parts with their folds open, and with what stands in for each widget.
fn still(parts: &[Part]) -> String {
    let html = |part: &Part| match part {
        Part::Scene(scene) => scene.to_html(),
        Part::Fold(_, inside) => still(inside),
        Part::Interactive(play) => play.fallback.as_ref().map(Scene::to_html).unwrap_or_default(),
        Part::Task(_) => String::new(),
    };
    parts.iter().map(html).collect()
}
