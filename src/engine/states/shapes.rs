//! The functions about the board, for parts that are known only in play.
//!
//! The machine knows no board. Each call brings a table of what it needs, as a list by part.

use super::{Datum, Function, Machine, Outcome, Problem, Sort};

/// The row of a table for a part. One that has none has `none` there.
fn row<'t>(table: &'t Datum, part: &Datum) -> Option<&'t [Datum]> {
    let Datum::Part(part) = part else { return None };
    table.items()?.get(*part)?.items()
}

impl Machine<'_> {
    /// `owner.name`. The table's row for a part that has the member is a list of just that.
    pub(super) fn member(&mut self, table: &Datum, name: &Datum, owner: &Datum) -> Outcome {
        if let Some([member]) = row(table, owner) {
            return Ok(member.clone());
        }
        match owner {
            Datum::Table(_) => self.index(owner, name),
            Datum::List(items) => {
                self.spend(items.len())?;
                let members = items.iter().map(|item| self.member(table, name, item));
                members.collect::<Outcome<_>>().map(Datum::list)
            }
            _ => Problem::NoMember(name.clone(), owner.clone()).fail(),
        }
    }

    /// `rows` has `none` for a wall.
    pub(super) fn cell_at(&self, rows: &Datum, x: &Datum, y: &Datum) -> Outcome {
        let item = |list: &Datum, index: i64| {
            let found = list.items().zip(usize::try_from(index).ok());
            found.and_then(|(items, index)| items.get(index)).cloned().unwrap_or(Datum::None)
        };
        Ok(item(&item(rows, self.whole(y)?), self.whole(x)?))
    }

    /// A part's row has each part that a line joins it to, and then that line.
    pub(super) fn line_between(&self, table: &Datum, one: &Datum, other: &Datum) -> Outcome {
        for end in [one, other] {
            if !matches!(end, Datum::Part(_) | Datum::None) {
                return Sort::Place.missed(end);
            }
        }
        let mut pairs = row(table, one).unwrap_or(&[]).chunks(2);
        Ok(pairs.find(|pair| pair[0] == *other).map_or(Datum::Flag(false), |pair| pair[1].clone()))
    }

    /// `connected`, `loop` or `path`. A cell's or a node's row has its neighbours. A line's has
    /// `true`, and then its two ends.
    pub(super) fn forms(&mut self, shape: Function, table: &Datum, list: &Datum) -> Outcome<bool> {
        let mut chosen: Vec<&Datum> = Vec::new();
        for item in self.items(list)? {
            self.spend(chosen.len())?;
            // That is what `link` gives where there is none.
            if *item == Datum::Flag(false) || chosen.contains(&item) {
                continue;
            }
            if row(table, item).is_none() {
                return Sort::Place.missed(item);
            }
            if shape != Function::Connected && ends(table, item).is_none() {
                return Sort::Line.missed(item);
            }
            chosen.push(item);
        }
        self.spend(chosen.len() * chosen.len())?;
        if shape == Function::Connected {
            return Ok(is_one_piece(table, chosen));
        }
        let all_ends: Vec<_> =
            chosen.iter().filter_map(|line| ends(table, line)).flatten().collect();
        let mut loose_ends = 0;
        for end in &all_ends {
            match all_ends.iter().filter(|other| *other == end).count() {
                1 => loose_ends += 1,
                2 => {}
                _ => return Ok(false),
            }
        }
        let wanted = if shape == Function::Loop { 0 } else { 2 };
        Ok(!chosen.is_empty() && loose_ends == wanted && is_one_piece(table, chosen))
    }

    /// In the order of the board's own lists.
    pub(super) fn patch(&mut self, table: &Datum, start: &Datum) -> Outcome<Vec<Datum>> {
        if row(table, start).is_none() || ends(table, start).is_some() {
            return Sort::Place.missed(start);
        }
        let mut is_reached = vec![false; self.position.len()];
        self.spend(is_reached.len() / 8)?;
        let mut waiting = vec![start];
        while let Some(site @ &Datum::Part(place)) = waiting.pop() {
            self.spend(1)?;
            if !is_reached[place] && self.equal(site, start)? {
                is_reached[place] = true;
                waiting.extend(row(table, site).unwrap_or(&[]));
            }
        }
        Ok((0..is_reached.len()).filter(|place| is_reached[*place]).map(Datum::Part).collect())
    }
}

fn ends<'t>(table: &'t Datum, line: &Datum) -> Option<&'t [Datum]> {
    match row(table, line)? {
        [Datum::Flag(true), ends @ ..] => Some(ends),
        _ => None,
    }
}

fn are_joined(table: &Datum, one: &Datum, other: &Datum) -> bool {
    match (ends(table, one), ends(table, other)) {
        (Some(one), Some(other)) => one.iter().any(|end| other.contains(end)),
        _ => row(table, one).is_some_and(|joined| joined.contains(other)),
    }
}

fn is_one_piece(table: &Datum, mut unreached: Vec<&Datum>) -> bool {
    let mut waiting = Vec::from_iter(unreached.pop());
    while let Some(reached) = waiting.pop() {
        unreached.retain(|other| {
            let is_joined = are_joined(table, reached, other);
            if is_joined {
                waiting.push(other);
            }
            !is_joined
        });
    }
    unreached.is_empty()
}
