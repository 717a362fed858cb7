//! What a learner hands in.

use serde::Deserialize;
use serde_json::Value;

use super::code;
use crate::base::fault::Fault;
use crate::source::{Diagnostic, Text, paths};

const FORMAT: &str = "puzzlepress-progress";
const VERSION: u64 = 1;

pub struct Handed {
    pub name: String,
    pub works: Vec<(Names, Work)>,
}

/// Short hashes that name an exercise: of its lesson and id, and of its whole key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Names {
    pub id: u32,
    pub version: u32,
}

#[derive(Clone, Default)]
pub struct Work {
    /// The learner's own word, which is not believed.
    pub claims_done: bool,
    pub position: String,
    pub record: String,
    /// The position that finished it, if the board has changed since.
    pub solved: String,
    pub changed: u64,
    pub attempts: u64,
    pub hints: u64,
}

#[derive(Deserialize)]
struct Entry {
    lesson: String,
    exercise: String,
    done: bool,
    position: String,
    /// A field that is not well formed counts as none, as it does in a browser.
    #[serde(flatten)]
    rest: Value,
}

impl Names {
    pub fn of(lesson: &str, key: &str) -> Self {
        let (id, _meaning) = key.rsplit_once(':').unwrap_or((key, ""));
        let id = code::hash(format!("{lesson}\n{id}").as_bytes());
        Self { id: id & 0xff_ffff, version: code::hash(key.as_bytes()) & 0xffff }
    }
}

/// A progress file, or any text with codes in it. A damaged code does not hide the others.
pub fn read(file: &Text) -> Vec<Result<Handed, Diagnostic>> {
    let mut all = match file.content.trim_start().starts_with('{') {
        true => vec![read_json(&file.content)],
        false => code::find_all(&file.content),
    };
    if all.is_empty() {
        all.push(Err(Fault::new(0..0, "this is no progress file, and has no code in it")));
    }
    let (_, file_name) = paths::split(&file.name);
    let nameless = |index: usize| match index {
        0 => format!("({file_name})"),
        _ => format!("({file_name} {})", index + 1),
    };
    let named = |(index, handed): (usize, Result<Handed, Fault>)| {
        let Handed { name, works } = handed.map_err(|fault| file.error(fault))?;
        let name = paths::composed(&name.split_whitespace().collect::<Vec<_>>().join(" "));
        Ok(Handed { name: if name.is_empty() { nameless(index) } else { name }, works })
    };
    all.into_iter().enumerate().map(named).collect()
}

fn read_json(text: &str) -> Result<Handed, Fault> {
    let file: Value = serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
        let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
        Fault::new(at..at, "this file is damaged or cut short")
    })?;
    let refusal = |why: &str| Fault::new(0..0, why);
    match (file["format"].as_str(), file["version"].as_u64()) {
        (Some(FORMAT), Some(VERSION)) => {}
        (Some(FORMAT), Some(2..)) => return Err(refusal("this file needs a newer puzzlepress")),
        _ => return Err(refusal("this is no progress file")),
    }
    let entries = Vec::<Entry>::deserialize(&file["exercises"])
        .map_err(|error| refusal(&format!("this file's exercises are damaged: {error}")))?;
    Ok(Handed {
        name: file["name"].as_str().unwrap_or("").to_owned(),
        works: entries.into_iter().map(Entry::into_work).collect(),
    })
}

impl Entry {
    fn into_work(self) -> (Names, Work) {
        let text = |key: &str| self.rest[key].as_str().unwrap_or("").to_owned();
        let number = |key: &str| self.rest[key].as_u64().unwrap_or(0);
        let work = Work {
            claims_done: self.done,
            record: text("record"),
            solved: text("solved"),
            changed: number("changed"),
            attempts: number("attempts"),
            hints: number("hints"),
            position: self.position,
        };
        (Names::of(&self.lesson, &self.exercise), work)
    }
}
