//! The `merels` program: a file for each command.

mod batch;
mod board;
mod failure;
mod generate;
mod options;
mod output;
mod perft;
mod query;
mod sample;
mod stats;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::failure::Outcome;
use self::options::Options;

/// A solver and perfect-play oracle for Nine Men's Morris.
#[derive(Parser)]
#[command(name = "merels", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Solve the game, and write the tables that are missing or damaged
    Generate(generate::Args),
    /// Show a position's exact value and rank its moves
    Query(query::Args),
    /// Count the wins, draws and losses in each solved sector
    Stats(stats::Args),
    /// Draw random positions with their values
    Sample(sample::Args),
    /// Count the move sequences of some length
    Perft(perft::Args),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    run(command, &options).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command, options: &Options) -> Outcome {
    match command {
        Command::Generate(args) => generate::run(&args, options),
        Command::Query(args) => query::run(&args, options),
        Command::Stats(args) => stats::run(&args, options),
        Command::Sample(args) => sample::run(&args, options),
        Command::Perft(args) => perft::run(&args, options),
    }
}
