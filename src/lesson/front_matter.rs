//! The optional TOML between `+++` lines at the top of a lesson.

use serde::Deserialize;

use super::Sheet;
use crate::base::fault::Fault;
use crate::source::{At, Scalar, Table};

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
    pub(super) worksheet: Option<Scalar>,
}

impl FrontMatter {
    /// The worksheet that the lesson asks for, if any.
    pub fn worksheet(&self) -> Option<Sheet> {
        let choice = self.worksheet.as_ref()?.0.keyword("", &WORKSHEETS).ok()?;
        (choice > 0).then_some(Sheet { is_key: false, has_prose: choice == 2 })
    }
}

const WORKSHEETS: [&str; 3] = ["false", "true", "full"];

/// The settings, and the offset at which the Markdown starts.
pub fn split(text: &str) -> (Result<FrontMatter, Vec<Fault>>, usize) {
    let start = text.len() - text.trim_start().len();
    let mut lines = text[start..].split_inclusive('\n').scan(start, |at, line| {
        *at += line.len();
        Some((*at - line.len()..*at, line.trim()))
    });
    let refuse = |fault: Fault| (Err(fault.into()), text.len());
    let opening = match lines.next() {
        Some((span, "+++")) => span,
        Some((span, "---")) if looks_like_yaml(&text[span.end..]) => {
            return refuse(Fault::new(span, "this front matter is YAML, and puzzlepress reads TOML")
                .help("put it between `+++` lines, and write `title = \"Squares\"` for `title: Squares`"));
        }
        _ => return (Ok(FrontMatter::default()), 0),
    };
    let Some((closing, _)) = lines.find(|(_, line)| *line == "+++") else {
        return refuse(
            Fault::new(opening, "this front matter is never closed")
                .help("end it with a line of `+++`"),
        );
    };
    // Blanks in place of the opening line keep every offset as it is in the file.
    let toml = " ".repeat(opening.end) + &text[opening.end..closing.start];
    (read(&toml), closing.end)
}

fn read(toml: &str) -> Result<FrontMatter, Vec<Fault>> {
    let mut settings: FrontMatter = Table::parse(toml)?.into_struct()?;
    if let Some(worksheet) = &settings.worksheet {
        worksheet.0.keyword("kind of worksheet", &WORKSHEETS)?;
    }
    if let Some(id) = &mut settings.id {
        id.value = id.name("an id")?;
    }
    if let Some(slug) = &mut settings.slug {
        slug.value = slug.name("a slug")?;
        if slug.value.starts_with('.') || slug.value.contains(['/', '\\', ':']) {
            let fault = slug.fault("a slug is one plain name, with no slash, colon or leading dot");
            return Err(fault.help("to put a lesson in another folder, move its file").into());
        }
    }
    Ok(settings)
}

/// A lesson may also open with a rule, which is written the same way.
fn looks_like_yaml(rest: &str) -> bool {
    let first = rest.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
    let is_key =
        |key: &str| key.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    first.split_once([':', '=']).is_some_and(|(key, _)| is_key(key))
        && rest.lines().any(|line| matches!(line.trim_end(), "---" | "..."))
}
