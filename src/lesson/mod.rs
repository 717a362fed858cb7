//! A lesson's way from Markdown to the parts of a page.
//!
//! `front_matter` splits off the settings. `prose` parses the rest into events, with facts filled
//! in and links rewritten. `body` walks those events, and hands each fenced block to `embed`.
//! On the way it gathers the page's `anchors` and what is `searchable`, for which `raw_html` says
//! what the author's own HTML means. Its `audit` lists the numbers and the answers.

mod anchors;
pub mod audit;
mod body;
mod embed;
mod facts;
mod fence;
mod front_matter;
mod labels;
mod links;
mod math;
mod paper;
mod picture;
mod prices;
mod prose;
mod question;
mod raw_html;
mod searchable;
mod targets;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub use anchors::LinkTargets;
pub use embed::Exercise;
pub use front_matter::FrontMatter;
pub use labels::Labels;
pub use links::Link;
pub use math::Macros;
pub use paper::Sheet;
pub use picture::Picture;
pub use searchable::Passage;
pub use targets::{Target, Targets};

use crate::base::fault::Fault;
use crate::expr::build::Definitions;
use crate::fixture::Entry;
use crate::source::{Diagnostic, Text};
use crate::theme::Theme;
use audit::Tally;
use facts::{Lookup, values};
use front_matter::Split;
use prose::Prose;

/// On some keyboards `#` needs a key that also turns the next space into a no-break one, and
/// CommonMark would then see no heading.
const HEADING_SLIP: &str = "#\u{a0}";
const NO_BREAK_SPACE: char = '\u{a0}';

/// By path from the site's root, without `.toml`. A fixture that has errors is `None`.
pub type Fixtures = BTreeMap<String, Option<Entry>>;

/// What a lesson can refer to.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub theme: &'a Theme,
    pub fixtures: &'a Fixtures,
    pub targets: &'a Targets,
    pub macros: &'a Macros,
    pub has_lesson_audits: bool,
    /// Whether each exercise keeps what its checker needs, to judge learners' work.
    pub keeps_specs: bool,
}

pub struct Lesson {
    pub text: Text,
    pub settings: FrontMatter,
    /// Where the Markdown starts.
    body_start: usize,
}

#[derive(Default)]
pub struct Rendered {
    /// The opening `#` heading as HTML, if there is one, and its id.
    pub heading: Option<(String, String)>,
    pub html: String,
    /// The `##` headings.
    pub contents: Vec<Heading>,
    /// The progress keys of each mission's exercises.
    pub missions: Vec<Vec<String>>,
    /// The id and the title of each mission's heading. Both are empty if it has none.
    pub mission_headings: Vec<(String, String)>,
    pub exercises: Vec<Exercise>,
    /// In a gated lesson: where in the Markdown the part that is locked at first starts.
    pub gate: Option<usize>,
    pub has_notes: bool,
    pub picture: Picture,
    /// The checkers that the page needs.
    pub modules: BTreeSet<&'static str>,
    pub anchors: LinkTargets,
    pub links: Vec<Link>,
    /// Files to publish beside the page, by name.
    pub downloads: BTreeMap<String, String>,
    pub passages: Vec<Passage>,
    /// On a worksheet: the pieces to cut out, as HTML.
    pub cut_outs: String,
    pub answers: Tally,
    /// If the site has them. A draft has none.
    pub audit: Option<String>,
    pub problems: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct Heading {
    pub id: String,
    pub title: String,
    /// Counts from 1, if the section has exercises.
    pub mission: Option<usize>,
}

impl Lesson {
    /// Always gives a lesson, so that links to one with bad front matter are not errors too.
    pub fn parse(mut text: Text) -> (Self, Vec<Diagnostic>) {
        if text.content.contains(HEADING_SLIP) {
            text.content = mend_headings(&text.content);
        }
        let Split { settings, body_start, warnings } = front_matter::split(&text.content);
        let mut problems = text.warnings(warnings);
        let settings = settings.unwrap_or_else(|faults| {
            problems.extend(text.errors(faults));
            FrontMatter::default()
        });
        (Self { text, settings, body_start }, problems)
    }

    /// The title and the description as plain text. `render` reports any mistakes in them.
    pub fn summary(&self, site: &Resources) -> (Option<String>, Option<String>) {
        // No link is kept, so it does not matter which page they would be relative to.
        let values = self.values(site, &mut Vec::new());
        let mut prose = Prose::new(site, self.lookup(site, &values), "", None);
        let title = match &self.settings.title {
            Some(title) => Some(prose.plain_setting(title)),
            None => body::opening_title(&mut prose, self.markdown()),
        };
        let description = self.settings.description.as_ref().map(|text| prose.plain_setting(text));
        (title, description)
    }

    /// `output` is the path of the page, which its links are made relative to.
    pub fn render(&self, output: &str, sheet: Option<Sheet>, site: &Resources) -> Rendered {
        let mut faults = Vec::new();
        let values = self.values(site, &mut faults);
        let mut prose = Prose::new(site, self.lookup(site, &values), output, sheet);
        prose.faults = faults;
        if site.has_lesson_audits && sheet.is_none() && !self.settings.draft {
            prose.notes = Some(Vec::new());
        }
        for claim in self.settings.expect.iter().flat_map(|claims| claims.clone().into_list().value)
        {
            prose.note(values::confirm(&claim, prose.lookup));
        }
        // These are read only for their mistakes, which `summary` has passed over.
        for setting in [&self.settings.title, &self.settings.description].into_iter().flatten() {
            prose.plain_setting(setting);
        }
        body::render(self, prose)
    }

    fn values(&self, site: &Resources, faults: &mut Vec<Fault>) -> Definitions {
        values::define(self.settings.values.as_ref(), self.lookup(site, Definitions::NONE), faults)
    }

    fn lookup<'a>(&'a self, site: &Resources<'a>, values: &'a Definitions) -> Lookup<'a> {
        Lookup {
            fixtures: site.fixtures,
            lesson: &self.text.name,
            values,
            words: &site.theme.words,
        }
    }

    /// All that follows the front matter.
    fn markdown(&self) -> &str {
        &self.text.content[self.body_start..]
    }
}

/// Puts an ordinary space in each heading that has [`HEADING_SLIP`].
fn mend_headings(content: &str) -> String {
    let mut mended = String::with_capacity(content.len());
    for line in content.split_inclusive('\n') {
        if line.starts_with('#') && line.trim_start_matches('#').starts_with(NO_BREAK_SPACE) {
            mended.push_str(&line.replacen(HEADING_SLIP, "# ", 1));
        } else {
            mended.push_str(line);
        }
    }
    mended
}
