//! Limits on authors' files. `docs/limits.md` lists them with each kind's own.

pub use crate::base::limits::{MAX_ENTRY_CHARS, MAX_NESTING};

/// The unit in which limits on sizes are stated.
pub const MIB: u64 = 1024 * 1024;

/// A lesson, fixture, answer, template or configuration file.
pub const MAX_TEXT_FILE_BYTES: u64 = 2 * MIB;
/// An image or other file that is copied as it is.
pub const MAX_COPIED_FILE_BYTES: u64 = 100 * MIB;
/// The picture of a token, which a page repeats for each one.
pub const MAX_TOKEN_IMAGE_BYTES: usize = 16 * 1024;
/// One formula.
pub const MAX_MATH_BYTES: usize = 4000;
/// Solutions that an audit or a gallery lists.
pub const MAX_GALLERY: usize = 24;
/// Solutions that a learner collects in one builder.
pub const MAX_FOUND: usize = MAX_GALLERY;
/// Options, pairs or accepted answers of one question.
pub const MAX_OPTIONS: usize = 26;
/// Cases in which a formula is tried, and blanks in a table.
pub const MAX_CASES: usize = 200;
/// Lines to write an open answer on.
pub const MAX_ANSWER_LINES: usize = 20;
/// `puzzle` and `question` blocks in one lesson.
pub const MAX_EMBEDS: usize = 500;
/// Members of one family.
pub const MAX_MEMBERS: usize = 1000;
/// Columns of one table.
pub const MAX_COLUMNS: usize = 20;
/// Names under one lesson's `[let]`.
pub const MAX_LESSON_VALUES: usize = 200;
/// A board whose rules an author writes: its cells each way, nodes, links and named places.
pub const MAX_GRID_SIDE: usize = 64;
pub const MAX_NODES: usize = 1000;
pub const MAX_LINKS: usize = 10_000;
pub const MAX_UNKNOWNS: usize = 1000;
/// The values that one of its places may hold.
pub const MAX_VALUES: usize = 1024;
/// The bindings of all its rules.
pub const MAX_CONSTRAINTS: usize = 200_000;
/// Characters in an id or a name.
pub const MAX_NAME_CHARS: usize = 64;
/// Errors that are shown for one file.
pub const MAX_ERRORS_PER_FILE: usize = 50;
/// The multiplier of a search's budget.
pub const MAX_EFFORT: u32 = 10_000;
