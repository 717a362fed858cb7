//! Formulas, in every spelling, and what is only like one.

use crate::harness::{Site, assert_has, assert_lacks, between};

/// The page, which must build with no warning.
#[track_caller]
pub fn quietly(markdown: &str) -> String {
    let site =
        Site::with_lesson(markdown).with("content/p.svg", "<svg/>").with("content/b.md", "# B");
    assert_lacks(&site.run("build").succeeds().err, &["warning"]);
    site.page()
}

#[track_caller]
pub fn warns(markdown: &str, parts: &[&str]) {
    Site::with_lesson(markdown)
        .run("build")
        .exits(0, &[&["warning", "content/a.md:"], parts].concat());
}

/// The text of each formula, without its markup.
#[track_caller]
fn formulas(markdown: &str) -> Vec<String> {
    let without_tags =
        |math: &str| math.split('<').map(|it| it.split_once('>').unwrap().1).collect();
    between(&quietly(markdown), "<math", "</math>").into_iter().map(without_tags).collect()
}

#[test]
fn a_formula_is_whole_whatever_its_lines_look_like() {
    for line in ["=", "+ q", "- q", "* q", "> q", "---", "1. q", "\n    q"] {
        let latex = format!("$$\np\n{line}\nr\n$$");
        let quoted = format!("> {}", latex.replace('\n', "\n> "));
        let listed = format!("1. Item\n\n   {}", latex.replace('\n', "\n   "));
        let wanted =
            format!("p{line}r").replace([' ', '\n'], "").replace('-', "−").replace('*', "∗");
        for markdown in [&latex, &quoted, &listed] {
            let found = formulas(&format!("{markdown}\n\nThen $$s$$."));
            assert_eq!(found, [wanted.replace('>', "&gt;"), "s".into()], "{markdown}");
        }
    }
}

#[test]
fn every_common_spelling_is_a_formula() {
    for spelling in [
        r"\(x^2\)",
        r"\[x^2\]",
        r"\\(x^2\\)",
        "$ x^2 $",
        "$`x^2`$",
        "```math\nx^2\n```",
        r"\begin{equation*}x^2\end{equation*}",
        "<center>$x^2$</center>",
        "<div>\n\\(x^2\\)\n</div>",
        "$$\nx^2 % a comment\n$$",
        "```question\nask = '\\(x^2\\)?'\nanswer = 1\n```",
    ] {
        assert_eq!(formulas(spelling), ["x2"], "{spelling}");
    }
    assert_eq!(formulas(r"\(n\) and \(n + 1\)"), ["n", "n+1"]);
    assert_eq!(formulas(r"\({{ worked.marks }} \times n\)").len(), 1);
}

#[test]
fn what_is_only_like_a_formula_stays_text() {
    for text in [
        r"\(see\) and \[1\], a\[i+1\] and \[x\]",
        "$5 or $10, 5 $ + 6 $ = 11 $, $ 5 x 3 = $ 15",
        r"`\(x^2\)` and `$ x^2 $`",
        "    \\(x^2\\)",
        "<pre>$x^2$</pre>",
        "<div title=\"$x^2$\">$5</div>",
        "| Price | In $ |\n|-|-|\n|$5|6$|",
    ] {
        assert_eq!(formulas(text), [""; 0], "{text}");
    }
    warns(r"Let \(x\) be odd.", &["not as a formula", "write $x$"]);
    warns(r"It is \frac{1}{2}.", &["`\\frac` is outside any formula"]);
    warns("$$\nx\n\nText.", &["this `$$` is shown as it is typed"]);
}

#[test]
fn a_bar_in_a_formula_splits_no_cell() {
    let table = "| $|x|$ | Meaning |\n|---|---|\n| $|n|$ | size |\n| $a|b$ | $P(A|B)$ |";
    assert_eq!(formulas(table), ["|x|", "|n|", "a|b", "P(A|B)"]);
    assert_has(&quietly(table), &["<td>size</td>"]);
    warns("| A |\n|-|\n| `a|b` |", &["more cells than", "\\|"]);
}

#[test]
fn a_bare_line_break_makes_two_lines() {
    for latex in [r"p = 1 \\ q = 2", r"p &= 1 \\ q &= 2", r"p \newline q", r"\boxed{p} \\ q \\"] {
        assert_eq!(quietly(&format!("$${latex}$$")).matches("<mtr").count(), 2, "{latex}");
    }
}

#[test]
fn common_latex_is_taken_and_always_gives_the_same_bytes() {
    let cases = [
        (r"p \tag{7}", "p(7)"),
        (r"\boxed{\mathbb{R}\mathbf{v}}", "ℝ𝐯"),
        (r"\sum_{\substack{i\\j}}", "∑ij"),
        (r"\textcolor{red}{7}", "7"),
        (r"\mbox{odd}", "odd"),
        (r"\text{#a_b}", "#a_b"),
        (r"\begin{split}p&=q\end{split}", "p=q"),
        (r"\begin{eqnarray}p&=&q\end{eqnarray}", "p=q"),
        (r"\require{cancel}\cancel{3}", "3"),
        (r"{a \over b}", "ab"),
        (r"\begin{array}{cc}\color{red} a & b\end{array}", "ab"),
        (r"\begin{aligned}\displaystyle a & b\end{aligned}", "ab"),
    ];
    let lesson: String = cases.iter().map(|(latex, _)| format!("$${latex}$$\n\n")).collect();
    assert_eq!(formulas(&lesson), cases.map(|(_, text)| text));
    assert_eq!(quietly(&lesson), quietly(&lesson));
    assert_lacks(&quietly(&lesson), &["menclose", "mathvariant=\"bold", "columnalign"]);
}

#[test]
fn a_macro_lasts_for_the_rest_of_its_page_and_a_site_has_its_own() {
    let lesson = r"$\newcommand{\p}[2][n]{#1+#2}\def\t{T}\DeclareMathOperator{\rk}{rk}$ $\p{1}$ $\p[k]\t$
```question
ask = '$\t$?'
answer = 1
```
$\renewcommand{\t}{U}\t$ $\rk$";
    assert_eq!(formulas(lesson), ["n+1", "k+T", "T", "U", "rk"]);

    let site = Site::with_lesson(r"$\half{\R}$ $\def\own{1}$")
        .with("site.toml", "title = 'T'\n[macros]\nR = '\\mathbb{R}'\n'\\half' = '\\frac{#1}{2}'");
    assert_has(&site.page(), &["<mfrac>", "ℝ"]);
    site.with("content/b.md", r"$\own$")
        .run("build")
        .exits(1, &["b.md:1:2", "unknown command `\\own`", "[macros]"]);
    Site::with_lesson(r"$\def\a{\a\a}\a$").run("build").exits(1, &["never end"]);
}

#[test]
fn equations_are_numbered_down_the_page() {
    let equation = |label| format!("\\begin{{equation}}x\\label{{{label}}}\\end{{equation}}\n\n");
    let lesson = format!("$\\eqref{{b}}$\n\n{}{}", equation("a"), equation("b"));
    assert_eq!(formulas(&lesson), ["(2)", "x(1)", "x(2)"]);
    warns(r"$\eqref{c}$", &["no numbered formula"]);
}

#[test]
fn what_cannot_be_taken_gets_a_replacement() {
    for (latex, help) in [
        (r"\boxed{1}\cancelto{0}{x}", r"\overset{0}{\cancel{x}}"),
        (r"\begin{tabular}{c}1\end{tabular}", r"\begin{array}"),
        (r"\href{a}{x}", "put the formula in a link"),
        (r"\frca{1}{2}", r"did you mean `\frac`?"),
    ] {
        Site::with_lesson(&format!("${latex}$")).run("build").exits(1, &["a.md:1:", help]);
        // These built when they were taken for text.
        warns(&format!(r"\({latex}\)"), &[help]);
    }
}

#[test]
fn a_backslash_that_toml_has_swallowed_is_reported() {
    for text in [r"$a\neq0$", r"$\nu$", r"$a\nmid b$", r"3 \times 4", r"\\(\theta\\)", r"\frac12"] {
        warns(&format!("```question\nask = \"{text}\"\nanswer = 1\n```"), &["'single quotes'"]);
    }
    quietly(
        "```question\nask = '''$a +\ne$'''\nhint = \"$a$\\nu is next, then $b$\"\nanswer = 1\n```",
    );
}

#[test]
fn a_heading_with_math_is_readable_and_keeps_its_id() {
    let site = Site::with_lesson(
        "# About $\\sqrt{2}$ and $x^2 + \\pi$\n\n## Up to $\\frac{n+1}{2}$\n\n## B\n\n## C",
    );
    site.run("build").succeeds();
    let page = site.read("public/a/index.html");
    assert_has(&page, &["<title>About √2 and x² + π", ">Up to (n + 1)/2<", "id=\"up-to-fracn12\""]);
}

#[test]
fn the_font_and_its_licence_go_only_with_math() {
    let has_font =
        |site: &Site| site.tree("public/assets").keys().filter(|it| it.contains("stix")).count();
    let site = Site::with_lesson("Plain.");
    site.run("build").succeeds();
    assert_eq!(has_font(&site), 0);
    site.write("content/b.md", "$x$");
    site.run("build").succeeds();
    assert_eq!(has_font(&site), 2);
    assert_has(&site.read("public/b/index.html"), &["href=\"../assets/math-"]);
    assert_lacks(&site.read("public/a/index.html"), &["assets/math-"]);
}

#[test]
fn no_mixture_of_delimiters_panics_or_leaves_filler_behind() {
    let pieces = [
        "$",
        "$$",
        "\\(",
        "\\)",
        "\\[",
        "\\]",
        "x^2",
        "é",
        " ",
        "\n",
        "\n\n",
        "> ",
        "- ",
        "|",
        "\n|-|-|\n",
        "`",
        "{",
        "}",
        "<div>",
        "</div>",
        "<!--",
        "-->",
        "\\begin{cases}",
        "\\end{cases}",
        "\\\\",
        "&",
        "![a](p.svg)",
        "{#i}",
        "[",
        "]",
        "[!TIP]",
        "# ",
        "*",
        "<b>",
        "<a href=b.md>",
        "    ",
        "{{ worked.marks }}",
        "\\def\\a",
        "\\a",
        "[^1]",
        "[^1]: ",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let site = Site::with_lesson("").with("content/p.svg", "<svg/>");
    let name = |index| format!("content/m{index}.md");
    for index in 0..3000 {
        site.write(
            &name(index),
            (0..14).map(|_| random.choice(pieces).unwrap()).collect::<String>(),
        );
    }
    let said = site.run("build").err;
    let refused: String = said.split("\n\n").filter(|it| it.starts_with("error")).collect();
    for index in (0..3000).filter(|index| refused.contains(&format!("/m{index}.md"))) {
        std::fs::remove_file(site.path(&name(index))).unwrap();
    }
    site.run("build").succeeds();
    let pages = site.tree("public");
    assert!(pages.len() > 500);
    for (name, page) in pages.iter().filter(|(name, _)| name.ends_with(".html")) {
        assert!(
            !page.contains(&0x11),
            "{}",
            site.read(&format!("content/{}.md", &name[..name.len() - 11]))
        );
    }
}

#[test]
fn math_inside_text_is_math() {
    for text in [r"\text{if $n$ is odd}", r"\mbox{if \(n\) is odd}"] {
        let page = quietly(&format!(r"$$\begin{{cases}}1&{text}\end{{cases}}$$"));
        assert_has(&page, &["<mi>n</mi>"]);
        assert_lacks(&page, &["$"]);
    }
}

#[test]
fn plain_latex_beside_a_digit_is_no_price() {
    assert_eq!(formulas(r"8$\times$8, 90$^\circ$, $\sim$5 and 5$/6$"), ["×", "∘", "∼"]);
}

#[test]
fn a_formula_ends_with_its_row() {
    assert_eq!(formulas("| a | b |\n|-|-|\n| 3 | $6 |\n| x | 5$ |"), [""; 0]);
}

#[test]
fn a_bar_is_a_border_so_it_covers_all_its_digits() {
    let page = quietly(r"$0.\overline{142857}$ and $\underline{a}$");
    assert_has(
        &page,
        &["data-notation=\"top\"><mn>142857</mn></mrow>", "data-notation=\"bottom\""],
    );
}

#[test]
fn a_long_arrow_is_one_that_stretches() {
    assert_has(&quietly(r"$\overrightarrow{ABC}$"), &["<mo stretchy=\"true\">\u{20d7}</mo>"]);
}

#[test]
fn a_title_keeps_the_meaning_of_its_formulas() {
    let site =
        Site::with_lesson("---\ntitle: Is $0.\\overline{9}$ $\\binom{n}{k}$ for $5-$6?\n---\n");
    site.run("build").succeeds();
    assert_has(&site.read("public/a/index.html"), &["<title>Is 0.9\u{305} C(n, k) for $5-$6?"]);
}

#[test]
fn what_was_hardly_meant_as_a_formula_gets_a_warning() {
    for text in ["Price ($) and tax ($).", "It costs $5 (in US$).", "Between $5 and 10$."] {
        warns(text, &["shown as a formula", r"\$"]);
    }
    assert_eq!(formulas("The edge $(v, to)$ ends at $to$."), ["(v,to)", "to"]);
    warns(r"$\\{1, 2\\}$", &["starts a new line"]);
    warns("$$x$$ {#eq-one}", &["attributes"]);
    warns("* TOC\n{:toc}", &["list of contents"]);
}
