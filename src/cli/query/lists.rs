//! A query's moves and traps for people to read, with what is alike folded together.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::cli::output::{FAINT, style_of};
use crate::cli::words;
use crate::json::{AnsweredMove, VerdictJson};
use crate::openings::{Lure, Replies, without_twins};
use crate::rules::{Move, Position};

/// More moves of one worth than this share a paragraph.
const LONGEST_RUN: usize = 4;

pub(super) fn write_moves(
    out: &mut impl Write,
    position: Position,
    moves: &[AnsweredMove],
    all: bool,
) -> io::Result<()> {
    let mut moves: Vec<_> = moves.iter().collect();
    moves.sort_by_key(|answered| answered.pace());
    // The game's history may tell symmetric moves apart.
    let has_repetition = moves.iter().any(|answered| answered.repetition);
    let (count, rows) = (moves.len(), folded(position, moves, |m| m.play.0, all || has_repetition));
    match rows.len() {
        different if different == count => writeln!(out, "\nMoves, best first:")?,
        different => writeln!(
            out,
            "\nMoves, best first ({different} different ones of {count}, with symmetric ones in brackets):"
        )?,
    }
    for run in rows.chunk_by(|(one, _), (other, _)| worth(one, position) == worth(other, position))
    {
        let (worth, style) = (worth(run[0].0, position), style_of(run[0].0.verdict.0.value));
        if run.len() > LONGEST_RUN && !all {
            writeln!(out, "  {:9} {style}{worth}{style:#}:", format!("{} moves", run.len()))?;
            let names = run.iter().map(|(m, twins)| format!("{}{}", m.play.0, in_brackets(twins)));
            writeln!(out, "{}", words::paragraph(&names.collect::<Vec<_>>().join(" "), 4))?;
            continue;
        }
        for (m, twins) in run {
            writeln!(
                out,
                "  {:9} {style}{worth}{style:#}{FAINT}{}{FAINT:#}",
                m.play.0,
                in_brackets(twins)
            )?;
        }
    }
    Ok(())
}

fn worth(answered: &AnsweredMove, position: Position) -> String {
    let VerdictJson(verdict, dtm) = answered.verdict;
    let length = dtm.map_or(String::new(), |dtm| format!(" in {dtm}"));
    let distance = verdict.dtz.map_or(String::new(), |dtz| {
        format!(", {} within {}", words::reset(position), words::plies(dtz))
    });
    let repetition = if answered.repetition { " (but here it draws by repetition)" } else { "" };
    format!("{}{length}{distance}{repetition}", verdict.value)
}

pub(super) fn write_traps<'a>(
    out: &mut impl Write,
    position: Position,
    draws: impl Iterator<Item = &'a Replies>,
    all: bool,
) -> io::Result<()> {
    let mut rows = folded(position, draws, |draw| draw.play, all);
    rows.sort_by_key(|(draw, _)| Reverse(draw.grade));
    if rows.is_empty() {
        return writeln!(out, "\nNo move draws, so there are no traps.");
    }
    writeln!(out, "\nDrawing moves, graded up to 1000 by how likely the opponent is to go wrong:")?;
    rows.iter().try_for_each(|(draw, twins)| write_trap(out, draw, twins))
}

/// Names the shorter list of replies, since the other is all the rest.
fn write_trap(out: &mut impl Write, draw: &Replies, twins: &[Move]) -> io::Result<()> {
    let (losing, holding) = (draw.losing.len(), draw.holding.len());
    let threats: Vec<&str> = draw.threats.into_iter().map(|point| point.name()).collect();
    let threat = match &threats[..] {
        [] => String::new(),
        points => format!("; threatens a mill on {}", points.join(" and ")),
    };
    write!(out, "  {}{FAINT}{}{FAINT:#}: {}, ", draw.play, in_brackets(twins), draw.grade)?;
    let kind = match draw.lure() {
        Lure::Trap => "a trap",
        Lure::Quiet => "a quiet move",
        Lure::Threat => "a plain threat",
        Lure::Harmless => return writeln!(out, "no reply loses"),
    };
    writeln!(out, "{kind}: {losing} of {} replies lose{threat}", losing + holding)?;
    if draw.lure() == Lure::Trap {
        writeln!(out, "{}", words::listed("Natural, but losing:", draw.tempting(), 4))?;
    }
    let (label, replies) =
        if holding <= losing { ("Holding:", &draw.holding) } else { ("Losing:", &draw.losing) };
    writeln!(out, "{}", words::listed(label, replies, 4))
}

/// The items with their twins, or each on its own if `all` are wanted.
fn folded<T>(
    position: Position,
    items: impl IntoIterator<Item = T>,
    move_of: impl Fn(&T) -> Move,
    all: bool,
) -> Vec<(T, Vec<Move>)> {
    match all {
        true => items.into_iter().map(|item| (item, Vec::new())).collect(),
        false => without_twins(position, items, move_of),
    }
}

fn in_brackets(twins: &[Move]) -> String {
    let names: Vec<String> = twins.iter().map(Move::to_string).collect();
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(" ")) }
}
