//! The rules, the figure and the builder.

pub mod builder;
pub mod figure;
pub mod hint;
pub mod look;
mod names;
pub mod puzzle;
mod rules;
pub mod walkthrough;

use serde::{Deserialize, Serialize};

use crate::play::builder::{Builder, Goal};
use crate::play::stepper::Tour;
use crate::play::widget::{Spec, Widget};
use builder::{LogicKit, Task};
use puzzle::Entry;
use walkthrough::Walkthrough;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    Builder { task: Task, goal: Option<Goal<Vec<Entry>>> },
    Walkthrough(Walkthrough),
}

impl Spec for Widgets {
    const MODULE: &'static str = "logic";

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Builder { task, goal } => {
                let goal = goal.map(|goal| goal.map(|entries| task.solution_of(entries)));
                Box::new(Builder::new(LogicKit::new(task), goal))
            }
            Self::Walkthrough(walkthrough) => Box::new(Tour::new(walkthrough)),
        }
    }
}
