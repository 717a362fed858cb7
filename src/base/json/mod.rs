//! JSON for answers and the checker's requests and replies.
//!
//! serde_json does not serve here: answers need each value's place and each number's own
//! text, and its floating-point tables alone would take a third of the checker's size limit.

mod fields;
mod read;
mod write;

pub use fields::Fields;
pub use write::Data;

use super::fault::Span;

/// A value that was read, with its place in the text.
#[derive(Debug)]
pub struct Json {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    Null,
    Bool(bool),
    /// Exactly as it was written.
    Number(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, json)| json)
    }

    /// An object's entries. Anything else has none.
    pub fn entries(&self) -> &[(String, Json)] {
        match &self.value {
            Value::Object(entries) => entries,
            _ => &[],
        }
    }

    pub fn list(&self) -> Option<&[Json]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    /// A string's content or a number's digits.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(text) => Some(text),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::words::Words;

    fn to_serde(json: &Json) -> serde_json::Value {
        match &json.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(value) => (*value).into(),
            Value::Number(text) => serde_json::from_str(text).unwrap_or(serde_json::Value::Null),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(to_serde).collect(),
            Value::Object(entries) => {
                entries.iter().map(|(key, json)| (key.clone(), to_serde(json))).collect()
            }
        }
    }

    #[test]
    fn agrees_with_serde_json_on_damaged_documents() {
        let sample = r#"{"a": [0, -1.50, 2e1, true, null], "é\n\u00e9": {"": [], "c": {}}}"#;
        let alphabet: Vec<char> = "{}[],:\"\\ -.e019tué\n".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let mut chars: Vec<char> = sample.chars().collect();
            for _ in 0..random.usize(0..3) {
                let at = random.usize(..chars.len());
                let new = alphabet[random.usize(..alphabet.len())];
                chars.splice(at..at + random.usize(0..2), random.bool().then_some(new));
            }
            let text: String = chars.into_iter().collect();
            let ours = Json::parse(&text, &Words::default()).ok().map(|json| to_serde(&json));
            accepted += usize::from(ours.is_some());
            assert_eq!(ours, serde_json::from_str(&text).ok(), "{text}");
        }
        assert!((5_000..19_000).contains(&accepted));
    }

    #[test]
    fn keeps_number_text_and_surrogate_pairs() {
        let json = Json::parse(r#"[111.9999999990, "\ud83d\ude00"]"#, &Words::default()).unwrap();
        let items = json.list().unwrap();
        assert_eq!((items[0].text(), items[0].span.clone()), (Some("111.9999999990"), 1..15));
        assert_eq!(items[1].text(), Some("😀"));
    }
}
