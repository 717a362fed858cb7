//! The look of a site: templates, styles, scripts and strings.
//!
//! Each file comes from the topmost layer that has it: the site's own, then the theme that it
//! names under `themes/`, then the default theme inside the binary.

mod assets;
mod layers;
mod plurals;
mod strings;

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use tera::{Context, ErrorKind, Kwargs, State, Tera};

pub use assets::{Asset, checker_assets, math_font};
pub use layers::{DEFAULT_THEME, site_strings_of};
pub use strings::{DEFAULT_LANGUAGE, Tongue, english};

use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::source::{Diagnostic, Text};
use layers::Layers;

const PLACES_FILES: &str = "/places.";
/// In the paths of those that only a teacher's page or a learning platform needs.
const CLASSROOM_FILES: &str = "/classroom/";
const MATH_FILES: &str = "styles/math/";
/// A typed formula is shown as it is read.
const SIGNS_OF_MATH: [&str; 2] = ["<math", "formula-shown"];
const PLACES_FIGURE: &str = "class=\"figure places";

pub struct Theme {
    pub words: Arc<Words>,
    pub styles: Asset,
    pub script: Asset,
    /// These two take the place of those on a page that shows a board of places.
    pub places_styles: Asset,
    pub places_script: Asset,
    /// This is added to a page that shows a formula.
    pub math_styles: Asset,
    pub icon: Asset,
    /// If not, it is in English.
    pub has_strings: bool,
    /// Changes whenever any file of the theme does.
    pub digest: u128,
    tera: Tera,
    layers: Layers,
}

impl Theme {
    /// `site` is what templates know as `site`.
    pub fn load(
        root: &Path,
        name: &str,
        language: Tongue,
        site: tera::Value,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut layers = Layers::read(root, name)?;
        layers.add_strings_of(root, language.tag)?;
        Self::of_layers(layers, language, site)
    }

    /// The default one, for a command that is run outside any site.
    pub fn plain() -> Self {
        let language = Tongue { tag: DEFAULT_LANGUAGE, is_first: true, is_right_to_left: false };
        let site = serde_json::json!({ "language": DEFAULT_LANGUAGE, "dir": "ltr" });
        let theme =
            Self::of_layers(Layers::built_in(), language, tera::Value::from_serializable(&site));
        theme.expect("the default theme is valid")
    }

    fn of_layers(
        layers: Layers,
        language: Tongue,
        site: tera::Value,
    ) -> Result<Self, Vec<Diagnostic>> {
        let words = Arc::new(strings::load(&layers, language)?);
        let tera = compile_templates(&layers, Arc::clone(&words), site)?;
        let for_learners = layers.without(CLASSROOM_FILES).without(MATH_FILES);
        let usual = for_learners.without(PLACES_FILES);
        Ok(Self {
            styles: assets::styles("styles", &usual),
            script: assets::script("script", &usual, &words),
            places_styles: assets::styles("places", &for_learners),
            places_script: assets::script("places", &for_learners, &words),
            math_styles: Asset::new("math", "css", layers.joined(MATH_FILES).into_bytes()),
            icon: assets::icon(&layers),
            digest: layers.digest(),
            has_strings: strings::has_any(&layers, language),
            words,
            tera,
            layers,
        })
    }

    /// The page with the styles and script that a board of places needs, if it shows one. It goes
    /// by the finished page, since a figure may come from a lesson, a listing or a template.
    pub fn fitted_for_places(&self, page: &[u8]) -> Option<String> {
        let page = str::from_utf8(page).ok().filter(|page| page.contains(PLACES_FIGURE))?;
        let page = page.replace(&self.styles.path, &self.places_styles.path);
        Some(page.replace(&self.script.path, &self.places_script.path))
    }

    /// The page with the styles for math before its others, if it shows a formula. `root` leads from
    /// it to the top of the site.
    pub fn fitted_for_math(&self, page: &[u8], root: &str) -> Option<String> {
        let page = str::from_utf8(page).ok()?;
        SIGNS_OF_MATH.iter().find(|sign| page.contains(**sign))?;
        let (before, after) =
            page.split_at(page.find("<link rel=\"stylesheet\"").or(page.find("</head>"))?);
        Some(format!(
            "{before}<link rel=\"stylesheet\" href=\"{root}{}\">\n{after}",
            self.math_styles.path
        ))
    }

    /// The styles and the script of the teacher's page, and of a learning platform's.
    pub fn classroom_assets(&self) -> [Asset; 2] {
        let script = assets::script(assets::CLASSROOM, &self.layers, &self.words);
        [assets::styles(assets::CLASSROOM, &self.layers), script]
    }

    /// Whether one of the site's own templates, styles or scripts has this name in it.
    pub fn names_file(&self, name: &str) -> bool {
        self.layers.mention(name)
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera
            .render(template, context)
            .map_err(|error| template_problem(&self.layers, Some(template), &error))
    }
}

/// The CSS that a figure needs when it is a file of its own.
pub fn default_figure_styles() -> String {
    assets::figure_styles(&Layers::built_in())
}

fn compile_templates(
    layers: &Layers,
    words: Arc<Words>,
    site: tera::Value,
) -> Result<Tera, Diagnostic> {
    let mut tera = Tera::new();
    tera.global_context().insert_value("site", site);
    tera.register_function("say", move |arguments: Kwargs, _: &State| say(&words, &arguments));
    let templates = layers.under("templates/").map(|(name, text)| (name, &text.content));
    tera.add_raw_templates(templates).map_err(|error| template_problem(layers, None, &error))?;
    Ok(tera)
}

/// The template function `say(key="page.next", count=3)`.
fn say(words: &Words, arguments: &Kwargs) -> tera::TeraResult<String> {
    let key = arguments.must_get::<&str>("key")?;
    // A missing string shows as its key.
    if words.get(key) == key {
        return Err(tera::Error::message(format!("unknown string `{key}`")));
    }
    let mut placeholders: Vec<(&str, &dyn Display)> = Vec::new();
    for (name, value) in arguments.iter() {
        if let Some(name) = name.as_str() {
            placeholders.push((name, value));
        }
    }
    Ok(words.fill(key, &placeholders))
}

/// Points at the place that Tera names, or else at the template that was being rendered.
fn template_problem(layers: &Layers, rendering: Option<&str>, error: &tera::Error) -> Diagnostic {
    if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
        && let Some(text) = find_template(layers, report.filename())
    {
        return text.error(Fault::new(report.span().range.clone(), report.message()));
    }
    match rendering.and_then(|name| find_template(layers, name)) {
        Some(text) => Diagnostic::new(&text.name, error.to_string()),
        None => Diagnostic::new("templates", error.to_string()),
    }
}

fn find_template<'a>(layers: &'a Layers, wanted: &str) -> Option<&'a Text> {
    layers.under("templates/").find(|(name, _)| *name == wanted).map(|(_, text)| text)
}
