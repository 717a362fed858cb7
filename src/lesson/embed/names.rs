//! Names a lesson's embeds. Saved progress goes by these names, so they must never change.

use std::collections::HashSet;

use crate::base::fault::Fault;
use crate::source::At;

/// The names that one lesson has given out.
#[derive(Default)]
pub struct Names {
    own_ids: HashSet<String>,
    progress_keys: HashSet<String>,
}

/// `meaning` is a digest of all that an embed's saved progress depends on.
pub fn progress_key(id: &str, meaning: &str) -> String {
    format!("{id}:{meaning}")
}

impl Names {
    /// Takes the id that the author gave.
    pub fn claim_own(&mut self, own: &At<String>, meaning: &str) -> Result<String, Fault> {
        let id = own.name("an id")?;
        if self.progress_keys.insert(progress_key(&id, meaning)) && self.own_ids.insert(id.clone())
        {
            return Ok(id);
        }
        let fault = own.fault(format!("duplicate id `{id}`: this lesson already has one"));
        Err(fault.help("saved progress goes by the id, so give each exercise its own"))
    }

    /// Takes `default`, or `default-2` and so on. Only identical embeds are counted, so that an id
    /// does not depend on the order of the others.
    pub fn claim_default(&mut self, default: &str, meaning: &str) -> String {
        let mut id = default.to_owned();
        let mut occurrence = 1;
        while !self.progress_keys.insert(progress_key(&id, meaning)) {
            occurrence += 1;
            id = format!("{default}-{occurrence}");
        }
        id
    }
}

/// As many of its first words as fit the heading of a column.
pub fn shortened(text: &str) -> String {
    const MAX_CHARS: usize = 32;
    let Some((end, _)) = text.char_indices().nth(MAX_CHARS) else {
        return text.to_owned();
    };
    let start = &text[..end];
    format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words))
}
