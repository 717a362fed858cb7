//! The stylesheet, the script and the checkers, each named by a hash of its content.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use include_dir::{Dir, include_dir};
use serde_json::{Map, Value};

use super::layers::Layers;
use crate::base::words::Words;
use crate::source;

static CHECKERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/checker/wasm");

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

fn joined<'a>(layers: &'a Layers, prefix: &'a str) -> String {
    layers.folder(prefix).flat_map(|(_, text)| [text.content.as_str(), "\n"]).collect()
}

pub fn styles(layers: &Layers) -> Asset {
    Asset::new("styles", "css", joined(layers, "styles/").into_bytes())
}

pub fn icon(layers: &Layers) -> Asset {
    Asset::new("icon", "svg", joined(layers, "templates/icon.svg").into_bytes())
}

pub fn figure_styles(layers: &Layers) -> String {
    joined(layers, "styles/variables") + &joined(layers, "styles/figure")
}

fn checkers() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    CHECKERS
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".wasm")?, file.contents())))
}

/// One classic script, since modules cannot be loaded from disk. It ends by calling `start`.
pub fn script(layers: &Layers, words: &Words) -> Asset {
    let words: Map<_, _> = words.iter().map(|(key, text)| (key.to_owned(), text.into())).collect();
    let mut checkers: Vec<_> =
        checkers().map(|(name, wasm)| (name, hashed_path(name, "wasm", wasm))).collect();
    checkers.sort();
    let script = format!(
        "(() => {{\n\"use strict\";\nconst WORDS = {};\nconst CHECKERS = {};\n{}start();\n}})();\n",
        Value::Object(words),
        checkers.into_iter().collect::<Value>(),
        joined(layers, "scripts/"),
    );
    Asset::new("script", "js", script.into_bytes())
}

/// A checker, and its copy as a script for pages opened from disk, where nothing can be fetched.
pub fn checker_assets(module: &str) -> Vec<Asset> {
    let assets = |(name, wasm): (&str, &[u8])| {
        let binary = Asset::new(name, "wasm", wasm.to_vec());
        let copy = format!("document.currentScript.payload = \"{}\";\n", BASE64.encode(wasm));
        [Asset { path: format!("{}.js", binary.path), bytes: Arc::new(copy.into_bytes()) }, binary]
    };
    checkers().filter(|(name, _)| *name == module).flat_map(assets).collect()
}
