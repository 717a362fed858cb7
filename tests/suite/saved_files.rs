//! Files as people, editors and systems really save them.

use crate::errors::{fixture_fails, lesson_fails};
use crate::harness::{Site, WORKED, assert_has};

const LESSON: &str = "+++\ntitle = \"Café\"\n+++\n\n## Один\n\nIt has {{ worked.candidates }}.\n\n\
    ```puzzle\nuse = \"worked\"\nshow = \"builder\"\n```\n\n\
    ```question\nask = \"\"\"\nTwo\nlines?\"\"\"\nanswer = true\n```\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn other_ways_to_save_the_same_text_give_the_same_site() {
    let build = |save: fn(&str) -> Vec<u8>| {
        let site = Site::empty()
            .with("site.toml", save("title = \"Тест\"\n"))
            .with("strings.toml", save("[tools]\nhint = \"Pista\"\n"))
            .with("styles/own.css", save("p {\n  color: red;\n}\n"))
            .with("templates/footer.html", save("<footer>\n{{ site.title }}\n</footer>\n"))
            .with("content/a.md", save(LESSON))
            .with("content/worked.toml", save(WORKED));
        site.run("build").succeeds();
        (site.tree("public"), site.tree("audits"))
    };
    let clean = build(|text| text.into());
    let ways: [fn(&str) -> Vec<u8>; 7] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace("+++\ntitle", "\n \n+++\ntitle").into(),
        |text| text.replace("+++\n", "+++  \t\n").replace("```\n", "```  \n").into(),
        |text| {
            let keywords =
                ["black", "white", "builder", "marked-squares", "```puzzle", "```question"];
            keywords
                .iter()
                .fold(text.to_owned(), |text, word| text.replace(word, &word.to_uppercase()))
                .into()
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        assert!(build(way) == clean, "way {index}");
    }
}

#[test]
fn names_may_have_spaces_accents_and_other_scripts() {
    // The folder is spelt as macOS stores it, and the links as a keyboard types them.
    let site = Site::with_lesson(
        "[x](<año 1/урок 一.md#введение>) {{ \"año 1/доска\".candidates }} ![y](año%201/é.png)",
    )
    .with("content/an\u{303}o 1/урок 一.md", "## Введение\n\n{{ доска.solutions }}")
    .with("content/an\u{303}o 1/доска.toml", WORKED)
    .with("content/an\u{303}o 1/é.png", "picture");
    assert_has(
        &site.page(),
        &[
            "href=\"../a%C3%B1o%201/%D1%83%D1%80%D0%BE%D0%BA%20%E4%B8%80/index.html#",
            ">9<",
            "%C3%A9.png",
        ],
    );
    assert_has(&site.read("public/año 1/урок 一/index.html"), &["<h1 id=\"top\">Урок 一</h1>"]);
    assert_eq!(site.read("public/año 1/é.png"), "picture");
    assert_has(&site.read("audits/año 1/доска.txt"), &["solutions: 1"]);
    site.run("check").succeeds();
}

#[cfg(unix)]
#[test]
fn litter_is_ignored() {
    let site = Site::with_lesson("Text.");
    site.run("build --output ../clean").succeeds();
    for folder in ["content", "static", "templates", "styles", "audits"] {
        for name in [
            "._a.md",
            ".DS_Store",
            ".a.md.swp",
            "a.md~",
            "#a.md#",
            "Thumbs.db",
            "~$a.md",
            "._x.toml",
            "._x.txt",
        ] {
            site.write(&format!("{folder}/{name}"), b"\0\x05\xff");
        }
        std::os::unix::fs::symlink("user@host.1234", site.path(&format!("{folder}/.#a.md")))
            .unwrap();
    }
    site.run("build").succeeds();
    assert!(site.tree("public") == site.tree("../clean"));
    site.run("check").succeeds();
}

#[test]
fn slips_get_a_message_with_the_cause_and_the_fix() {
    Site::new()
        .with("content/a.md", b"One\ncaf\xe9")
        .run("build")
        .exits(1, &["a.md:2:4", "not in the UTF-8 encoding", "save the file again"]);
    Site::new()
        .with("content/a.md", b"h\0i\0")
        .run("build")
        .exits(1, &["UTF-16 with no byte-order mark"]);
    fixture_fails("kind = “packing”", &["a.toml:1:8", "curly", "smart quotes"]);
    lesson_fails("```puzzle\nuse = \"worked”\n```", &["a.md:2:", "curly"]);
    lesson_fails("---\ntitle = 'Squares'\n---\n", &["a.md:2:1", "YAML", "`+++`"]);
    lesson_fails("+++\ntitle = \"x\"\n\nText", &["never closed", "`+++`"]);
    lesson_fails(
        "Text\n\n```puzzle\nuse = \"worked\"\n\nMore",
        &["a.md:3:1", "never closed", "end it with"],
    );
    lesson_fails(
        "```puzzle\nuse = \"worked\"\n\n```puzzle\nuse = \"worked\"\n```",
        &["a.md:1:1", "never closed"],
    );
    lesson_fails("So $1 + \\fraq{1}{2}$", &["a.md:1:9", "bad LaTeX", "did you mean `\\frac`?"]);
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_is_named() {
    for (link, target) in [("content/unit/again", ".."), ("content/unit/self.md", "self.md")] {
        let site = Site::new().with("content/unit/a.md", "Text.");
        std::os::unix::fs::symlink(target, site.path(link)).unwrap();
        site.run("build").exits(1, &[link, "makes a loop", "remove the link"]);
    }
}

#[test]
fn two_sources_for_one_output_path_are_both_named() {
    let slug = "+++\nslug = \"a\"\n+++\n";
    for (other, text, cause) in [
        ("content/a/index.md", "", "both be written"),
        ("content/b.md", slug, "both be written"),
        ("static/a/index.html", "", "both be written"),
        ("content/A/index.md", "", "only in letter case"),
        ("static/a", "", "needs as a folder"),
    ] {
        let site = Site::with_lesson("Text.").with(other, text);
        site.run("build").exits(1, &["content/a.md", other, cause, "rename"]);
    }
}

#[test]
fn a_no_break_space_after_the_hashes_still_makes_a_heading() {
    let page = |space| Site::with_lesson(&format!("#{space}Title\n\n##{space}Part\n")).page();
    assert_eq!(page("\u{a0}"), page(" "));
}

#[test]
fn slips_in_math_and_toml_are_explained() {
    let question = |lines: &str| format!("```question\nask = 'A'\n{lines}\n```\n");
    for (lesson, message) in [
        ("$25% \\times 80$".to_owned(), "write \\% for a percent sign"),
        ("Half is $\\frac{1}{2$.".to_owned(), "braces do not pair up"),
        ("$$\n\\frac{1}{2\n$$".to_owned(), "braces do not pair up"),
        ("$x^$".to_owned(), "mend the formula"),
        (question("answer = {{ worked.marks }}"), "answer = \"{{ worked.marks }}\""),
        (question("answer = 3/4"), "answer = \"3/4\""),
        (question("answer = 0,5"), "like 0.5 or 1000"),
        (question("answer = 1\nhint = 'It's odd'"), "an apostrophe ends"),
        (question("answer = 1\n[feedback]\n2 = 'No'\nhint = 'Odd'"), "above `[feedback]`"),
        (question("answer = [2, -2]"), "needs `options`"),
        ("[a](www.example.org)".to_owned(), "with https://"),
    ] {
        Site::with_lesson(&lesson).run("build").exits(1, &[message, "content/a.md:"]);
    }
}

#[test]
fn markup_that_would_show_as_text_gets_a_warning() {
    Site::with_lesson("A note.[^1]").run("build").exits(0, &["not as a footnote", "a.md:1:8"]);
    Site::with_lesson("![A](my cat.png)").run("build").exits(0, &["(<my cat.png>)"]);
    let fine =
        "$5 or $10 for {{ worked.marks }}, $1\\%$, `$\\a{$`, \\[^1], [1](or two) and $\\frac12$.";
    assert!(!Site::with_lesson(fine).run("build").succeeds().err.contains("warning"));
}
