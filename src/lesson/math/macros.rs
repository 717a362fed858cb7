//! The commands that an author defines, for a site or for the rest of a page. They are written out
//! here, since no converter keeps them from one formula to the next.

use std::borrow::Cow;
use std::collections::HashMap;

use super::tokens::{Rest, has_paired_braces, tokens};
use crate::base::fault::Fault;
use crate::source::{At, Named, limits};

/// Uses of macros in one formula.
const MAX_EXPANSIONS: usize = 1000;

#[derive(Clone)]
struct Macro {
    body: String,
    arguments: usize,
    /// With this, the first argument is optional.
    default: Option<String>,
}

/// By name, with its backslash. Each definition is after the place in the page where it starts to hold.
#[derive(Clone, Default)]
pub struct Macros(HashMap<String, Vec<(usize, Macro)>>);

impl Macro {
    fn of_body(body: &str) -> Self {
        let numbers = body.split('#').skip(1).filter_map(|rest| rest.chars().next()?.to_digit(10));
        Self {
            body: body.to_owned(),
            arguments: numbers.max().unwrap_or(0) as usize,
            default: None,
        }
    }

    /// Its body, with the arguments that it takes from `rest`.
    fn apply(&self, rest: &mut Rest) -> Option<String> {
        let mut arguments = Vec::new();
        if let Some(default) = &self.default {
            arguments.push(rest.option().unwrap_or(default));
        }
        while arguments.len() < self.arguments {
            arguments.push(rest.argument()?);
        }
        let mut text = String::new();
        let mut body = Rest(&self.body);
        while let Some(token) = body.token() {
            let number = body.0.chars().next().and_then(|digit| digit.to_digit(10));
            let argument = number.and_then(|it| arguments.get((it as usize).checked_sub(1)?));
            match argument.filter(|_| token == "#") {
                Some(argument) => {
                    body.token();
                    append(&mut text, argument);
                }
                None => append(&mut text, token),
            }
            if text.len() > limits::MAX_MATH_BYTES {
                break;
            }
        }
        Some(text)
    }
}

impl Macros {
    /// The table `[macros]` of `site.toml`.
    pub fn read(table: Named<At<String>>) -> Result<Self, Fault> {
        let mut macros = Self::default();
        for (name, body) in table.0 {
            let letters = name.value.strip_prefix('\\').unwrap_or(&name.value);
            if letters.is_empty() || !letters.bytes().all(|it| it.is_ascii_alphabetic()) {
                return Err(
                    name.fault("the name of a macro has only the letters a to z and A to Z")
                );
            }
            if body.value.contains(|c: char| c.is_control() && c != '\n') {
                let fault =
                    body.fault("in \"double quotes\", TOML reads a LaTeX backslash as an escape");
                return Err(fault.help("put the text in 'single quotes'"));
            }
            if !has_paired_braces(&body.value) {
                return Err(body.fault("bad LaTeX: this macro's braces do not pair up"));
            }
            macros.define(&format!("\\{letters}"), 0, Macro::of_body(&body.value));
        }
        Ok(macros)
    }

    pub(super) fn of(bodies: &[(&str, &str)]) -> Self {
        let entry =
            |(name, body): &(&str, &str)| ((*name).to_owned(), vec![(0, Macro::of_body(body))]);
        Self(bodies.iter().map(entry).collect())
    }

    fn define(&mut self, name: &str, place: usize, definition: Macro) {
        let history = self.0.entry(name.to_owned()).or_default();
        history.insert(history.partition_point(|(since, _)| *since <= place), (place, definition));
    }

    fn find(&self, name: &str, place: usize) -> Option<&Macro> {
        let history = self.0.get(name)?;
        let count = history.partition_point(|(since, _)| *since <= place);
        history[..count].last().map(|(_, definition)| definition)
    }

    /// `latex`, which is at `place` in the page, without its definitions and with each macro written out.
    pub fn expand<'l>(&mut self, latex: &'l str, place: usize) -> Result<Cow<'l, str>, Fault> {
        let matters = |token| self.0.contains_key(token) || DEFINERS.contains(&token);
        if !tokens(latex).any(|(_, token)| matters(token)) {
            return Ok(latex.into());
        }
        let refusal = |why: String| Fault::new(0..latex.len(), format!("bad LaTeX: {why}"));
        let mut done = String::new();
        let mut waiting = latex.to_owned();
        for _ in 0..MAX_EXPANSIONS {
            let mut rest = Rest(&waiting);
            let Some((name, definition)) = self.copy_to_next_use(&mut rest, &mut done, place)
            else {
                return Ok(done.into());
            };
            let applied = definition.apply(&mut rest);
            let mut next = applied.ok_or_else(|| refusal(format!("`{name}` lacks an argument")))?;
            append(&mut next, rest.0);
            if done.len() + next.len() > limits::MAX_MATH_BYTES {
                break;
            }
            waiting = next;
        }
        let most = limits::MAX_MATH_BYTES;
        let fault = refusal(format!(
            "its macros take this formula past the limit of {most} bytes, or never end"
        ));
        Err(fault.help("see whether a macro uses itself"))
    }

    /// Moves tokens from `rest` to `done`, and takes in definitions, until a macro is used.
    fn copy_to_next_use<'r>(
        &mut self,
        rest: &mut Rest<'r>,
        done: &mut String,
        place: usize,
    ) -> Option<(&'r str, Macro)> {
        while let Some(token) = rest.token() {
            if let Some(definition) = self.find(token, place) {
                return Some((token, definition.clone()));
            }
            let mut after = *rest;
            match read_definition(token, &mut after) {
                Some((name, definition)) => {
                    if token != "\\providecommand" || self.find(&name, place).is_none() {
                        self.define(&name, place, definition);
                    }
                    *rest = after;
                }
                None => append(done, token),
            }
        }
        None
    }
}

const DEFINERS: [&str; 6] = [
    "\\newcommand",
    "\\renewcommand",
    "\\providecommand",
    "\\def",
    "\\gdef",
    "\\DeclareMathOperator",
];

/// `None` too for a `\def` with a pattern, which is left to a converter.
fn read_definition(command: &str, rest: &mut Rest) -> Option<(String, Macro)> {
    if !DEFINERS.contains(&command) {
        return None;
    }
    let star = if rest.skip("*") { "*" } else { "" };
    let name = rest.argument()?.trim();
    let definition = match command {
        "\\DeclareMathOperator" => {
            Macro::of_body(&format!("\\operatorname{star}{{{}}}", rest.argument()?))
        }
        "\\def" | "\\gdef" => {
            let mut arguments = 0;
            while rest.skip(&format!("#{}", arguments + 1)) {
                arguments += 1;
            }
            let body = rest.0.trim_start().starts_with('{').then(|| rest.argument())??;
            Macro { body: body.to_owned(), arguments, default: None }
        }
        _ => {
            let arguments = rest.option().map_or(Some(0), |count| count.trim().parse().ok())?;
            let default = rest.option().map(str::to_owned);
            Macro { body: rest.argument()?.to_owned(), arguments, default }
        }
    };
    // MathJax lets the backslash be left out.
    Some((format!("\\{}", name.strip_prefix('\\').unwrap_or(name)), definition))
}

/// Keeps a letter from becoming a part of the command before it.
fn append(latex: &mut String, more: &str) {
    if more.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let before_letters = latex.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        if before_letters.len() < latex.len() && before_letters.ends_with('\\') {
            latex.push(' ');
        }
    }
    latex.push_str(more);
}
