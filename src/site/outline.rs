//! The tree of pages, which follows the folders, and the order to read them in.
//!
//! In order: give each lesson its address, add a page for each folder that has no index, and walk
//! the tree from the home page.

use std::cmp::Ordering;
use std::collections::HashMap;

use rayon::prelude::*;

use super::languages::Assigned;
use super::output::Origin;
use crate::lesson::{Labels, Lesson, Resources};
use crate::source::{Diagnostic, paths};

const HOME_ADDRESS: &str = "";

pub struct Outline {
    /// In reading order, so the home page is first.
    pub nodes: Vec<Node>,
    by_place: HashMap<String, usize>,
}

#[derive(Default)]
pub struct Node {
    /// From the top of the site: `a/b/`, and empty for the home page.
    pub address: String,
    /// The same without its language's folder, and so alike in every language.
    pub place: String,
    /// Whether it stands in for a translation that is missing.
    pub is_fallback: bool,
    pub labels: Labels,
    /// The path of its file in the output.
    pub output: String,
    /// Its lesson, or the folder that it lists.
    pub source: String,
    /// The same without any language, as `content/a.md` for `content/a.es.md`.
    pub name: String,
    pub title: String,
    pub description: Option<String>,
    /// Names it in saved progress.
    pub key: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// A page on its way into the outline.
struct Entry {
    node: Node,
    /// A folder with no index has none.
    lesson: Option<Lesson>,
}

type EntriesByAddress = HashMap<String, Entry>;

impl Outline {
    /// The outline, and each of its pages' lessons. A folder with no index has none.
    pub fn of(
        lessons: Vec<Assigned>,
        site_title: &str,
        folder: &str,
        resources: &Resources,
        problems: &mut Vec<Diagnostic>,
    ) -> (Self, Vec<Option<Lesson>>) {
        let written: Vec<_> =
            lessons.into_par_iter().map(|lesson| Entry::of_lesson(lesson, resources)).collect();
        let mut entries = by_address(written, problems);
        add_folders_with_no_index(&mut entries);

        let mut home =
            entries.remove(HOME_ADDRESS).unwrap_or_else(|| Entry::of_folder(HOME_ADDRESS));
        if home.node.title.is_empty() {
            home.node.title = site_title.to_owned();
        }
        let mut ordered = in_reading_order(home, entries);
        let mut by_place = HashMap::with_capacity(ordered.len());
        for (index, Entry { node, .. }) in ordered.iter_mut().enumerate() {
            node.address.insert_str(0, folder);
            node.output.insert_str(0, folder);
            by_place.insert(node.place.clone(), index);
        }
        let (nodes, lessons) = ordered.into_iter().map(|entry| (entry.node, entry.lesson)).unzip();
        (Self { nodes, by_place }, lessons)
    }

    pub fn at_place(&self, place: &str) -> Option<&Node> {
        self.by_place.get(place).map(|index| &self.nodes[*index])
    }

    /// From the home page down to the parent.
    pub fn ancestors(&self, index: usize) -> Vec<usize> {
        let mut ancestors = Vec::new();
        let mut current = index;
        while let Some(parent) = self.nodes[current].parent {
            ancestors.push(parent);
            current = parent;
        }
        ancestors.reverse();
        ancestors
    }
}

impl Node {
    /// A page that is named after its folder.
    fn at(address: String) -> Self {
        Self {
            output: format!("{address}index.html"),
            source: format!("content/{address}"),
            name: format!("content/{address}"),
            title: paths::as_title(address.trim_end_matches('/')),
            key: format!("/{address}"),
            place: address.clone(),
            address,
            ..Self::default()
        }
    }

    pub fn is_home(&self) -> bool {
        self.place == HOME_ADDRESS
    }

    /// How many folders lie between the top of the site and its file.
    pub fn depth(&self) -> usize {
        self.address.matches('/').count()
    }

    /// From its folder to the top of the site.
    pub fn way_up(&self) -> String {
        "../".repeat(self.depth())
    }

    fn origin(&self) -> Origin {
        Origin { path: self.output.clone(), source: self.source.clone() }
    }
}

impl Entry {
    fn of_folder(address: &str) -> Self {
        Self { node: Node::at(address.to_owned()), lesson: None }
    }

    fn of_lesson(Assigned { lesson, name, is_fallback }: Assigned, resources: &Resources) -> Self {
        let mut node = Node::at(address_of(&name, &lesson));
        node.is_fallback = is_fallback;
        node.labels = lesson.settings.labels.clone();
        node.name = name;
        let (title, description) = lesson.summary(resources);
        if let Some(title) = title
            && !title.trim().is_empty()
        {
            node.title = title;
        }
        if let Some(id) = &lesson.settings.id {
            node.key = id.value.clone();
        }
        node.description = description;
        node.source = lesson.text.name.clone();
        Self { node, lesson: Some(lesson) }
    }

    /// Siblings go by `order`, and those without one follow by name.
    fn compare(&self, sibling: &Self) -> Ordering {
        let by_order = self.order().cmp(&sibling.order());
        by_order.then_with(|| paths::natural_order(self.name(), sibling.name()))
    }

    fn order(&self) -> i64 {
        self.lesson.as_ref().and_then(|lesson| lesson.settings.order).unwrap_or(i64::MAX)
    }

    fn name(&self) -> &str {
        self.node.name.strip_suffix(".md").unwrap_or(&self.node.name)
    }
}

fn address_of(name: &str, lesson: &Lesson) -> String {
    let file = name.strip_prefix("content/").expect("a lesson is in `content/`");
    let path = paths::without_extension(file, "md").expect("a lesson is a Markdown file");
    let (folder, stem) = paths::split(path);
    if stem.eq_ignore_ascii_case("index") {
        return folder.to_owned();
    }
    match &lesson.settings.slug {
        Some(slug) => format!("{folder}{}/", slug.value),
        None => format!("{folder}{stem}/"),
    }
}

/// `a/` for `a/b/`. The home page has none.
fn parent_address(address: &str) -> Option<&str> {
    let (parent, _name) = paths::split(address.strip_suffix('/')?);
    Some(parent)
}

/// Reports two lessons with one id, and leaves out the second of two with one address.
fn by_address(written: Vec<Entry>, problems: &mut Vec<Diagnostic>) -> EntriesByAddress {
    let mut entries = EntriesByAddress::with_capacity(written.len());
    let mut sources_by_key = HashMap::new();
    for entry in written {
        let node = &entry.node;
        if let Some(earlier) = entries.get(&node.address) {
            problems.push(earlier.node.origin().conflict_with(&node.origin()));
            continue;
        }
        if let Some(earlier) = sources_by_key.insert(node.key.clone(), node.source.clone()) {
            let message = format!("duplicate id `{}`: `{earlier}` has it too", node.key);
            problems
                .push(Diagnostic::new(&node.source, message).help("give each lesson its own `id`"));
        }
        entries.insert(node.address.clone(), entry);
    }
    entries
}

fn add_folders_with_no_index(entries: &mut EntriesByAddress) {
    let mut waiting: Vec<String> = entries.keys().cloned().collect();
    while let Some(address) = waiting.pop() {
        if let Some(parent) = parent_address(&address)
            && !entries.contains_key(parent)
        {
            entries.insert(parent.to_owned(), Entry::of_folder(parent));
            waiting.push(parent.to_owned());
        }
    }
}

/// Each page is followed by its children. This fills in every node's `parent` and `children`.
fn in_reading_order(home: Entry, others: EntriesByAddress) -> Vec<Entry> {
    let mut ordered: Vec<Entry> = Vec::with_capacity(1 + others.len());
    let mut children_by_parent: HashMap<String, Vec<Entry>> = HashMap::new();
    for (address, entry) in others {
        let parent = parent_address(&address).expect("only the home page has no parent");
        children_by_parent.entry(parent.to_owned()).or_default().push(entry);
    }

    // A stack, with the next page to read on top.
    let mut waiting = vec![home];
    while let Some(entry) = waiting.pop() {
        let index = ordered.len();
        if let Some(parent) = entry.node.parent {
            ordered[parent].node.children.push(index);
        }
        if let Some(mut children) = children_by_parent.remove(&entry.node.address) {
            children.sort_by(Entry::compare);
            for mut child in children.into_iter().rev() {
                child.node.parent = Some(index);
                waiting.push(child);
            }
        }
        ordered.push(entry);
    }
    ordered
}
