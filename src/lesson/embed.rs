//! The `puzzle` and `question` blocks of one lesson: their ids, progress keys and wrappers.

use std::collections::{BTreeSet, HashSet};

use super::anchors::Anchors;
use super::fence::Fence;
use super::paper::Printer;
use super::prose::Prose;
use super::{parts, question};
use crate::base::fault::{Fault, Span};
use crate::fixture::{Fixture, Part, Request};
use crate::source::limits;
use crate::source::nearest;
use crate::source::{self, At, Diagnostic, Table, TextOr, paths};

#[derive(Default)]
pub struct Embeds {
    pub modules: BTreeSet<&'static str>,

    pub template_problems: Vec<Diagnostic>,
    pub has_failures: bool,
    pub printer: Printer,
    count: usize,
    own_ids: HashSet<String>,
    keys: HashSet<String>,
}

#[derive(Default)]
pub struct Embed {
    pub html: String,
    /// Its progress key, if it must be finished.
    pub exercise: Option<String>,
}

/// A block as its own keys describe it.
pub struct Content<'a> {
    pub template: &'static str,
    /// The id, when the author gives none.
    pub default_id: String,
    /// The view's name, or the type of question.
    pub view: String,
    /// Those that saved progress depends on.
    pub fixtures: Vec<&'a Fixture>,
    /// HTML: the caption, or what is asked.
    pub text: String,
    /// What a question is about.
    pub figure: Vec<Part>,
    pub parts: Vec<Part>,
}

impl Embeds {
    /// `None` for an ordinary code block.
    pub fn render(
        &mut self,
        info: &str,
        fence: &Fence,
        span: &Span,
        prose: &mut Prose,
        anchors: &mut Anchors,
    ) -> Option<Embed> {
        let name = info.split_whitespace().next()?.to_lowercase();
        if name != "puzzle" && name != "question" {
            let near = nearest(&name, &["puzzle", "question"])?;
            let fault =
                Fault::new(span.clone(), format!("a `{name}` block is shown as plain code"));
            prose.warnings.push(fault.help(format!("did you mean `{near}`?")));
            return None;
        }
        self.count += 1;
        if self.count > limits::MAX_EMBEDS {
            let message =
                format!("a lesson has at most {} puzzles and questions", limits::MAX_EMBEDS);
            prose.faults.extend(
                (self.count == limits::MAX_EMBEDS + 1).then(|| Fault::new(span.clone(), message)),
            );
            return Some(Embed::default());
        }
        let embed = prose.within(
            |inner| fence.locate(inner),
            |prose| {
                let embed = self.read(name == "question", &fence.text, prose, anchors);
                prose.note(embed)
            },
        );
        self.has_failures |= embed.is_none();
        Some(embed.unwrap_or_default())
    }

    fn read(
        &mut self,
        is_question: bool,
        toml: &str,
        prose: &mut Prose,
        anchors: &mut Anchors,
    ) -> Result<Embed, Vec<Fault>> {
        let mut keys = Table::parse(toml)?;
        let own_id = keys.take::<At<String>>("id")?;
        let is_optional = keys.take("optional")?.unwrap_or(false);
        let print = keys.take("print")?;
        let content = if is_question {
            question::read(&mut keys, prose)?
        } else {
            read_puzzle(&mut keys, prose)?
        };
        if let Some(sheet) = prose.sheet {
            let Content { text, figure, parts, view, .. } = &content;
            let inside = self.printer.print(sheet, print, text, figure, parts, prose.words);
            let class =
                if is_question { "question".to_owned() } else { format!("puzzle view-{view}") };
            let kind = content.fixtures.first().map_or("", |fixture| fixture.kind);
            let html = (!inside.is_empty())
                .then(|| format!("<div class=\"{class}\" data-kind=\"{kind}\">{inside}</div>\n"));
            return Ok(Embed { html: html.unwrap_or_default(), exercise: None });
        }
        let whole = keys.fault("this puzzle has no solution, so a learner can never finish it");
        keys.finish()?;
        let play = parts::find_play(&content.parts);
        if play.is_some_and(|play| play.is_impossible) && !is_optional {
            prose.warnings.push(whole.help(
                "`puzzlepress solve` shows its audit. If you mean it, add `optional = true`",
            ));
        }
        let meanings = content.fixtures.iter().map(|fixture| fixture.meaning.as_str());
        let meaning = source::short_digest(
            meanings.chain([&content.view[..], play.map_or("", |play| &play.meaning)]),
        );
        let id = self.choose_id(own_id, &content.default_id, &meaning)?;
        let key = format!("{id}:{meaning}");
        let is_exercise = play.is_some_and(|play| play.is_exercise) && !is_optional;
        self.modules.extend(play.map(|play| play.module));
        let mut context = tera::Context::new();
        context.insert("id", &anchors.derive(&id));
        context.insert("view", &content.view);
        context.insert("kind", &content.fixtures.first().map(|fixture| fixture.kind));
        let html =
            |parts| tera::Value::safe_string(&parts::html(parts, &key, is_exercise, prose.words));
        context.insert_value("figure", html(&content.figure));
        context.insert_value("content", html(&content.parts));
        context.insert_value("text", tera::Value::safe_string(&content.text));
        let html = prose.site.theme.render(content.template, &context).unwrap_or_else(|problem| {
            self.template_problems.push(problem);
            String::new()
        });
        Ok(Embed { html, exercise: is_exercise.then_some(key) })
    }

    /// A default id counts only identical embeds, so that it does not depend on the others' order.
    fn choose_id(
        &mut self,
        own: Option<At<String>>,
        default: &str,
        meaning: &str,
    ) -> Result<String, Fault> {
        let mut is_new = |id: &String| self.keys.insert(format!("{id}:{meaning}"));
        let Some(own) = own else {
            let numbered = (2..).map(|occurrence| format!("{default}-{occurrence}"));
            return Ok([default.to_owned()]
                .into_iter()
                .chain(numbered)
                .find(is_new)
                .unwrap_or_default());
        };
        let id = own.name("an id")?;
        if is_new(&id) && self.own_ids.insert(id.clone()) {
            return Ok(id);
        }
        Err(own
            .fault(format!("duplicate id `{id}`: this lesson already has one"))
            .help("saved progress goes by the id, so give each exercise its own"))
    }
}

/// A view's name, its fixtures, and what it shows.
type Viewed<'a> = (String, Vec<&'a Fixture>, Vec<Part>);

/// The view that `show` names of the fixtures that `use` names.
pub fn show<'a>(
    names: &At<Vec<At<String>>>,
    is_in_question: bool,
    keys: &mut Table,
    prose: &mut Prose<'a>,
) -> Result<Viewed<'a>, Vec<Fault>> {
    let view = keys.take::<At<String>>("show")?.unwrap_or_else(|| names.with("board".to_owned()));
    let fixtures = names
        .value
        .iter()
        .map(|name| prose.lookup.several(name))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    let first = *fixtures.first().ok_or_else(|| names.fault("`use` names no fixture"))?;
    let parts = first.show(
        &view,
        &mut Request {
            keys,
            fixtures: names.with(fixtures.clone()),
            words: prose.words,
            is_in_question,
            is_on_paper: prose.sheet.is_some() && !is_in_question,
            downloads: &mut prose.downloads,
        },
    )?;
    Ok((view.value.trim().to_lowercase(), fixtures, parts))
}

fn read_puzzle<'a>(keys: &mut Table, prose: &mut Prose<'a>) -> Result<Content<'a>, Vec<Fault>> {
    let names = keys.require::<At<TextOr<Vec<At<String>>>>>("use")?.into_list();
    let text = keys.take("caption")?.map(|caption| prose.line(&caption)).unwrap_or_default();
    let fold = keys.take::<At<TextOr<()>>>("fold")?;
    let (view, fixtures, mut parts) = show(&names, false, keys, prose)?;
    let sets_tasks = matches!(parts.first(), Some(Part::Task(_)));
    if let Some(TextOr::Text(fold)) = fold.map(|fold| fold.value).filter(|_| !sets_tasks) {
        parts = parts::refold(parts, &fold, prose.words);
    }
    let name = paths::split(names.value[0].value.trim()).1;
    let name = paths::without_extension(name, "toml").unwrap_or(name);
    let default_id = format!("{}-{view}", paths::composed(name));
    Ok(Content {
        template: "puzzle.html",
        default_id,
        view,
        fixtures,
        text,
        figure: Vec::new(),
        parts,
    })
}
