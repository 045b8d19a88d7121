//! `merels sample`

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use serde::Serialize;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::{Options, range};
use crate::cli::output::{note, progress_bar, results, write_json};
use crate::json::{Text, Worth};
use crate::oracle::Oracle;
use crate::rules::{Move, Position, Rules, Value, Verdict};
use crate::sample::{DataSet, SampleFilter};

/// How many rows are labelled and written together.
const FEWEST_ROWS: usize = 16;
const MOST_ROWS: usize = 1 << 17;

#[derive(clap::Args)]
pub(crate) struct Args {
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
    /// Equally many wins, draws and losses, from each of four phases
    #[arg(long)]
    balanced: bool,
    /// No two positions that are alike under a symmetry
    #[arg(long)]
    distinct: bool,
    /// Add a column for the moves that keep the value
    #[arg(long)]
    best_moves: bool,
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
struct Row {
    position: Text<Position>,
    rules: Rules,
    #[serde(flatten)]
    worth: Worth,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Vec<Move>>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let dtz = args.dtz.clone();
    let dtm = args.dtm.clone();
    let filter =
        SampleFilter { sectors: options.sectors(&args.sector)?, value: args.value, dtz, dtm };
    // One more than none tells whether any position passes.
    let wanted = (DataSet::new(args.count.max(1)).with_filter(filter).with_seed(args.seed))
        .with_played(args.played)
        .with_balance(args.balanced)
        .with_distinct(args.distinct);
    let bar = progress_bar(args.count as u64);
    let mut samples = oracle.data_set(&wanted)?.peekable();
    if samples.peek().is_none() {
        return Err(Failure::bad_input(
            "no position passes this filter; `merels stats` shows each sector's counts and longest distances",
        ));
    }
    let mut out = results();
    if args.format() == Format::Csv {
        let dtm = args.show_dtm.then_some(",dtm");
        let best = args.best_moves.then_some(",best");
        writeln!(out, "position,value,dtz{}{}", dtm.unwrap_or(""), best.unwrap_or(""))?;
    }
    let mut samples = samples.take(args.count).peekable();
    let mut written = 0;
    while samples.peek().is_some() {
        // The first rows come soon, and the later ones in bulk.
        let chunk = samples.by_ref().take(written.clamp(FEWEST_ROWS, MOST_ROWS));
        let chunk = chunk.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>, _>>()?;
        written += chunk.len();
        let rows = args.rows(&oracle, chunk)?;
        bar.suspend(|| {
            rows.iter().try_for_each(|row| args.write(&mut out, row))?;
            out.flush()
        })?;
    }
    bar.finish_and_clear();
    if written < args.count {
        note(format_args!("note: No more than {written} such positions were found."));
    }
    Ok(out.flush()?)
}

impl Args {
    fn format(&self) -> Format {
        if self.json { Format::Jsonl } else { self.format }
    }

    fn rows(&self, oracle: &Oracle, samples: Vec<(Position, Verdict)>) -> Outcome<Vec<Row>> {
        let asked_of = |is_asked: bool| -> Vec<Position> {
            samples.iter().filter(|_| is_asked).map(|&(position, _)| position).collect()
        };
        let with_dtm = asked_of(self.show_dtm || self.format() == Format::Jsonl);
        let mut dtms = oracle.known_dtms(&with_dtm)?.into_iter();
        let mut moves = oracle.move_values(&asked_of(self.best_moves))?.into_iter();
        let row = |(position, verdict): (Position, Verdict)| {
            let holds = |(m, value)| (value == verdict.value).then_some(m);
            Row {
                position: Text(position),
                rules: oracle.rules(),
                worth: Worth { verdict, dtm: dtms.next().flatten() },
                best: moves.next().map(|moves| moves.into_iter().filter_map(holds).collect()),
            }
        };
        Ok(samples.into_iter().map(row).collect())
    }

    fn write(&self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        let (quote, separator, none) = match self.format() {
            Format::Jsonl => return write_json(out, row),
            Format::Text => ("", '\t', "-"),
            Format::Csv => ("\"", ',', ""),
        };
        let Worth { verdict, dtm } = row.worth;
        let plies = |plies: Option<u16>| plies.map(|plies| plies.to_string());
        let best = row.best.as_ref().map(|moves| {
            let names = moves.iter().map(Move::to_string);
            names.reduce(|all, name| all + " " + &name)
        });
        write!(out, "{quote}{}{quote}{separator}{}", row.position.0, verdict.value)?;
        let dtm = self.show_dtm.then(|| plies(dtm.map(|dtm| dtm.plies)));
        for cell in [Some(plies(verdict.dtz)), dtm, best].into_iter().flatten() {
            write!(out, "{separator}{}", cell.as_deref().unwrap_or(none))?;
        }
        writeln!(out)
    }
}
