//! Reads how a question is marked. Its type is its `type`, or follows from its answer and options.

use super::answer::{Resolver, Value};
use super::choices::Choices;
use super::{feedback, formula, matching, number, open, order, pick, table, word};
use crate::base::fault::Fault;
use crate::fixture::Pick;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::source::{At, Scalar, Table, TextOr, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum QuestionType {
    Number,
    TrueOrFalse,
    YesOrNo,
    Choice,
    Pick,
    /// Any question whose right options must all be chosen.
    Several,
    Word,
    Order,
    Match,
    Open,
    Formula,
    Table,
}

impl QuestionType {
    const ALL: [Self; 12] = [
        Self::Number,
        Self::TrueOrFalse,
        Self::YesOrNo,
        Self::Choice,
        Self::Pick,
        Self::Several,
        Self::Word,
        Self::Order,
        Self::Match,
        Self::Open,
        Self::Formula,
        Self::Table,
    ];

    /// Authors and templates see this name, and saved progress depends on it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::TrueOrFalse => "true-false",
            Self::YesOrNo => "yes-no",
            Self::Choice => "choice",
            Self::Pick => "pick",
            Self::Several => "several",
            Self::Word => "word",
            Self::Order => "order",
            Self::Match => "match",
            Self::Open => "open",
            Self::Formula => "formula",
            Self::Table => "table",
        }
    }

    /// The key `type`.
    pub fn take(keys: &mut Table) -> Result<Option<At<Self>>, Vec<Fault>> {
        let Some(name) = keys.take::<At<String>>("type")? else {
            return Ok(None);
        };
        let index = name.keyword("type of question", &Self::ALL.map(Self::name))?;
        Ok(Some(name.with(Self::ALL[index])))
    }
}

pub struct Marking {
    pub question_type: QuestionType,
    pub key: Key,
    /// What is right, as the text that saved progress depends on.
    pub meaning: String,
    /// What is right, as one line of plain text.
    pub answer: String,
    /// Whether all of that comes from facts, or was checked against them.
    pub is_proved: bool,
}

/// The keys `answer` and `several`.
pub struct Answers {
    pub values: Vec<At<Value>>,
    /// Whether `answer` is a list.
    pub is_list: bool,
    /// The author's word on whether all that are right must be chosen.
    pub several: Option<bool>,
}

/// `picks` are the things to pick on the question's figure.
pub fn read(
    stated: Option<At<QuestionType>>,
    keys: &mut Table,
    picks: Option<&At<Pick>>,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let Some(stated) = stated else {
        return read_plain(None, keys, picks, prose, resolver);
    };
    let marking = match stated.value {
        _ if picks.is_some() => read_plain(None, keys, picks, prose, resolver)?,
        QuestionType::Word => word::read(keys, prose, resolver)?,
        QuestionType::Order => order::read(keys, prose, resolver)?,
        QuestionType::Match => matching::read(keys, prose, resolver)?,
        QuestionType::Open => open::read(keys, prose)?,
        QuestionType::Formula => formula::read(keys, prose, resolver)?,
        QuestionType::Table => table::read(keys, prose, resolver)?,
        plain => read_plain(Some(plain), keys, None, prose, resolver)?,
    };
    if marking.question_type != stated.value {
        let message = format!(
            "its other keys make this a `{}` question, and not `{}`",
            marking.question_type.name(),
            stated.value.name()
        );
        return Err(stated.fault(message).help("change them, or leave `type` out").into());
    }
    Ok(marking)
}

/// A number or a choice, which its keys tell apart.
fn read_plain(
    stated: Option<QuestionType>,
    keys: &mut Table,
    picks: Option<&At<Pick>>,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let mut answers = read_answers(keys, resolver)?;
    let mut feedback = feedback::read(keys, prose, resolver)?;
    if picks.is_some() {
        let wrong_answers = feedback.iter_mut().map(|line| &mut line.wrong_answer);
        for named in answers.values.iter_mut().chain(wrong_answers) {
            named.value = pick::respelt(&named.value);
        }
    }
    let options = keys.take("options")?;
    let (question_type, choices) = match (options, picks) {
        (Some(_), Some(picks)) => {
            return Err(picks.fault("a question has `pick` or `options`, not both").into());
        }
        (Some(options), None) => {
            (QuestionType::Choice, Choices::written(options, prose, resolver)?)
        }
        (None, Some(picks)) => (QuestionType::Pick, Choices::named(picks)),
        (None, None) if answers.values.is_empty() && keys.has("accept") => {
            return number::read(None, &feedback, keys, prose, resolver);
        }
        (None, None) if keys.has("over") && stated.is_none() => {
            return Err(keys.fault("`over` needs `type = \"formula\"`").into());
        }
        (None, None) => {
            let answer = only_answer(&answers.values, keys)?;
            let (question_type, labels) = match stated {
                Some(QuestionType::YesOrNo) => {
                    (QuestionType::YesOrNo, ["question.yes", "question.no"])
                }
                None | Some(QuestionType::Number) if answer.value.truth().is_none() => {
                    return number::read(Some(answer), &feedback, keys, prose, resolver);
                }
                _ => (QuestionType::TrueOrFalse, ["question.true", "question.false"]),
            };
            (question_type, Choices::truths(labels, &answer.span, prose.words))
        }
    };
    if let Some(fault) = keys.misspelt(&["answer"]) {
        return Err(fault.into());
    }
    Ok(choices.into_marking(question_type, &answers, &feedback, prose)?)
}

fn read_answers(keys: &mut Table, resolver: &mut Resolver) -> Result<Answers, Vec<Fault>> {
    let given = keys.take::<At<TextOr<Vec<Scalar>>>>("answer")?;
    let is_written_as_list = matches!(given, Some(At { value: TextOr::Other(_), .. }));
    let mut values = Vec::new();
    for text in texts(given) {
        values.extend(resolver.resolve_each(&text)?);
    }
    let is_list = is_written_as_list || values.len() > 1;
    Ok(Answers { values, is_list, several: keys.take("several")? })
}

/// The texts of a key that takes one, or a list of them.
pub fn texts(given: Option<At<TextOr<Vec<Scalar>>>>) -> Vec<At<String>> {
    match given {
        Some(At { value: TextOr::Text(value), span }) => vec![At { value, span }],
        Some(At { value: TextOr::Other(list), .. }) => {
            list.into_iter().map(|Scalar(text)| text).collect()
        }
        None => Vec::new(),
    }
}

/// A typed question's `answer`, and then the alternatives in `accept`. There is at least one.
pub fn with_accepted(
    answer: Option<At<Value>>,
    keys: &mut Table,
    resolver: &mut Resolver,
) -> Result<Vec<At<Value>>, Vec<Fault>> {
    let mut accepted = Vec::new();
    for text in texts(keys.take("accept")?) {
        accepted.extend(resolver.resolve_each(&text)?);
        if accepted.len() > limits::MAX_OPTIONS {
            let message = format!("`accept` has at most {} answers", limits::MAX_OPTIONS);
            return Err(text.fault(message).into());
        }
    }
    let answers: Vec<_> = answer.into_iter().chain(accepted).collect();
    if answers.is_empty() {
        let slip = keys.misspelt(&["answer"]);
        return Err(slip.unwrap_or_else(|| keys.fault("this question needs an `answer`")).into());
    }
    Ok(answers)
}

/// Whether there are some, and all come from facts.
pub fn all_proved<'v>(values: impl IntoIterator<Item = &'v At<Value>>) -> bool {
    let mut values = values.into_iter().peekable();
    values.peek().is_some() && values.all(|value| value.value.is_proved())
}

/// The answer of a question that has nothing to choose from, and so needs exactly one.
fn only_answer<'v>(answers: &'v [At<Value>], keys: &Table) -> Result<&'v At<Value>, Fault> {
    match answers {
        [answer] => Ok(answer),
        [_, second, ..] => {
            let fault = second.fault("a list of answers needs `options` to choose from");
            Err(fault.help("if any one of these numbers will do, list them in `accept`"))
        }
        [] if keys.has("pairs") => Err(keys.fault("`pairs` needs `type = \"match\"`")),
        [] if keys.has("model") => Err(keys.fault("`model` needs `type = \"open\"`")),
        [] => match keys.misspelt(&["answer", "options"]) {
            Some(slip) => Err(slip),
            None => Err(keys.fault("this question needs one `answer`, or `options`")),
        },
    }
}
