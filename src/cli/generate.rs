//! `merels generate`

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::failure::Outcome;
use super::options::{Options, ScopeFlags};
use super::output::{note, progress_bar, results};
use crate::generate::{Generator, Progress};
use crate::index::{Scope, Sector};
use crate::rules::Position;
use crate::store::{Size, TableError};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    scope: ScopeFlags,
    /// Solve on N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let started = Instant::now();
    let oracle = options.oracle();
    let (folder, scope) = (&oracle.tables.folder, args.scope.scope());
    let mut generator = Generator::new(folder.root(), folder.rules()).scope(scope);
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        generator = generator.threads(threads);
    }
    let written = build(&generator)?;

    let mut out = results();
    let total = scope.sectors().count();
    writeln!(out, "Folder:  {}", folder.path().display())?;
    writeln!(out, "Sectors: {written} solved, {} already there", total - written)?;
    writeln!(out, "Time:    {:.1} s", started.elapsed().as_secs_f64())?;
    writeln!(out, "Size:    {}", Size(folder.bytes(Sector::all())))?;
    if scope == Scope::WHOLE_GAME {
        writeln!(out, "Start:   {}", oracle.value(Position::START)?)?;
    }
    Ok(out.flush()?)
}

/// Runs a generator, and tells standard error how it goes. Returns how many sectors it wrote.
pub(super) fn build(generator: &Generator) -> Outcome<usize> {
    const STEPS: u64 = 10_000;
    let build = generator.prepare()?;
    for damaged in build.damaged() {
        if let TableError::Damaged { path, fault, .. } = damaged {
            note(format_args!("Replacing {}: {fault}.", path.display()));
        }
    }
    let needs = build.needs();
    if needs.sectors > 0 {
        let (disk, memory) = (Size(needs.disk), Size(needs.memory));
        note(format_args!(
            "Sectors to solve: {}. This needs up to {disk} of disk and {memory} of memory.",
            needs.sectors
        ));
        let bar = progress_bar(STEPS);
        bar.enable_steady_tick(Duration::from_millis(500));
        build.run(&AtomicBool::new(false), |Progress { done, sector }| {
            bar.set_position((done * STEPS as f64) as u64);
            bar.set_message(sector.map_or(String::new(), |sector| format!("sector {sector}")));
        })?;
    }
    Ok(needs.sectors)
}
