//! Strikes out a value that has lost all its partners, before anything is decided.
//!
//! A conflict says nothing until one of its literals is taken. But suppose that some place has to
//! hold a 7, and that a 6 here conflicts with a 7 anywhere but next door. Then this place can hold
//! a 6 only while a neighbour can hold a 7. These rules follow from the conflicts and the groups,
//! so the memo need not know of them.

use super::bits::{has_several, moved, ones};
use super::board::Board;
use super::groups::Group;
use super::layout::{Bits, Field, Layout, Sets};
use super::rules::Verdict;

/// The most steps that go into finding them.
const MAX_STEPS: usize = 30_000_000;
/// A value with more partners than this seldom loses them all.
const MAX_PARTNERS: usize = 16;
const MAX_NEEDS: usize = 4;

/// What the values of one place need.
pub struct Support {
    hub: Field,
    needs: Vec<Need>,
    /// The places that may hold a partner.
    helpers: Vec<Field>,
    /// For each of those and each need, its values that are partners.
    partners: Vec<u64>,
    /// The values that have several needs. No helper can meet two, since it holds one value.
    needy: u64,
}

/// Each of these values needs a partner that has the value plus `step`.
struct Need {
    step: i32,
    values: u64,
}

/// That a value of the hub needs one of these literals, which all have the value plus `step`.
struct Demand {
    value: usize,
    step: i32,
    partners: Vec<usize>,
}

impl Support {
    fn new(hub: Field, demands: &[Demand], layout: &Layout) -> Self {
        let mut steps: Vec<_> = demands.iter().map(|demand| demand.step).collect();
        steps.sort_unstable();
        steps.dedup();
        steps.truncate(MAX_NEEDS);
        let needs = steps.iter().map(|&step| Need { step, values: 0 }).collect();
        let mut support = Self { hub, needs, helpers: Vec::new(), partners: Vec::new(), needy: 0 };
        for demand in demands {
            if let Ok(need) = steps.binary_search(&demand.step) {
                support.add(need, demand, layout);
            }
        }
        support
    }

    fn add(&mut self, need: usize, demand: &Demand, layout: &Layout) {
        let value = 1 << demand.value;
        if self.needs[need].values & value != 0 {
            // Another group asks for the same value. To keep just one is weaker, but sound.
            return;
        }
        if self.needs.iter().any(|other| other.values & value != 0) {
            self.needy |= value;
        }
        self.needs[need].values |= value;
        for &partner in &demand.partners {
            let helper = self.helper_index(layout.field_at(partner));
            self.partners[helper * self.needs.len() + need] |= 1 << layout.value_at(partner);
        }
    }

    fn helper_index(&mut self, field: Field) -> usize {
        self.helpers.iter().position(|known| *known == field).unwrap_or_else(|| {
            self.helpers.push(field);
            self.partners.resize(self.helpers.len() * self.needs.len(), 0);
            self.helpers.len() - 1
        })
    }

    pub fn narrow(&self, board: &mut Board) -> Verdict {
        if !has_several(board.values(self.hub)) {
            // Its conflicts and the groups do the rest.
            return Verdict::Kept;
        }
        board.steps += 10 + 3 * self.partners.len();
        let kept = match self.needs.len() {
            1 => self.supported::<1>(board),
            2 => self.supported::<2>(board),
            3 => self.supported::<3>(board),
            _ => self.supported::<MAX_NEEDS>(board),
        };
        board.keep(self.hub, kept);
        Verdict::Open
    }

    #[inline]
    fn supported<const NEEDS: usize>(&self, board: &Board) -> u64 {
        // These are all sets of the hub's values.
        let mut met = [0; NEEDS];
        let mut helped = 0;
        let mut helped_twice = 0;
        for (helper, partners) in self.helpers.iter().zip(self.partners.as_chunks::<NEEDS>().0) {
            let values = board.values(*helper);
            let mut helps = 0;
            for need in 0..NEEDS {
                let meets = moved(values & partners[need], -self.needs[need].step);
                met[need] |= meets;
                helps |= meets;
            }
            helped_twice |= helped & helps;
            helped |= helps;
        }
        let mut kept = helped_twice | !self.needy;
        for (need, met) in self.needs.iter().zip(met) {
            kept &= met | !need.values;
        }
        kept
    }

    /// The places whose changes matter to it.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.helpers.iter().copied().chain([self.hub])
    }
}

/// The supports of all the places that have any.
pub fn find(layout: &Layout, conflicts: &Sets, groups: &[Group]) -> Vec<Support> {
    let mut finder = Finder::new(layout, conflicts, groups);
    let mut supports = Vec::new();
    for &hub in layout.fields.iter().filter(|field| field.size() > 2) {
        let demands: Vec<_> = ones(hub.full).flat_map(|value| finder.demands(hub, value)).collect();
        if !demands.is_empty() {
            supports.push(Support::new(hub, &demands, layout));
        }
        if finder.steps > MAX_STEPS {
            break;
        }
    }
    supports
}

struct Finder<'a> {
    layout: &'a Layout,
    conflicts: &'a Sets,
    /// The groups that say that some place has one particular value: that value, and the literals.
    homes: Vec<(usize, Vec<usize>)>,
    /// For each literal, the indexes of those that it is in.
    homes_of: Vec<Vec<usize>>,
    steps: usize,
}

impl<'a> Finder<'a> {
    fn new(layout: &'a Layout, conflicts: &'a Sets, groups: &[Group]) -> Self {
        let mut homes = Vec::new();
        let mut homes_of = vec![Vec::new(); layout.words.len() * 64];
        for group in groups {
            let literals: Vec<_> = group.parts.iter().flat_map(|bits| bits.members()).collect();
            let value = layout.value_at(literals[0]);
            if literals.iter().all(|literal| layout.value_at(*literal) == value) {
                literals.iter().for_each(|literal| homes_of[*literal].push(homes.len()));
                homes.push((value, literals));
            }
        }
        Self { layout, conflicts, homes, homes_of, steps: 0 }
    }

    /// One for each home of which the value strikes out most.
    fn demands(&mut self, hub: Field, value: usize) -> Vec<Demand> {
        let own = hub.literal(value);
        let conflicts = self.conflicts.get(own);
        let mut hits: Vec<usize> = Vec::new();
        for struck in conflicts.iter().flat_map(|bits| bits.members()) {
            self.steps += 1;
            let others = self.homes_of[struck].iter();
            hits.extend(others.filter(|home| !self.homes_of[own].contains(home)));
        }
        self.steps += 4 * hits.len();
        hits.sort_unstable();

        let mut demands = Vec::new();
        for same in hits.chunk_by(|one, other| one == other) {
            let (wanted, literals) = &self.homes[same[0]];
            let left = literals.len() - same.len();
            if left <= MAX_PARTNERS && left < same.len() {
                let is_partner = |literal: &usize| {
                    !Bits::holds(conflicts, *literal) && self.layout.field_at(*literal) != hub
                };
                let partners = literals.iter().copied().filter(is_partner).collect();
                demands.push(Demand { value, step: *wanted as i32 - value as i32, partners });
            }
        }
        demands
    }
}
