//! Finds what a file names within its own crate, however the path is spelled.

use crate::tokens::{File, Token, starts_with};

/// Names from the crate's root. The root itself is the empty path.
pub type Path = Vec<String>;

pub struct Import {
    pub path: Path,
    pub line: usize,
}

/// A path as the code has it. A `use` with braces has one for each of its leaves.
struct Written {
    /// The module that it is written in.
    module: Path,
    names: Vec<String>,
    /// The name that a `use` brings into scope, or `*`.
    binding: Option<String>,
    line: usize,
}

/// Every path in `file` that leads into the crate, whose files are `files`.
pub fn imports(file: &File, files: &[File]) -> Vec<Import> {
    let mut written = Vec::new();
    collect(&file.tokens, &file.module(), &mut written);
    let mut scope =
        Scope { modules: files.iter().map(File::module).collect(), bindings: Vec::new() };
    for each in &written {
        if let Some(name) = &each.binding
            && let Some(path) = scope.resolve(each)
        {
            scope.bindings.push((name.clone(), path));
        }
    }
    written
        .iter()
        .filter_map(|each| Some(Import { path: scope.resolve(each)?, line: each.line }))
        .collect()
}

fn collect(mut tokens: &[Token], module: &Path, found: &mut Vec<Written>) {
    while let [first, rest @ ..] = tokens {
        tokens = match rest {
            // A visibility imports nothing.
            [group, after @ ..] if first.text == "pub" && is_visibility(group) => after,
            [name, body, after @ ..] if first.text == "mod" && body.text == "{" => {
                let mut inner = module.clone();
                inner.push(name.text.clone());
                collect(&body.inner, &inner, found);
                after
            }
            [next, ..] if first.text == "use" && next.text != "<" => {
                let end = rest.iter().position(|token| token.text == ";").unwrap_or(rest.len());
                collect_use(&rest[..end], Vec::new(), module, found);
                &rest[end..]
            }
            [next, ..] if is_word(first) && next.text == "::" => {
                let (names, after) = split_path(tokens);
                let module = module.clone();
                found.push(Written { module, names, binding: None, line: first.line });
                after
            }
            _ => {
                collect(&first.inner, module, found);
                rest
            }
        };
    }
}

fn is_visibility(group: &Token) -> bool {
    let is_restriction = |word| group.inner.len() == 1 && starts_with(&group.inner, &[word]);
    starts_with(&group.inner, &["in"]) || ["crate", "super", "self"].into_iter().any(is_restriction)
}

fn is_word(token: &Token) -> bool {
    token.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// The names of the path that the tokens start with, and the tokens after it.
fn split_path(mut tokens: &[Token]) -> (Vec<String>, &[Token]) {
    let mut names = Vec::new();
    while let [name, rest @ ..] = tokens
        && is_word(name)
    {
        names.push(name.text.trim_start_matches("r#").to_owned());
        if !starts_with(rest, &["::"]) {
            return (names, rest);
        }
        tokens = &rest[1..];
    }
    (names, tokens)
}

/// Reads one tree of a `use`. `names` are those before its braces.
fn collect_use(tree: &[Token], mut names: Vec<String>, module: &Path, found: &mut Vec<Written>) {
    let Some(first) = tree.first() else { return };
    let (own, rest) = split_path(tree);
    names.extend(own);
    if names.len() > 1 && names.last().is_some_and(|name| name == "self") {
        names.pop();
    }
    let binding = match rest {
        [group] if group.text == "{" => {
            for branch in group.inner.split(|token| token.text == ",") {
                collect_use(branch, names.clone(), module, found);
            }
            return;
        }
        // The name after `as`, or else `*`.
        [.., last] => Some(last.text.clone()),
        [] => names.last().cloned(),
    };
    found.push(Written { module: module.clone(), names, binding, line: first.line });
}

/// What the first name of a path can mean. A `use` is taken to hold for its whole file.
struct Scope {
    modules: Vec<Path>,
    bindings: Vec<(String, Path)>,
}

impl Scope {
    /// Nothing, for a path into another crate or one that starts at a local item.
    fn resolve(&self, written: &Written) -> Option<Path> {
        let (first, rest) = written.names.split_first()?;
        let mut path = match first.as_str() {
            "crate" => Vec::new(),
            "self" => written.module.clone(),
            "super" => written.module.split_last()?.1.to_vec(),
            name => self.look_up(name, &written.module)?,
        };
        for name in rest {
            if name == "super" {
                path.pop();
            } else {
                path.push(name.clone());
            }
        }
        Some(path)
    }

    fn look_up(&self, name: &str, module: &Path) -> Option<Path> {
        let child_of = |parent: &Path| {
            let child = [parent.clone(), vec![name.to_owned()]].concat();
            self.modules.iter().any(|known| known.starts_with(&child)).then_some(child)
        };
        child_of(module)
            .or_else(|| self.bound_to(name).next().cloned())
            .or_else(|| self.bound_to("*").find_map(child_of))
    }

    fn bound_to(&self, name: &str) -> impl Iterator<Item = &Path> {
        self.bindings.iter().filter(move |(bound, _)| bound == name).map(|(_, path)| path)
    }
}
