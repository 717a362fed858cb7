//! A lesson's audit: every number that it prints and every answer, marked as proved or typed.
//!
//! It has no line numbers, so that a change to one number changes one line.

use std::fmt::{self, Write};
use std::ops::AddAssign;

use crate::base::fault::Span;
use crate::fixture::AUDIT_HEADER;

/// Starts the line of a question's answer.
pub const ANSWER: &str = "the answer to";
/// A gist names this many changed values, and counts the rest.
const MAX_CHANGES_IN_GIST: usize = 3;

/// One line of the audit, and where in the lesson it comes from.
pub struct Note {
    pub span: Span,
    pub topic: Topic,
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Topic {
    Heading,
    Number(Origin),
    Answer(Origin),
}

#[derive(Clone, Copy)]
pub enum Origin {
    /// It comes from facts, or the build has checked it against them.
    Proved,
    Typed,
}

impl Origin {
    pub fn of(is_proved: bool) -> Self {
        if is_proved { Self::Proved } else { Self::Typed }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Typed => "typed",
        }
    }
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Tally {
    pub proved: usize,
    pub typed: usize,
}

impl Tally {
    pub fn add(&mut self, origin: Origin) {
        match origin {
            Origin::Proved => self.proved += 1,
            Origin::Typed => self.typed += 1,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.proved += other.proved;
        self.typed += other.typed;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} proved, {} typed", self.proved, self.typed)
    }
}

pub fn write(mut notes: Vec<Note>) -> String {
    notes.sort_by_key(|note| note.span.start);
    let mut answers = Tally::default();
    let mut numbers = Tally::default();
    let mut lines = String::new();
    // A heading is written only once something is under it.
    let mut heading = Some("At the top".to_owned());
    for Note { topic, text, .. } in notes {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (tally, origin) = match topic {
            Topic::Heading => {
                heading = Some(text);
                continue;
            }
            Topic::Number(origin) => (&mut numbers, origin),
            Topic::Answer(origin) => (&mut answers, origin),
        };
        tally.add(origin);
        if let Some(heading) = heading.take() {
            lines.push_str(&format!("\n{heading}\n"));
        }
        writeln!(lines, "  {:6}  {text}", origin.name()).expect("writing to a string cannot fail");
    }
    format!("{}\nanswers: {answers}\nnumbers: {numbers}\n{lines}", header())
}

/// The first line of every lesson's audit.
pub fn header() -> String {
    format!("{AUDIT_HEADER}: a lesson\n")
}

/// The values that differ between two audits, such as `{{ board.solutions }} 4 -> 6`.
pub fn gist(old: &str, new: &str) -> String {
    let before: Vec<_> = named_values(old).collect();
    let mut changes = Vec::new();
    for (name, now) in named_values(new).filter(|entry| !before.contains(entry)) {
        if let Some((_, was)) = before.iter().find(|(known, _)| *known == name) {
            let change = format!("{name} {was} -> {now}");
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
    }
    // What a learner is marked against matters most.
    changes.sort_by_key(|change| !change.starts_with(ANSWER));
    let left_out = changes.len().saturating_sub(MAX_CHANGES_IN_GIST);
    if left_out > 0 {
        changes.truncate(MAX_CHANGES_IN_GIST);
        changes.push(format!("and {left_out} more"));
    }
    if changes.is_empty() {
        "lines were added, removed or reworded".to_owned()
    } else {
        changes.join(", ")
    }
}

fn named_values(audit: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = audit.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    lines
        .filter_map(|(_origin, text)| text.trim_start().rsplit_once(" = "))
        .filter(|(name, _)| !name.contains(", in \""))
}
