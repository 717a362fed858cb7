//! What only the build needs of faults, words and grids.

pub mod names;
pub mod symmetry;

use super::fault::Fault;
use super::words::Words;

impl Fault {
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl Words {
    /// Each key with its string.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.strings.iter().map(|(key, text)| (key.as_str(), text.as_str()))
    }
}
