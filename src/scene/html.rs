//! Writes a scene as HTML. It holds no ids, so any number can share a page.

use super::{Block, Button, Card, Cell, Form, Inputs, Layout, Link, Scene, Table, Tone};
use crate::scene::markup::{Attribute, Markup, class, flag};

impl Scene {
    pub fn to_html(&self) -> String {
        let mut out = Markup::default();
        let beside = !self.figures.is_empty() && !self.blocks.is_empty();
        out.nest("div", &[class(if beside { "scene beside" } else { "scene" })], |out| {
            if !self.figures.is_empty() {
                out.nest("div", &[class("stage")], |out| {
                    self.figures.iter().for_each(|figure| out.figure(figure));
                });
            }
            if !self.blocks.is_empty() {
                out.nest("div", &[class("panel")], |out| {
                    self.blocks.iter().for_each(|block| out.block(block));
                });
            }
        });
        out.finish()
    }
}

fn tone(tone: Tone) -> Attribute<'static> {
    let name = match tone {
        Tone::Plain => None,
        Tone::Good => Some("good"),
        Tone::Bad => Some("bad"),
        Tone::Hint => Some("hint"),
    };
    ("data-tone", name)
}

impl Markup {
    fn block(&mut self, block: &Block) {
        match block {
            Block::Status(mood, html) => {
                let role = ("role", Some("status"));
                let attributes = [class("status"), tone(*mood), role, ("tabindex", Some("-1"))];
                self.nest("div", &attributes, |out| out.raw(&html.0));
            }
            Block::Note(text) => self.leaf("p", &[class("note")], text),
            Block::Code(text) => self.nest("pre", &[], |out| out.leaf("code", &[], text)),
            Block::List(items) => self.list(items),
            Block::Link(link) => self.link(link),
            Block::Callout(mood, html) => {
                self.nest("div", &[class("callout"), tone(*mood)], |out| out.raw(&html.0));
            }
            Block::Counters(counters) => self.nest("dl", &[class("counters")], |out| {
                for (label, value) in counters {
                    out.nest("div", &[], |out| {
                        out.leaf("dt", &[], label);
                        out.leaf("dd", &[], value);
                    });
                }
            }),
            Block::Buttons { label, layout, buttons } => self.buttons(label, *layout, buttons),
            Block::Fold(label, scene) => self.nest("details", &[class("fold")], |out| {
                out.leaf("summary", &[], label);
                out.raw(&scene.to_html());
            }),
            Block::Form(form) => self.form(form),
            Block::Table(table) => self.table(table),
            Block::Cards(cards) => self.nest("ul", &[class("cards")], |out| {
                cards.iter().for_each(|card| out.card(card));
            }),
        }
    }

    fn buttons(&mut self, label: &str, layout: Layout, buttons: &[Button]) {
        if buttons.is_empty() {
            return;
        }
        let (name, shows_label) = match layout {
            Layout::Row => ("buttons row", false),
            Layout::Chips => ("buttons chips", true),
            Layout::Tiles => ("buttons tiles", true),
            Layout::Grid => ("buttons pairs", true),
            Layout::Tools => ("buttons tools", false),
        };
        let attributes = [class(name), ("role", Some("group")), ("aria-label", Some(label))];
        self.nest("div", &attributes, |out| {
            if shows_label {
                out.leaf("p", &[class("label"), ("aria-hidden", Some("true"))], label);
            }
            buttons.iter().for_each(|button| out.button(button, false));
        });
    }

    fn button(&mut self, button: &Button, submits: bool) {
        let attributes = [
            ("type", Some(if submits { "submit" } else { "button" })),
            class(button.style),
            ("data-do", (!submits).then_some(button.action.as_str())),
            ("aria-pressed", button.pressed.map(|on| if on { "true" } else { "false" })),
            ("aria-keyshortcuts", button.key),
            // Unlike `disabled`, this lets "Next" keep the keyboard's focus at the last step.
            ("aria-disabled", button.disabled.then_some("true")),
        ];
        self.nest("button", &attributes, |out| {
            if let Some(picture) = &button.picture {
                out.figure(picture);
            }
            out.leaf("span", &[], &button.text);
            if !button.detail.is_empty() {
                out.leaf("span", &[class("unseen")], &format!(" {}", button.detail));
            }
        });
    }

    fn form(&mut self, form: &Form) {
        self.nest("form", &[class("entry"), ("data-submit", Some(&form.action))], |out| {
            out.nest("fieldset", &[flag("disabled", form.locked)], |out| {
                out.leaf("legend", &[class("label")], &form.label);
                out.inputs(&form.inputs);
            });
            out.nest("div", &[class("buttons row")], |out| {
                for (index, button) in form.buttons.iter().enumerate() {
                    out.button(button, index == 0);
                }
            });
        });
    }

    fn inputs(&mut self, inputs: &Inputs) {
        let name = ("name", Some("value"));
        match inputs {
            Inputs::Choices { several, options } => self.nest("div", &[class("options")], |out| {
                let kind = ("type", Some(if *several { "checkbox" } else { "radio" }));
                for (index, (html, chosen)) in options.iter().enumerate() {
                    out.nest("label", &[], |out| {
                        let value = index.to_string();
                        let checked = flag("checked", *chosen);
                        out.open("input", &[kind, name, ("value", Some(&value)), checked]);
                        out.nest("span", &[], |out| out.raw(&html.0));
                    });
                }
            }),
            Inputs::Fields(fields) => self.nest("div", &[class("fields")], |out| {
                for (label, value) in fields {
                    out.nest("label", &[], |out| {
                        out.leaf(
                            "span",
                            &[class(if fields.len() == 1 { "unseen" } else { "" })],
                            label,
                        );
                        let plain = [("autocomplete", Some("off")), ("spellcheck", Some("false"))];
                        let field = [("type", Some("text")), name, ("value", Some(value))];
                        out.open("input", &[&field[..], &plain].concat());
                    });
                }
            }),
        }
    }

    fn table(&mut self, table: &Table) {
        self.nest("table", &[class("ledger")], |out| {
            out.leaf("caption", &[], &table.caption);
            out.raw("<thead><tr>");
            table.head.iter().for_each(|name| out.leaf("th", &[("scope", Some("col"))], name));
            out.raw("</tr></thead><tbody>");
            for row in &table.rows {
                out.nest("tr", &[tone(row.tone)], |out| {
                    for (index, cell) in row.cells.iter().enumerate() {
                        let (tag, scope) =
                            if index == 0 { ("th", Some("row")) } else { ("td", None) };
                        out.nest(tag, &[("scope", scope)], |out| out.cell(cell));
                    }
                });
            }
            out.raw("</tbody>");
        });
    }

    fn cell(&mut self, cell: &Cell) {
        match cell {
            Cell::Text(text) => self.text(text),
            Cell::List(items) => self.list(items),
            Cell::Link(link) => self.link(link),
        }
    }

    fn list(&mut self, items: &[String]) {
        self.nest("ul", &[], |out| items.iter().for_each(|item| out.leaf("li", &[], item)));
    }

    fn link(&mut self, link: &Link) {
        let (href, name) = (("href", Some(&link.url[..])), ("aria-label", link.name.as_deref()));
        self.leaf("a", &[href, name, flag("download", link.is_download)], &link.text);
    }

    fn card(&mut self, card: &Card) {
        self.nest("li", &[tone(card.tone)], |out| {
            card.figures.iter().for_each(|figure| out.figure(figure));
            out.nest("div", &[], |out| {
                out.leaf("strong", &[], &card.heading);
                if !card.text.is_empty() {
                    out.leaf("p", &[], &card.text);
                }
            });
        });
    }
}
