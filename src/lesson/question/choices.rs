//! The options of a question, and which of them are right.

use super::answer::{Resolver, Value};
use super::feedback::Feedback;
use super::marking::{self, Answers, Marking, QuestionType};
use super::options;
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::fixture::Pick;
use crate::lesson::prose::Prose;
use crate::play::question::choices::{Choice, ChoicesKey};
use crate::play::question::key::Key;
use crate::scene::Html;
use crate::scene::build::escape;
use crate::source::At;

/// An option as the learner sees it, with what other keys name it by.
struct NamedChoice {
    /// Its text.
    name: Value,
    /// What an `answer` is compared with.
    value: Value,
    /// Whether facts decide its `right`.
    is_marked_by_facts: bool,
    choice: Choice,
}

impl NamedChoice {
    /// An option with no markup, which is not yet right.
    fn plain(value: &str, text: &str) -> Self {
        let choice = Choice { text: Html::trusted(escape(text)), right: false, feedback: None };
        Self { name: Value::of(text), value: Value::of(value), is_marked_by_facts: false, choice }
    }
}

pub struct Choices {
    options: Vec<NamedChoice>,
    /// The key that they come from.
    span: Span,
}

impl Choices {
    /// The things to pick on a figure.
    pub fn named(pick: &At<Pick>) -> Self {
        let spots = pick.value.spots.iter();
        let options = spots.map(|spot| NamedChoice::plain(&spot.name, &spot.text)).collect();
        Self { options, span: pick.span.clone() }
    }

    /// True and false, under the strings with these keys.
    pub fn truths([yes, no]: [&str; 2], span: &Span, words: &Words) -> Self {
        let options = vec![
            NamedChoice::plain("true", words.get(yes)),
            NamedChoice::plain("false", words.get(no)),
        ];
        Self { options, span: span.clone() }
    }

    /// The author's own `options`.
    pub fn written(
        given: options::Given,
        prose: &mut Prose,
        resolver: &mut Resolver,
    ) -> Result<Self, Vec<Fault>> {
        let mut choices = Self { options: Vec::new(), span: given.span.clone() };
        for option in options::read(given, prose, resolver)? {
            let right = option.right.as_ref().map_or(Ok(false), read_right)?;
            let is_marked_by_facts = marking::all_proved(&option.right);
            let name = option.label.name.value;
            let value = option.value.map_or_else(|| name.clone(), |value| value.value);
            let choice = Choice { text: option.label.html, right, feedback: option.feedback };
            choices.options.push(NamedChoice { name, value, is_marked_by_facts, choice });
        }
        Ok(choices)
    }

    pub fn into_marking(
        mut self,
        question_type: QuestionType,
        answers: &Answers,
        feedback: &[Feedback],
        prose: &mut Prose,
    ) -> Result<Marking, Fault> {
        let marked_right = self.right_names().len();
        self.mark(&answers.values)?;
        for line in feedback {
            self.add_feedback(line)?;
        }
        let right = self.right_names();
        if right.is_empty() {
            let fault = Fault::new(self.span, "no option is right");
            return Err(fault.help(
                "add an `answer`, or mark an option with `right = true`. \
                 To have them put in order, add `type = \"order\"`",
            ));
        }
        let lists_all = answers.is_list && right.len() == self.options.len();
        if lists_all && answers.several.is_none() && question_type == QuestionType::Choice {
            prose.warnings.extend(lists_every_option(&answers.values));
        }
        let several = answers.several.unwrap_or(answers.is_list || marked_right > 1);
        let is_proved = self.is_proved(answers);
        let options: Vec<_> = self.options.into_iter().map(|option| option.choice).collect();
        Ok(Marking {
            question_type: if several { QuestionType::Several } else { question_type },
            meaning: options.iter().map(|option| if option.right { '1' } else { '0' }).collect(),
            answer: if several { prose.words.list(&right) } else { any_of(&right, prose.words) },
            is_proved,
            key: Key::Choices(ChoicesKey { several, options }),
        })
    }

    /// Facts may give the answer, or each right option, or say that it is right.
    fn is_proved(&self, answers: &Answers) -> bool {
        let mut right = self.options.iter().filter(|option| option.choice.right);
        marking::all_proved(&answers.values)
            || right.all(|option| option.is_marked_by_facts || option.value.is_proved())
    }

    fn right_names(&self) -> Vec<String> {
        let right = self.options.iter().filter(|option| option.choice.right);
        right.map(|option| option.name.to_string()).collect()
    }

    fn mark(&mut self, answers: &[At<Value>]) -> Result<(), Fault> {
        if !self.right_names().is_empty()
            && let Some(answer) = answers.first()
        {
            let fault =
                answer.fault("this question has both `answer` and an option marked `right`");
            return Err(fault.help("keep one of them"));
        }
        for answer in answers {
            let meant = self.matching(&answer.value, |option| &option.value);
            if meant.is_empty() {
                return Err(self.not_among(answer, "no option is right: the answer"));
            }
            for index in meant {
                self.options[index].choice.right = true;
            }
        }
        Ok(())
    }

    /// Feedback may name an option by its value or by its text.
    fn add_feedback(&mut self, line: &Feedback) -> Result<(), Fault> {
        let wanted = &line.wrong_answer;
        let mut meant = self.matching(&wanted.value, |option| &option.value);
        if meant.is_empty() {
            meant = self.matching(&wanted.value, |option| &option.name);
        }
        if meant.is_empty() {
            return Err(self.not_among(wanted, "the wrong answer"));
        }
        for index in meant {
            let choice = &mut self.options[index].choice;
            if choice.right {
                return Err(line.is_for_right_answer());
            }
            choice.feedback = Some(line.html.clone());
        }
        Ok(())
    }

    /// The indexes of the options whose `part` is `wanted`, or is in its tie.
    fn matching(&self, wanted: &Value, part: fn(&NamedChoice) -> &Value) -> Vec<usize> {
        let has_exact =
            !wanted.is_tie() && self.options.iter().any(|option| wanted.equals(part(option)));
        let is_meant = if has_exact { Value::equals } else { Value::resembles };
        (0..self.options.len()).filter(|at| is_meant(wanted, part(&self.options[*at]))).collect()
    }

    fn not_among(&self, wanted: &At<Value>, what: &str) -> Fault {
        let values: Vec<_> = self.options.iter().map(|option| option.value.to_string()).collect();
        options::not_among(&values, wanted, what)
    }
}

/// The value of an option's key `right`.
fn read_right(flag: &At<Value>) -> Result<bool, Fault> {
    let truth = flag.value.truth();
    truth.ok_or_else(|| flag.fault("`right` is true, false, or a fact that is one of them"))
}

/// A warning for an author who probably meant the order of the list to count.
fn lists_every_option(answers: &[At<Value>]) -> Option<Fault> {
    let span = answers.first()?.span.start..answers.last()?.span.end;
    let message = "`answer` lists every option, so the learner only has to tick them all";
    Some(Fault::new(span, message).help(
        "to have them put in order, use `type = \"order\"`. If you mean it, add `several = true`",
    ))
}

/// "a", "a or b", or "a, b or c".
pub fn any_of(answers: &[String], words: &Words) -> String {
    match answers {
        [most @ .., last] if !most.is_empty() => {
            say!(words, "question.or", first = most.join(words.get("list.comma")), last = last)
        }
        _ => answers.concat(),
    }
}
