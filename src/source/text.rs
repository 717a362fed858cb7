//! A text file as people save it, turned into clean UTF-8 with `\n` line ends.

use std::fs;
use std::io::Read;
use std::path::Path;

use super::Diagnostic;
use crate::base::fault::Fault;
use crate::source::limits;

const SAVE_AS_UTF8: &str = "save the file again, and choose the encoding UTF-8";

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
        Self::decode(name, read_bytes(path, name, limits::MAX_TEXT_FILE_BYTES)?)
    }

    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let (content, is_whole) = match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
            _ => match String::from_utf8(bytes) {
                Ok(content) => (content, true),
                Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), false),
            },
        };
        let text = Self::new(name, tidy(content));
        let (found, message) = if text.content.contains('\0') {
            ('\0', "this file has zero bytes: it is not text, or is UTF-16 with no byte-order mark")
        } else if !is_whole {
            ('\u{fffd}', "this file is not in the UTF-8 encoding")
        } else {
            return Ok(text);
        };
        let at = text.content.find(found).unwrap_or(text.content.len());
        Err(text.error(Fault::new(at..at + found.len_utf8(), message).help(SAVE_AS_UTF8)))
    }

    pub fn error(&self, fault: Fault) -> Diagnostic {
        Diagnostic::at(self, fault)
    }

    pub fn errors(&self, mut faults: Vec<Fault>) -> Vec<Diagnostic> {
        faults.sort_by_key(|fault| fault.span.start);
        faults.dedup();
        let more = faults.len().saturating_sub(limits::MAX_ERRORS_PER_FILE);
        faults.truncate(limits::MAX_ERRORS_PER_FILE);
        let rest = (more > 0).then(|| Diagnostic::new(&self.name, format!("{more} more errors")));
        faults.into_iter().map(|fault| self.error(fault)).chain(rest).collect()
    }
}

/// Reads a whole file, unless it is longer than `limit`.
pub(super) fn read_bytes(path: &Path, name: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::with_capacity(16 << 10);
    fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::io(name, "read", &error))?;
    if bytes.len() as u64 > limit {
        let message = format!("this file is larger than the limit of {} MiB", limit >> 20);
        return Err(Diagnostic::new(name, message));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// The text, and whether all of it was valid.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    (String::from_utf16_lossy(&units), odd.is_empty() && String::from_utf16(&units).is_ok())
}

fn tidy(mut content: String) -> String {
    content.drain(..content.len() - content.trim_start_matches('\u{feff}').len());
    if content.contains('\r') { content.replace("\r\n", "\n").replace('\r', "\n") } else { content }
}
