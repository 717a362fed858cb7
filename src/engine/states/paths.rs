//! The cheapest ways from one position to the others, by Dijkstra's method.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Datum, Limits, Outcome, Space};

const UNREACHED: u64 = u64::MAX;
/// A cost, a parent and a place in the queue, with room to grow.
const BYTES_PER_POSITION: u64 = 28;

pub struct Paths {
    pub space: Space,
    /// By position: the least that is known so far.
    pub(super) costs: Vec<u64>,
    /// By position. A start is its own parent.
    pub(super) parents: Vec<u32>,
    queue: Queue,
}

enum Queue {
    /// Where every move costs 1, positions are met in the order of their costs.
    InTurn(VecDeque<u32>),
    ByCost(BinaryHeap<Reverse<(u64, u32)>>),
}

impl Paths {
    pub fn new(space: Space) -> Self {
        let queue = match space.program.has_costs() {
            true => Queue::ByCost(BinaryHeap::new()),
            false => Queue::InTurn(VecDeque::new()),
        };
        Self { space, costs: Vec::new(), parents: Vec::new(), queue }
    }

    /// Goes on from here too, unless it has been reached. No other position may be waiting.
    pub fn start(&mut self, position: &[Datum]) {
        let number = self.space.insert(position);
        self.make_room();
        if self.costs[number] == UNREACHED {
            self.reach(number as u32, 0, number);
        }
    }

    #[inline(always)]
    fn make_room(&mut self) {
        self.costs.resize(self.space.len(), UNREACHED);
        self.parents.resize(self.costs.len(), 0);
    }

    #[inline(always)]
    fn reach(&mut self, number: u32, cost: u64, parent: usize) {
        self.costs[number as usize] = cost;
        self.parents[number as usize] = parent as u32;
        match &mut self.queue {
            Queue::InTurn(queue) => queue.push_back(number),
            Queue::ByCost(queue) => queue.push(Reverse((cost, number))),
        }
    }

    pub fn is_within(&self, limits: Limits, more_bytes: u64) -> bool {
        let waiting = match &self.queue {
            Queue::InTurn(_) => 0,
            Queue::ByCost(queue) => 32 * queue.len() as u64,
        };
        let own = BYTES_PER_POSITION * self.costs.len() as u64 + waiting;
        self.space.is_within(limits, own + more_bytes)
    }

    /// Takes the cheapest position that is waiting. Call [`Self::expand`] on it next.
    pub fn settle(&mut self) -> Option<(usize, u64)> {
        match &mut self.queue {
            Queue::InTurn(queue) => {
                let number = queue.pop_front()? as usize;
                Some((number, self.costs[number]))
            }
            Queue::ByCost(queue) => loop {
                let Reverse((cost, number)) = queue.pop()?;
                if cost == self.costs[number as usize] {
                    return Some((number as usize, cost));
                }
            },
        }
    }

    pub fn expand(&mut self, number: usize) -> Outcome<()> {
        self.space.expand(number)?;
        self.make_room();
        for index in 0..self.space.edges.len() {
            let edge = self.space.edges[index];
            let cost = self.costs[number] + edge.cost;
            if cost < self.costs[edge.to as usize] {
                self.reach(edge.to, cost, number);
            }
        }
        Ok(())
    }

    /// The positions from a start to this one, each with its cost.
    pub fn way_to(&self, mut number: usize) -> Vec<(usize, u64)> {
        let mut way = vec![(number, self.costs[number])];
        while self.parents[number] as usize != number {
            number = self.parents[number] as usize;
            way.push((number, self.costs[number]));
        }
        way.reverse();
        way
    }
}
