//! Reads a `puzzle` block, and asks its fixtures for the view that it names.

use super::{BlockType, Content};
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::{Fixture, Part, Request};
use crate::lesson::prose::Prose;
use crate::source::{At, Table, TextOr, paths};

const DEFAULT_VIEW: &str = "board";

/// What a view shows of some fixtures.
pub struct ShownView<'a> {
    pub name: String,
    /// There is at least one.
    pub fixtures: Vec<&'a Fixture>,
    pub parts: Vec<Part>,
}

pub fn read<'a>(keys: &mut Table, prose: &mut Prose<'a>) -> Result<Content<'a>, Vec<Fault>> {
    let names = keys.require::<At<TextOr<Vec<At<String>>>>>("use")?.into_list();
    let caption = match keys.take("caption")? {
        Some(caption) => prose.line(&caption),
        None => String::new(),
    };
    let fold = keys.take::<At<TextOr<()>>>("fold")?;
    let view = show_view(&names, BlockType::Puzzle, keys, prose)?;
    let mut parts = view.parts;
    let sets_tasks = matches!(parts.first(), Some(Part::Task(_)));
    if !sets_tasks && let Some(At { value: TextOr::Text(fold), .. }) = fold {
        parts = refold(parts, &fold, prose.words);
    }
    let first_name = names.value.first().expect("`show_view` refuses an empty `use`");
    Ok(Content {
        block_type: BlockType::Puzzle,
        default_id: default_id(&first_name.value, &view.name),
        view: view.name,
        fixtures: view.fixtures,
        text: caption,
        figure: Vec::new(),
        parts,
    })
}

/// The view that the key `show` names, of the fixtures in `names`.
pub fn show_view<'a>(
    names: &At<Vec<At<String>>>,
    block_type: BlockType,
    keys: &mut Table,
    prose: &mut Prose<'a>,
) -> Result<ShownView<'a>, Vec<Fault>> {
    let view = keys.take("show")?.unwrap_or_else(|| names.with(DEFAULT_VIEW.to_owned()));
    let mut fixtures = Vec::new();
    for name in &names.value {
        fixtures.extend(prose.lookup.several(name)?);
    }
    let Some(first) = fixtures.first() else {
        return Err(names.fault("`use` names no fixture").into());
    };
    let is_in_question = block_type == BlockType::Question;
    let mut request = Request {
        keys,
        fixtures: names.with(fixtures.clone()),
        words: prose.words,
        is_in_question,
        is_on_paper: prose.sheet.is_some() && !is_in_question,
        downloads: &mut prose.downloads,
    };
    let parts = first.show(&view, &mut request)?;
    Ok(ShownView { name: view.value.trim().to_lowercase(), fixtures, parts })
}

/// `board-builder`, for the view `builder` of `unit/board.toml`.
fn default_id(fixture_path: &str, view: &str) -> String {
    let (_, file_name) = paths::split(fixture_path.trim());
    let name = paths::without_extension(file_name, "toml").unwrap_or(file_name);
    format!("{}-{view}", paths::composed(name))
}

/// Applies the key `fold`, which is `true`, `false` or a label, in place of the view's own fold.
fn refold(mut parts: Vec<Part>, fold: &str, words: &Words) -> Vec<Part> {
    let mut view_label = None;
    if let [Part::Fold(label, inside)] = &mut parts[..] {
        view_label = Some(std::mem::take(label));
        parts = std::mem::take(inside);
    }
    let label = match fold {
        "false" => return parts,
        "true" => view_label.unwrap_or_else(|| say!(words, "page.reveal")),
        own_label => own_label.to_owned(),
    };
    vec![Part::Fold(label, parts)]
}
