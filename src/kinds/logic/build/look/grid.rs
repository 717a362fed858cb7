//! Chooses how each layer of a grid is drawn, and adds the boxes, signs and outside clues.

use std::collections::BTreeMap;

use super::faces::with_minus;
use super::{LookKeys, SignKeys, entries, is_on};
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::expr::build::{Bindings, Value};
use crate::fixture::board::Layer;
use crate::kinds::logic::play::puzzle::{Puzzle, Token};
use crate::play::board::build::Cells;
use crate::play::board::build::grid::{Style, are_whole, groups};
use crate::play::board::{Face, Glyph, Grid, Plan, Spot};

const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];
/// The theme has this many tints that are easy to tell apart.
const TINTS: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Hidden,
    Middle,
    Circle,
    Corner,
    Outline,
    Cages,
    Labelled,
    Tint,
    Shade,
    Across,
    Down,
    Right,
    Below,
}

const WAYS: [(&str, Way); 13] = [
    ("hidden", Way::Hidden),
    ("middle", Way::Middle),
    ("circle", Way::Circle),
    ("corner", Way::Corner),
    ("outline", Way::Outline),
    ("cages", Way::Cages),
    ("labelled", Way::Labelled),
    ("tint", Way::Tint),
    ("shade", Way::Shade),
    ("across", Way::Across),
    ("down", Way::Down),
    ("right", Way::Right),
    ("below", Way::Below),
];

/// The squares of a layer that have a token.
type Tokens = Vec<(Point, String)>;

struct Planner<'a> {
    keys: &'a LookKeys,
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    plan: Plan,
    has_thick_lines: bool,
    has_own_tokens: bool,
    /// The groups that are outlined so far.
    cages: Vec<Cells>,
    /// Several layers may share a cell's corner, or its middle.
    corners: BTreeMap<Point, String>,
    middles: BTreeMap<Point, Vec<Face>>,
}

pub fn plan(
    keys: &LookKeys,
    puzzle: &Puzzle,
    grid: &Grid,
    layers: &[Layer],
    data: &Bindings,
) -> Result<Plan, Vec<Fault>> {
    let style = Style {
        sample: puzzle.places.first().map(|place| place.spot),
        has_fixed_rim: puzzle.places.iter().all(|place| grid.cells_beside(place.spot).len() != 1),
        hides_walls: keys.walls.as_ref().is_some_and(|walls| !walls.value),
        is_pyramid: is_on(&keys.pyramid),
        is_chequered: is_on(&keys.chequered),
    };
    if let Some(key) = &keys.pyramid
        && key.value
        && (style.sample.is_some_and(Spot::is_line) || keys.boxes.is_some())
    {
        return Err(key.fault("a pyramid has no boxes, links or borders").into());
    }
    let mut planner = Planner {
        keys,
        puzzle,
        grid,
        plan: Plan::of_grid(grid, &style),
        has_thick_lines: false,
        has_own_tokens: layers.iter().any(|layer| {
            layer.name.is_empty() && layer.values.iter().any(|value| !matches!(value, Value::None))
        }),
        cages: Vec::new(),
        corners: BTreeMap::new(),
        middles: BTreeMap::new(),
    };
    planner.add_boxes()?;
    planner.add_layers(layers)?;
    for sign in keys.signs.iter().flat_map(|signs| &signs.value) {
        planner.add_sign(sign)?;
    }
    let mut plan = planner.finish();
    plan.add_clues(grid, SIDES.map(|side| clues(data, side)));
    Ok(plan)
}

fn text_of(value: &Value) -> String {
    let text = value.to_string();
    if value.number().is_some() { with_minus(&text) } else { text }
}

/// For each line, the texts of its clue. An empty list is a 0, as in a nonogram.
fn clues(data: &Bindings, side: &str) -> Vec<Vec<String>> {
    let lines = data.iter().find(|(name, _)| name == side).and_then(|(_, lines)| lines.items());
    let texts = |clue: &Value| match clue.items() {
        Some([]) => vec!["0".to_owned()],
        Some(items) => items.iter().map(text_of).collect(),
        None if matches!(clue, Value::None) || clue.text() == Some("") => Vec::new(),
        None => vec![text_of(clue)],
    };
    lines.unwrap_or(&[]).iter().map(texts).collect()
}

impl Planner<'_> {
    fn is_wall(&self, square: Point) -> bool {
        self.grid.walls.binary_search(&square).is_ok()
    }

    fn is_inside(&self, Point { x, y }: Point) -> bool {
        (0..self.grid.width).contains(&x) && (0..self.grid.height).contains(&y)
    }

    fn fills_borders(&self) -> bool {
        matches!(self.puzzle.places.first().map(|place| place.spot), Some(Spot::Border(..)))
    }

    fn add_boxes(&mut self) -> Result<(), Fault> {
        let size = match &self.keys.boxes {
            Some(sides) => {
                let width = sides.value[0].within("a box's width", 1..=self.grid.width)?;
                Some((width, sides.value[1].within("a box's height", 1..=self.grid.height)?))
            }
            None if self.fills_borders() || is_on(&self.keys.pyramid) => None,
            None => self.boxes_in_rules(),
        };
        if let Some(size) = size {
            self.plan.enclose(self.boxes(size).iter(), false);
            self.has_thick_lines = true;
        }
        Ok(())
    }

    fn boxes(&self, (width, height): (i32, i32)) -> Vec<Cells> {
        let mut boxes: BTreeMap<_, Cells> = BTreeMap::new();
        for cell in Point::all_within(self.grid.width, self.grid.height) {
            if !self.is_wall(cell) {
                boxes.entry((cell.y / height, cell.x / width)).or_default().insert(cell);
            }
        }
        boxes.into_values().collect()
    }

    /// The size of the boxes, if the only blocks that some rule is about are those that cut the grid up.
    fn boxes_in_rules(&self) -> Option<(i32, i32)> {
        let span = |cells: &Cells, part: fn(&Point) -> i32| {
            Some(cells.iter().map(part).max()? - cells.iter().map(part).min()? + 1)
        };
        let size = |cells: &Cells| Some((span(cells, |at| at.x)?, span(cells, |at| at.y)?));
        let is_block = |cells: &Cells| {
            size(cells).is_some_and(|(width, height)| {
                width > 1 && height > 1 && cells.len() == (width * height) as usize
            })
        };
        self.puzzle.captions.chunk_by(|one, other| one.rule == other.rule).find_map(|captions| {
            let abouts = captions.iter().map(|caption| cells_among(&caption.about));
            let mut blocks: Vec<_> = abouts.filter(is_block).collect();
            blocks.sort();
            blocks.dedup();
            let size = size(blocks.get(1)?)?;
            (blocks == self.boxes(size)).then_some(size)
        })
    }

    fn add_layers(&mut self, layers: &[Layer]) -> Result<(), Fault> {
        let mut chosen = vec![None; layers.len()];
        let names: Vec<_> = layers.iter().map(|layer| layer.name.as_str()).collect();
        for (name, way) in entries(&self.keys.layers) {
            let way = WAYS[way.keyword("way to draw a layer", &WAYS.map(|(name, _)| name))?].1;
            chosen[name.keyword("layer", &names)?] = Some(way);
        }
        let tokens: Vec<_> = layers.iter().map(|layer| self.tokens(layer)).collect();
        let is_free = |at: &usize| {
            chosen[*at].is_none() && !layers[*at].is_grouped && !tokens[*at].is_empty()
        };
        let halves = self.split_walls((0..layers.len()).filter(is_free).collect(), &tokens);
        for (index, way) in halves {
            chosen[index] = Some(way);
        }
        // The cages come first, so that a label is printed once in each.
        let mut order: Vec<_> = (0..layers.len()).collect();
        order.sort_by_key(|index| !layers[*index].is_grouped);
        for index in order.into_iter().filter(|index| !tokens[*index].is_empty()) {
            let (layer, tokens) = (&layers[index], &tokens[index]);
            let way = chosen[index].unwrap_or_else(|| self.usual_way(layer, tokens));
            self.add_layer(&layer.name, tokens, way, chosen[index].is_some());
        }
        Ok(())
    }

    fn tokens(&self, layer: &Layer) -> Tokens {
        let squares = Point::all_within(self.grid.width, self.grid.height).zip(&layer.values);
        let filled = squares.filter(|(_, value)| !matches!(value, Value::None));
        let tokens = filled.map(|(square, value)| (square, value.to_string()));
        // An author may copy the walls into a layer, to keep their place.
        tokens.filter(|(square, token)| token != "#" || !self.is_wall(*square)).collect()
    }

    /// Two layers on walls, of which one always has a cell to its right and the other one below it.
    fn split_walls(&self, free: Vec<usize>, tokens: &[Tokens]) -> Vec<(usize, Way)> {
        let leads = |layer: usize, across, down| {
            tokens[layer].iter().all(|(square, _)| {
                let next = square.plus(across, down);
                self.is_wall(*square) && self.is_inside(next) && !self.is_wall(next)
            })
        };
        let [one, other] = free[..] else { return Vec::new() };
        let mut orders = [(one, other), (other, one)].into_iter();
        let found = orders.find(|&(across, down)| leads(across, 1, 0) && leads(down, 0, 1));
        found.map_or(Vec::new(), |(across, down)| vec![(across, Way::Across), (down, Way::Down)])
    }

    fn usual_way(&self, layer: &Layer, tokens: &Tokens) -> Way {
        if !layer.is_grouped {
            let has_text = |face: &Face| matches!(face.glyph, Glyph::Text(_));
            let palettes = self.puzzle.palettes.iter().zip(&self.puzzle.look.faces);
            let needs_room = palettes.into_iter().any(|(tokens, faces)| {
                let is_word = |token: &Token| matches!(token, Token::Word(word) if word.len() > 1);
                faces.iter().any(has_text) && (tokens.len() > 2 || !tokens.iter().all(is_word))
            });
            // The drawing's own tokens have the middles of the cells.
            let is_second = !layer.name.is_empty() && self.has_own_tokens;
            return match self.puzzle.places.first().map(|place| place.spot) {
                _ if is_second => Way::Corner,
                Some(Spot::CellLink(..)) => Way::Circle,
                Some(Spot::Cell(_)) if needs_room => Way::Corner,
                _ => Way::Middle,
            };
        }
        if !are_whole(&groups(tokens)) || is_on(&self.keys.pyramid) {
            Way::Tint
        } else if self.has_thick_lines || self.fills_borders() {
            Way::Cages
        } else {
            Way::Outline
        }
    }

    fn add_layer(&mut self, name: &str, tokens: &Tokens, way: Way, is_chosen: bool) {
        match way {
            Way::Hidden => return,
            Way::Outline | Way::Cages | Way::Labelled | Way::Tint => self.add_groups(tokens, way),
            Way::Shade => self.plan.shade(&tokens.iter().map(|(square, _)| *square).collect()),
            _ => {}
        }
        for (square, token) in tokens {
            let is_on_wall = self.is_wall(*square);
            let way = match way {
                Way::Corner | Way::Circle if is_on_wall && !is_chosen => Way::Middle,
                Way::Corner if self.repeats_in_cage(tokens, *square) => continue,
                way => way,
            };
            let is_central = matches!(way, Way::Middle | Way::Circle);
            self.plan.note(*square, format!("{name} {token}").trim().to_owned(), is_central);
            self.add_token(*square, token, way);
        }
    }

    /// Whether every cell of its cage has this token, and it is not the first of them.
    fn repeats_in_cage(&self, tokens: &Tokens, cell: Point) -> bool {
        let token = |cell: &Point| {
            tokens.binary_search_by_key(cell, |(square, _)| *square).ok().map(|at| &tokens[at].1)
        };
        self.cages.iter().any(|cage| {
            cage.contains(&cell)
                && cage.first() != Some(&cell)
                && cage.iter().all(|other| token(other) == token(&cell))
        })
    }

    fn add_groups(&mut self, tokens: &Tokens, way: Way) {
        let groups = groups(tokens);
        let is_labelled = way == Way::Labelled || way == Way::Tint && !are_whole(&groups);
        for (index, (token, cells)) in groups.iter().enumerate() {
            if way == Way::Tint {
                self.plan.tint(cells, index % TINTS);
            }
            // A group in several pieces needs more than its tint to hold it together.
            let labelled = if way == Way::Tint { cells.len() } else { 1 };
            for cell in cells.iter().take(if is_labelled { labelled } else { 0 }) {
                self.corners.entry(*cell).or_default().push_str(token);
            }
        }
        if !is_on(&self.keys.pyramid) {
            let is_second = self.has_thick_lines || self.fills_borders();
            let is_dashed = way == Way::Cages || way != Way::Outline && is_second;
            self.plan.enclose(groups.iter().map(|(_, cells)| cells), is_dashed);
            self.has_thick_lines |= !is_dashed;
        }
        self.cages.extend(groups.into_iter().map(|(_, cells)| cells));
    }

    fn add_token(&mut self, square: Point, token: &str, way: Way) {
        let face = self.keys.clue_face(token, self.puzzle);
        let is_text = face == Face::text(&face.short);
        let is_on_wall = self.is_wall(square);
        match way {
            Way::Circle if is_text => self.plan.print_in_circle(square, &face.short),
            Way::Middle | Way::Circle => self.middles.entry(square).or_default().push(face),
            Way::Corner => {
                let text = if is_text { &face.short } else { token };
                let label = self.corners.entry(square).or_default();
                if label.ends_with(char::is_alphanumeric) && text.starts_with(char::is_numeric) {
                    label.push(' ');
                }
                label.push_str(text);
            }
            Way::Across | Way::Down => {
                self.plan.print_in_half(square, token, way == Way::Across, is_on_wall);
            }
            Way::Right => self.plan.print_between(square, square.plus(1, 0), face),
            Way::Below => self.plan.print_between(square, square.plus(0, 1), face),
            _ => {}
        }
    }

    fn add_sign(&mut self, SignKeys { between, sign }: &SignKeys) -> Result<(), Fault> {
        let point = |[x, y]: [i64; 2]| {
            let point = Point::new(x.try_into().ok()?, y.try_into().ok()?);
            self.is_inside(point).then_some(point)
        };
        let [Some(one), Some(other)] = between.value.map(point) else {
            let (right, bottom) = (self.grid.width - 1, self.grid.height - 1);
            return Err(between.fault(format!("the grid runs from [0, 0] to [{right}, {bottom}]")));
        };
        let Some(side) = one.neighbours().iter().position(|next| *next == other) else {
            return Err(between.fault("these cells do not share a side"));
        };
        let text = sign.name("a sign")?;
        self.plan.note(one, format!("{text} {}", ["↑", "→", "↓", "←"][side]), false);
        self.plan.print_between(one, other, Face::symbol(&text));
        Ok(())
    }

    fn finish(mut self) -> Plan {
        for (cell, text) in &self.corners {
            self.plan.print_in_corner(*cell, text);
        }
        for (square, faces) in &self.middles {
            let (texts, pictures): (Vec<_>, Vec<_>) =
                faces.iter().partition(|face| **face == Face::text(&face.short));
            let texts: Vec<_> = texts.iter().map(|face| face.short.as_str()).collect();
            let text = (!texts.is_empty()).then(|| Face::text(&texts.join(" ")));
            let is_on_wall = self.is_wall(*square) && self.keys.walls.iter().all(|key| key.value);
            for face in pictures.into_iter().cloned().chain(text) {
                self.plan.print_in_middle(*square, face, is_on_wall, self.puzzle.places.is_empty());
            }
        }
        self.plan
    }
}

fn cells_among(spots: &[Spot]) -> Cells {
    let cell = |spot: &Spot| if let Spot::Cell(cell) = spot { Some(*cell) } else { None };
    spots.iter().filter_map(cell).collect()
}
