//! The address at which a site is published.

use std::str::FromStr;

use percent_encoding::{CONTROLS, utf8_percent_encode};
use serde::Serialize;

use crate::source::paths;

const SCHEMES: [&str; 2] = ["https://", "http://"];
/// These would end the path, or the attribute that holds it.
const FORBIDDEN: [char; 7] = ['"', '\'', '<', '>', '?', '#', '\\'];

/// An absolute address that ends in `/`.
#[derive(Clone, Debug, Serialize)]
pub struct BaseUrl(String);

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        let url = url.trim();
        if !after_scheme(url).is_some_and(is_host_and_path) {
            return Err("a base URL is a whole address, such as https://example.org/puzzles/");
        }
        Ok(Self(format!("{}/", url.trim_end_matches('/'))))
    }
}

impl BaseUrl {
    /// The address of a preview on this computer.
    pub fn loopback(port: u16) -> Self {
        Self(format!("http://127.0.0.1:{port}/"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The part after the host, with a `/` at each end.
    pub fn path(&self) -> &str {
        let host_and_path = after_scheme(&self.0).expect("a base URL has a scheme");
        let host_end = host_and_path.find('/').expect("a base URL ends in a slash");
        &host_and_path[host_end..]
    }

    /// The whole address of `path`, which starts at the top of the site.
    pub fn join(&self, path: &str) -> String {
        let origin = &self.0[..self.0.len() - self.path().len()];
        // Only what is not ASCII is escaped, since the rest may be escaped already.
        let folder = utf8_percent_encode(self.path(), CONTROLS);
        format!("{origin}{folder}{}", paths::url_encoded(path))
    }
}

fn after_scheme(url: &str) -> Option<&str> {
    SCHEMES.iter().find_map(|scheme| url.strip_prefix(scheme))
}

fn is_host_and_path(text: &str) -> bool {
    let has_host = !text.is_empty() && !text.starts_with('/');
    has_host && !text.contains(char::is_whitespace) && !text.contains(FORBIDDEN)
}
