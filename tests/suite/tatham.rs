//! Puzzles from Simon Tatham's generators, which share nothing with our solver. They are made as the
//! test runs, by the programs of Debian's `sgt-puzzles`.

use std::process::Command;

use crate::harness::Site;

const EACH: usize = 12;

/// From a puzzle's side and its description to a fixture's keys.
type Decode = fn(usize, &str) -> String;

fn descriptions(program: &str, parameters: &str) -> Vec<String> {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let output = Command::new(format!("sgt-{program}"))
        .env("PATH", path)
        .args(["--generate", &EACH.to_string(), &format!("{parameters}#1")])
        .output()
        .expect("the tests need sgt-puzzles, which scripts/setup-browser installs");
    let text = String::from_utf8(output.stdout).unwrap();
    let all: Vec<_> = text.lines().map(|line| line.split_once(':').unwrap().1.to_owned()).collect();
    assert_eq!(all.len(), EACH, "{program} {parameters}");
    all
}

/// For each of his levels, the sum of our grades from 0 to 2. Every puzzle must be unique.
fn totals(genre: &str, program: &str, side: usize, levels: &[&str], decode: Decode) -> Vec<usize> {
    let site = Site::empty();
    let grade = |description: &String| {
        let fixture = format!("genre = \"{genre}\"\n{}", decode(side, description));
        let facts = &site.solve(&fixture)["facts"];
        assert_eq!(facts["unique"], true, "{description}\n{fixture}");
        ["easy", "medium", "hard"].iter().position(|grade| facts["grade"] == *grade).unwrap()
    };
    levels.iter().map(|level| descriptions(program, level).iter().map(grade).sum()).collect()
}

#[track_caller]
fn assert_rises(totals: &[usize]) {
    assert!(totals.is_sorted() && totals[0] < totals[totals.len() - 1], "{totals:?}");
}

fn drawn(key: &str, side: usize, squares: &[String]) -> String {
    let rows: Vec<_> = squares[..side * side].chunks(side).map(|row| row.join(" ")).collect();
    format!("{key} = '''\n{}\n'''\n", rows.join("\n"))
}

fn blanks(letter: char) -> Vec<String> {
    vec![".".to_owned(); letter as usize - 'a' as usize + 1]
}

/// A small letter is a run of blanks, and `_` parts two numbers.
fn numbers(side: usize, description: &str) -> String {
    let mut squares = Vec::new();
    for part in description.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let digits = part.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        if !digits.is_empty() {
            squares.push(digits.to_owned());
        }
        squares.extend(part.chars().filter(char::is_ascii_lowercase).flat_map(blanks));
    }
    drawn("grid", side, &squares)
}

/// A small letter is a run of blanks, and anything else is one square.
fn marks(side: usize, description: &str) -> String {
    let squares = |mark: char| if mark.is_lowercase() { blanks(mark) } else { vec![mark.into()] };
    drawn("grid", side, &description.chars().flat_map(squares).collect::<Vec<_>>())
}

fn lamps(side: usize, description: &str) -> String {
    marks(side, &description.replace('B', "#"))
}

/// A letter is a run of blanks and then a 0, or a 1 if it is a capital.
fn bits(side: usize, description: &str) -> String {
    let mut squares = Vec::new();
    for letter in description.chars() {
        squares.extend(blanks(letter.to_ascii_lowercase()).into_iter().skip(1));
        if !letter.eq_ignore_ascii_case(&'z') {
            squares.push(if letter.is_uppercase() { "1" } else { "0" }.to_owned());
        }
    }
    drawn("grid", side, &squares) + "different = false"
}

fn towers(side: usize, description: &str) -> String {
    let (clues, givens) = description.split_once(',').unwrap_or((description, ""));
    let clues: Vec<_> = clues.split('/').map(|it| if it.is_empty() { "." } else { it }).collect();
    let sides = ["top", "bottom", "left", "right"].iter().zip(clues.chunks(side));
    let keys: String = sides.map(|(key, row)| format!("{key} = '{}'\n", row.join(" "))).collect();
    if givens.is_empty() { keys } else { keys + &numbers(side, givens) }
}

/// Each cell has its digit, and a letter for each neighbour that is less.
fn signs(side: usize, description: &str) -> String {
    let mut lines = vec![vec![' '; 2 * side]; 2 * side];
    for (index, cell) in description.split_terminator(',').enumerate() {
        let x = 2 * (index % side);
        let y = 2 * (index / side);
        for mark in cell.chars() {
            match mark {
                'U' => lines[y - 1][x] = '^',
                'D' => lines[y + 1][x] = 'v',
                'L' => lines[y][x - 1] = '<',
                'R' => lines[y][x + 1] = '>',
                digit => lines[y][x] = digit,
            }
        }
    }
    let lines: Vec<_> = lines.iter().map(String::from_iter).collect();
    format!("grid = '''\n{}'''", lines.join("\n"))
}

fn runs(side: usize, description: &str) -> String {
    let clues: Vec<_> =
        description.split('/').map(|clue| format!("[{}]", clue.replace('.', ","))).collect();
    format!("top = [{}]\nleft = [{}]", clues[..side].join(","), clues[side..].join(","))
}

/// The walls between cells, along the rows and then down the columns. A letter is so many gaps before
/// a wall, `_` is none, and a number repeats one.
fn cages(side: usize, description: &str) -> String {
    let (walls, clues) = description.split_once(',').unwrap();
    let mut is_gap = Vec::new();
    for (letter, count) in letters_with_numbers(walls) {
        let gaps = if letter == '_' { 0 } else { blanks(letter).len() };
        for _ in 0..count.unwrap_or(1) {
            is_gap.extend(vec![true; gaps]);
            is_gap.push(false);
        }
    }
    let along = (0..side * side).filter(|cell| cell % side + 1 < side).map(|cell| [cell, cell + 1]);
    let turned = |cell: usize| cell % side * side + cell / side;
    let pairs = along.clone().chain(along.map(|pair| pair.map(turned)));
    let mut firsts: Vec<_> = (0..side * side).collect();
    for (pair, _) in pairs.zip(is_gap).filter(|(_, is_gap)| *is_gap) {
        let [one, other] = pair.map(|cell| firsts[cell]);
        for first in firsts.iter_mut().filter(|first| **first == one.max(other)) {
            *first = one.min(other);
        }
    }
    let names: Vec<_> = firsts.iter().map(|first| format!("c{first}")).collect();
    let mut keys = drawn("cages", side, &names) + "[clues]\n";
    let leaders = (0..side * side).filter(|cell| firsts[*cell] == *cell);
    for (first, (letter, goal)) in leaders.zip(letters_with_numbers(clues)) {
        let sign = ['+', '-', 'x', '/']["asmd".find(letter).unwrap()];
        keys += &format!("c{first} = '{}{sign}'\n", goal.unwrap());
    }
    keys
}

fn letters_with_numbers(text: &str) -> impl Iterator<Item = (char, Option<usize>)> {
    let is_letter = |mark: char| !mark.is_ascii_digit();
    let numbers = text.split(is_letter).skip(1).map(|digits| digits.parse().ok());
    text.chars().filter(move |mark| is_letter(*mark)).zip(numbers)
}

#[test]
fn number_puzzles_are_unique_and_our_grades_rise_with_his() {
    assert_rises(&totals("sudoku", "solo", 9, &["3x3db", "3x3di", "3x3du"], numbers));
    assert_rises(&totals("arithmetic-cages", "keen", 6, &["6de", "6dh", "6du"], cages));
    assert_rises(&totals("skyscrapers", "towers", 5, &["5de", "5dh", "5du"], towers));
    assert_rises(&totals("futoshiki", "unequal", 5, &["5de", "5dk", "5dr"], signs));
    assert_rises(&totals("binary-puzzle", "unruly", 8, &["8x8dt", "8x8de", "8x8dn"], bits));
}

#[test]
fn shading_and_line_puzzles_are_unique_and_our_grades_rise_with_his() {
    assert_rises(&totals("light-up", "lightup", 7, &["7x7b20s4d0", "7x7b20s4d2"], lamps));
    assert_rises(&totals("hitori", "singles", 6, &["6x6de", "6x6dk"], marks));
    assert_rises(&totals("slitherlink", "loopy", 7, &["7x7t0de", "7x7t0dh"], marks));
    assert_rises(&totals("masyu", "pearl", 6, &["6x6de", "6x6dt"], marks));
    assert_rises(&totals("bridges", "bridges", 10, &["10x10i30e10m2d0", "10x10i30e10m2d2"], marks));
}

#[test]
fn puzzles_that_have_one_level_are_unique() {
    // His nonograms are solved one line at a time, which is what easy means.
    assert_eq!(totals("nonogram", "pattern", 10, &["10x10"], runs), [0]);
    totals("shikaku", "rect", 7, &["7x7"], numbers);
}
