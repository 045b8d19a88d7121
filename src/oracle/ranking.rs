//! Every move of a position, with what it is worth.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Oracle;
use super::probe::Probe;
use crate::rules::{Move, Position, Value, Verdict};
use crate::store::TableError;

/// With these placements left, each move takes a search that is worth sharing between cores.
const LONG_SEARCHES: RangeInclusive<u8> = 4..=5;

/// A move with its worth to its maker. The distance counts the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// Its value and distance.
    pub verdict: Verdict,
}

/// A drawing move, with how many ways the opponent then has to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Trap {
    /// The move.
    pub play: Move,
    /// The replies that lose.
    pub losing_replies: usize,
    /// All legal replies.
    pub replies: usize,
}

impl Oracle {
    /// Every legal move, best first: wins (short first), draws, losses (long first), and ties by
    /// name. A finished game has none.
    pub fn ranked_moves(&self, position: Position) -> Result<Vec<RankedMove>, TableError> {
        let (moves, mut probe) = (position.legal_moves(self.rules()), self.probe(position));
        let known = if position.must_place() && !moves.is_empty() {
            probe.stored_value(position)?
        } else {
            None
        };
        let rank = |probe: &mut Probe, &play: &Move| {
            let verdict = match known {
                Some(value) => Verdict::new(probe.value_of_move(position, play, value)?, None),
                None => probe.verdict_of_move(position, play)?,
            };
            Ok(RankedMove { play, verdict })
        };
        let ranked: Vec<Result<RankedMove, TableError>> = match position.placements_left() {
            left if position.must_place() && LONG_SEARCHES.contains(&left) => moves
                .par_iter()
                .with_min_len(moves.len().div_ceil(2 * rayon::current_num_threads()))
                .map_init(|| self.probe(position), rank)
                .collect(),
            _ => moves.iter().map(|m| rank(&mut probe, m)).collect(),
        };
        let mut moves = ranked.into_iter().collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|ranked| (Reverse(ranked.verdict), ranked.play));
        Ok(moves)
    }

    /// The drawing moves, those with the most losing replies first, and ties by name.
    pub fn traps(&self, position: Position) -> Result<Vec<Trap>, TableError> {
        let mut probe = self.probe(position);
        let mut traps = Vec::new();
        for play in &position.legal_moves(self.rules()) {
            let next = position.after(play);
            if probe.value(next)? == Value::Draw {
                let replies = next.legal_moves(self.rules());
                let losing =
                    replies.iter().map(|&reply| probe.is_won(next.after(reply)).map(usize::from));
                traps.push(Trap {
                    play,
                    losing_replies: losing.sum::<Result<_, _>>()?,
                    replies: replies.len(),
                });
            }
        }
        traps.sort_by_key(|trap| (Reverse(trap.losing_replies), trap.play));
        Ok(traps)
    }
}
