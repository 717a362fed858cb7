//! The keys of a logic fixture.

use schemars::JsonSchema;
use serde::Deserialize;

use super::look::LookKeys;
use crate::fixture::authored::Rule;
use crate::fixture::board::LinkKeys;
use crate::source::{At, Constant, Named, TextOr};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// What to do, in a sentence or two. The learner reads it before the rules.
    pub about: Option<String>,
    /// [width, height], or a drawing: . is a blank cell, # is a wall, and anything else is a given.
    pub grid: Option<At<TextOr<Vec<At<i64>>>>>,
    /// More drawings of the grid's size. Each gives every cell an attribute of its name.
    #[serde(default)]
    pub layers: Named<At<String>>,
    /// In place of a grid: a list of names, or a table of NAME = [x, y].
    pub nodes: Option<At<Constant>>,
    /// Between nodes: "all", or a list of [A, B] or [A, B, weight].
    pub links: Option<LinkKeys>,
    /// The values that some nodes start with.
    #[serde(default)]
    pub givens: Named<At<Constant>>,
    /// In place of a board: each name with its values, or with { of = [...], values = [...] }.
    pub unknowns: Option<At<Named<At<Constant>>>>,
    /// What a place may hold: a list, or an expression for one. By default [false, true].
    pub values: Option<At<Constant>>,
    /// Which places get values: "cells", "nodes", "links", "borders", or "dividers" for the borders between two cells.
    pub fill: Option<At<String>>,
    /// Constants. The lists top, bottom, left and right are also drawn as clues outside a grid.
    #[serde(default)]
    pub data: Named<At<Constant>>,
    /// Named expressions, and functions such as "near(a, b)".
    #[serde(default, rename = "let")]
    pub definitions: Named<At<Constant>>,
    #[serde(default)]
    pub rule: Vec<Rule>,
    /// An expression. Only the fillings that make it least are solutions.
    #[serde(alias = "minimize")]
    pub minimise: Option<At<String>>,
    /// An expression. Only the fillings that make it greatest are solutions.
    #[serde(alias = "maximize")]
    pub maximise: Option<At<String>>,
    /// More facts, as expressions over the places. Each must be the same in every solution.
    #[serde(default)]
    pub facts: Named<At<String>>,
    /// How it is drawn.
    #[serde(default)]
    pub look: LookKeys,
}
