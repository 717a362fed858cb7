//! Counts of choices, and sums of weights.

use super::apart::MAX_CAGE;
use super::bits::{Span, bit_if, has_several, lowest, ones, those};
use super::board::Board;
use super::layout::{Bits, Field, Layout, Word};
use super::rules::Verdict;
use super::shapes::Choice;

/// How many of some places take one of some values. It looks at a word of places at a time.
pub struct Tally {
    parts: Vec<TallyPart>,
    places: i64,
    span: Span,
}

struct TallyPart {
    index: usize,
    word: Word,
    /// The literals that count, and the other literals of the same places.
    yes: u64,
    no: u64,
}

impl TallyPart {
    /// The places that may count, and those that may not, each as its highest bit.
    #[inline]
    fn options(&self, board: &Board) -> (u64, u64) {
        let alive = board.alive[self.index];
        (self.word.inhabited(alive & self.yes), self.word.inhabited(alive & self.no))
    }

    #[inline]
    fn undecided(&self, board: &Board) -> u64 {
        let (yes, no) = self.options(board);
        self.word.spread(yes & no)
    }
}

impl Tally {
    pub fn new(choices: &[Choice], span: Span, layout: &Layout) -> Self {
        let part = |Bits { word: index, mask: yes }| {
            let word: Word = layout.words[index];
            TallyPart { index, word, yes, no: word.spread(word.inhabited(yes)) & !yes }
        };
        Self {
            parts: layout.literals_of(choices).into_iter().map(part).collect(),
            places: choices.len() as i64,
            span,
        }
    }

    #[inline]
    pub fn bounds(&self, board: &mut Board) -> Span {
        board.steps += 4 + 4 * self.parts.len();
        let mut span = Span::new(self.places, 0);
        for part in &self.parts {
            let (may_count, may_not) = part.options(board);
            span.least -= i64::from(may_not.count_ones());
            span.most += i64::from(may_count.count_ones());
        }
        span
    }

    pub fn narrow(&self, board: &mut Board) -> Verdict {
        self.keep_inside(self.span, board)
    }

    #[inline]
    pub fn keep_inside(&self, need: Span, board: &mut Board) -> Verdict {
        let own = self.bounds(board);
        if need.covers(own) {
            return Verdict::Kept;
        }
        let left = own.meet(need);
        if left.is_empty() {
            return Verdict::Broken;
        }
        let is_full = left.most == own.least;
        if !is_full && left.least != own.most {
            return Verdict::Open;
        }
        for part in &self.parts {
            let struck = if is_full { part.yes } else { part.no };
            let mask = part.undecided(board) & struck;
            board.strike(Bits { word: part.index, mask });
        }
        Verdict::Kept
    }

    /// How many more places could count than have to, if any still has to.
    pub fn slack(&self, board: &mut Board) -> Option<usize> {
        let own = self.bounds(board);
        (own.least < self.span.least).then(|| (own.most - self.span.least) as usize)
    }

    /// The least price of what the count lacks, if that must come from places that have two values
    /// and are not yet `taken`. Those are then taken. Otherwise it is 0.
    pub fn claim(&self, taken: &mut [u64], prices: &[i64], board: &mut Board) -> i64 {
        board.steps += 3 * self.parts.len();
        let is_free = |part: &TallyPart| {
            part.word.width == 2 && board.open[part.index] & part.yes & taken[part.index] == 0
        };
        if !self.parts.iter().all(is_free) {
            return 0;
        }
        let lack = (self.span.least - self.bounds(board).least).max(0);
        if lack == 0 {
            return 0;
        }
        let price = self.candidates(board).map(|literal| prices[literal]).min().unwrap_or(0);
        if price > 0 {
            self.parts.iter().for_each(|part| taken[part.index] |= part.yes);
        }
        lack * price
    }

    /// The literals that would add to the count.
    pub fn candidates(&self, board: &Board) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|part| {
            let literals = part.undecided(board) & part.yes & board.alive[part.index];
            ones(literals).map(|bit| part.index * 64 + bit)
        })
    }
}

/// A sum of one weight for each place.
pub struct Linear {
    pub parts: Vec<Addend>,
}

pub struct Addend {
    pub field: Field,
    pub weights: Vec<i64>,
    /// Whether they only rise or only fall.
    is_sorted: bool,
}

impl Addend {
    #[inline(always)]
    fn span(&self, board: &Board) -> Span {
        let values = board.values(self.field);
        if !self.is_sorted {
            return Span::spanning(ones(values).map(|value| self.weights[value]));
        }
        let first = self.weights[lowest(values)];
        let last = self.weights[values.ilog2() as usize];
        Span::new(first.min(last), first.max(last))
    }

    #[inline]
    fn keep(&self, board: &mut Board, fits: impl Fn(i64) -> bool) {
        board.steps += 10;
        board.keep(self.field, those(board.values(self.field), |value| fits(self.weights[value])));
    }
}

/// What one look at a sum shows.
pub struct Reading {
    pub span: Span,
    /// The sum of the parts that can no longer change.
    pub known: i64,
    pub open_parts: usize,
    /// The last two of the open parts.
    pub last_open: [usize; 2],
    /// The most that one part can change.
    widest: i64,
}

impl Linear {
    pub fn new(parts: &[(usize, Vec<i64>)], layout: &Layout) -> Self {
        let addend = |(place, weights): &(usize, Vec<i64>)| Addend {
            field: layout.fields[*place],
            weights: weights.clone(),
            is_sorted: weights.is_sorted() || weights.iter().rev().is_sorted(),
        };
        Self { parts: parts.iter().map(addend).collect() }
    }

    #[inline]
    pub fn read(&self, board: &mut Board) -> Reading {
        board.steps += 6 + 4 * self.parts.len();
        let mut sum =
            Reading { span: Span::at(0), known: 0, open_parts: 0, last_open: [0; 2], widest: 0 };
        for (index, part) in self.parts.iter().enumerate() {
            let Span { least, most } = part.span(board);
            sum.span = Span::new(sum.span.least + least, sum.span.most + most);
            sum.widest = sum.widest.max(most - least);
            if least == most {
                sum.known += least;
            } else {
                sum.open_parts += 1;
                sum.last_open = [index, sum.last_open[0]];
            }
        }
        sum
    }

    pub fn keep_inside(&self, need: Span, board: &mut Board) -> Verdict {
        let Reading { span: own, known, open_parts, last_open, widest } = self.read(board);
        let need = need.meet(own);
        if need == own {
            return Verdict::Kept;
        }
        if need.is_empty() {
            return Verdict::Broken;
        }
        let [one, other] = last_open.map(|index| &self.parts[index]);
        if open_parts == 1 {
            one.keep(board, |weight| need.has(known + weight));
            return Verdict::Kept;
        }
        if open_parts == 2 && need.is_known() {
            return match_up(one, other, need.least - known, board);
        }
        // How far one part may be below its most, and above its least.
        let fall = own.most - need.least;
        let rise = need.most - own.least;
        if widest > fall.min(rise) {
            board.steps += 4 * self.parts.len();
            for part in &self.parts {
                let Span { least, most } = part.span(board);
                if most - least > fall.min(rise) {
                    part.keep(board, |weight| most - weight <= fall && weight - least <= rise);
                }
            }
        }
        Verdict::Open
    }

    /// For places that all differ, and that together must have one of these sets of values.
    pub fn keep_to_sets(&self, sets: &[u64], board: &mut Board) -> Verdict {
        let mut open = [0; MAX_CAGE];
        let mut open_parts = 0;
        let mut decided = 0;
        // The values that at least one open place has left, and that at least two have.
        let mut once = 0;
        let mut twice = 0;
        for part in &self.parts {
            let values = board.values(part.field);
            if has_several(values) {
                open[open_parts] = values;
                open_parts += 1;
                twice |= once & values;
                once |= values;
            } else {
                decided |= values;
            }
        }
        board.steps += 10 + 6 * self.parts.len() + sets.len();
        // Of what the sets that are still possible leave to the open places.
        let mut in_any = 0;
        let mut in_all = u64::MAX;
        for set in sets {
            let rest = set ^ decided;
            let is_on_offer = rest & (decided | !once) == 0;
            if is_on_offer && open[..open_parts].iter().all(|values| values & rest != 0) {
                in_any |= rest;
                in_all &= rest;
            }
        }
        let has_no_set = in_all & !in_any != 0;
        if has_no_set {
            return Verdict::Broken;
        }
        for part in &self.parts {
            let values = board.values(part.field);
            let only_here = values & in_all & !twice;
            if has_several(values) {
                board.keep(part.field, if only_here == 0 { in_any } else { only_here });
            }
        }
        if open_parts < 2 { Verdict::Kept } else { Verdict::Open }
    }

    pub fn keep_outside(&self, gap: Span, board: &mut Board) -> Verdict {
        let Reading { span: own, known, open_parts, last_open, .. } = self.read(board);
        if gap.covers(own) {
            return Verdict::Broken;
        }
        if open_parts == 1 {
            self.parts[last_open[0]].keep(board, |weight| !gap.has(known + weight));
        }
        if open_parts == 1 || gap.meet(own).is_empty() { Verdict::Kept } else { Verdict::Open }
    }
}

/// Keeps the values of two parts that make the total with some value of the other.
fn match_up(one: &Addend, other: &Addend, total: i64, board: &mut Board) -> Verdict {
    let mut kept = 0;
    let mut partners = 0;
    let others = board.values(other.field);
    for value in ones(board.values(one.field)) {
        let rest = total - one.weights[value];
        let matches = those(others, |partner| other.weights[partner] == rest);
        kept |= bit_if(matches != 0, value);
        partners |= matches;
        board.steps += 4 + others.count_ones() as usize;
    }
    board.keep(one.field, kept);
    board.keep(other.field, partners);
    Verdict::Open
}
