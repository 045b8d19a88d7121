//! The `merels` program.

fn main() -> std::process::ExitCode {
    merels::cli::main()
}
