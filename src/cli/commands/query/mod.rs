//! `merels query`

mod batch;
mod lists;
mod questions;
mod why;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use crate::advice;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::games::{self, Layout};
use crate::cli::input::Reading;
use crate::cli::options::Options;
use crate::cli::output::{FAINT, STRONG, board, words, write_json};
use crate::json::{Answer, Details, Wording, Worth};
use crate::oracle::{NearWin, Oracle};
use crate::rules::{Game, PointSet, Position, Value};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A position, such as `start` or "B.WWW.B./.....B../........ w", some moves, a file, or `-`
    /// for standard input; with --batch, a file of them
    #[arg(value_name = "INPUT", required_unless_present_any = ["batch", "moves"], allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Play these moves first, as in "d6 f4 d5"
    #[arg(long, conflicts_with = "batch")]
    moves: Option<String>,
    /// Add a line of best play
    #[arg(long)]
    line: bool,
    /// Grade the drawing moves as traps, and name the replies that lose or hold
    #[arg(long)]
    traps: bool,
    /// Give the reason behind the best move, and what is wrong with those that look as good
    #[arg(long)]
    why: bool,
    /// Answer a position a line, from a file or standard input
    #[arg(long)]
    batch: bool,
    /// Leave out the moves, which is much quicker
    #[arg(long)]
    no_moves: bool,
    /// Give every move a row of its own, symmetric and equal ones too
    #[arg(long, conflicts_with_all = ["batch", "json"])]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let mut oracle = options.oracle();
    let details = Details {
        dtm: args.json || !args.batch || !args.no_moves,
        best: args.json,
        moves: !args.no_moves,
        line: args.line,
        traps: args.traps,
        why: args.why.then_some(Wording::English),
    };
    if args.batch && args.why && !args.json {
        return Err(Failure::bad_input("with --batch, --why takes --json"));
    }
    if args.batch {
        let file = match &args.words[..] {
            [] => Path::new("-"),
            [file] => Path::new(file),
            _ => return Err(Failure::bad_input("--batch reads one file, but several were named")),
        };
        return batch::run(options, file, args.reading, details, args.json);
    }
    let start = [OsString::from("start")];
    let words = if args.words.is_empty() { &start } else { &args.words[..] };
    let layout = if args.json { Layout::JsonLines } else { Layout::Headed };
    games::for_each(args.reading, options, words, layout, |record, out| {
        let rules = options.adapt(&mut oracle, record).rules();
        let game = args.reading.game(record, rules, args.moves.as_deref().unwrap_or_default())?;
        let answer = Answer::new(&oracle, &game, details)?;
        Ok(if args.json {
            write_json(out, &answer)
        } else {
            write_text(out, &oracle, &game, &answer, args.all)
        }?)
    })
}

fn write_text(
    out: &mut impl Write,
    oracle: &Oracle,
    game: &Game,
    answer: &Answer,
    all: bool,
) -> io::Result<()> {
    let Answer { position, worth: Worth { verdict, dtm }, .. } = *answer;
    board::draw(out, position, PointSet::EMPTY)?;
    writeln!(out, "\n{position}\n{FAINT}Rules: {}.{FAINT:#}", answer.rules)?;
    if let Some(ending) = answer.over {
        return writeln!(out, "{STRONG}{}.{STRONG:#}", words::ending(ending, position.turn()));
    }
    writeln!(out, "{}", words::state(position, oracle.rules()))?;
    writeln!(out, "{STRONG}{}.{STRONG:#}", words::outcome(verdict, dtm, position))?;
    match (dtm, verdict.dtz) {
        (Some(_), Some(dtz)) => {
            writeln!(out, "Next {} within {}.", words::reset(position), words::plies(dtz))?
        }
        (None, _) if verdict.value != Value::Draw => {
            writeln!(out, "{FAINT}{}{FAINT:#}", advice::on_dtm(oracle, position))?
        }
        _ => {}
    }
    if let Some(reason) =
        (verdict.value == Value::Draw).then(|| why_only_a_draw(oracle, position)).flatten()
    {
        writeln!(out, "{reason}")?;
    }
    if let Some(moves) = &answer.moves {
        lists::write_moves(out, position, moves, &answer.repeating, all)?;
    }
    if let Some(traps) = &answer.traps {
        lists::write_traps(out, position, traps, all)?;
    }
    if let Some(line) = &answer.line {
        writeln!(out, "\nBest play:\n{}", words::wrapped(line))?;
    }
    if let Some((Some(why), _)) = &answer.why {
        why::write(out, game, why)?;
    }
    Ok(())
}

/// Says so if the counter or the limit is known to be all that makes a position a draw.
fn why_only_a_draw(oracle: &Oracle, position: Position) -> Option<String> {
    let result = |verdict| words::verdict(verdict, position);
    if let Some(verdict) = oracle.verdict(position).ok().filter(|own| own.value != Value::Draw) {
        return Some(format!(
            "Only repetition makes it a draw. Without that, {}.",
            result(verdict)
        ));
    }
    let limit = u32::from(position.draw_limit(oracle.rules()).plies()?);
    Some(match NearWin::of(oracle, position)? {
        NearWin::AtCounterZero(verdict) => format!(
            "Only the counter makes it a draw, with {} left. At counter 0, {}.",
            words::plies(limit.saturating_sub(position.counter())),
            result(verdict)
        ),
        NearWin::WithNoLimit(verdict, dtm) => format!(
            "Only the draw limit makes it a draw. With no limit, {}.",
            words::outcome(verdict, dtm, position)
        ),
        NearWin::OnePlyLate(m) => format!(
            "Only the draw limit makes it a draw: {m} would win if the limit were one ply longer."
        ),
    })
}
