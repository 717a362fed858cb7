//! The fixtures of a table or a gallery, and its columns: the keys `where` and `columns`.

use std::sync::Arc;

use serde::Deserialize;

use super::evaluate::without_braces;
use super::{Found, Lookup, Setting};
use crate::base::fault::Fault;
use crate::expr::build::Value;
use crate::fixture::{Fixture, describe};
use crate::lesson::prose::Prose;
use crate::scene::build::escape;
use crate::source::limits::MAX_COLUMNS;
use crate::source::{At, Scalar, Table, TextOr};

pub struct Rows {
    /// There is at least one.
    pub fixtures: Vec<Arc<Fixture>>,
}

/// A column that is written as a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColumnKeys {
    head: Option<At<String>>,
    value: At<String>,
    blank: Option<Scalar>,
}

pub struct Column {
    /// Markdown. `None` if the expression stands for it.
    head: Option<At<String>>,
    /// An expression, for [`Rows::cell`].
    pub value: At<String>,
    /// Only for a question: an expression that says which cells the learner fills in.
    pub blank: Option<At<String>>,
}

impl Rows {
    /// The fixtures that `names` stand for, less those that the key `where` leaves out.
    pub fn read(
        names: &At<Vec<At<String>>>,
        keys: &mut Table,
        lookup: Lookup,
    ) -> Result<Self, Vec<Fault>> {
        let mut all = Vec::new();
        for name in &names.value {
            all.extend(lookup.several(name)?);
        }
        if all.is_empty() {
            return Err(names.fault("`use` names no fixture").into());
        }
        let Some(test) = keys.take::<At<String>>("where")? else {
            return Ok(Self { fixtures: all });
        };
        let mut fixtures = Vec::new();
        for fixture in all {
            if Self::test(&test, &fixture, lookup)? {
                fixtures.push(fixture);
            }
        }
        if fixtures.is_empty() {
            return Err(test.fault("no fixture passes this test").into());
        }
        Ok(Self { fixtures })
    }

    /// The value of an expression in which the row's parameters and facts are plain names.
    pub fn cell(
        text: &At<String>,
        row: &Arc<Fixture>,
        lookup: Lookup,
    ) -> Result<Found, Vec<Fault>> {
        let found = lookup.evaluate_in_row(text, row.parameters.clone(), Some(row));
        let found = found.map_err(|faults| in_row(faults, row))?;
        found.check_printable().map_err(|fault| fault.at(&text.span))?;
        Ok(found)
    }

    /// Whether an expression is true of the row. That must be known.
    pub fn test(text: &At<String>, row: &Arc<Fixture>, lookup: Lookup) -> Result<bool, Vec<Fault>> {
        let Found { value, .. } = Self::cell(text, row, lookup)?;
        if !matches!(value, Value::Bool(_) | Value::NotProved | Value::Unknown) {
            let fault = value.mismatch("a test that is true or false").at(&text.span);
            return Err(fault.help("write one such as `n in 2..4`, or `n > 3`").into());
        }
        value.truth().ok_or_else(|| {
            let fault = text.fault("it is not known whether this is true");
            in_row(vec![Fault { help: value.unsettled().map(str::to_owned), ..fault }], row)
        })
    }

    /// Such as `n = 4`, or the name of a fixture that is of no family.
    pub fn label(row: &Fixture) -> String {
        if row.parameters.is_empty() { row.name.clone() } else { describe(&row.parameters) }
    }
}

fn in_row(mut faults: Vec<Fault>, row: &Fixture) -> Vec<Fault> {
    for fault in &mut faults {
        fault.message = format!("for `{}`: {}", Rows::label(row), fault.message);
    }
    faults
}

impl Column {
    /// Takes the key `columns`. There is at least one, if it is there.
    pub fn take_all(keys: &mut Table) -> Result<Option<Vec<Self>>, Vec<Fault>> {
        let Some(given) = keys.take::<At<Vec<At<TextOr<ColumnKeys>>>>>("columns")? else {
            return Ok(None);
        };
        if !(1..=MAX_COLUMNS).contains(&given.value.len()) {
            return Err(given.fault(format!("there must be 1 to {MAX_COLUMNS} columns")).into());
        }
        Ok(Some(given.value.into_iter().map(Self::of).collect()))
    }

    pub fn head_html(&self, prose: &mut Prose) -> String {
        match &self.head {
            Some(head) => prose.line(head).trim().to_owned(),
            None => escape(without_braces(&self.value.value).trim()),
        }
    }

    /// The same as plain text. Any faults in it are left to `head_html`.
    pub fn head_text(&self, lookup: Lookup) -> String {
        let Some(head) = &self.head else {
            return without_braces(&self.value.value).trim().to_owned();
        };
        let filled = lookup
            .fill(&head.value, Setting::Markup, |_, found| found.value.in_words(lookup.words));
        filled.text.trim().replace(['$', '*', '`', '\\'], "")
    }

    fn of(At { value, span }: At<TextOr<ColumnKeys>>) -> Self {
        match value {
            TextOr::Text(value) => Self { head: None, value: At { value, span }, blank: None },
            TextOr::Other(ColumnKeys { head, value, blank }) => {
                Self { head, value, blank: blank.map(|Scalar(test)| test) }
            }
        }
    }
}
