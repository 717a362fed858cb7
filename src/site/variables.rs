//! What a template is told about its page. `docs/themes.md` lists these names, and they must stay.

use serde::Serialize;
use tera::Context;

use super::listing::Listed;
use super::outline::Node;
use super::page::{PageSlots, Renderer};
use crate::lesson::{FrontMatter, Heading, Labels, Rendered};
use crate::source::paths;

/// The id of a page's heading, where the lesson does not open with its own.
const DEFAULT_HEADING_ID: &str = "top";

/// Templates see it as `page`.
#[derive(Default, Serialize)]
pub struct PageVariables<'a> {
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
    pub unlisted: bool,
    breadcrumbs: Vec<Neighbour<'a>>,
    previous: Option<Neighbour<'a>>,
    next: Option<Neighbour<'a>>,
    children: Vec<Listed<'a>>,
    /// Whether there are missions below it that its listing does not show.
    has_deeper_missions: bool,
    #[serde(flatten)]
    labels: Labels,
    /// What its front matter has for templates alone.
    extra: serde_json::Map<String, serde_json::Value>,
    /// Whether any page that it lists has a date, tags or ages.
    pub has_filters: bool,
    /// The page in each language, if the site has several.
    translations: Vec<Version<'a>>,
    /// The first language, if the page is shown in that for want of a translation.
    untranslated: Option<Version<'a>>,
}

/// A page in one language.
#[derive(Clone, Serialize)]
struct Version<'a> {
    language: &'a str,
    dir: &'static str,
    name: &'a str,
    url: String,
    /// Absolute, when the site has a base URL.
    full_url: String,
    is_current: bool,
    is_translated: bool,
}

#[derive(Serialize)]
struct Neighbour<'a> {
    title: &'a str,
    url: String,
}

impl<'a> PageVariables<'a> {
    /// A page that is no lesson.
    pub fn titled(title: &'a str) -> Self {
        Self { title, heading_id: DEFAULT_HEADING_ID, ..Self::default() }
    }

    /// Whether any page below it has progress to show.
    pub fn lists_missions(&self) -> bool {
        self.children.iter().any(Listed::has_missions)
    }
}

impl<'a> Neighbour<'a> {
    fn seen_from(page: &Node, other: &'a Node) -> Self {
        Self { title: &other.title, url: paths::url(&page.output, &other.output) }
    }
}

impl Renderer<'_> {
    /// What every template gets. `root` leads from the page to the top of the site.
    pub fn context(&self, root: &str, page: &PageVariables) -> Context {
        let theme = self.resources.theme;
        let mut context = Context::new();
        context.insert("page", page);
        context.insert("root", root);
        context.insert("home", &format!("{root}{}", self.outline.nodes[0].address));
        context.insert("styles", &format!("{root}{}", theme.styles.path));
        context.insert("icon", &format!("{root}{}", theme.icon.path));
        context.insert("script", &None::<String>);
        context
    }

    /// The same, for a page that loads the script.
    pub fn context_with_script(&self, root: &str, page: &PageVariables) -> Context {
        let mut context = self.context(root, page);
        context.insert("script", &format!("{root}{}", self.resources.theme.script.path));
        context
    }

    /// Where a language has no such page, it is that language's home page.
    fn versions(&self, page: &Node) -> Vec<Version<'_>> {
        let mut versions = Vec::new();
        if self.all_outlines.len() == 1 {
            return versions;
        }
        for (language, outline) in self.config.languages.iter().zip(self.all_outlines) {
            let found = outline.at_place(&page.place);
            let node = found.unwrap_or(&outline.nodes[0]);
            let url = paths::url(&page.output, &node.output);
            let base = self.config.base_url.as_ref();
            versions.push(Version {
                language: &language.tag,
                dir: language.direction(),
                name: &language.name,
                full_url: base.map_or_else(|| url.clone(), |base| base.join(&node.address)),
                url,
                is_current: language.tag == self.config.language,
                is_translated: found.is_some_and(|node| !node.is_fallback),
            });
        }
        versions
    }

    /// The variables of the page at `index` in the outline.
    pub fn page_variables<'a>(
        &'a self,
        index: usize,
        settings: &FrontMatter,
        rendered: &'a Rendered,
        finished: &'a PageSlots,
    ) -> PageVariables<'a> {
        let nodes = &self.outline.nodes;
        let node = &nodes[index];
        let mut description = node.description.as_deref();
        if description.is_none() && node.is_home() {
            description = self.config.description.as_deref();
        }
        let ancestors = self.outline.ancestors(index).into_iter();
        let children = self.listing(node, finished);
        let translations = self.versions(node);
        // A search engine should list the original, and not its copy.
        let canonical = if node.is_fallback { &node.place } else { &node.address };
        PageVariables {
            title: &node.title,
            description,
            url: self.config.base_url.as_ref().map(|base| base.join(canonical)),
            is_home: node.is_home(),
            key: &node.key,
            heading_id: rendered.heading.as_ref().map_or(DEFAULT_HEADING_ID, |(_html, id)| id),
            contents: &rendered.contents,
            missions: rendered.missions.len(),
            draft: settings.draft,
            gated: settings.gated,
            certificate: settings.certificate.as_ref().is_some_and(|wanted| wanted.value),
            worksheet: settings.worksheet().is_some(),
            unlisted: false,
            breadcrumbs: ancestors.map(|above| Neighbour::seen_from(node, &nodes[above])).collect(),
            previous: nodes[..index].last().map(|before| Neighbour::seen_from(node, before)),
            next: nodes.get(index + 1).map(|after| Neighbour::seen_from(node, after)),
            has_deeper_missions: children.iter().any(|child| child.has_deeper_missions),
            extra: settings.extra.clone(),
            labels: node.labels.clone(),
            has_filters: children.iter().any(Listed::has_labels),
            untranslated: translations.first().filter(|_| node.is_fallback).cloned(),
            translations,
            children,
        }
    }
}
