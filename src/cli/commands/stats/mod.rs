//! `merels stats`

mod chart;
mod counts;

use std::io::Write;

use self::counts::{Part, Row};
use crate::advice;
use crate::cli::failure::Outcome;
use crate::cli::options::Options;
use crate::cli::output::{note, progress_bar, results, shown};
use crate::oracle::Oracle;
use crate::rules::Distance;
use crate::stats::{self, Histogram};
use crate::store::{SectorStats, TableError};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only this sector: the mover's and the opponent's men on the board, then in hand, as in 5-4
    /// or 3-3-2-2. May be repeated [default: all that are generated]
    #[arg(long)]
    sector: Vec<String>,
    /// Count with no draw limit, and measure to the end of the game (dtm), not the next capture (dtz)
    #[arg(long)]
    to_end: bool,
    /// Find a position for each sector's longest win, as --sector does. It reads the tables
    #[arg(long, conflicts_with_all = ["histogram", "svg"])]
    longest: bool,
    /// Count the boards at each distance. The whole game takes minutes, and 4 GB of memory
    #[arg(long)]
    histogram: bool,
    /// Print JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV
    #[arg(long, group = "format")]
    csv: bool,
    /// Draw the histogram as SVG
    #[arg(long, group = "format")]
    svg: bool,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let distance = if args.to_end { Distance::ToEnd } else { Distance::ToCapture };
    let folder = oracle.table_folder(distance);
    let rules = folder.kind().rules().with_repetition(oracle.rules().repetition());
    let mut sectors = options.sectors(&args.sector)?;
    sectors.sort();
    sectors.dedup();
    let named = sectors.iter().map(|&sector| Ok(oracle.table(sector, distance)?.stats()));
    let stats: Vec<SectorStats> = if sectors.is_empty() {
        stats::counts(&oracle, distance)?
    } else {
        named.collect::<Result<_, TableError>>()?
    };
    if stats.is_empty() {
        let command = advice::command(&folder.within(options.scope(None)?));
        let folder = shown(oracle.folder());
        note(format_args!("{folder} has no tables for these rules. Build them with: {command}"));
    }
    let part = Part { sectors: stats.len(), of: folder.sectors().count() };
    if args.csv && sectors.is_empty() && !stats.is_empty() && !part.is_whole() {
        note(format_args!("note: These are {part}."));
    }
    let out = &mut results();
    if args.histogram || args.svg {
        let histogram = add_up(&oracle, &stats, distance)?;
        if histogram.wins.is_empty()
            && stats.iter().any(|stats| stats.sector.must_place())
            && !args.to_end
        {
            note("While men are in hand there is no dtz. Add --to-end to measure to the end.");
        }
        let chart = chart::Chart { histogram, distance, rules, sectors, part };
        match args {
            Args { json: true, .. } => chart.write_json(out)?,
            Args { csv: true, .. } => chart.write_csv(out)?,
            _ if chart.histogram.wins.is_empty() => {}
            Args { svg: true, .. } => chart::write_svg(out, &chart)?,
            _ => chart.write_text(out)?,
        }
    } else {
        let rows = rows(&oracle, &stats, distance, args.longest || !sectors.is_empty())?;
        match args {
            Args { json: true, .. } => counts::write_json(out, rules, part, &rows)?,
            Args { csv: true, .. } => counts::write_csv(out, &rows)?,
            _ if rows.is_empty() => {}
            _ => counts::write_text(out, rules, distance, part, &rows)?,
        }
    }
    Ok(out.flush()?)
}

fn rows(
    oracle: &Oracle,
    stats: &[SectorStats],
    distance: Distance,
    with_positions: bool,
) -> Outcome<Vec<Row>> {
    let bar = progress_bar(stats.len() as u64);
    let row = |&stats: &SectorStats| {
        let position = with_positions.then(|| stats::longest_win(oracle, stats.sector, distance));
        Ok(Row::new(stats, position.transpose()?.flatten()))
    };
    bar.wrap_iter(stats.iter()).map(row).collect()
}

fn add_up(oracle: &Oracle, stats: &[SectorStats], distance: Distance) -> Outcome<Histogram> {
    let measured = stats.iter().filter(|stats| stats.longest_win.or(stats.longest_loss).is_some());
    let bar = progress_bar(measured.clone().map(|stats| stats.sector.boards()).sum());
    let mut total = Histogram::default();
    for &SectorStats { sector, .. } in measured {
        total += &oracle.histogram(sector, distance)?;
        bar.inc(sector.boards());
    }
    Ok(total)
}
