//! What the machine needs to know of the board, for parts that are known only in play.

use super::{Compiler, Outcome};
use crate::base::fault::Span;
use crate::base::grid::Point;
use crate::engine::states::Datum;
use crate::expr::build::Value;
use crate::fixture::board::Fill;
use crate::kinds::moves::build::parts::Parts;
use crate::play::board::{Board, Spot};

impl Compiler<'_> {
    /// A list by part, of its row or of `none`.
    fn table(
        &mut self,
        key: &str,
        span: &Span,
        row: impl Fn(&Parts, Spot) -> Option<Vec<Datum>>,
    ) -> Outcome {
        self.once(format!("table {key}"), |inner| {
            let parts = &inner.parts;
            let rows = parts.spots.iter().map(|spot| spot.and_then(|spot| row(parts, spot)));
            let mut rows: Vec<_> = rows.map(|row| row.map_or(Datum::None, Datum::list)).collect();
            while rows.last() == Some(&Datum::None) {
                rows.pop();
            }
            // It does not depend on the expression, so all share it.
            let table = inner.constant(Datum::list(rows), &(0..0));
            inner.spend(1, span).map(|()| table)
        })
    }

    pub(super) fn member_table(&mut self, name: &str, span: &Span) -> Outcome {
        self.table(&format!(".{name}"), span, |parts, spot| {
            Some(vec![parts.datum(&parts.member(spot, name).ok()?)])
        })
    }

    /// For `connected`, `loop`, `path` and `patch`.
    pub(super) fn joining_table(&mut self, span: &Span) -> Outcome {
        self.table("joins", span, |parts, spot| {
            let is_place = parts.number(spot)? < parts.place_count();
            let name = if spot.is_line() { "ends" } else { "beside" };
            let joined = parts.datum(&parts.member(spot, name).ok().filter(|_| is_place)?);
            let mark = spot.is_line().then_some(Datum::Flag(true));
            Some(mark.into_iter().chain(joined.items()?.iter().cloned()).collect())
        })
    }

    /// For `link` or `border`.
    pub(super) fn line_table(&mut self, function: &str, span: &Span) -> Outcome {
        let mut rows = vec![Vec::new(); self.parts.spots.len()];
        let layout = self.parts.layout.as_ref().expect("it is one of the board's functions");
        for line in layout.spots(if function == "link" { Fill::Links } else { Fill::Borders }) {
            // A border is between its two ends, and between the two cells beside it.
            for name in ["ends", "cells"] {
                let pair = layout.member(line, name).map(|pair| self.parts.datum(&pair));
                if let Ok(Some(&[Datum::Part(one), Datum::Part(other)])) =
                    pair.as_ref().map(Datum::items)
                {
                    let line = self.parts.datum(&line.into());
                    rows[one].extend([Datum::Part(other), line.clone()]);
                    rows[other].extend([Datum::Part(one), line]);
                }
            }
        }
        self.table(function, span, |parts, spot| {
            Some(rows[parts.number(spot)?].clone()).filter(|row| !row.is_empty())
        })
    }

    /// For `at`: the cells by rows.
    pub(super) fn cell_table(&mut self) -> Outcome {
        self.once("table at".to_owned(), |inner| {
            let Some(Board::Grid(grid)) = inner.parts.layout.as_ref().map(|layout| &layout.board)
            else {
                unreachable!("only a grid has `at`");
            };
            let cell = |point| match grid.is_cell(point) {
                true => inner.parts.datum(&Value::from(Spot::Cell(point))),
                false => Datum::None,
            };
            let row = |y| Datum::list((0..grid.width).map(|x| cell(Point::new(x, y))).collect());
            let rows = Datum::list((0..grid.height).map(row).collect());
            Ok(inner.constant(rows, &(0..0)))
        })
    }
}
