//! The pictures of lessons in listings.

use crate::harness::{Site, WORKED, assert_has, assert_lacks, between};

const BUILDER: &str = "```puzzle\nuse = \"/worked\"\nshow = \"builder\"\n```\n";

/// Builds, and returns the pictures on the home page.
fn pictures(site: &Site) -> Vec<String> {
    site.run("build").succeeds();
    let home = site.read("public/index.html");
    between(&home, "class=\"lesson-picture\"", "</div>").into_iter().map(str::to_owned).collect()
}

/// How many marks and squares each picture has.
fn drawn(site: &Site) -> Vec<(usize, usize)> {
    let count = |svg: &str, role: &str| svg.matches(&format!("class=\"{role}")).count();
    pictures(site).iter().map(|svg| (count(svg, "mark"), count(svg, "piece"))).collect()
}

fn with_picture(setting: &str) -> Site {
    Site::with_lesson(&format!("+++\npicture = {setting}\n+++\n{BUILDER}"))
}

#[test]
fn a_lesson_is_pictured_by_its_first_puzzle_left_blank() {
    let unseen = "```question\nask = \"?\"\nanswer = \"{{ practice.marks }}\"\n```\n";
    let gallery = BUILDER.replace("builder", "gallery");
    assert_eq!(drawn(&Site::with_lesson(&format!("{unseen}{gallery}"))), [(3, 0)]);
    assert_eq!(drawn(&Site::with_lesson("Only prose.")), []);
}

#[test]
fn an_author_can_choose_it_but_not_give_an_answer_away() {
    assert_eq!(drawn(&with_picture("\"practice\"")), [(9, 0)]);
    assert_eq!(drawn(&with_picture("{ use = \"practice\", solved = true }")), [(9, 9)]);
    assert_eq!(drawn(&with_picture("false")), []);
    with_picture("{ use = \"worked\", solved = true }")
        .run("build")
        .exits(1, &["a.md:2:19", "would give an answer away"]);
    with_picture("\"wroked\"").run("build").exits(1, &["a.md:2:11", "did you mean `worked`?"]);
    with_picture("{ use = \"worked\", sloved = true }").run("build").exits(1, &["`solved`"]);
}

#[test]
fn a_folder_borrows_from_its_first_page_that_has_one() {
    let site = Site::with_lesson("")
        .with("content/unit/1.md", "Prose.")
        .with("content/unit/2/deep.md", "+++\npicture = \"/practice\"\n+++")
        .with("content/unit/3.md", BUILDER);
    assert_eq!(drawn(&site), [(9, 0), (9, 0), (3, 0)]);
    site.write("content/unit/index.md", "+++\npicture = false\n+++");
    assert_eq!(drawn(&site), [(9, 0), (3, 0)]);
}

#[test]
fn a_long_listing_stays_light() {
    let site = Site::new().with("content/worked.toml", WORKED);
    for number in 0..300 {
        site.write(&format!("content/{number}.md"), "+++\npicture = \"worked\"\n+++");
    }
    let pictures = pictures(&site);
    assert!((50..300).contains(&pictures.len()), "{}", pictures.len());
    let home = site.read("public/index.html");
    assert_has(&home, &["299/index.html"]);
    assert_lacks(&home, &["<script"]);
}
