//! Packs a site, or one lesson of it, for SCORM 1.2. The whole of it is one "sharable content object".

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::catalogue::Listing;
use super::destination::resolve;
use super::{Catalogue, Output, SOURCE_FOLDERS, best_effort};
use crate::base::fault::Fault;
use crate::scene::build::escape;
use crate::source::{self, Diagnostic, paths};

pub const LAUNCHER: &str = "puzzlepress-scorm.html";
const MANIFEST: &str = "imsmanifest.xml";
/// The specification lets a platform cut a longer title.
const MAX_TITLE_CHARS: usize = 200;

pub type Contents = BTreeMap<String, Arc<Vec<u8>>>;

/// What goes into a package.
#[derive(Clone)]
pub struct Scope {
    /// As it was typed: its address, or the path of its file. Without one, it is the whole site.
    pub lesson: Option<String>,
}

impl Scope {
    /// The page that opens first, and all that are in the package.
    pub(super) fn select<'c>(
        &self,
        catalogue: &'c Catalogue,
    ) -> Result<(&'c Listing, Vec<&'c Listing>), Diagnostic> {
        let typed = self.lesson.as_deref().unwrap_or("");
        let wanted = paths::join("", typed).unwrap_or_default();
        let names = |lesson: &'c Listing| {
            let source = lesson.page.source.trim_end_matches('/');
            let address = lesson.page.address.trim_end_matches('/');
            let in_content = wanted.strip_prefix("content/").unwrap_or(&wanted);
            source == wanted
                || source.strip_prefix("content/") == Some(&wanted)
                || address == in_content
        };
        let Some(start) = catalogue.lessons.iter().find(|lesson| names(lesson)) else {
            let all = catalogue.lessons.iter().map(|it| it.page.address.trim_end_matches('/'));
            let unknown = Fault::unknown(0..0, "lesson", typed, &all.collect::<Vec<_>>());
            return Err(Diagnostic::of_argument(unknown));
        };
        let inside =
            catalogue.lessons.iter().filter(|it| it.page.place.starts_with(&start.page.place));
        Ok((start, inside.collect()))
    }
}

/// An output that keeps a copy of each file, if a package is wanted. The launcher goes only there.
pub struct Package<'a> {
    site: &'a dyn Output,
    contents: Option<Mutex<Contents>>,
}

impl<'a> Package<'a> {
    pub fn around(site: &'a dyn Output, is_wanted: bool) -> Self {
        Self { site, contents: is_wanted.then(Mutex::default) }
    }

    pub fn into_contents(self) -> Contents {
        self.contents.unwrap_or_default().into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Output for Package<'_> {
    fn put(&self, path: &str, bytes: &Arc<Vec<u8>>) {
        if let Some(contents) = &self.contents {
            let mut contents = contents.lock().unwrap_or_else(PoisonError::into_inner);
            contents.insert(path.to_owned(), Arc::clone(bytes));
            if path == LAUNCHER || path.starts_with("assets/classroom-") {
                return;
            }
        }
        self.site.put(path, bytes);
    }
}

/// Only an earlier package is ever replaced.
pub fn check_destination(root: &Path, file: &Path) -> Result<(), Diagnostic> {
    let refusal = |why: &str| {
        let problem = Diagnostic::general(format!("cannot write `{}`: {why}", file.display()));
        Err(problem.help("choose another name after --scorm"))
    };
    if resolve(file)
        .is_ok_and(|it| SOURCE_FOLDERS.iter().any(|name| it.starts_with(root.join(name))))
    {
        return refusal("it would be among the site's sources");
    }
    if file.exists() && !is_a_package(file).unwrap_or(false) {
        return refusal("it is there already, and is no package that puzzlepress made");
    }
    Ok(())
}

fn is_a_package(file: &Path) -> io::Result<bool> {
    let mut manifest = String::new();
    zip::ZipArchive::new(fs::File::open(file)?)?
        .by_name(MANIFEST)?
        .read_to_string(&mut manifest)?;
    Ok(manifest.contains(LAUNCHER))
}

pub fn write(
    file: &Path,
    mut contents: Contents,
    catalogue: &Catalogue,
    scope: &Scope,
) -> Result<(), Diagnostic> {
    let (start, lessons) = scope.select(catalogue)?;
    if scope.lesson.is_some() {
        contents.retain(|path, _| is_needed(path, &lessons, catalogue));
    }
    contents
        .retain(|path, _| !["404.html", "sitemap.xml", ".nojekyll", MANIFEST].contains(&&**path));
    let title = if scope.lesson.is_some() { &start.title } else { &catalogue.title };
    let manifest = manifest(title, &start.key, &contents);
    contents.insert(MANIFEST.to_owned(), Arc::new(manifest.into_bytes()));

    let partial = file.with_added_extension("partial");
    let written = zipped(&contents).and_then(|bytes| {
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(&partial, bytes)?;
        fs::rename(&partial, file)
    });
    written.map_err(|error| {
        best_effort(fs::remove_file(&partial));
        Diagnostic::io(&file.to_string_lossy(), "write", &error)
    })
}

/// Other lessons' pages are left out, with the search and the files that only they link to.
fn is_needed(path: &str, lessons: &[&Listing], catalogue: &Catalogue) -> bool {
    let owns = |lesson: &Listing| lesson.page.files.iter().any(|file| file == path);
    let links = |lesson: &Listing| lesson.page.links.contains(path);
    if catalogue.lessons.iter().any(owns) {
        return lessons.iter().any(|lesson| owns(lesson));
    }
    let is_search = paths::split(path).1 == "search.html" || path.starts_with("assets/search-");
    !is_search && (lessons.iter().any(|it| links(it)) || !catalogue.lessons.iter().any(links))
}

/// Every file has the format's earliest date, so the same site gives the same bytes.
fn zipped(contents: &Contents) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in contents {
        zip.start_file(
            path,
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn manifest(title: &str, key: &str, contents: &Contents) -> String {
    let id = source::short_digest([title, key]);
    let title = title.chars().filter(|c| !c.is_control()).take(MAX_TITLE_CHARS);
    let title = escape(&title.collect::<String>());
    let file = |path: &String| format!("      <file href=\"{}\"/>\n", paths::url_encoded(path));
    let files: String = contents.keys().map(file).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="puzzlepress-{id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="item" identifierref="site" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="{LAUNCHER}">
{files}    </resource>
  </resources>
</manifest>
"#
    )
}
