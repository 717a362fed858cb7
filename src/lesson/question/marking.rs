//! Reads how a question is marked. Its type follows from its answer and options.

use super::answer::{Resolver, Value};
use super::choices::{self, Choices, Feedback};
use crate::base::fault::Fault;
use crate::fixture::Pick;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::scene::Html;
use crate::source::{At, Flat, Scalar, Table, TextOr};

/// Keys of a question that land in `[feedback]` when they are written below it.
const OFTEN_MISPLACED: [&str; 4] = ["hint", "explain", "answer", "id"];

#[derive(Clone, Copy)]
pub enum QuestionType {
    Number,
    TrueOrFalse,
    Choice,
    Pick,
    /// Any question whose right options must all be chosen.
    Several,
}

impl QuestionType {
    /// Templates see this name, and saved progress depends on it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::TrueOrFalse => "true-false",
            Self::Choice => "choice",
            Self::Pick => "pick",
            Self::Several => "several",
        }
    }
}

pub struct Marking {
    pub question_type: QuestionType,
    pub key: Key,
    /// A number question's answer, as its author or the solver gave it.
    pub written_number: Option<String>,
}

impl Marking {
    /// What is right, as the text that saved progress depends on.
    pub fn meaning(&self) -> String {
        match &self.key {
            Key::Number { right, .. } => format!("{}/{}", right.numerator, right.denominator),
            Key::Choices { options, .. } => {
                options.iter().map(|option| if option.right { '1' } else { '0' }).collect()
            }
        }
    }
}

/// The keys `answer` and `several`.
struct Answers {
    values: Vec<At<Value>>,
    /// Whether all that are right must be chosen, if the author says so or gives a list.
    several: Option<bool>,
}

/// `picks` are the things to pick on the question's figure.
pub fn read(
    keys: &mut Table,
    picks: Option<&At<Pick>>,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let mut answers = read_answers(keys, resolver)?;
    let feedback = take_feedback(keys)?;
    let options = keys.take("options")?;
    let (mut question_type, choices) = match (options, picks) {
        (Some(_), Some(picks)) => {
            return Err(picks.fault("a question has `pick` or `options`, not both").into());
        }
        (Some(options), None) => {
            (QuestionType::Choice, Choices::written(options, prose, resolver)?)
        }
        (None, Some(picks)) => (QuestionType::Pick, Choices::named(picks)),
        (None, None) => {
            let answer = only_answer(&answers.values, keys)?;
            if answer.value.truth().is_none() {
                return mark_number(answer, &feedback, prose, resolver);
            }
            (QuestionType::TrueOrFalse, Choices::true_or_false(&answer.span, prose.words))
        }
    };
    if let Some(fault) = keys.misspelt(&["answer"]) {
        return Err(fault.into());
    }
    let mut feedback = read_choice_feedback(&feedback, prose, resolver)?;
    if picks.is_some() {
        let wrong_answers = feedback.iter_mut().map(|line| &mut line.wrong_answer);
        for named in answers.values.iter_mut().chain(wrong_answers) {
            named.value = super::pick::respelt(&named.value);
        }
    }
    let key = choices.into_key(&answers.values, &feedback, answers.several)?;
    if matches!(key, Key::Choices { several: true, .. }) {
        question_type = QuestionType::Several;
    }
    Ok(Marking { question_type, key, written_number: None })
}

fn read_answers(keys: &mut Table, resolver: &mut Resolver) -> Result<Answers, Vec<Fault>> {
    let mut answers = Answers { values: Vec::new(), several: None };
    match keys.take::<At<TextOr<Vec<Scalar>>>>("answer")? {
        Some(At { value: TextOr::Text(value), span }) => {
            answers.values.push(resolver.resolve(&At { value, span })?);
        }
        Some(At { value: TextOr::Other(list), .. }) => {
            for Scalar(text) in &list {
                answers.values.push(resolver.resolve(text)?);
            }
            answers.several = Some(true);
        }
        None => {}
    }
    if let Some(several) = keys.take("several")? {
        answers.several = Some(several);
    }
    Ok(answers)
}

/// The table `[feedback]`: each wrong answer, and what to say to it.
fn take_feedback(keys: &mut Table) -> Result<Flat, Vec<Fault>> {
    let feedback = keys.take_flat("feedback")?;
    for (key, _) in &feedback {
        if OFTEN_MISPLACED.contains(&key.value.as_str()) {
            let message = format!("`{}` is inside `[feedback]`, which must come last", key.value);
            return Err(key.fault(message).help("move this line above `[feedback]`").into());
        }
    }
    Ok(feedback)
}

/// The answer of a question that has nothing to choose from, and so needs exactly one.
fn only_answer<'v>(answers: &'v [At<Value>], keys: &Table) -> Result<&'v At<Value>, Fault> {
    match answers {
        [answer] => Ok(answer),
        [_, second, ..] => Err(second.fault("a list of answers needs `options` to choose from")),
        [] => match keys.misspelt(&["answer", "options"]) {
            Some(slip) => Err(slip),
            None => Err(keys.fault("this question needs one `answer`, or `options`")),
        },
    }
}

fn read_choice_feedback(
    feedback: &Flat,
    prose: &mut Prose,
    resolver: &Resolver,
) -> Result<Vec<Feedback>, Vec<Fault>> {
    let mut lines = Vec::new();
    for (wrong_answer, text) in feedback {
        let wrong_answer = resolver.resolve_wrong_answer(wrong_answer)?;
        lines.push(Feedback { wrong_answer, html: Html::trusted(prose.blocks(text)) });
    }
    Ok(lines)
}

fn mark_number(
    answer: &At<Value>,
    feedback: &Flat,
    prose: &mut Prose,
    resolver: &Resolver,
) -> Result<Marking, Vec<Fault>> {
    let Some(right) = answer.value.number() else {
        let message = format!(
            "the answer `{}` is not a number that can be typed, nor true or false",
            answer.value
        );
        return Err(answer.fault(message).help("give `options` to choose from").into());
    };
    let mut by_number = Vec::new();
    for (wrong_answer, text) in feedback {
        let Some(wrong) = resolver.resolve_wrong_answer(wrong_answer)?.value.number() else {
            let message = "feedback on a number question goes by a wrong number";
            return Err(wrong_answer.fault(message).into());
        };
        if wrong == right {
            return Err(choices::feedback_on_right_answer(&wrong_answer.span).into());
        }
        by_number.push((wrong, Html::trusted(prose.blocks(text))));
    }
    let decimal_point = prose.words.get("number.point");
    let point = decimal_point.chars().next().unwrap_or('.');
    Ok(Marking {
        question_type: QuestionType::Number,
        key: Key::Number { right, feedback: by_number, point },
        written_number: Some(answer.value.to_string().replace('.', decimal_point)),
    })
}
