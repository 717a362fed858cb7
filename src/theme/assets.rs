//! The stylesheet, the script and the checkers, each named by a hash of its content.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use include_dir::{Dir, include_dir};
use serde_json::{Map, Value};

use super::layers::{DEFAULT_FILES, Layers};
use crate::base::words::Words;
use crate::fixture::genre;
use crate::play::question::Question;
use crate::play::widget::Spec;
use crate::source;

static CHECKERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/checker/wasm");

/// The functions that a theme's script replaces by declaring one of the same name. They are those
/// of the first release, whose scripts all shared one scope.
const REPLACEABLE: &str = "all, announce, canTakeOver, checkerFor, closest, connectCertificate, connectContents, \
    connectKeeping, connectPicks, connectSearch, exportProgress, folded, followLink, \
    importProgress, isSaved, learnerName, loadChecker, loadPayload, loadProgress, make, morph, \
    morphAttributes, morphChildren, moveInGrid, notify, openFile, parseJson, prepare, \
    pressByKey, readRecord, resultCard, saveFile, saved, savedExercises, say, shareLink, \
    showCertificate, showGates, showListedProgress, showMeter, showProgress, startDrag, \
    storageKey, warnOnce, wasmBytes, writeRecord";

/// Of the script that alone has the strings under this name.
pub const CLASSROOM: &str = "classroom";

pub struct Asset {
    /// In the output.
    pub path: String,
    pub bytes: Arc<Vec<u8>>,
}

impl Asset {
    pub fn new(stem: &str, extension: &str, bytes: Vec<u8>) -> Self {
        Self { path: hashed_path(stem, extension, &bytes), bytes: Arc::new(bytes) }
    }
}

fn hashed_path(stem: &str, extension: &str, bytes: &[u8]) -> String {
    format!("assets/{stem}-{}.{extension}", source::short_digest([bytes]))
}

pub fn styles(stem: &str, layers: &Layers) -> Asset {
    Asset::new(stem, "css", layers.joined("styles/").into_bytes())
}

/// The stylesheet for math names it.
pub fn math_font() -> [Asset; 2] {
    let asset = |name: &str| {
        let file =
            DEFAULT_FILES.get_file(format!("fonts/{name}")).expect("the default theme has it");
        Asset { path: format!("assets/{name}"), bytes: Arc::new(file.contents().to_vec()) }
    };
    ["stix-two-math-2.12.woff2", "stix-two-math-licence.txt"].map(asset)
}

pub fn icon(layers: &Layers) -> Asset {
    Asset::new("icon", "svg", layers.joined("templates/icon.svg").into_bytes())
}

pub fn figure_styles(layers: &Layers) -> String {
    layers.joined("styles/variables") + &layers.joined("styles/figure")
}

/// One classic script, since modules cannot be loaded from disk. It ends by calling `start`.
pub fn script(stem: &str, layers: &Layers, words: &Words) -> Asset {
    // A theme's own script may want any string, or load checkers as an earlier release did.
    let has_own_scripts = layers.has_own_scripts();
    let is_wanted = |key: &str| {
        let is_a_kinds = checkers().any(|checker| checker.owns(key));
        let is_for_others = stem != CLASSROOM && key.starts_with(CLASSROOM);
        !is_for_others
            && !key.starts_with(genre::strings::PREFIX)
            && (has_own_scripts || !is_a_kinds)
    };
    let (default, added) = layers.scripts();
    let script = format!(
        "(() => {{\n\"use strict\";\nconst WORDS = {};\nconst CHECKERS = {};\n{default}{}}})();\n",
        strings_as_json(words, is_wanted),
        checker_paths(words),
        then_start(&added),
    );
    Asset::new(stem, "js", script.into_bytes())
}

fn strings_as_json(words: &Words, is_wanted: impl Fn(&str) -> bool) -> Value {
    let wanted = words.iter().filter(|(key, _)| is_wanted(key));
    Value::Object(wanted.map(|(key, text)| (key.to_owned(), text.into())).collect::<Map<_, _>>())
}

/// A theme's own scripts get a scope inside the default ones'. They see every name there, and no
/// name that a later release adds can clash with theirs.
fn then_start(added: &str) -> String {
    if added.is_empty() {
        return "start();\n".to_owned();
    }
    let adopt = format!("const adoptOwnFunctions = (own) => ({{ {REPLACEABLE} }} = own);");
    format!("{adopt}\n{{\nadoptOwnFunctions({{ {REPLACEABLE} }});\n{added}start();\n}}\n")
}

/// A checker that is inside the binary.
struct Checker {
    module: &'static str,
    wasm: &'static [u8],
}

impl Checker {
    /// Whether a string is a kind's own, and so travels with its checker and not on every page.
    fn owns(&self, key: &str) -> bool {
        self.module != Question::MODULE && key.split('.').next() == Some(self.module)
    }

    /// The wasm, with its own strings in a custom section at its end.
    fn with_strings(&self, words: &Words) -> Vec<u8> {
        const CUSTOM_SECTION: u8 = 0;
        let strings = strings_as_json(words, |key| self.owns(key)).to_string();
        let section = [&with_length(b"words"), strings.as_bytes()].concat();
        [self.wasm, &[CUSTOM_SECTION], &with_length(&section)].concat()
    }
}

/// Wasm and postcard both put a length before its bytes, in LEB128.
fn with_length(bytes: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(bytes).expect("bytes are plain data")
}

fn checkers() -> impl Iterator<Item = Checker> {
    CHECKERS.files().filter_map(|file| {
        let module = file.path().to_str()?.strip_suffix(".wasm")?;
        Some(Checker { module, wasm: file.contents() })
    })
}

/// Where each checker is in the output, as a JSON object by module.
fn checker_paths(words: &Words) -> Value {
    let mut paths = BTreeMap::new();
    for checker in checkers() {
        let path = hashed_path(checker.module, "wasm", &checker.with_strings(words));
        paths.insert(checker.module, path);
    }
    Value::from_iter(paths)
}

/// A checker, and its copy as a script for pages opened from disk, where nothing can be fetched.
/// There are none for a new kind until its wasm has been built.
pub fn checker_assets(module: &str, words: &Words) -> Vec<Asset> {
    let Some(checker) = checkers().find(|checker| checker.module == module) else {
        return Vec::new();
    };
    let binary = Asset::new(module, "wasm", checker.with_strings(words));
    let script =
        format!("document.currentScript.payload = \"{}\";\n", BASE64.encode(&*binary.bytes));
    let copy = Asset { path: format!("{}.js", binary.path), bytes: Arc::new(script.into_bytes()) };
    vec![copy, binary]
}
