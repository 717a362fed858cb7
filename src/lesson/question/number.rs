//! Reads a question whose answer is a number.

use super::answer::{Resolver, Value};
use super::choices::any_of;
use super::feedback::Feedback;
use super::marking::{self, Marking, QuestionType};
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::expr::{Number, build as language, formula};
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::notation::Notation;
use crate::play::question::number::NumberKey;
use crate::scene::Keyboard;
use crate::source::{At, Scalar, Table, limits};

/// An answer with more is likely to be typed as a fraction.
const MAX_KEYPAD_PLACES: usize = 6;
const ESTIMATE_PLACES: usize = 4;

pub fn read(
    answer: Option<&At<Value>>,
    feedback: &[Feedback],
    keys: &mut Table,
    prose: &Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let answers = marking::with_accepted(answer.cloned(), keys, resolver)?;
    let right = answers.iter().map(read_number).collect::<Result<Vec<_>, _>>()?;
    let mut key = key(right, prose.words);
    let as_printed =
        |value: &Value| value.to_string().replace('.', prose.words.get("number.point"));
    let written: Vec<_> = answers.iter().map(|answer| as_printed(&answer.value)).collect();
    let mut answer = any_of(&written, prose.words);
    if let Some(Scalar(text)) = keys.take("tolerance")? {
        let tolerance = resolver.resolve_wrong_answer(&text)?;
        key.tolerance = read_tolerance(&tolerance)?;
        // Whoever marks estimates needs a decimal to compare them with.
        if let [right] = &key.right[..]
            && right.to_decimal().is_none()
        {
            let rounded =
                right.rounded(ESTIMATE_PLACES).map_err(|why| Fault::from(why).at(&text.span))?;
            answer += &format!(" ≈ {}", language::Value::decimal(rounded).in_words(prose.words));
        }
        answer += &format!(" ± {}", as_printed(&tolerance.value));
    }
    if keys.take("arithmetic")?.unwrap_or(false) {
        let notation =
            Notation { letters: Vec::new(), synonyms: 0, point: key.point, offers_factorial: true };
        if let Some(at) = key.right.iter().position(|number| number.bits() > formula::MAX_BITS) {
            let message = "this answer is too large for a learner's calculation";
            return Err(answers[at].fault(message).help("the limit is about 1,200 digits").into());
        }
        key.arithmetic = Some(notation);
        key.keyboard = Keyboard::Digits;
    } else {
        for (answer, number) in answers.iter().zip(&key.right) {
            check_length(number).map_err(|message| {
                answer.fault(message).help("add `arithmetic = true`, to have it typed as `2^1000`")
            })?;
        }
    }
    for line in feedback {
        let Some(wrong) = line.wrong_answer.value.exact() else {
            let message = "feedback on a number question goes by a wrong number";
            return Err(line.wrong_answer.fault(message).into());
        };
        if key.accepts(&wrong) {
            return Err(line.is_for_right_answer().into());
        }
        key.feedback.push((wrong, line.html.clone()));
    }
    let (numerator, denominator) = key.right[0].parts();
    Ok(Marking {
        question_type: QuestionType::Number,
        meaning: format!("{numerator}/{denominator}"),
        answer,
        is_proved: marking::all_proved(&answers),
        key: Key::Number(key),
    })
}

/// One that takes just these numbers.
pub fn key(right: Vec<Number>, words: &Words) -> NumberKey {
    let fits_keypad = |number: &Number| {
        !number.is_negative() && number.rounded(MAX_KEYPAD_PLACES).as_ref() == Ok(number)
    };
    NumberKey {
        keyboard: if right.iter().all(fits_keypad) { Keyboard::Digits } else { Keyboard::Signs },
        right,
        tolerance: Number::ZERO,
        feedback: Vec::new(),
        point: decimal_point(words),
        arithmetic: None,
    }
}

pub fn decimal_point(words: &Words) -> char {
    words.get("number.point").chars().next().unwrap_or('.')
}

/// Fails with a message if the number would not fit in an entry.
pub fn check_length(number: &Number) -> Result<(), String> {
    let length = number.to_string().len();
    let limit = limits::MAX_ENTRY_CHARS;
    if length <= limit {
        return Ok(());
    }
    Err(format!("this answer has {length} characters, and a learner can type at most {limit}"))
}

fn read_number(answer: &At<Value>) -> Result<Number, Fault> {
    answer.value.exact().ok_or_else(|| {
        let message = format!(
            "the answer `{}` is not a number that can be typed, nor true or false",
            answer.value
        );
        answer.fault(message).help(
            "give `options` to choose from, or add `type = \"word\"` or `type = \"formula\"`. \
             A calculation goes inside `{{ }}`",
        )
    })
}

fn read_tolerance(tolerance: &At<Value>) -> Result<Number, Fault> {
    let number = tolerance.value.exact().filter(|number| !number.is_negative());
    number.ok_or_else(|| {
        let message = format!(
            "`tolerance` is a number that is not negative, and this is `{}`",
            tolerance.value
        );
        tolerance.fault(message)
    })
}
