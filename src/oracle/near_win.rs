//! Draws that only the counter or the limit keeps from being won.

use super::Oracle;
use crate::index::Sector;
use crate::rules::{Dtm, Move, Position, Value, Verdict};

/// No dtz with up to four men a side is longer, so a longer limit changes none of their values.
const LONGEST_ON_DEMAND: u16 = 65;

/// Verdicts are for the side to move.
pub(crate) enum NearWin {
    AtCounterZero(Verdict),
    WithNoLimit(Verdict, Option<Dtm>),
    /// This move would win if the limit were one ply longer.
    OnePlyLate(Move),
}

impl NearWin {
    /// What keeps a drawn position from being decided, as far as the tables at hand can tell.
    pub fn of(oracle: &Oracle, position: Position) -> Option<Self> {
        let rules = oracle.rules();
        let fresh = position.with_counter(0);
        let limit = position.draw_limit(rules).plies()?;
        let decided =
            |oracle: &Oracle| oracle.verdict(fresh).ok().filter(|v| v.value != Value::Draw);
        let limits = [rules.draw_limit(), rules.endgame_draw_limit()];
        let has_room = limits.iter().all(|limit| limit.allows(0, LONGEST_ON_DEMAND));
        // This spares solving the distances to the end, only to find the same draw.
        if has_room && Sector::of(fresh).is_some_and(Sector::is_small) {
            return decided(oracle).map(Self::AtCounterZero);
        }
        let with_no_limit = || {
            let unlimited = oracle.with_rules(rules.unlimited());
            let folder = &unlimited.value_tables.folder;
            (limit < LONGEST_ON_DEMAND || folder.has(folder.sectors().next()?))
                .then(|| decided(&unlimited))?
        };
        let by_dtm = || {
            let (value, dtm) = oracle.unlimited(fresh)?;
            Some(Self::WithNoLimit(Verdict::new(value, None), Some(Dtm { exact: true, ..dtm })))
        };
        let is_late = |&m: &Move| {
            m.is_quiet()
                && oracle.value(fresh.after(m, rules).with_counter(0)).ok() == Some(Value::Loss)
        };
        (decided(oracle).map(Self::AtCounterZero))
            .or_else(by_dtm)
            .or_else(|| Some(Self::WithNoLimit(with_no_limit()?, None)))
            .or_else(|| fresh.legal_moves(rules).into_iter().find(is_late).map(Self::OnePlyLate))
    }
}
