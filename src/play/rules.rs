//! The core trait of a puzzle kind, and what its `check` returns.

use std::fmt::Display;

use crate::base::fault::Fault;
use crate::base::json::{self, Json};
use crate::base::words::Words;
use crate::scene::figure::Figure;

/// A validated puzzle. The solver, the command line and the browser all judge with `check`.
pub trait Rules {
    /// The `kind` in a fixture, and the section of the strings file with this kind's strings.
    const KIND: &'static str;
    type Answer;

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Self::Answer, Fault>;
    /// Applies the rules. It never compares with a stored solution.
    fn check(&self, answer: &Self::Answer) -> Verdict;
    /// The puzzle, blank or with an answer drawn in.
    fn figure(&self, answer: Option<&Self::Answer>, words: &Words) -> Figure;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    /// No rule is broken, but the things named are still to do.
    Incomplete {
        missing: Vec<String>,
    },
    Broken {
        violations: Vec<Violation>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub rule: &'static str,
    /// Indexes into the answer.
    pub elements: Vec<usize>,
    /// Arguments of the rule's message.
    details: Vec<(&'static str, String)>,
}

impl Verdict {
    pub fn new(violations: Vec<Violation>, missing: Vec<String>) -> Self {
        if !violations.is_empty() {
            Self::Broken { violations }
        } else if !missing.is_empty() {
            Self::Incomplete { missing }
        } else {
            Self::Solved
        }
    }

    pub fn violations(&self) -> &[Violation] {
        if let Self::Broken { violations } = self { violations } else { &[] }
    }

    /// Whether the element at `index` of the answer breaks a rule.
    pub fn blames(&self, index: usize) -> bool {
        self.violations().iter().any(|violation| violation.elements.contains(&index))
    }

    /// For a widget's counters.
    pub fn counter(&self, words: &Words) -> (String, String) {
        let state = match self {
            Self::Solved => "state.solved",
            Self::Incomplete { .. } => "state.incomplete",
            Self::Broken { .. } => "state.broken",
        };
        (say!(words, "state.label"), say!(words, state))
    }

    pub fn to_json(&self) -> String {
        let violation = |Violation { rule, elements, .. }: &Violation| {
            let elements = json::list(elements.iter().map(usize::to_string));
            format!(r#"{{"rule":"{rule}","elements":{elements}}}"#)
        };
        match self {
            Self::Solved => r#"{"verdict":"solved"}"#.to_owned(),
            Self::Incomplete { missing } => {
                let missing = json::list(missing.iter().map(|name| json::quote(name)));
                format!(r#"{{"verdict":"incomplete","missing":{missing}}}"#)
            }
            Self::Broken { violations } => {
                let violations = json::list(violations.iter().map(violation));
                format!(r#"{{"verdict":"broken","violations":{violations}}}"#)
            }
        }
    }

    /// One sentence for each thing that is wrong or missing.
    pub fn problems(&self, kind: &str, words: &Words) -> Vec<String> {
        match self {
            Self::Incomplete { missing } => {
                let key = format!("{kind}.incomplete");
                vec![say!(words, &key, missing = words.list(missing), count = missing.len())]
            }
            _ => self.violations().iter().map(|each| each.message(kind, words)).collect(),
        }
    }
}

impl Violation {
    pub fn new(rule: &'static str, elements: &[usize]) -> Self {
        Self { rule, elements: elements.to_vec(), details: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.details.push((name, value.to_string()));
        self
    }

    pub fn message(&self, kind: &str, words: &Words) -> String {
        let details: Vec<(&str, &dyn Display)> =
            self.details.iter().map(|(name, value)| (*name, value as &dyn Display)).collect();
        words.fill(&format!("{kind}.rule.{}", self.rule), &details)
    }
}
