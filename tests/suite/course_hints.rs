//! Every board of the course is played by its hints alone. Those of logic and moves are played in
//! the browser.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::harness::{Site, assert_has, assert_lacks, between, read_repository, repository, tree};
use crate::wasm::Widget;

const MAX_HINTS: usize = 100;
const NO_WAY: [&str; 2] = ["no tiling", "no solution"];

/// The `figure` elements of the built course, without their start.
static FIGURES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let site = Site::empty()
        .with("site.toml", read_repository("site.toml"))
        .with_copy("content", "content")
        .with_copy("static", "static");
    site.run("build").succeeds();
    let mut figures = Vec::new();
    for (_, page) in site.tree("public").iter().filter(|(name, _)| name.ends_with(".html")) {
        let page = str::from_utf8(page).unwrap();
        let found = between(page, "<figure class=\"puzzle view-", "</figure>");
        figures.extend(found.into_iter().map(str::to_owned));
    }
    for kind in ["logic", "moves"] {
        figures.retain(|figure| !figure.contains(&format!("data-kind=\"{kind}\"")));
    }
    figures
});

/// Those of one view, each with its id.
fn boards(view: &str) -> Vec<(&'static str, Widget)> {
    let figures = FIGURES.iter().filter(|figure| figure.starts_with(view));
    let open = |figure: &'static String| {
        (between(figure, " id=\"", "\"")[0], Widget::all_on(figure).remove(0))
    };
    figures.map(open).collect()
}

/// The builders whose audits count some solutions, or else those whose audits count none.
fn builders(can_be_solved: bool) -> Vec<(&'static str, Widget)> {
    let mut has_none = BTreeMap::new();
    for (path, audit) in tree(&repository("audits")) {
        let name = path.rsplit('/').next().unwrap().replace(".txt", "-builder");
        has_none.insert(name, str::from_utf8(&audit).unwrap().contains("\nsolutions: 0\n"));
    }
    let mut builders = boards("builder");
    builders.retain(|(id, _)| (has_none.get(*id) != Some(&true)) == can_be_solved);
    builders
}

/// Accepts hints until the Hint button is off, and returns what each said of its move.
#[track_caller]
fn follow_hints(id: &str, board: &mut Widget) -> Vec<String> {
    let mut moves = Vec::new();
    while board.offers("hint") {
        assert!(moves.len() < MAX_HINTS, "{id} is not finished by {moves:#?}");
        let before = board.position();
        let said = [(); 3].map(|()| board.act(&["hint"]).status());
        assert!(said[0] != said[1] && said[1] != said[2], "{id}: {said:?}");
        assert!(board.offers("accept") && board.position() == before, "{id}: {said:?}");
        assert_ne!(board.act(&["accept"]).position(), before, "{id}: {said:?}");
        moves.push(said[2].clone());
        if board.offers("another") && !board.is_done() {
            board.act(&["another"]);
        }
    }
    moves
}

/// Presses controls of the board at random, until that has changed the position `count` times.
fn blunder(board: &mut Widget, count: usize, random: &mut Rng) {
    const VERBS: [&str; 8] = ["cell", "piece", "mark", "place", "grab", "move", "rotate", "side"];
    let mut changes = 0;
    for _ in 0..500 {
        let before = board.position();
        let html = board.html().to_owned();
        let mut actions = between(&html, "data-do=\"", "\"");
        actions.retain(|action| VERBS.iter().any(|verb| action.starts_with(verb)));
        changes += usize::from(board.act(&[random.choice(actions).unwrap()]).position() != before);
        if changes == count {
            return;
        }
    }
    panic!("only {changes} moves could be made on {}", board.html());
}

#[test]
fn hints_finish_every_builder_with_nothing_to_take_back() {
    let builders = builders(true);
    assert!(builders.len() >= 12, "{}", builders.len());
    for (id, mut builder) in builders {
        let moves = follow_hints(id, &mut builder);
        assert!(builder.is_done(), "{id}: {moves:#?}");
        assert_lacks(&format!("{id}: {moves:#?}"), &["take it back"]);
    }
}

#[test]
fn hints_finish_every_builder_after_wrong_moves() {
    let mut random = Rng::with_seed(1);
    let mut repaired = 0;
    for (id, mut builder) in builders(true) {
        blunder(&mut builder, 4, &mut random);
        let moves = follow_hints(id, &mut builder);
        assert!(builder.is_done(), "{id}: {moves:#?}");
        repaired += usize::from(moves.iter().any(|said| said.contains("take it back")));
    }
    assert!(repaired >= 6, "{repaired}");
}

#[test]
fn only_the_third_hint_says_that_a_board_has_no_solution() {
    let mut random = Rng::with_seed(2);
    let builders = builders(false);
    assert!(!builders.is_empty());
    for (id, mut builder) in builders {
        for _ in 0..2 {
            assert_lacks(&builder.act(&["hint"]).status(), &NO_WAY);
            assert_lacks(&builder.act(&["hint"]).status(), &NO_WAY);
            let proof = builder.act(&["hint"]).status();
            assert!(NO_WAY.iter().any(|words| proof.contains(words)), "{id}: {proof}");
            assert!(!builder.offers("accept") && !builder.offers("hint"), "{id}");
            blunder(&mut builder, 1, &mut random);
        }
    }
}

/// With no goal there is nothing to finish, and the hints stop at this site's best side.
#[test]
fn hints_take_every_packing_to_its_goal_or_to_the_best_side() {
    let mut random = Rng::with_seed(3);
    let (mut with_goal, mut without) = (0, 0);
    for (id, mut editor) in boards("editor") {
        let has_goal = editor.html().contains("<dt>Goal</dt>");
        let side = editor.counter(if has_goal { "Goal" } else { "This site’s best" }).to_owned();
        for blunders in [0, 6] {
            if blunders > 0 {
                blunder(editor.act(&["reset"]), blunders, &mut random);
            }
            follow_hints(id, &mut editor);
            assert_has(&editor.status(), &[&format!("Everything fits in side {side}.")]);
            assert_eq!(editor.is_done(), has_goal, "{id}");
        }
        *(if has_goal { &mut with_goal } else { &mut without }) += 1;
    }
    assert!(with_goal >= 2 && without >= 2, "{with_goal} {without}");
}

#[test]
fn shelves_win_no_packing_exercise() {
    let mut offered = Vec::new();
    for (id, mut editor) in boards("editor") {
        if editor.html().contains("<dt>Goal</dt>") {
            offered.push(editor.offers("shelf"));
            assert!(!editor.act(&["shelf"]).is_done(), "{id}");
            assert_lacks(&editor.act(&["snap"]).status(), &["You did it"]);
            assert!(!editor.act(&["best"]).is_done() && !editor.offers("best"), "{id}");
            assert_eq!(editor.counter("Your best"), "none yet", "{id}");
        }
    }
    // The shelves of the first exercise would meet its goal.
    assert_eq!(offered[..2], [false, true]);
}
