//! Gathers a lesson's words for the site's search, leaving out whatever could give an answer away:
//! facts, embeds, questions, folded HTML, and the sections of a gated lesson.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::FrontMatter;
use super::prose::FACT_START;

/// The text under one heading.
#[derive(Default)]
pub struct Passage {
    pub anchor: String,
    pub heading: String,
    pub text: String,
}

pub struct Searchable {
    passages: Vec<Passage>,
    is_gated: bool,
    is_in_fact: bool,
    /// `<details>` elements that are open here.
    folds: usize,
}

impl Searchable {
    pub fn new(settings: &FrontMatter) -> Self {
        let is_gated = settings.gated;
        Self { passages: vec![Passage::default()], is_gated, is_in_fact: false, folds: 0 }
    }

    pub fn start_section(&mut self, anchor: &str, heading: &str) {
        self.passages.push(Passage {
            anchor: anchor.to_owned(),
            heading: heading.to_owned(),
            text: String::new(),
        });
    }

    pub fn add(&mut self, event: &Event) {
        let text = match event {
            Event::InlineHtml(html) if html.starts_with(FACT_START) => {
                self.is_in_fact = true;
                "…"
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                self.is_in_fact = false;
                self.folds = (self.folds + html.matches("<details").count())
                    .saturating_sub(html.matches("</details").count());
                return;
            }
            Event::Text(text) | Event::Code(text) if !self.is_in_fact => text,
            Event::InlineMath(_) | Event::DisplayMath(_) => "…",
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => return,
            Event::SoftBreak | Event::HardBreak | Event::End(_) | Event::Start(Tag::List(_)) => " ",
            _ => return,
        };
        let is_hidden = self.folds > 0 || (self.is_gated && self.passages.len() > 1);
        if let Some(passage) = self.passages.last_mut().filter(|_| !is_hidden) {
            passage.text.push_str(text);
        }
    }

    pub fn finish(self) -> Vec<Passage> {
        self.passages
    }
}
