//! Judges the `#anchor` of a link, once the page that it leads to is rendered.

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

use super::lookalikes::Cause;
use crate::base::fault::Fault;
use crate::lesson::links::Anchor;
use crate::source::{Severity, Suggester, nearest};

/// The places on one page that a link can lead to.
#[derive(Default)]
pub struct LinkTargets {
    pub(super) ids: HashSet<String>,
    /// These are no targets, but the first release let a link to one pass.
    pub(super) false_ids: BTreeMap<String, Cause>,
    pub(super) suggester: OnceLock<Suggester>,
}

impl LinkTargets {
    pub fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    /// What is wrong with the anchor of a link to this page, if anything is.
    pub fn check(&self, anchor: &Anchor, wants_help: bool) -> Option<(Severity, Fault)> {
        let id = &anchor.id;
        if self.has(id) {
            return None;
        }
        let help = wants_help.then(|| self.suggestion(id)).flatten();
        let span = anchor.span.clone();
        let Some(cause) = self.false_ids.get(id) else {
            let message = format!("the link to `#{id}` is broken: there is no such heading");
            return Some((anchor.severity, Fault { span, message, help }));
        };
        let fault =
            Fault::new(span, format!("the link to `#{id}` leads nowhere: {}", cause.explanation()));
        let help =
            help.unwrap_or_else(|| format!("put `<a id=\"{id}\"></a>` where it should lead"));
        Some((Severity::Warning, fault.help(help)))
    }

    /// Help that names the id nearest to `wanted`, if one is close.
    fn suggestion(&self, wanted: &str) -> Option<String> {
        let suggester = self.suggester.get_or_init(|| Suggester::new(self.ids.iter().cloned()));
        Some(format!("did you mean `#{}`?", nearest(wanted, &suggester.candidates(wanted))?))
    }
}
