//! The builder: pick a mark, then one of its candidates.

use super::board::{Board, MAX_SQUARES, Square, Stretch};
use super::figure::Drawing;
use super::model::Model;
use super::tally::Tally;
use crate::base::words::Words;
use crate::engine::cover::Advice;
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::{Action, Tools, Widget};
use crate::scene::{Block, Button, Layout, Scene, Tone};

pub struct Builder {
    model: Model,
    /// In the order placed. Widgets keeps them legal, but a link may bring any.
    squares: Vec<Square>,
    mark: usize,
    latest: Latest,
}

/// What the status line is about.
enum Latest {
    Nothing,
    Picked,
    Placed(Square),
    Removed,
    Blocked(Square),
    Hint(Advice),
}

fn square_from(numbers: &[i64]) -> Option<Square> {
    let &[x, y, side] = numbers else { return None };
    let small = |number: i64| (-1000..=1000).contains(&number).then_some(number as i32);
    Some(Square { x: small(x)?, y: small(y)?, side: small(side)? })
}

impl Builder {
    pub fn new(model: Model) -> Self {
        Self { model, squares: Vec::new(), mark: 0, latest: Latest::Nothing }
    }

    fn board(&self) -> &Board {
        &self.model.board
    }

    /// The squares that would stay if the chosen mark got a new one.
    fn others(&self) -> Vec<Square> {
        let stays =
            |square: &Square| self.board().marks_on_corners(*square).all(|m| m != self.mark);
        self.squares.iter().copied().filter(stays).collect()
    }

    fn blocker(others: &[Square], candidate: Square) -> Option<(Square, Stretch)> {
        others.iter().find_map(|other| Some((*other, other.shared_with(candidate).next()?)))
    }

    fn place(&mut self, candidate: Square) {
        let others = self.others();
        if Self::blocker(&others, candidate).is_some() {
            self.latest = Latest::Blocked(candidate);
        } else {
            if !self.squares.contains(&candidate) {
                self.squares = [others, vec![candidate]].concat();
            }
            self.latest = Latest::Placed(candidate);
        }
    }

    fn hint(&mut self) {
        let options = self.model.options(&self.squares);
        let hint = options.and_then(|options| self.model.cover.hint(&options, &|_| false));
        match &hint {
            Some(Advice::TakeBack { options, .. }) => {
                self.mark = options.last().map_or(self.mark, |last| self.model.candidates[*last].0);
            }
            other => self.mark = other.as_ref().and_then(Advice::item).unwrap_or(self.mark),
        }
        self.latest = hint.map_or(Latest::Nothing, Latest::Hint);
    }

    fn hint_text(&self, hint: &Advice, words: &Words) -> String {
        let id = |mark: usize| self.board().marks[mark].id.clone();
        let fewest = |mark: usize, count: usize| {
            let all = self.model.candidates.iter().filter(|(own, _)| *own == mark).count();
            let key = if count == all {
                "marked-squares.hint.fewest"
            } else {
                "marked-squares.hint.fewest-left"
            };
            say!(words, key, mark = id(mark), count = count, all = all, blocked = all - count)
        };
        let take_back = |options: &[usize]| {
            let marks: Vec<_> = options.iter().map(|o| id(self.model.candidates[*o].0)).collect();
            say!(
                words,
                "marked-squares.hint.take-back",
                marks = words.list(&marks),
                count = marks.len()
            )
        };
        hint.in_words(&id, &fewest, &take_back, words)
    }

    fn status(&self, verdict: &Verdict, words: &Words) -> Block {
        let mark = &self.board().marks[self.mark];
        let (tone, text) = match (&self.latest, verdict) {
            (Latest::Blocked(candidate), _) => {
                let text = Self::blocker(&self.others(), *candidate).map(|(other, shared)| {
                    let other =
                        self.board().anchor(other).map_or("?", |m| &self.board().marks[m].id);
                    say!(
                        words,
                        "marked-squares.builder.blocked",
                        other = other,
                        from = shared.0,
                        to = shared.1
                    )
                });
                (Tone::Bad, text.unwrap_or_default())
            }
            (_, Verdict::Broken { violations }) => {
                (Tone::Bad, violations[0].message(Board::KIND, words))
            }
            (_, Verdict::Solved) => (Tone::Good, say!(words, "marked-squares.solved")),
            (Latest::Hint(hint), _) => (Tone::Hint, self.hint_text(hint, words)),
            (Latest::Placed(square), _) => {
                let square = self.board().describe(self.mark, *square, words);
                (
                    Tone::Plain,
                    say!(words, "marked-squares.builder.placed", mark = mark.id, square = square),
                )
            }
            (Latest::Removed, _) => {
                (Tone::Plain, say!(words, "marked-squares.builder.removed", mark = mark.id))
            }
            (Latest::Picked, _) => (Tone::Plain, self.board().describe_mark(self.mark, words)),
            (Latest::Nothing, _) if self.squares.is_empty() => {
                (Tone::Plain, say!(words, "marked-squares.builder.start"))
            }
            (Latest::Nothing, _) => (Tone::Plain, verdict.problems(Board::KIND, words).concat()),
        };
        Block::status(tone, &text)
    }

    fn candidate_buttons(&self, words: &Words) -> Block {
        let others = self.others();
        let button = |&(_, square): &(usize, Square)| {
            let plain = Drawing { focus: Some(self.mark), ..Drawing::of(self.board(), &others) };
            let (drawing, style, key) = match Self::blocker(&others, square) {
                Some(_) => (
                    Drawing { ghost: Some(square), ..plain },
                    "blocked",
                    "marked-squares.builder.blocked-detail",
                ),
                None => {
                    (Drawing { stressed: &[square], ..plain }, "", "marked-squares.builder.detail")
                }
            };
            let direction = self.board().direction_name(self.mark, square, words);
            let action = format!("place {} {} {}", square.x, square.y, square.side);
            Button::new(say!(words, "marked-squares.builder.side", side = square.side), action)
                .detail(say!(words, key, direction = direction, at = square.top_left()))
                .picture(drawing.thumbnail())
                .pressed(self.squares.contains(&square))
                .style(style)
        };
        let own = self.model.candidates.iter().filter(|(mark, _)| *mark == self.mark);
        let label = say!(
            words,
            "marked-squares.builder.candidates",
            mark = self.board().marks[self.mark].id
        );
        Block::Buttons { label, layout: Layout::Tiles, buttons: own.map(button).collect() }
    }

    fn counters(&self, verdict: &Verdict, words: &Words) -> Block {
        let tally = Tally::of(self.board(), &self.squares);
        Block::Counters(vec![
            (say!(words, "marked-squares.count.placed"), self.squares.len().to_string()),
            tally.anchors_counter(self.board(), words),
            (say!(words, "marked-squares.count.segments"), tally.segments.to_string()),
            verdict.counter(words),
        ])
    }
}

impl Widget for Builder {
    /// Left, top and side of each square, in the order placed.
    fn position(&self) -> Vec<i64> {
        self.squares.iter().flat_map(|s| [s.x, s.y, s.side]).map(i64::from).collect()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let squares: Option<Vec<_>> = position.chunks(3).map(square_from).collect();
        self.squares = squares.filter(|squares| squares.len() <= MAX_SQUARES)?;
        self.latest = Latest::Nothing;
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        match action.name {
            "mark" => {
                if let Some(mark) = action.index(self.board().marks.len()) {
                    (self.mark, self.latest) = (mark, Latest::Picked);
                }
            }
            "place" => {
                let square = square_from(&action.numbers);
                if let Some(square) =
                    square.filter(|s| self.model.candidates.contains(&(self.mark, *s)))
                {
                    self.place(square);
                }
            }
            "remove" if self.others().len() < self.squares.len() => {
                (self.squares, self.latest) = (self.others(), Latest::Removed);
            }
            "hint" => self.hint(),
            _ => {}
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        let (board, others) = (self.board(), self.others());
        let verdict = board.check(&self.squares);
        let stressed = match &self.latest {
            Latest::Hint(Advice::TakeBack { options, .. }) => self.model.squares(options),
            _ => (0..self.squares.len())
                .filter(|i| verdict.blames(*i))
                .map(|i| self.squares[i])
                .collect(),
        };
        let mut drawing = Drawing::of(board, &self.squares);
        (drawing.focus, drawing.on_tap, drawing.stressed) =
            (Some(self.mark), Some("mark"), &stressed);
        if let Latest::Blocked(candidate) = self.latest {
            // The mark's own square is left out, or the picture would show a clash with it too.
            (drawing.squares, drawing.ghost) = (&others, Some(candidate));
        }
        let has_square = |mark| self.squares.iter().any(|s| board.anchor(*s) == Some(mark));
        let hint =
            Button::new(say!(words, "tools.hint"), "hint").enabled(verdict != Verdict::Solved);
        let remove = Button::new(say!(words, "marked-squares.builder.remove"), "remove")
            .enabled(others.len() < self.squares.len());
        let blocks = vec![
            self.status(&verdict, words),
            board.mark_buttons(self.mark, &has_square, words),
            self.candidate_buttons(words),
            Block::Buttons {
                label: say!(words, "tools.help"),
                layout: Layout::Row,
                buttons: vec![hint, remove],
            },
            self.counters(&verdict, words),
        ];
        Scene::new(drawing.figure(words), blocks)
    }

    fn is_done(&self) -> bool {
        self.verdict() == Some(Verdict::Solved)
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.board().check(&self.squares))
    }
}
