//! Rewrites links that are relative to a source file into ones that are relative to its page.

use percent_encoding::percent_decode_str;

use super::targets::{Target, Targets};
use crate::base::fault::{Fault, Span};
use crate::source::{Severity, nearest, paths};

/// A link within the site. Some of it can only be checked once every page is rendered.
#[derive(Clone)]
pub struct Link {
    pub output: String,
    pub anchor: Option<Anchor>,
    /// The warning for a path in raw HTML that no source stands for, should nothing else make that file.
    pub if_missing: Option<Fault>,
}

/// What follows the `#` of a link.
#[derive(Clone)]
pub struct Anchor {
    pub id: String,
    /// Of the link, and how bad it is if the page has no such id.
    pub span: Span,
    pub severity: Severity,
}

impl Link {
    fn to(output: &str, anchor: Option<Anchor>) -> Self {
        Self { output: output.to_owned(), anchor, if_missing: None }
    }

    pub fn relocate(&mut self, to_outer: impl Fn(&Span) -> Span) {
        let spans = self.anchor.iter_mut().map(|it| &mut it.span);
        for span in spans.chain(self.if_missing.iter_mut().map(|it| &mut it.span)) {
            *span = to_outer(span);
        }
    }

    pub fn needs_checking(&self) -> bool {
        self.anchor.is_some() || self.if_missing.is_some()
    }

    pub fn unchecked(self) -> Self {
        Self { anchor: None, if_missing: None, ..self }
    }
}

/// Rewrites the links of one lesson.
#[derive(Clone, Copy)]
pub struct Rewriter<'a> {
    /// The lesson's path from the site's root.
    pub lesson: &'a str,
    /// The path of its page in the output.
    pub page: &'a str,
    pub targets: &'a Targets,
}

/// A link's new URL, and what it leads to.
pub struct Rewritten {
    pub url: String,
    pub link: Link,
}

impl<'a> Rewriter<'a> {
    /// `None` for another site's URL.
    pub fn rewrite(self, url: &str, span: &Span) -> Result<Option<Rewritten>, Fault> {
        if is_external(url) {
            return Ok(None);
        }
        let (path, suffix) = split_suffix(url);
        let anchor = read_anchor(suffix, span, Severity::Error);
        if path.is_empty() {
            return Ok(Some(Rewritten { url: url.to_owned(), link: Link::to(self.page, anchor) }));
        }
        let output = self.find_output(&decode(path), span)?;
        let url = paths::url(self.page, output) + suffix;
        Ok(Some(Rewritten { url, link: Link::to(output, anchor) }))
    }

    /// The same for raw HTML, whose paths the first release left alone. So one that works from the
    /// page stays as it is, and a broken one is no error.
    pub fn rewrite_raw(self, url: &str, span: &Span) -> Option<Rewritten> {
        if is_external(url) || url.is_empty() {
            return None;
        }
        let (path, suffix) = split_suffix(url);
        let anchor = read_anchor(suffix, span, Severity::Warning);
        let unchanged = |link| Some(Rewritten { url: url.to_owned(), link });
        if path.is_empty() {
            return unchanged(Link::to(self.page, anchor));
        }
        let path = decode(path);
        let is_from_top = path.starts_with('/');
        let as_it_is = paths::join(if is_from_top { "" } else { paths::split(self.page).0 }, &path);
        let as_file_or_folder =
            as_it_is.iter().flat_map(|it| [Some(it.clone()), paths::join(it, "index.html")]);
        let working = as_file_or_folder.flatten().find(|output| self.targets.has_output(output));
        let output = match (working, self.find_output(&path, span)) {
            (Some(output), _) if !is_from_top => return unchanged(Link::to(&output, anchor)),
            (Some(output), _) => output,
            (None, Ok(output)) => output.to_owned(),
            (None, Err(fault)) => {
                let output = as_it_is.unwrap_or(path);
                return unchanged(Link { output, anchor: None, if_missing: Some(fault) });
            }
        };
        Some(Rewritten {
            url: paths::url(self.page, &output) + suffix,
            link: Link::to(&output, anchor),
        })
    }

    /// The file of the output that a link's `path` stands for.
    fn find_output(self, path: &str, span: &Span) -> Result<&'a str, Fault> {
        let (lesson_folder, _) = paths::split(self.lesson);
        let folder = if path.starts_with('/') { "content" } else { lesson_folder };
        let Some(source) = paths::join(folder, path) else {
            return Err(bad_link(path, span, "leaves the site"));
        };
        match self.targets.find(&source) {
            Some(Target::Output(output)) => Ok(output),
            Some(Target::Draft) => {
                let fault = bad_link(path, span, "leads to a draft");
                Err(fault.help("publish the draft, or build with --drafts"))
            }
            Some(Target::Fixture) => {
                let fault = bad_link(path, span, "leads to a fixture, which is never published");
                Err(fault.help("show it with a `puzzle` block"))
            }
            None => {
                let fault = bad_link(path, span, "is broken: there is no such file");
                Err(fault.help(self.help_for_missing(path, &source)))
            }
        }
    }

    /// Suggests a file with a similar path, or else one of that name in another folder.
    fn help_for_missing(self, path: &str, source: &str) -> String {
        if path.starts_with("www.") {
            return "start another site's address with https://".to_owned();
        }
        let mut known: Vec<_> = self
            .targets
            .sources_like(source)
            .iter()
            .map(|it| paths::relative(self.lesson, it))
            .collect();
        known.sort();
        match nearest(path, &known).or_else(|| find_namesake(path, &known)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name a file in `content/` or `static/`, from this lesson's folder".to_owned(),
        }
    }
}

fn is_external(url: &str) -> bool {
    url.starts_with("//") || url.split_once(':').is_some_and(|(start, _)| is_scheme(start))
}

/// A single letter is a Windows drive, and no scheme.
fn is_scheme(text: &str) -> bool {
    text.len() > 1 && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

/// A part of a URL, as the name of a file or an id is spelt.
fn decode(part: &str) -> String {
    paths::composed(&percent_decode_str(part).decode_utf8_lossy())
}

fn split_suffix(url: &str) -> (&str, &str) {
    url.split_at(url.find(['#', '?']).unwrap_or(url.len()))
}

/// The anchor in `suffix`, which is what a URL has after its path.
fn read_anchor(suffix: &str, span: &Span, severity: Severity) -> Option<Anchor> {
    let (_query, id) = suffix.split_once('#')?;
    if id.is_empty() {
        return None;
    }
    Some(Anchor { id: decode(id), span: span.clone(), severity })
}

fn bad_link(path: &str, span: &Span, problem: &str) -> Fault {
    Fault::new(span.clone(), format!("the link to `{path}` {problem}"))
}

/// The first of `known` with the same file name as `path`.
fn find_namesake<'k>(path: &str, known: &'k [String]) -> Option<&'k str> {
    let (_, name) = paths::split(path);
    known.iter().map(String::as_str).find(|other| paths::split(other).1 == name)
}
