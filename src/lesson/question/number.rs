//! Reads a question whose answer is a number.

use super::answer::{Resolver, Value};
use super::choices::any_of;
use super::feedback::Feedback;
use super::marking::{self, Marking, QuestionType};
use crate::base::fault::Fault;
use crate::base::number::Number;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::number::NumberKey;
use crate::source::{At, Table};

pub fn read(
    answer: Option<&At<Value>>,
    feedback: &[Feedback],
    keys: &mut Table,
    prose: &Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let answers = marking::with_accepted(answer.cloned(), keys, resolver)?;
    let right = answers.iter().map(read_number).collect::<Result<Vec<_>, _>>()?;
    let decimal_point = prose.words.get("number.point");
    let point = decimal_point.chars().next().unwrap_or('.');
    let mut key = NumberKey { right, feedback: Vec::new(), point };
    for line in feedback {
        let Some(wrong) = line.wrong_answer.value.number() else {
            let message = "feedback on a number question goes by a wrong number";
            return Err(line.wrong_answer.fault(message).into());
        };
        if key.right.contains(&wrong) {
            return Err(line.is_for_right_answer().into());
        }
        key.feedback.push((wrong, line.html.clone()));
    }
    let written: Vec<_> =
        answers.iter().map(|answer| answer.value.to_string().replace('.', decimal_point)).collect();
    Ok(Marking {
        question_type: QuestionType::Number,
        meaning: format!("{}/{}", key.right[0].numerator, key.right[0].denominator),
        answer: any_of(&written, prose.words),
        key: Key::Number(key),
    })
}

fn read_number(answer: &At<Value>) -> Result<Number, Fault> {
    answer.value.number().ok_or_else(|| {
        let message = format!(
            "the answer `{}` is not a number that can be typed, nor true or false",
            answer.value
        );
        answer.fault(message).help("give `options` to choose from, or add `type = \"word\"`")
    })
}
