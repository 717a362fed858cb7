//! Questions: what the build accepts, and how the checker judges.

use crate::errors::lesson_fails;
use crate::harness::{Site, assert_has, assert_lacks, between};
use crate::wasm::Widget;

pub fn block(keys: &str) -> String {
    format!("```question\nask = \"Well?\"\n{keys}\n```\n")
}

pub fn question(keys: &str) -> Widget {
    Widget::all_on(&Site::with_lesson(&block(keys)).page()).remove(0)
}

/// The status after giving this answer to a fresh question.
pub fn judge(widget: &mut Widget, values: &[&str]) -> String {
    widget.act(&["reset"]).submit("answer", values).status()
}

/// Whether the last action counted as a wrong answer.
pub fn is_miss(widget: &Widget) -> bool {
    widget.reply["effort"] == "attempt" && !widget.is_done()
}

pub fn progress_key(keys: &str) -> String {
    between(&Site::with_lesson(&block(keys)).page(), "data-key=\"", "\"").concat()
}

/// The worksheet and the answer key.
pub fn sheets(keys: &str) -> (String, String) {
    let site = Site::with_lesson(&format!("+++\nworksheet = true\n+++\n{}", block(keys)));
    site.run("build --answer-keys").succeeds();
    (site.read("public/a/worksheet.html"), site.read("public/a/answer-key.html"))
}

#[test]
fn numbers_are_read_as_people_type_them() {
    for (answer, entries) in [
        ("1000", &["1000", "1 000", "1,000", "1\u{202f}000", "１０００", " 1000.0 ", "2000/2"][..]),
        ("0.5", &[".5", "0,5", "1/2", "0.50", "½", "０．５"]),
        ("\"-3/2\"", &["-1.5", "−1,5", "-1 1/2"]),
        ("\"{{ practice.combinations }}\"", &["13335840", "13,335,840", "13.335.840"]),
    ] {
        let mut widget = question(&format!("answer = {answer}"));
        for entry in entries {
            assert_has(&judge(&mut widget, &[entry]), &["That’s right"]);
            assert!(widget.is_done());
        }
    }
}

#[test]
fn an_unreadable_or_ambiguous_entry_is_not_marked_wrong() {
    let mut widget = question("answer = 1000");
    for (entry, message) in [
        ("", "look like a number"),
        ("lots", "look like a number"),
        ("1/0", "look like a number"),
        ("1.000", "two different numbers"),
    ] {
        assert_has(&judge(&mut widget, &[entry]), &[message]);
        assert!(!widget.is_done() && !widget.html().contains("data-tone=\"bad\""));
    }
    assert_has(&judge(&mut widget, &["999"]), &["Not quite"]);
}

#[test]
fn hints_feedback_and_the_explanation_come_when_due() {
    let keys = "answer = \"{{ worked.candidates }}\"\nhints = [\"First nudge\", \"Second nudge\"]\nexplain = \"The *reason*\"\n[feedback]\n\"{{ worked.combinations }}\" = \"You multiplied\"";
    let page = Site::with_lesson(&block(keys)).page();
    assert_lacks(&page, &["nudge", "reason", "multiplied", ">9<", "\"9\""]);
    let mut widget = Widget::all_on(&page).remove(0);
    assert_has(&widget.act(&["hint"]).status(), &["First nudge"]);
    assert_lacks(widget.html(), &["Second nudge"]);
    assert_has(&widget.submit("answer", &["24"]).status(), &["You multiplied"]);
    assert_lacks(widget.submit("answer", &["25"]).html(), &["multiplied", "reason"]);
    assert_has(&widget.submit("answer", &["9"]).status(), &["The <em>reason</em>"]);
    assert!(widget.submit("answer", &["1"]).is_done());
}

#[test]
fn choices_are_judged_by_their_type() {
    let mut single = question(
        "options = [3, \"{{ practice.solutions }}\", \"1. Five\"]\nanswer = \"{{ practice.solutions }}\"",
    );
    assert_has(single.html(), &["type=\"radio\"", "<span>1. Five</span>"]);
    assert_has(&judge(&mut single, &[]), &["Choose an answer first"]);
    assert_has(&judge(&mut single, &["0"]), &["Not quite"]);
    assert_has(&judge(&mut single, &["1"]), &["That’s right"]);
    let mut several = question("options = [\"a\", \"b\", \"c\"]\nanswer = [\"a\", \"c\"]");
    assert_has(&judge(&mut several, &["0"]), &["more to choose"]);
    assert_has(&judge(&mut several, &["0", "1", "2"]), &["Not quite"]);
    assert_has(&judge(&mut several, &["0", "2"]), &["That’s right"]);
    assert_has(
        &judge(&mut question("answer = \"{{ practice.unique }}\""), &["1"]),
        &["That’s right"],
    );
    assert_has(
        &judge(
            &mut question("options = [\"No\", \"Yes\"]\nanswer = \"{{ worked.unique }}\""),
            &["1"],
        ),
        &["That’s right"],
    );
}

#[test]
fn any_mark_of_a_tie_is_right() {
    let tied = "kind = \"marked-squares\"\nwidth = 7\nheight = 4\nmarks = [{ at = [0, 0], color = \"black\" }, { at = [3, 2], color = \"white\" }, { at = [7, 4], color = \"black\" }]";
    let site = Site::with_lesson(&block(
        "use = \"tied\"\npick = \"mark\"\nanswer = \"{{ tied.rarest }}\"",
    ))
    .with("content/tied.toml", tied);
    let mut widget = Widget::all_on(&site.page()).remove(0);
    let verdicts =
        ["0", "1", "2"].map(|option| judge(&mut widget, &[option]).contains("That’s right"));
    assert_eq!(verdicts, [true, false, true]);
}

#[test]
fn the_build_rejects_unsound_questions() {
    let cases: [(&str, &[&str]); 11] = [
        ("options = [\"a\", \"b\"]", &["no option is right"]),
        (
            "options = [1, 2]\nanswer = \"{{ practice.solutions }}\"",
            &["the answer `4` is not among the options"],
        ),
        (
            "options = [{ text = \"a\", right = \"{{ practice.unique }}\" }, \"b\"]",
            &["no option is right"],
        ),
        ("options = [\"a\", \"b\", \" a\"]\nanswer = \"b\"", &["a.md:3:22", "duplicate option"]),
        ("options = [4, \"{{ practice.solutions }}\"]\nanswer = 4", &["duplicate option"]),
        ("options = [\"0.5\", \"1/2\"]\nanswer = 0.5", &["duplicate option"]),
        ("answer = \"blue\"", &["not a number", "give `options`"]),
        ("anser = 3", &["did you mean `answer`?"]),
        ("answer = 9\n[feedback]\n\"{{ worked.candidates }}\" = \"No\"", &["that answer is right"]),
        ("answer = 1\nexplain = \"So $2 \\times 3$\"", &["single quotes"]),
        (
            "answer = 1\nhint = \"See {{ worked.solution }}\"",
            &["a.md:4:23", "did you mean `solutions`?"],
        ),
    ];
    for (keys, message) in cases {
        lesson_fails(&block(keys), message);
    }
    lesson_fails(&block("id = \"q\"\nanswer = 1").repeat(2), &["a.md:8:6", "duplicate id `q`"]);
}
