//! Why a step is forced: the author's words for its rules, and how they are put together.

use crate::base::words::Words;
use crate::engine::logic::reason::{Reason, Step, Tactic};
use crate::kinds::logic::play::puzzle::{Entry, Puzzle};
use crate::play::board::{Glyph, Spot};

/// The characters that a message has for the author's words, with a sentence of ours and without.
const ROOM_BESIDE_OURS: usize = 95;
const ROOM_ALONE: usize = 150;

/// Some of what the author says of a step's rules.
#[derive(Default)]
pub struct Quoted {
    pub text: String,
    /// How many different sayings it has, and how many it had no room for.
    pub told: usize,
    pub untold: usize,
}

impl Puzzle {
    /// It stops short of the value, unless the reason is about that.
    pub fn why(&self, step: &Step, words: &Words) -> String {
        let rules = self.quote(&step.constraints, ROOM_BESIDE_OURS).text;
        let ours = match &step.reason {
            Reason::OnlyValue => return self.why_only_value(step, words),
            Reason::Supposing { refuted, then } => {
                return self.supposition(step, refuted, then, words);
            }
            Reason::OnlyPlace(rivals) => {
                let value = self.value_name(step.place, step.left[0], words);
                say!(words, self.only_place_key(rivals), value = value)
            }
            Reason::Shape(tactic) => say!(words, tactic_key(*tactic)),
        };
        after(rules, &ours)
    }

    fn why_only_value(&self, step: &Step, words: &Words) -> String {
        let mut quoted = self.quote(&step.constraints, ROOM_ALONE);
        if quoted.untold > 0 {
            quoted = self.quote(&step.constraints, ROOM_BESIDE_OURS);
        }
        let is_long = quoted.text.len() > ROOM_BESIDE_OURS;
        let key = match quoted {
            Quoted { untold: 1.., .. } => "logic.hint.with-more",
            Quoted { told: 0, .. } if step.uses_notes => "logic.hint.notes-alone",
            _ if step.uses_notes && (is_long || step.is_note()) => "logic.hint.notes-too",
            _ if is_long => return quoted.text,
            _ if step.uses_notes => "logic.hint.with-notes",
            _ if step.is_note() => "logic.hint.some-left",
            _ if step.left.len() > 1 => "logic.hint.needs-some",
            Quoted { told: 2.., .. } => "logic.hint.together",
            _ if step.constraints.len() > 1 => "logic.hint.again",
            _ => "logic.hint.one-left",
        };
        after(quoted.text, &say!(words, key, count = step.constraints.len(), more = quoted.untold))
    }

    fn supposition(
        &self,
        step: &Step,
        refuted: &[(usize, usize)],
        then: &[(usize, usize)],
        words: &Words,
    ) -> String {
        let claim = self.claim(Entry::of(&refuted[refuted.len() - 1]), words);
        let rule = self.quote(&step.constraints[..1], 0).text;
        let then = match then.first().map(Entry::of) {
            Some(entry) if self.face(entry).glyph != Glyph::Cross => self.claim(entry, words),
            _ => String::new(),
        };
        let has_room = claim.len() + then.len() + rule.len() < ROOM_BESIDE_OURS + 10;
        let key = match refuted.len() {
            1 if has_room && !then.is_empty() => "logic.hint.suppose-then",
            1 => "logic.hint.suppose",
            _ if refuted.iter().any(|tried| tried.0 != step.place) => "logic.hint.suppose-many",
            _ if step.is_note() => "logic.hint.suppose-some",
            _ => "logic.hint.suppose-each",
        };
        say!(words, key, claim = claim, then = then, rule = rule, count = refuted.len())
    }

    /// By the shape that the places make.
    fn only_place_key(&self, places: &[usize]) -> &'static str {
        let Spot::Cell(first) = self.places[places[0]].spot else { return "logic.hint.only-place" };
        let mut is_row = true;
        let mut is_column = true;
        for &place in places {
            if let Spot::Cell(cell) = self.places[place].spot {
                is_row &= cell.y == first.y;
                is_column &= cell.x == first.x;
            }
        }
        match (is_row, is_column) {
            (true, _) => "logic.hint.only-in-row",
            (_, true) => "logic.hint.only-in-column",
            _ => "logic.hint.only-in-group",
        }
    }

    /// What the author says of these constraints, once each, for as long as there is room. The
    /// first is told however long it is.
    pub fn quote(&self, constraints: &[usize], room: usize) -> Quoted {
        let mut quoted = Quoted::default();
        let mut seen = Vec::new();
        for &constraint in constraints {
            let index = self.captions[constraint].saying;
            if seen.contains(&index) {
                continue;
            }
            seen.push(index);
            let saying = &self.sayings[index];
            if quoted.told > 0 && quoted.text.len() + saying.len() >= room {
                quoted.untold += 1;
                continue;
            }
            quoted.told += 1;
            quoted.text = after(quoted.text, saying);
            if !saying.ends_with(['.', '!', '?', '”', '"', '»', '…', '。']) {
                quoted.text.push('.');
            }
        }
        quoted
    }
}

/// Adds a sentence to a text that may be empty.
pub fn after(mut text: String, sentence: &str) -> String {
    if !text.is_empty() {
        text.push(' ');
    }
    text + sentence
}

fn tactic_key(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::GoesOn => "logic.shape.goes-on",
        Tactic::Branches => "logic.shape.branches",
        Tactic::DeadEnd => "logic.shape.dead-end",
        Tactic::ClosesEarly => "logic.shape.closes-early",
        Tactic::CutOff => "logic.shape.cut-off",
        Tactic::OnlyLink => "logic.shape.only-link",
        Tactic::OnlyWayOut => "logic.shape.only-way-out",
        Tactic::TooMuch => "logic.shape.too-much",
    }
}
