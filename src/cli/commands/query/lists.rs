//! A query's moves and traps for people to read, with what is alike folded together.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::cli::output::{FAINT, style_of, words};
use crate::openings::{Replies, TrapKind, group_symmetric};
use crate::oracle::{RankedMove, fastest_first};
use crate::rules::{Move, Position};

/// More moves of one worth than this share a paragraph.
const LONGEST_RUN: usize = 4;

pub(super) fn write_moves(
    out: &mut impl Write,
    position: Position,
    moves: &[RankedMove],
    repeating: &[Move],
    all: bool,
) -> io::Result<()> {
    let mut moves = moves.to_vec();
    fastest_first(&mut moves);
    let count = moves.len();
    // The game's history may tell symmetric moves apart.
    let rows = folded(position, moves, |m| m.play, all || !repeating.is_empty());
    let worth = |m: &RankedMove| worth(m, position, repeating.contains(&m.play));
    match rows.len() {
        different if different == count => writeln!(out, "\nMoves, best first:")?,
        different => writeln!(
            out,
            "\nMoves, best first ({different} different ones of {count}, with symmetric ones in brackets):"
        )?,
    }
    for run in rows.chunk_by(|(one, _), (other, _)| worth(one) == worth(other)) {
        let worth = worth(&run[0].0);
        let style = style_of(run[0].0.verdict.value);
        if run.len() > LONGEST_RUN && !all {
            writeln!(out, "  {:9} {style}{worth}{style:#}:", format!("{} moves", run.len()))?;
            let names =
                run.iter().map(|(m, symmetric)| format!("{}{}", m.play, in_brackets(symmetric)));
            writeln!(out, "{}", words::paragraph(&names.collect::<Vec<_>>().join(" "), 4))?;
            continue;
        }
        for (m, symmetric) in run {
            writeln!(
                out,
                "  {:9} {style}{worth}{style:#}{FAINT}{}{FAINT:#}",
                m.play,
                in_brackets(symmetric)
            )?;
        }
    }
    Ok(())
}

fn worth(
    &RankedMove { verdict, dtm, .. }: &RankedMove,
    position: Position,
    repeats: bool,
) -> String {
    let length = dtm.map_or(String::new(), |dtm| format!(" in {dtm}"));
    let distance = verdict.dtz.map_or(String::new(), |dtz| {
        format!(", {} within {}", words::reset(position), words::plies(dtz))
    });
    let repetition = if repeats { " by repetition" } else { "" };
    format!("{}{length}{distance}{repetition}", verdict.value)
}

pub(super) fn write_traps(
    out: &mut impl Write,
    position: Position,
    draws: &[Replies],
    all: bool,
) -> io::Result<()> {
    let mut rows = folded(position, draws, |draw| draw.play, all);
    rows.sort_by_key(|(draw, _)| Reverse(draw.grade));
    if rows.is_empty() {
        return writeln!(out, "\nNo move draws, so there are no traps.");
    }
    writeln!(out, "\nDrawing moves, graded up to 1000 by how likely the opponent is to go wrong:")?;
    rows.iter().try_for_each(|(draw, symmetric)| write_trap(out, draw, symmetric))
}

/// Names the shorter list of replies, since the other is all the rest.
fn write_trap(out: &mut impl Write, draw: &Replies, symmetric: &[Move]) -> io::Result<()> {
    let losing = draw.losing.len();
    let holding = draw.holding.len();
    let threats: Vec<&str> = draw.threats.into_iter().map(|point| point.name()).collect();
    let threat = match &threats[..] {
        [] => String::new(),
        points => format!("; threatens a mill on {}", points.join(" and ")),
    };
    write!(out, "  {}{FAINT}{}{FAINT:#}: {}, ", draw.play, in_brackets(symmetric), draw.grade)?;
    let kind = match draw.kind() {
        TrapKind::Trap => "a trap",
        TrapKind::Quiet => "a quiet move",
        TrapKind::Threat => "a plain threat",
        TrapKind::Harmless => return writeln!(out, "no reply loses"),
    };
    writeln!(out, "{kind}: {losing} of {} replies lose{threat}", losing + holding)?;
    if draw.kind() == TrapKind::Trap {
        writeln!(out, "{}", words::listed("Natural, but losing:", draw.tempting(), 4))?;
    }
    let (label, replies) =
        if holding <= losing { ("Holding:", &draw.holding) } else { ("Losing:", &draw.losing) };
    writeln!(out, "{}", words::listed(label, replies, 4))
}

/// The items with their symmetric moves, or each on its own if `all` are wanted.
fn folded<T>(
    position: Position,
    items: impl IntoIterator<Item = T>,
    move_of: impl Fn(&T) -> Move,
    all: bool,
) -> Vec<(T, Vec<Move>)> {
    if all {
        items.into_iter().map(|item| (item, Vec::new())).collect()
    } else {
        group_symmetric(position, items, move_of)
    }
}

fn in_brackets(symmetric: &[Move]) -> String {
    let names: Vec<String> = symmetric.iter().map(Move::to_string).collect();
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(" ")) }
}
