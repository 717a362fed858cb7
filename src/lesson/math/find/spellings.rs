//! The ways to open and close a formula, and how like LaTeX the text between them has to be.

use math_core::MathDisplay::{self, Block, Inline};

use super::terrain::Terrain;
use crate::base::fault::Span;
use crate::lesson::math::tokens::{Rest, has_paired_braces, tokens};
use crate::lesson::math::{Likeness, tree};
use crate::source::limits;

const ENVIRONMENTS: &str = "equation displaymath align aligned alignat flalign gather gathered multline eqnarray \
    split cases dcases array matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix CD";

/// The doubled ones are for tools that read Markdown's escapes first.
const BRACKETS: [(&str, &str, MathDisplay); 4] = [
    ("\\(", "\\)", Inline),
    ("\\[", "\\]", Block),
    ("\\\\(", "\\\\)", Inline),
    ("\\\\[", "\\\\]", Block),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Formula,
    /// A formula if the page has others in this spelling, and else worth a warning.
    Likely,
    /// The same, with no warning.
    Possible,
}

pub struct Candidate {
    pub span: Span,
    pub opening: &'static str,
    pub latex: String,
    pub display: MathDisplay,
    pub verdict: Verdict,
}

pub struct Scanner<'s> {
    /// The Markdown as it is typed.
    pub source: &'s str,
    pub terrain: &'s Terrain,
}

/// The text between a pair of delimiters.
struct Between<'s> {
    /// With the delimiters.
    span: Span,
    inner: &'s str,
}

impl<'s> Scanner<'s> {
    pub fn candidate_at(&self, at: usize) -> Option<Candidate> {
        let rest = &self.source[at..];
        if rest.starts_with("$`") {
            let between = self.between(at, "$`", "`$")?;
            return self.candidate(between, "$`", Inline, Verdict::Formula);
        }
        if rest.starts_with("$$") {
            return self.between_double_dollars(at);
        }
        if rest.starts_with('$') {
            return self.between_dollars(at);
        }
        if rest.starts_with("\\begin{") {
            return self.environment(at);
        }
        let (opening, closing, display) = BRACKETS.into_iter().find(|it| rest.starts_with(it.0))?;
        let between = self.between(at, opening, closing)?;
        let is_alone = self.starts_line(at) && self.ends_line(between.span.end);
        let verdict = match (display, Likeness::of(between.inner)) {
            (_, Likeness::Latex) | (Inline, Likeness::Arithmetic | Likeness::Algebra) => {
                Verdict::Formula
            }
            (Inline, Likeness::Letters) => Verdict::Likely,
            (Inline, _) => Verdict::Possible,
            (Block, Likeness::Arithmetic | Likeness::Algebra) if is_alone => Verdict::Formula,
            (Block, _) if is_alone && between.inner.starts_with('\n') => Verdict::Likely,
            (Block, Likeness::Algebra) if between.inner.contains('=') => Verdict::Likely,
            (Block, _) => return None,
        };
        self.candidate(between, opening, display, verdict)
    }

    fn between_double_dollars(&self, at: usize) -> Option<Candidate> {
        let between = self.between(at, "$$", "$$")?;
        let closing = between.span.end - "$$".len();
        // With its own end forgotten, it would run on to the start of the next formula.
        if has_blank_line(between.inner) && self.terrain.formulas.contains_key(&closing) {
            return None;
        }
        let is_alone = self.starts_line(at) && self.ends_line(between.span.end);
        let is_formula = is_alone || Likeness::of(between.inner) >= Likeness::Letters;
        is_formula.then(|| self.candidate(between, "$$", Block, Verdict::Formula))?
    }

    fn between_dollars(&self, at: usize) -> Option<Candidate> {
        let between = self.between(at, "$", "$")?;
        let (before, after) = (&self.source[..at], &self.source[between.span.end..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let opens_another = self.terrain.formulas.contains_key(&(between.span.end - 1));
        let is_tight = between.inner.trim() == between.inner;
        if before.ends_with(is_digit) || after.starts_with(is_digit) || (opens_another && !is_tight)
        {
            return None;
        }
        let likeness = Likeness::of(between.inner);
        let may_be_prices = before.trim_end_matches(' ').ends_with(is_digit)
            || after.trim_start_matches(' ').starts_with(is_digit);
        let is_in_row = between.inner.contains('|') && !between.inner.contains('\n');
        let verdict = match likeness {
            _ if is_tight && is_in_row && self.terrain.is_in_overfull_row(at) => Verdict::Formula,
            Likeness::Latex if is_tight || !is_in_row => Verdict::Formula,
            _ if is_in_row => return None,
            _ if is_tight && likeness > Likeness::Words => Verdict::Formula,
            _ if may_be_prices || after.starts_with(char::is_alphabetic) => return None,
            Likeness::Algebra => Verdict::Formula,
            Likeness::Letters | Likeness::Arithmetic => Verdict::Likely,
            _ => return None,
        };
        self.candidate(between, "$", Inline, verdict)
    }

    fn environment(&self, at: usize) -> Option<Candidate> {
        let name = Rest(&self.source[at + "\\begin".len()..self.reach(at)]).argument()?;
        ENVIRONMENTS.split(' ').find(|known| *known == name.trim_end_matches('*'))?;
        let reach = &self.source[at..self.reach(at)];
        let mut open = 0;
        for (offset, token) in tokens(reach) {
            open += i32::from(token == "\\begin") - i32::from(token == "\\end");
            if open == 0 {
                let end = offset + reach[offset..].find('}')? + 1;
                let between = Between { span: at..at + end, inner: &reach[..end] };
                return self.candidate(between, "\\begin", Block, Verdict::Formula);
            }
        }
        None
    }

    /// A formula may hold another in its text, as `\text{if $n$ is odd}` does.
    fn between(&self, at: usize, opening: &str, closing: &str) -> Option<Between<'s>> {
        let start = at + opening.len();
        let reach = &self.source[start..self.reach(start)];
        let mut open_braces = 0;
        for (offset, token) in tokens(reach) {
            if open_braces == 0 && reach[offset..].starts_with(closing) {
                return Some(Between {
                    span: at..start + offset + closing.len(),
                    inner: &reach[..offset],
                });
            }
            open_braces += i32::from(token == "{") - i32::from(token == "}");
        }
        None
    }

    /// `None` if what is between the delimiters cannot be one formula.
    fn candidate(
        &self,
        between: Between,
        opening: &'static str,
        display: MathDisplay,
        verdict: Verdict,
    ) -> Option<Candidate> {
        let Between { span, inner } = between;
        let mut latex =
            without_quote_marks(inner, self.line_before(span.start).matches('>').count());
        let has_markup = ["`", "</", "<br", "\n#", "~~~"].iter().any(|sign| latex.contains(sign));
        let is_cut = has_blank_line(&latex) && (display == Inline || !self.ends_line(span.end));
        if latex.trim().is_empty() || has_markup || is_cut || !has_paired_braces(&latex) {
            return None;
        }
        if display == Inline && inner.contains('\n') && self.terrain.is_in_row(span.start) {
            return None;
        }
        if self.terrain.is_in_html(span.start) {
            latex = tree::decode(&latex);
        } else if opening.starts_with("\\\\") {
            latex = without_escapes(&latex);
        }
        Some(Candidate { span, opening, latex, display, verdict })
    }

    fn reach(&self, start: usize) -> usize {
        self.source.floor_char_boundary(start + 2 * limits::MAX_MATH_BYTES)
    }

    /// The marks of quotes and lists that start the line of `at`, and its indentation.
    fn line_before(&self, at: usize) -> &'s str {
        let line = self.line_up_to(at);
        &line[..line.len() - line.trim_start_matches(is_line_mark).len()]
    }

    fn line_up_to(&self, at: usize) -> &'s str {
        let from = self.source.floor_char_boundary(at.saturating_sub(limits::MAX_MATH_BYTES));
        self.source[from..at].rsplit('\n').next().unwrap_or_default()
    }

    fn starts_line(&self, at: usize) -> bool {
        self.line_up_to(at).chars().all(is_line_mark)
    }

    fn ends_line(&self, end: usize) -> bool {
        let rest = self.source[end..].trim_start_matches([' ', '\t', '.', ',']);
        rest.is_empty() || rest.starts_with('\n')
    }
}

fn is_line_mark(character: char) -> bool {
    " \t>-*+.)".contains(character) || character.is_ascii_digit()
}

fn has_blank_line(text: &str) -> bool {
    text.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty())
}

/// Each line but the first loses the marks of the `quotes` that it is in.
fn without_quote_marks(text: &str, quotes: usize) -> String {
    let mut lines = text.split_inclusive('\n');
    let mut kept = lines.next().unwrap_or_default().to_owned();
    for mut line in lines {
        for _ in 0..quotes {
            line = line.trim_start_matches([' ', '\t']).strip_prefix('>').unwrap_or(line);
        }
        kept.push_str(line);
    }
    kept
}

/// As Markdown reads a backslash before punctuation.
fn without_escapes(text: &str) -> String {
    let unescaped = |(_, token): (usize, &str)| match token.strip_prefix('\\') {
        Some(sign) if sign.starts_with(['\\', '_', '*', '[', ']']) => sign.to_owned(),
        _ => token.to_owned(),
    };
    tokens(text).map(unescaped).collect()
}
