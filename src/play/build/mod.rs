//! What only the build needs of rules and widgets.

use super::rules::Verdict;
use super::seal::{MASK, checksum};

const DIGITS: &[u8] = b"0123456789abcdef";

/// Wraps a widget's data for its page. [`super::seal::open`] undoes it.
pub fn seal(data: &[u8]) -> String {
    let digits = |byte: u8| [byte / 16, byte % 16].map(|digit| DIGITS[usize::from(digit)]);
    let bytes = checksum(data).into_iter().chain(data.iter().copied());
    bytes.flat_map(|byte| digits(byte ^ MASK)).map(char::from).collect()
}

impl Verdict {
    /// One sentence for each thing that is wrong or missing.
    pub fn problems(&self) -> Vec<String> {
        match self {
            Self::Incomplete { message, .. } => vec![message.clone()],
            _ => self.violations().iter().map(|violation| violation.message.clone()).collect(),
        }
    }
}
