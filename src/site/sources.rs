//! Sorts a site's files into lessons, fixtures and files to copy.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::outline::Outline;
use super::output::TrackedOutput;
use super::page::FinishedPage;
use crate::lesson::{Lesson, Target};
use crate::source::{self, Diagnostic, File, Hidden, paths};

#[derive(Default)]
pub struct Sources {
    pub lessons: Vec<File>,
    pub fixtures: Vec<File>,
    copied: Vec<CopiedFile>,
}

struct CopiedFile {
    file: File,
    /// Its path in the output.
    output: String,
}

impl CopiedFile {
    /// JSON beside a lesson is usually an answer.
    fn may_be_answer(&self) -> bool {
        self.file.name.starts_with("content/") && paths::has_extension(&self.output, "json")
    }
}

impl Sources {
    pub fn list(root: &Path, theme: &str, problems: &mut Vec<Diagnostic>) -> Self {
        let mut sources = Self::default();
        let content = root.join("content");
        if !content.is_dir() && content.exists() {
            problems.push(Diagnostic::new("content", "`content` must be a folder"));
        }
        for file in source::scan(root, "content", Hidden::Skip, problems) {
            if paths::has_extension(&file.name, "md") {
                sources.lessons.push(file);
            } else if paths::has_extension(&file.name, "toml") {
                sources.fixtures.push(file);
            } else if let Some(output) = file.name.strip_prefix("content/") {
                sources.copied.push(CopiedFile { output: output.to_owned(), file });
            }
        }

        // The site's own files replace the theme's.
        let mut statics = static_files(root, &format!("themes/{theme}/static"), problems);
        statics.extend(static_files(root, "static", problems));
        sources
            .copied
            .extend(statics.into_iter().map(|(output, file)| CopiedFile { file, output }));
        sources
    }

    /// What each path that a link may name has become.
    pub fn link_targets(&self, outline: &Outline, drafts: &[Lesson]) -> HashMap<String, Target> {
        // A link may name a page by its folder or by its lesson.
        let mut targets = HashMap::with_capacity(2 * outline.nodes.len());
        for node in &outline.nodes {
            for name in [&format!("content/{}", node.address), &node.source] {
                let name = name.trim_end_matches('/').to_owned();
                targets.insert(name, Target::Output(node.output.clone()));
            }
        }
        for copied in &self.copied {
            targets.insert(copied.file.name.clone(), Target::Output(copied.output.clone()));
        }
        for fixture in &self.fixtures {
            targets.insert(fixture.name.clone(), Target::Fixture);
        }
        for draft in drafts {
            targets.insert(draft.text.name.clone(), Target::Draft);
        }
        targets
    }

    /// What may be an answer is published only if a page links to it.
    pub fn copy_files(
        &self,
        pages: &[Arc<FinishedPage>],
        output: &mut TrackedOutput,
        problems: &mut Vec<Diagnostic>,
    ) {
        let linked: HashSet<_> =
            pages.iter().flat_map(|page| &page.links).map(|link| &link.output).collect();
        for copied in &self.copied {
            if copied.may_be_answer() && !linked.contains(&copied.output) {
                continue;
            }
            match copied.file.bytes() {
                Ok(bytes) => output.put(&copied.output, &copied.file.name, &Arc::new(bytes)),
                Err(problem) => problems.push(problem),
            }
        }
    }
}

/// The files of a folder that is published whole, by their paths within it.
pub fn static_files(
    root: &Path,
    folder: &str,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<String, File> {
    let prefix = format!("{folder}/");
    let mut files = BTreeMap::new();
    for file in source::scan(root, folder, Hidden::Keep, problems) {
        if let Some(path) = file.name.strip_prefix(&prefix) {
            files.insert(path.to_owned(), file);
        }
    }
    files
}

/// It is a sum, so that it does not depend on the map's order.
pub fn digest_targets(targets: &HashMap<String, Target>) -> u128 {
    let mut sum: u128 = 0;
    for (name, target) in targets {
        let output = match target {
            Target::Output(output) => output.as_str(),
            Target::Draft | Target::Fixture => "",
        };
        sum = sum.wrapping_add(source::digest([name.as_str(), output]));
    }
    sum
}
