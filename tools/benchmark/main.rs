//! The benchmarks behind the figures in `docs/performance.md`. Run them with `tools/bench`.

mod generation;
mod harness;
mod players;
mod queries;
mod records;
mod server;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use harness::{Bench, Outcome};

/// Measures merels. Run it with nothing else running.
#[derive(Parser)]
#[command(name = "tools/bench", bin_name = "tools/bench")]
struct Args {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// Repeat each generation this often, and report the median
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Read the whole game's tables from here, rather than generating them
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Generating the moving phase, beside the baseline
    Endgames,
    /// Generating the whole game, beside the baseline
    Game,
    /// Generating for five to nine men
    Scaling,
    /// Probes through the library, and queries in a fresh process
    Queries,
    /// Reviews, and batches of queries
    Records,
    /// The time that Hard's moves take
    Players,
    /// The HTTP API under fifty clients
    Server,
    /// The HTTP API beside huge reviews and stalled clients
    Fairness,
}

fn main() -> Outcome {
    let args = Args::parse();
    let bench = Bench::new(args.tables, args.runs.into())?;
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Endgames => generation::beside_baseline(&bench, merels::Scope::ENDGAMES)?,
            Part::Game => generation::beside_baseline(&bench, merels::Scope::WHOLE_GAME)?,
            Part::Scaling => generation::by_men(&bench)?,
            Part::Queries => queries::run(&bench)?,
            Part::Records => records::run(&bench)?,
            Part::Players => players::run(&bench)?,
            Part::Server => server::run(&bench)?,
            Part::Fairness => server::under_load(&bench)?,
        }
    }
    Ok(())
}
