//! Help for a name that is not known: the nearest valid one, or a list of them.

use crate::base::fault::{Fault, Span};

/// A longer name is no slip, and would be slow to compare.
const MAX_COMPARED_BYTES: usize = 200;
/// A slip has at most one edit in this many characters.
const CHARS_PER_EDIT: usize = 3;
const MAX_LISTED_NAMES: usize = 16;

impl Fault {
    /// The same fault, at another place.
    pub fn at(self, span: &Span) -> Self {
        Self { span: span.clone(), ..self }
    }

    /// Adds a line to any help that it has.
    pub fn more_help(mut self, line: &str) -> Self {
        let mut lines = Vec::from_iter(self.help.take());
        lines.push(line.to_owned());
        self.help(lines.join("\n"))
    }

    /// "unknown fact `solutons`", with the nearest valid name as help.
    pub fn unknown<S: AsRef<str>>(span: Span, what: &str, name: &str, valid: &[S]) -> Self {
        let help = match nearest(name, valid) {
            Some(near) => format!("did you mean `{near}`?"),
            None if valid.is_empty() => format!("there is no {what} to choose from"),
            None => format!("choose from {}", quoted_list(valid)),
        };
        Self::new(span, format!("unknown {what} `{name}`")).help(help)
    }
}

/// The valid name that `name` is most likely a slip for, if any is close.
pub fn nearest<'a, S: AsRef<str>>(name: &str, valid: &'a [S]) -> Option<&'a str> {
    if name.len() > MAX_COMPARED_BYTES {
        return None;
    }
    let name = name.to_lowercase();
    let best = valid.iter().map(AsRef::as_ref).min_by_key(|other| edits_between(&name, other))?;
    let length = name.chars().count().max(best.chars().count());
    let is_close = edits_between(&name, best) <= length.div_ceil(CHARS_PER_EDIT);
    is_close.then_some(best)
}

/// Letters added, dropped, changed or swapped with the next. Letter case does not count.
fn edits_between(lower_case_name: &str, other: &str) -> usize {
    strsim::osa_distance(lower_case_name, &other.to_lowercase())
}

/// "`a`, `b`, `c`", cut short when there are many.
pub fn quoted_list<S: AsRef<str>>(names: &[S]) -> String {
    let listed = names.iter().take(MAX_LISTED_NAMES);
    let mut quoted: Vec<_> = listed.map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MAX_LISTED_NAMES {
        quoted.push(format!("and {} more", names.len() - MAX_LISTED_NAMES));
    }
    quoted.join(", ")
}
