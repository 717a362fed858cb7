//! Reads `{{ fixture.fact }}` in text.

use crate::base::fault::{Fault, Span};
use crate::source::{At, paths};

/// No reference is longer, so a stray `{{` never searches a whole lesson for its end.
const MAX_REFERENCE_BYTES: usize = 400;

const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

pub struct Reference {
    /// From `{{` to `}}`.
    pub span: Span,
    pub(super) fixture: At<String>,
    pub(super) fact: At<String>,
}

/// The two halves of `fixture.fact`.
struct Names<'t> {
    fixture: &'t str,
    fact: &'t str,
}

impl Reference {
    pub const OPEN: &str = "{{";
    const CLOSE: &str = "}}";

    /// Reads the reference whose `{{` is at `start`.
    pub fn at(text: &str, start: usize) -> Result<Self, Fault> {
        let inner_start = start + Self::OPEN.len();
        let rest = &text[inner_start..text.floor_char_boundary(start + MAX_REFERENCE_BYTES)];
        let Some((inner, _)) = rest.split_once(Self::CLOSE) else {
            return Err(malformed(start..inner_start));
        };
        let span = start..inner_start + inner.len() + Self::CLOSE.len();
        // A wrapped line in a quote starts with `>`.
        let content = inner.trim_matches(|c: char| c.is_whitespace() || c == '>');
        let Some(Names { fixture, fact }) = split_names(content) else {
            return Err(malformed(span));
        };
        let fixture_start = inner_start + inner.find(fixture).expect("it was cut from `inner`");
        let fact_start = inner_start + inner.rfind(fact).expect("it was cut from `inner`");
        let fixture_span = fixture_start..fixture_start + fixture.len();
        let fact_span = fact_start..fact_start + fact.len();
        Ok(Self {
            span,
            fixture: At { value: fixture.to_owned(), span: fixture_span },
            fact: At { value: paths::composed(fact), span: fact_span },
        })
    }

    /// Every well-formed reference, for text where other braces have a meaning of their own.
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut found = Vec::new();
        let mut read_up_to = 0;
        for (start, _) in text.match_indices('{') {
            if start >= read_up_to
                && text[start..].starts_with(Self::OPEN)
                && let Ok(reference) = Self::at(text, start)
            {
                read_up_to = reference.span.end;
                found.push(reference);
            }
        }
        found
    }
}

fn malformed(span: Span) -> Fault {
    Fault::new(span, "this is not a fact").help(
        "write {{ fixture.fact }}, or \\{{ for plain braces: a fact is a lookup, with no sums or filters",
    )
}

/// The names between the braces, unless what is there is some other expression.
fn split_names(content: &str) -> Option<Names<'_>> {
    let names = match content.strip_prefix(QUOTES) {
        Some(after_quote) => split_quoted(after_quote)?,
        None => split_bare(content)?,
    };
    let is_fact_name = names.fact.starts_with(char::is_alphabetic)
        && !names.fact.contains(['|', '+', '*', '(', '{', '\n']);
    if names.fixture.is_empty() || !is_fact_name {
        return None;
    }
    Some(names)
}

/// Splits `"my board".fact`, from just after its first quote.
fn split_quoted(after_quote: &str) -> Option<Names<'_>> {
    let (fixture, rest) = after_quote.rsplit_once(QUOTES)?;
    Some(Names { fixture, fact: rest.strip_prefix('.')? })
}

/// Splits `../unit/board.fact` at the first dot of the file's name.
fn split_bare(content: &str) -> Option<Names<'_>> {
    let name_start = content.rfind('/').map_or(0, |slash| slash + 1);
    let dot = name_start + content[name_start..].find('.')?;
    let fixture = &content[..dot];
    if fixture.contains(['{', '}', '\\', '\n']) {
        return None;
    }
    Some(Names { fixture, fact: &content[dot + 1..] })
}
