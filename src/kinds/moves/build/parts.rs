//! Numbers the places and the board's other parts, and turns values into data and back.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::keys::Keys;
use crate::base::fault::Fault;
use crate::engine::states::{Datum, Position, TURN};
use crate::expr::build::Value;
use crate::fixture::board::{BoardKeys, Fill, Layout};
use crate::play::board::{Board, Spot};
use crate::source::limits::MAX_UNKNOWNS;

/// The turn comes first, then the other places, and then the parts that hold nothing.
#[derive(Clone)]
pub struct Parts {
    pub layout: Option<Layout>,
    /// Of the named places.
    pub names: Vec<String>,
    /// By part. The turn has none.
    pub spots: Vec<Option<Spot>>,
    numbers: FxHashMap<Spot, usize>,
    pub opening: Position,
    pub groups: Vec<usize>,
}

impl Parts {
    /// A grid's lines are left out unless some expression `mentions` them.
    pub fn read(keys: &Keys, mentions: &dyn Fn(&str) -> bool) -> Result<Self, Fault> {
        let Keys { grid, layers, nodes, links, givens, .. } = keys;
        let layout = BoardKeys { grid, layers, nodes, links, givens }.read()?;
        let mut parts = Self {
            layout: None,
            names: Vec::new(),
            spots: vec![None],
            numbers: FxHashMap::default(),
            opening: vec![Datum::Whole(1)],
            groups: vec![TURN],
        };
        if let Some(layout) = &layout {
            parts.add_board(layout, mentions)?;
        }
        parts.add_named(keys)?;
        if let Some(layout) = &layout {
            parts.add_empty_parts(layout, mentions)?;
        } else if parts.names.is_empty() {
            let fault = Fault::new(0..0, "this puzzle has no places");
            return Err(fault.help("add `[places]`, `grid = [3, 3]` or `nodes`"));
        }
        Ok(Self { layout, ..parts })
    }

    fn add(&mut self, spot: Spot) {
        self.numbers.insert(spot, self.spots.len());
        self.spots.push(Some(spot));
    }

    fn add_group(&mut self, spots: Vec<Spot>, held: &Datum) {
        let group = self.groups.last().expect("the turn has a group") + 1;
        for spot in spots {
            self.add(spot);
            self.opening.push(held.clone());
            self.groups.push(group);
        }
    }

    fn add_board(&mut self, layout: &Layout, mentions: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        self.add_group(layout.spots(Fill::Sites), &Datum::None);
        if matches!(layout.board, Board::Graph(_)) || mentions("link") || mentions("links") {
            self.add_group(layout.spots(Fill::Links), &Datum::Flag(false));
        }
        if has_borders(mentions) {
            self.add_group(layout.spots(Fill::Borders), &Datum::Flag(false));
        }
        for (spot, given) in &layout.written {
            check_holdable(&given.value).map_err(|fault| fault.at(&given.span))?;
            self.opening[self.numbers[spot]] = self.datum(&given.value);
        }
        Ok(())
    }

    fn add_named(&mut self, keys: &Keys) -> Result<(), Fault> {
        for (index, (name, given)) in keys.places.0.iter().enumerate() {
            if index == MAX_UNKNOWNS {
                return Err(
                    name.fault(format!("there are more than the limit of {MAX_UNKNOWNS} places"))
                );
            }
            check_holdable(&given.value.0).map_err(|fault| fault.at(&given.span))?;
            self.names.push(name.name("a place's name")?);
            self.add_group(vec![Spot::Named(index)], &self.datum(&given.value.0));
        }
        Ok(())
    }

    fn add_empty_parts(
        &mut self,
        layout: &Layout,
        mentions: &dyn Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let Board::Grid(grid) = &layout.board else { return Ok(()) };
        for wall in &grid.walls {
            self.add(Spot::Cell(*wall));
        }
        if has_borders(mentions) {
            for point in layout.named("points")?.require_items()?.iter().filter_map(Value::spot) {
                self.add(point);
            }
        }
        Ok(())
    }

    pub fn place_count(&self) -> usize {
        self.opening.len()
    }

    pub fn number(&self, spot: Spot) -> Option<usize> {
        self.numbers.get(&spot).copied()
    }

    /// The places that are of a sort, each with its number.
    pub fn places(&self, is_wanted: fn(Spot) -> bool) -> impl Iterator<Item = (usize, Spot)> {
        let places = self.spots[..self.place_count()].iter().enumerate();
        places.filter_map(move |(place, spot)| Some((place, spot.filter(|spot| is_wanted(*spot))?)))
    }

    /// `spot.name`. A fault has no place.
    pub fn member(&self, spot: Spot, name: &str) -> Result<Value, Fault> {
        match (spot, &self.layout) {
            (Spot::Named(index), _) if name == "name" => Ok(self.names[index].clone().into()),
            (Spot::Named(_), _) | (_, None) => {
                let unknown = Fault::unknown(0..0, "name", name, &["name"]);
                Err(Fault { message: format!("a named place has no `{name}`"), ..unknown })
            }
            (_, Some(layout)) => layout.member(spot, name),
        }
    }

    /// For an author, in an audit or a message.
    pub fn describe(&self, part: usize) -> String {
        match (self.spots[part], &self.layout) {
            (Some(Spot::Named(index)), _) => self.names[index].clone(),
            (Some(spot @ Spot::NodeLink(link)), Some(layout)) => {
                let name = layout.describe(spot);
                let is_twin =
                    |other: &usize| layout.ends(Spot::NodeLink(*other)) == layout.ends(spot);
                match (0..link).filter(is_twin).count() {
                    0 => name,
                    earlier => format!("{name} #{}", earlier + 1),
                }
            }
            (Some(spot), Some(layout)) => layout.describe(spot),
            _ => "player".to_owned(),
        }
    }

    /// As an expression would have it, with a part by its name.
    pub fn quoted(&self, datum: &Datum) -> String {
        match datum {
            Datum::Part(part) => self.describe(*part),
            Datum::List(items) => {
                format!(
                    "[{}]",
                    items.iter().map(|it| self.quoted(it)).collect::<Vec<_>>().join(", ")
                )
            }
            _ => self.value(datum).quoted(),
        }
    }

    pub fn datum(&self, value: &Value) -> Datum {
        if let Some(spot) = value.spot() {
            return self.number(spot).map_or(Datum::None, Datum::Part);
        }
        match (value, value.text(), value.number()) {
            (Value::Bool(flag), ..) => Datum::Flag(*flag),
            (Value::List(items), ..) => {
                Datum::list(items.iter().map(|it| self.datum(it)).collect())
            }
            (Value::Table(entries), ..) => {
                let entries = entries.iter().map(|(key, it)| (key.clone(), self.datum(it)));
                Datum::Table(Arc::new(entries.collect()))
            }
            (_, Some(text), _) => Datum::text(text.to_owned()),
            (_, _, Some(number)) => number.into(),
            _ => Datum::None,
        }
    }

    /// A list that is too large for a value is not known.
    pub fn value(&self, datum: &Datum) -> Value {
        match datum {
            Datum::None => Value::None,
            Datum::Flag(flag) => Value::Bool(*flag),
            Datum::Whole(_) | Datum::Exact(_) => datum.number().into(),
            Datum::Text(text) => String::clone(text).into(),
            Datum::List(items) => {
                Value::list(items.iter().map(|it| self.value(it)).collect()).ok().into()
            }
            Datum::Table(entries) => Value::table(
                entries.iter().map(|(key, it)| (key.clone(), self.value(it))).collect(),
            )
            .ok()
            .into(),
            Datum::Part(part) => self.spots[*part].into(),
        }
    }
}

fn has_borders(mentions: &dyn Fn(&str) -> bool) -> bool {
    ["border", "borders", "points"].into_iter().any(mentions)
}

fn check_holdable(value: &Value) -> Result<(), Fault> {
    match value.unprintable_part() {
        None => Ok(()),
        Some(part) => {
            let fault = part.mismatch("a number, text, true, false or a list of them");
            Err(fault.help("a table that never changes goes under `[data]`"))
        }
    }
}
