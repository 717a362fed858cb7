//! The strings file against the code that uses it.

use std::collections::{BTreeMap, BTreeSet};

use crate::harness::{read_repository, repository, tree};
use crate::tokens::{self, File};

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

/// The string literals of Rust files, apart from those of their tests.
fn rust_literals(files: &[File]) -> BTreeSet<String> {
    let mut literals = BTreeSet::new();
    for file in tokens::without_tests(files) {
        for token in tokens::flatten(&file.tokens) {
            let quoted = token.text.trim_start_matches('r').trim_matches('#');
            let text = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            literals.extend(text.map(str::to_owned));
        }
    }
    literals
}

/// The text without anything from an `open` to the next `close`.
fn without(mut text: &str, open: &str, close: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once(open) {
        kept.push_str(before);
        kept.push('\n');
        text = rest.split_once(close).map_or("", |(_, after)| after);
    }
    kept + text
}

/// What lies between any quote and the next of its sort. Quotes nest, as in `id="{{ f("a") }}"`.
fn quoted_texts(code: &str) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for quote in ['"', '\'', '`'] {
        if let [_, between @ .., _] = &code.split(quote).collect::<Vec<_>>()[..] {
            texts.extend(between.iter().map(|text| text.to_string()));
        }
    }
    texts
}

/// Prettier puts a space before each `//` comment that does not start its line.
fn script_literals(script: &str) -> BTreeSet<String> {
    let indented = format!(" {}", script.replace('\n', "\n "));
    quoted_texts(&without(&without(&indented, "/*", "*/"), " //", "\n"))
}

fn template_literals(template: &str) -> BTreeSet<String> {
    quoted_texts(&without(template, "{#", "#}"))
}

fn literals_in_the_code() -> BTreeSet<String> {
    let mut literals = rust_literals(&tokens::files_in("src"));
    for folder in ["src", "themes/default/scripts"] {
        for (name, bytes) in tree(&repository(folder)) {
            if name.ends_with(".js") {
                literals.extend(script_literals(str::from_utf8(&bytes).unwrap()));
            }
        }
    }
    for bytes in tree(&repository("themes/default/templates")).values() {
        literals.extend(template_literals(str::from_utf8(bytes).unwrap()));
    }
    literals
}

/// Whether it is lower-case names joined by dots, and is no file name, TOML key, selector or other tool's name.
fn is_key_shaped(literal: &str) -> bool {
    const EXTENSIONS: [&str; 15] = [
        "css", "csv", "db", "html", "ini", "js", "json", "md", "svg", "toml", "txt", "wasm",
        "xhtml", "xml", "yml",
    ];
    const OTHER_THINGS: [&str; 9] = [
        "colouring.colours",
        "colouring.rules_out",
        "entity.name",
        "keyword.operator",
        "support.function",
        "min_side.black",
        "min_side.white",
        "section.mission",
        "section.mission.done",
    ];
    let Some((_, last)) = literal.rsplit_once('.') else { return false };
    literal.split('.').all(is_name)
        && !EXTENSIONS.contains(&last)
        && !OTHER_THINGS.contains(&literal)
        && !literal.starts_with("cmi.")
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
}

#[test]
fn every_string_is_named_in_the_code_by_its_whole_key() {
    let literals = literals_in_the_code();
    let unused: Vec<_> =
        of_language("en").into_keys().filter(|key| !literals.contains(key)).collect();
    assert!(unused.is_empty(), "no literal in the code is one of {unused:#?}");
}

#[test]
fn every_key_in_the_code_has_a_string() {
    let strings = of_language("en");
    let missing: Vec<_> = literals_in_the_code()
        .into_iter()
        .filter(|literal| is_key_shaped(literal) && !strings.contains_key(literal))
        .collect();
    assert!(missing.is_empty(), "en.toml lacks {missing:#?}");
}

/// Only the messages about an answer file, which `verify` prints in a terminal, may quote code.
#[test]
fn no_string_that_a_learner_reads_has_a_backtick() {
    for language in ["en", "es"] {
        for (key, text) in of_language(language) {
            let is_about_a_file = key.split('.').rev().nth(1) == Some("answer");
            assert!(is_about_a_file || !text.contains('`'), "{language}: {key}");
        }
    }
}

#[test]
fn a_key_in_a_comment_or_a_test_or_in_parts_does_not_count() {
    let rust = r#"
        /// "no.documentation"
        fn f() { say!(words, "yes.rust"); /* "no.block" */ format!("no.{part}"); } // "no.line"
        #[cfg(test)]
        mod inline { const KEY: &str = "no.inline"; }
        #[cfg(test)]
        mod tests;
        const KEY: &str = r"yes.after-tests";
    "#;
    let script = "// \"no.line\"\n/** `no.block` */ f(`${say(\"yes.script\")}`); // 'no.end'";
    let template = "{# \"no.comment\" #}<a href=\"a.html\" title=\"{{ say(key=\"yes.page\") }}\">";
    let files = [
        File::parse("a/mod.rs", rust),
        File::parse("a/tests.rs", "const KEY: &str = \"no.file\";"),
    ];
    let keys: Vec<_> =
        [rust_literals(&files), script_literals(script), template_literals(template)]
            .into_iter()
            .flatten()
            .filter(|literal| is_key_shaped(literal))
            .collect();
    assert_eq!(keys, ["yes.after-tests", "yes.rust", "yes.script", "yes.page"]);
}
