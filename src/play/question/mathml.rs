//! Writes a typed formula as MathML, so that the learner sees how it was read.

use crate::expr::Operator;
use crate::expr::formula::Formula;
use crate::scene::markup::Markup;

const INVISIBLE_TIMES: &str = "\u{2062}";

/// `point` is the reader's decimal separator.
pub fn write(out: &mut Markup, formula: &Formula, letters: &[String], point: char) {
    out.raw(r#"<math displaystyle="true">"#);
    Writer { out, letters, point }.formula(formula);
    out.close("math");
}

struct Writer<'a> {
    out: &'a mut Markup,
    letters: &'a [String],
    point: char,
}

impl Writer<'_> {
    /// Writes exactly one element.
    fn formula(&mut self, formula: &Formula) {
        self.out.raw("<mrow>");
        match formula {
            Formula::Number(_, digits) => self.number(digits),
            Formula::Letter(index) => self.out.leaf("mi", &[], &self.letters[*index]),
            Formula::Negative(operand) => {
                self.sign("−");
                self.formula(operand);
            }
            Formula::Chain(first, rest) => self.chain(first, rest),
            Formula::Power(base, exponent) => {
                self.out.raw("<msup>");
                self.formula(base);
                self.formula(unbracketed(exponent));
                self.out.close("msup");
            }
            Formula::Factorial(operand) => {
                self.formula(operand);
                self.sign("!");
            }
            Formula::Brackets(inside) => {
                self.sign("(");
                self.formula(inside);
                self.sign(")");
            }
        }
        self.out.close("mrow");
    }

    fn number(&mut self, digits: &str) {
        let local = |character| if character == '.' { self.point } else { character };
        self.out.leaf("mn", &[], &digits.chars().map(local).collect::<String>());
    }

    /// A division puts all that comes before it over its divisor.
    fn chain(&mut self, first: &Formula, rest: &[(Operator, Formula)]) {
        let Some(((operator, last), earlier)) = rest.split_last() else {
            return self.formula(first);
        };
        let sign = match operator {
            Operator::Divide => return self.fraction(first, earlier, last),
            Operator::Add => "+",
            Operator::Subtract => "−",
            Operator::Multiply if can_stand_beside(last) => INVISIBLE_TIMES,
            Operator::Multiply => "×",
        };
        self.chain(first, earlier);
        self.sign(sign);
        self.formula(last);
    }

    fn fraction(&mut self, first: &Formula, rest: &[(Operator, Formula)], divisor: &Formula) {
        self.out.raw("<mfrac><mrow>");
        self.chain(if rest.is_empty() { unbracketed(first) } else { first }, rest);
        self.out.close("mrow");
        self.formula(unbracketed(divisor));
        self.out.close("mfrac");
    }

    fn sign(&mut self, sign: &str) {
        self.out.leaf("mo", &[], sign);
    }
}

/// For a place where the layout itself shows what belongs together.
fn unbracketed(formula: &Formula) -> &Formula {
    match formula {
        Formula::Brackets(inside) => inside,
        _ => formula,
    }
}

/// Whether a factor needs no sign for times before it.
fn can_stand_beside(factor: &Formula) -> bool {
    match factor {
        Formula::Letter(_) | Formula::Brackets(_) => true,
        Formula::Power(base, _) | Formula::Factorial(base) => can_stand_beside(base),
        Formula::Number(..) | Formula::Negative(_) | Formula::Chain(..) => false,
    }
}
