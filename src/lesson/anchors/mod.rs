//! The ids of a page: those that it hands out, and those in the author's own HTML.
//!
//! Other sites link to headings, so their ids must stay as the first release made them. They are
//! therefore numbered around `lookalikes`, while only real ids become `link_targets`.

mod aliases;
mod link_targets;
mod lookalikes;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use unicode_normalization::char::is_combining_mark;

pub use aliases::Aliases;
pub use link_targets::LinkTargets;

use super::raw_html::{Piece, TokenKind};
use crate::source::paths;
use lookalikes::{Cause, Lookalike};

/// The default theme's own.
const RESERVED: [&str; 3] = ["main", "top", "your-certificate"];

/// The id of a heading with no letter or digit.
const FALLBACK_ID: &str = "section";

/// Ends an id that must give way to a real one that is no lookalike, such as `ID = 'x'`. The next
/// number would take the id of a later heading, but numbering never gives this one.
const GIVE_WAY_SUFFIX: &str = "-0";

pub struct Anchors {
    /// The ids that were handed out and the lookalikes, each with the last number tried after it.
    taken: HashMap<String, usize>,
    /// The lookalikes that no element has.
    false_ids: BTreeMap<String, Cause>,
    /// The real ids in raw HTML, and those that gave way to one.
    html_ids: BTreeSet<String>,
    /// Those of `<a name="…">`. A link leads to one only if no element has it as its id.
    html_names: BTreeSet<String>,
}

/// What became of an id that was asked for by name.
pub enum Claim {
    Granted,
    Duplicate,
    /// It is in raw HTML, in a spelling that the first release did not see.
    DuplicateOnceAllowed,
}

impl Anchors {
    pub fn new() -> Self {
        Self {
            taken: RESERVED.into_iter().map(|id| (id.to_owned(), 0)).collect(),
            false_ids: BTreeMap::new(),
            html_ids: BTreeSet::new(),
            html_names: BTreeSet::new(),
        }
    }

    pub fn claim(&mut self, id: &str) -> Claim {
        let was_taken = self.taken.insert(id.to_owned(), 0).is_some();
        let was_false = self.false_ids.remove(id).is_some();
        if was_taken && !was_false {
            Claim::Duplicate
        } else if self.html_ids.contains(id) {
            Claim::DuplicateOnceAllowed
        } else {
            Claim::Granted
        }
    }

    /// Takes `id` if nothing else has it, and says whether it did. This comes after all other ids.
    pub fn claim_alias(&mut self, id: &str) -> bool {
        let is_free = !self.taken.contains_key(id) && !self.html_names.contains(id);
        is_free && self.html_ids.insert(id.to_owned())
    }

    /// A new id, made from `text` as GitHub does it, so that a link works in both places.
    pub fn derive(&mut self, text: &str) -> String {
        let id = self.first_free(slug(text));
        self.taken.insert(id.clone(), 0);
        if self.html_ids.contains(&id) { self.give_way(id) } else { id }
    }

    /// `base`, or else `base-1`, `base-2` and so on.
    fn first_free(&mut self, base: String) -> String {
        let Some(&last_tried) = self.taken.get(&base) else {
            return base;
        };
        let mut number = last_tried;
        loop {
            number += 1;
            let id = format!("{base}-{number}");
            if !self.taken.contains_key(&id) {
                self.taken.insert(base, number);
                return id;
            }
        }
    }

    /// Another id in place of `id`, which raw HTML has.
    fn give_way(&mut self, mut id: String) -> String {
        while self.html_ids.contains(&id) || self.taken.contains_key(&id) {
            id.push_str(GIVE_WAY_SUFFIX);
        }
        self.html_ids.insert(id.clone());
        id
    }

    /// Notes the link targets in a piece of the author's own HTML.
    pub fn add_targets(&mut self, piece: Piece) {
        for token in piece.tokens() {
            let TokenKind::StartTag(tag) = &token.kind else {
                continue;
            };
            if let Some(id) = tag.attribute("id") {
                self.false_ids.remove(id);
                self.html_ids.insert(id.to_owned());
            }
            if tag.name == "a"
                && let Some(name) = tag.attribute("name")
            {
                self.false_ids.remove(name);
                self.html_names.insert(name.to_owned());
            }
        }
    }

    /// Notes the lookalikes in the `html` of one event, after the targets of its `piece`.
    pub fn add_lookalikes(&mut self, html: &str, piece: Option<Piece>) {
        for Lookalike { id, cause } in lookalikes::find(html, piece) {
            self.add_lookalike(id, cause);
        }
    }

    /// Notes the further lookalikes that an event has once the facts in its comments are filled
    /// in, as the first release did.
    pub fn add_commented_lookalikes(&mut self, filled_html: &str) {
        for lookalike in lookalikes::find(filled_html, None) {
            self.add_lookalike(lookalike.id, Cause::InComment);
        }
    }

    fn add_lookalike(&mut self, id: &str, cause: Cause) {
        if self.taken.contains_key(id) {
            return;
        }
        self.taken.insert(id.to_owned(), 0);
        if !self.html_ids.contains(id) && !self.html_names.contains(id) {
            self.false_ids.insert(id.to_owned(), cause);
        }
    }

    pub fn into_targets(mut self) -> LinkTargets {
        for false_id in self.false_ids.keys() {
            self.taken.remove(false_id);
        }
        let ids = self.taken.into_keys().chain(self.html_ids).chain(self.html_names).collect();
        LinkTargets { ids, false_ids: self.false_ids, ..LinkTargets::default() }
    }
}

/// `text` in lower case, with hyphens for its spaces and without its punctuation.
fn slug(text: &str) -> String {
    let mut slug = String::with_capacity(text.len());
    for character in paths::composed(text.trim()).to_lowercase().chars() {
        if character.is_whitespace() {
            slug.push('-');
        } else if is_kept_in_slug(character) {
            slug.push(character);
        }
    }
    if slug.is_empty() { FALLBACK_ID.to_owned() } else { slug }
}

fn is_kept_in_slug(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_') || is_combining_mark(character)
}
