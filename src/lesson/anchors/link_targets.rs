//! Judges the `#anchor` of a link, once the page that it leads to is rendered.

use std::collections::BTreeMap;

use super::lookalikes::Cause;
use crate::lesson::Link;
use crate::source::{Diagnostic, nearest};

/// The places on one page that a link can lead to.
#[derive(Default)]
pub struct LinkTargets {
    pub(super) ids: Vec<String>,
    /// These are no targets, but the first release let a link to one pass.
    pub(super) false_ids: BTreeMap<String, Cause>,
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
        let Some(cause) = self.false_ids.get(&anchor.id) else {
            return Some(problem);
        };
        let id = &anchor.id;
        problem.message = format!("the link to `#{id}` leads nowhere: {}", cause.explanation());
        if problem.help.is_none() {
            problem.help = Some(format!("put `<a id=\"{id}\"></a>` where it should lead"));
        }
        Some(problem.into_warning())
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
