//! The builder on a kind whose rules and hints are data, with no strings and no engine behind them.

use super::*;
use crate::base::grid::{Point, Symmetry};
use crate::play::drawn::Drawn;
use crate::play::hint::Hint;
use crate::play::rules::Violation;
use crate::scene::Counter;
use crate::scene::figure::{Bounds, Figure, Shape};
use crate::scene::grid::{self, Place};

/// Counters in a row of cells. One cell must stay empty while another is filled.
struct Row {
    say: String,
    trigger: i32,
    wanted: i32,
}

impl Rules for Row {
    type Answer = Vec<i32>;

    fn check(&self, counters: &Vec<i32>, _: &Words) -> Verdict {
        if counters.contains(&self.wanted) {
            Verdict::Solved
        } else if counters.contains(&self.trigger) {
            let empty = Place::Cell(Point::new(self.wanted, 0));
            Verdict::of(vec![Violation::new("rule 1", self.say.clone()).at(&[empty])])
        } else {
            Verdict::Incomplete { missing: Vec::new(), message: String::new() }
        }
    }
}

impl Kit for Row {
    type Piece = i32;
    type Rules = Self;
    const SOLVED: &'static str = "Done.";

    fn rules(&self) -> &Self {
        self
    }

    fn numbers(&self, counter: &i32) -> Vec<i64> {
        vec![i64::from(*counter)]
    }

    fn read_position(&self, position: &[i64]) -> Option<Vec<i32>> {
        position.iter().map(|number| i32::try_from(*number).ok()).collect()
    }

    fn is_same_piece(&self, _: &i32, _: &i32) -> bool {
        true
    }

    fn act(&mut self, _: &Action, _: &mut Vec<i32>, _: &Words) -> Option<Remark<i32>> {
        None
    }

    fn image(&self, counter: &i32, _: Symmetry) -> i32 {
        *counter
    }

    fn hint(&mut self, _: &[i32], _: &Aim<i32>, _: &Words) -> Option<Hint<i32>> {
        Some(Hint {
            place: Some(Place::Cell(Point::new(self.wanted, 0))),
            look: "Here.".to_owned(),
            why: self.say.clone(),
            stuck_at: None,
            choices: vec![2, self.wanted],
            answer: "This one.".to_owned(),
            next: Some(Move::Put(self.wanted)),
        })
    }

    fn select(&mut self, _: Place) {}

    fn resting_message(&self, _: &[i32], _: &str, _: &Words) -> String {
        String::new()
    }

    fn figure(&self, Sight { drawn, .. }: Sight<i32>, _: &Words) -> Figure {
        let mut figure = Figure::new(Bounds::around(400, 40, 0), 400, String::new());
        for Drawn { piece, key, .. } in drawn {
            figure.add(self.outline(&piece, "").key(key));
        }
        figure
    }

    fn picture(&self, counters: &[i32], words: &Words) -> Figure {
        let drawn = Drawn::plain(counters);
        self.figure(
            Sight {
                drawn,
                is_solved: true,
                is_broken: false,
                is_hinting: false,
                is_explaining: false,
            },
            words,
        )
    }

    fn outline(&self, counter: &i32, role: &'static str) -> Shape {
        Shape::circle(role, grid::middle(Point::new(*counter, 0)), 9)
    }

    fn add_controls(&self, _: &mut Frame, _: &[i32], _: &Words) {}

    fn counters(&self, _: &[i32], _: &Words) -> Vec<Counter> {
        Vec::new()
    }
}

fn builder() -> Builder<Row> {
    Builder::new(Row { say: "A <b> needs its {twin}.".to_owned(), trigger: 1, wanted: 3 }, None)
}

fn html_at(builder: &mut Builder<Row>, position: &[i64]) -> String {
    builder.restore(position).unwrap();
    html(builder)
}

fn html(builder: &Builder<Row>) -> String {
    let Face::Framed(frame) = builder.face(&Words::default()) else { panic!("it has no frame") };
    frame.into_html(&Words::default())
}

fn press(builder: &mut Builder<Row>, name: &str) -> String {
    builder.act(&Action { name, numbers: Vec::new(), values: &[] }, &Words::default());
    html(builder)
}

#[test]
fn a_violation_speaks_its_own_words_and_points_at_an_empty_cell() {
    let html = html_at(&mut builder(), &[1]);
    assert!(html.contains("<p>A &lt;b&gt; needs its {twin}.</p>"), "{html}");
    assert!(html.contains(r#"<rect x="120" y="0" width="40" height="40" class="at-fault"/>"#));
}

#[test]
fn a_hint_shows_where_then_why_then_a_move_to_accept() {
    let mut builder = builder();
    let counts = |html: &str| {
        ["hint-place", "hint-choice", "hint-move"].map(|role| html.matches(role).count())
    };
    assert_eq!(counts(&press(&mut builder, "hint")), [1, 0, 0]);
    assert_eq!(counts(&press(&mut builder, "hint")), [1, 2, 0]);
    press(&mut builder, "accept");
    assert!(builder.position().is_empty());
    assert_eq!(counts(&press(&mut builder, "hint")), [1, 0, 1]);
    assert_eq!(counts(&press(&mut builder, "accept")), [0, 0, 0]);
    assert_eq!(builder.position(), [3]);
    assert!(builder.is_done());
}

#[test]
fn a_piece_keeps_its_key_when_it_moves_and_when_others_go() {
    let mut builder = builder();
    let at = |x: i32, key: usize| format!(r#"cx="{x}" cy="20" r="9" class="" data-id="{key}""#);
    assert!(html_at(&mut builder, &[0, 2, 4]).contains(&at(180, 3)));
    assert!(html_at(&mut builder, &[2, 4]).contains(&at(180, 3)));
    let moved = html_at(&mut builder, &[5, 2]);
    assert!(moved.contains(&at(220, 3)) && moved.contains(&at(100, 2)), "{moved}");
}
