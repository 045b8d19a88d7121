//! Solving for the oracle, without writing anything.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::aside::aside;
use super::crew::locked;
use super::error::{GenerateError, Result};
use super::follow::{Method, Run};
use super::frontier::FrontierBuilder;
use super::plan::PlaneId;
use super::schedule::Plan;
use super::solution::Planes;
use super::table_store::TableStore;

use crate::index::{BLOCKS, Scope, Sector};
use crate::rules::{Board, Value};
use crate::store::{Folder, Table, TableError, TableImage};

type TableSource<'a> = &'a (dyn Fn(Sector) -> Result<Arc<Table>, TableError> + Sync);

/// The tables of a small scope, of a folder's kind.
pub(crate) fn solve_in_memory(
    folder: &Folder,
    scope: Scope,
) -> Result<HashMap<Sector, Arc<Table>>, TableError> {
    let earlier = &|sector| Table::require(folder, sector).map(Arc::new);
    let (tables, wanted) =
        (MemoryStore { folder, earlier, tables: Mutex::default() }, scope.sectors().collect());
    match folder.kind().is_to_end() {
        true => drop(tables.follow(&Plan::to_end(wanted))?),
        false => drop(tables.follow(&Plan::writing(wanted))?),
    }
    Ok(std::mem::take(&mut locked(&tables.tables)))
}

/// Solves a sector that is not stored from the tables beneath it, and lists its boards that have
/// a value, at least one of each symmetry class.
pub(crate) fn boards_with_value(
    folder: &Folder,
    earlier: TableSource,
    sector: Sector,
    value: Value,
) -> Result<Vec<Board>, TableError> {
    let solved =
        MemoryStore { folder, earlier, tables: Mutex::default() }.follow(&Plan::keeping(sector))?;
    let [not_won, lost] = PlaneId::both(sector).map(|id| &solved[&id]);
    let found = FrontierBuilder::new(usize::MAX);
    for block in 0..BLOCKS {
        for &tile in lost.layout.tiles(block).iter().filter(|tile| tile.leads()) {
            let both = not_won.tile(block, tile).iter().zip(lost.tile(block, tile));
            let words: Vec<u64> =
                both.map(|(&not_won, &lost)| value.select(not_won, lost)).collect();
            found.add(block, tile, &words);
        }
    }
    Ok(found.into_boards())
}

struct MemoryStore<'a> {
    folder: &'a Folder,
    earlier: TableSource<'a>,
    tables: Mutex<HashMap<Sector, Arc<Table>>>,
}

impl MemoryStore<'_> {
    fn follow<T: Method>(&self, plan: &Plan<T>) -> Result<Planes<T, T::Word>, TableError> {
        aside(self.folder, plan.peak_memory, |solver| Run::new(plan, self).finish(solver))
    }
}

impl TableStore for MemoryStore<'_> {
    fn put(&self, image: TableImage) -> Result<()> {
        let (sector, mut bytes) = (image.stats.sector, Vec::new());
        image.write_to(&mut bytes).map_err(GenerateError::system("get more memory"))?;
        let table = Table::new(Box::new(bytes), self.folder, sector)?;
        locked(&self.tables).insert(sector, table.into());
        Ok(())
    }

    fn get(&self, sector: Sector) -> Result<Arc<Table>> {
        let own = locked(&self.tables).get(&sector).cloned();
        Ok(own.map_or_else(|| (self.earlier)(sector), Ok)?)
    }
}
