//! `merels review`

pub(super) mod report;
mod summary;

use std::ffi::OsString;
use std::io::Write;

use crate::cli::failure::Outcome;
use crate::cli::games::{self, Collection, Layout};
use crate::cli::input::Reading;
use crate::cli::options::Options;
use crate::cli::output::{results, write_json};
use crate::json::{ReviewJson, Wording, player_json};
use crate::review;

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
    /// Give each player's mistakes over all the games, those that recur, and results by opening
    #[arg(long, conflicts_with_all = ["all", "pgn"])]
    summary: bool,
    /// Print that summary as a report to open in a browser, with diagrams
    #[arg(long, requires = "summary", conflicts_with = "json")]
    html: bool,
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
            Layout::JsonLines => write_json(out, &ReviewJson::new(&review, Wording::English)),
            Layout::Headed => report::write(out, &oracle, &review, args.all),
            _ => out.write_all(review.to_pgn().as_bytes()),
        }?)
    })
}

fn summarise(args: &Args, options: &Options) -> Outcome {
    let mut games = Collection::read(args.reading, options, &args.words)?;
    let summary = review::summary(games.season(options, args.player.as_deref())?)?;
    let out = &mut results();
    if args.json {
        for player in &summary.players {
            write_json(out, &player_json(player, &summary.rules, Wording::English))?;
        }
    } else if args.html {
        summary::write_sheet(out, &summary)?;
    } else {
        summary::write_text(out, &summary)?;
    }
    out.flush()?;
    games.outcome
}
