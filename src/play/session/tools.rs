//! Adds the session's own controls to what its widget shows.

use super::Session;
use crate::base::words::Words;
use crate::play::question::Question;
use crate::play::widget::{Face, Spec, Tools};
use crate::scene::{Block, Button, Frame, Layout, Message, Scene, Tone};

/// The checker for questions is told that it has none, so that frames are left out of it.
const HAS_BOARDS: bool = match option_env!("PUZZLEPRESS_CHECKER") {
    Some(only) => !only.eq_ignore_ascii_case(Question::MODULE),
    None => true,
};

impl Session {
    pub fn html(&self, words: &Words) -> String {
        match self.widget.face(words) {
            Face::Framed(_) if !HAS_BOARDS => unreachable!("a question has no board"),
            Face::Framed(frame) => self.with_tools(*frame, words).into_html(words),
            Face::Plain(mut blocks) => {
                blocks.push(self.plain_tools(words));
                Scene::from(blocks).to_plain_html()
            }
        }
    }

    fn with_tools(&self, mut frame: Frame, words: &Words) -> Frame {
        let share = Button::new(say!(words, "tools.share"), "share");
        let reset = Button::new(say!(words, "tools.reset"), "reset");
        match self.widget.tools() {
            Tools::Board => {
                frame.bar.insert(0, self.undo(words));
                frame.more.insert(0, even(vec![self.redo(words), reset, share]));
            }
            Tools::Tour => frame.more.insert(0, even(vec![self.undo(words), reset, share])),
            Tools::Quiz => {
                let restart = Button::new(say!(words, "rounds.restart"), "restart");
                frame.bar.extend([self.undo(words), restart]);
            }
        }
        frame.way_back = self.way_back(words);
        if self.has_just_arrived {
            frame.message = Message::new(Tone::Plain, words.get("visit.arrived"));
        }
        frame
    }

    /// Only those that would do something.
    fn plain_tools(&self, words: &Words) -> Block {
        let mut buttons = Vec::from_iter(self.way_back(words));
        if self.has_moved() {
            buttons.push(Button::new(say!(words, "tools.reset"), "reset"));
        } else if self.history.can_undo() {
            buttons.push(self.undo(words));
        }
        Block::Buttons { label: say!(words, "tools.label"), layout: Layout::Tools, buttons }
    }

    fn undo(&self, words: &Words) -> Button {
        let is_enabled =
            self.history.can_undo() || self.is_visiting() || self.widget.earlier().is_some();
        Button::new(say!(words, "tools.undo"), "undo").shortcut("Control+Z").enabled(is_enabled)
    }

    fn redo(&self, words: &Words) -> Button {
        let redo = Button::new(say!(words, "tools.redo"), "redo");
        redo.shortcut("Control+Shift+Z").enabled(self.history.can_redo())
    }

    fn way_back(&self, words: &Words) -> Option<Button> {
        self.is_visiting().then(|| Button::new(say!(words, "visit.leave"), "leave"))
    }
}

fn even(buttons: Vec<Button>) -> Block {
    Block::Buttons { label: String::new(), layout: Layout::Even, buttons }
}
