//! Writes a view's parts as HTML. The theme's scripts rely on the attributes of `.play`.

use crate::base::words::Words;
use crate::fixture::{Interactive, Part};
use crate::scene::markup::{Markup, class, flag};

pub fn find_play(parts: &[Part]) -> Option<&Interactive> {
    parts.iter().find_map(|part| match part {
        Part::Interactive(play) => Some(play),
        Part::Fold(_, inside) => find_play(inside),
        Part::Scene(_) | Part::Task(_) => None,
    })
}

/// Applies an embed's `fold`, which is `true`, `false` or a label, in place of the view's own.
pub fn refold(parts: Vec<Part>, fold: &str, words: &Words) -> Vec<Part> {
    let (label, inside) = match <[Part; 1]>::try_from(parts) {
        Ok([Part::Fold(label, inside)]) => (label, inside),
        Ok(only) => (say!(words, "page.reveal"), only.into()),
        Err(several) => (say!(words, "page.reveal"), several),
    };
    match fold {
        "false" => inside,
        "true" => vec![Part::Fold(label, inside)],
        own => vec![Part::Fold(own.to_owned(), inside)],
    }
}

/// `key` names the view's widget in saved progress and in links.
pub fn html(parts: &[Part], key: &str, is_exercise: bool, words: &Words) -> String {
    let mut out = Markup::default();
    for part in parts {
        match part {
            Part::Scene(scene) => out.raw(&scene.to_html()),
            Part::Task(_) => {}
            Part::Fold(label, inside) => out.nest("details", &[class("fold")], |out| {
                out.leaf("summary", &[], label);
                out.raw(&html(inside, key, is_exercise, words));
            }),
            Part::Interactive(play) => {
                let attributes = [
                    class(if play.fallback.is_some() { "play needs-script" } else { "play" }),
                    ("data-key", Some(key)),
                    ("data-checker", Some(play.module)),
                    flag("data-exercise", is_exercise),
                    ("data-spec", Some(&play.spec)),
                ];
                out.nest("div", &attributes, |out| out.raw(&play.html));
                out.nest("noscript", &[], |out| match &play.fallback {
                    Some(scene) => out.raw(&scene.to_html()),
                    None => out.leaf("p", &[class("note")], words.get("page.needs-script")),
                });
            }
        }
    }
    out.finish()
}
