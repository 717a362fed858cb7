fn main() -> std::process::ExitCode {
    puzzlepress::run_command_line()
}
