//! A puzzle as it is set, and the judging of a learner's board, blanks and all.

use serde::{Deserialize, Serialize};

use super::piece::{self, Pen, Piece};
use crate::base::words::Words;
use crate::engine::logic::gcd;
use crate::engine::logic::reason::Notation;
use crate::kinds::logic::play::puzzle::{Entry, Puzzle};
use crate::play::board::Glyph;
use crate::play::rules::{Rules, Verdict, Violation};

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub puzzle: Puzzle,
    /// In words, as the view `rules` lists them.
    pub rules: Vec<String>,
    /// A solution for hints to aim at, or nothing.
    pub known: Vec<Entry>,
    /// Whether it is proved that there is no other solution.
    pub knows_all: bool,
    /// The objective's best value, and whether that is proved.
    pub best: Option<(i64, bool)>,
    pub notation: Notation,
    pub checks_on_request: bool,
    /// Whether a blank may count as its place's first value.
    pub counts_blanks: bool,
}

impl Task {
    /// That is so with two values, or if the first is nothing but a cross.
    pub fn blank_counts_at(&self, place: usize) -> bool {
        let faces = self.puzzle.faces(place);
        self.counts_blanks && (faces.len() == 2 || faces[0].glyph == Glyph::Cross)
    }

    /// With the givens, and with the first value in each blank that counts as that.
    pub fn assumed(&self, entries: &[Entry]) -> Vec<Option<usize>> {
        let mut position = self.puzzle.position(entries);
        for (place, value) in position.iter_mut().enumerate() {
            *value = value.or(self.blank_counts_at(place).then_some(0));
        }
        position
    }

    /// An entry for each place that is not given, in order.
    pub fn solution_of(&self, entries: &[Entry]) -> Vec<Piece> {
        let mut position = self.assumed(entries);
        for (place, _) in &self.puzzle.model.givens {
            position[*place] = None;
        }
        let filled = position.into_iter().enumerate();
        filled
            .filter_map(|(place, value)| Some(Piece::written(Entry { place, value: value? })))
            .collect()
    }

    /// The whole filling that these stand for, if it keeps every rule. An untouched board stands
    /// for none, or some puzzles would be solved before they were begun.
    fn legal_filling(&self, entries: &[Entry]) -> Option<Vec<usize>> {
        let model = &self.puzzle.model;
        let is_begun = !entries.is_empty() || model.givens.len() == model.sizes.len();
        let filling = self.assumed(entries).into_iter().collect::<Option<Vec<_>>>();
        filling.filter(|filling| is_begun && model.allows(filling))
    }

    /// The objective's value, and by how much the best known is better.
    fn score(&self, filling: &[usize]) -> Option<(i64, i64)> {
        let objective = self.puzzle.model.objective?;
        let score = self.puzzle.model.evaluate(filling)[objective.term];
        let best = self.best.map_or(score, |(best, _)| best);
        Some((score, if objective.is_maximum { best - score } else { score - best }))
    }

    pub fn is_best(&self, entries: &[Entry]) -> bool {
        let falls_short =
            |filling: Vec<usize>| self.score(&filling).is_some_and(|(_, gap)| gap > 0);
        self.puzzle.model.objective.is_none()
            || !self.legal_filling(entries).is_some_and(falls_short)
    }

    /// What a legal filling scores, and whether there is a better one.
    pub fn on_score(&self, pieces: &[Piece], words: &Words) -> Option<String> {
        let is_maximum = self.puzzle.model.objective?.is_maximum;
        let (score, gap) = self.score(&self.legal_filling(&piece::entries(pieces, Pen::Ink))?)?;
        let key = match (gap, self.best) {
            (1.., _) if is_maximum => "logic.play.can-be-higher",
            (1.., _) => "logic.play.can-be-lower",
            (0, Some((_, true))) => "logic.play.best",
            (0, _) => "logic.play.best-known",
            _ => "logic.play.record",
        };
        Some(say!(words, key, score = fraction(score, self.puzzle.objective_divisor, words)))
    }
}

/// As a decimal if its digits end soon.
fn fraction(top: i64, bottom: i64, words: &Words) -> String {
    const MILLION: i64 = 1_000_000;
    let sign = if top < 0 { "−" } else { "" };
    let common = gcd(top, bottom);
    let top = top.abs() / common;
    let bottom = bottom / common;
    if MILLION % bottom != 0 {
        return format!("{sign}{top}/{bottom}");
    }
    // The extra million keeps the zeros in front.
    let places = (MILLION + top % bottom * (MILLION / bottom)).to_string();
    let places = places[1..].trim_end_matches('0');
    let point = if places.is_empty() { "" } else { words.get("number.point") };
    format!("{sign}{}{point}{places}", top / bottom)
}

impl Rules for Task {
    type Answer = Vec<Piece>;

    /// Blanks count only once they make the board legal. Until then they may yet be filled.
    fn check(&self, pieces: &Vec<Piece>, words: &Words) -> Verdict {
        let entries = piece::entries(pieces, Pen::Ink);
        if self.legal_filling(&entries).is_none() {
            return self.puzzle.check_rules(&entries, Vec::new(), words);
        }
        if self.is_best(&entries) {
            return Verdict::Solved;
        }
        let message = self.on_score(pieces, words).unwrap_or_default();
        Verdict::of(vec![Violation::new("best", message)])
    }

    fn accepts(&self, pieces: &Vec<Piece>) -> bool {
        let entries = piece::entries(pieces, Pen::Ink);
        self.legal_filling(&entries).is_some() && self.is_best(&entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_whole_a_decimal_or_a_fraction() {
        let words: Words = [("number.point".to_owned(), ",".to_owned())].into_iter().collect();
        let written = [(12, 1), (0, 4), (-21, 20), (4, 6)].map(|(a, b)| fraction(a, b, &words));
        assert_eq!(written, ["12", "0", "−1,05", "2/3"]);
    }
}
