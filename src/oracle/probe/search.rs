//! Whether a position is won, or lost, where no table says so.
//!
//! The search is alpha-beta over three values, split into its two null windows: "is it won?" and
//! "is it lost?". Each needs only one of a page's planes. It bridges the last placements, unless
//! every ply is stored, and goes a little further where a table is missing.

use super::Probe;
use crate::index::Sector;
use crate::rules::{Position, Value};
use crate::search::likely_best_first;
use crate::store::TableError;

/// How many plies of missing tables a search may cross.
const MISSING_PLIES: u8 = 2;
/// How often it may run into a missing table before it gives up.
const MOST_DEAD_ENDS: u32 = 20_000;

/// Why a search has no answer. Most dead ends are got round, so they stay cheap until reported.
enum Unknown {
    Missing(Sector),
    Failed(TableError),
}

impl From<TableError> for Unknown {
    fn from(error: TableError) -> Self {
        Self::Failed(error)
    }
}

impl Probe<'_> {
    /// Whether a position at counter 0 is won, or whether it is lost.
    pub fn proves(&mut self, position: Position, value: Value) -> Result<bool, TableError> {
        debug_assert!(position.counter() == 0 && value != Value::Draw);
        self.has_value(position, value, MISSING_PLIES).map_err(|unknown| match unknown {
            Unknown::Missing(sector) => self.missing(sector),
            Unknown::Failed(error) => error,
        })
    }

    fn has_value(
        &mut self,
        position: Position,
        value: Value,
        missing_plies: u8,
    ) -> Result<bool, Unknown> {
        let ending = position.ending(self.rules);
        let Some(sector) = Sector::of(position).filter(|_| ending.is_none()) else {
            return Ok(ending.is_some_and(|ending| ending.value() == value));
        };
        if position.has_ban() {
            return self.has_value_under_ban(position, value, missing_plies);
        }
        let tables = self.tables_for(sector);
        if let Some(table) = self.table(sector)? {
            return Ok(tables.has_value(table, position.board(), value)?);
        }
        if !sector.is_stored() {
            return self.search(position, value, missing_plies, sector);
        }
        if let Some(dtm_tables) = self.stand_in
            && let Some(table) = dtm_tables.get(sector)?
        {
            return match value {
                Value::Loss => Ok(dtm_tables.has_value(&table, position.board(), value)?),
                _ => self.leads_to_loss(position),
            };
        }
        match missing_plies.checked_sub(1).map(|plies| self.search(position, value, plies, sector))
        {
            None | Some(Err(Unknown::Missing(_))) => Err(Unknown::Missing(sector)),
            Some(outcome) => outcome,
        }
    }

    /// The tables often settle the question. Else the moves do: a ban is gone within two plies, and only a
    /// capture brings another.
    fn has_value_under_ban(
        &mut self,
        position: Position,
        value: Value,
        missing_plies: u8,
    ) -> Result<bool, Unknown> {
        if let Some(&known) = self.searched.get(&(position, value)) {
            return Ok(known);
        }
        let unbanned = self.has_value(position.without_bans(), value, missing_plies)?;
        if holds_under_bans(position, value, unbanned) {
            return Ok(unbanned);
        }
        let settling = value == Value::Win;
        let moves = likely_best_first(position, self.rules);
        let mut successors =
            Vec::from_iter(moves.into_iter().map(|m| position.after(m, self.rules)));
        // Where no move would settle it without the bans, only one can that leaves the opponent under its own.
        if unbanned != settling {
            successors.retain(|next| next.ban(next.turn()).is_some());
        }
        let is_settled = self.has_settling(successors, -value, missing_plies)?;
        self.searched.insert((position, value), is_settled == settling);
        Ok(is_settled == settling)
    }

    /// Whether one of some positions is lost, or whether one is not won. On a crowded board one ban follows
    /// another, so those that take a search come last.
    fn has_settling(
        &mut self,
        positions: Vec<Position>,
        value: Value,
        missing_plies: u8,
    ) -> Result<bool, Unknown> {
        let settling = value == Value::Loss;
        let mut open = Vec::new();
        for position in positions {
            let unbanned =
                self.has_value(position.without_bans().with_counter(0), value, missing_plies)?;
            if !holds_under_bans(position, value, unbanned) {
                open.push(position);
            } else if (unbanned && self.is_in_time(position, value)?) == settling {
                return Ok(true);
            }
        }
        for position in open {
            let has_value = self.has_value(position.with_counter(0), value, missing_plies)?;
            if (has_value && self.is_in_time(position, value)?) == settling {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a position keeps the value that it would have at counter 0.
    fn is_in_time(&mut self, position: Position, value: Value) -> Result<bool, TableError> {
        let is_counting =
            position.counter() > 0 && position.draw_limit(self.rules).plies().is_some();
        if !is_counting || !self.may_be_late(position, value)? {
            return Ok(true);
        }
        Ok(self.verdict_by_counter(position, value)?.value == value)
    }

    /// The distances to the end are stored for losses only.
    fn leads_to_loss(&mut self, position: Position) -> Result<bool, Unknown> {
        for m in likely_best_first(position, self.rules) {
            if self.has_value(position.after(m, self.rules).with_counter(0), Value::Loss, 0)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A position is won if one successor is lost, and it is not lost if one is not won. Such a
    /// move settles the question even if others lead to missing tables.
    fn search(
        &mut self,
        position: Position,
        value: Value,
        missing_plies: u8,
        sector: Sector,
    ) -> Result<bool, Unknown> {
        if let Some(&known) = self.searched.get(&(position, value)) {
            return Ok(known);
        }
        let settling = value == Value::Win;
        let mut answer = !settling;
        let mut open = None;
        for (tried, m) in likely_best_first(position, self.rules).into_iter().enumerate() {
            // Quiet moves go round in circles, and whether they win depends on distances.
            let reply = if m.is_quiet() {
                Err(Unknown::Missing(sector))
            } else {
                self.has_value(position.after(m, self.rules), -value, missing_plies)
            };
            match reply {
                Ok(reply) if reply == settling => {
                    answer = settling;
                    open = None;
                    break;
                }
                Ok(_) => {}
                Err(Unknown::Missing(sector)) if self.dead_ends < MOST_DEAD_ENDS => {
                    self.dead_ends += 1;
                    open = open.or(Some(Unknown::Missing(sector)));
                }
                // If the likeliest move has not settled it, most often none does, and all are needed.
                Err(pending @ Unknown::Failed(TableError::Pending)) if tried > 0 => {
                    open = Some(pending)
                }
                Err(unknown) => return Err(unknown),
            }
        }
        open.map_or(Ok(()), Err)?;
        self.searched.insert((position, value), answer);
        Ok(answer)
    }
}

/// Whether the answer for a position without its bans is its own. A ban can only hurt its side.
fn holds_under_bans(position: Position, value: Value, unbanned: bool) -> bool {
    let winner = if value == Value::Win { position.turn() } else { !position.turn() };
    position.ban(if unbanned { winner } else { !winner }).is_none()
}
