//! Rust files as tokens, for the tests that read the project's own code. Comments are left out.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::harness::{repository, tree};

/// A word, a literal with its quotes, `::`, any other single sign, or a group in brackets.
#[derive(Clone)]
pub struct Token {
    /// For a group, its opening bracket.
    pub text: String,
    pub line: usize,
    /// What a group holds.
    pub inner: Vec<Token>,
}

#[derive(Clone)]
pub struct File {
    /// Within the folder that was read, such as `engine/cover/mod.rs`.
    pub path: String,
    pub tokens: Vec<Token>,
}

impl File {
    pub fn parse(path: &str, code: &str) -> Self {
        let stream = code.parse().unwrap_or_else(|error| panic!("{path}: {error}"));
        Self { path: path.replace('\\', "/"), tokens: convert(stream) }
    }

    /// The path of its module from the crate's root, such as `["engine", "cover"]`.
    pub fn module(&self) -> Vec<String> {
        let mut names: Vec<_> = self.path.trim_end_matches(".rs").split('/').collect();
        if names == ["lib"] || names.last() == Some(&"mod") {
            names.pop();
        }
        names.into_iter().map(str::to_owned).collect()
    }
}

/// Every Rust file under a folder of the repository.
pub fn files_in(folder: &str) -> Vec<File> {
    tree(&repository(folder))
        .iter()
        .filter(|(path, _)| path.ends_with(".rs"))
        .map(|(path, bytes)| File::parse(path, str::from_utf8(bytes).unwrap()))
        .collect()
}

fn convert(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut trees = stream.into_iter().peekable();
    while let Some(tree) = trees.next() {
        let mut token =
            Token { text: String::new(), line: tree.span().start().line, inner: Vec::new() };
        match tree {
            TokenTree::Group(group) => {
                token.text = opening_bracket(group.delimiter()).to_owned();
                token.inner = convert(group.stream());
            }
            TokenTree::Punct(sign) if sign.as_char() == ':' && sign.spacing() == Spacing::Joint => {
                let second = trees.next_if(|next| next.to_string() == ":");
                token.text = if second.is_some() { "::" } else { ":" }.to_owned();
            }
            other => token.text = other.to_string(),
        }
        // The lexer hands over a documentation comment as an attribute.
        if token.text == "[" && starts_with(&token.inner, &["doc", "="]) {
            token.inner.clear();
        }
        tokens.push(token);
    }
    tokens
}

fn opening_bracket(delimiter: Delimiter) -> &'static str {
    match delimiter {
        Delimiter::Parenthesis => "(",
        Delimiter::Bracket => "[",
        Delimiter::Brace => "{",
        Delimiter::None => unreachable!("only macro expansion makes invisible groups"),
    }
}

/// Whether the first tokens have these texts.
pub fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.iter().take(texts.len()).map(|token| &token.text).eq(texts)
}
