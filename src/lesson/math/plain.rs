//! A formula as plain text, for a title or a list of missions: √2, n/2, x².

use math_core::MathDisplay;

use super::mend::BARS;
use super::tree::Node;

const SPACED: &str = "=≠<>≤≥≈≡+−±×÷→⇒∈";
const DIGITS: &str = "0123456789+−n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋ₙ";
const OVERLINE: &str = "\u{305}";
/// Each accent as a sign of its own, and as one that joins a letter.
const ACCENTS: [(&str, &str); 5] =
    [("ˆ", "\u{302}"), ("˜", "\u{303}"), ("¯", "\u{304}"), ("˙", "\u{307}"), ("¨", "\u{308}")];

/// LaTeX that cannot be converted stays as it is.
pub fn readable(latex: &str) -> String {
    match super::convert(latex, MathDisplay::Inline) {
        Ok(converted) => readable_html(&converted.mathml),
        Err(_) => latex.to_owned(),
    }
}

/// The words of some HTML, with its formulas read out.
pub fn readable_html(html: &str) -> String {
    let words = read(&Node::parse(&format!("<div>{html}</div>")));
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn read(node: &Node) -> String {
    let parts: Vec<String> = node.children.iter().map(read).collect();
    match (&*node.name, &parts[..]) {
        ("", _) => node.text().replace(['\u{2061}', '\u{2062}', '\u{fe00}'], ""),
        ("mspace", _) => " ".to_owned(),
        ("mphantom", _) => String::new(),
        ("mi", [name]) if name.chars().count() > 1 => format!(" {name} "),
        ("mo", [sign]) if sign == "," => ", ".to_owned(),
        ("mfrac", [top, bottom]) if has_no_rule(node) => format!("{top}, {bottom}"),
        ("mrow", [open, pair, _]) if open == "(" && has_no_rule(&node.children[1]) => {
            format!("C({pair})")
        }
        ("mrow", _) if node.get("data-notation") == Some("top") => overlined(&join(node, &parts)),
        ("mover", [base, bar]) if BARS.contains(&&**bar) => overlined(base),
        ("mfrac", [top, bottom]) => format!("{}/{}", grouped(top), grouped(bottom)),
        ("msqrt", _) => format!("√{}", grouped(&join(node, &parts))),
        ("mroot", [base, index]) => format!("{}√{}", script(index, RAISED, ""), grouped(base)),
        ("mover", [base, accent]) if node.get("accent").is_some() => {
            let joining = ACCENTS.iter().find(|(sign, _)| sign == accent);
            base.clone() + joining.map_or("", |(_, joining)| joining)
        }
        ("msup" | "mover", [base, above]) => {
            base.trim_end().to_owned() + &script(above, RAISED, "^")
        }
        ("msub" | "munder", [base, below]) => {
            base.trim_end().to_owned() + &script(below, LOWERED, "_")
        }
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}{}{}", script(below, LOWERED, "_"), script(above, RAISED, "^"))
        }
        ("mtable", _) => parts.join("; "),
        ("mtr", _) => parts.join(" "),
        _ => join(node, &parts),
    }
}

fn has_no_rule(fraction: &Node) -> bool {
    fraction.get("linethickness").is_some_and(|it| it.starts_with('0'))
}

fn overlined(text: &str) -> String {
    text.split_inclusive(|_| true).flat_map(|sign| [sign, OVERLINE]).collect()
}

/// `parts` are the children of `row`, read out.
fn join(row: &Node, parts: &[String]) -> String {
    let mut text = String::new();
    for (child, part) in row.children.iter().zip(parts) {
        let is_after_term =
            text.trim_end().ends_with(|c: char| !SPACED.contains(c) && !"([,".contains(c));
        if part.starts_with(['(', ')']) && !text.trim_end().ends_with(|c| SPACED.contains(c)) {
            text.truncate(text.trim_end().len());
        }
        if child.name == "mo" && is_after_term && part.starts_with(|c| SPACED.contains(c)) {
            text.push_str(&format!(" {part} "));
        } else if child.name == "mfrac" && parts.len() > 1 && text.ends_with(char::is_numeric) {
            text.push_str(&format!(" {part}"));
        } else {
            text.push_str(if text.ends_with('(') { part.trim_start() } else { part });
        }
    }
    text
}

/// In brackets, unless it is one number or one sign.
fn grouped(text: &str) -> String {
    let text = text.trim();
    let base = text.trim_end_matches(|c| RAISED.contains(c) || LOWERED.contains(c) || c == '!');
    let is_one = base.chars().count() <= 1 || base.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_one { text.to_owned() } else { format!("({text})") }
}

/// In small `digits` if there are such, and else after `sign`.
fn script(text: &str, digits: &str, sign: &str) -> String {
    let small = |c: char| digits.chars().nth(DIGITS.chars().position(|digit| digit == c)?);
    match text.trim() {
        "∘" => "°".to_owned(),
        primes @ ("′" | "″" | "*") => primes.to_owned(),
        _ => {
            let all_small: Option<String> = text.chars().filter(|c| *c != ' ').map(small).collect();
            all_small.unwrap_or_else(|| format!("{sign}{}", grouped(text)))
        }
    }
}
