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

/// The tokens at every depth, in order.
pub fn flatten(tokens: &[Token]) -> Vec<&Token> {
    let mut all = Vec::new();
    for token in tokens {
        all.push(token);
        all.extend(flatten(&token.inner));
    }
    all
}

/// For each token at every depth, that token and what follows it in its group.
pub fn tails(tokens: &[Token]) -> Vec<&[Token]> {
    let mut all = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        all.push(&tokens[index..]);
        all.extend(tails(&token.inner));
    }
    all
}

/// If the tokens start with `#[cfg(CONDITION)]`, that attribute and the item that it is on.
/// `condition` is written without spaces.
pub fn item_under_cfg<'a>(tokens: &'a [Token], condition: &str) -> Option<&'a [Token]> {
    if !starts_with(tokens, &["#", "["]) {
        return None;
    }
    let attribute: String = flatten(&tokens[1].inner).iter().map(|token| &*token.text).collect();
    if attribute != format!("cfg({condition}") {
        return None;
    }
    let last = tokens.iter().position(|token| token.text == ";" || token.text == "{");
    Some(last.map_or(tokens, |last| &tokens[..=last]))
}

/// The name in `mod NAME;`, if that is what the item is.
pub fn declared_module(item: &[Token]) -> Option<&str> {
    match item {
        [.., keyword, name, end] if keyword.text == "mod" && end.text == ";" => Some(&name.text),
        _ => None,
    }
}

/// The tokens without any item that is under `#[cfg(CONDITION)]`.
pub fn without_cfg(mut tokens: &[Token], condition: &str) -> Vec<Token> {
    let mut kept = Vec::new();
    while let [first, rest @ ..] = tokens {
        if let Some(item) = item_under_cfg(tokens, condition) {
            tokens = &tokens[item.len()..];
        } else {
            let inner = without_cfg(&first.inner, condition);
            kept.push(Token { text: first.text.clone(), line: first.line, inner });
            tokens = rest;
        }
    }
    kept
}

/// The files without the items, and the whole modules, that are under `#[cfg(test)]`.
pub fn without_tests(files: &[File]) -> Vec<File> {
    let mut test_modules = Vec::new();
    for file in files {
        let items = tails(&file.tokens).into_iter().filter_map(|tail| item_under_cfg(tail, "test"));
        for name in items.filter_map(declared_module) {
            test_modules.push([file.module(), vec![name.to_owned()]].concat());
        }
    }
    files
        .iter()
        .filter(|file| !test_modules.iter().any(|module| file.module().starts_with(module)))
        .map(|file| File { path: file.path.clone(), tokens: without_cfg(&file.tokens, "test") })
        .collect()
}
