//! `report`: learners' files, judged again.

use serde_json::{Value, json};

use crate::harness::{Site, assert_has, between};

const LESSON: &str = "# Sums\n```question\nid = 'sum'\nask = 'One and one?'\nanswer = 2\n```\n\
    ```question\nid = 'why'\ntype = 'open'\nask = 'Why?'\n```\n\
    ```puzzle\nid = 'tower'\nuse = 'tower'\nshow = 'builder'\n```";

struct Class {
    site: Site,
    keys: Vec<String>,
}

fn typed(text: &str) -> String {
    text.chars().fold("0.1".to_owned(), |position, c| format!("{position}.{}", u32::from(c)))
}

impl Class {
    fn new() -> Self {
        let site = Site::new()
            .with("content/a.md", LESSON)
            .with("content/tower.toml", "genre = 'hanoi'\ndiscs = 1");
        let keys =
            between(&site.page(), "data-key=\"", "\"").into_iter().map(str::to_owned).collect();
        Self { site, keys }
    }

    fn work(&self, exercise: usize, done: bool, position: &str) -> Value {
        json!({ "lesson": "/a/", "exercise": self.keys[exercise], "done": done, "position": position,
                "attempts": 1, "hints": 0 })
    }

    fn hand_in(&self, file: &str, name: &str, exercises: &[Value]) {
        let progress = json!({ "format": "puzzlepress-progress", "version": 1, "name": name, "exercises": exercises });
        self.site.write(&format!("in/{file}"), progress.to_string());
    }

    /// Without its heading.
    fn rows(&self) -> Vec<String> {
        let csv = self.site.run("report in --format csv").succeeds().out;
        assert!(csv.starts_with("\u{feff}\"Name\",\"Done\",\"Sums: 1. sum\","), "{csv}");
        csv.split_terminator("\r\n").skip(1).map(str::to_owned).collect()
    }
}

#[test]
fn only_a_position_counts_and_an_older_version_is_marked() {
    let class = Class::new();
    class.hand_in("a.json", "Ana", &[class.work(0, false, &typed("2")), class.work(2, true, "1")]);
    class.hand_in("b.json", "Bo", &[class.work(0, true, &typed("3")), class.work(2, true, "x")]);
    let mut old = class.work(0, true, &typed("2"));
    old["exercise"] = "sum:0123456789".into();
    let mut reset = class.work(2, true, "");
    reset["solved"] = "1".into();
    class.hand_in("c.json", "Cy", &[old, reset]);
    assert_eq!(
        class.rows(),
        [
            r#""Ana",2,"done",1,0,,,,,"done",1,0"#,
            r#""Bo",0,"not confirmed",1,0,,,,,"not confirmed",1,0"#,
            r#""Cy",1,"older version",1,0,,,,,"done",1,0"#,
        ]
    );
    class.site.run("report in").exits(0, &["Found hard", "Sums: 1. sum: 1 of 2 struggled", "old"]);
}

#[test]
fn two_files_of_one_learner_are_merged_and_a_damaged_one_is_named() {
    let class = Class::new();
    class.hand_in("1.json", "Zoë", &[class.work(0, true, &typed("2")), class.work(2, false, "0")]);
    class.hand_in("2.json", " ZOE\u{308} ", &[class.work(0, false, ""), class.work(2, true, "1")]);
    class.hand_in("3.json", "", &[]);
    class.site.write("in/cut.json", &class.site.read("in/1.json")[..60]);
    class.site.write("in/note.txt", "PP1-40-AAAA");
    assert_eq!(class.rows(), [r#""(3.json)",0,,,,,,,,,,"#, r#""Zoë",2,"done",1,0,,,,,"done",1,0"#]);
    class.site.run("report in").exits(0, &["cut.json:1:", "note.txt:1:1", "damaged or cut short"]);
    class.site.run("report in/cut.json").exits(2, &["no learner's work could be read"]);
}

#[test]
fn a_learners_text_stays_text() {
    let class = Class::new();
    class.hand_in("1.json", "=1+1", &[class.work(1, true, &typed("a \"b\",\nمرحبا"))]);
    class.hand_in("2.json", "李\u{1b}[2J", &[class.work(1, true, &typed("1/2"))]);
    let rows = class.rows();
    assert_has(&rows[0], &["\"'=1+1\",", "\"a \"\"b\"\",\nمرحبا\""]);
    assert_has(&rows[1], &["\"'1/2\""]);
    assert!(!class.site.run("report in").out.contains('\u{1b}'));
}

#[test]
fn a_package_lists_every_file_that_it_has_and_replaces_only_a_package() {
    let class = Class::new();
    let site = class.site.with("content/b.md", "![](b.png)").with("content/b.png", "");
    let names = |flags: &str| {
        site.run(&format!("build --scorm out.zip {flags}")).succeeds();
        let mut zip =
            zip::ZipArchive::new(std::fs::File::open(site.path("out.zip")).unwrap()).unwrap();
        let manifest = std::io::read_to_string(zip.by_name("imsmanifest.xml").unwrap()).unwrap();
        let listed: Vec<_> =
            between(&manifest, "<file href=\"", "\"").into_iter().map(str::to_owned).collect();
        assert_eq!(listed.len() + 1, zip.len());
        assert!(listed.iter().all(|name| zip.by_name(name).is_ok()));
        assert_has(
            &manifest,
            &["<schemaversion>1.2<", "adlcp:scormtype=\"sco\" href=\"puzzlepress-scorm.html\""],
        );
        listed.join(" ")
    };
    assert_has(&names(""), &["a/index.html", "b/index.html", "b.png", "puzzlepress-scorm.html"]);
    let alone = names("--lesson content/a.md");
    assert!(
        alone.contains("a/index.html")
            && !alone.contains("b/index.html")
            && !alone.contains("b.png")
    );
    assert!(
        !site
            .tree("public")
            .keys()
            .any(|name| name.contains("scorm") || name.contains("classroom"))
    );
    site.run("build --scorm site.toml").exits(2, &["is no package"]);
    site.run("build --scorm out.zip --lesson c").exits(1, &["unknown lesson `c`"]);
    site.run("build --scorm out.zip --answer-keys").exits(2, &["cannot be used with"]);
}
