//! The functions about how places join up: `connected`, `loop`, `path` and `patch`.

use rustc_hash::FxHashMap;

use super::pending::{Algebra, Guard, Item, Patches, Pending};
use super::terms::Made;
use crate::base::fault::Fault;
use crate::engine::logic::{Lines, Network, Term, TermId};
use crate::expr::build::{Value, problem};
use crate::fixture::board::{Fill, Layout};
use crate::play::board::{Board, Spot};

/// A network, with the parts of the board that its vertices and edges are.
struct Web {
    vertices: Vec<Spot>,
    edges: Vec<Spot>,
    network: Network,
}

impl Web {
    /// Of the board's links or borders. Every cell or node is a vertex of its links.
    fn of(layout: &Layout, lines: Fill) -> Self {
        let mut vertices =
            if lines == Fill::Links { layout.spots(Fill::Sites) } else { Vec::new() };
        let mut indexes = indexes_of(&vertices);
        let edges = layout.spots(lines);
        let mut vertex = |spot: Spot| {
            *indexes.entry(spot).or_insert_with(|| {
                vertices.push(spot);
                vertices.len() - 1
            })
        };
        let ends =
            edges.iter().filter_map(|edge| layout.ends(*edge)).map(|ends| ends.map(&mut vertex));
        let ends = ends.collect();
        Self { network: Network { vertices: vertices.len(), edges: ends }, vertices, edges }
    }
}

fn indexes_of(spots: &[Spot]) -> FxHashMap<Spot, usize> {
    spots.iter().copied().zip(0..).collect()
}

impl Algebra {
    /// The test that the places of a list form the shape.
    pub fn forms(&mut self, shape: Lines, list: &Value, layout: &Layout) -> Made {
        let chosen = self.chosen_spots(list)?;
        let Some((first, _)) = chosen.first() else {
            return self.terms.constant((shape == Lines::Connected).into());
        };
        let is_of_sites = matches!(first, Spot::Cell(_) | Spot::Node(_));
        if is_of_sites && shape != Lines::Connected {
            let fault = problem("a loop or a path is made of links or borders, and these are not");
            return Err(fault.help("write `loop(l for l in links if l)`, with `fill = \"links\"`"));
        }
        let web = Web::of(
            layout,
            if matches!(first, Spot::Border(..)) { Fill::Borders } else { Fill::Links },
        );
        let tests =
            self.test_for_each(if is_of_sites { &web.vertices } else { &web.edges }, &chosen)?;
        let network = self.terms.network(web.network);
        self.terms.add(match is_of_sites {
            true => Term::Connected { network, chosen: tests },
            false => Term::Lines { shape, network, drawn: tests },
        })
    }

    /// Each place of a list, with the test that it is in it.
    fn chosen_spots(&mut self, list: &Value) -> Result<Vec<(Spot, TermId)>, Fault> {
        let mut chosen = Vec::new();
        for Item { guard, value } in self.items(list)? {
            // That is what `link` gives where there is none.
            if matches!(value, Value::Bool(false)) {
                continue;
            }
            let spot = value.spot().ok_or_else(|| {
                value
                    .mismatch("a list of places")
                    .help("choose them with `if`, as in `c for c in cells if c`")
            })?;
            chosen.push((spot, self.guard_test(guard)?));
        }
        Ok(chosen)
    }

    /// The list that has, for each of `all`, the test that it is chosen.
    fn test_for_each(&mut self, all: &[Spot], chosen: &[(Spot, TermId)]) -> Result<usize, Fault> {
        let indexes = indexes_of(all);
        let mut tests = vec![self.terms.constant(0)?; all.len()];
        for (spot, test) in chosen {
            let Some(&index) = indexes.get(spot) else {
                return Err(problem(
                    "these must be all cells, all nodes, all links or all borders",
                ));
            };
            tests[index] = self.terms.any([tests[index], *test])?;
        }
        Ok(self.terms.list(tests))
    }

    /// The cells or nodes that can be reached from one. `fill` is what holds the values.
    pub fn patch(&mut self, start: &Value, layout: &Layout, fill: Fill) -> Result<Value, Fault> {
        let sites = layout.spots(Fill::Sites);
        let is_site = |spot: &Spot| Some(*spot) == start.spot() && !matches!(spot, Spot::Named(_));
        let from =
            sites.iter().position(is_site).ok_or_else(|| start.mismatch("a cell or a node"))?;
        if self.patches.is_none() {
            self.patches = Some(self.make_patches(layout, fill)?);
        }
        let item = |(to, site): (usize, Spot)| Item {
            guard: Guard { test: None, reach: Some((from, to)) },
            value: site.into(),
        };
        Ok(Pending::Some(sites.into_iter().enumerate().map(item).collect()).into())
    }

    fn make_patches(&mut self, layout: &Layout, fill: Fill) -> Result<Patches, Fault> {
        let web = Web::of(layout, Fill::Links);
        let mut joined = Vec::new();
        for (link, ends) in web.edges.iter().zip(&web.network.edges) {
            let [one, other] = ends.map(|end| Value::from(web.vertices[end]));
            joined.push(match (fill, &layout.board, link) {
                (Fill::Borders | Fill::Dividers, Board::Grid(_), Spot::CellLink(first, second)) => {
                    let far_end =
                        if first.y == second.y { second.plus(0, 1) } else { second.plus(1, 0) };
                    let is_drawn = self.truth(&Spot::Border(*second, far_end).into())?;
                    self.terms.not(is_drawn)?
                }
                (Fill::Links, ..) => self.truth(&(*link).into())?,
                _ => self.equal(&one, &other)?,
            });
        }
        Ok(Patches { network: self.terms.network(web.network), joined: self.terms.list(joined) })
    }
}
