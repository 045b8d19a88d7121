//! What a puzzle asks, and which positions are fit for that.

use std::ops::RangeInclusive;

use super::puzzle::Puzzle;
use super::short_wins::only_fastest;
use crate::oracle::Oracle;
use crate::rules::{Move, Position, Value};
use crate::search::{MAN, natural_moves};
use crate::store::TableError;

/// With fewer moves than this, one need only try them all.
const FEWEST_MOVES: usize = 4;
/// In a draw to hold, a losing move must look nearly as good as any.
const NEARLY: i32 = MAN / 4;
/// Why it loses must show within so many plies, or nobody could work it out.
const MOST_PLIES_AHEAD: usize = 10;

/// What the solver must do.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// Find the one move that wins fastest, which takes so many moves.
    WinIn(RangeInclusive<u16>),
    /// Find the only move that wins.
    OnlyMove(Length),
    /// Win, where some moves would not.
    Win(Length),
    /// Find the only move that holds the draw.
    Hold,
}

/// How far off a win's next capture is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    Short,
    Medium,
    Long,
}

impl Length {
    /// How far ahead one must see once the men move, and then what will do where few men allow no win
    /// so long. A capture at once is no puzzle.
    pub(super) fn dtz_or_less(self) -> impl Iterator<Item = RangeInclusive<u16>> {
        [2..=5, 6..=13, 14..=u16::MAX].into_iter().take(self as usize + 1).rev()
    }

    /// Placing puzzles are the harder, the more men are still to come.
    fn placements_left(self) -> RangeInclusive<u8> {
        match self {
            Self::Short => 1..=3,
            Self::Medium => 4..=7,
            Self::Long => 8..=13,
        }
    }
}

impl Task {
    pub(super) fn length(&self) -> Option<Length> {
        match self {
            Self::WinIn(_) | Self::Hold => None,
            Self::OnlyMove(length) | Self::Win(length) => Some(*length),
        }
    }

    /// The puzzle that a position at counter 0 sets, if it is one of these.
    pub(super) fn set_by(
        &self,
        oracle: &Oracle,
        position: Position,
    ) -> Result<Option<Puzzle>, TableError> {
        match self {
            Self::WinIn(moves) => fastest_win(oracle, position, moves),
            Self::Hold => only_draw(oracle, position),
            Self::OnlyMove(length) | Self::Win(length) => {
                let left = position.placements_left();
                let is_hard_enough = left == 0 || length.placements_left().contains(&left);
                if !is_hard_enough || oracle.value(position)? != Value::Win {
                    return Ok(None);
                }
                let moves = oracle.ranked_without_dtm(position)?;
                let wins = moves.iter().filter(|ranked| ranked.verdict.value == Value::Win).count();
                if wins == moves.len() || wins > 1 && matches!(self, Self::OnlyMove(_)) {
                    return Ok(None);
                }
                Puzzle::keeping(oracle, position, None)
            }
        }
    }
}

/// Whether a key has to be looked for. A capture by the only move that closes a mill does not.
fn is_hidden(key: Move, moves: &[Move]) -> bool {
    let closes_another_mill =
        |m: &Move| m.capture().is_some() && m.without_capture() != key.without_capture();
    moves.len() >= FEWEST_MOVES
        && (key.capture().is_none() || moves.iter().any(closes_another_mill))
}

fn fastest_win(
    oracle: &Oracle,
    position: Position,
    win_in: &RangeInclusive<u16>,
) -> Result<Option<Puzzle>, TableError> {
    let rules = oracle.rules();
    let is_wanted =
        |key, moves| win_in.contains(&moves) && is_hidden(key, &position.legal_moves(rules));
    let line = only_fastest(oracle, position, *win_in.end(), is_wanted)?;
    Ok(line.and_then(|line| Puzzle::fastest(position, rules, line)))
}

fn only_draw(oracle: &Oracle, position: Position) -> Result<Option<Puzzle>, TableError> {
    let rules = oracle.rules();
    let mut probe = oracle.probe(position);
    if probe.value(position)? != Value::Draw {
        return Ok(None);
    }
    let moves = position.legal_moves(rules);
    let mut key = None;
    for &play in &moves {
        let holds = probe.value_of_move(position, play, Value::Draw)? == Value::Draw;
        if holds && key.replace(play).is_some() {
            return Ok(None);
        }
    }
    let Some(key) = key.filter(|&key| is_hidden(key, &moves)) else { return Ok(None) };
    let Some(tempting) =
        natural_moves(position, rules, NEARLY).into_iter().find(|&play| play != key)
    else {
        return Ok(None);
    };
    let is_in_sight =
        |puzzle: &Puzzle| puzzle.mistake.iter().all(|wrong| wrong.key_plies <= MOST_PLIES_AHEAD);
    Ok(Puzzle::keeping(oracle, position, Some(tempting))?.filter(is_in_sight))
}
