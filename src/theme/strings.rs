//! Reads the strings: English, then the site's language, then the site's own `strings.toml`.

use super::layers::{Layers, SITE_STRINGS, site_strings_of};
use super::plurals::{self, Plurals};
use crate::base::fault::Fault;
use crate::base::words::{PLURAL_TABLE, Words, next_placeholder};
use crate::fixture::genre;
use crate::kinds;
use crate::source::{At, Diagnostic, Flat, Table, Text};

/// The language that has every string, and that a site is in unless it names another.
pub const DEFAULT_LANGUAGE: &str = "en";
/// Keys that start so are a theme's own, for its templates.
const CUSTOM_PREFIX: &str = "custom.";

/// Strings that nothing here shows any more. A site may still set them, or use them in a template.
const RETIRED: &str = include_str!("retired.toml");

/// One of a site's languages.
#[derive(Clone, Copy)]
pub struct Tongue<'a> {
    pub tag: &'a str,
    /// The site's `strings.toml` is in its first. The others get only its `custom` keys.
    pub is_first: bool,
    pub is_right_to_left: bool,
}

/// For commands that need no site.
pub fn english() -> Words {
    let language = Tongue { tag: DEFAULT_LANGUAGE, is_first: true, is_right_to_left: false };
    load(&Layers::built_in(), language).expect("the default theme's strings are valid")
}

pub fn load(layers: &Layers, language: Tongue) -> Result<Words, Vec<Diagnostic>> {
    let files = files_in_order(layers, language.tag);
    let plurals = Plurals::of(language.tag);
    let (english_file, other_files) = files.split_first().expect("the default theme has English");
    let mut english = read(english_file)?;
    english.extend(read(&Text::new("(default theme) retired.toml", RETIRED))?);
    let english: Words = without_places(english).collect();

    let mut replacements = Vec::new();
    for file in other_files {
        let mut faults = Vec::new();
        for (key, string) in read(file)? {
            if file.name == SITE_STRINGS && !language.is_first && !is_custom(&key.value) {
                continue;
            }
            match check(&key, &string, &english).and_then(|()| plurals.spell_out(&string)) {
                Ok(string) => replacements.push((key.value, string)),
                Err(fault) => faults.push(fault),
            }
        }
        if !faults.is_empty() {
            return Err(file.errors(faults));
        }
    }
    if replacements.iter().any(|(_, string)| plurals::are_used_in(string)) {
        replacements.push((PLURAL_TABLE.to_owned(), plurals.table()));
    }
    if replacements.is_empty() && !language.is_right_to_left {
        return Ok(english);
    }
    let originals = english.iter().map(|(key, string)| {
        let kept =
            if language.is_right_to_left { left_to_right(string) } else { string.to_owned() };
        (key.to_owned(), kept)
    });
    Ok(originals.chain(replacements).collect())
}

/// An English phrase, isolated. Among right-to-left text, "0 of 2 done" would read "of 2 done 0".
fn left_to_right(string: &str) -> String {
    let is_phrase =
        string.trim() == string && string.contains([' ', ':']) && !string.contains('\n');
    if is_phrase { format!("\u{2066}{string}\u{2069}") } else { string.to_owned() }
}

fn is_custom(key: &str) -> bool {
    key.starts_with(CUSTOM_PREFIX)
}

/// Whether any file translates a string into this language, or it is English.
pub fn has_any(layers: &Layers, language: Tongue) -> bool {
    let english =
        files_in_order(layers, DEFAULT_LANGUAGE).len() - layers.under(SITE_STRINGS).count();
    let files = files_in_order(layers, language.tag).into_iter().skip(english);
    let own = files.filter(|file| language.is_first || file.name != SITE_STRINGS);
    let mut strings = own.flat_map(read).flatten();
    let is_english = language.tag.to_lowercase().split('-').next() == Some(DEFAULT_LANGUAGE);
    is_english || strings.any(|(key, _)| !is_custom(&key.value))
}

/// For `pt-BR`: each layer's `en.toml`, `pt.toml` and `pt-br.toml`, and then the site's own.
fn files_in_order<'a>(layers: &'a Layers, language: &str) -> Vec<&'a Text> {
    let own_file = site_strings_of(language);
    let language = language.to_lowercase();
    let without_region = language.split_once('-').map_or(language.as_str(), |(first, _)| first);
    let mut tags = vec![DEFAULT_LANGUAGE, without_region, &language];
    tags.dedup();

    let mut files = Vec::new();
    for tag in tags {
        let wanted = format!("{tag}.toml");
        for (name, text) in layers.under("strings/") {
            if name.to_lowercase() == wanted {
                files.push(text);
            }
        }
    }
    files.extend(layers.under(SITE_STRINGS).map(|(_, text)| text));
    files.extend(layers.under("strings.").map(|(_, text)| text).filter(|it| it.name == own_file));
    files
}

fn read(file: &Text) -> Result<Flat, Vec<Diagnostic>> {
    let table = Table::parse(&file.content).map_err(|fault| file.error(fault))?;
    table.into_flat().map_err(|faults| file.errors(faults))
}

fn without_places(strings: Flat) -> impl Iterator<Item = (String, String)> {
    strings.into_iter().map(|(key, string)| (key.value, string.value))
}

/// A string must replace an English one, and use only the placeholders of that one.
fn check(key: &At<String>, string: &At<String>, english: &Words) -> Result<(), Fault> {
    if key.value.starts_with(genre::strings::PREFIX) {
        // The English of these is in the genres' own files.
        return genre::strings::check(key, string, kinds::ALL);
    }
    let original = english.get(&key.value);
    // A missing string shows as its key.
    if original == key.value {
        if is_custom(&key.value) {
            return Ok(());
        }
        let keys: Vec<_> = english.iter().map(|(key, _)| key).collect();
        return Err(Fault::unknown(key.span.clone(), "string", &key.value, &keys));
    }
    let valid = placeholder_names(original);
    for name in placeholder_names(&string.value) {
        if !valid.contains(&name) {
            return Err(Fault::unknown(string.span.clone(), "placeholder", name, &valid));
        }
    }
    Ok(())
}

fn placeholder_names(string: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut rest = string;
    while let Some((_, placeholder, after)) = next_placeholder(rest) {
        names.push(placeholder.split_once('|').map_or(placeholder, |(name, _forms)| name));
        rest = after;
    }
    names
}
