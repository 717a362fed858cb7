//! Lets a long formula wrap on a phone. No browser can be relied on to break one, so it is cut
//! into several at its operators.

use std::mem;

use super::tree::Node;

/// Widths are in characters. A line of a phone holds about 30.
const WIDEST_WHOLE_INLINE: f32 = 18.0;
const WIDEST_WHOLE: f32 = 26.0;
const NARROWEST_PIECE: f32 = 4.0;
const SPACED_OPERATOR: f32 = 2.2;
const SCRIPT_SCALE: f32 = 0.7;
const CELL_PADDING: f32 = 1.5;

const RELATIONS: &str = "=≠<>≤≥≈≡∼≅⇒⇔⟹⟺→⟶⊂⊆⩽⩾";
const OTHER_BREAKS: &str = "+−±×⋅·÷∪∩∧∨⊕,;";

/// A formula with fewer bytes of MathML is too narrow to need measuring.
pub const SHORT_MATHML_BYTES: usize = 50;

/// The HTML for `math`, unless that is narrow or best left whole.
pub fn wrapped(math: Node) -> Option<String> {
    let is_block = math.get("display").is_some();
    if width(&math) <= if is_block { WIDEST_WHOLE } else { WIDEST_WHOLE_INLINE } {
        return None;
    }
    if !math
        .children
        .iter()
        .any(|child| is_one_of(child, RELATIONS) || is_one_of(child, OTHER_BREAKS))
    {
        return Some(if is_block {
            scrolling(&math, "wide-math displayed")
        } else {
            piece(math.children, false)
        });
    }
    // A displayed one breaks before a relation, if that is enough.
    let mut html = String::new();
    for side in split_before_relations(math.children) {
        let pieces: Vec<_> =
            split_after_operators(side).into_iter().map(|it| piece(it, is_block)).collect();
        html.push_str(&format!("<span>{}</span><wbr>", pieces.join("<wbr>")));
    }
    let class = if is_block { "long-math displayed" } else { "long-math" };
    Some(format!("<span class=\"{class}\" dir=\"ltr\">{html}</span>"))
}

fn split_before_relations(row: Vec<Node>) -> Vec<Vec<Node>> {
    let mut sides = Vec::new();
    let mut side = Vec::new();
    let mut open_brackets = 0;
    for mut node in row {
        open_brackets += i32::from(is_one_of(&node, "([{")) - i32::from(closes_bracket(&node));
        let ends_term = side.last().is_some_and(|last| !is_one_of(last, RELATIONS));
        if is_one_of(&node, RELATIONS) && ends_term && open_brackets <= 0 {
            sides.push(mem::take(&mut side));
            node.set("form", "infix");
        }
        side.push(node);
    }
    sides.push(side);
    sides
}

fn split_after_operators(side: Vec<Node>) -> Vec<Vec<Node>> {
    let mut pieces = Vec::new();
    let mut piece: Vec<Node> = Vec::new();
    let mut piece_width = 0.0;
    for mut node in side {
        let is_after_term =
            piece.last().is_some_and(|it| it.name != "mo" || is_one_of(it, ")]}!…⋯"));
        let is_operator = is_one_of(&node, OTHER_BREAKS) || is_one_of(&node, RELATIONS);
        let is_gap = node.name == "mspace"
            && node.get("width").is_some_and(|it| !it.starts_with(['0', '-']));
        piece_width += width(&node);
        let is_break = (is_gap || is_operator && is_after_term) && piece_width >= NARROWEST_PIECE;
        if is_break && is_operator {
            // At the end of a row it would lose its spaces.
            node.set("form", "infix");
        }
        piece.push(node);
        if is_break {
            pieces.push(mem::take(&mut piece));
            piece_width = 0.0;
        }
    }
    pieces.extend((!piece.is_empty()).then_some(piece));
    pieces
}

/// One that is still too wide scrolls by itself.
fn piece(row: Vec<Node>, is_displayed: bool) -> String {
    let mut math = Node::element("math", row);
    if is_displayed {
        math.set("displaystyle", "true");
    }
    if width(&math) <= WIDEST_WHOLE {
        return math.to_string();
    }
    scrolling(&math, "wide-math")
}

/// Only Chromium lets a `math` element scroll by itself.
fn scrolling(math: &Node, class: &str) -> String {
    format!("<span class=\"{class}\" tabindex=\"0\" dir=\"ltr\">{math}</span>")
}

/// The bracket may have a power.
fn closes_bracket(node: &Node) -> bool {
    let base = node.children.first().filter(|_| node.name.starts_with("msu"));
    is_one_of(base.unwrap_or(node), ")]}")
}

fn is_one_of(node: &Node, signs: &str) -> bool {
    node.name == "mo" && node.text().parse().is_ok_and(|sign: char| signs.contains(sign))
}

/// An estimate.
fn width(node: &Node) -> f32 {
    let widths = node.children.iter().map(width);
    let widest = |widths: &mut dyn Iterator<Item = f32>| widths.fold(0.0, f32::max);
    match &*node.name {
        "" => node.text().chars().count() as f32,
        "mo" if is_one_of(node, RELATIONS) || is_one_of(node, OTHER_BREAKS) => SPACED_OPERATOR,
        "mspace" => 1.0,
        "mtd" => widths.sum::<f32>() + CELL_PADDING,
        "mfrac" | "mtable" | "mover" | "munder" | "munderover" => widest(&mut { widths }),
        "msub" | "msup" | "msubsup" => {
            let mut widths = widths;
            widths.next().unwrap_or(0.0) + SCRIPT_SCALE * widest(&mut widths)
        }
        _ => widths.sum(),
    }
}
