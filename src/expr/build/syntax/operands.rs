//! Reads what binds more tightly than a power: literals, names, lists, calls and indexes.

use super::parser::{Parsed, Parser, leading_word_or_digits};
use super::{Argument, Expression, Name, Node};
use crate::base::fault::Fault;
use crate::expr::arithmetic::Arithmetic;
use crate::expr::build::Value;
use crate::expr::cursor::Cursor;

/// Editors curl quotes, and not always the right way round.
const QUOTES: [&[char]; 4] = [&['"'], &['\''], &['“', '”'], &['‘', '’']];

impl<'t> Parser<'t> {
    pub fn atom_with_suffixes(&mut self) -> Parsed {
        let outer = self.cursor;
        let start = self.cursor.next_start();
        let mut operand = self.atom()?;
        loop {
            let opening = self.cursor.next_start();
            let node = if self.cursor.eat("[") {
                self.index_or_slice(operand, opening)?
            } else if self.is_at_member() {
                self.cursor.eat(".");
                let length = leading_word_or_digits(self.cursor.rest()).len();
                if length == 0 {
                    return Err(self.expected("a name after the dot"));
                }
                Node::Member(operand.into(), self.take_name(length))
            } else {
                self.return_to_depth_of(outer);
                return Ok(operand);
            };
            operand = self.since(start, node);
            // Each suffix puts what came before it one level deeper in the tree.
            if !self.cursor.enter() {
                return Err(self.too_deep());
            }
        }
    }

    /// Keeps the place that has been reached, at the depth of an earlier cursor.
    pub fn return_to_depth_of(&mut self, outer: Cursor<'t>) {
        let at = self.cursor.at;
        self.cursor = outer;
        self.cursor.at = at;
    }

    fn is_at_member(&self) -> bool {
        let rest = self.cursor.rest();
        rest.starts_with('.') && !rest.starts_with("..")
    }

    fn atom(&mut self) -> Parsed {
        let start = self.cursor.next_start();
        if let Some(known) = self.names.known(self.cursor.rest()) {
            let name = self.take_name(known.length);
            let Some(length) = known.member_length else {
                return self.name_or_call(name);
            };
            let owner = Expression { span: name.span, node: Node::Name(name.text) };
            self.cursor.eat(".");
            let member = self.take_name(length);
            return Ok(self.since(start, Node::Member(owner.into(), member)));
        }
        if let Some(literal) = self.literal()? {
            return Ok(self.since(start, Node::Literal(literal)));
        }
        if let Some(text) = self.text()? {
            // Text has no members and cannot be called, so this is a name that needs its quotes.
            if self.is_at_member() || self.cursor.rest().starts_with('(') {
                return self.name_or_call(text);
            }
            return Ok(self.since(start, Node::Literal(text.text.into())));
        }
        if let Some(name) = self.name() {
            return self.name_or_call(name);
        }
        if self.cursor.eat("(") {
            return self.bracketed(start, ")");
        }
        if self.cursor.eat("[") {
            return self.bracketed(start, "]");
        }
        Err(self.expected("a value"))
    }

    fn literal(&mut self) -> Result<Option<Value>, Fault> {
        let start = self.cursor.next_start();
        if let Some(number) = self.cursor.number() {
            let span = start..self.cursor.at;
            // One that is not whole was written with a point, and prints with one.
            return number
                .map(|number| Some(Value::decimal(number)))
                .map_err(|why| Fault { span, ..why.into() });
        }
        let value = match self.next_word() {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "none" => Value::None,
            _ => return Ok(None),
        };
        self.cursor.take(self.next_word().len());
        Ok(Some(value))
    }

    /// Reads text in quotes. It has no escapes, so LaTeX in it stays as it is.
    fn text(&mut self) -> Result<Option<Name>, Fault> {
        let rest = self.cursor.rest();
        let start = self.cursor.next_start();
        let Some(quotes) = QUOTES.into_iter().find(|quotes| rest.starts_with(*quotes)) else {
            return Ok(None);
        };
        let quote_length = quotes[0].len_utf8();
        let Some((text, _)) = rest[quote_length..].split_once(quotes) else {
            return Err(Fault::new(start..start + quote_length, "this quote is never closed"));
        };
        self.cursor.take(text.len() + 2 * quote_length);
        Ok(Some(Name { text: text.to_owned(), span: start..self.cursor.at }))
    }

    fn name_or_call(&mut self, name: Name) -> Parsed {
        let opening = self.cursor.next_start();
        if !self.cursor.eat("(") {
            return Ok(Expression { span: name.span, node: Node::Name(name.text) });
        }
        let mut arguments = Vec::new();
        while !self.is_at_end_of_items(")") {
            arguments.push(self.argument(arguments.is_empty())?);
            if !self.cursor.eat(",") {
                break;
            }
        }
        self.close(")", opening)?;
        Ok(self.since(name.span.start, Node::Call(name, arguments)))
    }

    fn is_at_end_of_items(&self, closing: &str) -> bool {
        self.cursor.rest().is_empty() || self.cursor.rest().starts_with(closing)
    }

    fn argument(&mut self, is_first: bool) -> Result<Argument, Fault> {
        let before = self.cursor;
        let mut name = self.name().map(|name| name.text);
        if name.is_none() || self.cursor.rest().starts_with("==") || !self.cursor.eat("=") {
            name = None;
            self.cursor = before;
        }
        let read = if is_first { Self::item_or_comprehension } else { Self::expression };
        Ok(Argument { name, value: self.nested(read)? })
    }

    fn item_or_comprehension(&mut self) -> Parsed {
        let item = self.expression()?;
        self.with_clauses(item)
    }

    /// What follows an opening bracket. Round ones make a list too, if they hold a comma.
    fn bracketed(&mut self, opening: usize, closing: &str) -> Parsed {
        let mut items = Vec::new();
        while !self.is_at_end_of_items(closing) {
            let item = self.nested(Self::expression)?;
            let is_comprehension = self.next_word() == "for";
            let is_grouping = closing == ")" && !self.cursor.rest().starts_with(',');
            if items.is_empty() && (is_comprehension || is_grouping) {
                let inside = self.with_clauses(item)?;
                self.close(closing, opening)?;
                return Ok(self.since(opening, inside.node));
            }
            items.push(item);
            if !self.cursor.eat(",") {
                break;
            }
        }
        self.close(closing, opening)?;
        Ok(self.since(opening, Node::List(items)))
    }

    fn index_or_slice(&mut self, whole: Expression, opening: usize) -> Result<Node, Fault> {
        let start = self.slice_end_before(":")?;
        if !self.cursor.eat(":") {
            self.close("]", opening)?;
            return Ok(Node::Index(whole.into(), start.into()));
        }
        let end = self.slice_end_before("]")?;
        self.close("]", opening)?;
        Ok(Node::Slice { whole: whole.into(), start: start.into(), end: end.into() })
    }

    fn slice_end_before(&mut self, sign: &str) -> Parsed {
        if self.cursor.rest().starts_with(sign) {
            return Ok(self.since(self.cursor.at, Node::Literal(Value::None)));
        }
        self.nested(Self::expression)
    }
}
