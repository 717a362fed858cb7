//! What Markdown turns into.

use std::collections::HashSet;

use crate::harness::{Site, WORKED, assert_has, assert_lacks, between};

#[test]
fn facts_are_filled_in_prose_but_not_in_code() {
    let site = Site::with_lesson(
        "# All {{ worked.candidates }}\n\nA {{ practice.combinations }}, B {{practice.rarest}}, C {{ practice.position.reference.side_sum }},\n\
         D {{ \"other unit/my_first_board\".solutions }}, E {{\nworked.unique }}, F \\{{ worked.solutions }}, G `{{ worked.nothing }}`.\n\n\
         ```toml\nx = {{ y.z }}\n```\n\n![{{ worked.marks }} marks](https://example.org/a.png)\n\n<b title=\"{{ worked.width }}\">wide</b>\n",
    ).with("content/other unit/my_first_board.toml", WORKED);
    assert_has(
        &site.page(),
        &[
            "A <data value=\"13335840\">13,335,840</data>",
            "B <data value=\"B2\">B2<",
            "C <data value=\"27\">27<",
            "D <data value=\"1\">1<",
            "E <data value=\"true\">yes<",
            "F {{ worked.solutions }}",
            "<code>{{ worked.nothing }}</code>",
            "x = {{ y.z }}",
            "alt=\"3 marks\"",
            "<b title=\"6\">",
        ],
    );
    assert_has(&site.read("public/a/index.html"), &["<title>All 9 · Test</title>"]);
}

#[test]
fn math_becomes_mathml_and_takes_only_whole_facts() {
    let page = Site::with_lesson("$x^{{2}}$ and $\\frac{{{ worked.candidates }}}{2}$\n\n$$\\sqrt{{ worked.combinations }}$$\n").page();
    assert_has(
        &page,
        &[
            "<msup><mi>x</mi><mn>2</mn></msup>",
            "<mfrac><mn>9</mn><mn>2</mn></mfrac>",
            "<math display=\"block\"><msqrt><mn>24</mn>",
        ],
    );
}

#[test]
fn prices_in_dollars_are_not_math() {
    let page = Site::with_lesson(
        "It costs $5 and $10, or $5-$10, or **$3**/**$4**.\n\nOr 5$/6$, but $2x$ is math.\n",
    )
    .page();
    assert_has(
        &page,
        &[
            "It costs $5 and $10, or $5-$10, or <strong>$3</strong>/<strong>$4</strong>.</p>\n<p>Or 5$/6$, but <math>",
        ],
    );
    assert_eq!(page.matches("<math").count(), 1);
}

#[test]
fn tables_footnotes_alerts_and_heading_links_work() {
    let page = Site::with_lesson(
        "## Día 1: go!\n\n[^n]: A *note*.\n\nText[^n] again[^N].\n\n## Día 1: go!\n\n### Own {#mine}\n\n> [!WARNING]\n> Careful.\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n",
    ).page();
    assert_has(
        &page,
        &[
            "<h2 id=\"día-1-go\"><a href=\"#día-1-go\">Día 1: go!</a></h2>",
            "<h2 id=\"día-1-go-1\">",
            "<h3 id=\"mine\"><a href=\"#mine\">Own</a>",
            "<p class=\"alert-title\">Warning</p>",
            "<th class=\"right\">b</th>",
            "<td class=\"right\">2</td>",
            "<li id=\"note-1\">",
        ],
    );
    assert_eq!(page.matches("href=\"#note-1\"").count(), 2);
    assert!(page.find("A <em>note</em>") > page.find("</table>"));
}

#[test]
fn embeds_work_in_lists_and_quotes_and_never_share_an_id() {
    let block = |prefix: &str| {
        ["```puzzle", "use = \"worked\"", "show = \"builder\"", "```"]
            .map(|line| format!("{prefix}{line}\n"))
            .concat()
    };
    let site = Site::with_lesson(&format!(
        "## Worked builder\n\n{}\n1. First\n{}\n{}",
        block(""),
        block("   "),
        block("> ")
    ));
    let page = site.page();
    assert_has(between(&page, "<li>First", "</ol>")[0], &["data-checker=\"marked-squares\""]);
    assert_has(
        between(&page, "<blockquote>", "</blockquote>")[0],
        &["<svg class=\"figure\"", "aria-label=\"A board 6 cells wide"],
    );
    let whole = site.read("public/a/index.html");
    for values in [between(&whole, " id=\"", "\""), between(&whole, " data-key=\"", "\"")] {
        assert!(values.len() >= 3);
        assert_eq!(values.iter().collect::<HashSet<_>>().len(), values.len(), "{values:?}");
    }
}

#[test]
fn progress_keys_depend_on_meaning_and_never_change() {
    let lesson = "```puzzle\nuse = \"worked\"\nshow = \"builder\"\n```\n```puzzle\nuse = \"worked\"\nshow = \"worked\"\n```\n\
                  ```question\nid = \"q\"\nask = \"How many?\"\nanswer = \"{{ worked.solutions }}\"\n```\n\
                  ```question\nask = \"Which?\"\noptions = [\"a\", \"b\"]\nanswer = \"b\"\n```\n";
    let site = Site::with_lesson(lesson);
    let keys = |site: &Site| between(&site.page(), " data-key=\"", "\"").join(" ");
    // Learners' saved progress is filed under these. A release that changes one loses their work.
    let released =
        "worked-builder:48064dfbd1 worked-worked:11cdfb5499 q:7ff6a5b6e1 question:3c2beb8394";
    assert_eq!(keys(&site), released);
    site.write(
        "content/a.md",
        format!(
            "```puzzle\nuse = \"practice\"\n```\n{}",
            lesson.replace("How many?", "{{ practice.marks }}?")
        ),
    );
    site.edit("content/worked.toml", "Three squares", "Retitled");
    site.edit("content/worked.toml", "\"W1\"", "\"Renamed\"");
    assert_eq!(keys(&site), released);
}

#[test]
fn links_are_relative_and_a_page_loads_only_what_it_needs() {
    let site = Site::with_lesson("[b](unit/b.md#part) [unit](unit/) [home](/) ![p](unit/a%20b.png) [s](/doc.pdf) <me@example.org>")
        .with("content/unit/b.md", "## Part\n\n[back](../a.md)\n```puzzle\nuse = \"../worked\"\nshow = \"builder\"\n```\n")
        .with("content/unit/a b.png", "png")
        .with("static/doc.pdf", "pdf");
    assert_has(
        &site.page(),
        &[
            "href=\"../unit/b/index.html#part\"",
            "href=\"../unit/index.html\"",
            "href=\"../index.html\"",
            "src=\"../unit/a%20b.png\"",
            "href=\"../doc.pdf\"",
            "mailto:me@",
        ],
    );
    assert_lacks(&site.read("public/a/index.html"), &["<script"]);
    assert_has(
        &site.read("public/unit/b/index.html"),
        &["href=\"../../a/index.html\"", "<script src=\"../../assets/script-"],
    );
    let names = site.tree("public").into_keys().collect::<Vec<_>>().join(" ");
    assert_has(&names, &["unit/a b.png", "assets/marked-squares-"]);
    assert_lacks(&names, &[".toml", ".txt", ".md", "question-"]);
}

#[test]
fn sections_with_exercises_are_missions() {
    let question = "```question\nask = \"One?\"\nanswer = 1\n```\n";
    let optional = "```question\nask = \"One?\"\nanswer = 1\noptional = true\n```\n";
    let page =
        Site::with_lesson(&format!("## A\n{question}## B\n{optional}## C\n### Deeper\n{question}"))
            .page();
    assert_eq!(
        between(&page, "<p class=\"mission-label\">", "\"><a"),
        ["Mission 1 of 2</p>\n<h2 id=\"a", "Mission 2 of 2</p>\n<h2 id=\"c"]
    );
}
