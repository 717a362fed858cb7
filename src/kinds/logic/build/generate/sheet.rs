//! What the steps so far have made: a board whose places may hold values, its layers, and names.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::recipe::Recipe;
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::engine::logic::reason::build::Location;
use crate::expr::build::{Bindings, Value};
use crate::fixture::Size;
use crate::fixture::board::drawing::WALL;
use crate::fixture::board::{Fill, Layer, Layout};
use crate::kinds::logic::build::expand::{Algebra, Expander};
use crate::play::board::{Board, Grid, Spot};

#[derive(Clone)]
pub struct Sheet {
    pub solved: Rc<Solved>,
    pub layers: Vec<Layer>,
    /// A later one hides an earlier one.
    pub names: Bindings,
}

/// A board, and what its places hold.
pub struct Solved {
    pub layout: Layout,
    pub fill: Fill,
    pub contents: FxHashMap<Spot, Value>,
    /// The values that are words.
    pub words: Vec<Value>,
    /// The patch of each cell or node.
    patches: OnceCell<FxHashMap<Spot, Value>>,
}

impl Sheet {
    pub fn blank(size: Size, names: Bindings) -> Self {
        let grid = Grid { width: size.width, height: size.height, walls: Vec::new() };
        Self::of(Board::Grid(grid), names)
    }

    /// For what is worked out before the size is known.
    pub fn boardless(names: Bindings) -> Self {
        Self::of(Board::Named(Vec::new()), names)
    }

    fn of(board: Board, names: Bindings) -> Self {
        let solved = Solved::new(Layout::of(board), Fill::Sites, FxHashMap::default(), Vec::new());
        Self { solved: Rc::new(solved), layers: Vec::new(), names }
    }

    pub fn expander<'a>(&self, recipe: &'a Recipe) -> Expander<'a> {
        let Solved { layout, fill, contents, words, .. } = &*self.solved;
        let mut expander = self.expander_on(layout.clone(), *fill, recipe);
        expander.algebra.contents = contents.clone();
        expander.words = words.clone();
        expander
    }

    /// With its names and layers, but on another board.
    pub fn expander_on<'a>(
        &self,
        mut layout: Layout,
        fill: Fill,
        recipe: &'a Recipe,
    ) -> Expander<'a> {
        if let Board::Grid(grid) = &layout.board {
            let squares = (grid.width * grid.height) as usize;
            let fitting = self.layers.iter().rev().filter(|layer| layer.values.len() == squares);
            layout.layers.splice(0..0, fitting.cloned());
        }
        Expander::new(layout, fill, self.names.clone(), &recipe.definitions)
    }

    pub fn grid(&self) -> Result<&Grid, Fault> {
        match &self.solved.layout.board {
            Board::Grid(grid) => Ok(grid),
            _ => Err(Fault::new(
                0..0,
                "this step needs a grid, and the board that was solved is none",
            )),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.names.iter().rfind(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.names.push((name.to_owned(), value));
    }

    /// Names a list of rows, and makes it a layer too.
    pub fn draw(&mut self, name: &str, rows: Value) {
        let squares = rows.items().into_iter().flatten().filter_map(Value::items).flatten();
        let values = squares.cloned().collect();
        self.layers.push(Layer { name: name.to_owned(), values, is_grouped: false });
        self.set(name, rows);
    }
}

impl Solved {
    pub fn new(
        layout: Layout,
        fill: Fill,
        mut contents: FxHashMap<Spot, Value>,
        words: Vec<Value>,
    ) -> Self {
        if let Board::Grid(grid) = &layout.board {
            contents
                .extend(grid.walls.iter().map(|wall| (Spot::Cell(*wall), WALL.to_owned().into())));
        }
        Self { layout, fill, contents, words, patches: OnceCell::new() }
    }

    pub fn patch(&self, start: &Value) -> Result<Value, Fault> {
        if self.patches.get().is_none() {
            let patches = self.find_patches(start)?;
            self.patches.get_or_init(|| patches);
        }
        let patch = start.spot().and_then(|spot| self.patches.get()?.get(&spot));
        patch.cloned().ok_or_else(|| start.mismatch("a cell or a node"))
    }

    /// The algebra knows what joins two places, and here each of its tests is a constant.
    fn find_patches(&self, start: &Value) -> Result<FxHashMap<Spot, Value>, Fault> {
        let mut algebra = Algebra { contents: self.contents.clone(), ..Algebra::default() };
        algebra.patch(start, &self.layout, self.fill)?;
        let patches = algebra.patches.expect("asking for a patch makes them");
        let terms = &algebra.terms;
        let joined = terms.model.lists[patches.joined].iter();
        let is_open: Vec<_> = joined.map(|test| terms.known(*test) == Some(1)).collect();
        let leaders = terms.model.networks[patches.network].pieces(&is_open);
        let sites = self.layout.spots(Fill::Sites);
        let mut members = vec![Vec::new(); sites.len()];
        for (site, leader) in sites.iter().zip(&leaders) {
            members[*leader].push(Value::from(*site));
        }
        let lists = members.into_iter().map(Value::list).collect::<Result<Vec<_>, _>>()?;
        Ok(sites
            .into_iter()
            .zip(leaders)
            .map(|(site, leader)| (site, lists[leader].clone()))
            .collect())
    }
}

pub fn centre_of(cell: Point) -> Location {
    [2 * cell.x + 1, 2 * cell.y + 1]
}

/// Places with no coordinates stand in a row.
pub fn location_of(spot: Spot, layout: &Layout) -> Location {
    if let Some(ends) = layout.ends(spot) {
        let [one, other] = ends.map(|end| location_of(end, layout));
        return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
    }
    let coordinate = |name| i16::try_from(layout.member(spot, name).ok()?.number()?.to_i64()?).ok();
    match spot {
        Spot::Cell(cell) => centre_of(cell),
        Spot::Corner(point) => [2 * point.x, 2 * point.y],
        Spot::Node(index) | Spot::Named(index) => match coordinate("x").zip(coordinate("y")) {
            Some((x, y)) => centre_of(Point::new(x.into(), y.into())),
            None => centre_of(Point::new(index as i32, 0)),
        },
        _ => unreachable!("any other part is a line, and has ends"),
    }
}
