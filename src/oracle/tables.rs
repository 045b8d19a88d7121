//! The open tables of one kind, the cache of their pages, and single cells of them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::generate::{BySector, solve_in_memory};
use crate::index::{Cell, Scope, Sector};
use crate::rules::{Board, Position, RuleConflict, Value, Variant};
use crate::store::{Folder, Kind, Part, Table, TableError, has_value, place_of_distance};

/// For how many kinds of table the small sectors are kept. Each takes a megabyte or so.
const KEPT_KINDS: usize = 16;
const CACHE_BYTES: u64 = 64 << 20;
const TYPICAL_PAGE_BYTES: u64 = 4 << 10;

/// A clone shares all that is open.
#[derive(Clone)]
pub(super) struct Tables {
    pub folder: Folder,
    /// Once this is set, nothing more is read.
    pub stop: Arc<AtomicBool>,
    /// Absence is never remembered: tables appear while a server runs.
    open: Arc<RwLock<BySector>>,
    // These two are shared with the tables of other kinds.
    on_demand: Arc<Cache<Kind, Arc<Mutex<BySector>>>>,
    pages: Arc<Cache<PageKey, Arc<[u8]>, ByLength>>,
}

impl Tables {
    pub fn new(folder: Folder) -> Self {
        let on_demand = Arc::new(Cache::new(KEPT_KINDS));
        let typical_pages = (CACHE_BYTES / TYPICAL_PAGE_BYTES) as usize;
        let pages = Arc::new(Cache::with_weighter(typical_pages, CACHE_BYTES, ByLength));
        Self { folder, stop: Arc::default(), open: Arc::default(), on_demand, pages }
    }

    pub fn beside(&self, folder: Folder) -> Self {
        Self { folder, open: Arc::default(), ..self.clone() }
    }

    /// Refuses a position of other rules, and any once the answer is no longer wanted.
    pub fn admit(&self, position: Position) -> Result<(), TableError> {
        if position.has_ban() && !self.folder.rules().return_ban() {
            return Err(RuleConflict::OF_BAN.into());
        }
        self.admit_variant(position.variant())
    }

    fn admit_variant(&self, asked: Variant) -> Result<(), TableError> {
        let own = self.folder.rules().variant();
        if asked != own {
            Err(RuleConflict::of_variant(own, asked).into())
        } else if self.stop.load(Ordering::Relaxed) {
            Err(TableError::Cancelled)
        } else {
            Ok(())
        }
    }

    pub fn get(&self, sector: Sector) -> Result<Option<Arc<Table>>, TableError> {
        self.admit_variant(sector.variant())?;
        if let Some(table) = self.open.read().unwrap_or_else(PoisonError::into_inner).get(&sector) {
            return Ok(Some(table.clone()));
        }
        // A search does what the tables of every ply would.
        let is_on_demand = sector.is_small() && !self.folder.kind().is_every_ply();
        let table = match Table::open(&self.folder, sector)? {
            Some(table) => Arc::new(table),
            None if is_on_demand => self.solved_on_demand(sector)?,
            None => return Ok(None),
        };
        self.open.write().unwrap_or_else(PoisonError::into_inner).insert(sector, table.clone());
        Ok(Some(table))
    }

    pub fn require(&self, sector: Sector) -> Result<Arc<Table>, TableError> {
        self.get(sector)?.ok_or_else(|| self.folder.missing(sector, Scope::around(sector)))
    }

    /// Whether [`get`](Self::get) would find a table.
    pub fn is_solved(&self, sector: Sector) -> bool {
        self.open.read().unwrap_or_else(PoisonError::into_inner).contains_key(&sector)
            || self.folder.is_solved(sector)
    }

    fn solved_on_demand(&self, sector: Sector) -> Result<Arc<Table>, TableError> {
        let none_yet = || Ok::<_, TableError>(Arc::default());
        let solved = self.on_demand.get_or_insert_with(&self.folder.kind(), none_yet)?;
        let mut solved = solved.lock().unwrap_or_else(PoisonError::into_inner);
        if !solved.contains_key(&sector) {
            let more = solve_in_memory(&self.folder, &solved, sector)?;
            solved.extend(more);
        }
        Ok(solved[&sector].clone())
    }

    /// Whether a board is won, or whether it is lost, at counter 0.
    pub fn has_value(&self, table: &Table, board: Board, value: Value) -> Result<bool, TableError> {
        let Cell { page, bit } = table.layout().locate(board);
        Ok(has_value(&self.page(table, page, Part::telling(value))?, bit, value))
    }

    /// The dtz or dtm of a lost board.
    pub fn loss_distance(&self, table: &Table, board: Board) -> Result<u16, TableError> {
        let Cell { page, bit } = table.layout().locate(board);
        let place = place_of_distance(&self.page(table, page, Part::Lost)?, bit);
        match self.page(table, page, Part::Distances)?.get(place) {
            Some(&distance) => Ok(table.kind().plies(distance)),
            None => {
                Err(self.forget(table, table.damaged(format!("page {page} has too few distances"))))
            }
        }
    }

    fn page(&self, table: &Table, page: usize, part: Part) -> Result<Arc<[u8]>, TableError> {
        let key = (table.identity(), page, part);
        if let Some(content) = self.pages.get(&key) {
            return Ok(content);
        }
        let content = table.read(page, part).map_err(|error| match error {
            TableError::Pending => {
                // Whoever finds a loss most often wants its distance next, and this saves a round trip.
                if part == Part::Lost && table.kind().has_distances(table.sector()) {
                    table.announce(page, Part::Distances);
                }
                error
            }
            _ => self.forget(table, error),
        })?;
        self.pages.insert(key, content.clone());
        Ok(content)
    }

    /// The error for a position whose value these tables do not bear out.
    pub fn contradiction(&self, position: Position, value: Value) -> TableError {
        let scope = Scope::needed_for(position);
        let sector = Sector::of(position).or(scope.sectors().last()).expect("no scope is empty");
        let how = format!("{position} is a {value}, but not by the tables of its moves");
        self.require(sector)
            .map_or_else(|error| error, |table| self.forget(&table, table.contradicted(&how)))
    }

    /// Closes a damaged table, so that the next question sees the file that replaces it.
    pub fn forget(&self, table: &Table, error: TableError) -> TableError {
        self.open.write().unwrap_or_else(PoisonError::into_inner).remove(&table.sector());
        error
    }
}

/// A table's identity fixes its content, so a page stays right when its file is replaced.
type PageKey = ([u8; 8], usize, Part);

#[derive(Clone)]
struct ByLength;

impl Weighter<PageKey, Arc<[u8]>> for ByLength {
    fn weight(&self, _: &PageKey, page: &Arc<[u8]>) -> u64 {
        const BOOKKEEPING: u64 = 100;
        page.len() as u64 + BOOKKEEPING
    }
}
