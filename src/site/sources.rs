//! Sorts a site's files into lessons, fixtures and files to copy.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::outline::Outline;
use super::output::TrackedOutput;
use crate::lesson::{Lesson, Target, Targets};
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
    fn can_name_files(&self) -> bool {
        ["html", "css", "js", "svg"].iter().any(|it| paths::has_extension(&self.output, it))
    }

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

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let copied = self.copied.iter().map(|copied| &copied.file);
        self.lessons.iter().chain(&self.fixtures).chain(copied).map(|file| file.name.as_str())
    }

    /// A warning for each lesson that other tools would take for its folder's own page.
    pub fn would_be_indexes(&self) -> Vec<Diagnostic> {
        let named = |names: &'static [&str]| {
            let has_name = move |file: &&File| {
                names.iter().any(|it| paths::split(&file.name).1.eq_ignore_ascii_case(it))
            };
            self.lessons.iter().filter(has_name)
        };
        let indexed: HashSet<_> =
            named(&["index.md"]).map(|file| paths::split(&file.name).0).collect();
        let misnamed = named(&["readme.md", "_index.md"])
            .filter(|it| !indexed.contains(paths::split(&it.name).0));
        let warning = |file: &File| {
            let problem = Diagnostic::new(
                &file.name,
                "this is a page inside its folder, and not the folder's own page",
            );
            problem.help("name it `index.md` to make it that").into_warning()
        };
        misnamed.map(warning).collect()
    }

    /// What each path that a link may name has become, for the pages of one language's `outline`.
    pub fn link_targets(
        &self,
        outline: &Outline,
        all_outlines: &[Outline],
        drafts: &[Lesson],
    ) -> Targets {
        let mut targets = HashMap::with_capacity(2 * outline.nodes.len());
        // A translation's own name leads to it from any language.
        for node in all_outlines.iter().flat_map(|other| &other.nodes) {
            if node.source != node.name {
                targets.insert(node.source.clone(), Target::Output(node.output.clone()));
            }
        }
        // A link may name a page by its folder or by its lesson.
        for node in &outline.nodes {
            for name in [&format!("content/{}", node.place), &node.name] {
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
        Targets::new(targets)
    }

    /// What may be an answer is published only if a page links to it. So is a file in `private`,
    /// which teachers' notes or drafts use, unless the theme or another copied file names it.
    pub fn copy_files(
        &self,
        linked: &HashSet<&str>,
        private: &HashSet<&str>,
        is_named_elsewhere: &dyn Fn(&str) -> bool,
        output: &mut TrackedOutput,
        problems: &mut Vec<Diagnostic>,
    ) {
        let is_private = |copied: &CopiedFile| {
            private.contains(copied.output.as_str()) && !linked.contains(copied.output.as_str())
        };
        let public_texts = LazyCell::new(|| {
            let public = self.copied.iter().filter(|it| it.can_name_files() && !is_private(it));
            public.filter_map(|it| it.file.text().ok()).collect::<Vec<_>>()
        });
        for copied in &self.copied {
            if copied.may_be_answer() && !linked.contains(copied.output.as_str()) {
                continue;
            }
            let (_, name) = paths::split(&copied.output);
            if is_private(copied)
                && !is_named_elsewhere(name)
                && !public_texts.iter().any(|text| text.content.contains(name))
            {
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
pub fn digest_targets(targets: &Targets) -> u128 {
    let mut sum: u128 = 0;
    for (name, target) in &targets.by_source {
        let output = match target {
            Target::Output(output) => output.as_str(),
            Target::Draft | Target::Fixture => "",
        };
        sum = sum.wrapping_add(source::digest([name.as_str(), output]));
    }
    sum
}
