//! The `merels` program.

#[global_allocator]
static ALLOCATOR: merels::cli::Allocator = merels::cli::Allocator;

fn main() -> std::process::ExitCode {
    merels::cli::main()
}
