//! Changing the look and the language of a site.

use crate::harness::{Site, assert_has, assert_lacks, between};

const LESSON: &str = "```puzzle\nuse = \"worked\"\nshow = \"builder\"\n```\n";

fn asset(site: &Site, stem: &str) -> (String, String) {
    let (name, bytes) =
        site.tree("public/assets").into_iter().find(|(name, _)| name.starts_with(stem)).unwrap();
    (name, String::from_utf8(bytes).unwrap())
}

#[test]
fn a_site_replaces_one_file_and_the_assets_name_follows() {
    let site = Site::with_lesson(LESSON);
    site.page();
    let (before, css) = asset(&site, "styles-");
    assert_has(&css, &["only-certificate"]);
    site.write("styles/print.css", "/* Replaced. */");
    site.write("styles/mine.css", ":root { --accent: teal; }");
    site.write(
        "templates/puzzle.html",
        "<div class=\"own {{ kind }}\" id=\"{{ id }}\">{{ content }}</div>",
    );
    assert_has(&site.page(), &["<div class=\"own marked-squares\"", "data-checker"]);
    let (after, css) = asset(&site, "styles-");
    assert_ne!(before, after);
    assert_lacks(&css, &["only-certificate"]);
    assert!(css.trim_end().ends_with("teal; }"));
    assert_has(&site.read("public/a/index.html"), &[&after]);
}

#[test]
fn a_named_theme_lies_between_the_site_and_the_default() {
    let site = Site::with_lesson("Text.")
        .with("site.toml", "title = \"T\"\ntheme = \"plain\"")
        .with(
            "themes/plain/templates/header.html",
            "<header>{{ say(key=\"custom.motto\") }}</header>",
        )
        .with("themes/plain/templates/footer.html", "<footer>theme</footer>")
        .with("themes/plain/strings/en.toml", "custom.motto = \"Think\"")
        .with("themes/plain/static/font.txt", "font")
        .with("templates/footer.html", "<footer>site</footer>");
    site.run("build").succeeds();
    assert_has(
        &site.read("public/a/index.html"),
        &["<header>Think</header>", "<footer>site</footer>", "<main"],
    );
    assert_eq!(site.read("public/font.txt"), "font");
    site.edit("site.toml", "plain", "plane");
    site.run("build").exits(1, &["site.toml:2:9", "did you mean `plain`?"]);
}

#[test]
fn a_mistake_in_a_template_or_a_string_names_its_place_once() {
    let site = Site::with_lesson("Text.").with("templates/footer.html", "\n{{ page.titel }}");
    assert_eq!(
        site.run("build").exits(1, &["templates/footer.html:2:"]).err.matches("error").count(),
        1
    );
    Site::new()
        .with("templates/footer.html", "{% if %}")
        .run("build")
        .exits(1, &["templates/footer.html:1:"]);
    Site::new()
        .with("strings.toml", "tools.hnit = \"x\"")
        .run("build")
        .exits(1, &["strings.toml:1:", "`tools.hint`"]);
    Site::new()
        .with("strings.toml", "list.of = \"{prat}\"")
        .run("build")
        .exits(1, &["unknown placeholder `prat`"]);
}

#[test]
fn the_translation_is_whole_and_a_site_can_reword_it() {
    let english = crate::strings::of_language("en");
    let mut spanish = crate::strings::of_language("es");
    // A genre's English is in its own file, so the genres' tests compare those.
    spanish.retain(|key, _| !key.starts_with("genre."));
    assert_eq!(english.keys().collect::<Vec<_>>(), spanish.keys().collect::<Vec<_>>());
    let names = |text: &str| -> std::collections::BTreeSet<_> {
        between(text, "{", "}")
            .into_iter()
            .filter(|name| !name.contains('|'))
            .map(str::to_owned)
            .collect()
    };
    english.iter().for_each(|(key, text)| assert_eq!(names(text), names(&spanish[key]), "{key}"));

    let site = Site::with_lesson(LESSON)
        .with("site.toml", "title = \"T\"\nlanguage = \"es-MX\"")
        .with("strings.toml", "tools.undo = \"Ups\"");
    let page = site.page();
    assert_has(&page, &[&spanish["marked-squares.builder.begin"], ">Ups<"]);
    assert_lacks(&page, &[&english["marked-squares.builder.begin"]]);
    assert_has(&site.read("public/a/index.html"), &["lang=\"es-MX\""]);
}
