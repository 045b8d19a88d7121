//! `merels verify`

use std::io::Write;

use super::failure::{Failure, Outcome};
use super::options::{Options, ScopeFlags};
use super::output::{note, progress_bar, results};
use super::words::grouped;
use crate::index::{Scope, Sector};
use crate::proof::Proof;
use crate::store::{self, Folder, Size, Table, TableError};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    scope: ScopeFlags,
    /// Also prove values from their successors: with --men every position, else a sample
    #[arg(long)]
    deep: bool,
    /// How many positions the sample has, even with --men [default: 1000000]
    #[arg(long, value_name = "N", requires = "deep", value_parser = clap::value_parser!(u64).range(1..))]
    samples: Option<u64>,
    /// The same seed gives the same sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "deep")]
    seed: u64,
    /// Only print the SHA-256 of each table's content, as published
    #[arg(long, conflicts_with = "deep")]
    sums: bool,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let folder = &oracle.tables.folder;
    let mut sectors = if args.scope.is_given() {
        args.scope.scope().sectors().collect()
    } else {
        folder.expected()
    };
    if sectors.is_empty() {
        sectors.extend(Sector::all());
    }
    let mut out = results();
    if args.sums {
        for &sector in &sectors {
            writeln!(out, "{}", store::sum_line(&Table::require(folder, sector)?)?)?;
        }
        return Ok(out.flush()?);
    }
    check_files(folder, &sectors)?;
    let against = match store::published_sums(folder) {
        Some(_) => "and match the published checksums",
        None => "by their own checksums; none are published for these rules",
    };
    let size = Size(folder.bytes(sectors.iter().copied()));
    writeln!(
        out,
        "All {} tables in {} ({size}) are sound {against}.",
        sectors.len(),
        folder.path().display()
    )?;
    out.flush()?;

    if args.deep {
        let (proof, which) = match args.samples {
            None if args.scope.limits_men() => (Proof::of_everything(&sectors), "all"),
            samples => {
                (Proof::of_sample(&sectors, samples.unwrap_or(1_000_000), args.seed), "a sample of")
            }
        };
        let bar = progress_bar(proof.size());
        let checked = proof.run(&oracle, &|positions| bar.inc(positions))?;
        bar.finish_and_clear();
        writeln!(
            out,
            "Proved from their successors: {which} {} stored positions.",
            grouped(checked)
        )?;
    }
    Ok(out.flush()?)
}

/// Names each file that is missing or damaged, and fails as the worst of them does.
fn check_files(folder: &Folder, sectors: &[Sector]) -> Outcome {
    let bar = progress_bar(
        sectors.iter().filter(|sector| sector.is_stored()).map(|sector| sector.boards()).sum(),
    );
    let faults = store::faults(folder, sectors.to_vec(), |sector| {
        bar.inc(if sector.is_stored() { sector.boards() } else { 0 })
    });
    bar.finish_and_clear();
    let Some(scope) = faults.iter().map(|&(sector, _)| Scope::around(sector)).reduce(Scope::joined)
    else {
        return Ok(());
    };

    let nothing_here = !Sector::all().any(|sector| folder.has(sector));
    if nothing_here {
        return Err(folder.missing(faults[0].0, scope).into());
    }
    for (sector, fault) in &faults {
        match fault {
            TableError::Missing { .. } => {
                note(format_args!("{} is missing", folder.file(*sector).display()))
            }
            TableError::Damaged { path, fault, .. } => {
                note(format_args!("{} is damaged: {fault}", path.display()))
            }
            other => note(other),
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
            folder.command(scope)
        ),
    ))
}
