//! Turns an author's expressions into terms.
//!
//! What is known before play is worked out at once by the language's own code, and a `for` over a
//! known list is written out. `names` says what words mean, `calls` what functions do, and `clauses`
//! writes out loops. `tables` has what the machine needs to know of the board.

mod calls;
mod clauses;
mod names;
mod operators;
mod tables;

use rustc_hash::FxHashMap;

pub use clauses::Tail;

use super::parts::Parts;
use crate::base::fault::{Fault, Span};
use crate::engine::states::{Datum, Function, Term, TermId};
use crate::expr::build::operators::Budget;
use crate::expr::build::syntax::Node;
use crate::expr::build::{Bindings, Expression, Value, lists};
use crate::fixture::authored::{Definition, Written};
use crate::source::At;

/// For one move, rule or goal. Past either, its loops are left for play.
const MAX_STEPS: u64 = 2_000_000;
const MAX_TERMS: usize = 20_000;
/// Parts inside each other, those of the definitions that are used included.
const MAX_DEPTH: usize = 200;

/// A fault's span is in the fixture's file.
pub type Outcome<T = Partial> = Result<T, Fault>;

#[derive(Clone)]
pub enum Partial {
    /// It may have places in it, and what they hold is not known.
    Known(Value),
    Open(TermId),
}

/// Where each term came from, for its errors.
#[derive(Default)]
pub struct Origins {
    pub spans: Vec<Span>,
    /// Those of [`Term::Fail`]. They count only if play gets there.
    pub faults: Vec<Fault>,
}

pub struct Compiler<'a> {
    pub parts: Parts,
    /// The author's data, parameters, nodes and places, the innermost last.
    own_names: Bindings,
    /// They hide none of the author's.
    pub extra_names: Vec<(String, Partial)>,
    /// Those of them that have been used.
    pub used_extras: Vec<String>,
    definitions: &'a [Definition],
    /// The names that `for` clauses and parameters bind, the innermost last.
    pub bound: Vec<(String, Partial)>,
    /// The board's names and the plain definitions that have been worked out.
    worked_out: FxHashMap<String, Partial>,
    pub terms: Vec<Term>,
    pub origins: Origins,
    /// One term is shared by all the bindings of one expression.
    known_terms: FxHashMap<(Term, Span), TermId>,
    /// Those that are bound now, and the most that ever were.
    pub live_variables: usize,
    pub variables: usize,
    pub warnings: Vec<Fault>,
    writes_loops_out: bool,
    first_term: usize,
    steps: u64,
    depth: usize,
}

/// A part of an expression, with the string that places it.
#[derive(Clone, Copy)]
struct Within<'w> {
    text: &'w At<String>,
}

impl Within<'_> {
    fn span(self, inner: &Span) -> Span {
        self.text.locate(inner)
    }
}

impl Partial {
    /// Its value, if that is all known: no place is inside it.
    fn plain(&self) -> Option<&Value> {
        match self {
            Self::Known(value) if !has_parts(value) => Some(value),
            _ => None,
        }
    }

    /// Its value, if that is no place. Places may be inside it.
    fn shape(&self) -> Option<&Value> {
        match self {
            Self::Known(value) if value.spot().is_none() => Some(value),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        self.shape()?.truth()
    }
}

fn has_parts(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_parts),
        _ => matches!(value, Value::Object(_)),
    }
}

impl<'a> Compiler<'a> {
    pub fn new(parts: Parts, own_names: Bindings, definitions: &'a [Definition]) -> Self {
        Self {
            parts,
            own_names,
            extra_names: Vec::new(),
            used_extras: Vec::new(),
            definitions,
            bound: Vec::new(),
            worked_out: FxHashMap::default(),
            terms: Vec::new(),
            origins: Origins::default(),
            known_terms: FxHashMap::default(),
            live_variables: 0,
            variables: 0,
            warnings: Vec::new(),
            writes_loops_out: true,
            first_term: 0,
            steps: 0,
            depth: 0,
        }
    }

    /// Compiles one statement. If writing its loops out takes too much, it is done again without.
    pub fn statement<T>(&mut self, mut compile: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let live_variables = self.live_variables;
        self.first_term = self.terms.len();
        let mut attempt = |compiler: &mut Self, writes_loops_out| {
            compiler.writes_loops_out = writes_loops_out;
            compiler.live_variables = live_variables;
            compiler.steps = 0;
            compiler.bound.clear();
            compiler.worked_out.clear();
            compile(compiler)
        };
        let outcome = attempt(self, true);
        if !self.is_spent() {
            return outcome;
        }
        let first_term = self.first_term;
        self.terms.truncate(first_term);
        self.origins.spans.truncate(first_term);
        self.known_terms.retain(|_, term| *term < first_term);
        attempt(self, false)
    }

    fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS || self.terms.len() - self.first_term > MAX_TERMS
    }

    pub fn spend(&mut self, steps: u64, span: &Span) -> Outcome<()> {
        self.steps += steps;
        if self.is_spent() {
            let message = format!("this takes more than the limit of {MAX_STEPS} steps to read");
            return Err(Fault::new(span.clone(), message));
        }
        Ok(())
    }

    pub fn compile(&mut self, written: &Written) -> Outcome {
        self.value(Within { text: &written.text }, &written.expression)
    }

    pub fn compile_term(&mut self, written: &Written) -> Outcome<TermId> {
        self.term(Within { text: &written.text }, &written.expression)
    }

    /// For a part of an assignment.
    pub fn compile_part(&mut self, text: &At<String>, part: &Expression) -> Outcome<TermId> {
        self.term(Within { text }, part)
    }

    /// Whether the `if` of a move or a rule holds.
    pub fn applies(&mut self, condition: Option<&At<String>>) -> Outcome<bool> {
        let Some(text) = condition else { return Ok(true) };
        let written = Written::parse(text)?;
        let value = self.statement(|compiler| compiler.compile(&written))?;
        self.refuse_failure(&value)?;
        value.truth().ok_or_else(|| {
            text.fault("an `if` must be known before play")
                .help("a test of the position goes in `when`")
        })
    }

    /// For a value that is sure to be wanted.
    pub fn refuse_failure(&self, value: &Partial) -> Outcome<()> {
        match value {
            Partial::Open(term) if let Term::Fail(fault) = self.terms[*term] => {
                Err(self.origins.faults[fault].clone())
            }
            _ => Ok(()),
        }
    }

    pub fn add(&mut self, term: Term, span: &Span) -> TermId {
        *self.known_terms.entry((term, span.clone())).or_insert_with_key(|(term, span)| {
            self.terms.push(term.clone());
            self.origins.spans.push(span.clone());
            self.terms.len() - 1
        })
    }

    fn open(&mut self, term: Term, span: &Span) -> Partial {
        Partial::Open(self.add(term, span))
    }

    pub fn term_of(&mut self, partial: &Partial, span: &Span) -> TermId {
        match partial {
            Partial::Open(term) => *term,
            Partial::Known(value) => {
                self.steps += value.weight();
                self.add(Term::Constant(self.parts.datum(value)), span)
            }
        }
    }

    /// What was worked out. A fault waits, since a test before it may keep play from getting there.
    fn folded(&mut self, result: Result<Value, Fault>, span: &Span) -> Partial {
        let fault = match result {
            Ok(value) => {
                self.steps += value.weight();
                return Partial::Known(value);
            }
            Err(fault) => fault.at(span),
        };
        let faults = &mut self.origins.faults;
        let index = faults.iter().rposition(|known| *known == fault).unwrap_or_else(|| {
            faults.push(fault);
            faults.len() - 1
        });
        self.steps += faults.len() as u64;
        self.open(Term::Fail(index), span)
    }

    fn call_in_play(&mut self, function: Function, arguments: &[Partial], span: &Span) -> Partial {
        let terms = arguments.iter().map(|argument| self.term_of(argument, span)).collect();
        self.open(Term::Call(function, terms), span)
    }

    fn constant(&mut self, datum: Datum, span: &Span) -> Partial {
        self.open(Term::Constant(datum), span)
    }

    fn term(&mut self, within: Within, part: &Expression) -> Outcome<TermId> {
        let value = self.value(within, part)?;
        Ok(self.term_of(&value, &within.span(&part.span)))
    }

    fn value(&mut self, within: Within, Expression { span, node }: &Expression) -> Outcome {
        let span = within.span(span);
        self.spend(1, &span)?;
        if self.depth == MAX_DEPTH {
            let message = format!("this is nested deeper than the limit of {MAX_DEPTH} parts");
            return Err(Fault::new(span, message));
        }
        self.depth += 1;
        let value = self.value_of_node(within, node, &span);
        self.depth -= 1;
        value
    }

    fn values<'e>(
        &mut self,
        within: Within,
        parts: impl IntoIterator<Item = &'e Expression>,
    ) -> Outcome<Vec<Partial>> {
        parts.into_iter().map(|part| self.value(within, part)).collect()
    }

    fn value_of_node(&mut self, within: Within, node: &Node, span: &Span) -> Outcome {
        Ok(match node {
            Node::Literal(value) => {
                self.warn_of_a_dot(value, span);
                Partial::Known(value.clone())
            }
            Node::Name(name) => self.name(name, span)?,
            Node::List(items) => {
                let items = self.values(within, items)?;
                self.list(&items, span)
            }
            Node::Comprehension(item, clauses) => {
                self.comprehension(within, item, clauses, span)?
            }
            Node::Signed(sign, operand) => {
                let operand = self.value(within, operand)?;
                self.operate((*sign).into(), &Partial::Known(Value::count(0)), &operand, span)
            }
            Node::Chain(first, rest) => self.chain(within, first, rest)?,
            Node::Range(first, last) => {
                let ends = self.values(within, [&**first, last])?;
                match (ends[0].plain(), ends[1].plain()) {
                    (Some(first), Some(last)) => {
                        self.folded(lists::range(first, last, &mut Budget::default()), span)
                    }
                    _ => self.call_in_play(Function::Range, &ends, span),
                }
            }
            Node::Comparisons(first, rest) => self.comparisons(within, first, rest, span)?,
            Node::Not(test) => {
                let test = self.value(within, test)?;
                self.not(&test, span)
            }
            Node::And(tests) => self.until(within, false, tests, span)?,
            Node::Or(tests) => self.until(within, true, tests, span)?,
            Node::Conditional { test, then, otherwise } => {
                self.conditional(within, [test, then, otherwise], span)?
            }
            Node::Member(owner, name) => {
                let owner = self.value(within, owner)?;
                self.member(&owner, &name.text, &within.span(&name.span))?
            }
            Node::Index(whole, key) => {
                let sides = self.values(within, [&**whole, key])?;
                match (sides[0].shape(), sides[1].plain()) {
                    (Some(whole), Some(key)) => self.folded(lists::index(whole, key), span),
                    _ => self.call_in_play(Function::Index, &sides, span),
                }
            }
            Node::Slice { whole, start, end } => {
                let parts = self.values(within, [&**whole, start, end])?;
                match (parts[0].shape(), parts[1].plain(), parts[2].plain()) {
                    (Some(whole), Some(start), Some(end)) => {
                        self.folded(lists::slice(whole, start, end), span)
                    }
                    _ => self.call_in_play(Function::Slice, &parts, span),
                }
            }
            Node::Call(name, arguments) => self.call(within, name, arguments, span)?,
        })
    }

    fn warn_of_a_dot(&mut self, literal: &Value, span: &Span) {
        let is_new = || self.warnings.iter().all(|known| known.span != *span);
        if literal.text() == Some(".") && self.parts.layout.is_some() && is_new() {
            let warning =
                Fault::new(span.clone(), "a dot in a drawing is a blank, and not this text");
            self.warnings.push(warning.help("a blank holds `none`"));
        }
    }

    fn list(&mut self, items: &[Partial], span: &Span) -> Partial {
        match all_known(items) {
            Some(values) => self.folded(Value::list(values), span),
            None => {
                let terms = items.iter().map(|item| self.term_of(item, span)).collect();
                self.open(Term::List(terms), span)
            }
        }
    }
}

fn all_known(partials: &[Partial]) -> Option<Vec<Value>> {
    let known = |partial: &Partial| match partial {
        Partial::Known(value) => Some(value.clone()),
        Partial::Open(_) => None,
    };
    partials.iter().map(known).collect()
}
