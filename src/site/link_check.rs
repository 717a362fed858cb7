//! Checks what can only be checked once the whole site is made: anchors, and paths to its own extras.

use std::collections::HashMap;

use super::BaseUrl;
use super::compile::Pages;
use super::output::TrackedOutput;
use crate::base::fault::Fault;
use crate::source::{Diagnostic, Severity, has_errors, limits};

pub fn broken_links(all: &[Pages], output: &TrackedOutput) -> Vec<Diagnostic> {
    let pages = || all.iter().flat_map(Pages::iter);
    let by_output: HashMap<_, _> = pages().map(|(node, page)| (&node.output, page)).collect();
    let base_path = all[0].renderer.config.base_url.as_ref().map_or("/", BaseUrl::path);
    let is_published = |path: &str| {
        let within_base = path.strip_prefix(&base_path[1..]);
        [Some(path), within_base].into_iter().flatten().any(|it| output.has_exactly(it))
    };
    let mut problems = Vec::new();
    for (_, page) in pages() {
        let Some(text) = &page.text else {
            continue;
        };
        let mut errors: Vec<Fault> = Vec::new();
        let mut warnings: Vec<Fault> = Vec::new();
        for link in &page.links {
            warnings.extend(link.if_missing.clone().filter(|_| !is_published(&link.output)));
            // A page with errors may be missing some of its anchors.
            if let Some(anchor) = &link.anchor
                && let Some(target) = by_output.get(&link.output)
                && !has_errors(&target.problems)
            {
                let is_shown = errors.len().max(warnings.len()) < limits::MAX_ERRORS_PER_FILE;
                match target.anchors.check(anchor, is_shown) {
                    Some((Severity::Error, fault)) => errors.push(fault),
                    Some((Severity::Warning, fault)) => warnings.push(fault),
                    None => {}
                }
            }
        }
        let earlier = page.problems.iter().filter(|it| it.severity == Severity::Error).count();
        problems.extend(text.errors_after(earlier, errors));
        problems.extend(text.warnings(warnings));
    }
    problems
}
