//! What to take back from a position that leads to no solution, and why.

use super::advice::{Adviser, SEARCH_STEPS};
use super::search::Finish;
use super::{Advice, Position, Strength, drop_repeats};

/// So many entries are tried as the one to take back.
const MAX_SUSPECTS: usize = 8;

/// Why a position is given up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// This constraint is broken, by these places.
    Breaks(usize, Vec<usize>),
    /// What is forced from here breaks this constraint, which has these places.
    WillBreak(usize, Vec<usize>),
    /// Every way on was tried.
    DeadEnd,
    /// The rules can be kept, but not with the objective at its best.
    NotBest,
    /// The rules can be kept, but only by solutions that are not wanted.
    NotWanted,
    /// No way on was found, though there may be one.
    NoWayFound,
}

impl Adviser<'_> {
    pub(super) fn retreat(&mut self, position: &Position, is_hopeless: bool) -> Advice {
        let opening = self.reasoner.model().opening();
        let solution = match self.finish(&opening, SEARCH_STEPS) {
            Finish::Found(solution, _) => Some(solution),
            Finish::NoneExists => return Advice::Impossible,
            Finish::Unknown => None,
        };
        let (doubt, mut suspects) = self.doubt(position, is_hopeless);
        let is_learners = |place: &usize| position[*place].is_some() && opening[*place].is_none();
        suspects.retain(is_learners);
        let wrong = match &solution {
            Some(solution) => self.differences(solution),
            None => (0..position.len()).filter(is_learners).collect(),
        };
        // Those that are in the trouble and not in the solution come first, and the innocent last.
        let mut order = suspects.clone();
        order.retain(|place| wrong.contains(place));
        order.append(&mut self.reasoner.filled_among(&wrong));
        let Some(&first) = order.first() else { return Advice::Impossible };
        if wrong.len() == 1 && solution.is_some() {
            return Advice::TakeBack { place: first, doubt, is_enough: true };
        }
        order.append(&mut suspects);
        drop_repeats(&mut order, position.len());
        order.truncate(MAX_SUSPECTS);
        for place in order {
            let mut rest = position.to_vec();
            rest[place] = None;
            if let Finish::Found(..) = self.finish(&rest, SEARCH_STEPS / 4) {
                return Advice::TakeBack { place, doubt, is_enough: true };
            }
        }
        Advice::TakeBack { place: first, doubt, is_enough: false }
    }

    /// What is wrong, and the places that may be to blame. It leaves the position on the sheet.
    fn doubt(&mut self, position: &Position, is_hopeless: bool) -> (Doubt, Vec<usize>) {
        self.start(position, SEARCH_STEPS);
        let reasoner = &mut self.reasoner;
        if let Some(breach) = reasoner.model().breaches_on(&reasoner.sheet).first() {
            return (
                Doubt::Breaks(breach.constraint, breach.places.clone()),
                breach.places.clone(),
            );
        }
        if reasoner.settle(Strength::Study).is_ok() {
            let doubt = if is_hopeless { self.dead_end(position) } else { Doubt::NoWayFound };
            return (doubt, Vec::new());
        }
        let rule = &reasoner.rules[reasoner.last_rule];
        let shown =
            if reasoner.is_wide(reasoner.last_rule) { Vec::new() } else { rule.places.clone() };
        (Doubt::WillBreak(rule.constraint, shown), reasoner.filled_among(&rule.places))
    }

    /// Why a position leads to no solution that is wanted.
    fn dead_end(&mut self, position: &Position) -> Doubt {
        self.start_for_best(position, SEARCH_STEPS / 4);
        if self.can_keep_rules() {
            return Doubt::NotWanted;
        }
        self.start(position, SEARCH_STEPS / 4);
        if self.can_keep_rules() { Doubt::NotBest } else { Doubt::DeadEnd }
    }

    fn can_keep_rules(&mut self) -> bool {
        matches!(self.reasoner.finish(&|_| true), Finish::Found(..))
    }
}
