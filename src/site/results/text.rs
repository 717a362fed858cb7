//! Results for a terminal: a table for each lesson, its open answers, and what was hard.

use super::Results;
use super::judge::{Column, Mark, State};
use crate::lesson::Exercise;

const LEGEND: &str = "\
Each cell has the attempts and then the hints, after ✓ for done, · for started, ? for a `done` that
no saved position confirms, or `old` for work on an older version of the exercise.\n";

pub fn write(results: &Results) -> String {
    let names: Vec<_> = results.learners.iter().map(|name| printable(name)).collect();
    let mut text = String::new();
    for columns in results.columns.chunk_by(|one, other| one.lesson.url == other.lesson.url) {
        text += &format!("{}\n\n{}\n", printable(&columns[0].lesson.title), table(columns, &names));
        for column in columns {
            let Exercise { id, ask, .. } = column.exercise;
            let title = if ask.is_empty() { id.clone() } else { format!("{id}: {ask}") };
            text += &format!("  {:>2}. {}\n", column.number, printable(&title));
            for (name, mark) in names.iter().zip(&column.marks) {
                let answer = mark.as_ref().filter(|_| column.exercise.is_open).map(Mark::text);
                if let Some(answer) = answer.filter(|answer| !answer.is_empty()) {
                    text += &format!("        {name}: {}\n", printable(&answer));
                }
            }
        }
        text.push('\n');
    }
    let hard = results.hard();
    if !hard.is_empty() {
        text += "Found hard\n";
        for column in hard {
            let (struggled, tried) = (column.struggled(), column.tried());
            text +=
                &format!("  {}: {struggled} of {tried} struggled\n", printable(&column.heading()));
        }
        text.push('\n');
    }
    if results.columns.is_empty() {
        return format!("No work on this site's exercises came from {}.\n", names.join(", "));
    }
    text + LEGEND
}

fn table(columns: &[Column], names: &[String]) -> String {
    let mut head = vec!["Name".to_owned(), "Done".to_owned()];
    head.extend(columns.iter().map(|column| column.number.to_string()));
    let mut rows = vec![head];
    for (learner, name) in names.iter().enumerate() {
        let marks = columns.iter().map(|column| column.marks[learner].as_ref());
        let done = marks.clone().flatten().filter(|mark| mark.state == State::Done).count();
        let start = [name.clone(), format!("{done}/{}", columns.len())];
        rows.push(start.into_iter().chain(marks.map(cell)).collect());
    }
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}"));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn cell(mark: Option<&Mark>) -> String {
    let Some(Mark { state, work }) = mark else { return String::new() };
    let sign = match state {
        State::Older => return "old".to_owned(),
        State::Started => '·',
        State::Unconfirmed => '?',
        State::Done => '✓',
    };
    format!("{sign}{}/{}", work.attempts, work.hints)
}

/// A learner's text cannot move the cursor, or start a line of its own.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
