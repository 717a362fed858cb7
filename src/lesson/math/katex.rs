//! The second converter, for the LaTeX that math-core does not take.

use std::sync::LazyLock;

use katex::{KatexContext, OutputFormat, Settings, StrictMode, StrictSetting};
use math_core::MathDisplay;

use super::guard::guarded;
use super::tree::Node;

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

/// An error is KaTeX's own message.
pub fn convert(latex: &str, display: MathDisplay) -> Result<Node, String> {
    let settings = Settings::builder()
        .display_mode(display == MathDisplay::Block)
        .output(OutputFormat::Mathml)
        .strict(StrictSetting::Mode(StrictMode::Ignore))
        .throw_on_error(true)
        .build();
    let result = guarded(|| katex::render_to_string(&CONTEXT, latex, &settings));
    let markup =
        result.ok_or("this cannot be laid out")?.map_err(|error| error.kind.to_string())?;
    // It is a span, around `math`, around `semantics`, around the formula and its source.
    let mut formula = Node::parse(&markup);
    while ["span", "math", "semantics"].contains(&&*formula.name) && !formula.children.is_empty() {
        formula = formula.children.swap_remove(0);
    }
    let is_plain_row = formula.name == "mrow" && formula.attributes.is_empty();
    let is_fenced = formula.children.iter().any(|child| child.get("fence").is_some());
    let parts = if is_plain_row && !is_fenced { formula.children } else { vec![formula] };
    let mut math = Node::element("math", parts);
    if display == MathDisplay::Block {
        math.set("display", "block");
    }
    Ok(math)
}
