//! Turns a walked body into the parts of a page, and its faults into diagnostics.

use std::mem;

use super::Body;
use crate::base::fault::{Fault, Span};
use crate::lesson::audit::{self, Note};
use crate::lesson::prose::{Prose, relocate, shift};
use crate::lesson::{FrontMatter, Lesson, Picture, Rendered};

/// What was found in the front matter. Its spans count from the top of the file.
pub struct FromSettings {
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
    notes: Vec<Note>,
}

impl FromSettings {
    pub fn take(prose: &mut Prose) -> Self {
        Self {
            faults: mem::take(&mut prose.faults),
            warnings: mem::take(&mut prose.warnings),
            notes: prose.notes.as_mut().map_or_else(Vec::new, mem::take),
        }
    }
}

impl Body<'_, '_> {
    pub(super) fn finish(mut self, lesson: &Lesson, mut settings: FromSettings) -> Rendered {
        self.link_shut_parts(lesson.settings.gated);
        let gate = self.first_gate().filter(|_| lesson.settings.gated);
        let contents = self.number_missions();
        self.add_aliases();
        let html = self.prose.html(self.out);
        let sheet = self.prose.sheet;
        let setting = lesson.settings.picture.as_ref();
        let picture = match self.embeds.picture_sources.choose(setting, &self.prose) {
            Ok(picture) => picture,
            Err(faults) => {
                settings.faults.extend(faults);
                Picture::Missing
            }
        };

        let mut faults = relocate(self.prose.faults, |span| in_file(span, lesson));
        faults.extend(settings.faults);
        // An embed with errors may have been meant as the exercise.
        if sheet.is_none() && contents.missions.is_empty() && !self.embeds.has_failures {
            faults.extend(refuse_certificate(&lesson.settings));
        }
        if sheet.is_some_and(|sheet| !sheet.has_prose && sheet.gate.is_none()) && html.is_empty() {
            faults.extend(refuse_worksheet(&lesson.settings));
        }
        let mut problems = lesson.text.errors(faults);
        settings.warnings.extend(relocate(self.prose.warnings, |span| in_file(span, lesson)));
        let warnings = match sheet {
            // Only its notes are new, and a warning that comes twice is shown once.
            Some(sheet) if sheet.is_teachers_edition() => settings.warnings,
            Some(sheet) if sheet.has_prose => Vec::new(),
            Some(_) => relocate(self.paper_warnings, |span| in_file(span, lesson)),
            None => settings.warnings,
        };
        problems.extend(lesson.text.warnings(warnings));
        problems.extend(self.embeds.template_problems);
        let audit = self.prose.notes.map(|notes| {
            let in_body =
                notes.into_iter().map(|note| Note { span: in_file(&note.span, lesson), ..note });
            audit::write(settings.notes.into_iter().chain(in_body).collect())
        });

        for link in &mut self.prose.links {
            link.relocate(|span| in_file(span, lesson));
        }

        Rendered {
            heading: self.title.map(|title| (title.html, title.id)),
            html,
            contents: contents.headings,
            missions: contents.missions,
            mission_headings: contents.mission_headings,
            picture,
            gate,
            has_notes: self.prose.has_notes,
            exercises: self.embeds.exercises,
            modules: self.embeds.modules,
            anchors: self.anchors.into_targets(),
            links: self.prose.links,
            downloads: self.prose.downloads,
            passages: self.searchable.finish(),
            cut_outs: self.embeds.printer.cut_outs,
            answers: self.embeds.answers,
            audit,
            problems,
        }
    }
}

/// Where a span of the lesson's Markdown is in its file.
fn in_file(span: &Span, lesson: &Lesson) -> Span {
    shift(span, lesson.body_start)
}

/// The fault of a lesson with no exercise, if it asks for a certificate.
fn refuse_certificate(settings: &FrontMatter) -> Option<Fault> {
    let certificate = settings.certificate.as_ref()?;
    if !certificate.value {
        return None;
    }
    Some(certificate.fault("a certificate needs at least one exercise to finish"))
}

/// The fault of a lesson with nothing to print, if it asks for a worksheet.
fn refuse_worksheet(settings: &FrontMatter) -> Option<Fault> {
    let setting = &settings.worksheet.as_ref()?.0;
    let fault =
        setting.fault("this worksheet would be empty: the lesson has no puzzle or question");
    Some(fault.help("write `worksheet = \"full\"` to print the prose too"))
}
