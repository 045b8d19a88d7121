//! Values and distances of single positions: from a table where there is one, else by search.

mod dtz;
mod search;

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::tables::Tables;
use crate::index::{Scope, Sector};
use crate::rules::{Move, Position, Rules, Value, Verdict};
use crate::store::{Table, TableError, gathered};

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
        let removals = position.legal_moves(self.rules).into_iter();
        let verdicts = gathered(removals.map(|removal| self.verdict_of_move(position, removal)))?;
        Ok(verdicts.into_iter().fold(Verdict::new(Value::Loss, None), Verdict::max))
    }

    fn value_at_counter_zero(&mut self, position: Position) -> Result<Value, TableError> {
        // Asking for the likelier value first most often spares the second question.
        let outnumbered = position.men_left(position.turn()) < position.men_left(!position.turn());
        let likely = if outnumbered { Value::Loss } else { Value::Win };
        match self.proves(position, likely) {
            Ok(true) => Ok(likely),
            Ok(false) => Ok(if self.proves(position, -likely)? { -likely } else { Value::Draw }),
            // The other page may as well be fetched with it.
            Err(TableError::Pending) => {
                self.proves(position, -likely).and(Err(TableError::Pending))
            }
            Err(error) => Err(error),
        }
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
