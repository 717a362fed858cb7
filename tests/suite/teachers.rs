//! Teachers' notes, marked parts, gated sheets, class sets and labels.

use crate::harness::{Site, assert_has, assert_lacks, between};

const QUESTION: &str = "```question\nask = 'One and one?'\nanswer = 2\n```";

fn all_text(site: &Site) -> String {
    let files = site.tree("public").into_iter();
    files.map(|(name, bytes)| name + &String::from_utf8_lossy(&bytes)).collect()
}

fn quoted(marker: &str, text: &str) -> String {
    format!("> {marker}\n> {}\n\n", text.replace('\n', "\n> "))
}

#[test]
fn no_byte_of_a_note_is_published_however_it_is_written() {
    let puzzle = "```puzzle\nuse = 'worked'\ncaption = 'SECRET caption'\n```";
    let notes = [
        quoted(
            "[!TEACHER]",
            &format!("SECRET {{{{ worked.candidates }}}} ![](SECRET.png)\n\n{puzzle}"),
        ),
        quoted(
            "[!teacher] SECRET on its line",
            "## SECRET heading\n\nA note.[^a]\n\n[^a]: SECRET foot",
        ),
        format!("- item\n\n  {}", quoted("[!TEACHER]", "SECRET in a list").replace("\n>", "\n  >")),
        quoted(
            "[!TIP]",
            &format!("Open.\n\n{}", quoted("[!TEACHER]", "SECRET nested ![](both.png)")),
        ),
        "```question\nask = '''Why?\n\n> [!TEACHER]\n> SECRET in a question'''\nanswer = 1\n```\n"
            .into(),
    ];
    let lesson =
        format!("+++\nworksheet = 'full'\n+++\n# A\n\n![](both.png)\n\n{}", notes.concat());
    let site =
        Site::with_lesson(&lesson).with("content/SECRET.png", "").with("content/both.png", "");
    site.run("build").succeeds();
    assert!(!all_text(&site).contains("SECRET"));
    assert!(site.tree("public").contains_key("both.png"));

    site.run("build --answer-keys").succeeds();
    let edition = site.read("public/a/teacher-edition.html");
    assert_eq!(edition.matches("SECRET").count(), 9, "{edition}");
    assert_has(&edition, &["For the teacher", "Answer: 1", "noindex"]);
    assert_has(&site.read("public/teacher.html"), &["a/teacher-edition.html", "a/answer-key.html"]);
    assert!(site.tree("public").contains_key("SECRET.png"));
    for page in ["a/index.html", "a/worksheet.html", "index.html"] {
        assert_lacks(&site.read(&format!("public/{page}")), &["SECRET", "teacher"]);
    }
    site.run("build").succeeds();
    assert!(!all_text(&site).contains("SECRET"));
}

#[test]
fn a_note_is_checked_though_it_is_not_built_and_a_stray_one_is_named() {
    Site::with_lesson(&quoted("[!TEACHER]", "{{ worked.nope }}"))
        .run("check")
        .exits(1, &["a.md:2:"]);
    for stray in ["[!TEACHER]\nOops", "> Hello\n> [!TEACHER]", "> [!TEACHR]\n> Oops"] {
        Site::with_lesson(stray).run("build").exits(0, &["so learners can read it"]);
    }
}

#[test]
fn a_file_that_only_a_draft_uses_is_not_published() {
    let site = Site::new()
        .with("content/unit/index.md", "+++\ndraft = true\n+++\n![](a.png) ![](/logo.png)")
        .with("content/unit/child.md", "Hello")
        .with("content/unit/a.png", "")
        .with("static/logo.png", "")
        .with("templates/footer.html", "<img src=\"{{ root }}logo.png\">");
    site.run("build").exits(0, &["though `content/unit/index.md` is a draft"]);
    let built = site.tree("public");
    assert!(!built.contains_key("unit/a.png") && built.contains_key("logo.png"));
    site.run("build --drafts").succeeds();
    assert!(site.tree("public").contains_key("unit/a.png"));
}

#[test]
fn parts_are_for_the_screen_for_paper_or_for_both() {
    let parts = [("[!SCREEN]", "S-ONLY"), ("[!PAPER]", "P-ONLY"), ("[!PRINT]", "BOTH")];
    let parts: String = parts.iter().map(|(marker, text)| quoted(marker, text)).collect();
    for (setting, has_prose) in [("true", false), ("'full'", true)] {
        let site = Site::with_lesson(&format!(
            "+++\nworksheet = {setting}\n+++\nPLAIN\n\n{parts}{QUESTION}"
        ));
        let page = site.page();
        assert_has(&page, &["S-ONLY", "BOTH"]);
        assert_lacks(&page, &["P-ONLY", "[!", "blockquote"]);
        let sheet = site.read("public/a/worksheet.html");
        assert_has(&sheet, &["P-ONLY", "BOTH"]);
        assert_eq!((sheet.contains("S-ONLY"), sheet.contains("PLAIN")), (false, has_prose));
    }
}

#[test]
fn a_task_that_has_lost_what_is_above_it_gets_a_warning() {
    let table = "| a |\n|---|\n| 1 |";
    for (above, is_lost) in [
        (table.to_owned(), true),
        ("![](a.png)\n\nLook.".to_owned(), true),
        (quoted("[!PRINT]", table), false),
        (quoted("[!SCREEN]", table), false),
        (format!("{table}\n\n## Next"), false),
    ] {
        let lesson = format!("+++\nworksheet = true\n+++\n{above}\n\n{QUESTION}");
        let run = Site::with_lesson(&lesson).with("content/a.png", "").run("build").succeeds();
        assert_eq!(run.err.contains("the worksheet leaves out"), is_lost, "{above}");
    }
}

#[test]
fn a_gated_sheet_stops_at_the_gate_and_the_teacher_has_it_all() {
    let locked = QUESTION.replace("One and one", "LOCKED");
    let site = Site::with_lesson(&format!(
        "+++\ngated = true\nworksheet = 'full'\n+++\n## One\n{QUESTION}\n## Two\nLOCKED\n\n{locked}"
    ));
    site.run("build --answer-keys").succeeds();
    assert_has(&site.read("public/a/worksheet.html"), &["One and one", "Your teacher can print"]);
    assert_lacks(&site.read("public/a/worksheet.html"), &["LOCKED"]);
    assert_eq!(site.read("public/a/whole-worksheet.html").matches("LOCKED").count(), 2);
}

#[test]
fn a_task_that_asks_why_has_lines() {
    let why = QUESTION.replace("One and one?", "One and one? Explain why.");
    for (question, lines) in [(QUESTION, 0), (&why, 3)] {
        let site = Site::with_lesson(&format!("+++\nworksheet = true\n+++\n{question}"));
        site.page();
        assert_eq!(site.read("public/a/worksheet.html").matches("paper-line").count(), lines);
    }
}

#[test]
fn each_child_gets_a_different_numbered_sheet() {
    let site =
        Site::empty().with("f.toml", "genre = 'hanoi'\nfamily = { n = '1..4' }\ndiscs = '{{ n }}'");
    for (subject, folder, count) in
        [("sudoku --size 4 --difficulty easy --count 5", "a", 5), ("f.toml", "b", 4)]
    {
        site.run(&format!("sheets {subject} --output {folder}")).succeeds();
        let sheets = site.read(&format!("{folder}/sheets.html"));
        let mut boards = between(&sheets, "<svg", "</svg>");
        boards.sort_unstable();
        boards.dedup();
        assert_eq!(boards.len(), count);
        let last = format!("Sheet {count}<");
        assert_has(&sheets, &[&last]);
        assert_has(&site.read(&format!("{folder}/key.html")), &[&last, "Answer key"]);
    }
    site.run("sheets f.toml --output b").exits(2, &["already exists"]);
    site.run("sheets f.toml --count 9 --output c").exits(2, &["too few for 9 different sheets"]);
}

#[test]
fn a_listing_shows_dates_tags_and_ages() {
    for ages in ["'8-11'", "[8, 11]", "'8 to 11'", "'8–11'"] {
        let site = Site::with_lesson(&format!(
            "+++\ndate = 2026-09-14\ntags = ['a<b']\nages = {ages}\n+++"
        ));
        site.page();
        assert_has(
            &site.read("public/index.html"),
            &["datetime=\"2026-09-14\"", "Ages 8–11", ">a&lt;b<"],
        );
    }
    for (key, message) in [("date = '14/9/2026'", "no date"), ("ages = '11-8'", "no range of ages")]
    {
        Site::with_lesson(&format!("+++\n{key}\n+++")).run("build").exits(1, &["a.md:2:", message]);
    }
}

#[test]
fn a_note_with_a_fact_ends_where_its_quote_does() {
    let site = Site::with_lesson("> [!TEACHER]\n> It has {{ worked.marks }} marks.\n\nAfter.");
    site.run("build --answer-keys").succeeds();
    assert_has(&site.read("public/a/teacher-edition.html"), &["marks.</p>\n</div>\n<p>After."]);
}
