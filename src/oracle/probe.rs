//! Values and distances of single positions: from a table where there is one, else by search.
//!
//! The search is alpha-beta over three values, split into its two null windows: "is it won?" and
//! "is it lost?". Each needs only one of a page's planes. It bridges the last placements, unless
//! every ply is stored, and goes a little further where a table is missing.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::tables::Tables;
use crate::index::{Scope, Sector};
use crate::rules::{Move, Position, Rules, Value, Verdict};
use crate::search::likely_best_first;
use crate::store::{Table, TableError};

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

/// Reads for one question, and remembers what it found meanwhile.
pub(crate) struct Probe<'a> {
    tables: &'a Tables,
    every_ply: &'a Tables,
    /// With no draw limit, the distances to the end hold the values too, though not the dtz.
    stand_in: Option<&'a Tables>,
    rules: Rules,
    /// What the question is about, for advice on what to generate.
    root: Position,
    opened: Vec<(Sector, Option<Arc<Table>>)>,
    searched: HashMap<(Position, Value), bool>,
    dead_ends: u32,
}

impl<'a> Probe<'a> {
    pub(super) fn new([tables, every_ply, dtm_tables]: [&'a Tables; 3], root: Position) -> Self {
        let rules = tables.folder.rules();
        let stand_in = (rules == rules.unlimited()).then_some(dtm_tables);
        Self {
            tables,
            every_ply,
            stand_in,
            rules,
            root,
            opened: Vec::new(),
            searched: HashMap::new(),
            dead_ends: 0,
        }
    }

    /// Goes on to another question, whose answer will not depend on the earlier ones.
    pub(super) fn restart(&mut self, root: Position) {
        if Sector::of(root) != Sector::of(self.root) {
            self.opened.clear();
        }
        if !self.searched.is_empty() {
            self.searched = HashMap::new();
        }
        self.root = root;
        self.dead_ends = 0;
    }

    pub fn value(&mut self, position: Position) -> Result<Value, TableError> {
        self.tables.admit(position)?;
        let is_counting =
            position.counter() > 0 && position.draw_limit(self.rules).plies().is_some();
        if position.owes_capture() || is_counting && position.ending(self.rules).is_some() {
            return Ok(self.verdict(position)?.value);
        }
        let value = self.value_at_counter_zero(position.with_counter(0))?;
        if !is_counting || value == Value::Draw || !self.may_be_late(position, value)? {
            return Ok(value);
        }
        Ok(self.verdict_by_counter(position, value)?.value)
    }

    /// Whether any position of its sector with this value would need more plies than the counter leaves.
    fn may_be_late(&mut self, position: Position, value: Value) -> Result<bool, TableError> {
        let Some(sector) = Sector::of(position) else { return Ok(true) };
        let longest = if position.has_ban() {
            self.longest_under_ban(sector)?
        } else {
            self.table(sector)?.and_then(|table| table.stats().longest(value))
        };
        Ok(longest
            .is_none_or(|dtz| !position.draw_limit(self.rules).allows(position.counter(), dtz)))
    }

    /// No dtz under a ban is longer, since two quiet plies lead back into the tables.
    fn longest_under_ban(&mut self, sector: Sector) -> Result<Option<u16>, TableError> {
        let mut longest = 0;
        for own in sector.solved_with() {
            let Some(stats) = self.table(own)?.map(Table::stats) else { return Ok(None) };
            longest = longest.max(stats.longest_win.max(stats.longest_loss).unwrap_or(0));
        }
        Ok(Some(longest + 2))
    }

    pub fn verdict(&mut self, position: Position) -> Result<Verdict, TableError> {
        self.tables.admit(position)?;
        if let Some(ending) = position.ending(self.rules) {
            return Ok(ending.verdict());
        }
        if position.owes_capture() {
            return self.best_removal(position);
        }
        let value = self.value_at_counter_zero(position.with_counter(0))?;
        self.verdict_by_counter(position, value)
    }

    /// The verdict of a position that is not over, and would have this value at counter 0.
    fn verdict_by_counter(
        &mut self,
        position: Position,
        value: Value,
    ) -> Result<Verdict, TableError> {
        let fresh = position.with_counter(0);
        let dtz = match value {
            _ if position.must_place() => return Ok(Verdict::new(value, None)),
            Value::Draw => return Ok(Verdict::DRAW),
            Value::Win => self.win_distance(fresh),
            Value::Loss => self.loss_distance(fresh),
        };
        let dtz = match dtz {
            Err(error) if error.is_missing() && self.stand_in.is_some() => {
                return Ok(Verdict::new(value, None));
            }
            dtz => dtz?,
        };
        let in_time = position.draw_limit(self.rules).allows(position.counter(), dtz);
        Ok(if in_time { Verdict::new(value, Some(dtz)) } else { Verdict::DRAW })
    }

    /// What a legal move is worth to its maker.
    pub fn verdict_of_move(&mut self, position: Position, m: Move) -> Result<Verdict, TableError> {
        let next = position.after(m, self.rules);
        if m.is_quiet() {
            let reply = self.verdict(next)?;
            Ok(Verdict::new(-reply.value, reply.dtz.map(|dtz| dtz + 1)))
        } else {
            Ok(Verdict::new(-self.value(next)?, (!position.must_place()).then_some(1)))
        }
    }

    /// A position's value if its own table is there, so that it takes no search.
    pub fn stored_value(&mut self, position: Position) -> Result<Option<Value>, TableError> {
        match Sector::of(position) {
            Some(sector) if self.table(sector)?.is_some() => self.value(position).map(Some),
            _ => Ok(None),
        }
    }

    /// What a move is worth in a position whose `value` is known. No move is better than
    /// that, which spares one of the two questions, or both.
    pub fn value_of_move(
        &mut self,
        position: Position,
        m: Move,
        value: Value,
    ) -> Result<Value, TableError> {
        let next = position.after(m, self.rules);
        Ok(match value {
            Value::Loss => Value::Loss,
            Value::Draw if self.is_won(next)? => Value::Loss,
            Value::Draw => Value::Draw,
            Value::Win => -self.value(next)?,
        })
    }

    /// Whether the side to move wins. While placing, this takes half the search of a value.
    pub fn is_won(&mut self, position: Position) -> Result<bool, TableError> {
        let fresh = position.with_counter(0);
        Ok(self.proves(fresh, Value::Win)?
            && (position == fresh || self.value(position)? == Value::Win))
    }

    fn best_removal(&mut self, position: Position) -> Result<Verdict, TableError> {
        let mut best = Verdict::new(Value::Loss, None);
        for removal in position.legal_moves(self.rules) {
            best = best.max(self.verdict_of_move(position, removal)?);
        }
        Ok(best)
    }

    fn value_at_counter_zero(&mut self, position: Position) -> Result<Value, TableError> {
        // Asking for the likelier value first most often spares the second question.
        let outnumbered = position.men_left(position.turn()) < position.men_left(!position.turn());
        let likely = if outnumbered { Value::Loss } else { Value::Win };
        for value in [likely, -likely] {
            if self.proves(position, value)? {
                return Ok(value);
            }
        }
        Ok(Value::Draw)
    }

    /// Wins have no stored distance: it is one more than that of the quickest loss they lead to.
    fn win_distance(&mut self, position: Position) -> Result<u16, TableError> {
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
        let mut missing = None;
        for m in moves {
            if quickest.is_some_and(|dtz| dtz <= at_best(m)) {
                break;
            }
            let next = position.after(m, self.rules).with_counter(0);
            match self.proves(next, Value::Loss) {
                Ok(true) if !m.is_quiet() => return Ok(1),
                Ok(true) => {
                    quickest = Some(quickest.unwrap_or(u16::MAX).min(1 + self.loss_distance(next)?))
                }
                Ok(false) => {}
                Err(error) if error.is_missing() => missing = missing.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        match (missing, quickest) {
            (Some(error), _) if quickest != Some(1) => Err(error),
            (_, Some(dtz)) => Ok(dtz),
            (_, None) => Err(self.tables.contradiction(position, Value::Win)),
        }
    }

    fn loss_distance(&mut self, position: Position) -> Result<u16, TableError> {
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
        let mut longest = 1;
        for m in position.legal_moves(self.rules).into_iter().filter(|m| m.is_quiet()) {
            longest =
                longest.max(1 + self.win_distance(position.after(m, self.rules).with_counter(0))?);
        }
        Ok(longest)
    }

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
        let mut missing = None;
        for m in likely_best_first(position, self.rules) {
            // Quiet moves go round in circles, and whether they win depends on distances.
            let reply = if m.is_quiet() {
                Err(Unknown::Missing(sector))
            } else {
                self.has_value(position.after(m, self.rules), -value, missing_plies)
            };
            match reply {
                Ok(reply) if reply == settling => {
                    answer = settling;
                    missing = None;
                    break;
                }
                Ok(_) => {}
                Err(Unknown::Missing(sector)) if self.dead_ends < MOST_DEAD_ENDS => {
                    self.dead_ends += 1;
                    missing = missing.or(Some(sector));
                }
                Err(unknown) => return Err(unknown),
            }
        }
        if let Some(sector) = missing {
            return Err(Unknown::Missing(sector));
        }
        self.searched.insert((position, value), answer);
        Ok(answer)
    }

    fn tables_for(&self, sector: Sector) -> &'a Tables {
        if sector.is_stored() { self.tables } else { self.every_ply }
    }

    /// The table that holds a sector's positions, if it is there.
    fn table(&mut self, sector: Sector) -> Result<Option<&Table>, TableError> {
        let known = self.opened.iter().position(|(opened, _)| *opened == sector);
        if known.is_none() {
            self.opened.push((sector, self.tables_for(sector).get(sector)?));
        }
        Ok(self.opened[known.unwrap_or(self.opened.len() - 1)].1.as_deref())
    }

    fn missing(&self, sector: Sector) -> TableError {
        self.tables
            .folder
            .missing(sector, Scope::needed_for(self.root).joined(Scope::around(sector)))
    }
}

/// Whether the answer for a position without its bans is its own. A ban can only hurt its side.
fn holds_under_bans(position: Position, value: Value, unbanned: bool) -> bool {
    let winner = if value == Value::Win { position.turn() } else { !position.turn() };
    position.ban(if unbanned { winner } else { !winner }).is_none()
}

/// What the dtz of a moving position is at least, if it is lost: 0 if it is blocked, 1 if it must
/// capture or place, and else 2.
fn least_loss_distance(position: Position, rules: Rules) -> u16 {
    let is_quiet = |step| position.board().after_quiet_step(step, position.variant()).is_some();
    if position.steps(rules).any(is_quiet) { 2 } else { position.ending(rules).is_none().into() }
}
