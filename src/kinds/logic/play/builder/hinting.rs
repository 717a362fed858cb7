//! Reads a learner's board for a hint, and makes the hint's move.

use super::LogicKit;
use super::piece::{self, Pen, Piece};
use crate::base::words::Words;
use crate::engine::logic::reason::{Goal, Known, Notation, Sheet};
use crate::kinds::logic::play::hint::{Deed, Explained};
use crate::kinds::logic::play::puzzle::Entry;
use crate::play::hint::{Aim, Hint, Move};

impl LogicKit {
    /// There is none for a solution that is wanted.
    pub(super) fn find_hint(
        &mut self,
        pieces: &[Piece],
        aim: &Aim<Piece>,
        words: &Words,
    ) -> Option<Hint<Piece>> {
        let hint = self.explained(pieces, aim, words)?;
        let first = hint.entries.first().map(|entry| Piece::of_deed(hint.deed, *entry));
        if let Some(first) = first {
            self.hand.cursor = self.spot_of(first.entry);
            self.hand.settle();
        }
        self.shows_move = false;
        self.hint = hint;
        Some(Hint {
            place: None,
            look: self.hint.look.clone(),
            why: self.hint.why.clone(),
            stuck_at: None,
            choices: Vec::new(),
            answer: self.hint.answer.clone(),
            next: first.map(|first| match self.hint.deed {
                Deed::Clear | Deed::Unstrike => Move::TakeBack(first),
                Deed::Enter | Deed::Pencil | Deed::Strike => Move::Put(first),
            }),
        })
    }

    fn explained(&self, pieces: &[Piece], aim: &Aim<Piece>, words: &Words) -> Option<Explained> {
        let task = &self.task;
        let aimed_at = piece::entries(aim.known, Pen::Ink);
        let solution = if aimed_at.is_empty() { &task.known } else { &aimed_at };
        let filling: Vec<_> =
            task.puzzle.position(solution).iter().map(|value| value.unwrap_or(0)).collect();
        let known = match (solution.is_empty(), task.knows_all) {
            (true, true) => Known::NoSolution,
            (true, false) => Known::Nothing,
            (false, true) => Known::OnlySolution(&filling),
            (false, false) => Known::OneSolution(&filling),
        };
        let mut sheet = self.sheet(&piece::entries(pieces, Pen::Ink));
        if sheet.notation == Notation::Notes
            && let Err(wrong) = self.read_notes(pieces, known, &mut sheet)
        {
            return Some(task.puzzle.wrong_note(wrong, words));
        }
        let is_wanted = |filling: &[usize]| {
            let entries = filling.iter().enumerate().map(|(place, &value)| Entry { place, value });
            let entries: Vec<_> = entries.collect();
            task.is_best(&entries) && (aim.is_wanted)(&task.solution_of(&entries))
        };
        let advice = task.puzzle.model.advise(&sheet, &Goal { is_wanted: &is_wanted, known })?;
        Some(task.puzzle.explain(&advice, &sheet, words))
    }

    /// The entries, as the reasoning is to take them. It has no notes.
    pub(super) fn sheet(&self, entries: &[Entry]) -> Sheet {
        let position = self.puzzle().position(entries);
        Sheet { position, ruled_out: Vec::new(), notation: self.task.notation }
    }

    /// Adds what the notes rule out. It fails with one that crosses out a value of the only solution.
    fn read_notes(&self, pieces: &[Piece], known: Known, sheet: &mut Sheet) -> Result<(), Entry> {
        let is_needed = |place: usize, value| matches!(known, Known::OnlySolution(only) if only[place] == value);
        let sizes = &self.puzzle().model.sizes;
        let mut notes_at = vec![0; sizes.len()];
        let mut pencilled = vec![Vec::new(); sizes.len()];
        for &Piece { entry, pen } in pieces {
            match pen {
                _ if sheet.position[entry.place].is_some() => continue,
                Pen::Strike if is_needed(entry.place, entry.value) => return Err(entry),
                Pen::Strike => sheet.ruled_out.push((entry.place, entry.value)),
                Pen::Pencil | Pen::Ink => pencilled[entry.place].push(entry.value),
            }
            notes_at[entry.place] += 1;
        }
        for (place, pencilled) in pencilled.iter().enumerate() {
            // One mark alone is a guess, and a list that lacks the answer may not be finished.
            let left_out = || (0..sizes[place]).filter(|value| !pencilled.contains(value));
            let is_list = notes_at[place] > 1 && !pencilled.is_empty();
            if is_list && !left_out().any(|value| is_needed(place, value)) {
                sheet.ruled_out.extend(left_out().map(|value| (place, value)));
            }
        }
        Ok(())
    }
}

impl Explained {
    /// Puts down all that the hint offers.
    pub(super) fn put_among(&self, pieces: &mut Vec<Piece>) {
        if self.deed == Deed::Pencil {
            piece::erase(pieces, self.entries[0].place);
        }
        for entry in &self.entries {
            Piece::of_deed(self.deed, *entry).put_among(pieces);
        }
    }
}

impl Piece {
    pub fn of_deed(deed: Deed, entry: Entry) -> Self {
        let pen = match deed {
            Deed::Enter | Deed::Clear => Pen::Ink,
            Deed::Pencil => Pen::Pencil,
            Deed::Strike | Deed::Unstrike => Pen::Strike,
        };
        Self { entry, pen }
    }
}
