//! Answer files, which list moves by their words, and the replay that judges them.

use std::sync::LazyLock;

use super::read::Moves;
use crate::base::fault::Fault;
use crate::base::json::{Data, Fields, Json, Value};
use crate::base::words::Words;
use crate::engine::states::build::MAX_LINE;
use crate::engine::states::{Offer, Position, Refusal};
use crate::fixture::list_answer;
use crate::kinds::moves::play::line::chosen;
use crate::play::rules::{Rules, Verdict, Violation};

/// A message lists this many of the moves that could have been made.
const MAX_LISTED: usize = 8;

/// An answer file and an audit read alike in every language.
static PLAIN: LazyLock<Words> = LazyLock::new(|| {
    let strings = [
        ("list.and", "{first} and {last}"),
        ("list.comma", ", "),
        ("number.thousands", ""),
        ("fact.none", "none"),
        ("fact.yes", "yes"),
        ("fact.no", "no"),
    ];
    strings.into_iter().map(|(key, text)| (key.to_owned(), text.to_owned())).collect()
});

#[derive(Clone)]
pub enum Step {
    /// The solver's: an index among the moves that are allowed.
    Choice(usize),
    Written(String),
}

pub struct Played {
    pub position: Position,
    pub labels: Vec<String>,
    pub costs: Vec<u64>,
}

/// Case, spaces and a full stop make no difference.
fn folded(label: &str) -> String {
    label.trim().trim_end_matches('.').to_lowercase().split_whitespace().collect()
}

impl Moves {
    fn with_binding(&self, offer: &Offer) -> String {
        let names = self.moves[offer.caption.statement].tail.names();
        let bound = names.iter().zip(&offer.caption.bound);
        let mut parts: Vec<_> =
            bound.map(|(name, it)| format!("{name} = {}", self.parts.quoted(it))).collect();
        let same_words = |other: &&super::statements::Statement| {
            other.say.value == self.moves[offer.caption.statement].say.value
        };
        if parts.is_empty() || self.moves.iter().filter(same_words).count() > 1 {
            parts.insert(0, format!("move {}", offer.caption.statement + 1));
        }
        format!("{} [{}]", self.puzzle.say(offer, &PLAIN), parts.join(", "))
    }

    /// Its `say`, with its binding if that does not tell it from other moves.
    pub(super) fn answer_label(&self, offer: &Offer, offers: &[Offer]) -> String {
        let is_vague =
            self.moves[offer.caption.statement].is_plain() && !offer.caption.bound.is_empty();
        match is_vague || self.puzzle.has_namesake(offer, offers, &PLAIN) {
            true => self.with_binding(offer),
            false => self.puzzle.say(offer, &PLAIN),
        }
    }

    /// The choices are a search's, so each can be made.
    pub(super) fn play_out(&self, choices: &[usize]) -> Played {
        let program = self.program();
        let mut played =
            Played { position: program.opening.clone(), labels: Vec::new(), costs: Vec::new() };
        for &choice in choices {
            let offers = program.offers(&played.position).expect("a search went on from here");
            let offer = chosen(&offers, choice).expect("a search made this move");
            played.labels.push(self.answer_label(offer, &offers));
            played.costs.push(offer.cost);
            played.position = program.after(&played.position, offer);
        }
        played
    }

    pub(super) fn read_steps(json: &Json, words: &Words) -> Result<Vec<Step>, Fault> {
        let fields = Fields::of_answer(json, &["moves"], words)?;
        let mut steps = Vec::new();
        for (index, entry) in fields.list("moves", MAX_LINE)?.iter().enumerate() {
            let not_text = || {
                Fault::new(
                    entry.span.clone(),
                    say!(words, "moves.answer.not-text", number = index + 1),
                )
            };
            let Value::Text(label) = &entry.value else { return Err(not_text()) };
            steps.push(Step::Written(label.clone()));
        }
        Ok(steps)
    }

    pub(super) fn write_steps(&self, steps: &[Step]) -> String {
        let labels = self.play_out(&choices_of(steps)).labels;
        list_answer("moves", labels.iter().map(|label| Data::Text(label)))
    }

    /// The move that a step names, or the key of the rule that it breaks.
    fn find<'o>(&self, step: &Step, offers: &'o [Offer]) -> Result<&'o Offer, &'static str> {
        let label = match step {
            Step::Choice(choice) => return chosen(offers, *choice).ok_or("moves.rule.unknown"),
            Step::Written(label) => folded(label),
        };
        let is_named = |offer: &&Offer| {
            let said = folded(&self.puzzle.say(offer, &PLAIN));
            label.starts_with(&said)
                && (label == said || label == folded(&self.with_binding(offer)))
        };
        let named: Vec<_> = offers.iter().filter(is_named).collect();
        let allowed: Vec<_> = named.iter().copied().filter(|offer| offer.is_allowed()).collect();
        if allowed.iter().any(|offer| offer.changes != allowed[0].changes) {
            return Err("moves.rule.ambiguous");
        }
        let breaking =
            named.iter().copied().find(|offer| matches!(offer.refusal, Some(Refusal::Breaks(_))));
        let cheapest = allowed.into_iter().min_by_key(|offer| offer.cost);
        cheapest.or(breaking).or(named.first().copied()).ok_or("moves.rule.unknown")
    }

    /// The position after a step, or why it cannot be taken.
    fn take(
        &self,
        index: usize,
        step: &Step,
        position: &Position,
        words: &Words,
    ) -> Result<Position, Violation> {
        let said = match step {
            Step::Written(label) => label.trim(),
            Step::Choice(_) => "",
        };
        let violation = |key: &str, why: String| {
            let message = say!(words, key, number = index + 1, said = said, why = why);
            Violation::new(key.rsplit('.').next().unwrap_or(key), message).blaming(&[index])
        };
        let program = self.program();
        let offers = program.offers(position).map_err(|_| {
            let fault = self.fault_at(position).expect("the same work fails again");
            violation("moves.rule.unmet", format!("{}.", fault.message))
        })?;
        if !offers.iter().any(Offer::is_allowed) && program.is_game() {
            return Err(violation("moves.rule.over", String::new()));
        }
        let offer = self
            .find(step, &offers)
            .map_err(|key| violation(key, self.choices_in_words(&offers, words)))?;
        match (&offer.refusal, self.puzzle.objection(offer, words)) {
            (Some(Refusal::Breaks(breach)), Some(why)) => {
                let rule = format!("rule-{}", breach.statement + 1);
                Err(Violation { rule, ..violation("moves.rule.unmet", why) })
            }
            (_, Some(why)) => Err(violation("moves.rule.unmet", why)),
            (_, None) => Ok(program.after(position, offer)),
        }
    }

    fn choices_in_words(&self, offers: &[Offer], words: &Words) -> String {
        let allowed = offers.iter().filter(|offer| offer.is_allowed());
        let listed = allowed.clone().take(MAX_LISTED);
        let mut labels: Vec<_> =
            listed.map(|offer| format!("“{}”", self.answer_label(offer, offers))).collect();
        if allowed.count() > MAX_LISTED {
            labels.push("…".to_owned());
        }
        match labels.is_empty() {
            true => say!(words, "moves.answer.no-choices"),
            false => {
                say!(words, "moves.answer.choices", moves = labels.join(words.get("list.comma")))
            }
        }
    }

    /// Whether a puzzle is solved, or a game is over.
    pub(super) fn is_finished(&self, position: &Position) -> bool {
        let program = self.program();
        match program.is_game() {
            true => {
                program.offers(position).is_ok_and(|offers| !offers.iter().any(Offer::is_allowed))
            }
            false => program.is_goal(position).is_ok_and(|is_goal| is_goal),
        }
    }
}

pub fn choices_of(steps: &[Step]) -> Vec<usize> {
    let choice = |step: &Step| match step {
        Step::Choice(choice) => *choice,
        Step::Written(_) => unreachable!("only the solver's answers are drawn or written"),
    };
    steps.iter().map(choice).collect()
}

impl Rules for Moves {
    type Answer = Vec<Step>;

    fn check(&self, steps: &Vec<Step>, words: &Words) -> Verdict {
        let mut position = self.program().opening.clone();
        for (index, step) in steps.iter().enumerate() {
            match self.take(index, step, &position, words) {
                Ok(next) => position = next,
                Err(violation) => return Verdict::of(vec![violation]),
            }
        }
        if self.is_finished(&position) {
            return Verdict::Solved;
        }
        let (missing, key) = match self.program().is_game() {
            true => ("end", "moves.answer.not-over"),
            false => ("goal", "moves.answer.not-solved"),
        };
        Verdict::Incomplete {
            missing: vec![missing.to_owned()],
            message: say!(words, key, count = steps.len()),
        }
    }
}
