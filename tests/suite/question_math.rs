//! The questions that need exact arithmetic: numbers of any size, formulas and tables.

use fastrand::Rng;

use crate::harness::{Site, assert_has, assert_lacks, between};
use crate::questions::{block, is_miss, judge, progress_key, question, sheets};
use crate::wasm::Widget;

const RIGHT: &str = "That’s right";
const STRIP: &str = "kind = \"tiling\"\nfamily = { n = \"1..10\" }\nboard = [\"{{ n }}\", 2]\n\
    pieces = [{ name = \"domino\", shape = \"##\", count = \"any\" }]";

fn site(keys: &str) -> Site {
    let lesson = format!("+++\nworksheet = true\n+++\n{}", block(keys));
    Site::with_lesson(&lesson).with("content/strip.toml", STRIP)
}

fn about_strips(keys: &str) -> Widget {
    Widget::all_on(&site(keys).page()).remove(0)
}

#[track_caller]
fn assert_right(widget: &mut Widget, entries: &[&str]) {
    for entry in entries {
        assert!(judge(widget, &[entry]).contains(RIGHT), "{entry}: {}", widget.status());
    }
}

#[track_caller]
fn assert_missed(widget: &mut Widget, entries: &[&str]) {
    for entry in entries {
        judge(widget, &[entry]);
        assert!(is_miss(widget), "{entry}: {}", widget.status());
    }
}

#[track_caller]
fn assert_asks_again(widget: &mut Widget, entries: &[(&str, &str)]) {
    for (entry, message) in entries {
        assert_has(&judge(widget, &[entry]), &[message]);
        assert!(!is_miss(widget) && !widget.is_done(), "{entry}");
    }
}

#[test]
fn a_number_may_be_any_of_several_or_within_a_tolerance() {
    let mut widget = question("accept = [11, 13, \"1/2\"]");
    assert_right(&mut widget, &["11", "13.0", "0,5"]);
    assert_missed(&mut widget, &["12"]);
    let keys = "answer = 3.14\ntolerance = 0.01";
    let mut widget = question(keys);
    assert_right(&mut widget, &["3.13", "3.15", "22/7"]);
    assert_missed(&mut widget, &["3.1299999999999999999999999999999999999999999", "3.1", "-3.14"]);
    assert_has(&sheets(keys).1, &["Answer: 3.14 ± 0.01"]);
    assert_eq!(progress_key(keys), progress_key("answer = \"157/50\""));
}

#[test]
fn a_near_decimal_asks_for_the_exact_value() {
    let mut widget = question("answer = \"2/3\"\n[feedback]\n\"0.6667\" = \"Rounded\"");
    let near = ["0.7", "0.66", "0,67", ".66666666666666666666666666666666666666666667"];
    assert_asks_again(&mut widget, &near.map(|entry| (entry, "exact value")));
    assert_missed(&mut widget, &["0.6", "0.70", "0.68", "1", "67/100", "0.6667"]);
    assert_missed(&mut question("answer = 4"), &["3.99", "4.001"]);
}

#[test]
fn a_number_is_of_any_size_and_may_be_calculated_if_the_author_says_so() {
    let mut widget = question("answer = \"{{ 2^200 - 1 }}\"");
    let digits = "1606938044258990275541962092341162602522202993782792835301375";
    assert_right(&mut widget, &[digits]);
    assert_missed(&mut widget, &[&digits.replace("375", "376")]);
    assert_asks_again(&mut widget, &[("2^200 - 1", "look like a number")]);

    let mut widget = question("answer = \"{{ 2^64 - 1 }}\"\narithmetic = true");
    assert_right(&mut widget, &["2^64 - 1", "2⁶⁴−1", "4^32-1", "18,446,744,073,709,551,615"]);
    assert_missed(&mut widget, &["2^64", "2^63"]);
    assert_asks_again(
        &mut widget,
        &[("2^n", "no letters"), ("9^9^9", "too large"), ("1/0", "zero"), ("", "Type an answer")],
    );
    assert_right(&mut question("answer = 1.5\narithmetic = true"), &["1 1/2", "1½", "3 ÷ 2"]);
}

const HANOI: &str = "type = \"formula\"\nanswer = \"2^n - 1\"\nover = { n = \"1..10\" }";
const RULE: &str = "type = \"formula\"\nanswer = \"a + b\"\nover = { n = \"3..10\" }\n\
    letters = { a = \"strip(n - 2).solutions\", b = \"strip(n - 1).solutions\" }\n\
    equals = \"strip(n).solutions\"";

#[test]
fn a_formula_is_judged_by_value_and_a_wrong_one_gets_a_counter_example() {
    let mut widget = question(&format!("{HANOI}\n[feedback]\n\"2n - 1\" = \"Go on to 3\""));
    assert_right(&mut widget, &["2^n-1", "2ⁿ − 1", "T = 2×2^(N-1) - 1", "(4^n-1)/(2^n+1)"]);
    for (entry, message) in [
        ("n(n+1)/2", "For n\u{a0}=\u{a0}3, yours gives 6."),
        ("n+n-1", "yours gives 5.Go on to 3"),
        ("-n/2", "yours gives −1/2."),
        ("1/(n-1)", "n\u{a0}=\u{a0}1, yours divides by zero"),
        ("99^99", "very long number"),
        ("9^9^9", "too large"),
    ] {
        assert_has(&judge(&mut widget, &[entry]), &[message]);
        assert!(is_miss(&widget));
    }
    assert_asks_again(
        &mut widget,
        &[
            ("2^k - 1", "no k in this question. Use n."),
            ("2^(n - 1", "brackets"),
            ("2^", "missing after"),
            ("n2", "sign is missing"),
            ("2^n - 1 = 7", "= sign"),
            ("<b>", "hard to read"),
        ],
    );
}

#[test]
fn a_formula_is_shown_back_as_it_was_read() {
    let mut widget = question(HANOI);
    for (entry, math) in [
        ("2^n-1", "<msup>2n</msup>−1"),
        ("2^(n-1)", "<msup>2n−1</msup>"),
        ("n(n+1)/2", "<mfrac>n\u{2062}(n+1)2</mfrac>"),
        ("1/2n", "<mfrac>12</mfrac>\u{2062}n"),
        ("n x 2", "n×2"),
        ("3(n+", "3\u{2062}(n+□)"),
    ] {
        let shown = between(widget.submit("draft", &[entry]).html(), "\"true\"><mrow>", "</math>");
        let tags = ["mrow", "mi", "mn", "mo"];
        let bare = |text: String, tag: &&str| {
            text.replace(&format!("<{tag}>"), "").replace(&format!("</{tag}>"), "")
        };
        assert_eq!(tags.iter().fold(shown.concat(), bare), math);
    }
    assert_lacks(widget.submit("draft", &["n?"]).html(), &["<math"]);
}

#[test]
fn no_entry_stops_the_checker() {
    let parts: Vec<_> = "0129nN x()[]+-−*/^!=.,½²ⁿ⁻□é".chars().collect();
    let mut random = Rng::with_seed(7);
    let mut widget = question(HANOI);
    let mut read = 0;
    for _ in 0..400 {
        let entry: String =
            (0..random.usize(..7)).map(|_| parts[random.usize(..parts.len())]).collect();
        judge(&mut widget, &[&entry]);
        read += usize::from(is_miss(&widget));
    }
    assert!(read > 10);
    for entry in ["(".repeat(200), "-".repeat(199) + "n", "n/".repeat(99) + "n"] {
        assert_lacks(&judge(&mut widget, &[&entry]), &[RIGHT]);
    }
}

#[test]
fn a_formula_may_have_two_letters_or_state_a_rule_of_a_family() {
    let keys = "type = \"formula\"\nanswer = \"ab\"\nover = { a = \"1..4\", b = \"1..4\" }";
    let mut widget = question(keys);
    assert_right(&mut widget, &["b × a"]);
    assert_has(&judge(&mut widget, &["a^b"]), &["a\u{a0}=\u{a0}1 and b\u{a0}=\u{a0}2"]);
    let mut widget = about_strips(RULE);
    assert_right(&mut widget, &["b+a"]);
    assert_has(
        &judge(&mut widget, &["b + 1"]),
        &["a\u{a0}=\u{a0}2 and b\u{a0}=\u{a0}3", "gives 4"],
    );
    assert_asks_again(&mut widget, &[("n", "Use a and b")]);
    let mut widget = question(&format!("{HANOI}\nletters = {{ n = \"n\", x = \"n\" }}"));
    assert_has(&judge(&mut widget, &["2x"]), &["For n\u{a0}=\u{a0}1, yours gives 2"]);
    assert_eq!(between(widget.html(), "data-types=\"", "\"")[..2], ["n", "+"]);
    assert_right(&mut widget, &["2^x - 1"]);
    let keys = "type = \"formula\"\nanswer = \"{{ -1/2 }}^n\"\nover = { n = \"1..4\" }";
    assert_right(&mut question(keys), &["1/(-2)^n"]);
}

#[test]
fn a_formula_keeps_its_progress_while_its_values_stay() {
    assert_eq!(progress_key(HANOI), progress_key(&HANOI.replace("2^n - 1", "-1 + 2**n")));
    assert_ne!(progress_key(HANOI), progress_key(&HANOI.replace("- 1", "+ 1")));
}

const TABLE: &str = "type = \"table\"\nuse = \"strip\"\nwhere = \"n <= 6\"\n\
    columns = [\"n\", { head = \"Ways\", value = \"solutions\", blank = \"n > 3\" }]";

fn marks(widget: &Widget) -> Vec<&str> {
    between(widget.html(), "class=\"blank\"><span", ">")
        .into_iter()
        .map(|class| class.trim_start_matches(" class=\"blank-").trim_end_matches('"'))
        .collect()
}

#[test]
fn a_table_is_checked_cell_by_cell() {
    let page = site(TABLE).page();
    assert_has(&page, &["<td>3</td><td>3</td>", "aria-label=\"Ways, where n is 4\""]);
    assert_lacks(&page, &[">13<", "<td>7</td>"]);
    let mut widget = Widget::all_on(&page).remove(0);
    for (entries, message, marked, misses) in [
        (["", "", " "], "Type an answer", ["", "", ""], false),
        (["5", "", ""], "2 more to go", ["right", "", ""], false),
        (["5", "8", "lots"], "look like a number", ["right", "right", "unread"], false),
        (["", "7", "13"], "cell marked ✗", ["", "wrong", "right"], true),
    ] {
        assert_has(&judge(&mut widget, &entries), &[message]);
        assert_eq!((marks(&widget), is_miss(&widget)), (marked.to_vec(), misses));
    }
    assert_eq!(marks(widget.submit("draft", &["5", "8", "13"])), ["", "", "right"]);
    assert_eq!(widget.position(), "0.1.10.55.10.49.51.-1.53.10.56.10.49.51");
    assert!(!widget.restore("0.1.53.10.56") && !widget.is_done());
    assert!(widget.submit("answer", &["5", "８", "13.0"]).is_done());
}

#[test]
fn a_table_may_come_from_a_folder_and_have_words() {
    let strip = |width: u8| {
        STRIP.replace("family = { n = \"1..10\" }\n", "").replace("\"{{ n }}\"", &width.to_string())
    };
    let keys = "type = \"table\"\nuse = \"few/*\"\n\
        columns = [\"solutions\", { value = \"unique\", blank = true }]";
    let site = site(keys).with("content/few/a.toml", strip(1)).with("content/few/b.toml", strip(4));
    let mut widget = Widget::all_on(&site.page()).remove(0);
    assert_has(&judge(&mut widget, &["y", ""]), &["Type yes or no"]);
    assert!(!is_miss(&widget));
    judge(&mut widget, &["YES", "yes"]);
    assert_eq!(marks(&widget), ["right", "wrong"]);
    assert_has(&judge(&mut widget, &["true", "No"]), &[RIGHT]);
}

#[test]
fn a_formula_and_a_table_print_blank_and_answered() {
    let (sheet, key) = sheets(HANOI);
    assert_has(&sheet, &["class=\"lines\"", "formula with n"]);
    assert!(!sheet.contains("<msup>") && key.contains("<msup>"));
    let site = site(TABLE);
    site.run("build --answer-keys").succeeds();
    let blanks = |name| between(&site.read(name), "class=\"blank\">", "</td>").join(" ");
    assert_eq!(blanks("public/a/worksheet.html"), "  ");
    assert_eq!(blanks("public/a/answer-key.html"), "<b>5</b> <b>8</b> <b>13</b>");
}

#[test]
fn each_answer_tells_the_audit_whether_it_is_proved() {
    let five = "\"{{ strip(4).solutions }}\"";
    let pick = "use = \"worked\"\npick = \"mark\"";
    let sorted = "options = [{ text = \"a\", value = FIVE }, { text = \"b\", value = ONE }]";
    let cases = [
        ("answer = FIVE", "proved", "5"),
        ("answer = \"{{ 2 + 3 }}\"\nuse = \"worked\"", "typed", "5"),
        ("answer = FIVE\naccept = 6", "typed", "5 or 6"),
        ("accept = \"{{ [strip(n).solutions for n in 3..4] }}\"", "proved", "3 or 5"),
        ("options = [4, FIVE]\nanswer = 4", "typed", "4"),
        ("options = [4, 5]\nanswer = FIVE", "proved", "5"),
        ("options = [4, { text = 5, right = \"{{ worked.unique }}\" }]", "proved", "5"),
        (&format!("{pick}\nanswer = \"B1\""), "typed", "B1"),
        (&format!("{pick}\nanswer = \"{{{{ worked.rarest }}}}\""), "proved", ""),
        (&format!("type = \"order\"\n{sorted}"), "proved", "b, a"),
        ("type = \"match\"\npairs = [[\"a\", FIVE], [\"b\", 1]]", "typed", "a → 5, b → 1"),
        (HANOI, "typed", "2^n - 1"),
        (RULE, "proved", "a + b"),
        (&format!("{HANOI}\nequals = \"sum(2^k for k in 0..n - 1)\""), "typed", "2^n - 1"),
        (TABLE, "proved", "5, 8, 13"),
        (&TABLE.replace("\"solutions\"", "\"2 * n\""), "typed", "8, 10, 12"),
    ];
    let mut lesson = block("id = \"free\"\ntype = \"open\"");
    for (index, (keys, ..)) in cases.iter().enumerate() {
        let keys = keys.replace("FIVE", five).replace("ONE", "\"{{ strip(1).solutions }}\"");
        lesson += &block(&format!("id = \"q{index}\"\n{keys}"));
    }
    let site = Site::with_lesson(&lesson).with("content/strip.toml", STRIP);
    site.write("site.toml", site.read("site.toml") + "\nlesson_audits = true\n");
    site.run("build").succeeds();
    let audit = site.read("audits/a.md.txt");
    assert_lacks(&audit, &["answer to free"]);
    for (index, (keys, origin, answer)) in cases.iter().enumerate() {
        let wanted = format!("the answer to q{index} = {answer}");
        let line = audit.lines().find(|line| line.contains(&wanted));
        assert!(line.is_some_and(|line| line.contains(origin)), "{keys}\n{audit}");
    }
}

#[test]
fn the_build_rejects_unsound_numbers_formulas_and_tables() {
    let against_strips = format!("{HANOI}\nequals = \"strip(n).solutions\"");
    let cases: &[(&str, &[&str])] = &[
        ("answer = 1\ntolerance = -1", &["not negative"]),
        ("answer = 1\ntolerance = 1\n[feedback]\n2 = \"No\"", &["that answer is right"]),
        ("answer = \"{{ 2^1000 }}\"", &["302 characters", "arithmetic = true"]),
        ("answer = \"{{ 2^5000 }}\"\narithmetic = true", &["too large"]),
        (&against_strips, &["a.md:7:10", "for n = 2, the formula gives 3", "solutions` is 2"]),
        (&RULE.replace("a + b", "2b"), &["for n = 3, where a = 1 and b = 2", "gives 4", "is 3"]),
        (&RULE.replace("3..10", "2..10"), &["for n = 2"]),
        (&RULE.replace("a + b", "a + n"), &["`n` is not one of its letters"]),
        (&HANOI.replace("2^n", "1/(n - 4)"), &["for n = 4, this divides by zero"]),
        (&HANOI.replace("1..10", "1..1"), &["2 to 200 cases"]),
        (&HANOI.replace("1..10", "1..201"), &["2 to 200 cases"]),
        (&HANOI.replace("\"1..10\"", "[\"x\", \"y\"]"), &["expected a number"]),
        (&format!("{HANOI}\nletters = {{ n2 = \"n\" }}"), &["only a to z"]),
        (&format!("{HANOI}\n[feedback]\n\"-1 + 2^n\" = \"No\""), &["that answer is right"]),
        ("type = \"formula\"\nanswer = \"2n\"", &["`over`"]),
        (&TABLE.replace("n > 3", "n > 30"), &["no blank"]),
        (&TABLE.replace("\"solutions\"", "\"solution\""), &["did you mean `solutions`?"]),
        (&TABLE.replace("\"solutions\"", "\"[1, n]\""), &["a blank"]),
    ];
    for (keys, message) in cases {
        site(keys).run("build").exits(1, message);
    }
}
