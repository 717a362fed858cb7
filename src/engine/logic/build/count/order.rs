//! Orders the places so that few of those behind matter to those ahead. The memo then pays most.

use super::plain::Plain;
use super::shapes::{Shape, Shapes};

/// The most steps that go into trying orders of either kind.
const MAX_STEPS: usize = 20_000_000;
/// The places of a larger tie are not near each other.
const MAX_NEAR: usize = 16;
/// How many times cheaper an order has to seem than one that follows the author's.
const MARGIN: f64 = 3.0;

/// Of the places that are not given.
pub fn sweep_order(plain: &Plain, shapes: &Shapes) -> Vec<usize> {
    let ties = Ties::new(plain, shapes);
    let is_own = |place: &usize| *place < plain.first_derived && plain.given[*place].is_none();
    let complete = |start: Vec<usize>| {
        let mut is_listed = vec![false; plain.sizes.len()];
        let all = start.into_iter().filter(is_own).chain(0..plain.sizes.len());
        let open = all.filter(|place| plain.given[*place].is_none());
        open.filter(|place| !std::mem::replace(&mut is_listed[*place], true)).collect::<Vec<_>>()
    };
    let mut best = complete(Vec::new());
    let mut least = ties.cost(&best);
    let mut consider = |start: Vec<usize>, margin: f64| {
        let order = complete(start);
        let cost = ties.cost(&order);
        if cost * margin < least {
            (best, least) = (order, cost);
        }
    };
    // The places may be the cells of a grid of any width, and its columns may be the shorter way.
    let (places, size) = (plain.model.sizes.len(), ties.size());
    let widths = (2..places).filter(|width| places % width == 0).take(MAX_STEPS / (size + 1));
    for width in widths {
        consider((0..width).flat_map(|column| (column..places).step_by(width)).collect(), 1.5);
    }
    consider(
        ties.list.iter().filter(|tie| tie.len() <= MAX_NEAR).flatten().copied().collect(),
        1.5,
    );
    consider(ties.greedy_order(&complete(Vec::new())), MARGIN);
    best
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
            (0..4).fold(1.0 + sweep.width as f64 / 16.0, |power, _| power * power)
        };
        order.iter().map(states).sum()
    }

    /// Always takes the place, near those so far, that widens the frontier least.
    fn greedy_order(&self, places: &[usize]) -> Vec<usize> {
        let mut starts = places.to_vec();
        starts.sort_by_key(|place| self.partners[*place].len() + self.larger[*place].len());
        let mut starts = starts.into_iter();
        let (mut sweep, mut order, mut near) = (Sweep::new(self), Vec::new(), Vec::new());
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
            let others = others.chain(&self.partners[place]);
            near.extend(others.filter(|other| !std::mem::replace(&mut is_met[**other], true)));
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

    fn growth(&mut self, place: usize) -> isize {
        let (partners, larger) = (&self.ties.partners[place], &self.ties.larger[place]);
        self.steps += 1 + partners.len() + larger.len();
        let is_freed = |other: &&usize| self.is_taken[**other] && self.partners_left[**other] == 1;
        let of_tie = |tie: &usize| {
            let left = self.places_left[*tie];
            isize::from(left == self.ties.list[*tie].len()) - isize::from(left == 1)
        };
        isize::from(self.partners_left[place] > 0) + larger.iter().map(of_tie).sum::<isize>()
            - partners.iter().filter(is_freed).count() as isize
    }

    fn take(&mut self, place: usize) {
        self.width += self.growth(place);
        self.is_taken[place] = true;
        self.ties.partners[place].iter().for_each(|other| self.partners_left[*other] -= 1);
        self.ties.larger[place].iter().for_each(|tie| self.places_left[*tie] -= 1);
    }
}
