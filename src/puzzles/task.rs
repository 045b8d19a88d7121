//! What a puzzle asks, and which positions are fit for that.

use std::ops::RangeInclusive;

use crate::oracle::Oracle;
use crate::rules::{Distance, Dtm, Move, Position, Value};
use crate::store::TableError;

/// With fewer moves than this, one need only try them all.
const FEWEST_MOVES: usize = 4;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Phase {
    /// While men are in hand.
    Placing,
    /// Once all are placed.
    Moving,
}

/// Which puzzles to make. The default is wins in two to five moves, in either phase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleFilter {
    /// The winner's moves to the end of the game.
    pub win_in: RangeInclusive<u16>,
    /// Only puzzles that begin in this phase.
    pub phase: Option<Phase>,
    /// The men that each side of the games starts with. By default it is as many as there are files
    /// of distances for. Up to four need no files.
    pub men: Option<u8>,
}

impl Default for PuzzleFilter {
    fn default() -> Self {
        Self { win_in: 2..=5, phase: None, men: None }
    }
}

impl PuzzleFilter {
    /// This filter, for wins in so many moves.
    #[must_use]
    pub fn with_win_in(self, win_in: RangeInclusive<u16>) -> Self {
        Self { win_in, ..self }
    }

    /// This filter, for only this phase.
    #[must_use]
    pub fn with_phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }

    /// This filter, for games with so many men a side.
    #[must_use]
    pub fn with_men(self, men: u8) -> Self {
        Self { men: Some(men), ..self }
    }
}

/// A position in which exactly one move, capture included, wins as fast as can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The winner is to move, at counter 0. It is White, unless the hands say otherwise.
    pub position: Position,
    /// The length of the win, which is exact.
    pub dtm: Dtm,
    /// The solution against the longest defence. Its first move is the key.
    pub line: Vec<Move>,
}

/// What the solver must do.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// Find the one move that wins fastest, which takes so many moves.
    WinIn(RangeInclusive<u16>),
    /// Find the only move that wins.
    OnlyMove(Difficulty),
    /// Win, where some moves would not.
    Win(Difficulty),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// How far ahead one must see once the men move, and then what will do where few men allow no win
    /// so long. A capture at once is no puzzle.
    pub(super) fn dtz_or_less(self) -> impl Iterator<Item = RangeInclusive<u16>> {
        [2..=5, 6..=13, 14..=u16::MAX].into_iter().take(self as usize + 1).rev()
    }

    /// Placing puzzles are the harder, the more men are still to come.
    fn placements_left(self) -> RangeInclusive<u8> {
        match self {
            Self::Easy => 1..=3,
            Self::Medium => 4..=7,
            Self::Hard => 8..=13,
        }
    }
}

impl Task {
    /// The distance that it goes by.
    pub fn distance(&self) -> Distance {
        if matches!(self, Self::WinIn(_)) { Distance::ToEnd } else { Distance::ToCapture }
    }

    pub(super) fn difficulty(&self) -> Option<Difficulty> {
        match self {
            Self::WinIn(_) => None,
            Self::OnlyMove(difficulty) | Self::Win(difficulty) => Some(*difficulty),
        }
    }

    /// Whether a position at counter 0 is such a puzzle.
    pub(super) fn is_set_by(
        &self,
        oracle: &Oracle,
        position: Position,
    ) -> Result<bool, TableError> {
        let difficulty = match self {
            Self::WinIn(moves) => return has_one_fastest_win(oracle, position, moves),
            Self::OnlyMove(difficulty) | Self::Win(difficulty) => difficulty,
        };
        let left = position.placements_left();
        let is_hard_enough = left == 0 || difficulty.placements_left().contains(&left);
        if !is_hard_enough || oracle.value(position)? != Value::Win {
            return Ok(false);
        }
        let moves = oracle.ranked_without_dtm(position)?;
        let wins = moves.iter().filter(|ranked| ranked.verdict.value == Value::Win).count();
        Ok(wins < moves.len() && (wins == 1 || matches!(self, Self::Win(_))))
    }
}

fn has_one_fastest_win(
    oracle: &Oracle,
    position: Position,
    win_in: &RangeInclusive<u16>,
) -> Result<bool, TableError> {
    let wins = oracle.unlimited_wins(position)?;
    let Some(&(key, dtm)) = wins.first() else { return Ok(false) };
    let moves = position.legal_moves(oracle.rules());
    let closes_another_mill =
        |m: &Move| m.capture().is_some() && m.without_capture() != key.without_capture();
    Ok(dtm.exact
        && win_in.contains(&dtm.moves())
        && wins.get(1).is_none_or(|(_, next)| next.plies > dtm.plies)
        && moves.len() >= FEWEST_MOVES
        && (key.capture().is_none() || moves.iter().any(closes_another_mill)))
}
