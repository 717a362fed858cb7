//! The `puzzle` and `question` blocks of one lesson.
//!
//! `puzzle` or `question` reads a block's keys into [`Content`]. For the screen, `names` gives it
//! an id and a progress key, and its `parts` go into the theme's template. `paper` does the rest.

mod names;
mod overview;
mod parts;
mod puzzle;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

pub use overview::audit_cell;
pub use parts::find_widget;
pub use puzzle::show_view;

use super::anchors::Anchors;
use super::audit::{ANSWER, Origin, Tally, Topic};
use super::fence::Fence;
use super::math;
use super::paper::{Printer, Sheet};
use super::picture::PictureSources;
use super::prose::Prose;
use super::question;
use crate::base::fault::{Fault, Span};
use crate::base::words::Words;
use crate::fixture::{Fixture, Part};
use crate::source::{self, At, Diagnostic, Table, limits, nearest};
use names::Names;
use parts::Progress;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockType {
    Puzzle,
    Question,
}

impl BlockType {
    /// The type that a fence's `info` string names, or `None` for an ordinary code block. A near
    /// miss gets a warning.
    pub fn of_fence(info: &str, span: &Span, prose: &mut Prose) -> Option<Self> {
        let name = info.split_whitespace().next()?.to_lowercase();
        match name.as_str() {
            "puzzle" => Some(Self::Puzzle),
            "question" => Some(Self::Question),
            _ => {
                if let Some(near) = nearest(&name, &["puzzle", "question"]) {
                    let message = format!("a `{name}` block is shown as plain code");
                    let warning = Fault::new(span.clone(), message);
                    prose.warnings.push(warning.help(format!("did you mean `{near}`?")));
                }
                None
            }
        }
    }

    fn template(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle.html",
            Self::Question => "question.html",
        }
    }
}

/// A block as its own keys describe it.
pub struct Content {
    pub block_type: BlockType,
    /// The id, when the author gives none.
    pub default_id: String,
    /// The view's name, or the type of question.
    pub view: String,
    /// Those that saved progress depends on.
    pub fixtures: Vec<Arc<Fixture>>,
    /// HTML: the caption, or what is asked.
    pub text: String,
    /// What a question is about.
    pub figure: Vec<Part>,
    pub parts: Vec<Part>,
    /// A puzzle has none, and nor has an open question.
    pub answer: Option<Answer>,
}

/// A question's right answer, for the lesson's audit.
pub struct Answer {
    /// Plain text.
    pub text: String,
    /// Whether it comes from facts, or was checked against them.
    pub is_proved: bool,
}

impl Content {
    /// The kind of puzzle that it is about, if any.
    fn kind(&self) -> Option<&str> {
        self.fixtures.first().map(|fixture| fixture.kind)
    }

    /// A digest of all that its saved progress depends on.
    fn meaning(&self) -> String {
        let of_fixtures = self.fixtures.iter().map(|fixture| fixture.meaning.as_str());
        let of_widget = find_widget(&self.parts).map_or("", |widget| &widget.meaning);
        source::short_digest(of_fixtures.chain([self.view.as_str(), of_widget]))
    }
}

/// The keys that both types of block have.
struct SharedKeys {
    id: Option<At<String>>,
    is_optional: bool,
    after: Option<At<String>>,
    /// The author's word on whether it belongs on paper.
    print: Option<bool>,
}

impl SharedKeys {
    fn take(keys: &mut Table) -> Result<Self, Vec<Fault>> {
        Ok(Self {
            id: keys.take("id")?,
            is_optional: keys.take("optional")?.unwrap_or(false),
            after: keys.take("after")?,
            print: keys.take("print")?,
        })
    }
}

/// A rendered block.
pub struct Embed {
    pub html: String,
    /// Only a block on screen has names.
    pub named: Option<NamedBlock>,
    /// The id of the exercise that it waits for.
    pub after: Option<At<String>>,
    pub on_paper: OnPaper,
}

/// What a block means for the figures that a sheet has lost.
#[derive(Clone, Copy)]
pub enum OnPaper {
    /// A task with no figure of its own.
    BareTask,
    /// A still figure that is not printed, though its author has not said so.
    LeftOffFigure,
    Other,
}

/// Something that a learner can finish, as results and learning platforms know it.
#[derive(Clone, Serialize)]
pub struct Exercise {
    pub id: String,
    /// What a table of results calls it: the author's id, or else the start of what it asks.
    pub label: String,
    /// What it asks, or its caption, as plain text.
    pub ask: String,
    /// Names it in saved progress.
    pub key: String,
    pub module: &'static str,
    /// It is empty unless the site asks for it.
    pub spec: String,
    pub is_required: bool,
    /// Whether it is answered in the learner's own words.
    pub is_open: bool,
}

/// A block as the rest of its lesson knows it.
pub struct NamedBlock {
    pub block_type: BlockType,
    pub id: String,
    /// Its element's id.
    pub anchor: String,
    /// Names it in saved progress.
    pub key: String,
    pub can_be_finished: bool,
    /// Whether its mission needs it to be finished.
    pub is_required: bool,
}

impl Embed {
    /// Stands for a block that has errors, or that is left off a sheet.
    const NOTHING: Self =
        Self { html: String::new(), named: None, after: None, on_paper: OnPaper::Other };
}

/// Renders the blocks of one lesson, and gathers what its page needs for them.
#[derive(Default)]
pub struct Embeds {
    /// The checkers of their widgets.
    pub modules: BTreeSet<&'static str>,
    pub template_problems: Vec<Diagnostic>,
    pub has_failures: bool,
    pub printer: Printer,
    pub picture_sources: PictureSources,
    pub answers: Tally,
    pub exercises: Vec<Exercise>,
    /// Whether the blocks that come now are in a part that is marked for paper.
    pub prints_everything: bool,
    count: usize,
    names: Names,
}

impl Embeds {
    /// Any faults in the block are noted in `prose`.
    pub fn render(
        &mut self,
        block_type: BlockType,
        fence: &Fence,
        prose: &mut Prose,
        anchors: &mut Anchors,
    ) -> Embed {
        self.count += 1;
        if self.count > limits::MAX_EMBEDS {
            let is_first_too_many = self.count == limits::MAX_EMBEDS + 1;
            if is_first_too_many {
                prose.faults.push(too_many_embeds(&fence.span));
            }
            return Embed::NOTHING;
        }
        let embed = prose.within(
            |inner| fence.locate(inner),
            |prose| {
                let embed = self.render_toml(block_type, &fence.text, prose, anchors);
                prose.note(embed)
            },
        );
        let Some(mut embed) = embed else {
            self.has_failures = true;
            return Embed::NOTHING;
        };
        if let Some(after) = &mut embed.after {
            after.span = fence.locate(&after.span);
        }
        embed
    }

    /// The spans of faults are within `toml`.
    fn render_toml(
        &mut self,
        block_type: BlockType,
        toml: &str,
        prose: &mut Prose,
        anchors: &mut Anchors,
    ) -> Result<Embed, Vec<Fault>> {
        let mut keys = Table::parse(toml)?;
        let shared = SharedKeys::take(&mut keys)?;
        let content = match block_type {
            BlockType::Puzzle => puzzle::read(&mut keys, prose)?,
            BlockType::Question => question::read(&mut keys, prose)?,
        };
        if let Some(sheet) = prose.sheet {
            return Ok(self.for_paper(&content, &shared, sheet, prose.words));
        }
        let warning = unfinishable(&content, &shared, &keys);
        keys.finish()?;
        prose.warnings.extend(warning);
        self.picture_sources.add(&content, prose.words);
        let embed = self.for_screen(&content, &shared, prose, anchors)?;
        if let (Some(answer), Some(named)) = (&content.answer, &embed.named) {
            let origin = Origin::of(answer.is_proved);
            self.answers.add(origin);
            let line = || format!("{ANSWER} {} = {}", named.id, answer.text);
            prose.audit(&(0..0), Topic::Answer(origin), line);
        }
        Ok(embed)
    }

    fn for_paper(
        &mut self,
        content: &Content,
        shared: &SharedKeys,
        sheet: Sheet,
        words: &Words,
    ) -> Embed {
        let by_default = self.prints_everything || sheet.prints_by_default(&content.parts);
        if !shared.print.unwrap_or(by_default) && !sheet.is_teachers_edition() {
            let is_lost = shared.print.is_none() && matches!(content.parts[..], [Part::Scene(_)]);
            let on_paper = if is_lost { OnPaper::LeftOffFigure } else { OnPaper::Other };
            return Embed { on_paper, ..Embed::NOTHING };
        }
        let inside = self.printer.print(content, sheet, words);
        if inside.is_empty() {
            return Embed::NOTHING;
        }
        let class = match content.block_type {
            BlockType::Puzzle => format!("puzzle view-{}", content.view),
            BlockType::Question => "question".to_owned(),
        };
        let kind = content.kind().unwrap_or("");
        let html = format!("<div class=\"{class}\" data-kind=\"{kind}\">{inside}</div>\n");
        let has_figure = |part: &Part| match part {
            Part::Task(task) => !task.blank.figures.is_empty(),
            _ => true,
        };
        let is_bare = content.block_type == BlockType::Question
            && !content.parts.iter().chain(&content.figure).any(has_figure);
        let on_paper = if is_bare { OnPaper::BareTask } else { OnPaper::Other };
        Embed { html, on_paper, ..Embed::NOTHING }
    }

    fn for_screen(
        &mut self,
        content: &Content,
        shared: &SharedKeys,
        prose: &Prose,
        anchors: &mut Anchors,
    ) -> Result<Embed, Fault> {
        let meaning = content.meaning();
        let id = match &shared.id {
            Some(own) => self.names.claim_own(own, &meaning)?,
            None => self.names.claim_default(&content.default_id, &meaning),
        };
        let widget = find_widget(&content.parts);
        if let Some(widget) = widget {
            self.modules.insert(widget.module);
        }
        let progress = Progress {
            key: names::progress_key(&id, &meaning),
            is_exercise: widget.is_some_and(|widget| widget.is_exercise) && !shared.is_optional,
        };
        let anchor = anchors.derive(&id);
        let context = template_context(content, &anchor, &progress, prose.words);
        let html = match prose.site.theme.render(content.block_type.template(), &context) {
            Ok(html) => html,
            Err(problem) => {
                self.template_problems.push(problem);
                String::new()
            }
        };
        if let Some(widget) = widget.filter(|it| it.is_exercise && it.obstacle.is_none()) {
            let ask = if prose.site.keeps_specs {
                math::readable_html(&content.text)
            } else {
                String::new()
            };
            self.exercises.push(Exercise {
                label: if shared.id.is_some() || ask.is_empty() {
                    id.clone()
                } else {
                    names::shortened(&ask)
                },
                ask,
                id: id.clone(),
                key: progress.key.clone(),
                module: widget.module,
                spec: if prose.site.keeps_specs { widget.spec.clone() } else { String::new() },
                is_required: progress.is_exercise,
                is_open: content.block_type == BlockType::Question && content.answer.is_none(),
            });
        }
        let named = NamedBlock {
            block_type: content.block_type,
            id,
            anchor,
            key: progress.key,
            can_be_finished: widget
                .is_some_and(|widget| widget.is_exercise && widget.obstacle.is_none()),
            is_required: progress.is_exercise,
        };
        Ok(Embed { html, named: Some(named), after: shared.after.clone(), ..Embed::NOTHING })
    }
}

fn too_many_embeds(span: &Span) -> Fault {
    let message = format!("a lesson has at most {} puzzles and questions", limits::MAX_EMBEDS);
    Fault::new(span.clone(), message)
}

/// A warning, if the block is a puzzle that must be finished and cannot be.
fn unfinishable(content: &Content, shared: &SharedKeys, keys: &Table) -> Option<Fault> {
    let obstacle = find_widget(&content.parts)?.obstacle.filter(|_| !shared.is_optional)?;
    let help = format!("{}. If you mean it, add `optional = true`", obstacle.help);
    Some(keys.fault(obstacle.message).help(help))
}

/// The variables of `puzzle.html` and `question.html`.
fn template_context(
    content: &Content,
    anchor: &str,
    progress: &Progress,
    words: &Words,
) -> tera::Context {
    let figure = parts::to_html(&content.figure, progress, words);
    let parts = parts::to_html(&content.parts, progress, words);
    let mut context = tera::Context::new();
    context.insert("id", anchor);
    context.insert("view", &content.view);
    context.insert("kind", &content.kind());
    context.insert_value("figure", tera::Value::safe_string(&figure));
    context.insert_value("content", tera::Value::safe_string(&parts));
    context.insert_value("text", tera::Value::safe_string(&content.text));
    context
}
