use std::collections::BTreeMap;

use serde::Deserialize;

use super::Table;
use crate::source::{At, Scalar, TextOr};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    size: Option<At<i64>>,
    name: String,
    flag: bool,
    when: Vec<Scalar>,
    points: Option<TextOr<Vec<Point>>>,
    point: Option<TextOr<Point>>,
    named: BTreeMap<String, Point>,
    shade: Option<Shade>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Point {
    across: At<i64>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shade {
    Light,
    Dark,
}

fn read(toml: &str) -> Keys {
    Table::parse(toml).unwrap().into_struct().unwrap()
}

/// Each as "the text that is blamed: the message".
fn faults(toml: &str) -> Vec<String> {
    let faults = Table::parse(toml).unwrap().into_struct::<Keys>().unwrap_err();
    faults.into_iter().map(|fault| format!("{}: {}", &toml[fault.span], fault.message)).collect()
}

#[test]
fn values_keep_their_places_at_any_depth() {
    let toml = "size = 0x10\npoints = [{ across = -7 }]\nshade = 'dark'";
    let keys = read(toml);
    let size = keys.size.unwrap();
    assert_eq!((size.value, &toml[size.span]), (16, "0x10"));
    let Some(TextOr::Other(points)) = keys.points else { panic!("not a list") };
    assert_eq!(&toml[points[0].across.span.clone()], "-7");
    assert_eq!(keys.shade, Some(Shade::Dark));
}

#[test]
fn a_bare_date_number_or_boolean_can_be_text() {
    let keys = read("when = [2024-03-01, 1_000, 2.50, true, 'May']\npoints = 2024-03-01");
    let texts: Vec<_> = keys.when.iter().map(|scalar| &scalar.0.value).collect();
    assert_eq!(texts, ["2024-03-01", "1000", "2.5", "true", "May"]);
    assert!(matches!(keys.points, Some(TextOr::Text(text)) if text == "2024-03-01"));
}

#[test]
fn a_wrong_value_is_blamed_in_plain_words() {
    for (toml, fault) in [
        ("size = 1.5", "1.5: expected a whole number, but found the number `1.5`"),
        ("size = 9223372036854775808", "9223372036854775808: this number is too large"),
        (
            "name = 2024-03-01",
            "2024-03-01: expected text in quotes, but found the date `2024-03-01`",
        ),
        ("flag = []", "[]: expected true or false, but found a list"),
        ("when = {}", "{}: expected a list in [brackets], but found a table"),
        ("when = [1, [2]]", "[2]: expected text or a number"),
        ("points = [3]", "3: expected a table of keys, but found the number `3`"),
        ("points = [[]]", "[]: expected a table of keys, but found a list of length 0"),
        ("named.a = {}", "{}: the key `across` is missing"),
        ("shade = 'dim'", "'dim': unknown value `dim`"),
        (
            "size = 'a, expected b'",
            "'a, expected b': expected a whole number, but found the text \"a, expected b\"",
        ),
    ] {
        assert_eq!(faults(toml), [fault]);
    }
}

#[test]
fn a_misspelt_key_is_not_also_missing() {
    assert_eq!(faults("point = { acros = 1 }"), ["acros: unknown key `acros`"]);
}

#[test]
fn unknown_keys_are_all_found_at_any_depth() {
    let toml = "a = 1\npoint = { b = 1, across = 1, c = 1 }\npoints = [{ across = 1, d = 1 }]";
    let expected = ["a", "b", "c", "d"].map(|key| format!("{key}: unknown key `{key}`"));
    assert_eq!(faults(toml), expected);
}

#[test]
fn a_taken_key_is_suggested_only_in_its_own_table() {
    let mut table = Table::parse("titel = 1\npoint = { across = 1, titel = 1 }").unwrap();
    assert_eq!(table.take::<String>("title"), Ok(None));
    let faults = table.into_struct::<Keys>().unwrap_err();
    let helps: Vec<_> = faults.into_iter().map(|fault| fault.help.unwrap()).collect();
    assert_eq!(helps, ["did you mean `title`?", "choose from `across`"]);
}
