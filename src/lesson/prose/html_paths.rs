//! Rewrites the paths in raw HTML, as those of Markdown's links are.

use super::Prose;
use crate::base::fault::Span;
use crate::lesson::raw_html::{Edit, StartTag};
use crate::scene::build::escape;

const ADDRESSES: [&str; 6] = ["href", "src", "poster", "data", "xlink:href", "background"];

impl Prose<'_> {
    /// `place` is where the tag is in the Markdown.
    pub(super) fn rewrite_attributes(
        &mut self,
        tag: &StartTag,
        place: &Span,
        edits: &mut Vec<Edit>,
    ) {
        for attribute in tag.attributes.iter().filter(|_| tag.name != "base") {
            let value = &attribute.value;
            let urls = match &*attribute.name {
                "style" => urls_in_css(value),
                "srcset" => urls_in_srcset(value),
                name if ADDRESSES.contains(&name) => vec![span_in(value, value.trim())],
                _ => continue,
            };
            let rewritten = self.with_rewritten(value, urls, place, tag.name == "a");
            if let Some(span) = attribute.value_span.clone().filter(|_| rewritten != *value) {
                // The value may be in either kind of quotes.
                edits.push(Edit { span, text: escape(&rewritten).replace('\'', "&#39;") });
            }
        }
    }

    pub(super) fn rewrite_css(&mut self, css: &str, place: &Span) -> String {
        self.with_rewritten(css, urls_in_css(css), place, false)
    }

    /// `urls` are spans in `text`, in order. Only a link's anchor must be on a page.
    fn with_rewritten(
        &mut self,
        text: &str,
        urls: Vec<Span>,
        place: &Span,
        is_link: bool,
    ) -> String {
        let mut rewritten = String::new();
        let mut copied_up_to = 0;
        for url in urls {
            if let Some(mut found) = self.rewriter.rewrite_raw(&text[url.clone()], place) {
                rewritten.push_str(&text[copied_up_to..url.start]);
                rewritten.push_str(&found.url);
                copied_up_to = url.end;
                found.link.anchor.take_if(|_| !is_link);
                self.links.push(found.link);
            }
        }
        rewritten + &text[copied_up_to..]
    }
}

fn urls_in_css(css: &str) -> Vec<Span> {
    let insides = css.split("url(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    insides.map(|inside| span_in(css, inside.trim().trim_matches(['"', '\'']))).collect()
}

/// Such as `a.png 1x, b.png 2x`.
fn urls_in_srcset(list: &str) -> Vec<Span> {
    // Such an address has commas of its own.
    if list.contains("data:") {
        return Vec::new();
    }
    let urls = list.split(',').filter_map(|choice| choice.split_whitespace().next());
    urls.map(|url| span_in(list, url)).collect()
}

/// `part` is a slice of `whole`.
fn span_in(whole: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
