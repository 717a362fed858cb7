//! One position's moves, rules, goal and end.

use super::failure::blaming;
use super::{
    Caption, Datum, Ending, Machine, Move, Outcome, Position, Problem, Program, Rule, Sort, TURN,
};

const MAX_COST: i64 = 1_000_000_000;

/// A place, and its new value.
pub type Change = (usize, Datum);

/// One binding of a move, as a learner may try it.
#[derive(Clone)]
pub struct Offer {
    pub caption: Filled,
    pub cost: u64,
    /// Only those that differ from the old position, in the order of the assignments.
    pub changes: Vec<Change>,
    pub refusal: Option<Refusal>,
}

/// The values of a [`Caption`]'s terms.
#[derive(Clone)]
pub struct Filled {
    pub statement: usize,
    pub bound: Vec<Datum>,
    /// They have no places inside them. `None` for one that cannot be worked out.
    pub shown: Vec<Option<Datum>>,
    pub taps: Option<Datum>,
}

#[derive(Clone)]
pub enum Refusal {
    /// Its `when` is false.
    Unmet,
    Breaks(Filled),
}

impl Machine<'_> {
    /// Adds the changes of the present binding of a move, and gives its cost.
    pub(super) fn apply(&mut self, rule: &Move, changes: &mut Vec<Change>) -> Outcome<u64> {
        let first = changes.len();
        for effect in &rule.effects {
            self.each(&effect.clauses, &mut |machine| {
                let mut rooms = <[Datum; 2]>::default();
                let [target_room, value_room] = &mut rooms;
                let target = machine.look(effect.target, target_room)?;
                let value = machine.look(effect.value, value_room)?;
                let value = blaming(effect.value, machine.settled(value))?;
                blaming(effect.target, machine.assign(target, value, changes, first))?;
                Ok(true)
            })?;
        }
        let Some(term) = rule.cost else { return Ok(1) };
        let cost = self.value(term)?;
        let cost = blaming(term, self.content(&cost))?;
        match cost.whole() {
            Some(cost @ 1..=MAX_COST) => Ok(cost as u64),
            _ => blaming(term, Sort::Cost.missed(cost)),
        }
    }

    /// The move's own changes start at `first`.
    fn assign(
        &mut self,
        target: &Datum,
        value: Datum,
        changes: &mut Vec<Change>,
        first: usize,
    ) -> Outcome<()> {
        let place = match (target, &value) {
            (_, Datum::Table(_)) => return Sort::Holdable.missed(&value),
            (&Datum::Part(place), _) if place < self.position.len() => place,
            (Datum::List(targets), Datum::List(values)) if targets.len() == values.len() => {
                let mut pairs = targets.iter().zip(values.iter());
                return pairs.try_for_each(|(target, value)| {
                    self.assign(target, value.clone(), changes, first)
                });
            }
            (Datum::List(targets), _) => return Sort::ListOf(targets.len()).missed(&value),
            _ => return Sort::Place.missed(target),
        };
        self.spend((changes.len() - first) / 8 + 1)?;
        match changes[first..].iter().find(|(known, _)| *known == place) {
            None => changes.push((place, value)),
            Some((_, earlier)) if earlier.equals(&value) => {}
            Some((_, earlier)) => return Problem::Conflict(place, earlier.clone(), value).fail(),
        }
        Ok(())
    }

    /// Calls `on_breach` at the first binding of a rule that fails. Whether all of them hold.
    pub(super) fn keeps(
        &mut self,
        rules: &[Rule],
        on_breach: &mut dyn FnMut(&mut Self, &Rule),
    ) -> Outcome<bool> {
        for rule in rules {
            let holds = self.each(&rule.clauses, &mut |machine| {
                let holds = machine.test(rule.must)?;
                if !holds {
                    on_breach(machine, rule);
                }
                Ok(holds)
            })?;
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How the game has ended, if the last move has won or lost it.
    pub(super) fn ending(&mut self, program: &Program) -> Outcome<Option<Ending>> {
        if self.position[TURN].whole() == Some(0) {
            return Ok(None);
        }
        let last_mover = 1 - Program::mover(self.position);
        for (test, ending) in &program.side(last_mover).ends {
            if self.test(*test)? {
                return Ok(Some(*ending));
            }
        }
        Ok(None)
    }

    /// Words are no part of the rules, so a failure in them stops nothing.
    fn fill(&mut self, caption: &Caption) -> Filled {
        let mut bound = Vec::new();
        for term in &caption.bound {
            bound.push(self.value(*term).unwrap_or(Datum::None));
        }
        let mut shown = Vec::new();
        for term in &caption.shown {
            shown.push(self.value(*term).and_then(|value| self.settled(&value)).ok());
        }
        let taps = caption.taps.and_then(|term| self.value(term).ok());
        Filled { statement: caption.statement, bound, shown, taps }
    }
}

impl Program {
    /// The change that passes the turn, in a game.
    pub(super) fn pass(&self, position: &[Datum]) -> Option<Change> {
        self.is_game().then(|| (TURN, Datum::count(2 - Self::mover(position))))
    }

    pub fn is_goal(&self, position: &[Datum]) -> Outcome<bool> {
        self.goal.map_or(Ok(false), |goal| Machine::new(self, position).test(goal))
    }

    /// For the player whose turn it is: how the other's move has ended the game, if it has.
    pub fn ending(&self, position: &[Datum]) -> Outcome<Option<Ending>> {
        Machine::new(self, position).ending(self)
    }

    /// The first rule that `player` would break by moving to this position.
    pub fn breach(&self, position: &[Datum], player: usize) -> Outcome<Option<Filled>> {
        let mut breach = None;
        Machine::new(self, position).keeps(&self.side(player).rules, &mut |machine, rule| {
            breach = Some(machine.fill(&rule.caption));
        })?;
        Ok(breach)
    }

    /// Each binding of each move in order, whether it is allowed or not. A game that is over has none.
    pub fn offers(&self, position: &[Datum]) -> Outcome<Vec<Offer>> {
        let mut offers = Vec::new();
        let mut machine = Machine::new(self, position);
        if machine.ending(self)?.is_some() {
            return Ok(offers);
        }
        for rule in &self.side(Self::mover(position)).moves {
            machine.each(&rule.clauses, &mut |machine| {
                offers.push(self.offer(rule, machine)?);
                Ok(true)
            })?;
        }
        Ok(offers)
    }

    fn offer(&self, rule: &Move, machine: &mut Machine) -> Outcome<Offer> {
        let position = machine.position;
        let caption = machine.fill(&rule.caption);
        let mut offer = Offer { caption, cost: 1, changes: Vec::new(), refusal: None };
        if let Some(when) = rule.when
            && !machine.test(when)?
        {
            return Ok(Offer { refusal: Some(Refusal::Unmet), ..offer });
        }
        offer.cost = machine.apply(rule, &mut offer.changes)?;
        offer.changes.retain(|(place, value)| !position[*place].equals(value));
        let player = Self::mover(position);
        if !self.side(player).rules.is_empty() {
            offer.refusal =
                self.breach(&self.after(position, &offer), player)?.map(Refusal::Breaks);
        }
        Ok(offer)
    }

    /// The position that a move leads to.
    pub fn after(&self, position: &[Datum], offer: &Offer) -> Position {
        let mut next = position.to_vec();
        for (place, value) in offer.changes.iter().cloned().chain(self.pass(position)) {
            next[place] = value;
        }
        next
    }
}

impl Offer {
    pub fn is_allowed(&self) -> bool {
        self.refusal.is_none()
    }
}
