//! Writes a scene as HTML. It holds no ids, so any number can share a page.

use super::figure::Figure;
use super::markup::{Attribute, Markup, attribute, class};
use super::{Block, Button, Counter, Layout, Row, Scene, Style, Table, Tone};

/// Writes a figure as inline SVG.
pub(super) type DrawFigure = fn(&mut Markup, &Figure);

impl Scene {
    /// As a widget with no board shows it. It has no figure, so its checker need not draw any.
    pub fn to_plain_html(&self) -> String {
        self.written_with(|_, _| {})
    }

    pub(super) fn written_with(&self, draw: DrawFigure) -> String {
        let mut out = Markup::default();
        out.scene(self, draw);
        out.finish()
    }
}

impl Tone {
    pub fn attribute(self) -> Attribute<'static> {
        let name = match self {
            Self::Plain => None,
            Self::Good => Some("good"),
            Self::Bad => Some("bad"),
            Self::Hint => Some("hint"),
        };
        ("data-tone", name)
    }
}

impl Layout {
    fn class(self) -> &'static str {
        match self {
            Self::Chips => "buttons chips",
            Self::Tray => "buttons play-tray",
            Self::Even => "buttons play-even",
            Self::Bar => "buttons play-bar",
            Self::Grid => "buttons pairs",
            Self::Tools => "buttons tools",
        }
    }

    fn shows_label(self) -> bool {
        matches!(self, Self::Chips | Self::Even | Self::Grid)
    }
}

impl Style {
    fn class(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Primary => "primary",
            Self::Done => "done",
            Self::Blocked => "blocked",
        }
    }
}

/// What pressing a button does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Press {
    SendsAction,
    SubmitsForm,
}

impl Markup {
    fn scene(&mut self, scene: &Scene, draw: DrawFigure) {
        let has_both = !scene.figures.is_empty() && !scene.blocks.is_empty();
        self.open("div", &[class(if has_both { "scene beside" } else { "scene" })]);
        if !scene.figures.is_empty() {
            self.stage(&scene.figures, draw);
        }
        if !scene.blocks.is_empty() {
            self.open("div", &[class("panel")]);
            for block in &scene.blocks {
                self.block(block, draw);
            }
            self.close("div");
        }
        self.close("div");
    }

    pub(super) fn stage(&mut self, figures: &[Figure], draw: DrawFigure) {
        self.open("div", &[class("stage")]);
        for figure in figures {
            draw(self, figure);
        }
        self.close("div");
    }

    pub(super) fn live_button(&mut self, button: &Button) {
        self.button(button, Press::SendsAction, Markup::live_figure);
    }

    pub(super) fn block(&mut self, block: &Block, draw: DrawFigure) {
        match block {
            Block::Status(tone, html) => {
                let attributes = [
                    class("status"),
                    tone.attribute(),
                    attribute("role", "status"),
                    attribute("tabindex", "-1"),
                ];
                self.nest("div", &attributes, |out| out.raw(html.markup()));
            }
            Block::Written(html) => self.raw(html.markup()),
            Block::Callout(tone, html) => {
                let attributes = [class("callout"), tone.attribute()];
                self.nest("div", &attributes, |out| out.raw(html.markup()));
            }
            Block::Counters(counters) => self.counters(counters),
            Block::Buttons { label, layout, buttons } => {
                self.buttons(label, *layout, buttons, draw);
            }
            Block::Form(form) => self.form(form, draw),
            Block::Table(table) => self.table(table),
            Block::Fold { key, label, inside } => {
                self.open("details", &[class("fold"), attribute("data-id", key)]);
                self.leaf("summary", &[], label);
                self.scene(inside, draw);
                self.close("details");
            }
        }
    }

    fn counters(&mut self, counters: &[Counter]) {
        self.open("dl", &[class("counters")]);
        for counter in counters {
            self.open("div", &[]);
            self.leaf("dt", &[], &counter.label);
            self.leaf("dd", &[], &counter.value);
            self.close("div");
        }
        self.close("dl");
    }

    fn buttons(&mut self, label: &str, layout: Layout, buttons: &[Button], draw: DrawFigure) {
        if buttons.is_empty() {
            return;
        }
        let attributes = [
            class(layout.class()),
            attribute("role", "group"),
            ("aria-label", Some(label).filter(|label| !label.is_empty())),
        ];
        self.open("div", &attributes);
        if layout.shows_label() && !label.is_empty() {
            self.leaf("p", &[class("label"), attribute("aria-hidden", "true")], label);
        }
        for button in buttons {
            self.button(button, Press::SendsAction, draw);
        }
        self.close("div");
    }

    pub(super) fn button(&mut self, button: &Button, press: Press, draw: DrawFigure) {
        let submits = press == Press::SubmitsForm;
        let attributes = [
            attribute("type", if submits { "submit" } else { "button" }),
            class(button.style.class()),
            ("data-do", (!submits).then_some(button.action.as_str())),
            ("data-drag", button.drag.as_deref()),
            ("aria-pressed", button.is_pressed.map(|is_on| if is_on { "true" } else { "false" })),
            ("aria-keyshortcuts", button.shortcut),
            // Unlike `disabled`, this lets "Next" keep the keyboard's focus at the last step.
            ("aria-disabled", button.is_disabled.then_some("true")),
        ];
        self.open("button", &attributes);
        if let Some(picture) = &button.picture {
            draw(self, picture);
        }
        self.leaf("span", &[], &button.text);
        if !button.detail.is_empty() {
            self.leaf("span", &[class("unseen")], &format!(" {}", button.detail));
        }
        self.close("button");
    }

    fn table(&mut self, table: &Table) {
        self.open("table", &[class("ledger")]);
        self.leaf("caption", &[], &table.caption);
        self.raw("<thead><tr>");
        for name in &table.head {
            self.leaf("th", &[attribute("scope", "col")], name);
        }
        self.raw("</tr></thead><tbody>");
        for row in &table.rows {
            self.row(row);
        }
        self.raw("</tbody></table>");
    }

    fn row(&mut self, row: &Row) {
        self.open("tr", &[row.tone.attribute()]);
        for (index, cell) in row.cells.iter().enumerate() {
            if index == 0 {
                self.nest("th", &[attribute("scope", "row")], |out| out.raw(cell.markup()));
            } else {
                self.nest("td", &[], |out| out.raw(cell.markup()));
            }
        }
        self.close("tr");
    }
}
