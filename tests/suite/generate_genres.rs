//! `generate GENRE`. What it promises is checked on the text that it writes, with `solve` or by brute
//! force.

use crate::harness::{Site, assert_has, assert_lacks, between};

const GRADES: [&str; 3] = ["easy", "medium", "hard"];

/// Its clues are added to two rules, and it has an input of its own.
const MINES: &str = r#"
kind = "genre"
grid = "{{ [width, height] }}"
input = { counts = { type = "drawing" } }
layers = { near = "{{ drawing(counts) }}" }

[[rule]]
say = "A number has no mine, and counts the mines around it."
for = "c in cells if c.near != none"
must = "not c and count(c.around) == c.near"

[[rule]]
say = "No two mines share a side."
for = "a, b in neighbours"
must = "not (a and b)"

[generate]
size = 5
step = [
  { solve = ["all(not (a and b) for a, b in neighbours)"] },
  { name = "counts", draw = "none if c else count(c.around)", blank = "." },
]
"#;

fn generated(site: &Site, line: &str) -> String {
    site.run(&format!("generate {line}")).succeeds().out
}

/// It is 3 if there are several solutions.
fn rank(site: &Site, fixture: &str) -> usize {
    let keys = fixture.split("[expect]").next().unwrap();
    let facts = &site.solve(keys)["facts"];
    assert_eq!(facts["solvable"], true, "{fixture}");
    GRADES.iter().position(|grade| facts["grade"] == *grade).unwrap_or_else(|| {
        assert_eq!(facts["unique"], false, "{fixture}");
        GRADES.len()
    })
}

/// The fixture without each of its clues in turn. A clue is one of these characters between quotes.
fn without_each(fixture: &str, clues: &str, blank: char) -> Vec<String> {
    let start = fixture.find("\ngenre").unwrap();
    let start = start + 1 + fixture[start + 1..].find('\n').unwrap();
    let mut is_quoted = false;
    let mut all = Vec::new();
    for (index, mark) in fixture[..fixture.find("[expect]").unwrap()].char_indices().skip(start) {
        is_quoted ^= mark == '"';
        if is_quoted && clues.contains(mark) {
            let blank = if "<>^v".contains(mark) { ' ' } else { blank };
            all.push(format!("{}{blank}{}", &fixture[..index], &fixture[index + 1..]));
        }
    }
    all
}

#[track_caller]
fn assert_minimal(site: &Site, line: &str, grade: usize, blank: char) {
    let fixture = generated(site, &format!("{line} --seed 1 --difficulty {}", GRADES[grade]));
    assert_eq!(rank(site, &fixture), grade, "{fixture}");
    let thinner = without_each(&fixture, "0123456789<>^vQo*", blank);
    assert!(!thinner.is_empty(), "{fixture}");
    for other in thinner {
        assert!(rank(site, &other) > grade, "{fixture}\ndoes as well as\n{other}");
    }
}

#[test]
fn no_clue_can_go_at_the_grade_that_was_asked_for() {
    let site = Site::empty();
    for grade in 0..2 {
        for line in [
            "latin-square --size 5",
            "sudoku --size 6 --with jigsaw",
            "skyscrapers --size 5",
            "futoshiki --size 4",
            "binary-puzzle --size 6",
            "queens",
            "slitherlink --size 4",
            "masyu --size 6",
        ] {
            assert_minimal(&site, line, grade, '.');
        }
        assert_minimal(&site, "light-up", grade, '#');
    }
    for line in ["sudoku", "slitherlink --size 5", "skyscrapers --size 5"] {
        assert_minimal(&site, line, 2, '.');
    }
}

#[test]
fn every_other_genre_and_form_gives_what_its_fixture_expects() {
    let site = Site::empty();
    for line in [
        "sudoku --size 4 --difficulty easy",
        "sudoku --size 6 --with diagonal",
        "sudoku --size 6 --with killer",
        "arithmetic-cages",
        "kakuro --size 6",
        "magic-square",
        "star-battle",
        "star-battle --with stars=2",
        "nonogram --size 8x6",
        "hitori",
        "nurikabe --size 5",
        "shikaku --size 7x8",
        "bridges",
        "map-colouring",
    ] {
        let fixture = generated(&site, &format!("{line} --seed 1"));
        let grade = if line.ends_with("easy") { "easy" } else { "medium" };
        assert_has(&fixture, &["unique = true", &format!("grade = \"{grade}\"")]);
        site.write("a.toml", &fixture);
        assert_eq!(site.run("solve a.toml").succeeds().err, "", "{fixture}");
    }
}

fn squares(fixture: &str) -> Vec<Option<usize>> {
    between(fixture, "\"\"\"\n", "\"\"\"")[0].split_whitespace().map(|it| it.parse().ok()).collect()
}

/// Every way to put mines on a 4 by 4 grid is tried.
fn mine_solutions(counts: &[Option<usize>]) -> usize {
    let is_solution = |mines: &u32| {
        let has_mine = |x: i32, y: i32| {
            (0..4).contains(&x) && (0..4).contains(&y) && mines >> (4 * y + x) & 1 == 1
        };
        (0..16).all(|cell| {
            let (x, y) = (cell % 4, cell / 4);
            let around =
                || (0..9).filter(|near| has_mine(x + near % 3 - 1, y + near / 3 - 1)).count();
            match counts[cell as usize] {
                Some(count) => !has_mine(x, y) && around() == count,
                None => !(has_mine(x, y) && (has_mine(x + 1, y) || has_mine(x, y + 1))),
            }
        })
    };
    (0..1 << 16).filter(is_solution).count()
}

#[test]
fn an_authors_genre_gives_puzzles_that_brute_force_finds_unique() {
    let site = Site::new().with("genres/mines.toml", MINES).with("own/field.toml", MINES);
    for seed in 0..6 {
        let fixture = generated(&site, &format!("mines --size 4 --seed {seed}"));
        assert_eq!(mine_solutions(&squares(&fixture)), 1, "{fixture}");
    }
    assert_minimal(&site, "mines", 1, '.');
    site.run("generate own/field.toml --count 2 --output content/week/one").succeeds();
    let fixture = site.read("content/week/one/field-medium-2.toml");
    assert_has(&fixture, &["genre = \"../../../own/field.toml\""]);
    site.run("solve content/week/one/field-medium-2.toml").succeeds();
}

/// Here a clue changes a constraint, where in most genres it adds one.
#[test]
fn clues_that_share_a_rule_are_taken_away_too() {
    let shared = MINES.replace("for = \"c in cells if c.near != none\"\n", "").replace(
        "\"not c and count(c.around) == c.near\"",
        "\"all(not c and count(c.around) == c.near for c in cells if c.near != none)\"",
    );
    let site = Site::new().with("genres/mines.toml", shared);
    assert_minimal(&site, "mines --size 4", 0, '.');
}

#[test]
fn a_genre_with_no_inputs_gets_a_grid() {
    let genre = "kind = 'genre'\nvalues = '1..3'\n\
        rule = [{ say = 'Differ.', for = 'a, b in neighbours', must = 'a != b' }]\n\
        [generate]\nsize = 4\nstep = [{ solve = 'genre' }, { name = 'grid', draw = 'c', blank = '.' }]";
    assert_minimal(&Site::new().with("genres/three.toml", genre), "three", 0, '.');
}

#[test]
fn extra_clues_are_added_to_the_same_puzzle_and_keep_its_grade() {
    let site = Site::empty();
    let line = "sudoku --size 6 --seed 2 --difficulty easy";
    let fewest = squares(&generated(&site, line));
    let fixture = generated(&site, &format!("{line} --extra-clues 5"));
    let more = squares(&fixture);
    assert_eq!(more.iter().flatten().count(), fewest.iter().flatten().count() + 5);
    assert!(fewest.iter().zip(&more).all(|(few, more)| few.is_none() || few == more));
    assert_eq!(rank(&site, &generated(&site, "futoshiki --seed 1 --extra-clues 3")), 1);
}

#[test]
fn threads_change_nothing_and_a_fixture_says_how_to_make_it_again() {
    let site = Site::empty();
    for genre in ["hitori", "sudoku --size 6 --with killer --extra-clues 1"] {
        for threads in [1, 3] {
            let line =
                format!("{genre} --seed 5 --count 4 --threads {threads} --output by-{threads}");
            generated(&site, &line);
        }
        let fixture = generated(&site, genre);
        let command = between(&fixture, "puzzlepress generate ", "\n")[0];
        assert_eq!(generated(&site, command), fixture);
    }
    assert_eq!(site.tree("by-1").len(), 8);
    assert_eq!(site.tree("by-1"), site.tree("by-3"));
}

#[test]
fn a_request_that_cannot_be_met_says_what_to_relax() {
    let site = Site::empty();
    for (line, status, part) in [
        ("sudoku --size 4 --difficulty hard", 1, "another --size"),
        ("queens --size 4 --difficulty easy --count 3 --output set", 1, "of 3 different puzzles"),
        ("map-colouring --with colours=2", 1, "these options had a solution"),
        ("sudoku --size 4 --difficulty easy --extra-clues 50", 1, "fewer --extra-clues"),
        ("sudoku --size 7", 2, "`4`, `6`, `8`"),
        ("sudoku --size 6x4", 2, "it is square"),
        ("hitori --size 20", 2, "from 4 to 12"),
        ("sudoku --with kiler", 2, "`killer`"),
        ("star-battle --with stars", 2, "--with stars=1"),
        ("hitori --with killer", 2, "has no options"),
        ("nonogram --extra-clues 2", 2, "always has all its clues"),
        ("cryptarithm", 2, "no `[generate]`"),
        ("sudoko", 2, "`sudoku`"),
    ] {
        site.run(&format!("generate {line} --seed 1")).exits(status, &[part]);
    }
    assert!(site.tree("").is_empty());
}

#[test]
fn steps_that_never_make_a_puzzle_are_named() {
    for (old, new, part) in [
        ("[\"all(not", "[\"count(cells) == 99\", \"all(not", "the step at genres/mines.toml:20"),
        ("else count(c.around)", "else count(c.around) + 6", "never kept the rules"),
    ] {
        let site = Site::new().with("genres/mines.toml", MINES);
        site.edit("genres/mines.toml", old, new);
        assert_lacks(&site.run("generate mines --seed 1").exits(1, &[part]).err, &["--size"]);
    }
}

#[test]
fn the_forms_of_a_genre_can_share_a_folder() {
    let site = Site::empty();
    for options in ["", "--with killer,diagonal"] {
        generated(&site, &format!("sudoku --size 6 --seed 1 --output week {options}"));
    }
    let names: Vec<_> = site.tree("week").into_keys().collect();
    assert_eq!(names, ["sudoku-killer-diagonal-medium-1.toml", "sudoku-medium-1.toml"]);
}

#[test]
fn a_mistake_in_the_table_is_shown_where_it_is() {
    for (old, new, parts) in [
        ("none if c else", "none if d else", ["unknown name `d`", "mines.toml:21"]),
        ("name = \"counts\", ", "", ["needs a `name`", "mines.toml:21"]),
        ("blank = \".\"", "cut = [2]", ["just one of", "mines.toml:21"]),
        (
            "neighbours)\"] }",
            "neighbours)\"], blank = '.' }",
            ["only with `draw`", "mines.toml:20"],
        ),
        ("size = 5", "size = 'big'", ["unknown name `big`", "mines.toml:18"]),
        ("name = \"counts\"", "name = \"count\"", ["did you mean `counts`?", "mines.toml:21"]),
        ("{ name = \"counts\"", "# {", ["does not take the inputs", "needs the key `counts`"]),
        ("blank = \".\"", "blank = '0'", ["the solution breaks a rule", "mines.toml:21"]),
        (
            "neighbours)\"] }",
            "neighbours)\"], odds = [1, 2, 3] }",
            ["`odds` has more", "mines.toml:20"],
        ),
        ("[generate]", "[generator]", ["did you mean `generate`?", "mines.toml:17"]),
    ] {
        let site = Site::new().with("genres/mines.toml", MINES);
        site.edit("genres/mines.toml", old, new);
        assert_lacks(&site.run("generate mines").exits(1, &parts).err, &["budget"]);
    }
}
