//! The `{#id .class width=50%}` that may follow an image or some words, or end a heading.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Events;
use crate::base::fault::Span;
use crate::scene::build::escape;

const MAX_BYTES: usize = 2000;
/// With any other key, the braces are taken for text, as in `{x=1}`.
const KEYS: [&str; 14] = [
    "id",
    "class",
    "width",
    "height",
    "alt",
    "fig-alt",
    "title",
    "style",
    "lang",
    "dir",
    "align",
    "fig-align",
    "loading",
    "name",
];

#[derive(Default)]
pub struct Attributes(Vec<(String, String)>);

impl Attributes {
    /// Those that `text` starts with, and their length.
    pub fn read(text: &str) -> Option<(Self, usize)> {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let inside = text.strip_prefix('{')?;
        let mut rest = inside.strip_prefix(':').unwrap_or(inside).trim_start();
        let mut attributes = Self::default();
        while !rest.starts_with('}') {
            rest = attributes
                .read_one(rest)?
                .trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        }
        let length = text.len() - rest.len() + "}".len();
        let is_whole = !attributes.0.is_empty() && !text[..length].contains("\n\n");
        is_whole.then_some((attributes, length))
    }

    /// Returns what follows it.
    fn read_one<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let ends_word = |c: char| c.is_whitespace() || c == '}';
        let (word, after) = text.split_at(text.find(ends_word)?);
        if let Some(id) = word.strip_prefix('#').filter(|id| !id.is_empty()) {
            self.add("id", id);
            return Some(after);
        }
        if let Some(class) = word.strip_prefix('.').filter(|it| it.starts_with(char::is_alphabetic))
        {
            self.add("class", class);
            return Some(after);
        }
        let (key, rest) = text.split_once('=')?;
        let is_data = key
            .strip_prefix("data-")
            .is_some_and(|it| it.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
        if !KEYS.contains(&key) && !is_data {
            return None;
        }
        let (value, after) = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split_once(quote)?,
            _ => rest.split_at(rest.find(ends_word)?),
        };
        self.add(
            key.trim_start_matches("fig-"),
            &value.split_whitespace().collect::<Vec<_>>().join(" "),
        );
        Some(after)
    }

    fn add(&mut self, key: &str, value: &str) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, known)) if key == "class" => *known = format!("{known} {value}"),
            Some((_, known)) if key == "style" => *known = format!("{known};{value}"),
            Some((_, known)) => value.clone_into(known),
            None => self.0.push((key.to_owned(), value.to_owned())),
        }
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(index).1)
    }

    /// Each after a space.
    pub fn to_html(&self) -> String {
        self.0.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect()
    }

    /// HTML's own `width` is a number of pixels, and the theme sets `height` itself.
    fn fit_to_image(&mut self) {
        if let Some(width) = self.take("width") {
            match width.trim_end_matches("px") {
                pixels if pixels.parse::<u32>().is_ok() => self.add("width", pixels),
                _ => self.add("style", &format!("width:{width}")),
            }
        }
        if let Some(height) = self.take("height") {
            let unit = if height.parse::<u32>().is_ok() { "px" } else { "" };
            self.add("style", &format!("max-height:{height}{unit};object-fit:contain"));
        }
        if self.0.contains(&("align".to_owned(), "center".to_owned())) {
            self.take("align");
            self.add("style", "display:block;margin-inline:auto");
        }
    }

    /// Removes those that end a heading, whose inner events are `heading`.
    pub fn take_from_heading(heading: &mut Events, typed: &str) -> Option<Self> {
        let (Event::Text(_), last) = heading.last()? else {
            return None;
        };
        let (start, end) = (heading.first()?.1.start, last.end);
        let from = typed.ceil_char_boundary(end.saturating_sub(MAX_BYTES).max(start));
        let line = typed.get(from..end).filter(|line| line.ends_with('}'))?;
        let (at, attributes) = line.rmatch_indices('{').find_map(|(offset, _)| {
            let (attributes, length) = Self::read(&line[offset..])?;
            let is_escaped = line[..offset].ends_with(['\\', '{']);
            (offset + length == line.len() && !is_escaped).then_some((from + offset, attributes))
        })?;
        heading.retain(|(_, span)| span.start < at);
        if let Some((Event::Text(text), span)) = heading.last_mut() {
            let kept = text.len().saturating_sub(span.end.saturating_sub(at));
            *text = text[..text.floor_char_boundary(kept)].trim_end().to_owned().into();
        }
        Some(attributes)
    }
}

/// Moves the attributes after each image into its `id`, as HTML, since the writer has no other use for
/// that. Those after `[some words]` make them a span.
pub fn attach_all<'s>(events: Events<'s>, source: &'s str, typed: &str) -> Events<'s> {
    let mut attached = Events::with_capacity(events.len());
    let mut open_images = Vec::new();
    let mut open_bracket = None;
    let mut used: Span = 0..0;
    for (event, span) in events {
        let is_within = used.contains(&span.start);
        if is_within && span.end <= used.end {
            continue;
        }
        match event {
            Event::Text(_) if is_within => {
                attached.push((Event::Text(source[used.end..span.end].into()), used.end..span.end));
                continue;
            }
            Event::Text(ref text) if &**text == "[" => open_bracket = Some(attached.len()),
            Event::Text(ref text) if &**text == "]" && open_images.is_empty() => {
                if let Some(start) = open_bracket.take()
                    && let Some((attributes, length)) = Attributes::read(&typed[span.end..])
                {
                    attached[start].0 =
                        Event::InlineHtml(format!("<span{}>", attributes.to_html()).into());
                    used = span.end..span.end + length;
                    attached.push((Event::InlineHtml("</span>".into()), span));
                    continue;
                }
            }
            Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell | TagEnd::Heading(_),
            ) => open_bracket = None,
            Event::Start(Tag::Image { .. }) => open_images.push(attached.len()),
            Event::End(TagEnd::Image) => {
                if let Some(start) = open_images.pop()
                    && let Some((attributes, length)) = Attributes::read(&typed[span.end..])
                {
                    open_bracket = None;
                    attach(attributes, start, &mut attached);
                    used = span.end..span.end + length;
                }
            }
            _ => {}
        }
        attached.push((event, span));
    }
    attached
}

/// The image's start is at `start` in `events`, and its description follows that.
fn attach(mut attributes: Attributes, start: usize, events: &mut Events) {
    attributes.fit_to_image();
    if let Some(description) = attributes.take("alt") {
        // What is in the brackets is then a caption.
        let caption = super::readable_text(&events[start..]);
        if !caption.is_empty() && !attributes.0.iter().any(|(key, _)| key == "title") {
            attributes.add("title", &caption);
        }
        events.truncate(start + 1);
        let nowhere = events[start].1.start;
        events.push((Event::Text(description.into()), nowhere..nowhere));
    }
    if let (Event::Start(Tag::Image { id, title, .. }), _) = &mut events[start] {
        if let Some(own) = attributes.take("title") {
            *title = own.into();
        }
        *id = attributes.to_html().into();
    }
}
