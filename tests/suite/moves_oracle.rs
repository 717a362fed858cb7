//! Random small puzzles and games, beside plain searches that share no code with the product.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::Site;

/// The facts of a puzzle, by relaxing every move until nothing changes.
fn puzzle_facts<P: Ord + Clone>(
    opening: P,
    moves: impl Fn(&P) -> Vec<(P, u64)>,
    is_goal: impl Fn(&P) -> bool,
) -> Value {
    let mut costs = BTreeMap::from([(opening.clone(), 0)]);
    loop {
        let before = costs.clone();
        for (position, cost) in &before {
            for (next, step) in moves(position) {
                let known = costs.entry(next).or_insert(u64::MAX);
                *known = (cost + step).min(*known);
            }
        }
        if costs == before {
            break;
        }
    }
    let mut in_order: Vec<_> = costs.iter().collect();
    in_order.sort_by_key(|(_, cost)| **cost);
    let mut ways = BTreeMap::from([(opening, 1)]);
    for (position, cost) in in_order {
        let onward = moves(position).into_iter().filter(|(next, step)| costs[next] == cost + step);
        for next in onward.map(|(next, _)| next).collect::<BTreeSet<_>>() {
            *ways.entry(next).or_insert(0_u64) += ways[position];
        }
    }
    let goals: Vec<_> = costs.keys().filter(|position| is_goal(position)).collect();
    let shortest = goals.iter().map(|goal| costs[*goal]).min();
    let nearest = goals.iter().filter(|goal| Some(costs[**goal]) == shortest);
    json!({
        "positions": costs.len(),
        "exhaustive": true,
        "solvable": shortest.is_some(),
        "shortest": shortest,
        "shortest_ways": nearest.map(|goal| ways[*goal]).sum::<u64>(),
        "farthest": costs.values().max(),
    })
}

#[track_caller]
fn assert_agrees(site: &Site, fixture: &str, wanted: &Value) {
    let solved = site.solve(fixture);
    for (fact, value) in wanted.as_object().unwrap() {
        assert_eq!(solved["facts"][fact], *value, "{fact} of\n{fixture}");
    }
    if !solved["answer"].is_null() {
        site.verify(fixture, &solved["answer"].to_string()).succeeds();
    }
}

#[test]
fn puzzles_of_numbers_with_costs_and_rules() {
    let mut random = Rng::with_seed(16);
    let site = Site::new();
    let mut solvable = 0;
    for _ in 0..60 {
        let size = random.u64(3..9);
        let barred = random.u64(..size);
        let goal = random.u64(..2 * size);
        let steps: Vec<[u64; 4]> = (0..random.usize(1..4))
            .map(|_| [random.u64(..3), random.u64(..size), random.u64(..size), random.u64(1..4)])
            .collect();
        let fixture = format!(
            "kind = 'moves'\ngoal = 'a + b == {goal}'\n[places]\na = 0\nb = 1\n[data]\nsteps = {steps:?}\n\
             [[move]]\nsay = 'Go'\nfor = 'times, plus, unless, toll in steps'\nwhen = 'a != unless'\n\
             do = ['a = (times * b + plus) % {size}', 'b = a']\ncost = 'toll + b % 2'\n\
             [[rule]]\nsay = 'Not both.'\nmust = 'a != {barred} or b != {barred}'"
        );
        let moves = |&(a, b): &(u64, u64)| {
            let allowed = steps.iter().filter(|[_, _, unless, _]| a != *unless);
            let next = allowed
                .map(|[times, plus, _, toll]| (((times * b + plus) % size, a), toll + b % 2));
            next.filter(|(position, _)| *position != (barred, barred)).collect()
        };
        let wanted = puzzle_facts((0, 1), moves, |(a, b)| a + b == goal);
        solvable += usize::from(wanted["solvable"] == true);
        assert_agrees(&site, &fixture, &wanted);
    }
    assert!((10..50).contains(&solvable), "{solvable}");
}

#[test]
fn puzzles_of_tokens_that_leap_on_a_grid() {
    let mut random = Rng::with_seed(17);
    let site = Site::new();
    for _ in 0..40 {
        let (width, height) = (random.i32(2..4), random.i32(2..4));
        let mut tokens: Vec<_> = "AB.#..A..".chars().take((width * height) as usize).collect();
        random.shuffle(&mut tokens);
        let rows: Vec<_> = tokens.chunks(width as usize).map(String::from_iter).collect();
        let leaps: Vec<_> = (0..4).map(|_| [random.i32(-2..3), random.i32(-1..2)]).collect();
        let fixture = format!(
            "kind = 'moves'\ngrid = '''\n{}'''\ngoal = \"cells[0] == 'B'\"\n[[move]]\nsay = 'Leap'\n\
             for = 'c in cells if c for x, y in {leaps:?} for d in [at(c.x + x, c.y + y)] if d is not none'\n\
             when = 'd == none'\ndo = ['d = c', 'c = none']",
            rows.join("\n")
        );
        let moves = |position: &Vec<char>| {
            let mut all = Vec::new();
            for from in (0..width * height).filter(|at| position[*at as usize].is_alphabetic()) {
                for [across, down] in &leaps {
                    let (x, y) = (from % width + across, from / width + down);
                    let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                    if is_inside && position[(y * width + x) as usize] == '.' {
                        let mut next = position.clone();
                        next.swap(from as usize, (y * width + x) as usize);
                        all.push((next, 1));
                    }
                }
            }
            all
        };
        let is_goal = |position: &Vec<char>| position.iter().find(|it| **it != '#') == Some(&'B');
        assert_agrees(&site, &fixture, &puzzle_facts(tokens.clone(), moves, is_goal));
    }
}

#[test]
fn puzzles_of_pancakes_to_flip() {
    let mut random = Rng::with_seed(18);
    let site = Site::new();
    for _ in 0..20 {
        let stack: Vec<_> = (0..random.usize(3..6)).map(|_| random.u8(..4)).collect();
        let sizes = [random.usize(2..4), random.usize(2..=stack.len())];
        let fixture = format!(
            "kind = 'moves'\ngoal = 's == sorted(s)'\n[places]\ns = {stack:?}\n[[move]]\nsay = 'Flip'\n\
             for = 'k in {sizes:?}'\ndo = 's = reversed(s[:k]) + s[k:]'\ncost = 'k'"
        );
        let flip = |stack: &Vec<u8>, size: usize| {
            let mut next = stack.clone();
            next[..size].reverse();
            (next, size as u64)
        };
        let moves = |stack: &Vec<u8>| sizes.map(|size| flip(stack, size)).to_vec();
        assert_agrees(&site, &fixture, &puzzle_facts(stack.clone(), moves, |it| it.is_sorted()));
    }
}

/// A counter on numbered spots. Each player has arrows of their own, which may go round for ever.
struct Game {
    arrows: [Vec<Vec<usize>>; 2],
    wins: usize,
    loses: usize,
    stuck: &'static str,
}

impl Game {
    /// The spot, and whose turn it is.
    fn next(&self, (spot, turn): (usize, usize)) -> BTreeSet<(usize, usize)> {
        let is_over = spot == self.wins || spot == self.loses;
        self.arrows[turn][spot].iter().filter(|_| !is_over).map(|to| (*to, 1 - turn)).collect()
    }

    /// 1, -1 or 0 for the player whose turn it is, if the game were stopped after `depth` moves.
    fn value(&self, at: (usize, usize), depth: usize, memo: &mut Memo) -> i32 {
        if let Some(known) = memo.get(&(at, depth)) {
            return *known;
        }
        let value = match self.next(at) {
            _ if at.0 == self.wins => -1,
            _ if at.0 == self.loses => 1,
            none if none.is_empty() => {
                i32::from(self.stuck == "wins") - i32::from(self.stuck == "loses")
            }
            _ if depth == 0 => 0,
            all => all.into_iter().map(|next| -self.value(next, depth - 1, memo)).max().unwrap(),
        };
        memo.insert((at, depth), value);
        value
    }
}

type Memo = BTreeMap<((usize, usize), usize), i32>;

#[test]
fn games_with_sides_ends_and_endless_play() {
    const DEEP: usize = 30;
    let mut random = Rng::with_seed(19);
    let site = Site::new();
    let mut winners = BTreeSet::new();
    for _ in 0..100 {
        let size = random.usize(4..10);
        let mut arrows = || {
            let from_one = |_| (0..random.usize(..4)).map(|_| random.usize(..size)).collect();
            (0..size).map(from_one).collect()
        };
        let game = Game {
            arrows: [arrows(), arrows()],
            wins: random.usize(1..size + 2),
            loses: random.usize(1..size + 2),
            stuck: ["loses", "wins", "draws"][random.usize(..3)],
        };
        let Game { arrows, wins, loses, stuck } = &game;
        let fixture = format!(
            "kind = 'moves'\nplayers = 2\nwins = 'spot == {wins}'\nloses = 'spot == {loses}'\n\
             stuck = '{stuck}'\n[places]\nspot = 0\n[data]\narrows = {arrows:?}\n[[move]]\n\
             say = 'To {{{{ to }}}}'\nfor = 'to in arrows[player - 1][spot]'\ndo = 'spot = to'"
        );
        let moves = |at: &_| game.next(*at).into_iter().map(|next| (next, 1)).collect();
        let memo = &mut Memo::new();
        let value = game.value((0, 0), DEEP, memo);
        let winner = ["second", "draw", "first"][(value + 1) as usize];
        let openings = game.next((0, 0)).into_iter();
        let wanted = json!({
            "positions": puzzle_facts((0, 0), moves, |_| false)["positions"],
            "winner": winner,
            "winning_moves": openings.filter(|next| game.value(*next, DEEP, memo) < 0).count(),
            "length": (0..DEEP).find(|depth| game.value((0, 0), *depth, memo) != 0),
        });
        winners.insert(winner);
        assert_agrees(&site, &fixture, &wanted);
    }
    assert_eq!(winners.len(), 3);
}

#[test]
fn grundy_values_of_subtraction_games() {
    let mut random = Rng::with_seed(20);
    let site = Site::new();
    for _ in 0..20 {
        let takes: BTreeSet<_> = (0..3).map(|_| random.usize(1..8)).collect();
        let counters = random.usize(..40);
        let mut values: Vec<usize> = Vec::new();
        for heap in 0..=counters {
            let seen: Vec<_> = takes.range(..=heap).map(|take| values[heap - take]).collect();
            values.push((0..).find(|value| !seen.contains(value)).unwrap());
        }
        let takes = Vec::from_iter(takes);
        let fixture = format!("genre = 'take-away'\ncounters = {counters}\ntakes = {takes:?}");
        assert_agrees(&site, &fixture, &json!({ "grundy": values[counters] }));
    }
}

/// What is under `[data]` goes to the lessons' evaluator, and what is in a place goes to the machine.
#[test]
fn an_expression_has_the_same_value_in_play_as_before_it() {
    const EXPRESSIONS: [&str; 30] = [
        "[a + b, a - b, a * b, a / b, a // b, a % b, -a, abs(a)]",
        "[b^a, 7^30 * a // b, (a / b) % 2, floor(a / b), ceil(a / b)]",
        "[a < b, a <= b <= 3, a == b, a != b, not a, a and b, a or 0]",
        "[gcd(a, b), lcm(a, b), min(a, b), max(a, b, 1), factorial(abs(a))]",
        "choose(abs(b) + 2, abs(a))",
        "a..b",
        "[len(xs), sum(xs), product(xs), min(xs), max(xs), count(xs)]",
        "[all(xs), any(xs), distinct(xs), a in xs, b not in xs]",
        "[xs[0], xs[-1], xs[a:], xs[:b], xs[a:b]]",
        "xs + [a]",
        "xs * abs(b)",
        "[sorted(xs), reversed(xs), unique(xs), runs(xs)]",
        "[pairs(xs), subsets(xs, abs(a))]",
        "[zip(xs, xs[1:]), enumerate(xs)]",
        "without(xs, [a, 1, 1])",
        "number(xs)",
        "[x * y for x in xs if x > a for y in 1..x]",
        "[x - y for x, y in pairs(xs) if x != y]",
        "xs < [1, 2] if a > 0 else xs == [0]",
        "sorted([[x % 2, x] for x in xs])",
        "[len(word), word[0], word[a:], word + 's', letters(word)]",
        "['at' in word, word < 'cow', word == a]",
        "join(xs, word)",
        "text(a / b) + word",
        "plural(a, 'box')",
        "sum(x > 1 for x in xs) + true",
        "a == true",
        "[none == a, xs != none]",
        "any(all(x >= y for y in xs) and x == b for x in xs)",
        "(a if a > b else b) * 2",
    ];
    let mut random = Rng::with_seed(21);
    let site = Site::new();
    let facts = EXPRESSIONS.iter().enumerate().map(|(at, text)| format!("f{at} = \"{text}\"\n"));
    let facts: String = facts.collect();
    for _ in 0..25 {
        let xs: Vec<_> = (0..random.usize(1..6)).map(|_| random.u8(..4)).collect();
        let (a, b) = (random.i32(-4..5), random.choice([-3, -1, 1, 2, 5]).unwrap());
        let word = random.choice(["cat", "dog", "é"]).unwrap();
        let values = format!("a = {a}\nb = {b}\nxs = {xs:?}\nword = '{word}'");
        let solve = |table: &str| {
            site.solve(&format!(
                "kind = 'moves'\ngrid = [1, 1]\n[{table}]\n{values}\n[facts]\n{facts}\
                 [[move]]\nsay = 'Go'\ndo = 'cells[0] = 1'"
            ))
        };
        assert_eq!(solve("places")["facts"], solve("data")["facts"], "{values}");
    }
}
