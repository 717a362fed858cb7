//! Orders the places so that few of those behind matter to those ahead. The memo then pays most.

use super::plain::Plain;
use super::shapes::{Shape, Shapes};

/// The most steps that go into trying orders of either kind.
const MAX_STEPS: usize = 20_000_000;
/// The places of a larger tie are not near each other.
const MAX_NEAR: usize = 16;
/// How many times cheaper an order has to seem than the best so far.
const MARGIN: f64 = 1.5;
const GREEDY_MARGIN: f64 = 3.0;

/// Of the places that are not given.
pub fn sweep_order(plain: &Plain, shapes: &Shapes) -> Vec<usize> {
    let ties = Ties::new(plain, shapes);
    let authors_order = completed(plain, Vec::new());
    let greedy_order = ties.greedy_order(&authors_order);
    let mut least_cost = ties.cost(&authors_order);
    let mut best = authors_order;
    let mut consider = |start: Vec<usize>, margin: f64| {
        let order = completed(plain, start);
        let cost = ties.cost(&order);
        if cost * margin < least_cost {
            best = order;
            least_cost = cost;
        }
    };
    // The places may be the cells of a grid of any width, and its columns may be the shorter way.
    let places = plain.model.sizes.len();
    let widths = (2..places).filter(|width| places.is_multiple_of(*width));
    for width in widths.take(MAX_STEPS / (ties.size() + 1)) {
        let by_columns = (0..width).flat_map(|column| (column..places).step_by(width));
        consider(by_columns.collect(), MARGIN);
    }
    let by_rules = ties.list.iter().filter(|tie| tie.len() <= MAX_NEAR).flatten();
    consider(by_rules.copied().collect(), MARGIN);
    consider(greedy_order, GREEDY_MARGIN);
    best
}

/// Each open place once: first those of the author's that are in `start`, and then the rest.
fn completed(plain: &Plain, start: Vec<usize>) -> Vec<usize> {
    let own = start.into_iter().filter(|place| *place < plain.first_derived);
    let mut is_listed = vec![false; plain.sizes.len()];
    let mut order = Vec::new();
    for place in own.chain(0..plain.sizes.len()) {
        if plain.given[place].is_none() && !is_listed[place] {
            is_listed[place] = true;
            order.push(place);
        }
    }
    order
}

/// Sets of places that some rule needs to know together.
struct Ties {
    list: Vec<Vec<usize>>,
    /// For each place, the other place of each tie of two, and the index of each larger tie.
    partners: Vec<Vec<usize>>,
    larger: Vec<Vec<usize>>,
}

impl Ties {
    fn new(plain: &Plain, shapes: &Shapes) -> Self {
        let mut list = Vec::new();
        for shape in shapes.list.iter().chain(shapes.cost.as_ref().map(|cost| &cost.0)) {
            match shape {
                Shape::Circuit { places, circuit, .. } => {
                    let placed = |tie: Vec<usize>| tie.iter().map(|slot| places[*slot]).collect();
                    list.extend(circuit.ties().into_iter().map(placed));
                }
                _ => list.push(shape.places()),
            }
        }
        list.iter_mut().for_each(|tie: &mut Vec<usize>| tie.sort_unstable());
        let mut seen = rustc_hash::FxHashSet::default();
        list.retain(|tie| tie.len() > 1 && seen.insert(tie.clone()));
        let mut partners = vec![Vec::new(); plain.sizes.len()];
        let mut larger = partners.clone();
        for (index, tie) in list.iter().enumerate() {
            if let [one, other] = tie[..] {
                partners[one].push(other);
                partners[other].push(one);
            } else {
                tie.iter().for_each(|place| larger[*place].push(index));
            }
        }
        Self { list, partners, larger }
    }

    fn size(&self) -> usize {
        self.partners.len() + self.list.iter().map(Vec::len).sum::<usize>()
    }

    /// A guess at the number of states. It is a polynomial, which every machine works out alike.
    fn cost(&self, order: &[usize]) -> f64 {
        let mut sweep = Sweep::new(self);
        let states = |place: &usize| {
            sweep.take(*place);
            // The sixteenth power.
            (0..4).fold(1.0 + sweep.width as f64 / 16.0, |power, _| power * power)
        };
        order.iter().map(states).sum()
    }

    /// Always takes the place, near those so far, that widens the frontier least.
    fn greedy_order(&self, places: &[usize]) -> Vec<usize> {
        let mut starts = places.to_vec();
        starts.sort_by_key(|place| self.partners[*place].len() + self.larger[*place].len());
        let mut starts = starts.into_iter();
        let mut sweep = Sweep::new(self);
        let mut order = Vec::new();
        let mut near = Vec::new();
        let mut is_met = vec![false; self.partners.len()];
        while sweep.steps < MAX_STEPS {
            let best = (0..near.len()).min_by_key(|index| sweep.growth(near[*index]));
            let next = best.map(|index| near.remove(index));
            let Some(place) = next.or_else(|| starts.find(|place| !is_met[*place])) else { break };
            is_met[place] = true;
            sweep.take(place);
            order.push(place);
            let ties = self.larger[place].iter().map(|tie| &self.list[*tie]);
            let others = ties.filter(|tie| tie.len() <= MAX_NEAR).flatten();
            for &other in others.chain(&self.partners[place]) {
                if !is_met[other] {
                    is_met[other] = true;
                    near.push(other);
                }
            }
        }
        order
    }
}

/// The frontier has each taken place with a partner to come, and each larger tie that is begun.
struct Sweep<'a> {
    ties: &'a Ties,
    is_taken: Vec<bool>,
    /// For each place, its partners to come, and for each tie, its places to come.
    partners_left: Vec<usize>,
    places_left: Vec<usize>,
    width: isize,
    steps: usize,
}

impl<'a> Sweep<'a> {
    fn new(ties: &'a Ties) -> Self {
        Self {
            ties,
            is_taken: vec![false; ties.partners.len()],
            partners_left: ties.partners.iter().map(Vec::len).collect(),
            places_left: ties.list.iter().map(Vec::len).collect(),
            width: 0,
            steps: 0,
        }
    }

    /// How much wider the frontier gets if this place is next.
    fn growth(&mut self, place: usize) -> isize {
        let partners = &self.ties.partners[place];
        let larger = &self.ties.larger[place];
        self.steps += 1 + partners.len() + larger.len();
        let mut growth = if self.partners_left[place] > 0 { 1 } else { 0 };
        for &other in partners {
            if self.is_taken[other] && self.partners_left[other] == 1 {
                growth -= 1;
            }
        }
        for &tie in larger {
            match self.places_left[tie] {
                1 => growth -= 1,
                left if left == self.ties.list[tie].len() => growth += 1,
                _ => {}
            }
        }
        growth
    }

    fn take(&mut self, place: usize) {
        self.width += self.growth(place);
        self.is_taken[place] = true;
        self.ties.partners[place].iter().for_each(|other| self.partners_left[*other] -= 1);
        self.ties.larger[place].iter().for_each(|tie| self.places_left[*tie] -= 1);
    }
}
