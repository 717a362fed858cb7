//! Finds the way on from a learner's position in a puzzle, a slice of work at a time.

use std::sync::Arc;

use super::line::Line;
use crate::engine::states::{Datum, Limits, Outcome, Paths, Position, Program, Space};

/// That is some tens of milliseconds on an old tablet.
pub const STEPS_PER_SLICE: u64 = 1_500_000;

/// A way to a goal.
#[derive(Clone, Default)]
pub struct Route {
    /// Each position, with the cost that is left from it.
    pub stops: Vec<(Position, u64)>,
    pub is_shortest: bool,
}

pub enum Advice {
    Go {
        next: Position,
        left: u64,
        is_shortest: bool,
    },
    /// No goal can be reached. One can after this many of the learner's moves.
    DeadEnd(usize),
    /// No way on was found within the limits. One is known after this many moves.
    TooFar(usize),
    /// Nor is one known from anywhere.
    NoWay,
}

pub struct Guide {
    /// The build's, from the opening. It is empty if none is known.
    home: Route,
    /// The last that a search found.
    latest: Route,
    search: Option<Search>,
}

struct Search {
    /// The stops of the home route are its first positions.
    paths: Paths,
    /// The stage that it now starts from. All the later ones are dead ends.
    from: usize,
    /// The cheapest way so far by the home route: its whole cost, and where it joins.
    joining: Option<(u64, usize)>,
}

/// Where a search has got to.
enum Finding {
    Unfinished,
    /// A goal, or a stop of the home route, and whether there is no cheaper way.
    Reached(usize, bool),
    OutOfRoom,
}

impl Route {
    pub fn along(line: &Line, is_shortest: bool) -> Self {
        let whole = line.last().cost;
        let stops = line.stages.iter().map(|stage| (stage.position.clone(), whole - stage.cost));
        Self { stops: stops.collect(), is_shortest }
    }

    fn find(&self, position: &[Datum]) -> Option<usize> {
        self.stops.iter().position(|(stop, _)| Datum::are_alike(stop, position))
    }

    fn advice(&self, position: &[Datum]) -> Option<Advice> {
        let at = self.find(position)?;
        let next = self.stops.get(at + 1)?.0.clone();
        Some(Advice::Go { next, left: self.stops[at].1, is_shortest: self.is_shortest })
    }
}

impl Guide {
    pub fn new(home: Route) -> Self {
        Self { home, latest: Route::default(), search: None }
    }

    /// Call it when the learner's position changes.
    pub fn stop(&mut self) {
        self.search = None;
    }

    /// `None` means that it should be asked again.
    pub fn advise(&mut self, line: &Line, program: &Arc<Program>) -> Option<Advice> {
        let position = &line.last().position;
        if let Some(advice) = self.home.advice(position).or_else(|| self.latest.advice(position)) {
            return Some(advice);
        }
        let mut search = self.search.take().unwrap_or_else(|| self.begin(line, program));
        let (end, is_shortest) = match search.go_on(line, &self.home).unwrap_or(Finding::OutOfRoom)
        {
            Finding::Reached(end, is_shortest) => (end, is_shortest),
            Finding::OutOfRoom => return Some(self.way_back(line)),
            Finding::Unfinished => {
                self.search = Some(search);
                return None;
            }
        };
        if search.from < line.moves() {
            return Some(Advice::DeadEnd(search.from));
        }
        self.latest = search.route(end, is_shortest, &self.home);
        Some(self.latest.advice(position).unwrap_or(Advice::NoWay))
    }

    fn begin(&self, line: &Line, program: &Arc<Program>) -> Search {
        let mut space = Space::new(Arc::clone(program));
        for (stop, _) in &self.home.stops {
            space.insert(stop);
        }
        let mut paths = Paths::new(space);
        paths.start(&line.last().position);
        Search { paths, from: line.moves(), joining: None }
    }

    fn way_back(&self, line: &Line) -> Advice {
        let is_known = |position| self.home.find(position).or(self.latest.find(position)).is_some();
        let known = line.stages.iter().rposition(|stage| is_known(&stage.position));
        known.map_or(Advice::NoWay, Advice::TooFar)
    }
}

impl Search {
    fn go_on(&mut self, line: &Line, home: &Route) -> Outcome<Finding> {
        let pause = self.paths.space.steps + STEPS_PER_SLICE;
        while self.paths.space.steps < pause {
            let Some((number, cost)) = self.paths.settle() else {
                if self.from == 0 {
                    return Ok(Finding::OutOfRoom);
                }
                self.from -= 1;
                self.paths.start(&line.stages[self.from].position);
                continue;
            };
            if let Some((_, left)) = home.stops.get(number)
                && self.joining.is_none_or(|(best, _)| cost + left < best)
            {
                self.joining = Some((cost + left, number));
            }
            let wants_shortest = home.is_shortest && self.from == line.moves();
            let is_within = self.paths.is_within(Limits::BROWSER, 0);
            match self.joining {
                Some((best, stop)) if best <= cost => return Ok(Finding::Reached(stop, true)),
                _ if self.paths.space.is_goal(number)? => {
                    return Ok(Finding::Reached(number, true));
                }
                Some((_, stop)) if !wants_shortest || !is_within => {
                    return Ok(Finding::Reached(stop, false));
                }
                None if !is_within => return Ok(Finding::OutOfRoom),
                _ => self.paths.expand(number)?,
            }
        }
        Ok(Finding::Unfinished)
    }

    /// To `end`, and from there along the home route if it is on that.
    fn route(&mut self, end: usize, is_shortest: bool, home: &Route) -> Route {
        let way = self.paths.way_to(end);
        let rest = home.stops.get(end..).unwrap_or(&[]);
        let whole = way[way.len() - 1].1 + rest.first().map_or(0, |(_, left)| *left);
        let mut stops = Vec::new();
        for (number, cost) in way {
            stops.push((self.paths.space.visit(number).clone(), whole - cost));
        }
        stops.extend(rest.iter().skip(1).cloned());
        Route { stops, is_shortest }
    }
}
