//! What a fixture adds to a genre, and genres that an author copies or writes.

use serde_json::json;

use crate::genres::FOLDER;
use crate::harness::{Site, assert_has, assert_lacks, between, read_repository};

const ROOKS: &str = r#"
kind = "genre"
values = [false, true]
starter = "grid = [3, 3]"

[[rule]]
name = "lines"
say = "One rook in each line."
for = "line in rows + columns"
must = "count(line) == 1"
"#;
const SMALL_SUDOKU: &str = "genre = 'sudoku'\ngrid = '1.....2..3.....4'\n";
const PLAY: &str = "# A\n\n```puzzle\nuse = 'p'\nshow = 'builder'\n```\n\n```puzzle\nuse = 'p'\nshow = 'rules'\n```";

fn solutions(site: &Site, path: &str) -> serde_json::Value {
    site.run(&format!("solve {path} --json")).succeeds().json()["facts"]["solutions"].clone()
}

#[test]
fn a_fixture_adds_rules_layers_and_facts_and_may_be_a_family() {
    let diagonal = "genre = 'latin-square'\ngrid = [4, 4]\n[layers]\ngrey = '''\nx...\n.x..\n..x.\n...x'''\n\
        [facts]\nall = 'sum(cells)'\n\
        [[rule]]\nsay = 'Grey cells are 1.'\nfor = 'c in cells if c.grey'\nmust = 'c == 1'";
    let facts = &Site::new().solve(diagonal)["facts"];
    assert_eq!((&facts["solutions"], &facts["all"]), (&json!(24), &json!(40)));

    let family = "genre = 'queens'\nfamily = { n = '1..6' }\ngrid = ['{{ n }}', '{{ n }}']";
    let members = Site::new().solve(family)["members"].as_array().unwrap().clone();
    let counts: Vec<_> = members.iter().map(|member| &member["facts"]["solutions"]).collect();
    assert_eq!(counts, [1, 0, 0, 2, 10, 4]);

    let graph =
        "genre = 'map-colouring'\nnodes = ['A', 'B', 'C']\nlinks = 'all'\nvalues = ['x', 'y', 'z']";
    assert_eq!(Site::new().solve(graph)["facts"]["solutions"], 6);
}

#[test]
fn an_authors_genre_is_found_by_its_path_or_its_name_and_is_no_fixture() {
    let site = Site::new()
        .with("content/kit/rooks.toml", ROOKS)
        .with("genres/castles.toml", ROOKS)
        .with("content/kit/beside.toml", "genre = 'rooks'\ngrid = [3, 3]")
        .with("content/p.toml", "kind = 'logic'\ngenre = 'kit/rooks.toml'\ngrid = [4, 4]")
        .with("content/a.md", PLAY);
    site.run("new puzzle castles named").succeeds();
    site.run("new puzzle content/kit/rooks.toml deep/by-path").succeeds();
    assert_has(&site.read("content/deep/by-path.toml"), &["genre = \"../kit/rooks.toml\""]);
    assert_has(&site.page(), &["One rook in each line."]);
    site.run("check --strict").succeeds();
    assert_eq!(solutions(&site, "content/p.toml"), 24);
    for path in ["kit/beside", "named", "deep/by-path"] {
        assert_eq!(solutions(&site, &format!("content/{path}.toml")), 6);
    }
    assert!(!site.path("audits/kit/rooks.txt").exists());
    site.run("solve content/kit/rooks.toml").exits(2, &["this is a genre, and not a puzzle"]);

    site.edit("content/kit/rooks.toml", "== 1", "<= 1");
    site.run("check").exits(1, &["solutions: 209"]);
}

#[test]
fn a_fault_in_a_genre_points_into_it_and_names_the_fixture() {
    let with_genre = |genre: &str| {
        let puzzle = "genre = 'g'\ngrid = [2, 2]";
        Site::new().with("genres/g.toml", genre).with("content/p.toml", puzzle).run("check")
    };
    with_genre(&ROOKS.replace("rows +", "rowz +"))
        .exits(1, &["genres/g.toml:9:16", "for `content/p.toml`", "did you mean `rows`?"]);
    with_genre(&ROOKS.replace("values", "valuse")).exits(1, &["genres/g.toml:3:1"]);
    with_genre(&ROOKS.replace("true]", "true")).exits(1, &["genres/g.toml:"]);
    with_genre(&ROOKS.replace("\"genre\"", "\"logic\""))
        .exits(1, &["genres/g.toml:2:8", "`genre`"]);
    with_genre(&format!("{ROOKS}[input]\nn = {{ type = 'numbre' }}")).exits(1, &["`number`"]);
    with_genre(&format!("{ROOKS}[[rule]]\nname = 'lines'\nsay = 'x'\nmust = 'true'"))
        .exits(1, &["already a rule called `lines`"]);
    with_genre(&format!("genre = 'g'{ROOKS}")).exits(1, &["genres/g.toml:1:9", "cannot build on"]);

    let site = Site::new().with("../outside.toml", ROOKS);
    site.write("content/p.toml", "genre = '../../outside.toml'\ngrid = [2, 2]");
    site.run("check").exits(1, &["there is no file `../../outside.toml` inside the site"]);
}

/// What the page keeps a learner's work on the first widget under.
fn progress_key(site: &Site) -> String {
    between(&site.page(), "data-key=\"", "\"")[0].to_owned()
}

#[test]
fn a_copy_replaces_a_built_in_genre_and_progress_follows_the_puzzle() {
    let site = Site::new().with("content/p.toml", SMALL_SUDOKU).with("content/a.md", PLAY);
    let key = progress_key(&site);
    site.write(
        "content/p.toml",
        "genre = 'Sudoku'\ndiagonal = false\ngrid = '1000 0020 0300 0004'",
    );
    assert_eq!(progress_key(&site), key);

    site.run("new genre sudoku").exits(0, &["genres/sudoku.toml"]);
    assert_eq!(site.read("genres/sudoku.toml"), read_repository(&format!("{FOLDER}/sudoku.toml")));
    assert_eq!(progress_key(&site), key);
    site.run("new genre sudoku").exits(2, &["already exists"]);
    site.run("new genre sudoku ../x").exits(2, &["cannot be the name of a genre"]);
    site.run("new genre sudoku tiling").exits(2, &["cannot be the name of a genre"]);
    site.run("new genre sudoko").exits(2, &["did you mean `sudoku`?"]);

    site.edit("genres/sudoku.toml", "distinct(box)", "sum(box) == 10");
    site.edit("genres/sudoku.toml", "No number repeats in a box.", "A box adds up to ten.");
    assert_ne!(progress_key(&site), key);

    // Only the texts that are as they were keep their translations.
    site.write("site.toml", "title = 'T'\nlanguage = 'es'");
    assert_has(&site.page(), &["se repite en una fila", "A box adds up to ten."]);
    site.write("strings.toml", "custom.genre.sudoku.boxes.say = 'Un bloque suma diez.'");
    assert_has(&site.page(), &["Un bloque suma diez."]);

    site.run("new genre sudoku tens").succeeds();
    site.write("content/p.toml", SMALL_SUDOKU.replace("sudoku", "tens"));
    assert_has(&site.page(), &["se repite en una fila", "A box adds up to ten."]);
    site.write("strings.toml", "custom.genre.tens.box.say = 'Un bloque suma diez.'");
    site.run("check").exits(1, &["did you mean `custom.genre.tens.boxes.say`?"]);
    site.write("strings.toml", "genre.tens.boxes.say = 'Un bloque suma diez.'");
    site.run("check").exits(1, &["strings.toml:1:", "start with `custom.`"]);
}

#[test]
fn a_site_rewords_a_built_in_genre_and_a_slip_in_the_key_is_an_error() {
    let site = Site::new().with("content/p.toml", SMALL_SUDOKU).with("content/a.md", PLAY);
    site.write("strings.toml", "genre.sudoku.rows.say = 'Rows have 1 to {{ width }}.'");
    let page = site.page();
    assert_has(&page, &["Rows have 1 to 4."]);
    assert_lacks(&page, &["repeats in a row", "diagonal", "cage"]);
    site.write("strings.toml", "genre.sudoku.row.say = 'x'");
    site.run("check").exits(1, &["did you mean `genre.sudoku.rows.say`?"]);
    site.write("strings.toml", "genre.sudoku.rows.say = '1 to {{ widht }}'");
    site.run("check").exits(1, &["strings.toml:1:", "did you mean `width`?"]);
}

#[test]
fn likely_slips_in_rules_and_looks_get_a_warning() {
    let rule = |must: &str| format!("[[rule]]\nsay = 'x'\nfor = 'c in cells'\nmust = '{must}'");
    for (keys, warning) in [
        (rule("distinct(rows[c.y])"), "with no `values`"),
        (rule("not (c and c.beside)"), "a list of places is true whatever they hold"),
        (format!("values = ['red', 'blue']\n{}", rule("c != \"Red\"")), "did you mean `red`?"),
        (format!("look.symbols.true = 'queeen'\n{}", rule("c")), "did you mean `queen`?"),
    ] {
        let site =
            Site::new().with("content/p.toml", format!("kind = 'logic'\ngrid = [3, 3]\n{keys}"));
        site.run("build").exits(0, &["warning", warning]);
    }
    let guarded =
        format!("kind = 'logic'\ngrid = [3, 3]\n{}", rule("not (c.right and c and c.right[0])"));
    assert_lacks(
        &Site::new().with("content/p.toml", guarded).run("build").succeeds().err,
        &["warning"],
    );
}
