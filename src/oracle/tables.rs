//! The open tables of one rule set, and single cells of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use bitvec::prelude::*;

use crate::generate::solve_in_memory;
use crate::index::{Cell, Scope, Sector};
use crate::rules::{Board, Value};
use crate::store::{Folder, PageCache, Part, Table, TableError, count_ones};

pub(super) struct Tables {
    pub folder: Folder,
    /// Absence is never remembered: tables appear while a server runs.
    open: RwLock<HashMap<Sector, Arc<Table>>>,
    on_demand: Mutex<HashMap<Sector, Arc<Table>>>,
    pages: PageCache,
}

impl Tables {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            open: RwLock::default(),
            on_demand: Mutex::default(),
            pages: PageCache::new(),
        }
    }

    pub fn get(&self, sector: Sector) -> Result<Option<Arc<Table>>, TableError> {
        if let Some(table) = self.open.read().unwrap_or_else(PoisonError::into_inner).get(&sector) {
            return Ok(Some(table.clone()));
        }
        let table = match self.folder.open(sector)? {
            Some(table) => Arc::new(table),
            None if Scope::ON_DEMAND.contains(sector) => self.solved_on_demand(sector)?,
            None => return Ok(None),
        };
        self.open.write().unwrap_or_else(PoisonError::into_inner).insert(sector, table.clone());
        Ok(Some(table))
    }

    pub fn require(&self, sector: Sector) -> Result<Arc<Table>, TableError> {
        self.get(sector)?.ok_or_else(|| self.folder.missing(sector, Scope::around(sector)))
    }

    fn solved_on_demand(&self, sector: Sector) -> Result<Arc<Table>, TableError> {
        let mut solved = self.on_demand.lock().unwrap_or_else(PoisonError::into_inner);
        if !solved.contains_key(&sector) {
            let scope = if sector.is_placing() {
                Scope::ON_DEMAND
            } else {
                Scope::ON_DEMAND.endgames_only()
            };
            *solved = solve_in_memory(&self.folder, scope)?;
        }
        Ok(solved[&sector].clone())
    }

    /// Whether a board is won, or whether it is lost, at counter 0.
    pub fn has_value(&self, table: &Table, board: Board, value: Value) -> Result<bool, TableError> {
        let Cell { page, bit } = table.layout().locate(board);
        let is_set = |part| Ok(self.page(table, page, part)?.view_bits::<Lsb0>()[bit]);
        if value == Value::Win {
            is_set(Part::NotWon).map(|not_won: bool| !not_won)
        } else {
            is_set(Part::Lost)
        }
    }

    /// The dtz of a lost board. It has as many distances before it as its page has losses.
    pub fn loss_distance(&self, table: &Table, board: Board) -> Result<u16, TableError> {
        let Cell { page, bit } = table.layout().locate(board);
        let lost = self.page(table, page, Part::Lost)?;
        let earlier = count_ones(&lost[..bit / 8])
            + lost[bit / 8].view_bits::<Lsb0>()[..bit % 8].count_ones();
        match self.page(table, page, Part::Distances)?.get(earlier) {
            Some(&dtz) => Ok(dtz.into()),
            None => {
                Err(self.forget(table, table.damaged(format!("page {page} has too few distances"))))
            }
        }
    }

    fn page(&self, table: &Table, page: usize, part: Part) -> Result<Arc<[u8]>, TableError> {
        self.pages.read(table, page, part).map_err(|error| self.forget(table, error))
    }

    /// Closes a damaged table, so that the next question sees the file that replaces it.
    pub fn forget(&self, table: &Table, error: TableError) -> TableError {
        self.open.write().unwrap_or_else(PoisonError::into_inner).remove(&table.sector());
        error
    }
}
