//! Puts the engine's advice in a child's words and the author's.

use super::look::Name;
use super::puzzle::{Entry, Puzzle, Token};
use crate::base::words::Words;
use crate::engine::logic::reason::{Advice, Doubt, Goal, Outlook, Position, Reason, Step};
use crate::play::board::{Board, Glyph, Spot};
use crate::play::hint::{Aim, Hint, Move};
use crate::scene::grid::Place;

/// The characters that a message has for the author's words. The first rule is told however long.
const ROOM_FOR_RULES: usize = 85;

/// It is more than any board that fits a screen has.
const MAX_LIT: usize = 1500;

pub struct Explained {
    pub hint: Hint<Entry>,
    /// The spots of the rules that it uses.
    pub lit: Vec<Spot>,
    /// What its reason supposes, and the first values that follow from that.
    pub supposed: Vec<Entry>,
    /// Other places that its move crosses out too, as one by one would be a chore.
    pub also: Vec<Entry>,
}

impl From<Hint<Entry>> for Explained {
    fn from(hint: Hint<Entry>) -> Self {
        Self { hint, lit: Vec::new(), supposed: Vec::new(), also: Vec::new() }
    }
}

/// Some of what the author says of a step's rules.
pub(super) struct Quoted {
    pub text: String,
    /// How many different sayings it has, and how many it had no room for.
    pub told: usize,
    pub untold: usize,
}

impl Puzzle {
    /// There is none for a solution that is wanted.
    pub fn hint(&self, position: &Position, aim: &Aim<Entry>, words: &Words) -> Option<Explained> {
        let mut known = vec![0; position.len()];
        for entry in aim.known {
            known[entry.place] = entry.value;
        }
        for &(place, value) in &self.model.givens {
            known[place] = value;
        }
        let is_wanted = |filling: &[usize]| {
            let entries = filling.iter().enumerate().map(|(place, &value)| Entry { place, value });
            (aim.is_wanted)(&entries.collect::<Vec<_>>())
        };
        let goal = Goal { is_wanted: &is_wanted, known: (!aim.known.is_empty()).then_some(&known) };
        Some(match self.model.advise(position, &goal)? {
            Advice::Forced(step) => self.explain(&step, words),
            Advice::Choose { place, value, outlook } => {
                self.choice(Entry { place, value }, outlook, words).into()
            }
            Advice::TakeBack { place, doubt, is_enough } => {
                self.take_back(Entry { place, value: position[place]? }, &doubt, is_enough, words)
            }
            Advice::Impossible => no_way(words).into(),
        })
    }

    fn explain(&self, step: &Step, words: &Words) -> Explained {
        let &Step { place, value, .. } = step;
        let goes_too =
            |other: &&(usize, usize)| self.is_crossed(other) && self.is_crossed(&(place, value));
        let also: Vec<_> = step.also.iter().filter(goes_too).map(entry).collect();
        let answer = match also.len() {
            0 => self.conclusion(step, words),
            count => say!(
                words,
                "logic.hint.so-all",
                claim = self.claim(place, value, words),
                count = count
            ),
        };
        let hint =
            self.put(Entry { place, value }, self.why(step, ROOM_FOR_RULES, words), answer, words);
        Explained {
            hint,
            lit: self.spots_of(step.constraints_shown(), &step.shown),
            supposed: supposed(step),
            also,
        }
    }

    fn put(&self, entry: Entry, why: String, answer: String, words: &Words) -> Hint<Entry> {
        Hint {
            place: Some(Place::Item(entry.place)),
            look: say!(words, "hint.look", item = self.place_name(entry.place, words)),
            why,
            stuck_at: None,
            choices: Vec::new(),
            answer,
            next: Some(Move::Put(entry)),
        }
    }

    fn choice(&self, entry: Entry, outlook: Outlook, words: &Words) -> Hint<Entry> {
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
        let claim = self.claim(entry.place, entry.value, words);
        self.put(entry, say!(words, why), say!(words, answer, claim = claim), words)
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
        let name = self.place_name(entry.place, words);
        let answer = if is_enough { "logic.hint.clear" } else { "logic.hint.clear-first" };
        let why = say!(words, key, rule = self.quote(broken, 0).text);
        let hint = Hint {
            look: say!(words, "hint.look-again", piece = name),
            next: Some(Move::TakeBack(entry)),
            ..self.put(entry, why, say!(words, answer, place = name), words)
        };
        Explained { lit: self.spots_of(broken, places), ..hint.into() }
    }

    /// It stops short of the value, unless the reason is about that.
    pub(super) fn why(&self, step: &Step, room: usize, words: &Words) -> String {
        let quoted = self.quote(&step.constraints, room);
        let (rules, uses) = (&quoted.text, step.constraints.len());
        match &step.reason {
            Reason::OnlyValue => {
                let key = match quoted {
                    Quoted { untold: 1.., .. } => "logic.hint.with-more",
                    Quoted { told: 2.., .. } => "logic.hint.together",
                    _ if uses == 2 => "logic.hint.twice",
                    _ if uses > 2 => "logic.hint.again",
                    _ => "logic.hint.one-left",
                };
                say!(words, key, rules = rules, count = uses, more = quoted.untold)
                    .trim_start()
                    .to_owned()
            }
            Reason::OnlyPlace(rivals) => {
                let value = self.value_name(step.place, step.value, words);
                say!(words, self.only_place_key(rivals), rules = rules, value = value)
            }
            Reason::Supposing { refuted, then } => self.supposition(step, refuted, then, words),
            Reason::Trying => say!(words, "logic.hint.try-each"),
        }
    }

    fn supposition(
        &self,
        step: &Step,
        refuted: &[(usize, usize)],
        then: &[(usize, usize)],
        words: &Words,
    ) -> String {
        let claim_of = |&(place, value): &(usize, usize)| self.claim(place, value, words);
        let claim = refuted.last().map(claim_of).unwrap_or_default();
        let then =
            then.first().filter(|then| !self.is_crossed(then)).map(claim_of).unwrap_or_default();
        let rule = self.quote(&step.constraints[..1], 0).text;
        let has_room =
            !then.is_empty() && claim.len() + then.len() + rule.len() < ROOM_FOR_RULES + 10;
        let key = match refuted.len() {
            1 if has_room => "logic.hint.suppose-then",
            1 => "logic.hint.suppose",
            _ if refuted.iter().all(|tried| tried.0 == step.place) => "logic.hint.suppose-each",
            _ => "logic.hint.suppose-many",
        };
        say!(words, key, claim = claim, then = then, rule = rule, count = refuted.len())
    }

    /// By the shape that the places make.
    fn only_place_key(&self, places: &[usize]) -> &'static str {
        let (mut is_row, mut is_column) = (true, true);
        for &place in places {
            let (Spot::Cell(first), Spot::Cell(cell)) =
                (self.places[places[0]].spot, self.places[place].spot)
            else {
                return "logic.hint.only-place";
            };
            is_row &= cell.y == first.y;
            is_column &= cell.x == first.x;
        }
        match (is_row, is_column) {
            (true, _) => "logic.hint.only-in-row",
            (_, true) => "logic.hint.only-in-column",
            _ => "logic.hint.only-in-group",
        }
    }

    fn conclusion(&self, step: &Step, words: &Words) -> String {
        let key = match &step.reason {
            Reason::Supposing { refuted, .. }
                if refuted.iter().any(|tried| tried.0 != step.place) =>
            {
                "logic.hint.follows"
            }
            Reason::Supposing { .. } if self.model.sizes[step.place] > 2 => {
                "logic.hint.that-leaves"
            }
            Reason::Trying => "logic.hint.only-way",
            _ => "logic.hint.so",
        };
        say!(words, key, claim = self.claim(step.place, step.value, words))
    }

    /// "row 2, column 3 is 5", for the middle of a sentence.
    pub(super) fn claim(&self, place: usize, value: usize, words: &Words) -> String {
        // "Ann is cat" would not do.
        let is_number = matches!(self.tokens(place)[value], Token::Number(_));
        let name = &self.look.names[self.places[place].palette][value];
        let is_called = |wanted| matches!(name, Name::Key(key) if key == wanted);
        let key = match &self.board {
            _ if is_called("logic.value.drawn") => "logic.hint.is-drawn",
            _ if is_called("logic.value.undrawn") => "logic.hint.is-undrawn",
            Board::Named(named) if !is_number || named[place].group.is_some() => {
                "logic.hint.answer-is"
            }
            _ => "logic.hint.is",
        };
        say!(
            words,
            key,
            place = self.place_name(place, words),
            value = self.value_name(place, value, words)
        )
    }

    fn is_crossed(&self, pair: &(usize, usize)) -> bool {
        self.face(entry(pair)).glyph == Glyph::Cross
    }

    fn place_name(&self, place: usize, words: &Words) -> String {
        self.spot_name(self.places[place].spot, words)
    }

    /// What the author says of these constraints, once each, for as long as there is room.
    pub(super) fn quote(&self, constraints: &[usize], room: usize) -> Quoted {
        let mut quoted = Quoted { text: String::new(), told: 0, untold: 0 };
        let mut seen = Vec::new();
        for &constraint in constraints {
            let index = self.captions[constraint].saying;
            if seen.contains(&index) {
                continue;
            }
            seen.push(index);
            let saying = self.sayings[index].trim();
            if quoted.told > 0 {
                if quoted.text.len() + saying.len() >= room {
                    quoted.untold += 1;
                    continue;
                }
                quoted.text.push(' ');
            }
            quoted.told += 1;
            quoted.text.push_str(saying);
            if !saying.ends_with(['.', '!', '?', '”', '"', '»', '…', '。']) {
                quoted.text.push('.');
            }
        }
        quoted
    }

    /// What the constraints are about, and then these places.
    pub(super) fn spots_of(&self, constraints: &[usize], places: &[usize]) -> Vec<Spot> {
        let mut spots = Vec::new();
        let about = constraints.iter().flat_map(|constraint| &self.captions[*constraint].about);
        for spot in about.chain(places.iter().map(|place| &self.places[*place].spot)) {
            if spots.len() < MAX_LIT && !spots.contains(spot) {
                spots.push(*spot);
            }
        }
        spots
    }
}

/// What a step supposes last, and the first values that follow from that.
fn supposed(step: &Step) -> Vec<Entry> {
    let Reason::Supposing { refuted, then } = &step.reason else { return Vec::new() };
    refuted.last().into_iter().chain(then).map(entry).collect()
}

fn entry(&(place, value): &(usize, usize)) -> Entry {
    Entry { place, value }
}

fn no_way(words: &Words) -> Hint<Entry> {
    Hint {
        place: None,
        look: say!(words, "logic.hint.try-it"),
        why: say!(words, "logic.hint.always-breaks"),
        stuck_at: None,
        choices: Vec::new(),
        answer: say!(words, "hint.no-way"),
        next: None,
    }
}
