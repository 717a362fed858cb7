//! An oracle for cube piles. It reads the rendered SVG as an eye would, by what colour is on top at
//! each point, and shares no code with the product.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::harness::{Site, between};
use crate::wasm::Widget;

type Heights = Vec<Vec<i32>>;
type Polygon = (&'static str, Vec<(i32, i32)>);
/// The face that shows at each of some points, one in every triangle of the lattice.
type Look = BTreeMap<(i32, i32), &'static str>;

/// The lesson's game, with each total worked out by hand.
const FIVE: [(&[&[i32]], i32); 5] = [
    (&[&[2, 2], &[2, 2]], 8),
    (&[&[1, 3, 1], &[1, 3, 1], &[1, 2, 1]], 14),
    (&[&[3, 2, 3], &[2, 1, 2], &[3, 2, 3]], 21),
    (&[&[1, 1, 1, 4], &[1, 2, 3, 1], &[1, 4, 1, 1], &[3, 1, 1, 1]], 27),
    (&[&[4, 4, 4, 3, 3], &[4, 4, 3, 3, 2], &[4, 3, 3, 2, 2], &[3, 3, 2, 2, 1]], 59),
];

fn look(polygons: &[Polygon]) -> Look {
    let mut look = Look::new();
    for (name, corners) in polygons {
        let (left, top) = (
            corners.iter().map(|c| c.0).min().unwrap(),
            corners.iter().map(|c| c.1).min().unwrap(),
        );
        // Midway across a strip, whole multiples of 17 lie well inside its triangles.
        for point in
            [15, 45].into_iter().flat_map(|dx| (0..4).map(move |k| (left + dx, top + 17 * k)))
        {
            let turns = (0..4).map(|k| (corners[k], corners[(k + 1) % 4])).map(|(a, b)| {
                ((b.0 - a.0) * (point.1 - a.1) - (b.1 - a.1) * (point.0 - a.0)).signum()
            });
            if turns.sum::<i32>().abs() == 4 {
                look.insert(point, name);
            }
        }
    }
    look
}

/// Paints all three faces of every cube, nearest last.
fn imagined(heights: &Heights) -> Look {
    let mut cubes = Vec::new();
    for (y, row) in (0..).zip(heights) {
        cubes.extend((0..).zip(row).flat_map(|(x, height)| (0..*height).map(move |z| (x, y, z))));
    }
    cubes.sort_by_key(|(x, y, z)| x + y + z);
    let faces = cubes.into_iter().flat_map(|(x, y, z)| {
        let (cx, cy) = (150 + 30 * (x - y), 80 + 17 * (x + y) - 34 * z);
        let at = |offsets: [(i32, i32); 4]| offsets.map(|(dx, dy)| (cx + dx, cy + dy)).to_vec();
        [
            ("top", at([(0, 0), (30, -17), (0, -34), (-30, -17)])),
            ("left", at([(0, 0), (-30, -17), (-30, 17), (0, 34)])),
            ("right", at([(0, 0), (0, 34), (30, 17), (30, -17)])),
        ]
    });
    look(&faces.collect::<Vec<_>>())
}

/// The value of an attribute in the first tag of `element`, wherever in that tag it stands.
fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    between(element, &format!(" {name}=\""), "\"")[0]
}

fn corner(pair: &str) -> (i32, i32) {
    let (x, y) = pair.split_once(' ').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

fn drawn_faces(svg: &str) -> Vec<Polygon> {
    let mut faces = Vec::new();
    for path in between(svg, "<path", "/>") {
        for name in ["top", "left", "right"] {
            if attribute(path, "class") == format!("face {name}") {
                let corners = between(attribute(path, "d"), "M", "Z")[0].split('L');
                faces.push((name, corners.map(corner).collect()));
            }
        }
    }
    faces
}

fn figures<'a>(html: &'a str, role: &str) -> Vec<&'a str> {
    let mut all = between(html.split("<details").next().unwrap(), "<svg", "</svg>");
    all.retain(|svg| attribute(svg, "class") == format!("figure {role}"));
    all
}

fn is_filled(x: usize, y: usize, layer: &str) -> bool {
    let wanted = ["cell", &(20 * x).to_string(), &(20 * y).to_string(), "20", "20"];
    let mut cells = between(layer, "<rect", "/>").into_iter();
    cells.any(|cell| {
        ["class", "x", "y", "width", "height"].map(|name| attribute(cell, name)) == wanted
    })
}

/// For each column, the heights that agree with every layer of the scanner.
fn scanned(html: &str, width: usize, depth: usize) -> Vec<Vec<Vec<i32>>> {
    let layers = figures(html, "plan");
    let heights = |x, y| {
        (0..=layers.len() as i32)
            .filter(|height| {
                (0..).zip(&layers).all(|(z, layer)| is_filled(x, y, layer) == (z < *height))
            })
            .collect()
    };
    (0..depth).map(|y| (0..width).map(|x| heights(x, y)).collect()).collect()
}

fn every_choice(choices: &[Vec<Vec<i32>>]) -> Vec<Heights> {
    let mut piles = vec![Vec::new()];
    for own in choices.iter().flatten() {
        piles = piles
            .iter()
            .flat_map(|pile: &Vec<i32>| own.iter().map(|height| [&pile[..], &[*height]].concat()))
            .collect();
    }
    piles
        .into_iter()
        .map(|flat| flat.chunks(choices[0].len()).map(<[i32]>::to_vec).collect())
        .collect()
}

fn fixture(heights: &Heights) -> String {
    format!("kind = \"cube-pile\"\nheights = {heights:?}\n")
}

fn total(heights: &Heights) -> i32 {
    heights.iter().flatten().sum()
}

fn shown(heights: &Heights) -> String {
    Site::with_lesson("```puzzle\nuse = \"p\"\n```\n")
        .with("content/p.toml", fixture(heights))
        .page()
}

#[test]
fn exactly_one_pile_fits_each_rounds_picture_and_scanner() {
    let site = Site::new().with_copy("content/cubes", "content/a");
    let mut game = Widget::all_on(&site.page()).pop().unwrap();
    for (rows, count) in FIVE {
        let (pile, html): (Heights, _) =
            (rows.iter().map(|row| row.to_vec()).collect(), game.html().to_owned());
        let seen = look(&drawn_faces(figures(&html, "pile")[0]));
        let mut fitting = every_choice(&scanned(&html, rows[0].len(), rows.len()));
        fitting.retain(|heights| imagined(heights) == seen);
        assert_eq!((&fitting[..], total(&pile)), (&[pile.clone()][..], count));
        let options = between(&html, "data-do=\"choose ", "</span>");
        let right: Vec<_> =
            options.iter().filter(|option| option.ends_with(&format!(">{count}"))).collect();
        assert_eq!((options.len(), right.len()), (4, 1));
        game.act(&[&format!("choose {}", &right[0][..1])]);
    }
    assert!(game.is_done());
}

#[test]
fn only_three_neighbours_hide_a_cube() {
    // The back bottom cube with none, one, two and then all of its neighbours.
    let cases: [(&[&[i32]], usize, usize); 7] = [
        (&[&[1]], 3, 0),
        (&[&[2]], 5, 0),
        (&[&[1, 1]], 5, 0),
        (&[&[1], &[1]], 5, 0),
        (&[&[2, 1]], 7, 0),
        (&[&[1, 1], &[1, 0]], 7, 0),
        (&[&[2, 1], &[1, 0]], 9, 1),
    ];
    for (rows, faces, hidden) in cases {
        let pile: Heights = rows.iter().map(|row| row.to_vec()).collect();
        let (facts, drawn) =
            (&Site::empty().solve(&fixture(&pile))["facts"], drawn_faces(&shown(&pile)));
        assert_eq!([&facts["faces"], &facts["hidden"]], [faces, hidden], "{pile:?}");
        assert_eq!((drawn.len(), look(&drawn)), (faces, imagined(&pile)), "{pile:?}");
    }
}

#[test]
fn some_piles_keep_their_picture_when_a_cube_is_removed_but_not_their_scanner() {
    let picture = |page: &str| look(&drawn_faces(page));
    for (with, without, is_same) in
        [([2, 3], [1, 3], true), ([1, 2], [0, 2], true), ([3, 3], [2, 3], false)]
    {
        let [with, without] =
            [with, without].map(|[back, rest]| shown(&vec![vec![back, rest], vec![rest, rest]]));
        assert_eq!(picture(&with) == picture(&without), is_same);
        assert_ne!(scanned(&with, 2, 2), scanned(&without, 2, 2));
    }
}

#[test]
fn brute_force_agrees_with_the_pruned_audit() {
    let (site, mut random, mut ambiguous) = (Site::empty(), Rng::with_seed(10), 0);
    for _ in 0..150 {
        let (width, depth, tallest) =
            [(2, 2, 5), (3, 2, 4), (2, 3, 3), (3, 3, 3), (4, 2, 3), (1, 4, 3)][random.usize(..6)];
        let mut height =
            || if random.usize(..5) == 0 { 0 } else { random.i32(1..=tallest + 1).min(tallest) };
        let mut pile: Heights =
            (0..depth).map(|_| (0..width).map(|_| height()).collect()).collect();
        pile[depth - 1][width - 1] = tallest;
        let choices: Vec<Vec<Vec<i32>>> = pile
            .iter()
            .map(|row| {
                row.iter()
                    .map(|own| if *own == 0 { vec![0] } else { (1..=tallest).collect() })
                    .collect()
            })
            .collect();
        let (all, seen) = (every_choice(&choices), imagined(&pile));
        let totals: Vec<_> =
            all.iter().filter(|other| imagined(other) == seen).map(total).collect();
        let facts = &site.solve(&fixture(&pile))["facts"];
        assert_eq!(
            [&facts["height_choices"], &facts["picture_matches"]],
            [all.len(), totals.len()],
            "{pile:?}"
        );
        assert_eq!(
            [&facts["picture_least"], &facts["picture_most"]],
            [*totals.iter().min().unwrap(), *totals.iter().max().unwrap()],
            "{pile:?}"
        );
        ambiguous += usize::from(totals.len() > 1);
    }
    assert!((20..130).contains(&ambiguous), "{ambiguous}");
}
