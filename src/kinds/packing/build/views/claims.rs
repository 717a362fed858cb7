//! The views of what is proved of a packing, and of what others have reported.

use super::{Solved, chart};
use crate::base::words::Words;
use crate::fixture::views::LabelledFact;
use crate::fixture::{Request, Shown};
use crate::kinds::packing::build::proof::Proof;
use crate::kinds::packing::build::records::{Entry, Record, Standing};
use crate::scene::build::Link;
use crate::scene::{Block, Counter, Html, Row, Table, Tone};

const BOUND_FACTS: &[LabelledFact] = &[
    ("area", "packing.fact.area"),
    ("area_bound", "packing.fact.area-bound"),
    ("longest", "packing.fact.longest"),
    ("shelf_side", "packing.fact.shelf-side"),
    ("best_side", "packing.fact.best-side"),
];

fn callout(tone: Tone, text: &str) -> Block {
    Block::Callout(tone, Html::paragraph(text))
}

fn web_link(text: String, url: &str) -> Block {
    Block::link(&Link { text, name: None, url: url.to_owned(), is_download: false })
}

pub fn bounds(solved: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let mut blocks = vec![
        request.fact_counters(BOUND_FACTS),
        aligned_claim(solved, words),
        turning_claim(solved, words),
    ];
    if let Some(refuted) = &solved.puzzle.refuted {
        blocks.push(Block::note(&say!(words, "packing.claim.repeat", side = refuted.side.value)));
        blocks.push(Block::code(&refuted.command));
    }
    Ok(vec![blocks.into()])
}

fn aligned_claim(Solved { puzzle, solution }: &Solved, words: &Words) -> Block {
    let proof = puzzle.proof(solution);
    if proof == Proof::Open {
        let bound = puzzle.pieces.lower_bound();
        return callout(Tone::Hint, &say!(words, "packing.claim.open", bound = bound));
    }
    let side = solution.best.side;
    let proof = words.get(proof.word().key);
    callout(Tone::Good, &say!(words, "packing.claim.optimal", side = side, proof = proof))
}

fn turning_claim(Solved { puzzle, solution }: &Solved, words: &Words) -> Block {
    let side = solution.best.side;
    let bound = puzzle.pieces.free_bound();
    if bound == side {
        callout(Tone::Good, &say!(words, "packing.claim.turning-settled", side = side))
    } else {
        callout(Tone::Hint, &say!(words, "packing.claim.turning", bound = bound, side = side))
    }
}

impl Record {
    pub fn side_in_words(&self, words: &Words) -> String {
        self.side.map_or(say!(words, "fact.unknown"), |side| side.to_string())
    }

    pub fn credit_in_words(&self, words: &Words) -> Option<String> {
        (!self.credit.is_empty()).then(|| self.credit.join(words.get("list.comma")))
    }
}

pub fn record(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let record = puzzle.record.as_ref().expect("the view is withheld without a record");
    let words = request.words;
    let published = record.side_in_words(words);
    let mut counters = vec![Counter::new(say!(words, "packing.column.published"), published)];
    if let Some(credit) = record.credit_in_words(words) {
        counters.push(Counter::new(say!(words, "packing.column.by"), credit));
    }
    counters.push(Counter::new(say!(words, "packing.fact.best-side"), solution.best.side));
    let (tone, key) = match record.standing(solution.best.side) {
        None => (Tone::Hint, "packing.compared.unknown"),
        Some(Standing::Behind) => (Tone::Hint, "packing.compared.behind"),
        Some(Standing::Matches) => (Tone::Good, "packing.compared.matches"),
        Some(Standing::Better) => (Tone::Good, "packing.compared.better"),
    };
    let source = say!(words, "packing.source", source = record.source);
    let source = match &record.url {
        Some(url) => web_link(source, url),
        None => Block::note(&source),
    };
    Ok(vec![vec![Block::Counters(counters), callout(tone, words.get(key)), source].into()])
}

pub fn history(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let table = Table {
        caption: say!(words, "packing.history"),
        head: vec![
            say!(words, "packing.column.date"),
            say!(words, "packing.column.side"),
            say!(words, "packing.column.by"),
            say!(words, "packing.column.basis"),
        ],
        rows: puzzle.history.iter().map(|entry| history_row(entry, words)).collect(),
    };
    let chart = chart::history(&puzzle.history, puzzle.pieces.free_bound(), words);
    let note = Block::note(words.get("packing.basis-note"));
    Ok(vec![chart.into(), vec![Block::Table(table), note].into()])
}

fn history_row(entry: &Entry, words: &Words) -> Row {
    let (tone, basis) = if entry.layout.is_some() {
        (Tone::Good, "packing.verified")
    } else {
        (Tone::Plain, "packing.cited")
    };
    let by = match &entry.method {
        Some(method) => format!("{} ({method})", entry.by),
        None => entry.by.clone(),
    };
    Row { tone, ..Row::plain([entry.date.clone(), entry.side.to_string(), by, say!(words, basis)]) }
}

pub fn note(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let is_cited = puzzle.cites(&solution.best);
    let origin = if is_cited { "packing.origin.cited" } else { "packing.origin.solver" };
    let mut text = Html::paragraph(words.get(origin));
    // A note on a cited layout would be untrue of the shelves, or of an entry in the history.
    let is_passed_over = !puzzle.searches && puzzle.cited.as_ref() != Some(&solution.best);
    if let Some(note) = puzzle.note.as_ref().filter(|_| !is_passed_over) {
        text = text.then(&Html::paragraph(note));
    }
    let mut blocks = vec![Block::Callout(Tone::Plain, text)];
    if let Some(url) = &puzzle.discussion {
        blocks.push(web_link(say!(words, "packing.discuss"), url));
    }
    Ok(vec![blocks.into()])
}
