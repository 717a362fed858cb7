//! The files that belong to the whole site: assets, the 404 page, the search and the sitemap.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::claims::Claims;
use super::config::BaseUrl;
use super::page::{Built, Page, Site};
use crate::scene::markup::escape;
use crate::source::{Diagnostic, paths};
use crate::theme::{self, Asset};

const SOURCE: &str = "the theme";
/// The search index is cut into files of this many pages, so that an edit changes only one.
const PAGES_PER_INDEX: usize = 250;

pub fn add(site: &Site, pages: &[Arc<Built>], claims: &mut Claims, problems: &mut Vec<Diagnostic>) {
    let theme = site.resources.theme;
    let mut add_asset = |asset: &Asset| {
        claims.put(&asset.path, SOURCE, &asset.bytes);
        asset.path.clone()
    };
    add_asset(&theme.styles);
    add_asset(&theme.icon);
    if site.config.search || pages.iter().any(|page| page.has_script) {
        add_asset(&theme.script);
    }
    let modules: BTreeSet<_> = pages.iter().flat_map(|page| &page.modules).collect();
    modules
        .into_iter()
        .flat_map(|module| theme::checker_assets(module))
        .for_each(|asset| _ = add_asset(&asset));
    let mut files = vec![("404.html", not_found(site))];
    if site.config.search {
        let indexes: Vec<_> =
            pages.chunks(PAGES_PER_INDEX).map(|pages| add_asset(&search_index(pages))).collect();
        let mut context = site.context("", &Page::titled(theme.words.get("search.title")), true);
        context.insert("indexes", &indexes.join(" "));
        files.push(("search.html", theme.render("search.html", &context)));
    }
    files
        .extend(site.config.base_url.as_ref().map(|base| ("sitemap.xml", Ok(sitemap(site, base)))));
    // A file of the author's with one of these names is meant to replace it.
    for (path, text) in
        files.into_iter().filter(|(path, _)| !claims.is_claimed(path)).collect::<Vec<_>>()
    {
        match text {
            Ok(text) => claims.put(path, SOURCE, &Arc::new(text.into_bytes())),
            Err(problem) => problems.push(problem),
        }
    }
}

/// A host shows it at any depth, so it carries its styles and links from the top.
fn not_found(site: &Site) -> Result<String, Diagnostic> {
    let theme = site.resources.theme;
    let root = site.config.base_url.as_ref().map_or("/", BaseUrl::path);
    let mut context = site.context(root, &Page::titled(theme.words.get("not-found.title")), false);
    let css = String::from_utf8_lossy(&theme.styles.bytes).replace("</", "<\\/");
    context.insert_value("inline_styles", tera::Value::safe_string(&css));
    theme.render("404.html", &context)
}

fn search_index(pages: &[Arc<Built>]) -> Asset {
    let mut script = Vec::with_capacity(
        pages.iter().map(|page| page.search_entry.len() + 2).sum::<usize>() + 64,
    );
    script.extend_from_slice(b"document.currentScript.payload = [\n");
    for page in pages {
        script.extend_from_slice(page.search_entry.as_bytes());
        script.extend_from_slice(b",\n");
    }
    script.extend_from_slice(b"];\n");
    Asset::new("search", "js", script)
}

fn sitemap(site: &Site, base: &BaseUrl) -> String {
    let entry = |address: &str| {
        format!("<url><loc>{}{}</loc></url>\n", escape(&base.0), paths::url_encoded(address))
    };
    let entries: String = site.outline.nodes.iter().map(|node| entry(&node.address)).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{entries}</urlset>\n"
    )
}
