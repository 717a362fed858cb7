//! The packing verifier, against one in big rationals that clips polygons and shares no code.

use fastrand::Rng;
use num_bigint::BigInt;
use num_rational::BigRational as Q;
use serde_json::{Value, json};

use crate::harness::{Site, read_repository};

const ONE: i64 = 1_000_000_000;
const DOMINOES: &str = "kind = \"packing\"\npieces = \"dominoes\"\nn = 26\n";

/// Width and height, then x, y and turn in billionths.
#[derive(Clone, Copy, Debug)]
struct Placed(i64, i64, i64, i64, i64);

type Polygon = Vec<(Q, Q)>;

fn ratio(top: i64, bottom: i64) -> Q {
    Q::new(top.into(), bottom.into())
}

fn polygon(Placed(width, height, x, y, turn): Placed) -> Polygon {
    let (t, one) = (ratio(turn, ONE), ratio(1, 1));
    let (cos, sin) = ((&one - &t * &t) / (&one + &t * &t), (&t + &t) / (&one + &t * &t));
    let corner = |(u, v)| {
        (
            ratio(x, ONE) + ratio(u, 1) * &cos - ratio(v, 1) * &sin,
            ratio(y, ONE) + ratio(u, 1) * &sin + ratio(v, 1) * &cos,
        )
    };
    [(0, 0), (width, 0), (width, height), (0, height)].map(corner).to_vec()
}

fn edges(polygon: &Polygon) -> impl Iterator<Item = (&(Q, Q), &(Q, Q))> {
    polygon.iter().zip(polygon.iter().cycle().skip(1))
}

/// Twice the area that two convex polygons have in common, by Sutherland and Hodgman's clipping.
fn common_area(subject: &Polygon, window: &Polygon) -> Q {
    let (mut kept, zero) = (subject.clone(), ratio(0, 1));
    for (a, b) in edges(window) {
        let depth = |p: &(Q, Q)| (&b.0 - &a.0) * (&p.1 - &a.1) - (&b.1 - &a.1) * (&p.0 - &a.0);
        let mut next = Vec::new();
        for (p, q) in edges(&kept) {
            let (from, to) = (depth(p), depth(q));
            if from >= zero {
                next.push(p.clone());
            }
            if (from < zero) != (to < zero) {
                let share = &from / (&from - &to);
                next.push((&p.0 + (&q.0 - &p.0) * &share, &p.1 + (&q.1 - &p.1) * &share));
            }
        }
        kept = next;
    }
    edges(&kept).map(|(p, q)| &p.0 * &q.1 - &q.0 * &p.1).sum()
}

fn expected(side: i64, pieces: &[Placed]) -> Vec<Value> {
    let polygons: Vec<_> = pieces.iter().copied().map(polygon).collect();
    let inside = ratio(0, 1)..=ratio(side, ONE);
    let mut violations = Vec::new();
    for (index, own) in polygons.iter().enumerate() {
        if own.iter().any(|(x, y)| !inside.contains(x) || !inside.contains(y)) {
            violations.push(json!({ "rule": "outside", "elements": [index] }));
        }
        let overlapped =
            (0..index).filter(|earlier| common_area(own, &polygons[*earlier]) > ratio(0, 1));
        violations.extend(
            overlapped.map(|earlier| json!({ "rule": "overlap", "elements": [earlier, index] })),
        );
    }
    violations
}

/// Returns how many violations both agree on.
#[track_caller]
fn compare(site: &Site, side: i64, pieces: &[Placed]) -> usize {
    let text = |value: i64| {
        format!(
            "{}{}.{:09}",
            if value < 0 { "-" } else { "" },
            value.abs() / ONE,
            value.abs() % ONE
        )
    };
    let sizes: Vec<_> = pieces.iter().map(|piece| [piece.0, piece.1]).collect();
    let entry = |&Placed(width, height, x, y, turn): &Placed| json!({ "x": text(x), "y": text(y), "rotated": height > width, "turn": text(turn) });
    site.write("a.toml", format!("kind = \"packing\"\npieces = {sizes:?}"));
    site.write(
        "a.json",
        json!({ "side": text(side), "pieces": pieces.iter().map(entry).collect::<Vec<_>>() })
            .to_string(),
    );
    let wanted = expected(side, pieces);
    let verdict =
        site.run("verify a.toml a.json --json").exits(i32::from(!wanted.is_empty()), &[]).json();
    assert_eq!(verdict["violations"].as_array().cloned().unwrap_or_default(), wanted, "{pieces:?}");
    wanted.len()
}

#[test]
fn random_layouts_at_every_scale() {
    let (site, mut random) = (Site::empty(), Rng::with_seed(6));
    let mut counts = Vec::new();
    for scale in [10, 1000, 1_000_000].repeat(25) {
        let mut piece = || {
            let turn =
                [0, ONE, -ONE, random.i64(-ONE..=ONE), random.i64(-ONE..=ONE)][random.usize(..5)];
            let mut place = || {
                if turn % ONE == 0 {
                    random.i64(0..=scale) * ONE
                } else {
                    random.i64(0..=scale * ONE)
                }
            };
            let (x, y) = (place(), place());
            Placed(random.i64(1..=scale * 2 / 5), random.i64(1..=scale * 2 / 5), x, y, turn)
        };
        counts.push(compare(&site, scale * ONE, &[piece(), piece(), piece()]));
    }
    assert!(counts.contains(&0) && counts.iter().any(|count| *count >= 3));
}

#[test]
fn turned_pieces_may_touch_exactly() {
    let (site, mut random) = (Site::empty(), Rng::with_seed(7));
    // With turn 1/2, the cosine is 3/5 and the sine 4/5, so a corner lands on a whole billionth.
    for _ in 0..15 {
        let (width, height, start) =
            (random.i64(1..200_000), random.i64(1..200_000), 300_000 * ONE + random.i64(0..ONE));
        let first = Placed(width, height, start, start, ONE / 2);
        let (x, y) = (start + width * ONE / 5 * 3, start + width * ONE / 5 * 4);
        for turn in [ONE / 2, random.i64(0..ONE / 2)] {
            let touching = Placed(random.i64(1..200_000), random.i64(1..200_000), x, y, turn);
            assert_eq!(compare(&site, 1_000_000 * ONE, &[first, touching]), 0);
        }
        assert_eq!(compare(&site, 1_000_000 * ONE, &[first, Placed(9, 9, x - 1, y, ONE / 2)]), 1);
        assert_eq!(compare(&site, 1_000_000 * ONE, &[first, Placed(9, 9, x, y, ONE / 2 + 1)]), 1);
    }
    let leaning = |x| Placed(5, 5, x, 0, ONE / 2);
    assert_eq!(
        [
            compare(&site, 7 * ONE, &[leaning(4 * ONE)]),
            compare(&site, 7 * ONE, &[leaning(4 * ONE - 1)])
        ],
        [0, 1]
    );
}

#[test]
fn overlaps_far_below_a_billionth_are_found() {
    let (site, mut random) = (Site::empty(), Rng::with_seed(8));
    for _ in 0..10 {
        // Looks along a turned piece's lower edge for the grid points nearest to it on each side.
        let (turn, start) = (random.i64(ONE / 10..ONE / 3), 400_000 * ONE);
        let (rise, run) =
            (i128::from(2 * turn) * i128::from(ONE), i128::from(ONE * ONE - turn * turn));
        let offsets = (0..300_000).map(|k| i128::from(5 * ONE + k));
        let below = offsets.clone().min_by_key(|dx| dx * rise % run).unwrap();
        let above = offsets.max_by_key(|dx| dx * rise % run).unwrap();
        let first = Placed(500_000, 7, start, start, turn);
        // The second piece's top-left corner is at that point.
        let second = |dx: i128, up: i64| {
            Placed(3, 2, start + dx as i64, start + (dx * rise / run) as i64 + up - 2 * ONE, 0)
        };
        assert_eq!(compare(&site, 1_000_000 * ONE, &[first, second(below, 0)]), 0);
        assert_eq!(compare(&site, 1_000_000 * ONE, &[first, second(above, 1)]), 1);
        let area = common_area(&polygon(first), &polygon(second(above, 1)));
        assert!(area < Q::new(1.into(), BigInt::from(10).pow(25)), "the overlap is not shallow");
    }
}

#[test]
fn the_leaderboards_layout_is_valid_and_only_just() {
    let (site, layout) =
        (Site::empty(), read_repository("content/packing/dominoes/26-condor.json"));
    site.verify(DOMINOES, &layout).succeeds();
    site.verify(DOMINOES, &layout.replace("dominoes", "pieces").replace("\"112\"", "1.12e2"))
        .succeeds();
    for side in ["\"111.999999999\"", "111.999999999"] {
        site.verify(DOMINOES, &layout.replace("\"112\"", side))
            .exits(1, &["sticks out of the square"]);
    }
    let cases = [
        ("\"92\"", "\"92.0000000001\"", "in entry 2, `x` has more than nine decimal places"),
        ("\"92\"", "92.0000000000", "in entry 2, `x` has more than nine decimal places"),
        (
            "\"turn\": \"0\"",
            "\"turn\": \"-1.000000001\"",
            "in entry 1, `turn` must be from -1 to 1",
        ),
        ("\"92\"", "\"1000000.1\"", "in entry 2, `x` is beyond the limit of 1000000"),
        ("\"92\"", "1e99999999999999999999", "beyond the limit"),
        ("\"92\"", "\"NaN\"", "must be a decimal number"),
        ("false", "0", "in entry 1, `rotated` must be true or false"),
        ("\"112\"", "\"0\"", "`side` must be more than 0"),
    ];
    for (old, new, message) in cases {
        site.verify(DOMINOES, &layout.replacen(old, new, 1)).exits(2, &[message]);
    }
    site.verify(&DOMINOES.replace("26", "27"), &layout).exits(1, &["Entry 27 is missing"]);
}
