//! Printing. Results go to standard output, and everything else to standard error. A closed pipe
//! is no error: the reader has what it wanted.

use std::io::{ErrorKind, Write};

use super::Failure;
use crate::source::{Diagnostic, Severity};

pub fn result(text: &str) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::usage(Diagnostic::io("standard output", "write", &error)))
        }
        _ => Ok(()),
    }
}

pub fn progress(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

pub fn problems(problems: &[Diagnostic]) {
    problems
        .iter()
        .for_each(|problem| progress(&problem.for_people(crate::source::Coloring::Colored)));
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if errors > 1 {
        progress(&format!("Found {errors} errors."));
    }
}

/// "1 page", "2 pages".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
