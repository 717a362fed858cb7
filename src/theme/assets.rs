//! The stylesheet, the script and the checkers, each named by a hash of its content.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use include_dir::{Dir, include_dir};
use serde_json::{Map, Value};

use super::layers::Layers;
use crate::base::words::Words;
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

pub fn styles(layers: &Layers) -> Asset {
    Asset::new("styles", "css", layers.joined("styles/").into_bytes())
}

pub fn icon(layers: &Layers) -> Asset {
    Asset::new("icon", "svg", layers.joined("templates/icon.svg").into_bytes())
}

pub fn figure_styles(layers: &Layers) -> String {
    layers.joined("styles/variables") + &layers.joined("styles/figure")
}

/// One classic script, since modules cannot be loaded from disk. It ends by calling `start`.
pub fn script(layers: &Layers, words: &Words) -> Asset {
    let words: Map<_, _> = words.iter().map(|(key, text)| (key.to_owned(), text.into())).collect();
    let (default, added) = layers.scripts();
    let script = format!(
        "(() => {{\n\"use strict\";\nconst WORDS = {};\nconst CHECKERS = {};\n{default}{}}})();\n",
        Value::Object(words),
        checker_paths(),
        then_start(&added),
    );
    Asset::new("script", "js", script.into_bytes())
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

fn checkers() -> impl Iterator<Item = Checker> {
    CHECKERS.files().filter_map(|file| {
        let module = file.path().to_str()?.strip_suffix(".wasm")?;
        Some(Checker { module, wasm: file.contents() })
    })
}

/// Where each checker is in the output, as a JSON object by module.
fn checker_paths() -> Value {
    let mut paths = BTreeMap::new();
    for Checker { module, wasm } in checkers() {
        paths.insert(module, hashed_path(module, "wasm", wasm));
    }
    Value::from_iter(paths)
}

/// A checker, and its copy as a script for pages opened from disk, where nothing can be fetched.
/// There are none for a new kind until its wasm has been built.
pub fn checker_assets(module: &str) -> Vec<Asset> {
    let Some(Checker { wasm, .. }) = checkers().find(|checker| checker.module == module) else {
        return Vec::new();
    };
    let binary = Asset::new(module, "wasm", wasm.to_vec());
    let script = format!("document.currentScript.payload = \"{}\";\n", BASE64.encode(wasm));
    let copy = Asset { path: format!("{}.js", binary.path), bytes: Arc::new(script.into_bytes()) };
    vec![copy, binary]
}
