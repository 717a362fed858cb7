//! The core trait of a puzzle kind, and what its `check` returns.
//!
//! A verdict is plain data. Nothing that shows one needs to know the rules that gave it, so they
//! may as well come from an author's file as from Rust.

use crate::base::json::Data;
use crate::base::words::Words;
use crate::scene::Counter;
use crate::scene::grid::Place;

/// A validated puzzle. The solver, the command line and the browser all judge with `check`.
pub trait Rules {
    type Answer;

    /// Applies the rules. It never compares with a stored solution.
    fn check(&self, answer: &Self::Answer, words: &Words) -> Verdict;

    /// The verdict, for a caller that will show none of its messages.
    fn check_silently(&self, answer: &Self::Answer) -> Verdict {
        self.check(answer, &Words::default())
    }

    fn accepts(&self, answer: &Self::Answer) -> bool {
        self.check_silently(answer).is_solved()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    /// No rule is broken, but the things named are still to do.
    Incomplete {
        missing: Vec<String>,
        message: String,
    },
    Broken {
        violations: Vec<Violation>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// Names the rule in `verify`'s output.
    pub rule: String,
    /// What is wrong, in a sentence for the learner.
    pub message: String,
    /// The parts of the answer that break it, by index.
    pub elements: Vec<usize>,
    /// Where on the figure it is broken.
    pub places: Vec<Place>,
}

impl Violation {
    pub fn new(rule: &str, message: String) -> Self {
        Self { rule: rule.to_owned(), message, elements: Vec::new(), places: Vec::new() }
    }

    pub fn blaming(self, elements: &[usize]) -> Self {
        Self { elements: elements.to_vec(), ..self }
    }

    pub fn at(self, places: &[Place]) -> Self {
        Self { places: places.to_vec(), ..self }
    }

    fn to_data(&self) -> Data<'_> {
        let elements = self.elements.iter().map(|index| Data::Number(*index as i64)).collect();
        Data::Object(vec![("rule", Data::Text(&self.rule)), ("elements", Data::List(elements))])
    }
}

impl Verdict {
    /// For an answer that leaves nothing to do.
    pub fn of(violations: Vec<Violation>) -> Self {
        if violations.is_empty() { Self::Solved } else { Self::Broken { violations } }
    }

    /// For an answer that may be unfinished. The string `key` says that `missing` is still to do.
    pub fn so_far(
        violations: Vec<Violation>,
        missing: Vec<String>,
        key: &str,
        words: &Words,
    ) -> Self {
        if missing.is_empty() || !violations.is_empty() {
            return Self::of(violations);
        }
        let message = say!(words, key, missing = words.list(&missing), count = missing.len());
        Self::Incomplete { missing, message }
    }

    pub fn is_solved(&self) -> bool {
        matches!(self, Self::Solved)
    }

    pub fn violations(&self) -> &[Violation] {
        match self {
            Self::Broken { violations } => violations,
            _ => &[],
        }
    }

    /// Whether the element at `index` of the answer breaks a rule.
    pub fn blames(&self, index: usize) -> bool {
        self.violations().iter().any(|violation| violation.elements.contains(&index))
    }

    pub fn counter(&self, words: &Words) -> Counter {
        let state = match self {
            Self::Solved => "state.solved",
            Self::Incomplete { .. } => "state.incomplete",
            Self::Broken { .. } => "state.broken",
        };
        Counter::new(say!(words, "state.label"), words.get(state))
    }

    /// As the checker's replies and `verify --json` give it.
    pub fn to_data(&self) -> Data<'_> {
        Data::Object(match self {
            Self::Solved => vec![("verdict", Data::Text("solved"))],
            Self::Incomplete { missing, .. } => {
                let missing = missing.iter().map(|name| Data::Text(name)).collect();
                vec![("verdict", Data::Text("incomplete")), ("missing", Data::List(missing))]
            }
            Self::Broken { violations } => {
                let violations = violations.iter().map(Violation::to_data).collect();
                vec![("verdict", Data::Text("broken")), ("violations", Data::List(violations))]
            }
        })
    }
}
