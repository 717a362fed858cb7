//! Answers a browser on loopback. It looks files up in memory, so no address can reach the disk.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;

use super::http::{
    BAD_REQUEST, FORBIDDEN, FOUND, METHOD_NOT_ALLOWED, NOT_FOUND, OK, Request, Response,
};
use super::snapshot::{MemoryOutput, Snapshot};
use crate::site::best_effort;
use crate::source::{Coloring, Diagnostic, Severity, paths};

const PORTS_TO_TRY: u16 = 20;
/// In the browser. The terminal has them all.
const MAX_PROBLEMS_SHOWN: usize = 200;
/// No source can have a name that starts with `.puzzlepress`, so these hide no file of the site.
const SCRIPT: &str = ".puzzlepress/live.js";
const EVENTS: &str = ".puzzlepress/events";
/// Stands behind the error when the very first build fails.
const BLANK_PAGE: &str =
    "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>puzzlepress</title>";

/// The head of the stream of events. It asks a browser that loses it to try again in 500 ms.
const EVENTS_OPENING: &str = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\
                              Cache-Control: no-store\r\n\r\nretry: 500\n\n";
/// Only a write can tell that a tab was closed, so a quiet stream gets a comment this often.
const HEARTBEAT: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Server {
    pub port: u16,
    listener: Arc<TcpListener>,
    snapshot: Arc<Mutex<Snapshot>>,
}

impl Server {
    /// Takes `first`, or the next port that is free.
    pub fn bind(first: u16) -> Result<Self, Diagnostic> {
        listen_on_free_port(first).and_then(Self::on).map_err(|error| {
            Diagnostic::general(format!("cannot listen on port {first}: {error}"))
                .help("choose another with --port")
        })
    }

    fn on(listener: TcpListener) -> io::Result<Self> {
        let port = listener.local_addr()?.port();
        Ok(Self {
            port,
            listener: Arc::new(listener),
            snapshot: Arc::new(Mutex::new(Snapshot::new())),
        })
    }

    /// Answers requests in the background, for as long as the process runs.
    pub fn start(&self) {
        let server = self.clone();
        thread::spawn(move || {
            for connection in server.listener.incoming().flatten() {
                // A browser keeps idle connections open, so each needs a thread of its own. One that
                // goes away mid-answer is nobody's mistake.
                let server = server.clone();
                best_effort(
                    thread::Builder::new()
                        .spawn(move || best_effort(server.converse(&connection)))
                        .map(drop),
                );
            }
        });
    }

    pub fn show_site(&self, output: MemoryOutput, warnings: &[Diagnostic]) {
        self.snapshot().show_site(output, printed(warnings));
    }

    pub fn show_problems(&self, problems: &[Diagnostic]) {
        let mut errors_first = problems.to_vec();
        errors_first.sort_by_key(|problem| problem.severity != Severity::Error);
        self.snapshot().show_errors(printed(&errors_first));
    }

    fn snapshot(&self) -> MutexGuard<'_, Snapshot> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn converse(&self, mut connection: &TcpStream) -> io::Result<()> {
        connection.set_nodelay(true)?;
        let mut reader = BufReader::new(connection);
        loop {
            let request = match Request::read(&mut reader) {
                Ok(Some(request)) => request,
                Ok(None) => return Ok(()),
                Err(_) => return Response::plain(BAD_REQUEST, "").write(&mut connection, false),
            };
            let response = match path_in_site(&request.url).as_str() {
                _ if !request.values("Host").all(is_loopback_name) => {
                    Response::plain(FORBIDDEN, "This preview answers only to localhost.\n")
                }
                _ if !request.only_reads() => Response::plain(METHOD_NOT_ALLOWED, ""),
                EVENTS => {
                    let news = self.snapshot().listen();
                    return send_events(&mut connection, &news);
                }
                SCRIPT => file(OK, SCRIPT, include_bytes!("live.js").into()),
                path => self.look_up(path).in_range(&request),
            };
            response.write(&mut connection, request.method != "HEAD")?;
            if request.is_last() {
                return Ok(());
            }
        }
    }

    /// Answers as a static host would: with a file, a folder's index, or the 404 page.
    fn look_up(&self, path: &str) -> Response {
        let snapshot = self.snapshot();
        let is_folder = path.is_empty() || path.ends_with('/');
        let name = if is_folder { format!("{path}index.html") } else { path.to_owned() };
        if snapshot.files.contains_key(&format!("{name}/index.html")) {
            let with_slash = format!("/{}/", paths::url_encoded(path));
            let mut response = Response::plain(FOUND, "");
            response.headers.push(("Location", with_slash));
            return response;
        }
        if snapshot.files.contains_key(&name) {
            site_file(OK, &name, &snapshot)
        } else {
            site_file(NOT_FOUND, "404.html", &snapshot)
        }
    }
}

fn listen_on_free_port(first: u16) -> io::Result<TcpListener> {
    let last = first.saturating_add(PORTS_TO_TRY - 1);
    for port in first..=last {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            outcome => return outcome,
        }
    }
    Err(io::Error::other(format!("it is busy, as are all up to {last}")))
}

/// Another site can point its own name at loopback, and would then be able to read the preview.
fn is_loopback_name(host: &str) -> bool {
    let name = host.split_once(':').map_or(host, |(name, _port)| name).to_lowercase();
    name == "127.0.0.1" || name == "localhost" || name.ends_with(".localhost")
}

/// `a b/` for `/a%20b/?query`.
fn path_in_site(url: &str) -> String {
    let encoded = url.split_once(['?', '#']).map_or(url, |(path, _)| path);
    let decoded = percent_decode_str(encoded).decode_utf8_lossy();
    paths::composed(decoded.strip_prefix('/').unwrap_or(&decoded))
}

/// A page gets the script that reloads it.
fn site_file(status: &'static str, name: &str, snapshot: &Snapshot) -> Response {
    let mut bytes = match snapshot.files.get(name) {
        Some(bytes) => bytes.to_vec(),
        None => BLANK_PAGE.into(),
    };
    if paths::has_extension(name, "html") {
        let version = snapshot.version;
        let script = format!("<script src=\"/{SCRIPT}\" data-version=\"{version}\"></script>\n");
        bytes.extend(script.bytes());
    }
    file(status, name, bytes)
}

fn file(status: &'static str, name: &str, bytes: Vec<u8>) -> Response {
    let extension = name.rsplit_once('.').map_or(name, |(_, extension)| extension);
    let media_type = mime_guess::from_ext(extension).first_or_octet_stream();
    let charset = if media_type.type_() == "text" { "; charset=utf-8" } else { "" };
    Response::new(status, &format!("{media_type}{charset}"), bytes)
}

fn printed(problems: &[Diagnostic]) -> Vec<String> {
    problems
        .iter()
        .take(MAX_PROBLEMS_SHOWN)
        .map(|problem| problem.for_people(Coloring::Plain))
        .collect()
}

/// Server-sent events, until the browser has gone.
fn send_events(out: &mut dyn Write, news: &Receiver<String>) -> io::Result<()> {
    out.write_all(EVENTS_OPENING.as_bytes())?;
    loop {
        match news.recv_timeout(HEARTBEAT) {
            Ok(json) => write!(out, "data: {json}\n\n")?,
            Err(RecvTimeoutError::Timeout) => out.write_all(b":\n\n")?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        out.flush()?;
    }
}
