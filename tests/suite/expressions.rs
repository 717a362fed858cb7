//! Expressions in a lesson: in prose, math, titles, raw HTML and answers, and its values and claims.

use crate::harness::{Site, assert_has, assert_lacks, between};

fn strip(length: usize) -> String {
    format!(
        "kind = \"tiling\"\nboard = [{length}, 2]\n\
         pieces = [{{ name = \"long-one\", shape = \"##\", count = \"any\" }}]\n"
    )
}

/// `s4` has 5 tilings, `open-16` has 3 and `open` has 2.
fn site(lesson: &str) -> Site {
    Site::new()
        .with("content/s4.toml", strip(4))
        .with("content/open-16.toml", strip(3))
        .with("content/open.toml", strip(2))
        .with("content/a b/board.toml", strip(5))
        .with("content/unit/7.toml", strip(7))
        .with("content/a.md", lesson)
}

/// The page's text, without its tags.
fn words(page: &str) -> String {
    page.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}

#[test]
fn facts_take_arithmetic_and_names_keep_their_signs() {
    for (expression, printed) in [
        ("s4.solutions / 2", "5/2"),
        ("open-16.solutions - 1", "2"),
        ("open-16.solutions-1", "2"),
        ("open.solutions-16", "−14"),
        ("10-open.solutions", "8"),
        ("s4.solutions/open.solutions", "5/2"),
        ("unit/7.solutions*unit/7.solutions*2", "882"),
        ("./unit/../s4.solutions", "5"),
        ("/unit/7.width + ./s4.width", "11"),
        ("\"a b/board\".solutions * 2", "16"),
        ("a b/board.solutions", "8"),
        ("s4.piece.long-one.placements-1", "9"),
        ("s4.piece['long-one'].placements", "10"),
        ("sum(\"unit/*\".solutions)", "21"),
        ("[s4.solutions, 2][0]", "5"),
        ("open.solutions<s4.solutions and 3>2", "yes"),
        ("2^64 - 1", "18,446,744,073,709,551,615"),
        ("counted(s4.solutions, 'way')", "5 ways"),
        ("counted(s4.solutions - 4, 'child', 'children')", "1 child"),
        ("plural(open.solutions, 'is', 'are')", "are"),
        ("counted(2, 'domino') + counted(3, 'possibility')", "2 dominoes3 possibilities"),
        ("s4.solutions * 1.5", "7.5"),
        ("[n for n in 1..5 if n % 2]", "1, 3 and 5"),
        ("s4.solutions\n- 1", "4"),
    ] {
        let page = site(&format!("*It* is {{{{ {expression} }}}}, *truly*.")).page();
        assert_has(&words(&page), &[&format!("It is {printed}, truly.")]);
        assert_eq!(page.matches("<em>").count(), 2, "{page}");
    }
}

#[test]
fn a_wrapped_expression_in_a_quote_is_whole() {
    let page = site("> Twice is {{ s4.solutions\n> * 2 }} now.").page();
    assert_has(&words(&page), &["Twice is 10 now."]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (expression, parts) in [
        ("s4.solutions / 0", &["1:4", "divides by zero"][..]),
        ("1 + s4.solutons", &["1:11", "unknown fact `solutons`", "did you mean `solutions`"]),
        ("opn-16.solutions + 1", &["unknown fixture `opn-16`", "did you mean `open-16`"]),
        ("1 + s5.solutions", &["1:8", "unknown fixture `s5`"]),
        ("unit/8.solutions * 2", &["unknown fixture `unit/8`"]),
        ("s4.solutions +", &["expected a value"]),
        ("s4.solutions | upper", &["there are no filters"]),
        ("\"unit/*\".solutions * 2", &["a list cannot be multiplied"]),
        ("s4", &["a fixture, which cannot be printed"]),
        ("s4.grade + 1", &["cannot add the text `ungraded`"]),
    ] {
        site(&format!("{{{{ {expression} }}}}")).run("build").exits(1, parts);
    }
}

#[test]
fn a_result_of_a_count_that_was_cut_short_is_no_plain_number() {
    let vast = "kind = \"tiling\"\nboard = [20, 20]\npieces = [\n\
        { shape = \"##\", count = \"any\" }, { shape = \"#\", count = \"any\" }]\n";
    let site = site(
        "A {{ v.solutions + 1 }}. B {{ 10 - v.solutions }}. C {{ v.solutions % 2 }}. \
         D {{ v.solutions > 0 }}. E {{ 0 if v.solutions == 10^99 else 1 }}.",
    )
    .with("content/v.toml", vast);
    let text = words(&site.page());
    assert_has(&text, &["A at least ", "B at most −", "C not known.", "D yes.", "E not known."]);

    site.write("content/a.md", "```question\nask = \"?\"\nanswer = \"{{ v.solutions + 1 }}\"\n```");
    site.run("build").exits(1, &["an answer must be known exactly", "raise `effort`"]);
    site.write("content/a.md", "+++\nexpect = \"v.solutions % 2 == 0\"\n+++\n");
    site.run("build").exits(1, &["this claim is not settled", "raise `effort`"]);
}

#[test]
fn math_gets_fractions_and_brackets_where_they_are_needed() {
    let formula = |latex: &str| {
        let page = site(&format!("${latex}$")).page();
        between(&page, "<math", "</math>")[0].to_owned()
    };
    assert_has(&formula("{{ s4.solutions / 2 }}"), &["<mfrac><mn>5</mn><mn>2</mn></mfrac>"]);
    for (latex, read) in [
        ("x = {{ 2 - s4.solutions }}", "x=−3"),
        ("1 - {{ 2 - s4.solutions }}", "1−(−3)"),
        ("2 \\times {{ 2 - s4.solutions }}", "2×(−3)"),
        ("{{ 2 - s4.solutions }}^2", "(−3)2"),
        ("2^{{ 2 - s4.solutions }}", "2−3"),
        ("{{ 1 / s4.solutions }}^2", "(15)2"),
        ("x^{{10}} + \\frac{{p+1}}{2}", "x10+p+12"),
        ("\\frac{{{ s4.solutions + 1 }}}{2}", "62"),
    ] {
        assert_eq!(words(&format!("<{}", formula(latex))), read, "{latex}");
    }
}

#[test]
fn a_malformed_fact_in_math_a_title_or_raw_html_gets_a_warning() {
    for lesson in [
        "${{ s4.solutions + }}$",
        "${{ s4 solutions }}$",
        "${{ 2^64 - 1 }}$",
        "<div>{{ s4.solutions * }}</div>",
        "<div>{{ s4.solutions }</div>",
        "<img alt=\"{{ s4. }}\">",
        "+++\ntitle = \"All {{ s4.solutions }\"\n+++\n",
        "+++\ndescription = \"All {{ solutions }}\"\n+++\n",
    ] {
        let site = site(lesson);
        site.run("build").exits(0, &["warning", "content/a.md:", "published as it is typed"]);
        site.run("check").succeeds();
        site.run("check --strict").exits(1, &["1 warning"]);
    }
    let quiet = site("$x^{{10}} + {{\\rm e.g}}$ <b title=\"{{ other }}\">{{ s4.width }}</b>");
    assert_lacks(&quiet.run("build").succeeds().err, &["warning"]);
}

#[test]
fn titles_and_raw_html_take_expressions() {
    let site = site(
        "+++\ntitle = \"Half is {{ s4.solutions / 2 }}\"\n+++\n\
         A <svg><text x=\"{{ -s4.solutions / 2 }}\">{{ s4.solutions }}</text></svg> and {{ s4.width }}.\n\n\
         <div>{{ '<b>' if s4.solvable else '' }} {{ 1 - s4.solutions }}</div>",
    );
    let page = site.page();
    assert_has(&site.read("public/a/index.html"), &["<title>Half is 5"]);
    assert_has(&page, &["<text x=\"-2.5\">5</text>", "<data value=\"4\">4</data>", "&lt;b&gt; −4"]);
}

#[test]
fn a_lesson_names_its_own_values() {
    let site = site(
        "+++\ntitle = \"{{ half }}\"\n[let]\nhalf = \"s4.solutions / 2\"\nprice = 1.5\n\
         \"twice(x)\" = \"2 * x\"\nall = \"twice(half)\"\n+++\n\
         It is {{ all }} at {{ price }}, or $x^{{all}}$ and $y^{{other}}$.",
    );
    assert_has(&words(&site.page()), &["It is 5 at 1.5, or x5 and yother."]);

    for (line, cause) in [
        ("a = \"b + 1\"\nb = \"2\"", "unknown name `b`"),
        ("a = \"a\"", "unknown name `a`"),
        ("\"my value\" = \"1\"", "cannot be a name"),
        ("expect = [\"1 == 2\"]", "is inside `[let]`"),
    ] {
        site.write("content/a.md", format!("+++\n[let]\n{line}\n+++\nText"));
        site.run("build").exits(1, &["content/a.md:3:", cause]);
    }
}

#[test]
fn a_false_claim_stops_the_build_and_shows_both_sides() {
    let site =
        site("+++\nexpect = [\"s4.solutions == open.solutions + open-16.solutions\"]\n+++\nText");
    site.run("build").succeeds();
    site.write("content/open.toml", strip(1));
    site.run("build").exits(
        1,
        &["content/a.md:2:12", "`s4.solutions` is 5", "`open.solutions + open-16.solutions` is 4"],
    );
    site.write("content/a.md", "+++\nexpect = [\"all(s4.solutions > n for n in 1..9)\"]\n+++\n");
    site.run("build").exits(1, &["false for n = 5: `s4.solutions` is 5"]);
    site.write("content/a.md", "+++\nexpect = [\"s4.solutions\"]\n+++\nText");
    site.run("build").exits(1, &["a claim that is true or false"]);
}

#[test]
fn answers_are_compared_as_values() {
    let key = |language: &str, keys: &str| {
        let lesson = format!("+++\nworksheet = true\n+++\n```question\nask = \"?\"\n{keys}\n```");
        let site =
            site(&lesson).with("site.toml", format!("title = \"T\"\nlanguage = \"{language}\""));
        site.run("build --answer-keys").succeeds();
        between(&site.read("public/a/answer-key.html"), "class=\"ticked\"", "</li>")[0].to_owned()
    };
    for (language, options, answer, right, wrong) in [
        ("es", "[\"No\", \"Sí\"]", "s4.solvable", "Sí", "No"),
        ("es", "[\"No\", \"Sí\"]", "s4.unique", "No", "Sí"),
        ("en", "[\"No\", \"Sí\"]", "s4.solutions > 4", "Sí", "No"),
        ("es", "[\"2.4\", \"2.5\"]", "s4.solutions / 2", "2.5", "2.4"),
        ("en", "[\"3\", \"−3\"]", "2 - s4.solutions", "−3", ">3"),
    ] {
        let key = key(language, &format!("options = {options}\nanswer = \"{{{{ {answer} }}}}\""));
        assert_has(&key, &[right]);
        assert_lacks(&key, &[wrong]);
    }
}
