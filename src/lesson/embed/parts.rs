//! Writes a view's parts as HTML. The theme's scripts rely on the attributes of `.play`.

use crate::base::words::Words;
use crate::fixture::{Interactive, Part};
use crate::scene::markup::{Markup, class, flag};

/// How a view's widget is known to saved progress.
pub struct Progress {
    /// Names the widget in saved progress and in links.
    pub key: String,
    /// Whether its mission needs it to be finished.
    pub is_exercise: bool,
}

/// The first widget among the parts, whether it is folded away or not.
pub fn find_widget(parts: &[Part]) -> Option<&Interactive> {
    parts.iter().find_map(|part| match part {
        Part::Interactive(widget) => Some(widget),
        Part::Fold(_, inside) => find_widget(inside),
        Part::Scene(_) | Part::Task(_) => None,
    })
}

pub fn to_html(parts: &[Part], progress: &Progress, words: &Words) -> String {
    let mut out = Markup::default();
    write_parts(&mut out, parts, progress, words);
    out.finish()
}

fn write_parts(out: &mut Markup, parts: &[Part], progress: &Progress, words: &Words) {
    for part in parts {
        match part {
            Part::Scene(scene) => out.raw(&scene.to_html()),
            Part::Fold(label, inside) => out.nest("details", &[class("fold")], |out| {
                out.leaf("summary", &[], label);
                write_parts(out, inside, progress, words);
            }),
            Part::Interactive(widget) => write_widget(out, widget, progress, words),
            Part::Task(_) => {}
        }
    }
}

/// Writes a widget's opening state, and what a browser with no scripts shows.
fn write_widget(out: &mut Markup, widget: &Interactive, progress: &Progress, words: &Words) {
    let attributes = [
        class(if widget.fallback.is_some() { "play needs-script" } else { "play" }),
        ("data-key", Some(&progress.key)),
        ("data-checker", Some(widget.module)),
        flag("data-exercise", progress.is_exercise),
        ("data-spec", Some(&widget.spec)),
    ];
    out.nest("div", &attributes, |out| out.raw(&widget.html));
    out.nest("noscript", &[], |out| match &widget.fallback {
        Some(scene) => out.raw(&scene.to_html()),
        None => out.leaf("p", &[class("note")], words.get("page.needs-script")),
    });
}
