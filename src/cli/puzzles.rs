//! `merels puzzles`

mod sheet;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::failure::{Failure, Outcome};
use super::options::{Options, range};
use super::output::{FAINT, STRONG, results, write_json};
use super::{board, words};
use crate::json::Text;
use crate::notation::NumberedMove;
use crate::puzzles::{Phase, Puzzle, PuzzleFilter};
use crate::rules::{Move, PointSet, Position, Rules};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles
    #[arg(value_name = "N", default_value_t = 6)]
    count: usize,
    /// The winner's moves to the end of the game: 3, 2-5, 10- or -4
    #[arg(long, value_name = "MOVES", value_parser = range, allow_hyphen_values = true)]
    #[arg(default_value = "2-5")]
    win_in: RangeInclusive<u16>,
    /// Only puzzles that begin in this phase
    #[arg(long, value_enum)]
    phase: Option<Phase>,
    /// The same seed gives the same puzzles [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print JSON, a line for each puzzle
    #[arg(long, conflicts_with = "html")]
    json: bool,
    /// Print a sheet to open in a browser, with the solutions on a page of their own
    #[arg(long)]
    html: bool,
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    position: Text<Position>,
    dtm: u16,
    line: &'a [Move],
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let (oracle, seed) = (options.oracle(), args.seed.unwrap_or_else(|| fastrand::u32(..).into()));
    let filter = PuzzleFilter { win_in: args.win_in.clone(), phase: args.phase, men: None };
    let puzzles = oracle.puzzles(filter, seed)?.take(args.count).collect::<Result<Vec<_>, _>>()?;
    let out = &mut results();
    if args.json {
        for Puzzle { position, dtm, line } in &puzzles {
            write_json(out, &PuzzleJson { position: Text(*position), dtm: dtm.plies, line })?;
        }
    } else if !puzzles.is_empty() {
        let write = if args.html { sheet::write } else { write_text };
        write(out, &puzzles, oracle.rules(), seed)?;
    }
    out.flush()?;
    if puzzles.len() < args.count {
        return Err(Failure::bad_input(format_args!(
            "found {} of the {} puzzles: the games played had no more, so widen --win-in or --phase",
            puzzles.len(),
            args.count
        )));
    }
    Ok(())
}

fn write_text(out: &mut impl Write, puzzles: &[Puzzle], rules: Rules, seed: u64) -> io::Result<()> {
    writeln!(out, "{FAINT}Rules: {rules}. Seed: {seed}.{FAINT:#}")?;
    for (number, Puzzle { position, dtm, .. }) in (1..).zip(puzzles) {
        writeln!(out, "\n{STRONG}Puzzle {number}: {} wins in {dtm}.{STRONG:#}\n", position.turn())?;
        board::draw(out, *position, PointSet::EMPTY)?;
        writeln!(out, "\n{position}\n{}", words::state(*position, rules))?;
    }
    writeln!(out, "\n{STRONG}Solutions{STRONG:#}")?;
    for (number, Puzzle { position, line, .. }) in (1..).zip(puzzles) {
        let line = NumberedMove::line(*position, 1, line);
        writeln!(out, "{}", words::line(&format!("Puzzle {number}:"), &line, "", 2))?;
    }
    Ok(())
}
