//! `merels sample`

use std::io::Write;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use serde::Serialize;

use super::failure::{Failure, Outcome};
use super::options::{Options, range};
use super::output::{or_dash, results, write_json};

use crate::json::{Text, VerdictJson};
use crate::rules::{Position, Value};
use crate::sample::SampleFilter;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many positions
    #[arg(value_name = "N", default_value_t = 10)]
    count: usize,
    /// Only this sector: the mover's and the opponent's men on the board, then in hand, as in 5-4
    /// or 3-3-2-2. May be repeated [default: all that are generated]
    #[arg(long)]
    sector: Vec<String>,
    /// Only this value for the side to move: win, draw or loss
    #[arg(long)]
    value: Option<Value>,
    /// Only such distances to the next capture, in plies: 12, 10-20, 50- or -5
    #[arg(long, value_name = "RANGE", value_parser = range, allow_hyphen_values = true)]
    dtz: Option<RangeInclusive<u16>>,
    /// Only such distances to the end, in plies, as --dtz
    #[arg(long, value_name = "RANGE", value_parser = range, allow_hyphen_values = true)]
    dtm: Option<RangeInclusive<u16>>,
    /// Add a column for the distance to the end, which JSON always has
    #[arg(long)]
    show_dtm: bool,
    /// Take them from games between the computer opponents, which look more like real play
    #[arg(long)]
    played: bool,
    /// The same seed gives the same positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Short for --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "json")]
    Jsonl,
    Csv,
}

#[derive(Serialize)]
struct Sample {
    position: Text<Position>,
    #[serde(flatten)]
    verdict: VerdictJson,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let (dtz, dtm) = (args.dtz.clone(), args.dtm.clone());
    let filter =
        SampleFilter { sectors: options.sectors(&args.sector)?, value: args.value, dtz, dtm };
    let samples: Box<dyn Iterator<Item = _>> = match args.played {
        true => Box::new(oracle.sample_played(filter, args.seed)?),
        false => Box::new(oracle.sample(filter, args.seed)?),
    };
    let mut samples = samples.peekable();
    if samples.peek().is_none() {
        return Err(Failure::bad_input(
            "no position passes this filter; `merels stats` shows each sector's counts and longest distances",
        ));
    }
    let format = if args.json { Format::Jsonl } else { args.format };
    let mut out = results();
    if format == Format::Csv {
        writeln!(out, "position,value,dtz{}", if args.show_dtm { ",dtm" } else { "" })?;
    }
    for sample in samples.take(args.count) {
        let (position, verdict) = sample?;
        let wants_dtm = args.show_dtm || format == Format::Jsonl;
        let dtm = if wants_dtm { oracle.dtm_given(position, verdict.value)? } else { None };
        let distances =
            std::iter::once(verdict.dtz).chain(args.show_dtm.then_some(dtm.map(|dtm| dtm.plies)));
        match format {
            Format::Text => {
                let distances: Vec<String> = distances.map(or_dash).collect();
                writeln!(out, "{position}\t{}\t{}", verdict.value, distances.join("\t"))?
            }
            Format::Jsonl => write_json(
                &mut out,
                &Sample { position: Text(position), verdict: VerdictJson(verdict, dtm) },
            )?,
            Format::Csv => {
                let distances: Vec<String> = distances
                    .map(|plies| plies.map_or(String::new(), |plies| plies.to_string()))
                    .collect();
                writeln!(out, "\"{position}\",{},{}", verdict.value, distances.join(","))?
            }
        }
    }
    Ok(out.flush()?)
}
