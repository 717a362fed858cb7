//! How a logic puzzle is drawn, with the table `[look]` and without it.

use crate::harness::{Site, assert_has, assert_lacks, between};

const GRID: &str =
    "grid = [4, 4]\nvalues = '1..4'\nlayers = { cage = \"aabb\\naabb\\nccdd\\nccdd\" }";
const GRAPH: &str = "nodes = ['A', 'B', 'C']\nlinks = [['A', 'B'], ['B', 'C']]\nvalues = '1..2'";
const LETTERS: &str = "unknowns = { A = '0..9', B = '0..9' }";

fn site(keys: &str) -> Site {
    Site::with_lesson("```puzzle\nuse = \"p\"\nshow = \"board\"\n```")
        .with("content/p.toml", format!("kind = 'logic'\n{keys}"))
}

#[test]
fn a_look_that_does_not_fit_its_puzzle_is_refused() {
    for (board, look, message) in [
        (GRID, "symbols = { 5 = 'star' }", "unknown value `5`"),
        (GRID, "layers = { cag = 'tint' }", "did you mean `cage`?"),
        (GRID, "layers = { cage = 'corners' }", "did you mean `corner`?"),
        (GRID, "boxes = [0, 2]", "a box's width must be from 1 to 4"),
        (GRID, "signs = [{ between = [[0, 0], [1, 1]], sign = '<' }]", "do not share a side"),
        (GRID, "signs = [{ between = [[3, 0], [4, 0]], sign = '<' }]", "from [0, 0] to [3, 3]"),
        (GRID, "sum = 'A + B = C'", "`sum` is only for `[unknowns]`"),
        (GRAPH, "map = 'AB'", "no region for `C`"),
        (GRAPH, "map = 'AB.C'", "`B` and `C` have a link, but share no side"),
        (GRAPH, "map = \"AB\\nCC\"", "`A` and `C` share a side on the map, but have no link"),
        (LETTERS, "sum = 'A + C = B'", "unknown letter `C`"),
        (LETTERS, "sum = 'A + = B'", "not a sum that can be set out"),
    ] {
        site(&format!("{board}\n[look]\n{look}")).run("build").exits(1, &["p.toml", message]);
    }
}

#[test]
fn boxes_in_a_rule_get_thick_lines_and_windows_do_not() {
    let thick_lines = |blocks: &str| {
        let rule = format!(
            "[[rule]]\nsay = 'Differ.'\nfor = 'g in rows + {blocks}'\nmust = 'distinct(g)'"
        );
        site(&format!("grid = [4, 4]\nvalues = '1..4'\n{rule}")).page().matches("thickly").count()
    };
    assert_eq!(thick_lines("boxes(2, 2)"), thick_lines("windows(2, 2)") + 1);
}

#[test]
fn a_hidden_layer_is_neither_drawn_nor_read_out() {
    assert_has(&site(GRID).page(), &["cage d", ">d<"]);
    let hidden = site(&format!("{GRID}\nlook.layers.cage = 'hidden'"));
    assert_lacks(&hidden.page(), &["cage d", ">d<"]);
}

#[test]
fn nodes_with_no_coordinates_are_laid_out_apart() {
    let links = (1..20).map(|node| format!("['N{}', 'N{node}']", (node - 1) / 2));
    let nodes: Vec<_> = (0..20).map(|node| format!("'N{node}'")).collect();
    let keys =
        format!("nodes = [{}]\nlinks = [{}]", nodes.join(","), Vec::from_iter(links).join(","));
    let page = site(&keys).page();
    let number = |tag: &str, name| between(tag, name, "\"")[0].parse::<f64>().unwrap();
    let discs = between(&page, "<circle", ">").into_iter().filter(|tag| tag.contains("paper"));
    let centres: Vec<_> = discs.map(|tag| (number(tag, "cx=\""), number(tag, "cy=\""))).collect();
    assert_eq!(centres.len(), 20);
    for (index, (x, y)) in centres.iter().enumerate() {
        assert!(centres[..index].iter().all(|other| (x - other.0).hypot(y - other.1) > 60.0));
    }
}
