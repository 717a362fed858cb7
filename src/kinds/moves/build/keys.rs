//! The keys of a fixture of moves.

use schemars::JsonSchema;
use serde::Deserialize;

use super::look::LookKeys;
use crate::fixture::authored::Rule;
use crate::fixture::board::LinkKeys;
use crate::source::{At, Constant, Named, TextOr};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// What to do, in a sentence or two. The learner reads it before the first move.
    pub about: Option<String>,
    /// [width, height], or a drawing: . is a blank cell, # is a wall, and anything else is a token.
    pub grid: Option<At<TextOr<Vec<At<i64>>>>>,
    /// More drawings of the grid's size. Each gives every cell an attribute of its name.
    #[serde(default)]
    pub layers: Named<At<String>>,
    /// In place of a grid: a list of names, or a table of NAME = [x, y].
    pub nodes: Option<At<Constant>>,
    /// Between nodes: "all", or a list of [A, B] or [A, B, weight].
    pub links: Option<LinkKeys>,
    /// What some nodes hold at first.
    #[serde(default)]
    pub givens: Named<At<Constant>>,
    /// Named places, each with what it holds at first: a number, text, true, false or a list.
    #[serde(default)]
    pub places: Named<At<Constant>>,
    /// Constants.
    #[serde(default)]
    pub data: Named<At<Constant>>,
    /// Named expressions, and functions such as "near(a, b)".
    #[serde(default, rename = "let")]
    pub definitions: Named<At<Constant>>,
    #[serde(default, rename = "move")]
    pub moves: Vec<Move>,
    /// What must hold of every position. A move that would break one is not allowed.
    #[serde(default)]
    pub rule: Vec<Rule>,
    /// An expression that is true of the positions that solve a puzzle.
    pub goal: Option<At<String>>,
    /// 1 for a puzzle, which is the default, or 2 for a game.
    pub players: Option<At<i64>>,
    /// If this is true after a move, the player who made it has won.
    pub wins: Option<At<String>>,
    /// If this is true after a move that has not won, the player who made it has lost.
    pub loses: Option<At<String>>,
    /// What a player with no move does: "loses", which is the default, "wins" or "draws".
    pub stuck: Option<At<String>>,
    /// More facts, as expressions over the opening, the other facts, and the list `reached`.
    #[serde(default)]
    pub facts: Named<At<String>>,
    /// How it is drawn.
    #[serde(default)]
    pub look: LookKeys,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// In a genre: what a site's strings call it, to translate it.
    pub name: Option<At<String>>,
    /// A test that is known before play. The move is left out unless it is true.
    #[serde(rename = "if")]
    pub condition: Option<At<String>>,
    /// What the learner reads. It may hold {{ }} of the binding and the old position.
    pub say: At<String>,
    /// All such moves in one sentence, for lists of rules and worksheets.
    pub summary: Option<String>,
    /// The tail of a comprehension, such as "heap in places for k in 1..heap".
    #[serde(rename = "for")]
    pub bindings: Option<At<String>>,
    /// The move can be made only if this is true.
    pub when: Option<At<String>>,
    /// What a learner reads who tries it while `when` is false.
    pub why: Option<String>,
    /// An assignment such as "heap = heap - k", or a list of them. All read the old position.
    #[serde(rename = "do")]
    pub assignments: At<TextOr<Vec<At<String>>>>,
    /// A positive whole number, or an expression for one. By default 1.
    pub cost: Option<At<Constant>>,
    /// An expression for the places to tap, in order. By default, those that `for` binds.
    pub tap: Option<At<String>>,
}
