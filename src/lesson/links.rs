//! Rewrites links that are relative to a source file into ones that are relative to its page.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::base::fault::{Fault, Span};
use crate::source::nearest;
use crate::source::paths;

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
pub struct Link<Place = crate::source::Diagnostic> {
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

fn is_external(url: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    url.starts_with("//") || url.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

/// The new URL and what it leads to, or `None` for another site's.
pub fn rewrite(
    url: &str,
    span: &Span,
    (source, output): (&str, &str),
    targets: &HashMap<String, Target>,
) -> Result<Option<(String, Link<Span>)>, Fault> {
    if is_external(url) {
        return Ok(None);
    }
    let decoded = |text| paths::composed(&percent_decode_str(text).decode_utf8_lossy());
    let (path, suffix) = url.split_at(url.find(['#', '?']).unwrap_or(url.len()));
    let anchor = suffix
        .split_once('#')
        .map(|(_, anchor)| decoded(anchor))
        .filter(|anchor| !anchor.is_empty());
    let anchor = anchor.map(|id| Anchor { id, place: span.clone() });
    if path.is_empty() {
        return Ok(Some((url.to_owned(), Link { output: output.to_owned(), anchor })));
    }
    let path = decoded(path);
    let fault = |problem: &str| Fault::new(span.clone(), format!("the link to `{path}` {problem}"));
    let folder = if path.starts_with('/') { "content" } else { paths::split(source).0 };
    let wanted = paths::join(folder, &path).ok_or_else(|| fault("leaves the site"))?;
    // `static/` is published beside the content, so its files can be named as if they were there.
    let in_static = wanted.strip_prefix("content/").map(|rest| format!("static/{rest}"));
    match targets.get(&wanted).or_else(|| targets.get(&in_static?)) {
        Some(Target::Output(target)) => {
            Ok(Some((paths::url(output, target) + suffix, Link { output: target.clone(), anchor })))
        }
        Some(Target::Draft) => {
            Err(fault("leads to a draft").help("publish the draft, or build with --drafts"))
        }
        Some(Target::Fixture) => Err(fault("leads to a fixture, which is never published")
            .help("show it with a `puzzle` block")),
        None => {
            let mut known: Vec<_> =
                targets.keys().map(|known| paths::relative(source, known)).collect();
            known.sort();
            let elsewhere = || {
                known
                    .iter()
                    .map(String::as_str)
                    .find(|known| paths::split(known).1 == paths::split(&path).1)
            };
            Err(fault("is broken: there is no such file").help(
                match nearest(&path, &known).or_else(elsewhere) {
                    _ if path.starts_with("www.") => {
                        "start another site's address with https://".to_owned()
                    }
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "name a file in `content/` or `static/`, from this lesson's folder"
                        .to_owned(),
                },
            ))
        }
    }
}
