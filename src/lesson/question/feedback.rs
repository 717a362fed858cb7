//! The table `[feedback]`: what to say to particular wrong answers.

use super::answer::{Resolver, Value};
use crate::base::fault::{Fault, Span};
use crate::lesson::prose::Prose;
use crate::scene::Html;
use crate::source::{At, Flat, Lists, Table};

/// Keys of a question that land in `[feedback]` when they are written below it.
const OFTEN_MISPLACED: [&str; 4] = ["hint", "explain", "answer", "id"];

/// One of its lines.
pub struct Feedback {
    pub wrong_answer: At<Value>,
    pub html: Html,
}

impl Feedback {
    pub fn is_for_right_answer(&self) -> Fault {
        for_right_answer(&self.wrong_answer.span)
    }
}

pub fn for_right_answer(span: &Span) -> Fault {
    Fault::new(span.clone(), "this feedback is for a wrong answer, but that answer is right")
        .help("what to say after the right answer goes in `explain`")
}

/// Its lines as they are written.
pub fn take(keys: &mut Table) -> Result<Flat, Vec<Fault>> {
    let lines = keys.take_flat("feedback", Lists::Refused)?;
    for (key, _) in &lines {
        if OFTEN_MISPLACED.contains(&key.value.as_str()) {
            let message = format!("`{}` is inside `[feedback]`, which must come last", key.value);
            return Err(key.fault(message).help("move this line above `[feedback]`").into());
        }
    }
    Ok(lines)
}

pub fn read(
    keys: &mut Table,
    prose: &mut Prose,
    resolver: &Resolver,
) -> Result<Vec<Feedback>, Vec<Fault>> {
    let mut lines = Vec::new();
    for (wrong_answer, text) in &take(keys)? {
        let wrong_answer = resolver.resolve_wrong_answer(wrong_answer)?;
        lines.push(Feedback { wrong_answer, html: Html::trusted(prose.blocks(text)) });
    }
    Ok(lines)
}
