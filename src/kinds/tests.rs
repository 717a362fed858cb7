//! The conformance tests take a kind's views from its sample lesson. This ties that to the kind.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::ALL;
use crate::base::words::Words;
use crate::fixture::{Plainly, Unsolved};
use crate::source::Text;

#[test]
fn each_sample_lesson_shows_exactly_its_kinds_views() {
    for kind in ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kinds").join(kind.name);
        let folder = folder.canonicalize().unwrap();
        let path = folder.join("puzzle.toml");
        let text = Text::new("puzzle.toml", fs::read_to_string(&path).unwrap());
        let unsolved = Unsolved::read(ALL, text, &path, &folder, &Words::default()).unwrap();
        let entry = unsolved.solve(&Plainly).0.unwrap();
        let fixture = &entry.members()[0];
        let lesson = fs::read_to_string(folder.join("a.md")).unwrap();
        let shown = lesson.lines().filter_map(|line| line.strip_prefix("show = "));
        let shown: BTreeSet<_> = shown.map(|name| name.trim_matches('"')).collect();
        assert_eq!(shown, fixture.view_names().into_iter().collect(), "{}", kind.name);
    }
}
