//! A build never harms a file, and never reaches outside the site or the output.

use std::fs;
use std::process::{Command, Stdio};

use crate::harness::{Run, Site, assert_has, assert_lacks};

const LESSON: &str = "```puzzle\nuse = \"worked\"\nshow = \"builder\"\n```\n";

fn built() -> Site {
    let site = Site::with_lesson(LESSON);
    site.run("build").succeeds();
    site
}

#[track_caller]
fn assert_next_build_is_right(site: &Site) {
    site.run("build").succeeds();
    _ = fs::remove_dir_all(site.path("../clean"));
    site.run("build --no-cache --output ../clean").succeeds();
    assert!(site.tree("public") == site.tree("../clean"));
    site.run("check").succeeds();
}

#[test]
fn a_failed_build_changes_nothing() {
    let site = built();
    let before = (site.tree("public"), site.tree("audits"));
    site.write("content/practice.toml", "kind = \"cube-pile\"\nheights = [[1]]");
    site.write("content/b.md", "New.");
    site.write("content/z.md", "{{ worked.nothing }}");
    site.run("build").exits(1, &["unknown fact"]);
    assert!(before == (site.tree("public"), site.tree("audits")));
    site.run("build --output fresh/deep").exits(1, &["unknown fact"]);
    assert!(!site.path("fresh").exists());
}

#[test]
fn a_killed_build_leaves_only_whole_files() {
    let site = built();
    for round in 0..8 {
        (0..150).for_each(|page| {
            site.write(&format!("content/many/{page}.md"), format!("Round {round}."))
        });
        site.write(&format!("content/new-{round}.md"), "Comes and goes.");
        let mut build = site.command("build").stderr(Stdio::null()).spawn().unwrap();
        // It dies at a different stage of writing in each round.
        let sign = site.path(&match round {
            0..4 => format!("public/.puzzlepress-staging/many/{}", round * 45),
            _ => format!("public/new-{round}"),
        });
        while !sign.exists() && build.try_wait().unwrap().is_none() {}
        build.kill().unwrap();
        build.wait().unwrap();
        let pages = site
            .tree("public")
            .into_iter()
            .filter(|(name, _)| name.ends_with(".html") && !name.starts_with('.'));
        pages.for_each(|(name, bytes)| {
            assert!(bytes.trim_ascii_end().ends_with(b"</html>"), "{name}")
        });
        fs::remove_file(site.path(&format!("content/new-{round}.md"))).unwrap();
        assert_next_build_is_right(&site);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_part_way_changes_nothing() {
    let site = built();
    let before = (site.tree("public"), site.tree("audits"));
    site.write("content/b.md", "Words and more words. ".repeat(5000));
    site.write("content/practice.toml", "kind = \"cube-pile\"\nheights = [[1]]");
    // A limit on file size cuts a write short just as a full disk does.
    let script =
        format!("trap '' XFSZ; ulimit -f 16; exec '{}' build", env!("CARGO_BIN_EXE_puzzlepress"));
    Run::of(Command::new("sh").args(["-c", &script]).current_dir(site.path("")))
        .exits(1, &["cannot write", "too large"]);
    assert!(before == (site.tree("public"), site.tree("audits")));
    assert_next_build_is_right(&site);
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_stops_a_build_before_it_changes_anything() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    let site = built().with("content/z.md", "Last.");
    site.run("build").succeeds();
    fs::remove_file(site.path("content/a.md")).unwrap();
    site.write("content/z.md", "Changed.");
    // The root user may write anywhere, and another may not reach the binary where it is.
    fs::copy(env!("CARGO_BIN_EXE_puzzlepress"), site.path("../program")).unwrap();
    Command::new("chmod").args(["-R", "a+rwX"]).arg(site.path("..")).status().unwrap();
    // A copy cannot be run while another test's new process still has it open.
    let mut build = Command::new("sh");
    build.args(["-c", "for try in 1 2 3 4 5; do ../program build; code=$?; [ $code = 126 ] || exit $code; sleep 1; done"]);
    build.current_dir(site.path(""));
    if site.path("").metadata().unwrap().uid() == 0 {
        build.uid(NOBODY);
    }
    let set_mode = |mode| {
        fs::set_permissions(site.path("public/z"), fs::Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0o555);
    let before = site.tree("public");
    Run::of(&mut build).exits(1, &["cannot write `public/z`: permission denied"]);
    assert!(before == site.tree("public"));
    set_mode(0o777);
}

#[test]
fn build_removes_only_what_it_wrote() {
    let site = built();
    let theirs = ["public/CNAME", "public/.git/HEAD", "public/a/notes.txt", "audits/notes.txt"];
    theirs.iter().for_each(|name| site.write(name, "mine"));
    fs::remove_file(site.path("content/a.md")).unwrap();
    fs::remove_file(site.path("content/worked.toml")).unwrap();
    site.write(
        "public/.puzzlepress-manifest",
        site.read("public/.puzzlepress-manifest") + "../site.toml\n.git/HEAD\n",
    );
    site.run("build").exits(0, &["audits/worked.txt: removed"]);
    theirs.iter().for_each(|name| assert_eq!(site.read(name), "mine"));
    assert!(site.path("site.toml").exists() && !site.path("public/a/index.html").exists());
    assert!(site.tree("public/assets").keys().all(|name| !name.contains("wasm")));

    site.write("static/a/notes.txt", "the site's");
    site.run("build").exits(1, &["public/a/notes.txt", "did not write it"]);
    assert_eq!(site.read("public/a/notes.txt"), "mine");
}

#[test]
fn an_output_folder_that_could_do_harm_is_refused() {
    let site = built().with("../theirs/thesis.txt", "mine").with("../branch/CNAME", "mine");
    let before = site.tree("..");
    for (folder, why) in [
        (".", "own folder"),
        ("..", "own folder"),
        ("public/../content/..", "own folder"),
        ("content/out", "within the site's `content`"),
        ("static", "within the site's `static`"),
        ("audits", "within the site's `audits`"),
        ("site.toml", "is a file"),
        ("../theirs", "thesis.txt"),
    ] {
        site.run(&format!("build --output {folder}")).exits(2, &["cannot build into", why]);
    }
    assert!(before == site.tree(".."));
    site.run("build --output ../branch").succeeds();
}

#[test]
fn no_path_in_a_source_leaves_the_site() {
    let cites = "kind = \"packing\"\npieces = \"squares\"\nn = 1\nlayout = \"../../secret.json\"";
    for (name, text, why) in [
        ("content/a.md", "![x](../../secret.json)", "leaves the site"),
        ("content/a.md", "[x](%2e%2e/%2e%2e/secret.json)", "leaves the site"),
        ("content/a.md", "[x](../site.toml)", "is broken"),
        ("content/a.md", "{{ \"../../secret\".total }}", "outside `content/`"),
        ("content/a.md", "+++\nslug = \"../../out\"\n+++", "one plain name"),
        ("content/b.toml", cites, "no file `../../secret.json` inside the site"),
        ("site.toml", "title = \"x\"\ntheme = \"../..\"", "unknown theme"),
        ("templates/footer.html", "{% include \"../../secret.json\" %}", "secret.json"),
    ] {
        let site = Site::new().with("../secret.json", "TOP SECRET").with(name, text);
        assert_lacks(&site.run("build").exits(1, &[why]).err, &["TOP SECRET"]);
    }
}

#[cfg(unix)]
#[test]
fn no_symlink_leaves_the_site_or_the_output() {
    use std::os::unix::fs::symlink;
    for (link, target) in [
        ("content/b.md", "../outside/secret.md"),
        ("content/unit", "../outside"),
        ("static", "../outside"),
        ("templates", "../outside"),
        ("audits", "../outside"),
        ("public/a", "../outside"),
    ] {
        let site = Site::with_lesson("Text.")
            .with("../outside/secret.md", "x")
            .with("public/.puzzlepress-manifest", "");
        symlink(site.path(target), site.path(link)).unwrap();
        site.run("build").exits(1, &[link, "symbolic link"]);
        assert_eq!(site.tree("../outside").len(), 1);
    }
    let site =
        Site::with_lesson("Text.").with("../outside/secret.md", "x").with("shared/b.md", "Inside.");
    symlink(site.path("shared"), site.path("content/unit")).unwrap();
    symlink(site.path("../outside"), site.path(".puzzlepress-cache")).unwrap();
    site.run("build").succeeds();
    assert_has(&site.read("public/unit/b/index.html"), &["Inside."]);
    symlink(site.path("../outside"), site.path("content/away")).unwrap();
    site.run("new lesson away/x").exits(2, &["not inside"]);
    assert_eq!(site.tree("../outside").len(), 1);
}
