//! The numbers from one to another, and arithmetic on them that cannot overflow.

/// No term is beyond this in size.
pub const HUGE: i64 = 1 << 61;

/// Both ends are included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

impl Span {
    pub const ANY: Self = Self { least: -HUGE, most: HUGE };
    pub const EMPTY: Self = Self { least: HUGE, most: -HUGE };
    pub const FALSE: Self = Self::at(0);
    pub const TRUE: Self = Self::at(1);
    pub const EITHER: Self = Self::new(0, 1);

    #[inline(always)]
    pub const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    #[inline(always)]
    pub const fn at(value: i64) -> Self {
        Self::new(value, value)
    }

    /// An end that is out of all reach is brought in, to where it is still out of reach.
    pub fn clamped(least: i128, most: i128) -> Self {
        const FAR: i128 = 2 * HUGE as i128;
        Self::new(least.clamp(-FAR, FAR) as i64, most.clamp(-FAR, FAR) as i64)
    }

    #[inline(always)]
    pub fn is_fixed(self) -> bool {
        self.least == self.most
    }

    #[inline(always)]
    pub fn has(self, value: i64) -> bool {
        self.least <= value && value <= self.most
    }

    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    #[inline(always)]
    pub fn misses(self, other: Self) -> bool {
        self.most < other.least || other.most < self.least
    }

    /// What the two share.
    #[inline(always)]
    pub fn meet(self, other: Self) -> Self {
        Self::new(
            if self.least > other.least { self.least } else { other.least },
            if self.most < other.most { self.most } else { other.most },
        )
    }

    /// The narrowest that covers both.
    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self::new(
            if self.least < other.least { self.least } else { other.least },
            if self.most > other.most { self.most } else { other.most },
        )
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self::new(-self.most, -self.least)
    }

    pub fn times(self, factor: i64) -> Self {
        if factor == 1 {
            return self;
        }
        let span = if factor < 0 { self.negated() } else { self };
        let size = i128::from(factor.abs());
        Self::clamped(i128::from(span.least) * size, i128::from(span.most) * size)
    }

    /// The numbers whose product with the factor, which is not 0, is in this span.
    pub fn over(self, factor: i64) -> Self {
        if factor == 1 {
            return self;
        }
        let span = if factor < 0 { self.negated() } else { self };
        let size = factor.abs();
        Self::new(-(-span.least).div_euclid(size), span.most.div_euclid(size))
    }

    /// The span of a test.
    #[inline(always)]
    pub fn of_test(must_hold: bool, may_hold: bool) -> Self {
        Self::new(must_hold.into(), may_hold.into())
    }

    #[inline(always)]
    pub fn as_truth(self) -> Self {
        Self::of_test(self.least > 0, self.most > 0)
    }

    pub fn abs(self) -> Self {
        let both = self.join(self.negated());
        Self::new(self.least.max(-self.most).max(0), both.most)
    }

    /// Of what is left when one of its numbers is divided by this, which is positive.
    pub fn remainder(self, divisor: i64) -> Self {
        let first = self.least.rem_euclid(divisor);
        let width = self.most - self.least;
        if width < divisor - first {
            Self::new(first, first + width)
        } else {
            Self::new(0, divisor - 1)
        }
    }
}
