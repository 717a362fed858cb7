//! Numbers with few values, and a literal for each.

use std::rc::Rc;

use batsat::Lit;

use super::circuit::Circuit;

pub type Lits = Rc<[Lit]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    /// Each literal says that the number is its value.
    Direct,
    /// Each literal says that the number is at least its value, so the first is true.
    Order,
}

#[derive(Clone)]
pub struct Listed {
    /// Ascending, and never empty.
    pub values: Rc<[i128]>,
    pub code: Code,
    pub lits: Lits,
}

impl Listed {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn least(&self) -> i128 {
        self.values[0]
    }

    pub fn most(&self) -> i128 {
        self.values[self.len() - 1]
    }

    /// The greatest number that divides every difference of two values.
    pub fn stride(&self) -> i128 {
        self.values.iter().fold(0, |stride, value| gcd(stride, value - self.least()))
    }

    /// In the order code: how much each literal but the first adds to the number, and that literal.
    pub fn steps(&self) -> impl Iterator<Item = (i128, Lit)> {
        self.values.windows(2).map(|pair| pair[1] - pair[0]).zip(self.lits[1..].iter().copied())
    }

    /// The factor is not 0.
    pub fn scaled(&self, factor: i128, offset: i128) -> Self {
        let values = self.values.iter().map(|value| value * factor + offset);
        if factor > 0 {
            return Self { values: values.collect(), ..self.clone() };
        }
        Self {
            values: values.rev().collect(),
            code: self.code,
            lits: reversed(self.code, &self.lits),
        }
    }
}

/// The literals of the number's negative.
fn reversed(code: Code, lits: &[Lit]) -> Lits {
    match code {
        Code::Direct => lits.iter().rev().copied().collect(),
        Code::Order => {
            [lits[0]].into_iter().chain(lits[1..].iter().rev().map(|lit| !*lit)).collect()
        }
    }
}

pub fn gcd(one: i128, other: i128) -> i128 {
    if other == 0 { one.abs() } else { gcd(other, one % other) }
}

impl Circuit {
    pub fn listed_constant(&self, value: i128) -> Listed {
        Listed { values: [value].into(), code: Code::Direct, lits: [self.sat.yes].into() }
    }

    /// 1 if the literal is true, and else 0.
    pub fn indicator(&self, lit: Lit) -> Listed {
        match self.sat.fixed(lit) {
            Some(truth) => self.listed_constant(truth.into()),
            None => Listed { values: [0, 1].into(), code: Code::Direct, lits: [!lit, lit].into() },
        }
    }

    /// The number that has the value of whichever case is true. Exactly one always is.
    pub fn by_cases(&mut self, mut cases: Vec<(i128, Lit)>) -> Listed {
        self.sat.spend(cases.len() / 4);
        if let Some((value, _)) = cases.iter().find(|case| self.sat.must_hold(case.1)) {
            return self.listed_constant(*value);
        }
        cases.retain(|case| self.sat.may_hold(case.1));
        cases.sort_unstable();
        let groups: Vec<_> = cases.chunk_by(|one, other| one.0 == other.0).collect();
        let lits_of = |group: &[(i128, Lit)]| group.iter().map(|case| case.1).collect::<Vec<_>>();
        let lits = match groups[..] {
            [] => return self.listed_constant(0),
            [only] => return self.listed_constant(only[0].0),
            [[(_, lit)], _] => vec![*lit, !*lit],
            [_, [(_, lit)]] => vec![!*lit, *lit],
            [low, high] => {
                let is_high = self.sat.fresh();
                self.define_any(!is_high, &lits_of(low));
                self.define_any(is_high, &lits_of(high));
                vec![!is_high, is_high]
            }
            _ => {
                let lits: Vec<_> = groups.iter().map(|group| self.any(lits_of(group))).collect();
                if groups.len() < cases.len() {
                    self.exactly_one(&lits);
                }
                lits
            }
        };
        let values = groups.iter().map(|group| group[0].0).collect();
        Listed { values, code: Code::Direct, lits: lits.into() }
    }

    /// Each value, with the literal that says that the number has it.
    pub fn cases(&mut self, number: &Listed) -> Vec<(i128, Lit)> {
        let lits = self.direct(number);
        number.values.iter().copied().zip(lits.iter().copied()).collect()
    }

    pub fn direct(&mut self, number: &Listed) -> Lits {
        let order = &number.lits;
        if number.code == Code::Direct {
            return order.clone();
        }
        if let Some(direct) = self.directs.get(order) {
            return direct.clone();
        }
        let above = order[1..].iter().copied().chain([self.constant(false)]);
        let direct: Lits =
            order.iter().zip(above).map(|(own, above)| self.all([*own, !above])).collect();
        self.sat.clause(direct.iter().copied());
        self.remember(&direct, order);
        direct
    }

    pub fn order(&mut self, number: &Listed) -> Lits {
        let direct = &number.lits;
        match (number.code, &direct[..]) {
            (Code::Order, _) | (_, [_]) => return direct.clone(),
            (_, [_, high]) => return [self.sat.yes, *high].into(),
            _ => {}
        }
        if let Some(order) = self.orders.get(direct) {
            return order.clone();
        }
        let last = direct.len() - 1;
        let order =
            [vec![self.sat.yes, !direct[0]], self.fresh(last - 2), vec![direct[last]]].concat();
        for index in 1..last {
            self.define_any(order[index], &[direct[index], order[index + 1]]);
            self.sat.clause([!direct[index], !order[index + 1]]);
        }
        let order = order.into();
        self.remember(direct, &order);
        order
    }

    pub fn ordered(&mut self, number: &Listed) -> Listed {
        Listed { values: number.values.clone(), code: Code::Order, lits: self.order(number) }
    }

    fn remember(&mut self, direct: &Lits, order: &Lits) {
        self.sat.take_room(256 + 16 * direct.len());
        let negative = (reversed(Code::Direct, direct), reversed(Code::Order, order));
        for (direct, order) in [(direct.clone(), order.clone()), negative] {
            self.orders.insert(direct.clone(), order.clone());
            self.directs.insert(order, direct);
        }
    }

    pub fn listed_at_least(&mut self, number: &Listed, bound: i128) -> Lit {
        match number.values.partition_point(|value| *value < bound) {
            0 => self.constant(true),
            index if index == number.len() => self.constant(false),
            index => self.order(number)[index],
        }
    }

    pub fn listed_equals(&mut self, number: &Listed, value: i128) -> Lit {
        match number.values.binary_search(&value) {
            Ok(index) => self.direct(number)[index],
            Err(_) => self.constant(false),
        }
    }

    pub fn map(&mut self, number: &Listed, function: impl Fn(i128) -> i128) -> Listed {
        let cases = self.cases(number).into_iter().map(|(value, lit)| (function(value), lit));
        self.by_cases(cases.collect())
    }

    /// Any function of two numbers, with a clause for each pair of values.
    pub fn combine(
        &mut self,
        one: &Listed,
        other: &Listed,
        function: fn(i128, i128) -> i128,
    ) -> Listed {
        if other.len() == 1 {
            return self.map(one, |value| function(value, other.least()));
        }
        if one.len() == 1 {
            return self.map(other, |value| function(one.least(), value));
        }
        let [ones, others] = [one, other].map(|part| self.cases(part));
        let mut pairs = Vec::new();
        for (one, first) in ones {
            pairs.extend(
                others.iter().map(|(other, second)| (function(one, *other), [first, *second])),
            );
        }
        pairs.sort_unstable();
        let mut cases = Vec::new();
        for group in pairs.chunk_by(|one, other| one.0 == other.0) {
            let result = self.sat.fresh();
            for (_, [first, second]) in group {
                self.sat.clause([!*first, !*second, result]);
            }
            for side in 0..2 {
                self.require_any(result, group.iter().map(|pair| pair.1[side]));
                self.require_partners(
                    result,
                    group.iter().map(|pair| [pair.1[side], pair.1[1 - side]]),
                );
            }
            cases.push((group[0].0, result));
        }
        self.among(cases)
    }

    /// While `guard` holds, the first of a pair brings the second of some pair with that first.
    fn require_partners(&mut self, guard: Lit, pairs: impl Iterator<Item = [Lit; 2]>) {
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        for group in pairs.chunk_by(|one, other| one[0] == other[0]) {
            self.require_any(guard, group.iter().map(|pair| pair[1]).chain([!group[0][0]]));
        }
    }

    pub fn listed_either(&mut self, test: Lit, then: &Listed, otherwise: &Listed) -> Listed {
        let mut cases = Vec::new();
        for value in values_of([then, otherwise]) {
            let [then, otherwise] = [then, otherwise].map(|part| self.listed_equals(part, value));
            cases.push((value, self.either(test, then, otherwise)));
        }
        self.among(cases)
    }

    pub fn listed_greatest(&mut self, parts: &[&Listed]) -> Listed {
        let least = parts.iter().map(|part| part.least()).fold(i128::MIN, i128::max);
        let mut values = values_of(parts.iter().copied());
        values.retain(|value| *value >= least);
        let mut order = Vec::new();
        for &value in &values {
            let reached: Vec<_> =
                parts.iter().map(|part| self.listed_at_least(part, value)).collect();
            order.push(self.any(reached));
        }
        self.ladder(values, order)
    }

    /// A number with these ascending values, and literals that say that it is at least each.
    pub fn ladder(&mut self, values: Vec<i128>, order: Vec<Lit>) -> Listed {
        for pair in order.windows(2) {
            self.sat.clause([pair[0], !pair[1]]);
        }
        Listed { values: values.into(), code: Code::Order, lits: order.into() }
    }

    /// A number that may have any of these ascending values.
    pub fn fresh_ladder(&mut self, values: Vec<i128>) -> Listed {
        let order = [vec![self.sat.yes], self.fresh(values.len() - 1)].concat();
        self.ladder(values, order)
    }

    /// Makes exactly one of the cases true. Their values differ.
    pub fn among(&mut self, cases: Vec<(i128, Lit)>) -> Listed {
        self.exactly_one(&cases.iter().map(|case| case.1).collect::<Vec<_>>());
        self.by_cases(cases)
    }
}

/// Ascending, each once.
pub fn values_of<'a>(numbers: impl IntoIterator<Item = &'a Listed>) -> Vec<i128> {
    let mut values: Vec<_> =
        numbers.into_iter().flat_map(|part| part.values.iter().copied()).collect();
    values.sort_unstable();
    values.dedup();
    values
}
