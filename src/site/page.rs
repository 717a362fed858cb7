//! Renders one page: its lesson, its place in the outline, and the template around them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use tera::{Context, Value};

use super::config::Config;
use super::outline::Outline;
use crate::lesson::{FrontMatter, Heading, Lesson, Link, LinkTargets, Rendered, Resources};
use crate::scene::markup::escape;
use crate::source::{Diagnostic, has_errors, paths};

/// A listing shows its grandchildren too, unless there are more than this.
const MAX_LISTED: usize = 200;

pub struct Site<'a> {
    pub config: &'a Config,
    pub outline: &'a Outline,
    pub resources: &'a Resources<'a>,
    pub has_answer_keys: bool,
}

/// What the rest of the build needs to know about a page.
#[derive(Default)]
pub struct Built {
    /// The page's own file, and any that go with it.
    pub files: Vec<(String, Arc<Vec<u8>>)>,
    pub modules: BTreeSet<&'static str>,
    pub has_script: bool,
    pub anchors: LinkTargets,
    pub links: Vec<Link>,
    /// Its entry in the search index, as JSON.
    pub search_entry: String,
    pub problems: Vec<Diagnostic>,
    missions: Vec<Vec<String>>,
}

/// Templates see it as `page`.
#[derive(Default, Serialize)]
pub struct Page<'a> {
    title: &'a str,
    description: Option<&'a str>,
    /// Absolute, when the site has a base URL.
    url: Option<String>,
    is_home: bool,
    key: &'a str,
    heading_id: &'a str,
    contents: &'a [Heading],
    missions: usize,
    draft: bool,
    gated: bool,
    certificate: bool,
    worksheet: bool,
    /// Whether search engines are asked to leave it out.
    pub(super) unlisted: bool,
    breadcrumbs: Vec<Neighbour<'a>>,
    previous: Option<Neighbour<'a>>,
    next: Option<Neighbour<'a>>,
    children: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Neighbour<'a> {
    title: &'a str,
    url: String,
}

#[derive(Serialize)]
struct Listed<'a> {
    title: &'a str,
    url: String,
    description: Option<&'a str>,
    missions: usize,
    /// What the script needs to show the learner's progress there.
    progress: String,
    children: Vec<Listed<'a>>,
}

impl<'a> Page<'a> {
    /// A page that is no lesson.
    pub fn titled(title: &'a str) -> Self {
        Self { title, heading_id: "top", ..Self::default() }
    }
}

impl Site<'_> {
    /// What every template gets. `root` leads from the page to the top of the site.
    pub fn context(&self, root: &str, page: &Page, has_script: bool) -> Context {
        let theme = self.resources.theme;
        let mut context = Context::new();
        context.insert("page", page);
        context.insert("root", root);
        context.insert("styles", &format!("{root}{}", theme.styles.path));
        context.insert("icon", &format!("{root}{}", theme.icon.path));
        context.insert("script", &has_script.then(|| format!("{root}{}", theme.script.path)));
        context
    }

    /// `built` holds at least the page's children and theirs.
    pub fn build(
        &self,
        index: usize,
        lesson: Option<&Lesson>,
        built: &[OnceLock<Arc<Built>>],
    ) -> Built {
        let node = &self.outline.nodes[index];
        let mut rendered = lesson
            .map(|lesson| lesson.render(&node.output, None, self.resources))
            .unwrap_or_default();
        let defaults = FrontMatter::default();
        let page = self.describe(
            index,
            lesson.map_or(&defaults, |lesson| &lesson.settings),
            &rendered,
            built,
        );
        let has_progress = |listed: &Listed| {
            listed.missions > 0 || listed.children.iter().any(|child| child.missions > 0)
        };
        let has_script = !rendered.modules.is_empty() || page.children.iter().any(has_progress);
        let mut context = self.context(&node.way_up(), &page, has_script);
        let heading =
            rendered.heading.as_ref().map_or_else(|| escape(&node.title), |(html, _)| html.clone());
        context.insert_value("heading", Value::safe_string(&heading));
        context.insert_value("content", Value::safe_string(&rendered.html));
        let html = self.resources.theme.render("page.html", &context);
        let html = html.map_err(|problem| rendered.problems.push(problem)).unwrap_or_default();
        let mut files = vec![("index.html".to_owned(), html)];
        files.extend(std::mem::take(&mut rendered.downloads));
        // A lesson's own mistakes would only be found again.
        if let Some(lesson) = lesson.filter(|_| !has_errors(&rendered.problems)) {
            files.extend(self.sheets(node, lesson, &heading, &mut rendered.problems));
        }
        let has_script =
            has_script || lesson.is_some_and(|lesson| lesson.settings.worksheet().is_some());
        Built {
            files: files
                .into_iter()
                .map(|(name, text)| {
                    (format!("{}{name}", node.address), Arc::new(text.into_bytes()))
                })
                .collect(),
            search_entry: if self.config.search {
                self.search_entry(index, &rendered)
            } else {
                String::new()
            },
            modules: rendered.modules,
            has_script,
            anchors: rendered.anchors,
            links: rendered.links,
            problems: rendered.problems,
            missions: rendered.missions,
        }
    }

    fn describe<'a>(
        &'a self,
        index: usize,
        settings: &FrontMatter,
        rendered: &'a Rendered,
        built: &[OnceLock<Arc<Built>>],
    ) -> Page<'a> {
        let nodes = &self.outline.nodes;
        let node = &nodes[index];
        let neighbour = |other: usize| Neighbour {
            title: &nodes[other].title,
            url: paths::url(&node.output, &nodes[other].output),
        };
        let grandchildren: usize =
            node.children.iter().map(|child| nodes[*child].children.len()).sum();
        let levels = if grandchildren <= MAX_LISTED { 2 } else { 1 };
        let site_description = self.config.description.as_deref().filter(|_| index == 0);
        Page {
            title: &node.title,
            description: node.description.as_deref().or(site_description),
            url: self
                .config
                .base_url
                .as_ref()
                .map(|base| format!("{}{}", base.0, paths::url_encoded(&node.address))),
            is_home: index == 0,
            key: &node.key,
            heading_id: rendered.heading.as_ref().map_or("top", |(_, id)| id),
            contents: &rendered.contents,
            missions: rendered.missions.len(),
            draft: settings.draft,
            gated: settings.gated,
            certificate: settings.certificate.as_ref().is_some_and(|wanted| wanted.value),
            worksheet: settings.worksheet().is_some(),
            unlisted: false,
            breadcrumbs: self.outline.ancestors(index).into_iter().map(neighbour).collect(),
            previous: index.checked_sub(1).map(neighbour),
            next: (index + 1 < nodes.len()).then(|| neighbour(index + 1)),
            children: self.listing(&node.output, index, levels, built),
        }
    }

    fn listing(
        &self,
        from: &str,
        parent: usize,
        levels: usize,
        built: &[OnceLock<Arc<Built>>],
    ) -> Vec<Listed<'_>> {
        let listed = |&index: &usize| {
            let node = &self.outline.nodes[index];
            let missions = built[index].get().map_or(&[][..], |page| &page.missions);
            Listed {
                title: &node.title,
                url: paths::url(from, &node.output),
                description: node.description.as_deref(),
                missions: missions.len(),
                progress: serde_json::to_string(&(&node.key, missions)).unwrap_or_default(),
                children: if levels > 1 {
                    self.listing(from, index, levels - 1, built)
                } else {
                    Vec::new()
                },
            }
        };
        self.outline.nodes[parent].children.iter().map(listed).collect()
    }

    fn search_entry(&self, index: usize, rendered: &Rendered) -> String {
        let node = &self.outline.nodes[index];
        let passages: Vec<_> = rendered
            .passages
            .iter()
            .map(|passage| (&passage.anchor, &passage.heading, passage.text.trim()))
            .collect();
        let mut entry =
            serde_json::to_string(&(paths::url_encoded(&node.output), &node.title, passages))
                .unwrap_or_default();
        entry.shrink_to_fit();
        entry
    }
}
