//! The commands, with a file or a folder for each.

mod convert;
mod generate;
mod matches;
mod openings;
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

use std::io::Write;

use clap::Subcommand;

use super::failure::{Failure, Outcome};
use super::options::Options;
use super::output;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Solve the game, and write the tables that are missing or damaged
    Generate(generate::Args),
    /// Show a position's exact value and rank its moves
    Query(query::Args),
    /// Explain the mistakes of a game, or report on many
    Review(review::Args),
    /// Make puzzles, or set a player's own mistakes, for the terminal or to print
    Puzzles(puzzles::Args),
    /// Write the tree of safe moves from a position, or a repertoire for one side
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

/// `grammar` is that of the whole program.
pub(super) fn run(command: Command, options: &Options, grammar: fn() -> clap::Command) -> Outcome {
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
        Command::Completions { shell } => completions(shell, grammar()),
        Command::Perft(args) => perft::run(&args, options),
    }
}

fn completions(shell: clap_complete::Shell, mut grammar: clap::Command) -> Outcome {
    // Into memory first, because `clap_complete` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "merels", &mut script);
    let mut out = output::results();
    out.write_all(&script)?;
    Ok(out.flush()?)
}
