//! Answers a browser on loopback. It looks files up in reusable, so no address can reach the disk.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response};

use super::snapshot::{MemoryOutput, Snapshot};
use crate::source::{Coloring, Diagnostic, paths};

const PORTS_TO_TRY: u16 = 20;
/// No source can have a name that starts with `.puzzlepress`, so these hide no file of the site.
const SCRIPT: &str = ".puzzlepress/live.js";
const EVENTS: &str = ".puzzlepress/events";
/// Stands behind the error when the very first build fails.
const BLANK_PAGE: &str =
    "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>puzzlepress</title>";

#[derive(Clone)]
pub struct Server {
    pub port: u16,
    http: Arc<tiny_http::Server>,
    snapshot: Arc<Mutex<Snapshot>>,
}

impl Server {
    /// Takes `first`, or the next port that is free.
    pub fn bind(first: u16) -> Result<Self, Diagnostic> {
        let last = first.saturating_add(PORTS_TO_TRY - 1);
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::AddrInUse;
        let listener = (first..=last)
            .map(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)))
            .find(|bound| !bound.as_ref().is_err_and(is_busy))
            .unwrap_or_else(|| {
                Err(io::Error::other(format!("it is busy, as are all up to {last}")))
            });
        let start = |listener: TcpListener| {
            let port = listener.local_addr()?.port();
            let http =
                tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
            Ok(Self { port, http: Arc::new(http), snapshot: Arc::new(Mutex::new(Snapshot::new())) })
        };
        listener.and_then(start).map_err(|error: io::Error| {
            Diagnostic::new("", format!("cannot listen on port {first}: {error}"))
                .help("choose another with --port")
        })
    }

    pub fn start(&self) {
        let server = self.clone();
        thread::spawn(move || {
            for request in server.http.incoming_requests() {
                let server = server.clone();
                // A browser that goes away mid-answer is nobody's mistake.
                _ = thread::Builder::new().spawn(move || _ = server.answer(request));
            }
        });
    }

    pub fn show_site(&self, output: MemoryOutput) {
        self.snapshot().show_site(output);
    }

    pub fn show_problems(&self, problems: &[Diagnostic]) {
        let errors = problems.iter().map(|problem| problem.for_people(Coloring::Plain)).collect();
        self.snapshot().show_errors(errors);
    }

    fn snapshot(&self) -> MutexGuard<'_, Snapshot> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, request: Request) -> io::Result<()> {
        let address = request.url().split(['?', '#']).next().unwrap_or_default();
        let path = paths::composed(&percent_decode_str(address).decode_utf8_lossy());
        let response = match path.strip_prefix('/').unwrap_or(&path) {
            _ if !is_for_loopback(&request) => {
                response(403, "txt", b"This preview answers only to localhost.\n".into())
            }
            _ if !matches!(request.method(), Method::Get | Method::Head) => {
                response(405, "txt", Vec::new())
            }
            EVENTS => {
                let news = self.snapshot().listen();
                return send_events(&mut request.into_writer(), &news);
            }
            SCRIPT => response(200, SCRIPT, include_bytes!("live.js").into()),
            path => self.file(path),
        };
        request.respond(response)
    }

    fn file(&self, path: &str) -> Response<io::Cursor<Vec<u8>>> {
        let snapshot = self.snapshot();
        let name = if paths::split(path).1.is_empty() {
            format!("{path}index.html")
        } else {
            path.to_owned()
        };
        if snapshot.files.contains_key(&format!("{name}/index.html")) {
            return with(
                response(302, "txt", Vec::new()),
                "Location",
                &format!("/{}/", paths::url_encoded(path)),
            );
        }
        let (status, name) =
            if snapshot.files.contains_key(&name) { (200, &name[..]) } else { (404, "404.html") };
        let mut bytes = snapshot.files.get(name).map_or(BLANK_PAGE.into(), |bytes| bytes.to_vec());
        if paths::without_extension(name, "html").is_some() {
            let version = snapshot.version;
            bytes.extend(
                format!("<script src=\"/{SCRIPT}\" data-version=\"{version}\"></script>\n").bytes(),
            );
        }
        response(status, name, bytes)
    }
}

/// Another site can point its own name at loopback, and would then be able to read the preview.
fn is_for_loopback(request: &Request) -> bool {
    let hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
    hosts.map(|host| host.value.as_str().to_lowercase()).all(|host| {
        let name = host.split(':').next().unwrap_or_default();
        name == "127.0.0.1" || name == "localhost" || name.ends_with(".localhost")
    })
}

/// `name` is a file's name, or just its extension.
fn response(status: u16, name: &str, bytes: Vec<u8>) -> Response<io::Cursor<Vec<u8>>> {
    let kind =
        mime_guess::from_ext(name.rsplit('.').next().unwrap_or_default()).first_or_octet_stream();
    let charset = if kind.type_() == "text" { "; charset=utf-8" } else { "" };
    let plain =
        Response::from_data(bytes).with_status_code(status).with_chunked_threshold(usize::MAX);
    with(with(plain, "Content-Type", &format!("{kind}{charset}")), "Cache-Control", "no-store")
}

fn with<R: io::Read>(mut response: Response<R>, field: &str, value: &str) -> Response<R> {
    Header::from_bytes(field, value).into_iter().for_each(|header| response.add_header(header));
    response
}

/// Server-sent events, until the browser has gone.
fn send_events(out: &mut dyn Write, news: &Receiver<String>) -> io::Result<()> {
    out.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-store\r\n\r\nretry: 500\n\n")?;
    loop {
        match news.recv_timeout(Duration::from_secs(20)) {
            Ok(json) => write!(out, "data: {json}\n\n")?,
            // Only a write can tell that the tab was closed.
            Err(RecvTimeoutError::Timeout) => out.write_all(b":\n\n")?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        out.flush()?;
    }
}
