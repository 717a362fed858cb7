//! Whatever is kept between builds only saves work.

use std::fs;

use fastrand::Rng;

use crate::harness::{Site, WORKED, assert_lacks};
use crate::preview::Preview;

/// One file changes in a way that some other page or asset depends on.
fn edit(site: &Site, step: usize, random: &mut Rng) {
    let number = random.usize(1..9);
    let question = format!("```question\nask = \"?\"\nanswer = {step}\n```");
    let edits = [
        ("content/pile.toml", format!("kind = \"cube-pile\"\nheights = [[{number}, 2]]")),
        (
            "content/worked.toml",
            WORKED.split("[positions]").next().unwrap().replace("W1", &format!("W{step}")),
        ),
        (
            "content/unit/b.md",
            format!("+++\norder = {number}\n+++\n# Title {step}\n\n## Here\n\n{question}"),
        ),
        (
            "content/unit/c.md",
            format!("+++\norder = 4\ndescription = \"{step} {{{{ /pile.total }}}}\"\n+++\n"),
        ),
        ("content/unit/d.md", format!("+++\nslug = \"d{step}\"\n+++\n")),
        ("content/unit/e.md", format!("+++\ndraft = {}\n+++\n{step}", number > 4)),
        ("content/unit/index.md", format!("# Unit {step}")),
        (
            "content/one.json",
            format!(
                "{{\"side\": {step}1, \"pieces\": [{{\"x\": 0, \"y\": 0, \"rotated\": false}}]}}"
            ),
        ),
        ("site.toml", format!("title = \"T{step}\"\nlanguage = \"{}\"", ["en", "es"][number % 2])),
        ("strings.toml", format!("tools.hint = \"H{step}\"")),
        ("styles/own.css", format!("p {{ order: {step} }}")),
        ("templates/footer.html", format!("F{step}")),
    ];
    let (name, text) = &edits[if step < edits.len() { step } else { random.usize(..edits.len()) }];
    site.write(name, text);
}

fn site() -> Site {
    let lesson = "{{ pile.total }} {{ one.best_side }} [d](unit/d.md) [b](unit/b.md#here)\n\n```puzzle\nuse = \"worked\"\nshow = \"builder\"\n```";
    Site::with_lesson(lesson)
        .with("content/pile.toml", "kind = \"cube-pile\"\nheights = [[9]]")
        .with(
            "content/one.toml",
            "kind = \"packing\"\npieces = \"squares\"\nn = 1\nlayout = \"one.json\"",
        )
        .with(
            "content/one.json",
            "{\"side\": 2, \"pieces\": [{\"x\": 0, \"y\": 0, \"rotated\": false}]}",
        )
        .with("content/unit/b.md", "## Here")
        .with("content/unit/d.md", "")
}

#[test]
fn after_any_edit_build_and_serve_equal_a_clean_build() {
    let (site, mut random) = (site(), Rng::with_seed(21));
    let (mut preview, _) = Preview::start(&site, "--port 0");
    let base = format!("--base-url http://127.0.0.1:{}", preview.port);
    for step in 0..30 {
        edit(&site, step, &mut random);
        assert_eq!(preview.news()["errors"], serde_json::json!([]));
        site.run(&format!("build {base}")).succeeds();
        site.run(&format!("build {base} --no-cache --output ../clean-{step}")).succeeds();
        let clean = site.tree(&format!("../clean-{step}"));
        assert!(site.tree("public") == clean, "step {step}");
        for (name, bytes) in clean.iter().filter(|(name, _)| !name.starts_with('.')) {
            assert!(
                preview.get(&format!("/{name}")).contains(&*String::from_utf8_lossy(bytes)),
                "step {step}: {name}"
            );
        }
    }
}

#[test]
fn an_unchanged_site_runs_no_solver_and_rewrites_no_file() {
    let site = site();
    site.run("build").exits(0, &["(4 solver runs"]);
    let times = || -> Vec<_> {
        site.tree("")
            .keys()
            .map(|name| fs::metadata(site.path(name)).unwrap().modified().unwrap())
            .collect()
    };
    let before = times();
    site.run("build").exits(0, &["(0 solver runs, 0 files changed"]);
    assert_eq!(times(), before);
    site.edit("content/worked.toml", "Three squares", "Prose is no part of the key");
    site.run("build").exits(0, &["(0 solver runs"]);
    site.edit("content/pile.toml", "heights", "effort = 2\nheights");
    site.run("build").exits(0, &["(1 solver run,"]);
}

/// The paths of the cache's results, from the site's root.
fn cached_results(site: &Site) -> Vec<String> {
    let names = site.tree(".puzzlepress-cache").into_keys().filter(|name| name != ".gitignore");
    names.map(|name| format!(".puzzlepress-cache/{name}")).collect()
}

#[test]
fn a_typo_or_an_undone_edit_does_not_lose_a_solution() {
    let site = site();
    site.run("build").exits(0, &["(4 solver runs"]);
    assert_eq!(cached_results(&site).len(), 4);

    site.edit("content/worked.toml", "width", "widht");
    site.run("build").exits(1, &["unknown key `widht`"]);
    site.edit("content/worked.toml", "widht", "width");
    site.run("build").exits(0, &["(0 solver runs"]);

    site.edit("content/pile.toml", "9", "8");
    site.run("build").exits(0, &["(1 solver run,"]);
    site.edit("content/pile.toml", "8", "9");
    site.run("build").exits(0, &["(0 solver runs"]);
}

#[test]
fn serve_leaves_the_same_audits_and_cache_as_build() {
    let (served, built) = (site(), site());
    drop(Preview::start(&served, "--port 0"));
    built.run("build").succeeds();
    for folder in ["audits", ".puzzlepress-cache"] {
        assert_eq!(served.tree(folder), built.tree(folder));
    }
    served.run("build").exits(0, &["(0 solver runs"]);
}

#[test]
fn only_a_sound_build_prunes_the_cache_and_only_past_its_limit() {
    let site = site();
    site.run("build").succeeds();
    let used = cached_results(&site);
    for key in 0..200 {
        site.write(&format!(".puzzlepress-cache/{key:032x}"), "unused");
    }
    site.run("build").succeeds();
    assert_eq!(cached_results(&site).len(), 204);

    site.write(&format!(".puzzlepress-cache/{:032x}", 200), "one too many");
    site.edit("content/worked.toml", "width", "widht");
    site.run("build").exits(1, &[]);
    assert_eq!(cached_results(&site).len(), 205);

    site.edit("content/worked.toml", "widht", "width");
    site.run("build").exits(0, &["(0 solver runs"]);
    assert_eq!(cached_results(&site), used);
}

#[test]
fn the_first_releases_cache_file_is_removed_and_no_other() {
    let site = site()
        .with(".puzzlepress-cache/solutions", "old")
        .with(".puzzlepress-cache/notes", "someone else's");
    site.run("build --no-cache").succeeds();
    assert_eq!(cached_results(&site).len(), 2);
    site.run("build").succeeds();
    assert!(!site.path(".puzzlepress-cache/solutions").exists());
    assert!(site.path(".puzzlepress-cache/notes").exists());
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let site = site().with(".puzzlepress-cache", "a file, where the folder would be");
    for _ in 0..2 {
        let run = site.run("build").exits(0, &["(4 solver runs"]);
        assert_lacks(&run.err, &["cache", "warning"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_cache_is_neither_read_nor_written_through() {
    let site = Site::new().with("content/worked.toml", WORKED);
    site.run("build").succeeds();
    let result = site.path(&cached_results(&site)[0]);
    let outside = site.path("../outside");
    fs::rename(&result, &outside).unwrap();
    std::os::unix::fs::symlink(&outside, &result).unwrap();
    site.run("build").exits(0, &["(1 solver run,"]);

    fs::write(&outside, "precious").unwrap();
    site.run("build").exits(0, &["(1 solver run,"]);
    assert_eq!(site.read("../outside"), "precious");
}

#[test]
fn a_damaged_cache_is_rebuilt_and_check_never_trusts_one() {
    let site = Site::new().with("content/worked.toml", WORKED.split("[expect]").next().unwrap());
    site.run("build").succeeds();
    let [file] = &cached_results(&site)[..] else { panic!("expected one result") };
    let good = fs::read(site.path(file)).unwrap();
    for damaged in
        [Vec::new(), good[..good.len() - 3].to_vec(), good.iter().map(|byte| byte ^ 1).collect()]
    {
        site.write(file, damaged);
        site.run("build").exits(0, &["(1 solver run, 0 files changed"]);
        assert_eq!(fs::read(site.path(file)).unwrap(), good);
    }

    // A forgery with a right checksum. The solution starts with a count of exactly 1, and then has it
    // as one digit. One is listed, of three squares.
    let mut data = good[16..].to_vec();
    let at = data.windows(7).rposition(|bytes| bytes == [0, 1, 1, 1, 1, 1, 3]).unwrap();
    (data[at + 1], data[at + 3]) = (7, 7);
    let key = u128::from_str_radix(file.rsplit('/').next().unwrap(), 16).unwrap();
    let hash = |bytes: &[u8]| xxhash_rust::xxh3::xxh3_128(bytes).to_le_bytes();
    let of_key = hash(&[[0; 16], hash(&key.to_le_bytes())].concat());
    let checksum = hash(&[of_key, hash(&data)].concat());
    site.write(file, [&checksum[..], &data].concat());
    site.run("build").exits(0, &["solutions 1 -> 7"]);
    site.run("check").exits(1, &["solutions 7 -> 1"]);
}
