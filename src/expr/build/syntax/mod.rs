//! An expression as a tree, in which every part knows its place in the text.
//!
//! `clauses` reads what binds less tightly than a sum, the shared grammar of arithmetic comes next,
//! and `operands` reads what binds more tightly than a power.

mod clauses;
mod operands;
mod parser;

pub use parser::{KnownName, Names, NoNames, is_name};

use super::{Bindings, Value};
use crate::base::fault::{Fault, Span};
use crate::expr::Operator;

pub struct Expression {
    pub span: Span,
    pub node: Node,
}

pub enum Node {
    Literal(Value),
    Name(String),
    List(Vec<Expression>),
    Comprehension(Box<Expression>, Vec<Clause>),
    Signed(Operator, Box<Expression>),
    /// Worked out from the left.
    Chain(Box<Expression>, Vec<(Binary, Expression)>),
    Range(Box<Expression>, Box<Expression>),
    /// Each comparison is between its own operand and the one before it.
    Comparisons(Box<Expression>, Vec<(Comparison, Expression)>),
    Not(Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Conditional {
        test: Box<Expression>,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    },
    Member(Box<Expression>, Name),
    Index(Box<Expression>, Box<Expression>),
    /// An end that is left out is the literal `none`.
    Slice {
        whole: Box<Expression>,
        start: Box<Expression>,
        end: Box<Expression>,
    },
    Call(Name, Vec<Argument>),
}

pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct Argument {
    pub name: Option<String>,
    pub value: Expression,
}

pub enum Clause {
    For(Pattern, Expression),
    If(Expression),
}

/// `target = value`, once for each binding of the clauses that follow it.
pub struct Assignment {
    pub target: Expression,
    pub value: Expression,
    pub clauses: Vec<Clause>,
}

/// What a `for` binds.
pub enum Pattern {
    Name(String),
    List(Vec<Pattern>, Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Plain(Operator),
    FloorDivide,
    Modulo,
    Power,
}

impl From<Operator> for Binary {
    fn from(operator: Operator) -> Self {
        Self::Plain(operator)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Is,
    IsNot,
}

impl Pattern {
    /// Adds its names to `bound`.
    pub fn bind(&self, value: &Value, bound: &mut Bindings) -> Result<(), Fault> {
        match (self, value.items()) {
            (Self::Name(name), _) => bound.push((name.clone(), value.clone())),
            (Self::List(patterns, _), Some(items)) if items.len() == patterns.len() => {
                for (pattern, item) in patterns.iter().zip(items) {
                    pattern.bind(item, bound)?;
                }
            }
            (Self::List(patterns, span), _) => {
                return Err(value.mismatch(&format!("a list of {}", patterns.len())).at(span));
            }
        }
        Ok(())
    }
}

impl Expression {
    /// A value that was not written as an expression, and so has no place.
    pub fn constant(value: Value) -> Self {
        Self { span: 0..0, node: Node::Literal(value) }
    }

    /// The operands of a comparison, such as both sides of `a == b`. Anything else has none.
    pub fn sides(&self) -> Vec<&Self> {
        let Node::Comparisons(first, rest) = &self.node else {
            return Vec::new();
        };
        [&**first].into_iter().chain(rest.iter().map(|(_, side)| side)).collect()
    }

    /// The tests that `and` joins, or else the whole.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match &self.node {
            Node::And(tests) => tests.iter().collect(),
            _ => vec![self],
        }
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.node, Node::Literal(_))
    }
}
