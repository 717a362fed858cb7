//! The site around the lessons: order, drafts, images, the sitemap and assets.

use crate::harness::{Site, assert_has, assert_lacks, between};

#[test]
fn pages_follow_the_folders_in_the_authors_order() {
    let site = Site::new()
        .with("content/unit/lesson-10.md", "")
        .with("content/unit/lesson-9.md", "## One\n\n## Two")
        .with("content/unit/start.md", "+++\norder = 1\ntitle = \"Begin\"\nslug = \"go\"\n+++")
        .with("content/zoo.md", "+++\norder = -1\n+++");
    site.run("build").succeeds();
    let order = ["zoo/", "unit/", "unit/go/", "unit/lesson-9/", "unit/lesson-10/"]
        .map(|page| format!("{page}index.html"));
    assert_eq!(
        between(between(&site.read("public/index.html"), "<main", "</main>")[0], "href=\"", "\""),
        order
    );
    assert_has(
        &site.read("public/unit/index.html"),
        &["<h1 id=\"top\">Unit</h1>", "href=\"go/index.html\">Begin"],
    );
    assert_has(
        &site.read("public/unit/lesson-9/index.html"),
        &[
            "rel=\"prev\" href=\"../go/index.html\"",
            "rel=\"next\" href=\"../lesson-10/index.html\"",
            "<li><a href=\"#two\">Two",
            "href=\"../index.html\">Unit",
        ],
    );
}

#[test]
fn a_draft_is_nowhere_until_it_is_asked_for() {
    let site = Site::with_lesson("Text.").with("content/b.md", "+++\ndraft = true\n+++\n# Secret");
    site.run("build --base-url https://example.org").succeeds();
    assert!(site.tree("public").iter().all(|(name, bytes)| !name.starts_with("b/")
        && !String::from_utf8_lossy(bytes).contains("Secret")));
    site.write("content/a.md", "[x](b.md)");
    site.run("build").exits(1, &["leads to a draft"]);
    site.run("build --drafts").succeeds();
    assert_has(&site.read("public/b/index.html"), &["This is a draft."]);
}

#[test]
fn files_beside_lessons_are_published_but_fixtures_and_answers_are_not() {
    let site = Site::with_lesson("![A cat](cat.png) [data](data.json) ![logo](/logo.svg)")
        .with("content/cat.png", "cat")
        .with("content/data.json", "{}")
        .with("content/answer.json", "{}")
        .with("static/logo.svg", "<svg/>")
        .with("static/.nojekyll", "");
    assert_has(&site.page(), &["src=\"../cat.png\" alt=\"A cat\"", "src=\"../logo.svg\""]);
    let names: Vec<_> = site
        .tree("public")
        .into_keys()
        .filter(|name| !name.starts_with("assets/") && !name.ends_with(".html"))
        .collect();
    assert_eq!(names, [".nojekyll", ".puzzlepress-manifest", "cat.png", "data.json", "logo.svg"]);
}

#[test]
fn a_base_url_brings_the_sitemap_and_link_previews() {
    let site = Site::new().with("content/a b.md", "+++\ndescription = \"Q & A\"\n+++");
    site.run("build").succeeds();
    assert!(!site.path("public/sitemap.xml").exists());
    assert_lacks(&site.read("public/a b/index.html"), &["og:"]);
    site.run("build --base-url https://example.org/x").succeeds();
    assert_eq!(
        between(&site.read("public/sitemap.xml"), "<loc>", "<"),
        ["https://example.org/x/", "https://example.org/x/a%20b/"]
    );
    assert_has(
        &site.read("public/a b/index.html"),
        &[
            "og:url\" content=\"https://example.org/x/a%20b/\"",
            "og:description\" content=\"Q &amp; A\"",
        ],
    );
    assert_has(&site.read("public/404.html"), &["href=\"/x/index.html\""]);
    site.run("build --base-url example.org").exits(2, &["whole address"]);
}

#[test]
fn an_image_makes_a_large_link_preview() {
    let site = Site::new().with("static/cards/my card.png", "picture");
    site.run("build --base-url https://example.org/x").succeeds();
    assert_has(&site.read("public/index.html"), &["twitter:card\" content=\"summary\""]);
    assert_lacks(&site.read("public/index.html"), &["og:image"]);

    site.write("site.toml", "title = \"T\"\nimage = \"cards/my card.png\"");
    site.run("build --base-url https://example.org/x").succeeds();
    let page = site.read("public/index.html");
    assert_eq!(
        between(&page, "og:image\" content=\"", "\""),
        ["https://example.org/x/cards/my%20card.png"]
    );
    assert_eq!(between(&page, "twitter:card\" content=\"", "\""), ["summary_large_image"]);
    assert_eq!(site.read("public/cards/my card.png"), "picture");

    site.run("build").succeeds();
    assert_lacks(&site.read("public/index.html"), &["og:image", "twitter:card"]);
}

#[test]
fn an_image_that_would_not_be_published_is_an_error() {
    let site = Site::new().with("static/card.png", "picture").with("content/a.png", "picture");
    for (image, help) in [
        ("crad.png", "did you mean `card.png`?"),
        ("Card.png", "did you mean `card.png`?"),
        ("static/card.png", "did you mean `card.png`?"),
        ("../content/a.png", "put the picture in `static/`"),
        ("https://example.org/card.png", "put the picture in `static/`"),
        ("", "put the picture in `static/`"),
    ] {
        site.write("site.toml", format!("title = \"T\"\nimage = \"{image}\""));
        let message = format!("there is no file `{image}` in `static/`");
        site.run("build").exits(1, &["site.toml:2:9", &message, help]);
    }
}

#[test]
fn the_search_index_gives_away_no_answer() {
    let site = Site::with_lesson(
        "Findable {{ practice.combinations }}.\n\n<details>\n\nFolded.\n\n</details>\n\n\
         ```question\nask = \"Asked?\"\nanswer = 987\nhint = \"Hinted.\"\nexplain = \"Explained.\"\n```\n",
    );
    site.run("build").succeeds();
    let (_, index) = site
        .tree("public/assets")
        .into_iter()
        .find(|(name, _)| name.starts_with("search-"))
        .unwrap();
    let index = String::from_utf8(index).unwrap();
    assert_has(&index, &["Findable"]);
    assert_lacks(&index, &["335", "Folded", "987", "Hinted", "Explained"]);
}
