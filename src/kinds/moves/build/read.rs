//! Turns a fixture's keys into a puzzle or a game.

use std::sync::Arc;

use super::compile::{Compiler, Origins, Partial};
use super::facts::OwnFacts;
use super::keys::Keys;
use super::parts::Parts;
use super::sample::Sample;
use super::statements::{self, Move, Rule, Statement};
use super::{look, meaning};
use crate::base::fault::Fault;
use crate::engine::states::program::Side;
use crate::engine::states::{Datum, Ending, Offer, Program, TURN, Term, TermId};
use crate::expr::build::{Bindings, Signature, Value, is_name};
use crate::fixture::Cited;
use crate::fixture::authored::{Definition, Written, misplaced_key, refuse_shared_names};
use crate::kinds::moves::play::look::Look;
use crate::kinds::moves::play::puzzle::Puzzle;
use crate::play::board::{Board, Spot};
use crate::source::At;

const PLAYER: &str = "player";
/// In TOML, one of these that is added at the end of the file lands inside the last table.
const TOP_KEYS: [&str; 5] = ["goal", "players", "wins", "loses", "stuck"];

pub struct Moves {
    pub(super) puzzle: Puzzle,
    pub(super) parts: Parts,
    pub(super) origins: Origins,
    pub(super) about: Option<String>,
    pub(super) moves: Vec<Statement>,
    pub(super) rules: Vec<Statement>,
    /// For each move and each rule: some of its different sayings.
    pub(super) examples: [Vec<Vec<String>>; 2],
    pub(super) own_facts: OwnFacts,
    pub(super) meaning: String,
}

impl Moves {
    pub(super) fn from_keys(mut keys: Keys, cited: &mut Cited) -> Result<Self, Vec<Fault>> {
        let stuck = read_stuck(&keys)?;
        let mentions = mentioned_words(&keys);
        let parts = Parts::read(&keys, &|word| mentions.iter().any(|known| known == word))?;
        let names = own_names(&keys, &parts, cited)?;
        let definitions = Definition::read_all(&keys.definitions)?;
        let mut compiler = Compiler::new(parts.clone(), names.clone(), &definitions);
        leave_out_statements(&mut keys, &mut compiler)?;
        let moves = all_or_faults(keys.moves.iter().map(Move::parse))?;
        let rules = all_or_faults(keys.rule.iter().map(Rule::parse))?;
        cited.warnings.extend(misplaced_keys(&keys, &mentions));

        let mut sides = vec![compile_side(1, &keys, &moves, &rules, &mut compiler)?];
        if stuck.is_some() && !compiler.used_extras.is_empty() {
            sides.push(compile_side(2, &keys, &moves, &rules, &mut compiler)?);
            sides.dedup();
        }
        let goal = keys.goal.as_ref().map(|goal| compile_test(goal, &mut compiler)).transpose()?;
        cited.warnings.append(&mut compiler.warnings);
        cited.warnings.extend(idle_statements(&moves, &rules, &sides, &compiler.terms, cited));
        let Compiler { terms, origins, variables, .. } = compiler;
        let (opening, groups) = (parts.opening.clone(), parts.groups.clone());
        let mut program = Program { terms, variables, opening, groups, sides, goal, stuck };
        // No move has been made, so nobody has won.
        if program.is_game() && !matches!(program.ending(&program.opening), Ok(None)) {
            program.opening[TURN] = Datum::Whole(0);
        }

        let puzzle = Puzzle {
            program: Arc::new(program),
            look: Look::default(),
            moves: moves.iter().map(Move::phrase).collect(),
            rules: rules.iter().map(|rule| rule.statement.phrase()).collect(),
        };
        let unordered = (0..moves.len()).filter(|index| moves[*index].has_no_order()).collect();
        let facts_compiler = Compiler::new(parts.clone(), names, &definitions);
        let mut read = Self {
            own_facts: OwnFacts::compile(&keys, &puzzle.program, &mentions, facts_compiler)?,
            meaning: meaning::of(&keys, &parts, cited),
            moves: moves.into_iter().map(|each| each.statement).collect(),
            rules: rules.into_iter().map(|each| each.statement).collect(),
            examples: Default::default(),
            about: keys.about,
            puzzle,
            parts,
            origins,
        };
        read.try_opening(cited)?;
        let sample = Sample::of(&read.puzzle.program);
        read.puzzle.look = look::read(&keys.look, &read, &sample, cited)?;
        read.puzzle.look.unordered = unordered;
        read.puzzle.look.pad = look::pad_for(&read.puzzle, &sample, cited.words);
        read.examples = sample.sayings(&read.puzzle, cited.words);
        Ok(read)
    }

    pub(super) fn program(&self) -> &Arc<Program> {
        &self.puzzle.program
    }

    /// Most mistakes show at once, and `verify` should find those without a search.
    fn try_opening(&self, cited: &mut Cited) -> Result<(), Fault> {
        let program = self.program();
        if let Some(fault) = self.fault_at(&program.opening) {
            return Err(fault);
        }
        if let [Ok(Some(breach)), Ok(Some(_))] =
            [0, 1].map(|player| program.breach(&program.opening, player))
        {
            let warning =
                self.rules[breach.statement].say.fault("the opening position breaks this rule");
            cited.warnings.push(warning.help("no move can lead back to it"));
        }
        // A family may well have a member with nothing to do.
        let is_stuck =
            program.offers(&program.opening).is_ok_and(|all| !all.iter().any(Offer::is_allowed));
        if let Some(first) = self.moves.first().filter(|first| !cited.is_in_genre(&first.say.span))
            && is_stuck
            && cited.parameters.is_empty()
            && cited.warnings.is_empty()
        {
            let warning = first.say.fault("no move can be made from the opening position");
            let help =
                "a blank cell or node holds `none`, and a link that is not drawn holds `false`";
            cited.warnings.push(warning.help(help));
        }
        Ok(())
    }
}

/// A fault in one does not hide those of the others.
fn all_or_faults<T>(
    outcomes: impl Iterator<Item = Result<T, Fault>>,
) -> Result<Vec<T>, Vec<Fault>> {
    let mut all = Vec::new();
    let mut faults = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(one) => all.push(one),
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() { Ok(all) } else { Err(faults) }
}

/// `None` for a puzzle.
fn read_stuck(keys: &Keys) -> Result<Option<Ending>, Fault> {
    let players = keys.players.as_ref().map_or(Ok(1), |given| given.within("`players`", 1..=2))?;
    if keys.moves.is_empty() {
        let fault = Fault::new(0..0, "this puzzle has no moves");
        return Err(fault.help("add a `[[move]]`, with its `say` and its `do`"));
    }
    if players == 1 {
        return match [&keys.wins, &keys.loses, &keys.stuck].into_iter().flatten().next() {
            Some(key) => Err(key
                .fault("this is for a game")
                .help("add `players = 2`. A puzzle has a `goal`")),
            None => Ok(None),
        };
    }
    if let Some(goal) = &keys.goal {
        return Err(goal
            .fault("a game has no `goal`")
            .help("say how it ends with `wins` or `loses`"));
    }
    let Some(stuck) = &keys.stuck else { return Ok(Some(Ending::Loses)) };
    let index = stuck.keyword("end for a player with no move", &["loses", "wins", "draws"])?;
    Ok(Some([Ending::Loses, Ending::Wins, Ending::Draws][index]))
}

/// Every word of every expression.
fn mentioned_words(keys: &Keys) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    let mut add = |text: Option<&At<String>>| texts.extend(text.map(|text| text.value.clone()));
    for each in &keys.moves {
        [&each.condition, &each.bindings, &each.when, &each.tap]
            .into_iter()
            .for_each(|it| add(it.as_ref()));
        each.assignments.clone().into_list().value.iter().for_each(|text| add(Some(text)));
    }
    for rule in &keys.rule {
        [rule.condition.as_ref(), rule.bindings.as_ref(), Some(&rule.must)]
            .into_iter()
            .for_each(&mut add);
    }
    [&keys.goal, &keys.wins, &keys.loses].into_iter().for_each(|text| add(text.as_ref()));
    keys.facts.0.iter().for_each(|(_, text)| add(Some(text)));
    let sayings = keys.moves.iter().map(|it| &it.say).chain(keys.rule.iter().map(|it| &it.say));
    let inside_braces = sayings.flat_map(|say| say.value.split("{{").skip(1));
    texts.extend(inside_braces.filter_map(|rest| rest.split("}}").next()).map(str::to_owned));
    let constants = keys
        .definitions
        .0
        .iter()
        .map(|(_, it)| it)
        .chain(keys.moves.iter().flat_map(|it| &it.cost));
    texts.extend(constants.filter_map(|given| given.value.0.text()).map(str::to_owned));
    let words =
        texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let mut words: Vec<_> = words.map(str::to_owned).collect();
    words.sort();
    words.dedup();
    words
}

/// The nodes, data, parameters, a genre's inputs and the named places. A later one hides an earlier.
fn own_names(keys: &Keys, parts: &Parts, cited: &Cited) -> Result<Bindings, Fault> {
    let mut names = Bindings::new();
    if let Some(Board::Graph(graph)) = parts.layout.as_ref().map(|layout| &layout.board) {
        let nodes = graph.nodes.iter().enumerate();
        names.extend(nodes.map(|(index, node)| (node.name.clone(), Spot::Node(index).into())));
    }
    for (name, given) in &keys.data.0 {
        Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
        names.push((name.value.clone(), given.value.0.clone()));
    }
    names.extend(cited.parameters.iter().cloned());
    for (name, _) in &keys.places.0 {
        let is_defined = keys.definitions.0.iter().any(|(known, _)| known.value == name.value);
        if is_defined || names.iter().any(|(known, _)| *known == name.value) {
            let message = format!(
                "`{}` is already a node or a parameter, or is under `[data]` or `[let]`",
                name.value
            );
            return Err(name.fault(message));
        }
    }
    names.extend(cited.inputs.iter().cloned());
    let places = parts.names.iter().enumerate();
    names.extend(places.map(|(index, name)| (name.clone(), Spot::Named(index).into())));
    names.retain(|(name, _)| is_name(name));
    Ok(names)
}

/// Those whose `if` is false.
fn leave_out_statements(keys: &mut Keys, compiler: &mut Compiler) -> Result<(), Fault> {
    let move_names = keys.moves.iter().filter_map(|each| each.name.as_ref());
    refuse_shared_names(move_names.chain(keys.rule.iter().filter_map(|rule| rule.name.as_ref())))?;
    for each in std::mem::take(&mut keys.moves) {
        if compiler.applies(each.condition.as_ref())? {
            keys.moves.push(each);
        }
    }
    for rule in std::mem::take(&mut keys.rule) {
        if compiler.applies(rule.condition.as_ref())? {
            keys.rule.push(rule);
        }
    }
    Ok(())
}

fn compile_side(
    player: usize,
    keys: &Keys,
    moves: &[Move],
    rules: &[Rule],
    compiler: &mut Compiler,
) -> Result<Side, Vec<Fault>> {
    compiler.extra_names = vec![(PLAYER.to_owned(), Partial::Known(Value::count(player)))];
    let moves = moves.iter().enumerate();
    let moves =
        all_or_faults(moves.map(|(index, each)| compiler.statement(|it| each.compile(index, it))));
    let rules = rules.iter().enumerate();
    let rules =
        all_or_faults(rules.map(|(index, each)| compiler.statement(|it| each.compile(index, it))));
    // These end the game for the other player.
    let ends = [(&keys.wins, Ending::Loses), (&keys.loses, Ending::Wins)];
    let ends = ends.into_iter().filter_map(|(text, ending)| Some((text.as_ref()?, ending)));
    let ends =
        all_or_faults(ends.map(|(text, ending)| Ok((compile_test(text, compiler)?, ending))));
    match (moves, rules, ends) {
        (Ok(moves), Ok(rules), Ok(ends)) => {
            Ok(Side { moves: moves.concat(), rules: rules.concat(), ends })
        }
        (moves, rules, ends) => {
            Err([moves.err(), rules.err(), ends.err()].into_iter().flatten().flatten().collect())
        }
    }
}

fn compile_test(text: &At<String>, compiler: &mut Compiler) -> Result<TermId, Fault> {
    let written = Written::parse(text)?;
    compiler.statement(|compiler| {
        let value = statements::test(&written, compiler)?;
        compiler.refuse_failure(&value)?;
        if let Some(truth) = value.truth().filter(|_| compiler.used_extras.is_empty()) {
            let warning = text.fault(format!("this is {truth} in every position"));
            compiler
                .warnings
                .push(warning.help("it reads no place. Off the board, `at` gives `none`"));
        }
        Ok(compiler.term_of(&value, &text.span))
    })
}

/// A genre's move or rule need not matter in every puzzle.
fn idle_statements(
    moves: &[Move],
    rules: &[Rule],
    sides: &[Side],
    terms: &[Term],
    cited: &Cited,
) -> Vec<Fault> {
    let is_never = |when: TermId| matches!(terms[when], Term::Constant(_));
    let mut warnings = Vec::new();
    for (index, each) in moves.iter().enumerate() {
        let cases = sides.iter().flat_map(|side| &side.moves);
        let mut possible = cases.filter(|case| !case.when.is_some_and(is_never));
        if possible.all(|case| case.caption.statement != index) {
            let warning = each.statement.say.fault("this move can never be made");
            warnings.push(warning.help("its `for` matches nothing, or its `when` is always false"));
        }
    }
    for (index, rule) in rules.iter().enumerate() {
        if sides.iter().flat_map(|side| &side.rules).all(|case| case.caption.statement != index) {
            let warning = rule.statement.say.fault("this rule does nothing");
            warnings.push(warning.help("its `for` matches nothing, or its `must` is always true"));
        }
    }
    warnings.retain(|warning| !cited.is_in_genre(&warning.span));
    warnings
}

fn misplaced_keys(keys: &Keys, mentions: &[String]) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for (table, entries) in
        [("places", &keys.places), ("data", &keys.data), ("let", &keys.definitions)]
    {
        for (name, _) in &entries.0 {
            if TOP_KEYS.contains(&name.value.as_str()) && !mentions.contains(&name.value) {
                warnings.push(misplaced_key(name, table));
            }
        }
    }
    warnings
}
