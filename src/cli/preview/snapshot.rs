//! The site as it was last built, in memory, and the browsers that wait to hear of the next one.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use crate::site::Output;

type Files = HashMap<String, Arc<Vec<u8>>>;

/// The output of one compilation.
#[derive(Default)]
pub struct MemoryOutput(Mutex<Files>);

impl Output for MemoryOutput {
    fn put(&self, path: &str, bytes: &Arc<Vec<u8>>) {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.insert(path.to_owned(), Arc::clone(bytes));
    }
}

pub struct Snapshot {
    pub files: Files,
    /// Changes with the files. It starts at random, so that a page notices a restart too.
    pub version: u32,
    errors: Vec<String>,
    warnings: Vec<String>,
    listeners: Vec<Sender<String>>,
}

impl Snapshot {
    pub fn new() -> Self {
        Self {
            files: Files::new(),
            version: fastrand::u32(..),
            errors: Vec::new(),
            warnings: Vec::new(),
            listeners: Vec::new(),
        }
    }

    /// Replaces the site, and clears the errors. Pages reload only if a file has changed.
    pub fn show_site(&mut self, output: MemoryOutput, warnings: Vec<String>) {
        let files = output.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        if files != self.files {
            self.version = self.version.wrapping_add(1);
        }
        self.errors.clear();
        self.warnings = warnings;
        self.tell_listeners();
        // Freeing a large site takes a while, so the browsers hear first.
        self.files = files;
    }

    /// The last good site stays, behind the errors.
    pub fn show_errors(&mut self, errors: Vec<String>) {
        self.errors = errors;
        self.tell_listeners();
    }

    /// Hears the present state at once, and then each new one.
    pub fn listen(&mut self) -> Receiver<String> {
        let (sender, receiver) = mpsc::channel();
        sender.send(self.news()).expect("the receiver is still here");
        self.listeners.push(sender);
        receiver
    }

    /// Forgets those that have gone.
    fn tell_listeners(&mut self) {
        let news = self.news();
        self.listeners.retain(|listener| listener.send(news.clone()).is_ok());
    }

    fn news(&self) -> String {
        let Self { version, errors, warnings, .. } = self;
        serde_json::json!({ "version": version, "errors": errors, "warnings": warnings })
            .to_string()
    }
}
