//! Alerts beyond GitHub's five plain ones: with a title, folded, or under another tool's name.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Events;
use super::marker::Marker;
use super::quotes::markup;
use crate::base::fault::Span;
use crate::base::words::Words;
use crate::scene::build::escape;

/// Each class, the string that is its title, and the other names that it stands for.
const KINDS: [(&str, &str, &str); 5] = [
    (
        "note",
        "alert.note",
        "info todo abstract summary tldr example quote cite question help faq answer solution definition theorem proof exercise",
    ),
    ("tip", "alert.tip", "hint success check done"),
    ("important", "alert.important", ""),
    ("warning", "alert.warning", "attention"),
    ("caution", "alert.caution", "danger error bug failure fail missing"),
];

pub struct Alert {
    class: &'static str,
    /// For want of the author's.
    title: String,
}

impl Alert {
    pub fn named(name: &str, words: &Words) -> Option<Self> {
        let name = name.to_lowercase();
        let (class, key, _) = KINDS
            .iter()
            .find(|(class, _, others)| *class == name || others.split(' ').any(|it| it == name))?;
        let title = if *class == name {
            words.get(key).to_owned()
        } else {
            crate::source::paths::as_title(&name)
        };
        Some(Self { class, title })
    }

    pub fn opening(&self) -> String {
        format!("<div class=\"alert {}\" role=\"note\"><p class=\"alert-title\">", self.class)
    }

    pub fn title_html(&self) -> String {
        escape(&self.title)
    }

    /// `inside` are the events of the quote at `quote`, which `marker` opens.
    pub fn frame<'s>(
        &self,
        inside: Events<'s>,
        marker: &Marker,
        quote: &Span,
        source: &'s str,
    ) -> Events<'s> {
        let fold =
            source[marker.span.end..].chars().next().filter(|sign| matches!(sign, '-' | '+'));
        let (opening, after_title, closing) = match fold {
            Some(sign) => {
                let state = if sign == '+' { " open" } else { "" };
                let opening = format!(
                    "<details class=\"alert {}\"{state}><summary class=\"alert-title\">",
                    self.class
                );
                (opening, "</summary>\n", "</details>\n")
            }
            None => (self.opening(), "</p>\n", "</div>\n"),
        };
        let after_marker = &source[marker.span.end + usize::from(fold.is_some())..marker.line_end];
        let title_start = marker.line_end - after_marker.trim_start().len();
        let (mut title, rest) = split_first_line(inside, title_start..marker.line_end, source);
        if title.is_empty() {
            title.push(markup(self.title_html(), marker.span.start + 1));
        }
        let mut framed = vec![markup(opening, marker.span.start)];
        framed.extend(title);
        framed.push(markup(after_title.to_owned(), marker.span.end - 1));
        framed.extend(rest);
        framed.push(markup(closing.to_owned(), quote.start));
        framed
    }
}

/// The events at `title`, which ends the first line, and the blocks that follow it.
fn split_first_line<'s>(
    inside: Events<'s>,
    title: Span,
    source: &'s str,
) -> (Events<'s>, Events<'s>) {
    let mut first_line = Events::new();
    let mut rest = Events::new();
    let mut open_in_title = 0;
    for (index, (event, span)) in inside.into_iter().enumerate() {
        let is_break = matches!(event, Event::SoftBreak | Event::HardBreak);
        let is_on_first_line = span.start < title.end && index > 0;
        match event {
            Event::End(TagEnd::Paragraph)
                if matches!(rest[..], [(Event::Start(Tag::Paragraph), _)]) =>
            {
                rest.clear()
            }
            Event::Text(_) if span.start < title.start && span.end > title.start => {
                first_line.push((
                    Event::Text(source[title.start..span.end].into()),
                    title.start..span.end,
                ));
            }
            _ if open_in_title > 0
                || (is_on_first_line && span.start >= title.start && !is_break) =>
            {
                open_in_title += i32::from(matches!(event, Event::Start(_)))
                    - i32::from(matches!(event, Event::End(_)));
                first_line.push((event, span));
            }
            _ if is_on_first_line
                && span.end <= title.end
                && !matches!(event, Event::End(TagEnd::Paragraph)) => {}
            _ => rest.push((event, span)),
        }
    }
    (first_line, rest)
}
