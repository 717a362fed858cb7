//! What the editor shows: the layout, the verdict and the controls.

use super::Editor;
use super::entry::FIELDS;
use super::hint::Change;
use crate::base::words::Words;
use crate::kinds::packing::play::answer::Quantity;
use crate::kinds::packing::play::figure::{Drawing, Editing, describe};
use crate::play::rules::{Rules, Verdict, Violation};
use crate::play::widget::Widget;
use crate::scene::figure::Figure;
use crate::scene::{
    Block, Button, Counter, Field, Form, Frame, Html, Keyboard, Layout, Message, Tone,
};

fn button(key: &str, action: &str, words: &Words) -> Button {
    Button::new(say!(words, key), action)
}

/// A button that shows a sign, and has words for a screen reader.
fn signed(sign: &str, key: &str, action: &str, words: &Words) -> Button {
    Button::new(sign.to_owned(), action).detail(say!(words, key))
}

impl Editor {
    pub(super) fn frame(&self, words: &Words) -> Frame {
        let verdict = self.setup.pieces.check(&self.layout, words);
        let figures = vec![self.figure(&verdict, words)];
        let piece = self.setup.pieces.list[self.chosen];
        let place = describe(self.chosen, piece, &self.layout.placements[self.chosen], words);
        // The message leaves a drag out, or a screen reader would never stop talking.
        let message = self.message(&verdict, words).with_unseen(&place);
        let mut frame = Frame::new(figures, message, self.bar(words));
        frame.more.extend(self.fine_controls(words));
        frame.more.extend([self.exact_values(words), self.layouts(words)]);
        frame.below.push(self.counters(words));
        frame
    }

    fn figure(&self, verdict: &Verdict, words: &Words) -> Figure {
        let pieces = &self.setup.pieces;
        let mut shown = self.layout.clone();
        let mut in_drag = None;
        if let Some(dragged) = self.dragged {
            shown.placements[self.chosen] = dragged;
            in_drag = Some(pieces.check_silently(&shown));
        }
        let editing = Editing {
            chosen: self.chosen,
            is_hinted: self.hinted_piece() == Some(self.chosen),
            verdict: in_drag.as_ref().unwrap_or(verdict),
        };
        let drawing = Drawing {
            window: self.window(),
            editing: Some(editing),
            ..Drawing::of(pieces, &shown)
        };
        let mut figure = drawing.figure(words);
        self.hinting.draw(&mut figure, &|change, role| match *change {
            Change::Piece(index, placement) => drawing.piece(role, index, &placement),
            Change::Side(side) => drawing.square(role, side),
        });
        figure
    }

    fn message(&self, verdict: &Verdict, words: &Words) -> Message {
        let side = self.layout.side;
        if let Some(refusal) = &self.refusal {
            return Message::new(Tone::Bad, refusal);
        }
        if let Some(hint) = self.hinting.message() {
            return hint;
        }
        let (tone, text) = match (verdict, self.setup.goal) {
            (Verdict::Broken { .. }, _) if self.has_just_taken_hint => {
                (Tone::Hint, say!(words, "packing.hint.placed", piece = self.chosen + 1))
            }
            (Verdict::Broken { violations }, _) => {
                (Tone::Bad, self.say_problems(violations, words))
            }
            (_, None) => (Tone::Good, say!(words, "packing.editor.fits", side = side)),
            _ if self.is_done() => (Tone::Good, say!(words, "packing.editor.reached", side = side)),
            (_, Some(goal)) => {
                (Tone::Plain, say!(words, "packing.editor.go-on", side = side, goal = goal))
            }
        };
        Message::new(tone, &text)
    }

    /// The chosen piece's problem, if it has one, and how many more there are.
    fn say_problems(&self, violations: &[Violation], words: &Words) -> String {
        let own = violations.iter().find(|violation| violation.elements.contains(&self.chosen));
        let first = &own.unwrap_or(&violations[0]).message;
        match violations.len() - 1 {
            0 => first.clone(),
            more => say!(words, "packing.editor.more", first = first, count = more),
        }
    }

    fn bar(&self, words: &Words) -> Vec<Button> {
        let mut buttons = Vec::new();
        if self.setup.pieces.list.iter().any(|piece| piece.short != piece.long) {
            let is_upright = self.layout.placements[self.chosen].rotated;
            let key =
                if is_upright { "packing.editor.lay-flat" } else { "packing.editor.stand-up" };
            buttons.push(button(key, "rotate", words).shortcut("R"));
        }
        buttons.push(button("packing.editor.smaller", "side -1", words).shortcut("-"));
        buttons.push(button("packing.editor.larger", "side 1", words).shortcut("Plus"));
        buttons.push(self.hinting.button(self.is_finished(), words));
        buttons
    }

    fn fine_controls(&self, words: &Words) -> [Block; 3] {
        let mut moves = Button::arrows(-1, words);
        moves.push(signed("↺", "packing.editor.turn-left", "turn 1", words).shortcut("Q"));
        moves.push(signed("↻", "packing.editor.turn-right", "turn -1", words).shortcut("E"));
        let choices = vec![
            button("packing.editor.previous", "choose -1", words).shortcut("P"),
            button("packing.editor.next", "choose 1", words).shortcut("N"),
        ];
        let snap = button("packing.editor.snap", "snap", words).pressed(self.snaps);
        let moves_label = say!(words, "packing.editor.nudge", piece = self.chosen + 1);
        let choices_label = say!(words, "packing.editor.choose");
        [
            Block::Buttons { label: moves_label, layout: Layout::Even, buttons: moves },
            Block::Buttons { label: String::new(), layout: Layout::Even, buttons: vec![snap] },
            Block::Buttons { label: choices_label, layout: Layout::Even, buttons: choices },
        ]
    }

    fn counters(&self, words: &Words) -> Block {
        let mine = match &self.personal_best {
            Some(best) => best.side.to_string(),
            None => say!(words, "packing.editor.none-yet"),
        };
        let aim = match self.setup.goal {
            Some(goal) => Counter::new(say!(words, "packing.editor.goal"), goal),
            None => Counter::new(say!(words, "packing.fact.best-side"), self.setup.best.side),
        };
        Block::Counters(vec![Counter::new(say!(words, "packing.editor.mine"), mine), aim])
    }

    fn exact_values(&self, words: &Words) -> Block {
        let placement = self.layout.placements[self.chosen];
        let values = [placement.x, placement.y, placement.turn, self.layout.side];
        let mut fields = Vec::new();
        for ((quantity, label), value) in FIELDS.into_iter().zip(values) {
            let label = say!(words, label);
            let keyboard =
                if quantity == Quantity::Turn { Keyboard::Signs } else { Keyboard::Digits };
            fields.push(Field { label, value: value.to_string(), keyboard });
        }
        Block::Form(Form {
            action: "set",
            key: self.chosen,
            label: say!(words, "packing.editor.exact", piece = self.chosen + 1),
            inputs: Html::written(|out| out.fields(&fields)),
            sends_drafts: false,
            is_locked: false,
            buttons: vec![button("packing.editor.set", "", words)],
        })
    }

    fn layouts(&self, words: &Words) -> Block {
        let mut buttons = Vec::new();
        if self.setup.offers_shelf() {
            buttons.push(button("packing.editor.shelf", "shelf", words));
        }
        if self.setup.goal.is_none() {
            buttons.push(button("packing.fact.best-side", "best", words));
        }
        buttons.push(
            button("packing.editor.mine", "mine", words).enabled(self.personal_best.is_some()),
        );
        buttons.push(button("packing.editor.import", "import", words));
        buttons.push(button("packing.editor.export", "export", words));
        let label = say!(words, "packing.editor.layouts");
        Block::Buttons { label, layout: Layout::Chips, buttons }
    }
}
