//! The optional TOML between `+++` lines at the top of a lesson.

use serde::Deserialize;

use super::Sheet;
use super::facts::values::Lets;
use super::labels::Labels;
use super::picture::PictureSetting;
use crate::base::fault::{Fault, Span};
use crate::source::{At, Constant, Scalar, Table, TextOr};

const TOML_FENCE: &str = "+++";
const YAML_FENCE: &str = "---";

/// The keys of [`FrontMatter`] that cannot be names under `[let]`. A new key must not be added.
pub const KEYS: [&str; 11] = [
    "title",
    "description",
    "order",
    "slug",
    "id",
    "draft",
    "gated",
    "certificate",
    "picture",
    "worksheet",
    "expect",
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FrontMatter {
    pub title: Option<At<String>>,
    pub description: Option<At<String>>,
    pub order: Option<i64>,
    pub slug: Option<At<String>>,
    /// Names the lesson in saved progress, in place of its address.
    pub id: Option<At<String>>,
    pub draft: bool,
    pub gated: bool,
    pub certificate: Option<At<bool>>,
    pub(super) picture: Option<PictureSetting>,
    pub(super) worksheet: Option<Scalar>,
    #[serde(rename = "let")]
    pub(super) values: Option<Lets>,
    /// Claims that the prose relies on.
    pub(super) expect: Option<At<TextOr<Vec<At<String>>>>>,
    pub(super) date: Option<Scalar>,
    pub(super) tags: Option<At<TextOr<Vec<At<String>>>>>,
    pub(super) ages: Option<At<Constant>>,
    /// Those three, once they are read.
    #[serde(skip)]
    pub labels: Labels,
}

impl FrontMatter {
    /// The worksheet that the lesson asks for, if any.
    pub fn worksheet(&self) -> Option<Sheet> {
        let setting = self.worksheet.as_ref()?;
        // `read` has reported a value that is not valid.
        match Worksheet::read(setting).ok()? {
            Worksheet::Off => None,
            Worksheet::TasksOnly => Some(Sheet::TASKS),
            Worksheet::Full => Some(Sheet::FULL),
        }
    }
}

/// The values of the setting `worksheet`.
#[derive(Clone, Copy)]
enum Worksheet {
    Off,
    TasksOnly,
    Full,
}

impl Worksheet {
    const BY_KEYWORD: [(&str, Self); 3] =
        [("false", Self::Off), ("true", Self::TasksOnly), ("full", Self::Full)];

    fn read(Scalar(setting): &Scalar) -> Result<Self, Fault> {
        let keywords = Self::BY_KEYWORD.map(|(keyword, _)| keyword);
        let (_, worksheet) = Self::BY_KEYWORD[setting.keyword("kind of worksheet", &keywords)?];
        Ok(worksheet)
    }
}

/// A lesson, cut after its front matter.
pub struct Split {
    pub settings: Result<FrontMatter, Vec<Fault>>,
    /// Where the Markdown starts.
    pub body_start: usize,
}

/// The lines around the front matter, each with its line end.
struct Fences {
    opening: Span,
    closing: Span,
}

pub fn split(text: &str) -> Split {
    match find_fences(text) {
        Ok(None) => Split { settings: Ok(FrontMatter::default()), body_start: 0 },
        Ok(Some(Fences { opening, closing })) => {
            // Blanks in place of the opening line keep every offset as it is in the file.
            let toml = " ".repeat(opening.end) + &text[opening.end..closing.start];
            Split { settings: read(&toml), body_start: closing.end }
        }
        // There is no telling where the Markdown starts, so none of it is read.
        Err(fault) => Split { settings: Err(fault.into()), body_start: text.len() },
    }
}

/// `None` if the lesson has no front matter.
fn find_fences(text: &str) -> Result<Option<Fences>, Fault> {
    let start = text.len() - text.trim_start().len();
    let mut lines = text[start..].split_inclusive('\n');
    let Some(first_line) = lines.next() else {
        return Ok(None);
    };
    let opening = start..start + first_line.len();
    if first_line.trim() == YAML_FENCE && looks_like_yaml(&text[opening.end..]) {
        let fault = Fault::new(opening, "this front matter is YAML, and puzzlepress reads TOML");
        return Err(fault.help(
            "put it between `+++` lines, and write `title = \"Squares\"` for `title: Squares`",
        ));
    }
    if first_line.trim() != TOML_FENCE {
        return Ok(None);
    }
    let mut line_start = opening.end;
    for line in lines {
        let line_end = line_start + line.len();
        if line.trim() == TOML_FENCE {
            return Ok(Some(Fences { opening, closing: line_start..line_end }));
        }
        line_start = line_end;
    }
    Err(Fault::new(opening, "this front matter is never closed")
        .help("end it with a line of `+++`"))
}

fn read(toml: &str) -> Result<FrontMatter, Vec<Fault>> {
    let mut settings: FrontMatter = Table::parse(toml)?.into_struct()?;
    if let Some(worksheet) = &settings.worksheet {
        Worksheet::read(worksheet)?;
    }
    if let Some(id) = &mut settings.id {
        id.value = id.name("an id")?;
    }
    if let Some(slug) = &mut settings.slug {
        slug.value = read_slug(slug)?;
    }
    settings.labels = Labels::read(&settings)?;
    Ok(settings)
}

fn read_slug(slug: &At<String>) -> Result<String, Fault> {
    let name = slug.name("a slug")?;
    if name.starts_with('.') || name.contains(['/', '\\', ':']) {
        let fault = slug.fault("a slug is one plain name, with no slash, colon or leading dot");
        return Err(fault.help("to put a lesson in another folder, move its file"));
    }
    Ok(name)
}

/// Whether what follows a `---` line is YAML. A lesson may also open with a rule, which is written
/// the same way.
fn looks_like_yaml(rest: &str) -> bool {
    let first_line = rest.lines().map(str::trim).find(|line| !line.is_empty());
    first_line.is_some_and(starts_with_key)
        && rest.lines().any(|line| matches!(line.trim_end(), YAML_FENCE | "..."))
}

/// Whether `line` starts as `title:` or `title =` does.
fn starts_with_key(line: &str) -> bool {
    let Some((key, _value)) = line.split_once([':', '=']) else {
        return false;
    };
    key.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}
