//! Gathers a theme's text files from its layers.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use crate::source::{self, Diagnostic, Hidden, Text};

/// The name of the theme that is inside the binary.
pub const DEFAULT_THEME: &str = "default";
/// A site's own strings, at its top.
pub const SITE_STRINGS: &str = "strings.toml";

pub static DEFAULT_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes/default");

/// A folder of a theme.
struct Folder {
    name: &'static str,
    /// Of the files that count in it.
    extensions: &'static [&'static str],
}

const FOLDERS: [Folder; 4] = [
    Folder { name: "templates", extensions: &["html", "svg"] },
    Folder { name: "styles", extensions: &["css"] },
    Folder { name: "scripts", extensions: &["js"] },
    Folder { name: "strings", extensions: &["toml"] },
];

/// What a site may have at its top. A `scripts/` there is more likely to hold its build scripts.
const SITE_LAYER: [&str; 3] = ["templates", "styles", SITE_STRINGS];

#[derive(Clone)]
pub struct Layers {
    /// Lowest layer first.
    files: Vec<ThemeFile>,
}

#[derive(Clone)]
struct ThemeFile {
    /// Within its layer, such as `styles/page.css`.
    path: String,
    text: Text,
    /// Whether the default theme has no file at this path.
    is_added: bool,
}

/// Starts the name of each file that is inside the binary.
const BUILT_IN: &str = "(default theme)";

fn files_under(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let mut files: Vec<_> = folder.files().collect();
    files.extend(folder.dirs().flat_map(files_under));
    files
}

/// Drops the indentation, and the comments that start a line: a quarter of what a learner would
/// download. It is for the default theme alone, where no string runs over a line's end.
fn code_alone(source: &str) -> String {
    let mut code = String::new();
    let mut is_in_comment = false;
    for line in source.lines().map(str::trim_start) {
        let is_cast = line.starts_with("/*") && line.contains("*/ ");
        if is_in_comment || line.starts_with("/*") && !is_cast {
            is_in_comment = !line.ends_with("*/");
        } else if !line.is_empty() && !line.starts_with("//") {
            code.push_str(line);
            code.push('\n');
        }
    }
    code
}

impl Layers {
    pub fn built_in() -> Self {
        let mut files = Vec::new();
        for file in files_under(&DEFAULT_FILES) {
            let path = file.path().to_string_lossy().replace('\\', "/");
            if is_theme_file(&path) {
                let content = file.contents_utf8().expect("the default theme is in UTF-8");
                let is_code = path.starts_with("scripts/") || path.starts_with("styles/");
                let content = if is_code { code_alone(content) } else { content.to_owned() };
                let text = Text::new(&format!("{BUILT_IN} {path}"), &content);
                files.push(ThemeFile { path, text, is_added: false });
            }
        }
        // What is in a subfolder builds on what is at the top.
        files.sort_by_key(|file| (file.path.matches('/').count(), file.path.clone()));
        Self { files }
    }

    /// The default theme, then `themes/<theme>/`, then the site's own files.
    pub fn read(root: &Path, theme: &str) -> Result<Self, Vec<Diagnostic>> {
        let mut layers = Self::built_in();
        let mut problems = Vec::new();
        let theme_folder = format!("themes/{theme}/");
        for folder in FOLDERS {
            layers.add_from_disk(root, &theme_folder, folder.name, &mut problems);
        }
        for part in SITE_LAYER {
            layers.add_from_disk(root, "", part, &mut problems);
        }
        if problems.is_empty() { Ok(layers) } else { Err(problems) }
    }

    /// Adds the files at or under `part` of the layer whose folder is `layer`.
    fn add_from_disk(
        &mut self,
        root: &Path,
        layer: &str,
        part: &str,
        problems: &mut Vec<Diagnostic>,
    ) {
        for file in source::scan(root, &format!("{layer}{part}"), Hidden::Skip, problems) {
            let path = file.name.strip_prefix(layer).unwrap_or(&file.name);
            if !is_theme_file(path) {
                continue;
            }
            match file.text() {
                Ok(text) => self.add(path, text),
                Err(problem) => problems.push(problem),
            }
        }
    }

    /// A file replaces its namesake in place, so styles keep their order. Strings add up instead.
    fn add(&mut self, path: &str, text: Text) {
        let adds_up = path.starts_with("strings");
        match self.files.iter_mut().find(|file| file.path == path) {
            // An unchanged copy would only bring the comments back.
            Some(namesake) if !adds_up && namesake.text.content == code_alone(&text.content) => {}
            Some(namesake) if !adds_up => namesake.text = text,
            _ => self.files.push(ThemeFile { path: path.to_owned(), text, is_added: true }),
        }
    }

    /// The files whose paths start with `prefix`, each after the rest of its path.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Text)> {
        self.files
            .iter()
            .filter_map(move |file| Some((file.path.strip_prefix(prefix)?, &file.text)))
    }

    /// Adds the site's own strings for one language.
    pub fn add_strings_of(&mut self, root: &Path, tag: &str) -> Result<(), Vec<Diagnostic>> {
        let mut problems = Vec::new();
        self.add_from_disk(root, "", &site_strings_of(tag), &mut problems);
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }

    /// Whether any file but the default theme's has this text.
    pub fn mention(&self, text: &str) -> bool {
        let mut own = self.files.iter().filter(|file| !file.text.name.starts_with(BUILT_IN));
        own.any(|file| file.text.content.contains(text))
    }

    /// Without the default styles and scripts that have this in their paths.
    pub fn without(&self, part: &str) -> Self {
        let mut layers = self.clone();
        layers.files.retain(|file| file.is_added || !file.path.contains(part));
        layers
    }

    /// Whether a theme adds or replaces any script.
    pub fn has_own_scripts(&self) -> bool {
        self.under("scripts/").any(|(_, text)| !text.name.starts_with(BUILT_IN))
    }

    /// The default scripts or their replacements, and then those that a theme adds, each as one text.
    pub fn scripts(&self) -> (String, String) {
        let mut default = String::new();
        let mut added = String::new();
        for file in self.files.iter().filter(|file| file.path.starts_with("scripts/")) {
            let text = if file.is_added { &mut added } else { &mut default };
            text.push_str(&file.text.content);
            text.push('\n');
        }
        (default, added)
    }

    /// The files whose paths start with `prefix`, as one text.
    pub fn joined(&self, prefix: &str) -> String {
        let mut joined = String::new();
        for (_, text) in self.under(prefix) {
            joined.push_str(&text.content);
            joined.push('\n');
        }
        joined
    }

    /// Changes whenever any file does.
    pub fn digest(&self) -> u128 {
        source::digest(self.files.iter().flat_map(|file| [&file.text.name, &file.text.content]))
    }
}

pub fn site_strings_of(tag: &str) -> String {
    format!("strings.{tag}.toml")
}

fn is_theme_file(path: &str) -> bool {
    let Some((_, extension)) = path.rsplit_once('.') else {
        return false;
    };
    FOLDERS
        .iter()
        .any(|folder| path.starts_with(folder.name) && folder.extensions.contains(&extension))
}
