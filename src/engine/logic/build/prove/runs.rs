//! Runs of true tests, as an automaton that reads the tests in turn.

use batsat::Lit;

use super::circuit::Circuit;

impl Circuit {
    /// Whether the unbroken runs of true tests have these lengths.
    pub fn has_runs(&mut self, tests: &[Lit], lengths: &[usize]) -> Lit {
        let no = self.constant(false);
        // Each run takes its own tests and one for the gap after it.
        let needed = lengths.iter().copied().fold(lengths.len(), usize::saturating_add);
        if needed > tests.len() + 1 {
            return no;
        }
        // What each state has just read. A gap may read any number of false tests.
        let mut pattern = vec![false];
        for &length in lengths {
            pattern.extend(std::iter::repeat_n(true, length).chain([false]));
        }
        // Only the states from which the rest of the pattern still fits get a literal.
        let slack = tests.len() + 1 - needed;
        let live = |read: usize| read.saturating_sub(slack)..=read.min(needed);
        let mut layers = vec![vec![(0, self.sat.yes)]];
        for (index, &test) in tests.iter().enumerate() {
            if self.sat.is_full() {
                return no;
            }
            let before = &layers[index];
            let layer = live(index + 1).map(|state| {
                let entered = state.checked_sub(1).map_or(no, |earlier| find(before, earlier, no));
                let stayed = if pattern[state] { no } else { find(before, state, no) };
                (state, self.step([entered, stayed], test.apply_sign(pattern[state])))
            });
            let layer = layer.collect();
            layers.push(layer);
        }
        let accepted = self.any(layers[tests.len()].iter().map(|(_, lit)| *lit));
        // These follow already, but let the solver reason backwards too.
        for (pair, &test) in layers.windows(2).zip(tests) {
            for &(state, lit) in &pair[0] {
                let stayed = if pattern[state] { no } else { find(&pair[1], state, no) };
                self.require_any(accepted, [!lit, stayed, find(&pair[1], state + 1, no)]);
            }
            for truth in [false, true] {
                let readers = pair[1].iter().filter(|(state, _)| pattern[*state] == truth);
                self.require_any(accepted, readers.map(|(_, lit)| *lit).chain([test ^ truth]));
            }
        }
        accepted
    }

    /// Whether one of the `sources` holds, and `reads` does.
    fn step(&mut self, sources: [Lit; 2], reads: Lit) -> Lit {
        if sources.iter().any(|source| self.sat.fixed(*source).is_some()) {
            let source = self.any(sources);
            return self.all([source, reads]);
        }
        let state = self.sat.fresh();
        self.require_any(state, sources);
        self.require_any(state, [reads]);
        for source in sources {
            self.sat.clause([!source, !reads, state]);
        }
        state
    }
}

/// The literal of a state, in a layer of consecutive ones.
fn find(layer: &[(usize, Lit)], state: usize, missing: Lit) -> Lit {
    let (first, _) = layer[0];
    let entry = state.checked_sub(first).and_then(|index| layer.get(index));
    entry.map_or(missing, |(_, lit)| *lit)
}
