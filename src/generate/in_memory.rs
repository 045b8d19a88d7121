//! Solving for the oracle, without writing anything.

use std::collections::HashMap;
use std::sync::Arc;

use super::aside::aside;
use super::error::{GenerateError, Result};
use super::follow::follow;
use super::frontier::FrontierBuilder;
use super::plan::PlaneId;
use super::schedule::Plan;
use super::table_store::TableStore;
use super::to_end;
use crate::index::{BLOCKS, Scope, Sector};
use crate::rules::{Board, Value};
use crate::store::{Folder, Table, TableError, TableImage};

type TableSource<'a> = &'a (dyn Fn(Sector) -> Result<Arc<Table>, TableError> + Sync);

/// The tables of a small scope, of a folder's kind.
pub(crate) fn solve_in_memory(
    folder: &Folder,
    scope: Scope,
) -> Result<HashMap<Sector, Arc<Table>>, TableError> {
    let mut tables = MemoryStore {
        folder,
        earlier: &|sector| Table::require(folder, sector).map(Arc::new),
        tables: HashMap::new(),
    };
    let wanted = scope.sectors().collect();
    match folder.kind().is_to_end() {
        true => {
            let plan = Plan::to_end(wanted);
            aside(folder, plan.peak_memory, |solver| {
                to_end::follow(&plan, solver, &mut tables, |_, _| ())
            })?;
        }
        false => {
            let plan = Plan::writing(wanted);
            aside(folder, plan.peak_memory, |solver| {
                follow(&plan, solver, &mut tables, |_, _| ())
            })?;
        }
    }
    Ok(tables.tables)
}

/// Solves a sector that is not stored from the tables beneath it, and lists its boards that have
/// a value, at least one of each symmetry class.
pub(crate) fn boards_with_value(
    folder: &Folder,
    earlier: TableSource,
    sector: Sector,
    value: Value,
) -> Result<Vec<Board>, TableError> {
    let mut tables = MemoryStore { folder, earlier, tables: HashMap::new() };
    let plan = Plan::keeping(sector);
    let solved =
        aside(folder, plan.peak_memory, |solver| follow(&plan, solver, &mut tables, |_, _| ()))?;
    let [not_won, lost] = PlaneId::both(sector).map(|id| &solved[&id]);
    let found = FrontierBuilder::new(usize::MAX);
    for block in 0..BLOCKS {
        for &tile in lost.layout.tiles(block) {
            let both = not_won.tile(block, tile).iter().zip(lost.tile(block, tile));
            let words: Vec<u64> =
                both.map(|(&not_won, &lost)| value.select(not_won, lost)).collect();
            found.add(
                block,
                tile,
                &words,
                words.iter().map(|word| word.count_ones() as usize).sum(),
            );
        }
    }
    Ok(found.into_boards())
}

struct MemoryStore<'a> {
    folder: &'a Folder,
    earlier: TableSource<'a>,
    tables: HashMap<Sector, Arc<Table>>,
}

impl TableStore for MemoryStore<'_> {
    fn put(&mut self, image: TableImage) -> Result<()> {
        let (sector, mut bytes) = (image.stats.sector, Vec::new());
        image.write_to(&mut bytes).map_err(GenerateError::system("get more memory"))?;
        self.tables.insert(sector, Arc::new(Table::new(bytes, self.folder, sector)?));
        Ok(())
    }

    fn get(&mut self, sector: Sector) -> Result<Arc<Table>> {
        Ok(self
            .tables
            .get(&sector)
            .map_or_else(|| (self.earlier)(sector), |table| Ok(table.clone()))?)
    }
}
