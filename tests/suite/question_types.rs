//! The questions that are asked for with `type`: words, yes or no, order, match and open.

use fastrand::Rng;

use crate::errors::lesson_fails;
use crate::harness::{Site, assert_has, assert_lacks, between};
use crate::questions::{block, is_miss, judge, progress_key, question, sheets};
use crate::wasm::Widget;

const RIGHT: &str = "That’s right";

#[test]
fn a_word_forgives_how_it_was_typed() {
    let cases: [(&str, &[&str], &[&str]); 10] = [
        (
            "answer = \"Ice cream\"",
            &["icecream", " ICE\u{a0} CREAM ", "Ｉｃｅ　ｃｒｅａｍ"],
            &["ice"],
        ),
        ("answer = \"o'clock\"\naccept = [\"hour\"]", &["O’Clock", "Hour."], &["oclock"]),
        ("answer = \"{{ 1 > 2 }}\"", &["No", "false"], &["yes"]),
        ("answer = \"007\"", &["007", "００７", "0 0 7"], &["7", "07"]),
        ("answer = \"Café\"", &["CAFÉ", "cafe\u{301}"], &["cafe", "cafè"]),
        ("answer = \"cafe\u{301}\"\naccents = false", &["cafe", "CAFÈ", "çafé"], &["caff"]),
        ("answer = \"Łódź\"\naccents = false", &["lodz", "ŁÓDŹ", "łodz"], &["loda"]),
        (
            "answer = \"κύκλος\"\naccept = [\"Straße\", \"Круг\"]",
            &["ΚΎΚΛΟΣ", "STRASSE", "кРУГ"],
            &[],
        ),
        ("answer = \"Việt\"", &["vie\u{302}\u{323}t", "vie\u{323}\u{302}t", "VIỆT"], &["viêt"]),
        ("answer = \"パズル\"\naccept = \"x²\"", &["ﾊﾟｽﾞﾙ", "X²"], &["ハスル", "x2"]),
    ];
    for (keys, right, wrong) in cases {
        let mut widget = question(&format!("type = \"word\"\n{keys}"));
        for entry in right {
            assert!(judge(&mut widget, &[entry]).contains(RIGHT), "{entry} for {keys}");
        }
        for entry in wrong {
            judge(&mut widget, &[entry]);
            assert!(is_miss(&widget), "{entry} for {keys}");
        }
    }
}

#[test]
fn a_word_gets_feedback_and_a_blank_is_no_miss() {
    let mut widget = question("type = \"word\"\nanswer = \"área\"\n[feedback]\nLado = \"Inside\"");
    assert_has(&judge(&mut widget, &["LADO"]), &["Inside"]);
    assert_has(&judge(&mut widget, &["area"]), &["Check the accents"]);
    for (entry, message) in [(" ", "Type an answer"), (&"a".repeat(5000), "at most 200")] {
        assert_has(&judge(&mut widget, &[entry]), &[message]);
        assert!(!is_miss(&widget) && !widget.is_done());
    }
    judge(&mut widget, &["\"><b>"]);
    assert_has(widget.html(), &["value=\"&quot;&gt;&lt;b&gt;\""]);
}

#[test]
fn a_true_fact_goes_with_any_labels() {
    let mut widget = question("type = \"yes-no\"\nanswer = \"{{ practice.unique }}\"");
    assert_eq!(between(widget.html(), "<span>", "<")[..2], ["Yes", "No"]);
    assert_has(&judge(&mut widget, &["1"]), &[RIGHT]);
    let mut widget = question(
        "options = [{ text = \"Non\", value = false }, { text = \"Oui\", value = true }]\n\
         answer = \"{{ worked.unique }}\"\n[feedback]\nNon = \"Regarde\"",
    );
    assert_has(&judge(&mut widget, &["0"]), &["Regarde"]);
    assert_has(&judge(&mut widget, &["1"]), &[RIGHT]);
}

#[test]
fn an_answer_that_lists_every_option_gets_a_warning() {
    let keys = "options = [\"a\", \"b\"]\nanswer = [\"b\", \"a\"]";
    let build = |keys: &str| Site::with_lesson(&block(keys)).run("build").succeeds().err;
    assert_has(&build(keys), &["warning", "a.md:4:11", "type = \"order\""]);
    assert_lacks(&build(&format!("{keys}\nseveral = true")), &["warning"]);
}

/// The items of an order question, from the top.
fn items(widget: &Widget) -> Vec<String> {
    between(widget.html(), "</b><span>", "</span>").into_iter().map(str::to_owned).collect()
}

#[test]
fn an_order_is_right_exactly_when_its_values_never_fall() {
    let mut random = Rng::with_seed(1);
    let mut lesson = String::new();
    for round in 0..30 {
        let values = [0, 3].into_iter().chain((0..round % 4).map(|_| random.u8(..4)));
        let option =
            |(at, value)| format!("{{ text = \"{value}:{round}:{at}\", value = {value} }}");
        let options: Vec<_> = values.enumerate().map(option).collect();
        lesson += &block(&format!("type = \"order\"\noptions = [{}]", options.join(", ")));
    }
    let mut finished = 0;
    for mut widget in Widget::all_on(&Site::with_lesson(&lesson).page()) {
        let is_sorted = |items: &[String]| items.is_sorted_by_key(|item| item.as_bytes()[0]);
        let mut expected = items(&widget);
        assert!(!is_sorted(&expected), "{expected:?} opens right");
        for _ in 0..12 {
            let [from, to] = [(); 2].map(|()| random.usize(..expected.len()));
            let item = expected.remove(from);
            expected.insert(to, item);
            widget.act(&[&format!("take {from}"), &format!("take {to}"), "answer"]);
            assert_eq!((&items(&widget), widget.is_done()), (&expected, is_sorted(&expected)));
            if widget.is_done() {
                finished += 1;
                break;
            }
        }
    }
    assert!(finished > 10);
}

#[test]
fn facts_sort_an_order_and_its_moves_are_saved() {
    let mut widget = question(
        "type = \"order\"\ndescending = true\noptions = [\n\
         { text = \"worked\", value = \"{{ worked.solutions }}\", feedback = \"It is unique\" },\n\
         { text = \"practice\", value = \"{{ practice.solutions }}\" }]",
    );
    assert_eq!(items(&widget), ["worked", "practice"]);
    assert_has(&widget.act(&["answer"]).status(), &["0 of 2", "It is unique"]);
    assert_eq!(widget.act(&["move 0 1", "move 0 2", "move -1 0"]).position(), "0.1.0.1.-1.1.0");
    for damaged in ["0.1.0.0", "0.1.0", "0.0.-1.1.2", "0.0.-1.1.0.-1"] {
        assert!(!widget.restore(damaged), "{damaged}");
    }
    assert!(widget.act(&["reset"]).restore("0.0.-1.1.0"));
    assert_eq!(items(&widget), ["practice", "worked"]);
    assert!(!widget.is_done() && widget.act(&["answer"]).is_done());
}

/// Gives the next rows these partners.
fn pair(widget: &mut Widget, partners: &[&str]) {
    for partner in partners {
        let html = widget.html().to_owned();
        let buttons = between(&html, "data-do=\"partner ", "</button>");
        let place =
            buttons.iter().position(|button| button.ends_with(&format!(">{partner}</span>")));
        widget.act(&[&format!("partner {}", place.unwrap())]);
    }
}

const PAIRS: &str = "type = \"match\"\nextra = [\"9\"]\n\
    pairs = [[\"worked\", 1], [\"$2^2$\", 4], \
    [\"practice\", \"{{ practice.solutions }}\"]]";

#[test]
fn equal_right_sides_are_one_partner() {
    let mut widget = question(&format!("{PAIRS}\n[feedback]\n9 = \"Too many\"\nworked = \"Look\""));
    assert_eq!(widget.html().matches("data-do=\"partner ").count(), 3);
    pair(&mut widget, &["1", "9"]);
    assert_has(&widget.act(&["answer"]).status(), &["every row"]);
    assert!(!is_miss(&widget));
    pair(&mut widget, &["4"]);
    assert_has(&widget.act(&["answer"]).status(), &["2 of 3", "Too many"]);
    assert!(is_miss(&widget));
    pair(widget.act(&["row 1"]), &["4"]);
    assert_eq!(widget.act(&["answer"]).position(), "0.1.1.2.2");
    assert!(widget.is_done() && !widget.restore("0.1.1.2.4") && widget.restore("0.1.2.2.2"));
    assert_has(&widget.status(), &["Look"]);
}

#[test]
fn an_open_answer_is_saved_and_can_still_be_edited() {
    let keys = "type = \"open\"\nmodel = \"Colour *the* board\"\nexplain = \"Parity\"";
    assert_lacks(&Site::with_lesson(&block(keys)).page(), &["Colour", "Parity"]);
    let mut widget = question(keys);
    assert_has(&judge(&mut widget, &[" \n"]), &["Type an answer"]);
    assert_has(&judge(&mut widget, &[&"é".repeat(2001)]), &["at most 2000"]);
    assert_eq!(widget.act(&["reset"]).submit("draft", &["Hi"]).position(), "0.0.-1.72.105");
    assert!(!widget.is_done() && !widget.html().contains("Colour"));
    assert!(widget.submit("answer", &["\n</textarea>"]).is_done());
    assert_has(widget.html(), &[">\n\n&lt;/textarea&gt;</textarea>", "<em>the</em>", "Parity"]);
    assert!(widget.submit("draft", &[""]).is_done());
    assert_eq!(widget.submit("answer", &["Ho"]).position(), "0.1.72.111");
    assert_lacks(widget.html(), &["disabled"]);
}

#[test]
fn progress_outlasts_new_wording_but_not_a_new_answer() {
    for (keys, reworded, changed) in [
        (
            "type = \"word\"\nanswer = \"odd\"",
            ("\"odd\"", "\"Odd\"\naccept = \"uneven\""),
            ("odd", "even"),
        ),
        ("type = \"order\"\noptions = [\"a\", \"b\"]", ("\"a\"", "\"A\""), ("]", ", \"c\"]")),
        (PAIRS, ("$2^2$", "four"), (", 4]", ", 5]")),
    ] {
        let key = |(old, new)| progress_key(&keys.replace(old, new));
        assert_eq!(key(reworded), progress_key(keys));
        assert_ne!(key(changed), progress_key(keys));
    }
}

#[test]
fn each_type_prints_blank_and_answered() {
    let (sheet, key) = sheets("type = \"word\"\nanswer = \"odd\"\naccept = [\"uneven\"]");
    assert!(sheet.contains("class=\"lines\"") && key.contains("Answer: odd or uneven"));
    let (sheet, key) = sheets("type = \"open\"\nlines = 6\nmodel = \"Parity\"");
    assert_eq!(sheet.matches("paper-line").count(), 6);
    assert!(!sheet.contains("Parity") && key.contains("Parity"));
    let (sheet, key) = sheets("type = \"order\"\noptions = [\"ant\", \"bee\", \"cow\"]");
    assert_eq!(between(&sheet, "paper-box\">", "<"), ["", "", ""]);
    assert_has(&key, &[">1</b><span>ant", ">2</b><span>bee", ">3</b><span>cow"]);
    let (sheet, key) = sheets(PAIRS);
    let letters = between(&key, "paper-box\">", "<");
    for (letter, partner) in letters.iter().zip([1, 4, 4]) {
        assert_has(&sheet, &[&format!("<b>{letter}</b><span>{partner}<")]);
    }
    assert_eq!(letters.len(), 3);
}

#[test]
fn the_build_rejects_unsound_questions_of_each_type() {
    let cases: [(&str, &[&str]); 17] = [
        ("answer = \"1O\"", &["not a number", "type = \"word\""]),
        ("type = \"wrod\"", &["a.md:3:8", "did you mean `word`?"]),
        ("type = \"number\"\nanswer = true", &["`true-false` question"]),
        ("type = \"yes-no\"\nanswer = 3", &["not among the options"]),
        ("type = \"word\"", &["needs an `answer`"]),
        ("type = \"word\"\nanswer = \" \"", &["1 to 200 characters"]),
        ("type = \"word\"\nanswer = \"a\"\n[feedback]\nA = \"No\"", &["that answer is right"]),
        ("type = \"order\"\noptions = [1, 2]\nanswer = [2, 1]", &["in the right order"]),
        ("type = \"order\"\noptions = [{ text = 1, value = 1 }, 2]", &["needs a `value`"]),
        ("type = \"order\"\noptions = [{ text = 1, value = \"x\" }, 2]", &["is a number"]),
        (
            "type = \"order\"\noptions = [{ text = 1, value = 1 }, { text = 2, value = 1 }]",
            &["any order is right"],
        ),
        ("pairs = [[1, 2], [3, 4]]", &["type = \"match\""]),
        ("type = \"match\"\npairs = [[1, 2], [3]]", &["a.md:4:18", "two texts"]),
        ("type = \"match\"\npairs = [[1, 2], [1, 3]]", &["duplicate left side"]),
        ("type = \"match\"\npairs = [[1, 2], [3, 2]]", &["nothing to choose"]),
        ("type = \"match\"\npairs = [[1, 2], [3, 4]]\nextra = 4", &["already a right side"]),
        ("type = \"open\"\nanswer = \"So\"", &["`model`"]),
    ];
    for (keys, message) in cases {
        lesson_fails(&block(keys), message);
    }
}
