//! Questions that are answered by picking on a figure, for every kind.

use crate::errors::lesson_fails;
use crate::harness::{Site, assert_has, assert_lacks, between};
use crate::wasm::Widget;

const PORCH: &str = r##"kind = "tiling"
board = ".###\n####"
pieces = [{ name = "L", shape = "#.\n##" }, { name = "Bar", shape = "#\n#\n#\n#" }]"##;
const THREE: &str = "kind = \"packing\"\npieces = \"dominoes\"\nn = 3";
const PILE: &str = "kind = \"cube-pile\"\nheights = [[3, 0], [2, 1]]";

fn block(keys: &str) -> String {
    format!("```question\nask = \"Which?\"\n{keys}\n```\n")
}

fn site(keys: &str) -> Site {
    Site::with_lesson(&format!("+++\nworksheet = true\n+++\n{}", block(keys)))
        .with("content/porch.toml", PORCH)
        .with("content/three.toml", THREE)
        .with("content/pile.toml", PILE)
}

fn names(widget: &Widget) -> Vec<String> {
    let labels = between(widget.html(), "<label>", "</label>");
    labels.iter().map(|label| between(label, "<span>", "</span>")[0].to_owned()).collect()
}

#[test]
fn every_kind_has_things_to_pick_by_their_usual_names() {
    for (fixture, thing, answer, count, right) in [
        ("porch", "cell", "(2, 1)", 7, "(2, 1)"),
        ("porch", "cell", "2,1", 7, "(2, 1)"),
        ("porch", "piece", "{{ porch.rarest }}", 2, "Bar"),
        ("worked", "cell", "( 5 ,0 )", 36, "(5, 0)"),
        ("three", "piece", "{{ three.n }}", 3, "Piece 3"),
        ("pile", "cell", "0, 1", 3, "(0, 1)"),
        ("pile", "layer", "{{ pile.tallest }}", 3, "Layer 3"),
    ] {
        let page =
            site(&format!("use = \"{fixture}\"\npick = \"{thing}\"\nanswer = \"{answer}\"")).page();
        assert_eq!(page.matches("data-do=\"pick ").count(), count, "{fixture} {thing}");
        let mut widget = Widget::all_on(&page).remove(0);
        let mut accepted = Vec::new();
        for (index, name) in names(&widget).into_iter().enumerate() {
            if widget.act(&["reset"]).submit("answer", &[&index.to_string()]).is_done() {
                accepted.push(name);
            }
        }
        assert_eq!(accepted, [right], "{fixture} {thing}");
    }
}

#[test]
fn a_list_of_cells_needs_them_all_and_feedback_goes_by_cell() {
    let keys = "use = \"porch\"\npick = \"cell\"\nanswer = [\"1,0\", \"(0, 1)\"]\n[feedback]\n\"3,1\" = \"Too far\"";
    let mut widget = Widget::all_on(&site(keys).page()).remove(0);
    assert_has(&widget.submit("answer", &["0"]).status(), &["more to choose"]);
    assert_has(&widget.submit("answer", &["0", "6"]).status(), &["Too far"]);
    assert!(widget.submit("answer", &["0", "3"]).is_done());
}

#[test]
fn a_worksheet_has_the_figure_to_mark_and_its_key_marks_and_names_the_answers() {
    let site = site("use = \"porch\"\npick = \"cell\"\nanswer = [\"1,0\", \"0,1\"]");
    site.run("build --answer-keys").succeeds();
    let sheet = site.read("public/a/worksheet.html");
    assert_has(&sheet, &["Circle all that are right", "A board 4 cells wide"]);
    assert_lacks(&sheet, &["pick-answer", "class=\"boxes\"", "data-do"]);
    let key = site.read("public/a/answer-key.html");
    assert_has(&key, &["Answer: (1, 0) and (0, 1)"]);
    assert_eq!(key.matches("A board 4 cells wide").count(), 1);
    let marked = between(&key, "class=\"pick-answer\"", "/>");
    assert_eq!(marked.len(), 2);
    assert_has(marked[0], &["x=\"40\"", "y=\"0\""]);
    assert_has(marked[1], &["x=\"0\"", "y=\"40\""]);
}

#[test]
fn a_thing_or_a_cell_that_is_not_there_is_an_error() {
    lesson_fails(&block("use = \"worked\"\npick = \"piece\"\nanswer = 1"), &["`mark`", "`cell`"]);
    lesson_fails(
        &block("use = \"worked\"\npick = \"cell\"\nanswer = \"6,0\""),
        &["a.md:5:10", "`(6, 0)` is not among the options"],
    );
}
