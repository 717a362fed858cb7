//! One fixture that stands for many, and the tables and galleries of several fixtures.

use serde_json::json;

use crate::harness::{Site, assert_has, assert_lacks, between};

const STRIP: &str = r###"kind = "tiling"
family = { n = "1..6" }
board = ["{{ n }}", 2]
pieces = [{ name = "domino", shape = "##", count = "any" }]

[expect]
solutions = "{{ [1, 2, 3, 5, 8, 13, 21][n - 1] }}"
"###;

fn site(lesson: &str) -> Site {
    Site::new().with("content/strip.toml", STRIP).with("content/a.md", lesson)
}

fn values(page: &str) -> Vec<&str> {
    between(page, "<data value=\"", "\"")
}

#[test]
fn a_lesson_names_one_member_or_all() {
    let page = site(
        "{{ strip(4).solutions }} {{ strip(n=5).solutions }} {{ strip(2 + 1).n }} {{ len(strip) }} \
         {{ strip.solutions }} {{ [s.n for s in strip if s.solutions % 2 == 0] }} \
         {{ strip(3).piece.domino.placements }}",
    )
    .page();
    assert_eq!(values(&page), ["5", "8", "3", "6", "[1, 2, 3, 5, 8, 13]", "[2, 5]", "7"]);

    for (expression, cause) in [
        ("strip(7).solutions", "no member with n = 7"),
        ("strip(1, 2).solutions", "one value for each of `n`"),
        ("strip(m=1).solutions", "unknown parameter `m`"),
        ("strip[1].solutions", "round brackets"),
        ("strip/4.solutions", "did you mean `strip(4)`"),
        ("strp(4).solutions", "did you mean `strip`"),
    ] {
        site(&format!("{{{{ {expression} }}}}")).run("build").exits(1, &["a.md:1:", cause]);
    }
}

#[test]
fn several_parameters_give_every_combination_with_the_last_varying_fastest() {
    let fixture = "kind = \"tiling\"\nfamily = { w = [2, 3], h = \"2..w + 1\" }\n\
        board = \"{{ [w, h] }}\"\npieces = [{ shape = \"##\", count = \"any\" }]\n";
    let site = Site::new();
    let solved = site.solve(fixture);
    assert_eq!(solved["kind"], "tiling");
    let members = solved["members"].as_array().unwrap().iter();
    let found: Vec<_> =
        members.map(|one| json!([one["with"], one["facts"]["solutions"]])).collect();
    let expected = [(2, 2, 2), (2, 3, 3), (3, 2, 3), (3, 3, 0), (3, 4, 11)];
    assert_eq!(found, expected.map(|(w, h, count)| json!([{ "w": w, "h": h }, count])));

    let one = site.run("solve fixture.toml --json --with w=3 --with h=4").succeeds().json();
    assert_eq!(
        one,
        site.solve(
            "kind = \"tiling\"\nboard = [3, 4]\npieces = [{ shape = \"##\", count = \"any\" }]"
        )
    );
}

#[test]
fn the_commands_pick_a_member() {
    let site = site("");
    site.run("solve content/strip.toml --with n=3 --save 3.json").exits(0, &["solutions: 3"]);
    site.run("verify content/strip.toml 3.json --with n=3").exits(0, &["valid"]);
    site.run("verify content/strip.toml 3.json --with n=4").exits(1, &["invalid"]);
    site.run("verify content/strip.toml 3.json").exits(2, &["one member", "--with n=1"]);
    site.run("solve content/strip.toml --svg a.svg").exits(2, &["one member"]);
    site.run("solve content/strip.toml --with n=9").exits(2, &["no member with n = 9", "n = 6"]);
    site.run("solve content/strip.toml --with m=1").exits(2, &["unknown parameter `m`"]);
    site.run("solve content/strip.toml --with 4").exits(2, &["as in n=4"]);
}

#[test]
fn every_kind_can_be_a_family() {
    for (keys, fact, expected) in [
        ("kind = \"packing\"\npieces = \"dominoes\"\nn = \"{{ k }}\"", "best_side", [4, 6]),
        ("kind = \"cube-pile\"\nheights = \"{{ [[k, 1], [1, 1]] }}\"", "total", [5, 6]),
    ] {
        let solved = Site::new().solve(&format!("family = {{ k = [2, 3] }}\n{keys}"));
        assert_eq!([0, 1].map(|index| solved["members"][index]["facts"][fact].clone()), expected);
    }
    let squares = format!("family = {{ k = [1] }}\n{}", crate::harness::WORKED);
    let solved = Site::new().solve(&squares);
    assert_eq!(solved["members"][0]["facts"], Site::new().solve(crate::harness::WORKED)["facts"]);
}

#[test]
fn a_member_may_have_keys_of_its_own() {
    let own = "\n[member.3]\nturn = false\nexpect.solutions = 0\ntitle = \"Only {{ n }} lying\"\n";
    let site = site("{{ strip.solutions }}").with("content/strip.toml", format!("{STRIP}{own}"));
    assert_eq!(values(&site.page()), ["[1, 2, 0, 5, 8, 13]"]);
    assert_has(&site.read("audits/strip.txt"), &["== n = 3, Only 3 lying\n"]);
    site.edit("content/strip.toml", "member.3", "member.30");
    site.run("build").exits(1, &["strip.toml:9:", "no member with the values `30`"]);
}

#[test]
fn a_fault_says_whose_it_is_and_is_said_once() {
    for (old, new, parts, errors) in [
        (
            "8, 13,",
            "9, 13,",
            &["7:13", "with n = 5: expected `solutions` to be 9, but it is 8"][..],
            1,
        ),
        ("{{ n }}", "{{ m }}", &["3:14", "error: unknown name `m`"], 1),
        ("{{ n }}", "{{ n - 1 }}", &["with n = 1: the width must be from 1 to 64"], 1),
        ("{{ n }}", "n", &["write \"{{ n }}\""], 1),
        ("{{ n }}", "{{ n", &["never closed"], 1),
        ("pieces", "peices", &["did you mean `pieces`"], 1),
        ("[1, 2, 3, 5, 8, 13, 21][n - 1]", "0", &["with n = 3: expected"], 3),
        ("\"1..6\"", "\"6..1\"", &["2:16", "`n` has no values"], 1),
        ("\"1..6\"", "4", &["expected a list"], 1),
        ("\"1..6\"", "[1, 2, 1]", &["the number `1` twice"], 1),
        ("\"1..6\"", "\"1..100\", m = \"1..100\"", &["limit of 1000"], 1),
    ] {
        let site = site("{{ strip(4).solutions }}");
        site.edit("content/strip.toml", old, new);
        let run = site.run("build").exits(1, parts);
        assert_eq!(run.err.matches("error:").count(), errors, "{}", run.err);
    }
}

#[test]
fn members_are_cached_singly_and_a_change_shows_as_its_row() {
    let site = site("");
    site.run("build").exits(0, &["6 solver runs"]);
    let before = site.read("audits/strip.txt");
    let table = before.split("\n\n").nth(1).unwrap();
    assert_eq!(table.lines().count(), 7, "{table}");
    assert_has(table.lines().next().unwrap(), &["n ", "| solutions |"]);

    site.edit("content/strip.toml", "1..6", "1..7");
    site.run("build").exits(0, &["1 solver run,", "audits/strip.txt: n = 7: new"]);
    assert_has(&site.read("audits/strip.txt"), &[table]);

    site.write(
        "content/strip.toml",
        format!("{STRIP}[member.4]\nturn = false\nexpect.solutions = 1\n"),
    );
    site.run("check")
        .exits(1, &["this audit is stale", "n = 4:", "solutions 5 -> 1", "n = 7: removed"]);
}

#[test]
fn a_folder_that_becomes_a_family_keeps_its_progress_keys() {
    let lesson = "```puzzle\nuse = \"NAME\"\nshow = \"builder\"\n```\n\n\
        ```question\nask = \"?\"\nanswer = \"{{ NAME.solutions }}\"\n```\n";
    let one =
        "kind = \"tiling\"\nboard = \"###\\n###\"\npieces = [{ shape = \"##\", count = \"any\" }]";
    let folder = Site::new()
        .with("content/strip/3.toml", one)
        .with("content/a.md", lesson.replace("NAME", "strip/3"));
    let keys = |site: Site| between(&site.page(), "data-key=\"", "\"").join(" ");
    let before = keys(folder);
    assert_has(&before, &["3-builder:", "question:"]);
    assert_eq!(keys(site(&lesson.replace("NAME", "strip(3)"))), before);
}

#[test]
fn a_table_has_a_row_for_each_member_and_columns_that_are_expressions() {
    let page = site(
        "```puzzle\nuse = \"strip\"\nshow = \"table\"\nwhere = \"n > 3\"\ncolumns = [\"n\", \
         { head = '$a_n$', value = \"solutions\" }, \"solutions / strip(n - 1).solutions\", \"'<b>'\"]\n```",
    )
    .page();
    assert_eq!(between(&page, "<th scope=\"row\">", "<"), ["4", "5", "6"]);
    assert_eq!(between(&page, "<td>", "</td>")[..5], ["5", "5/3", "&lt;b&gt;", "8", "8/5"]);
    assert_has(&page, &["<msub>"]);

    for (keys, cause) in [
        ("show = \"table\"", "a table needs `columns`"),
        ("show = \"table\"\ncolumns = [\"solutons\"]", "did you mean `solutions`"),
        ("show = \"table\"\ncolumns = [\"1 / (n - 2)\"]", "for `n = 2`: this divides by zero"),
        ("show = \"gallery\"\nwhere = \"n > 9\"", "no fixture passes"),
        ("show = \"gallery\"\nwhere = \"2..4\"", "`n in 2..4`"),
        ("show = \"builder\"", "one fixture at a time"),
    ] {
        site(&format!("```puzzle\nuse = \"strip\"\n{keys}\n```")).run("build").exits(1, &[cause]);
    }
}

#[test]
fn every_kind_has_a_table_and_a_gallery_over_a_folder() {
    for kind in crate::conformance::kinds() {
        let lesson = "```puzzle\nuse = \"all/*\"\nshow = \"table\"\ncolumns = [\"name\", \"len(name)\"]\n```\n\n\
            ```puzzle\nuse = \"all/*\"\nshow = \"gallery\"\ncolumns = [{ head = \"Board\", value = \"name\" }]\n```";
        let site = Site::new().with("content/a.md", lesson);
        site.run(&format!("new puzzle {kind} all/b10")).succeeds();
        site.run(&format!("new puzzle {kind} all/b9")).succeeds();
        let page = site.page();
        assert_eq!(between(&page, "<th scope=\"row\">", "<"), ["b9", "b10"]);
        assert_eq!(between(&page, "<strong>", "<"), ["Board: b9", "Board: b10"]);
        assert_eq!(page.matches("<svg").count(), 2, "{kind}");
        assert_lacks(&page, &["<details"]);
    }
}
