//! Words the fault of a formula that no converter takes, with help that names a replacement.

use super::tokens::{Rest, tokens};
use crate::base::fault::Fault;
use crate::source::nearest;

const PICTURE: &str = "save the picture as a file, and show it with ![words](picture.svg)";

/// Commands that would let a formula load or style things. KaTeX would print their names in red.
const UNSAFE_COMMANDS: [&str; 7] = [
    "\\href",
    "\\url",
    "\\includegraphics",
    "\\htmlClass",
    "\\htmlId",
    "\\htmlStyle",
    "\\htmlData",
];

const REPLACEMENTS: [(&[&str], &str); 12] = [
    (&["\\href", "\\url"], "put the formula in a link: [$x$](address)"),
    (&["\\includegraphics", "tikzpicture", "tikzcd", "picture", "\\xymatrix"], PICTURE),
    (
        &["\\htmlClass", "\\htmlId", "\\htmlStyle", "\\htmlData", "\\class", "\\style"],
        "write \\textcolor{red}{x} or \\boxed{x}",
    ),
    (
        &["\\bbox", "\\enclose", "\\framebox", "\\fcolor"],
        "write \\boxed{x} or \\colorbox{yellow}{x}",
    ),
    (&["\\cancelto"], "write \\overset{0}{\\cancel{x}}"),
    (&["\\ce", "\\pu"], "write \\mathrm{H_2O}"),
    (&["\\SI", "\\si", "\\qty", "\\unit", "\\num"], "write 5\\,\\mathrm{cm}"),
    (&["\\sfrac", "\\nicefrac"], "write \\tfrac{1}{2}, or 1/2"),
    (&["\\sideset", "\\prescript"], "write {}^{a}_{b}X"),
    (
        &["tabular", "table", "\\multicolumn", "\\cline"],
        "write \\begin{array}{cc}, or a Markdown table",
    ),
    (&["itemize", "enumerate", "\\item"], "write a Markdown list, outside the formula"),
    (
        &["\\hfill", "\\vspace", "\\intertext", "\\noindent"],
        "leave it out, or write \\quad for a space",
    ),
];

const COMMON_COMMANDS: &str = r"\frac \dfrac \sqrt \times \cdot \cdots \ldots \dots \div \leq \geq \neq \approx
    \equiv \pmod \binom \sum \prod \infty \alpha \beta \gamma \delta \lambda \theta \sigma \omega \epsilon \left
    \right \text \mathbb \mathbf \mathrm \mathcal \overline \underline \rightarrow \Rightarrow \implies \subset
    \lfloor \rfloor \lceil \rceil \angle \triangle \circ \boxed \cancel \operatorname \begin \quad";
const COMMON_ENVIRONMENTS: &str =
    "align aligned array bmatrix cases equation gather matrix pmatrix split";

pub fn check_safe(latex: &str) -> Result<(), Fault> {
    let Some((at, command)) = tokens(latex).find(|(_, token)| UNSAFE_COMMANDS.contains(token))
    else {
        return Ok(());
    };
    let fault =
        Fault::new(at..at + command.len(), format!("bad LaTeX: `{command}` cannot be used here"));
    Err(Fault { help: replacement(command), ..fault })
}

/// `first` is math-core's fault in `latex`, and `second` is KaTeX's message. KaTeX knows more, so
/// what only math-core calls unknown is not to blame.
pub fn explain(latex: &str, first: Fault, second: &str) -> Fault {
    for (at, token) in tokens(latex) {
        if second.strip_prefix("Undefined control sequence: ") == Some(token) {
            let fault =
                Fault::new(at..at + token.len(), format!("bad LaTeX: unknown command `{token}`"));
            let define = format!(
                "define it first with \\newcommand{{{token}}}{{…}}, or under [macros] in site.toml"
            );
            return fault.help(help_for(token, COMMON_COMMANDS).unwrap_or(define));
        }
        if token == "\\begin"
            && let Some(name) = Rest(&latex[at + token.len()..]).argument()
            && second.strip_prefix("No such environment: ") == Some(name)
        {
            let fault = Fault::new(
                at..at + token.len(),
                format!("bad LaTeX: unknown environment `{name}`"),
            );
            let others = "write `aligned`, `gathered`, `cases` or `array`".to_owned();
            return fault.help(help_for(name, COMMON_ENVIRONMENTS).unwrap_or(others));
        }
    }
    let (span, message) = if first.message.starts_with("Unknown") {
        (0..latex.len(), second)
    } else {
        (first.span, first.message.as_str())
    };
    Fault::new(span, format!("bad LaTeX: {message}"))
        .help("mend the formula, or write \\$ for a plain dollar sign")
}

fn replacement(name: &str) -> Option<String> {
    REPLACEMENTS.iter().find(|(names, _)| names.contains(&name)).map(|(_, help)| (*help).to_owned())
}

fn help_for(name: &str, common: &str) -> Option<String> {
    let common: Vec<_> = common.split_whitespace().collect();
    // One letter is near to too much.
    let near = nearest(name, &common).filter(|_| name.len() > "\\ab".len());
    replacement(name).or_else(|| Some(format!("did you mean `{}`?", near?)))
}
