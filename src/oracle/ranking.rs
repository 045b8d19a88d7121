//! Every move of a position, with what it is worth.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Oracle;
use super::probe::Probe;
use crate::rules::{Dtm, Move, Position, Value, Verdict};
use crate::store::{TableError, if_there};

/// With these placements left, each move takes a search that is worth sharing between cores.
const LONG_SEARCHES: RangeInclusive<u8> = 4..=5;

/// A move with its worth to its maker. The distances count the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// Its value and dtz.
    pub verdict: Verdict,
    /// Its distance to the end; `None` if it draws, or that is not known.
    pub dtm: Option<Dtm>,
}

impl Oracle {
    /// Every legal move, best first by value and dtz, and then by name. So the first need not be the
    /// fastest; a [line](Self::line) begins with that. A finished game has none.
    ///
    /// ```
    /// use merels::{Oracle, Rules, Value};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let moves = oracle.ranked_moves("BBBW..../.....W../W....... w".parse()?)?;
    /// assert_eq!((moves[0].play, moves[0].verdict.value), ("d2-d5".parse()?, Value::Draw));
    /// assert_eq!(moves[1].verdict.value, Value::Loss);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ranked_moves(&self, position: Position) -> Result<Vec<RankedMove>, TableError> {
        let mut moves = self.ranked_without_dtm(position)?;
        self.add_dtm(position, &mut moves)?;
        Ok(moves)
    }

    pub(crate) fn ranked_without_dtm(
        &self,
        position: Position,
    ) -> Result<Vec<RankedMove>, TableError> {
        let moves = position.legal_moves(self.rules());
        let mut probe = self.probe(position);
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
            Ok(RankedMove { play, verdict, dtm: None })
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

    /// Gives some of a position's moves their dtm, if the position's own is there.
    pub(crate) fn add_dtm(
        &self,
        position: Position,
        moves: &mut [RankedMove],
    ) -> Result<(), TableError> {
        let is_decided = |m: &RankedMove| m.verdict.value != Value::Draw;
        if moves.iter().any(is_decided) && self.has_dtm(position) {
            for m in moves.iter_mut().filter(|m| is_decided(m)) {
                let reply = if_there(self.measure(position.after(m.play), -m.verdict.value))?;
                m.dtm = reply.map(Dtm::before);
            }
        }
        Ok(())
    }
}

/// Puts ranked moves in the order of their dtm, as far as that is exact. A win with no exact dtm
/// counts as the slowest, and such a loss as the longest.
pub(crate) fn fastest_first(moves: &mut [RankedMove]) {
    moves.sort_by_key(|m| {
        let plies = m.dtm.filter(|dtm| dtm.exact).map_or(i32::MAX, |dtm| dtm.plies.into());
        (Reverse(m.verdict.value), if m.verdict.value == Value::Win { plies } else { -plies })
    });
}

/// Keeps the moves that have the least key, in their order.
pub(crate) fn keep_least<K: Ord>(moves: &mut Vec<RankedMove>, key: impl Fn(&RankedMove) -> K) {
    let least = moves.iter().map(&key).min();
    moves.retain(|m| Some(key(m)) == least);
}
