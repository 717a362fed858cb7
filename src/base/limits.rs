//! Limits that the checker applies too. `docs/limits.md` lists them.

/// Lists and quotes inside each other, brackets in JSON, braces in LaTeX, and folders.
pub const MAX_NESTING: usize = 32;
/// Brackets, signs and powers inside each other in an expression.
pub const MAX_EXPRESSION_DEPTH: usize = 64;
/// The numerator or denominator of an exact number. That is just over 30,000 digits.
pub const MAX_NUMBER_BITS: u64 = 100_000;
/// Characters in a number, a word or a formula that a learner types.
pub const MAX_ENTRY_CHARS: usize = 200;
/// Characters in an open answer.
pub const MAX_OPEN_ANSWER_CHARS: usize = 2000;
