//! Reads a question that is a table with blanks, whose rows are a family's or a folder's puzzles.

use std::sync::Arc;

use super::answer::Resolver;
use super::marking::{Marking, QuestionType};
use super::{number, word};
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::expr::build::Value;
use crate::fixture::Fixture;
use crate::lesson::embed::audit_cell;
use crate::lesson::facts::{Column, Rows};
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::table::{Blank, BlankKey, Cell, TableKey};
use crate::scene::Html;
use crate::source::{At, Table, TextOr, limits};

/// A cell as the build knows it.
struct Entry {
    value: At<Value>,
    is_blank: bool,
    is_proved: bool,
}

pub fn read(
    keys: &mut Table,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let names = keys.require::<At<TextOr<Vec<At<String>>>>>("use")?.into_list();
    let rows = Rows::read(&names, keys, prose.lookup)?;
    let Some(columns) = Column::take_all(keys)? else {
        let slip = keys.misspelt(&["columns"]);
        return Err(slip.unwrap_or_else(|| keys.fault("a table needs `columns`")).into());
    };
    let heads = columns.iter().map(|column| Html::trusted(column.head_html(prose))).collect();
    let names: Vec<_> = columns.iter().map(|column| column.head_text(prose.lookup)).collect();
    let mut key = TableKey { heads, rows: Vec::new(), blanks: Vec::new() };
    let mut answers = Vec::new();
    let mut is_proved = true;
    for row in &rows.fixtures {
        let mut entries = Vec::new();
        for column in &columns {
            entries.push(read_entry(column, row, prose, resolver)?);
        }
        for entry in entries.iter().filter(|entry| entry.is_blank) {
            answers.push(entry.value.value.to_string());
            is_proved &= entry.is_proved;
        }
        add_row(&mut key, &names, &entries, row.parameters.len(), prose.words)?;
    }
    if answers.is_empty() {
        let fault = columns[0].value.fault("this table has no blank to fill in");
        return Err(fault.help("give a column `blank = true`, or a test such as \"n > 3\"").into());
    }
    let answer = answers.join(", ");
    Ok(Marking {
        question_type: QuestionType::Table,
        key: Key::Table(key),
        meaning: answer.clone(),
        answer,
        is_proved,
    })
}

fn read_entry(
    column: &Column,
    row: &Arc<Fixture>,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Entry, Vec<Fault>> {
    let text = &column.value;
    let found = Rows::cell(text, row, prose.lookup)?;
    let is_proved = found.is_proved();
    let is_blank = match &column.blank {
        Some(test) => Rows::test(test, row, prose.lookup)?,
        None => false,
    };
    if !is_blank {
        audit_cell(text, row, &found, prose);
    }
    let value = if is_blank { resolver.accept(found, text)? } else { found.value };
    Ok(Entry { value: text.with(value), is_blank, is_proved })
}

/// `names` are the columns' heads, as plain text.
fn add_row(
    key: &mut TableKey,
    names: &[String],
    entries: &[Entry],
    parameters: usize,
    words: &Words,
) -> Result<(), Fault> {
    let mut givens = Vec::new();
    for (name, entry) in names.iter().zip(entries).filter(|(_, entry)| !entry.is_blank) {
        givens.push(say!(
            words,
            "question.table.given",
            name = name,
            value = entry.value.value.in_words(words)
        ));
    }
    // As many columns as there are parameters tell one row from the rest.
    givens.truncate(parameters.max(1));
    let mut cells = Vec::new();
    for (column, Entry { value, is_blank, .. }) in names.iter().zip(entries) {
        let text = value.value.in_words(words);
        if !is_blank {
            cells.push(Cell::Given(Html::text(&text)));
            continue;
        }
        if key.blanks.len() == limits::MAX_CASES {
            return Err(value.fault(format!("a table has at most {} blanks", limits::MAX_CASES)));
        }
        let label = if givens.is_empty() {
            say!(words, "question.table.cell-by-row", column = column, row = key.rows.len() + 1)
        } else {
            say!(words, "question.table.cell", column = column, givens = words.list(&givens))
        };
        cells.push(Cell::Blank(key.blanks.len()));
        key.blanks.push(Blank { label, answer: text, key: blank_key(value, words)? });
    }
    key.rows.push(cells);
    Ok(())
}

fn blank_key(cell: &At<Value>, words: &Words) -> Result<BlankKey, Fault> {
    let value = &cell.value;
    let spellings = match value {
        Value::Number(right) | Value::Decimal(right) => {
            number::check_length(right).map_err(|message| cell.fault(message))?;
            return Ok(BlankKey::Number(number::key(vec![right.clone()], words)));
        }
        Value::NotProved => return yes_or_no_key(false, cell, words),
        Value::Bool(truth) => return yes_or_no_key(*truth, cell, words),
        Value::Tie(names) => names.to_vec(),
        Value::Text(_) | Value::Word(_) | Value::None => vec![value.in_words(words)],
        _ => {
            let message = format!("a blank takes a number or a word, and this is {}", value.sort());
            return Err(cell.fault(message));
        }
    };
    let spellings: Vec<_> = spellings.into_iter().map(|text| cell.with(text)).collect();
    Ok(BlankKey::Word(word::key(&spellings, &[], false)?))
}

fn yes_or_no_key(truth: bool, cell: &At<Value>, words: &Words) -> Result<BlankKey, Fault> {
    let spellings = |truth: bool| {
        let key = if truth { "question.true" } else { "question.false" };
        [Value::Bool(truth).in_words(words), say!(words, key)].map(|text| cell.with(text))
    };
    // Spanish has "sí" for yes, and its accent is not what a table asks about.
    let mut key = word::key(&[spellings(truth), spellings(!truth)].concat(), &[], false)?;
    key.opposites = key.right.split_off(key.right.len() / 2);
    Ok(BlankKey::Word(key))
}
