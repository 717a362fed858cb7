//! The plan of named places: tables of boxes, and a sum set out in columns.

use super::text_width;
use crate::play::board::Named;
use crate::play::board::face::fitted;
use crate::play::board::plan::{Area, Form, Ink, Plan};

const NAME_TEXT: i32 = 15;
const BOX: i32 = 44;
const MAX_BOX_WIDTH: i32 = 104;
const HEADING: i32 = 24;
const GAP: i32 = 8;
/// A phone has room for about this much.
const PAGE: i32 = 340;
/// Tables that are shrunk to fit this much are still larger than ones that are stacked.
const WIDEST_PAGE: i32 = 540;

/// One line of a sum.
pub struct SumLine {
    /// What is written before it.
    pub sign: String,
    pub digits: Vec<Digit>,
}

pub enum Digit {
    Known(char),
    Place(usize),
}

struct Tables<'a> {
    plan: Plan,
    places: &'a [Named],
    /// The longest text that each place may hold.
    longest: &'a [String],
    /// Of what is laid out so far.
    bottom: i32,
}

/// Groups that share their names, with the labels of its rows and columns.
struct Table<'g> {
    groups: &'g [&'g [usize]],
    rows: Vec<&'g str>,
    columns: Vec<&'g str>,
    /// Whether each group is a row, and not a column.
    is_turned: bool,
    box_width: i32,
}

impl Table<'_> {
    fn width(&self) -> i32 {
        let margin = self.rows.iter().map(|name| text_width(name, NAME_TEXT)).fold(0, i32::max);
        margin + GAP + self.columns.len() as i32 * self.box_width
    }
}

impl Plan {
    /// The last line of `sum` is its result. Places that are not in it go below.
    pub fn of_named(places: &[Named], longest: &[String], sum: &[SumLine]) -> Self {
        let plan = Self { items: vec![Vec::new(); places.len()], ..Self::default() };
        let mut tables = Tables { plan, places, longest, bottom: 0 };
        tables.add_sum(sum);
        let left = (0..places.len()).filter(|place| tables.plan.items[*place].is_empty());
        let (grouped, loose): (Vec<_>, Vec<_>) = left.partition(|at| places[*at].group.is_some());
        let groups: Vec<_> =
            grouped.chunk_by(|one, other| places[*one].group == places[*other].group).collect();
        let names = |group: &[usize]| group.iter().map(|at| &places[*at].name).collect::<Vec<_>>();
        let alike: Vec<_> = groups.chunk_by(|one, other| names(one) == names(other)).collect();
        tables.add_tables(&alike);
        tables.add_loose(&loose);
        let mut plan = tables.plan;
        plan.add_areas(&plan.items.concat(), Ink::Medium);
        plan
    }
}

impl<'a> Tables<'a> {
    fn add_box(&mut self, place: usize, left: i32, top: i32, width: i32) {
        let centre = (left + width / 2, top + BOX / 2);
        self.plan.items[place].push(Area::Box { centre, width, height: BOX });
    }

    fn add_heading(&mut self, text: &str, left: i32, top: i32, width: i32) {
        let size = fitted(text, (width, 3 * NAME_TEXT)).min(NAME_TEXT);
        self.plan.labels.push(Ink::Clue.text((left + width / 2, top + HEADING / 2), size, text));
    }

    fn box_width(&self, places: &[usize], headings: &[&str]) -> i32 {
        let texts = places.iter().map(|place| self.longest[*place].as_str());
        let widest = texts.chain(headings.iter().copied()).map(|text| text_width(text, NAME_TEXT));
        (widest.max().unwrap_or(0) + 2 * GAP).clamp(BOX, MAX_BOX_WIDTH)
    }

    /// Each line is centred on x = 0.
    fn add_sum(&mut self, sum: &[SumLine]) {
        const PITCH: i32 = BOX + 4;
        let columns = sum.iter().map(|line| line.digits.len() as i32).max().unwrap_or(0);
        let right = (columns + 1) * PITCH / 2;
        for (index, line) in sum.iter().enumerate() {
            if index + 1 == sum.len() {
                let rule = vec![(-right, self.bottom + GAP), (right, self.bottom + GAP)];
                self.plan.ruling.push(Ink::Thick.print(Form::Lines(vec![rule])));
                self.bottom += GAP + 2;
            }
            let (top, middle) = (self.bottom + HEADING, self.bottom + HEADING + BOX / 2);
            self.plan.labels.push(Ink::Clue.text((PITCH / 2 - right, middle), 28, &line.sign));
            for (column, digit) in line.digits.iter().rev().enumerate() {
                let left = right - (column as i32 + 1) * PITCH;
                match *digit {
                    Digit::Known(digit) => {
                        let centre = (left + BOX / 2, middle);
                        self.plan.labels.push(Ink::Clue.text(centre, 26, &digit.to_string()));
                    }
                    Digit::Place(place) => {
                        self.add_heading(&self.places[place].name, left, self.bottom + 2, BOX);
                        self.add_box(place, left, top, BOX);
                    }
                }
            }
            self.bottom = top + BOX;
        }
        self.bottom += 2 * GAP;
    }

    /// They stand side by side as far as a phone has room, so that many stay large enough to tap.
    fn add_tables(&mut self, all: &[&[&[usize]]]) {
        let tables: Vec<_> =
            all.iter().map(|groups| self.measure(groups, all.len() == 1)).collect();
        let Some(pitch) = tables.iter().map(|table| table.width() + 2 * GAP).max() else {
            return;
        };
        let in_a_row = ((WIDEST_PAGE / pitch) as usize).clamp(1, tables.len());
        for row in tables.chunks(in_a_row) {
            for (column, table) in row.iter().enumerate() {
                let right = (column as i32 + 1) * pitch - in_a_row as i32 * pitch / 2 - GAP;
                self.add_table(table, right);
            }
            let tallest = row.iter().map(|table| table.rows.len() as i32).fold(0, i32::max);
            self.bottom += HEADING + tallest * BOX + 2 * GAP;
        }
    }

    /// Groups with the same names. There is a row for each name, unless the other way is narrower.
    fn measure<'g>(&self, groups: &'g [&'g [usize]], is_alone: bool) -> Table<'g>
    where
        'a: 'g,
    {
        let places = self.places;
        let titles: Vec<_> =
            groups.iter().filter_map(|group| places[group[0]].group.as_deref()).collect();
        let names: Vec<_> = groups[0].iter().map(|place| places[*place].name.as_str()).collect();
        let is_turned = titles.len() > names.len();
        let (rows, columns) = if is_turned { (titles, names) } else { (names, titles) };
        let mut box_width = self.box_width(&groups.concat(), &columns);
        if columns.len() == 1 && is_alone {
            box_width = MAX_BOX_WIDTH;
        }
        Table { groups, rows, columns, is_turned, box_width }
    }

    fn add_table(&mut self, table: &Table, right: i32) {
        let Table { groups, rows, columns, is_turned, box_width: width } = table;
        let left = right - columns.len() as i32 * width;
        for (column, heading) in columns.iter().enumerate() {
            self.add_heading(heading, left + column as i32 * width, self.bottom, *width);
        }
        for (row, name) in rows.iter().enumerate() {
            let top = self.bottom + HEADING + row as i32 * BOX;
            let centre = (left - GAP - text_width(name, NAME_TEXT) / 2, top + BOX / 2);
            self.plan.labels.push(Ink::Clue.text(centre, NAME_TEXT, name));
            for column in 0..columns.len() {
                let (group, member) = if *is_turned { (row, column) } else { (column, row) };
                self.add_box(groups[group][member], left + column as i32 * width, top, *width);
            }
        }
    }

    /// Boxes under their names, in rows that are as even as can be.
    fn add_loose(&mut self, loose: &[usize]) {
        let places = self.places;
        let names: Vec<_> = loose.iter().map(|place| places[*place].name.as_str()).collect();
        let width = self.box_width(loose, &names).max(BOX + GAP);
        let most = ((PAGE / width) as usize).max(loose.len().isqrt());
        let in_a_row = loose.len().div_ceil(loose.len().div_ceil(most).max(1));
        for row in loose.chunks(in_a_row.max(1)) {
            for (column, &place) in row.iter().enumerate() {
                let left = column as i32 * width - in_a_row as i32 * width / 2;
                self.add_heading(&places[place].name, left, self.bottom, width);
                self.add_box(place, left, self.bottom + HEADING, width);
            }
            self.bottom += HEADING + BOX + GAP;
        }
    }
}
