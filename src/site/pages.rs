//! Builds all the pages in parallel, and checks the links between them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Output;
use super::outline::Outline;
use super::page::{Built, Site};
use crate::lesson::Lesson;
use crate::source::{self, Diagnostic};

/// With `shared`, a digest of all that pages have in common, unchanged pages come from `kept`.
pub fn build_all(
    site: &Site,
    lessons: Vec<Option<Lesson>>,
    shared: Option<u128>,
    kept: &mut HashMap<u128, Arc<Built>>,
    output: &dyn Output,
) -> Vec<Arc<Built>> {
    let nodes = &site.outline.nodes;
    // A listing shows its children's missions, so they go first: leaves, then folders from below.
    let mut rounds: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for (index, lesson) in lessons.into_iter().enumerate() {
        let depth = if nodes[index].children.is_empty() {
            usize::MAX
        } else {
            nodes[index].address.matches('/').count()
        };
        rounds.entry(depth).or_default().push((index, lesson));
    }
    let built: Vec<_> = nodes.iter().map(|_| OnceLock::new()).collect();
    let earlier = std::mem::take(kept);
    let build = |(index, lesson): (usize, Option<Lesson>)| {
        let key = shared
            .zip(lesson.as_ref())
            .and_then(|(shared, lesson)| page_key(site.outline, index, lesson, shared));
        let mut page = match key.and_then(|key| earlier.get(&key)) {
            Some(page) => Arc::clone(page),
            None => Arc::new(site.build(index, lesson.as_ref(), &built)),
        };
        page.files.iter().for_each(|(path, bytes)| output.put(path, bytes));
        if let Some(page) = Arc::get_mut(&mut page).filter(|_| key.is_none()) {
            // A large site's pages would not all fit in memory.
            page.files.iter_mut().for_each(|(_, bytes)| *bytes = Arc::default());
        }
        let page = built[index].get_or_init(|| page);
        key.map(|key| (key, Arc::clone(page)))
    };
    for round in rounds.into_values().rev() {
        kept.par_extend(round.into_par_iter().filter_map(build));
    }
    built.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// A digest of everything that a page depends on. One with a listing has none, and is rebuilt.
fn page_key(outline: &Outline, index: usize, lesson: &Lesson, shared: u128) -> Option<u128> {
    let around = outline.ancestors(index).into_iter().chain(index.saturating_sub(1)..index + 2);
    let names = around
        .filter_map(|other| outline.nodes.get(other))
        .flat_map(|node| [&node.title, &node.source]);
    let own = source::digest(names.chain([&lesson.text.name, &lesson.text.content]));
    outline.nodes[index].children.is_empty().then_some(own ^ shared)
}

pub fn broken_anchors(outline: &Outline, built: &[Arc<Built>]) -> Vec<Diagnostic> {
    let pages: HashMap<_, _> = outline.nodes.iter().map(|node| &node.output).zip(built).collect();
    let mut problems = Vec::new();
    for link in built.iter().flat_map(|page| &page.links) {
        // A page with errors may be missing some of its anchors.
        let target = pages.get(&link.output).filter(|target| !source::has_errors(&target.problems));
        if let Some(target) = target {
            problems.extend(target.anchors.check(link));
        }
    }
    problems
}
