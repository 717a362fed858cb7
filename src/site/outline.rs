//! The tree of pages, which follows the folders, and the order to read them in.

use std::collections::HashMap;

use rayon::prelude::*;

use super::claims;
use crate::lesson::{Lesson, Resources};
use crate::source::{Diagnostic, paths};

pub struct Outline {
    /// In reading order, so the home page is first.
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Node {
    /// From the top of the site: `a/b/`, and empty for the home page.
    pub address: String,
    pub output: String,
    /// Its lesson, or the folder that it lists.
    pub source: String,
    pub title: String,
    pub description: Option<String>,
    /// Names it in saved progress.
    pub key: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

type Entry = (Node, Option<Lesson>);

impl Outline {
    /// The outline, and each of its pages' lessons. A folder with no index has none.
    pub fn of(
        lessons: Vec<Lesson>,
        site_title: &str,
        site: &Resources,
        problems: &mut Vec<Diagnostic>,
    ) -> (Self, Vec<Option<Lesson>>) {
        let written: Vec<_> = lessons.into_par_iter().map(|lesson| entry(lesson, site)).collect();
        let mut entries: HashMap<String, Entry> = HashMap::with_capacity(written.len());
        let mut keys = HashMap::new();
        for (node, lesson) in written {
            if let Some((earlier, _)) = entries.get(&node.address) {
                problems.push(claims::conflict(
                    (&earlier.output, &earlier.source),
                    (&node.output, &node.source),
                ));
                continue;
            }
            if let Some(earlier) = keys.insert(node.key.clone(), node.source.clone()) {
                let message = format!("duplicate id `{}`: `{earlier}` has it too", node.key);
                problems.push(
                    Diagnostic::new(&node.source, message).help("give each lesson its own `id`"),
                );
            }
            entries.insert(node.address.clone(), (node, Some(lesson)));
        }
        let mut children: HashMap<String, Vec<String>> = HashMap::new();
        let mut waiting: Vec<String> = entries.keys().cloned().collect();
        entries.entry(String::new()).or_insert_with(|| (Node::at(String::new()), None));
        while let Some(address) = waiting.pop() {
            let Some(parent) =
                address.strip_suffix('/').map(|path| paths::split(path).0.to_owned())
            else {
                continue;
            };
            entries.entry(parent.clone()).or_insert_with(|| {
                waiting.push(parent.clone());
                (Node::at(parent.clone()), None)
            });
            children.entry(parent).or_default().push(address);
        }
        let (mut nodes, lessons): (Vec<_>, Vec<_>) =
            in_reading_order(entries, children).into_iter().unzip();
        if nodes[0].title.is_empty() {
            nodes[0].title = site_title.to_owned();
        }
        (Self { nodes }, lessons)
    }

    /// From the home page down to the parent.
    pub fn ancestors(&self, index: usize) -> Vec<usize> {
        let mut line: Vec<_> =
            std::iter::successors(self.nodes[index].parent, |at| self.nodes[*at].parent).collect();
        line.reverse();
        line
    }
}

impl Node {
    /// From its folder to the top of the site.
    pub fn way_up(&self) -> String {
        "../".repeat(self.address.matches('/').count())
    }

    /// A page that is named after its folder.
    fn at(address: String) -> Self {
        let title = paths::as_title(address.trim_end_matches('/'));
        let (output, source) = (format!("{address}index.html"), format!("content/{address}"));
        Self { key: format!("/{address}"), address, output, source, title, ..Self::default() }
    }
}

fn entry(lesson: Lesson, site: &Resources) -> (Node, Lesson) {
    let path = lesson.text.name.strip_prefix("content/").unwrap_or_default();
    let (folder, stem) = paths::split(paths::without_extension(path, "md").unwrap_or_default());
    let mut node = Node::at(match &lesson.settings.slug {
        _ if stem.eq_ignore_ascii_case("index") => folder.to_owned(),
        Some(slug) => format!("{folder}{}/", slug.value),
        None => format!("{folder}{stem}/"),
    });
    let (title, description) = lesson.summary(site);
    node.title = title.filter(|title| !title.trim().is_empty()).unwrap_or(node.title);
    node.key = lesson.settings.id.as_ref().map_or(node.key, |id| id.value.clone());
    (node.description, node.source) = (description, lesson.text.name.clone());
    (node, lesson)
}

/// Siblings go by `order`, and those without one follow by name.
fn in_reading_order(
    mut entries: HashMap<String, Entry>,
    mut children: HashMap<String, Vec<String>>,
) -> Vec<Entry> {
    let mut ordered: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut waiting: Vec<Entry> = entries.remove("").into_iter().collect();
    while let Some(entry) = waiting.pop() {
        let index = ordered.len();
        if let Some(parent) = entry.0.parent {
            ordered[parent].0.children.push(index);
        }
        let addresses = children.remove(&entry.0.address).unwrap_or_default();
        let mut own: Vec<_> =
            addresses.iter().filter_map(|address| entries.remove(address)).collect();
        let order = |entry: &Entry| {
            entry.1.as_ref().and_then(|lesson| lesson.settings.order).unwrap_or(i64::MAX)
        };
        fn name(entry: &Entry) -> &str {
            entry.0.source.strip_suffix(".md").unwrap_or(&entry.0.source)
        }
        own.sort_by(|a, b| {
            order(b).cmp(&order(a)).then_with(|| paths::natural_order(name(b), name(a)))
        });
        own.iter_mut().for_each(|(node, _)| node.parent = Some(index));
        waiting.extend(own);
        ordered.push(entry);
    }
    ordered
}
