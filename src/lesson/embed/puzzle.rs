//! Reads a `puzzle` block, and asks its fixtures for the view that it names.

use std::sync::Arc;

use super::{BlockType, Content, overview};
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::{Fixture, Part, Request, values_of};
use crate::lesson::facts::Rows;
use crate::lesson::prose::Prose;
use crate::source::{At, Table, TextOr, paths};

const DEFAULT_VIEW: &str = "board";

/// What a view shows of some fixtures.
pub struct ShownView {
    pub name: String,
    /// There is at least one.
    pub fixtures: Vec<Arc<Fixture>>,
    pub parts: Vec<Part>,
}

pub fn read(keys: &mut Table, prose: &mut Prose) -> Result<Content, Vec<Fault>> {
    let names = keys.require::<At<TextOr<Vec<At<String>>>>>("use")?.into_list();
    let caption = match keys.take("caption")? {
        Some(caption) => prose.line(&caption),
        None => String::new(),
    };
    let fold = keys.take::<At<TextOr<()>>>("fold")?;
    let view = show_view(&names, BlockType::Puzzle, keys, prose)?;
    let first_name = names.value.first().expect("`show_view` refuses an empty `use`");
    let default_id = default_id(&first_name.value, &view);
    let mut parts = view.parts;
    let sets_tasks = matches!(parts.first(), Some(Part::Task(_)));
    if !sets_tasks && let Some(At { value: TextOr::Text(fold), .. }) = fold {
        parts = refold(parts, &fold, prose.words);
    }
    Ok(Content {
        block_type: BlockType::Puzzle,
        default_id,
        view: view.name,
        fixtures: view.fixtures,
        text: caption,
        figure: Vec::new(),
        parts,
        answer: None,
    })
}

/// The view that the key `show` names, of the fixtures in `names`.
pub fn show_view(
    names: &At<Vec<At<String>>>,
    block_type: BlockType,
    keys: &mut Table,
    prose: &mut Prose,
) -> Result<ShownView, Vec<Fault>> {
    let view = keys.take("show")?.unwrap_or_else(|| names.with(DEFAULT_VIEW.to_owned()));
    let rows = Rows::read(names, keys, prose.lookup)?;
    let first = &rows.fixtures[0];
    let own_views = first.view_names();
    let mut all_views = own_views.clone();
    all_views.extend(
        [overview::TABLE, overview::GALLERY].iter().filter(|name| !own_views.contains(name)),
    );
    let name = all_views[view.keyword("view", &all_views)?];

    // A kind's own table or gallery serves where it can, unless the author chooses the columns.
    let is_several = rows.fixtures.len() > 1
        || names.value.iter().any(|name| prose.lookup.is_family(&name.value));
    let own_view_fits =
        if is_several { first.shows_several(name) } else { own_views.contains(&name) };
    let is_overview = keys.has("columns") || keys.has("solved") || !own_view_fits;
    let parts = match name {
        overview::TABLE if is_overview => overview::table(&rows, keys, prose)?,
        overview::GALLERY if is_overview => overview::gallery(&rows, keys, prose)?,
        _ => {
            let is_in_question = block_type == BlockType::Question;
            let mut request = Request {
                keys,
                fixtures: names.with(rows.fixtures.iter().map(Arc::as_ref).collect()),
                words: prose.words,
                is_in_question,
                is_on_paper: prose.sheet.is_some() && !is_in_question,
                downloads: &mut prose.downloads,
                warnings: &mut prose.warnings,
            };
            first.show(&view, &mut request)?
        }
    };
    Ok(ShownView { name: name.to_owned(), fixtures: rows.fixtures, parts })
}

/// `board-builder`, for the view `builder` of `unit/board.toml`. `strip(3)` gets `3-builder`, as
/// `strip/3` does, so that learners keep their progress when a folder becomes a family.
fn default_id(first_name: &str, view: &ShownView) -> String {
    let name = match &view.fixtures[..] {
        [member] if !member.parameters.is_empty() => values_of(&member.parameters, "-"),
        _ => {
            let (_, file_name) = paths::split(first_name.trim());
            paths::composed(paths::without_extension(file_name, "toml").unwrap_or(file_name))
        }
    };
    format!("{name}-{}", view.name)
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
