//! A game's positions with their moves, solved backwards from its ends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Datum, Ending, Limits, Outcome, Program, Space};

/// All that is kept of a position and of a move, while it grows and while it is solved.
const BYTES_PER_POSITION: u64 = 32;
const BYTES_PER_MOVE: u64 = 8;

/// For the player whose turn it is. A win or a loss has the moves that best play takes, where the
/// winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Won(u32),
    Lost(u32),
    Drawn,
    /// The search did not get far enough to tell.
    Open,
}

impl Standing {
    /// For the player who moves to a position that stands so.
    pub fn before(self) -> Self {
        match self {
            Self::Won(length) => Self::Lost(length + 1),
            Self::Lost(length) => Self::Won(length + 1),
            other => other,
        }
    }

    /// Higher is better for its player.
    pub fn merit(self) -> i64 {
        match self {
            Self::Won(length) => i64::MAX - i64::from(length),
            Self::Drawn | Self::Open => 0,
            Self::Lost(length) => i64::MIN + i64::from(length),
        }
    }
}

/// Its root is position 0. Positions are expanded in the order of their numbers.
pub struct Tree {
    pub space: Space,
    /// For each position that is expanded: how the game has ended there, if it has.
    pub(super) endings: Vec<Option<Ending>>,
    /// Where each one's children start, and then where the last one's end.
    starts: Vec<u32>,
    children: Vec<u32>,
}

impl Tree {
    pub fn new(program: Arc<Program>, root: &[Datum]) -> Self {
        let mut space = Space::new(program);
        space.insert(root);
        Self { space, endings: Vec::new(), starts: vec![0], children: Vec::new() }
    }

    pub fn expanded(&self) -> usize {
        self.endings.len()
    }

    pub fn is_whole(&self) -> bool {
        self.expanded() == self.space.len()
    }

    pub fn is_within(&self, limits: Limits) -> bool {
        let own = BYTES_PER_POSITION * self.space.len() as u64
            + BYTES_PER_MOVE * self.children.len() as u64;
        self.space.is_within(limits, own)
    }

    /// Expands the next position. It must not be whole.
    pub fn grow(&mut self) -> Outcome<()> {
        let ending = self.space.expand(self.expanded())?;
        self.endings.push(ending);
        self.children.extend(self.space.edges.iter().map(|edge| edge.to));
        self.starts.push(self.children.len() as u32);
        Ok(())
    }

    /// Of a position that is expanded. One may come twice.
    pub(super) fn children(&self, number: usize) -> &[u32] {
        &self.children[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    /// By position. One that is neither won nor lost is drawn, if the tree is whole.
    pub fn solve(&self) -> Vec<Standing> {
        let undecided = if self.is_whole() { Standing::Drawn } else { Standing::Open };
        let mut standings = vec![undecided; self.space.len()];
        let mut decided = Vec::new();
        for (number, ending) in self.endings.iter().enumerate() {
            standings[number] = match ending {
                Some(Ending::Wins) => Standing::Won(0),
                Some(Ending::Loses) => Standing::Lost(0),
                Some(Ending::Draws) => {
                    standings[number] = Standing::Drawn;
                    continue;
                }
                None => continue,
            };
            decided.push(number as u32);
        }
        let (starts, parents) = self.parents();
        let mut ways_out: Vec<_> = self.starts.windows(2).map(|ends| ends[1] - ends[0]).collect();
        // They are decided in the order of their lengths. So a win is the quickest, and a loss the slowest.
        let mut next = 0;
        while let Some(&child) = decided.get(next) {
            next += 1;
            let child = child as usize;
            let standing = standings[child].before();
            for &parent in &parents[starts[child] as usize..starts[child + 1] as usize] {
                let left = &mut ways_out[parent as usize];
                if *left == 0 {
                    continue;
                }
                *left = if matches!(standing, Standing::Won(_)) { 0 } else { *left - 1 };
                if *left == 0 {
                    standings[parent as usize] = standing;
                    decided.push(parent);
                }
            }
        }
        standings
    }

    /// Where each position's parents start, and all of those.
    fn parents(&self) -> (Vec<u32>, Vec<u32>) {
        let mut starts = vec![0; self.space.len() + 1];
        for &child in &self.children {
            starts[child as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut parents = vec![0; self.children.len()];
        for parent in 0..self.expanded() {
            for &child in self.children(parent) {
                starts[child as usize] -= 1;
                parents[starts[child as usize] as usize] = parent as u32;
            }
        }
        (starts, parents)
    }
}
