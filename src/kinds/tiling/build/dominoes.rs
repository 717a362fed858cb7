//! Counts the domino tilings of any board at once, by Kasteleyn's determinant.
//!
//! The matrix has a row for each dark cell, a column for each light one, and ±1 where they touch. An
//! upright domino is negative if an odd number of cells come before it in its top row. Counting
//! only cells that are there is what makes the signs right around holes.

use num_bigint::BigUint;

use crate::base::grid::Point;
use crate::kinds::tiling::play::board::Board;
use crate::kinds::tiling::play::shape::{Shape, is_dark};

impl Board {
    /// Whether all that is left to place is one sort of domino, which may lie either way.
    pub fn has_only_dominoes(&self) -> bool {
        let mut stock = self.stock().map(|piece| &self.pieces[piece]);
        let is_domino = stock.next().is_some_and(|piece| {
            piece.shape.size() == 2 && piece.shape.regions().len() == 1 && piece.turns
        });
        is_domino && stock.next().is_none()
    }
}

pub fn count(open: &Shape) -> BigUint {
    let (dark, light): (Vec<Point>, Vec<Point>) = open.cells().iter().partition(|it| is_dark(**it));
    if dark.len() != light.len() {
        return BigUint::ZERO;
    }
    // No determinant of 200 rows with four signs each passes 2^200, so it is exact modulo this prime.
    let prime = (BigUint::from(1u8) << 255u32) - 19u8;
    let entry = |one: &Point, other: &Point| {
        let top = if one.y < other.y { one } else { other };
        let before = || open.cells().iter().filter(|it| it.y == top.y && it.x < top.x).count();
        match ((one.x - other.x).abs(), (one.y - other.y).abs()) {
            (0, 1) if before() % 2 == 1 => &prime - 1u8,
            (0, 1) | (1, 0) => 1u8.into(),
            _ => BigUint::ZERO,
        }
    };
    let matrix = dark.iter().map(|row| light.iter().map(|column| entry(row, column)).collect());
    let signed = determinant(matrix.collect(), &prime);
    (&prime - &signed).min(signed)
}

/// Up to its sign.
fn determinant(mut rows: Vec<Vec<BigUint>>, prime: &BigUint) -> BigUint {
    let mut product = BigUint::from(1u8);
    for column in 0..rows.len() {
        let Some(found) = rows.iter().position(|row| row[column] != BigUint::ZERO) else {
            return BigUint::ZERO;
        };
        let pivot = rows.remove(found);
        product = product * &pivot[column] % prime;
        let inverse = pivot[column].modinv(prime).expect("it is not 0, and the modulus is prime");
        for row in rows.iter_mut().filter(|row| row[column] != BigUint::ZERO) {
            let factor = prime - &row[column] * &inverse % prime;
            for (entry, above) in row.iter_mut().zip(&pivot).filter(|(_, it)| **it != BigUint::ZERO)
            {
                *entry = (&*entry + &factor * above) % prime;
            }
        }
    }
    product
}

/// Lays one domino after another, each where the rest can still be tiled.
pub fn one_tiling(open: &Shape) -> Option<Vec<Shape>> {
    let mut rest = open.clone();
    let mut dominoes = Vec::new();
    while let Some(&cell) = rest.cells().first() {
        let without = |partner| {
            rest.cells().iter().copied().filter(|it| ![cell, partner].contains(it)).collect()
        };
        let partners = [cell.plus(1, 0), cell.plus(0, 1)].into_iter().filter(|it| rest.has(*it));
        let mut choices = partners.map(|partner| -> (Point, Shape) { (partner, without(partner)) });
        let (partner, after) = choices.find(|(_, after)| count(after) != BigUint::ZERO)?;
        dominoes.push([cell, partner].into_iter().collect());
        rest = after;
    }
    Some(dominoes)
}
