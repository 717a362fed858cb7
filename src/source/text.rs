//! A text file as people save it, turned into clean UTF-8 with `\n` line ends.

use std::fs;
use std::io::Read;
use std::path::Path;

use super::{Diagnostic, limits};
use crate::base::fault::Fault;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Most files fit, and are then read in one call.
const FIRST_READ_BYTES: usize = 16 * 1024;

#[derive(Clone, Debug, Default)]
pub struct Text {
    /// The path that messages show.
    pub name: String,
    pub content: String,
}

impl Text {
    pub fn new(name: &str, content: impl Into<String>) -> Self {
        Self { name: name.to_owned(), content: content.into() }
    }

    pub fn read(path: &Path, name: &str) -> Result<Self, Diagnostic> {
        let bytes = read_bytes(path, name, limits::MAX_TEXT_FILE_BYTES)?;
        Self::decode(name, bytes)
    }

    /// Reads UTF-8, or the encoding that a byte-order mark names.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let (content, _encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = Self::new(name, tidy(&content));
        if has_any(&text.content, *b"\0") {
            let message =
                "this file has zero bytes: it is not text, or is UTF-16 with no byte-order mark";
            return Err(text.encoding_error('\0', message));
        }
        if is_malformed {
            let message = "this file is not in the UTF-8 encoding";
            return Err(text.encoding_error(char::REPLACEMENT_CHARACTER, message));
        }
        Ok(text)
    }

    /// An error at the first `sign` of a wrong encoding.
    fn encoding_error(&self, sign: char, message: &str) -> Diagnostic {
        let start = self.content.find(sign).unwrap_or(self.content.len());
        let fault = Fault::new(start..start + sign.len_utf8(), message);
        self.error(fault.help("save the file again, and choose the encoding UTF-8"))
    }

    pub fn error(&self, fault: Fault) -> Diagnostic {
        Diagnostic::at(self, fault)
    }

    /// The faults in the order of the file. Past the limit, one last error counts the rest.
    pub fn errors(&self, faults: Vec<Fault>) -> Vec<Diagnostic> {
        self.errors_after(0, faults)
    }

    /// The same, where the file has some `earlier` errors.
    pub fn errors_after(&self, earlier: usize, mut faults: Vec<Fault>) -> Vec<Diagnostic> {
        faults.sort_by_key(|fault| fault.span.start);
        faults.dedup();
        let room = limits::MAX_ERRORS_PER_FILE.saturating_sub(earlier);
        let left_out = faults.len().saturating_sub(room);
        faults.truncate(room);

        let mut errors: Vec<_> = faults.into_iter().map(|fault| self.error(fault)).collect();
        if left_out > 0 {
            errors.push(Diagnostic::new(&self.name, format!("{left_out} more errors")));
        }
        errors
    }

    /// The same for warnings.
    pub fn warnings(&self, mut faults: Vec<Fault>) -> Vec<Diagnostic> {
        let left_out = faults.len().saturating_sub(limits::MAX_ERRORS_PER_FILE);
        faults.sort_by_key(|fault| fault.span.start);
        faults.truncate(limits::MAX_ERRORS_PER_FILE);
        let mut warnings = self.errors(faults);
        if left_out > 0 {
            warnings.push(Diagnostic::new(&self.name, format!("{left_out} more warnings")));
        }
        warnings.into_iter().map(Diagnostic::into_warning).collect()
    }
}

/// Reads a whole file, unless it is longer than `limit`.
pub fn read_bytes(path: &Path, name: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::with_capacity(FIRST_READ_BYTES);
    fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::io(name, "read", &error))?;
    if bytes.len() as u64 > limit {
        let message = format!("this file is larger than the limit of {} MiB", limit / limits::MIB);
        return Err(Diagnostic::new(name, message));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// For signs that are rarely there. With no early exit, many bytes are compared at once.
pub fn has_any<const N: usize>(text: &str, signs: [u8; N]) -> bool {
    let is_sign = |byte: u8| signs.iter().fold(false, |found, sign| found | (*sign == byte));
    text.bytes().fold(false, |found, byte| found | is_sign(byte))
}

/// Evens out line ends, and drops the spare mark of a file that was converted twice.
fn tidy(content: &str) -> String {
    let content = content.trim_start_matches(BYTE_ORDER_MARK);
    if has_any(content, *b"\r") {
        content.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        content.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> Result<String, String> {
        match Text::decode("a", bytes.to_vec()) {
            Ok(text) => Ok(text.content),
            Err(problem) => Err(problem.one_line()),
        }
    }

    #[test]
    fn the_byte_order_mark_picks_the_encoding() {
        let ways: [&[u8]; 5] = [
            b"\xC3\xA9\r",
            b"\xEF\xBB\xBF\xC3\xA9\r\n",
            b"\xEF\xBB\xBF\xEF\xBB\xBF\xC3\xA9\n",
            b"\xFF\xFE\xE9\0\n\0",
            b"\xFE\xFF\0\xE9\0\n",
        ];
        for bytes in ways {
            assert_eq!(decode(bytes).as_deref(), Ok("é\n"), "{bytes:?}");
        }
    }

    #[test]
    fn malformed_text_is_refused_at_its_place() {
        let latin_1 = b"a\r\nb\xE9c";
        let cut_short = b"\xFF\xFEa\0\n\0b\0c";
        let lone_surrogate = b"\xFF\xFEa\0\n\0b\0\x01\xD8c\0";
        for bytes in [&latin_1[..], cut_short, lone_surrogate] {
            assert_eq!(decode(bytes).unwrap_err(), "a:2:2: this file is not in the UTF-8 encoding");
        }
    }
}
