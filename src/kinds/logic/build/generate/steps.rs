//! Carries out a recipe's steps, or does so again with one of their choices changed.

use std::rc::Rc;
use std::sync::Arc;

use super::attempt::{Attempt, Outcome, Stop};
use super::luck::{Dealer, Luck};
use super::pieces::{self, Cutter, Pieces};
use super::posed::Posed;
use super::recipe::{Action, Rules, Step};
use super::sheet::Sheet;
use super::typing;
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::engine::logic::Filling;
use crate::engine::logic::reason::build::{Location, Sampler, nearest};
use crate::expr::build::Value;
use crate::fixture::authored::Written;
use crate::kinds::logic::build::expand::Expander;
use crate::play::board::{Grid, Spot};

/// What an expression's step costs in the attempt's budget.
pub const STEP_COST: usize = 12;
/// A change of luck falls on one of this many places nearest to its focus.
const NEAR_PLACES: usize = 5;

/// A step that has been carried out.
#[derive(Clone)]
pub struct Done {
    luck: Luck,
    /// The places whose luck mattered.
    consulted: Vec<Location>,
    choice: Choice,
    /// As it left it.
    pub sheet: Sheet,
}

#[derive(Clone)]
enum Choice {
    None,
    Filling(Arc<Posed>, Filling),
    Pieces(Vec<Point>, Pieces),
}

#[derive(Clone, Copy)]
enum How<'a> {
    Afresh,
    /// It chooses otherwise near this place.
    Changing(&'a Done, Location),
    /// An earlier step has changed near this place, and it keeps what it can.
    Following(&'a Done, Location),
}

impl Done {
    pub fn can_change(&self) -> bool {
        !self.consulted.is_empty() || !matches!(self.choice, Choice::None)
    }

    pub fn solution(&self) -> Option<(&Posed, &[usize])> {
        let Choice::Filling(posed, filling) = &self.choice else { return None };
        Some((posed, filling))
    }
}

impl Attempt<'_> {
    pub fn all_steps(&mut self) -> Outcome<Vec<Rc<Done>>> {
        let mut steps = Vec::new();
        for step in &self.job.recipe.steps {
            let sheet = self.sheet_after(&steps);
            steps.push(Rc::new(self.carry_out(step, sheet, How::Afresh)?));
            self.reach(steps.len());
        }
        Ok(steps)
    }

    pub fn changed_steps(
        &mut self,
        old: &[Rc<Done>],
        changed: usize,
        focus: Location,
    ) -> Outcome<Vec<Rc<Done>>> {
        let mut steps = old[..changed].to_vec();
        for (index, step) in self.job.recipe.steps.iter().enumerate().skip(changed) {
            let how = if index == changed { How::Changing } else { How::Following };
            let sheet = self.sheet_after(&steps);
            steps.push(Rc::new(self.carry_out(step, sheet, how(&old[index], focus))?));
        }
        Ok(steps)
    }

    /// A `draw` or a `set` once more, with the same luck.
    pub fn repeat(&mut self, step: &Step, done: &Done, sheet: Sheet) -> Outcome<Sheet> {
        Ok(self.carry_out(step, sheet, How::Following(done, [0, 0]))?.sheet)
    }

    pub fn sheet_after(&self, steps: &[Rc<Done>]) -> Sheet {
        let settings = &self.job.settings;
        let blank = || Sheet::blank(settings.size, settings.names.clone());
        steps.last().map_or_else(blank, |done| done.sheet.clone())
    }

    fn luck(&mut self, how: How) -> Luck {
        match how {
            How::Afresh => Luck { seed: self.dice.roll(), changed: Default::default() },
            How::Changing(old, focus) if matches!(old.choice, Choice::None) => {
                let near = nearest(&old.consulted, focus, self.dice);
                let mut luck = old.luck.clone();
                let rank = if self.dice.below(2) == 0 { 0 } else { self.dice.below(NEAR_PLACES) };
                luck.changed.insert(old.consulted[near[rank % near.len()]], self.dice.roll());
                luck
            }
            How::Changing(old, _) | How::Following(old, _) => old.luck.clone(),
        }
    }

    fn carry_out(&mut self, step: &Step, mut sheet: Sheet, how: How) -> Outcome<Done> {
        let luck = self.luck(how);
        let solved = Rc::clone(&sheet.solved);
        let dealer = Dealer::new(&luck, &solved);
        let mut expander = sheet.expander(&self.job.recipe);
        expander.extension = Some(&dealer);
        let choice = self.act(step, &mut expander, &mut sheet, how);
        self.budget.spend(STEP_COST * expander.steps() as usize);
        if dealer.was_empty.get() {
            return Err(Stop::Discard);
        }
        let consulted = dealer.consulted();
        Ok(Done { choice: choice?, consulted, luck, sheet })
    }

    fn act(
        &mut self,
        step: &Step,
        expander: &mut Expander,
        sheet: &mut Sheet,
        how: How,
    ) -> Outcome<Choice> {
        match &step.action {
            Action::Solve { odds, .. } => {
                let posed = match how {
                    How::Changing(Done { choice: Choice::Filling(posed, _), .. }, _) => {
                        Arc::clone(posed)
                    }
                    _ => self.pose(step, expander, sheet)?,
                };
                if posed.model.sizes.iter().max().is_some_and(|most| odds.len() > *most) {
                    let message = "`odds` has more numbers than there are values";
                    return Err(Fault::new(step.span.clone(), message).into());
                }
                let filling = self.solve(&posed, odds, how).ok_or(Stop::Discard)?;
                sheet.solved = Rc::new(posed.filled(&filling));
                return Ok(Choice::Filling(posed, filling));
            }
            Action::Cut { sizes: written, must } | Action::Reshape { start: written, must } => {
                let grid = sheet.grid().map_err(|fault| fault.at(&written.text.span))?;
                let cells: Vec<_> = grid.cells().collect();
                let pieces = self.divide(&step.action, &cells, must.as_ref(), expander, how)?;
                sheet.draw(&step.name, labelled(grid, &cells, &pieces)?);
                return Ok(Choice::Pieces(cells, pieces));
            }
            Action::Draw(written) => {
                let grid = sheet.grid().map_err(|fault| fault.at(&written.text.span))?;
                let squares = for_each_square(grid, written, expander)?;
                sheet.draw(&step.name, rows_of(&squares, grid)?);
            }
            Action::Set(written) => sheet.set(&step.name, expander.work_out(written)?),
            Action::Require(test) if is_true(&expander.work_out(test)?) => {}
            Action::Require(_) => return Err(Stop::Discard),
        }
        Ok(Choice::None)
    }

    fn pose(&mut self, step: &Step, expander: &mut Expander, sheet: &Sheet) -> Outcome<Arc<Posed>> {
        let recipe = &self.job.recipe;
        let Action::Solve { rules: Some(rules), .. } = &step.action else {
            return self.read_often(&typing::keys(sheet, recipe));
        };
        if std::ptr::eq(step, &recipe.steps[0]) && rules.walls.is_none() {
            return self.remembering(None, |attempt| attempt.pose_rules(rules, expander, sheet));
        }
        self.pose_rules(rules, expander, sheet).map(Arc::new)
    }

    fn pose_rules(
        &mut self,
        rules: &Rules,
        expander: &mut Expander,
        sheet: &Sheet,
    ) -> Outcome<Posed> {
        let size = self.job.settings.size;
        let mut grid = Grid { width: size.width, height: size.height, walls: Vec::new() };
        if let Some(test) = &rules.walls {
            let before = sheet.grid().map_err(|fault| fault.at(&test.text.span))?;
            let tests = for_each_square(before, test, expander)?;
            let squares = Point::all_within(before.width, before.height).zip(tests);
            grid.walls = squares.filter(|(_, test)| is_true(test)).map(|(wall, _)| wall).collect();
        }
        let posed = Posed::of_rules(rules, grid, sheet, &self.job.recipe)?;
        self.pay_for(&posed);
        Ok(posed)
    }

    fn solve(&mut self, posed: &Posed, odds: &[usize], how: How) -> Option<Filling> {
        let Posed { model, locations, .. } = posed;
        let mut sampler = Sampler { model, odds, locations, dice: self.dice };
        match how {
            _ if locations.is_empty() => None,
            How::Afresh => sampler.sample(&mut self.budget),
            How::Changing(old, focus) => sampler.change(old.solution()?.1, focus, &mut self.budget),
            How::Following(old, focus) => {
                let (other, filling) = old.solution()?;
                sampler.mend(&posed.carry_over(other, filling), focus, &mut self.budget)
            }
        }
    }

    fn divide(
        &mut self,
        action: &Action,
        cells: &[Point],
        must: Option<&Written>,
        expander: &mut Expander,
        how: How,
    ) -> Outcome<Pieces> {
        let mut pieces = Vec::new();
        let mut sizes = Vec::new();
        match action {
            Action::Cut { sizes: written, .. } => sizes = read_sizes(written, expander)?,
            Action::Reshape { start, .. } => pieces = read_pieces(start, cells, expander)?,
            _ => unreachable!("only these two make pieces"),
        }
        let mut focus = None;
        let mut is_new = true;
        if let How::Changing(old, at) | How::Following(old, at) = how
            && let Choice::Pieces(old_cells, old_pieces) = &old.choice
            && old_cells == cells
        {
            pieces.clone_from(old_pieces);
            is_new = false;
            focus = matches!(how, How::Changing(..)).then_some(at);
        }
        let places: Vec<Value> = cells.iter().map(|cell| Spot::Cell(*cell).into()).collect();
        let mut fits = |piece: &[usize]| {
            let Some(must) = must else { return Ok(true) };
            let piece = Value::list(piece.iter().map(|cell| places[*cell].clone()).collect())?;
            Ok(is_true(&expander.work_out_for("piece", piece, must)?))
        };
        let mut cutter = Cutter::new(cells, &mut fits, self.dice);
        if matches!(action, Action::Cut { .. }) {
            let kept = match focus {
                Some(focus) => cutter.without_some(&pieces, focus),
                None => cutter.fitting(&pieces)?,
            };
            return Ok(cutter.cut_rest(kept, &sizes)?);
        }
        match focus {
            Some(focus) => cutter.reshape_at(&mut pieces, focus)?,
            None if is_new => cutter.reshape(&mut pieces)?,
            None => {}
        }
        if cutter.fitting(&pieces)?.len() < pieces.len() { Err(Stop::Discard) } else { Ok(pieces) }
    }
}

fn is_true(value: &Value) -> bool {
    value.truth() == Some(true)
}

/// In reading order, walls too.
fn for_each_square(
    grid: &Grid,
    written: &Written,
    expander: &mut Expander,
) -> Result<Vec<Value>, Fault> {
    let mut values = Vec::new();
    for square in Point::all_within(grid.width, grid.height) {
        let value = expander.work_out_for("c", Spot::Cell(square).into(), written)?;
        if matches!(value, Value::List(_) | Value::Table(_)) {
            return Err(value
                .mismatch("a number, text, true, false or none")
                .at(&written.text.span));
        }
        values.push(value);
    }
    Ok(values)
}

fn rows_of(squares: &[Value], grid: &Grid) -> Result<Value, Fault> {
    let rows = squares.chunks(grid.width as usize).map(|row| Value::list(row.to_vec()));
    Value::list(rows.collect::<Result<_, _>>()?)
}

/// The pieces are lettered in the order of their first cells.
fn labelled(grid: &Grid, cells: &[Point], pieces: &Pieces) -> Result<Value, Fault> {
    let mut in_order: Vec<_> = pieces.iter().collect();
    in_order.sort_by_key(|piece| piece.iter().min());
    let mut squares = vec![Value::None; (grid.width * grid.height) as usize];
    for (index, piece) in in_order.into_iter().enumerate() {
        let label = Value::from(pieces::label(index));
        for &cell in piece {
            squares[grid.index_of(cells[cell])] = label.clone();
        }
    }
    rows_of(&squares, grid)
}

fn read_sizes(written: &Written, expander: &mut Expander) -> Result<Vec<usize>, Fault> {
    let list = expander.work_out(written)?;
    let size =
        |item: &Value| usize::try_from(item.number()?.to_i64()?).ok().filter(|size| *size > 0);
    match list.items().and_then(|items| items.iter().map(size).collect::<Option<Vec<_>>>()) {
        Some(sizes) if !sizes.is_empty() => Ok(sizes),
        _ => Err(list.mismatch("a list of sizes, such as [2, 2, 3]").at(&written.text.span)),
    }
}

fn read_pieces(
    written: &Written,
    cells: &[Point],
    expander: &mut Expander,
) -> Result<Pieces, Fault> {
    let lists = expander.expand(written)?;
    let index = |item: &Value| match item.spot()? {
        Spot::Cell(cell) => cells.binary_search(&cell).ok(),
        _ => None,
    };
    let piece = |list: &Value| list.items()?.iter().map(index).collect::<Option<Vec<_>>>();
    let pieces =
        lists.items().and_then(|lists| lists.iter().map(piece).collect::<Option<Pieces>>());
    let mut pieces = pieces.unwrap_or_default();
    pieces.retain(|piece| !piece.is_empty());
    let mut all = pieces.concat();
    all.sort_unstable();
    if !all.into_iter().eq(0..cells.len()) {
        let fault = written.text.fault("these must be lists of cells, with each cell in just one");
        return Err(fault.help("`rows` is such a list"));
    }
    Ok(pieces)
}
