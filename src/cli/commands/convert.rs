//! `merels convert`

use std::ffi::OsString;
use std::io::Write;

use crate::cli::failure::Outcome;
use crate::cli::games::{self, Layout};
use crate::cli::input::{Reading, tell};
use crate::cli::options::Options;
use crate::notation::{ParseError, Record, write_fen, write_svg};
use crate::rules::{Position, Rules};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A position, some moves, a file of games or positions, or `-` for standard input
    #[arg(value_name = "INPUT", required = true, allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// The notation to write
    #[arg(long, value_enum, default_value_t = Notation::Native)]
    to: Notation,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Notation {
    /// The position, or the one that a game ends in, as merels writes it
    Native,
    /// The same position as a Sanmill FEN
    Fen,
    /// The whole game, with its start, rules, comments and variations
    Pgn,
    /// The game's moves on one line, below its start unless that is the empty board
    Moves,
    /// The last position as a diagram
    Svg,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let layout = if args.to == Notation::Pgn { Layout::Paragraphs } else { Layout::Lines };
    games::for_each(args.reading, options, &args.words, layout, |record, out| {
        tell(record.notes());
        let text = written(record, args.to, options.stated().over(record.rules()))?;
        Ok(writeln!(out, "{}", text.trim_end())?)
    })
}

fn written(record: &Record, notation: Notation, rules: Rules) -> Result<String, ParseError> {
    Ok(match notation {
        Notation::Native => record.replay(rules)?.end.to_string(),
        Notation::Fen => write_fen(record.replay(rules)?.end),
        Notation::Svg => write_svg(record.replay(rules)?.end),
        Notation::Pgn => record.to_pgn(rules)?,
        Notation::Moves => {
            let plies = record.replay(rules)?.plies;
            let moves = Vec::from_iter(plies.iter().map(|(_, m)| m.to_string())).join(" ");
            let start = record.start();
            let is_implied = start == Position::start(start.variant()) && !moves.is_empty();
            if is_implied { moves } else { format!("{start}\n{moves}") }
        }
    })
}
