//! A form, and its text fields.

use serde::{Deserialize, Serialize};

use super::html::{DrawFigure, Press};
use super::markup::{Attribute, Markup, attribute, class, flag};
use super::{Button, Html};

/// Sends `action` with the values of its inputs when it is submitted.
#[derive(Clone)]
pub struct Form {
    pub action: &'static str,
    /// What it is about. What was typed into it is dropped when this changes.
    pub key: usize,
    pub label: String,
    /// Already written, so that a checker holds only the sorts of input that its widgets have.
    pub inputs: Html,
    /// Whether it also sends `draft` with its values, whenever one is edited.
    pub sends_drafts: bool,
    pub is_locked: bool,
    /// The first one submits.
    pub buttons: Vec<Button>,
}

pub struct Field {
    pub label: String,
    pub value: String,
    pub keyboard: Keyboard,
}

/// What a phone should offer for typing into a field.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keyboard {
    /// Digits and a decimal point. A number pad has no minus or slash.
    Digits,
    Signs,
    /// With no capitals or corrections of the phone's own.
    Letters,
}

impl Markup {
    pub(super) fn form(&mut self, form: &Form, draw: DrawFigure) {
        let key = form.key.to_string();
        let attributes = [
            class("entry"),
            attribute("data-id", &key),
            attribute("data-submit", form.action),
            flag("data-drafts", form.sends_drafts),
        ];
        self.open("form", &attributes);
        self.open("fieldset", &[flag("disabled", form.is_locked)]);
        self.leaf("legend", &[class("label")], &form.label);
        self.raw(form.inputs.markup());
        self.close("fieldset");
        self.open("div", &[class("buttons row")]);
        for (index, button) in form.buttons.iter().enumerate() {
            let press = if index == 0 { Press::SubmitsForm } else { Press::SendsAction };
            self.button(button, press, draw);
        }
        self.close("div");
        self.close("form");
    }

    pub fn fields(&mut self, fields: &[Field]) {
        // The form's own label is enough for a field that stands alone.
        let label_class = if fields.len() == 1 { "unseen" } else { "" };
        self.open("div", &[class("fields")]);
        for field in fields {
            self.open("label", &[]);
            self.leaf("span", &[class(label_class)], &field.label);
            self.text_input(&field.value, field.keyboard, &[]);
            self.close("label");
        }
        self.close("div");
    }

    pub fn text_input(&mut self, value: &str, keyboard: Keyboard, more: &[Attribute]) {
        let off_for_letters = (keyboard == Keyboard::Letters).then_some("off");
        let usual = [
            attribute("type", "text"),
            attribute("name", "value"),
            attribute("value", value),
            ("inputmode", (keyboard == Keyboard::Digits).then_some("decimal")),
            attribute("autocomplete", "off"),
            attribute("spellcheck", "false"),
            ("autocapitalize", off_for_letters),
            ("autocorrect", off_for_letters),
        ];
        self.open("input", &[&usual, more].concat());
    }
}
