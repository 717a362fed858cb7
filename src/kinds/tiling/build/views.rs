//! The `show` values of a tiling embed.

use super::kind::Solution;
use super::obstacle::Obstacle;
use super::reason;
use crate::base::fault::Fault;
use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::engine::build::Count;
use crate::fixture::views::LabelledFact;
use crate::fixture::views::buildable::{self, Blank, Buildable, Wanted};
use crate::fixture::{
    Interactive, Kind, Part, Pick, Request, Shown, Solutions, Spot, View, list_cover,
};
use crate::kinds::tiling::play::Widgets;
use crate::kinds::tiling::play::board::{Board, Tile};
use crate::kinds::tiling::play::figure::Drawing;
use crate::kinds::tiling::play::impossible::Proof;
use crate::kinds::tiling::play::model::Model;
use crate::play::builder::collection::{Goal, is_same_solution};
use crate::play::drawn::Drawn;
use crate::scene::build::Card;
use crate::scene::figure::Figure;
use crate::scene::grid::CELL;
use crate::scene::{Block, Scene};
use crate::source::At;

type Solved = crate::fixture::Solved<Board>;

const MAX_PLACEMENTS_DRAWN: usize = 100;
const PIECE_ZOOM: i32 = 60;
const CARD_ZOOM: i32 = 70;
/// Large enough to handle the cut-out pieces.
const PAPER_ZOOM: i32 = 130;
const PAPER_PIECE_ZOOM: i32 = 45;
/// The row that the pieces' pictures fill on paper, and the gap around each, in CSS pixels.
const PAPER_ROW_WIDTH: i32 = 600;
const PAPER_GAP: i32 = 13;

pub fn all() -> Vec<View<Board>> {
    let mut views = vec![
        View::new("board", board).on_paper(buildable::task),
        View::new("pieces", pieces),
        View::new("placements", placements),
        View::new("reason", reason).on_paper(withheld_reason),
    ];
    views.extend(buildable::views());
    views.push(View::new("replay", buildable::replay));
    views
}

pub fn picks(board: &Board, words: &Words) -> Vec<Pick> {
    let mut figures = vec![board.figure(None, words)];
    let cells = Pick::cells(figures.clone(), board.shape.cells().iter().copied(), CELL);
    let mut spots = Vec::new();
    for piece in board.stock() {
        let picture = board.piece_picture(piece, PIECE_ZOOM, words);
        spots.push(Spot::new(&board.pieces[piece].name, figures.len(), picture.whole_area()));
        figures.push(picture);
    }
    vec![cells, Pick { thing: "piece", figures, spots }]
}

fn empty_board(board: &Board, request: &mut Request) -> Result<Figure, Vec<Fault>> {
    let is_chequered = request.keys.take("chessboard")?.unwrap_or(false);
    Ok(Drawing { is_chequered, ..Drawing::new(board, Vec::new()) }.figure(request.words))
}

fn board(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![empty_board(puzzle, request)?.into()])
}

fn pieces(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let pictures = puzzle.stock_pictures(PIECE_ZOOM, request.words);
    Ok(vec![Part::figures(pictures), Block::note(&puzzle.stock_note(request.words)).into()])
}

/// The table for all the pieces, or with `piece`, a picture of each of that one's placements.
fn placements(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let Some(name) = request.keys.take::<At<String>>("piece")? else {
        return Ok(vec![puzzle.placement_table(words).into()]);
    };
    let names: Vec<_> = puzzle.pieces.iter().map(|piece| &piece.name).collect();
    let piece = name.keyword("piece", &names)?;
    let own: Vec<_> = puzzle.placements().into_iter().filter(|tile| tile.piece == piece).collect();
    let mut cards = Vec::new();
    for (index, tile) in own.iter().take(MAX_PLACEMENTS_DRAWN).enumerate() {
        let heading = say!(words, "tiling.placement", number = index + 1);
        cards.push(card(puzzle, std::slice::from_ref(tile), heading, words));
    }
    let key = if cards.len() < own.len() { "gallery.capped" } else { "tiling.placements" };
    let note = say!(words, key, piece = names[piece], count = own.len(), shown = cards.len());
    Ok(vec![vec![Block::note(&note), Block::cards(&cards)].into()])
}

fn reason(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Scene(reason::scene(puzzle, solution, request.words))])
}

/// On a worksheet it would answer the task above it, so it counts as folded there.
fn withheld_reason(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Fold(String::new(), reason(solved, request)?)])
}

fn card(board: &Board, tiles: &[Tile], heading: String, words: &Words) -> Card {
    let drawing = Drawing { shows_axes: false, ..Drawing::new(board, Drawn::plain(tiles)) };
    Card::plain(drawing.figure(words).zoomed(CARD_ZOOM), heading)
}

/// The pictures fill rows under the board, and each piece must fit on a page at its scale too.
fn paper_zoom(board: &Figure, pictures: &[Figure]) -> i32 {
    let mut total_width = 0;
    let mut row_height = 0;
    let mut max_zoom = PAPER_ZOOM;
    for picture in pictures {
        let (width, height) = picture.size();
        total_width += width + PAPER_GAP;
        row_height = row_height.max(height + PAPER_GAP);
        max_zoom = picture.paper_zoom(max_zoom, 0);
    }
    let rows = total_width / PAPER_ROW_WIDTH + 1;
    board.paper_zoom(max_zoom, rows * row_height)
}

/// Of a piece that has no count, there are as many as the board has room for.
fn cut_outs(board: &Board, zoom: i32, words: &Words) -> Vec<Figure> {
    let open = board.open_cells(&[]).size();
    let mut cut_outs = Vec::new();
    for piece in board.stock() {
        let copies = match board.left_of(piece, &[]) {
            Some(left) => left as usize,
            None => (open / board.pieces[piece].shape.size()).max(1),
        };
        cut_outs.extend(vec![board.piece_picture(piece, zoom, words); copies]);
    }
    cut_outs
}

impl Buildable for Board {
    const AUDIT_FACTS: &'static [LabelledFact] = &[
        ("cells", "tiling.fact.cells"),
        ("placements", "tiling.fact.placements"),
        ("solutions", "tiling.fact.solutions"),
        ("distinct", "tiling.fact.distinct"),
    ];

    fn solutions(solution: &Solution) -> &Solutions<Vec<Tile>> {
        &solution.tilings
    }

    fn builder(
        &self,
        solution: &Solution,
        goal: Option<Goal<Vec<Tile>>>,
        request: &mut Request,
    ) -> Result<Interactive, Vec<Fault>> {
        let words = request.words;
        let proof = match solution.obstacle {
            Some(Obstacle::Area) => Some(Proof::Area { of_pieces: self.stock_area() }),
            Some(Obstacle::Colouring) => Some(Proof::Colouring),
            None if solution.tilings.is_impossible() => Some(Proof::Search),
            None => None,
        };
        let mut figures = vec![self.figure(None, words)];
        figures.extend(self.stock_pictures(PIECE_ZOOM, words));
        Ok(Interactive {
            fallback: Some(Scene { figures, blocks: vec![Block::note(&self.stock_note(words))] }),
            ..Interactive::new(Widgets::Builder { board: self.clone(), proof, goal }, words)
        })
    }

    fn replay(&self, words: &Words) -> Option<Interactive> {
        Some(Interactive::new(Widgets::Replay(self.clone()), words))
    }

    fn audit_table(&self, words: &Words) -> Block {
        self.placement_table(words)
    }

    fn reason(&self, solution: &Solution, words: &Words) -> Option<Scene> {
        let has_reason = solution.obstacle.is_some() || solution.colouring.is_some();
        has_reason.then(|| reason::scene(self, solution, words))
    }

    fn card(&self, listed: &[Vec<Tile>], index: usize, words: &Words) -> Card {
        card(self, &listed[index], say!(words, "tiling.heading", number = index + 1), words)
    }

    fn blank(&self, wanted: Wanted, request: &mut Request) -> Result<Blank, Vec<Fault>> {
        let words = request.words;
        let board = empty_board(self, request)?;
        // A lone piece has room for its whole name to be read.
        let piece_zoom = if self.stock().count() == 1 { PAPER_ZOOM } else { PAPER_PIECE_ZOOM };
        let pictures = self.stock_pictures(piece_zoom, words);
        let zoom = paper_zoom(&board, &pictures);
        let task = match wanted {
            Wanted::One => "tiling.task",
            Wanted::Several => "tiling.task-several",
        };
        Ok(Blank {
            ask: format!("{} {}", say!(words, task), self.stock_note(words)),
            figures: [board.zoomed(zoom)].into_iter().chain(pictures).collect(),
            cut_outs: cut_outs(self, zoom, words),
        })
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        Board::symmetries(self)
    }

    fn is_copy(&self, one: &Vec<Tile>, other: &Vec<Tile>, symmetry: Symmetry) -> bool {
        let image: Vec<_> = one.iter().map(|tile| tile.image(symmetry)).collect();
        is_same_solution(&image, other)
    }

    fn distinct(solution: &Solution) -> Option<Count> {
        Some(solution.distinct.as_count())
    }

    fn list(&self, _: &Solution, max_listed: usize) -> Vec<Vec<Tile>> {
        list_cover(&Model::new(self.clone()), max_listed)
    }
}
