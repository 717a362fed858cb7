//! Blocks and prose that stay shut until an exercise is done.

use crate::harness::{Site, assert_has, assert_lacks, between};

const ODD_BOARD: &str = r####"
kind = "tiling"
board = "###"
pieces = [{ name = "domino", shape = "##", count = "any" }]
"####;

fn question(id: &str, more: &str) -> String {
    format!("```question\nid = \"{id}\"\n{more}\nask = \"?\"\nanswer = 1\n```\n\n")
}

fn puzzle(view: &str, more: &str) -> String {
    format!("```puzzle\n{more}\nuse = \"worked\"\nshow = \"{view}\"\n```\n\n")
}

#[test]
fn a_block_waits_for_an_exercise_before_or_after_it() {
    let gallery = puzzle("gallery", "after = \"worked-builder\"");
    let builder = puzzle("builder", "optional = true");
    let page = Site::with_lesson(&format!("{gallery}## A & B\n\n{builder}{gallery}")).page();
    let key = between(&page, "data-key=\"", "\"")[0];
    assert_eq!(between(&page, "data-after=\"", "\""), [key, key]);
    assert_eq!(
        between(&page, "<div class=\"shut-note\" hidden>", "</a>"),
        ["<a href=\"#worked-builder\">This opens when you finish the puzzle in “A &amp; B”."; 2]
    );
    assert_has(between(&page, "data-after", "</section>")[0], &["view-gallery"]);
}

#[test]
fn shut_prose_is_on_the_page_and_on_paper_but_not_in_the_search() {
    let site = Site::with_lesson(&format!(
        "+++\nworksheet = \"full\"\n+++\n{}> [!after q]\n> *Secret*[^n].\n>\n> > [!AFTER q]\n> >\n\
         > > Deeper.\n>\n> Still.\n\nOpen.\n\n> Quoted.\n\n[^n]: Noted.\n",
        question("q", "")
    ));
    let page = site.page();
    assert_has(&page, &["\">\n<p><em>Secret</em>", "\">\n<p>Deeper.</p>\n</section>\n<p>Still."]);
    assert_has(&page, &["<blockquote>\n<p>Quoted.", "\">\n<p>Noted.</p>\n</section>"]);
    assert_eq!(page.matches("<section").count(), page.matches("</section>").count());
    let sheet = site.read("public/a/worksheet.html");
    assert_has(&sheet, &["Secret", "Deeper"]);
    assert_lacks(&sheet, &["AFTER", "data-after"]);
    let assets = site.tree("public/assets");
    let (_, index) = assets.iter().find(|(name, _)| name.starts_with("search-")).unwrap();
    let index = str::from_utf8(index).unwrap();
    assert_has(index, &["Open.", "Quoted."]);
    assert_lacks(index, &["Secret", "Deeper", "Still", "Noted"]);
}

#[test]
fn what_would_never_open_is_an_error_with_its_place() {
    let unnamed =
        "```question\nask = \"?\"\nanswer = 1\n```\n```question\nask = \"?\"\nanswer = 2\n```";
    let odd = "```puzzle\nid = \"odd\"\nuse = \"odd\"\nshow = \"builder\"\noptional = true\n```";
    let waiting = |id: &str| puzzle("gallery", &format!("after = \"{id}\""));
    for (lesson, place, message) in [
        (waiting("frist") + &question("first", ""), "a.md:2:9", "did you mean `first`?"),
        (waiting("x"), "a.md:2:9", "this lesson has none"),
        (waiting("worked-board") + &puzzle("board", ""), "a.md:2:9", "cannot be finished"),
        (waiting("odd") + odd, "a.md:2:9", "`odd` cannot be finished"),
        (waiting("question") + unnamed, "a.md:2:9", "more than one block is called `question`"),
        (question("a", "after = \"a\""), "a.md:3:9", "`a` stays shut itself"),
        (
            question("a", "after = \"b\"") + &question("b", "after = \"a\""),
            "a.md:3:9",
            "`b` stays shut itself",
        ),
    ] {
        Site::with_lesson(&lesson)
            .with("content/odd.toml", ODD_BOARD)
            .run("build")
            .exits(1, &[place, message]);
    }
}

#[test]
fn a_quote_that_waits_for_nothing_stays_open_with_a_warning() {
    let site = Site::with_lesson("Text.\n\n> [!AFTER lunch]\n> Tidy up.");
    site.run("build").exits(0, &["warning", "a.md:3:11", "this lesson has none"]);
    let page = site.page();
    assert_has(&page, &["<p>[!AFTER lunch]</p>", "Tidy up."]);
    assert_lacks(&page, &["data-after"]);
}

#[test]
fn an_exercise_cannot_wait_for_one_behind_its_own_gate() {
    let lesson = format!("## A\n{}## B\n{}", question("a", "after = \"b\""), question("b", ""));
    Site::with_lesson(&lesson).run("build").succeeds();
    let gated = Site::with_lesson(&format!("+++\ngated = true\n+++\n{lesson}"));
    gated.run("build").exits(1, &["a.md:7:9", "`b` stays shut itself"]);
}
