//! Renders one page: its lesson, the template around it, and the files that go with it.

use std::collections::BTreeSet;
use std::mem;
use std::sync::{Arc, OnceLock};

use tera::Value;

use super::config::Config;
use super::outline::{Node, Outline};
use super::variables::PageVariables;
use super::{listing, search};
use crate::lesson::audit::Tally;
use crate::lesson::{
    Exercise, FrontMatter, Lesson, Link, LinkTargets, Picture, Rendered, Resources,
};
use crate::scene::build::escape;
use crate::source::{Diagnostic, Text, has_errors};

/// All that the pages of a site are rendered from, apart from their own lessons.
pub struct Renderer<'a> {
    pub config: &'a Config,
    pub outline: &'a Outline,
    pub resources: &'a Resources<'a>,
    pub has_answer_keys: bool,
    /// For each of the site's languages.
    pub all_outlines: &'a [Outline],
}

/// What the rest of the build needs to know about a page.
pub struct FinishedPage {
    /// The page's own file, and any that go with it.
    pub files: Vec<PageFile>,
    /// The checkers that it needs.
    pub modules: BTreeSet<&'static str>,
    /// Whether any of its files loads the script.
    pub has_script: bool,
    /// Whether any of its files shows a board of places.
    pub has_places: bool,
    pub has_math: bool,
    pub anchors: LinkTargets,
    pub links: Vec<Link>,
    /// Its lesson, if any of those is still to be checked.
    pub text: Option<Text>,
    /// The files of the output that its teacher's edition links to.
    pub teachers_links: Vec<String>,
    pub exercises: Vec<Exercise>,
    /// The progress keys of each mission's exercises.
    pub missions: Vec<Vec<String>>,
    /// The JSON `[[id, title], ...]` of its missions' headings. It is empty if there is no mission.
    pub mission_headings: String,
    pub has_missions_below: bool,
    /// The SVG that stands for it in listings.
    pub picture: Option<Arc<str>>,
    /// Its entry in the search index, if the site has one.
    pub search_entry: Option<String>,
    pub answers: Tally,
    pub audit: Option<String>,
    pub problems: Vec<Diagnostic>,
}

/// One slot for each page of the outline, which is filled when that page is finished.
pub type PageSlots = [OnceLock<Arc<FinishedPage>>];

pub struct PageFile {
    /// In the output.
    pub path: String,
    pub bytes: Arc<Vec<u8>>,
}

impl PageFile {
    /// A file in the folder of `page`.
    pub fn beside(page: &Node, name: &str, text: String) -> Self {
        Self { path: format!("{}{name}", page.address), bytes: Arc::new(text.into_bytes()) }
    }
}

impl Renderer<'_> {
    /// Renders the page at `index` in the outline. Its children and theirs must be `finished`.
    pub fn page(
        &self,
        index: usize,
        lesson: Option<&Lesson>,
        finished: &PageSlots,
    ) -> FinishedPage {
        let node = &self.outline.nodes[index];
        let mut rendered = match lesson {
            Some(lesson) => lesson.render(&node.output, None, self.resources),
            None => Rendered::default(),
        };
        let mut problems = mem::take(&mut rendered.problems);
        let no_settings = FrontMatter::default();
        let settings = lesson.map_or(&no_settings, |lesson| &lesson.settings);
        let heading = match &rendered.heading {
            Some((html, _id)) => html.clone(),
            None => escape(&node.title),
        };
        let variables = self.page_variables(index, settings, &rendered, finished);
        let has_missions_below = variables.lists_missions();
        let has_script = needs_script(&variables, &rendered)
            || settings.worksheet().is_some()
            || self.has_answer_keys;

        let mut files = Vec::new();
        match self.fill_template(node, &variables, &heading, &rendered) {
            Ok(html) => files.push(PageFile::beside(node, "index.html", html)),
            Err(problem) => problems.push(problem),
        }
        for (name, text) in mem::take(&mut rendered.downloads) {
            files.push(PageFile::beside(node, &name, text));
        }
        // On paper, a lesson's own mistakes would only be found again.
        let mut teachers_links = Vec::new();
        if let Some(lesson) = lesson
            && !has_errors(&problems)
        {
            let sheets = self.sheets(node, lesson, &heading, &rendered, &mut problems);
            files.extend(sheets.files);
            rendered.links.extend(sheets.links);
            teachers_links = sheets.teachers_links;
        }
        // Its original has said all this. A translation that it links to may have other headings.
        if node.is_fallback {
            problems.retain(|problem| problem.file != node.source);
            rendered.links = rendered.links.into_iter().map(Link::unchecked).collect();
        }
        for link in rendered.links.iter_mut().filter(|link| link.output == node.output) {
            link.anchor.take_if(|anchor| rendered.anchors.has(&anchor.id));
        }
        let needs_text = rendered.links.iter().any(Link::needs_checking);

        let mut has_places = false;
        let mut has_math = false;
        for file in &mut files {
            if let Some(fitted) = self.resources.theme.fitted_for_math(&file.bytes, &node.way_up())
            {
                file.bytes = Arc::new(fitted.into_bytes());
                has_math = true;
            }
            if let Some(fitted) = self.resources.theme.fitted_for_places(&file.bytes) {
                file.bytes = Arc::new(fitted.into_bytes());
                has_places = true;
            }
        }

        let picture = match rendered.picture {
            Picture::Svg(svg) => Some(svg.into()),
            Picture::Missing => listing::borrowed_picture(node, finished),
            Picture::Declined => None,
        };

        FinishedPage {
            files,
            modules: rendered.modules,
            has_script,
            has_places,
            has_math,
            text: lesson.filter(|_| needs_text).map(|lesson| lesson.text.clone()),
            anchors: rendered.anchors,
            links: rendered.links,
            teachers_links,
            exercises: rendered.exercises,
            missions: rendered.missions,
            mission_headings: headings_as_json(&rendered.mission_headings),
            has_missions_below,
            picture,
            search_entry: self.config.search.then(|| search::entry(node, &rendered.passages)),
            answers: rendered.answers,
            audit: rendered.audit.filter(|_| !node.is_fallback),
            problems,
        }
    }

    fn fill_template(
        &self,
        node: &Node,
        variables: &PageVariables,
        heading: &str,
        rendered: &Rendered,
    ) -> Result<String, Diagnostic> {
        let mut context = if needs_script(variables, rendered) {
            self.context_with_script(&node.way_up(), variables)
        } else {
            self.context(&node.way_up(), variables)
        };
        context.insert_value("heading", Value::safe_string(heading));
        context.insert_value("content", Value::safe_string(&rendered.html));
        self.resources.theme.render("page.html", &context)
    }
}

fn headings_as_json(headings: &[(String, String)]) -> String {
    if headings.is_empty() {
        return String::new();
    }
    serde_json::to_string(headings).expect("strings are valid JSON")
}

/// The script runs a page's widgets, and shows the learner's progress in its listing.
fn needs_script(variables: &PageVariables, rendered: &Rendered) -> bool {
    !rendered.modules.is_empty() || variables.lists_missions() || variables.has_filters
}
