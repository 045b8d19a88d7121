//! `merels openings`

use std::ffi::OsString;
use std::io::{self, Write};

use crate::cli::failure::Outcome;
use crate::cli::games::{self, Layout};
use crate::cli::input::Reading;
use crate::cli::options::Options;
use crate::cli::output::{BAD, FAINT, words};
use crate::notation::NumberedMove;
use crate::openings::{OpeningMove, Openings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where the tree begins: a position, some moves, a file, or `-` for standard input
    #[arg(value_name = "INPUT", default_value = "start", allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Its depth in plies. In the opening each one more makes it about fifteen times as large
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=100))]
    depth: u8,
    /// Print it as PGN with variations
    #[arg(long)]
    pgn: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let mut oracle = options.oracle();
    let layout = if args.pgn { Layout::Paragraphs } else { Layout::Headed };
    games::for_each(args.reading, options, &args.words, layout, |record, out| {
        let oracle = options.adapt(&mut oracle, record);
        let game = args.reading.game(record, oracle.rules(), "")?;
        let openings = oracle.with_rules(game.rules()).openings(&game, args.depth.into())?;
        if args.pgn {
            return Ok(out.write_all(openings.to_pgn().as_bytes())?);
        }
        Ok(write_text(out, &openings)?)
    })
}

/// A line for each move that has replies. The others are listed together, below those.
fn write_text(out: &mut impl Write, openings: &Openings) -> io::Result<()> {
    let Openings { game, moves } = openings;
    writeln!(out, "{}\n{FAINT}Rules: {}.{FAINT:#}", game.position(), game.rules())?;
    if let Some(ending) = game.ending() {
        return writeln!(out, "{}.", words::ending(ending, game.position().turn()));
    }
    let mistakes = moves.iter().filter(|m| m.is_mistake()).count();
    writeln!(out, "Moves that differ: {} safe, {mistakes} mistaken.\n", moves.len() - mistakes)?;
    write_siblings(out, openings, moves, 0)
}

fn write_siblings(
    out: &mut impl Write,
    openings: &Openings,
    mut moves: &[OpeningMove],
    indent: usize,
) -> io::Result<()> {
    let mut leaves = Vec::new();
    while let Some((first, rest)) = moves.split_first() {
        let replies;
        (replies, moves) = rest.split_at(rest.iter().take_while(|m| m.ply > first.ply).count());
        if replies.is_empty() {
            leaves.push(first);
            continue;
        }
        let named = NumberedMove::new(openings.game.start(), first.ply, first.play);
        let line = format!("{:indent$}{named}  {}", "", openings.remark(first));
        writeln!(out, "{}", line.trim_end())?;
        write_siblings(out, openings, replies, indent + 2)?;
    }
    for alike in leaves.chunk_by(|one, other| one.after == other.after) {
        let names = alike.iter().map(|m| format!("{}{}", m.play, m.mark()));
        if alike[0].is_mistake() {
            writeln!(out, "{BAD}{}{BAD:#}", words::listed("Mistakes:", names, indent))?;
        } else {
            writeln!(out, "{}", words::listed("Safe:", names, indent))?;
        }
    }
    Ok(())
}
