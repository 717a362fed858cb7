//! A request's keys, and why one may be refused.

use crate::base::json::Json;
use crate::base::words::Words;

pub struct Request(pub Json);

/// Which part of a request made no sense.
#[derive(Clone, Copy)]
pub enum Refusal {
    Request,
    Spec,
    Session,
    Position,
}

impl Refusal {
    /// The `error` of the reply.
    pub fn name(self) -> &'static str {
        match self {
            Self::Request => "request",
            Self::Spec => "spec",
            Self::Session => "session",
            Self::Position => "position",
        }
    }
}

impl Request {
    pub fn text(&self, key: &str) -> Result<&str, Refusal> {
        self.0.get(key).and_then(Json::text).ok_or(Refusal::Request)
    }

    pub fn words(&self) -> Result<Words, Refusal> {
        let strings = self.0.get("words").ok_or(Refusal::Request)?.entries().iter();
        Ok(strings.filter_map(|(key, json)| Some((key.clone(), json.text()?.to_owned()))).collect())
    }

    /// The values of the form that an action came from. A button has none.
    pub fn values(&self) -> Vec<&str> {
        let values = self.0.get("values").and_then(Json::list).unwrap_or(&[]);
        values.iter().filter_map(Json::text).collect()
    }
}
