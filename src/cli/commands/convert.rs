//! `merels convert`

use std::ffi::OsString;
use std::io::Write;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::games::{self, Layout};
use crate::cli::input::{Reading, tell};
use crate::cli::options::Options;
use crate::notation::{Record, Replay, rule_tags, write_fen, write_svg};
use crate::rules::{Move, Position, Rules, Switch};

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
    /// The game's moves on one line, below its rules and its start unless those are the usual ones
    Moves,
    /// The last position as a diagram
    Svg,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let layout = match args.to {
        Notation::Pgn => Layout::Paragraphs,
        Notation::Moves => Layout::Games,
        _ => Layout::Lines,
    };
    games::for_each(args.reading, options, &args.words, layout, |record, out| {
        tell(record.notes());
        let text = written(record, args.to, options)?;
        Ok(writeln!(out, "{}", text.trim_end())?)
    })
}

fn written(record: &Record, notation: Notation, options: &Options) -> Outcome<String> {
    let rules = options.stated().over(record.rules());
    let end = || Outcome::Ok(record.replay(rules)?.game.position());
    Ok(match notation {
        Notation::Native => under_flags(end()?, rules, options)?.to_string(),
        Notation::Fen => write_fen(under_flags(end()?, rules, options)?),
        Notation::Svg => write_svg(end()?),
        Notation::Pgn => record.to_pgn(rules)?,
        Notation::Moves => {
            let Replay { game, start, .. } = record.replay(rules)?;
            let mut lines = Vec::new();
            if rules != options.rules() {
                lines.push(rule_tags(rules).replace('\n', " "));
            }
            if start != Position::start(start.variant()) || game.moves().is_empty() {
                lines.push(start.to_string());
            }
            lines.push(Vec::from_iter(game.moves().iter().map(Move::to_string)).join(" "));
            Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
        }
    })
}

/// A position's text has no room for rules, so it may have none but those of the flags.
fn under_flags(position: Position, rules: Rules, options: &Options) -> Outcome<Position> {
    let differs = |switch: &&Switch| {
        switch.changes_values() && switch.setting(rules) != switch.setting(options.rules())
    };
    let flags: Vec<String> =
        Switch::ALL.iter().filter(differs).map(|switch| switch.flag(rules)).collect();
    if flags.is_empty() {
        return Ok(position);
    }
    Err(Failure::bad_input(format_args!(
        "the game has rules of its own, which a position cannot carry: add {}, here and wherever \
         the position is read, or use --to pgn",
        flags.join(" ")
    )))
}
