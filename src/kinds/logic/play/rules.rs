//! Judges an answer by the author's rules.

use super::puzzle::{Entry, Puzzle};
use crate::base::words::Words;
use crate::play::board::{Board, Spot};
use crate::play::rules::{Rules, Verdict, Violation};

impl Puzzle {
    /// Each place's value, if it has one. A given keeps its own, and an entry that fits no place
    /// is dropped.
    pub fn position(&self, entries: &[Entry]) -> Vec<Option<usize>> {
        let mut position = vec![None; self.places.len()];
        for entry in entries.iter().filter(|entry| self.fits(entry)) {
            position[entry.place] = Some(entry.value);
        }
        for &(place, value) in &self.model.givens {
            position[place] = Some(value);
        }
        position
    }

    fn fits(&self, entry: &Entry) -> bool {
        self.model.sizes.get(entry.place).is_some_and(|size| entry.value < *size)
    }

    /// What is wrong with one entry on its own. One past the last place is on a wall.
    fn misfit(&self, entry: &Entry, words: &Words) -> Option<Violation> {
        let (rule, key, spot) = match (self.places.get(entry.place), &self.board) {
            (None, Board::Grid(grid)) => (
                "wall",
                "logic.rule.wall",
                Spot::Cell(*grid.walls.get(entry.place - self.places.len())?),
            ),
            (None, _) => return None,
            (Some(place), _) if !self.fits(entry) => ("value", "logic.rule.value", place.spot),
            (Some(place), _) => {
                self.model
                    .givens
                    .iter()
                    .find(|&&(place, value)| place == entry.place && value != entry.value)?;
                ("given", "logic.rule.given", place.spot)
            }
        };
        Some(Violation::new(rule, say!(words, key, place = self.spot_name(spot, words))))
    }

    /// Adds the author's rules that are broken to any violations that there are already.
    pub fn check_rules(
        &self,
        entries: &[Entry],
        mut violations: Vec<Violation>,
        words: &Words,
    ) -> Verdict {
        let position = self.position(entries);
        // It judges a whole filling by the plain evaluator alone, which shares nothing with a search.
        for breach in self.model.breaches(&position) {
            let caption = &self.captions[breach.constraint];
            let is_blamed = |index: &usize| breach.places.contains(&entries[*index].place);
            let blamed: Vec<_> = (0..entries.len()).filter(is_blamed).collect();
            let rule = format!("rule-{}", caption.rule + 1);
            let violation = Violation::new(&rule, self.sayings[caption.saying].clone());
            violations.push(violation.blaming(&blamed));
        }
        let blank = (0..position.len()).filter(|place| position[*place].is_none());
        let missing = blank.map(|place| self.place_name(place, words)).collect();
        Verdict::so_far(violations, missing, "logic.unfilled", words)
    }
}

impl Rules for Puzzle {
    type Answer = Vec<Entry>;

    fn check(&self, entries: &Vec<Entry>, words: &Words) -> Verdict {
        let mut misfits = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            misfits.extend(self.misfit(entry, words).map(|misfit| misfit.blaming(&[index])));
        }
        self.check_rules(entries, misfits, words)
    }

    fn accepts(&self, entries: &Vec<Entry>) -> bool {
        let mut filling = self.position(entries);
        for entry in entries {
            if !self.fits(entry) {
                return false;
            }
            filling[entry.place] = Some(entry.value);
        }
        filling
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .is_some_and(|filling| self.model.allows(&filling))
    }
}
