//! Lays out the named places in rows, under any board.

use super::{LookKeys, STYLES, Style};
use crate::base::fault::Fault;
use crate::engine::states::Datum;
use crate::kinds::moves::build::parts::Parts;
use crate::kinds::moves::build::sample::Sample;
use crate::kinds::moves::play::look::{COUNT_WIDTH, Display, Look, Site};
use crate::play::board::build::text_width;
use crate::play::board::plan::{Form, Ink};
use crate::play::board::{Area, Plan, Spot};
use crate::scene::figure::Xy;

const ROW_WIDTH: i32 = 330;
const GAP: i32 = 10;
const NAME_SIZE: i32 = 15;
const NAME_HEIGHT: i32 = 24;
const RIVER_WIDTH: i32 = 60;
/// A larger number is written, and not drawn as counters.
const MAX_COUNTERS: i64 = 60;
/// A longer list is squeezed into the room of this many.
const MAX_SLOTS: usize = 16;
const JUG_HEIGHT: i32 = 130;
const MAX_CAPACITY: i32 = 100_000;
const MAX_JUG_MARKS: i32 = 16;

/// What the sample shows a place to hold.
struct Seen {
    /// If it is always a whole number that is not negative.
    most: Option<i64>,
    /// If it is always a list: the longest.
    length: Option<usize>,
    largest_item: i64,
    longest_text: usize,
}

/// A place, with the room that it takes.
struct Stand {
    place: usize,
    name: String,
    display: Display,
    size: Xy,
}

fn seen(place: usize, parts: &Parts, sample: &Sample) -> Seen {
    let all = || sample.positions.iter().map(|(position, _)| &position[place]);
    let natural =
        |held: &Datum| if let Datum::Whole(number @ 0..) = held { Some(*number) } else { None };
    let items = || all().filter_map(Datum::items).flatten();
    let texts = items().chain(all().filter(|held| held.items().is_none()));
    Seen {
        most: all().try_fold(0, |most, held| Some(natural(held)?.max(most))),
        length: all().try_fold(0, |most, held| Some(held.items()?.len().max(most))),
        largest_item: items().filter_map(Datum::whole).max().unwrap_or(1),
        longest_text: texts
            .map(|held| parts.value(held).to_string().chars().count())
            .max()
            .unwrap_or(1),
    }
}

pub fn lay_out(
    keys: &LookKeys,
    shared: Option<Style>,
    parts: &Parts,
    sample: &Sample,
    look: &mut Look,
) -> Result<(), Fault> {
    let places: Vec<_> =
        parts.places(|spot| matches!(spot, Spot::Named(_))).map(|(place, _)| place).collect();
    let mut seen: Vec<_> = places.iter().map(|place| seen(*place, parts, sample)).collect();
    let mut styles: Vec<_> = seen.iter().map(|seen| usual_style(shared, seen)).collect();
    for (name, style) in &keys.places.0 {
        styles[name.keyword("place", &parts.names)?] = Style::read(style, &STYLES[3..])?;
    }
    for (name, capacity) in &keys.capacity.0 {
        let capacity = capacity.within("a capacity", 1..=MAX_CAPACITY)?;
        seen[name.keyword("place", &parts.names)?].most = Some(capacity.into());
    }
    // Any list may come to hold what all of them hold at first.
    let all_items: usize =
        places.iter().filter_map(|place| parts.opening[*place].items()).map(<[_]>::len).sum();
    let mut stands = Vec::new();
    for (index, &style) in styles.iter().enumerate().filter(|(_, style)| **style != Style::Hidden) {
        let alike: Vec<_> = seen
            .iter()
            .zip(&styles)
            .filter(|(_, other)| **other == style)
            .map(|(seen, _)| seen)
            .collect();
        let (display, size) = measure(style, &seen[index], &alike, all_items);
        stands.push(Stand {
            place: places[index],
            name: look.name_of(&parts.names[index]).to_owned(),
            display,
            size,
        });
    }
    arrange(&stands, look);
    Ok(())
}

/// The author's style for all the places counts only where it suits what a place holds.
fn usual_style(shared: Option<Style>, seen: &Seen) -> Style {
    match (shared, seen.most, seen.length) {
        (Some(style @ (Style::Hidden | Style::Labels)), ..) => style,
        (Some(Style::Jugs), Some(_), _) => Style::Jugs,
        (Some(style @ (Style::Pegs | Style::Banks)), _, Some(_)) => style,
        (_, Some(..=MAX_COUNTERS), _) => Style::Heaps,
        (_, _, Some(_)) => Style::Stacks,
        _ => Style::Labels,
    }
}

/// Places of one style get the same room, so that they can be compared.
fn measure(style: Style, own: &Seen, alike: &[&Seen], all_items: usize) -> (Display, Xy) {
    let count = alike.len() as i32;
    let share = (ROW_WIDTH + GAP) / count.min(5) - GAP;
    let longest = alike.iter().filter_map(|seen| seen.length).max().unwrap_or(1);
    let slots = longest.max(all_items).clamp(1, MAX_SLOTS) as i32;
    let most = alike.iter().filter_map(|seen| seen.most).max().unwrap_or(1).max(1);
    let letters = alike.iter().map(|seen| seen.longest_text).max().unwrap_or(1).min(24) as i32;
    match style {
        Style::Heaps => measure_heap(most.min(MAX_COUNTERS) as i32, count),
        Style::Stacks => {
            let step = (260 / slots).clamp(20, 36);
            (Display::Stack { slots }, ((30 + 10 * letters).max(64).min(share), slots * step))
        }
        Style::Pegs => {
            let largest =
                alike.iter().map(|seen| seen.largest_item).max().unwrap_or(1).clamp(1, 99) as i32;
            let slots = (slots + 1).max(4);
            (Display::Peg { slots, largest }, (share.min(130), slots * (150 / slots).clamp(14, 24)))
        }
        Style::Jugs => {
            let limited = |most: i64| most.clamp(1, MAX_CAPACITY.into()) as i32;
            let capacity = limited(own.most.unwrap_or(1));
            let step = (100 * JUG_HEIGHT / limited(most)).max(1);
            (Display::Jug { capacity, step }, (share.min(92), JUG_HEIGHT + GAP))
        }
        Style::Banks => {
            let columns = if slots > 4 { 3 } else { 2 };
            let width = (ROW_WIDTH - RIVER_WIDTH) / 2;
            let rows = (slots + columns - 1) / columns;
            (
                Display::Bank { columns, slots },
                (width, rows.max(2) * if columns == 2 { 70 } else { 58 }),
            )
        }
        _ => (Display::Label, ((30 + 12 * letters).clamp(64, ROW_WIDTH), 48)),
    }
}

fn measure_heap(slots: i32, count: i32) -> (Display, Xy) {
    let (columns, pitch) = match slots {
        _ if count > 5 => (slots.min(5), 22),
        ..=7 => (slots, 38),
        8..=9 => (slots, 30),
        10..=28 => (7, 38),
        _ => (10, 27),
    };
    let rows = (slots + columns - 1) / columns;
    (Display::Heap { columns, slots }, (columns * pitch + COUNT_WIDTH, (rows * pitch).max(40)))
}

impl Stand {
    /// A heap's name is on its left, and any other's is under it.
    fn margins(&self, name_width: i32) -> Xy {
        if matches!(self.display, Display::Heap { .. }) {
            (name_width + GAP, 0)
        } else {
            (0, NAME_HEIGHT)
        }
    }
}

fn arrange(stands: &[Stand], look: &mut Look) {
    let plan = &mut look.plan;
    let has_board = !plan.floor.is_empty();
    plan.frame();
    let middle = (plan.top_left.0 + plan.bottom_right.0) / 2;
    let mut top = if has_board { plan.bottom_right.1 + GAP } else { 0 };
    let is_heap = |stand: &Stand| matches!(stand.display, Display::Heap { .. });
    let heaps: Vec<_> = stands.iter().filter(|stand| is_heap(stand)).collect();
    let name_width =
        heaps.iter().map(|stand| text_width(&stand.name, NAME_SIZE)).max().unwrap_or(0);
    let width_of = |stand: &Stand| {
        (stand.size.0 + stand.margins(name_width).0).max(text_width(&stand.name, NAME_SIZE))
    };
    let gap_between = |one: &Stand, other: &Stand| match (one.display, other.display) {
        (Display::Bank { .. }, Display::Bank { .. }) => RIVER_WIDTH,
        // A few heaps are easier to compare one under another.
        _ if (is_heap(one) || is_heap(other)) && heaps.len() <= 5 => ROW_WIDTH,
        _ => GAP,
    };
    let mut rest = stands;
    while let Some(first) = rest.first() {
        let mut starts = vec![0];
        let mut width = width_of(first);
        for pair in rest.windows(2) {
            let start = width + gap_between(&pair[0], &pair[1]);
            if start + width_of(&pair[1]) > ROW_WIDTH {
                break;
            }
            starts.push(start);
            width = start + width_of(&pair[1]);
        }
        let (row, later) = rest.split_at(starts.len());
        let height = row.iter().map(|stand| stand.size.1).max().unwrap_or(0);
        for (stand, start) in row.iter().zip(starts) {
            let indent = stand.margins(name_width).0;
            let centre = (
                middle - width / 2 + start + (width_of(stand) + indent) / 2,
                top + height - stand.size.1 / 2,
            );
            let area = Area::Box { centre, width: stand.size.0, height: stand.size.1 };
            print_stand(stand, &area, name_width, plan);
            look.sites[stand.place] =
                Site { name: stand.name.clone(), area, display: stand.display };
        }
        if let [one, other] = row
            && gap_between(one, other) == RIVER_WIDTH
        {
            let river =
                Area::Box { centre: (middle, top + height / 2), width: RIVER_WIDTH, height };
            plan.floor.insert(0, Ink::Water.print(Form::Polygons(river.rims())));
        }
        top +=
            height + GAP + row.iter().map(|stand| stand.margins(name_width).1).max().unwrap_or(0);
        rest = later;
    }
}

/// All of it that never changes.
fn print_stand(stand: &Stand, area: &Area, name_width: i32, plan: &mut Plan) {
    let ((x, y), (width, height)) = (area.centre(), area.room());
    let (left, right, top, bottom) = (x - width / 2, x + width / 2, y - height / 2, y + height / 2);
    let whole = Form::Polygons(area.rims());
    let mut name = (stand.name.clone(), (x, bottom + NAME_HEIGHT / 2 + 4));
    plan.floor.push(Ink::Paper.print(whole.clone()));
    match stand.display {
        Display::Heap { .. } => {
            plan.ruling.push(Ink::Faint.print(whole));
            name.1 = (left - GAP - name_width / 2, y);
        }
        Display::Peg { .. } => {
            let pole = vec![(x, top + 8), (x, bottom + 3)];
            plan.ruling.push(Ink::Wood.print(Form::Lines(vec![
                pole,
                vec![(left + 2, bottom + 3), (right - 2, bottom + 3)],
            ])));
        }
        Display::Jug { capacity, step } => {
            let (left, right, brim) = (left + 8, right - 8, bottom - capacity * step / 100);
            let glass = vec![
                (left - 6, brim - 5),
                (left, brim),
                (left, bottom),
                (right, bottom),
                (right, brim - 5),
            ];
            plan.labels.push(Ink::Thick.print(Form::Lines(vec![glass])));
            let levels =
                (1..=capacity).filter(|level| capacity <= MAX_JUG_MARKS || *level == capacity);
            let marks = levels
                .map(|level| bottom - level * step / 100)
                .map(|y| vec![(right - 9, y), (right, y)]);
            plan.labels.push(Ink::Medium.print(Form::Lines(marks.collect())));
            name.0 = format!("{} ({capacity})", stand.name);
        }
        Display::Bank { .. } => plan.floor.push(Ink::Grass.print(whole)),
        Display::Stack { .. } => {
            let sides = vec![(left, top), (left, bottom), (right, bottom), (right, top)];
            plan.ruling.push(Ink::Thin.print(Form::Lines(vec![sides])));
        }
        _ => plan.ruling.push(Ink::Medium.print(whole)),
    }
    plan.labels.push(Ink::Name.text(name.1, NAME_SIZE, &name.0));
}
