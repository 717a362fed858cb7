//! Arithmetic on numbers that depend on the filling. Each is a whole term over a constant divisor.

use super::pending::{Algebra, Pending, Ratio, exact, not_known};
use super::terms::{Made, small, too_large};
use crate::base::fault::Fault;
use crate::engine::logic::{Term, TermId, gcd};
use crate::expr::build::syntax::Binary;
use crate::expr::build::{Value, problem};
use crate::expr::{Number, Operator, Undefined};

/// A function such as `factorial` is tabulated over all that its argument can be.
const MAX_TABLE_ENTRIES: i128 = 100_000;

type Outcome = Result<Ratio, Fault>;

impl Ratio {
    pub fn whole(term: TermId) -> Self {
        Self { term, divisor: 1 }
    }
}

/// Its numerator and its denominator.
fn parts(number: &Number) -> Result<(i64, i64), Fault> {
    let (top, bottom) = number.parts();
    let narrow = |part| i128::try_from(part).map_err(|_| too_large()).and_then(small);
    Ok((narrow(top)?, narrow(bottom)?))
}

fn times(one: i64, other: i64) -> Result<i64, Fault> {
    small(i128::from(one) * i128::from(other))
}

fn common_divisor(mut divisors: impl Iterator<Item = i64>) -> Result<i64, Fault> {
    divisors.try_fold(1, |common, divisor| times(common / gcd(common, divisor), divisor))
}

impl Algebra {
    pub fn ratio(&mut self, value: &Value) -> Outcome {
        let value = self.content(value)?;
        match value.pending().as_deref() {
            Some(Pending::Number(ratio)) => Ok(*ratio),
            Some(Pending::Test(test)) => Ok(Ratio::whole(*test)),
            Some(Pending::Held(place)) => self.held_number(*place),
            Some(Pending::Either { test, then, otherwise }) => {
                let sides = self.each_side(*test, [then, otherwise], Self::ratio)?;
                let (sides, divisor) = self.alike(&sides)?;
                Ok(Ratio { term: self.terms.choose(*test, sides[0], sides[1])?, divisor })
            }
            _ if value.spot().is_some() => self.ratio(&value),
            _ => {
                let (top, divisor) = parts(&value.require_number()?)?;
                Ok(Ratio { term: self.terms.constant(top)?, divisor })
            }
        }
    }

    fn held_number(&mut self, place: usize) -> Outcome {
        if let Some(known) = self.held_numbers.get(&place) {
            return Ok(*known);
        }
        let mut numbers = Vec::new();
        for (index, value) in self.domains[place].iter().enumerate() {
            numbers.push(match value.number() {
                Some(number) => Some(parts(&number)?),
                None if !self.is_possible(place, index) => None,
                None => {
                    let message =
                        format!("expected a number, but this place may hold {}", value.described());
                    return Err(
                        problem(message).help("compare it with `==`, or count with `count(…)`")
                    );
                }
            });
        }
        let divisor = common_divisor(numbers.iter().flatten().map(|(_, bottom)| *bottom))?;
        // A value that is ruled out takes another's number, which keeps the range tight.
        let stand_in = numbers.iter().flatten().next().copied().unwrap_or((0, 1));
        let has_only_numbers = !numbers.contains(&None);
        let numbers = numbers.into_iter().map(|number| number.unwrap_or(stand_in));
        let entries = numbers.map(|(top, bottom)| times(top, divisor / bottom));
        let term = self.terms.of(place, entries.collect::<Result<_, _>>()?)?;
        if has_only_numbers {
            self.held_numbers.insert(place, Ratio { term, divisor });
        }
        Ok(Ratio { term, divisor })
    }

    /// Their terms, over one divisor.
    pub fn alike(&mut self, ratios: &[Ratio]) -> Result<(Vec<TermId>, i64), Fault> {
        let divisor = common_divisor(ratios.iter().map(|ratio| ratio.divisor))?;
        if divisor == 1 {
            return Ok((ratios.iter().map(|ratio| ratio.term).collect(), 1));
        }
        let terms =
            ratios.iter().map(|ratio| self.terms.sum(0, [(divisor / ratio.divisor, ratio.term)]));
        Ok((terms.collect::<Result<_, _>>()?, divisor))
    }

    /// Each part is a factor and a number.
    pub fn combine(&mut self, parts: &[(i64, Ratio)]) -> Outcome {
        let divisor = common_divisor(parts.iter().map(|(_, ratio)| ratio.divisor))?;
        let mut scaled = Vec::new();
        for (factor, ratio) in parts {
            scaled.push((times(*factor, divisor / ratio.divisor)?, ratio.term));
        }
        Ok(Ratio { term: self.terms.sum(0, scaled)?, divisor })
    }

    pub fn multiply(&mut self, one: Ratio, other: Ratio) -> Outcome {
        Ok(Ratio {
            term: self.terms.product(one.term, other.term)?,
            divisor: times(one.divisor, other.divisor)?,
        })
    }

    pub fn floor(&mut self, ratio: Ratio) -> Outcome {
        self.terms.quotient(ratio.term, ratio.divisor).map(Ratio::whole)
    }

    pub fn abs(&mut self, Ratio { term, divisor }: Ratio) -> Outcome {
        if self.terms.range(term).least >= 0 {
            return Ok(Ratio { term, divisor });
        }
        Ok(Ratio {
            term: self.terms.derive(Term::Abs(term), &[term], |value| value[0].abs())?,
            divisor,
        })
    }

    /// An operator of arithmetic. `right` is known if the operator needs that.
    pub fn calculate(&mut self, operator: Binary, left: &Value, right: &Value) -> Outcome {
        let left = self.ratio(left)?;
        let other = self.ratio(right)?;
        match operator {
            Binary::Plain(Operator::Add) => self.combine(&[(1, left), (1, other)]),
            Binary::Plain(Operator::Subtract) => self.combine(&[(1, left), (-1, other)]),
            Binary::Plain(Operator::Multiply) => self.multiply(left, other),
            Binary::Plain(Operator::Divide) => self.divide(left, other),
            Binary::FloorDivide => {
                let quotient = self.divide(left, other)?;
                self.floor(quotient)
            }
            Binary::Modulo => self.modulo(left, other),
            Binary::Power => self.power(left, &right.require_number()?),
        }
    }

    fn divide(&mut self, number: Ratio, by: Ratio) -> Outcome {
        let top = self.terms.known(by.term).ok_or_else(|| not_known("a divisor"))?;
        if top == 0 {
            return Err(Undefined::DivisionByZero.into());
        }
        let term = self.terms.sum(0, [(by.divisor * top.signum(), number.term)])?;
        Ok(Ratio { term, divisor: times(number.divisor, top.abs())? })
    }

    /// It has the sign of `by`.
    fn modulo(&mut self, number: Ratio, by: Ratio) -> Outcome {
        let (both, divisor) = self.alike(&[number, by])?;
        let by = self.terms.known(both[1]).ok_or_else(|| not_known("a divisor"))?;
        if by == 0 {
            return Err(Undefined::DivisionByZero.into());
        }
        let term = self.terms.sum(0, [(by.signum(), both[0])])?;
        let remainder = Term::Remainder(term, by.abs());
        let remainder =
            self.terms.derive(remainder, &[term], |value| value[0].rem_euclid(by.abs().into()))?;
        Ok(Ratio { term: self.terms.sum(0, [(by.signum(), remainder)])?, divisor })
    }

    fn power(&mut self, base: Ratio, exponent: &Number) -> Outcome {
        let Some(mut left) = exponent.to_i64().filter(|exponent| *exponent >= 0) else {
            return self.tabulate(base, &|base| Ok(base.require_number()?.power(exponent)?.into()));
        };
        let mut result = Ratio::whole(self.terms.constant(1)?);
        let mut square = base;
        while left > 0 {
            if left % 2 == 1 {
                result = self.multiply(result, square)?;
            }
            left /= 2;
            if left > 0 {
                square = self.multiply(square, square)?;
            }
        }
        Ok(result)
    }

    /// Any function of one number, by working it out for all that the number can be.
    pub fn tabulate(
        &mut self,
        argument: Ratio,
        function: &dyn Fn(Value) -> Result<Value, Fault>,
    ) -> Outcome {
        let Ratio { term, divisor } = argument;
        let range = self.terms.range(term);
        let of_place = self.terms.table_of(term).map(|(place, table)| (place, table.to_vec()));
        let inputs = match &of_place {
            Some((_, table)) => table.clone(),
            None if range.most - range.least < MAX_TABLE_ENTRIES => {
                (range.least as i64..=range.most as i64).collect()
            }
            None => {
                return Err(problem(format!(
                    "its argument can have more than the limit of {MAX_TABLE_ENTRIES} values"
                )));
            }
        };
        let mut results = Vec::new();
        for (index, input) in inputs.into_iter().enumerate() {
            let input = exact(input, divisor);
            results.push(match function(input.clone()) {
                Ok(result) => parts(&result.require_number()?)?,
                Err(_)
                    if of_place
                        .as_ref()
                        .is_some_and(|(place, _)| !self.is_possible(*place, index)) =>
                {
                    (0, 1)
                }
                Err(fault) => {
                    return Err(Fault {
                        message: format!("this may be {input}, and then {}", fault.message),
                        ..fault
                    });
                }
            });
        }
        let divisor = common_divisor(results.iter().map(|(_, bottom)| *bottom))?;
        let entries = results.into_iter().map(|(top, bottom)| times(top, divisor / bottom));
        let entries = entries.collect::<Result<_, _>>()?;
        let term = match of_place {
            Some((place, _)) => self.terms.of(place, entries)?,
            None => {
                let table = self.terms.table(entries);
                self.terms.add(Term::Mapped { term, first: range.least as i64, table })?
            }
        };
        Ok(Ratio { term, divisor })
    }

    /// Any function of two numbers, with a table for each value of the second.
    pub fn tabulate_two(
        &mut self,
        [first, second]: [Ratio; 2],
        function: &dyn Fn(Value, Value) -> Result<Value, Fault>,
    ) -> Outcome {
        let range = self.terms.range(second.term);
        if range.most - range.least >= MAX_TABLE_ENTRIES {
            return Err(problem(format!(
                "its argument can have more than the limit of {MAX_TABLE_ENTRIES} values"
            )));
        }
        let mut cases = Vec::new();
        for input in range.least as i64..=range.most as i64 {
            let is_case = self.terms.is_equal_to(second.term, input)?;
            if self.terms.known(is_case) != Some(0) {
                let result =
                    self.tabulate(first, &|first| function(first, exact(input, second.divisor)))?;
                cases.push((1, self.only_if(is_case, result, 0)?));
            }
        }
        self.combine(&cases)
    }

    /// The number where the test holds, and elsewhere the whole number `otherwise`.
    pub fn only_if(
        &mut self,
        test: TermId,
        Ratio { term, divisor }: Ratio,
        otherwise: i64,
    ) -> Outcome {
        let otherwise = self.terms.constant(times(otherwise, divisor)?)?;
        Ok(Ratio { term: self.terms.choose(test, term, otherwise)?, divisor })
    }

    pub fn whole_term(&mut self, value: &Value) -> Made {
        match self.ratio(value)? {
            Ratio { term, divisor: 1 } => Ok(term),
            _ => Err(problem("expected a whole number, but this may be a fraction")),
        }
    }
}
