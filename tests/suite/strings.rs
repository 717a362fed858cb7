//! The strings file against the code that uses it.

use std::collections::BTreeMap;

use crate::harness::{read_repository, repository, tree};

/// A language's strings, by dotted key.
pub fn of_language(language: &str) -> BTreeMap<String, String> {
    fn flatten(table: &toml::Table, prefix: &str, strings: &mut BTreeMap<String, String>) {
        for (key, value) in table {
            match value {
                toml::Value::Table(inner) => flatten(inner, &format!("{prefix}{key}."), strings),
                _ => {
                    _ = strings.insert(format!("{prefix}{key}"), value.as_str().unwrap().to_owned())
                }
            }
        }
    }
    let mut strings = BTreeMap::new();
    flatten(
        &read_repository(&format!("themes/default/strings/{language}.toml")).parse().unwrap(),
        "",
        &mut strings,
    );
    strings
}

#[test]
fn every_key_in_the_code_has_a_string_and_every_string_is_used() {
    let strings = of_language("en");
    let folders = ["src", "themes/default/scripts", "themes/default/templates"];
    let code: String = folders
        .iter()
        .flat_map(|folder| tree(&repository(folder)))
        .filter(|(name, _)| !name.ends_with(".wasm"))
        .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
        .collect();
    let is_key = |text: &&str| {
        let Some((section, rest)) = text.split_once('.') else { return false };
        let is_plain = rest.chars().all(|c| c.is_ascii_lowercase() || "-.".contains(c));
        let is_file = ["html", "json", "svg", "toml", "md"].contains(&rest);
        is_plain
            && !is_file
            && !rest.is_empty()
            && strings.keys().any(|key| key.starts_with(&format!("{section}.")))
    };
    let missing: Vec<_> =
        code.split('"').filter(is_key).filter(|key| !strings.contains_key(*key)).collect();
    assert_eq!(missing, [""; 0]);
    // Some keys are put together from a family and a name.
    let is_used = |key: &String| {
        let name = key.rsplit('.').next().unwrap().trim_end_matches("-text");
        [key, name, &name.replace('-', "_")]
            .iter()
            .any(|text| code.contains(&format!("\"{text}\"")))
            || name == "incomplete"
    };
    assert_eq!(
        strings.keys().filter(|key| !is_used(key)).collect::<Vec<_>>(),
        Vec::<&String>::new()
    );
}
