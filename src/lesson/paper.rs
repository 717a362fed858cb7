//! A lesson on paper: its worksheet, and the answer key that goes with it.

use super::embed::Content;
use crate::base::words::Words;
use crate::fixture::{Part, Task};
use crate::scene::Scene;
use crate::scene::markup::{Markup, class};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sheet {
    pub is_key: bool,
    /// Otherwise it has only the tasks, under their headings.
    pub has_prose: bool,
    /// Where in the Markdown it stops, so as to give no locked mission away.
    pub gate: Option<usize>,
}

/// For a task that asks why, or for a list of moves.
const LINES_FOR_SENTENCES: usize = 3;

impl Sheet {
    pub const TASKS: Self = Self { is_key: false, has_prose: false, gate: None };
    pub const FULL: Self = Self { has_prose: true, ..Self::TASKS };
    pub const KEY: Self = Self { is_key: true, ..Self::TASKS };
    /// All of the lesson, with its notes and its answers.
    pub const TEACHERS_EDITION: Self = Self { is_key: true, ..Self::FULL };

    pub fn is_teachers_edition(self) -> bool {
        self == Self::TEACHERS_EDITION
    }

    /// Whether an embed with these parts is printed, when its author does not say.
    pub(super) fn prints_by_default(self, parts: &[Part]) -> bool {
        let sets_task = parts.iter().any(|part| matches!(part, Part::Task(_)));
        let is_folded = matches!(parts, [Part::Fold(..)]);
        sets_task || (self.has_prose && !is_folded)
    }
}

/// Numbers the tasks of one sheet, and gathers their pieces for its last pages.
#[derive(Default)]
pub struct Printer {
    /// The number of the latest task. The first is 1.
    task_number: usize,
    pub cut_outs: String,
}

impl Printer {
    /// One embed as HTML: its tasks, and then its pictures with their caption.
    pub fn print(&mut self, content: &Content, sheet: Sheet, words: &Words) -> String {
        let mut out = Markup::default();
        for part in &content.parts {
            if let Part::Task(task) = part {
                self.task_number += 1;
                out.nest("div", &[class("task")], |out| {
                    self.write_task(out, task, content, sheet, words);
                });
                if !sheet.is_key {
                    self.add_cut_outs(task, words);
                }
            }
        }
        let pictures = pictures(&content.parts);
        if !pictures.is_empty() {
            out.raw(&pictures);
            if !content.text.is_empty() {
                out.nest("p", &[class("note")], |out| out.raw(&content.text));
            }
        }
        out.finish()
    }

    /// Writes a task's number, what it asks, and its answer or the room for one.
    fn write_task(
        &self,
        out: &mut Markup,
        task: &Task,
        content: &Content,
        sheet: Sheet,
        words: &Words,
    ) {
        out.leaf("strong", &[class("task-number")], &self.task_number.to_string());
        out.nest("div", &[class("ask")], |out| {
            out.raw(&content.text);
            for line in task.ask.lines() {
                out.leaf("p", &[], line);
            }
        });
        out.raw(&pictures(&content.figure));
        if sheet.is_key {
            if sheet.is_teachers_edition() && task.answer.figures.is_empty() {
                out.raw(
                    &Scene { figures: task.blank.figures.clone(), blocks: Vec::new() }.to_html(),
                );
            }
            out.raw(&task.answer.to_html());
            return;
        }
        out.raw(&task.blank.to_html());
        if task.needs_lines {
            out.leaf("p", &[class("lines")], words.get("paper.answer"));
        }
        if asks_why(task, content, words) {
            for _ in 0..LINES_FOR_SENTENCES {
                out.leaf("div", &[class("paper-line")], "");
            }
        }
    }

    /// Keeps the latest task's pieces, if it has any, for the last pages.
    fn add_cut_outs(&mut self, task: &Task, words: &Words) {
        if task.cut_outs.is_empty() {
            return;
        }
        let mut out = Markup::default();
        out.nest("div", &[class("cut-outs")], |out| {
            out.leaf("h3", &[], &say!(words, "paper.pieces-for", number = self.task_number));
            for piece in &task.cut_outs {
                out.figure(piece);
            }
        });
        self.cut_outs += &out.finish();
    }
}

/// An open question has its own lines, and one with options has its reasons to tick.
fn asks_why(task: &Task, content: &Content, words: &Words) -> bool {
    if ["open", "choice", "several", "order", "match"].contains(&content.view.as_str()) {
        return false;
    }
    let asked = format!("{} {}", content.text, task.ask).to_lowercase();
    let parted: Vec<_> = asked.split(|c: char| !c.is_alphanumeric()).collect();
    let asked = format!(" {} ", parted.join(" "));
    let mut phrases = words
        .get("paper.why-words")
        .split(',')
        .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
    phrases.any(|phrase| asked.contains(&format!(" {} ", phrase.to_lowercase())))
}

/// The parts with their folds open, and with what stands in for each widget.
fn pictures(parts: &[Part]) -> String {
    parts.iter().filter_map(picture).collect()
}

fn picture(part: &Part) -> Option<String> {
    match part {
        Part::Scene(scene) => Some(scene.to_html()),
        Part::Fold(_, inside) => Some(pictures(inside)),
        Part::Interactive(widget) => Some(widget.fallback.as_ref()?.to_html()),
        Part::Task(_) => None,
    }
}
