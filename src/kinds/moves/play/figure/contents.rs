//! Draws what a place holds: tokens, counters, discs, water, lights and lines.

use super::Drawing;
use crate::base::words::Words;
use crate::engine::states::Datum;
use crate::kinds::moves::play::line::Stage;
use crate::kinds::moves::play::look::{Base, COUNT_WIDTH, Display, Site};
use crate::kinds::moves::play::puzzle::Puzzle;
use crate::play::board::face::fitted;
use crate::play::board::{Area, Glyph, Hand};
use crate::scene::figure::{Shape, Xy};

/// How far a chosen piece rises.
const LIFT: i32 = 6;
const NAME_HEIGHT: i32 = 14;
const NARROWEST_DISC: i32 = 26;
/// The theme's paints, in the order of a rainbow.
const DISC_PAINTS: [usize; 8] = [9, 1, 10, 2, 11, 0, 3, 4];
const BLACK: usize = 7;

fn rectangle(role: &'static str, (x, y): Xy, (width, height): Xy) -> Shape {
    Shape::rectangle(role, (x - width / 2, y - height / 2), width.max(1), height.max(1))
}

fn text(role: &'static str, centre: Xy, room: Xy, text: &str) -> Shape {
    Shape::text(role, centre, fitted(text, room), text)
}

impl Puzzle {
    /// Pieces that are being dragged go in the second list, to be drawn over all the rest.
    pub(super) fn draw_place(
        &self,
        place: usize,
        stage: &Stage,
        drawing: &Drawing,
        words: &Words,
        [resting, lifted]: [&mut Vec<Shape>; 2],
    ) {
        let site = &self.look.sites[place];
        let held = &stage.position[place];
        self.draw_level(site, held, words, resting);
        let pieces = site.pieces(held);
        for (index, piece) in pieces.iter().enumerate() {
            let is_chosen = is_chosen(place, site, index, pieces.len(), drawing);
            let slot = site.slot(index, pieces.len());
            let (x, y) = slot.centre();
            let (across, down) = match drawing.dragged {
                _ if !is_chosen => (0, 0),
                Some(dragged) => dragged,
                None if matches!(site.display, Display::Heap { .. } | Display::Token) => (0, 0),
                None => (0, -LIFT),
            };
            let shapes = self.piece_shapes(
                site,
                piece,
                (x + across, y + down),
                slot.room(),
                is_chosen,
                words,
            );
            let layer =
                if is_chosen && drawing.dragged.is_some() { &mut *lifted } else { &mut *resting };
            layer.extend(shapes.into_iter().map(|shape| shape.key(Some(stage.keys[place][index]))));
            if drawing.choosable.contains(&place) {
                let target = slot.shape("stop").action(format!("piece {place} {index}"));
                resting.push(match site.display {
                    Display::Bank { .. } => target.drag(format!("lift {place} {index}")),
                    _ => target,
                });
            }
        }
    }

    /// All that does not move from place to place.
    fn draw_level(&self, site: &Site, held: &Datum, words: &Words, shapes: &mut Vec<Shape>) {
        let ((x, y), (width, height)) = (site.area.centre(), site.area.room());
        match site.display {
            Display::Light => {
                let role = if held.is_true() { "lamp on" } else { "lamp" };
                shapes.push(rectangle(role, (x, y), (width - 9, height - 9)));
            }
            Display::Line => self.draw_line(site, held, words, shapes),
            Display::Heap { .. } => {
                let centre = (x + (width - COUNT_WIDTH) / 2, y);
                shapes.push(text(
                    "value given",
                    centre,
                    (COUNT_WIDTH, 32),
                    &self.value_name(held, words),
                ));
            }
            Display::Jug { capacity, step } => {
                let depth = held.whole().unwrap_or(0).clamp(0, capacity.into()) as i32 * step / 100;
                let corner = (x - width / 2 + 8, y + height / 2 - depth);
                shapes.push(Shape::rectangle("water", corner, width - 16, depth));
                let middle = (x, y + height / 2 - capacity * step / 200);
                shapes.push(text("clue", middle, (width - 24, 40), &self.value_name(held, words)));
            }
            _ => {}
        }
    }

    fn draw_line(&self, site: &Site, held: &Datum, words: &Words, shapes: &mut Vec<Shape>) {
        if matches!(held, Datum::None | Datum::Flag(false)) {
            return;
        }
        match self.look.token(held).map(|token| token.base) {
            Some(Base::Disc(paint)) if paint != BLACK => {
                shapes.push(site.area.shape("line painted").hue(paint));
            }
            _ => shapes.push(site.area.shape("line")),
        }
        if *held != Datum::Flag(true) {
            let name = self.value_name(held, words);
            shapes.push(text("clue", site.area.centre(), site.area.room(), &name));
        }
    }

    fn piece_shapes(
        &self,
        site: &Site,
        piece: &Datum,
        (x, y): Xy,
        (width, height): Xy,
        is_chosen: bool,
        words: &Words,
    ) -> Vec<Shape> {
        let name = self.value_name(piece, words);
        match (site.display, piece.whole()) {
            (Display::Heap { .. }, _) => {
                let role = if is_chosen { "counter going" } else { "counter" };
                vec![Shape::circle(role, (x, y), width.min(height) * 2 / 5)]
            }
            (Display::Peg { largest, .. }, Some(size @ 1..)) => {
                let size = size.min(largest.into()) as i32;
                let length = NARROWEST_DISC + (width - 12 - NARROWEST_DISC) * size / largest;
                let paint = DISC_PAINTS[(size - 1) as usize % DISC_PAINTS.len()];
                let disc = rectangle("paint edged disc", (x, y), (length, height - 2)).hue(paint);
                vec![disc, text("value dark", (x, y), (length, height + 3), &name)]
            }
            (Display::Bank { .. }, _) => {
                let mut shapes = Vec::new();
                if is_chosen {
                    shapes.push(rectangle("aboard", (x, y), (width - 2, height - 2)));
                }
                let room = (width, height - NAME_HEIGHT);
                shapes.extend(self.token_shapes(piece, (x, y - NAME_HEIGHT / 2), room, &name));
                let under = (x, y + (height - NAME_HEIGHT) / 2 - 2);
                shapes.push(text("clue", under, (width + 2, 2 * NAME_HEIGHT), &name));
                shapes
            }
            (Display::Label, _) if self.look.token(piece).is_none() => {
                vec![text("value given", (x, y), (width, height), &name)]
            }
            _ => self.token_shapes(piece, (x, y), (width, height), &name),
        }
    }

    /// One that the build has not seen is a tile with its name.
    fn token_shapes(
        &self,
        value: &Datum,
        (x, y): Xy,
        (width, height): Xy,
        name: &str,
    ) -> Vec<Shape> {
        let tile = rectangle("slab", (x, y), (width - 8, height - 8));
        let Some(token) = self.look.token(value) else {
            if *value == Datum::Flag(false) {
                return Vec::new();
            }
            return vec![tile, text("value given", (x, y), (width - 6, height), name)];
        };
        let size = width.min(height);
        if let Some(address) = &token.image {
            return vec![Shape::image(
                (x - size / 2 + 2, y - size / 2 + 2),
                size - 4,
                address.clone(),
            )];
        }
        let (mut shapes, (width, height)) = match token.base {
            Base::Nothing => (Vec::new(), (size * 5 / 4, size * 5 / 4)),
            Base::Tile => (vec![tile], (width - 6, height)),
            Base::Disc(paint) => {
                let disc = Shape::circle("paint edged", (x, y), size * 2 / 5).hue(paint);
                (vec![disc], (size * 4 / 5, size * 4 / 5))
            }
        };
        let is_picture = matches!(token.face.glyph, Glyph::Picture(..));
        let (width, height) =
            if is_picture { (width.min(size), height.min(size)) } else { (width, height) };
        token.face.draw(&Area::Box { centre: (x, y), width, height }, Hand::Author, &mut shapes);
        shapes
    }
}

/// Of a heap, the tapped counter goes with all after it. Of a stack, the top piece is the chosen one.
fn is_chosen(place: usize, site: &Site, index: usize, count: usize, drawing: &Drawing) -> bool {
    let selection = &drawing.selection;
    if selection.places.first() != Some(&place) {
        return false;
    }
    match site.display {
        Display::Heap { .. } => selection.pieces.first().is_some_and(|first| index >= *first),
        Display::Bank { .. } => selection.pieces.contains(&index),
        Display::Label => false,
        _ => index + 1 == count,
    }
}
