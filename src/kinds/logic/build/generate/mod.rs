//! Makes puzzles of any genre that has a `[generate]` table.
//!
//! 1. `recipe` reads the table, and `request` settles the size and the options.
//! 2. `steps` carries out its steps, which leave a `sheet` of names. They choose by `luck`, by
//!    solving what is `posed`, and by cutting the board into `pieces`. `typing` writes the genre's inputs.
//! 3. `attempt` changes those choices where the reasoning gets stuck, until it is not.
//! 4. `clues` takes away what the puzzle can do without. `owners` finds what each adds to the model.

mod attempt;
mod clues;
mod luck;
mod owners;
mod pieces;
mod posed;
mod recipe;
mod request;
mod sheet;
mod steps;
mod typing;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use crate::engine::build::Grade;
use crate::fixture::genre::Home;
use crate::fixture::{Dice, Draft, Drafts, Generated, GenreRequest, Order, Refusal};
use crate::source::{Diagnostic, Text};
use posed::Posed;
use recipe::Recipe;
use request::Settings;

struct Job<'a> {
    request: &'a GenreRequest,
    order: &'a Order<'a>,
    recipe: Recipe,
    settings: Settings,
    /// The puzzles that attempts share, each with its keys.
    memory: Mutex<Vec<Remembered>>,
    /// The most steps that a draft has got past, and one more if its clues then had a solution.
    reached: AtomicUsize,
}

type Remembered = (Option<String>, Arc<Posed>);

pub fn run(request: &GenreRequest, order: &Order) -> Generated {
    let text = &request.genre.text;
    let recipe =
        Recipe::read(&text.content).map_err(|faults| Refusal::Failed(text.errors(faults)))?;
    let Some(mut recipe) = recipe else {
        let name = &request.genre.name;
        let problem = Diagnostic::general(format!("there is no generator for `{name}`"));
        let help = "its genre has no `[generate]` table, to say how clues follow from a solution";
        return Err(Refusal::Usage(problem.help(help)));
    };
    let settings = Settings::settle(request, order.grade, &mut recipe)?;
    let memory = Mutex::default();
    order.fill(&Job { request, order, recipe, settings, memory, reached: AtomicUsize::new(0) })
}

impl Job<'_> {
    /// What every draft came up against, if none had a solution.
    fn obstacle(&self) -> Option<String> {
        let reached = self.reached.load(Ordering::Relaxed);
        if reached > self.recipe.steps.len() {
            return None;
        }
        let Text { name, content, .. } = &self.request.genre.text;
        if self.request.genre.home == Home::BuiltIn {
            return Some("no board of this size and these options had a solution".to_owned());
        }
        Some(match self.recipe.steps.get(reached) {
            Some(step) => {
                let line = 1 + content[..step.span.start].matches('\n').count();
                format!("no draft got past the step at {name}:{line}")
            }
            None => format!("the clues that the steps make never kept the rules of {name}"),
        })
    }
}

impl Drafts for Job<'_> {
    const PATIENCE: u64 = 24;

    fn advice(&self, wanted: Grade) -> String {
        if let Some(obstacle) = self.obstacle() {
            return obstacle;
        }
        let advice = match wanted {
            Grade::Easy => "direct steps seldom solve a large board: try a smaller --size",
            _ => "a small board is seldom so hard, and a large one is slow: try another --size",
        };
        match self.request.extra_clues {
            0 => advice.to_owned(),
            _ => {
                "it may not have so many clues to give back: ask for fewer --extra-clues".to_owned()
            }
        }
    }

    fn flags(&self) -> String {
        self.settings.flags.clone()
    }

    fn draft(&self, _: Grade, dice: &mut Dice) -> Result<Option<Draft>, Vec<Diagnostic>> {
        attempt::run(self, dice)
    }
}
