//! Rewrites links that are relative to a source file into ones that are relative to its page.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::base::fault::{Fault, Span};
use crate::source::{Diagnostic, nearest, paths};

/// What a path in the sources became.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// This file of the output.
    Output(String),
    Draft,
    Fixture,
}

/// A link within the site. Its anchor can only be checked once every page is rendered.
#[derive(Clone)]
pub struct Link<Place = Diagnostic> {
    pub output: String,
    pub anchor: Option<Anchor<Place>>,
}

/// What follows the `#` of a link.
#[derive(Clone)]
pub struct Anchor<Place> {
    pub id: String,
    /// Where to report it, should the page have no such id.
    pub place: Place,
}

/// Rewrites the links of one lesson.
#[derive(Clone, Copy)]
pub struct Rewriter<'a> {
    /// The lesson's path from the site's root.
    pub lesson: &'a str,
    /// The path of its page in the output.
    pub page: &'a str,
    pub targets: &'a HashMap<String, Target>,
}

/// A link's new URL, and what it leads to.
pub struct Rewritten {
    pub url: String,
    pub link: Link<Span>,
}

impl<'a> Rewriter<'a> {
    /// `None` for another site's URL.
    pub fn rewrite(self, url: &str, span: &Span) -> Result<Option<Rewritten>, Fault> {
        if is_external(url) {
            return Ok(None);
        }
        let path_end = url.find(['#', '?']).unwrap_or(url.len());
        let (path, suffix) = url.split_at(path_end);
        let anchor = read_anchor(suffix, span);
        if path.is_empty() {
            let link = Link { output: self.page.to_owned(), anchor };
            return Ok(Some(Rewritten { url: url.to_owned(), link }));
        }
        let output = self.find_output(&decode(path), span)?;
        let url = paths::url(self.page, output) + suffix;
        Ok(Some(Rewritten { url, link: Link { output: output.to_owned(), anchor } }))
    }

    /// The file of the output that a link's `path` stands for.
    fn find_output(self, path: &str, span: &Span) -> Result<&'a str, Fault> {
        let (lesson_folder, _) = paths::split(self.lesson);
        let folder = if path.starts_with('/') { "content" } else { lesson_folder };
        let Some(source) = paths::join(folder, path) else {
            return Err(bad_link(path, span, "leaves the site"));
        };
        match self.find_target(&source) {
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
                Err(fault.help(self.help_for_missing(path)))
            }
        }
    }

    /// `static/` is published beside the content, so its files can be named as if they were there.
    fn find_target(self, source: &str) -> Option<&'a Target> {
        if let Some(target) = self.targets.get(source) {
            return Some(target);
        }
        let within_content = source.strip_prefix("content/")?;
        self.targets.get(&format!("static/{within_content}"))
    }

    /// Suggests a file with a similar path, or else one of that name in another folder.
    fn help_for_missing(self, path: &str) -> String {
        if path.starts_with("www.") {
            return "start another site's address with https://".to_owned();
        }
        let mut known: Vec<_> =
            self.targets.keys().map(|source| paths::relative(self.lesson, source)).collect();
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

/// The anchor in `suffix`, which is what a URL has after its path.
fn read_anchor(suffix: &str, span: &Span) -> Option<Anchor<Span>> {
    let (_query, id) = suffix.split_once('#')?;
    if id.is_empty() {
        return None;
    }
    Some(Anchor { id: decode(id), place: span.clone() })
}

fn bad_link(path: &str, span: &Span, problem: &str) -> Fault {
    Fault::new(span.clone(), format!("the link to `{path}` {problem}"))
}

/// The first of `known` with the same file name as `path`.
fn find_namesake<'k>(path: &str, known: &'k [String]) -> Option<&'k str> {
    let (_, name) = paths::split(path);
    known.iter().map(String::as_str).find(|other| paths::split(other).1 == name)
}
