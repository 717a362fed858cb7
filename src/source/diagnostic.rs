//! Errors and warnings as data, and their three printed forms.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::Text;
use crate::base::fault::{Fault, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    #[serde(flatten)]
    place: Option<Box<Place>>,
    pub message: String,
    pub help: Option<String>,
    /// A difference or a picture, shown as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<str>>,
}

/// Lines and columns count from 1, and columns are characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Place {
    line: usize,
    column: usize,
    end_column: usize,
    #[serde(skip)]
    source_line: String,
    /// Within `source_line`.
    #[serde(skip)]
    span: Span,
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// Lets `?` pass one diagnostic out of a function that can report several.
impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

impl Diagnostic {
    /// An error about a whole file.
    pub fn new(file: &str, message: impl Into<String>) -> Self {
        let (file, message) = (file.to_owned(), message.into());
        Self { severity: Severity::Error, file, place: None, message, help: None, detail: None }
    }

    pub fn io(file: &str, verb: &str, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self::new(file, format!("cannot {verb} `{file}`: {cause}"))
    }

    pub(super) fn at(text: &Text, fault: Fault) -> Self {
        let content = text.content.strip_suffix('\n').unwrap_or(&text.content);
        let start = content.floor_char_boundary(fault.span.start);
        let line_start = content[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = content[start..].find('\n').map_or(content.len(), |at| start + at);
        let end = content.floor_char_boundary(fault.span.end.clamp(start, line_end));
        let place = Place {
            line: content[..start].matches('\n').count() + 1,
            column: content[line_start..start].chars().count() + 1,
            end_column: content[line_start..end].chars().count() + 1,
            source_line: content[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        };
        Self {
            place: Some(Box::new(place)),
            help: fault.help,
            ..Self::new(&text.name, fault.message)
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn detail(self, detail: String) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// `file:line:column: message`, for quoting inside another message.
    pub fn one_line(&self) -> String {
        let place = self.place.as_ref().map(|place| format!(":{}:{}", place.line, place.column));
        format!("{}{}: {}", self.file, place.unwrap_or_default(), self.message)
    }

    /// As rustc would print it.
    pub fn for_people(&self, in_color: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        group = match &self.place {
            Some(place) => group.element(
                Snippet::source(&place.source_line)
                    .line_start(place.line)
                    .path(&self.file)
                    .annotation(AnnotationKind::Primary.span(place.span.clone())),
            ),
            None if self.file.is_empty() => group,
            None => group.element(Origin::path(&self.file)),
        };
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if in_color { Renderer::styled() } else { Renderer::plain() };
        let detail = self.detail.as_deref().unwrap_or_default();
        format!("{}\n{detail}", renderer.render(&[group]))
    }

    /// A workflow command, which GitHub shows beside the line in a pull request.
    pub fn for_github(&self, file_prefix: &str) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let file = data(&format!("{file_prefix}{}", self.file));
        let file = file.replace(':', "%3A").replace(',', "%2C");
        let place = self.place.as_ref().map(|place| {
            format!(",line={},col={},endColumn={}", place.line, place.column, place.end_column)
        });
        let parts = [Some(self.message.as_str()), self.help.as_deref(), self.detail.as_deref()];
        let message = data(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        let command = if self.severity == Severity::Error { "error" } else { "warning" };
        format!("::{command} file={file}{}::{message}", place.unwrap_or_default())
    }
}
