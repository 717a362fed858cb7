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

    /// The constraints that a position breaks, each with the places to blame.
    fn broken(&self, position: &[Option<usize>]) -> Vec<(usize, Vec<usize>)> {
        let breaches = self.model.breaches(position).into_iter();
        let breaches: Vec<_> = breaches.map(|breach| (breach.constraint, breach.places)).collect();
        let Some(filling) = position.iter().copied().collect::<Option<Vec<_>>>() else {
            return breaches;
        };
        // A whole filling is judged by the plain evaluator alone, which shares nothing with a search.
        let results = self.model.evaluate(&filling);
        let failing =
            self.model.constraints.iter().enumerate().filter(|(_, test)| results[**test] == 0);
        let blamed = |constraint| breaches.iter().find(|(known, _)| *known == constraint).cloned();
        failing
            .map(|(constraint, _)| blamed(constraint).unwrap_or((constraint, Vec::new())))
            .collect()
    }
}

impl Rules for Puzzle {
    type Answer = Vec<Entry>;

    fn check(&self, entries: &Vec<Entry>, words: &Words) -> Verdict {
        let mut violations = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            violations
                .extend(self.misfit(entry, words).map(|violation| violation.blaming(&[index])));
        }
        let position = self.position(entries);
        for (constraint, places) in self.broken(&position) {
            let caption = &self.captions[constraint];
            let blamed: Vec<_> = (0..entries.len())
                .filter(|index| places.contains(&entries[*index].place))
                .collect();
            let violation = Violation::new(
                &format!("rule-{}", caption.rule + 1),
                self.sayings[caption.saying].clone(),
            );
            violations.push(violation.blaming(&blamed));
        }
        let blank = self.places.iter().zip(&position).filter(|(_, value)| value.is_none());
        let missing = blank.map(|(place, _)| self.spot_name(place.spot, words)).collect();
        Verdict::so_far(violations, missing, "logic.unfilled", words)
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
