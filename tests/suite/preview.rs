//! Drives a running `puzzlepress serve`, as a browser and an editor would.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::harness::Site;

pub struct Preview {
    pub port: u16,
    child: Child,
    events: Lines<BufReader<TcpStream>>,
}

fn connect(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

fn request(port: u16, path: &str, host: &str) -> TcpStream {
    let mut stream = connect(port);
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    stream
}

impl Preview {
    /// Also returns the first news.
    pub fn start(site: &Site, flags: &str) -> (Self, Value) {
        let log = std::fs::File::create(site.path("../serve.log")).unwrap();
        let mut child = site
            .command(&format!("serve {flags}"))
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address
            .strip_prefix("http://127.0.0.1:")
            .unwrap()
            .trim_end_matches('/')
            .parse()
            .unwrap();
        let events = BufReader::new(request(port, "/.puzzlepress/events", "localhost")).lines();
        let mut preview = Self { port, child, events };
        let news = preview.news();
        (preview, news)
    }

    /// Waits for the end of the next build.
    pub fn news(&mut self) -> Value {
        // Every other line is a blank, a header or a sign of life, which comes every 20 seconds.
        let data = self
            .events
            .by_ref()
            .take(12)
            .find_map(|line| Some(line.unwrap().strip_prefix("data: ")?.to_owned()));
        serde_json::from_str(&data.expect("no build came")).unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        connect(self.port)
    }

    /// The whole response.
    pub fn get_as(&self, path: &str, host: &str) -> String {
        let mut bytes = Vec::new();
        request(self.port, path, host).read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn get(&self, path: &str) -> String {
        self.get_as(path, &format!("127.0.0.1:{}", self.port))
    }

    /// Waits for a build after which `path` has `text`.
    pub fn until(&mut self, path: &str, text: &str) {
        while {
            self.news();
            !self.get(path).contains(text)
        } {}
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
