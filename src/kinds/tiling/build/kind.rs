//! Solves a tiling, and states its facts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::audit;
use super::fixture::Keys;
use super::generator;
use super::obstacle::Obstacle;
use super::sketch;
use super::views;
use crate::base::fault::Fault;
use crate::base::json;
use crate::engine::build::Count;
use crate::engine::build::Grade;
use crate::engine::cover::build::Orbits;
use crate::engine::cover::build::Symmetric;
use crate::fixture::{Cited, Effort, Fact, Facts, Generator, Kind, View, grade};
use crate::kinds::tiling::play::board::{Board, Tile};
use crate::kinds::tiling::play::model::Model;
use crate::kinds::tiling::play::shape::{POSES, Shape};
use crate::source::limits;

#[derive(Serialize, Deserialize)]
pub struct Solution {
    pub count: Count,
    pub distinct: Count,
    pub obstacle: Option<Obstacle>,
    pub grade: Option<Grade>,
    /// The first few, sorted, and without the givens.
    pub listed: Vec<Vec<Tile>>,
}

impl Board {
    /// Where a tile goes when the whole board is turned or flipped.
    fn mover(&self, pose: usize) -> impl Fn(&Tile) -> Tile {
        let posed = move |shape: &Shape| {
            shape.cells().iter().map(|cell| cell.posed(pose)).collect::<Shape>()
        };
        let corner = posed(&self.shape).corner();
        move |tile| Tile {
            piece: tile.piece,
            shape: posed(&tile.shape).shifted(-corner.x, -corner.y),
        }
    }

    /// The poses that leave the board and its givens as they are, and that the pieces can follow.
    fn symmetries(&self) -> Vec<usize> {
        let respects = |pose: &usize| {
            let follows = |piece: &crate::kinds::tiling::play::board::Piece| {
                piece
                    .orientations()
                    .iter()
                    .all(|shape| piece.pose_of(&shape.posed(*pose)).is_some())
            };
            self.shape.posed(*pose) == self.shape
                && self.stock().all(|(piece, _)| follows(&self.pieces[piece]))
                && self
                    .givens
                    .iter()
                    .map(self.mover(*pose))
                    .all(|given| self.givens.contains(&given))
        };
        (0..POSES).filter(respects).collect()
    }
}

fn survey(model: &Model, effort: u64) -> Orbits {
    let options: BTreeMap<_, _> = model.placements.iter().zip(0..).collect();
    let permutation = |pose| {
        model.placements.iter().map(model.board.mover(pose)).map(|tile| options[&tile]).collect()
    };
    let mut symmetries: Vec<_> = model.board.symmetries().into_iter().map(permutation).collect();
    // On a board one cell thick, two poses move everything alike.
    symmetries.sort();
    symmetries.dedup();
    Symmetric { cover: &model.cover, cells: model.cells.len(), symmetries: &symmetries }
        .count_and_list(limits::MAX_GALLERY, effort)
}

impl Kind for Board {
    type Rules = Self;
    type Keys = Keys;
    type Solution = Solution;

    const STARTER: &'static str = include_str!("starter.toml");
    const VIEWS: &'static [View<Self>] = views::ALL;
    const GENERATOR: Option<Generator> = Some(Generator::of::<generator::Options>());

    fn read(keys: Keys, _: &mut Cited) -> Result<Self, Vec<Fault>> {
        keys.validate()
    }

    fn rules(&self) -> &Self {
        self
    }

    fn meaning(&self) -> String {
        let drawn = |shape: &Shape| sketch::rows(shape, |_| '#').join("/");
        let pieces = self.pieces.iter().map(|piece| {
            let count = piece.count.map_or("any".to_owned(), |count| count.to_string());
            format!(" {}*{count},{},{}", drawn(&piece.shape), piece.turns, piece.flips)
        });
        let givens = self.givens.iter().map(|Tile { piece, shape }| {
            format!(" {piece}={}@{}", drawn(&shape.at_origin()), shape.corner())
        });
        [drawn(&self.shape)].into_iter().chain(pieces).chain(givens).collect()
    }

    fn solve(&self, effort: &Effort) -> Solution {
        if let obstacle @ Some(_) = self.obstacle() {
            let none = Count::Exactly(0);
            return Solution {
                count: none,
                distinct: none,
                obstacle,
                grade: None,
                listed: Vec::new(),
            };
        }
        let model = Model::new(self.clone());
        let Orbits { count, distinct, listed } = survey(&model, effort.factor);
        let mut listed: Vec<_> = listed.iter().map(|options| model.tiles(options)).collect();
        listed.sort();
        Solution {
            count,
            distinct,
            obstacle: None,
            grade: model.cover.grade_if_unique(count, effort.factor),
            listed,
        }
    }

    fn answers(&self, solution: &Solution) -> Vec<Vec<Tile>> {
        solution.listed.clone()
    }

    fn write_answer(&self, tiles: &Vec<Tile>) -> String {
        let entry = |tile: &Tile| {
            let cells: Vec<_> = tile.shape.cells().iter().map(|cell| [cell.x, cell.y]).collect();
            format!(
                r#"  {{"piece": {}, "cells": {cells:?}}}"#,
                json::quote(&self.pieces[tile.piece].name)
            )
        };
        format!(
            "{{\"pieces\": [\n{}\n]}}\n",
            tiles.iter().map(entry).collect::<Vec<_>>().join(",\n")
        )
    }

    fn facts(&self, solution: &Solution) -> Facts {
        let (placements, open) = (self.placement_counts(), self.open_cells(&[]));
        let mut facts = Facts::default();
        facts.count("width", self.shape.extent().0);
        facts.count("height", self.shape.extent().1);
        facts.count("cells", open.size());
        facts.count("dark", open.colours().0);
        facts.count("light", open.colours().1);
        facts.count("pieces", self.pieces.len());
        facts.count("givens", self.givens.len());
        facts.count("placements", placements.iter().sum::<usize>());
        facts.count("symmetries", self.symmetries().len());
        facts.add("solutions", solution.count);
        facts.add("distinct", solution.distinct);
        facts.add("exhaustive", solution.count.is_exact());
        facts.add(
            "solvable",
            (solution.count != Count::AtLeast(0)).then_some(solution.count.known() > 0),
        );
        facts.add("unique", solution.count.is_one());
        facts.add("ruled_out", Fact::Word(solution.obstacle.map_or("no", Obstacle::name)));
        facts.add("grade", grade(solution.grade, solution.count));
        for (index, piece) in self.pieces.iter().enumerate() {
            let name = |fact| format!("piece.{}.{fact}", piece.name);
            facts.count(name("cells"), piece.shape.size());
            facts.count(name("orientations"), piece.orientations().len());
            facts.count(name("placements"), placements[index]);
        }
        if let Some(fewest) = self.stock().map(|(piece, _)| placements[piece]).min() {
            let rarest = self.stock().filter(|(piece, _)| placements[*piece] == fewest);
            facts.add(
                "rarest",
                Fact::Tie(rarest.map(|(piece, _)| self.pieces[piece].name.clone()).collect()),
            );
        }
        facts
    }

    fn audit(&self, solution: &Solution) -> String {
        audit::write(self, solution)
    }
}
