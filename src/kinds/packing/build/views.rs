//! The `show` values of a packing embed.

use super::chart;
use super::fixture::Puzzle;
use super::kind::Proof;
use super::paper;
use super::records::{Record, read_side};
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::{Interactive, Part, Request, Shown, View, headline_counters};
use crate::kinds::packing::play::Widgets;
use crate::kinds::packing::play::decimal::{Decimal, LIMIT};
use crate::kinds::packing::play::figure::Drawing;
use crate::kinds::packing::play::layout::Layout;
use crate::play::rules::Rules;
use crate::scene::{Block, Card, Cell, Html, Link, Row, Scene, Table, Tone};
use crate::source::{self, At, Scalar};

type Solved = crate::fixture::Solved<Puzzle>;

pub const ALL: &[View<Puzzle>] = &[
    View::new("board", board).on_paper(task),
    View::new("rules", rules),
    View::new("layout", layout),
    View::new("bounds", bounds),
    View::new("record", record),
    View::new("history", history),
    View::new("note", note),
    View::new("editor", editor).on_paper(task),
    View::of_several("table", table),
    View::of_several("gallery", gallery),
];

fn board(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![puzzle.pieces.figure(None, request.words).into()])
}

fn rules(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let (words, count) = (request.words, puzzle.pieces.list.len());
    let rule = |name| {
        say!(words, &format!("packing.formal.{name}"), count = count, limit = words.number(LIMIT))
    };
    let rules = ["square", "entries", "rotated", "turn", "numbers", "valid"].map(rule);
    let sample = Layout {
        side: puzzle.shelf.side,
        placements: puzzle.shelf.placements[..count.min(2)].to_vec(),
    };
    let sample = puzzle
        .pieces
        .write(&sample)
        .replace("}\n  ]", if count > 2 { "},\n    …\n  ]" } else { "}\n  ]" });
    Ok(vec![vec![Block::List(rules.to_vec()), Block::Code(sample)].into()])
}

/// The layout that `key` names.
fn named_layout(
    Solved { puzzle, solution }: &Solved,
    key: &'static str,
    usual: &str,
    request: &mut Request,
) -> Result<Layout, Vec<Fault>> {
    let name = request
        .keys
        .take::<At<String>>(key)?
        .unwrap_or_else(|| request.fixtures.with(usual.to_owned()));
    Ok(match name.keyword("layout", &["best", "shelf", "loose"])? {
        0 => solution.best.clone(),
        1 => puzzle.shelf.clone(),
        _ => puzzle.pieces.loose_layout(),
    })
}

fn download(puzzle: &Puzzle, layout: &Layout, request: &mut Request) -> Link {
    let (count, file) = (puzzle.pieces.list.len(), puzzle.pieces.write(layout));
    let url = format!(
        "{}-{count}-side-{}-{}.json",
        puzzle.family,
        layout.side,
        &source::short_digest([&file])[..6]
    );
    request.downloads.insert(url.clone(), file);
    let text = say!(request.words, "packing.download", side = layout.side, count = count);
    Link { text, name: None, url, is_download: true }
}

fn layout(solved: &Solved, request: &mut Request) -> Shown {
    let (puzzle, words) = (&solved.puzzle, request.words);
    let layout = &named_layout(solved, "layout", "best", request)?;
    let counters = vec![
        (say!(words, "packing.column.side"), layout.side.to_string()),
        (say!(words, "packing.fact.area"), words.number(puzzle.pieces.area())),
        (say!(words, "packing.waste"), puzzle.waste(layout)),
    ];
    let blocks = vec![
        Block::Counters(counters),
        Block::Note(say!(words, "packing.waste-note")),
        Block::Link(download(puzzle, layout, request)),
    ];
    Ok(vec![puzzle.pieces.figure(Some(layout), words).into(), blocks.into()])
}

fn proof_text(Solved { puzzle, solution }: &Solved, words: &Words) -> String {
    say!(words, &format!("packing.proof.{}", puzzle.proof(solution).name()))
}

fn bounds(solved: &Solved, request: &mut Request) -> Shown {
    let (Solved { puzzle, solution }, words) = (solved, request.words);
    let names = ["area", "area_bound", "longest", "shelf_side", "best_side"];
    let (side, free) = (solution.best.side, puzzle.pieces.free_bound());
    let (tone, aligned) = match puzzle.proof(solution) {
        Proof::Open => {
            (Tone::Hint, say!(words, "packing.claim.open", bound = puzzle.pieces.lower_bound()))
        }
        _ => (
            Tone::Good,
            say!(words, "packing.claim.optimal", side = side, proof = proof_text(solved, words)),
        ),
    };
    let turning = match free == side {
        true => (Tone::Good, say!(words, "packing.claim.turning-settled", side = side)),
        false => (Tone::Hint, say!(words, "packing.claim.turning", bound = free, side = side)),
    };
    let mut blocks = vec![headline_counters(request.fixtures.value[0], &names, words)];
    blocks.extend(
        [(tone, aligned), turning].map(|(tone, text)| Block::Callout(tone, Html::paragraph(&text))),
    );
    if let Some(refuted) = &puzzle.refuted {
        blocks.extend([
            Block::Note(say!(words, "packing.claim.repeat", side = refuted.side.value)),
            Block::Code(refuted.command.clone()),
        ]);
    }
    Ok(vec![blocks.into()])
}

fn published_side(record: &Record, words: &Words) -> String {
    record.side.map_or(say!(words, "fact.unknown"), |side| side.to_string())
}

fn credit(record: &Record, words: &Words) -> String {
    let parts: Vec<_> =
        [&record.holder[..], &record.date].into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(words.get("list.comma"))
}

fn web_link(text: String, url: &str) -> Block {
    Block::Link(Link { text, name: None, url: url.to_owned(), is_download: false })
}

fn record(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let record = puzzle
        .record
        .as_ref()
        .ok_or_else(|| request.fixtures.fault("this fixture has no `[record]` to compare with"))?;
    let (words, own) = (request.words, solution.best.side);
    let verdict = record.verdict(own);
    let tone = if matches!(verdict, None | Some("behind")) { Tone::Hint } else { Tone::Good };
    let mut counters =
        vec![(say!(words, "packing.column.published"), published_side(record, words))];
    counters.extend(
        Some(credit(record, words))
            .filter(|credit| !credit.is_empty())
            .map(|credit| (say!(words, "packing.column.by"), credit)),
    );
    counters.push((say!(words, "packing.fact.best-side"), own.to_string()));
    let sentence = say!(words, &format!("packing.compared.{}", verdict.unwrap_or("unknown")));
    let source = say!(words, "packing.source", source = record.source);
    let source =
        record.url.as_ref().map_or(Block::Note(source.clone()), |url| web_link(source, url));
    Ok(vec![
        vec![Block::Counters(counters), Block::Callout(tone, Html::paragraph(&sentence)), source]
            .into(),
    ])
}

fn columns(names: &[&str], words: &Words) -> Vec<String> {
    names.iter().map(|name| say!(words, &format!("packing.column.{name}"))).collect()
}

fn history(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    if puzzle.history.is_empty() {
        return Err(request.fixtures.fault("this fixture has no `[[history]]` to show").into());
    }
    let words = request.words;
    let rows = puzzle.history.iter().map(|entry| {
        let (tone, basis) = if entry.is_verified {
            (Tone::Good, "packing.verified")
        } else {
            (Tone::Plain, "packing.cited")
        };
        let by = if entry.method.is_empty() {
            entry.by.clone()
        } else {
            format!("{} ({})", entry.by, entry.method)
        };
        Row {
            tone,
            ..Row::plain([entry.date.clone(), entry.side.to_string(), by, say!(words, basis)])
        }
    });
    let table = Table {
        caption: say!(words, "packing.history"),
        head: columns(&["date", "side", "by", "basis"], words),
        rows: rows.collect(),
    };
    let chart = chart::history(&puzzle.history, puzzle.pieces.free_bound(), words);
    Ok(vec![
        chart.into(),
        vec![Block::Table(table), Block::Note(say!(words, "packing.basis-note"))].into(),
    ])
}

fn note(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let origin = if puzzle.cited.as_ref() == Some(&solution.best) {
        "packing.origin.cited"
    } else {
        "packing.origin.solver"
    };
    let own = Html::paragraph(puzzle.note.as_deref().unwrap_or_default());
    let mut blocks =
        vec![Block::Callout(Tone::Plain, Html::paragraph(&say!(words, origin)).then(&own))];
    blocks.extend(
        puzzle.discussion.as_ref().map(|url| web_link(say!(words, "packing.discuss"), url)),
    );
    Ok(vec![blocks.into()])
}

fn read_goal(goal: &Scalar, best: Decimal) -> Result<Decimal, Fault> {
    let side = if goal.0.value.eq_ignore_ascii_case("best") { best } else { read_side(goal)? };
    if side < best {
        return Err(goal
            .0
            .fault(format!("no layout of side {side} is known: the best has side {best}")));
    }
    Ok(side)
}

fn task(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let best = &solution.best;
    let goal =
        request.keys.take("goal")?.map_or(Ok(best.side), |goal| read_goal(&goal, best.side))?;
    Ok(vec![paper::task(puzzle, best, goal, request.words)])
}

fn editor(solved: &Solved, request: &mut Request) -> Shown {
    let Solved { puzzle, solution } = solved;
    let opening = named_layout(solved, "start", "shelf", request)?;
    let given = request.keys.take::<Scalar>("goal")?;
    let goal = given.as_ref().map(|goal| read_goal(goal, solution.best.side)).transpose()?;
    if let Some(given) = given.filter(|_| goal >= Some(opening.side)) {
        return Err(given
            .0
            .fault(format!(
                "the editor starts at side {}, which already meets this goal",
                opening.side
            ))
            .help("add `start = \"loose\"`")
            .into());
    }
    let best = goal.is_none().then(|| solution.best.clone());
    let spec =
        Widgets { pieces: puzzle.pieces.clone(), shelf: puzzle.shelf.clone(), best, opening, goal };
    let meaning = goal.map(|goal| goal.to_string()).unwrap_or_default();
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: goal.is_some(),
        meaning,
        ..Interactive::new(spec, request.words)
    })])
}

fn table(_: &Solved, request: &mut Request) -> Shown {
    let (words, mut rows, mut sources) = (request.words, Vec::new(), Vec::new());
    for solved in request.all::<Puzzle>()? {
        let Solved { puzzle, solution } = solved;
        let published = puzzle
            .record
            .iter()
            .flat_map(|record| [published_side(record, words), credit(record, words)]);
        let verdict = puzzle.record.as_ref().and_then(|record| record.verdict(solution.best.side));
        let link = download(puzzle, &solution.best, request);
        let mut row = Row::plain([
            puzzle.pieces.list.len().to_string(),
            puzzle.pieces.lower_bound().to_string(),
        ]);
        let compared = verdict
            .filter(|verdict| *verdict != "matches")
            .map(|verdict| say!(words, &format!("packing.verdict.{verdict}")));
        row.cells.extend([
            Cell::List(published.filter(|text| !text.is_empty()).collect()),
            Cell::Link(Link {
                text: solution.best.side.to_string(),
                name: Some(link.text.clone()),
                ..link
            }),
            Cell::List(compared.into_iter().chain([proof_text(solved, words)]).collect()),
        ]);
        rows.push(Row {
            tone: if verdict == Some("better") { Tone::Good } else { Tone::Plain },
            ..row
        });
        let source = puzzle
            .record
            .as_ref()
            .map(|record| say!(words, "packing.source", source = record.source));
        sources.extend(source.filter(|source| !sources.contains(source)));
    }
    let head = columns(&["n", "bound", "published", "here", "proved"], words);
    let mut blocks =
        vec![Block::Table(Table { caption: say!(words, "packing.table"), head, rows })];
    blocks.extend([say!(words, "packing.table-note")].into_iter().chain(sources).map(Block::Note));
    Ok(vec![blocks.into()])
}

fn gallery(_: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let card = |Solved { puzzle, solution }: &Solved| Card {
        figures: vec![
            Drawing { is_small: true, ..Drawing::of(&puzzle.pieces, &solution.best) }.figure(words),
        ],
        tone: Tone::Plain,
        heading: say!(
            words,
            "packing.card",
            count = puzzle.pieces.list.len(),
            side = solution.best.side
        ),
        text: String::new(),
    };
    Ok(vec![Part::Scene(Scene::from(vec![Block::Cards(
        request.all()?.into_iter().map(card).collect(),
    )]))])
}
