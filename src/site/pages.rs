//! Renders all the pages in parallel.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Output;
use super::outline::Node;
use super::page::{FinishedPage, PageSlots, Renderer};
use crate::lesson::Lesson;
use crate::source;

/// The pages of the previous build, each by a digest of everything that it depends on.
pub type KeptPages = HashMap<u128, Arc<FinishedPage>>;

/// What it takes to skip the pages that have not changed.
pub struct Reuse<'a> {
    /// A digest of all that the pages have in common.
    pub shared_digest: u128,
    /// Afterwards it holds the pages of this build.
    pub pages: &'a mut KeptPages,
}

/// A listing shows its children's missions, so they go first: leaves, then folders from below.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    Leaves,
    Folders { depth: Reverse<usize> },
}

impl Round {
    fn of(node: &Node) -> Self {
        if node.children.is_empty() {
            Self::Leaves
        } else {
            Self::Folders { depth: Reverse(node.depth()) }
        }
    }
}

/// A page that is still to be rendered.
struct Job {
    /// In the outline.
    index: usize,
    lesson: Option<Lesson>,
}

/// `lessons` and the result both have one item for each page of the outline.
pub fn render_all(
    renderer: &Renderer,
    lessons: Vec<Option<Lesson>>,
    reuse: Option<Reuse>,
    output: &dyn Output,
) -> Vec<Arc<FinishedPage>> {
    let nodes = &renderer.outline.nodes;
    let mut rounds: BTreeMap<Round, Vec<Job>> = BTreeMap::new();
    for (index, lesson) in lessons.into_iter().enumerate() {
        rounds.entry(Round::of(&nodes[index])).or_default().push(Job { index, lesson });
    }

    let finished: Vec<_> = nodes.iter().map(|_| OnceLock::new()).collect();
    let worker = Worker { renderer, reuse: reuse.as_ref(), finished: &finished, output };
    let mut kept = KeptPages::new();
    for jobs in rounds.into_values() {
        kept.par_extend(jobs.into_par_iter().filter_map(|job| worker.finish(job)));
    }
    if let Some(reuse) = reuse {
        *reuse.pages = kept;
    }
    finished.into_iter().map(|slot| slot.into_inner().expect("each page had a job")).collect()
}

/// What the rendering threads share.
struct Worker<'a> {
    renderer: &'a Renderer<'a>,
    reuse: Option<&'a Reuse<'a>>,
    finished: &'a PageSlots,
    output: &'a dyn Output,
}

impl Worker<'_> {
    /// Puts a page in the output and in its slot. Returns its digest and it, if it is to be kept.
    fn finish(&self, job: Job) -> Option<(u128, Arc<FinishedPage>)> {
        let slot = &self.finished[job.index];
        let Some(digest) = self.digest(&job) else {
            let mut page = self.render(&job);
            self.put_files(&page);
            // A large site's pages would not all fit in memory.
            for file in &mut page.files {
                file.bytes = Arc::default();
            }
            slot.get_or_init(|| Arc::new(page));
            return None;
        };
        let page =
            slot.get_or_init(|| match self.reuse.and_then(|reuse| reuse.pages.get(&digest)) {
                Some(unchanged) => Arc::clone(unchanged),
                None => Arc::new(self.render(&job)),
            });
        self.put_files(page);
        Some((digest, Arc::clone(page)))
    }

    fn render(&self, job: &Job) -> FinishedPage {
        self.renderer.page(job.index, job.lesson.as_ref(), self.finished)
    }

    fn put_files(&self, page: &FinishedPage) {
        for file in &page.files {
            self.output.put(&file.path, &file.bytes);
        }
    }

    /// A digest of everything that a page depends on, if pages are kept. One with a listing has
    /// none, and is always rendered.
    fn digest(&self, job: &Job) -> Option<u128> {
        let shared_digest = self.reuse?.shared_digest;
        let lesson = job.lesson.as_ref()?;
        let outline = self.renderer.outline;
        if !outline.nodes[job.index].children.is_empty() {
            return None;
        }
        // A page names those above it, the one before it, itself, and the one after it.
        let mut named = outline.ancestors(job.index);
        named.extend(job.index.saturating_sub(1)..=job.index + 1);
        let mut parts = Vec::new();
        for node in named.into_iter().filter_map(|index| outline.nodes.get(index)) {
            parts.extend([&node.title, &node.source]);
        }
        parts.extend([&lesson.text.name, &lesson.text.content]);
        Some(source::digest(parts) ^ shared_digest)
    }
}
