//! The grammar of arithmetic, with Python's precedence: sums, products, signs and powers.

use super::cursor::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

pub type Parsed<'t, G> = Result<<G as Arithmetic<'t>>::Tree, <G as Arithmetic<'t>>::Error>;

/// A parser says what its operands are, and what tree to build.
pub trait Arithmetic<'t>: Sized {
    type Tree;
    type Error;
    /// It may have more operators than the four that every parser has.
    type Operator: From<Operator>;

    fn cursor(&mut self) -> &mut Cursor<'t>;
    /// Reads anything that binds more tightly than a power.
    fn operand(&mut self) -> Parsed<'t, Self>;
    /// Reads what joins two factors, if that comes next.
    fn product_operator(&mut self) -> Option<Self::Operator>;
    fn too_deep(&self) -> Self::Error;

    /// Two or more operands, to be worked out from the left. A long sum is thus no deep tree.
    fn chain(first: Self::Tree, rest: Vec<(Self::Operator, Self::Tree)>) -> Self::Tree;
    /// `start` is the place of the sign, which is `Add` or `Subtract`.
    fn signed(start: usize, sign: Operator, operand: Self::Tree) -> Self::Tree;
    fn raised(base: Self::Tree, exponent: Self::Tree) -> Self::Tree;

    /// Every recursion goes through here, so that no text can overflow the stack.
    fn nested(&mut self, read: fn(&mut Self) -> Parsed<'t, Self>) -> Parsed<'t, Self> {
        if !self.cursor().enter() {
            return Err(self.too_deep());
        }
        let tree = read(self)?;
        self.cursor().leave();
        Ok(tree)
    }

    fn sum(&mut self) -> Parsed<'t, Self> {
        let first = self.product()?;
        let mut rest = Vec::new();
        while let Some(sign) = self.sign() {
            rest.push((sign.into(), self.product()?));
        }
        Ok(if rest.is_empty() { first } else { Self::chain(first, rest) })
    }

    fn product(&mut self) -> Parsed<'t, Self> {
        let first = self.factor()?;
        let mut rest = Vec::new();
        while let Some(operator) = self.product_operator() {
            rest.push((operator, self.factor()?));
        }
        Ok(if rest.is_empty() { first } else { Self::chain(first, rest) })
    }

    /// `-2^2` is -4, and `2^3^2` is 2 to the power of 9.
    fn factor(&mut self) -> Parsed<'t, Self> {
        let start = self.cursor().next_start();
        if let Some(sign) = self.sign() {
            return Ok(Self::signed(start, sign, self.nested(Self::factor)?));
        }
        let base = self.operand()?;
        if self.cursor().eat("**") || self.cursor().eat("^") {
            return Ok(Self::raised(base, self.nested(Self::factor)?));
        }
        Ok(base)
    }

    fn sign(&mut self) -> Option<Operator> {
        if self.cursor().eat("+") {
            Some(Operator::Add)
        } else if self.cursor().eat("-") || self.cursor().eat("−") {
            Some(Operator::Subtract)
        } else {
            None
        }
    }
}

/// Reads a sign for times or for division, as a keyboard or a textbook has it.
pub fn times_or_divide(cursor: &mut Cursor) -> Option<Operator> {
    if ["*", "×", "·", "⋅"].iter().any(|sign| cursor.eat(sign)) {
        Some(Operator::Multiply)
    } else if ["/", "÷"].iter().any(|sign| cursor.eat(sign)) {
        Some(Operator::Divide)
    } else {
        None
    }
}
