//! Reads the codes that `scripts/progress/code.js` writes. `docs/progress.md` has their format.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::work::{Handed, Names, Work};
use crate::base::fault::Fault;

const OPENING: &str = "PP1-";
const DONE: u64 = 1;
const TALLY: u64 = 2;
/// Those of the position, the record and the solved position.
const LISTS: [u64; 3] = [4, 8, 16];

/// Fowler, Noll and Vo's, which takes a page one line.
pub fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

pub fn find_all(text: &str) -> Vec<Result<Handed, Fault>> {
    let read_at = |(start, _): (usize, &str)| {
        let end = start + OPENING.len();
        let (length, rest) = text[end..].split_once('-')?;
        let damaged = Fault::new(start..end, "this code is damaged or cut short");
        Some(read(rest, length.parse().ok()?).ok_or(damaged))
    };
    text.match_indices(OPENING).filter_map(read_at).collect()
}

/// A message may have broken it into lines, and quoted those.
fn read(rest: &str, length: usize) -> Option<Handed> {
    let letters: String =
        rest.chars().filter(|c| !c.is_whitespace() && *c != '>').take(length).collect();
    let bytes = URL_SAFE_NO_PAD.decode(letters).ok()?;
    let (body, check) = bytes.split_last_chunk::<2>()?;
    if u16::from_le_bytes(*check) != hash(body) as u16 {
        return None;
    }
    let mut reader = Reader(body);
    let name_length = reader.number()?;
    let name = String::from_utf8(reader.bytes(name_length.try_into().ok()?)?.to_vec()).ok()?;
    let mut works = Vec::new();
    while !reader.0.is_empty() {
        let names = Names { id: reader.word(3)?, version: reader.word(2)? };
        works.push((names, reader.work()?));
    }
    Some(Handed { name, works })
}

struct Reader<'b>(&'b [u8]);

impl<'b> Reader<'b> {
    fn bytes(&mut self, count: usize) -> Option<&'b [u8]> {
        self.0.split_off(..count)
    }

    /// The low byte comes first.
    fn word(&mut self, count: usize) -> Option<u32> {
        Some(self.bytes(count)?.iter().rfold(0, |word, byte| word << 8 | u32::from(*byte)))
    }

    /// These are LEB128, as postcard's are.
    fn number(&mut self) -> Option<u64> {
        let (number, rest) = postcard::take_from_bytes(self.0).ok()?;
        self.0 = rest;
        Some(number)
    }

    fn list(&mut self) -> Option<String> {
        let (numbers, rest) = postcard::take_from_bytes::<Vec<i64>>(self.0).ok()?;
        self.0 = rest;
        Some(crate::play::session::to_text(&numbers))
    }

    fn work(&mut self) -> Option<Work> {
        let flags = self.number()?;
        let mut work = Work { claims_done: flags & DONE != 0, ..Work::default() };
        if flags & TALLY != 0 {
            work.attempts = self.number()?;
            work.hints = self.number()?;
        }
        for (flag, text) in
            LISTS.iter().zip([&mut work.position, &mut work.record, &mut work.solved])
        {
            if flags & flag != 0 {
                *text = self.list()?;
            }
        }
        Some(work)
    }
}
