//! What authors bring from other tools: it works, or it gets a warning that shows our spelling.

use crate::harness::{Site, assert_has, assert_lacks};
use crate::math::{quietly, warns};

#[test]
fn yaml_front_matter_sets_what_toml_does_and_leaves_the_rest_to_templates() {
    let site = Site::with_lesson(
        "---\ntitle: 1984\ndescription: >\n  Two\n  lines é\norder: 2\ntags: [a, 7]\nages: 8-11\ndate: 2026-09-14\n\
         draft: False\nslug:\nlet:\n  n: '2 + 3'\nlayout: post\nauthors:\n  - name: A\n---\nIt is {{ n }}.",
    )
    .with("templates/footer.html", "{% if page.extra.layout %}[{{ page.extra.layout }} {{ page.extra.authors[0].name }} {{ page.tags[1] }}]{% endif %}");
    assert_lacks(&site.run("build").succeeds().err, &["warning"]);
    assert_has(
        &site.read("public/a/index.html"),
        &["<title>1984", "content=\"Two lines é\"", ">5</data>", "[post A 7]"],
    );
    assert_has(&quietly("---\n\nA rule, then: words.\n\n---"), &["<hr />"]);
    assert_lacks(&quietly("---\n---\nText."), &["<hr"]);
    warns("---\ntitel: A\n---", &["a.md:2:1", "did you mean `title`?"]);
}

#[test]
fn bad_yaml_is_refused_at_its_place() {
    for (yaml, place, cause) in [
        ("title: é: b", "a.md:2:", "bad YAML"),
        ("title: é\norder: soon", "a.md:3:8", "number"),
        ("title: a\ntitle: b", "a.md:3:1", "duplicate key"),
        ("title = \"A\"", "a.md:2:1", "put TOML between `+++` lines"),
        ("x: &a [1]\ny: *a", "a.md:3:4", "alias"),
    ] {
        Site::with_lesson(&format!("---\n{yaml}\n---\n")).run("build").exits(1, &[place, cause]);
    }
}

#[test]
fn task_lists_attributes_and_coloured_code_work() {
    let page = quietly(
        "Start.\n\n- [x] done\n- [ ] open\n\n## One {#first .wide}\n\n## Two {: .x data-a=\"$b$_c_\" }\n\n## Sets {x=1}\n\n\
         ![](p.svg){alt='A \"b\"\nc' width=50%} then ![d](p.svg){: width=\"60px\" .e}\n\n[word]{#term} [a](#term) [b](#one-first-wide)\n\n\
         ```{.python file=a}\nif x < 1: print(\"a\") # b\n```",
    );
    assert_has(
        &page,
        &[
            "disabled checked aria-label=\"Done\">done",
            "<h2 id=\"first\" class=\"wide\"><a href=\"#first\">One<span id=\"one\"></span>",
            "<h2 id=\"two\" class=\"x\" data-a=\"$b$_c_\"><a href=\"#two\">Two",
            "Sets {x=1}",
            "alt=\"A &quot;b&quot; c\" style=\"width:50%\" /> then <img",
            "alt=\"d\" class=\"e\" width=\"60\" />",
            "<span id=\"term\">word</span>",
            "class=\"language-python\"><span class=\"code-keyword\">if</span> x &lt; ",
            "<span class=\"code-comment\"># b",
        ],
    );
}

#[test]
fn an_alert_may_have_a_title_and_be_folded() {
    let site = Site::with_lesson(
        "> [!TIP] Corners *first*\n> There are {{ worked.marks }}.\n\n> [!note]- Answer\n> Eleven.\n\n\
         > [!example]+\n>\n> - Open.\n\nAfter.",
    );
    assert_has(
        &site.page(),
        &[
            "<p class=\"alert-title\">Corners <em>first</em></p>\n<p>There are <data",
            "</data>.</p>\n</div>",
            "<details class=\"alert note\"><summary class=\"alert-title\">Answer</summary>\n<p>Eleven.</p>\n</details>",
            " open><summary class=\"alert-title\">Example</summary>\n<ul>",
        ],
    );
    let index = site
        .tree("public/assets")
        .into_iter()
        .find(|(name, _)| name.starts_with("search"))
        .unwrap()
        .1;
    let index = String::from_utf8(index).unwrap();
    assert!(index.contains("After") && !index.contains("Eleven"));
}

#[test]
fn other_dialects_get_our_spelling() {
    for (markdown, spelling) in [
        ("??? hint \"Solution\"\n\n    Eight.", "[!NOTE]- Title"),
        ("!!! note\n    Mind.", "[!NOTE] Title"),
        ("::: {.callout-note}\nMind.\n:::", "[!NOTE] Title"),
        ("```{admonition} Mind\nIt.\n```", "[!NOTE] Title"),
        ("> [!RIDDLE]\n> What?", "[!NOTE] Title"),
        ("See [[My page#A b|this]].", "[this](My%20page.md#a-b)"),
        ("![[p.svg]]", "![words](p.svg)"),
        ("A ==big== one.", "<mark>big</mark>"),
        ("A %%secret%%.", "<!-- … -->"),
        ("A^[note].", "[^1]"),
        ("{% include a.html %}", "no template"),
        ("Text.\n{: .note}", "attributes"),
        ("```mermaid\na\n```", "picture.svg"),
    ] {
        warns(markdown, &[spelling]);
    }
    quietly(
        "??? is the missing number, if a==b or c==d. Take [[1, 2], [a, b]], `[[a]]` and 5%% of it.",
    );
}

#[test]
fn paths_in_raw_html_are_found_from_the_source_and_checked() {
    assert_has(
        &quietly(
            "<IMG\n  SRC=p.svg srcset='p.svg 1x, /p.svg 2x' style=\"background: url('p.svg')\">\n\n\
             <a href=\"b.md#b\">1</a> <a href=\"/b/\">2</a> <a href=\"../b/\">3</a> <img src=\"../p.svg?v=1\">\n\
             <a href=\"../search.html\">4</a> <a href=\"https://example.org/a.md\">5</a>\n\n<style>\na { fill: url(p.svg) }\n</style>\n\n\
             ```question\nask = '<video poster=\"p.svg\"></video>'\nanswer = 1\n```",
        ),
        &[
            "SRC=../p.svg srcset='../p.svg 1x, ../p.svg 2x' style=\"background: url(&#39;../p.svg&#39;)\"",
            "href=\"../b/index.html#b\">1",
            "href=\"../b/index.html\">2",
            "href=\"../b/\">3",
            "src=\"../p.svg?v=1\"",
            "https://example.org/a.md",
            "fill: url(../p.svg)",
            "poster=\"../p.svg\"",
        ],
    );
    warns("Text.\n\n<div>\n<img src=\"gone.png\">\n</div>", &["a.md:4:1", "`gone.png` is broken"]);
    warns("<a href=\"#gone\">A</a>", &["no such heading"]);
}

#[test]
fn markup_is_never_lost_or_shown_unnoticed() {
    let page = quietly(
        "A Bag<int>, <my-tag></my-tag> and <br>.\n\n```question\nask = 'Which?'\noptions = ['Bag<int>', 'Bag<text>']\nanswer = 'Bag<int>'\n```",
    );
    assert_has(&page, &["A Bag&lt;int&gt;, <my-tag></my-tag> and <br>.", "Bag&lt;text&gt;"]);
    warns("If a<b and c>d.", &["`<b>`, which is never closed", "\\<"]);
    warns("<div>\n\n    <img alt=\"\">\n\n</div>", &["a.md:3:", "shown as code"]);
    warns("<div id=\"a\"></div>\n## Lost", &["a.md:2:1", "leave a blank line"]);
    warns("<details>\nSee [this](b.md).\n</details>", &["a.md:2:", "leave a blank line"]);
}

#[test]
fn comments_are_left_out() {
    let page = quietly(
        "# A <!-- s1 -->\n\n<!--\n```question\nanswer = 's2'\n```\n-->\n\nOne <!-- s3\ns4 --> two.\n\n\
         <div>\n<!-- s5\n\ns6 -->\n</div>\n\nThree `<!-- kept -->`.\n\n```question\nask = 'Q <!-- s7 -->'\nanswer = 1\n```",
    );
    assert_has(&page, &["One  two.", "<p>Three", "kept"]);
    assert_lacks(&page, &["<!--", "s1", "s2", "s3", "s4", "s5", "s6", "s7"]);
    warns("Text <!-- a\n\nb -->", &["learners can read it"]);
    warns("<!-- a\n\nText.", &["never closed"]);
}

#[test]
fn a_heading_answers_to_githubs_id_too() {
    let page = quietly(
        "Go [a](#x²-and-½) [b](#x-and-) [c](#x-and--1) [d](#m).\n\n## x² and ½\n\n## x² and ½\n\n## m²\n\n## m",
    );
    assert_has(
        &page,
        &[
            "<h2 id=\"x²-and-½\">",
            "<span id=\"x-and-\">",
            "<span id=\"x-and--1\">",
            "<h2 id=\"m\">",
        ],
    );
    assert_eq!(page.matches("id=\"m\"").count(), 1);
}

#[test]
fn code_in_a_question_needs_a_longer_fence() {
    let inside = "question\nask = '''\n```python\n1\n```\n'''\nanswer = 5\n";
    Site::with_lesson(&format!("```{inside}```")).run("build").exits(1, &["longer fence: ````"]);
    assert_has(&quietly(&format!("````{inside}````")), &["language-python"]);
}

#[test]
fn names_that_mean_more_elsewhere_get_a_warning() {
    for (files, warning) in [
        (&["u/README.md"][..], "name it `index.md`"),
        (&["u/_index.md"], "name it `index.md`"),
        (&["aux.md"], "keeps for a device"),
        (&["COM1/a.png"], "keeps for a device"),
        (&["why?.md"], "with `?` in it"),
        (&["etc..md"], "ends in a dot"),
        (&["pics/a.png", "Pics/b.png"], "differ only in letter case"),
    ] {
        let site =
            files.iter().fold(Site::new(), |site, name| site.with(&format!("content/{name}"), "A"));
        site.run("build").exits(0, &["warning", warning]);
    }
    let site = Site::new()
        .with("content/README.md", "A")
        .with("content/index.md", "B")
        .with("content/auxiliary.md", "C");
    assert_lacks(
        &site.run("build --base-url https://example.org/año%20a/").succeeds().err,
        &["warning"],
    );
    assert_has(&site.read("public/sitemap.xml"), &["https://example.org/a%C3%B1o%20a/auxiliary/"]);
}

#[test]
fn broken_anchors_count_towards_the_cap_and_get_help_among_many() {
    let lesson: String =
        (0..500).map(|n| format!("## Part {n} here\n\n[a](#prat-{n}-here)\n\n")).collect();
    let run = Site::with_lesson(&lesson)
        .run("build")
        .exits(1, &["450 more errors", "did you mean `#part-49-here`?"]);
    assert_eq!(run.err.matches("no such heading").count(), 50);
}

#[test]
fn the_limits_on_nesting_are_as_stated() {
    for opening in ["", "[!TIP] A\n"] {
        let quotes = |count| {
            let marks = "> ".repeat(count);
            Site::with_lesson(&format!(
                "{marks}{opening}{}Deep.",
                if opening.is_empty() { "" } else { &marks }
            ))
        };
        quotes(64).run("build").succeeds();
        quotes(65).run("build").exits(1, &["64 quotes"]);
    }
    let folders = |count| Site::new().with(&format!("content/{}a.md", "f/".repeat(count)), "A");
    folders(32).run("build").succeeds();
    folders(33).run("build").exits(1, &["limit of 32"]);
}
