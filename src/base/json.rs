//! JSON for answers and the checker's requests and replies.
//!
//! serde_json does not serve here: answers need each value's place and each number's own
//! text, and its floating-point tables alone would take a third of the checker's size limit.

use crate::base::fault::{Fault, Span};
use crate::base::limits;
use crate::base::words::Words;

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
    pub fn parse(text: &str, words: &Words) -> Result<Self, Fault> {
        let mut reader = Reader { text, at: 0 };
        if text.starts_with('\u{feff}') {
            reader.at = '\u{feff}'.len_utf8();
        }
        let result = reader.value(0).and_then(|json| match reader.peek() {
            None => Ok(json),
            Some(_) => Err("json.trailing"),
        });
        result.map_err(|key| {
            let found = text.get(reader.at..).and_then(|rest| rest.chars().next());
            let key = if matches!(found, Some('“' | '”' | '‘' | '’' | '\'')) {
                "json.quotes"
            } else {
                key
            };
            let span = reader.at..reader.at + found.map_or(0, char::len_utf8);
            Fault::new(span, say!(words, key, limit = limits::MAX_NESTING))
        })
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, json)| json)
    }

    /// An object's entries. Anything else has none.
    pub fn entries(&self) -> &[(String, Json)] {
        if let Value::Object(entries) = &self.value { entries } else { &[] }
    }

    pub fn list(&self) -> Option<&[Json]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    /// A string's content or a number's digits.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(text) => Some(text),
            _ => None,
        }
    }
}

/// An object in an answer, whose faults say which `place` of the answer they are in.
pub struct Fields<'a> {
    json: &'a Json,
    place: String,
    words: &'a Words,
}

impl<'a> Fields<'a> {
    /// Accepts only an object whose keys are among `keys`, each at most once.
    pub fn of(
        json: &'a Json,
        place: String,
        keys: &[&str],
        words: &'a Words,
    ) -> Result<Self, Fault> {
        let known = keys.join(", ");
        let fault = |at: &Json, message: &str, key: &str| {
            Fault::new(
                at.span.clone(),
                say!(words, message, place = place, key = key, keys = known),
            )
        };
        let Value::Object(entries) = &json.value else {
            return Err(fault(json, "answer.not-object", ""));
        };
        for (index, (key, value)) in entries.iter().enumerate() {
            if !keys.contains(&key.as_str()) {
                return Err(fault(value, "answer.unknown-key", key));
            }
            if entries[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(fault(value, "answer.repeated-key", key));
            }
        }
        Ok(Self { json, place, words })
    }

    /// The fault `message` at the value of `key`, or at the object when that is missing.
    pub fn fault(&self, key: &str, message: &str, limit: impl std::fmt::Display) -> Fault {
        let span = self.json.get(key).unwrap_or(self.json).span.clone();
        Fault::new(span, say!(self.words, message, place = self.place, key = key, limit = limit))
    }

    pub fn optional(&self, key: &str) -> Option<&'a Json> {
        self.json.get(key)
    }

    pub fn required(&self, key: &str) -> Result<&'a Json, Fault> {
        self.optional(key).ok_or_else(|| self.fault(key, "answer.missing-key", ""))
    }

    pub fn list(&self, key: &str, most: usize) -> Result<&'a [Json], Fault> {
        match self.required(key)?.list() {
            None => Err(self.fault(key, "answer.not-list", "")),
            Some(items) if items.len() > most => Err(self.fault(key, "answer.long-list", most)),
            Some(items) => Ok(items),
        }
    }

    pub fn integer(&self, key: &str) -> Result<i32, Fault> {
        whole_number(self.required(key)?)
            .ok_or_else(|| self.fault(key, "answer.not-integer", LARGEST_INTEGER))
    }
}

const LARGEST_INTEGER: u32 = 1_000_000;

/// `4`, and also `4.0` and `"4"`, which other programs write for it.
pub fn whole_number(json: &Json) -> Option<i32> {
    let text = json.text()?;
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let value: i32 = whole.parse().ok()?;
    (fraction.bytes().all(|digit| digit == b'0') && value.unsigned_abs() <= LARGEST_INTEGER)
        .then_some(value)
}

/// `text` as a JSON string.
pub fn quote(mut text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + text.len() / 8 + 2);
    quoted.push('"');
    // A reply holds a whole widget's HTML, so plain runs are copied at once.
    while let Some(at) = text.bytes().position(|byte| byte == b'"' || byte == b'\\' || byte < b' ')
    {
        quoted.push_str(&text[..at]);
        match text.as_bytes()[at] {
            b'"' => quoted.push_str("\\\""),
            b'\\' => quoted.push_str("\\\\"),
            control => quoted.push_str(&format!("\\u{control:04x}")),
        }
        text = &text[at + 1..];
    }
    quoted + text + "\""
}

/// A JSON list of values that are already JSON.
pub fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

/// An error is the key of its message. The reader stays at the offending character.
type Read<T> = Result<T, &'static str>;

impl Reader<'_> {
    fn rest(&self) -> &str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// The next byte after any white space.
    fn peek(&mut self) -> Option<u8> {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
        self.rest().bytes().next()
    }

    fn skip(&mut self, wanted: fn(u8) -> bool) -> usize {
        let count = self.rest().bytes().take_while(|byte| wanted(*byte)).count();
        self.at += count;
        count
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word);
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn value(&mut self, depth: usize) -> Read<Json> {
        let first = self.peek();
        let start = self.at;
        let value = match first {
            Some(b'[' | b'{') if depth >= limits::MAX_NESTING => return Err("json.deep"),
            Some(b'[') => {
                let mut items = Vec::new();
                while self.more(items.is_empty(), "]")? {
                    items.push(self.value(depth + 1)?);
                }
                Value::List(items)
            }
            Some(b'{') => {
                let mut entries = Vec::new();
                while self.more(entries.is_empty(), "}")? {
                    let key = self.string()?;
                    if self.peek().is_none() || !self.eat(":") {
                        return Err("json.colon");
                    }
                    entries.push((key, self.value(depth + 1)?));
                }
                Value::Object(entries)
            }
            Some(b'"') => Value::Text(self.string()?),
            Some(b'-' | b'0'..=b'9') => Value::Number(self.number()?),
            _ if self.eat("true") => Value::Bool(true),
            _ if self.eat("false") => Value::Bool(false),
            _ if self.eat("null") => Value::Null,
            _ => return Err("json.value"),
        };
        Ok(Json { span: start..self.at, value })
    }

    /// Steps over the opening bracket or a comma, and says whether another element follows.
    fn more(&mut self, first: bool, closer: &str) -> Read<bool> {
        self.at += usize::from(first);
        self.peek();
        if self.eat(closer) {
            Ok(false)
        } else if first || self.eat(",") {
            Ok(true)
        } else {
            Err("json.comma")
        }
    }

    fn number(&mut self) -> Read<String> {
        let start = self.at;
        let digits = |reader: &mut Self| reader.skip(|byte| byte.is_ascii_digit()) > 0;
        self.eat("-");
        let mut valid = self.eat("0") || digits(self);
        if self.eat(".") {
            valid &= digits(self);
        }
        if self.eat("e") || self.eat("E") {
            let _ = self.eat("+") || self.eat("-");
            valid &= digits(self);
        }
        self.text.get(start..self.at).filter(|_| valid).map(String::from).ok_or("json.value")
    }

    fn string(&mut self) -> Read<String> {
        if self.peek().is_none() || !self.eat("\"") {
            return Err("json.key");
        }
        let mut text = String::new();
        loop {
            let next = self.rest().chars().next().filter(|c| *c >= ' ').ok_or("json.string")?;
            self.at += next.len_utf8();
            match next {
                '"' => return Ok(text),
                '\\' => text.push(self.escape().ok_or("json.string")?),
                _ => text.push(next),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        if self.eat("u") {
            let first = self.code_unit()?;
            let paired = (0xD800..0xDC00).contains(&first) && self.eat("\\u");
            let second = if paired { self.code_unit()? } else { 0 };
            // Browsers write a lone surrogate for half a pasted emoji. That is text, not an error.
            return Some(char::decode_utf16([first, second]).next()?.unwrap_or('\u{fffd}'));
        }
        let index = b"\"\\/bfnrt".iter().position(|b| self.rest().as_bytes().first() == Some(b))?;
        self.at += 1;
        Some(char::from(b"\"\\/\x08\x0c\n\r\t"[index]))
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.rest().get(..4).filter(|digits| !digits.starts_with('+'))?;
        let unit = u16::from_str_radix(digits, 16).ok()?;
        self.at += 4;
        Some(unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn to_serde(json: &Json) -> serde_json::Value {
        match &json.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(value) => (*value).into(),
            Value::Number(text) => serde_json::from_str(text).unwrap_or_default(),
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
