//! `puzzlepress serve`.

use std::fs;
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
