//! What runs in the learner's browser: widgets, the session around each, and the wasm entry points.
//!
//! A page's script sends a JSON request and gets back the widget's new HTML and position. All rules,
//! scoring and hints are on this side of that exchange.

#[cfg(target_arch = "wasm32")]
mod exports;

use crate::base::json::Json;
use crate::base::words::Words;
use crate::kinds;
use crate::play::{seal, session::Session};

/// The checker that judges a learner's moves, natively or as wasm.
///
/// Its requests and replies are described in `docs/architecture.md`.
#[derive(Default)]
pub struct Checker {
    words: Words,
    sessions: Vec<Session>,
}

impl Checker {
    /// Answers one JSON request with one JSON reply. Bad input gets a reply with an `error`.
    pub fn respond(&mut self, request: &str) -> String {
        self.handle(request).unwrap_or_else(|error| format!(r#"{{"error":"{error}"}}"#))
    }

    fn handle(&mut self, request: &str) -> Result<String, &'static str> {
        let request = Json::parse(request, &self.words).map_err(|_| "request")?;
        let text = |key| request.get(key).and_then(Json::text).ok_or("request");
        let session = match text("op")? {
            "words" => {
                let strings = request.get("words").ok_or("request")?.entries().iter();
                self.words = strings
                    .filter_map(|(key, json)| Some((key.clone(), json.text()?.to_owned())))
                    .collect();
                return Ok("{}".to_owned());
            }
            "open" => {
                let spec = seal::open(text("spec")?).ok_or("spec")?;
                let widget = kinds::launch(text("module")?, &spec).ok_or("spec")?;
                self.sessions.push(Session::new(widget));
                self.sessions.len() - 1
            }
            op => {
                let index: usize = text("session")?.parse().map_err(|_| "session")?;
                let session = self.sessions.get_mut(index).ok_or("session")?;
                match op {
                    "restore" => session
                        .restore(text("position")?, text("record").unwrap_or_default())
                        .ok_or("position")?,
                    "file" => return session.file().ok_or("request"),
                    "visit" => session.visit(text("position")?).ok_or("position")?,
                    "act" => {
                        let values = request.get("values").and_then(Json::list).unwrap_or_default();
                        let values: Vec<_> = values.iter().filter_map(Json::text).collect();
                        session.act(text("action")?, &values, &self.words);
                    }
                    _ => return Err("request"),
                }
                index
            }
        };
        Ok(self.sessions[session].reply(session, &self.words))
    }
}
