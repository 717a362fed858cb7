//! Rewrites MathML into the core of it that every browser draws. Chromium ignores the rest in silence.

use math_core::MathDisplay;

use super::CONVERTER;
use super::tree::Node;

const APPLY_FUNCTION: &str = "\u{2061}";
const RULE: &str = "0.06em";

/// Each `mathvariant`, the command that gives its letters, and the style that does for words.
const VARIANTS: [(&str, &str, &str); 9] = [
    ("bold", "mathbf", "font-weight:bold;"),
    ("italic", "mathit", "font-style:italic;"),
    ("bold-italic", "boldsymbol", "font-weight:bold;font-style:italic;"),
    ("double-struck", "mathbb", ""),
    ("script", "mathcal", ""),
    ("fraktur", "mathfrak", ""),
    ("sans-serif", "mathsf", "font-family:sans-serif;"),
    ("sans-serif-italic", "mathsfit", "font-family:sans-serif;font-style:italic;"),
    ("monospace", "mathtt", "font-family:monospace;"),
];

/// What the converters stretch into an `\overline` or an `\underline`.
pub const BARS: [&str; 2] = ["\u{332}", "\u{203e}"];

/// Each arrow, and the accent that Chromium can stretch in its place.
const ARROWS: [(&str, &str); 2] = [("→", "\u{20d7}"), ("←", "\u{20d6}")];

/// Most of what math-core writes is fit as it is.
pub fn is_needed(mathml: &str) -> bool {
    let mut signs = ["<menclose", "→</mo></mover>", "←</mo></mover>"].iter().chain(&BARS);
    signs.any(|sign| mathml.contains(sign))
}

pub fn mend(node: &mut Node) {
    mend_bar(node);
    mend_arrow(node);
    if node.name == "menclose" {
        // The theme draws each notation. math-core adds empty rows for a stylesheet of its own.
        let notations = node.attributes.remove("notation").unwrap_or_default();
        node.children.retain(|it| !it.get("class").is_some_and(|it| it.starts_with("menclose")));
        node.name = "mrow".to_owned();
        node.set("class", "enclosed");
        node.set("data-notation", &notations);
    }
    if node.name == "mtable" {
        mend_table(node);
    }
    mend_variant(node);
    space_functions(&mut node.children);
    node.children.iter_mut().for_each(mend);
}

/// Chromium can stretch a bar over only some of its digits, which makes another number.
fn mend_bar(node: &mut Node) {
    let side = match &*node.name {
        "mover" => "top",
        "munder" => "bottom",
        _ => return,
    };
    if node.children.pop_if(|last| last.name == "mo" && BARS.contains(&&*last.text())).is_some() {
        *node = Node::element("menclose", std::mem::take(&mut node.children));
        node.set("notation", side);
    }
}

fn mend_arrow(node: &mut Node) {
    if node.name == "mover"
        && node.get("accent").is_some()
        && let Some(above) = node.children.last_mut()
        && let Some((_, accent)) = ARROWS.iter().find(|(arrow, _)| *arrow == above.text())
    {
        above.children = vec![Node::of_html(accent)];
        above.set("stretchy", "true");
    }
}

fn mend_variant(node: &mut Node) {
    let Some((_, command, style)) =
        VARIANTS.iter().find(|it| node.get("mathvariant") == Some(it.0))
    else {
        return;
    };
    node.attributes.remove("mathvariant");
    let text = node.text();
    let is_letters = node.name != "mtext" && text.chars().all(char::is_alphanumeric);
    let latex = format!("\\{command}{{{text}}}");
    match CONVERTER.convert_with_local_state(&latex, MathDisplay::Inline) {
        Ok(styled) if is_letters => {
            node.children = vec![Node::of_html(&Node::parse(&styled.mathml).text())];
        }
        _ => node.add_style(style),
    }
}

/// TeX leaves a thin space in "rank A", and none in "rank(A)".
fn space_functions(row: &mut [Node]) {
    for index in 1..row.len() {
        let is_applied = row[index - 1].name == "mo" && row[index - 1].text() == APPLY_FUNCTION;
        if is_applied && row[index].name != "mo" {
            row[index - 1].set("rspace", "0.1667em");
        }
    }
}

/// Turns what a table says of its rows and columns into styles on its cells.
fn mend_table(table: &mut Node) {
    let mut take = |name: &str| -> Vec<String> {
        let list = table.attributes.remove(name).unwrap_or_default();
        list.split_whitespace().map(str::to_owned).collect()
    };
    let (aligns, gaps) = (take("columnalign"), take("columnspacing"));
    let (column_lines, row_lines) = (take("columnlines"), take("rowlines"));
    // With this, Firefox would add gaps of its own between the columns too.
    take("rowspacing");
    let is_full_width = !take("width").is_empty();
    if is_full_width {
        table.add_style("width:100%;");
    }
    let last_row = table.children.len().saturating_sub(1);
    for (down, row) in table.children.iter_mut().enumerate() {
        row.children.retain(|cell| !is_number_or_glue(cell));
        let last_column = row.children.len().saturating_sub(1);
        for (across, cell) in row.children.iter_mut().enumerate() {
            if let Some(width) = cell.attributes.remove("width") {
                cell.add_style(&format!("width:{width};"));
            }
            match nth(&aligns, across) {
                Some("left") => cell.add_style("text-align:left;justify-items:start;"),
                Some("right") => cell.add_style("text-align:right;justify-items:end;"),
                _ => {}
            }
            if nth(&gaps, across) == Some("0em") {
                cell.add_style("padding-right:0;");
            }
            if across > 0 && nth(&gaps, across - 1) == Some("0em") {
                cell.add_style("padding-left:0;");
            }
            add_rule(cell, "right", nth(&column_lines, across).filter(|_| across < last_column));
            add_rule(cell, "bottom", nth(&row_lines, down).filter(|_| down < last_row));
        }
    }
}

/// KaTeX leaves empty cells around a numbered row, for its own stylesheet to fill.
fn is_number_or_glue(cell: &Node) -> bool {
    matches!(cell.get("class"), Some("mtr-glue" | "mml-eqn-num"))
}

/// The last of a list holds for all that follow.
fn nth(list: &[String], index: usize) -> Option<&str> {
    list.get(index).or(list.last()).map(String::as_str)
}

fn add_rule(cell: &mut Node, side: &str, line: Option<&str>) {
    if let Some(line @ ("solid" | "dashed")) = line {
        cell.add_style(&format!("border-{side}:{RULE} {line};"));
    }
}
