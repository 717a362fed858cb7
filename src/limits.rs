//! Limits on input that every kind shares. `docs/limits.md` lists them with each kind's own.

/// A lesson, fixture, answer, template or configuration file.
pub const TEXT_FILE_BYTES: u64 = 2 << 20;
/// An image or other file that is copied as it is.
pub const COPIED_FILE_BYTES: u64 = 100 << 20;
/// Lists and quotes inside each other, brackets in JSON, braces in LaTeX, and folders.
pub const NESTING: usize = 32;
/// One formula.
pub const MATH_BYTES: usize = 4000;
/// Solutions that an audit or a gallery lists.
pub const GALLERY: usize = 24;
/// Options of one question.
pub const OPTIONS: usize = 26;
/// `puzzle` and `question` blocks in one lesson.
pub const EMBEDS: usize = 500;
/// Characters in an id or a name.
pub const NAME_CHARS: usize = 64;
/// Errors that are shown for one file.
pub const ERRORS_PER_FILE: usize = 50;
/// The multiplier of a search's budget.
pub const EFFORT: u32 = 10_000;
