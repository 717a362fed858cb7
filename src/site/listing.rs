//! A folder's listing, as templates see it. `docs/themes.md` lists these names, and they must stay.

use std::sync::Arc;

use serde::Serialize;

use super::outline::Node;
use super::page::{FinishedPage, PageSlots, Renderer};
use crate::lesson::Labels;
use crate::source::paths;

/// A listing shows its grandchildren too, unless there are more than this.
const MAX_LISTED_GRANDCHILDREN: usize = 200;
/// Of SVG in one listing. It comes to about a tenth of this on the wire.
const MAX_PICTURE_BYTES: usize = 256 * 1024;

/// A page in a folder's listing.
#[derive(Serialize)]
pub struct Listed<'a> {
    title: &'a str,
    url: String,
    description: Option<&'a str>,
    #[serde(flatten)]
    pub labels: &'a Labels,
    missions: usize,
    /// What the script needs to show the learner's progress there.
    progress: String,
    /// What it needs to link to a mission.
    mission_headings: &'a str,
    /// SVG.
    picture: Option<&'a str>,
    children: Vec<Listed<'a>>,
    /// Whether there are missions under it that the listing does not show.
    #[serde(skip)]
    pub has_deeper_missions: bool,
}

impl Listed<'_> {
    pub fn has_missions(&self) -> bool {
        self.missions > 0
            || self.has_deeper_missions
            || self.children.iter().any(Self::has_missions)
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty() || self.children.iter().any(Self::has_labels)
    }

    /// Drops its picture, unless that fits in the bytes that are left.
    fn fit_picture(&mut self, bytes_left: &mut usize) {
        match bytes_left.checked_sub(self.picture.map_or(0, str::len)) {
            Some(rest) => *bytes_left = rest,
            None => self.picture = None,
        }
    }
}

impl Renderer<'_> {
    /// The children of `page`, each with its own if those are few enough.
    pub fn listing<'a>(&'a self, page: &Node, finished: &'a PageSlots) -> Vec<Listed<'a>> {
        let nodes = &self.outline.nodes;
        let grandchildren: usize =
            page.children.iter().map(|&child| nodes[child].children.len()).sum();
        let mut listing = Vec::with_capacity(page.children.len());
        for &child in &page.children {
            let mut listed = self.listed(page, child, finished);
            if grandchildren <= MAX_LISTED_GRANDCHILDREN {
                for &grandchild in &nodes[child].children {
                    listed.children.push(self.listed(page, grandchild, finished));
                }
                listed.has_deeper_missions =
                    listed.children.iter().any(|below| below.has_deeper_missions);
            }
            listing.push(listed);
        }
        limit_pictures(&mut listing);
        listing
    }

    /// The page at `index` as `page` lists it, without its children.
    fn listed<'a>(&'a self, page: &Node, index: usize, finished: &'a PageSlots) -> Listed<'a> {
        let node = &self.outline.nodes[index];
        let listed = finished_page(index, finished);
        Listed {
            title: &node.title,
            url: paths::url(&page.output, &node.output),
            description: node.description.as_deref(),
            labels: &node.labels,
            missions: listed.missions.len(),
            progress: serde_json::to_string(&(&node.key, &listed.missions))
                .expect("strings are valid JSON"),
            mission_headings: &listed.mission_headings,
            picture: listed.picture.as_deref(),
            children: Vec::new(),
            has_deeper_missions: listed.has_missions_below,
        }
    }
}

/// The picture of the first of a folder's pages that has one.
pub fn borrowed_picture(folder: &Node, finished: &PageSlots) -> Option<Arc<str>> {
    folder.children.iter().find_map(|&child| finished_page(child, finished).picture.clone())
}

fn finished_page(index: usize, finished: &PageSlots) -> &FinishedPage {
    finished[index].get().expect("a page is rendered before its parent")
}

/// Keeps a long listing light. Children come before grandchildren.
fn limit_pictures(listing: &mut [Listed]) {
    let mut bytes_left = MAX_PICTURE_BYTES;
    for child in listing.iter_mut() {
        child.fit_picture(&mut bytes_left);
    }
    for grandchild in listing.iter_mut().flat_map(|child| &mut child.children) {
        grandchild.fit_picture(&mut bytes_left);
    }
}
