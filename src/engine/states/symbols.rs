//! The values that a group of places has held, each with a short code.

use super::Datum;
use super::index::Index;

#[derive(Default)]
pub struct Symbols {
    /// By code.
    pub values: Vec<Datum>,
    index: Index,
    value_bytes: u64,
}

impl Symbols {
    #[inline(always)]
    pub fn code(&mut self, value: &Datum) -> u64 {
        let hash = value.fingerprint();
        match self.index.find(hash, |code| self.values[code].equals(value)) {
            Some(code) => code as u64,
            None => self.add(value, hash),
        }
    }

    #[cold]
    fn add(&mut self, value: &Datum, hash: u64) -> u64 {
        self.value_bytes += value.bytes();
        self.values.push(value.clone());
        self.index.add(hash) as u64
    }

    /// The bits that a code needs. It goes by powers of two, so that it seldom changes.
    pub fn bits(&self) -> u32 {
        match self.values.len() {
            0 | 1 => 0,
            count => ((count - 1).ilog2() + 1).next_power_of_two(),
        }
    }

    /// With the room that its list of values needs while it grows.
    pub fn bytes(&self) -> u64 {
        self.value_bytes + 16 * self.values.len() as u64 + self.index.bytes()
    }
}
