//! Gathers a theme's text files from its layers.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::source::{self, Diagnostic, Text};

static DEFAULT: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes/default");

/// Each folder of a theme, with the extensions of the files that count in it.
const FOLDERS: [(&str, &[&str]); 4] = [
    ("templates", &["html", "svg"]),
    ("styles", &["css"]),
    ("scripts", &["js"]),
    ("strings", &["toml"]),
];

pub fn is_built_in(theme: &str) -> bool {
    theme == "default"
}

/// Files by their path within a theme, lowest layer first.
pub struct Layers(Vec<(String, Text)>);

impl Layers {
    pub fn built_in() -> Self {
        let mut layers = Self(Vec::new());
        for file in DEFAULT.dirs().flat_map(Dir::files) {
            let path = file.path().to_string_lossy().replace('\\', "/");
            let name = format!("(default theme) {path}");
            layers.add(&path, Text::new(&name, file.contents_utf8().unwrap_or_default()));
        }
        layers.0.sort_by(|a, b| a.0.cmp(&b.0));
        layers
    }

    pub fn read(root: &Path, theme: &str) -> Result<Self, Vec<Diagnostic>> {
        let (mut layers, mut problems) = (Self::built_in(), Vec::new());
        let theme = format!("themes/{theme}/");
        let places = FOLDERS.map(|(folder, _)| (theme.as_str(), folder));
        // A site's own `scripts/` folder is more likely to hold its build scripts.
        for (prefix, start) in
            places.into_iter().chain([("", "templates"), ("", "styles"), ("", "strings.toml")])
        {
            for file in source::scan(root, &format!("{prefix}{start}"), false, &mut problems) {
                let path = file.name.strip_prefix(prefix).unwrap_or(&file.name);
                if counts(path) {
                    _ = file
                        .text()
                        .map(|text| layers.add(path, text))
                        .map_err(|problem| problems.push(problem));
                }
            }
        }
        if problems.is_empty() { Ok(layers) } else { Err(problems) }
    }

    /// A file replaces its namesake in place, so styles keep their order. Strings add up instead.
    fn add(&mut self, path: &str, text: Text) {
        match self.0.iter_mut().find(|(known, _)| known == path && !path.starts_with("strings")) {
            Some(file) => file.1 = text,
            None if counts(path) => self.0.push((path.to_owned(), text)),
            None => {}
        }
    }

    /// The files whose paths start with `prefix`, by the rest of their paths.
    pub fn folder<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Text)> {
        self.0.iter().filter_map(move |(path, text)| Some((path.strip_prefix(prefix)?, text)))
    }

    pub fn all(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().map(|(_, text)| text)
    }
}

fn counts(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    FOLDERS
        .iter()
        .any(|(folder, extensions)| path.starts_with(folder) && extensions.contains(&extension))
}
