//! The objects of an answer file, with messages that say which part of the answer is at fault.

use std::fmt::Display;

use super::{Json, Value};
use crate::base::fault::Fault;
use crate::base::words::Words;

/// An object whose keys are all known, and each there at most once.
pub struct Fields<'a> {
    json: &'a Json,
    /// Such as "entry 3".
    place: String,
    words: &'a Words,
}

impl<'a> Fields<'a> {
    /// The object that is the whole answer.
    pub fn of_answer(json: &'a Json, keys: &[&str], words: &'a Words) -> Result<Self, Fault> {
        Self { json, place: say!(words, "answer.whole"), words }.having(keys)
    }

    /// Reads each object in the list `key`, which has at most `max` of them.
    pub fn entries<T>(
        &self,
        key: &str,
        max: usize,
        entry_keys: &[&str],
        read: impl Fn(&Fields) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut entries = Vec::new();
        for (index, json) in self.list(key, max)?.iter().enumerate() {
            let place = say!(self.words, "answer.entry", number = index + 1);
            let entry = Fields { json, place, words: self.words }.having(entry_keys)?;
            entries.push(read(&entry)?);
        }
        Ok(entries)
    }

    fn having(self, keys: &[&str]) -> Result<Self, Fault> {
        let Value::Object(entries) = &self.json.value else {
            return Err(self.shape_fault(self.json, "answer.not-object", "", keys));
        };
        for (index, (key, value)) in entries.iter().enumerate() {
            if !keys.contains(&key.as_str()) {
                return Err(self.shape_fault(value, "answer.unknown-key", key, keys));
            }
            if entries[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(self.shape_fault(value, "answer.repeated-key", key, keys));
            }
        }
        Ok(self)
    }

    fn shape_fault(&self, at: &Json, message: &str, key: &str, keys: &[&str]) -> Fault {
        let keys = keys.join(", ");
        let message = say!(self.words, message, place = self.place, key = key, keys = keys);
        Fault::new(at.span.clone(), message)
    }

    /// The fault `message` at the value of `key`, or at the object when that is missing.
    pub fn fault(&self, key: &str, message: &str, limit: impl Display) -> Fault {
        let span = self.json.get(key).unwrap_or(self.json).span.clone();
        Fault::new(span, say!(self.words, message, place = self.place, key = key, limit = limit))
    }

    pub fn optional(&self, key: &str) -> Option<&'a Json> {
        self.json.get(key)
    }

    pub fn required(&self, key: &str) -> Result<&'a Json, Fault> {
        self.optional(key).ok_or_else(|| self.fault(key, "answer.missing-key", ""))
    }

    pub fn list(&self, key: &str, max: usize) -> Result<&'a [Json], Fault> {
        match self.required(key)?.list() {
            None => Err(self.fault(key, "answer.not-list", "")),
            Some(items) if items.len() > max => Err(self.fault(key, "answer.long-list", max)),
            Some(items) => Ok(items),
        }
    }
}
