//! The picture that stands for a lesson in listings.
//!
//! It is the lesson's first puzzle, blank, so it gives nothing away. The setting `picture` chooses
//! another, which may be drawn solved if the lesson sets no task on it.

use std::collections::HashSet;

use serde::Deserialize;

use super::embed::{BlockType, Content, find_widget};
use super::prose::Prose;
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::scene::figure::Figure;
use crate::scene::markup::Markup;
use crate::source::{At, TextOr};

/// A fixture's name, `false`, or a table.
pub type PictureSetting = At<TextOr<PictureKeys>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureKeys {
    #[serde(rename = "use")]
    fixture: At<String>,
    #[serde(default)]
    solved: bool,
}

#[derive(Default)]
pub enum Picture {
    Svg(String),
    /// The lesson shows no puzzle. A folder then borrows a picture.
    #[default]
    Missing,
    /// The author wants none.
    Declined,
}

/// What a lesson's blocks mean for its picture.
#[derive(Default)]
pub struct PictureSources {
    first_blank: Option<Figure>,
    /// The meanings of the fixtures that are played or asked about.
    in_tasks: HashSet<String>,
}

impl PictureSources {
    pub fn add(&mut self, content: &Content, words: &Words) {
        let is_shown = content.block_type == BlockType::Puzzle || !content.figure.is_empty();
        if is_shown && self.first_blank.is_none() {
            self.first_blank = content.fixtures.first().map(|fixture| fixture.blank_figure(words));
        }
        if find_widget(&content.parts).is_some() {
            self.in_tasks.extend(content.fixtures.iter().map(|fixture| fixture.meaning.clone()));
        }
    }

    /// The spans of faults count from the top of the file, as the setting's do.
    pub fn choose(
        self,
        setting: Option<&PictureSetting>,
        prose: &Prose,
    ) -> Result<Picture, Vec<Fault>> {
        let Some(setting) = setting else {
            return Ok(self.first_blank.as_ref().map_or(Picture::Missing, draw));
        };
        let (name, is_solved) = match &setting.value {
            TextOr::Text(text) if text == "false" => return Ok(Picture::Declined),
            TextOr::Text(name) => (setting.with(name.clone()), false),
            TextOr::Other(keys) => (keys.fixture.clone(), keys.solved),
        };
        let fixture = prose.lookup.fixture(&name)?;
        if !is_solved {
            return Ok(draw(&fixture.blank_figure(prose.words)));
        }
        if self.in_tasks.contains(&fixture.meaning) {
            return Err(gives_answer_away(&name).into());
        }
        Ok(draw(&fixture.figure(prose.words)))
    }
}

fn draw(figure: &Figure) -> Picture {
    let mut out = Markup::default();
    out.figure(figure);
    Picture::Svg(out.finish())
}

fn gives_answer_away(name: &At<String>) -> Fault {
    let message = format!(
        "this picture would give an answer away: the lesson plays or asks about `{}`",
        name.value
    );
    name.fault(message).help("leave out `solved`, or use another fixture")
}
