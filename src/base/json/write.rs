//! The one writer of JSON, for the checker's replies and for answer files.

/// A value to write.
pub enum Data<'a> {
    Null,
    Bool(bool),
    Number(i64),
    Text(&'a str),
    List(Vec<Data<'a>>),
    Object(Vec<(&'a str, Data<'a>)>),
}

/// What goes between the parts of a list or an object.
struct Punctuation {
    comma: &'static str,
    colon: &'static str,
}

impl Data<'_> {
    /// With no white space.
    pub fn compact(&self) -> String {
        self.written(&Punctuation { comma: ",", colon: ":" })
    }

    /// On one line, with a space after each comma and colon.
    pub fn spaced(&self) -> String {
        self.written(&Punctuation { comma: ", ", colon: ": " })
    }

    fn written(&self, punctuation: &Punctuation) -> String {
        let mut out = String::new();
        self.write(punctuation, &mut out);
        out
    }

    fn write(&self, punctuation: &Punctuation, out: &mut String) {
        match self {
            Self::Null => out.push_str("null"),
            Self::Bool(true) => out.push_str("true"),
            Self::Bool(false) => out.push_str("false"),
            Self::Number(number) => out.push_str(&number.to_string()),
            Self::Text(text) => write_string(text, out),
            Self::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push_str(punctuation.comma);
                    }
                    item.write(punctuation, out);
                }
                out.push(']');
            }
            Self::Object(entries) => {
                out.push('{');
                for (index, (key, value)) in entries.iter().enumerate() {
                    if index > 0 {
                        out.push_str(punctuation.comma);
                    }
                    write_string(key, out);
                    out.push_str(punctuation.colon);
                    value.write(punctuation, out);
                }
                out.push('}');
            }
        }
    }
}

fn needs_escape(byte: u8) -> bool {
    byte == b'"' || byte == b'\\' || byte < b' '
}

fn write_string(mut text: &str, out: &mut String) {
    out.reserve(text.len() + text.len() / 8 + 2);
    out.push('"');
    // A reply holds a whole widget's HTML, so plain runs are copied at once.
    while let Some(at) = text.bytes().position(needs_escape) {
        out.push_str(&text[..at]);
        match text.as_bytes()[at] {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            control => out.push_str(&format!("\\u{control:04x}")),
        }
        text = &text[at + 1..];
    }
    out.push_str(text);
    out.push('"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn serde_json_reads_back_what_was_written() {
        let awkward = "a \"b\" \\ \n\u{1} é 😀";
        let items = vec![Data::Null, Data::Bool(true), Data::Number(-7), Data::List(Vec::new())];
        let data = Data::Object(vec![(awkward, Data::Text(awkward)), ("b", Data::List(items))]);
        let expected = serde_json::json!({ awkward: awkward, "b": [null, true, -7, []] });
        for text in [data.compact(), data.spaced()] {
            assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), expected);
        }
        assert!(data.spaced().ends_with(r#", "b": [null, true, -7, []]}"#));
    }
}
