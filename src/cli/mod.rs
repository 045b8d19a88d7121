//! The `merels` program: a file for each command.

mod batch;
mod board;
mod building;
mod convert;
mod exhaustion;
mod failure;
mod games;
mod generate;
mod input;
mod matches;
mod openings;
mod options;
mod output;
mod perft;
mod play;
mod puzzles;
mod query;
mod review;
mod sample;
mod serve;
mod stats;
mod tables;
mod uci;
mod verify;
mod words;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::exhaustion::Allocator;
use self::failure::{Failure, Outcome};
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

#[derive(Subcommand)]
enum Command {
    /// Solve the game, and write the tables that are missing or damaged
    Generate(generate::Args),
    /// Show a position's exact value and rank its moves
    Query(query::Args),
    /// Explain the mistakes of a game, or count them over many
    Review(review::Args),
    /// Make puzzles in which one move wins fastest, for the terminal or to print
    Puzzles(puzzles::Args),
    /// Write the tree of safe moves from a position, with its mistakes marked
    Openings(openings::Args),
    /// Write a position or a record in another notation
    Convert(convert::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Start the web board and the HTTP API
    Serve(serve::Args),
    /// Speak the UCI engine protocol
    Uci(uci::Args),
    /// Let two players play a match
    Match(matches::Args),
    /// Count the wins, draws and losses in each solved sector, and how long they take
    Stats(stats::Args),
    /// Draw random positions with their values
    Sample(sample::Args),
    /// Check the tables for damage, and with --deep prove their values
    Verify(verify::Args),
    /// List the rule sets that have tables here, and how to remove one
    Tables,
    /// Print a script that completes merels' commands in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Count the move sequences of some length
    Perft(perft::Args),
}

impl Command {
    fn may_use_the_global_pool(&self) -> bool {
        use Command::{Completions, Convert, Generate, Match, Tables};
        !matches!(self, Completions { .. } | Convert(_) | Generate(_) | Match(_) | Tables)
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    main_with(std::env::args_os()).into()
}

/// Runs the program, whose name is the first argument, and returns its exit status.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exhaustion::catch_panics();
    let Cli { command, options } = Cli::parse_from(arguments);
    run(command, &options).map_or_else(Failure::report, |()| 0)
}

fn run(command: Command, options: &Options) -> Outcome {
    if command.may_use_the_global_pool() {
        // Left to its first use, a failure would be a panic.
        rayon::ThreadPoolBuilder::new().build_global().map_err(Failure::no_thread)?;
    }
    match command {
        Command::Generate(args) => generate::run(&args, options),
        Command::Query(args) => query::run(&args, options),
        Command::Review(args) => review::run(&args, options),
        Command::Puzzles(args) => puzzles::run(&args, options),
        Command::Openings(args) => openings::run(&args, options),
        Command::Convert(args) => convert::run(&args, options),
        Command::Play(args) => play::run(&args, options),
        Command::Serve(args) => serve::run(&args, options),
        Command::Uci(args) => uci::run(&args, options),
        Command::Match(args) => matches::run(&args, options),
        Command::Stats(args) => stats::run(&args, options),
        Command::Sample(args) => sample::run(&args, options),
        Command::Verify(args) => verify::run(&args, options),
        Command::Tables => tables::run(options),
        Command::Completions { shell } => completions(shell),
        Command::Perft(args) => perft::run(&args, options),
    }
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // Into memory first, because `clap_complete` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "merels", &mut script);
    let mut out = output::results();
    out.write_all(&script)?;
    Ok(out.flush()?)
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
