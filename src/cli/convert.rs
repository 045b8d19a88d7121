//! `merels convert`

use std::io::Write;
use std::path::Path;

use super::failure::{Failure, Outcome};
use super::options::Options;
use super::output::note;
use super::review::games::{self, Games, Layout};
use crate::notation::{ParseError, Record, read_records, write_fen};
use crate::rules::{Position, Rules};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A position, some moves, a file of games or positions, or `-` for standard input
    #[arg(value_name = "INPUT", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
    /// The notation to write
    #[arg(long, value_enum, default_value_t = Notation::Native)]
    to: Notation,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Notation {
    /// The position, or the one that a game ends in, as merels writes it
    Native,
    /// The same position as a Sanmill FEN
    Fen,
    /// The whole game, with its start and its rules
    Pgn,
    /// The game's moves on one line, below its start unless that is the empty board
    Moves,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let input = args.words.join(" ");
    let games = if input == "-" || Path::new(&input).exists() {
        games::read(Path::new(&input))?
    } else {
        read_argument(&input)?
    };
    let layout = if args.to == Notation::Pgn { Layout::Paragraphs } else { Layout::Lines };
    games::for_each(games, layout, |record, out| {
        record.doubts().iter().for_each(|doubt| note(format_args!("note: {doubt}")));
        let text = written(record, args.to, options.overrides().over(record.rules()))?;
        Ok(writeln!(out, "{}", text.trim_end())?)
    })
}

/// A position or some moves, either of which is a record too.
fn read_argument(text: &str) -> Outcome<Games> {
    match (text.parse::<Position>(), read_records(text.as_bytes())) {
        (Ok(position), _) => Ok(read_records(position.to_string().as_bytes())?),
        (_, Ok(games)) if text.contains(' ') || games.iter().all(Result::is_ok) => Ok(games),
        (Err(fault), _) if text.contains(' ') => Err(fault.into()),
        _ => Err(Failure::bad_input(format_args!("`{text}` is no file, position or move"))),
    }
}

fn written(record: &Record, notation: Notation, rules: Rules) -> Result<String, ParseError> {
    Ok(match notation {
        Notation::Native => record.replay(rules)?.end.to_string(),
        Notation::Fen => write_fen(record.replay(rules)?.end),
        Notation::Pgn => record.pgn(rules)?.to_string(),
        Notation::Moves => {
            let moves: Vec<String> =
                record.replay(rules)?.plies.iter().map(|(_, m)| m.to_string()).collect();
            match record.start() {
                Position::START if !moves.is_empty() => moves.join(" "),
                start => format!("{start}\n{}", moves.join(" ")),
            }
        }
    })
}
