//! Where a drag, a tap or an arrow takes the chosen piece. None of them takes it out of sight.

use super::Editor;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::figure::{UNITS, Window};
use crate::kinds::packing::play::geometry::Outline;
use crate::kinds::packing::play::layout::Placement;

/// Without snapping: the step of a button, and of a drag.
const FINE_STEP: i64 = ONE / 10;
const FINE_DRAG_STEP: i64 = ONE / 100;
/// A step of a turn is this much smaller than a step of a length.
const TURN_STEPS: i64 = 20;
/// A dragged piece jumps to an edge that is within this part of the window.
const PULL_PARTS: i64 = 70;
/// In the figure's units. Any further is off the screen anyway.
const MAX_DRAG: i64 = 100_000;

fn rounded(value: i64, step: i64) -> i64 {
    (value + step / 2).div_euclid(step) * step
}

impl Editor {
    /// How far from the origin a piece can be and still be shown.
    fn horizon(&self) -> i64 {
        2 * self.setup.shelf.side.max(self.layout.side).0
    }

    /// The square, and whatever sticks out of it on any side.
    pub(super) fn window(&self) -> Window {
        let mut low = 0;
        let mut high = self.layout.side.0;
        for outline in self.setup.pieces.outlines(&self.layout) {
            for [least, most] in outline.bounds {
                low = low.min(least);
                high = high.max(most);
            }
        }
        // A hint must be able to show its move, though the square has been made too small for it.
        if self.hinting.hint().is_some() {
            high = high.max(self.setup.best.side.0);
        }
        let low = low.max(-self.horizon());
        Window { low, extent: high.min(self.horizon()) - low }
    }

    fn step(&self) -> i64 {
        if self.snaps { ONE } else { FINE_STEP }
    }

    fn chosen_outline(&self) -> Outline {
        Outline::of(self.setup.pieces.list[self.chosen], &self.layout.placements[self.chosen])
    }

    pub(super) fn turn(&mut self, steps: i64) {
        let turn = self.placement().turn.0 + steps * self.step() / TURN_STEPS;
        self.placement().turn = Decimal(turn.clamp(-ONE, ONE));
    }

    pub(super) fn resize(&mut self, steps: i64) {
        let step = self.step();
        self.layout.side =
            Decimal::bounded(rounded(self.layout.side.0 + steps * step, step).max(step));
    }

    pub(super) fn nudged(&self, right: i64, up: i64) -> Placement {
        let from = self.layout.placements[self.chosen];
        let [across, upward] = self.chosen_outline().bounds;
        Placement {
            x: self.nudge(from.x, right, across),
            y: self.nudge(from.y, up, upward),
            ..from
        }
    }

    /// One step along an axis, on which the piece reaches from `least` to `most`.
    fn nudge(&self, from: Decimal, steps: i64, [least, most]: [i64; 2]) -> Decimal {
        let distance = rounded(from.0 + steps * self.step(), self.step()) - from.0;
        let distance = match steps {
            1 => distance.min(self.horizon() - most).max(0),
            -1 => distance.max(-least).min(0),
            _ => 0,
        };
        Decimal::bounded(from.0 + distance)
    }

    /// `right` and `down` are in the figure's units.
    pub(super) fn dragged_by(&self, right: i64, down: i64) -> Placement {
        let unit = self.window().extent / i64::from(UNITS);
        let [right, down] = [right, down].map(|units| unit * units.clamp(-MAX_DRAG, MAX_DRAG));
        self.slid(right, -down)
    }

    /// With its middle on a point of the figure.
    pub(super) fn centred_on(&self, x: i64, y: i64) -> Placement {
        let Window { low, extent } = self.window();
        let units = i64::from(UNITS);
        let x = low + extent / units * x.clamp(0, units);
        let y = low + extent / units * (units - y.clamp(0, units));
        let [[left, right], [bottom, top]] = self.chosen_outline().bounds;
        self.slid(x - (left + right) / 2, y - (bottom + top) / 2)
    }

    fn slid(&self, right: i64, up: i64) -> Placement {
        let from = self.layout.placements[self.chosen];
        Placement { x: self.slide(0, from.x, right), y: self.slide(1, from.y, up), ..from }
    }

    /// Along x (0) or y (1), as far as the window allows, and then to the nearest edge or step.
    fn slide(&self, axis: usize, from: Decimal, distance: i64) -> Decimal {
        let Window { low, extent } = self.window();
        let [least, most] = self.chosen_outline().bounds[axis];
        let distance = distance.min(low + extent - most).max(-least);
        let to = from.0 + distance;
        if !self.snaps {
            return Decimal::bounded(rounded(to, FINE_DRAG_STEP));
        }
        let pull = self.nearest_edge(axis, least + distance, most + distance);
        Decimal::bounded(if pull.abs() <= extent / PULL_PARTS {
            to + pull
        } else {
            rounded(to, ONE)
        })
    }

    /// The shortest way for a piece with these edges to touch a wall or another piece.
    fn nearest_edge(&self, axis: usize, least: i64, most: i64) -> i64 {
        let mut outlines = self.setup.pieces.outlines(&self.layout);
        outlines.remove(self.chosen);
        let walls = [self.layout.side.0, 0];
        let stops = outlines.iter().map(|outline| outline.bounds[axis]).chain([walls]);
        let pulls = stops.flat_map(|[start, end]| [start - most, end - least]);
        pulls.min_by_key(|pull| pull.abs()).expect("there are always the walls")
    }
}
