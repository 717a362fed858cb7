//! Reads what binds less tightly than a sum: ranges, tests, and a comprehension's clauses.

use super::parser::{Parsed, Parser};
use super::{Assignment, Clause, Comparison, Expression, Node, Pattern};
use crate::base::fault::Fault;
use crate::expr::arithmetic::Arithmetic;

/// A sign comes before any that starts it.
const COMPARISONS: [(&str, Comparison); 9] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("≠", Comparison::NotEqual),
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed {
        let start = self.cursor.next_start();
        let then = self.disjunction()?;
        if !self.eat_word("if") {
            return Ok(then);
        }
        let test = self.disjunction()?;
        if !self.eat_word("else") {
            return Err(self.expected("`else`").help("write `a if test else b`"));
        }
        let otherwise = self.nested(Self::expression)?.into();
        Ok(self.since(start, Node::Conditional { test: test.into(), then: then.into(), otherwise }))
    }

    fn disjunction(&mut self) -> Parsed {
        self.joined_by("or", Self::conjunction, Node::Or)
    }

    fn conjunction(&mut self) -> Parsed {
        self.joined_by("and", Self::negation, Node::And)
    }

    fn joined_by(
        &mut self,
        word: &str,
        read: fn(&mut Self) -> Parsed,
        join: fn(Vec<Expression>) -> Node,
    ) -> Parsed {
        let start = self.cursor.next_start();
        let first = read(self)?;
        if self.next_word() != word {
            return Ok(first);
        }
        let mut tests = vec![first];
        while self.eat_word(word) {
            tests.push(read(self)?);
        }
        Ok(self.since(start, join(tests)))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.cursor.next_start();
        // A fixture may be called `not-square`.
        if self.names.known(self.cursor.rest()).is_some() || !self.eat_word("not") {
            return self.comparisons();
        }
        let test = self.nested(Self::negation)?;
        Ok(self.since(start, Node::Not(test.into())))
    }

    fn comparisons(&mut self) -> Parsed {
        let start = self.cursor.next_start();
        let first = self.range()?;
        let mut rest = Vec::new();
        while let Some(comparison) = self.comparison()? {
            rest.push((comparison, self.range()?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(start, Node::Comparisons(first.into(), rest)))
    }

    fn comparison(&mut self) -> Result<Option<Comparison>, Fault> {
        if self.eat_word("in") {
            return Ok(Some(Comparison::In));
        }
        if self.eat_word("is") {
            return Ok(Some(if self.eat_word("not") { Comparison::IsNot } else { Comparison::Is }));
        }
        if self.eat_word("not") {
            if !self.eat_word("in") {
                return Err(self.expected("`in`"));
            }
            return Ok(Some(Comparison::NotIn));
        }
        let found = COMPARISONS.iter().find(|(sign, _)| self.cursor.eat(sign));
        Ok(found.map(|(_, comparison)| *comparison))
    }

    fn range(&mut self) -> Parsed {
        let start = self.cursor.next_start();
        let first = self.sum()?;
        if !self.cursor.eat("..") {
            return Ok(first);
        }
        // `1...9` would otherwise be read as a range that ends at nine tenths.
        if self.cursor.text[self.cursor.at..].starts_with('.') {
            return Err(self.expected("a value").help("a range has two dots, as in `1..9`"));
        }
        let last = self.sum()?;
        Ok(self.since(start, Node::Range(first.into(), last.into())))
    }

    /// Makes a comprehension of `item`, if a `for` comes next.
    pub fn with_clauses(&mut self, item: Expression) -> Parsed {
        if self.next_word() != "for" {
            return Ok(item);
        }
        let clauses = self.clauses(Vec::new())?;
        Ok(self.since(item.span.start, Node::Comprehension(item.into(), clauses)))
    }

    /// A comprehension's tail, whose first `for` may be left out.
    pub fn tail(&mut self) -> Result<Vec<Clause>, Fault> {
        self.eat_word("for");
        let first = self.for_clause()?;
        self.clauses(vec![first])
    }

    pub fn assignment(&mut self) -> Result<Assignment, Fault> {
        const FORM: &str = "write `place = value`, as in `heap = heap - 1`";
        let target = self.sum().map_err(|fault| fault.help(FORM))?;
        if self.cursor.rest().starts_with("==") {
            let message = "`==` compares, and an assignment has one `=`".to_owned();
            return Err(Fault { message, ..self.expected("`=`").help(FORM) });
        }
        if !self.cursor.eat("=") {
            return Err(self.expected("`=`").help(FORM));
        }
        let value = self.expression()?;
        if self.cursor.rest().starts_with([',', ';']) {
            let help = "several assignments go in a list: `do = [\"a = b\", \"b = a\"]`";
            return Err(self.expected("the end of the assignment").help(help));
        }
        let clauses =
            if self.next_word() == "for" { self.clauses(Vec::new())? } else { Vec::new() };
        Ok(Assignment { target, value, clauses })
    }

    /// Adds all that come next.
    fn clauses(&mut self, mut clauses: Vec<Clause>) -> Result<Vec<Clause>, Fault> {
        let outer = self.cursor;
        while let Some(clause) = self.clause()? {
            clauses.push(clause);
            // Each clause is worked out inside the one before it.
            if !self.cursor.enter() {
                return Err(self.too_deep());
            }
        }
        self.return_to_depth_of(outer);
        Ok(clauses)
    }

    fn clause(&mut self) -> Result<Option<Clause>, Fault> {
        if self.eat_word("if") {
            return Ok(Some(Clause::If(self.disjunction()?)));
        }
        if !self.eat_word("for") {
            return Ok(None);
        }
        self.for_clause().map(Some)
    }

    fn for_clause(&mut self) -> Result<Clause, Fault> {
        let pattern = self.patterns()?;
        if !self.eat_word("in") {
            return Err(self.expected("`in`"));
        }
        Ok(Clause::For(pattern, self.disjunction()?))
    }

    /// `a`, `a, b` or `(a, b), c`.
    fn patterns(&mut self) -> Result<Pattern, Fault> {
        let start = self.cursor.next_start();
        let mut patterns = vec![self.pattern()?];
        while self.cursor.eat(",") {
            patterns.push(self.pattern()?);
        }
        if patterns.len() == 1 {
            return Ok(patterns.remove(0));
        }
        Ok(Pattern::List(patterns, start..self.cursor.at))
    }

    fn pattern(&mut self) -> Result<Pattern, Fault> {
        if let Some(name) = self.name() {
            return Ok(Pattern::Name(name.text));
        }
        let opening = self.cursor.next_start();
        for (bracket, closing) in [("(", ")"), ("[", "]")] {
            if self.cursor.eat(bracket) {
                if !self.cursor.enter() {
                    return Err(self.too_deep());
                }
                let inside = self.patterns()?;
                self.cursor.leave();
                self.close(closing, opening)?;
                return Ok(inside);
            }
        }
        Err(self.expected("a name"))
    }
}
