//! The views `table` and `gallery` of several fixtures, which every kind has.

use std::sync::Arc;

use crate::base::fault::Fault;
use crate::fixture::{Fixture, Part};
use crate::lesson::audit::{Origin, Topic};
use crate::lesson::facts::{Column, Found, Rows};
use crate::lesson::prose::Prose;
use crate::scene::build::{Card, escape};
use crate::scene::{Block, Html};
use crate::source::{At, Table};

pub const TABLE: &str = "table";
pub const GALLERY: &str = "gallery";

/// A row for each fixture. The first column names it.
pub fn table(rows: &Rows, keys: &mut Table, prose: &mut Prose) -> Result<Vec<Part>, Vec<Fault>> {
    let Some(columns) = read_columns(keys)? else {
        let fault = keys.fault("a table needs `columns`");
        return Err(fault.help("list an expression for each, as in [\"n\", \"solutions\"]").into());
    };
    let mut html =
        String::from("<div class=\"wide\" tabindex=\"0\"><table class=\"overview\"><thead><tr>");
    for column in &columns {
        html.push_str(&format!("<th scope=\"col\">{}</th>", column.head_html(prose)));
    }
    html.push_str("</tr></thead><tbody>");
    for row in &rows.fixtures {
        let cells = cells(row, &columns, prose)?;
        html.push_str(&format!("<tr><th scope=\"row\">{}</th>", cells[0]));
        for cell in &cells[1..] {
            html.push_str(&format!("<td>{cell}</td>"));
        }
        html.push_str("</tr>");
    }
    html.push_str("</tbody></table></div>");
    Ok(vec![Block::Written(Html::trusted(html)).into()])
}

/// A card for each fixture: its figure, and a line for each column.
pub fn gallery(rows: &Rows, keys: &mut Table, prose: &mut Prose) -> Result<Vec<Part>, Vec<Fault>> {
    let columns = read_columns(keys)?.unwrap_or_default();
    let is_solved = keys.take("solved")?.unwrap_or(true);
    let heads: Vec<_> = columns.iter().map(|column| column.head_html(prose)).collect();
    let mut cards = Vec::new();
    for row in &rows.fixtures {
        let figure =
            if is_solved { row.figure(prose.words) } else { row.blank_figure(prose.words) };
        let mut lines = Vec::new();
        for (head, cell) in heads.iter().zip(cells(row, &columns, prose)?) {
            lines.push(if head.is_empty() { cell } else { format!("{head}: {cell}") });
        }
        if lines.is_empty() {
            lines.push(escape(&Rows::label(row)));
        }
        cards.push((figure, lines.into_iter().map(Html::trusted).collect()));
    }
    Ok(vec![Card::captioned(&cards).into()])
}

fn read_columns(keys: &mut Table) -> Result<Option<Vec<Column>>, Vec<Fault>> {
    let columns = Column::take_all(keys)?;
    if let Some(blank) = columns.iter().flatten().find_map(|column| column.blank.as_ref()) {
        let fault = blank.fault("only a question has blanks");
        return Err(fault.help("use a `question` block, with `type = \"table\"`").into());
    }
    Ok(columns)
}

/// As HTML. They go in the lesson's audit too.
fn cells(
    row: &Arc<Fixture>,
    columns: &[Column],
    prose: &mut Prose,
) -> Result<Vec<String>, Vec<Fault>> {
    let mut cells = Vec::new();
    for Column { value: text, .. } in columns {
        let found = Rows::cell(text, row, prose.lookup)?;
        audit_cell(text, row, &found, prose);
        cells.push(escape(&found.value.in_words(prose.words)));
    }
    Ok(cells)
}

/// A parameter is the name of its row, and is left out.
pub fn audit_cell(text: &At<String>, row: &Fixture, found: &Found, prose: &mut Prose) {
    if row.parameters.iter().any(|(name, _)| name == text.value.trim()) {
        return;
    }
    let line = || format!("{} ({}) = {}", text.value, Rows::label(row), found.value);
    prose.audit(&text.span, Topic::Number(Origin::of(found.is_proved())), line);
}
