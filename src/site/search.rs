//! The search index. It is a set of scripts, since a page that is opened from disk cannot fetch.

use std::sync::Arc;

use super::outline::Node;
use super::page::FinishedPage;
use crate::lesson::Passage;
use crate::source::paths;
use crate::theme::Asset;

/// The index is cut into files of this many pages, so that an edit changes only one.
const PAGES_PER_FILE: usize = 250;

/// A page's entry, as the JSON `[url, title, [[anchor, heading, text], ...]]`.
pub fn entry(page: &Node, passages: &[Passage]) -> String {
    let passages: Vec<_> = passages
        .iter()
        .map(|passage| (&passage.anchor, &passage.heading, passage.text.trim()))
        .collect();
    let entry = (format!("{}index.html", paths::url_encoded(&page.place)), &page.title, passages);
    let mut json = serde_json::to_string(&entry).expect("strings are valid JSON");
    // Every page's entry stays in memory until the end of the build.
    json.shrink_to_fit();
    json
}

pub fn index_files(pages: &[Arc<FinishedPage>]) -> impl Iterator<Item = Asset> {
    pages.chunks(PAGES_PER_FILE).map(index_file)
}

fn index_file(pages: &[Arc<FinishedPage>]) -> Asset {
    let mut parts = vec!["document.currentScript.payload = [\n"];
    for entry in pages.iter().filter_map(|page| page.search_entry.as_deref()) {
        parts.push(entry);
        parts.push(",\n");
    }
    parts.push("];\n");
    Asset::new("search", "js", parts.concat().into_bytes())
}
