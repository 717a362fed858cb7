//! A pile's facts and its audit.

use std::fmt::Write;

use num_bigint::BigUint;

use super::fixture::Keys;
use super::generator;
use super::matches::{self, Matches};
use super::views;
use crate::base::fault::Fault;
use crate::engine::build::Grade;
use crate::fixture::{Cited, Effort, Fact, Facts, Generator, Kind, View};
use crate::kinds::cube_pile::play::picture;
use crate::kinds::cube_pile::play::pile::Pile;

impl Pile {
    pub fn grade(&self) -> Grade {
        match self.hidden() {
            0..=2 => Grade::Easy,
            3..=8 => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    /// As a fixture would write them.
    pub fn heights_text(&self) -> String {
        format!("{:?}", self.heights)
    }
}

impl Matches {
    /// The smallest and the largest match, without the pile itself.
    pub fn look_alikes<'a>(&'a self, pile: &'a Pile) -> impl Iterator<Item = &'a Pile> {
        [&self.least, &self.most].into_iter().filter(move |other| other.heights != pile.heights)
    }
}

impl Kind for Pile {
    type Rules = Self;
    type Keys = Keys;
    type Solution = Matches;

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
        self.heights
            .iter()
            .flat_map(|row| row.iter().map(|height| format!("{height},")).chain([";".to_owned()]))
            .collect()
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

    fn write_answer(&self, total: &i32) -> String {
        format!("{{\"total\": {total}}}\n")
    }

    fn facts(&self, matches: &Matches) -> Facts {
        let total_of =
            |pile: &Pile| matches.is_exhaustive.then(|| BigUint::from(pile.total().unsigned_abs()));
        let is_open = matches.least.total() != matches.most.total();
        let mut facts = Facts::default();
        facts.count("total", self.total());
        facts.count("columns", self.in_layer(0));
        facts.count("tallest", self.tallest());
        facts.count("faces", self.faces());
        facts.count("hidden", self.hidden());
        facts.count("visible", picture::visible_cubes(self).len());
        facts.add(
            "height_choices",
            BigUint::from(self.tallest().unsigned_abs()).pow(self.in_layer(0) as u32),
        );
        facts.add(
            "picture_matches",
            if matches.is_exhaustive { Fact::Number } else { Fact::AtLeast }(matches.count()),
        );
        facts.add("picture_least", total_of(&matches.least));
        facts.add("picture_most", total_of(&matches.most));
        facts.add("settled", (matches.is_exhaustive || is_open).then_some(!is_open));
        facts.add("exhaustive", matches.is_exhaustive);
        facts.add("grade", Fact::Word(self.grade().name()));
        (0..self.tallest()).for_each(|z| facts.count(format!("layer.{}", z + 1), self.in_layer(z)));
        facts
    }

    fn audit(&self, matches: &Matches) -> String {
        let rows = |pile: &Pile| -> String {
            let row = |row: &Vec<i32>| {
                row.iter().map(|height| format!("{height:3}")).collect::<String>() + "\n"
            };
            pile.heights.iter().map(row).collect()
        };
        let mut out =
            format!("\nHeights, from the back row\n{}\nLayers, from the floor\n", rows(self));
        for z in 0..self.tallest() {
            let hidden = self
                .cubes()
                .into_iter()
                .filter(|cube| cube[2] == z && self.is_hidden(*cube))
                .count();
            let _ = writeln!(out, "  layer {}: cubes {}, hidden {hidden}", z + 1, self.in_layer(z));
        }
        for other in matches.look_alikes(self) {
            let _ = write!(out, "\nLook-alike with total {}\n{}", other.total(), rows(other));
        }
        out
    }
}
