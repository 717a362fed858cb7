//! The files that belong to the whole site: assets, the 404 page, the search and the sitemap.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::compile::Pages;
use super::outline::Outline;
use super::output::TrackedOutput;
use super::page::{FinishedPage, Renderer};
use super::variables::PageVariables;
use super::{BaseUrl, search};
use crate::scene::build::escape;
use crate::source::Diagnostic;
use crate::theme::{self, Asset};

/// What a message calls the source of these files.
const SOURCE: &str = "the theme";
/// The script that another site loads, beside its frames.
const EMBEDDER: &str = include_str!("embedder.js");

/// For Firefox, on pages opened from disk. The page's path names its storage, so it must never change.
const SHARED_STORE: [(&str, &str); 2] = [
    ("assets/store.js", include_str!("store.js")),
    (
        "assets/store.xhtml",
        "<html xmlns=\"http://www.w3.org/1999/xhtml\"><script src=\"store.js\"></script></html>\n",
    ),
];

/// Those that each language has of its own.
pub fn add_for_language(
    Pages { renderer, pages }: &Pages,
    output: &mut TrackedOutput,
    problems: &mut Vec<Diagnostic>,
) {
    add_theme_assets(renderer, pages, output);
    if renderer.config.search {
        let mut index_paths = Vec::new();
        for index in search::index_files(pages) {
            add_asset(&index, output);
            index_paths.push(index.path);
        }
        let path = format!("{}search.html", renderer.outline.nodes[0].address);
        add_unless_replaced(&path, search_page(renderer, &index_paths), output, problems);
    }
}

/// Those that all languages share. They are in the first.
pub fn add_shared(languages: &[Pages], output: &mut TrackedOutput, problems: &mut Vec<Diagnostic>) {
    let renderer = &languages[0].renderer;
    add_unless_replaced("404.html", not_found_page(renderer), output, problems);
    // Or GitHub Pages would drop each file whose name starts with an underscore.
    add_unless_replaced(".nojekyll", Ok(String::new()), output, problems);
    if let Some(base) = &renderer.config.base_url {
        let sitemap = sitemap(renderer.all_outlines, base);
        add_unless_replaced("sitemap.xml", Ok(sitemap), output, problems);
    }
    if languages[0].pages.iter().any(|page| !page.modules.is_empty()) {
        add_unless_replaced("puzzlepress-embed.js", Ok(EMBEDDER.to_owned()), output, problems);
        for (path, text) in SHARED_STORE {
            add_unless_replaced(path, Ok(text.to_owned()), output, problems);
        }
    }
}

/// The script and the checkers are only added if a page needs them.
fn add_theme_assets(renderer: &Renderer, pages: &[Arc<FinishedPage>], output: &mut TrackedOutput) {
    let theme = renderer.resources.theme;
    add_asset(&theme.styles, output);
    add_asset(&theme.icon, output);
    if renderer.config.search || pages.iter().any(|page| page.has_script) {
        add_asset(&theme.script, output);
    }
    if pages.iter().any(|page| page.has_places) {
        add_asset(&theme.places_styles, output);
        add_asset(&theme.places_script, output);
    }
    if pages.iter().any(|page| page.has_math) {
        add_asset(&theme.math_styles, output);
        theme::math_font().iter().for_each(|asset| add_asset(asset, output));
    }
    let modules: BTreeSet<_> = pages.iter().flat_map(|page| &page.modules).collect();
    for module in modules {
        for asset in theme::checker_assets(module, &theme.words) {
            add_asset(&asset, output);
        }
    }
}

/// It is named by its content, so two languages may share one.
pub fn add_asset(asset: &Asset, output: &mut TrackedOutput) {
    if !output.has(&asset.path) {
        output.put(&asset.path, SOURCE, &asset.bytes);
    }
}

/// A file of the author's with the same path is meant to replace this one.
pub fn add_unless_replaced(
    path: &str,
    text: Result<String, Diagnostic>,
    output: &mut TrackedOutput,
    problems: &mut Vec<Diagnostic>,
) {
    if output.has(path) {
        return;
    }
    match text {
        Ok(text) => output.put(path, SOURCE, &Arc::new(text.into_bytes())),
        Err(problem) => problems.push(problem),
    }
}

/// A host shows it at any depth, so it carries its styles and links from the top.
fn not_found_page(renderer: &Renderer) -> Result<String, Diagnostic> {
    let theme = renderer.resources.theme;
    let root = renderer.config.base_url.as_ref().map_or("/", BaseUrl::path);
    let variables = PageVariables::titled(theme.words.get("not-found.title"));
    let mut context = renderer.context(root, &variables);
    let css = String::from_utf8_lossy(&theme.styles.bytes).replace("</", "<\\/");
    context.insert_value("inline_styles", tera::Value::safe_string(&css));
    theme.render("404.html", &context)
}

fn search_page(renderer: &Renderer, index_paths: &[String]) -> Result<String, Diagnostic> {
    let theme = renderer.resources.theme;
    let variables = PageVariables::titled(theme.words.get("search.title"));
    let mut context = renderer.context_with_script(&renderer.outline.nodes[0].way_up(), &variables);
    context.insert("indexes", &index_paths.join(" "));
    theme.render("search.html", &context)
}

fn sitemap(outlines: &[Outline], base: &BaseUrl) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.push_str("<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for node in outlines.iter().flat_map(|outline| &outline.nodes).filter(|it| !it.is_fallback) {
        xml.push_str(&format!("<url><loc>{}</loc></url>\n", escape(&base.join(&node.address))));
    }
    xml.push_str("</urlset>\n");
    xml
}
