//! Parses each `[[move]]` and `[[rule]]`, and compiles it into its cases.

use super::compile::{Compiler, Outcome, Partial, Tail};
use super::keys;
use crate::base::fault::Fault;
use crate::engine::states::program::Effect;
use crate::engine::states::{self, Caption, TermId};
use crate::expr::build::syntax::{Assignment, Clause, Node};
use crate::expr::build::{Expression, Value};
use crate::fixture::authored::{self, Saying, Written, locate};
use crate::kinds::moves::play::puzzle::Phrase;
use crate::source::At;

/// What a move and a rule both have.
pub struct Statement {
    pub say: At<String>,
    pub summary: Option<String>,
    pub tail: Tail,
    saying: Saying,
}

pub struct Move {
    pub statement: Statement,
    pub when: Option<Written>,
    why: Option<String>,
    /// Each one's target and value, and its own clauses.
    pub assignments: Vec<([Expression; 2], Tail)>,
    pub cost: Option<Written>,
    tap: Option<Written>,
}

pub struct Rule {
    pub statement: Statement,
    must: Written,
}

impl Statement {
    fn parse(
        say: &At<String>,
        summary: Option<&String>,
        bindings: Option<&At<String>>,
    ) -> Outcome<Self> {
        let tail = Tail::parse(bindings)?;
        Ok(Self { say: say.clone(), summary: summary.cloned(), tail, saying: Saying::read(say)? })
    }

    /// Whether its words are the same for every binding.
    pub fn is_plain(&self) -> bool {
        self.saying.0.len() == 1
    }

    pub fn phrase(&self) -> Phrase {
        let mut pieces: Vec<_> =
            self.saying.0.iter().map(|(text, _)| text.replace('\n', " ")).collect();
        pieces[0] = pieces[0].trim_start().to_owned();
        let last = pieces.last_mut().expect("a saying has some text");
        last.truncate(last.trim_end().len());
        Phrase { pieces, why: None }
    }

    /// Of the case whose names the compiler has bound.
    fn caption(&self, statement: usize, compiler: &mut Compiler) -> Outcome<Caption> {
        let mut bound = Vec::new();
        for (_, value) in compiler.bound.clone() {
            bound.push(compiler.term_of(&value, &self.tail.text.span));
        }
        let mut shown = Vec::new();
        for written in self.saying.0.iter().filter_map(|(_, written)| written.as_ref()) {
            shown.push(wanted_term(written, compiler)?);
        }
        Ok(Caption { statement, bound, shown, taps: None })
    }
}

/// Of an expression that no test can keep from being worked out.
fn wanted_term(written: &Written, compiler: &mut Compiler) -> Outcome<TermId> {
    let value = compiler.compile(written)?;
    compiler.refuse_failure(&value)?;
    Ok(compiler.term_of(&value, &written.text.span))
}

/// A list of places would always count as true, so one is a slip.
pub fn test(written: &Written, compiler: &mut Compiler) -> Outcome {
    match compiler.compile(written)? {
        Partial::Known(list @ Value::List(_))
            if list.items().is_some_and(|it| it.iter().any(|it| it.spot().is_some())) =>
        {
            let fault = list.mismatch("a test that is true or false").at(&written.text.span);
            Err(fault.help("compare it with `==`, or write `all(…)` or `any(…)` around it"))
        }
        value => Ok(value),
    }
}

impl Move {
    pub fn parse(keys: &keys::Move) -> Outcome<Self> {
        let mut assignments = Vec::new();
        for text in keys.assignments.clone().into_list().value {
            let Assignment { target, value, clauses } =
                Assignment::parse(&text.value).map_err(|fault| locate(&text, fault))?;
            assignments.push(([target, value], Tail { text, clauses }));
        }
        Ok(Self {
            statement: Statement::parse(&keys.say, keys.summary.as_ref(), keys.bindings.as_ref())?,
            when: keys.when.as_ref().map(Written::parse).transpose()?,
            why: keys.why.clone(),
            assignments,
            cost: keys.cost.as_ref().map(parse_cost).transpose()?,
            tap: keys.tap.as_ref().map(Written::parse).transpose()?,
        })
    }

    pub fn phrase(&self) -> Phrase {
        Phrase { why: self.why.clone(), ..self.statement.phrase() }
    }

    pub fn compile(&self, index: usize, compiler: &mut Compiler) -> Outcome<Vec<states::Move>> {
        let mut cases = Vec::new();
        compiler.each_case(&self.statement.tail, &mut |compiler, clauses| {
            let mut when = None;
            if let Some(written) = &self.when {
                let value = test(written, compiler)?;
                match value.truth() {
                    Some(false) => {
                        let never = compiler.term_of(&value, &written.text.span);
                        cases.extend(self.refused_case(index, clauses, never, compiler));
                        return Ok(());
                    }
                    Some(true) => {}
                    None => when = Some(compiler.term_of(&value, &written.text.span)),
                }
            }
            let caption = self.caption(index, compiler)?;
            let effects = self.effects(compiler)?;
            let cost = self.cost_term(compiler)?;
            cases.push(states::Move { clauses: clauses.to_vec(), when, effects, cost, caption });
            Ok(())
        })?;
        Ok(cases)
    }

    fn caption(&self, index: usize, compiler: &mut Compiler) -> Outcome<Caption> {
        let taps = self.tap.as_ref().map(|tap| wanted_term(tap, compiler)).transpose()?;
        Ok(Caption { taps, ..self.statement.caption(index, compiler)? })
    }

    /// A binding that can never be made is kept only to tell a learner `why`. Its words may need a
    /// place that is not there, and then it is left out.
    fn refused_case(
        &self,
        index: usize,
        clauses: &[states::Clause],
        never: TermId,
        compiler: &mut Compiler,
    ) -> Option<states::Move> {
        self.why.as_ref()?;
        let caption = self.caption(index, compiler).ok()?;
        let clauses = clauses.to_vec();
        Some(states::Move { clauses, when: Some(never), effects: Vec::new(), cost: None, caption })
    }

    /// Whether its `for` takes each group of places in just one of its orders.
    pub fn has_no_order(&self) -> bool {
        const GROUPS: [&str; 5] = ["neighbours", "pairs", "subsets", "windows", "boxes"];
        let mut sources = self.statement.tail.clauses.iter().filter_map(|clause| match clause {
            Clause::For(_, source) => Some(&source.node),
            Clause::If(_) => None,
        });
        let name = match (sources.next(), sources.next()) {
            (Some(Node::Name(name)), None) => name,
            (Some(Node::Call(name, _)), None) => &name.text,
            _ => return false,
        };
        self.tap.is_none() && GROUPS.contains(&name.as_str())
    }

    fn effects(&self, compiler: &mut Compiler) -> Outcome<Vec<Effect>> {
        let mut effects = Vec::new();
        for ([target, value], tail) in &self.assignments {
            compiler.each_case(tail, &mut |compiler, clauses| {
                let target = compiler.compile_part(&tail.text, target)?;
                let value = compiler.compile_part(&tail.text, value)?;
                effects.push(Effect { clauses: clauses.to_vec(), target, value });
                Ok(())
            })?;
        }
        Ok(effects)
    }

    fn cost_term(&self, compiler: &mut Compiler) -> Outcome<Option<TermId>> {
        let Some(written) = &self.cost else { return Ok(None) };
        Ok(match compiler.compile(written)? {
            Partial::Known(cost) if cost.number() == Some(1.into()) => None,
            cost => Some(compiler.term_of(&cost, &written.text.span)),
        })
    }
}

fn parse_cost(given: &At<crate::source::Constant>) -> Result<Written, Fault> {
    let cost = &given.value.0;
    let is_positive = cost.number().is_some_and(|cost| cost.is_whole() && cost > 0.into());
    if cost.text().is_none() && !is_positive {
        return Err(cost
            .mismatch("a positive whole number, or an expression in quotes")
            .at(&given.span));
    }
    Written::of_constant(given)
}

impl Rule {
    pub fn parse(keys: &authored::Rule) -> Outcome<Self> {
        let statement = Statement::parse(&keys.say, keys.summary.as_ref(), keys.bindings.as_ref())?;
        Ok(Self { statement, must: Written::parse(&keys.must)? })
    }

    pub fn compile(&self, index: usize, compiler: &mut Compiler) -> Outcome<Vec<states::Rule>> {
        let mut cases = Vec::new();
        compiler.each_case(&self.statement.tail, &mut |compiler, clauses| {
            let value = test(&self.must, compiler)?;
            if value.truth() != Some(true) {
                let must = compiler.term_of(&value, &self.must.text.span);
                let caption = self.statement.caption(index, compiler)?;
                cases.push(states::Rule { clauses: clauses.to_vec(), must, caption });
            }
            Ok(())
        })?;
        Ok(cases)
    }
}
