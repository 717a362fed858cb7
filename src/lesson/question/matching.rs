//! Reads a question whose left sides are each to be matched with a right side.

use super::answer::Resolver;
use super::feedback::{self, Feedback};
use super::marking::{self, Marking, QuestionType};
use super::options::{self, Label};
use crate::base::fault::Fault;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::matching::{MatchKey, Side};
use crate::source::{At, Scalar, Table, limits};

#[derive(Default)]
struct Pairs {
    rows: Vec<Label>,
    /// With no two alike. The extra ones come last.
    partners: Vec<Label>,
    /// The index of each row's partner.
    right: Vec<usize>,
}

pub fn read(
    keys: &mut Table,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let feedback = feedback::read(keys, prose, resolver)?;
    let given = keys.require::<At<Vec<At<Vec<Scalar>>>>>("pairs")?;
    options::check_count(&given, "pairs")?;
    let mut pairs = Pairs::default();
    let mut is_proved = true;
    for pair in &given.value {
        let [Scalar(left), Scalar(right)] = &pair.value[..] else {
            return Err(pair.fault("a pair is two texts, such as `[\"cat\", \"kitten\"]`").into());
        };
        let left = Label::read(left, "side", prose, resolver)?;
        let right = Label::read(right, "side", prose, resolver)?;
        is_proved &= left.name.value.is_proved() || right.name.value.is_proved();
        pairs.add(left, right)?;
    }
    for extra in marking::texts(keys.take("extra")?) {
        pairs.add_extra(Label::read(&extra, "side", prose, resolver)?)?;
    }
    if pairs.partners.len() == 1 {
        let fault = given.fault("all the right sides are equal, so there is nothing to choose");
        return Err(fault.help("add wrong ones with `extra`").into());
    }
    Ok(Marking {
        question_type: QuestionType::Match,
        meaning: format!("{:?} of {}", pairs.right, pairs.partners.len()),
        answer: pairs.answer(),
        is_proved,
        key: Key::Match(pairs.key(&feedback)?),
    })
}

fn names(labels: &[Label]) -> Vec<String> {
    labels.iter().map(|label| label.name.value.to_string()).collect()
}

impl Pairs {
    fn add(&mut self, row: Label, partner: Label) -> Result<(), Fault> {
        if let Some(twin) = self.rows.iter().position(|earlier| earlier.is(&row.name)) {
            let name = &row.name.value;
            let message = format!("duplicate left side: pair {} also has `{name}`", twin + 1);
            return Err(row.name.fault(message).help("only right sides may be equal"));
        }
        self.rows.push(row);
        let known = self.partners.iter().position(|earlier| earlier.is(&partner.name));
        self.right.push(known.unwrap_or(self.partners.len()));
        if known.is_none() {
            self.partners.push(partner);
        }
        Ok(())
    }

    fn add_extra(&mut self, extra: Label) -> Result<(), Fault> {
        if self.partners.iter().any(|earlier| earlier.is(&extra.name)) {
            let message = format!("`{}` is already a right side", extra.name.value);
            return Err(extra.name.fault(message).help("`extra` has only wrong ones"));
        }
        if self.partners.len() == limits::MAX_OPTIONS {
            let message = format!("a question has at most {} right sides", limits::MAX_OPTIONS);
            return Err(extra.name.fault(message));
        }
        self.partners.push(extra);
        Ok(())
    }

    fn answer(&self) -> String {
        let partners = names(&self.partners);
        let rows = names(&self.rows).into_iter().zip(&self.right);
        rows.map(|(row, at)| format!("{row} → {}", partners[*at])).collect::<Vec<_>>().join(", ")
    }

    fn key(&self, feedback: &[Feedback]) -> Result<MatchKey, Fault> {
        let paired = self.right.iter().max().map_or(0, |last| last + 1);
        let with_feedback = [names(&self.rows), names(&self.partners[paired..])].concat();
        let sides = |labels: &[Label]| -> Vec<Side> {
            labels.iter().map(|label| Side { text: label.html.clone(), feedback: None }).collect()
        };
        let mut rows = sides(&self.rows);
        let mut partners = sides(&self.partners);
        for line in feedback {
            let find = |labels: &[Label]| labels.iter().position(|it| it.is(&line.wrong_answer));
            let side = match (find(&self.rows), find(&self.partners[paired..])) {
                (Some(row), _) => &mut rows[row],
                (None, Some(extra)) => &mut partners[paired + extra],
                (None, None) => {
                    return Err(options::not_among(&with_feedback, &line.wrong_answer, "the side"));
                }
            };
            side.feedback = Some(line.html.clone());
        }
        let reads_across = |order: &[i64]| order.iter().copied().take(paired).eq(0..paired as i64);
        let shuffled = options::shuffle(&names(&self.partners), reads_across);
        Ok(MatchKey {
            rows,
            partners,
            right: self.right.iter().map(|index| *index as i64 + 1).collect(),
            shuffled: shuffled.iter().map(|index| index + 1).collect(),
        })
    }
}
