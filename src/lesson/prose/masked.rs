//! Markdown with the signs hidden that its parser would misread. It is as long as it was typed.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::lesson::math::find::{self, Found};
use crate::lesson::raw_html::{TokenKind, tokenize};
use crate::lesson::{facts, prices};

pub const COMMENT_START: &str = "<!--";
pub const COMMENT_END: &str = "-->";

pub struct Masked<'s> {
    pub typed: &'s str,
    pub text: Cow<'s, str>,
    pub options: Options,
    /// The formulas that are hidden in it.
    pub math: Found,
}

impl<'s> Masked<'s> {
    pub fn new(typed: &'s str, options: Options) -> Self {
        let mut text = Cow::Borrowed(typed);
        for step in [join_cut_comments, facts::protect, prices::mask] {
            if let Cow::Owned(changed) = step(&text, options) {
                text = changed.into();
            }
        }
        let math = find::cover(typed, &mut text, options);
        Self { typed, text, options, math }
    }
}

/// A blank line ends a block of HTML, even inside a comment, whose rest would then be published.
fn join_cut_comments(source: &str, options: Options) -> Cow<'_, str> {
    if !source.contains(COMMENT_START) {
        return source.into();
    }
    let mut comments = Vec::new();
    let mut is_any_cut = false;
    let last_end = source.rfind(COMMENT_END).unwrap_or(0);
    for (event, block) in Parser::new_ext(source, options).into_offset_iter() {
        if event != Event::Start(Tag::HtmlBlock) {
            continue;
        }
        for token in tokenize(&source[block.clone()]) {
            let start = block.start + token.span.start;
            let is_in_earlier = comments.last().is_some_and(|(_, end)| start < *end);
            if matches!(token.kind, TokenKind::Comment) && !is_in_earlier && start < last_end {
                let end = start + source[start..].find(COMMENT_END).unwrap_or(0);
                is_any_cut |= end >= block.end;
                comments.push((start, end));
            }
        }
    }
    if !is_any_cut {
        return source.into();
    }
    let mut joined = source.to_owned();
    for (start, end) in comments {
        joined.replace_range(start..end, &source[start..end].replace('\n', " "));
    }
    joined.into()
}
