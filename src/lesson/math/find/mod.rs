//! Finds formulas before Markdown can split them, in the spellings that its parser lacks too.
//!
//! A formula that the parser finds by itself is left to it. Any other is noted, and is covered with
//! as many bytes of filler, so that the parser sees plain text and every offset stays true.

mod spellings;
mod terrain;

use std::borrow::Cow;
use std::collections::BTreeSet;

use math_core::MathDisplay;
use pulldown_cmark::Options;

pub use terrain::has_dropped_cells;

use crate::base::fault::{Fault, Span};
use crate::source::has_any;
use spellings::{Candidate, Scanner, Verdict};
use terrain::Terrain;

pub const FILLER: &str = "\u{11}";

pub struct Formula {
    pub span: Span,
    pub latex: String,
    pub display: MathDisplay,
}

#[derive(Default)]
pub struct Found {
    /// In order.
    pub formulas: Vec<Formula>,
    pub warnings: Vec<Fault>,
}

/// `masked` is `source` with other signs hidden. The formulas are covered in it.
pub fn cover(source: &str, masked: &mut Cow<str>, options: Options) -> Found {
    let mut found = Found::default();
    if !has_any(source, *b"$\\") {
        return found;
    }
    let candidates = scan(source, masked, &Terrain::of(masked, options));
    let sure = candidates.iter().filter(|candidate| candidate.verdict == Verdict::Formula);
    let spellings_in_use: BTreeSet<_> = sure.map(|candidate| candidate.opening).collect();
    for Candidate { span, opening, latex, display, verdict } in candidates {
        if spellings_in_use.contains(opening) {
            masked.to_mut().replace_range(span.clone(), &FILLER.repeat(span.len()));
            found.formulas.push(Formula { span, latex, display });
        } else if verdict == Verdict::Likely {
            let dollars = if display == MathDisplay::Block { "$$" } else { "$" };
            let fault = Fault::new(span, "this is shown as plain text, and not as a formula");
            found.warnings.push(
                fault.help(format!("for a formula, write {dollars}{}{dollars}", latex.trim())),
            );
        }
    }
    found
}

fn scan(source: &str, masked: &str, terrain: &Terrain) -> Vec<Candidate> {
    let scanner = Scanner { source, terrain };
    let mut candidates = Vec::new();
    let mut at = 0;
    let mut table_end = 0;
    while let Some(offset) = masked[at..].find(['$', '\\']) {
        let sign = at + offset;
        if let Some((_, end)) = terrain.closed.range(at..=sign).next() {
            at = *end;
        } else if let Some(end) = terrain.formulas.get(&sign) {
            candidates.extend(found_wrongly(source, sign..*end, &mut table_end));
            at = *end;
        } else if let Some(candidate) = scanner.candidate_at(sign) {
            at = candidate.span.end;
            candidates.push(candidate);
        } else {
            // An escaped sign opens nothing, and nor does the second of two dollars.
            let is_pair = ["\\\\", "\\$", "$$"].iter().any(|pair| masked[sign..].starts_with(pair));
            at = sign + 1 + usize::from(is_pair);
        }
    }
    candidates
}

/// A formula that the parser has found, but that would keep a table from being one with its `|`,
/// or whose backticks are GitHub's spelling. `table_end` is where the latest such table ends.
fn found_wrongly(source: &str, span: Span, table_end: &mut usize) -> Option<Candidate> {
    let inner = source[span.clone()].trim_matches('$');
    let has_bar = inner.contains('|') && !inner.contains('\n');
    if has_bar && span.start >= *table_end && is_table_rule(source[span.end..].lines().nth(1)) {
        *table_end =
            source[span.end..].find("\n\n").map_or(source.len(), |offset| span.end + offset);
    }
    let latex = match inner.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
        Some(latex) => latex,
        None if has_bar && span.start < *table_end => inner,
        None => return None,
    };
    let (latex, display) = (latex.to_owned(), MathDisplay::Inline);
    Some(Candidate { span, opening: "$`", latex, display, verdict: Verdict::Formula })
}

fn is_table_rule(line: Option<&str>) -> bool {
    line.is_some_and(|it| {
        it.contains('|') && it.contains('-') && it.chars().all(|c| "|-: >\t".contains(c))
    })
}
