//! The `merels` program.

mod commands;
mod exhaustion;
mod failure;
mod games;
mod input;
mod options;
mod output;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::commands::Command;
pub use self::exhaustion::Allocator;
use self::failure::Failure;
use self::options::Options;

/// A solver and perfect-play oracle for Nine Men's Morris and its relatives.
#[derive(Parser)]
#[command(name = "merels", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    main_with(std::env::args_os()).into()
}

/// Runs the program, whose name is the first argument, and returns its exit status.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exhaustion::catch_panics();
    let Cli { command, options } = Cli::parse_from(arguments);
    commands::run(command, &options, Cli::command).map_or_else(Failure::report, |()| 0)
}

/// Feeds the UCI engine, for `tools/fuzz`. The closing `stop` cuts its searches short.
#[cfg(fuzzing)]
pub fn fuzz_uci(input: &[u8]) {
    let options = Cli::parse_from(["merels", "uci", "--tables", "none"]).options;
    let settings = crate::uci::Settings::new(
        options.folder(),
        options.rules(),
        crate::player::Level::Easy,
        Some(0),
    );
    crate::uci::serve(&[input, b"\nstop\n"].concat()[..], std::io::sink(), settings)
        .expect("a sink takes anything");
}

/// Reads these bytes as the lines of a batch, for the fuzzer.
#[cfg(fuzzing)]
pub fn fuzz_batch(input: &[u8]) {
    use crate::notation::{Batch, Item};
    let mut batch = Batch::new(input, true).expect("memory can be read");
    while let Some(item) = batch.read().expect("memory can be read") {
        if let Item::Entry(entry) = item {
            let _ = entry.game(crate::rules::StatedRules::default(), None);
        }
    }
}
