//! `merels review`

mod report;

use std::ffi::OsString;
use std::io::Write;

use super::failure::Outcome;
use super::games::{self, Layout};
use super::input::Reading;
use super::options::Options;
use super::output::write_json;
use crate::json::review::ReviewJson;
use crate::rules::SideNames;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Some moves, a file of one game or many, or `-` for standard input: PGN, a list of moves,
    /// PlayOK, GoldToken or an engine's log
    #[arg(value_name = "INPUT", required = true, allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Print JSON, a line for each game
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as PGN, with the review in comments
    #[arg(long)]
    pgn: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let layout = match (args.json, args.pgn) {
        (true, _) => Layout::JsonLines,
        (_, true) => Layout::Paragraphs,
        _ => Layout::Headed,
    };
    let mut oracle = options.oracle();
    games::for_each(
        args.reading.in_variant(options.overrides().variant).games(&args.words)?,
        layout,
        |record, mut out| {
            let rules = options.overrides().over(record.rules());
            if oracle.rules() != rules {
                oracle = oracle.with_rules(rules);
            }
            let review = oracle.review(record)?;
            Ok(match layout {
                Layout::JsonLines => {
                    write_json(&mut out, &ReviewJson::new(&review, SideNames::USUAL))
                }
                Layout::Headed => report::write(&mut out, &oracle, &review),
                _ => out.write_all(review.to_pgn().as_bytes()),
            }?)
        },
    )
}
