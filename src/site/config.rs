//! `site.toml`.

use std::path::Path;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use super::Options;
use crate::base::fault::Fault;
use crate::source::{self, At, Diagnostic, Table};
use crate::theme::{self, Theme};

/// The settings of a puzzlepress site.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Keys {
    /// The name of the site, shown on every page.
    title: At<String>,
    /// One sentence for the home page's link preview.
    description: Option<String>,
    /// A language tag, such as "en" or "es". It picks the theme's strings.
    language: Option<At<String>>,
    /// Where the site will be published. It turns on the sitemap and link previews.
    base_url: Option<At<String>>,
    /// Names the site in learners' saved progress, in place of the path that it is served from.
    id: Option<At<String>>,
    /// A folder under themes/.
    theme: Option<At<String>>,
    /// Whether the site has a search page. It has, unless this is false.
    search: Option<bool>,
}

/// Templates see it as `site`.
#[derive(Serialize)]
pub struct Config {
    pub title: String,
    pub description: Option<String>,
    pub language: String,
    pub base_url: Option<BaseUrl>,
    pub id: Option<String>,
    pub search: bool,
    #[serde(skip)]
    pub theme: String,
    #[serde(skip)]
    pub digest: u128,
}

/// An absolute address that ends in `/`.
#[derive(Clone, Debug, Serialize)]
pub struct BaseUrl(pub String);

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        let rest = url.trim().strip_prefix("https://").or(url.trim().strip_prefix("http://"));
        let is_plain =
            |rest: &&str| !rest.contains(|c: char| c.is_whitespace() || "\"'<>?#\\".contains(c));
        rest.filter(|rest| !rest.is_empty() && !rest.starts_with('/'))
            .filter(is_plain)
            .map(|_| Self(format!("{}/", url.trim().trim_end_matches('/'))))
            .ok_or("a base URL is a whole address, such as https://example.org/puzzles/")
    }
}

impl BaseUrl {
    /// The part after the host, with a `/` at each end.
    pub fn path(&self) -> &str {
        self.0.match_indices('/').nth(2).map_or("/", |(at, _)| &self.0[at..])
    }
}

impl Config {
    pub const FILE: &str = "site.toml";

    pub fn schema(generator: &mut SchemaGenerator) -> Schema {
        Keys::json_schema(generator)
    }

    pub(super) fn load(root: &Path, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let mut problems = Vec::new();
        let Some(file) = source::scan(root, Self::FILE, source::Hidden::Skip, &mut problems).pop()
        else {
            problems.push(Diagnostic::new(Self::FILE, "the site has no `site.toml`"));
            return Err(problems);
        };
        let text = file.text()?;
        let mut config = Self::read(&text.content, root).map_err(|faults| text.errors(faults))?;
        config.base_url = options.base_url.clone().or(config.base_url);
        Ok(config)
    }

    fn read(text: &str, root: &Path) -> Result<Self, Vec<Fault>> {
        let keys: Keys = Table::parse(text)?.into_struct()?;
        if keys.title.value.trim().is_empty() {
            return Err(keys.title.fault("the title is empty").into());
        }
        let is_tag = |tag: &str| {
            tag.split('-').all(|part| {
                (1..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric())
            })
        };
        if let Some(language) = keys.language.as_ref().filter(|language| !is_tag(&language.value)) {
            return Err(language
                .fault("`language` is a tag such as \"en\", \"es\" or \"pt-BR\"")
                .into());
        }
        let base_url = keys.base_url.map(|url| url.value.parse().map_err(|why| url.fault(why)));
        Ok(Self {
            title: keys.title.value,
            description: keys.description,
            language: keys.language.map_or("en".to_owned(), |language| language.value),
            base_url: base_url.transpose()?,
            id: keys.id.map(|id| id.name("an id")).transpose()?,
            search: keys.search.unwrap_or(true),
            theme: keys.theme.map_or(Ok("default".to_owned()), |name| find_theme(root, &name))?,
            digest: source::digest([text]),
        })
    }

    pub(super) fn load_theme(&self, root: &Path) -> Result<Theme, Vec<Diagnostic>> {
        Theme::load(root, &self.theme, &self.language, tera::Value::from_serializable(self))
    }
}

fn find_theme(root: &Path, name: &At<String>) -> Result<String, Fault> {
    let folders = root.join("themes").read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> =
        folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.') && name != theme::DEFAULT_THEME);
    names.push("default".to_owned());
    names.sort();
    Ok(names.swap_remove(name.keyword("theme", &names)?))
}
