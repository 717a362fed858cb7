//! What only the build needs of rules and widgets.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use super::rules::Verdict;
use super::seal::{checksum, scramble};

/// Wraps a widget's data for its page. [`super::seal::open`] undoes it.
pub fn seal(data: &[u8]) -> String {
    let key = checksum(data);
    BASE64.encode([&key.to_le_bytes()[..], &scramble(data, key)].concat())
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
