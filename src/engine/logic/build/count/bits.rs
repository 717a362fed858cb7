//! Sets as machine words, and the span of a number.

/// The positions of the ones, from the lowest.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let position = lowest(word);
        word &= word - 1;
        Some(position)
    })
}

pub fn lowest(word: u64) -> usize {
    word.trailing_zeros() as usize
}

/// The values below `size`, which is from 1 to 64.
pub fn below(size: usize) -> u64 {
    u64::MAX >> (64 - size)
}

pub fn has_several(word: u64) -> bool {
    word & word.wrapping_sub(1) != 0
}

/// The set of that one position, or the empty set. It takes no branch, which inner loops need.
#[inline]
pub fn bit_if(test: bool, position: usize) -> u64 {
    u64::from(test) << position
}

/// Those of the values that pass the test.
#[inline]
pub fn those(values: u64, mut test: impl FnMut(usize) -> bool) -> u64 {
    ones(values).fold(0, |kept, value| kept | bit_if(test(value), value))
}

/// The values, each plus `step`.
#[inline]
pub fn moved(values: u64, step: i32) -> u64 {
    if step < 0 { values >> -step } else { values << step }
}

/// The set with two values exchanged.
pub fn swapped(values: u64, [one, other]: [usize; 2]) -> u64 {
    let differs = (values >> one ^ values >> other) & 1;
    values ^ (differs << one | differs << other)
}

/// The least and the most that a number can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

impl Span {
    pub const FALSE: Self = Self::at(0);
    pub const TRUE: Self = Self::at(1);
    pub const EITHER: Self = Self::new(0, 1);
    pub const EMPTY: Self = Self::new(i64::MAX, i64::MIN);

    pub const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    pub const fn at(value: i64) -> Self {
        Self::new(value, value)
    }

    pub const fn up_to(most: i64) -> Self {
        Self::new(i64::MIN, most)
    }

    pub const fn from(least: i64) -> Self {
        Self::new(least, i64::MAX)
    }

    /// Of a test. `is_sure` counts only if it is possible.
    pub fn truth(is_sure: bool, is_possible: bool) -> Self {
        match (is_possible, is_sure) {
            (false, _) => Self::FALSE,
            (true, false) => Self::EITHER,
            (true, true) => Self::TRUE,
        }
    }

    pub fn spanning(values: impl IntoIterator<Item = i64>) -> Self {
        values.into_iter().map(Self::at).fold(Self::EMPTY, Self::hull)
    }

    pub fn is_known(self) -> bool {
        self.least == self.most
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn has(self, value: i64) -> bool {
        self.least <= value && value <= self.most
    }

    pub fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.min(other.most))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.least.saturating_add(other.least), self.most.saturating_add(other.most))
    }

    pub fn times(self, factor: i64) -> Self {
        Self::spanning([self.least, self.most].map(|end| end.saturating_mul(factor)))
    }

    /// The numbers that are in this span when multiplied by `factor`, which is not 0.
    pub fn over(self, factor: i64) -> Self {
        let Self { least, most } = if factor < 0 { self.times(-1) } else { self };
        match factor.abs() {
            1 => Self::new(least, most),
            size => Self::new(-least.saturating_neg().div_euclid(size), most.div_euclid(size)),
        }
    }

    /// The greatest distance from 0.
    pub fn size(self) -> i64 {
        self.least.saturating_abs().max(self.most.saturating_abs())
    }
}
