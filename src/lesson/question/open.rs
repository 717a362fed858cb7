//! Reads a question that is answered in the learner's own words.

use super::marking::{Marking, QuestionType};
use crate::base::fault::Fault;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::open::OpenKey;
use crate::scene::Html;
use crate::source::{At, Table, limits};

const DEFAULT_LINES: usize = 4;

pub fn read(keys: &mut Table, prose: &mut Prose) -> Result<Marking, Vec<Fault>> {
    if let Some(answer) = keys.take::<At<serde::de::IgnoredAny>>("answer")? {
        let fault = answer.fault("an open question is not marked, so it has no `answer`");
        return Err(fault.help("give the answer to show afterwards as `model`").into());
    }
    let model = keys.take::<At<String>>("model")?;
    let lines = match keys.take::<At<i64>>("lines")? {
        Some(lines) => lines.within("`lines`", 1..=limits::MAX_ANSWER_LINES)?,
        None => DEFAULT_LINES,
    };
    let model = model.map(|model| Html::trusted(prose.blocks(&model)));
    Ok(Marking {
        question_type: QuestionType::Open,
        key: Key::Open(OpenKey { model, lines }),
        meaning: String::new(),
        answer: String::new(),
        is_proved: false,
    })
}
