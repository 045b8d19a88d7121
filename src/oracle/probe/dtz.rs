//! The dtz of a position that is known to be won or lost.

use super::Probe;
use crate::index::Sector;
use crate::rules::{Move, Position, Rules, Value};
use crate::search::likely_best_first;
use crate::store::{TableError, gathered};

impl Probe<'_> {
    /// Wins have no stored distance: it is one more than that of the quickest loss they lead to.
    pub(super) fn win_distance(&mut self, position: Position) -> Result<u16, TableError> {
        let mut moves = likely_best_first(position, self.rules);
        // No move is quicker than this, and the sooner one proves it, the fewer pages are decoded.
        let rules = self.rules;
        let at_best = |m: Move| {
            if m.is_quiet() {
                1 + least_loss_distance(position.after(m, rules).with_counter(0), rules)
            } else {
                1
            }
        };
        moves.sort_by_cached_key(|&m| at_best(m));
        let mut quickest = None;
        let mut unknown = None;
        for m in moves {
            if quickest.is_some_and(|dtz| dtz <= at_best(m)) {
                break;
            }
            match self.distance_by(position, m) {
                Ok(dtz) => quickest = quickest.into_iter().chain(dtz).min(),
                Err(error @ (TableError::Missing { .. } | TableError::Pending)) => {
                    unknown = unknown.or(Some(error));
                }
                Err(error) => return Err(error),
            }
        }
        match (unknown, quickest) {
            (Some(error), _) if quickest != Some(1) => Err(error),
            (_, Some(dtz)) => Ok(dtz),
            (_, None) => Err(self.tables.contradiction(position, Value::Win)),
        }
    }

    /// The dtz by one move, if that wins.
    fn distance_by(&mut self, position: Position, m: Move) -> Result<Option<u16>, TableError> {
        let next = position.after(m, self.rules).with_counter(0);
        if !self.proves(next, Value::Loss)? {
            return Ok(None);
        }
        Ok(Some(if m.is_quiet() { 1 + self.loss_distance(next)? } else { 1 }))
    }

    pub(super) fn loss_distance(&mut self, position: Position) -> Result<u16, TableError> {
        let tables = self.tables;
        let is_over = position.ending(self.rules).is_some();
        if position.has_ban() && !is_over {
            return self.longest_defence(position);
        }
        let Some(sector) = Sector::of(position).filter(|_| !is_over) else { return Ok(0) };
        match self.table(sector)? {
            Some(table) => tables.loss_distance(table, position.board()),
            None => Err(self.missing(sector)),
        }
    }

    /// The dtz of a loss that no table holds.
    fn longest_defence(&mut self, position: Position) -> Result<u16, TableError> {
        let quiet = position.legal_moves(self.rules).into_iter().filter(|m| m.is_quiet());
        let win_after = |m| self.win_distance(position.after(m, self.rules).with_counter(0));
        Ok(1 + gathered(quiet.map(win_after))?.into_iter().max().unwrap_or(0))
    }
}

/// What the dtz of a moving position is at least, if it is lost: 0 if it is blocked, 1 if it must
/// capture or place, and else 2.
fn least_loss_distance(position: Position, rules: Rules) -> u16 {
    let is_quiet = |step| position.board().after_quiet_step(step, position.variant()).is_some();
    if position.steps(rules).any(is_quiet) { 2 } else { position.ending(rules).is_none().into() }
}
