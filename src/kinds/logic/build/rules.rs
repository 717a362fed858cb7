//! Expands each `[[rule]]` into a constraint for each of its bindings, with its words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::expand::{Expander, Pending};
use super::read::OUTSIDE_CLUES;
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::engine::logic::TermId;
use crate::expr::build::Value;
use crate::fixture::Cited;
use crate::fixture::authored::{Rule, Saying, Written, refuse_shared_names};
use crate::kinds::logic::play::puzzle::Caption;
use crate::play::board::{Board, Spot};
use crate::source::limits::MAX_CONSTRAINTS;

/// A message names this many items of a list that is bound.
const MAX_ITEMS_NAMED: usize = 4;
const ALWAYS_TRUE_HELP: &str = "unlike values are never equal, and `c == 1 or 2` is `c in [1, 2]`\n\
    to choose places, write `c for c in cells if c`";
const ALWAYS_FALSE_HELP: &str = "a number never equals text, `none` or a list\n\
    every word counts as true, so to count one, write `count(c == word for c in …)`\n\
    to pass over missing clues, end `for` with `if clue != ''`, or `if c.clue != none`";

#[derive(Default)]
pub struct Expanded {
    pub constraints: Vec<TermId>,
    pub captions: Vec<Caption>,
    pub sayings: Vec<String>,
    pub rules: Vec<Stated>,
    saying_indexes: FxHashMap<String, usize>,
}

/// A rule, for the audit and the list of rules.
pub struct Stated {
    /// As it is written.
    pub say: String,
    pub summary: Option<String>,
    pub bindings: usize,
    /// All that it says, once each, as indexes in the puzzle's sayings.
    pub sayings: Vec<usize>,
    /// Whether its sayings differ only in names and clues that are drawn on the board.
    pub repeats_the_board: bool,
}

/// Those that have no `if`, or a true one.
pub fn applying(rules: Vec<Rule>, expander: &mut Expander) -> Result<Vec<Rule>, Fault> {
    refuse_shared_names(rules.iter().filter_map(|rule| rule.name.as_ref()))?;
    let mut kept = Vec::new();
    for rule in rules {
        if let Some(condition) = &rule.condition {
            let value = expander.expand_known(&Written::parse(condition)?, "a rule's `if`")?;
            if value.truth() != Some(true) {
                continue;
            }
        }
        kept.push(rule);
    }
    Ok(kept)
}

/// A fault in one rule does not hide those of the others.
pub fn expand(
    rules: &[Rule],
    expander: &mut Expander,
    cited: &Cited,
) -> Result<Expanded, Vec<Fault>> {
    let mut expanded = Expanded::default();
    let mut faults = Vec::new();
    for rule in rules {
        if let Err(fault) = expanded.add(rule, expander, cited) {
            faults.push(expander.with_binding(fault));
        }
        if expander.is_spent() {
            break;
        }
    }
    if faults.is_empty() { Ok(expanded) } else { Err(faults) }
}

impl Expanded {
    fn add(&mut self, rule: &Rule, expander: &mut Expander, cited: &Cited) -> Result<(), Fault> {
        let must = Written::parse(&rule.must)?;
        let saying = Saying::read(&rule.say)?;
        let mut stated = Stated {
            say: rule.say.value.clone(),
            summary: rule.summary.clone(),
            bindings: 0,
            sayings: Vec::new(),
            repeats_the_board: repeats_the_board(rule, expander),
        };
        let earlier_constraints = self.constraints.len();
        let mut add_binding = |expander: &mut Expander| {
            stated.bindings += 1;
            let saying = self.intern(fill(&saying, expander, cited.words)?);
            stated.sayings.push(saying);
            self.add_constraint(&must, saying, expander)
        };
        match &rule.bindings {
            Some(text) => expander.each_binding(text, add_binding)?,
            None => add_binding(expander)?,
        }
        // A genre's rule need not matter in every puzzle.
        if self.constraints.len() == earlier_constraints && !cited.is_in_genre(&rule.must.span) {
            expander.warnings.push(does_nothing(rule, stated.bindings));
        }
        let mut seen = FxHashSet::default();
        stated.sayings.retain(|saying| seen.insert(*saying));
        self.rules.push(stated);
        Ok(())
    }

    fn intern(&mut self, saying: String) -> usize {
        *self.saying_indexes.entry(saying).or_insert_with_key(|saying| {
            self.sayings.push(saying.clone());
            self.sayings.len() - 1
        })
    }

    fn add_constraint(
        &mut self,
        must: &Written,
        saying: usize,
        expander: &mut Expander,
    ) -> Result<(), Fault> {
        let value = expander.expand(must)?;
        let span = &must.text.span;
        if !can_be_test(&value) {
            let fault = value.mismatch("a test that is true or false").at(span);
            return Err(
                fault.help("compare it with `==`, or for a list write `all(…)` or `any(…)`")
            );
        }
        let test = expander.algebra.truth(&value).map_err(|fault| fault.at(span))?;
        if expander.algebra.terms.known(test) == Some(1) {
            return Ok(());
        }
        let has_warned = expander.warnings.iter().any(|warning| warning.span == *span);
        if expander.algebra.terms.known(test) == Some(0) && !has_warned {
            let warning = if expander.sealed_from.is_some_and(|start| span.start >= start) {
                must.text.fault(format!("nothing can keep “{}”", self.sayings[saying]))
            } else {
                must.text.fault("this is false whatever is filled in").help(ALWAYS_FALSE_HELP)
            };
            expander.warnings.push(expander.naming_binding(warning));
        }
        if self.constraints.len() == MAX_CONSTRAINTS {
            return Err(must.text.fault(format!(
                "the rules have more than the limit of {MAX_CONSTRAINTS} bindings"
            )));
        }
        let mut about = Vec::new();
        for (_, value) in &expander.bound {
            gather_spots(value, &mut about);
        }
        let mut seen = FxHashSet::default();
        about.retain(|spot| seen.insert(*spot));
        self.constraints.push(test);
        self.captions.push(Caption { rule: self.rules.len(), saying, about });
        Ok(())
    }
}

fn does_nothing(rule: &Rule, bindings: usize) -> Fault {
    match (&rule.bindings, bindings) {
        (Some(text), 0) => text.fault("this matches nothing, so its rule does nothing"),
        _ => {
            let warning =
                rule.must.fault("this is true whatever is filled in, so its rule does nothing");
            warning.help(ALWAYS_TRUE_HELP)
        }
    }
}

/// Whether all that its `for` and its `say` read, apart from the board's own parts, is drawn.
fn repeats_the_board(rule: &Rule, expander: &Expander) -> bool {
    let bindings = rule.bindings.as_ref().map_or("", |text| &text.value);
    let inside_braces =
        rule.say.value.split("{{").skip(1).filter_map(|rest| rest.split("}}").next());
    let mut names = inside_braces
        .chain([bindings])
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let is_outside_clue = |name| OUTSIDE_CLUES.iter().any(|(side, _)| *side == name);
    match expander.layout.board {
        Board::Named(_) => false,
        _ => names.all(|name| is_outside_clue(name) || !expander.is_authors_value(name)),
    }
}

/// A list or a sum would nearly always count as true, so one is a slip.
fn can_be_test(value: &Value) -> bool {
    match value.pending().as_deref() {
        Some(Pending::Either { then, otherwise, .. }) => {
            can_be_test(then) && can_be_test(otherwise)
        }
        Some(pending) => matches!(pending, Pending::Test(_) | Pending::Held(_)),
        None => matches!(value, Value::Bool(_)) || value.spot().is_some(),
    }
}

pub fn gather_spots(value: &Value, spots: &mut Vec<Spot>) {
    spots.extend(value.spot());
    for item in value.items().into_iter().flatten() {
        gather_spots(item, spots);
    }
}

fn fill(saying: &Saying, expander: &mut Expander, words: &Words) -> Result<String, Fault> {
    let mut filled = String::new();
    for (text, expression) in &saying.0 {
        filled.push_str(text);
        if let Some(expression) = expression {
            let value = expander.expand_known(expression, "what `say` shows");
            filled.push_str(&value.map_err(with_word_on_places)?.in_words(words));
        }
    }
    Ok(filled.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn with_word_on_places(fault: Fault) -> Fault {
    match fault.help {
        Some(_) => fault,
        None => fault.help("a place stands for its value: name it with `.name`, `.x` or a layer"),
    }
}

impl Expander<'_> {
    /// Says which binding a fault came from, and forgets that binding.
    pub fn with_binding(&mut self, fault: Fault) -> Fault {
        let fault = self.naming_binding(fault);
        self.bound.clear();
        fault
    }

    fn naming_binding(&self, mut fault: Fault) -> Fault {
        let bound = &self.bound;
        let each: Vec<_> = bound
            .iter()
            .map(|(name, value)| format!("{name} = {}", self.describe(value)))
            .collect();
        if !each.is_empty() {
            fault.message = format!("{}, with {}", fault.message, each.join(", "));
        }
        fault
    }

    fn describe(&self, value: &Value) -> String {
        if let Some(spot) = value.spot() {
            return self.layout.describe(spot);
        }
        let Some(items) = value.items() else {
            return value.quoted();
        };
        let mut named: Vec<_> =
            items.iter().take(MAX_ITEMS_NAMED).map(|item| self.describe(item)).collect();
        if items.len() > MAX_ITEMS_NAMED {
            named.push("…".to_owned());
        }
        format!("[{}]", named.join(", "))
    }
}
