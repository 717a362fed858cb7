//! The look of a site: templates, styles, scripts and strings.
//!
//! Each file comes from the topmost layer that has it: the site's own, then the theme that it
//! names under `themes/`, then the default theme inside the binary.

mod assets;
mod layers;
mod strings;

use std::path::Path;
use std::sync::Arc;

use tera::{Context, ErrorKind, Kwargs, State, Tera};

pub use assets::{Asset, checker_assets};
pub use layers::is_built_in;
pub use strings::english;

use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::source::{self, Diagnostic, Text};
use layers::Layers;

pub struct Theme {
    pub words: Arc<Words>,
    pub styles: Asset,
    pub script: Asset,
    pub icon: Asset,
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
        language: &str,
        site: tera::Value,
    ) -> Result<Self, Vec<Diagnostic>> {
        let layers = Layers::read(root, name)?;
        let words = Arc::new(strings::load(&layers, language)?);
        let mut tera = Tera::new();
        tera.global_context().insert_value("site", site);
        let known = Arc::clone(&words);
        tera.register_function("say", move |arguments: Kwargs, _: &State| say(&known, &arguments));
        let templates = layers.folder("templates/").map(|(name, text)| (name, &text.content));
        tera.add_raw_templates(templates).map_err(|error| template_problem(&layers, "", &error))?;
        Ok(Self {
            styles: assets::styles(&layers),
            script: assets::script(&layers, &words),
            icon: assets::icon(&layers),
            digest: source::digest(layers.all().flat_map(|text| [&text.name, &text.content])),
            words,
            tera,
            layers,
        })
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera
            .render(template, context)
            .map_err(|error| template_problem(&self.layers, template, &error))
    }
}

/// The CSS that a figure needs when it is a file of its own.
pub fn default_figure_styles() -> String {
    assets::figure_styles(&Layers::built_in())
}

/// The template function `say(key="page.next", count=3)`.
fn say(words: &Words, arguments: &Kwargs) -> tera::TeraResult<String> {
    let key = arguments.must_get::<&str>("key")?;
    if words.get(key) == key {
        return Err(tera::Error::message(format!("unknown string `{key}`")));
    }
    let named = arguments
        .iter()
        .filter_map(|(name, value)| Some((name.as_str()?, value as &dyn std::fmt::Display)));
    Ok(words.fill(key, &named.collect::<Vec<_>>()))
}

fn template_problem(layers: &Layers, rendering: &str, error: &tera::Error) -> Diagnostic {
    let file = |name: &str| {
        layers.folder("templates/").find(|(known, _)| *known == name).map(|(_, text)| text)
    };
    if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
        && let Some(text) = file(report.filename())
    {
        return text.error(Fault::new(report.span().range.clone(), report.message()));
    }
    Diagnostic::new(
        file(rendering).map_or("templates", |text: &Text| &text.name),
        error.to_string(),
    )
}
