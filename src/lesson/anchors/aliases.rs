//! The ids that other tools give to a heading. A link to one of those works here too.

use std::collections::HashMap;
use std::iter;

use unicode_normalization::UnicodeNormalization;

use super::slug;

#[derive(Default)]
pub struct Aliases {
    /// How often GitHub has given out each id.
    counts: HashMap<String, usize>,
}

impl Aliases {
    /// `words` are the heading's, with its formulas as they are typed. `whole` has its attributes too.
    pub fn of(&mut self, words: &str, whole: &str) -> Vec<String> {
        let kept: String = words.chars().filter(|c| !is_dropped_by_github(*c)).collect();
        // The letter keeps a space at either end.
        let padded = slug(&format!("x{kept}x"));
        let base = padded[1..padded.len() - 1].to_owned();
        let count = self.counts.entry(base.clone()).or_default();
        let github = if *count == 0 { base } else { format!("{base}-{count}") };
        *count += 1;
        let mkdocs =
            github.split('-').filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
        let mut ids = vec![github, mkdocs, slug(whole)];
        ids.retain(|id| !id.is_empty());
        ids
    }
}

/// Numbers that are no digits, such as `²` and `½`.
fn is_dropped_by_github(character: char) -> bool {
    let is_plain =
        || iter::once(character).nfkd().eq([character]) || ('０'..='９').contains(&character);
    !character.is_ascii() && character.is_numeric() && !character.is_alphabetic() && !is_plain()
}
