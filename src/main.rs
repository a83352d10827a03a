//! The `onceform` program.

fn main() -> std::process::ExitCode {
    onceform::cli::main()
}
