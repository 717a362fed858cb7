//! The table of several packings: each one's bound, its published side, and this site's best.

use super::{Solved, download};
use crate::fixture::{Request, Shown};
use crate::kinds::packing::build::records::Standing;
use crate::scene::build::Link;
use crate::scene::{Block, Html, Row, Table, Tone};

pub fn show(_: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let all: Vec<&Solved> = request.all()?;
    let table = Table {
        caption: say!(words, "packing.table"),
        head: vec![
            say!(words, "packing.column.n"),
            say!(words, "packing.column.bound"),
            say!(words, "packing.column.published"),
            say!(words, "packing.column.here"),
            say!(words, "packing.column.proved"),
        ],
        rows: all.iter().map(|solved| row(solved, request)).collect(),
    };
    let mut blocks = vec![Block::Table(table), Block::note(words.get("packing.table-note"))];
    let mut sources = Vec::new();
    for record in all.iter().flat_map(|solved| &solved.puzzle.record) {
        if !sources.contains(&&record.source) {
            sources.push(&record.source);
            blocks.push(Block::note(&say!(words, "packing.source", source = record.source)));
        }
    }
    Ok(vec![blocks.into()])
}

fn row(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Row {
    let words = request.words;
    let side = solution.best.side;
    let mut published = Vec::new();
    let mut standing = None;
    if let Some(record) = &puzzle.record {
        published.push(record.side_in_words(words));
        published.extend(record.credit_in_words(words));
        standing = record.standing(side);
    }
    let mut known = match standing {
        Some(Standing::Behind) => vec![say!(words, "packing.verdict.behind")],
        Some(Standing::Better) => vec![say!(words, "packing.verdict.better")],
        Some(Standing::Matches) | None => Vec::new(),
    };
    known.push(say!(words, puzzle.proof(solution).word().key));
    let link = download(puzzle, &solution.best, request);
    let link = Link { text: side.to_string(), name: Some(link.text), ..link };
    let cells = vec![
        Html::text(&puzzle.pieces.list.len().to_string()),
        Html::text(&puzzle.pieces.lower_bound().to_string()),
        Html::list(&published),
        Html::link(&link),
        Html::list(&known),
    ];
    let tone = if standing == Some(Standing::Better) { Tone::Good } else { Tone::Plain };
    Row { tone, cells }
}
