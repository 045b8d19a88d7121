//! Solving what a question needs, without writing anything.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use super::dtm::{ScoresOf, count_distances};
use super::error::{GenerateError, Result};
#[cfg(feature = "generate")]
use super::generator::machine_with;
use super::jobs::{Agenda, JobKind, Run, TableStore, Task};
use super::planes::{CallersThread, Solver, locked};
use super::sweep::FrontierBuilder;
use super::values::PlaneId;
use crate::index::{Scope, Sector};
use crate::rules::{Board, Value};
use crate::store::{Folder, Table, TableError, TableImage};

pub(crate) type BySector = HashMap<Sector, Arc<Table>>;
type TableSource<'a> = &'a (dyn Fn(Sector) -> Result<Arc<Table>, TableError> + Sync);

/// The tables of a small sector and of all that it leads to, but for those that were solved `earlier`.
///
/// This keeps to the caller's thread. A caller that waited for a pool would pick up other work meanwhile,
/// and that might wait for this very result.
pub(crate) fn solve_in_memory(
    folder: &Folder,
    earlier: &BySector,
    sector: Sector,
) -> Result<BySector, TableError> {
    fn do_all<T: Task>(agenda: &Agenda<T>, tables: &MemoryStore) -> Result<()> {
        let plan = agenda.in_memory();
        let solver = Solver::new(tables.folder.kind(), &CallersThread);
        let run = Run::new(&plan, tables, None);
        (0..plan.jobs.len()).try_for_each(|job| run.do_job(&solver, job))
    }
    let scope = Scope::around(sector);
    let is_wanted = |&later: &Sector| sector.may_lead_to(later) && !earlier.contains_key(&later);
    let wanted = scope.sectors().filter(is_wanted).collect();
    let earlier = |later| earlier.get(&later).cloned().ok_or_else(|| folder.missing(later, scope));
    with_tables(folder, &earlier, |tables| {
        if folder.kind().is_dtm() {
            do_all(&Agenda::dtm(wanted), tables)?;
        } else {
            do_all(&Agenda::values(wanted, folder.rules()), tables)?;
        }
        Ok(std::mem::take(&mut *locked(&tables.solved)))
    })
}

/// Solves a sector that is not stored from the tables beneath it, and lists its boards that have
/// a value, at least one of each symmetry class.
pub(crate) fn boards_with_value(
    folder: &Folder,
    earlier: TableSource,
    sector: Sector,
    value: Value,
) -> Result<Vec<Board>, TableError> {
    let plan = Agenda::values([sector].into(), folder.rules()).in_memory();
    let [not_won, lost] = with_tables(folder, earlier, |tables| {
        let machine = machine_with(plan.peak_memory)?;
        let solver = Solver::new(folder.kind(), &machine);
        let run = Run::new(&plan, tables, None);
        for job in 0..plan.jobs.len() {
            if matches!(plan.jobs[job].kind, JobKind::Read(_) | JobKind::Solve(_)) {
                run.do_job(&solver, job)?;
            }
        }
        Ok(PlaneId::both(sector).map(|id| run.take_solved(id).0))
    })?;
    let found = FrontierBuilder::new(usize::MAX);
    for block in lost.layout.filled_blocks() {
        for &tile in lost.layout.tiles(block).iter().filter(|tile| tile.leads()) {
            let both = not_won.tile(block, tile).iter().zip(lost.tile(block, tile));
            let words: Vec<_> = both.map(|(&not_won, &lost)| value.select(not_won, lost)).collect();
            found.add(block, tile, &words);
        }
    }
    Ok(found.into_boards())
}

/// The boards of a sector that are won and lost at each distance in plies, symmetric images included.
/// The sector's losses must have distances in the folder's kind of table.
pub(crate) fn boards_by_distance(
    folder: &Folder,
    earlier: TableSource,
    sector: Sector,
) -> Result<[Vec<u64>; 2], TableError> {
    with_tables(folder, earlier, |tables| {
        let (_, bytes) = ScoresOf::Positions(sector).reading();
        count_distances(&Solver::new(folder.kind(), &machine_with(bytes)?), tables, sector)
    })
}

#[cfg(not(feature = "generate"))]
fn machine_with(_memory: u64) -> Result<CallersThread> {
    Ok(CallersThread)
}

/// Does some work on a store in memory, and gives its error as a probe would.
fn with_tables<R>(
    folder: &Folder,
    earlier: TableSource,
    work: impl FnOnce(&MemoryStore) -> Result<R>,
) -> Result<R, TableError> {
    work(&MemoryStore { folder, earlier, solved: Mutex::default() }).map_err(|error| match error {
        GenerateError::Table(error) => error,
        other => TableError::Io { path: folder.path(), cause: io::Error::other(other).into() },
    })
}

struct MemoryStore<'a> {
    folder: &'a Folder,
    earlier: TableSource<'a>,
    solved: Mutex<BySector>,
}

impl TableStore for MemoryStore<'_> {
    fn put(&self, image: TableImage) -> Result<()> {
        let mut bytes = Vec::new();
        image.write_to(&mut bytes).map_err(GenerateError::no_memory)?;
        let table = Table::new(Box::new(bytes), self.folder, image.sector())?;
        locked(&self.solved).insert(image.sector(), table.into());
        Ok(())
    }

    fn get(&self, sector: Sector) -> Result<Arc<Table>> {
        let solved = locked(&self.solved).get(&sector).cloned();
        Ok(solved.map_or_else(|| (self.earlier)(sector), Ok)?)
    }
}
