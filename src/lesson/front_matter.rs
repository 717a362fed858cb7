//! The optional settings at the top of a lesson: TOML between `+++` lines, or YAML between `---` lines.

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

/// The other keys. In YAML, which other tools write, any key but these and those is for templates.
const LATER_KEYS: [&str; 4] = ["let", "date", "tags", "ages"];
const TEXT_KEYS: [&str; 5] = ["title", "description", "slug", "id", "tags"];
const EXTRA: &str = "extra";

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
    /// For templates alone.
    pub extra: serde_json::Map<String, serde_json::Value>,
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
    pub warnings: Vec<Fault>,
}

/// The lines around the front matter, each with its line end.
struct Fences {
    opening: Span,
    closing: Span,
    is_yaml: bool,
}

pub fn split(text: &str) -> Split {
    let mut warnings = Vec::new();
    let (settings, body_start) = match find_fences(text) {
        Ok(None) => (Ok(FrontMatter::default()), 0),
        Ok(Some(Fences { opening, closing, is_yaml })) => {
            // Blanks in place of the opening line keep every offset as it is in the file.
            let padded = " ".repeat(opening.end - 1) + &text[opening.end - 1..closing.start];
            let table =
                if is_yaml { yaml_table(&padded, &mut warnings) } else { Table::parse(&padded) };
            (table.map_err(Vec::from).and_then(read), closing.end)
        }
        // There is no telling where the Markdown starts, so none of it is read.
        Err(fault) => (Err(fault.into()), text.len()),
    };
    Split { settings, body_start, warnings }
}

/// `None` if the lesson has no front matter.
fn find_fences(text: &str) -> Result<Option<Fences>, Fault> {
    let start = text.len() - text.trim_start().len();
    let mut lines = text[start..].split_inclusive('\n');
    let Some(first_line) = lines.next() else {
        return Ok(None);
    };
    let opening = start..start + first_line.len();
    let is_yaml = first_line.trim() == YAML_FENCE && looks_like_yaml(&text[opening.end..]);
    if first_line.trim() != TOML_FENCE && !is_yaml {
        return Ok(None);
    }
    let mut line_start = opening.end;
    for line in lines {
        let line_end = line_start + line.len();
        let is_closing = if is_yaml { closes_yaml(line) } else { line.trim() == TOML_FENCE };
        if is_closing {
            return Ok(Some(Fences { opening, closing: line_start..line_end, is_yaml }));
        }
        line_start = line_end;
    }
    Err(Fault::new(opening, "this front matter is never closed")
        .help("end it with a line of `+++`"))
}

fn yaml_table<'t>(yaml: &'t str, warnings: &mut Vec<Fault>) -> Result<Table<'t>, Fault> {
    let mut table = Table::parse_yaml(yaml, &TEXT_KEYS)?;
    let known = [&KEYS[..], &LATER_KEYS].concat();
    for (key, span) in table.set_aside(&known, EXTRA) {
        let meant = known.iter().find(|it| strsim::osa_distance(&key.to_lowercase(), it) <= 1);
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if key == "published" => "keep a lesson back with `draft: true`".to_owned(),
            None => continue,
        };
        warnings.push(
            Fault::new(span, format!("`{key}` does nothing, unless a template uses it")).help(help),
        );
    }
    Ok(table)
}

fn read(table: Table) -> Result<FrontMatter, Vec<Fault>> {
    let mut settings: FrontMatter = table.into_struct()?;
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
    let mut lines = rest.lines().map(str::trim).filter(|line| !line.is_empty());
    // A comment looks like a heading, so it counts only if a key is on the very next line.
    let after_comments = rest.lines().find(|line| !line.starts_with('#'));
    let is_empty = rest.lines().next().is_some_and(closes_yaml);
    let has_key =
        lines.next().is_some_and(starts_with_key) || after_comments.is_some_and(is_own_key);
    is_empty || (has_key && rest.lines().any(closes_yaml))
}

fn closes_yaml(line: &str) -> bool {
    matches!(line.trim_end(), YAML_FENCE | "...")
}

fn is_own_key(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| KEYS.contains(&key))
}

/// Whether `line` starts as `title:` or `title =` does.
fn starts_with_key(line: &str) -> bool {
    let Some((key, _value)) = line.split_once([':', '=']) else {
        return false;
    };
    key.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}
