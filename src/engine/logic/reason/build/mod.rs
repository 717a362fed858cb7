//! What only the build asks of the reasoning: candidates, a whole deduction, and a grade.

mod candidates;
mod deduce;
mod grade;
#[cfg(test)]
mod hint_tests;
#[cfg(test)]
mod tests;
