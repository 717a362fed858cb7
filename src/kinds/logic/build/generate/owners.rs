//! Finds what each clue adds to a model, so that clues can be taken away with no more reading.
//!
//! Each clue gets a code, with as many ones as every other. The draft is read once for each bit, with
//! just the clues that have it. The readings that a constraint is in then spell its clue's code. If they
//! spell none, the constraint depends on several clues, and there is no such shortcut.
//!
//! Most clues are drawn on the square that their rule is about. Short codes are enough for those.

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::{Attempt, Outcome, Stop};
use super::clues::Clues;
use super::posed::{Posed, Source};
use crate::engine::logic::reason::build::{Clue, Location};

/// A given or a constraint, as it is in any reading.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Given(usize, usize),
    Constraint(Source, u64),
}

/// A clue's code, and its square if the code alone does not tell it from the others.
type Name = (u32, Option<Location>);

/// The givens come first.
fn parts(posed: &Posed) -> Vec<Part> {
    let model = &posed.model;
    let givens = model.givens.iter().map(|&(place, value)| Part::Given(place, value));
    let constraints = posed.sources.iter().zip(model.fingerprints());
    givens.chain(constraints.map(|(source, print)| Part::Constraint(*source, print))).collect()
}

fn long_names(count: usize) -> Vec<Name> {
    let mut bits = 2;
    loop {
        let codes = (0..1_u32 << bits).filter(|code| code.count_ones() == bits / 2);
        let names: Vec<_> = codes.take(count).map(|code| (code, None)).collect();
        if names.len() == count {
            return names;
        }
        bits += 1;
    }
}

/// The rules whose constraints are not the same with no clue as with them all.
fn varying_rules(full: &[Part], bare: &[Part]) -> Vec<usize> {
    let [full, bare] = [full, bare].map(|parts| parts.iter().collect::<FxHashSet<_>>());
    let rule = |part: &&Part| match part {
        Part::Constraint(source, _) => Some(source.rule),
        Part::Given(..) => None,
    };
    let mut rules: Vec<_> = full.symmetric_difference(&bare).filter_map(rule).collect();
    rules.sort_unstable();
    rules.dedup();
    rules
}

/// What is known before the readings that spell codes.
struct Comparison {
    full: Vec<Part>,
    /// The parts that are there with no clue, and the rules that are worth reading.
    bare: Option<(FxHashSet<Part>, Vec<usize>)>,
}

impl Attempt<'_> {
    pub fn parts_of_clues(&mut self, clues: &Clues) -> Outcome<Option<Vec<Clue>>> {
        let full = &clues.candidate.posed;
        // The best value of an objective depends on every clue.
        if full.had_objective() {
            return Ok(None);
        }
        let mut comparison = Comparison { full: parts(full), bare: None };
        let keys = self.keys_keeping(clues.candidate, &[])?;
        // A genre may refuse a puzzle with no clue.
        if let Ok(bare) = self.read_often(&keys) {
            if !bare.has_board_of(full) {
                return Ok(None);
            }
            let bare = parts(&bare);
            let rules = varying_rules(&comparison.full, &bare);
            comparison.bare = Some((bare.into_iter().collect(), rules));
        }
        if let Some(names) = self.short_names(&clues.squares)
            && let Some(found) = self.spell(clues, &names, &comparison)?
        {
            return Ok(Some(found));
        }
        self.spell(clues, &long_names(clues.squares.len()), &comparison)
    }

    /// Each has a single one, which tells it from the other clues of its square.
    fn short_names(&mut self, squares: &[Option<Location>]) -> Option<Vec<Name>> {
        const MAX_BITS: usize = 6;
        let mut sharing: FxHashMap<Location, Vec<usize>> = FxHashMap::default();
        for (clue, square) in squares.iter().enumerate() {
            sharing.entry((*square)?).or_default().push(clue);
        }
        let bits = sharing.values().map(Vec::len).max()?.max(2);
        if bits > MAX_BITS {
            return None;
        }
        let mut names = vec![(0, None); squares.len()];
        for (first, square) in squares.iter().enumerate() {
            let clues = &sharing[&(*square)?];
            if clues[0] == first {
                for (clue, bit) in clues.iter().zip(self.dice.shuffled(0..bits)) {
                    names[*clue] = (1 << bit, *square);
                }
            }
        }
        Some(names)
    }

    fn spell(
        &mut self,
        clues: &Clues,
        names: &[Name],
        comparison: &Comparison,
    ) -> Outcome<Option<Vec<Clue>>> {
        let full = &clues.candidate.posed;
        let all_bits = names.iter().fold(0, |bits, (code, _)| bits | code);
        let rules = comparison.bare.as_ref().map(|(_, rules)| &rules[..]);
        let mut spelt: FxHashMap<_, u32> = comparison.full.iter().map(|part| (*part, 0)).collect();
        for bit in (0..u32::BITS).map(|bit| 1 << bit).filter(|bit| all_bits & bit != 0) {
            let is_kept: Vec<_> = names.iter().map(|(code, _)| code & bit != 0).collect();
            let keys = self.keys_keeping(clues.candidate, &is_kept)?;
            let reading = match self.read_rules(&keys, rules) {
                Ok(reading) if reading.has_board_of(full) => reading,
                Err(Stop::Mistake(fault)) => return Err(fault.into()),
                _ => return Ok(None),
            };
            for part in parts(&reading) {
                let Some(code) = spelt.get_mut(&part) else { return Ok(None) };
                *code |= bit;
            }
        }
        if let Some((bare, _)) = &comparison.bare {
            if bare.iter().any(|part| !spelt.contains_key(part)) {
                return Ok(None);
            }
            spelt.retain(|part, _| !bare.contains(part));
        } else {
            spelt.retain(|_, code| *code != all_bits);
        }
        Ok(attribute(full, &comparison.full, &spelt, names))
    }
}

/// `spelt` has the code of each part that depends on a clue.
fn attribute(
    full: &Posed,
    parts: &[Part],
    spelt: &FxHashMap<Part, u32>,
    names: &[Name],
) -> Option<Vec<Clue>> {
    let owners: FxHashMap<_, _> = names.iter().copied().zip(0..).collect();
    let mut clues = vec![Clue::default(); names.len()];
    for (index, part) in parts.iter().enumerate() {
        let Some(&code) = spelt.get(part) else { continue };
        let square = match part {
            Part::Given(place, _) => Some(full.locations[*place]),
            Part::Constraint(source, _) => source.location,
        };
        let owner: usize = *owners.get(&(code, square)).or(owners.get(&(code, None)))?;
        match *part {
            Part::Given(place, value) => clues[owner].givens.push((place, value)),
            Part::Constraint(..) => clues[owner].constraints.push(index - full.model.givens.len()),
        }
    }
    Some(clues)
}
