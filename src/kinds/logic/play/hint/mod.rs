//! Puts the engine's advice in a child's words and the author's.

mod claims;
pub mod reasons;

use super::puzzle::{Entry, Puzzle};
use crate::base::words::Words;
use crate::engine::logic::reason::{Advice, Doubt, Outlook, Reason, Sheet, Step};
use crate::play::board::Spot;

/// It is more than any board that fits a screen has.
const MAX_LIT: usize = 1500;
/// It takes longer to cross out more values than to pencil in those that are left.
const MAX_STRUCK: usize = 2;
/// More would not fit in a cell.
const MAX_PENCILLED: usize = 9;

/// What the three presses of a hint say and show.
#[derive(Default)]
pub struct Explained {
    pub look: String,
    pub why: String,
    pub answer: String,
    pub deed: Deed,
    /// What the deed is done with. The first is at the place to look at.
    pub entries: Vec<Entry>,
    /// The spots of the rules that it uses.
    pub lit: Vec<Spot>,
    /// What its reason supposes, and the first values that follow from that.
    pub supposed: Vec<Entry>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Deed {
    #[default]
    Enter,
    /// In place of any notes that are there.
    Pencil,
    Strike,
    Clear,
    Unstrike,
}

impl Puzzle {
    pub fn explain(&self, advice: &Advice, sheet: &Sheet, words: &Words) -> Explained {
        match *advice {
            Advice::Forced(ref step) => self.forced(step, words),
            Advice::Choose { place, value, outlook } => {
                self.choice(Entry { place, value }, outlook, words)
            }
            Advice::TakeBack { place, ref doubt, is_enough } => {
                let value = sheet.position[place].expect("only an entry is taken back");
                self.take_back(Entry { place, value }, doubt, is_enough, words)
            }
            Advice::Impossible => Explained {
                look: say!(words, "logic.hint.try-it"),
                why: say!(words, "logic.hint.always-breaks"),
                answer: say!(words, "hint.no-way"),
                ..Explained::default()
            },
        }
    }

    /// For a learner who has crossed out the very value that a place must have.
    pub fn wrong_note(&self, entry: Entry, words: &Words) -> Explained {
        let value = self.value_name(entry.place, entry.value, words);
        Explained {
            why: say!(words, "logic.hint.wrong-note", value = value),
            answer: say!(words, "logic.hint.unstrike", value = value),
            ..self.second_look(entry, Deed::Unstrike, words)
        }
    }

    fn forced(&self, step: &Step, words: &Words) -> Explained {
        let (deed, mut entries) = deed_of(step);
        // One by one they would be a chore. Any with another value get a hint of their own.
        entries.retain(|entry| step.is_note() || entry.value == step.left[0]);
        let saying_of = |constraint: usize| self.captions[constraint].saying;
        for &(constraint, place) in &step.other_crosses {
            let cross = Entry { place, value: 0 };
            if saying_of(constraint) == saying_of(step.constraints[0]) && !entries.contains(&cross)
            {
                entries.push(cross);
            }
        }
        let mut answer = self.conclusion(step, words);
        if deed == Deed::Enter && entries.len() > 1 {
            answer = say!(words, "logic.hint.so-all", so = answer, count = entries.len() - 1);
        }
        let mut supposed = Vec::new();
        if let Reason::Supposing { refuted, then } = &step.reason {
            supposed.extend(refuted.last().into_iter().chain(then).map(Entry::of));
        }
        Explained {
            look: self.look_at(entries[0], words),
            why: self.why(step, words),
            answer,
            deed,
            entries,
            lit: self.spots_of(step.constraints_shown(), &step.shown),
            supposed,
        }
    }

    fn choice(&self, entry: Entry, outlook: Outlook, words: &Words) -> Explained {
        let (why, answer) = match outlook {
            Outlook::OneOfSeveral => ("logic.hint.free", "logic.hint.one-way"),
            Outlook::OnlyOne if self.model.objective.is_some() => {
                ("logic.hint.best", "logic.hint.one-way")
            }
            Outlook::OnlyOne => ("logic.hint.try-each", "logic.hint.only-way"),
            Outlook::OnlyWanted => ("logic.hint.only-new", "logic.hint.one-way"),
            Outlook::Works => ("logic.hint.no-step", "logic.hint.one-way"),
            Outlook::Untested => ("logic.hint.no-step", "logic.hint.guess"),
        };
        Explained {
            look: self.look_at(entry, words),
            why: say!(words, why),
            answer: say!(words, answer, claim = self.claim(entry, words)),
            entries: vec![entry],
            ..Explained::default()
        }
    }

    fn take_back(&self, entry: Entry, doubt: &Doubt, is_enough: bool, words: &Words) -> Explained {
        let (key, broken, places): (_, &[usize], &[usize]) = match doubt {
            Doubt::Breaks(constraint, places) => ("logic.hint.broken", &[*constraint], places),
            Doubt::WillBreak(constraint, places) => {
                ("logic.hint.will-break", &[*constraint], places)
            }
            Doubt::DeadEnd => ("logic.hint.dead-end", &[], &[]),
            Doubt::NotBest => ("logic.hint.not-best", &[], &[]),
            Doubt::NotWanted => ("find.only-repeats", &[], &[]),
            Doubt::NoWayFound => ("logic.hint.no-way-found", &[], &[]),
        };
        let answer = if is_enough { "logic.hint.clear" } else { "logic.hint.clear-first" };
        Explained {
            why: say!(words, key, rule = self.quote(broken, 0).text),
            answer: say!(words, answer, place = self.place_name(entry.place, words)),
            lit: self.spots_of(broken, places),
            ..self.second_look(entry, Deed::Clear, words)
        }
    }

    fn second_look(&self, entry: Entry, deed: Deed, words: &Words) -> Explained {
        Explained {
            look: say!(words, "hint.look-again", piece = self.place_name(entry.place, words)),
            deed,
            entries: vec![entry],
            ..Explained::default()
        }
    }

    /// What the constraints are about, and then these places.
    pub fn spots_of(&self, constraints: &[usize], places: &[usize]) -> Vec<Spot> {
        let mut spots = Vec::new();
        let mut light = |spot: Spot| {
            if spots.len() < MAX_LIT && !spots.contains(&spot) {
                spots.push(spot);
            }
        };
        for &constraint in constraints {
            self.captions[constraint].about.iter().for_each(|spot| light(*spot));
        }
        places.iter().for_each(|place| light(self.places[*place].spot));
        spots
    }
}

/// How a step is put on the board.
pub fn deed_of(step: &Step) -> (Deed, Vec<Entry>) {
    if !step.is_note() {
        return (Deed::Enter, step.entries().iter().map(Entry::of).collect());
    }
    let few_are_lost = step.lost.len() <= MAX_STRUCK && step.lost.len() < step.left.len();
    let (deed, values) = match few_are_lost || step.left.len() > MAX_PENCILLED {
        true => (Deed::Strike, &step.lost),
        false => (Deed::Pencil, &step.left),
    };
    (deed, values.iter().map(|&value| Entry { place: step.place, value }).collect())
}
