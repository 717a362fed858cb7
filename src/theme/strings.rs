//! Reads the strings: English, then the site's language, then the site's own `strings.toml`.

use super::layers::Layers;
use crate::base::fault::Fault;
use crate::base::words::{Words, next_placeholder};
use crate::source::{At, Diagnostic, Flat, Table, Text};

/// For commands that need no site.
pub fn english() -> Words {
    load(&Layers::built_in(), "en").unwrap_or_default()
}

pub fn load(layers: &Layers, language: &str) -> Result<Words, Vec<Diagnostic>> {
    let language = language.to_lowercase();
    let mut names = vec!["en", language.split('-').next().unwrap_or_default(), &language];
    names.dedup();
    let named = |name| {
        layers
            .folder("strings/")
            .filter(move |(file, _)| file.to_lowercase() == format!("{name}.toml"))
    };
    let mut files = names
        .into_iter()
        .flat_map(named)
        .chain(layers.folder("strings.toml"))
        .map(|(_, text)| text);
    let plain = |(key, text): (At<String>, At<String>)| (key.value, text.value);
    let mut strings: Vec<_> =
        files.next().map_or(Ok(Vec::new()), read)?.into_iter().map(plain).collect();
    let english: Words = strings.iter().cloned().collect();
    let built_in = strings.len();
    for text in files {
        let own = read(text)?;
        let faults: Vec<_> =
            own.iter().filter_map(|(key, string)| check(key, string, &english)).collect();
        if !faults.is_empty() {
            return Err(text.errors(faults));
        }
        strings.extend(own.into_iter().map(plain));
    }
    Ok(if strings.len() == built_in { english } else { strings.into_iter().collect() })
}

fn read(text: &Text) -> Result<Flat, Vec<Diagnostic>> {
    Table::parse(&text.content)
        .map_err(Vec::from)
        .and_then(Table::into_flat)
        .map_err(|faults| text.errors(faults))
}

fn placeholders(mut string: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some((_, placeholder, rest)) = next_placeholder(string) {
        names.extend(placeholder.split('|').next());
        string = rest;
    }
    names
}

/// Keys under `custom` are a theme's own, for its templates.
fn check(key: &At<String>, string: &At<String>, english: &Words) -> Option<Fault> {
    let original = english.get(&key.value);
    if original == key.value {
        let keys: Vec<_> = english.iter().map(|(key, _)| key).collect();
        return (!key.value.starts_with("custom."))
            .then(|| Fault::unknown(key.span.clone(), "string", &key.value, &keys));
    }
    let valid = placeholders(original);
    let unknown = placeholders(&string.value).into_iter().find(|name| !valid.contains(name))?;
    Some(Fault::unknown(string.span.clone(), "placeholder", unknown, &valid))
}
