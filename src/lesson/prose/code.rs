//! Colours a fenced block of code. The grammars are only loaded when a lesson has one.

use std::sync::LazyLock;

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::scene::build::escape;

/// A grammar can be very slow on a listing of data, which has no need of colour.
const MAX_COLOURED_BYTES: usize = 32 * 1024;
const MAX_COLOURED_LINE_BYTES: usize = 1000;

const PLAIN: [&str; 5] = ["", "text", "txt", "plain", "output"];
const OTHER_NAMES: [(&str, &str); 7] = [
    ("python3", "py"),
    ("shell", "sh"),
    ("csharp", "cs"),
    ("ts", "js"),
    ("typescript", "js"),
    ("golang", "go"),
    ("tex", "latex"),
];

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

/// The first that fits gives the class.
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "code-comment"),
        ("string", "code-string"),
        ("constant", "code-constant"),
        ("keyword.operator", ""),
        ("keyword", "code-keyword"),
        ("storage", "code-keyword"),
        ("entity.name", "code-name"),
        ("support.function", "code-name"),
    ];
    classes.map(|(scope, class)| (Scope::new(scope).expect("it is a short name"), class)).into()
});

/// `cpp` for each of `cpp`, `cpp title="a"`, `{cpp}` and `{.cpp file=a}`.
pub fn language(info: &str) -> &str {
    let name = info.trim_start_matches(['{', '.', ' ']);
    name.split([' ', '\t', ',', '{', '}']).next().unwrap_or_default()
}

/// The HTML of `code`, if its language is known.
pub fn coloured(code: &str, language: &str) -> Option<String> {
    let name = language.to_lowercase();
    let is_huge = code.len() > MAX_COLOURED_BYTES
        || code.lines().any(|it| it.len() > MAX_COLOURED_LINE_BYTES);
    if PLAIN.contains(&&*name) || is_huge {
        return None;
    }
    let name =
        OTHER_NAMES.iter().find(|(other, _)| *other == name).map_or(&*name, |(_, usual)| usual);
    let mut state = ParseState::new(GRAMMARS.find_syntax_by_token(name)?);
    let mut scopes = ScopeStack::new();
    let mut runs: Vec<(&str, String)> = Vec::new();
    for line in code.split_inclusive('\n') {
        let changes = state.parse_line(line, &GRAMMARS).ok()?;
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            scopes.apply(change).ok()?;
            let class = class_of(&scopes);
            match runs.last_mut() {
                Some((last, run)) if *last == class || text.is_empty() => run.push_str(text),
                _ => runs.push((class, text.to_owned())),
            }
        }
    }
    let html = |(class, text): (&str, String)| match class {
        "" => escape(&text),
        _ => format!("<span class=\"{class}\">{}</span>", escape(&text)),
    };
    Some(runs.into_iter().map(html).collect())
}

fn class_of(scopes: &ScopeStack) -> &'static str {
    let fits = |prefix: &Scope| scopes.as_slice().iter().any(|scope| prefix.is_prefix_of(*scope));
    CLASSES.iter().find(|(prefix, _)| fits(prefix)).map_or("", |(_, class)| class)
}
