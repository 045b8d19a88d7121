//! `merels generate`

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use super::building::build;
use super::failure::Outcome;
use super::options::{Options, ScopeFlags};
use super::output::results;
use crate::generate::Generator;
use crate::index::Scope;
use crate::rules::{Distance, Position};
use crate::store::Size;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    scope: ScopeFlags,
    /// Also solve how long each win takes, which makes the run five times as long and the tables four times as large
    #[arg(long)]
    to_end: bool,
    /// Solve on N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let started = Instant::now();
    let oracle = options.oracle();
    let (folder, scope) = (oracle.table_folder(Distance::ToCapture), args.scope.scope(options)?);
    let mut generator =
        Generator::new(folder.root(), folder.rules()).scope(scope).with_dtm(args.to_end);
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        generator = generator.threads(threads);
    }
    let written = build(&generator)?;

    let mut out = results();
    let folders = &[folder, oracle.table_folder(Distance::ToEnd)][..=args.to_end.into()];
    let total = folders.len() * scope.sectors().count();
    for folder in folders {
        writeln!(out, "Folder:  {}", folder.path().display())?;
    }
    writeln!(out, "Sectors: {written} solved, {} already there", total - written)?;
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
    Ok(out.flush()?)
}
