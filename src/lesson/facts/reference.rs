//! Finds `{{ }}` in text.

use super::mask;
use crate::base::fault::{Fault, Span};
use crate::source::{At, paths};

/// No reference is longer, so a stray `{{` never searches a whole lesson for its end.
const MAX_REFERENCE_BYTES: usize = 1000;
/// The first release looked no further.
const MAX_PLAIN_LOOKUP_BYTES: usize = 400;

pub(super) const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

pub struct Reference {
    /// From `{{` to `}}`.
    pub span: Span,
    /// What is between them, byte for byte, with blanks for the `>` of a quote's wrapped lines.
    pub content: String,
}

/// `fixture.fact`, whose names may hold spaces and signs. Every release has read it so.
pub(super) struct PlainLookup {
    pub fixture: At<String>,
    pub fact: At<String>,
}

impl Reference {
    pub const OPEN: &str = "{{";
    pub const CLOSE: &str = "}}";

    /// Reads the reference whose `{{` is at `start`.
    pub fn at(text: &str, start: usize) -> Result<Self, Fault> {
        let inner_start = start + Self::OPEN.len();
        let rest = &text[inner_start..text.floor_char_boundary(start + MAX_REFERENCE_BYTES)];
        let Some((inner, _)) = rest.split_once(Self::CLOSE) else {
            let fault = Fault::new(start..inner_start, "this `{{` is never closed");
            return Err(fault.help(format!(
                "end it with `}}}}` within {MAX_REFERENCE_BYTES} bytes, or write \\{{{{ for plain braces"
            )));
        };
        let span = start..inner_start + inner.len() + Self::CLOSE.len();
        Ok(Self { span, content: without_quote_marks(&mask::restore(inner)) })
    }

    /// The reference that is all of `text`, apart from spaces.
    pub fn whole(text: &str) -> Option<Self> {
        let start = text.len() - text.trim_start().len();
        let reference =
            text[start..].starts_with(Self::OPEN).then(|| Self::at(text, start))?.ok()?;
        (reference.span.end == text.trim_end().len()).then_some(reference)
    }

    /// Where each `{{` is that no third brace follows.
    pub fn starts(text: &str) -> impl Iterator<Item = usize> {
        let braces = text.match_indices('{').map(|(at, _)| at);
        braces.filter(|&at| text[at..].starts_with(Self::OPEN) && !text[at..].starts_with("{{{"))
    }

    /// Whether the brace at `at` in Markdown is the first of exactly two, and is not escaped.
    pub fn opens_in_prose(source: &str, at: usize) -> bool {
        let (before, rest) = source.split_at(at);
        if !rest.starts_with(Self::OPEN) || rest.starts_with("{{{") {
            return false;
        }
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        backslashes.is_multiple_of(2)
    }

    /// Where a part of its content is in the text.
    pub fn locate(&self, inner: &Span) -> Span {
        let start = self.span.start + Self::OPEN.len();
        start + inner.start..start + inner.end
    }

    /// Its names are placed within its content.
    pub(super) fn plain_lookup(&self) -> Option<PlainLookup> {
        if self.span.len() > MAX_PLAIN_LOOKUP_BYTES {
            return None;
        }
        let (fixture, fact) = split_names(self.content.trim())?;
        let fixture_start = self.content.find(fixture).expect("it was cut from the content");
        let fact_start = self.content.rfind(fact).expect("it was cut from the content");
        Some(PlainLookup {
            fixture: At {
                value: fixture.to_owned(),
                span: fixture_start..fixture_start + fixture.len(),
            },
            fact: At { value: paths::composed(fact), span: fact_start..fact_start + fact.len() },
        })
    }
}

fn without_quote_marks(inner: &str) -> String {
    let mut lines = inner.split_inclusive('\n');
    let mut content = lines.next().unwrap_or("").to_owned();
    for line in lines {
        let rest = line.trim_start_matches([' ', '\t', '>']);
        content.push_str(&" ".repeat(line.len() - rest.len()));
        content.push_str(rest);
    }
    content
}

/// The fixture and the fact, unless what is between the braces is some other expression.
fn split_names(content: &str) -> Option<(&str, &str)> {
    let (fixture, fact) = match content.strip_prefix(QUOTES) {
        Some(after_quote) => split_quoted(after_quote)?,
        None => split_bare(content)?,
    };
    let is_fact_name =
        fact.starts_with(char::is_alphabetic) && !fact.contains(['|', '+', '*', '(', '{', '\n']);
    (is_fact_name && !fixture.is_empty()).then_some((fixture, fact))
}

/// Splits `"my board".fact`, from just after its first quote.
fn split_quoted(after_quote: &str) -> Option<(&str, &str)> {
    let (fixture, rest) = after_quote.rsplit_once(QUOTES)?;
    Some((fixture, rest.strip_prefix('.')?))
}

/// Splits `../unit/board.fact` at the first dot of the file's name.
fn split_bare(content: &str) -> Option<(&str, &str)> {
    let name_start = content.rfind('/').map_or(0, |slash| slash + 1);
    let dot = name_start + content[name_start..].find('.')?;
    let fixture = &content[..dot];
    if fixture.contains(['{', '}', '\\', '\n']) {
        return None;
    }
    Some((fixture, &content[dot + 1..]))
}
