//! The built-in functions that give or take numbers.

use std::cmp::Ordering;

use crate::base::fault::Fault;
use crate::expr::build::numbers::MAX_DECIMAL_PLACES;
use crate::expr::build::operators::{self, Budget, calculate};
use crate::expr::build::syntax::Binary;
use crate::expr::build::{Value, compare, inexact, problem};
use crate::expr::{Number, Operator};

type Outcome = Result<Value, Fault>;

const ADD: Binary = Binary::Plain(Operator::Add);
const MULTIPLY: Binary = Binary::Plain(Operator::Multiply);
const DIVIDE: Binary = Binary::Plain(Operator::Divide);

pub fn sum(arguments: &[Value], budget: &mut Budget) -> Outcome {
    fold(ADD, Number::ZERO, &arguments[0], budget)
}

pub fn product(arguments: &[Value], budget: &mut Budget) -> Outcome {
    fold(MULTIPLY, Number::ONE, &arguments[0], budget)
}

fn fold(operator: Binary, start: Number, list: &Value, budget: &mut Budget) -> Outcome {
    let mut total = start.into();
    for item in list.require_items()? {
        if !item.is_unsettled() {
            item.require_number()?;
        }
        total = operators::apply(operator, &total, item, budget)?;
    }
    Ok(total)
}

/// Of a function that takes a list or several arguments.
fn candidates(arguments: &[Value]) -> Result<&[Value], Fault> {
    match arguments {
        [list] => list.require_items(),
        several => Ok(several),
    }
}

pub fn min(arguments: &[Value], budget: &mut Budget) -> Outcome {
    extreme(Ordering::Less, arguments, budget)
}

pub fn max(arguments: &[Value], budget: &mut Budget) -> Outcome {
    extreme(Ordering::Greater, arguments, budget)
}

/// The first that no other is `beyond`.
fn extreme(beyond: Ordering, arguments: &[Value], budget: &mut Budget) -> Outcome {
    if matches!(arguments, [Value::Unknown]) {
        return Ok(Value::Unknown);
    }
    let Some((first, rest)) = candidates(arguments)?.split_first() else {
        return Err(problem("this list is empty"));
    };
    let mut best = first.clone();
    for item in rest {
        budget.spend_on_comparing(item, &best)?;
        if best.is_unsettled() || item.is_unsettled() {
            best = unsettled_extreme(beyond, &best, item)?;
        } else if !best.is_exact() || !item.is_exact() {
            return Ok(Value::Unknown);
        } else if compare::order(item, &best)? == beyond {
            best = item.clone();
        }
    }
    Ok(best)
}

fn unsettled_extreme(beyond: Ordering, one: &Value, other: &Value) -> Outcome {
    if beyond == Ordering::Greater {
        return inexact::larger(one, other);
    }
    inexact::negated(&inexact::larger(&inexact::negated(one)?, &inexact::negated(other)?)?)
}

pub fn abs(arguments: &[Value], _: &mut Budget) -> Outcome {
    let is_negative = arguments[0].require_number()?.is_negative();
    operators::signed(if is_negative { Operator::Subtract } else { Operator::Add }, &arguments[0])
}

pub fn gcd(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let mut divisor = Number::ZERO;
    for item in candidates(arguments)? {
        let number = item.require_whole()?;
        budget.spend_on_reducing(&divisor, &number)?;
        divisor = divisor.gcd(&number);
    }
    Ok(divisor.into())
}

pub fn lcm(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let mut multiple = Number::ONE;
    for item in candidates(arguments)? {
        let number = item.require_whole()?.abs();
        if number == Number::ZERO {
            multiple = Number::ZERO;
            continue;
        }
        budget.spend_on_reducing(&multiple, &number)?;
        let missing = calculate(DIVIDE, &number, &multiple.gcd(&number), budget)?;
        multiple = calculate(MULTIPLY, &multiple, &missing, budget)?;
    }
    Ok(multiple.into())
}

pub fn natural(value: &Value) -> Result<Number, Fault> {
    let number = value.number().filter(|number| number.is_whole() && !number.is_negative());
    number.ok_or_else(|| value.mismatch("a whole number that is not negative"))
}

pub fn factorial(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let number = natural(&arguments[0])?;
    let factorial = number.factorial()?;
    let factors = number.to_i64().expect("a larger number's factorial is refused");
    budget.spend(factors.unsigned_abs() * factorial.words() / 8)?;
    Ok(factorial.into())
}

/// There is no way to choose more than there are, or fewer than none.
pub fn choose(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let all = natural(&arguments[0])?;
    let chosen = arguments[1].require_whole()?;
    let fewer = chosen.clone().min(all.minus(&chosen)?);
    if fewer.is_negative() {
        return Ok(Number::ZERO.into());
    }
    let mut ways = Number::ONE;
    let mut taken = Number::ZERO;
    while taken < fewer {
        ways = calculate(MULTIPLY, &ways, &all.minus(&taken)?, budget)?;
        taken = taken.plus(&Number::ONE)?;
        ways = calculate(DIVIDE, &ways, &taken, budget)?;
    }
    Ok(ways.into())
}

pub fn isqrt(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let number = natural(&arguments[0])?;
    budget.spend_on_reducing(&number, &number)?;
    Ok(Number::from(number.parts().0.sqrt()).into())
}

pub fn floor(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let number = arguments[0].require_number()?;
    budget.spend_on_product(&number, &number)?;
    Ok(number.floor().into())
}

pub fn ceil(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let negated = arguments[0].require_number()?.negated();
    operators::signed(Operator::Subtract, &floor(&[negated.into()], budget)?)
}

/// The result is written with a decimal point.
pub fn round(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let number = arguments[0].require_number()?;
    let places = match arguments.get(1) {
        None => 0,
        Some(places) => match natural(places)?.to_i64() {
            Some(count) if count as usize <= MAX_DECIMAL_PLACES => count as usize,
            _ => return Err(places.mismatch(&format!("at most {MAX_DECIMAL_PLACES} places"))),
        },
    };
    budget.spend_on_reducing(&number, &number)?;
    Ok(Value::decimal(number.rounded(places)?))
}

pub fn number(arguments: &[Value], budget: &mut Budget) -> Outcome {
    if let Some(text) = arguments[0].text() {
        return Ok(super::on_text::read_number(text));
    }
    let mut number = Number::ZERO;
    for item in arguments[0].require_items()? {
        let digit = item.number().filter(|digit| matches!(digit.to_i64(), Some(0..=9)));
        let digit = digit.ok_or_else(|| item.mismatch("a digit from 0 to 9"))?;
        number = calculate(MULTIPLY, &number, &10.into(), budget)?.plus(&digit)?;
    }
    Ok(number.into())
}

/// A bound agrees with its own number: "at least 1 way".
pub fn plural(arguments: &[Value], _: &mut Budget) -> Outcome {
    let is_one = match &arguments[0] {
        Value::AtLeast(bound) | Value::AtMost(bound) => *bound == Number::ONE,
        Value::Unknown => false,
        count => count.require_number()? == Number::ONE,
    };
    let mut forms = Vec::new();
    for form in &arguments[1..] {
        forms.push(form.text().ok_or_else(|| form.mismatch("a word in quotes"))?);
    }
    Ok(match forms[..] {
        [one, ..] if is_one => one.to_owned().into(),
        [_, many] => many.to_owned().into(),
        _ => english_plural(forms[0]).into(),
    })
}

/// By the regular rules. Dominoes and their kin are common enough here to have one of their own.
fn english_plural(word: &str) -> String {
    const TAKE_ES: [&str; 6] = ["s", "x", "z", "ch", "sh", "mino"];
    match word.strip_suffix('y') {
        Some(stem) if !stem.is_empty() && !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => {
            format!("{stem}ies")
        }
        _ if TAKE_ES.iter().any(|ending| word.ends_with(ending)) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}
