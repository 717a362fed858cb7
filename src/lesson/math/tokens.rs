//! Cuts LaTeX into commands and characters, and reads the arguments of a command.

use std::iter;

pub const TEXT_COMMANDS: [&str; 5] = ["\\text", "\\textrm", "\\textbf", "\\textit", "\\texttt"];

/// Each command or other character, after its offset.
pub fn tokens(latex: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    iter::from_fn(move || {
        let token = first_token(&latex[at..])?;
        at += token.len();
        Some((at - token.len(), token))
    })
}

fn first_token(latex: &str) -> Option<&str> {
    let mut characters = latex.chars();
    let first = characters.next()?;
    if first != '\\' {
        return Some(&latex[..first.len_utf8()]);
    }
    let letters = latex[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let sign = characters.next().map_or(0, char::len_utf8);
    Some(&latex[..1 + letters.max(sign)])
}

pub fn has_paired_braces(latex: &str) -> bool {
    let count = |brace| tokens(latex).filter(|(_, token)| *token == brace).count();
    count("{") == count("}")
}

/// The LaTeX that is still to be read.
#[derive(Clone, Copy)]
pub struct Rest<'l>(pub &'l str);

impl<'l> Rest<'l> {
    pub fn token(&mut self) -> Option<&'l str> {
        let token = first_token(self.0)?;
        self.0 = &self.0[token.len()..];
        Some(token)
    }

    /// Passes over `sign`, if only spaces come before it.
    pub fn skip(&mut self, sign: &str) -> bool {
        let after = self.0.trim_start().strip_prefix(sign);
        self.0 = after.unwrap_or(self.0);
        after.is_some()
    }

    /// What is in the next pair of braces, or else the next token.
    pub fn argument(&mut self) -> Option<&'l str> {
        if self.skip("{") {
            return self.up_to("}");
        }
        self.0 = self.0.trim_start();
        self.token().filter(|token| *token != "}")
    }

    /// What is in square brackets, if they come next.
    pub fn option(&mut self) -> Option<&'l str> {
        if self.skip("[") { self.up_to("]") } else { None }
    }

    fn up_to(&mut self, closing: &str) -> Option<&'l str> {
        let mut open_braces: usize = 0;
        for (at, token) in tokens(self.0) {
            if token == closing && open_braces == 0 {
                let inside = &self.0[..at];
                self.0 = &self.0[at + token.len()..];
                return Some(inside);
            }
            match token {
                "{" => open_braces += 1,
                "}" => open_braces = open_braces.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }
}
