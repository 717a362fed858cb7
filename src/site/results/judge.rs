//! Merges each learner's files, and has the checkers judge every position again.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::work::{Handed, Names, Work};
use crate::kinds;
use crate::lesson::Exercise;
use crate::play::seal;
use crate::play::session::Session;
use crate::site::Catalogue;
use crate::site::catalogue::Listing;

/// More attempts than this, any hint, or not finishing, count as a struggle.
const EASY_ATTEMPTS: u64 = 2;

pub struct Results<'c> {
    /// In alphabetical order.
    pub learners: Vec<String>,
    /// The exercises of each lesson that anyone has worked on.
    pub columns: Vec<Column<'c>>,
    /// Pieces of work on exercises that the site does not have.
    pub strays: usize,
}

pub struct Column<'c> {
    pub lesson: &'c Listing,
    pub exercise: &'c Exercise,
    /// Within its lesson, from 1.
    pub number: usize,
    /// By learner.
    pub marks: Vec<Option<Mark>>,
}

/// Of two, the later one is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// It was done on an older version of the exercise, which cannot be judged.
    Older,
    Started,
    /// The file says that it is done, and no position shows it.
    Unconfirmed,
    Done,
}

#[derive(Clone)]
pub struct Mark {
    pub state: State,
    pub work: Work,
}

/// A learner's index, their work, and whether it is on the present version.
type Submission = (usize, Work, bool);

impl<'c> Results<'c> {
    pub fn of(handed: Vec<Handed>, catalogue: &'c Catalogue) -> Self {
        let mut columns = Vec::new();
        for lesson in &catalogue.lessons {
            for (index, exercise) in lesson.exercises.iter().enumerate() {
                columns.push(Column { lesson, exercise, number: index + 1, marks: Vec::new() });
            }
        }
        let mut by_id: HashMap<u32, Vec<(u32, usize)>> = HashMap::new();
        for (index, column) in columns.iter().enumerate() {
            let names = Names::of(&column.lesson.key, &column.exercise.key);
            by_id.entry(names.id).or_default().push((names.version, index));
        }
        let mut by_learner: BTreeMap<String, Handed> = BTreeMap::new();
        for Handed { name, works } in handed {
            let learner = by_learner.entry(name.to_lowercase());
            learner.or_insert(Handed { name, works: Vec::new() }).works.extend(works);
        }

        let mut submissions: Vec<Vec<Submission>> = vec![Vec::new(); columns.len()];
        let mut learners = Vec::new();
        let mut strays = 0;
        for (learner, Handed { name, works }) in by_learner.into_values().enumerate() {
            learners.push(name);
            let is_current = |names: Names| works.iter().any(|(other, _)| *other == names);
            for (names, work) in &works {
                let Some(namesakes) = by_id.get(&names.id) else {
                    strays += 1;
                    continue;
                };
                // Questions with no id share one. Old work goes to the first that has no other.
                let same = namesakes.iter().find(|(version, _)| *version == names.version);
                let free = || {
                    namesakes
                        .iter()
                        .find(|(version, _)| !is_current(Names { version: *version, ..*names }))
                };
                let (_, column) = same.or_else(free).unwrap_or(&namesakes[0]);
                submissions[*column].push((learner, work.clone(), same.is_some()));
            }
        }
        let judged = columns.par_iter_mut().zip(submissions);
        judged.for_each(|(column, submissions)| column.judge(submissions, learners.len()));

        let is_touched = |column: &&Column| column.marks.iter().any(Option::is_some);
        let touched: Vec<_> = columns.iter().filter(is_touched).map(|it| &it.lesson.url).collect();
        columns.retain(|column| touched.contains(&&column.lesson.url));
        Self { learners, columns, strays }
    }

    pub fn done_by(&self, learner: usize) -> usize {
        let marks = self.columns.iter().filter_map(|column| column.marks[learner].as_ref());
        marks.filter(|mark| mark.state == State::Done).count()
    }

    /// Those with which at least half who tried them struggled, the hardest first.
    pub fn hard(&self) -> Vec<&Column<'c>> {
        let is_hard =
            |column: &&Column| column.tried() > 0 && 2 * column.struggled() >= column.tried();
        let mut hard: Vec<_> = self.columns.iter().filter(is_hard).collect();
        hard.sort_by_key(|column| std::cmp::Reverse(column.struggled()));
        hard
    }
}

impl Column<'_> {
    fn judge(&mut self, submissions: Vec<Submission>, learners: usize) {
        self.marks = vec![None; learners];
        if submissions.is_empty() {
            return;
        }
        let spec = seal::open(&self.exercise.spec).expect("the build sealed it");
        let widget = kinds::launch(self.exercise.module, &spec).expect("the build launched it");
        let mut session = Session::new(widget);
        for (learner, work, is_current) in submissions {
            let mut finishes = |position: &str| session.judge(position, &work.record);
            let state = match () {
                () if !is_current => State::Older,
                () if finishes(&work.position) => State::Done,
                () if !work.solved.is_empty() && finishes(&work.solved) => State::Done,
                () if work.claims_done => State::Unconfirmed,
                () => State::Started,
            };
            let mark = Mark { state, work };
            let merged =
                self.marks[learner].take().map_or(mark.clone(), |known| known.merged(mark));
            self.marks[learner] = Some(merged);
        }
    }

    pub fn heading(&self) -> String {
        format!("{}: {}. {}", self.lesson.title, self.number, self.exercise.label)
    }

    fn current_marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().flatten().filter(|mark| mark.state != State::Older)
    }

    pub fn tried(&self) -> usize {
        self.current_marks().count()
    }

    pub fn struggled(&self) -> usize {
        let struggles = |Mark { state, work }: &&Mark| {
            *state != State::Done || work.attempts > EASY_ATTEMPTS || work.hints > 0
        };
        self.current_marks().filter(struggles).count()
    }
}

impl Mark {
    /// A learner's tallies only grow, so the higher is the later.
    fn merged(self, other: Self) -> Self {
        let is_later = (other.state, other.work.changed) >= (self.state, self.work.changed);
        let (mut kept, dropped) = if is_later { (other, self) } else { (self, other) };
        if dropped.state != State::Older {
            kept.work.attempts = kept.work.attempts.max(dropped.work.attempts);
            kept.work.hints = kept.work.hints.max(dropped.work.hints);
        }
        kept
    }

    /// Of an open question: what the learner last typed, whether or not they saved it.
    pub fn text(&self) -> String {
        let numbers: Vec<_> = self.work.position.split('.').skip(2).collect();
        let latest = numbers.rsplit(|number| *number == "-1").next().unwrap_or_default();
        latest.iter().filter_map(|number| char::from_u32(number.parse().ok()?)).collect()
    }
}

impl State {
    pub fn key(self) -> &'static str {
        match self {
            Self::Older => "classroom.older",
            Self::Started => "classroom.started",
            Self::Unconfirmed => "classroom.unconfirmed",
            Self::Done => "classroom.done",
        }
    }
}
