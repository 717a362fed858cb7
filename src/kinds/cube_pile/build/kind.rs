//! A pile's facts and its audit.

use num_bigint::{BigInt, BigUint};

use super::fixture::Keys;
use super::matches::{self, Matches};
use super::{generator, picks, views};
use crate::base::fault::Fault;
use crate::base::json::{Data, Fields, Json};
use crate::base::words::Words;
use crate::engine::build::Grade;
use crate::expr::build::Value;
use crate::fixture::{Audit, Cited, Effort, Facts, Generator, Kind, Pick, View};
use crate::kinds::cube_pile::play::pile::{FACING, Pile};
use crate::kinds::cube_pile::play::{Widgets, figure, picture};
use crate::play::widget::Spec;
use crate::scene::figure::Figure;

/// Hidden cubes.
const MAX_EASY: usize = 2;
const MAX_MEDIUM: usize = 8;

impl Pile {
    pub fn grade(&self) -> Grade {
        match self.hidden() {
            hidden if hidden <= MAX_EASY => Grade::Easy,
            hidden if hidden <= MAX_MEDIUM => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    /// The faces that point towards the camera and have no neighbour.
    pub fn faces(&self) -> usize {
        let cubes = self.cubes().into_iter();
        cubes.map(|cube| FACING.iter().filter(|facing| self.emits(cube, **facing)).count()).sum()
    }

    fn write_heights(&self, audit: &mut Audit) {
        for row in &self.heights {
            for height in row {
                audit.write(format_args!("{height:3}"));
            }
            audit.write("\n");
        }
    }
}

impl Matches {
    /// The smallest and the largest match, without the pile itself.
    pub fn look_alikes<'a>(&'a self, pile: &'a Pile) -> impl Iterator<Item = &'a Pile> {
        [&self.least, &self.most].into_iter().filter(move |other| other.heights != pile.heights)
    }

    fn state(&self, facts: &mut Facts) {
        let is_open = self.least.total() != self.most.total();
        if self.is_exhaustive {
            facts.add("picture_matches", self.count());
            facts.count("picture_least", self.least.total());
            facts.count("picture_most", self.most.total());
        } else {
            facts.add("picture_matches", Value::AtLeast(BigInt::from(self.count()).into()));
            facts.add("picture_least", Value::Unknown);
            facts.add("picture_most", Value::Unknown);
        }
        let is_known = self.is_exhaustive || is_open;
        facts.add("settled", if is_known { Value::Bool(!is_open) } else { Value::Unknown });
        facts.add("exhaustive", self.is_exhaustive);
    }
}

impl Kind for Pile {
    type Rules = Self;
    type Keys = Keys;
    type Solution = Matches;

    const NAME: &'static str = Widgets::MODULE;
    const STARTER: &'static str = include_str!("starter.toml");
    const GENERATOR: Option<Generator> = Some(Generator::of::<generator::Options>());

    fn read(keys: Keys, _: &mut Cited) -> Result<Self, Vec<Fault>> {
        keys.validate()
    }

    fn rules(&self) -> &Self {
        self
    }

    fn meaning(&self) -> String {
        let mut meaning = String::new();
        for row in &self.heights {
            meaning.extend(row.iter().map(|height| format!("{height},")));
            meaning.push(';');
        }
        meaning
    }

    fn read_answer(&self, json: &Json, words: &Words) -> Result<i32, Fault> {
        Fields::of_answer(json, &["total"], words)?.integer("total")
    }

    fn write_answer(&self, total: &i32) -> String {
        Data::Object(vec![("total", Data::Number((*total).into()))]).spaced() + "\n"
    }

    fn solver_input(&self) -> String {
        format!("{self:?}")
    }

    fn solve(&self, effort: &Effort) -> Matches {
        matches::find(self, effort.factor)
    }

    fn answers(&self, _: &Matches) -> Vec<i32> {
        vec![self.cubes().len() as i32]
    }

    fn facts(&self, matches: &Matches) -> Facts {
        let columns = self.in_layer(0);
        let height_choices = BigUint::from(self.tallest().unsigned_abs()).pow(columns as u32);
        let mut facts = Facts::default();
        facts.count("total", self.total());
        facts.count("columns", columns);
        facts.count("tallest", self.tallest());
        facts.count("faces", self.faces());
        facts.count("hidden", self.hidden());
        facts.count("visible", picture::visible_cubes(self).len());
        facts.add("height_choices", height_choices);
        matches.state(&mut facts);
        facts.add("grade", self.grade());
        for z in 0..self.tallest() {
            facts.count(format!("layer.{}", z + 1), self.in_layer(z));
        }
        facts
    }

    fn audit(&self, matches: &Matches, audit: &mut Audit) {
        audit.section("Heights, from the back row");
        self.write_heights(audit);
        audit.section("Layers, from the floor");
        for z in 0..self.tallest() {
            let cubes = self.in_layer(z);
            let hidden = self.hidden_in_layer(z);
            audit.line(format_args!("layer {}: cubes {cubes}, hidden {hidden}", z + 1));
        }
        for other in matches.look_alikes(self) {
            audit.section(format_args!("Look-alike with total {}", other.total()));
            other.write_heights(audit);
        }
    }

    fn figure(&self, _: Option<&i32>, words: &Words) -> Figure {
        figure::described(self, words)
    }

    fn views(&self) -> Vec<View<Self>> {
        views::all()
    }

    fn picks(&self, words: &Words) -> Vec<Pick> {
        picks::all(self, words)
    }
}
