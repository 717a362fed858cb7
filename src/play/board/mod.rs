//! The boards of the kinds whose rules an author writes: a grid, a graph, or named places.

#[cfg(feature = "site")]
pub mod build;
pub mod face;
pub mod names;
pub mod plan;
mod stops;

pub use face::{Face, Glyph, Hand, Wash};
pub use plan::{Area, Plan};

use serde::{Deserialize, Serialize};

use crate::base::grid::Point;

#[derive(Clone, Serialize, Deserialize)]
pub enum Board {
    Grid(Grid),
    Graph(Graph),
    Named(Vec<Named>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Grid {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub walls: Vec<Point>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    /// Where the author put it, in thousandths, with y downward. All have it, or none has.
    pub at: Option<Point>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    /// Two different nodes. Another link may join them too.
    pub ends: [usize; 2],
    /// As it is printed.
    pub weight: Option<String>,
}

/// A place such as `S`, or `pet.Ann`, whose `group` is `pet`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Named {
    pub group: Option<String>,
    pub name: String,
}

/// Any part of a board, whether or not it holds a value. Of two points, the first is the earlier in
/// reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spot {
    /// A wall too.
    Cell(Point),
    /// Between the centres of two cells.
    CellLink(Point, Point),
    /// Between two corners.
    Border(Point, Point),
    /// A cell's top left corner has the cell's own point.
    Corner(Point),
    Node(usize),
    NodeLink(usize),
    Named(usize),
}
