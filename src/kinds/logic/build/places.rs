//! Which parts of the board are places, what each may hold, and what is given.

use std::sync::Arc;

use super::expand::{Expander, Group, Pending};
use super::keys::Keys;
use crate::base::fault::Fault;
use crate::expr::build::{Signature, Value, equal, is_name};
use crate::fixture::authored::Written;
use crate::fixture::board::{Fill, Layer, OWN_LAYER};
use crate::kinds::logic::play::puzzle::{Place, Token};
use crate::play::board::{self, Board, Spot};
use crate::source::limits::{MAX_UNKNOWNS, MAX_VALUES};
use crate::source::{At, Constant, Named, TextOr, quoted_list};

type Domain = Arc<[Value]>;
type Unknowns = At<Named<At<Constant>>>;

/// An entry of `[unknowns]`.
struct Unknown {
    /// The names in its `of`, if it is a group.
    members: Option<Vec<String>>,
    /// As they are written. Without them it has the fixture's.
    values: Option<At<Constant>>,
}

fn unknown(given: &At<Constant>) -> Result<Unknown, Fault> {
    let Value::Table(table) = &given.value.0 else {
        return Ok(Unknown {
            members: None,
            values: Some(given.with(Constant(given.value.0.clone()))),
        });
    };
    if let Some((key, _)) = table.iter().find(|(key, _)| key != "of" && key != "values") {
        return Err(Fault::unknown(given.span.clone(), "key", key, &["of", "values"]));
    }
    let entry = |wanted: &str| table.iter().find(|(key, _)| key == wanted).map(|(_, value)| value);
    let listed = entry("of").and_then(Value::items).filter(|names| !names.is_empty());
    let listed = listed.ok_or_else(|| given.fault("this needs `of`, with a list of names"))?;
    let mut names = Vec::new();
    for name in listed {
        let name = given.with(name.to_string()).name("a name")?;
        if names.contains(&name) {
            return Err(given.fault(format!("`of` has `{name}` twice")));
        }
        names.push(name);
    }
    let values = entry("values").map(|values| given.with(Constant(values.clone())));
    Ok(Unknown { members: Some(names), values })
}

/// The places that `[unknowns]` makes.
pub fn unknowns(given: &Unknowns) -> Result<Vec<board::Named>, Fault> {
    let mut all = Vec::new();
    for (name, entry) in &given.value.0 {
        Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
        let own = name.value.clone();
        match unknown(entry)?.members {
            Some(names) => all.extend(
                names.into_iter().map(|name| board::Named { group: Some(own.clone()), name }),
            ),
            None => all.push(board::Named { group: None, name: own }),
        }
    }
    if !(1..=MAX_UNKNOWNS).contains(&all.len()) {
        return Err(given.fault(format!("there must be 1 to {MAX_UNKNOWNS} unknowns")));
    }
    Ok(all)
}

/// Tells the expander of the places, and gives them with their palettes.
pub fn read(keys: &Keys, expander: &mut Expander) -> Result<(Vec<Place>, Vec<Vec<Token>>), Fault> {
    if let Board::Graph(graph) = &expander.layout.board {
        let nodes = graph.nodes.iter().enumerate().filter(|(_, node)| is_name(&node.name));
        expander
            .own_names
            .splice(0..0, nodes.map(|(index, node)| (node.name.clone(), Spot::Node(index).into())));
    }
    let shared = match &keys.values {
        Some(values) => read_domain(values, expander)?,
        None => [false.into(), true.into()].into(),
    };
    let is_diagram = keys.rule.is_empty()
        && keys.values.is_none()
        && keys.fill.is_none()
        && keys.unknowns.is_none()
        && keys.minimise.is_none()
        && keys.maximise.is_none();
    let spots = if is_diagram { Vec::new() } else { expander.layout.spots(expander.fill) };
    let domains = match &keys.unknowns {
        Some(unknowns) => name_unknowns(unknowns, &shared, expander)?,
        None => vec![shared; spots.len()],
    };

    let mut palettes = Vec::new();
    let mut places = Vec::new();
    for (index, (spot, domain)) in spots.into_iter().zip(&domains).enumerate() {
        let is_as_before = index > 0 && Arc::ptr_eq(domain, &domains[index - 1]);
        let palette = match places.last() {
            Some(Place { palette, .. }) if is_as_before => *palette,
            _ => add_palette(domain, &mut palettes, expander),
        };
        places.push(Place { spot, palette });
        expander.algebra.contents.insert(spot, Pending::Held(index).into());
    }
    expander.algebra.terms.model.sizes = domains.iter().map(|domain| domain.len()).collect();
    expander.algebra.domains = domains;
    if is_diagram || expander.fill != Fill::Sites {
        let is_drawn = matches!(keys.grid, Some(At { value: TextOr::Text(_), .. }));
        if is_drawn || !expander.layout.written.is_empty() {
            keep_written_as_clues(expander);
        }
    } else {
        read_givens(&places, expander)?;
    }
    // Where links are not filled in, each is simply there, so `link(a, b)` asks whether it is.
    for link in expander.layout.spots(Fill::Links) {
        expander.algebra.contents.entry(link).or_insert(true.into());
    }
    if expander.fill == Fill::Dividers {
        for border in expander.layout.spots(Fill::Borders) {
            expander.algebra.contents.entry(border).or_insert(true.into());
        }
    }
    Ok((places, palettes))
}

/// The index of the domain's palette, which is added if it is new.
fn add_palette(domain: &Domain, palettes: &mut Vec<Vec<Token>>, expander: &mut Expander) -> usize {
    let palette: Vec<_> = domain.iter().map(token_of).collect();
    if let Some(known) = palettes.iter().position(|known| *known == palette) {
        return known;
    }
    expander.words.extend(domain.iter().filter(|value| value.text().is_some()).cloned());
    palettes.push(palette);
    palettes.len() - 1
}

fn token_of(value: &Value) -> Token {
    match (value, value.text()) {
        (_, Some(word)) => Token::Word(word.to_owned()),
        (Value::Bool(flag), _) => Token::Truth(*flag),
        (Value::None, _) => Token::Nothing,
        _ => Token::Number(value.to_string()),
    }
}

pub fn read_domain(given: &At<Constant>, expander: &mut Expander) -> Result<Domain, Fault> {
    let list = expander.expand_known(&Written::of_constant(given)?, "the values")?;
    let values = list.require_items().map_err(|fault| {
        fault.at(&given.span).help("write a list, or a range in quotes such as \"1..9\"")
    })?;
    if !(1..=MAX_VALUES).contains(&values.len()) {
        let message =
            format!("a place has 1 to {MAX_VALUES} values, and this gives {}", values.len());
        return Err(given.fault(message));
    }
    for (index, value) in values.iter().enumerate() {
        if matches!(value, Value::List(_) | Value::Table(_)) {
            return Err(value.mismatch("numbers, words, true, false or none").at(&given.span));
        }
        if values[..index].iter().any(|earlier| equal(earlier, value) == Some(true)) {
            return Err(given.fault(format!("the values have {} twice", value.described())));
        }
    }
    Ok(values.into())
}

/// Puts each unknown in scope, and gives the values of each place.
fn name_unknowns(
    given: &Unknowns,
    shared: &Domain,
    expander: &mut Expander,
) -> Result<Vec<Domain>, Fault> {
    let mut domains = Vec::new();
    for (name, entry) in &given.value.0 {
        let Unknown { members, values } = unknown(entry)?;
        let domain =
            values.map_or(Ok(Arc::clone(shared)), |values| read_domain(&values, expander))?;
        let first = domains.len();
        domains.extend(vec![domain; members.as_ref().map_or(1, Vec::len)]);
        let value = match members {
            Some(names) => {
                expander.words.extend(names.iter().cloned().map(Value::from));
                let list = Value::list(
                    (first..domains.len()).map(|index| Spot::Named(index).into()).collect(),
                )?;
                Value::Object(Arc::new(Group { names, list }))
            }
            None => Spot::Named(first).into(),
        };
        if expander.own_names.iter().any(|(known, _)| *known == name.value) {
            return Err(name
                .fault(format!("`{}` is already a parameter, or is under `[data]`", name.value)));
        }
        expander.own_names.push((name.value.clone(), value));
    }
    Ok(domains)
}

fn read_givens(places: &[Place], expander: &mut Expander) -> Result<(), Fault> {
    let algebra = &mut expander.algebra;
    for (spot, given) in &expander.layout.written {
        let place = places
            .iter()
            .position(|place| place.spot == *spot)
            .expect("each cell or node is a place");
        let domain = &algebra.domains[place];
        let Some(value) = index_among(&given.value, domain) else {
            let names: Vec<_> = domain.iter().map(ToString::to_string).collect();
            let fault = given.fault(format!("`{}` is not among the values", given.value));
            return Err(fault.help(format!(
                "they are {}. A clue that is no value goes in `[layers]`",
                quoted_list(&names)
            )));
        };
        algebra.terms.model.givens.push((place, value));
    }
    algebra.terms.model.givens.sort_unstable();
    Ok(())
}

/// A drawing cannot tell the number 1 from the word `1`, nor `true` from the word.
pub fn index_among(value: &Value, domain: &[Value]) -> Option<usize> {
    let same = domain.iter().position(|known| equal(known, value) == Some(true));
    same.or_else(|| domain.iter().position(|known| known.to_string() == value.to_string()))
}

/// Where cells or nodes are not filled in, each holds what is written on it, or else `none`.
fn keep_written_as_clues(expander: &mut Expander) {
    let layout = &mut expander.layout;
    let contents = &mut expander.algebra.contents;
    contents.extend(layout.spots(Fill::Sites).into_iter().map(|site| (site, Value::None)));
    let mut values = match &layout.board {
        Board::Grid(grid) => vec![Value::None; (grid.width * grid.height) as usize],
        _ => vec![Value::None; layout.spots(Fill::Sites).len()],
    };
    for (spot, At { value, .. }) in &layout.written {
        contents.insert(*spot, value.clone());
        match (spot, &layout.board) {
            (Spot::Cell(cell), Board::Grid(grid)) => values[grid.index_of(*cell)] = value.clone(),
            (Spot::Node(node), _) => values[*node] = value.clone(),
            _ => unreachable!("only cells and nodes are written on"),
        }
    }
    layout.layers.push(Layer { name: OWN_LAYER.to_owned(), values, is_grouped: false });
}
