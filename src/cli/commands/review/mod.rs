//! `merels review`

pub(super) mod report;
mod summary;

use std::ffi::OsString;
use std::io::Write;

use self::summary::Summary;
use crate::cli::failure::Outcome;
use crate::cli::games::{self, Layout};
use crate::cli::input::{Reading, tell};
use crate::cli::options::Options;
use crate::cli::output::{results, write_json};
use crate::json::ReviewJson;
use crate::review;
use crate::rules::SideNames;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Some moves, files of one game or many, or `-` for standard input: PGN, a list of moves,
    /// PlayOK, GoldToken or an engine's log
    #[arg(value_name = "INPUT", required = true, allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Print JSON, a line for each game
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as PGN, with the review in comments
    #[arg(long)]
    pgn: bool,
    /// Give every ply a row, and every refutation to its end
    #[arg(long, conflicts_with_all = ["json", "pgn"])]
    all: bool,
    /// Count each player's mistakes by phase, over all the games
    #[arg(long, conflicts_with_all = ["all", "pgn"])]
    summary: bool,
    /// Count only this player, as the White and Black tags name them
    #[arg(long, value_name = "NAME", requires = "summary")]
    player: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    if args.summary {
        return summarise(args, options);
    }
    let layout = match (args.json, args.pgn) {
        (true, _) => Layout::JsonLines,
        (_, true) => Layout::Paragraphs,
        _ => Layout::Headed,
    };
    let mut oracle = options.oracle();
    games::for_each(args.reading, options, &args.words, layout, |record, out| {
        let review = review::review(options.adapt(&mut oracle, record), record)?;
        Ok(match layout {
            Layout::JsonLines => write_json(out, &ReviewJson::new(&review, SideNames::USUAL)),
            Layout::Headed => report::write(out, &oracle, &review, args.all),
            _ => out.write_all(review.to_pgn().as_bytes()),
        }?)
    })
}

fn summarise(args: &Args, options: &Options) -> Outcome {
    let mut oracle = options.oracle();
    let mut summary = Summary::new(args.player.as_deref());
    let read = games::for_each(args.reading, options, &args.words, Layout::Lines, |record, _| {
        tell(record.notes());
        let oracle = options.adapt(&mut oracle, record);
        summary.add(record, oracle.rules(), || Ok(review::tally(oracle, record)?))
    });
    let out = &mut results();
    let written = summary.write(out, args.json).and_then(|()| Ok(out.flush()?));
    read.and(written)
}
