//! The built-in genres: their starters, rules, typed forms, messages and translations.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::harness::{Site, assert_has, assert_lacks, read_repository, repository, tree};

pub const FOLDER: &str = "src/kinds/logic/build/genres";

/// Each genre's file, by its name.
pub fn all() -> BTreeMap<String, toml::Table> {
    in_folder(FOLDER)
}

pub fn in_folder(folder: &str) -> BTreeMap<String, toml::Table> {
    let parse = |(file, bytes): (String, Vec<u8>)| {
        let table = String::from_utf8(bytes).unwrap().parse().unwrap();
        (file.strip_suffix(".toml").unwrap().to_owned(), table)
    };
    tree(&repository(folder)).into_iter().map(parse).collect()
}

fn rules(genre: &toml::Table) -> &[toml::Value] {
    genre.get("rule").map_or(&[], |rules| rules.as_array().unwrap())
}

fn fixture(genre: &str, keys: &str) -> String {
    format!("genre = \"{genre}\"\n{keys}")
}

fn solved(genre: &str, keys: &str) -> Value {
    Site::new().solve(&fixture(genre, keys))
}

#[test]
fn every_starter_has_one_solution_and_builds_with_no_warning_in_both_languages() {
    let site = Site::new();
    let mut lesson = String::from("# All\n");
    for name in all().keys() {
        site.run(&format!("new puzzle {name} {name}")).succeeds();
        assert_has(&site.read(&format!("audits/{name}.txt")), &["solutions: 1\n"]);
        for view in ["rules", "builder"] {
            lesson += &format!("\n```puzzle\nuse = \"{name}\"\nshow = \"{view}\"\n```\n");
        }
    }
    assert_eq!(all().len(), 22);
    site.write("content/a.md", lesson);
    let english = site.page();
    site.run("check --strict").succeeds();
    assert_has(&english, &["a number from 1 to 6.", "adds up to 15.", "Each region has 1 star."]);

    site.write("site.toml", "title = \"T\"\nlanguage = \"es\"");
    let spanish = site.page();
    site.run("check --strict").succeeds();
    assert_has(&spanish, &["un número del 1 al 6.", "suma 15.", "tiene 1 estrella.", "pícaro"]);
    assert_lacks(&spanish, &["No number repeats", "{{", ">yellow<"]);
}

#[test]
fn every_text_of_every_genre_is_in_spanish() {
    let mut wanted = BTreeSet::new();
    for (name, genre) in all().into_iter().chain(crate::moves_genres::all()) {
        wanted.insert(format!("genre.{name}.about"));
        let moves = genre.get("move").into_iter().flat_map(|moves| moves.as_array().unwrap());
        for rule in rules(&genre).iter().chain(moves) {
            for key in ["say", "summary", "why"].into_iter().filter(|key| rule.get(key).is_some()) {
                wanted.insert(format!("genre.{name}.{}.{key}", rule["name"].as_str().unwrap()));
            }
        }
        if let Some(names) = genre.get("look").and_then(|look| look.get("names")) {
            let values = names.as_table().unwrap().keys();
            wanted.extend(values.map(|value| format!("genre.{name}.names.{value}")));
        }
    }
    let spanish = crate::strings::of_language("es").into_keys();
    assert_eq!(spanish.filter(|key| key.starts_with("genre.")).collect::<BTreeSet<_>>(), wanted);
}

/// An example breaks no other rule, but for those that it lists under `also`.
#[test]
fn every_rule_has_an_example_that_breaks_it() {
    for (name, genre) in all().into_iter().filter(|(_, genre)| !rules(genre).is_empty()) {
        let examples: toml::Table =
            read_repository(&format!("tests/data/genres/{name}.toml")).parse().unwrap();
        let names: Vec<_> = rules(&genre).iter().map(|it| it["name"].as_str().unwrap()).collect();
        let code = |rule: &str| {
            format!("rule-{}", 1 + names.iter().position(|known| *known == rule).unwrap())
        };
        let site =
            Site::new().with("puzzle.toml", fixture(&name, examples["puzzle"].as_str().unwrap()));
        for rule in &names {
            let example = &examples[*rule];
            let also = example.get("also").map_or(&[][..], |also| also.as_array().unwrap());
            let mut wanted: BTreeSet<_> =
                also.iter().map(|it| code(it.as_str().unwrap())).collect();
            wanted.insert(code(rule));

            site.write("answer.json", example["answer"].as_str().unwrap());
            let verdict = site.run("verify puzzle.toml answer.json --json").exits(1, &[]).json();
            let violations = verdict["violations"].as_array().unwrap().iter();
            let broken = violations.map(|it| it["rule"].as_str().unwrap().to_owned()).collect();
            assert_eq!(wanted, broken, "{name}: {rule}");
        }
    }
}

#[test]
fn a_knight_who_lies_and_a_knave_who_does_not_each_break_their_clue() {
    let puzzle = fixture(
        "knights-and-knaves",
        "people = ['A', 'B']\n[[rule]]\nsay = 'A: B is a knight.'\nmust = 'says(A, B == knight)'",
    );
    for (a, b, status) in [
        ("knight", "knave", 1),
        ("knave", "knight", 1),
        ("knight", "knight", 0),
        ("knave", "knave", 0),
    ] {
        let answer = json!({ "values": { "A": a, "B": b } });
        assert_eq!(Site::new().verify(&puzzle, &answer.to_string()).status, status, "{a} {b}");
    }
}

/// The loops are the cycles of a 4 by 4 grid graph, the lamps are rooks, and the map is a ring of four.
#[test]
fn empty_boards_have_the_well_known_numbers_of_solutions() {
    for (genre, keys, count) in [
        ("latin-square", "grid = [4, 4]", 576),
        ("sudoku", "grid = [4, 4]", 288),
        ("queens", "grid = [8, 8]", 92),
        ("magic-square", "grid = [3, 3]", 8),
        ("binary-puzzle", "grid = [4, 4]", 72),
        ("slitherlink", "grid = [3, 3]", 213),
        ("masyu", "grid = [4, 4]", 213),
        ("light-up", "grid = [4, 4]", 24),
        ("map-colouring", "map = '''\nAB\nCD'''\ncolours = 3", 18),
    ] {
        assert_eq!(solved(genre, keys)["facts"]["solutions"], count, "{genre}");
    }
}

#[test]
fn clues_are_taken_as_people_type_them() {
    let sudoku = [
        "grid = '''\n1...\n..2.\n.3..\n...4'''",
        "grid = '1.....2..3.....4'",
        "grid = '1000002003000004'",
        "grid = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]",
        "grid = ['1000', '0020', '0300', '0004']",
        "grid = '1___ __2_ _3__ ___4'",
        "grid = '1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4'",
        "grid = '''\n1\t\t\t\r\n\t\t2\t\r\n\t3\t\t\r\n\t\t\t4\r\n'''",
        "grid = '''\n  1 . | . .\n  . . | 2 .\n  ----+----\n  . 3 | . .\n  . . | . 4\n'''",
        "kind = 'logic'\ndiagonal = false\ngrid = '''\n1. ..\n.. 2.\n\n.3 ..\n.. .4'''",
    ];
    let nonogram = [
        "picture = '''\n#.#\n...\n##.'''",
        "picture = '''\n1 0 1\n0 0 0\n1 1 0'''",
        "left = '1 1, 0, 2'\ntop = '1 1, 1, 1'",
        "left = [[1, 1], [], 2]\ntop = ['1 1', 1, [1]]",
        "left = '''\n1 1\n0\n2\n'''\ntop = '1 1,1,1'",
    ];
    let skyscrapers = [
        "top = '3 . 1'\nleft = '.2.'",
        "top = [3, 0, 1]\nleft = ['', 2, '.']\ngrid = [3, 3]",
        "top = '3, ., 1'\nleft = ',2,'",
    ];
    let shikaku = [
        "grid = '''\n.4.\n...\n3.2'''",
        "grid = '''\n\t4\t\n\t\t\n3\t\t2\n'''",
        "grid = '''\n\t,4,\n\t,,\n\t3,,2\n\t'''",
        "grid = '''\n\t.\t4\t.\n\t.\t.\t.\n\t3\t.\t2'''",
    ];
    let kakuro =
        ["grid = '''\n# 4/ 3/\n/3 . .\n/4 . .'''", "grid = '''\n# 4\\ 3\\0\n\\3 . .\n-\\4 . .'''"];
    let futoshiki = [
        "grid = '''\n. < .   .\n        v\n.   .   .\n\n.   .   1'''",
        "grid = '''\n0<0 0\n    V\n0 0 0\n0 0 1'''",
    ];
    let cages = [
        "cages = '''\naab\nccb\ncdd'''\nclues = { a = '1-', b = '3/', c = '6x', d = '5+' }",
        "cages = '''\n1 1 2\n3 3 2\n3 4 4'''\nclues = { 1 = '1−', 2 = '3÷', 3 = '6*', 4 = '5 +' }",
    ];
    let sum = [
        "sum = 'TO + GO = OUT'",
        "sum = 'TO+GO=OUT'",
        "sum = 'TO × 1 + GO − 0 = OUT'",
        "sum = 'OUT = TO x 1 + GO'",
    ];
    for (genre, forms) in [
        ("sudoku", &sudoku[..]),
        ("nonogram", &nonogram),
        ("skyscrapers", &skyscrapers),
        ("shikaku", &shikaku),
        ("kakuro", &kakuro),
        ("futoshiki", &futoshiki),
        ("arithmetic-cages", &cages),
        ("cryptarithm", &sum),
    ] {
        let first = solved(genre, forms[0]);
        assert_eq!(first["facts"]["solvable"], true, "{genre}");
        for form in &forms[1..] {
            let other = solved(genre, form);
            assert_eq!(other["answer"], first["answer"], "{form}");
            assert_eq!(other["facts"]["solutions"], first["facts"]["solutions"], "{form}");
        }
    }
}

/// The sum is Henry Dudeney's, of 1924.
#[test]
fn a_sum_and_a_line_of_81_characters_are_solved() {
    let money = solved(
        "cryptarithm",
        "sum = 'SEND + MORE = MONEY'\nfacts = { money = 'number([M, O, N, E, Y])' }",
    );
    assert_eq!(
        (&money["facts"]["unique"], &money["facts"]["money"]),
        (&json!(true), &json!(10652))
    );

    let digit = |x: usize, y: usize| (x + 3 * y + y / 3) % 9 + 1;
    let typed =
        |index: usize| if index.is_multiple_of(4) { 0 } else { digit(index % 9, index / 9) };
    let line: String = (0..81).map(|index| typed(index).to_string()).collect();
    let rows: Vec<Vec<_>> = (0..9).map(|y| (0..9).map(|x| digit(x, y)).collect()).collect();
    assert_eq!(solved("sudoku", &format!("grid = '{line}'"))["answer"]["cells"], json!(rows));
}

#[test]
fn a_malformed_puzzle_gets_a_message_in_its_genres_terms() {
    let eighty = format!("grid = '{}'", ".".repeat(80));
    for (genre, keys, parts) in [
        ("sudoku", &eighty[..], &["has 80 cells", "`sudoku`", "9 by 9 needs 81"][..]),
        ("sudoku", "grid = [5, 5]", &["a sudoku has 4, 6, 8 or 9 cells each way", ":2:8"]),
        (
            "sudoku",
            "grid = '''\n....\n..5.\n....\n....'''",
            &["`5` at row 2, column 3", "1 to 4", ":4:3"],
        ),
        ("sudoku", "grid = '''\n....\n....\n....'''", &["must be square", "3 rows of 4"]),
        ("sudoku", "", &["a sudoku needs a `grid`"]),
        ("sudoku", "gird = [4, 4]", &["did you mean `grid`?"]),
        ("sudoku", "grid = [4, 4]\ndiagonals = true", &["did you mean `diagonal`?"]),
        ("sudoku", "grid = [4, 4]\ndiagonal = 'yes'", &["expected true or false", ":3:12"]),
        (
            "sudoku",
            "grid = [6, 6]\nregions = 'aabbaabbccddccdd'",
            &["`regions` is 4 by 4, but `grid` is 6 by 6"],
        ),
        ("sudoku", "regions = 'aaabaabbccddccdd'", &["each region has 4 cells"]),
        ("sudoku", "cages = 'aa..............'", &["the cage `a` needs a number from 1 to 45"]),
        (
            "sudoku",
            "cages = 'aa............aa'\nsums.a = 10",
            &["`a` at row 4, column 3 is not joined"],
        ),
        ("sudoku", "grid = '1-----2--3-----4..'", &["`-` is passed over here"]),
        (
            "sudoku",
            "grid = [4, 4]\n[data]\ndiagonal = true",
            &["inside `data`", "must come above", ":4:1"],
        ),
        ("queens", "[expect]\nunique = true\ngrid = [4, 4]", &["inside `expect`"]),
        ("sudoko", "grid = [4, 4]", &["unknown genre `sudoko`", "did you mean `sudoku`?"]),
        ("latin-square", "", &["needs the key `grid`", "new puzzle latin-square"]),
        (
            "arithmetic-cages",
            "cages = 'aaab'\nclues = { a = '1-', b = 1 }",
            &["must have two cells"],
        ),
        (
            "arithmetic-cages",
            "cages = 'aabb'\nclues = { a = 'x', b = '3+' }",
            &["a number and a sign"],
        ),
        ("skyscrapers", "top = '1 2 3'\nleft = '1 2'", &["the city is square", "3, 2"]),
        ("skyscrapers", "top = '1 4 3'", &["`top` cannot have `4` as item 2"]),
        ("futoshiki", "grid = '''\n. .\n ^\n. .'''", &["line 2 has a stray sign"]),
        ("futoshiki", "grid = '''\n. .\n. . <'''", &["line 2 has a stray sign"]),
        ("futoshiki", "grid = '''\n. .\n. 3'''", &["1 to 2, but its line 2 has 3"]),
        ("futoshiki", "grid = '''\n. = .\n. .'''", &["line 1 has `=`"]),
        (
            "kakuro",
            "grid = '''\n# 4/ 3/\n3/ . .\n/4 . .'''",
            &["has a sum down, but no white cell", ":4:1"],
        ),
        (
            "kakuro",
            "grid = '''\n# 4/ 3/\n# . .\n/4 . .'''",
            &["across from row 2, column 2 has no sum"],
        ),
        ("kakuro", "grid = '''\n# 14 3/\n/3 . .'''", &["`14` is no square of a kakuro"]),
        ("magic-square", "grid = [3, 3]\nnumbers = [1, 2]", &["needs 9 different numbers"]),
        ("star-battle", "regions = 'aaaa'", &["as many regions as rows"]),
        ("binary-puzzle", "grid = [3, 4]", &["an even number of rows"]),
        ("light-up", "grid = '.5.'", &["0 to 4, `#`"]),
        ("nonogram", "left = '1, 1'", &["either a `picture`, or the clues"]),
        ("nonogram", "left = '1, 3'\ntop = '1, 1'", &["`left` cannot have `3` in item 2"]),
        ("hitori", "grid = '1.2'", &["a number in every cell"]),
        ("shikaku", "grid = '2.2..'", &["add up to its 5 cells, but these add up to 4"]),
        ("masyu", "grid = 'o.x'", &["cannot have `x`"]),
        ("bridges", "grid = '''\n1.1.\n...1'''", &["no bridge can reach this island", ":4:4"]),
        ("map-colouring", "map = 'AB'\ncolours = 9", &["1 to 8 colours"]),
        ("cryptarithm", "sum = 'A + B'", &["one `=`"]),
        ("cryptarithm", "sum = 'TO GO = OUT'", &["no sign between `TO` and `GO`"]),
        ("cryptarithm", "sum = 'ABxC = DEF'", &["`*` to multiply"]),
        (
            "knights-and-knaves",
            "people = ['Ann']\n[[rule]]\nsay = 'x'\nmust = \"says('ann', true)\"",
            &["unknown name `ann`", "did you mean `Ann`?", ":5:9"],
        ),
        (
            "logic-table",
            "people = ['A']\nhas.pet = ['cat']\n[[rule]]\nsay = 'x'\nmust = \"together('Cat', A)\"",
            &["did you mean `cat`?", ":6:9"],
        ),
        ("logic-table", "people = ['A']\nhas.position = [1]", &["another name"]),
        ("cryptarithm", "sum = 'ABCDE + FGHIJ = KKKKKK'", &["only ten digits", "has 11"]),
        ("knights-and-knaves", "people = ['Mary Ann']", &["each of one word"]),
        ("logic-table", "people = ['A', 'B']\nhas = { pet = ['cat'] }", &["`pet` must list 2"]),
    ] {
        let site = Site::new().with("content/p.toml", fixture(genre, keys));
        let run = site.run("check").exits(1, parts).exits(1, &["content/p.toml:"]);
        assert_lacks(&run.err, &["in the genre", "built-in"]);
    }
    let mistaken = Site::new().with("p.toml", "kind = 'sudoku'").run("solve p.toml");
    mistaken.exits(2, &["write `genre = \"sudoku\"`"]);
}

#[test]
fn people_and_things_are_named_with_or_without_quotes() {
    let clue = |must: &str| format!("[[rule]]\nsay = 'x'\nmust = \"{must}\"");
    for must in ["together(Ann, big)", "together('Ann', 'big')", "position(big) == 1"] {
        let keys = format!("people = ['Ann', 'Bo']\nhas.size = ['small', 'big']\n{}", clue(must));
        let solved = solved("logic-table", &keys);
        assert_eq!(solved["facts"]["unique"], true, "{must}");
        assert_eq!(solved["answer"]["values"], json!({ "size.Ann": "big", "size.Bo": "small" }));
    }
    let keys = format!("people = ['Ann']\n{}", clue("says('Ann', true)"));
    assert_eq!(solved("knights-and-knaves", &keys)["answer"]["values"]["Ann"], "knight");
}

#[test]
fn zero_is_no_blank_among_a_fixtures_own_values() {
    let keys = "values = '0..2'\ngrid = '''\n0..\n...\n...'''";
    assert_eq!(solved("latin-square", keys)["facts"]["solutions"], 4);
}

#[test]
fn a_clue_that_nothing_can_keep_is_named_in_the_genres_words() {
    let keys = "cages = 'aa..............'\nsums.a = 40";
    let run = Site::new().with("content/p.toml", fixture("sudoku", keys)).run("build");
    let run = run.exits(0, &["nothing can keep “This cage adds up to 40.”"]);
    assert_lacks(&run.err, &["never equals"]);
}

#[test]
fn a_worksheet_lists_the_values_unless_the_genre_has_said_them() {
    let embed = |name| format!("```puzzle\nuse = '{name}'\nshow = 'builder'\n```\n");
    let lesson = format!("+++\nworksheet = true\n+++\n# A\n{}{}", embed("table"), embed("grid"));
    let site = Site::new().with("content/a.md", lesson);
    site.run("new puzzle logic-table table").succeeds();
    site.run("new puzzle sudoku grid").succeeds();
    site.run("build").succeeds();
    let sheet = site.read("public/a/worksheet.html");
    assert_has(&sheet, &["<p>For pet: cat, dog, fish.</p>", "<p>Jo does not drink milk.</p>"]);
    assert_eq!(sheet.matches("1 to 6").count(), 1);
}

#[test]
fn each_genre_has_a_page_in_the_course_and_its_generator_is_in_the_manual() {
    let manual = read_repository("docs/generating.md");
    for (name, genre) in all() {
        let page = read_repository(&format!("content/classics/{name}/index.md"));
        assert_has(&page, &["worksheet = true", "## Puzzle 3"]);
        // Where the rules are clues in words, each board lists its own.
        let has_clues_in_words = genre["input"].get("people").is_some();
        assert_eq!(page.contains("show = \"rules\""), !has_clues_in_words, "{name}");
        assert_eq!(manual.contains(&format!("`{name}`")), genre.contains_key("generate"), "{name}");
    }
}

#[test]
fn the_manual_shows_each_genre_with_its_picture_and_keys() {
    let page = read_repository("docs/genres.md");
    for (name, genre) in all() {
        let row = page.lines().find(|line| line.contains(&format!("(genres/{name}.svg)")));
        let row = row.unwrap_or_else(|| panic!("no picture of {name}"));
        for key in genre["input"].as_table().unwrap().keys().chain([&name]) {
            assert_has(row, &[&format!("`{key}`")]);
        }
    }
}
