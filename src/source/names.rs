//! Help for a name that is not known: the nearest valid one, or a list of them.

use crate::base::fault::{Fault, Span};

impl Fault {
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
    if name.len() > 200 {
        return None;
    }
    let name = name.to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&name, &other.to_lowercase());
    let best = valid.iter().map(AsRef::as_ref).min_by_key(|other| distance(other))?;
    (distance(best) <= name.chars().count().max(best.chars().count()).div_ceil(3)).then_some(best)
}

/// "`a`, `b`, `c`", cut short when there are many.
pub fn quoted_list<S: AsRef<str>>(names: &[S]) -> String {
    const MOST: usize = 16;
    let mut quoted: Vec<_> =
        names.iter().take(MOST).map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST {
        quoted.push(format!("and {} more", names.len() - MOST));
    }
    quoted.join(", ")
}
