//! Boards that plain backtracking cannot settle, against published counts and plain searches.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use serde_json::Value;

use crate::harness::{Site, assert_has};
use crate::tiling::{DOMINOES, rectangle};

type Cells = BTreeSet<(i32, i32)>;

fn tiling(board: &str, pieces: &str) -> String {
    format!("kind = \"tiling\"\nboard = {board:?}\npieces = {pieces}\n")
}

fn any(shape: &str) -> String {
    format!("[{{ shape = {shape:?}, count = \"any\" }}]")
}

/// JSON has a large integer as a string.
fn digits(number: &Value) -> String {
    number.as_str().map_or_else(|| number.to_string(), str::to_owned)
}

/// Solves it, and has `verify` accept the first solution.
fn solved(fixture: &str) -> Value {
    let site = Site::empty();
    let mut result = site.solve(fixture);
    site.verify(fixture, &result["answer"].to_string()).succeeds();
    result["facts"].take()
}

fn drawing(cells: &Cells) -> String {
    let width = cells.iter().map(|cell| cell.0).max().unwrap();
    let height = cells.iter().map(|cell| cell.1).max().unwrap();
    let sign = |x, y| if cells.contains(&(x, y)) { '#' } else { '.' };
    (0..=height).map(|y| (0..=width).map(|x| sign(x, y)).collect::<String>() + "\n").collect()
}

fn at_origin(cells: &Cells) -> Cells {
    let left = cells.iter().map(|cell| cell.0).min().unwrap();
    let top = cells.iter().map(|cell| cell.1).min().unwrap();
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn poses(shape: &Cells) -> BTreeSet<Cells> {
    let mut shape = shape.clone();
    let next = |pose| {
        shape = shape.iter().map(|&(x, y)| if pose == 4 { (y, x) } else { (-y, x) }).collect();
        at_origin(&shape)
    };
    (0..8).map(next).collect()
}

fn plain_count(open: &Cells, poses: &BTreeSet<Cells>, memo: &mut HashMap<Cells, u128>) -> u128 {
    let Some(&(x, y)) = open.first() else { return 1 };
    if let Some(known) = memo.get(open) {
        return *known;
    }
    let mut count = 0;
    for pose in poses {
        let (left, top) = pose.first().unwrap();
        let laid: Cells = pose.iter().map(|(u, v)| (u + x - left, v + y - top)).collect();
        if laid.is_subset(open) {
            count += plain_count(&(open - &laid), poses, memo);
        }
    }
    memo.insert(open.clone(), count);
    count
}

#[test]
fn dominoes_are_counted_past_any_word_size() {
    // OEIS A004003.
    let square = solved(&tiling(&rectangle(20, 20), DOMINOES));
    assert_eq!(square["solutions"], "1269984011256235834242602753102293934298576249856");
    // The Aztec diamond of order n has 2^(n(n+1)/2): Elkies, Kuperberg, Larsen and Propp, 1992.
    let is_inside = |&(x, y): &(i32, i32)| (2 * x - 23).abs() + (2 * y - 23).abs() <= 24;
    let diamond = (0..24).flat_map(|x| (0..24).map(move |y| (x, y))).filter(is_inside).collect();
    let diamond = solved(&tiling(&drawing(&diamond), DOMINOES));
    assert_eq!(digits(&diamond["solutions"]), (1u128 << 78).to_string());
}

#[test]
fn boards_with_holes_match_a_plain_count() {
    let (mut random, site, mut large) = (Rng::with_seed(19), Site::empty(), 0);
    for round in 0..90 {
        let shape = [&[(0, 0), (1, 0)][..], &[(0, 0), (1, 0), (0, 1)]][round % 3 / 2];
        let shape: Cells = shape.iter().copied().collect();
        let (width, height) = (random.i32(8..=12), random.i32(5..=7));
        let mut board: Cells = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
        let kept = (board.len() - random.usize(2..7)) / shape.len() * shape.len();
        while board.len() > kept {
            board.remove(&(random.i32(1..width - 1), random.i32(1..height - 1)));
        }
        let count = plain_count(&board, &poses(&shape), &mut HashMap::new());
        let fixture = tiling(&drawing(&board), &any(&drawing(&shape)));
        let facts = &site.solve(&fixture)["facts"];
        assert_eq!(digits(&facts["solutions"]), count.to_string(), "{fixture}");
        assert_eq!(facts["exhaustive"], true);
        large += usize::from(count > 10_000);
    }
    assert!(large > 8, "{large}");
}

#[test]
fn a_count_of_other_pieces_has_any_size() {
    // Lone cells and flat dominoes keep to their rows, and each row has a Fibonacci number of ways.
    let (mut before, mut ways) = (1u128, 1);
    for _ in 1..64 {
        (before, ways) = (ways, before + ways);
    }
    let pieces = "[{ shape = '#', count = 'any' }, { shape = '##', count = 'any', turn = false }]";
    let facts = solved(&tiling(&rectangle(64, 4), pieces));
    let site =
        Site::with_lesson(&format!("It is {{{{ {ways}^4 == {} }}}}.", digits(&facts["solutions"])));
    assert_has(&site.page(), &[">yes</data>."]);
}

#[test]
fn the_y_pentomino_tiles_a_square_of_15() {
    let facts = solved(&tiling(&rectangle(15, 15), &any("..#.\n####")));
    // Haselgrove, 1974, found the first. There are 212, each in eight positions.
    assert_eq!([&facts["solutions"], &facts["distinct"]], [1696, 212]);
}

#[test]
fn a_colouring_rules_bars_out_and_is_drawn() {
    let fixture = tiling(&rectangle(18, 18), &any("####"));
    let site = Site::with_lesson("```puzzle\nuse = 'p'\nshow = 'reason'\n```");
    let facts = &site.solve(&fixture)["facts"];
    assert_eq!([&facts["solvable"], &facts["colouring"]["rules_out"]], [false, true]);
    assert_eq!(facts["ruled_out"], "no");
    // In a chequer of 2 by 2 blocks, 41 of the 81 are dark, and 81 bars cover 162 dark cells.
    let page = site.with("content/p.toml", fixture).page();
    assert_has(&page, &["There are 164 of those", "covers 2 of them", "So there is no tiling"]);
}

#[test]
fn the_35_hexominoes_tile_a_triangle() {
    let mut shapes = BTreeSet::from([Cells::from([(0, 0)])]);
    for _ in 1..6 {
        let mut grown = BTreeSet::new();
        for shape in &shapes {
            let beside =
                shape.iter().flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            let larger =
                beside.filter(|cell| !shape.contains(cell)).map(|cell| shape | &[cell].into());
            grown.extend(larger.map(|shape| poses(&shape).pop_first().unwrap()));
        }
        shapes = grown;
    }
    assert_eq!(shapes.len(), 35);
    let pieces: Vec<_> =
        shapes.iter().map(|it| format!("{{ shape = {:?} }}", drawing(it))).collect();
    let board: String = (1..=20).map(|length| "#".repeat(length) + "\n").collect();
    let facts = solved(&tiling(&board, &format!("[{}]", pieces.join(", "))));
    assert_eq!([&facts["solvable"], &facts["exhaustive"]], [true, false]);
}

#[test]
fn a_large_board_made_from_an_arrangement_gets_one() {
    let (mut random, mut segments, mut corners) =
        (Rng::with_seed(4), BTreeSet::new(), Cells::new());
    let (mut marked, mut marks) = (Cells::new(), Vec::new());
    while marks.len() < 100 {
        let side = random.i32(2..=9);
        let (x, y) = (random.i32(0..=40 - side), random.i32(0..=40 - side));
        let edges =
            |k| [('-', x + k, y), ('-', x + k, y + side), ('|', x, y + k), ('|', x + side, y + k)];
        let outline: BTreeSet<_> = (0..side).flat_map(edges).collect();
        let own = [(x, y), (x + side, y), (x, y + side), (x + side, y + side)];
        let at = own[random.usize(..4)];
        if outline.is_disjoint(&segments)
            && !corners.contains(&at)
            && own.iter().all(|it| !marked.contains(it))
        {
            segments.extend(outline);
            corners.extend(own);
            marked.insert(at);
            marks.push(format!("{{ at = [{}, {}], color = 'white' }}", at.0, at.1));
        }
    }
    let fixture =
        format!("kind = 'marked-squares'\nwidth = 40\nheight = 40\nmarks = [{}]", marks.join(", "));
    assert_eq!(solved(&fixture)["marks"], 100);
}

#[test]
fn an_easy_board_of_16_is_generated() {
    let site = Site::empty();
    let made = site.run("generate marked-squares --size 16 --difficulty easy --seed 1").succeeds();
    let facts = solved(&made.out);
    assert_eq!([&facts["width"], &facts["solutions"]], [16, 1]);
    assert_eq!(facts["grade"], "easy");
}

#[test]
fn many_pieces_pack_near_the_bound() {
    let facts = solved("kind = 'packing'\npieces = 'dominoes'\nn = 128");
    assert_eq!(facts["area_bound"], 1190);
    assert!(facts["best_side"].as_u64().unwrap() <= 1190 * 1015 / 1000, "{facts}");
}
