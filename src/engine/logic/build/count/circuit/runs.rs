//! Matches runs with an automaton whose states are the bits of one number.

use super::super::bits::Span;
use super::super::memo::Key;

#[derive(PartialEq, Eq, Hash)]
pub struct Runs {
    lengths: Vec<usize>,
    /// `None` if the runs are too long for it. They are then judged only when all is known.
    automaton: Option<Automaton>,
}

/// It has a state for each true test of each run, and one for each gap, the outer two included.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Automaton {
    runs: u128,
    gaps: u128,
    /// The last gap, and the end of the last run.
    ends: u128,
}

impl Automaton {
    fn step(self, states: u128, test: Span) -> u128 {
        let if_true = if test.most == 1 { states << 1 & self.runs } else { 0 };
        let if_false = if test.least == 0 { (states << 1 | states) & self.gaps } else { 0 };
        if_true | if_false
    }
}

impl Runs {
    pub fn new(lengths: &[usize]) -> Self {
        let last = lengths.iter().sum::<usize>() + lengths.len();
        let automaton = (last < 127).then(|| {
            let mut gaps = 1;
            let mut gap = 0;
            for length in lengths {
                gap += length + 1;
                gaps |= 1 << gap;
            }
            Automaton { gaps, runs: !gaps & ((1 << last) - 1), ends: 3 << last >> 1 }
        });
        Self { lengths: lengths.to_vec(), automaton }
    }

    pub fn truth(&self, tests: impl Iterator<Item = Span> + Clone) -> Span {
        let is_known = tests.clone().all(Span::is_known);
        let is_possible = match self.automaton {
            Some(automaton) => {
                tests.fold(1, |states, test| automaton.step(states, test)) & automaton.ends != 0
            }
            None if is_known => {
                let tests: Vec<_> = tests.collect();
                let runs = tests.split(|test| *test == Span::FALSE).map(<[_]>::len);
                runs.filter(|length| *length > 0).eq(self.lengths.iter().copied())
            }
            None => true,
        };
        Span::truth(is_known, is_possible)
    }

    pub fn narrow(
        &self,
        tests: usize,
        test: impl Fn(usize) -> Span,
        mut force: impl FnMut(usize, bool),
    ) {
        let Some(automaton) = self.automaton else { return };
        let mut reached = Vec::with_capacity(tests + 1);
        reached.push(1);
        for index in 0..tests {
            reached.push(automaton.step(reached[index], test(index)));
        }
        let mut useful = reached[tests] & automaton.ends;
        for index in (0..tests).rev() {
            let in_run = useful & automaton.runs;
            let in_gap = useful & automaton.gaps;
            if in_run == 0 || in_gap == 0 {
                force(index, in_gap == 0);
            }
            useful = (useful >> 1 | in_gap) & reached[index];
        }
    }

    pub fn residue(&self, tests: impl Iterator<Item = Span>, key: &mut Key) {
        let mut tests = tests.peekable();
        if let Some(automaton) = self.automaton {
            let mut state = 1;
            while let Some(test) = tests.next_if(|test| test.is_known()) {
                state = automaton.step(state, test);
            }
            key.count(state.trailing_zeros().into());
        }
        tests.filter(|test| test.is_known()).for_each(|test| key.number(test.least));
    }
}
