//! LaTeX to MathML.
//!
//! `find` finds the formulas that the Markdown parser would miss, and `macros` writes out the
//! author's own commands. After `prepare`, math-core converts a formula, or else `katex` does its
//! `modern` spelling, or else `refusals` says why not. `mend` and `breaks` then fit its `tree` to
//! browsers and to phones.

mod breaks;
pub mod find;
mod guard;
mod katex;
mod likeness;
mod macros;
mod mend;
mod modern;
mod plain;
mod prepare;
mod refusals;
mod tokens;
mod tree;
mod values;

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

pub use likeness::likely_slip;
pub use macros::Macros;
pub use plain::{readable, readable_html};
pub use prepare::without_comments;
pub use tokens::has_paired_braces;
pub use values::value_as_latex;

use crate::base::fault::Fault;
use likeness::Likeness;
use tree::Node;

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    LatexToMathML::new(MathCoreConfig::default()).expect("the defaults have no macro to refuse")
});

/// A formula with one of these has a number, or names one.
const NUMBERING: [&str; 5] = ["{equation}", "{align}", "{gather}", "{multline}", "\\eqref"];

struct Converted {
    mathml: String,
    /// What math-core was given, if the formula's numbers depend on the rest of the page.
    numbered: Option<String>,
}

/// A formula as a page shows it.
pub struct Shown {
    pub html: String,
    /// Whether it names a label that no numbered formula has.
    pub lacks_label: bool,
}

pub fn check(latex: &str, display: MathDisplay) -> Result<(), Fault> {
    convert(latex, display).map(drop)
}

/// The formulas of a page, in order. A fault's span is within its formula.
pub fn show_all(formulas: &[(&str, MathDisplay)]) -> Vec<Result<Shown, Fault>> {
    let converted: Vec<_> =
        formulas.iter().map(|(latex, display)| convert(latex, *display)).collect();
    let mut numbered = Vec::new();
    for (result, (_, display)) in converted.iter().zip(formulas) {
        if let Ok(Converted { numbered: Some(latex), .. }) = result {
            numbered.push((latex.as_str(), *display));
        }
    }
    let mut together = CONVERTER.convert_all(&numbered).into_iter();
    let mut show = |alone: Converted| match alone.numbered.and_then(|_| together.next()?.ok()) {
        Some(it) => {
            Shown { lacks_label: it.warnings.has_undefined_references(), html: fitted(it.mathml) }
        }
        None => Shown { html: fitted(alone.mathml), lacks_label: false },
    };
    converted.into_iter().map(|result| result.map(&mut show)).collect()
}

fn convert(latex: &str, display: MathDisplay) -> Result<Converted, Fault> {
    prepare::check_limits(latex)?;
    if latex.trim().is_empty() {
        return Ok(Converted { mathml: String::new(), numbered: None });
    }
    let prepared = prepare::with_math_outside_text(&prepare::with_lines(latex));
    let first_fault = match with_math_core(&prepared, display) {
        Ok(converted) => return Ok(converted),
        Err(fault) if prepared == latex => fault,
        Err(fault) => Fault { span: 0..latex.len(), ..fault },
    };
    refusals::check_safe(latex)?;
    let modern = modern::rewritten(latex)?;
    let modern = prepare::with_math_outside_text(&prepare::with_lines(&modern));
    prepare::check_limits(&modern)?;
    if let Ok(converted) = with_math_core(&modern, display) {
        return Ok(converted);
    }
    // math-core takes a tag only in an environment.
    if modern.contains("\\tag")
        && let Ok(converted) =
            with_math_core(&format!("\\begin{{equation}}{modern}\\end{{equation}}"), display)
    {
        return Ok(converted);
    }
    match katex::convert(&modern::without_silent_commands(&modern), display) {
        Ok(mut math) => {
            mend::mend(&mut math);
            Ok(Converted { mathml: math.to_string(), numbered: None })
        }
        Err(message) => Err(refusals::explain(latex, first_fault, &message)),
    }
}

fn with_math_core(latex: &str, display: MathDisplay) -> Result<Converted, Fault> {
    let result = guard::guarded(|| CONVERTER.convert_with_local_state(latex, display));
    let result = result.ok_or_else(|| Fault::new(0..latex.len(), "Unknown layout"))?;
    let converted = result.map_err(|error| Fault::new(error.0.clone(), error.error_message()))?;
    let is_numbered = NUMBERING.iter().any(|sign| latex.contains(sign));
    Ok(Converted { mathml: converted.mathml, numbered: is_numbered.then(|| latex.to_owned()) })
}

/// MathML that every browser draws, and that a phone has room for.
fn fitted(mut mathml: String) -> String {
    if mathml.len() < breaks::SHORT_MATHML_BYTES {
        return mathml;
    }
    let mut math = Node::parse(&mathml);
    if mend::is_needed(&mathml) {
        mend::mend(&mut math);
        mathml = math.to_string();
    }
    breaks::wrapped(math).unwrap_or(mathml)
}
