//! Limits that the checker applies too. `docs/limits.md` lists them.

/// Lists and quotes inside each other, brackets in JSON, braces in LaTeX, and folders.
pub const MAX_NESTING: usize = 32;
