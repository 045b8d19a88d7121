//! `merels puzzles`

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::{Options, range};
use crate::cli::output::{FAINT, STRONG, board, results, words, write_json};
use crate::json::Text;
use crate::notation::{NumberedMove, write_svg, written};
use crate::puzzles::{Phase, Puzzle, PuzzleFilter};
use crate::rules::{Move, PointSet, Position, Rules};

const STYLE: &str = include_str!("sheet.css");

#[derive(clap::Args)]
pub(crate) struct Args {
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
    rules: Rules,
    dtm: u16,
    line: &'a [Move],
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let oracle = options.oracle();
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let filter = PuzzleFilter { win_in: args.win_in.clone(), phase: args.phase, men: None };
    let puzzles = oracle.puzzles(filter, seed)?.take(args.count).collect::<Result<Vec<_>, _>>()?;
    let out = &mut results();
    if args.json {
        for Puzzle { position, dtm, line } in &puzzles {
            write_json(
                out,
                &PuzzleJson {
                    position: Text(*position),
                    rules: oracle.rules(),
                    dtm: dtm.plies,
                    line,
                },
            )?;
        }
    } else if !puzzles.is_empty() {
        let write = if args.html { write_sheet } else { write_text };
        write(out, &puzzles, oracle.rules(), seed)?;
    }
    out.flush()?;
    if puzzles.len() < args.count {
        return Err(Failure::bad_input(format_args!(
            "found {} of the {} puzzles: there were no more under these rules, so widen --win-in or --phase",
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

/// One HTML file to print.
fn write_sheet(
    out: &mut impl Write,
    puzzles: &[Puzzle],
    rules: Rules,
    seed: u64,
) -> io::Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Puzzles</title>\n<style>\n{STYLE}</style>\n<h1>Puzzles</h1>\n\
         <p>Exactly one first move wins this fast. You win by leaving your opponent two men, or no \
         move. Rules: {rules}.</p>\n<main>"
    )?;
    for (number, Puzzle { position, dtm, .. }) in (1..).zip(puzzles) {
        let side = position.turn();
        let svg = write_svg(*position);
        writeln!(
            out,
            "<figure><figcaption><b>{number}.</b> {side} wins in {dtm}</figcaption>{svg}</figure>"
        )?;
    }
    writeln!(out, "</main>\n<section>\n<h1>Solutions</h1>\n<ol>")?;
    for Puzzle { position, line, .. } in puzzles {
        let moves = written(&NumberedMove::line(*position, 1, line));
        let moves: Vec<String> = moves.iter().map(|m| format!("<span>{m}</span>")).collect();
        writeln!(out, "<li>{}<code>{position}</code></li>", moves.join(" "))?;
    }
    writeln!(
        out,
        "</ol>\n<p>Each line has the longest defence. Made by merels, with the seed {seed}.</p>\n\
         </section>\n</html>"
    )
}
