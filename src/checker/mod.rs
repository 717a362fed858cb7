//! The checker's requests and replies, and the wasm's entry points.
//!
//! A page's script sends a JSON request and gets back the widget's new HTML and position. All rules,
//! scoring and hints are on this side of that exchange.

#[cfg(target_arch = "wasm32")]
mod exports;
mod request;

use crate::base::json::{Data, Json};
use crate::base::words::Words;
use crate::kinds;
use crate::play::seal;
use crate::play::session::{self, Effort, Session};
use crate::play::widget::Action;
use request::{Refusal, Request};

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
        match self.handle(request) {
            Ok(reply) => reply,
            Err(refusal) => Data::Object(vec![("error", Data::Text(refusal.name()))]).compact(),
        }
    }

    fn handle(&mut self, request: &str) -> Result<String, Refusal> {
        let request = Request(Json::parse(request, &self.words).or(Err(Refusal::Request))?);
        match request.text("op")? {
            "words" => {
                self.words = request.words()?;
                Ok(Data::Object(Vec::new()).compact())
            }
            "open" => self.open(&request),
            op => self.handle_in_session(op, &request),
        }
    }

    fn open(&mut self, request: &Request) -> Result<String, Refusal> {
        let spec = seal::open(request.text("spec")?).ok_or(Refusal::Spec)?;
        let widget = kinds::launch(request.text("module")?, &spec).ok_or(Refusal::Spec)?;
        self.sessions.push(Session::new(widget));
        Ok(self.reply(self.sessions.len() - 1, None))
    }

    fn handle_in_session(&mut self, op: &str, request: &Request) -> Result<String, Refusal> {
        let index: usize = request.text("session")?.parse().or(Err(Refusal::Session))?;
        let session = self.sessions.get_mut(index).ok_or(Refusal::Session)?;
        let mut effort = None;
        match op {
            "restore" => {
                let record = request.text("record").unwrap_or("");
                session.restore(request.text("position")?, record).ok_or(Refusal::Position)?;
            }
            "visit" => session.visit(request.text("position")?).ok_or(Refusal::Position)?,
            "act" => {
                let values = request.values();
                if let Some(action) = Action::parse(request.text("action")?, &values) {
                    effort = session.act(&action, &self.words);
                }
            }
            "judge" => {
                let is_done = session.judge(request.text("position")?, request.text("record")?);
                return Ok(Data::Object(vec![("done", Data::Bool(is_done))]).compact());
            }
            "file" => {
                let file = session.widget().file().ok_or(Refusal::Request)?;
                return Ok(Data::Object(vec![("file", Data::Text(&file))]).compact());
            }
            _ => return Err(Refusal::Request),
        }
        Ok(self.reply(index, effort))
    }

    /// All that the page's script needs to know of a session.
    fn reply(&self, index: usize, effort: Option<Effort>) -> String {
        let session = &self.sessions[index];
        let widget = session.widget();
        let verdict = widget.verdict();
        let is_done = widget.is_done() && !session.is_visiting();
        let effort = match effort {
            Some(Effort::Attempt) => Data::Text("attempt"),
            Some(Effort::Hint) => Data::Text("hint"),
            None => Data::Null,
        };
        Data::Object(vec![
            ("session", Data::Number(index as i64)),
            ("html", Data::Text(&session.html(&self.words))),
            ("position", Data::Text(&session::to_text(&widget.position()))),
            ("record", Data::Text(&session::to_text(&widget.record()))),
            ("done", Data::Bool(is_done)),
            ("visiting", Data::Bool(session.is_visiting())),
            ("effort", effort),
            ("check", verdict.as_ref().map_or(Data::Null, |verdict| verdict.to_data())),
        ])
        .compact()
    }
}
