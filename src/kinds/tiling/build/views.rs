//! The `show` values of a tiling embed.

use super::obstacle::Obstacle;
use crate::base::words::Words;
use crate::engine::build::Count;
use crate::fixture::{Interactive, Part, Request, Shown, Task, View, folded_audit, gallery};
use crate::kinds::tiling::play::Widgets;
use crate::kinds::tiling::play::board::{Board, Tile};
use crate::kinds::tiling::play::figure::Drawing;
use crate::kinds::tiling::play::panel::shape_in_words;
use crate::play::rules::Rules;
use crate::scene::figure::Figure;
use crate::scene::{Block, Card, Html, Row, Scene, Table, Tone};

type Solved = crate::fixture::Solved<Board>;

pub const ALL: &[View<Board>] = &[
    View::new("board", board).on_paper(task),
    View::new("pieces", pieces),
    View::new("placements", placements),
    View::new("builder", builder).on_paper(task),
    View::new("reason", reason).on_paper(withheld_reason),
    View::new("audit", audit),
    View::new("replay", replay),
    View::new("gallery", tilings),
];

/// A piece as its author drew it, at `zoom` per cent.
fn loose(board: &Board, piece: usize, zoom: i32, words: &Words) -> Figure {
    let (name, shape) = (&board.pieces[piece].name, board.pieces[piece].shape.clone());
    let title =
        say!(words, "tiling.figure.piece", piece = name, rows = shape_in_words(&shape, words));
    let room = shape.extent();
    board.draw_piece(&Tile { piece, shape }, room, 0, title).zoomed(zoom)
}

/// Which pieces there are, how many of each, and how they may move.
fn stock_note(board: &Board, words: &Words) -> String {
    let name = |piece: usize| board.pieces[piece].name.clone();
    let (mut counted, mut endless) = (Vec::new(), Vec::new());
    for (piece, left) in board.stock() {
        match left {
            None => endless.push(say!(words, "tiling.stock.the", piece = name(piece))),
            Some(1) => counted.push(name(piece)),
            Some(count) => {
                counted.push(say!(words, "tiling.copies", piece = name(piece), count = count))
            }
        }
    }
    let lists = [("tiling.stock.use", counted), ("tiling.stock.any", endless)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let mut sentences: Vec<_> =
        lists.map(|(key, names)| say!(words, key, pieces = words.list(&names))).collect();
    let moves = [
        (true, true, "tiling.stock.free"),
        (true, false, "tiling.stock.no-flip"),
        (false, true, "tiling.stock.no-turn"),
        (false, false, "tiling.stock.slide"),
    ];
    for (turns, flips, key) in moves {
        let is_so = |(piece, _): &(usize, _)| {
            (board.pieces[*piece].turns, board.pieces[*piece].flips) == (turns, flips)
        };
        let names: Vec<_> = board.stock().filter(is_so).map(|(piece, _)| name(piece)).collect();
        let who = if names.len() == board.stock().count() {
            say!(words, "tiling.stock.all")
        } else {
            words.list(&names)
        };
        sentences.extend((!names.is_empty()).then(|| say!(words, key, pieces = who)));
    }
    sentences.join(" ")
}

fn board(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let is_chequered = request.keys.take("chessboard")?.unwrap_or(false);
    Ok(vec![Drawing { is_chequered, ..Drawing::of(puzzle, &[]) }.figure(request.words).into()])
}

fn pieces(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let figures =
        puzzle.stock().map(|(piece, _)| loose(puzzle, piece, 60, request.words)).collect();
    let note = vec![Block::Note(stock_note(puzzle, request.words))];
    Ok(vec![Part::Scene(Scene { figures, blocks: Vec::new() }), note.into()])
}

fn placement_table(board: &Board, words: &Words) -> Block {
    let placements = board.placement_counts();
    let row = |(index, left): (usize, Option<u32>)| {
        let piece = &board.pieces[index];
        Row::plain([
            piece.name.clone(),
            left.map_or(say!(words, "tiling.column.any"), |left| left.to_string()),
            piece.orientations().len().to_string(),
            placements[index].to_string(),
        ])
    };
    let head = ["piece", "copies", "orientations", "placements"]
        .map(|name| say!(words, &format!("tiling.column.{name}")));
    Block::Table(Table {
        caption: say!(words, "tiling.table"),
        head: head.to_vec(),
        rows: board.stock().map(row).collect(),
    })
}

/// The table for all the pieces, or with `piece`, a picture of each of that one's placements.
fn placements(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    const MAX_DRAWN: usize = 100;
    let words = request.words;
    let Some(name) = request.keys.take::<crate::source::At<String>>("piece")? else {
        return Ok(vec![vec![placement_table(puzzle, words)].into()]);
    };
    let piece =
        name.keyword("piece", &puzzle.pieces.iter().map(|piece| &piece.name).collect::<Vec<_>>())?;
    let own: Vec<_> = puzzle.placements().into_iter().filter(|tile| tile.piece == piece).collect();
    let heading = |number| say!(words, "tiling.placement", number = number);
    let cards = own
        .chunks(1)
        .take(MAX_DRAWN)
        .zip(1..)
        .map(|(tile, number)| card(puzzle, tile, heading(number), words));
    let key = if own.len() > MAX_DRAWN { "gallery.capped" } else { "tiling.placements" };
    let note =
        say!(words, key, piece = puzzle.pieces[piece].name, count = own.len(), shown = MAX_DRAWN);
    Ok(vec![vec![Block::Note(note), Block::Cards(cards.collect())].into()])
}

fn builder(solved: &Solved, request: &mut Request) -> Shown {
    let (Solved { puzzle, solution }, words) = (solved, request.words);
    let is_impossible = solution.count == Count::Exactly(0);
    let mut figures = vec![puzzle.figure(None, words)];
    figures.extend(puzzle.stock().map(|(piece, _)| loose(puzzle, piece, 60, words)));
    Ok(vec![Part::Interactive(Interactive {
        // A board that cannot be tiled must not hold a mission shut.
        is_exercise: solution.count.known() > 0,
        is_impossible,
        fallback: Some(Scene { figures, blocks: vec![Block::Note(stock_note(puzzle, words))] }),
        ..Interactive::new(Widgets::Builder(puzzle.clone(), is_impossible), words)
    })])
}

fn reason_scene(Solved { puzzle, solution }: &Solved, words: &Words) -> Scene {
    let open = puzzle.open_cells(&[]);
    let (cells, (dark, light)) = (open.size(), open.colours());
    let mut counters = vec![(say!(words, "tiling.fact.cells"), cells.to_string())];
    let is_chequered = solution.obstacle != Some(Obstacle::Area);
    let mut blocks = Vec::new();
    if is_chequered {
        counters.push((say!(words, "tiling.reason.dark"), dark.to_string()));
        counters.push((say!(words, "tiling.reason.light"), light.to_string()));
        let covers = |(piece, _): (usize, _)| {
            let (piece, (dark, light)) =
                (&puzzle.pieces[piece], puzzle.pieces[piece].shape.colours());
            say!(
                words,
                "tiling.reason.covers",
                piece = piece.name,
                more = dark.max(light),
                fewer = dark.min(light)
            )
        };
        blocks.push(Block::List(puzzle.stock().map(covers).collect()));
    }
    let (tone, key) = match (solution.obstacle, puzzle.stock_area()) {
        (Some(Obstacle::Area), Some(_)) => (Tone::Bad, "tiling.reason.area"),
        (Some(Obstacle::Area), None) => (Tone::Bad, "tiling.reason.no-sum"),
        (Some(Obstacle::Colouring), _) => (Tone::Bad, "tiling.reason.colouring"),
        (None, _) => (Tone::Hint, "tiling.reason.neither"),
    };
    let text = say!(
        words,
        key,
        cells = cells,
        area = puzzle.stock_area().unwrap_or(0),
        dark = dark,
        light = light
    );
    blocks.insert(0, Block::Counters(counters));
    blocks.push(Block::Callout(tone, Html::paragraph(&text)));
    Scene::new(Drawing { is_chequered, ..Drawing::of(puzzle, &[]) }.figure(words), blocks)
}

fn reason(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Scene(reason_scene(solved, request.words))])
}

/// On a worksheet it would answer the task above it, so it counts as folded there.
fn withheld_reason(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Fold(String::new(), reason(solved, request)?)])
}

fn replay(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Interactive(Interactive::new(Widgets::Replay(puzzle.clone()), request.words))])
}

fn audit(solved: &Solved, request: &mut Request) -> Shown {
    let table = placement_table(&solved.puzzle, request.words);
    let rest = if solved.solution.obstacle.is_some() { reason } else { replay };
    folded_audit(&["cells", "placements", "solutions", "distinct"], table, request, |request| {
        rest(solved, request)
    })
}

fn card(board: &Board, tiles: &[Tile], heading: String, words: &Words) -> Card {
    let figure = Drawing { shows_axes: false, ..Drawing::of(board, tiles) }.figure(words);
    Card { figures: vec![figure.zoomed(70)], tone: Tone::Plain, heading, text: String::new() }
}

fn tilings(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let heading = |number| say!(words, "tiling.heading", number = number);
    let cards = solution
        .listed
        .iter()
        .zip(1..)
        .map(|(tiles, number)| card(puzzle, tiles, heading(number), words));
    gallery(cards, solution.count, None, request)
}

fn task(solved: &Solved, request: &mut Request) -> Shown {
    let (Solved { puzzle, solution }, words) = (solved, request.words);
    let is_chequered = request.keys.take("chessboard")?.unwrap_or(false);
    let blank = Drawing { is_chequered, ..Drawing::of(puzzle, &[]) }.figure(words);
    let pictures: Vec<_> =
        puzzle.stock().map(|(piece, _)| loose(puzzle, piece, 45, words)).collect();
    // The pictures fill rows under the board, and the pieces must fit on a page at its scale too.
    let width: i32 = pictures.iter().map(|picture| picture.size().0 + 13).sum();
    let height = pictures.iter().map(|picture| picture.size().1 + 13).max().unwrap_or(0);
    let most = pictures.iter().fold(130, |most, picture| picture.paper_zoom(most, 0));
    let (zoom, open) =
        (blank.paper_zoom(most, (width / 600 + 1) * height), puzzle.open_cells(&[]).size());
    let copies = |(piece, left): (usize, Option<u32>)| {
        let fitting = (open / puzzle.pieces[piece].shape.size()).max(1);
        vec![loose(puzzle, piece, zoom, words); left.map_or(fitting, |left| left as usize)]
    };
    let answer = match solution.obstacle {
        Some(_) => reason_scene(solved, words),
        None => Task::solution(
            solution.listed.first().map(|tiles| puzzle.figure(Some(tiles), words)),
            solution.count,
            words,
        ),
    };
    let figures = [blank.zoomed(zoom)].into_iter().chain(pictures).collect();
    Ok(vec![Part::Task(Task {
        ask: format!("{} {}", say!(words, "tiling.task"), stock_note(puzzle, words)),
        blank: Scene { figures, blocks: Vec::new() },
        needs_lines: false,
        cut_outs: puzzle.stock().flat_map(copies).collect(),
        answer,
    })])
}
