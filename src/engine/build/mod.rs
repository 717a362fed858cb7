//! What only the build needs of any search: shares of a budget, counts, grades and threads.

mod budget;
mod count;
mod dice;
mod grade;
mod tasks;

pub use count::{Count, Total};
pub use dice::Dice;
pub use grade::Grade;
pub use tasks::{Meter, run_in_order};
