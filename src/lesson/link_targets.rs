//! Judges the `#anchor` of a link, once the page that it leads to is rendered.

use super::Link;
use crate::source::{Diagnostic, nearest};

/// The places on one page that a link can lead to.
#[derive(Default)]
pub struct LinkTargets {
    pub(super) ids: Vec<String>,
}

impl LinkTargets {
    /// What is wrong with `link`, which leads to this page, if anything is.
    pub fn check(&self, link: &Link) -> Option<Diagnostic> {
        let anchor = link.anchor.as_ref()?;
        if self.ids.contains(&anchor.id) {
            return None;
        }
        let mut problem = anchor.place.clone();
        problem.help = self.suggestion(&anchor.id);
        Some(problem)
    }

    /// Help that names the id nearest to `wanted`, if one is close.
    fn suggestion(&self, wanted: &str) -> Option<String> {
        // The order settles a tie, so it must be the same in every run.
        let mut ids: Vec<&String> = self.ids.iter().collect();
        ids.sort();
        let near = nearest(wanted, &ids)?;
        Some(format!("did you mean `#{near}`?"))
    }
}
