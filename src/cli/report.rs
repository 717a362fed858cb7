//! Printing. Results go to standard output, and everything else to standard error. A closed pipe
//! is no error: the reader has what it wanted.

use std::io::{self, ErrorKind, Write};

use super::Failure;
use crate::site::{audits, best_effort};
use crate::source::{Coloring, Diagnostic, Severity};

/// More new audits than this at once are a first build, and not worth a line each.
const MAX_NEW_AUDITS_LISTED: usize = 10;

pub fn result(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::usage(Diagnostic::io("standard output", "write", &error)))
        }
        _ => Ok(()),
    }
}

pub fn progress(line: &str) {
    best_effort(writeln!(anstream::stderr(), "{line}"));
}

pub fn problems(problems: &[Diagnostic]) {
    for problem in problems {
        // The stream drops the colours again if it is no terminal.
        progress(&problem.for_people(Coloring::Colored));
    }
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if errors > 1 {
        progress(&format!("Found {errors} errors."));
    }
}

/// The gist of each audit that a build has changed.
pub fn audit_changes(changes: &[audits::Change]) {
    let new_count = changes.iter().filter(|change| change.is_new()).count();
    let lists_new = new_count <= MAX_NEW_AUDITS_LISTED;
    for change in changes {
        if lists_new || !change.is_new() {
            progress(&change.gist());
        }
    }
    if !lists_new {
        progress(&format!("audits: {new_count} new"));
    }
}

/// "1 page", "2 pages".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}
