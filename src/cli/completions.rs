//! `puzzlepress completions`.

use clap::CommandFactory;

use super::{Arguments, Failure, report};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlepress completions bash > ~/.local/share/bash-completion/completions/puzzlepress
  puzzlepress completions fish > ~/.config/fish/completions/puzzlepress.fish")]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "puzzlepress", &mut script);
        report::result(&String::from_utf8_lossy(&script))
    }
}
