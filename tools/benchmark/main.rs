//! The benchmarks behind the figures in `docs/performance.md`. Run them with `tools/bench`.

mod bulk;
mod generation;
mod harness;
mod players;
mod preparing;
mod projection;
mod queries;
mod reading;
mod records;
mod release;
mod server;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use merels::Variant;

use harness::{Bench, Outcome, TOURNAMENT};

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
    /// Solve for N men in the parts that time `generate`, and in `distances`
    #[arg(long, value_name = "N", default_value_t = 9)]
    men: u8,
    /// Leave the tables that were generated last
    #[arg(long)]
    keep: bool,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Generating the moving phase, beside the release
    Endgames,
    /// Generating the whole game, beside the release
    Game,
    /// The same on one thread, and within 2 GB
    Small,
    /// The same with the AVX2 kernels, and with the portable ones
    Kernels,
    /// A projection of the speed-up on more cores, from the trace of a run on 16 threads
    Cores,
    /// Generating for five to nine men
    Scaling,
    /// Probes through the library, and queries in a fresh process
    Queries,
    /// Reviews, and batches of queries
    Records,
    /// Reading 8 MiB of ordinary games, and of the worst inputs
    Reading,
    /// A large batch and a sample, beside the release, and values in bulk. It adds every ply to --tables
    Bulk,
    /// The time that each level's moves take
    Players,
    /// A report on many games, repertoires and puzzles
    Preparing,
    /// The HTTP API under fifty clients
    Server,
    /// The HTTP API beside huge reviews and stalled clients
    Fairness,
    /// Generating with --to-end, also within 4 GB, beside the release
    ToEnd,
    /// Queries in a fresh process, with the distances to the end. It adds them to --tables
    Distances,
    /// Generating Morabaraba within 4 GB, beside the release, and queries in it
    Morabaraba,
    /// The same for Lasker Morris
    Lasker,
    /// The same for tournament Morabaraba, beside the release's plain game
    Tournament,
}

fn main() -> Outcome {
    let args = Args::parse();
    let scope = merels::Scope::up_to(args.men)
        .filter(|scope| scope.men() >= 5)
        .ok_or("--men must be 5 to 9")?;
    let bench = Bench::new(args.tables, args.runs.into(), scope, args.keep)?;
    let in_variant = |variant| {
        if !bench.has_tables() {
            generation::of_variant(&bench, variant)?;
        }
        queries::in_variant(&bench, variant, &[])
    };
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Endgames => generation::beside_release(&bench, scope.endgames_only())?,
            Part::Game => generation::beside_release(&bench, scope)?,
            Part::Small => generation::on_small_machines(&bench)?,
            Part::Kernels => generation::by_kernels(&bench)?,
            Part::Cores => projection::run(&bench)?,
            Part::Bulk => bulk::run(&bench)?,
            Part::Scaling => generation::by_men(&bench)?,
            Part::Queries => queries::run(&bench)?,
            Part::Records => records::run(&bench)?,
            Part::Reading => reading::run(&bench)?,
            Part::Players => players::run(&bench)?,
            Part::Preparing => preparing::run(&bench)?,
            Part::Server => server::run(&bench)?,
            Part::Fairness => server::under_load(&bench)?,
            Part::ToEnd => generation::to_end(&bench)?,
            Part::Distances => queries::with_distances(&bench)?,
            Part::Morabaraba => in_variant(Variant::Morabaraba)?,
            Part::Lasker => in_variant(Variant::Lasker)?,
            Part::Tournament => {
                if !bench.has_tables() {
                    generation::of_tournament(&bench)?;
                }
                queries::in_variant(&bench, Variant::Morabaraba, &TOURNAMENT)?
            }
        }
    }
    Ok(())
}
