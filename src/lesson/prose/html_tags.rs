//! Goes through the author's tags: it has their paths rewritten, and finds those that were meant as text.

use std::collections::HashSet;

use pulldown_cmark::Event;

use super::masked::COMMENT_END;
use super::{Events, Prose};
use crate::base::fault::{Fault, Span};
use crate::lesson::raw_html::{Edit, RawHtml, StartTag, Token, TokenKind};
use crate::scene::build::escape;

/// These need no end tag.
const COMPLETE: &str = "area base br col embed hr img input link meta param source track wbr \
    p li dt dd tr td th thead tbody tfoot colgroup caption option optgroup rp rt html head body";
/// These do. Any other name that is never closed is no element, as in `Bag<int>`.
const NEEDING_END: &str = "a abbr address article aside audio b bdi bdo big blockquote button canvas center cite \
    code data datalist del details dfn dialog div dl em fieldset figcaption figure font footer form h1 h2 h3 \
    h4 h5 h6 header hgroup i iframe ins kbd label legend main map mark math menu meter nav noscript object ol \
    output picture plaintext pre progress q ruby s samp script search section select slot small span strike strong style \
    sub summary sup svg table template textarea time title tt u ul var video xmp";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

impl Prose<'_> {
    /// `events` are those of `source`, with their facts filled in.
    pub(super) fn review_raw_html(&mut self, events: &mut Events, source: &str) {
        let raw_html = RawHtml::read(events, source);
        let ended: HashSet<_> = raw_html.tokens().iter().filter_map(Token::ended_name).collect();
        let mut edits = Vec::new();
        let mut open_foreign: usize = 0;
        let mut last_name = "";
        for (event, span) in events.iter() {
            let Some(piece) = raw_html.piece_of(event, span, source) else {
                continue;
            };
            for token in piece.tokens() {
                let place = piece.locate(token, span);
                let written = raw_html.written(token);
                match &token.kind {
                    TokenKind::StartTag(tag) => {
                        let is_left_open = open_foreign == 0
                            && !ended.contains(&*tag.name)
                            && !is_among(COMPLETE, &tag.name);
                        if is_left_open && is_no_element(tag) {
                            edits.push(Edit { span: token.span.clone(), text: escape(written) });
                            continue;
                        }
                        if is_left_open
                            && !tag.is_self_closing
                            && matches!(event, Event::InlineHtml(_))
                        {
                            self.warnings.push(never_closed(&tag.name, place.clone()));
                        }
                        open_foreign +=
                            usize::from(is_among("svg math", &tag.name) && !tag.is_self_closing);
                        last_name = &tag.name;
                        self.rewrite_attributes(tag, &place, &mut edits);
                    }
                    TokenKind::EndTag { name } if is_among("svg math", name) => {
                        open_foreign = open_foreign.saturating_sub(1);
                    }
                    TokenKind::RawText if last_name == "style" && ended.contains("style") => {
                        let text = self.rewrite_css(written, &place);
                        edits.extend(
                            (text != written).then(|| Edit { span: token.span.clone(), text }),
                        );
                    }
                    TokenKind::Comment
                        if !written.ends_with('>') || written.ends_with(RawHtml::GAP) =>
                    {
                        let fault = Fault::new(place, "this comment is never closed");
                        self.warnings.push(fault.help(format!("end it with {COMMENT_END}")));
                    }
                    _ => {}
                }
            }
            self.warnings.extend(super::slips::markdown_in_html(event, span, piece, last_name));
        }
        raw_html.apply(edits, events, source);
    }
}

/// A custom element has a hyphen in its name.
fn is_no_element(tag: &StartTag) -> bool {
    !is_among(NEEDING_END, &tag.name) && !tag.name.contains('-') && !tag.is_self_closing
}

fn never_closed(name: &str, place: Span) -> Fault {
    let fault = Fault::new(
        place,
        format!("this is read as the HTML tag `<{name}>`, which is never closed"),
    );
    fault.help(format!("end it with </{name}>, or write \\< for a plain sign"))
}
