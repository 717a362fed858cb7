//! Finds the likely meaning of a mistyped name among very many, without going through them all.

/// On each side of a name, in each order.
const NEIGHBOURS: usize = 40;

/// A slip leaves the start or the end of a name as it was, so it sorts near to what was meant.
pub struct Suggester {
    by_start: Vec<String>,
    /// Indices in `by_start`.
    by_end: Vec<usize>,
}

impl Suggester {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let mut by_start: Vec<_> = names.collect();
        by_start.sort();
        let mut by_end: Vec<_> = (0..by_start.len()).collect();
        by_end.sort_by(|a, b| by_start[*a].bytes().rev().cmp(by_start[*b].bytes().rev()));
        Self { by_start, by_end }
    }

    /// The names that are worth comparing with `name`, in order.
    pub fn candidates(&self, name: &str) -> Vec<&str> {
        let around =
            |at: usize| at.saturating_sub(NEIGHBOURS)..(at + NEIGHBOURS).min(self.by_start.len());
        let by_start = self.by_start.partition_point(|other| other.as_str() < name);
        let by_end = self
            .by_end
            .partition_point(|at| self.by_start[*at].bytes().rev().lt(name.bytes().rev()));
        let mut indices: Vec<_> =
            around(by_start).chain(self.by_end[around(by_end)].iter().copied()).collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|at| self.by_start[at].as_str()).collect()
    }
}
