//! Choosing among moves that all win, or all lose: the winner hurries, and the loser delays.

use super::{Oracle, RankedMove, TimedMove};
use crate::rules::{Position, Value};
use crate::store::{TableError, if_there};

impl Oracle {
    /// The fastest of some wins or the longest of some losses, in their order, if dtm is exact and so
    /// can tell.
    pub(crate) fn best_by_dtm(
        &self,
        position: Position,
        moves: &[RankedMove],
    ) -> Result<Option<Vec<TimedMove>>, TableError> {
        let mut moves = self.timed(position, moves)?;
        let fastest = moves.iter().filter_map(|m| m.dtm).map(|dtm| dtm.plies).min();
        let best = moves.iter().min_by_key(|m| m.pace()).copied();
        // A win that is exact is no better than a faster one that may or may not beat the limit.
        let is_sure = |best: &TimedMove| {
            best.dtm.is_some_and(|dtm| {
                dtm.exact && (best.verdict.value == Value::Loss || Some(dtm.plies) == fastest)
            })
        };
        Ok(best.filter(is_sure).map(|best| {
            moves.retain(|m| m.dtm == best.dtm);
            moves
        }))
    }

    /// Each move with the dtz of the position that it leads to, where that has one. A capture's own dtz
    /// is 1 whatever follows, and a placement has none, so this is what tells those apart.
    pub(crate) fn with_next_dtz(
        &self,
        position: Position,
        moves: &[RankedMove],
    ) -> Result<Vec<(RankedMove, Option<u16>)>, TableError> {
        let mut probe = self.probe(position);
        let with_dtz = |&m: &RankedMove| {
            let next = position.after(m.play);
            let reply = if next.must_place() { None } else { if_there(probe.verdict(next))? };
            Ok((m, reply.and_then(|reply| reply.dtz)))
        };
        moves.iter().map(with_dtz).collect()
    }

    /// Those of some losses that put off the opponent's next capture longest, in their order.
    pub(crate) fn longest_by_dtz(
        &self,
        position: Position,
        losses: &[RankedMove],
    ) -> Result<Vec<RankedMove>, TableError> {
        let losses = self.with_next_dtz(position, losses)?;
        let longest = losses.iter().map(|&(_, dtz)| dtz).max();
        Ok(losses
            .into_iter()
            .filter(|&(_, dtz)| Some(dtz) == longest)
            .map(|(loss, _)| loss)
            .collect())
    }
}
