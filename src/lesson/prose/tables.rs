//! Writes a table's own tags, with classes in place of inline styles.

use pulldown_cmark::{Alignment, Event, TagEnd};

use crate::base::fault::Span;

/// The characters across a page. A table that needs more is printed smaller.
const PAGE_WIDTH: usize = 75;
const CELL_PADDING: usize = 2;

/// How far the writing of a table has come.
#[derive(Default)]
pub struct TableState {
    alignments: Vec<Alignment>,
    pub row: Row,
    next_column: usize,
}

#[derive(Clone, Copy, Default)]
pub enum Row {
    #[default]
    Head,
    Body,
}

impl Row {
    pub fn cell_tag(self) -> &'static str {
        match self {
            Self::Head => "th",
            Self::Body => "td",
        }
    }
}

impl TableState {
    pub fn start(&mut self, alignments: &[Alignment], least_width: usize) -> String {
        alignments.clone_into(&mut self.alignments);
        let class = if least_width > PAGE_WIDTH { " class=\"crowded\"" } else { "" };
        format!("<div class=\"wide\" tabindex=\"0\"><table{class}>")
    }

    pub fn start_row(&mut self, row: Row) {
        self.row = row;
        self.next_column = 0;
    }

    pub fn start_cell(&mut self) -> String {
        let tag = self.row.cell_tag();
        let alignment = self.alignments.get(self.next_column);
        self.next_column += 1;
        match alignment {
            Some(Alignment::Center) => format!("<{tag} class=\"center\">"),
            Some(Alignment::Right) => format!("<{tag} class=\"right\">"),
            _ => format!("<{tag}>"),
        }
    }
}

/// In characters, with only its longest word to a cell. `events` start just inside the table.
pub fn least_width(events: &[(Event, Span)], columns: usize) -> usize {
    let mut widths = vec![0; columns];
    let mut column = 0;
    for (event, _) in events {
        match event {
            Event::End(TagEnd::Table) => break,
            Event::End(TagEnd::TableCell) => column = (column + 1) % columns,
            Event::Text(text) | Event::Code(text) => {
                let longest = text.split(' ').map(|word| word.chars().count()).max();
                widths[column] = longest.unwrap_or(0).max(widths[column]);
            }
            _ => {}
        }
    }
    widths.into_iter().map(|width| width.max(1) + CELL_PADDING).sum()
}
