//! What the editor shows: the layout, the verdict and the controls.

use super::editor::Editor;
use super::figure::{Drawing, describe};
use super::layout::Placement;
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::Widget;
use crate::scene::{Block, Button, Counter, Field, Form, Html, Inputs, Layout, Scene, Tone};

pub fn scene(editor: &Editor, words: &Words) -> Scene {
    let (pieces, mut shown) = (&editor.setup.pieces, editor.layout.clone());
    shown.placements[editor.chosen] = editor.dragged.unwrap_or(shown.placements[editor.chosen]);
    let live = pieces.check(&shown, words);
    let drawing = Drawing {
        extent: editor.extent(),
        editing: Some((editor.chosen, &live)),
        ..Drawing::of(pieces, &shown)
    };
    // The status leaves a drag out, or a screen reader would never stop talking.
    let settled = editor.dragged.map(|_| pieces.check(&editor.layout, words));
    let mut blocks = vec![status(editor, settled.as_ref().unwrap_or(&live), words)];
    blocks.extend(controls(editor, words));
    blocks.extend([counters(editor, words), exact_values(editor, words), layouts(editor, words)]);
    Scene::new(drawing.figure(words), blocks)
}

fn status(editor: &Editor, verdict: &Verdict, words: &Words) -> Block {
    let (Editor { setup, layout, chosen, .. }, side) = (editor, editor.layout.side);
    let (tone, text) = match (&editor.refusal, verdict, setup.goal) {
        (Some(why), ..) => (Tone::Hint, say!(words, "packing.editor.refused", why = why)),
        (_, Verdict::Broken { violations }, _) => {
            let first = violations
                .iter()
                .find(|broken| broken.elements.contains(chosen))
                .unwrap_or(&violations[0]);
            let first = first.message.clone();
            match violations.len() - 1 {
                0 => (Tone::Bad, first),
                more => {
                    (Tone::Bad, say!(words, "packing.editor.more", first = first, count = more))
                }
            }
        }
        _ if editor.is_done() => (Tone::Good, say!(words, "packing.editor.reached", side = side)),
        (.., Some(goal)) => {
            (Tone::Plain, say!(words, "packing.editor.go-on", side = side, goal = goal))
        }
        _ => (Tone::Good, say!(words, "packing.editor.fits", side = side)),
    };
    let place = describe(*chosen, setup.pieces.list[*chosen], &layout.placements[*chosen], words);
    Block::Status(tone, Html::paragraph(&text).then(&Html::unseen(&place)))
}

fn controls(editor: &Editor, words: &Words) -> [Block; 3] {
    let signed = |sign: &str, name, action: &str, key| {
        Button::new(sign.to_owned(), action).detail(say!(words, name)).shortcut(key)
    };
    let worded = |name, action: &str| Button::new(say!(words, name), action);
    let group = |label, buttons| Block::Buttons { label, layout: Layout::Chips, buttons };
    let is_upright = editor.layout.placements[editor.chosen].rotated;
    let mut moves = Button::arrows(-1, words);
    moves.extend([
        worded(
            if is_upright { "packing.editor.lay-flat" } else { "packing.editor.stand-up" },
            "rotate",
        )
        .shortcut("R"),
        signed("↺", "packing.editor.turn-left", "turn 1", "Q"),
        signed("↻", "packing.editor.turn-right", "turn -1", "E"),
        worded("packing.editor.snap", "snap").pressed(editor.snaps),
    ]);
    let choices = vec![
        worded("packing.editor.previous", "choose -1").shortcut("P"),
        worded("packing.editor.next", "choose 1").shortcut("N"),
    ];
    let sides = vec![
        worded("packing.editor.smaller", "side -1").shortcut("-"),
        worded("packing.editor.larger", "side 1").shortcut("Plus"),
    ];
    [
        group(say!(words, "packing.editor.square", side = editor.layout.side), sides),
        group(say!(words, "packing.editor.move", piece = editor.chosen + 1), moves),
        group(say!(words, "packing.editor.choose"), choices),
    ]
}

fn counters(editor: &Editor, words: &Words) -> Block {
    let mine = editor
        .personal_best
        .as_ref()
        .map_or(say!(words, "packing.editor.none-yet"), |best| best.side.to_string());
    let mut counters = vec![Counter::new(say!(words, "packing.editor.mine"), mine)];
    counters.extend(
        editor
            .setup
            .goal
            .map(|goal| Counter::new(say!(words, "packing.editor.goal"), goal.to_string())),
    );
    counters.extend(
        editor
            .setup
            .best
            .as_ref()
            .map(|best| Counter::new(say!(words, "packing.fact.best-side"), best.side.to_string())),
    );
    Block::Counters(counters)
}

fn exact_values(editor: &Editor, words: &Words) -> Block {
    let Placement { x, y, turn, .. } = editor.layout.placements[editor.chosen];
    let fields = [
        ("packing.editor.x", x),
        ("packing.editor.y", y),
        ("packing.editor.turn", turn),
        ("packing.column.side", editor.layout.side),
    ];
    Block::Form(Form {
        action: "set",
        label: say!(words, "packing.editor.exact", piece = editor.chosen + 1),
        inputs: Inputs::Fields(
            fields
                .iter()
                .map(|(name, value)| Field { label: say!(words, name), value: value.to_string() })
                .collect(),
        ),
        is_locked: false,
        buttons: vec![Button::new(say!(words, "packing.editor.set"), "")],
    })
}

fn layouts(editor: &Editor, words: &Words) -> Block {
    let button = |name, action: &str| Button::new(say!(words, name), action);
    let mut buttons = vec![button("packing.editor.shelf", "shelf")];
    buttons.extend(editor.setup.best.is_some().then(|| button("packing.fact.best-side", "best")));
    buttons.push(button("packing.editor.mine", "mine").enabled(editor.personal_best.is_some()));
    buttons.extend([
        button("packing.editor.import", "import"),
        button("packing.editor.export", "export"),
    ]);
    Block::Buttons { label: say!(words, "packing.editor.layouts"), layout: Layout::Chips, buttons }
}
