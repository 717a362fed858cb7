//! Sorts a site's files into lessons, fixtures and files to copy.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::claims::Claims;
use super::outline::Outline;
use super::page::Built;
use crate::lesson::{Lesson, Target};
use crate::source::{self, Diagnostic, File, paths};

#[derive(Default)]
pub struct Sources {
    pub lessons: Vec<File>,
    pub fixtures: Vec<File>,
    /// Each with its path in the output.
    copied: Vec<(String, File)>,
}

impl Sources {
    pub fn list(root: &Path, theme: &str, problems: &mut Vec<Diagnostic>) -> Self {
        let mut sources = Self::default();
        if !root.join("content").is_dir() && root.join("content").exists() {
            problems.push(Diagnostic::new("content", "`content` must be a folder"));
        }
        for file in source::scan(root, "content", source::Hidden::Skip, problems) {
            let has = |extension| paths::without_extension(&file.name, extension).is_some();
            if has("md") {
                sources.lessons.push(file);
            } else if has("toml") {
                sources.fixtures.push(file);
            } else if let Some(output) = file.name.strip_prefix("content/") {
                sources.copied.push((output.to_owned(), file));
            }
        }
        // The site's own files replace the theme's.
        let mut statics = BTreeMap::new();
        for folder in [&format!("themes/{theme}/static"), "static"] {
            for file in source::scan(root, folder, source::Hidden::Keep, problems) {
                let output = file.name.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/'));
                statics.extend(output.map(|output| (output.to_owned(), file.clone())));
            }
        }
        sources.copied.extend(statics);
        sources
    }

    /// What each path that a link may name has become.
    pub fn targets(&self, outline: &Outline, drafts: &[Lesson]) -> HashMap<String, Target> {
        let mut targets = HashMap::with_capacity(2 * outline.nodes.len());
        for node in &outline.nodes {
            let folder = format!("content/{}", node.address).trim_end_matches('/').to_owned();
            targets.insert(folder, Target::Output(node.output.clone()));
            targets.insert(
                node.source.trim_end_matches('/').to_owned(),
                Target::Output(node.output.clone()),
            );
        }
        targets.extend(
            self.copied
                .iter()
                .map(|(output, file)| (file.name.clone(), Target::Output(output.clone()))),
        );
        targets.extend(self.fixtures.iter().map(|file| (file.name.clone(), Target::Fixture)));
        targets.extend(drafts.iter().map(|draft| (draft.text.name.clone(), Target::Draft)));
        targets
    }

    /// JSON beside a lesson is usually an answer, so it is published only if a page links to it.
    pub fn copy_files(
        &self,
        pages: &[Arc<Built>],
        claims: &mut Claims,
        problems: &mut Vec<Diagnostic>,
    ) {
        let linked: HashSet<_> =
            pages.iter().flat_map(|page| &page.links).map(|link| &link.output).collect();
        for (output, file) in &self.copied {
            let may_be_answer = file.name.starts_with("content/")
                && paths::without_extension(output, "json").is_some();
            if !may_be_answer || linked.contains(output) {
                match file.bytes() {
                    Ok(bytes) => claims.put(output, &file.name, &Arc::new(bytes)),
                    Err(problem) => problems.push(problem),
                }
            }
        }
    }
}

/// Does not depend on the map's order.
pub fn digest(targets: &HashMap<String, Target>) -> u128 {
    let one = |(source, target): (&String, &Target)| {
        source::digest([
            source.as_str(),
            if let Target::Output(output) = target { output } else { "" },
        ])
    };
    targets.iter().map(one).fold(0, u128::wrapping_add)
}
