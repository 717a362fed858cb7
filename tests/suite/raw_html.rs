//! What the author's own HTML means for links, heading ids, facts and the search.

use crate::harness::{Site, assert_has, assert_lacks, between};

/// Builds a site of one lesson, which must succeed, and gives all that was reported.
#[track_caller]
fn report(site: &Site) -> String {
    let run = site.run("build").succeeds();
    run.out + &run.err
}

/// The ids of a lesson's `##` headings.
#[track_caller]
fn heading_ids(markdown: &str) -> Vec<String> {
    let page = Site::with_lesson(markdown).page();
    between(&page, "<h2 id=\"", "\"").into_iter().map(str::to_owned).collect()
}

#[track_caller]
fn search_index(markdown: &str) -> String {
    let site = Site::with_lesson(markdown);
    site.run("build").succeeds();
    let mut assets = site.tree("public/assets").into_iter();
    let (_, index) = assets.find(|(name, _)| name.starts_with("search-")).unwrap();
    String::from_utf8(index).unwrap()
}

#[test]
fn an_id_is_a_link_target_however_it_is_spelt() {
    for html in [
        "<div id=\"x\"></div>",
        "<DIV ID = 'x'></DIV>",
        "<div id=x></div>",
        "<div\nid=x\nclass=y></div>",
        "<div class=\"y\"id=\"x\"></div>",
        "<div\tid=\"&#120;\"></div>",
        "Text <span\nid =\n\"x\">here</span>.",
        "> Text <span\n> id=\"x\">here</span>.",
        "- <div\n\tid=\"x\"></div>",
        "<A NAME=x></A>",
        "<!-- id=\"x\" --><p ID=x>",
        "<script>'<!--'</script><p id=\"x\">",
        "<textarea id=\"x\"></textarea>",
        "<noscript><p id=\"x\"></p></noscript>",
        "<svg><title/><g id=\"x\"/></svg>",
        "<div title=\"never closed\n\nText.\n\n<p id=\"x\">",
        "![A <script> tag](https://example.org/a.png) <b id=\"x\">b</b>",
        "Text[^1].\n\n[^1]: A <b id=\"x\">note</b>.",
        "# Title <a id=\"x\"></a>",
    ] {
        let site = Site::with_lesson(&format!("{html}\n\n[Link](#x)\n"));
        assert!(!report(&site).contains("warning"), "{html}");
    }
    let said = report(&Site::with_lesson("[^1]: A <script> tag.\n\n<p id=\"x\">\n\n[Link](#x)\n"));
    assert_has(&said, &["`<script>`, which is never closed"]);
    assert_eq!(said.matches("warning").count(), 1);
}

#[test]
fn a_link_to_a_false_id_is_a_warning_that_names_the_cause() {
    let in_comment = "that id is inside a comment";
    let in_raw_text = "that id is in the text of a script";
    let in_text = "that id is only text";
    let other_id = "a browser reads a different id in that tag";
    for (html, cause) in [
        ("<!-- <p id=\"x\"> -->", in_comment),
        ("<!--\n\n<p id=\"x\">\n\n-->", in_comment),
        ("Text <!-- a\n<b id=\"x\"> --> here.", in_comment),
        ("<div><!--\n\nText <b id=\"x\">here</b>.\n\n<div>--></div>", in_comment),
        ("<input name=\"x\">", "`name` makes a link target only on `<a>`"),
        ("<script>\n\nlet p = '<p id=\"x\">';\n</script>", in_raw_text),
        ("<STYLE>/* <p id=\"x\"> */</STYLE>", in_raw_text),
        ("Text <textarea>*a* <b id=\"x\"></textarea>", in_raw_text),
        ("<p title='an id=\"x\"'>", "that id is inside the value of another attribute"),
        ("<p>Write id=\"x\" here.</p>", in_text),
        ("<p></p id=\"x\">", in_text),
        ("![<b id=\"x\">](https://example.org/a.png)", in_text),
        ("<p id=\"x y\">", other_id),
        ("<p id=\"y\" id=\"x\">", other_id),
    ] {
        let site = Site::with_lesson(html).with("content/b.md", "\n[Link](a.md#x)\n");
        let message = format!("warning: the link to `#x` leads nowhere: {cause}");
        let report = report(&site);
        assert!(report.contains(&message), "{html}\n{report}");
        assert_has(&report, &["content/b.md:2:1"]);
    }
}

#[test]
fn a_link_that_never_passed_is_still_an_error() {
    for html in ["<p data-id=\"x\">", "<!-- <p ID='x'> -->", "<input NAME=x>", "<p id=\"X\">"] {
        let site = Site::with_lesson(&format!("{html}\n\n[Link](#x)\n"));
        site.run("build").exits(1, &["error: the link to `#x` is broken"]);
    }
}

#[test]
fn headings_keep_the_ids_that_worked() {
    let headings = "\n\n## Intro\n\n## Intro\n";
    for (html, ids) in [
        ("<p id=\"intro\">", ["intro-1", "intro-2"]),
        ("<!-- <p id=\"intro\"> -->", ["intro-1", "intro-2"]),
        ("<p ID='intro'>", ["intro-0", "intro-1"]),
        ("<a NAME='intro'></a>", ["intro", "intro-1"]),
        ("<p data-id=\"intro\">", ["intro", "intro-1"]),
    ] {
        assert_eq!(heading_ids(&format!("{html}{headings}")), ids, "{html}");
    }
    let site = Site::with_lesson(&format!("<input name=\"intro\">{headings}\n[Link](#intro)\n"));
    assert_has(&report(&site), &["leads nowhere", "did you mean `#intro-1`?"]);
}

#[test]
fn a_headings_own_id_clashes_only_with_a_real_one() {
    let rest = "\n\n## Heading {#x}\n\n[Link](#x)\n";
    let site = Site::with_lesson(&format!("<!-- <p id=\"x\"> -->{rest}"));
    assert_lacks(&report(&site), &["warning"]);
    let site = Site::with_lesson(&format!("<p ID='x'>{rest}"));
    assert_has(&report(&site), &["warning: the id `x` is already used"]);
    let site = Site::with_lesson(&format!("<p id=\"x\">{rest}"));
    site.run("build").exits(1, &["error: the id `x` is already used"]);
}

#[test]
fn only_real_folds_hide_text_from_the_search() {
    for html in [
        "<!-- <details> -->",
        "<!--\n<details>\n-->",
        "<details-x>",
        "<p title=\"<details>\">",
        "<script>\n'<details>'\n</script>",
        "Text <textarea><details></textarea>",
        "![<details>](https://example.org/a.png)",
        "</details>\n<DETAILS></DETAILS\n>",
    ] {
        assert!(search_index(&format!("{html}\n\nFindable.\n")).contains("Findable"), "{html}");
    }
    for (before, after) in [
        ("<DETAILS>", "</DETAILS>"),
        ("<details\nopen>", "</details>"),
        ("</details><details>", "</details>"),
        ("<details>\n<!-- </details> -->", "</details>"),
        ("<details>\n</details-x>", "</details>"),
        ("<details><details></details>", "</details>"),
        ("<noscript><details>", "</details></noscript>"),
        ("<div><!--\n\n<details>", "</details> --></div>"),
        ("Text <script>", "Text </script>"),
    ] {
        let index = search_index(&format!("{before}\n\nSecret.\n\n{after}\n\nFindable.\n"));
        assert!(index.contains("Findable") && !index.contains("Secret"), "{before}\n{index}");
    }
}

#[test]
fn the_authors_own_data_element_is_no_fact() {
    let index = search_index("A <data value=\"3\">trio</data> of {{ worked.marks }} marks.\n");
    assert_has(&index, &["A trio of … marks."]);
}

#[test]
fn facts_are_filled_in_everywhere_but_in_comments() {
    let site = Site::with_lesson(
        "<!--\n{{ no.such }} {{ worked.marks }}\n--><p>A {{ worked.marks }}</p>\n\n\
         <!-- {{ no.such }} --><p>B {{ worked.marks }}</p>\n\n\
         <p id=\"c-{{ worked.marks }}\">C <!-- {{ no.such }} --></p>\n\n[Link](#c-3)\n",
    );
    assert_lacks(&report(&site), &["warning"]);
    assert_has(&site.page(), &["A 3<", "B 3<", "\"c-3\""]);
    assert_lacks(&site.page(), &["no.such"]);
    Site::with_lesson("<p>{{ worked.nothing }}</p>\n").run("build").exits(1, &["a.md:1:14"]);
}

#[test]
fn facts_near_comments_stop_no_site_that_built() {
    let site = Site::with_lesson("<!-- a --><p>{{ worked.nothing }}</p>\n");
    assert_has(&report(&site), &["warning: unknown fact `nothing`", "a.md:1:24"]);
    assert_has(&site.page(), &["<p>{{ worked.nothing }}</p>"]);
    let site = Site::with_lesson("<!--\n<p id=\"c-{{ worked.marks }}\">\n-->\n\n[Link](#c-3)\n");
    assert_has(&report(&site), &["`#c-3` leads nowhere: that id is inside a comment"]);
}

#[test]
fn a_comment_does_not_make_a_caption_a_paragraph() {
    let site = Site::with_lesson("```puzzle\nuse = 'worked'\ncaption = 'A <!-- <p> --> b'\n```\n");
    let page = site.page();
    assert_has(&page, &[">A  b<"]);
    assert_lacks(&page, &["<p> A"]);
}
