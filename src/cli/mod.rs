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
mod schema;
mod serve;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::source::Diagnostic;

/// A static site generator for puzzle lessons, whose numbers, figures and answers are proved at
/// build time.
#[derive(Parser)]
#[command(name = "puzzlepress", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Use this many threads, in place of one for each core. Results never depend on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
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
    Schema(schema::Schema),
    Completions(completions::Completions),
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
    let arguments = Arguments::parse();
    let run = || match arguments.command {
        Command::Init(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Build(command) => command.run(),

        Command::Check(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Schema(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    // Searches recurse once for each piece, which can be thousands deep.
    let threads = rayon::ThreadPoolBuilder::new().stack_size(64 << 20);
    let outcome = match threads.num_threads(arguments.threads.map_or(0, usize::from)).build() {
        Ok(threads) => threads.install(run),
        Err(error) => {
            Err(Failure::usage(Diagnostic::new("", format!("cannot start threads: {error}"))))
        }
    };
    let (status, problems) = match outcome {
        Ok(()) => (0, Vec::new()),
        Err(Failure::Wrong(problems)) => (1, problems),
        Err(Failure::Usage(problems)) => (2, problems),
    };
    report::problems(&problems);
    ExitCode::from(status)
}
