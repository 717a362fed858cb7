//! An author's moves and rules, with all that is known before play worked out.

use serde::{Deserialize, Serialize};

use super::Datum;

/// An index in [`Program::terms`].
pub type TermId = usize;
/// What each place holds.
pub type Position = Vec<Datum>;

/// The place that holds whose turn it is: 1 or 2. It is 0 before the first move of a game whose
/// opening would otherwise count as over.
pub const TURN: usize = 0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub terms: Vec<Term>,
    /// How many a term may have bound at once.
    pub variables: usize,
    pub opening: Position,
    /// For each place. Those of one group hold like values, and share their codes in a store.
    pub groups: Vec<usize>,
    /// The first player's, and the second's if those differ.
    pub sides: Vec<Side>,
    pub goal: Option<TermId>,
    /// In a game: what becomes of a player with no move.
    pub stuck: Option<Ending>,
}

/// All that depends on `player`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// In the order of the author's bindings. Saved positions count on it.
    pub moves: Vec<Move>,
    pub rules: Vec<Rule>,
    /// Tested in order, once this player has moved. They say how the game ends for the other.
    pub ends: Vec<(TermId, Ending)>,
}

/// For the player whose turn it would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Loses,
    Wins,
    Draws,
}

/// One move for each binding of its clauses where `when` holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub clauses: Vec<Clause>,
    pub when: Option<TermId>,
    pub effects: Vec<Effect>,
    /// Without one it costs 1.
    pub cost: Option<TermId>,
    pub caption: Caption,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub clauses: Vec<Clause>,
    pub target: TermId,
    pub value: TermId,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub clauses: Vec<Clause>,
    pub must: TermId,
    pub caption: Caption,
}

/// What a search never needs of a move or a rule, and a learner does.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    /// Which of the author's moves, or rules, it came from.
    pub statement: usize,
    /// A term for each name that its `for` binds.
    pub bound: Vec<TermId>,
    /// Those of the `{{ }}` in its words.
    pub shown: Vec<TermId>,
    /// The places to tap, if the author names them.
    pub taps: Option<TermId>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Clause {
    /// The commonest `if`: whether a place holds a constant, or does not.
    Holds {
        place: usize,
        value: Datum,
        is_wanted: bool,
    },
    If(TermId),
    For(Pattern, TermId),
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pattern {
    Variable(usize),
    List(Vec<Pattern>),
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Constant(Datum),
    Variable(usize),
    List(Vec<TermId>),
    /// A comprehension: for each case, its item once for each binding of its clauses.
    Gather(Vec<(Vec<Clause>, TermId)>),
    Not(TermId),
    All(Vec<TermId>),
    Any(Vec<TermId>),
    Choice {
        test: TermId,
        then: TermId,
        otherwise: TermId,
    },
    Compare(Comparison, TermId, TermId),
    Arithmetic(Operation, TermId, TermId),
    /// It has at most three arguments.
    Call(Function, Vec<TermId>),
    /// It has no value. The build keeps the fault of this number.
    Fail(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    Less,
    AtMost,
    In,
    Is,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

/// One that takes several arguments or a list always gets a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Function {
    Len,
    Sum,
    Product,
    Min,
    Max,
    Abs,
    Gcd,
    Lcm,
    Factorial,
    Choose,
    Floor,
    Ceil,
    Number,
    All,
    Any,
    Count,
    Distinct,
    Subsets,
    Zip,
    Enumerate,
    Reversed,
    Sorted,
    Without,
    Runs,
    Unique,
    Join,
    Letters,
    Range,
    Index,
    Slice,
    Among,
    /// The rest are about the board. Their first argument is a table of it, by part.
    Member,
    At,
    Between,
    Connected,
    Loop,
    Path,
    Patch,
}

impl Program {
    pub fn is_game(&self) -> bool {
        self.stuck.is_some()
    }

    /// Whose move it is: 0 for the first player, and 1 for the second.
    pub fn mover(position: &[Datum]) -> usize {
        usize::from(position[TURN].whole() == Some(2))
    }

    pub(super) fn side(&self, player: usize) -> &Side {
        &self.sides[player % self.sides.len()]
    }

    pub fn has_costs(&self) -> bool {
        self.sides.iter().flat_map(|side| &side.moves).any(|each| each.cost.is_some())
    }
}
