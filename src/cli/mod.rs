//! The command line: one small file for each command.

mod build;
mod check;
mod completions;
mod files;
mod generate;
mod init;
mod new;
mod preview;
mod report;
mod results;
mod schema;
mod serve;
mod sheets;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::builder::RangedI64ValueParser;
use clap::{Parser, Subcommand};

use crate::source::{Diagnostic, limits};

const MAX_THREADS: i64 = 1024;
/// Searches recurse once for each piece, which can be thousands deep.
const STACK_BYTES: usize = 64 * 1024 * 1024;

const STATUS_WRONG: u8 = 1;
const STATUS_USAGE: u8 = 2;

/// A static site generator for puzzle lessons, whose numbers, figures and answers are proved at
/// build time.
#[derive(Parser)]
#[command(name = "puzzlepress", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Use this many threads, in place of one for each core. Results never depend on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

const EXAMPLES: &str = "\
Examples:
  puzzlepress init my-course      Start a site
  puzzlepress serve --open        Preview it while you write
  puzzlepress build               Write it to public/

Exit status: 0 for success, 1 when the site or the answer is wrong, 2 for bad usage or input.";

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    New(new::New),
    Serve(serve::Serve),
    Build(build::Build),
    Check(check::Check),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Generate(generate::Generate),
    Sheets(sheets::Sheets),
    Report(results::Report),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Init(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Sheets(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Reads the value of an `--effort` flag.
fn effort_parser() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(limits::MAX_EFFORT))
}

/// Why a command did not succeed, with the problems that are still to be printed.
enum Failure {
    /// The site or the answer is wrong.
    Wrong(Vec<Diagnostic>),
    /// The command cannot use what it was given.
    Usage(Vec<Diagnostic>),
}

impl Failure {
    fn usage(problems: impl Into<Vec<Diagnostic>>) -> Self {
        Self::Usage(problems.into())
    }

    fn wrong(problems: impl Into<Vec<Diagnostic>>) -> Self {
        Self::Wrong(problems.into())
    }
}

/// Runs the `puzzlepress` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    match run_on_threads(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Wrong(problems)) => {
            report::problems(&problems);
            ExitCode::from(STATUS_WRONG)
        }
        Err(Failure::Usage(problems)) => {
            report::problems(&problems);
            ExitCode::from(STATUS_USAGE)
        }
    }
}

/// Runs the command in a pool of threads with deep stacks.
fn run_on_threads(arguments: Arguments) -> Result<(), Failure> {
    let mut builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    if let Some(threads) = arguments.threads {
        builder = builder.num_threads(threads.into());
    }
    match builder.build() {
        Ok(pool) => pool.install(|| arguments.command.run()),
        Err(error) => {
            Err(Failure::usage(Diagnostic::general(format!("cannot start threads: {error}"))))
        }
    }
}
