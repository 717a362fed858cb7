//! The site as it was last built, in reusable, and the browsers that wait to hear of the next one.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use crate::site::Output;

type Files = HashMap<String, Arc<Vec<u8>>>;

/// The output of one compilation.
#[derive(Default)]
pub struct Collected(Mutex<Files>);

impl Output for Collected {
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
    listeners: Vec<Sender<String>>,
}

impl Snapshot {
    pub fn new() -> Self {
        Self {
            files: Files::new(),
            version: fastrand::u32(..),
            errors: Vec::new(),
            listeners: Vec::new(),
        }
    }

    pub fn publish(&mut self, output: Option<Collected>, errors: Vec<String>) {
        let files =
            output.map(|output| output.0.into_inner().unwrap_or_else(PoisonError::into_inner));
        let changed = files.filter(|files| *files != self.files);
        self.version = self.version.wrapping_add(changed.is_some().into());
        self.errors = errors;
        let news = self.news();
        self.listeners.retain(|listener| listener.send(news.clone()).is_ok());
        if let Some(files) = changed {
            self.files = files;
        }
    }

    /// Hears the present state at once, and then each new one.
    pub fn listen(&mut self) -> Receiver<String> {
        let (sender, receiver) = mpsc::channel();
        _ = sender.send(self.news());
        self.listeners.push(sender);
        receiver
    }

    fn news(&self) -> String {
        serde_json::json!({ "version": self.version, "errors": self.errors }).to_string()
    }
}
