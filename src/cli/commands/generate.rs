//! `merels generate`

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crate::cli::failure::Outcome;
use crate::cli::options::{Options, ScopeFlags};
use crate::cli::output::{note, progress_bar, results, shown};
use crate::generate::{Generator, Progress};
use crate::index::Scope;
use crate::rules::{Distance, Position};
use crate::store::{Size, TableError};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scope: ScopeFlags,
    /// Also solve how long each win takes, which needs several times the time and the disk
    #[arg(long)]
    to_end: bool,
    /// Also store the last four placements, so that no value takes a search
    #[arg(long)]
    every_ply: bool,
    /// Keep within so many gigabytes of memory [default: fit what is free]
    #[arg(long, value_name = "GB", value_parser = gigabytes)]
    memory: Option<u64>,
    /// Solve on N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Start even if the machine seems to lack the disk or the memory
    #[arg(long)]
    force: bool,
}

/// As in `4`, `1.5`, `1,5` or `4GB`.
fn gigabytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_lowercase().replace(',', ".");
    match text.trim_end_matches("gb").trim_end_matches('g').trim().parse::<f64>() {
        Ok(number) if number.is_finite() && number > 0.0 => Ok((number * 1e9) as u64),
        _ => Err("it must be a number of gigabytes, such as 4 or 1.5"),
    }
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let started = Instant::now();
    let oracle = options.oracle();
    let folder = oracle.table_folder(Distance::ToCapture);
    let scope = args.scope.scope(options)?;
    let mut generator = Generator::new(folder.root(), folder.rules())
        .scope(scope)
        .with_dtm(args.to_end)
        .with_every_ply(args.every_ply)
        .with_force(args.force);
    if let Some(bytes) = args.memory {
        generator = generator.memory(bytes);
    }
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        generator = generator.threads(threads);
    }
    let folders = generator.folders();
    let written = build(&generator)?;

    let mut out = results();
    let total: usize = folders.iter().map(|folder| generator.sectors_in(folder).count()).sum();
    for folder in &folders {
        writeln!(out, "Folder:  {}", shown(&folder.path()))?;
    }
    writeln!(out, "Sectors: {written} solved, {} already there", total.saturating_sub(written))?;
    writeln!(out, "Time:    {:.1} s", started.elapsed().as_secs_f64())?;
    writeln!(
        out,
        "Size:    {}",
        Size(folders.iter().map(|folder| folder.bytes(folder.sectors())).sum())
    )?;
    let variant = folder.rules().variant();
    if scope == Scope::whole(variant) {
        writeln!(out, "Start:   {}", oracle.value(Position::start(variant))?)?;
    }
    let flags = options.table_flags();
    writeln!(out, "\nFor the board in your browser, type: merels serve{flags}")?;
    writeln!(out, "To find the mistakes of a game:      merels review FILE{flags}")?;
    Ok(out.flush()?)
}

/// Runs a generator, and tells standard error how it goes. Returns how many sectors it wrote.
pub(super) fn build(generator: &Generator) -> Outcome<usize> {
    const STEPS: u64 = 10_000;
    let build = generator.prepare()?;
    for damaged in build.damaged() {
        if let TableError::Damaged { path, fault, .. } = damaged {
            note(format_args!("Replacing {}: {fault}.", shown(path)));
        }
    }
    let needs = build.needs();
    if needs.sectors > 0 {
        let disk = Size(needs.disk);
        let memory = Size(needs.memory);
        note(format_args!(
            "Sectors to solve: {}. This needs up to {disk} of disk and {memory} of memory.",
            needs.sectors
        ));
        if needs.scratch > 0 {
            note(format_args!("Of that disk, {} is free again at the end.", Size(needs.scratch)));
        }
        let bar = progress_bar(STEPS);
        build.run(&AtomicBool::new(false), |Progress { done, sector }| {
            bar.set_position((done * STEPS as f64) as u64);
            bar.set_message(sector.map_or(String::new(), |sector| format!("sector {sector}")));
        })?;
    }
    Ok(needs.sectors)
}
