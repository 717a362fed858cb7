//! A site in several languages, and each language's direction and plurals.

use crate::harness::{Site, assert_has, assert_lacks, between};

fn question(ask: &str, answer: u8) -> String {
    format!("```question\nid = 'q'\nask = '{ask}'\nanswer = {answer}\n```\n")
}

fn bilingual() -> Site {
    Site::new()
        .with(
            "site.toml",
            "title = 'T'\nlanguages = ['en', 'es']\nbase_url = 'https://example.org/'",
        )
        .with(
            "content/a.md",
            format!("+++\nid = 'first'\n+++\n# Cats\n[b](b.md)\n{}", question("How many?", 2)),
        )
        .with(
            "content/a.es.md",
            format!("# Gatos\n[b](b.md) ![](c.png)\n{}", question("¿Cuántos?", 2)),
        )
        .with("content/b.md", "# Dogs\n[a](a.md#cats)")
        .with("content/c.png", "")
}

#[test]
fn a_translation_shares_its_originals_progress_and_files() {
    let site = bilingual();
    site.run("build").succeeds();
    site.run("check --strict").succeeds();
    let [english, spanish] =
        ["a", "es/a"].map(|page| site.read(&format!("public/{page}/index.html")));
    for attribute in ["data-key=\"", "data-lesson=\""] {
        assert_eq!(between(&english, attribute, "\""), between(&spanish, attribute, "\""));
    }
    assert_has(
        &spanish,
        &["<html lang=\"es\"", "Comprobar", "\"../b/index.html\"", "\"../../c.png\""],
    );
    assert_has(&english, &["hreflang=\"es\" href=\"https://example.org/es/a/\"", ">Español<"]);
    assert_has(
        &spanish,
        &["hreflang=\"en\" href=\"https://example.org/a/\"", "../../es/search.html"],
    );
    assert!(!site.tree("public").keys().any(|path| path.contains("a.es")));
}

#[test]
fn a_page_with_no_translation_falls_back_and_says_so() {
    let site = bilingual();
    site.run("build").succeeds();
    let page = site.read("public/es/b/index.html");
    assert_has(&page, &["no está traducida", "<main id=\"main\" lang=\"en\"", "Dogs"]);
    assert_lacks(&page, &["<link rel=\"alternate\" hreflang=\"es\""]);
    let sitemap = site.read("public/sitemap.xml");
    assert!(sitemap.contains("/es/a/") && !sitemap.contains("/es/b/"));
}

#[test]
fn each_language_has_a_search_of_its_own() {
    let site = bilingual();
    site.run("build").succeeds();
    for (folder, word, other) in [("", "Cats", "Gatos"), ("es/", "Gatos", "Cats")] {
        let page = site.read(&format!("public/{folder}search.html"));
        let index = site.read(&format!("public/{}", between(&page, "data-indexes=\"", "\"")[0]));
        assert!(index.contains(word) && !index.contains(other), "{index}");
    }
}

#[test]
fn a_translation_with_other_exercises_gets_a_warning() {
    let site = bilingual().with("content/a.es.md", question("¿Cuántos?", 3));
    site.run("check").exits(0, &["these exercises differ from those of `content/a.md`: `q`"]);
}

#[test]
fn without_the_list_a_dotted_name_is_an_ordinary_page() {
    let site = Site::new().with("content/a.es.md", "# A");
    site.run("check --strict").succeeds();
    site.run("build").succeeds();
    assert!(site.tree("public").contains_key("a.es/index.html"));
}

#[test]
fn a_language_with_no_strings_gets_a_warning_and_its_direction() {
    for (tag, is_rtl) in [("ar", true), ("fr", false), ("az-Arab", true), ("ks-Deva", false)] {
        let site = Site::new().with("site.toml", format!("title = 'T'\nlanguage = '{tag}'"));
        site.run("build").exits(0, &[&format!("no strings for the language `{tag}`")]);
        assert_eq!(site.read("public/index.html").contains("dir=\"rtl\""), is_rtl, "{tag}");
        site.write(&format!("strings.{tag}.toml"), "[page]\nnext = 'x'");
        site.run("check --strict").succeeds();
    }
}

/// The forms are those of Unicode's own chart of plural rules.
#[test]
fn plurals_follow_cldr_and_two_forms_go_as_before() {
    let counts = [0, 1, 2, 5, 11, 21, 22, 101, 111, 1003];
    let calls = counts.map(|count| format!("{{{{ say(key=\"custom.n\", n={count}) }}}}")).concat();
    for (tag, forms, wanted) in [
        ("ru", "one:1|few:F|many:M|other:O", "M1FMM1F1MF"),
        ("pl", "1|F|M", "M1FMMMFMMF"),
        ("ar", "0|1|2|F|M|O", "012FMMMOMF"),
        ("fr", "one:1|other:O", "11OOOOOOOO"),
        ("fr", "1|O", "O1OOOOOOOO"),
    ] {
        let site = Site::new()
            .with("site.toml", format!("title = 'T'\nlanguage = '{tag}'"))
            .with("strings.toml", format!("[custom]\nn = '{{n|{forms}}}'"))
            .with("templates/footer.html", format!("<footer>{calls}</footer>"));
        site.run("build").succeeds();
        assert_eq!(between(&site.read("public/index.html"), "<footer>", "<")[0], wanted, "{tag}");
    }
    let site = Site::new().with("strings.toml", "[custom]\nn = '{n|a|b|c}'");
    site.run("build").exits(1, &["plural forms are only: one, other"]);
}
