//! Reads YAML into the values that TOML has, each with its place.

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::Table;
use crate::base::fault::{Fault, Span};
use crate::source::limits;

struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// The parser counts characters. This is the byte offset of each.
    offsets: Vec<usize>,
}

impl<'a> Table<'a> {
    /// The values of the keys in `texts` are text, whatever they look like.
    pub fn parse_yaml(text: &'a str, texts: &[&str]) -> Result<Self, Fault> {
        let offsets = text.char_indices().map(|(at, _)| at).collect();
        let mut reader = Reader { text, parser: Parser::new_from_str(text), offsets };
        let span = text.len() - text.trim_start().len()..text.len();
        let entries = loop {
            match reader.next()? {
                (Event::StreamStart | Event::DocumentStart(_), _) => {}
                (Event::StreamEnd, _) => break DeTable::new(),
                (Event::MappingStart(..), _) => break reader.table(0, texts)?.0,
                _ => {
                    let fault = Fault::new(
                        span,
                        "between `---` lines comes YAML, such as `title: Squares`",
                    );
                    return Err(fault.help("put TOML between `+++` lines"));
                }
            }
        };
        while reader.next()?.0 != Event::StreamEnd {}
        Ok(Self { entries, span, asked: Vec::new() })
    }

    /// Moves each key that is not `known` into the table `name`. Returns those keys.
    pub fn set_aside(&mut self, known: &[&str], name: &'a str) -> Vec<(String, Span)> {
        let (kept, mut others): (DeTable, DeTable) = std::mem::take(&mut self.entries)
            .into_iter()
            .partition(|(key, _)| known.contains(&&**key.get_ref()));
        self.entries = kept;
        if let Some(DeValue::Table(own)) = others.get(name).map(|value| value.get_ref().clone()) {
            others.remove(name);
            others.extend(own);
        }
        let keys = others.keys().map(|key| (key.get_ref().to_string(), key.span())).collect();
        let span = self.span.clone();
        self.entries.insert(
            Spanned::new(span.clone(), name.into()),
            Spanned::new(span, DeValue::Table(others)),
        );
        keys
    }
}

impl<'a> Reader<'a> {
    fn offset(&self, character: usize) -> usize {
        self.offsets.get(character).copied().unwrap_or(self.text.len())
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Fault> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                Ok((event, self.offset(span.start.index())..self.offset(span.end.index())))
            }
            Some(Err(error)) => {
                let at = self.offset(error.marker().index());
                let fault = Fault::new(at..at + 1, format!("bad YAML: {}", error.info()));
                Err(fault.help("put text in 'single quotes' if it has a colon or a backslash, or opens with a sign"))
            }
            None => Ok((Event::StreamEnd, self.text.len()..self.text.len())),
        }
    }

    /// The entries up to the end of a mapping, and where that is. One with no value is left out.
    fn table(&mut self, depth: usize, texts: &[&str]) -> Result<(DeTable<'a>, usize), Fault> {
        let mut table = DeTable::new();
        loop {
            let (key, span) = match self.next()? {
                (Event::MappingEnd, span) => return Ok((table, span.end)),
                (Event::Scalar(key, ..), span) => (key, span),
                (_, span) => {
                    let fault = Fault::new(span, "bad YAML: a key must be plain text");
                    return Err(fault.help("put text in 'single quotes' if it opens with {{"));
                }
            };
            if table.contains_key(&*key) {
                return Err(Fault::new(span, format!("duplicate key `{key}`")));
            }
            let first = self.next()?;
            if let Some(value) = self.value(first, depth + 1, texts.contains(&&*key))? {
                table.insert(Spanned::new(span, key), value);
            }
        }
    }

    fn value(
        &mut self,
        (event, span): (Event<'a>, Span),
        depth: usize,
        is_text: bool,
    ) -> Result<Option<Spanned<DeValue<'a>>>, Fault> {
        if depth > limits::MAX_NESTING {
            return Err(Fault::new(
                span,
                format!("this is nested deeper than the limit of {}", limits::MAX_NESTING),
            ));
        }
        let (value, end) = match event {
            Event::Scalar(text, ScalarStyle::Plain, ..) if ["", "~", "null"].contains(&&*text) => {
                return Ok(None);
            }
            Event::Scalar(text, ScalarStyle::Plain, ..) if !is_text => {
                (self.number_or_truth(&span).unwrap_or(DeValue::String(text)), span.end)
            }
            Event::Scalar(text, ..) => {
                (DeValue::String(text.trim_end().to_owned().into()), span.end)
            }
            Event::MappingStart(..) => {
                let (table, end) = self.table(depth, &[])?;
                (DeValue::Table(table), end)
            }
            Event::SequenceStart(..) => {
                let mut items = DeArray::new();
                loop {
                    let next = self.next()?;
                    if next.0 == Event::SequenceEnd {
                        break (DeValue::Array(items), next.1.end);
                    }
                    if let Some(item) = self.value(next, depth + 1, is_text)? {
                        items.push(item);
                    }
                }
            }
            _ => {
                return Err(Fault::new(span, "a YAML alias cannot be used here")
                    .help("write out its value"));
            }
        };
        Ok(Some(Spanned::new(span.start..end, value)))
    }

    fn number_or_truth(&self, span: &Span) -> Option<DeValue<'a>> {
        let written = self.text.get(span.clone())?;
        if let Ok(truth) = written.to_lowercase().parse() {
            return Some(DeValue::Boolean(truth));
        }
        let is_small_number = written.parse::<i64>().is_ok()
            || (written.contains('.') && written.parse::<f64>().is_ok());
        Some(DeValue::parse(written).ok().filter(|_| is_small_number)?.into_inner())
    }
}
