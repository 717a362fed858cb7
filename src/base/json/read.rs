//! Reads JSON text, and keeps the place of every value.

use super::{Json, Value};
use crate::base::fault::Fault;
use crate::base::limits::MAX_NESTING;
use crate::base::words::Words;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What word processors and Python write in place of `"`.
const WRONG_QUOTES: [char; 5] = ['“', '”', '‘', '’', '\''];
const HIGH_SURROGATES: std::ops::Range<u16> = 0xD800..0xDC00;

impl Json {
    pub fn parse(text: &str, words: &Words) -> Result<Self, Fault> {
        let mut reader = Reader { text, at: 0 };
        reader.document().map_err(|mistake| reader.fault(mistake, words))
    }
}

/// Why reading stopped. The reader stays at the offending character.
#[derive(Clone, Copy)]
enum Mistake {
    NoValue,
    NoKey,
    NoColon,
    NoComma,
    BadString,
    TooDeep,
    TrailingText,
}

impl Mistake {
    fn message_key(self) -> &'static str {
        match self {
            Self::NoValue => "json.value",
            Self::NoKey => "json.key",
            Self::NoColon => "json.colon",
            Self::NoComma => "json.comma",
            Self::BadString => "json.string",
            Self::TooDeep => "json.deep",
            Self::TrailingText => "json.trailing",
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    /// Always at the start of a character.
    at: usize,
}

impl Reader<'_> {
    fn document(&mut self) -> Result<Json, Mistake> {
        self.eat(BYTE_ORDER_MARK);
        let json = self.value(0)?;
        self.skip_space();
        if self.rest().is_empty() { Ok(json) } else { Err(Mistake::TrailingText) }
    }

    fn fault(&self, mistake: Mistake, words: &Words) -> Fault {
        let found = self.rest().chars().next();
        let key = match found {
            Some(quote) if WRONG_QUOTES.contains(&quote) => "json.quotes",
            _ => mistake.message_key(),
        };
        let end = self.at + found.map_or(0, char::len_utf8);
        Fault::new(self.at..end, say!(words, key, limit = MAX_NESTING))
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Steps over ASCII bytes that are `wanted`, and says whether there were any.
    fn skip(&mut self, wanted: fn(u8) -> bool) -> bool {
        let count = self.rest().bytes().take_while(|byte| wanted(*byte)).count();
        self.at += count;
        count > 0
    }

    fn skip_space(&mut self) {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
    }

    fn eat_digits(&mut self) -> bool {
        self.skip(|byte| byte.is_ascii_digit())
    }

    /// Steps over `word` if it comes next.
    fn eat(&mut self, word: &str) -> bool {
        let is_next = self.rest().starts_with(word);
        if is_next {
            self.at += word.len();
        }
        is_next
    }

    fn eat_after_space(&mut self, word: &str) -> bool {
        self.skip_space();
        self.eat(word)
    }

    fn value(&mut self, depth: usize) -> Result<Json, Mistake> {
        self.skip_space();
        let start = self.at;
        let first = self.rest().bytes().next();
        let value = match first {
            Some(b'[' | b'{') if depth >= MAX_NESTING => return Err(Mistake::TooDeep),
            Some(b'[') => Value::List(self.list(depth)?),
            Some(b'{') => Value::Object(self.object(depth)?),
            Some(b'"') => Value::Text(self.string()?),
            Some(b'-' | b'0'..=b'9') => Value::Number(self.number()?),
            _ if self.eat("true") => Value::Bool(true),
            _ if self.eat("false") => Value::Bool(false),
            _ if self.eat("null") => Value::Null,
            _ => return Err(Mistake::NoValue),
        };
        Ok(Json { span: start..self.at, value })
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Json>, Mistake> {
        self.eat("[");
        let mut items = Vec::new();
        while !self.eat_after_space("]") {
            if !items.is_empty() && !self.eat(",") {
                return Err(Mistake::NoComma);
            }
            items.push(self.value(depth + 1)?);
        }
        Ok(items)
    }

    fn object(&mut self, depth: usize) -> Result<Vec<(String, Json)>, Mistake> {
        self.eat("{");
        let mut entries = Vec::new();
        while !self.eat_after_space("}") {
            if !entries.is_empty() && !self.eat(",") {
                return Err(Mistake::NoComma);
            }
            let key = self.string()?;
            if !self.eat_after_space(":") {
                return Err(Mistake::NoColon);
            }
            entries.push((key, self.value(depth + 1)?));
        }
        Ok(entries)
    }

    fn number(&mut self) -> Result<String, Mistake> {
        let start = self.at;
        self.eat("-");
        let mut is_valid = self.eat("0") || self.eat_digits();
        if self.eat(".") {
            is_valid &= self.eat_digits();
        }
        if self.eat("e") || self.eat("E") {
            if !self.eat("+") {
                self.eat("-");
            }
            is_valid &= self.eat_digits();
        }
        if is_valid { Ok(self.text[start..self.at].to_owned()) } else { Err(Mistake::NoValue) }
    }

    fn string(&mut self) -> Result<String, Mistake> {
        if !self.eat_after_space("\"") {
            return Err(Mistake::NoKey);
        }
        let mut text = String::new();
        loop {
            let next = self.rest().chars().next().filter(|next| *next >= ' ');
            let next = next.ok_or(Mistake::BadString)?;
            self.at += next.len_utf8();
            match next {
                '"' => return Ok(text),
                '\\' => text.push(self.escape().ok_or(Mistake::BadString)?),
                _ => text.push(next),
            }
        }
    }

    /// The character that the text after a backslash stands for.
    fn escape(&mut self) -> Option<char> {
        if self.eat("u") {
            return self.unicode_escape();
        }
        let meant = match self.rest().bytes().next()? {
            same @ (b'"' | b'\\' | b'/') => char::from(same),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            _ => return None,
        };
        self.at += 1;
        Some(meant)
    }

    fn unicode_escape(&mut self) -> Option<char> {
        let first = self.code_unit()?;
        let is_paired = HIGH_SURROGATES.contains(&first) && self.eat("\\u");
        let second = if is_paired { self.code_unit()? } else { 0 };
        let decoded = char::decode_utf16([first, second]).next()?;
        // Browsers write a lone surrogate for half a pasted emoji. That is text, not an error.
        Some(decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn code_unit(&mut self) -> Option<u16> {
        const DIGITS: usize = 4;
        let digits = self.rest().get(..DIGITS).filter(|digits| !digits.starts_with('+'))?;
        let unit = u16::from_str_radix(digits, 16).ok()?;
        self.at += DIGITS;
        Some(unit)
    }
}
