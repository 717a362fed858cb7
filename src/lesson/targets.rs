//! What each path in a site's sources has become.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use crate::source::Suggester;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// This file of the output.
    Output(String),
    Draft,
    Fixture,
}

#[derive(Default)]
pub struct Targets {
    /// By path from the site's root.
    pub by_source: HashMap<String, Target>,
    outputs: OnceLock<HashSet<String>>,
    suggester: OnceLock<Suggester>,
}

impl Targets {
    pub fn new(by_source: HashMap<String, Target>) -> Self {
        Self { by_source, ..Self::default() }
    }

    /// `static/` is published beside the content, so its files can be named as if they were there.
    pub fn find(&self, source: &str) -> Option<&Target> {
        if let Some(target) = self.by_source.get(source) {
            return Some(target);
        }
        let within_content = source.strip_prefix("content/")?;
        self.by_source.get(&format!("static/{within_content}"))
    }

    /// Whether a source becomes this file of the output.
    pub fn has_output(&self, path: &str) -> bool {
        let output_of = |target: &Target| match target {
            Target::Output(output) => Some(output.clone()),
            Target::Draft | Target::Fixture => None,
        };
        self.outputs
            .get_or_init(|| self.by_source.values().filter_map(output_of).collect())
            .contains(path)
    }

    pub fn sources_like(&self, source: &str) -> Vec<&str> {
        self.suggester
            .get_or_init(|| Suggester::new(self.by_source.keys().cloned()))
            .candidates(source)
    }
}
