//! Results for a spreadsheet, with a row for each learner.

use super::Results;
use crate::base::words::Words;

/// Without it, Excel reads any script but Latin wrongly.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A spreadsheet works out a cell that starts so.
const FORMULA_STARTS: &str = "=+-@＝＋－＠";
/// A cell of only these and digits would become a number or a date.
const NUMBER_MARKS: &str = " .,:/%$()eE-";

pub fn write(results: &Results, words: &Words) -> String {
    let mut head = vec![say!(words, "classroom.name"), say!(words, "classroom.total")];
    for column in &results.columns {
        let heading = column.heading();
        head.push(heading.clone());
        head.push(say!(words, "classroom.attempts-of", exercise = heading));
        head.push(say!(words, "classroom.hints-of", exercise = heading));
        if column.exercise.is_open {
            head.push(say!(words, "classroom.answer-of", exercise = heading));
        }
    }
    let mut rows: Vec<Vec<String>> = vec![head.iter().map(|cell| text(cell)).collect()];
    for (learner, name) in results.learners.iter().enumerate() {
        let mut row = vec![text(name), results.done_by(learner).to_string()];
        for column in &results.columns {
            let width = if column.exercise.is_open { 4 } else { 3 };
            let cells = column.marks[learner].as_ref().map_or_else(Default::default, |mark| {
                let state = text(words.get(mark.state.key()));
                [
                    state,
                    mark.work.attempts.to_string(),
                    mark.work.hints.to_string(),
                    text(&mark.text()),
                ]
            });
            row.extend(cells.into_iter().take(width));
        }
        rows.push(row);
    }
    rows.iter().fold(BYTE_ORDER_MARK.to_string(), |csv, row| csv + &row.join(",") + "\r\n")
}

/// A cell that stays text.
fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(|c| FORMULA_STARTS.contains(c));
    let is_number = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || NUMBER_MARKS.contains(c));
    let guard = if is_formula || is_number { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
