//! Reads the strings: English, then the site's language, then the site's own `strings.toml`.

use super::layers::{Layers, SITE_STRINGS};
use crate::base::fault::Fault;
use crate::base::words::{Words, next_placeholder};
use crate::fixture::genre;
use crate::kinds;
use crate::source::{At, Diagnostic, Flat, Table, Text};

/// The language that has every string, and that a site is in unless it names another.
pub const DEFAULT_LANGUAGE: &str = "en";
/// Keys that start so are a theme's own, for its templates.
const CUSTOM_PREFIX: &str = "custom.";

/// Strings that nothing here shows any more. A site may still set them, or use them in a template.
const RETIRED: &str = include_str!("retired.toml");

/// For commands that need no site.
pub fn english() -> Words {
    load(&Layers::built_in(), DEFAULT_LANGUAGE).expect("the default theme's strings are valid")
}

pub fn load(layers: &Layers, language: &str) -> Result<Words, Vec<Diagnostic>> {
    let files = files_in_order(layers, language);
    let (english_file, other_files) = files.split_first().expect("the default theme has English");
    let mut english = read(english_file)?;
    english.extend(read(&Text::new("(default theme) retired.toml", RETIRED))?);
    let english: Words = without_places(english).collect();

    let mut replacements = Vec::new();
    for file in other_files {
        let strings = read(file)?;
        let faults: Vec<_> =
            strings.iter().filter_map(|(key, string)| check(key, string, &english).err()).collect();
        if !faults.is_empty() {
            return Err(file.errors(faults));
        }
        replacements.extend(without_places(strings));
    }
    if replacements.is_empty() {
        return Ok(english);
    }
    let originals = english.iter().map(|(key, string)| (key.to_owned(), string.to_owned()));
    Ok(originals.chain(replacements).collect())
}

/// For `pt-BR`: each layer's `en.toml`, `pt.toml` and `pt-br.toml`, and then the site's own.
fn files_in_order<'a>(layers: &'a Layers, language: &str) -> Vec<&'a Text> {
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
        if key.value.starts_with(CUSTOM_PREFIX) {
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
