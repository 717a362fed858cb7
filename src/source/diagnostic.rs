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

/// Whether a diagnostic is printed with a terminal's colour codes.
#[derive(Clone, Copy)]
pub enum Coloring {
    Colored,
    Plain,
}

impl Place {
    /// A span that runs over several lines is cut at the end of its first.
    fn of(span: &Span, content: &str) -> Self {
        // The end of the file is shown on its last line, and not on an empty one after it.
        let content = content.strip_suffix('\n').unwrap_or(content);
        let start = content.floor_char_boundary(span.start);
        let line_start = content[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = content[start..].find('\n').map_or(content.len(), |at| start + at);
        let end = content.floor_char_boundary(span.end.clamp(start, line_end));
        Self {
            line: content[..start].matches('\n').count() + 1,
            column: content[line_start..start].chars().count() + 1,
            end_column: content[line_start..end].chars().count() + 1,
            source_line: content[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        }
    }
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
        Self {
            severity: Severity::Error,
            file: file.to_owned(),
            place: None,
            message: message.into(),
            help: None,
            detail: None,
        }
    }

    /// An error that is about no file, such as a wrong use of a command.
    pub fn general(message: impl Into<String>) -> Self {
        Self::new("", message)
    }

    /// For a fault in what was typed on the command line, which has no place in a file.
    pub fn of_argument(fault: Fault) -> Self {
        Self { help: fault.help, ..Self::general(fault.message) }
    }

    /// "cannot read `file`: permission denied", without the system's number for the error.
    pub fn io(file: &str, verb: &str, error: &io::Error) -> Self {
        let whole = error.to_string();
        let cause = whole.split_once(" (os error").map_or(whole.as_str(), |(cause, _)| cause);
        Self::new(file, format!("cannot {verb} `{file}`: {}", cause.to_lowercase()))
    }

    pub(super) fn at(text: &Text, fault: Fault) -> Self {
        Self {
            place: Some(Box::new(Place::of(&fault.span, &text.content))),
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
        let Self { file, message, .. } = self;
        match &self.place {
            Some(place) => format!("{file}:{}:{}: {message}", place.line, place.column),
            None => format!("{file}: {message}"),
        }
    }

    /// As rustc would print it.
    pub fn for_people(&self, coloring: Coloring) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(place) = &self.place {
            let snippet = Snippet::source(&place.source_line)
                .line_start(place.line)
                .path(&self.file)
                .annotation(AnnotationKind::Primary.span(place.span.clone()));
            group = group.element(snippet);
        } else if !self.file.is_empty() {
            group = group.element(Origin::path(&self.file));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }

        let renderer = match coloring {
            Coloring::Colored => Renderer::styled(),
            Coloring::Plain => Renderer::plain(),
        };
        let mut printed = renderer.render(&[group]);
        printed.push('\n');
        if let Some(detail) = &self.detail {
            printed.push_str(detail);
        }
        printed
    }

    /// A workflow command, which GitHub shows beside the line in a pull request.
    pub fn for_github(&self, file_prefix: &str) -> String {
        let command = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let file = escape_github_property(&format!("{file_prefix}{}", self.file));
        let mut properties = format!("file={file}");
        if let Some(Place { line, column, end_column, .. }) = self.place.as_deref() {
            properties += &format!(",line={line},col={column},endColumn={end_column}");
        }
        let mut lines = vec![self.message.as_str()];
        if let Some(help) = &self.help {
            lines.push(help);
        }
        if let Some(detail) = &self.detail {
            lines.push(detail);
        }
        format!("::{command} {properties}::{}", escape_github_data(&lines.join("\n")))
    }
}

fn escape_github_data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_github_property(text: &str) -> String {
    escape_github_data(text).replace(':', "%3A").replace(',', "%2C")
}
