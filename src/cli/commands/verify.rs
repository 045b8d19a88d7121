//! `merels verify`

use std::io::Write;

use crate::advice;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::{Options, ScopeFlags};
use crate::cli::output::words::grouped;
use crate::cli::output::{note, progress_bar, results, shown};
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::proof::{Proof, to_verify};
use crate::store::{self, Folder, Kind, Size, Table, TableError};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scope: ScopeFlags,
    /// Also prove values from their successors: with --men every position, else a sample
    #[arg(long)]
    deep: bool,
    /// How many positions the sample has, even with --men [default: 1000000, and a
    /// twentieth as many for the distances to the end]
    #[arg(long, value_name = "N", requires = "deep", value_parser = clap::value_parser!(u64).range(1..))]
    samples: Option<u64>,
    /// The same seed gives the same sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "deep")]
    seed: u64,
    /// Only print the SHA-256 of each table's content, as published
    #[arg(long, conflicts_with = "deep")]
    sums: bool,
    /// Only the distances to the end, which must then be there [default: with them, as far as they are]
    #[arg(long)]
    to_end: bool,
    /// Only the files of the last four placements, in the same way
    #[arg(long, conflicts_with = "to_end")]
    every_ply: bool,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let scope = args.scope.is_given().then(|| args.scope.scope(options)).transpose()?;
    let mut folders = to_verify(&oracle, scope);
    if args.to_end || args.every_ply {
        let (values, sectors) = &folders[0];
        let folder = if args.to_end { values.for_dtm() } else { values.for_every_ply() };
        let begun = folders.iter().find(|(own, _)| scope.is_none() && own.kind() == folder.kind());
        let mut sectors = begun.map_or(sectors, |(_, sectors)| sectors).clone();
        sectors.retain(|&sector| folder.kind().holds(sector));
        folders = vec![(folder, sectors)];
    }
    let mut out = results();
    if args.sums {
        let (folder, sectors) = &folders[0];
        for &sector in sectors {
            writeln!(out, "{}", store::sum_line(&Table::require(folder, sector)?)?)?;
        }
        return Ok(out.flush()?);
    }
    let mut failures = Vec::new();
    for (folder, sectors) in &folders {
        match check_files(folder, sectors) {
            Ok(()) => writeln!(out, "{}", all_sound(folder, sectors))?,
            Err(failure) => failures.push(failure),
        }
        out.flush()?;
    }
    let joined = |one: Failure, other: Failure| {
        Failure::new(one.status.max(other.status), format!("{}\n{}", one.message, other.message))
    };
    failures.into_iter().reduce(joined).map_or(Ok(()), Err)?;
    for (folder, sectors) in folders.iter().filter(|_| args.deep) {
        writeln!(out, "{}", prove(args, &oracle, folder.kind(), sectors)?)?;
        out.flush()?;
    }
    Ok(())
}

fn all_sound(folder: &Folder, sectors: &[Sector]) -> String {
    if sectors.is_empty() {
        return "These tables store every ply themselves, so there are no further files.".into();
    }
    let against = match store::published_sums(folder) {
        Some(_) => "and match the published checksums",
        None => "by their own checksums; none are published for these rules",
    };
    let count = sectors.len();
    let size = Size(folder.bytes(sectors.iter().copied()));
    format!("All {count} tables in {} ({size}) are sound {against}.", shown(&folder.path()))
}

fn prove(args: &Args, oracle: &Oracle, kind: Kind, sectors: &[Sector]) -> Outcome<String> {
    let (proof, which) = match args.samples {
        None if args.scope.limits_men() => (Proof::of_everything(kind, sectors), "all"),
        samples => (
            Proof::of_sample(kind, sectors, samples.unwrap_or(1_000_000), args.seed),
            "a sample of",
        ),
    };
    let bar = progress_bar(proof.size());
    let checked = grouped(proof.run(oracle, &|positions| bar.inc(positions))?);
    bar.finish_and_clear();
    let what = if kind.is_dtm() { "distances to the end" } else { "stored positions" };
    Ok(format!("Proved from their successors: {which} {checked} {what}."))
}

/// Names each file that is missing or damaged, and fails as the worst of them does.
fn check_files(folder: &Folder, sectors: &[Sector]) -> Outcome {
    let work = |sector: Sector| if folder.kind().stores(sector) { sector.boards() } else { 0 };
    let bar = progress_bar(sectors.iter().copied().map(work).sum());
    let faults = store::faults(folder, sectors.to_vec(), |sector| bar.inc(work(sector)));
    bar.finish_and_clear();
    let Some(scope) = faults.iter().map(|&(sector, _)| Scope::around(sector)).reduce(Scope::joined)
    else {
        return Ok(());
    };

    let nothing_here = !folder.sectors().any(|sector| folder.has(sector));
    if nothing_here {
        return Err(folder.missing(faults[0].0, scope).into());
    }
    for (sector, fault) in &faults {
        match fault {
            TableError::Missing { .. } => {
                note(format_args!("{} is missing", shown(&folder.file(*sector))))
            }
            TableError::Damaged { path, fault, .. } => {
                note(format_args!("{} is damaged: {fault}", shown(path)))
            }
            other => note(advice::on_table(other)),
        }
    }
    let count = faults.len();
    let status = faults
        .into_iter()
        .map(|(_, fault)| Failure::from(fault).status)
        .max()
        .expect("there is a fault");
    Err(Failure::new(
        status,
        format!(
            "{count} of {} tables cannot be used\nBuild them with: {}",
            sectors.len(),
            advice::command(&folder.within(scope))
        ),
    ))
}
