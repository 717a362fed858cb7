//! A site's languages, and which lessons each of them shows.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::Config;
use super::compile::Pages;
use super::page::FinishedPage;
use crate::base::build::names::quoted_list;
use crate::base::fault::Fault;
use crate::lesson::Lesson;
use crate::source::{At, Diagnostic, Named, paths};
use crate::theme::{DEFAULT_LANGUAGE, Theme, site_strings_of};

/// The longest part of a language tag, between its hyphens.
const MAX_SUBTAG_CHARS: usize = 8;
/// The languages, and then the scripts, that are written from right to left.
const RIGHT_TO_LEFT: &str = "ar arc ckb dv fa he iw ks ps sd syr ug ur yi adlm arab hebr nkoo thaa";
/// What some languages call themselves.
const OWN_NAMES: &str = "ar العربية, bn বাংলা, ca Català, cs Čeština, cy Cymraeg, da Dansk, \
    de Deutsch, el Ελληνικά, en English, es Español, fa فارسی, fi Suomi, fr Français, he עברית, \
    hi हिन्दी, hu Magyar, id Indonesia, it Italiano, ja 日本語, ko 한국어, nl Nederlands, no Norsk, \
    pl Polski, pt Português, ro Română, ru Русский, sv Svenska, sw Kiswahili, th ไทย, tr Türkçe, \
    uk Українська, ur اردو, vi Tiếng Việt, zh 中文";

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    /// The site's title in this language.
    pub title: Option<String>,
    /// Its description.
    pub description: Option<String>,
    /// What the switcher calls this language.
    name: Option<String>,
}

#[derive(Clone)]
pub struct Language {
    pub tag: String,
    pub name: String,
    /// Of the output, with its `/`. The first language has none.
    pub folder: String,
    pub translation: Translation,
}

/// A lesson, as one language shows it.
pub struct Assigned {
    pub lesson: Lesson,
    /// Its file's, without any language.
    pub name: String,
    /// Whether it stands in for a translation that is missing.
    pub is_fallback: bool,
}

impl Language {
    pub fn read_all(
        only: Option<At<String>>,
        list: Option<At<Vec<At<String>>>>,
        translations: Named<At<Translation>>,
    ) -> Result<Vec<Self>, Fault> {
        let default = At { value: DEFAULT_LANGUAGE.to_owned(), span: 0..0 };
        let tags = match (only, list) {
            (only, None) => vec![only.unwrap_or(default)],
            (_, Some(list)) if list.value.is_empty() => {
                return Err(list.fault("this list is empty"));
            }
            (Some(only), Some(list)) if only.value != list.value[0].value => {
                let fault = only.fault("this is not the first of `languages`");
                return Err(fault.help("with `languages`, leave `language` out"));
            }
            (_, Some(list)) => list.value,
        };
        let mut languages: Vec<Self> = Vec::new();
        for tag in tags {
            if languages.iter().any(|known| known.tag.eq_ignore_ascii_case(&tag.value)) {
                return Err(tag.fault("this language is listed twice"));
            }
            languages.push(Self::read(tag, languages.is_empty())?);
        }
        let tags: Vec<_> = languages.iter().map(|language| language.tag.clone()).collect();
        for (tag, translation) in translations.0 {
            let language = &mut languages[tag.keyword("language", &tags)?];
            language.name = translation.value.name.clone().unwrap_or(language.name.clone());
            language.translation = translation.value;
        }
        Ok(languages)
    }

    fn read(tag: At<String>, is_first: bool) -> Result<Self, Fault> {
        if !tag.value.split('-').all(is_subtag) {
            return Err(tag.fault("`language` is a tag such as \"en\", \"es\" or \"pt-BR\""));
        }
        let tag = tag.value;
        let (first, rest) = tag.split_once('-').unwrap_or((&tag, ""));
        let name = match own_name(first) {
            Some(name) if rest.is_empty() => name.to_owned(),
            Some(name) => format!("{name} ({rest})"),
            None => tag.clone(),
        };
        let folder = if is_first { String::new() } else { format!("{tag}/") };
        Ok(Self { tag, name, folder, translation: Translation::default() })
    }

    /// A script in the tag counts for more than its language.
    pub fn direction(&self) -> &'static str {
        const SCRIPT_CHARS: usize = 4;
        let tag = self.tag.to_lowercase();
        let script = tag.split('-').skip(1).find(|part| part.len() == SCRIPT_CHARS);
        let telling = script.or(tag.split('-').next());
        if RIGHT_TO_LEFT.split(' ').any(|known| Some(known) == telling) { "rtl" } else { "ltr" }
    }

    pub fn lack_of_strings(&self, theme: &Theme) -> Option<Diagnostic> {
        if theme.has_strings {
            return None;
        }
        let message = format!(
            "there are no strings for the language `{}`, so buttons and messages are in English",
            self.tag
        );
        let help = format!("translate the theme's `en.toml` in `{}`", site_strings_of(&self.tag));
        Some(Diagnostic::new(Config::FILE, message).help(help).into_warning())
    }
}

fn own_name(tag: &str) -> Option<&'static str> {
    let mut names = OWN_NAMES.split(", ").filter_map(|entry| entry.split_once(' '));
    names.find(|(known, _)| known.eq_ignore_ascii_case(tag)).map(|(_, name)| name)
}

fn is_subtag(part: &str) -> bool {
    (1..=MAX_SUBTAG_CHARS).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric())
}

/// The lessons of each language. One with no translation is shown as it is.
pub fn assign(
    lessons: Vec<Lesson>,
    config: &Config,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Vec<Assigned>> {
    let mut assigned: Vec<Vec<Assigned>> = config.languages.iter().map(|_| Vec::new()).collect();
    for lesson in lessons {
        let (language, name) = match config.has_language_list {
            true => language_of(&lesson.text.name, &config.languages, problems),
            false => (0, lesson.text.name.clone()),
        };
        assigned[language].push(Assigned { lesson, name, is_fallback: false });
    }
    let (originals, others) = assigned.split_first_mut().expect("a site has a language");
    for translations in others {
        let indexes: HashMap<_, _> =
            translations.iter().enumerate().map(|(index, it)| (it.name.clone(), index)).collect();
        for original in originals.iter() {
            match indexes.get(&original.name) {
                Some(&index) => inherit(&mut translations[index].lesson, &original.lesson),
                None => {
                    let (lesson, _) = Lesson::parse(original.lesson.text.clone());
                    translations.push(Assigned {
                        lesson,
                        name: original.name.clone(),
                        is_fallback: true,
                    });
                }
            }
        }
    }
    assigned
}

/// The index of a file's language, and its name without that.
fn language_of(
    name: &str,
    languages: &[Language],
    problems: &mut Vec<Diagnostic>,
) -> (usize, String) {
    let stem = paths::without_extension(name, "md").expect("a lesson is a Markdown file");
    let Some((original, tag)) = stem.rsplit_once('.') else { return (0, name.to_owned()) };
    if let Some(index) = languages.iter().position(|it| it.tag.eq_ignore_ascii_case(tag)) {
        return (index, format!("{original}{}", &name[stem.len()..]));
    }
    if own_name(tag).is_some() {
        let message = format!("`{tag}` is not in `languages`, so this is a page of its own");
        problems.push(Diagnostic::new(name, message).help("add it in `site.toml`").into_warning());
    }
    (0, name.to_owned())
}

/// A translation has its original's address and progress, and is no more open than that is.
fn inherit(translation: &mut Lesson, original: &Lesson) {
    let (own, first) = (&mut translation.settings, &original.settings);
    own.id.clone_from(&first.id);
    own.slug.clone_from(&first.slug);
    own.order = own.order.or(first.order);
    own.draft |= first.draft;
    own.gated |= first.gated;
    own.labels.date = own.labels.date.take().or(first.labels.date.clone());
    own.labels.ages = own.labels.ages.or(first.labels.ages);
}

/// A warning for each translation whose learners would not share all their progress.
pub fn differing_exercises(all: &[Pages]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let (first, others) = all.split_first().expect("a site has a language");
    if others.is_empty() {
        return warnings;
    }
    let originals: HashMap<_, _> = first.iter().map(|(node, page)| (&node.name, page)).collect();
    for (node, page) in others.iter().flat_map(Pages::iter) {
        let Some(original) = originals.get(&node.name) else { continue };
        let is_sound = |page: &FinishedPage| !crate::source::has_errors(&page.problems);
        let mut ids = [ids_only_in(original, page), ids_only_in(page, original)].concat();
        ids.sort_unstable();
        ids.dedup();
        if !ids.is_empty() && !node.is_fallback && is_sound(page) && is_sound(original) {
            let message = format!(
                "these exercises differ from those of `{}`: {}",
                node.name,
                quoted_list(&ids)
            );
            let help =
                "progress is shared where the id, the puzzle and the right answer are the same";
            warnings.push(Diagnostic::new(&node.source, message).help(help).into_warning());
        }
    }
    warnings
}

fn ids_only_in<'p>(page: &'p FinishedPage, other: &FinishedPage) -> Vec<&'p str> {
    let keys: HashSet<_> = other.exercises.iter().map(|it| (&it.key, it.is_required)).collect();
    let own = page.exercises.iter().filter(|it| !keys.contains(&(&it.key, it.is_required)));
    own.map(|exercise| exercise.id.as_str()).collect()
}
