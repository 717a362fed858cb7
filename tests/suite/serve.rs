//! `puzzlepress serve`.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{Site, assert_has, assert_lacks};
use crate::preview::Preview;

#[test]
fn it_serves_the_site_from_memory_and_nothing_else() {
    let site =
        Site::with_lesson("Hello.").with("content/é b.md", "Accent.").with("../secret.txt", "x");
    let (preview, _) = Preview::start(&site, "--port 0");
    assert_has(
        &preview.get("/a/?x=1"),
        &["200 OK", "text/html; charset=utf-8", "Hello.", "live.js"],
    );
    assert_has(&preview.get("/%C3%A9%20b/index.html"), &["Accent."]);
    assert_has(&preview.get("/a"), &["HTTP/1.1 302 ", "Location: /a/\r\n"]);
    for path in [
        "/site.toml",
        "/worked.toml",
        "/content/a.md",
        "/audits/worked.txt",
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        "//a",
    ] {
        assert_has(&preview.get(path), &["404 Not Found", "Page not found"]);
    }
    assert_has(&preview.get_as("/a/", "example.org"), &["HTTP/1.1 403 "]);
    assert!(!site.path("public").exists());
    site.run("check").succeeds();
}

#[test]
fn one_save_is_one_rebuild_and_idling_is_none() {
    let site = Site::with_lesson("Start.");
    let (mut preview, first) = Preview::start(&site, "--port 0");
    let lesson = site.path("content/a.md");
    let saves: [&dyn Fn(&str); 3] = [
        &|text| site.write("content/a.md", text),
        &|text| {
            site.write("content/a.md.8f3a", text);
            fs::rename(site.path("content/a.md.8f3a"), &lesson).unwrap();
        },
        &|text| {
            fs::rename(&lesson, site.path("content/a.md~")).unwrap();
            sleep(Duration::from_millis(20));
            site.write("content/a.md", text);
            fs::remove_file(site.path("content/a.md~")).unwrap();
        },
    ];
    for (index, save) in saves.iter().enumerate() {
        site.write("content/.a.md.swp", "litter");
        site.write("notes.txt", "no source");
        site.run("build").succeeds();
        sleep(Duration::from_millis(400));
        save(&format!("Save {index}."));
        // Any rebuild too many would be heard here, with an older version.
        let version = (first["version"].as_u64().unwrap() + index as u64 + 1) % (1 << 32);
        assert_eq!(preview.news()["version"], version);
        assert_has(&preview.get("/a/"), &[&format!("Save {index}.")]);
    }
    sleep(Duration::from_millis(400));
    assert_eq!(site.read("../serve.log").matches("Rebuilt").count(), 3);
}

#[test]
fn it_follows_every_source_with_events_or_by_polling() {
    for flags in ["--port 0", "--port 0 --poll"] {
        let site = Site::with_lesson("{{ pile.total }} cubes")
            .with("content/pile.toml", "kind = \"cube-pile\"\nheights = [[2]]");
        let (mut preview, _) = Preview::start(&site, flags);
        site.edit("content/pile.toml", "2", "7");
        preview.until("/a/", ">7<");
        site.run("check").succeeds();
        site.write("site.toml", "title = \"Renamed\"");
        preview.until("/a/", "Renamed");
        site.write("templates/footer.html", "New folder");
        preview.until("/a/", "New folder");
        site.write("templates/footer.html", "Edited there");
        preview.until("/a/", "Edited there");
        site.write("content/unit/deep/b.md", "Deep.");
        preview.until("/unit/deep/b/", "Deep.");
        fs::remove_dir_all(site.path("content/unit")).unwrap();
        preview.until("/unit/deep/b/", "404 Not Found");
    }
}

#[test]
fn an_error_is_sent_with_its_line_and_the_last_good_site_stays() {
    let site = Site::with_lesson("Broken {{ worked.x }}");
    let (mut preview, first) = Preview::start(&site, "--port 0");
    assert_has(
        first["errors"][0].as_str().unwrap(),
        &["content/a.md:1:18", "1 | Broken {{ worked.x }}"],
    );
    assert_has(&preview.get("/"), &["live.js"]);
    site.write("content/a.md", "Mended.");
    assert_eq!(preview.news()["errors"], serde_json::json!([]));
    site.write("site.toml", "title =");
    assert_has(preview.news()["errors"][0].as_str().unwrap(), &["site.toml:1"]);
    assert_has(&preview.get("/a/"), &["Mended."]);
    assert!(site.path("audits/worked.txt").exists());
    assert_lacks(&site.read("../serve.log"), &["panicked"]);
}

#[test]
fn a_busy_port_gives_way_to_the_next() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let (site, port) = (Site::new(), busy.local_addr().unwrap().port());
    let (preview, _) = Preview::start(&site, &format!("--port {port}"));
    assert!(preview.port > port);
    assert_has(&site.read("../serve.log"), &[&format!("Port {port} is busy")]);
}

#[test]
fn connections_that_stay_open_hold_up_no_other() {
    let site = Site::with_lesson("Hello.").with("content/digits.txt", "0123456789");
    let (preview, _) = Preview::start(&site, "--port 0");
    let mut connections: Vec<_> = (0..32).map(|_| preview.connect()).collect();
    for (range, status, body) in [
        ("2-4", "206 Partial Content\r\nContent-Length: 3", "bytes 2-4/10\r\n\r\n234"),
        ("7-", "206 Partial Content", "bytes 7-9/10\r\n\r\n789"),
        ("-2", "206 Partial Content", "bytes 8-9/10\r\n\r\n89"),
        ("8-99", "206 Partial Content", "bytes 8-9/10\r\n\r\n89"),
        ("10-", "416 Range Not Satisfiable", "bytes */10\r\n\r\n"),
        ("0-1,3-4", "200 OK", "\r\n\r\n0123456789"),
    ] {
        for connection in connections.iter_mut().rev() {
            write!(
                connection,
                "GET /digits.txt HTTP/1.1\r\nHost: localhost\r\nRange: bytes={range}\r\n\r\n"
            )
            .unwrap();
            let mut answer = Vec::new();
            while !answer.ends_with(body.as_bytes()) {
                let mut byte = [0];
                connection.read_exact(&mut byte).unwrap();
                answer.extend(byte);
            }
            assert_has(str::from_utf8(&answer).unwrap(), &[status]);
        }
    }
}

#[cfg(unix)]
#[test]
fn it_follows_what_a_build_read_outside_the_usual_folders() {
    for flags in ["--port 0", "--port 0 --poll"] {
        let layout =
            |x| format!(r#"{{"side": 3, "pieces": [{{"x": {x}, "y": 0, "rotated": false}}]}}"#);
        let site = Site::with_lesson("A")
            .with("drafts/b.md", "First.")
            .with("layouts/one.json", layout(0))
            .with("content/p.toml", "kind = \"packing\"\npieces = [[2, 1]]\n[[history]]\ndate = \"2026-10-01\"\nby = \"A\"\nside = 3\nlayout = \"../layouts/one.json\"");
        std::os::unix::fs::symlink("../drafts/b.md", site.path("content/b.md")).unwrap();
        let (mut preview, first) = Preview::start(&site, flags);
        assert_eq!(first["errors"], serde_json::json!([]));
        sleep(Duration::from_millis(1100));
        site.write("drafts/b.md", "Second.");
        preview.until("/b/", "Second.");
        site.write("layouts/one.json", layout(20));
        while preview.news()["errors"] == serde_json::json!([]) {}
    }
}
