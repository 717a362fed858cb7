//! `site.toml`.

use std::path::Path;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use super::languages::{Language, Translation};
use super::{BaseUrl, Options, sources};
use crate::base::fault::Fault;
use crate::lesson::Macros;
use crate::source::{self, At, Diagnostic, Hidden, Named, Table, nearest, paths};
use crate::theme::{DEFAULT_THEME, Theme, Tongue};

/// The settings of a puzzlepress site.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Keys {
    /// The name of the site, shown on every page.
    title: At<String>,
    /// One sentence for the home page's link preview.
    description: Option<String>,
    /// The picture in link previews, as a path within static/. 1200 by 630 pixels suits most apps.
    image: Option<At<String>>,
    /// A language tag, such as "en" or "es". It picks the theme's strings.
    language: Option<At<String>>,
    /// For a site in several languages: their tags. With "es" after the first, a.es.md translates a.md.
    languages: Option<At<Vec<At<String>>>>,
    /// By language: the site's title and description, and the language's own name.
    #[serde(default)]
    translation: Named<At<Translation>>,
    /// Where the site will be published. It turns on the sitemap and link previews.
    base_url: Option<At<String>>,
    /// Names the site in learners' saved progress, in place of the path that it is served from.
    id: Option<At<String>>,
    /// A folder under themes/.
    theme: Option<At<String>>,
    /// Whether the site has a search page. It has, unless this is false.
    search: Option<bool>,
    /// Whether each lesson gets an audit of its numbers and answers, in audits/.
    lesson_audits: Option<bool>,
    /// LaTeX commands for every formula, such as R = '\mathbb{R}' or half = '\frac{#1}{2}'.
    #[serde(default)]
    macros: Named<At<String>>,
}

/// Templates see it as `site`.
#[derive(Clone, Serialize)]
pub struct Config {
    pub title: String,
    pub description: Option<String>,
    /// Its address from the top of the site.
    pub image: Option<String>,
    pub language: String,
    /// "ltr" or "rtl".
    pub dir: &'static str,
    /// The first is the one that lessons are written in.
    #[serde(skip)]
    pub languages: Vec<Language>,
    #[serde(skip)]
    pub has_language_list: bool,
    pub base_url: Option<BaseUrl>,
    pub id: Option<String>,
    pub search: bool,
    #[serde(skip)]
    pub lesson_audits: bool,
    #[serde(skip)]
    pub macros: Macros,
    #[serde(skip)]
    pub theme: String,
    /// Changes whenever the file does.
    #[serde(skip)]
    pub digest: u128,
}

impl Config {
    pub const FILE: &str = "site.toml";

    pub fn schema(schemas: &mut SchemaGenerator) -> Schema {
        Keys::json_schema(schemas)
    }

    /// False too if the file cannot be read. A build says why.
    pub fn has_lesson_audits(root: &Path) -> bool {
        Self::load(root, &Options::default()).is_ok_and(|config| config.lesson_audits)
    }

    /// A base URL in `options` replaces the file's.
    pub(super) fn load(root: &Path, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let mut problems = Vec::new();
        let Some(file) = source::scan(root, Self::FILE, Hidden::Skip, &mut problems).pop() else {
            problems.push(Diagnostic::new(Self::FILE, "the site has no `site.toml`"));
            return Err(problems);
        };
        let text = file.text()?;
        let mut config = Self::read(&text.content, root).map_err(|faults| text.errors(faults))?;
        if options.base_url.is_some() {
            config.base_url = options.base_url.clone();
        }
        Ok(config)
    }

    fn read(text: &str, root: &Path) -> Result<Self, Vec<Fault>> {
        let keys: Keys = Table::parse(text)?.into_struct()?;
        if keys.title.value.trim().is_empty() {
            return Err(keys.title.fault("the title is empty").into());
        }
        let has_language_list = keys.languages.is_some();
        let languages = Language::read_all(keys.language, keys.languages, keys.translation)?;
        Ok(Self {
            title: keys.title.value,
            description: keys.description,
            image: keys.image.map(|image| find_image(root, &image)).transpose()?,
            language: languages[0].tag.clone(),
            dir: languages[0].direction(),
            languages,
            has_language_list,
            base_url: keys.base_url.map(read_base_url).transpose()?,
            id: keys.id.map(|id| id.name("an id")).transpose()?,
            search: keys.search.unwrap_or(true),
            lesson_audits: keys.lesson_audits.unwrap_or(false),
            macros: Macros::read(keys.macros)?,
            theme: find_theme(root, keys.theme)?,
            digest: source::digest([text]),
        })
    }

    /// As the pages of one of its languages have it.
    pub(super) fn in_language(&self, language: &Language) -> Self {
        let own = language.translation.clone();
        Self {
            title: own.title.unwrap_or_else(|| self.title.clone()),
            description: own.description.or_else(|| self.description.clone()),
            language: language.tag.clone(),
            dir: language.direction(),
            ..self.clone()
        }
    }

    pub(super) fn load_theme(&self, root: &Path) -> Result<Theme, Vec<Diagnostic>> {
        let is_first = self.language == self.languages[0].tag;
        let language =
            Tongue { tag: &self.language, is_first, is_right_to_left: self.dir == "rtl" };
        Theme::load(root, &self.theme, language, tera::Value::from_serializable(self))
    }
}

fn read_base_url(url: At<String>) -> Result<BaseUrl, Fault> {
    url.value.parse().map_err(|why| url.fault(why))
}

/// The address, from the top of the site, of a file that is published from `static/`.
fn find_image(root: &Path, wanted: &At<String>) -> Result<String, Fault> {
    // Whatever else is wrong in the folder is reported when its files are copied.
    let published = sources::static_files(root, "static", &mut Vec::new());
    if let Some(path) = paths::join("", &wanted.value)
        && published.contains_key(&path)
    {
        return Ok(paths::url_encoded(&path).into_owned());
    }
    let names: Vec<_> = published.into_keys().collect();
    let without_folder = wanted.value.strip_prefix("static/").unwrap_or(&wanted.value);
    let help = match nearest(without_folder, &names) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "put the picture in `static/`, and give its path within that folder".to_owned(),
    };
    Err(wanted.fault(format!("there is no file `{}` in `static/`", wanted.value)).help(help))
}

/// The name of the wanted theme's folder, as it is spelt on disk.
fn find_theme(root: &Path, wanted: Option<At<String>>) -> Result<String, Fault> {
    let Some(wanted) = wanted else {
        return Ok(DEFAULT_THEME.to_owned());
    };
    let mut names = source::names_in(&root.join("themes"));
    names.retain(|name| !name.starts_with('.') && name != DEFAULT_THEME);
    names.push(DEFAULT_THEME.to_owned());
    names.sort();
    let found = wanted.keyword("theme", &names)?;
    Ok(names.swap_remove(found))
}
