//! The list of a site's lessons and exercises, by which learners' work is judged and scored.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::compile::Pages;
use crate::lesson::Exercise;
use crate::source::paths;

#[derive(Default, Serialize)]
pub struct Catalogue {
    pub title: String,
    /// In reading order, and the first language first.
    pub lessons: Vec<Listing>,
}

#[derive(Serialize)]
pub struct Listing {
    /// Names it in saved progress.
    pub key: String,
    pub title: String,
    /// Of its page, from the top of the site.
    pub url: String,
    /// A translation has only those that its original lacks.
    pub exercises: Vec<Exercise>,
    #[serde(skip)]
    pub page: PageFacts,
}

/// What packages and the teacher's page need of a page.
pub struct PageFacts {
    pub address: String,
    /// Its address without its language.
    pub place: String,
    pub source: String,
    /// The output's paths: of its own files, and of those that it links to.
    pub files: Vec<String>,
    pub links: BTreeSet<String>,
}

impl Catalogue {
    pub(super) fn of(all: &[Pages]) -> Self {
        let mut lessons = Vec::new();
        let mut known: HashMap<&str, BTreeSet<&str>> = HashMap::new();
        for (node, page) in all.iter().flat_map(Pages::iter) {
            let known = known.entry(&node.key).or_default();
            let exercises = page.exercises.iter().filter(|exercise| known.insert(&exercise.key));
            lessons.push(Listing {
                key: node.key.clone(),
                title: node.title.clone(),
                url: paths::url_encoded(&node.output).into_owned(),
                exercises: exercises.cloned().collect(),
                page: PageFacts {
                    address: node.address.clone(),
                    place: node.place.clone(),
                    source: node.source.clone(),
                    files: page.files.iter().map(|file| file.path.clone()).collect(),
                    links: page.links.iter().map(|link| link.output.clone()).collect(),
                },
            });
        }
        Self { title: all[0].renderer.config.title.clone(), lessons }
    }
}
