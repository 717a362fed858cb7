//! What the first release took for ids in raw HTML: whatever follows ` id=` or ` name=`.
//!
//! That is no way to read HTML, and nothing here makes a link target. It is kept because sites
//! depend on it: it numbered their headings, and let links pass that must not become errors.

use crate::lesson::raw_html::{Piece, Place};

const ID: &str = " id=";
const NAME: &str = " name=";

/// Text that looks like an id, and may be one.
pub struct Lookalike<'h> {
    pub id: &'h str,
    /// Why it is not, should no element turn out to have it.
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub enum Cause {
    InComment,
    InRawText,
    InAttributeValue,
    InText,
    NameOfOtherElement,
    /// Such as the first word of `id="a b"`, or a second `id` in one tag.
    NotTheTagsId,
}

impl Cause {
    /// The end of a message about a link.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::InComment => "that id is inside a comment",
            Self::InRawText => {
                "that id is in the text of a script, a style, a textarea or the like"
            }
            Self::InAttributeValue => "that id is inside the value of another attribute",
            Self::InText => "that id is only text, and is in no start tag",
            Self::NameOfOtherElement => "`name` makes a link target only on `<a>`",
            Self::NotTheTagsId => "a browser reads a different id in that tag",
        }
    }

    /// The cause for the `marker` that is at `place`.
    fn of(marker: &str, place: Place) -> Self {
        match place {
            Place::Comment => Self::InComment,
            Place::RawText => Self::InRawText,
            Place::AttributeValue => Self::InAttributeValue,
            Place::Text | Place::EndTag => Self::InText,
            Place::StartTag(tag) if marker == NAME && tag.name != "a" => Self::NameOfOtherElement,
            Place::StartTag(_) => Self::NotTheTagsId,
        }
    }
}

/// `html` is the text of one event, and `piece` is how a browser reads it, if it is markup.
pub fn find<'h>(html: &'h str, piece: Option<Piece>) -> Vec<Lookalike<'h>> {
    let mut found = Vec::new();
    for marker in [ID, NAME] {
        for (at, _) in html.match_indices(marker) {
            let value = html[at + marker.len()..].trim_start_matches(['"', '\'']);
            let end = value.find(['"', '\'', ' ', '>']).unwrap_or(value.len());
            let place = piece.map_or(Place::Text, |piece| piece.place_at(at));
            found.push(Lookalike { id: &value[..end], cause: Cause::of(marker, place) });
        }
    }
    found
}
