//! As much of HTTP/1.1 as a preview needs: requests with no body, and answers of a known length.

use std::io::{self, BufRead, Read, Write};
use std::ops::Range;

const MAX_HEAD_BYTES: u64 = 64 * 1024;
const MAX_HEADERS: usize = 100;

pub const OK: &str = "200 OK";
const PARTIAL_CONTENT: &str = "206 Partial Content";
pub const FOUND: &str = "302 Found";
pub const BAD_REQUEST: &str = "400 Bad Request";
pub const FORBIDDEN: &str = "403 Forbidden";
pub const NOT_FOUND: &str = "404 Not Found";
pub const METHOD_NOT_ALLOWED: &str = "405 Method Not Allowed";
const RANGE_NOT_SATISFIABLE: &str = "416 Range Not Satisfiable";

pub struct Request {
    pub method: String,
    pub url: String,
    headers: Vec<(String, String)>,
    is_old_version: bool,
}

pub struct Response {
    pub status: &'static str,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Request {
    /// `None` when the browser has closed the connection.
    pub fn read(connection: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut head = Vec::new();
        let mut limited = connection.take(MAX_HEAD_BYTES);
        while limited.read_until(b'\n', &mut head)? > 0 {
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            if parsed.parse(&head).map_err(io::Error::other)?.is_complete() {
                let text = |it: &httparse::Header| {
                    (it.name.to_owned(), String::from_utf8_lossy(it.value).into_owned())
                };
                return Ok(Some(Self {
                    method: parsed.method.unwrap_or_default().to_owned(),
                    url: parsed.path.unwrap_or_default().to_owned(),
                    headers: parsed.headers.iter().map(text).collect(),
                    is_old_version: parsed.version == Some(0),
                }));
            }
        }
        if head.is_empty() { Ok(None) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    pub fn values(&self, field: &str) -> impl Iterator<Item = &str> {
        let found = self.headers.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(field));
        found.map(|(_, value)| value.trim())
    }

    pub fn only_reads(&self) -> bool {
        self.method == "GET" || self.method == "HEAD"
    }

    /// A body is never read, so a request that may have one ends its connection.
    pub fn is_last(&self) -> bool {
        let closes = self.values("Connection").any(|value| value.eq_ignore_ascii_case("close"));
        closes || self.is_old_version || !self.only_reads()
    }
}

impl Response {
    pub fn new(status: &'static str, content_type: &str, body: Vec<u8>) -> Self {
        let headers = vec![
            ("Content-Type", content_type.to_owned()),
            ("Cache-Control", "no-store".to_owned()),
        ];
        Self { status, headers, body }
    }

    pub fn plain(status: &'static str, text: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", text.into())
    }

    /// Cut to the range that is asked for. Safari plays no video without that.
    pub fn in_range(mut self, request: &Request) -> Self {
        if self.status != OK {
            return self;
        }
        self.headers.push(("Accept-Ranges", "bytes".to_owned()));
        let length = self.body.len();
        let Some(range) = request.values("Range").next().and_then(|it| read_range(it, length))
        else {
            return self;
        };
        let (status, shown, body) = if range.is_empty() {
            (RANGE_NOT_SATISFIABLE, "*".to_owned(), Vec::new())
        } else {
            (
                PARTIAL_CONTENT,
                format!("{}-{}", range.start, range.end - 1),
                self.body[range].to_vec(),
            )
        };
        self.headers.push(("Content-Range", format!("bytes {shown}/{length}")));
        Self { status, body, ..self }
    }

    pub fn write(&self, out: &mut impl Write, has_body: bool) -> io::Result<()> {
        let mut head =
            format!("HTTP/1.1 {}\r\nContent-Length: {}\r\n", self.status, self.body.len());
        for (field, value) in &self.headers {
            head.push_str(&format!("{field}: {value}\r\n"));
        }
        out.write_all(format!("{head}\r\n").as_bytes())?;
        out.write_all(if has_body { &self.body } else { &[] })
    }
}

/// `None` for several ranges or a malformed one, which a server may answer with the whole file.
fn read_range(header: &str, length: usize) -> Option<Range<usize>> {
    let (first, last) = header.strip_prefix("bytes=")?.split_once('-')?;
    if first.is_empty() {
        return Some(length.saturating_sub(last.parse().ok()?)..length);
    }
    let first: usize = first.parse().ok()?;
    let last = if last.is_empty() { usize::MAX } else { last.parse().ok()? };
    (first <= last).then(|| first..length.min(last.saturating_add(1)))
}
